//! The reduced game, in which one state stands for all that reversible moves join.
//!
//! Loose objects on the floor of the player's zone lie at the player's feet, those of other zones lie in one room of
//! each, and spent objects are gone. A move is a real move followed by that tidying. Each real line of play has a
//! counterpart, and a state can be won just if its counterpart can. The converse fails in one way: fetching an object may
//! win the game on the way. So every line that is reported is first made real by [`Reducer::realise`].

use super::Search;
use super::analysis::Analysis;
use super::memory::{check_side_table, side_table_limit};
use super::zones::{Zones, signature};
use crate::model::{Cells, LOCKED, Value};
use crate::{Move, ObjectId, Place, RoomId, StopReason};
use rustc_hash::FxHashMap;
use search_support::meter::Meter;
use std::rc::Rc;

/// The most bytes of zones that are kept for reuse.
const CACHE_BYTES: usize = 8 << 20;
/// What a move of a reported line takes up, with its command.
const BYTES_PER_MOVE: usize = 64;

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
    key: Vec<Value>,
    next: Vec<Value>,
    /// Work on zones that has not yet been charged.
    debt: u64,
}

impl<'a> Reducer<'a> {
    pub fn new(analysis: &'a Analysis<'a>, mode: Mode, meter: &Meter) -> Self {
        let model = analysis.model;
        let entry_bytes = Zones::bytes(model) + size_of_val(model.initial.as_slice());
        let cache_capacity = CACHE_BYTES.min(side_table_limit(meter)) / entry_bytes;
        Self { analysis, mode, cache: FxHashMap::default(), cache_capacity, key: Vec::new(), next: Vec::new(), debt: 0 }
    }

    /// Charges one step, and the work behind it.
    pub fn charge(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        meter.spend(self.analysis.move_cost + std::mem::take(&mut self.debt) + self.key.len() as u64 / 256)
    }

    fn zones(&mut self, cells: &[Value]) -> Rc<Zones> {
        signature(self.analysis, cells, &mut self.key);
        if let Some(zones) = self.cache.get(&self.key) {
            return zones.clone();
        }
        let model = self.analysis.model;
        if self.cache.len() > self.cache_capacity {
            self.cache.clear();
        }
        self.debt += (model.rooms.len() * (1 + model.rules.len() / 16)) as u64;
        let zones = Rc::new(Zones::new(self.analysis, cells));
        self.cache.insert(self.key.clone(), zones.clone());
        zones
    }

    /// Whether every state that can follow this one is as winnable as it is.
    pub fn is_calm(&mut self, cells: &[Value]) -> bool {
        self.mode != Mode::Plain && self.zones(cells).is_calm(self.analysis, cells.room())
    }

    /// The room on whose floor, or on one of whose shelves, an item lies.
    fn floor(&self, cells: &[Value], item: ObjectId) -> Option<RoomId> {
        let place = match cells.place(item) {
            Place::Within(holder) if self.analysis.traits[holder].shelf => cells.place(holder),
            place => place,
        };
        if let Place::Room(room) = place { Some(room) } else { None }
    }

    pub fn tidy(&mut self, cells: &mut [Value]) {
        if self.mode == Mode::Plain {
            return;
        }
        let analysis = self.analysis;
        for item in analysis.model.items() {
            if analysis.is_spent(cells, item) {
                cells.put(item, Place::Nowhere);
            }
        }
        let zones = self.zones(cells);
        for item in analysis.model.items().filter(|&item| analysis.traits[item].loose) {
            if let Some(home) = self.floor(cells, item).and_then(|room| zones.home[room]) {
                cells.put(item, Place::Room(if zones.home[cells.room()] == Some(home) { cells.room() } else { home }));
            }
        }
    }

    /// The moves to try from a tidy state. Where one is listed alone, the others lead nowhere that it does not.
    pub fn moves(&mut self, cells: &[Value], moves: &mut Vec<Move>, meter: &mut Meter) -> Search<()> {
        self.analysis.list_moves(cells, moves, meter)?;
        if self.mode != Mode::Plain {
            self.prune(cells, moves);
        }
        Ok(())
    }

    /// Takes out the moves that another in the list does as well as.
    fn prune(&mut self, cells: &[Value], moves: &mut Vec<Move>) {
        let (analysis, here) = (self.analysis, cells.room());
        let model = analysis.model;
        let is_quiet = self.zones(cells).home[here].is_some();
        // What is left behind matters only on leaving a zone, so until then the player may as well carry it.
        let is_eager = self.mode == Mode::Eager;
        let is_snug = !is_eager && is_quiet && model.carry_limit.is_none() && !self.can_leave(cells, moves);
        let is_kept = |item: ObjectId| {
            if is_eager { analysis.traits[item].hoarded } else { is_snug && analysis.traits[item].pocketed }
        };
        let take = model.items().find(|&item| is_quiet && is_kept(item) && cells.place(item) == Place::Room(here));
        if let Some(action) = take.map(Move::Take).or_else(|| is_eager.then(|| self.step_to_unlock(cells))?)
            // A forced win would hide all that lies beyond.
            && !(model.advance(cells, action, &mut self.next) && model.is_won(&self.next))
        {
            moves.clear();
            return moves.push(action);
        }
        moves.retain(|&action| match action {
            Move::Drop(item) => !(is_kept(item) && cells.place(item) == Place::Held),
            // Dropping it does as well.
            Move::Put(item, holder) if is_quiet && analysis.traits[item].loose && analysis.traits[holder].cupboard => {
                cells.place(holder) != Place::Room(here) || model.answers.contains_key(&action)
            }
            _ => true,
        });
    }

