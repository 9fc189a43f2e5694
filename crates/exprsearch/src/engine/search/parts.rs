//! The parts of a hand, and the ways to split each in two. Both are made only when a search asks for them.
//!
//! A part is a bit mask over the hand. Unless the order is fixed, the hand is sorted and a part takes the first of
//! equal numbers, so that a sub-multiset has one mask.

use crate::engine::limits::GROWTH;
use crate::model::number::Number;
use crate::model::puzzle::Puzzle;
use rustc_hash::FxHashMap;
use search_support::StopReason;
use search_support::meter::Meter;

/// Even splits try the most pairs for a look-up, so parts of these sizes take them first. A larger part could not
/// afford their tables, and sheds one number at a time; so does a smaller one, since chains are easier to read.
const EVEN_FIRST: std::ops::RangeInclusive<usize> = 6..=10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PartId(u32);

impl PartId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where the smaller side of a split may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Either,
    Left,
    Right,
}

/// Two parts that together are a third. `small` has no more numbers than `large`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub(super) small: PartId,
    pub(super) large: PartId,
    pub(super) side: Side,
}

#[derive(Debug)]
pub(super) struct Part<T> {
    mask: u64,
    /// The product of its numbers' heights, saturating.
    pub(super) height: u64,
    /// The splits of the first `sizes_split` sizes of small side.
    splits: Vec<Split>,
    sizes_split: usize,
    pub(super) cache: T,
}

impl<T> Part<T> {
    pub(super) fn size(&self) -> usize {
        self.mask.count_ones() as usize
    }
}

#[derive(Debug)]
struct Dealt {
    number: Number,
    height: u64,
}

/// The parts that have been met, each with a `T` for the search to keep.
#[derive(Debug)]
pub(super) struct Parts<T> {
    numbers: Vec<Dealt>,
    /// Bit `i` is set if number `i` is interchangeable with number `i - 1`.
    repeats: u64,
    ordered: bool,
    ids: FxHashMap<u64, PartId>,
    parts: Vec<Part<T>>,
    /// What the search holds in all, its tables included.
    pub(super) bytes: usize,
}

impl<T> std::ops::Index<PartId> for Parts<T> {
    type Output = Part<T>;

    fn index(&self, id: PartId) -> &Part<T> {
        &self.parts[id.index()]
    }
}

impl<T> std::ops::IndexMut<PartId> for Parts<T> {
    fn index_mut(&mut self, id: PartId) -> &mut Part<T> {
        &mut self.parts[id.index()]
    }
}

