//! Zones: sets of rooms within which the player can, now and for ever, walk and carry things about with no other
//! effect.
//!
//! They are the strongly connected components of the exits that can never be barred again, among the rooms in which
//! nothing reacts to the player. The player may first have to put down what is fatal to hold. Zones depend only on what
//! is settled, so they grow and merge as a game goes on, and never split.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::explicit::danger::{Danger, dangers};
use crate::engine::check::limits::{Meter, Search};
use crate::model::ids::{Direction, Id, List, ObjectId, RoomId};
use crate::model::logic::{Cells, LOCKED, Place, Value};
use crate::model::moves::Move;
use crate::model::parts::{Exit, Rule};
use crate::model::world::Model;
use petgraph::algo::dominators::simple_fast;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashSet;
use std::cell::OnceCell;
use std::collections::VecDeque;

/// For each room, some of its exits.
type Paths = List<RoomId, Vec<(Direction, RoomId)>>;
/// For each room in a zone, the room that stands for that zone.
type Homes = List<RoomId, Option<RoomId>>;

pub(super) struct Zones {
    pub home: Homes,
    /// The exits that stay within a zone.
    paths: Paths,
    /// From these rooms, every move that can ever be made, one-way exits apart, can be undone, does no harm or ends the
    /// game.
    reversible: List<RoomId, bool>,
    one_way_exits: Vec<OneWayExit>,
    /// For each room, whether the player can always get back from the one-way exits that lie ahead.
    can_return: List<RoomId, OnceCell<bool>>,
}

/// An exit with no plain way back.
struct OneWayExit {
    from: RoomId,
    to: RoomId,
    /// The way round may be fatal the next time, with something else in hand.
    is_risky: bool,
}

impl Zones {
    /// About how much memory the zones of one state take up.
    pub fn bytes(model: &Model) -> usize {
        320 + 48 * model.rooms.len() + 16 * model.exits().count()
    }

    pub fn new(analysis: &Analysis<'_>, cells: &[Value], meter: &mut Meter) -> Search<Self> {
        let (model, outlook) = (analysis.model, Outlook::new(analysis, cells, meter)?);
        let risky = outlook.risky_components();
        let is_settled = outlook.is_settled(!risky.is_empty());
        let mut paths: Paths = model.rooms.map(|_, _| Vec::new());
        let mut can_be_in_a_zone = model.rooms.map(|_, _| false);
        let mut reversible = model.rooms.map(|room, _| is_settled && analysis.terminal[room]);
        // Any rule may have to be tried in any room, so this is most of the work.
        for room in model.rooms.ids() {
            meter.spend(analysis.move_cost + model.rules.len() as u64 / 16)?;
            if outlook.is_undisturbed(room) {
                reversible[room] |= is_settled && outlook.has_only_plain_exits(room);
                if outlook.dangers[room] < Danger::Real {
                    can_be_in_a_zone[room] = true;
                    paths[room] = outlook.lasting_exits(room);
                }
            }
        }
        let home = homes(model, &paths, &can_be_in_a_zone);
        model.rooms.ids().for_each(|room| paths[room].retain(|&(_, to)| home[to] == home[room]));
        spread_irreversibility(analysis, &mut reversible);
        Ok(Self {
            one_way_exits: outlook.one_way_exits(&home, &risky),
            can_return: model.rooms.map(|_, _| OnceCell::new()),
            reversible,
            home,
            paths,
        })
    }

    /// Whether every state that can follow one in this room, short of an ending, is as winnable as it is.
    pub fn is_safe(&self, analysis: &Analysis<'_>, room: RoomId) -> bool {
        self.reversible[room]
            && (self.one_way_exits.is_empty()
                || *self.can_return[room].get_or_init(|| self.always_returns(analysis, room)))
    }

    /// A one-way exit is harmless if it lands in a zone that the player must have passed on the way to it, for that way
    /// is still open. The rooms that must be passed are its dominators.
    fn always_returns(&self, analysis: &Analysis<'_>, start: RoomId) -> bool {
        let arcs = usable_exits(analysis).map(|(from, exit)| (from, exit.to));
        let dominators = simple_fast(&graph(analysis.model, arcs), node(start));
        self.one_way_exits.iter().all(|&OneWayExit { from, to, is_risky }| {
            // An exit that cannot be reached has no dominators.
            dominators.dominators(node(from)).is_none_or(|mut passed| {
                !is_risky && passed.any(|room| self.home[RoomId::new(room.index())] == self.home[to])
            })
        })
    }

