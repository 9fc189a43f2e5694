//! A game as its file states it.

use crate::formats::scott_adams::error::Cause;
use crate::formats::scott_adams::logic::{ItemNumber, RoomNumber, Spot};
use crate::formats::scott_adams::vocabulary::Vocabulary;
use search_support::Location;

/// Where items are kept while they are out of play. The player can be sent there too.
pub(super) const STORE_ROOM: RoomNumber = RoomNumber(0);
/// The only source of light.
pub(super) const LAMP: ItemNumber = ItemNumber(9);
/// In the order of a room's exits, and of the nouns from 1.
pub(super) const DIRECTIONS: [&str; 6] = ["north", "south", "east", "west", "up", "down"];

pub(super) struct Database {
    pub carry_limit: Option<usize>,
    pub start: RoomNumber,
    pub treasures_to_store: usize,
    pub treasury: RoomNumber,
    pub word_length: usize,
    /// How many turns the lamp burns, if it ever runs out.
    pub lamp_time: Option<i32>,
    pub actions: Vec<Action>,
    pub verbs: Vocabulary,
    pub nouns: Vocabulary,
    pub rooms: Vec<Room>,
    pub messages: Vec<String>,
    pub items: Vec<Item>,
}

/// One line of the table of actions, with its numbers unpacked.
pub(super) struct Action {
    pub location: Location,
    /// 0 makes it an *occurrence*, which runs each turn.
    pub verb: usize,
    /// 0 is any noun. Of an occurrence, it is the chance in per cent.
    pub noun: usize,
    pub conditions: Vec<Condition>,
    /// What the commands act on. Each takes as many as it needs from the front.
    pub parameters: Vec<usize>,
    pub commands: Vec<usize>,
    pub comment: String,
}

#[derive(Clone, Copy)]
pub(super) struct Condition {
    pub code: usize,
    pub value: usize,
}

pub(super) struct Room {
    pub text: String,
    pub exits: Vec<Option<RoomNumber>>,
}

pub(super) struct Item {
    pub text: String,
    /// The noun by which it can be taken and dropped without an action.
    pub word: Option<String>,
    pub start: Spot,
}

impl Action {
    /// Whether it runs only as the sequel of an action that says `continue`.
    pub fn is_continuation(&self) -> bool {
        self.verb == 0 && self.noun == 0
    }
}

impl Database {
    pub fn item(&self, number: usize) -> Result<ItemNumber, Cause> {
        within("item", number, self.items.len()).map(ItemNumber)
    }

    pub fn room(&self, number: usize) -> Result<RoomNumber, Cause> {
        within("room", number, self.rooms.len()).map(RoomNumber)
    }

    pub fn message(&self, number: usize) -> Result<&str, Cause> {
        within("message", number, self.messages.len()).map(|number| self.messages[number].as_str())
    }

    pub fn treasures(&self) -> Vec<ItemNumber> {
        (0..self.items.len()).filter(|&number| self.items[number].text.starts_with('*')).map(ItemNumber).collect()
    }
}

fn within(kind: &'static str, number: usize, count: usize) -> Result<usize, Cause> {
    if number < count { Ok(number) } else { Err(Cause::OutOfRange { kind, number, last: count - 1 }) }
}
