//! Reads flags, counters and bookmarks.

use crate::formats::world::loader::Loader;
use crate::formats::world::node::Node;
use crate::model::logic::Value;
use crate::model::mistake::MistakeKind;

/// With these bounds, every value of a counter fits a cell, and so does the one after its last.
const COUNTER_MAX: i64 = 60_000;
const COUNTER_MIN: i64 = -1000;

impl<'a> Loader<'a> {
    pub(super) fn declare_flag(&mut self, node: Node<'a>) {
        let Some(id) = node.text() else { return };
        let cell = self.variable(format!("flag {id}"), 1, 0);
        if self.flags.insert(id, cell).is_some() {
            node.fault(MistakeKind::Duplicate(id.into()));
        }
    }

    /// Its cell runs from 0, whatever its `min`.
    pub(super) fn declare_counter(&mut self, node: Node<'a>) {
        let fields = node.fields(&["min", "max", "start"]);
        let min = fields.get("min").and_then(|min| min.integer(COUNTER_MIN..=0)).unwrap_or(0);
        let lowest_max = if min < 0 { 0 } else { 1 };
        let max = fields.required("max").and_then(|max| max.integer(lowest_max..=COUNTER_MAX)).unwrap_or(COUNTER_MAX);
        let start = fields.get("start").and_then(|start| start.integer(min..=max)).unwrap_or(0);
        let cell = self.variable(format!("counter {}", node.key), (max - min) as Value, (start - min) as Value);
        self.model.variables[cell].min = min as i32;
        self.counters.insert(node.key, cell);
    }

    /// Its cell has no key, as a save names its room by id.
    pub(super) fn declare_bookmark(&mut self, node: Node<'a>) {
        let start = self.room(node).map_or(0, |room| room.0);
        let cell = self.variable(String::new(), self.rooms.len().saturating_sub(1) as Value, start);
        self.bookmarks.insert(node.key, cell);
        self.model.bookmarks.insert(node.key.into(), cell);
    }
}