impl<T: Default> Parts<T> {
    /// The hand has at most [`Puzzle::MAX_NUMBERS`].
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let ordered = puzzle.rules.ordered;
        let dealt = |number: &Number| Dealt { number: number.clone(), height: puzzle.rules.height_of(number) };
        let mut numbers: Vec<_> = puzzle.numbers.iter().map(dealt).collect();
        let mut repeats = 0;
        if !ordered {
            numbers.sort_unstable_by(|a, b| b.number.cmp(&a.number));
            repeats = (1..numbers.len()).filter(|&i| numbers[i].number == numbers[i - 1].number).map(|i| 1 << i).sum();
        }
        let capacity = 1 << numbers.len().min(6);
        let ids = FxHashMap::with_capacity_and_hasher(capacity, Default::default());
        Self { numbers, repeats, ordered, ids, parts: Vec::with_capacity(capacity), bytes: 0 }
    }

    pub(super) fn hand_size(&self) -> usize {
        self.numbers.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (PartId, &Part<T>)> {
        (0..).map(PartId).zip(&self.parts)
    }

    pub(super) fn numbers(&self, part: PartId) -> impl Iterator<Item = &Number> {
        bits(self[part].mask).map(|bit| &self.numbers[bit].number)
    }

    /// The parts of the hand that have `size` numbers.
    pub(super) fn of_size(&mut self, size: usize, meter: &mut Meter) -> Result<Vec<PartId>, StopReason> {
        let mut found = Vec::new();
        let whole = ((1u128 << self.numbers.len()) - 1) as u64;
        self.choose(whole, size, 0, meter, &mut |parts, mask| found.push(parts.id(mask)))?;
        Ok(found)
    }

    /// The split of `part` at this place in their order, if it has so many.
    #[inline]
    pub(super) fn split(&mut self, part: PartId, index: usize, meter: &mut Meter) -> Result<Option<Split>, StopReason> {
        if index == self[part].splits.len() && 2 * (self[part].sizes_split + 1) <= self[part].size() {
            self.add_splits(part, meter)?;
        }
        Ok(self[part].splits.get(index).copied())
    }

    /// Lists the splits for the next size of small side. If a limit stops it, none of them is kept.
    fn add_splits(&mut self, part: PartId, meter: &mut Meter) -> Result<(), StopReason> {
        let (mask, total, size) = (self[part].mask, self[part].size(), self[part].sizes_split + 1);
        let size = if EVEN_FIRST.contains(&total) { total / 2 + 1 - size } else { size };
        let mut splits = std::mem::take(&mut self[part].splits);
        let (before, mut result) = (splits.len(), Ok(()));
        let mut add = |parts: &mut Self, small: u64, side| {
            let large = parts.canonical(mask ^ small);
            // A split into equal sizes is met from both sides, and kept from one.
            if 2 * size < total || small <= large {
                parts.bytes += GROWTH * size_of::<Split>();
                splits.push(Split { small: parts.id(small), large: parts.id(large), side });
            }
        };
        if self.ordered {
            add(self, bits(mask).skip(total - size).map(|bit| 1 << bit).sum(), Side::Right);
            add(self, bits(mask).take(size).map(|bit| 1 << bit).sum(), Side::Left);
        } else {
            result = self.choose(mask, size, 0, meter, &mut |parts, small| add(parts, small, Side::Either));
        }
        match result {
            Ok(()) => self[part].sizes_split += 1,
            Err(_) => splits.truncate(before),
        }
        self[part].splits = splits;
        result
    }

    /// Visits each way to add `count` of the numbers in `from` to `chosen`.
    fn choose(
        &mut self,
        mut from: u64,
        count: usize,
        chosen: u64,
        meter: &mut Meter,
        visit: &mut impl FnMut(&mut Self, u64),
    ) -> Result<(), StopReason> {
        if count == 0 {
            visit(self, chosen);
            return meter.spend(4).and_then(|()| meter.check_memory(self.bytes));
        }
        while from.count_ones() as usize >= count {
            let bit = from & from.wrapping_neg();
            from ^= bit;
            let skips_an_equal_number = bit & self.repeats & !(chosen << 1) != 0;
            if !skips_an_equal_number {
                self.choose(from, count - 1, chosen | bit, meter, visit)?;
            }
        }
        Ok(())
    }

    /// The same multiset, made of the first of equal numbers.
    fn canonical(&self, mut mask: u64) -> u64 {
        loop {
            // Each number whose equal neighbour below is absent moves down to it.
            match mask & self.repeats & !(mask << 1) {
                0 => return mask,
                misplaced => mask ^= misplaced | misplaced >> 1,
            }
        }
    }

    fn id(&mut self, mask: u64) -> PartId {
        *self.ids.entry(mask).or_insert_with(|| {
            let height = bits(mask).fold(1, |height: u64, bit| height.saturating_mul(self.numbers[bit].height));
            self.parts.push(Part { mask, height, splits: Vec::new(), sizes_split: 0, cache: T::default() });
            self.bytes += GROWTH * (size_of::<Part<T>>() + size_of::<(u64, PartId)>());
            PartId(self.parts.len() as u32 - 1)
        })
    }
}

/// The places of the set bits, ascending.
fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}
