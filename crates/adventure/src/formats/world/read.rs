//! From text to a world: the top level of the file, in the order in which its parts depend on each other.

use crate::formats::nesting;
use crate::formats::world::error::LoadError;
use crate::formats::world::loader::Loader;
use crate::formats::world::node::{Faults, Fields, Names, Node};
use crate::model::ids::{Id, MAX_OF_A_KIND, RoomId};
use crate::model::logic::{Cells, Value};
use crate::model::messages;
use crate::model::mistake::{MistakeKind, WORLD_FORMAT};
use crate::model::parts::{Award, Ending};
use crate::model::words::COMPASS;
use crate::model::world::{Model, World};
use search_support::Location;
use search_support::text::{self, TextError};
use std::str::FromStr;
use std::sync::Arc;
use toml::de::DeValue;

/// How deeply tables and arrays may nest. Conditions are read and tested by recursion.
const MAX_NESTING: usize = 256;

impl World {
    /// The longest text of a world, in bytes of UTF-8: 4 MiB.
    pub const MAX_TEXT_BYTES: usize = 4 << 20;

    /// The most that [`from_bytes`](Self::from_bytes) accepts: twice [`MAX_TEXT_BYTES`](Self::MAX_TEXT_BYTES), to allow
    /// for UTF-16. A program need read only one byte more than this to know that a file is too large.
    pub const MAX_FILE_BYTES: usize = 2 * Self::MAX_TEXT_BYTES;

    /// Reads a world file in UTF-8 or UTF-16. For text, use [`str::parse`].
    ///
    /// # Errors
    /// With up to 200 mistakes, each with its line and column: if the bytes are too many or are not text, if the text
    /// is not TOML, or if it is not a valid [world file](crate::guide::world_files).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let start = Location { line: 1, column: 1 };
        if bytes.len() > Self::MAX_FILE_BYTES {
            return Err(LoadError::single(start, MistakeKind::TooLarge));
        }
        match text::decode(bytes) {
            Ok(text) => text.parse(),
            Err(TextError::Encoding(location)) => Err(LoadError::single(location, MistakeKind::Encoding)),
            Err(_) => Err(LoadError::single(start, MistakeKind::Encoding)),
        }
    }
}

impl FromStr for World {
    type Err = LoadError;

    fn from_str(source: &str) -> Result<Self, LoadError> {
        if source.len() > Self::MAX_TEXT_BYTES {
            return Err(LoadError::single(Location { line: 1, column: 1 }, MistakeKind::TooLarge));
        }
        let source = text::normalise(source);
        let faults = Faults::default();
        let (table, errors) = toml::de::DeTable::parse_recoverable(&source);
        for error in &errors {
            faults.note(error.span().map_or(0, |span| span.start), MistakeKind::Syntax(error.message().into()));
        }
        let mut model = Model::default();
        match nesting::bounded(DeValue::Table(table.into_inner()), MAX_NESTING) {
            Ok(root) if errors.is_empty() => {
                let mut loader = Loader::default();
                loader.world(Node::root(&root, &faults));
                model = loader.model;
            }
            Ok(_) => {}
            Err(offset) => faults.note(offset, MistakeKind::Syntax(format!("nested more than {MAX_NESTING} deep"))),
        }
        if let Some(error) = faults.to_error(&source) {
            return Err(error);
        }
        model.warnings = faults.to_warnings(&source);
        Ok(Self(Arc::new(model)))
    }
}

