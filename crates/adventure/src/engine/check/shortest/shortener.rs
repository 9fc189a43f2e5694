//! Shorter walkthroughs by beam search, and the shortest by A*. Both play the real game, forgetting only spent objects.
//!
//! A* is that of Hart, Nilsson and Raphael (1968), with the best line so far as an upper bound. Throughout, `best` wins
//! and no win is shorter than `at_least`, so a stop at any point leaves a true answer.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::limits::{Meter, Search};
use crate::engine::check::shortest::lower_bound::LowerBound;
use crate::engine::check::store::{Link, ROOT, Share, StateId, Store};
use crate::engine::check::trim::trim;
use crate::model::logic::{Cells, Effect, Place, Value};
use crate::model::moves::Move;
use crate::model::turn::Turn;
use search_support::StopReason;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// An entry in the open list of A*. The greatest comes first: the least total, and among those the deepest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Open {
    /// The depth and the estimate together.
    total: Reverse<u32>,
    depth: u32,
    node: StateId,
}

pub(in crate::engine::check) struct Shortener<'a> {
    analysis: &'a Analysis<'a>,
    bound: LowerBound<'a>,
    start: &'a [Value],
    /// A turn more or less changes nothing.
    is_static: bool,
    /// Only `take` ever needs a free hand.
    only_takes: bool,
    /// The work of one estimate.
    estimate_cost: u64,
    /// A buffer.
    moves: Vec<Move>,
    /// The best line so far, and a length that none is below.
    pub best: Vec<Turn>,
    pub at_least: usize,
}

impl<'a> Shortener<'a> {
    pub fn new(analysis: &'a Analysis<'a>, start: &'a [Value], line: Vec<Turn>) -> Self {
        let model = analysis.model;
        let mut bound = LowerBound::new(analysis, start.room());
        Self {
            analysis,
            at_least: bound.estimate(start).unwrap_or(0) as usize,
            bound,
            start,
            is_static: analysis.timeless && model.routes.is_empty(),
            only_takes: !model.objects.iter().any(|object| object.wearable)
                && !model.effects().any(|effect| matches!(effect, Effect::Move(_, Some(Place::Held)))),
            estimate_cost: 1 + ((model.rooms.len() + start.len()) * model.endings.len()) as u64 / 32,
            moves: Vec::new(),
            best: line,
        }
    }

    /// Strengthens the bound where the map has loops.
    pub fn find_landmarks(&mut self, meter: &mut Meter) -> Search<()> {
        self.bound.find_landmarks(self.start, meter)?;
        self.at_least = self.bound.estimate(self.start).unwrap_or(0) as usize;
        Ok(())
    }

    pub fn is_proved(&self) -> bool {
        self.at_least >= self.best.len()
    }

    /// The turns to try, among which is the first of some shortest win.
    fn turns(&mut self, cells: &[Value], turns: &mut Vec<Turn>, meter: &mut Meter) -> Search<()> {
        let mut moves = std::mem::take(&mut self.moves);
        self.analysis.list_moves(cells, &mut moves, meter)?;
        if self.is_static {
            self.prune(cells, &mut moves);
        }
        self.moves = moves;
        self.analysis.list_turns(cells, &self.moves, turns, meter)
    }

    /// Applies two dominance rules, which hold only where a turn more or less changes nothing.
    fn prune(&mut self, cells: &[Value], moves: &mut Vec<Move>) {
        let (analysis, model) = (self.analysis, self.analysis.model);
        // A door that must be unlocked some time may as well be unlocked now.
        let has_key = |door| model.objects[door].key.is_some_and(|key| cells.place(key).is_on_player());
        let unlocks = moves.iter().filter_map(|it| if let Move::Unlock(door) = *it { Some(door) } else { None });
        let mut doors: Vec<_> = unlocks.filter(|&door| analysis.traits[door].monotone && has_key(door)).collect();
        if !doors.is_empty() {
            self.bound.retain_required(cells, &mut doors);
        }
        if let Some(&door) = doors.first() {
            moves.clear();
            return moves.push(Move::Unlock(door));
        }
        // A spent object may as well be held until its hand is needed.
        let needs_a_hand =
            !self.only_takes || model.hands_are_full(cells) && moves.iter().any(|it| matches!(it, Move::Take(_)));
        moves.retain(|&action| match action {
            Move::Drop(item) | Move::Put(item, _) => needs_a_hand || !analysis.is_spent(cells, item),
            _ => true,
        });
    }

