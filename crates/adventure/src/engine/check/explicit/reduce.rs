//! The reduced game, in which one state stands for all that reversible moves join.
//!
//! Untracked objects on the floor of the player's zone lie at the player's feet, those of other zones lie in one room
//! of each, and spent objects are gone. A move is a real move followed by that tidying. Each real line of play has a
//! counterpart, and a state can be won just if its counterpart can. The converse fails in one way: fetching an object
//! may win the game on the way. So every line that is reported is first made real by `replay::realise`.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::explicit::zones::{Zones, signature};
use crate::engine::check::limits::{Meter, Search, side_table_limit};
use crate::model::ids::{ObjectId, RoomId};
use crate::model::logic::{Cells, LOCKED, Place, Value};
use crate::model::moves::Move;
use crate::model::turn::Turn;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The most bytes of zones that are kept for reuse.
const CACHE_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// No reduction.
    Plain,
    /// Tidied states, and every move.
    Tidy,
    /// As `Tidy`, but moves that can only help are made at once. It keeps every win, but may miss a dead end.
    Eager,
}

pub(super) struct Reducer<'a> {
    pub analysis: &'a Analysis<'a>,
    pub mode: Mode,
    cache: FxHashMap<Vec<Value>, Rc<Zones>>,
    /// How many entries the cache may have.
    cache_capacity: usize,
    /// Buffers for moves, a signature and a state.
    moves: Vec<Move>,
    key: Vec<Value>,
    next: Vec<Value>,
    /// Work that has been done and not yet charged.
    pub debt: u64,
}

impl<'a> Reducer<'a> {
    pub fn new(analysis: &'a Analysis<'a>, mode: Mode, meter: &Meter) -> Self {
        let model = analysis.model;
        let entry_bytes = Zones::bytes(model) + size_of_val(model.initial.as_slice());
        let cache_capacity = CACHE_BYTES.min(side_table_limit(meter)) / entry_bytes;
        let mode = if analysis.is_reducible { mode } else { Mode::Plain };
        Self {
            analysis,
            mode,
            moves: Vec::new(),
            cache: FxHashMap::default(),
            cache_capacity,
            key: Vec::new(),
            next: Vec::new(),
            debt: 0,
        }
    }

    /// Charges one step, and the work behind it.
    pub fn charge(&mut self, meter: &mut Meter) -> Search<()> {
        meter.spend(self.analysis.move_cost + std::mem::take(&mut self.debt) + self.key.len() as u64 / 256)
    }

    /// The zones of a state, from the cache if a state with the same signature has been seen.
    pub fn zones(&mut self, cells: &[Value], meter: &mut Meter) -> Search<Rc<Zones>> {
        signature(self.analysis, cells, &mut self.key);
        if let Some(zones) = self.cache.get(&self.key) {
            return Ok(zones.clone());
        }
        if self.cache.len() > self.cache_capacity {
            self.cache.clear();
        }
        let zones = Rc::new(Zones::new(self.analysis, cells, meter)?);
        self.cache.insert(self.key.clone(), zones.clone());
        Ok(zones)
    }

    /// Whether every state that can follow this one is as winnable as it is.
    pub fn is_safe(&mut self, cells: &[Value], meter: &mut Meter) -> Search<bool> {
        Ok(self.mode != Mode::Plain && self.zones(cells, meter)?.is_safe(self.analysis, cells.room()))
    }

    /// The room on whose floor, or in one of whose open holders, an item lies.
    pub fn floor(&self, cells: &[Value], item: ObjectId) -> Option<RoomId> {
        let place = match cells.place(item) {
            Place::Within(holder) if self.analysis.traits[holder].open_holder => cells.place(holder),
            place => place,
        };
        if let Place::Room(room) = place { Some(room) } else { None }
    }

    /// Turns a state into the one that stands for it.
    pub fn tidy(&mut self, cells: &mut [Value], meter: &mut Meter) -> Search<()> {
        if self.mode == Mode::Plain {
            return Ok(());
        }
        let analysis = self.analysis;
        for item in analysis.model.items() {
            if analysis.is_spent(cells, item) {
                cells.put(item, Place::Nowhere);
            }
        }
        let zones = self.zones(cells, meter)?;
        for item in analysis.model.items().filter(|&item| analysis.traits[item].untracked) {
            if let Some(home) = self.floor(cells, item).and_then(|room| zones.home[room]) {
                cells.put(item, Place::Room(if zones.home[cells.room()] == Some(home) { cells.room() } else { home }));
            }
        }
        Ok(())
    }

