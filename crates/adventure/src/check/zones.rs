//! Zones: sets of rooms within which the player can, now and for ever, walk and carry things about with no other effect.
//!
//! The player may first have to put down what is perilous. Zones depend only on what is settled, so they grow and merge as a game goes on, and never split.

use super::analysis::Analysis;
use super::danger::{Danger, dangers};
use crate::model::{Cells, Id, LOCKED, List, Model, Value};
use crate::{Direction, Exit, Move, Place, RoomId, Rule};
use petgraph::algo::dominators::simple_fast;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashSet;
use std::cell::OnceCell;
use std::collections::VecDeque;

pub(super) struct Zones {
    /// For each quiet room, a room that stands for its zone.
    pub home: List<RoomId, Option<RoomId>>,
    /// The exits that stay within a zone.
    paths: List<RoomId, Vec<(Direction, RoomId)>>,
    /// From these rooms, every move that can ever be made, chutes apart, can be undone, does no harm or ends the game.
    calm: List<RoomId, bool>,
    /// Exits with no plain way back, and for each room whether the player can always get back from those ahead.
    chutes: Vec<Chute>,
    returns: List<RoomId, OnceCell<bool>>,
}

struct Chute {
    from: RoomId,
    to: RoomId,
    /// The way round may be fatal the next time, with something else in hand.
    is_risky: bool,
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

fn usable_exits<'a>(analysis: &'a Analysis<'_>) -> impl Iterator<Item = (RoomId, &'a Exit)> {
    analysis.model.exits().filter(|&(room, _)| !analysis.terminal[room])
}

impl Zones {
    /// About how much memory the zones of one state take up.
    pub fn bytes(model: &Model) -> usize {
        320 + 48 * model.rooms.len() + 16 * model.exits().count()
    }

