//! Reads references and conditions.

use crate::formats::nesting::TOO_DEEP;
use crate::formats::world::loader::Loader;
use crate::formats::world::node::Node;
use crate::model::ids::{Cell, MAX_OF_A_KIND, ObjectId, RoomId};
use crate::model::logic::{CLOSED, Condition, LOCKED, Literal, Place, Test, Value};
use crate::model::parts::Kind;
use itertools::chain;

const TESTS: [&str; 29] = [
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
    "aboard",
    "not_aboard",
    "score_at_least",
    "score_at_most",
    "carrying_at_least",
    "carrying_at_most",
    "any",
    "all",
    "not",
];

/// More points than all the scores of a world can come to.
const MAX_POINTS: i64 = 1_000_000_000;

pub(super) struct Lid {
    pub cell: Cell,
    /// The value that `close` gives it. A door that is not closable is either open or locked.
    pub shut: Value,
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

    pub(super) fn counter(&self, node: Node<'_>) -> Option<Cell> {
        node.look_up("counter", &self.counters)
    }

    pub(super) fn flag(&self, node: Node<'_>) -> Option<Cell> {
        node.look_up("flag", &self.flags)
    }

    /// A door, or a container with a lid.
    pub(super) fn lid(&self, node: Node<'_>) -> Option<Lid> {
        let id = node.text()?;
        let Some(&object) = self.doors.get(id).or(self.items.get(id)) else {
            node.unknown("door or container", id, chain(self.doors.keys(), self.items.keys()).copied());
            return None;
        };
        let object = &self.model.objects[object];
        if object.lid.is_none() {
            node.conflict(id, "has no lid: make it a container with `open` or `key`");
        }
        Some(Lid { cell: object.lid?, shut: if object.closable { CLOSED } else { LOCKED } })
    }

    /// The entries of a table from counters to values within their range.
    pub(super) fn levels(&self, table: Node<'_>) -> Vec<(Cell, Value)> {
        let level = |node: Node<'_>| {
            let cell = self.counter(node.name())?;
            let counter = &self.model.variables[cell];
            Some((cell, counter.value(node.integer(counter.numbers())?)?))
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
            match field.key {
                "any" => condition.any.push(self.conditions(field)),
                "all" => self.conditions(field).into_iter().for_each(|part| condition.require(part)),
                "not" => self.conditions(field).into_iter().for_each(|part| condition.require(part.negated())),
                key => match self.literals(field) {
                    // The player is in one room at a time, so a list of rooms is a list of alternatives.
                    rooms if key == "at" && rooms.len() != 1 => {
                        condition.any.push(rooms.into_iter().map(Condition::of).collect())
                    }
                    literals => condition.all.extend(literals),
                },
            }
        }
        condition
    }

    fn conditions(&self, field: Node<'a>) -> Vec<Condition> {
        if field.as_text() == Some(TOO_DEEP) {
            field.conflict(field.key, "is nested too deeply; list the alternatives side by side");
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
            if node.as_text() == Some("here") && !self.rooms.contains_key("here") && !self.items.contains_key("here") {
                return Some((Test::Beside(item), wanted));
            }
            let place = self.place(node, item)?;
            Some((if place == Place::Held { Test::Holding(item) } else { Test::In(item, place) }, wanted))
        };
        let at_least = |(counter, level): (Cell, Value)| (Test::AtLeast(counter, level), true);
        let at_most = |(counter, level): (Cell, Value)| (Test::AtLeast(counter, level + 1), false);
        // A score or a load is at most some number if it is not at least the next.
        let is_least = key.ends_with("at_least");
        let bound = |number: i64| if is_least { number } else { number + 1 };
        let score = |points: i64| (Test::Score(bound(points) as i32), is_least);
        let load = |count: i64| (Test::Carrying(bound(count) as Value), is_least);
        match key {
            "aboard" => each(&|node| Some(Test::AtLeast(node.look_up("vehicle", &self.vehicles)?.aboard, 1)), wanted),
            "score_at_least" | "score_at_most" => {
                field.integer(-MAX_POINTS..=MAX_POINTS).map(score).into_iter().collect()
            }
            "carrying_at_least" | "carrying_at_most" => {
                field.integer(0..=MAX_OF_A_KIND as i64).map(load).into_iter().collect()
            }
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
}
