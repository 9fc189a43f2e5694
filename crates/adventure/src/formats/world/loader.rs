//! A world while it is being read, with the names that its parts are known by.

use crate::formats::world::node::Names;
use crate::model::ids::{Cell, ObjectId, RoomId};
use crate::model::logic::Value;
use crate::model::moves::Move;
use crate::model::parts::Variable;
use crate::model::words::Word;
use crate::model::world::Model;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Loader<'a> {
    pub model: Model,
    pub rooms: Names<'a, RoomId>,
    pub items: Names<'a, ObjectId>,
    pub doors: Names<'a, ObjectId>,
    pub flags: Names<'a, Cell>,
    pub counters: Names<'a, Cell>,
    pub wordings: Wordings,
}

#[derive(Default)]
pub(super) struct Wordings {
    /// Objects by their spelling.
    pub nouns: FxHashMap<Vec<Word>, ObjectId>,
    /// The author's commands and synonyms, spelt out.
    pub commands: FxHashMap<String, Move>,
    /// How many rules have asked for each id.
    pub rule_ids: FxHashMap<String, usize>,
    /// The names under which saves know the rules that fire once.
    pub marks: FxHashSet<String>,
}

impl Loader<'_> {
    /// Adds a cell to every state. `key` is its name in a saved game.
    pub fn variable(&mut self, key: String, max: Value, initial: Value) -> Cell {
        self.model.initial.push(initial);
        self.model.variables.push(Variable { key, max })
    }
}
