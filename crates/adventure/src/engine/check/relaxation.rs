//! The delete relaxation, as in classical planning (Bonet and Geffner, "Planning as heuristic search", 2001).
//!
//! Whatever has once been true stays true: the player is in every room reached so far, has every object met, and each
//! variable has a range of values. Hands are never full, and most negative tests are taken to hold. These sets only
//! grow, so they reach a fixed point, and it covers all real play. What cannot happen even so cannot happen.

use crate::engine::check::analysis::{Analysis, Traits};
use crate::engine::check::limits::Search;
use crate::model::ids::{Cell, List, ObjectId, RoomId, RuleId};
use crate::model::logic::{Cells, Condition, Effect, LOCKED, OPEN, Place, Test, Value};
use crate::model::moves::Move;
use crate::model::world::Model;
use search_support::meter::Meter;

/// The values that a variable may take.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Range {
    least: Value,
    greatest: Value,
}

/// All that may happen from some state on.
pub(super) struct Relaxation<'m> {
    model: &'m Model,
    traits: &'m List<ObjectId, Traits>,
    terminal: &'m List<RoomId, bool>,
    /// A variable that is held as it is.
    frozen: Option<Cell>,
    pub rooms: List<RoomId, bool>,
    pub rules: List<RuleId, bool>,
    /// The items that may come to be with the player.
    met: List<ObjectId, bool>,
    ranges: List<Cell, Range>,
    changed: bool,
}

impl<'m> Relaxation<'m> {
    pub fn new(analysis: &'m Analysis<'_>, cells: &[Value], meter: &mut Meter) -> Search<Self> {
        Self::freezing(None, analysis, cells, meter)
    }

    /// What can happen before a variable first changes.
    pub fn freezing(
        frozen: Option<Cell>,
        analysis: &'m Analysis<'_>,
        cells: &[Value],
        meter: &mut Meter,
    ) -> Search<Self> {
        let model = analysis.model;
        let mut relaxed = Self {
            model,
            traits: &analysis.traits,
            terminal: &analysis.terminal,
            frozen,
            rooms: model.rooms.map(|room, _| room == cells.room()),
            rules: model.rules.map(|_, _| false),
            met: model.objects.map(|_, _| false),
            ranges: cells.iter().map(|&value| Range { least: value, greatest: value }).collect(),
            changed: true,
        };
        while std::mem::take(&mut relaxed.changed) {
            meter.spend(analysis.move_cost + (model.rooms.len() + cells.len() + model.rules.len()) as u64 / 16)?;
            relaxed.take_exits();
            relaxed.meet_items(cells);
            relaxed.work_lids();
            relaxed.fire_rules();
        }
        Ok(relaxed)
    }

    pub fn allows(&self, condition: &Condition) -> bool {
        condition.holds_by(&|literal| match literal {
            (Test::At(room), true) => self.rooms[room],
            (Test::Holding(item) | Test::Here(item) | Test::In(item, Place::Worn), true) => self.met[item],
            (Test::AtLeast(cell, level), true) => self.ranges[cell].greatest >= level,
            (Test::AtLeast(cell, level), false) => self.ranges[cell].least < level,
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
        self.ranges[cell] = Range { least: old.least.min(value), greatest: old.greatest.max(value) };
        self.changed |= self.ranges[cell] != old;
    }

    fn take_exits(&mut self) {
        let model = self.model;
        for (from, exit) in model.exits() {
            if self.rooms[from]
                && !self.terminal[from]
                && exit.door.is_none_or(|door| self.ranges[door.cell()].least < LOCKED)
                && self.allows(&exit.when)
            {
                self.enter(exit.to);
            }
        }
    }

    fn meet_items(&mut self, cells: &[Value]) {
        let model = self.model;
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
    }

    /// A door needs its key, but a container is taken to open and shut freely.
    fn work_lids(&mut self) {
        let model = self.model;
        for (object, lid) in model.objects.iter().filter_map(|object| Some((object, object.lid?))) {
            if !object.is_door() || object.key.is_some_and(|key| self.met[key]) {
                self.widen(lid, OPEN);
            }
            if !object.is_door() || object.lockable {
                self.widen(lid, LOCKED);
            }
        }
    }

    /// A rule fires once, so adding to a counter must take it all the way to its limit.
    fn fire_rules(&mut self) {
        let model = self.model;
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
