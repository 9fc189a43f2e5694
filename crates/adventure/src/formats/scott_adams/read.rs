//! Reads a game's file: numbers and quoted texts, in an order that the header fixes.

use crate::formats::scott_adams::database::{Action, Condition, DIRECTIONS, Database, Item, LAMP, Room};
use crate::formats::scott_adams::error::{Cause, ImportError};
use crate::formats::scott_adams::logic::{RoomNumber, Spot};
use crate::formats::scott_adams::vocabulary::Vocabulary;
use search_support::Location;
use std::ops::RangeInclusive;

const MAX_ACTIONS: usize = 2000;
/// Of items, words, rooms and messages.
const MAX_ENTRIES: usize = 1000;
const MAX_TEXT_BYTES: usize = 2000;
/// The format's numbers have 16 bits.
const LARGEST: i32 = i16::MAX as i32;
const ANY_NUMBER: RangeInclusive<i32> = -LARGEST - 1..=LARGEST;

/// A verb and a noun, or two commands, are packed as `150 * first + second`.
const PAIR_BASE: usize = 150;
/// A condition is packed as `20 * value + code`.
const CONDITION_BASE: usize = 20;

pub(super) fn database(source: &str) -> Result<Database, ImportError> {
    let mut file = Scanner { rest: source, location: Location { line: 1, column: 1 } };
    // The header's first number has no use in play, and need not fit 16 bits.
    file.number("a game's first number", i32::MIN..=i32::MAX)?;
    let last_item = file.index("the last item's number", MAX_ENTRIES - 1)?;
    let last_action = file.index("the last action's number", MAX_ACTIONS - 1)?;
    let last_word = file.index("the last word's number", MAX_ENTRIES - 1)?;
    let last_room = file.index("the last room's number", MAX_ENTRIES - 1)?;
    let carry_limit = file.number("the carry limit", ANY_NUMBER)?;
    let start = RoomNumber(file.index("the starting room", last_room)?);
    let treasures_to_store = file.index("the number of treasures", MAX_ENTRIES)?;
    let word_length = file.number("the word length", 1..=100)? as usize;
    let lamp_time = file.number("the lamp's time", ANY_NUMBER)?;
    let last_message = file.index("the last message's number", MAX_ENTRIES - 1)?;
    // A game without treasures may have anything here.
    let last_treasury = if treasures_to_store == 0 { LARGEST as usize } else { last_room };
    let treasury = RoomNumber(file.index("the treasure room", last_treasury)?);

    let mut actions = file.table(last_action, Scanner::action)?;
    let words = file.table(last_word, |file| Ok((file.text("a verb")?, file.text("a noun")?)))?;
    let (verbs, nouns): (Vec<_>, Vec<_>) = words.into_iter().unzip();
    let rooms = file.table(last_room, |file| file.room(last_room))?;
    let messages = file.table(last_message, |file| file.text("a message"))?;
    let items = file.table(last_item, |file| file.item(last_room))?;
    // The comments, and the version after them, have no part in play, and may be left off.
    for action in &mut actions {
        let Ok(comment) = file.text("a comment") else { break };
        action.comment = comment;
    }
    Ok(Database {
        carry_limit: usize::try_from(carry_limit).ok().filter(|&limit| limit <= items.len()),
        start,
        treasures_to_store,
        treasury,
        word_length,
        lamp_time: (lamp_time > 0 && LAMP.0 < items.len()).then_some(lamp_time),
        actions,
        verbs: Vocabulary::new(&verbs, word_length),
        nouns: Vocabulary::new(&nouns, word_length),
        rooms,
        messages,
        items,
    })
}

struct Scanner<'a> {
    rest: &'a str,
    /// Where `rest` starts.
    location: Location,
}