    pub fn new(analysis: &Analysis<'_>, cells: &[Value]) -> Self {
        let model = analysis.model;
        let sticky = analysis.traits.iter().filter(|traits| traits.sticky).count();
        let has_a_hand = model.carry_limit.is_none_or(|limit| sticky < limit);
        let live: Vec<_> = model.rules.iter().filter(|rule| analysis.may_hold(cells, &rule.when, None)).collect();
        let meddles = |rule: &&Rule| {
            rule.has_wildcard() || rule.answers(Move::Wait) || rule.triggers.is_empty() && !rule.effects.is_empty()
        };
        let meddlers: Vec<_> = live.iter().copied().filter(meddles).collect();
        let guards: Vec<_> = live
            .iter()
            .filter(|rule| rule.has_wildcard() || rule.exact_moves().any(|it| matches!(it, Move::Go(_))))
            .copied()
            .collect();
        let still = model.rooms.map(|room, _| has_a_hand && !is_restless(analysis, cells, &meddlers, room));
        let dangers = dangers(analysis, cells);
        let quiet = still.map(|room, &still| still && dangers[room] < Danger::Real);
        let is_free = |room: RoomId, exit: &Exit| {
            let answers = |rule: &&Rule| {
                rule.answers(Move::Go(exit.direction)) && analysis.may_hold(cells, &rule.when, Some(room))
            };
            analysis.always_holds(cells, &exit.when, room) && !guards.iter().any(answers)
        };
        let is_open = |exit: &Exit| exit.door.is_none_or(|door| analysis.stays_open(cells, door.cell()));
        let mut paths: List<RoomId, Vec<_>> = model.rooms.map(|id, room| {
            let lasting =
                room.exits.iter().filter(|exit| quiet[id] && quiet[exit.to] && is_open(exit) && is_free(id, exit));
            lasting.map(|exit| (exit.direction, exit.to)).collect()
        });

        let graph = graph(model, paths.entries().flat_map(|(from, ways)| ways.iter().map(move |way| (from, way.1))));
        let mut home = model.rooms.map(|_, _| None);
        for component in petgraph::algo::kosaraju_scc(&graph) {
            let rooms = component.iter().map(|node| RoomId::new(node.index()));
            let first = rooms.clone().min();
            rooms.for_each(|room| home[room] = first.filter(|_| quiet[room]));
        }
        model.rooms.ids().for_each(|room| paths[room].retain(|&(_, to)| home[to] == home[room]));

        let harmless = |rule: &&Rule| rule.effects.is_empty() && rule.exact_moves().all(Move::is_inert);
        let is_sealed = |item| model.objects[item].lockable || model.lid(cells, item) == LOCKED;
        // Undoing a move leads back to the very state before it, which was no loss. But what is dropped while worn takes
        // two moves to get back.
        let traps = model.rooms.ids().filter(|&room| dangers[room] > Danger::None && !analysis.terminal[room]);
        let risky: FxHashSet<_> = traps.map(|room| analysis.bridges().district[room]).collect();
        let settled = analysis.timeless
            && live.iter().all(harmless)
            && !model.items().any(|item| is_sealed(item) || !risky.is_empty() && model.objects[item].wearable);
        let is_smooth = |room: RoomId, exit: &Exit| {
            is_free(room, exit) && (is_open(exit) || exit.door.is_some_and(|door| analysis.traits[door].benign))
        };
        let chute = |(from, exit): (RoomId, &Exit)| {
            let to = exit.to;
            let leads_back = |back: &Exit| back.to == from && (is_open(back) || back.door == exit.door);
            // A way round that repeats no room crosses no bridge.
            let is_risky = !risky.is_empty() && risky.contains(&analysis.bridges().district[to]);
            let is_safe = analysis.terminal[to] || !is_risky && home[to] == home[from];
            (!is_safe && !model.rooms[to].exits.iter().any(leads_back)).then_some(Chute { from, to, is_risky })
        };
        let chutes = usable_exits(analysis).filter_map(chute).collect();
        let mut calm = model.rooms.map(|id, room| {
            settled && (analysis.terminal[id] || still[id] && room.exits.iter().all(|exit| is_smooth(id, exit)))
        });
        // Any room that leads to one that is not calm is not calm either.
        let mut entrances = model.rooms.map(|_, _| Vec::new());
        usable_exits(analysis).for_each(|(from, exit)| entrances[exit.to].push(from));
        let mut troubled: Vec<_> = calm.ids().filter(|&room| !calm[room]).collect();
        while let Some(room) = troubled.pop() {
            troubled.extend(entrances[room].iter().filter(|&&from| std::mem::take(&mut calm[from])));
        }
        Self { home, paths, calm, chutes, returns: model.rooms.map(|_, _| OnceCell::new()) }
    }

    /// Whether every state that can follow one in this room, short of an ending, is as winnable as it is.
    pub fn is_calm(&self, analysis: &Analysis<'_>, room: RoomId) -> bool {
        // A chute is harmless if it lands in a zone that the player passed on the way, for the way is still open.
        let returns = || {
            let arcs = usable_exits(analysis).map(|(from, exit)| (from, exit.to));
            let dominators = simple_fast(&graph(analysis.model, arcs), node(room));
            self.chutes.iter().all(|&Chute { from, to, is_risky }| {
                let passed = dominators.dominators(node(from));
                passed.is_none_or(|mut rooms| {
                    !is_risky && rooms.any(|it| self.home[RoomId::new(it.index())] == self.home[to])
                })
            })
        };
        self.calm[room] && (self.chutes.is_empty() || *self.returns[room].get_or_init(returns))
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

/// Whether a rule or darkness may ever interfere with taking, dropping or waiting in a room.
fn is_restless(analysis: &Analysis<'_>, cells: &[Value], meddlers: &[&Rule], room: RoomId) -> bool {
    !analysis.is_always_lit(cells, room) || meddlers.iter().any(|rule| analysis.may_hold(cells, &rule.when, Some(room)))
}

/// The part of a state that its zones depend on.
pub(super) fn signature(analysis: &Analysis<'_>, cells: &[Value], key: &mut Vec<Value>) {
    let model = analysis.model;
    key.clear();
    key.extend_from_slice(cells);
    key.enter(RoomId(0));
    for item in model.items().filter(|&item| model.objects[item].portable && cells.place(item) != Place::Nowhere) {
        key.put(item, Place::Held);
    }
}
