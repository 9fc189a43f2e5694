//! Reads references, conditions and effects.

use crate::formats::nesting::TOO_DEEP;
use crate::formats::world::loader::Loader;
use crate::formats::world::node::Node;
use crate::model::ids::{Cell, ObjectId, RoomId};
use crate::model::logic::{CLOSED, Condition, Effect, LOCKED, Literal, OPEN, Place, Test, Value};
use crate::model::parts::Kind;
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

struct Lid {
    cell: Cell,
    /// The value that `close` gives it. A door is either open or locked.
    shut: Value,
}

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

    /// A door, or a container with a lid.
    fn lid(&self, node: Node<'_>) -> Option<Lid> {
        let id = node.text()?;
        let Some(&object) = self.doors.get(id).or(self.items.get(id)) else {
            node.unknown("door or container", id, chain(self.doors.keys(), self.items.keys()).copied());
            return None;
        };
        let object = &self.model.objects[object];
        if object.lid.is_none() {
            node.conflict(id, "has no lid: make it a container with `open` or `key`");
        }
        Some(Lid { cell: object.lid?, shut: if object.is_door() { LOCKED } else { CLOSED } })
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

    /// `true` or a condition; `None` for `false`.
    pub(super) fn switch(&self, node: Node<'a>) -> Option<Condition> {
        if node.is_table() { Some(self.condition(Some(node))) } else { node.boolean()?.then(Condition::default) }
    }

    /// A switch for darkness or light. Whether it is dark depends on these, so they cannot ask about it.
    pub(super) fn lighting(&self, node: Option<Node<'a>>) -> Option<Condition> {
        let node = node?;
        let condition = self.switch(node)?;
        if condition.literals().iter().any(|(test, _)| *test == Test::Dark) {
            node.conflict(node.key, "cannot depend on whether it is dark");
        }
        Some(condition)
    }

    /// A condition that is left out always holds.
    pub(super) fn condition(&self, node: Option<Node<'a>>) -> Condition {
        let mut condition = Condition::default();
        let Some(fields) = node.map(|node| node.fields(&TESTS)) else { return condition };
        for field in fields.all() {
            if field.key == "any" {
                condition.any.push(self.alternatives(field));
                continue;
            }
            let literals = self.literals(field);
            if field.key == "at" && literals.len() != 1 {
                // The player is in one room at a time, so a list of rooms is a list of alternatives.
                condition.any.push(literals.into_iter().map(Condition::of).collect());
            } else {
                condition.all.extend(literals);
            }
        }
        condition
    }

    fn alternatives(&self, field: Node<'a>) -> Vec<Condition> {
        if field.as_text() == Some(TOO_DEEP) {
            field.conflict("any", "is nested too deeply; list the alternatives side by side");
            return Vec::new();
        }
        field.list().into_iter().map(|node| self.condition(Some(node))).collect()
    }

    /// What one field of a condition asks for.
    fn literals(&self, field: Node<'a>) -> Vec<Literal> {
        let (key, wanted) = field.key.strip_prefix("not_").map_or((field.key, true), |key| (key, false));
        let each = |test: &dyn Fn(Node<'a>) -> Option<Test>, wanted: bool| -> Vec<Literal> {
            field.list().into_iter().filter_map(test).map(|test| (test, wanted)).collect()
        };
        let is_in = |node: Node<'a>| {
            let item = self.item(node.name())?;
            let place = self.place(node, item)?;
            Some((if place == Place::Held { Test::Holding(item) } else { Test::In(item, place) }, wanted))
        };
        let at_least = |(counter, level): (Cell, Value)| (Test::AtLeast(counter, level), true);
        let at_most = |(counter, level): (Cell, Value)| (Test::AtLeast(counter, level + 1), false);
        match key {
            "at" => each(&|node| self.room(node).map(Test::At), wanted),
            "holding" => each(&|node| self.portable(node).map(Test::Holding), wanted),
            "wearing" => each(&|node| Some(Test::In(self.portable(node)?, Place::Worn)), wanted),
            "here" => each(&|node| self.item(node).map(Test::Here), wanted),
            "flags" => each(&|node| Some(Test::AtLeast(self.flag(node)?, 1)), wanted),
            "locked" | "unlocked" => each(&|node| Some(Test::AtLeast(self.lid(node)?.cell, LOCKED)), key == "locked"),
            "closed" | "open" => each(&|node| Some(Test::AtLeast(self.lid(node)?.cell, CLOSED)), key == "closed"),
            "in" => field.entries().into_iter().filter_map(is_in).collect(),
            "dark" => field.boolean().map(|dark| (Test::Dark, dark)).into_iter().collect(),
            "at_least" => self.levels(field).into_iter().map(at_least).collect(),
            "at_most" => self.levels(field).into_iter().map(at_most).collect(),
            // Only `equals` is left.
            _ => self.levels(field).into_iter().flat_map(|level| [at_least(level), at_most(level)]).collect(),
        }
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
                "unlock" | "open" => Effect::Set(self.lid(node)?.cell, OPEN),
                "lock" => Effect::Set(self.lid(node)?.cell, LOCKED),
                // Only `close` is left.
                _ => self.lid(node).map(|lid| Effect::Set(lid.cell, lid.shut))?,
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