impl Scanner<'_> {
    fn table<T>(
        &mut self,
        last: usize,
        mut entry: impl FnMut(&mut Self) -> Result<T, ImportError>,
    ) -> Result<Vec<T>, ImportError> {
        (0..=last).map(|_| entry(self)).collect()
    }

    fn action(&mut self) -> Result<Action, ImportError> {
        self.skip_space();
        let location = self.location;
        let words = self.index("an action's verb and noun", LARGEST as usize)?;
        let (mut conditions, mut parameters, mut commands) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..5 {
            let packed = self.index("an action's condition", LARGEST as usize)?;
            match (packed % CONDITION_BASE, packed / CONDITION_BASE) {
                (0, value) => parameters.push(value),
                (code, value) => conditions.push(Condition { code, value }),
            }
        }
        for _ in 0..2 {
            let packed = self.index("an action's commands", PAIR_BASE * PAIR_BASE - 1)?;
            commands.extend([packed / PAIR_BASE, packed % PAIR_BASE].into_iter().filter(|&command| command != 0));
        }
        let (verb, noun) = (words / PAIR_BASE, words % PAIR_BASE);
        Ok(Action { location, verb, noun, conditions, parameters, commands, comment: String::new() })
    }

    fn room(&mut self, last_room: usize) -> Result<Room, ImportError> {
        let targets = self.table(DIRECTIONS.len() - 1, |file| file.index("the room beyond an exit", last_room))?;
        let exits = targets.into_iter().map(|to| (to != 0).then_some(RoomNumber(to))).collect();
        Ok(Room { exits, text: self.text("a room's description")? })
    }

    fn item(&mut self, last_room: usize) -> Result<Item, ImportError> {
        let written = self.text("an item's description")?;
        let (text, word) = match written.strip_suffix('/').and_then(|start| start.rsplit_once('/')) {
            Some((text, word)) => (text, Some(word.to_owned())),
            None => (written.as_str(), None),
        };
        let start = match self.number("an item's room", -1..=LARGEST)? {
            // 255 is -1 in a byte.
            -1 | 255 => Spot::Carried,
            room if room as usize <= last_room => Spot::Room(RoomNumber(room as usize)),
            _ => Spot::Nowhere,
        };
        Ok(Item { text: text.into(), word, start })
    }

    fn index(&mut self, what: &str, last: usize) -> Result<usize, ImportError> {
        self.number(what, 0..=last as i32).map(|number| number as usize)
    }

    fn number(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32, ImportError> {
        self.skip_space();
        let length = self.rest.find(|c: char| c.is_whitespace() || c == '"').unwrap_or(self.rest.len());
        let number = self.rest[..length].parse::<i32>().ok().filter(|number| range.contains(number));
        let number =
            number.ok_or_else(|| self.expected(format!("{what}, from {} to {}", range.start(), range.end())))?;
        self.advance(length);
        Ok(number)
    }

    fn text(&mut self, what: &str) -> Result<String, ImportError> {
        self.skip_space();
        let opened = self.rest.strip_prefix('"').ok_or_else(|| self.expected(format!("{what} in quotes")))?;
        let (text, _) = opened.split_once('"').ok_or(Cause::UnclosedText.at(self.location))?;
        if text.len() > MAX_TEXT_BYTES {
            return Err(Cause::LongText(MAX_TEXT_BYTES).at(self.location));
        }
        self.advance(text.len() + 2);
        // A text cannot hold a quote, so a backtick stands for one.
        Ok(text.replace('`', "\""))
    }

    fn expected(&self, what: String) -> ImportError {
        const SHOWN: usize = 20;
        let found = match self.rest.split_whitespace().next() {
            Some(token) => format!("`{}`", token.chars().filter(|c| !c.is_control()).take(SHOWN).collect::<String>()),
            None => "the end of the file".into(),
        };
        Cause::Expected { what, found }.at(self.location)
    }

    fn skip_space(&mut self) {
        self.advance(self.rest.len() - self.rest.trim_start().len());
    }

    fn advance(&mut self, length: usize) {
        let (passed, rest) = self.rest.split_at(length);
        for character in passed.chars() {
            let Location { line, column } = self.location;
            self.location = match character {
                '\n' => Location { line: line + 1, column: 1 },
                _ => Location { line, column: column + 1 },
            };
        }
        self.rest = rest;
    }
}
