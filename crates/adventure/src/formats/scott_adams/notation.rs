//! Ids, conditions and steps as the values of a world file.

use crate::formats::scott_adams::database::Database;
use crate::formats::scott_adams::logic::{
    Bookmark, Counter, DARK, Effect, Flag, ItemNumber, LAMP_IS_OUT, Latch, Output, RoomNumber, Spot, Step, Test,
};
use itertools::Itertools;
use toml::{Table, Value};

/// The parts of a condition that take a list, all of which must hold.
const LISTS: [&str; 7] = ["holding", "not_holding", "here", "not_here", "not_at", "flags", "not_flags"];

/// A table with one entry.
pub(super) fn entry(key: impl Into<String>, value: impl Into<Value>) -> Table {
    Table::from_iter([(key.into(), value.into())])
}

/// The first words of a description, and the number that makes them unique.
fn id(kind: &str, text: &str, number: usize) -> String {
    let text = text.to_ascii_lowercase().replace('\'', "");
    let is_telling = |word: &&str| word.len() > 2 && !["the", "and", "then"].contains(word);
    let words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(is_telling).take(3).join("_");
    format!("{}_{number}", if words.is_empty() { kind } else { words.as_str() })
}

/// Text in which braces are no placeholders.
fn literal(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

impl Flag {
    pub fn id(self) -> String {
        match self {
            Self::Won => "won".into(),
            Self::Lost => "lost".into(),
            DARK => "dark".into(),
            LAMP_IS_OUT => "lamp_is_out".into(),
            Self::Numbered(number) => format!("flag_{number}"),
            Self::Latch(Latch::Conditions(action)) => format!("doing_{action}"),
            Self::Latch(Latch::HandsFull { action, commands_left }) => format!("full_{action}_{commands_left}"),
        }
    }
}

impl Counter {
    pub fn id(self) -> String {
        match self {
            Self::Current => "counter".into(),
            Self::Spare(number) => format!("counter_{number}"),
            Self::Lamp => "lamp_time".into(),
            Self::Tally => "stored".into(),
        }
    }
}

impl Bookmark {
    pub fn id(self) -> String {
        self.0.map_or_else(|| "saved_room".into(), |number| format!("saved_room_{number}"))
    }
}

impl Database {
    pub fn room_id(&self, room: RoomNumber) -> String {
        id("room", &self.rooms[room.0].text, room.0)
    }

    pub fn item_id(&self, item: ItemNumber) -> String {
        id("item", &self.items[item.0].text, item.0)
    }

    pub fn place(&self, spot: Spot) -> String {
        match spot {
            Spot::Carried => "player".into(),
            Spot::Here => "here".into(),
            Spot::Room(room) => self.room_id(room),
            Spot::Nowhere => "nowhere".into(),
        }
    }

    /// Parts with one key are joined where they can be, and otherwise go under `all`.
    pub fn condition(&self, tests: &[Test]) -> Table {
        let (mut condition, mut others) = (Table::new(), Vec::new());
        for (key, value) in tests.iter().flat_map(|test| self.test(test)) {
            let Some(earlier) = condition.get_mut(&key) else {
                condition.insert(key, value);
                continue;
            };
            match (earlier, value) {
                (Value::Array(list), value) if LISTS.contains(&key.as_str()) => list.push(value),
                (first, value) if LISTS.contains(&key.as_str()) => *first = Value::Array(vec![first.clone(), value]),
                (Value::Table(known), Value::Table(new)) if new.keys().all(|id| !known.contains_key(id)) => {
                    known.extend(new);
                }
                (_, value) => others.push(entry(key, value)),
            }
        }
        if !others.is_empty() {
            condition.insert("all".into(), others.into());
        }
        condition
    }

    fn test(&self, test: &Test) -> Table {
        let key = |name: &str, holds: bool| if holds { name.to_owned() } else { format!("not_{name}") };
        let at_least = |count: usize| entry("carrying_at_least", count as i64);
        let at_most = |count: usize| entry("carrying_at_most", count as i64);
        match *test {
            Test::In(item, Spot::Carried, holds) => entry(key("holding", holds), self.item_id(item)),
            Test::In(item, spot, holds) => entry(key("in", holds), entry(self.item_id(item), self.place(spot))),
            Test::Present(item, holds) => entry(key("here", holds), self.item_id(item)),
            Test::At(room, holds) => entry(key("at", holds), self.room_id(room)),
            Test::Flag(flag, holds) => entry(key("flags", holds), flag.id()),
            Test::Load(0, true) => at_most(0),
            Test::Load(0, false) => at_least(1),
            Test::Load(count, true) => at_least(count).into_iter().chain(at_most(count)).collect(),
            Test::Load(count, false) => entry("any", vec![at_most(count - 1), at_least(count + 1)]),
            Test::AtLeast(counter, number) => entry("at_least", entry(counter.id(), number)),
            Test::AtMost(counter, number) => entry("at_most", entry(counter.id(), number)),
            Test::Equals(counter, number) => entry("equals", entry(counter.id(), number)),
            Test::Blind => entry("dark", true),
        }
    }

    pub fn step(&self, step: &Step) -> Table {
        let mut table = if step.when.is_empty() { Table::new() } else { entry("when", self.condition(&step.when)) };
        table.extend(self.effect(&step.effect));
        table
    }

    fn effect(&self, effect: &Effect) -> Table {
        match *effect {
            Effect::Go(room) => entry("go", self.room_id(room)),
            Effect::SwapRoom(bookmark) => entry("swap_room", bookmark.id()),
            Effect::Move(item, spot) => entry("move", entry(self.item_id(item), self.place(spot))),
            Effect::Swap(one, other) => entry("swap", vec![self.item_id(one), self.item_id(other)]),
            Effect::Join(item, other) => entry("join", entry(self.item_id(item), self.item_id(other))),
            Effect::Flag(flag, is_set) => entry(if is_set { "set" } else { "clear" }, flag.id()),
            Effect::Assign(counter, number) => entry("assign", entry(counter.id(), number)),
            Effect::Add(counter, number) => entry("add", entry(counter.id(), number)),
            Effect::SwapCounter(spare) => entry("swap", vec![Counter::Current.id(), spare.id()]),
            Effect::Show(ref output) => entry("say", self.output(output)),
        }
    }

    fn output(&self, output: &Output) -> Value {
        match output {
            Output::Text(text) => literal(text).into(),
            Output::Noun => "{topic}".into(),
            Output::Counter => format!("{{{}}}", Counter::Current.id()).into(),
            Output::Room => entry("show", "room").into(),
            Output::Inventory => entry("show", "inventory").into(),
            Output::StoredTreasures => self.stored_treasures(),
        }
    }

    /// A list, since to count the treasures would take effects.
    fn stored_treasures(&self) -> Value {
        let mut pieces = vec![Value::from(format!("Treasures to store: {}. So far:", self.treasures_to_store))];
        for item in self.treasures() {
            let mut piece = entry("when", self.test(&Test::In(item, Spot::Room(self.treasury), true)));
            piece.extend(entry("text", format!(" {}", literal(&self.items[item.0].text))));
            pieces.push(piece.into());
        }
        Value::Array(pieces)
    }
}
