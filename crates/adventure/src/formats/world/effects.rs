//! Reads what a rule does: its steps, and their effects.

use crate::formats::world::loader::Loader;
use crate::formats::world::node::{Fields, Node};
use crate::model::logic::{Effect, LOCKED, OPEN, PLAYER, Place};
use crate::model::mistake::MistakeKind;
use crate::model::parts::Step;
use crate::model::text::Say;
use itertools::{Itertools, chain};

/// In the order in which they are applied.
pub(super) const EFFECTS: [&str; 14] = [
    "go",
    "swap_room",
    "remove",
    "move",
    "swap",
    "join",
    "set",
    "clear",
    "assign",
    "add",
    "unlock",
    "open",
    "close",
    "lock",
];

/// Enough to cross the widest counter.
const MAX_ADDED: i64 = 61_000;

/// A step, and what is shown after it.
#[derive(Default)]
pub(super) struct ToldStep {
    pub step: Step,
    pub say: Option<Say>,
}

impl From<Vec<Effect>> for ToldStep {
    fn from(effects: Vec<Effect>) -> Self {
        Self { step: Step { effects, ..Step::default() }, say: None }
    }
}

impl<'a> Loader<'a> {
    /// The steps in a table's `then`.
    pub(super) fn steps(&self, fields: &Fields<'a>) -> Vec<ToldStep> {
        fields.list("then").into_iter().map(|node| self.step(node)).collect()
    }

    fn step(&self, node: Node<'a>) -> ToldStep {
        let fields = node.fields(&chain(EFFECTS, ["when", "say"]).collect_vec());
        let effects = EFFECTS.iter().filter_map(|key| fields.get(key)).flat_map(|field| self.effects(field)).collect();
        if fields.all().all(|field| field.key == "when") {
            fields.ignore("when", "belongs to a step that does and says nothing");
        }
        ToldStep {
            step: Step { when: self.condition(fields.get("when")), effects },
            say: fields.get("say").map(|say| self.step_say(say)),
        }
    }

    /// What one field of a step does.
    fn effects(&self, field: Node<'a>) -> Vec<Effect> {
        let nodes = match field.key {
            "assign" => return self.levels(field).into_iter().map(|(cell, to)| Effect::Set(cell, to)).collect(),
            "move" | "add" | "join" => field.entries(),
            "go" | "swap" | "swap_room" => vec![field],
            _ => field.list(),
        };
        nodes.into_iter().filter_map(|node| self.effect(field.key, node)).collect()
    }

    fn effect(&self, key: &str, node: Node<'a>) -> Option<Effect> {
        Some(match key {
            "go" => Effect::Go(self.room(node)?),
            "swap_room" => Effect::Exchange(PLAYER, node.look_up("bookmark", &self.bookmarks)?),
            "remove" => Effect::Move(self.item(node)?, Some(Place::Nowhere)),
            "move" if node.text()? == "here" && !self.rooms.contains_key("here") => {
                Effect::Move(self.item(node.name())?, None)
            }
            "move" => {
                let item = self.item(node.name())?;
                Effect::Move(item, Some(self.place(node, item)?))
            }
            "swap" => self.swap(node)?,
            "join" => self.join(node)?,
            "set" | "clear" => Effect::Set(self.flag(node)?, (key == "set").into()),
            "add" => Effect::Add(self.counter(node.name())?, node.integer(-MAX_ADDED..=MAX_ADDED)? as i32),
            "unlock" | "open" => Effect::Set(self.lid(node)?.cell, OPEN),
            "lock" => Effect::Set(self.lid(node)?.cell, LOCKED),
            // Only `close` is left.
            _ => self.lid(node).map(|lid| Effect::Set(lid.cell, lid.shut))?,
        })
    }

    /// Each of the two must be able to take any place, or any value, of the other.
    fn swap(&self, node: Node<'a>) -> Option<Effect> {
        let Some((first, second)) = node.list().into_iter().collect_tuple() else {
            node.fault(MistakeKind::Expected("two objects or two counters".into()));
            return None;
        };
        let id = first.text()?;
        if self.counters.contains_key(id) && !self.items.contains_key(id) {
            let (a, b) = (self.counter(first)?, self.counter(second)?);
            if self.model.variables[a].numbers() != self.model.variables[b].numbers() {
                node.conflict(id, "can be swapped only with a counter of the same `min` and `max`");
            }
            return Some(Effect::Exchange(a, b));
        }
        let (a, b) = self.item(first).zip(self.item(second))?;
        let (one, other) = (&self.model.objects[a], &self.model.objects[b]);
        if one.portable != other.portable || one.wearable != other.wearable {
            node.conflict(id, "can be swapped only with an object that is just as portable and wearable");
        }
        Some(Effect::Swap(a, b))
    }

    fn join(&self, node: Node<'a>) -> Option<Effect> {
        let (item, target) = self.item(node.name()).zip(self.item(node))?;
        let (moved, joined) = (&self.model.objects[item], &self.model.objects[target]);
        if moved.portable != joined.portable {
            node.conflict(&moved.id, "can join only an object that is just as portable");
        } else if joined.wearable && !moved.wearable {
            node.conflict(&moved.id, "is not wearable, so it cannot join an object that may be worn");
        }
        Some(Effect::Join(item, target))
    }
}
