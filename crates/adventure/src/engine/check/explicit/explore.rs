//! Forward search of the reduced game.
//!
//! The caller sees every transition, and chooses which new states to follow. The order by novelty is the idea of
//! width-based search (Lipovetzky and Geffner, 2012), used only to order the queue, so the search stays complete.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::explicit::reduce::{Mode, Reducer};
use crate::engine::check::explicit::replay::{Replay, realise};
use crate::engine::check::limits::{Meter, Search};
use crate::engine::check::store::{Link, ROOT, Share, StateId, Store};
use crate::model::ids::{Cell, Id, RuleId};
use crate::model::logic::Value;
use crate::model::turn::Turn;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// A forward search that hands out one transition at a time.
pub(super) struct Explorer<'a> {
    pub reducer: Reducer<'a>,
    start: &'a [Value],
    store: Store,
    queue: VecDeque<StateId>,
    /// The state being expanded, and its turns that are left.
    node: StateId,
    turns: Vec<Turn>,
    /// The state after the last transition, and the rules that fired in it.
    pub next: Vec<Value>,
    pub fired: Vec<RuleId>,
    /// Every value that a move has given to a cell, if the order is by novelty.
    seen: Option<FxHashSet<(Cell, Value)>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    BreadthFirst,
    /// A state goes to the front of the queue if it gives some cell a value that the cell has never had.
    NovelFirst,
}

pub(super) struct Transition {
    pub turn: Turn,
    /// The state reached, if it is new.
    pub fresh: Option<StateId>,
}

impl<'a> Explorer<'a> {
    pub fn new(
        analysis: &'a Analysis<'a>,
        mode: Mode,
        start: &'a [Value],
        order: Order,
        share: Share,
        meter: &mut Meter,
    ) -> Search<Self> {
        let (mut reducer, mut next) = (Reducer::new(analysis, mode, meter), start.to_vec());
        reducer.tidy(&mut next, meter)?;
        let mut store = Store::new(start.len(), share, meter);
        store.insert(&next, None)?;
        let queue = analysis.model.ending(start).is_none().then_some(ROOT).into_iter().collect();
        let seen = (order == Order::NovelFirst).then(FxHashSet::default);
        Ok(Self { reducer, start, store, queue, node: ROOT, turns: Vec::new(), next, fired: Vec::new(), seen })
    }

    /// The next transition, or `None` once every state that was followed has been expanded.
    pub fn step(&mut self, meter: &mut Meter) -> Search<Option<Transition>> {
        let model = self.reducer.analysis.model;
        loop {
            self.reducer.charge(meter)?;
            let Some(turn) = self.turns.pop() else {
                let Some(node) = self.queue.pop_front() else { return Ok(None) };
                self.node = node;
                self.reducer.turns(self.store.get(node), &mut self.turns, meter)?;
                self.turns.reverse();
                continue;
            };
            self.next.copy_from_slice(self.store.get(self.node));
            self.fired.clear();
            if model.play(&mut self.next, turn, |rule| self.fired.push(rule)).is_accepted {
                self.reducer.tidy(&mut self.next, meter)?;
                let (node, is_new) = self.store.insert(&self.next, Some(Link { from: self.node, turn }))?;
                return Ok(Some(Transition { turn, fresh: is_new.then_some(node) }));
            }
        }
    }

    /// Queues the state just reached, unless the game has ended there.
    pub fn follow(&mut self, node: StateId) {
        let analysis = self.reducer.analysis;
        if analysis.model.ending(&self.next).is_some() {
            return;
        }
        let Some(seen) = &mut self.seen else { return self.queue.push_back(node) };
        let known = seen.len();
        let cells = self.store.get(self.node).iter().zip(&self.next).enumerate();
        let changes = cells.filter(|(_, (before, after))| before != after);
        seen.extend(changes.map(|(index, (_, &after))| (Cell::new(index), after)));
        if seen.len() > known {
            self.queue.push_front(node);
        } else {
            self.queue.push_back(node);
        }
        self.store.set_aside(seen.capacity() * size_of::<(Cell, Value)>());
    }

    /// Real moves for the transition just made.
    pub fn realise(&mut self, turn: Turn, meter: &mut Meter) -> Search<Replay> {
        let line = self.store.path_through(Link { from: self.node, turn });
        realise(&mut self.reducer, self.start, &line, meter)
    }
}
