//! Open commands, such as `rub {thing}`. The machine sees only exact moves; this is what the parser and texts need.

use crate::model::ids::{CommandId, ObjectId};
use crate::model::moves::Move;
use crate::model::words::Word;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// A part of a command that the player chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    /// Any object in reach.
    Thing,
    /// Any words.
    Topic,
    Number,
}

/// What stands in a command's slots. Of two slots of one kind, the first counts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fillings {
    pub thing: Option<ObjectId>,
    pub topic: Option<String>,
    pub number: Option<String>,
}

/// A wording with slots.
#[derive(Clone, Debug)]
pub(crate) struct OpenCommand {
    /// The command that stands for all that fits the wording and is no other move.
    pub catch_all: CommandId,
    /// The other moves that fit it.
    pub instances: IndexMap<Move, Fillings, FxBuildHasher>,
}

/// The words with which a catch-all command is spelt. No other command has them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fillers {
    pub thing: Word,
    pub topic: Word,
    pub number: Word,
}

impl Slot {
    pub const ALL: [Self; 3] = [Self::Thing, Self::Topic, Self::Number];

    /// What stands between its braces.
    pub fn name(self) -> &'static str {
        match self {
            Self::Thing => "thing",
            Self::Topic => "topic",
            Self::Number => "number",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|slot| slot.name() == name)
    }
}

impl Fillers {
    pub fn of(&self, slot: Slot) -> &Word {
        match slot {
            Slot::Thing => &self.thing,
            Slot::Topic => &self.topic,
            Slot::Number => &self.number,
        }
    }
}

/// Whether a word is a number, such as `12`, `-5` or `98.6`.
pub(crate) fn is_number(word: &str) -> bool {
    !word.contains(char::is_alphabetic) && word.parse::<f64>().is_ok()
}
