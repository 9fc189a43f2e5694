//! The words after a piece's name, which say how it goes on.

use crate::layout::formats::words::read_end;
use crate::layout::model::inventory::excerpt;
use crate::layout::model::piece::{Gender, Piece};
use crate::layout::model::step::{Onto, Slope, Step, Turn};
use itertools::Itertools;

pub(super) fn turn_word(step: &Step) -> &'static str {
    match step.turn() {
        Turn::Left => "left",
        Turn::Straight => "straight",
        Turn::Right => "right",
    }
}

pub(super) fn slope_word(step: &Step) -> &'static str {
    match step.slope() {
        Slope::Up => "up",
        Slope::Level => "level",
        Slope::Down => "down",
    }
}

/// What a message calls an end.
pub(super) fn gender_word(gender: Option<Gender>) -> String {
    gender.map_or("plain end".into(), |gender| gender.to_string())
}

/// What is said about how a piece goes on.
#[derive(Default)]
pub(super) struct Manner {
    turn: Option<Turn>,
    slope: Option<Slope>,
    entry: Option<u8>,
    exit: Option<u8>,
    is_turned_over: bool,
}

impl Manner {
    pub fn read(words: &[&str]) -> Result<Self, String> {
        let mut manner = Self::default();
        let mut words = words.iter().map(|word| word.to_lowercase());
        while let Some(word) = words.next() {
            let mut next_end = || read_end(&words.next().unwrap_or_default());
            let was_said = match word.as_str() {
                "left" => manner.turn.replace(Turn::Left).is_some(),
                "straight" => manner.turn.replace(Turn::Straight).is_some(),
                "right" => manner.turn.replace(Turn::Right).is_some(),
                "up" => manner.slope.replace(Slope::Up).is_some(),
                "level" => manner.slope.replace(Slope::Level).is_some(),
                "down" => manner.slope.replace(Slope::Down).is_some(),
                "in" => manner.entry.replace(next_end()?).is_some(),
                "out" => manner.exit.replace(next_end()?).is_some(),
                "over" => std::mem::replace(&mut manner.is_turned_over, true),
                _ => {
                    let expected = "left, right, straight, up, down, over, in, out or a comma";
                    return Err(format!("expected {expected}, not {:?}", excerpt(&word)));
                }
            };
            if was_said {
                return Err(format!("{word:?} repeats or contradicts an earlier word"));
            }
        }
        Ok(manner)
    }

    /// The first way to add the piece in this manner. Unless its entry is named, all the ways must go alike.
    pub fn choose(&self, piece: &Piece, onto: Onto) -> Result<Step, String> {
        let name = piece.name();
        let mut steps = piece.steps().filter(|step| self.allows(step)).collect_vec();
        if steps.is_empty() {
            return Err(format!("{name} cannot go that way"));
        }
        steps.retain(|step| step.fits(onto));
        if let Onto::End(gender) = onto
            && steps.is_empty()
        {
            return Err(format!("{name} does not fit the {} here that way", gender_word(gender)));
        }
        if self.entry.is_none() {
            let turns = steps.iter().map(turn_word).unique().collect_vec();
            let slopes = steps.iter().map(slope_word).unique().collect_vec();
            if let Some(choices) = [turns, slopes].into_iter().find(|choices| choices.len() > 1) {
                return Err(format!("say which way {name} goes: {}", choices.join(" or ")));
            }
        }
        Ok(steps[0])
    }

    fn allows(&self, step: &Step) -> bool {
        self.turn.is_none_or(|turn| turn == step.turn())
            && self.slope.is_none_or(|slope| slope == step.slope())
            && self.entry.is_none_or(|entry| entry == step.entry)
            && self.exit.is_none_or(|exit| exit == step.exit)
            && (step.is_turned_over || !self.is_turned_over)
    }
}