    /// The turns to try from a tidy state. Where one is listed alone, the others lead nowhere that it does not.
    pub fn turns(&mut self, cells: &[Value], turns: &mut Vec<Turn>, meter: &mut Meter) -> Search<()> {
        let mut moves = std::mem::take(&mut self.moves);
        self.analysis.list_moves(cells, &mut moves, meter)?;
        if self.mode != Mode::Plain {
            let zones = self.zones(cells, meter)?;
            self.prune(cells, &zones, &mut moves);
        }
        self.moves = moves;
        self.analysis.list_turns(cells, &self.moves, turns, meter)
    }

    /// Takes out the moves that another in the list does as well as.
    fn prune(&mut self, cells: &[Value], zones: &Zones, moves: &mut Vec<Move>) {
        let (analysis, here) = (self.analysis, cells.room());
        let model = analysis.model;
        let is_in_zone = zones.home[here].is_some();
        // What is left behind matters only on leaving a zone, so until then the player may as well carry it.
        let is_eager = self.mode == Mode::Eager;
        let stays_in_zone =
            !is_eager && is_in_zone && model.carry_limit.is_none() && !self.can_leave(cells, zones, moves);
        let is_kept = |item: ObjectId| {
            if is_eager {
                analysis.traits[item].worth_holding
            } else {
                stays_in_zone && analysis.traits[item].safe_to_hold
            }
        };
        let take = model.items().find(|&item| is_in_zone && is_kept(item) && cells.place(item) == Place::Room(here));
        if let Some(action) = take.map(Move::Take).or_else(|| is_eager.then(|| self.step_to_unlock(cells, zones))?)
            // A forced win would hide all that lies beyond.
            && !(model.advance(cells, action, &mut self.next) && model.is_won(&self.next))
        {
            moves.clear();
            return moves.push(action);
        }
        moves.retain(|&action| match action {
            Move::Drop(item) => !(is_kept(item) && cells.place(item) == Place::Held),
            // Dropping it does as well.
            Move::Put(item, holder)
                if is_in_zone && analysis.traits[item].untracked && analysis.traits[holder].plain_holder =>
            {
                cells.place(holder) != Place::Room(here) || model.answers.contains_key(&action)
            }
            _ => true,
        });
    }

    /// Whether one of the moves takes the player out of the zone.
    fn can_leave(&self, cells: &[Value], zones: &Zones, moves: &[Move]) -> bool {
        let mut next = Vec::new();
        let mut travels =
            moves.iter().filter(|it| matches!(it, Move::Go(_)) || self.analysis.model.answers.contains_key(*it));
        travels.any(|&it| {
            self.analysis.model.advance(cells, it, &mut next) && zones.home[next.room()] != zones.home[cells.room()]
        })
    }

    /// The next step in opening a monotone door whose key is to hand.
    fn step_to_unlock(&mut self, cells: &[Value], zones: &Zones) -> Option<Move> {
        let (analysis, here) = (self.analysis, cells.room());
        let model = analysis.model;
        zones.home[here]?;
        let at_feet = |item: ObjectId| analysis.traits[item].untracked && cells.place(item) == Place::Room(here);
        for door in model.doors().filter(|&door| analysis.traits[door].monotone && model.lid(cells, door) == LOCKED) {
            let is_to_hand =
                |&key: &ObjectId| at_feet(key) || cells.place(key).is_on_player() && !analysis.traits[key].fatal;
            let Some(key) = model.objects[door].key.filter(is_to_hand) else { continue };
            self.debt += model.rooms.len() as u64 / 16;
            let Some(walk) = zones.walk(here, |room| model.rooms[room].has_door(door)) else { continue };
            return Some(match self.burdens(cells).next() {
                Some(burden) if at_feet(key) || analysis.traits[burden].fatal => Move::Drop(burden),
                _ if at_feet(key) => Move::Take(key),
                _ => walk.first().copied().unwrap_or(Move::Unlock(door)),
            });
        }
        None
    }

    /// What to put down before an errand: all that is fatal to hold, or else one thing if no hand is free.
    pub fn burdens(&self, cells: &[Value]) -> impl Iterator<Item = ObjectId> {
        let (model, traits) = (self.analysis.model, &self.analysis.traits);
        let held = model.items().filter(move |&item| cells.place(item) == Place::Held && !traits[item].scripted);
        let fatal = held.clone().filter(move |&item| traits[item].fatal);
        let needs_a_hand = fatal.clone().next().is_none() && model.hands_are_full(cells);
        fatal.chain(held.take(needs_a_hand.into()))
    }
}