    /// A shortest walk within the zone to a room that is wanted.
    pub fn walk(&self, from: RoomId, is_wanted: impl Fn(RoomId) -> bool) -> Option<Vec<Move>> {
        let mut came = self.paths.map(|_, _| None);
        let mut queue = VecDeque::from([from]);
        while let Some(room) = queue.pop_front() {
            if is_wanted(room) {
                let steps = std::iter::successors(came[room], |&(previous, _): &(RoomId, Direction)| came[previous]);
                let mut moves: Vec<_> = steps.map(|(_, direction)| Move::Go(direction)).collect();
                moves.reverse();
                return Some(moves);
            }
            for &(direction, to) in &self.paths[room] {
                if to != from && came[to].is_none() {
                    came[to] = Some((room, direction));
                    queue.push_back(to);
                }
            }
        }
        None
    }
}

/// What may still happen, from one state on.
struct Outlook<'a, 'm> {
    analysis: &'a Analysis<'m>,
    cells: &'a [Value],
    /// The rules that may still fire.
    live: Vec<&'a Rule>,
    /// Those of them that may answer `go`.
    guards: Vec<&'a Rule>,
    /// Those of them that may act on any turn.
    disturbers: Vec<&'a Rule>,
    /// Whether the player can always free a hand.
    has_a_hand: bool,
    dangers: List<RoomId, Danger>,
}

impl<'a, 'm> Outlook<'a, 'm> {
    fn new(analysis: &'a Analysis<'m>, cells: &'a [Value], meter: &mut Meter) -> Search<Self> {
        let model = analysis.model;
        let live: Vec<&Rule> = model.rules.iter().filter(|rule| analysis.may_hold(cells, &rule.when, None)).collect();
        let answers_go = |rule: &&Rule| rule.has_wildcard() || rule.exact_moves().any(|it| matches!(it, Move::Go(_)));
        let guards = live.iter().copied().filter(answers_go).collect();

        let acts_on_any_turn = |rule: &&Rule| {
            rule.has_wildcard() || rule.answers(Move::Wait) || rule.triggers.is_empty() && rule.takes_turn
        };
        let disturbers = live.iter().copied().filter(acts_on_any_turn).collect();
        // A rule may refuse to let a scripted object be dropped.
        let scripted = analysis.traits.iter().filter(|traits| traits.scripted).count();
        let has_a_hand = model.carry_limit.is_none_or(|limit| scripted < limit);
        Ok(Self { analysis, cells, live, guards, disturbers, has_a_hand, dangers: dangers(analysis, cells, meter)? })
    }

    /// Whether no rule, darkness or lack of a hand can ever interfere with taking, dropping or waiting in a room.
    fn is_undisturbed(&self, room: RoomId) -> bool {
        self.has_a_hand
            && self.analysis.is_always_lit(self.cells, room)
            && !self.disturbers.iter().any(|rule| self.analysis.may_hold(self.cells, &rule.when, Some(room)))
    }

    /// Whether no condition or rule will ever bar an exit.
    fn is_unguarded(&self, room: RoomId, exit: &Exit) -> bool {
        let may_answer = |rule: &&Rule| {
            rule.answers(Move::Go(exit.direction)) && self.analysis.may_hold(self.cells, &rule.when, Some(room))
        };
        self.analysis.always_holds(self.cells, &exit.when, room) && !self.guards.iter().any(may_answer)
    }

    fn stays_open(&self, exit: &Exit) -> bool {
        exit.door.is_none_or(|door| self.analysis.stays_open(self.cells, door.cell()))
    }

    /// The exits of a room that can be taken for ever.
    fn lasting_exits(&self, room: RoomId) -> Vec<(Direction, RoomId)> {
        let lasts = |exit: &&Exit| self.stays_open(exit) && self.is_unguarded(room, exit);
        self.analysis.model.rooms[room].exits.iter().filter(lasts).map(|exit| (exit.direction, exit.to)).collect()
    }

    /// Whether each exit of a room can be taken for ever, once its door has been opened.
    fn has_only_plain_exits(&self, room: RoomId) -> bool {
        self.analysis.model.rooms[room].exits.iter().all(|exit| {
            let only_opens = self.stays_open(exit) || exit.door.is_some_and(|door| self.analysis.traits[door].monotone);
            only_opens && self.is_unguarded(room, exit)
        })
    }