    /// Makes a move, and takes out of play what is spent and not held, so that states that differ only in that are one.
    fn advance(&self, cells: &[Value], turn: Turn, next: &mut Vec<Value>) -> bool {
        let model = self.analysis.model;
        if !model.advance(cells, turn, next) {
            return false;
        }
        for item in model.items().filter(|_| !matches!(turn.action, Move::Go(_) | Move::Take(_))) {
            if !next.place(item).is_on_player() && self.analysis.is_spent(next, item) {
                next.put(item, Place::Nowhere);
            }
        }
        true
    }

    /// The estimate for a state reached in `depth` moves, unless it cannot lead to a better line.
    fn estimate(&mut self, cells: &[Value], depth: u32, meter: &mut Meter) -> Search<Option<u32>> {
        meter.spend(self.estimate_cost)?;
        let model = self.analysis.model;
        let estimate = match model.ending(cells) {
            Some(ending) => model.endings[ending].win.then_some(0),
            None => self.bound.estimate(cells).map(|estimate| estimate.max(1)),
        };
        Ok(estimate.filter(|estimate| ((depth + estimate) as usize) < self.best.len()))
    }

    /// Looks for a better line by beam search, and cuts the needless moves out of the best.
    pub fn improve(&mut self, width: usize, meter: &mut Meter) -> Search<()> {
        self.beam(width, meter)?;
        self.cut_detours(meter)
    }

    fn cut_detours(&mut self, meter: &mut Meter) -> Search<()> {
        let model = self.analysis.model;
        if self.is_proved() {
            Ok(())
        } else {
            trim(self.analysis, self.start, &mut self.best, meter, |cells, _| Ok(model.is_won(cells)))
        }
    }

    /// Looks for a better line, keeping the `width` most promising states at each depth.
    fn beam(&mut self, width: usize, meter: &mut Meter) -> Search<()> {
        let mut store = Store::new(self.start.len(), Share::Whole, meter);
        store.insert(self.start, None)?;
        let mut layer = vec![(0, ROOT)];
        let (mut turns, mut next, mut depth) = (Vec::new(), Vec::new(), 0);
        while !layer.is_empty() {
            depth += 1;
            for (_, node) in std::mem::take(&mut layer) {
                self.turns(store.get(node), &mut turns, meter)?;
                for &turn in &turns {
                    meter.spend(self.analysis.move_cost)?;
                    if self.advance(store.get(node), turn, &mut next)
                        && let (child, true) = store.insert(&next, Some(Link { from: node, turn }))?
                    {
                        match self.estimate(&next, depth, meter)? {
                            Some(0) => {
                                self.best = store.path(child);
                                return Ok(());
                            }
                            estimate => layer.extend(estimate.map(|estimate| (estimate, child))),
                        }
                    }
                }
            }
            layer.sort_unstable();
            layer.truncate(width);
        }
        Ok(())
    }

    /// Proves the best line shortest, or finds a shorter one that is. `go_on` is asked with the work done and the gap
    /// left.
    pub fn prove(&mut self, meter: &mut Meter, go_on: impl Fn(u64, usize) -> bool) -> Search<()> {
        let mut store = Store::new(self.start.len(), Share::Whole, meter);
        store.insert(self.start, None)?;
        let (mut depths, began) = (vec![0], meter.work());
        let mut open = BinaryHeap::from([Open { total: Reverse(0), depth: 0, node: ROOT }]);
        let (mut turns, mut next) = (Vec::new(), Vec::new());
        while let Some(Open { total: Reverse(total), depth, node }) = open.pop() {
            store.set_aside(open.capacity() * size_of::<Open>());
            self.at_least = self.at_least.max(total as usize);
            if self.is_proved() {
                break;
            }
            if depth > depths[node as usize] {
                continue;
            }
            if !go_on(meter.work() - began, self.best.len() - self.at_least) {
                return Err(StopReason::WorkLimit);
            }
            self.turns(store.get(node), &mut turns, meter)?;
            for &turn in &turns {
                meter.spend(self.analysis.move_cost)?;
                if !self.advance(store.get(node), turn, &mut next) {
                    continue;
                }
                let (child, is_new) = store.insert(&next, None)?;
                depths.extend(is_new.then_some(u32::MAX));
                if depth + 1 < depths[child as usize] {
                    depths[child as usize] = depth + 1;
                    store.relink(child, Link { from: node, turn });
                    match self.estimate(&next, depth + 1, meter)? {
                        Some(0) => self.best = store.path(child),
                        Some(estimate) => {
                            // Pathmax: the bound is admissible but not consistent, so a child inherits its parent's
                            // total.
                            let total = Reverse(total.max(depth + 1 + estimate));
                            open.push(Open { total, depth: depth + 1, node: child });
                        }
                        None => {}
                    }
                }
            }
        }
        self.at_least = self.best.len();
        Ok(())
    }
}
