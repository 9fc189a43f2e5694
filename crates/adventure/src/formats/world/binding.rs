//! What the slots of a rule's command stand for while one copy of the rule is read.

use crate::model::ids::ObjectId;
use crate::model::slots::Slot;

/// These stand in a condition or an effect for the object and the number of an open command.
pub(super) const THING: &str = "{thing}";
pub(super) const NUMBER: &str = "{number}";

#[derive(Clone, Copy, Default)]
pub(super) struct Binding<'a> {
    /// For each kind of slot, whether the rule's command has one.
    slots: [bool; Slot::ALL.len()],
    pub thing: Option<BoundThing<'a>>,
    pub number: Option<i64>,
}

#[derive(Clone, Copy)]
pub(super) struct BoundThing<'a> {
    pub id: &'a str,
    pub object: ObjectId,
}

impl<'a> Binding<'a> {
    /// For a command with these slots, none of them bound.
    pub fn open(slots: &[Slot]) -> Self {
        Self { slots: Slot::ALL.map(|slot| slots.contains(&slot)), thing: None, number: None }
    }

    pub fn with(self, thing: Option<BoundThing<'a>>, number: Option<i64>) -> Self {
        Self { thing, number, ..self }
    }

    pub fn has(self, slot: Slot) -> bool {
        self.slots[slot as usize]
    }

    /// What tells this copy's id from those of the others.
    pub fn label(self) -> String {
        let thing = self.thing.map(|thing| format!(" ({})", thing.id));
        let number = self.number.map(|number| format!(" ({number})"));
        thing.into_iter().chain(number).collect()
    }
}