    /// The components of the bridge tree in which walking about may lose the game.
    fn risky_components(&self) -> FxHashSet<Option<RoomId>> {
        let analysis = self.analysis;
        let traps =
            analysis.model.rooms.ids().filter(|&room| self.dangers[room] > Danger::None && !analysis.terminal[room]);
        traps.map(|room| analysis.bridges().component[room]).collect()
    }

    /// Leaves out those that end the game, and those that stay within a zone at no risk.
    fn one_way_exits(&self, homes: &Homes, risky: &FxHashSet<Option<RoomId>>) -> Vec<OneWayExit> {
        let analysis = self.analysis;
        let one_way = |(from, exit): (RoomId, &Exit)| {
            let to = exit.to;
            let leads_back = |back: &Exit| back.to == from && (self.stays_open(back) || back.door == exit.door);
            // A way round that repeats no room crosses no bridge.
            let is_risky = !risky.is_empty() && risky.contains(&analysis.bridges().component[to]);
            let is_harmless = analysis.terminal[to] || !is_risky && homes[to] == homes[from];
            let is_one_way = !is_harmless && !analysis.model.rooms[to].exits.iter().any(leads_back);
            is_one_way.then_some(OneWayExit { from, to, is_risky })
        };
        usable_exits(analysis).filter_map(one_way).collect()
    }

    /// Whether nothing but walking and unlocking can any longer make a lasting change.
    fn is_settled(&self, has_traps: bool) -> bool {
        let model = self.analysis.model;
        let is_harmless = |rule: &&Rule| !rule.takes_turn && rule.exact_moves().all(Move::is_inert);
        let has_a_lock = |item: ObjectId| model.objects[item].lockable || model.lid(self.cells, item) == LOCKED;
        // Undoing a move leads back to the very state before it, which was no loss. But what is dropped while worn
        // takes two moves to get back.
        let is_slow_to_undo = |item: ObjectId| has_traps && model.objects[item].wearable;
        self.analysis.timeless
            && self.live.iter().all(is_harmless)
            && !model.items().any(|item| has_a_lock(item) || is_slow_to_undo(item))
    }
}

/// A room that cannot be in a zone has no paths, and so is a component of its own.
fn homes(model: &Model, paths: &Paths, can_be_in_a_zone: &List<RoomId, bool>) -> Homes {
    let arcs = paths.entries().flat_map(|(from, exits)| exits.iter().map(move |&(_, to)| (from, to)));
    let mut homes: Homes = model.rooms.map(|_, _| None);
    for component in petgraph::algo::kosaraju_scc(&graph(model, arcs)) {
        let rooms = component.iter().map(|node| RoomId::new(node.index()));
        let first = rooms.clone().min();
        rooms.for_each(|room| homes[room] = first.filter(|_| can_be_in_a_zone[room]));
    }
    homes
}

/// A room that leads to one that is not reversible is not reversible either.
fn spread_irreversibility(analysis: &Analysis<'_>, reversible: &mut List<RoomId, bool>) {
    let mut entrances: List<RoomId, Vec<RoomId>> = analysis.model.rooms.map(|_, _| Vec::new());
    usable_exits(analysis).for_each(|(from, exit)| entrances[exit.to].push(from));
    let mut pending: Vec<RoomId> = reversible.ids().filter(|&room| !reversible[room]).collect();
    while let Some(room) = pending.pop() {
        for &from in &entrances[room] {
            if std::mem::take(&mut reversible[from]) {
                pending.push(from);
            }
        }
    }
}

fn node(room: RoomId) -> NodeIndex {
    NodeIndex::new(room.index())
}

fn graph(model: &Model, arcs: impl Iterator<Item = (RoomId, RoomId)>) -> DiGraph<(), ()> {
    let mut graph = DiGraph::new();
    model.rooms.ids().for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(arcs.map(|(from, to)| (node(from), node(to))));
    graph
}

/// No exit of a terminal room is ever taken.
fn usable_exits<'a>(analysis: &'a Analysis<'_>) -> impl Iterator<Item = (RoomId, &'a Exit)> {
    analysis.model.exits().filter(|&(room, _)| !analysis.terminal[room])
}

/// The part of a state that its zones depend on: all but where the player is, and where in play each portable item is.
pub(super) fn signature(analysis: &Analysis<'_>, cells: &[Value], key: &mut Vec<Value>) {
    let model = analysis.model;
    key.clear();
    key.extend_from_slice(cells);
    key.enter(RoomId(0));
    for item in model.items().filter(|&item| model.objects[item].portable && cells.place(item) != Place::Nowhere) {
        key.put(item, Place::Held);
    }
}
