//! Draws numbers at random. The order of the draws is part of what a seed means.

use crate::model::number::Number;
use rustc_hash::FxHashMap;
use search_support::random::Rng;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// A hand and a target.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Deal {
    pub(super) numbers: Vec<Number>,
    pub(super) target: Number,
}

impl Deal {
    /// What it takes in a set that is doubling.
    pub(super) fn bytes(&self) -> usize {
        const ENTRY_BYTES: usize = 168;
        ENTRY_BYTES + self.numbers.iter().map(|number| size_of::<Number>() + number.heap_bytes()).sum::<usize>()
    }
}

/// Where the numbers of a hand come from.
#[derive(Clone, Debug)]
pub(super) enum Source {
    /// Without replacement.
    Deck(Arc<[Number]>),
    /// With replacement.
    Range(RangeInclusive<i64>),
}

impl Source {
    pub(super) fn draw(&self, count: usize, rng: &mut Rng) -> Vec<Number> {
        match self {
            Self::Deck(deck) => draw_cards(deck, count, rng),
            Self::Range(range) => (0..count).map(|_| draw_from_range(range, rng)).collect(),
        }
    }
}

pub(super) fn draw_from_range(range: &RangeInclusive<i64>, rng: &mut Rng) -> Number {
    let offset = match range.end().abs_diff(*range.start()).checked_add(1) {
        Some(length) => rng.below(length),
        // The range holds every `i64`.
        None => rng.bits(),
    };
    Number::from(range.start().wrapping_add_unsigned(offset))
}

/// Draws `count` cards, none twice: a Fisher-Yates shuffle that stops early.
///
/// The last card fills the gap that each draw leaves. Only those moves are recorded, so a large deck costs no more than
/// a small one.
fn draw_cards(deck: &[Number], count: usize, rng: &mut Rng) -> Vec<Number> {
    let mut moved = FxHashMap::<usize, usize>::default();
    let draw = |drawn: usize| {
        let left = deck.len() - drawn;
        let place = rng.index(left);
        let [card, last] = [place, left - 1].map(|place| moved.get(&place).copied().unwrap_or(place));
        moved.insert(place, last);
        deck[card].clone()
    };
    (0..count).map(draw).collect()
}
