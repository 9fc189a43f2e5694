//! An optimist's view of a world: nothing is ever lost, hands are never full and whatever must be false is.
//! What cannot happen even so cannot happen.

use super::analysis::{Analysis, Traits};
use crate::model::{Cell, Cells, Condition, Effect, LOCKED, List, Model, Test, Value};
use crate::{Move, ObjectId, Place, RoomId, RuleId, StopReason};
use search_support::meter::Meter;

pub(super) struct Hope<'m> {
    model: &'m Model,
    traits: &'m List<ObjectId, Traits>,
    terminal: &'m List<RoomId, bool>,
    /// A variable that is held as it is.
    frozen: Option<Cell>,
    pub rooms: List<RoomId, bool>,
    pub rules: List<RuleId, bool>,
    /// The items that may come to be with the player.
    met: List<ObjectId, bool>,
    /// The least and the greatest value of each variable.
    ranges: List<Cell, (Value, Value)>,
    changed: bool,
}

impl<'m> Hope<'m> {
    pub fn new(analysis: &'m Analysis<'_>, cells: &[Value], meter: &mut Meter) -> Result<Self, StopReason> {
        Self::freezing(None, analysis, cells, meter)
    }

    /// What can happen before a variable first changes.
    pub fn freezing(
        frozen: Option<Cell>,
        analysis: &'m Analysis<'_>,
        cells: &[Value],
        meter: &mut Meter,
    ) -> Result<Self, StopReason> {
        let model = analysis.model;
        let mut hope = Self {
            model,
            traits: &analysis.traits,
            terminal: &analysis.terminal,
            frozen,
            rooms: model.rooms.map(|room, _| room == cells.room()),
            rules: model.rules.map(|_, _| false),
            met: model.objects.map(|_, _| false),
            ranges: cells.iter().map(|&value| (value, value)).collect(),
            changed: true,
        };
        while std::mem::take(&mut hope.changed) {
            meter.spend(analysis.move_cost + (model.rooms.len() + cells.len() + model.rules.len()) as u64 / 16)?;
            hope.spread(cells);
        }
        Ok(hope)
    }

    pub fn allows(&self, condition: &Condition) -> bool {
        condition.holds_by(&|literal| match literal {
            (Test::At(room), true) => self.rooms[room],
            (Test::Holding(item) | Test::Here(item) | Test::In(item, Place::Worn), true) => self.met[item],
            (Test::AtLeast(cell, level), true) => self.ranges[cell].1 >= level,
            (Test::AtLeast(cell, level), false) => self.ranges[cell].0 < level,
            _ => true,
        })
    }

    pub fn allows_a_win(&self) -> bool {
        self.model.endings.iter().any(|ending| ending.win && self.allows(&ending.when))
    }

    fn enter(&mut self, room: RoomId) {
        self.changed |= !std::mem::replace(&mut self.rooms[room], true);
    }

    fn meet(&mut self, item: ObjectId) {
        self.changed |= !std::mem::replace(&mut self.met[item], true);
    }

    fn widen(&mut self, cell: Cell, value: Value) {
        if self.frozen == Some(cell) {
            return;
        }
        let old = self.ranges[cell];
        self.ranges[cell] = (old.0.min(value), old.1.max(value));
        self.changed |= self.ranges[cell] != old;
    }

    fn spread(&mut self, cells: &[Value]) {
        let model = self.model;
        for (from, exit) in model.exits() {
            if self.rooms[from]
                && !self.terminal[from]
                && exit.door.is_none_or(|door| self.ranges[door.cell()].0 < LOCKED)
                && self.allows(&exit.when)
            {
                self.enter(exit.to);
            }
        }
        for item in model.items() {
            let is_near = match cells.place(item) {
                Place::Room(room) => self.rooms[room],
                Place::Within(holder) => self.met[holder],
                place => place.is_on_player(),
            };
            if is_near || self.traits[item].patrols {
                self.meet(item);
            }
        }
        for (object, lid) in model.objects.iter().filter_map(|object| Some((object, object.lid?))) {
            if !object.is_door() || object.key.is_some_and(|key| self.met[key]) {
                self.widen(lid, 0);
            }
            if !object.is_door() || object.lockable {
                self.widen(lid, LOCKED);
            }
        }
        for (id, rule) in model.rules.entries() {
            let is_possible =
                |action: Move| model.nouns(action).all(|noun| self.met[noun] || model.objects[noun].is_door());
            let triggered = rule.triggers.is_empty() || rule.has_wildcard() || rule.exact_moves().any(is_possible);
            if self.rules[id] || !triggered || !self.allows(&rule.when) {
                continue;
            }
            self.rules[id] = true;
            for &effect in &rule.effects {
                match effect {
                    Effect::Set(cell, value) => self.widen(cell, value),
                    Effect::Add(cell, amount) => {
                        self.widen(cell, if amount > 0 { model.variables[cell].max } else { 0 })
                    }
                    Effect::Move(_, Some(Place::Nowhere)) => {}
                    Effect::Move(item, _) => self.meet(item),
                    Effect::Go(room) => self.enter(room),
                }
            }
        }
    }
}
