//! Reads references, conditions and effects.

use super::{Loader, Node};
use crate::model::{CLOSED, Cell, Condition, Effect, Kind, LOCKED, OPEN, Test, Value};
use crate::nesting::TOO_DEEP;
use crate::{ObjectId, Place, RoomId};
use itertools::chain;

const TESTS: [&str; 21] = [
    "at",
    "not_at",
    "holding",
    "not_holding",
    "wearing",
    "not_wearing",
    "here",
    "not_here",
    "in",
    "not_in",
    "flags",
    "not_flags",
    "locked",
    "unlocked",
    "open",
    "closed",
    "at_least",
    "at_most",
    "equals",
    "dark",
    "any",
];
/// In the order in which they are applied.
const EFFECTS: [&str; 11] =
    ["go", "remove", "move", "set", "clear", "assign", "add", "unlock", "open", "close", "lock"];

impl<'a> Loader<'a> {
    pub(super) fn room(&self, node: Node<'_>) -> Option<RoomId> {
        node.look_up("room", &self.rooms)
    }

    pub(super) fn item(&self, node: Node<'_>) -> Option<ObjectId> {
        node.look_up("object", &self.items)
    }

    pub(super) fn portable(&self, node: Node<'_>) -> Option<ObjectId> {
        let item = self.item(node)?;
        if !self.model.objects[item].portable {
            node.conflict(&self.model.objects[item].id, "is not portable, so the player can never hold it");
        }
        Some(item)
    }

    fn flag(&self, node: Node<'_>) -> Option<Cell> {
        node.look_up("flag", &self.flags)
    }

    /// A door, or a container with a lid, and the value at which it is merely shut.
    fn lid(&self, node: Node<'_>) -> Option<(Cell, Value)> {
        let id = node.text()?;
        let Some(&object) = self.doors.get(id).or(self.items.get(id)) else {
            node.unknown("door or container", id, chain(self.doors.keys(), self.items.keys()).copied());
            return None;
        };
        let object = &self.model.objects[object];
        if object.lid.is_none() {
            node.conflict(id, "has no lid: make it a container with `open` or `key`");
        }
        Some((object.lid?, if object.is_door() { LOCKED } else { CLOSED }))
    }