impl<'a> Loader<'a> {
    fn world(&mut self, root: Node<'a>) {
        let file = root.fields(&[
            "format",
            "title",
            "objective",
            "introduction",
            "start",
            "carry_limit",
            "flags",
            "counters",
            "rooms",
            "doors",
            "objects",
            "creatures",
            "rules",
            "each_turn",
            "endings",
            "scores",
            "messages",
        ]);
        if let Some(node) = file.required("format")
            && let Some(format) = node.integer(i64::MIN..=i64::MAX).filter(|&format| format != WORLD_FORMAT)
        {
            return node.fault(MistakeKind::Format(format));
        }
        let [rooms, objects, creatures, doors, counters, scores] =
            ["rooms", "objects", "creatures", "doors", "counters", "scores"].map(|key| file.entries(key));
        let [flags, rules, each_turn, endings] = ["flags", "rules", "each_turn", "endings"].map(|key| file.list(key));
        let things = objects.len() + creatures.len() + doors.len();
        let counts = [rooms.len(), things, flags.len() + counters.len(), rules.len() + each_turn.len()];
        if counts.into_iter().chain([endings.len(), scores.len()]).any(|count| count > MAX_OF_A_KIND) {
            return root.fault(MistakeKind::TooLarge);
        }
        self.model.title = file.required("title").and_then(Node::text).unwrap_or_default().into();
        self.model.objective = file.text("objective").unwrap_or_default();
        self.model.introduction = file.text("introduction").unwrap_or_default();
        self.model.carry_limit = file.count("carry_limit");
        self.model.directions = COMPASS.iter().map(|point| point.name.into()).collect();
        self.messages(&file);

        self.rooms = rooms.iter().enumerate().map(|(index, room)| (room.key, RoomId::new(index))).collect();
        // The first cell is the player's room.
        self.variable(String::new(), 0, 0);
        let start = file.required("start").and_then(|node| self.room(node));
        self.model.initial.enter(start.unwrap_or(RoomId(0)));
        let things = self.declare_things(&objects, &creatures, &doors);
        self.declare_variables(&flags, &counters);
        self.define_things(&things, &file);
        self.model.rooms = rooms.iter().map(|&room| self.define_room(room)).collect();
        if self.model.directions.len() > MAX_OF_A_KIND {
            return root.fault(MistakeKind::TooLarge);
        }
        rules.into_iter().for_each(|rule| self.command_rule(rule));
        things.iter().for_each(|(creature, fields)| self.habits(*creature, fields));
        each_turn.into_iter().for_each(|rule| self.turn_rule(rule));
        // Habits and wordings add to what the file lists.
        if self.model.rules.len().max(self.model.commands.len()) > 2 * MAX_OF_A_KIND {
            return root.fault(MistakeKind::TooLarge);
        }
        endings.into_iter().for_each(|ending| self.ending(ending));
        scores.into_iter().for_each(|score| self.award(score));
    }

    fn declare_variables(&mut self, flags: &[Node<'a>], counters: &[Node<'a>]) {
        for (node, id) in flags.iter().filter_map(|node| Some((node, node.text()?))) {
            let cell = self.variable(format!("flag {id}"), 1, 0);
            if self.flags.insert(id, cell).is_some() {
                node.fault(MistakeKind::Duplicate(id.into()));
            }
        }
        for node in counters {
            let fields = node.fields(&["max", "start"]);
            let max = fields.required("max").and_then(|max| max.integer(1..=10_000)).unwrap_or(10_000);
            let start = fields.get("start").and_then(|start| start.integer(0..=max)).unwrap_or(0);
            let cell = self.variable(format!("counter {}", node.key), max as Value, start as Value);
            self.counters.insert(node.key, cell);
        }
    }

    fn messages(&mut self, file: &Fields<'a>) {
        for node in file.entries("messages") {
            let Some(default) = messages::default(node.key) else {
                node.name().unknown("message", node.key, messages::MESSAGES.iter().map(|&(key, _)| key));
                continue;
            };
            let text = node.text().unwrap_or_default();
            for name in messages::placeholders(text) {
                if !messages::placeholders(default).any(|known| known == name) {
                    node.unknown("placeholder", name, messages::placeholders(default));
                }
            }
            self.model.messages.insert(node.key.into(), text.into());
        }
    }

    fn ending(&mut self, node: Node<'a>) {
        let fields = node.fields(&["id", "outcome", "when", "text"]);
        let outcomes = Names::from_iter([("win", true), ("lose", false)]);
        let ending = Ending {
            id: fields.text("id").unwrap_or_else(|| format!("ending {}", self.model.endings.len() + 1)),
            win: fields.required("outcome").and_then(|node| node.look_up("outcome", &outcomes)).unwrap_or_default(),
            when: self.condition(fields.required("when")),
            text: fields.text("text").unwrap_or_default(),
        };
        if fields.get("id").is_some() && self.model.endings.iter().any(|other| other.id == ending.id) {
            fields.ignore("id", "is that of an earlier ending, so reports cannot tell the two apart");
        }
        self.model.endings.push(ending);
    }

    fn award(&mut self, node: Node<'a>) {
        let fields = node.fields(&["points", "when"]);
        let points = fields.get("points").and_then(|points| points.integer(1..=100_000)).unwrap_or(1) as u32;
        let when = self.condition(fields.required("when"));
        let earned = self.variable(format!("score {}", node.key), 1, 0);
        self.model.awards.push(Award { earned, points, when });
    }
}