    /// Whether one of the moves takes the player out of the zone.
    fn can_leave(&mut self, cells: &[Value], moves: &[Move]) -> bool {
        let (zones, mut next) = (self.zones(cells), Vec::new());
        let mut travels =
            moves.iter().filter(|it| matches!(it, Move::Go(_)) || self.analysis.model.answers.contains_key(*it));
        travels.any(|&it| {
            self.analysis.model.advance(cells, it, &mut next) && zones.home[next.room()] != zones.home[cells.room()]
        })
    }

    /// The next step in opening a benign door whose key is to hand.
    fn step_to_unlock(&mut self, cells: &[Value]) -> Option<Move> {
        let (analysis, here) = (self.analysis, cells.room());
        let (model, zones) = (analysis.model, self.zones(cells));
        zones.home[here]?;
        let at_feet = |item| analysis.traits[item].loose && cells.place(item) == Place::Room(here);
        model.doors().filter(|&door| analysis.traits[door].benign && model.lid(cells, door) == LOCKED).find_map(
            |door| {
                let key = model.objects[door]
                    .key
                    .filter(|&key| at_feet(key) || cells.place(key).is_on_player() && !analysis.traits[key].perilous)?;
                self.debt += model.rooms.len() as u64 / 16;
                let walk = zones.walk(here, |room| model.rooms[room].has_door(door))?;
                Some(match self.burdens(cells).next() {
                    Some(burden) if at_feet(key) || analysis.traits[burden].perilous => Move::Drop(burden),
                    _ if at_feet(key) => Move::Take(key),
                    _ => walk.first().copied().unwrap_or(Move::Unlock(door)),
                })
            },
        )
    }

    /// What to put down before an errand: all that is perilous, or else one thing if no hand is free.
    fn burdens(&self, cells: &[Value]) -> impl Iterator<Item = ObjectId> {
        let (model, traits) = (self.analysis.model, &self.analysis.traits);
        let held = model.items().filter(move |&item| cells.place(item) == Place::Held && !traits[item].sticky);
        let perilous = held.clone().filter(move |&item| traits[item].perilous);
        let needs_a_hand = perilous.clone().next().is_none() && model.hands_are_full(cells);
        perilous.chain(held.take(needs_a_hand.into()))
    }

    /// Turns a line of the reduced game into real moves. They stop short if the game ends on the way.
    pub fn realise(&mut self, start: &[Value], line: &[Move], meter: &mut Meter) -> Result<Replay, StopReason> {
        let model = self.analysis.model;
        let mut real = Replay { cells: start.to_vec(), moves: Vec::new(), complete: true };
        let mut reduced = start.to_vec();
        self.tidy(&mut reduced);
        for &action in line {
            let before = real.moves.len();
            for item in model.items() {
                if real.cells.place(item) == Place::Held && reduced.place(item) == Place::Nowhere {
                    real.play(self.analysis, Move::Drop(item));
                }
            }
            for noun in model.nouns(action) {
                if real.complete && !model.in_reach(&real.cells, noun, false) {
                    self.fetch(&mut real, noun);
                }
            }
            while real.complete && model.routes.iter().any(|route| real.cells.at(route.stop) != reduced.at(route.stop))
            {
                meter.spend(self.analysis.move_cost)?;
                real.play(self.analysis, Move::Wait);
            }
            real.play(self.analysis, action);
            _ = model.step(&mut reduced, action, &mut |_| {});
            self.tidy(&mut reduced);
            check_side_table(real.moves.len() * BYTES_PER_MOVE, meter)?;
            self.debt += (real.moves.len() - before) as u64 * self.analysis.move_cost;
            self.charge(meter)?;
        }
        Ok(real)
    }

    /// Brings an item from elsewhere in the zone, leaving all else as it was.
    fn fetch(&mut self, real: &mut Replay, item: ObjectId) {
        let (zones, here) = (self.zones(&real.cells), real.cells.room());
        let burdens: Vec<_> = self.burdens(&real.cells).collect();
        let walks = self
            .floor(&real.cells, item)
            .and_then(|there| Some((zones.walk(here, |room| room == there)?, zones.walk(there, |room| room == here)?)));
        let Some((out, back)) = walks else { return real.complete = false };
        let errand = itertools::chain!(
            burdens.iter().copied().map(Move::Drop),
            out,
            [Move::Take(item)],
            back,
            [Move::Drop(item)],
            burdens.iter().copied().map(Move::Take)
        );
        errand.for_each(|action| real.play(self.analysis, action));
    }
}

/// Real moves, and the state that they reach.
pub(super) struct Replay {
    pub cells: Vec<Value>,
    pub moves: Vec<Move>,
    /// Whether every move could be made.
    pub complete: bool,
}

impl Replay {
    fn play(&mut self, analysis: &Analysis<'_>, action: Move) {
        let model = analysis.model;
        self.complete = self.complete
            && model.ending(&self.cells).is_none()
            && model.step(&mut self.cells, action, &mut |_| {}).is_ok();
        match (self.moves.last(), action) {
            _ if !self.complete => {}
            // What was fetched only to be picked up stays in hand.
            (Some(&Move::Drop(dropped)), Move::Take(item))
                if dropped == item
                    && analysis.timeless
                    && model.routes.is_empty()
                    && analysis.traits[item].loose
                    && !model.objects[item].wearable =>
            {
                self.moves.pop();
            }
            _ => self.moves.push(action),
        }
    }
}