    /// The entries of a table from counters to values within their range.
    fn levels(&self, table: Node<'_>) -> Vec<(Cell, Value)> {
        let level = |node: Node<'_>| {
            let cell = node.name().look_up("counter", &self.counters)?;
            Some((cell, node.integer(0..=self.model.variables[cell].max.into())? as Value))
        };
        table.entries().into_iter().filter_map(level).collect()
    }

    /// A room's or holder's id, `player`, `worn` or `nowhere`, as a place for `item`.
    pub(super) fn place(&self, node: Node<'_>, item: ObjectId) -> Option<Place> {
        let (id, object) = (node.text()?, &self.model.objects[item]);
        let refuse = |id, reason| {
            node.conflict(id, reason);
            None
        };
        let is_holder = self.items.get(id).is_some_and(|&holder| self.model.objects[holder].kind != Kind::Plain);
        if is_holder && (self.rooms.contains_key(id) || ["player", "worn", "nowhere"].contains(&id)) {
            node.warn(id, "has another meaning as a place, so it does not mean the holder of that id");
        }
        match (self.rooms.get(id), self.items.get(id), id) {
            (Some(&room), ..) => Some(Place::Room(room)),
            (_, _, "nowhere") => Some(Place::Nowhere),
            (_, _, "player") if object.portable => Some(Place::Held),
            (_, _, "player") => refuse(&object.id, "is not portable, so the player can never hold it"),
            (_, _, "worn") if object.wearable => Some(Place::Worn),
            (_, _, "worn") => refuse(&object.id, "is not wearable"),
            (_, Some(&holder), _) if self.model.objects[holder].kind != Kind::Plain => Some(Place::Within(holder)),
            (_, Some(_), _) => refuse(id, "cannot hold anything: make it a container or a supporter"),
            _ => {
                let known = chain(self.rooms.keys(), self.items.keys()).copied().chain(["player", "worn", "nowhere"]);
                node.unknown("room or holder", id, known);
                None
            }
        }
    }

    /// `true`, `false` or a condition. Light depends on these, so they cannot ask about it.
    pub(super) fn lighting(&self, node: Option<Node<'a>>) -> Option<Condition> {
        let node = node?;
        if !node.is_table() {
            return node.boolean()?.then(Condition::default);
        }
        let condition = self.condition(Some(node));
        if condition.literals().iter().any(|(test, _)| *test == Test::Dark) {
            node.conflict(node.key, "cannot depend on whether it is dark");
        }
        Some(condition)
    }

    pub(super) fn condition(&self, node: Option<Node<'a>>) -> Condition {
        let mut condition = Condition::default();
        for field in node.map(|node| node.fields(&TESTS)).iter().flat_map(|fields| fields.all()) {
            let (key, wanted) = field.key.strip_prefix("not_").map_or((field.key, true), |key| (key, false));
            let each = |test: &dyn Fn(Node<'a>) -> Option<Test>, wanted| -> Vec<_> {
                field.list().into_iter().filter_map(test).map(|test| (test, wanted)).collect()
            };
            let is_in = |node: Node<'a>| {
                let item = self.item(node.name())?;
                let place = self.place(node, item)?;
                Some((if place == Place::Held { Test::Holding(item) } else { Test::In(item, place) }, wanted))
            };
            let literals = match key {
                "at" => each(&|node| self.room(node).map(Test::At), wanted),
                "holding" => each(&|node| self.portable(node).map(Test::Holding), wanted),
                "wearing" => each(&|node| Some(Test::In(self.portable(node)?, Place::Worn)), wanted),
                "here" => each(&|node| self.item(node).map(Test::Here), wanted),
                "flags" => each(&|node| Some(Test::AtLeast(self.flag(node)?, 1)), wanted),
                "locked" | "unlocked" => each(&|node| Some(Test::AtLeast(self.lid(node)?.0, LOCKED)), key == "locked"),
                "closed" | "open" => each(&|node| Some(Test::AtLeast(self.lid(node)?.0, CLOSED)), key == "closed"),
                "in" => field.entries().into_iter().filter_map(is_in).collect(),
                "dark" => field.boolean().map(|dark| (Test::Dark, dark)).into_iter().collect(),
                "any" if field.as_text() == Some(TOO_DEEP) => {
                    field.conflict("any", "is nested too deeply; list the alternatives side by side");
                    continue;
                }
                "any" => {
                    condition.any.push(field.list().into_iter().map(|node| self.condition(Some(node))).collect());
                    continue;
                }
                _ => {
                    let bounds = |(cell, level)| {
                        let low = (key != "at_most").then_some((Test::AtLeast(cell, level), true));
                        chain(low, (key != "at_least").then_some((Test::AtLeast(cell, level + 1), false)))
                    };
                    self.levels(field).into_iter().flat_map(bounds).collect()
                }
            };
            if field.key == "at" && literals.len() != 1 {
                condition
                    .any
                    .push(literals.into_iter().map(|at| Condition { all: vec![at], any: Vec::new() }).collect());
            } else {
                condition.all.extend(literals);
            }
        }
        condition
    }

    pub(super) fn effects(&self, node: Option<Node<'a>>) -> Vec<Effect> {
        let Some(fields) = node.map(|node| node.fields(&EFFECTS)) else { return Vec::new() };
        let effect = |key: &str, node: Node<'a>| {
            Some(match key {
                "go" => Effect::Go(self.room(node)?),
                "remove" => Effect::Move(self.item(node)?, Some(Place::Nowhere)),
                "move" if node.text()? == "here" && !self.rooms.contains_key("here") => {
                    Effect::Move(self.item(node.name())?, None)
                }
                "move" => {
                    let item = self.item(node.name())?;
                    Effect::Move(item, Some(self.place(node, item)?))
                }
                "set" | "clear" => Effect::Set(self.flag(node)?, (key == "set").into()),
                "add" => {
                    Effect::Add(node.name().look_up("counter", &self.counters)?, node.integer(-10_000..=10_000)? as i32)
                }
                "unlock" | "open" => Effect::Set(self.lid(node)?.0, OPEN),
                "lock" => Effect::Set(self.lid(node)?.0, LOCKED),
                _ => self.lid(node).map(|(lid, shut)| Effect::Set(lid, shut))?,
            })
        };
        let read = |field: Node<'a>| -> Vec<Effect> {
            let nodes = match field.key {
                "assign" => return self.levels(field).into_iter().map(|(cell, to)| Effect::Set(cell, to)).collect(),
                "move" | "add" => field.entries(),
                "go" => vec![field],
                _ => field.list(),
            };
            nodes.into_iter().filter_map(|node| effect(field.key, node)).collect()
        };
        EFFECTS.iter().filter_map(|key| fields.get(key)).flat_map(read).collect()
    }
}
