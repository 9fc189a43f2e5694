//! Text that depends on the state. It is put into words when it is said, so events and views need no state later.

use crate::model::ids::{Cell, EndingId, ObjectId, RoomId, RuleId};
use crate::model::logic::Condition;
use crate::model::slots::Slot;
use rustc_hash::FxHashMap;

/// Pieces that are joined as they stand.
#[derive(Clone, Debug, Default)]
pub(crate) struct Text(pub Vec<Piece>);

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Words(String),
    Counter(Cell),
    Score,
    Slot(Slot),
    /// The object for which an open rule was grounded.
    Name(ObjectId),
    Choice {
        when: Condition,
        text: Text,
        otherwise: Text,
    },
}

/// What the player is shown after a step.
#[derive(Clone, Debug)]
pub(crate) enum Say {
    Text(Text),
    Room,
    Inventory,
}

/// The texts that vary. The parts themselves hold them as they read at the start of a game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Texts {
    pub rooms: FxHashMap<RoomId, Text>,
    pub glimpses: FxHashMap<RoomId, Text>,
    pub objects: FxHashMap<ObjectId, Text>,
    /// Each of these rules ends with a step that has no condition, after which its text is put into words.
    pub rules: FxHashMap<RuleId, Text>,
    /// By the rule, and the position of the step in it.
    pub steps: FxHashMap<(RuleId, usize), Say>,
    pub endings: FxHashMap<EndingId, Text>,
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Self(vec![Piece::Words(words)])
    }
}

impl Text {
    /// Its words, if they are always the same.
    pub fn fixed(&self) -> Option<String> {
        self.0.iter().map(|piece| if let Piece::Words(words) = piece { Some(words.as_str()) } else { None }).collect()
    }
}
