//! Ways to pick the variables that a neighbourhood frees. A gain usually needs several related variables to change
//! together, and each way has its own idea of what is related.
//!
//! Source: Shaw, *Using constraint programming and local search methods to solve vehicle routing problems* (1998).

use crate::engine::search::structure::{Structure, Tour};
use crate::model::store::domains::Domains;
use crate::model::variable::IntVar;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use search_support::StopReason;
use search_support::meter::Meter;
use search_support::random::Rng;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The most places from which one selection grows.
const MOST_SEEDS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Selection {
    Random,
    /// A few runs of the candidates, in the order given.
    Segments,
    /// Those whose values are nearest to one: for tasks, a window of time.
    Window,
    /// All that have one of some values: the contents of a few bins.
    SameValues,
    /// Those that small constraints link to a few of them.
    Linked,
    /// Those that small constraints link to a few dear terms of the cost.
    Costly,
}

/// What a neighbourhood is chosen from.
pub(super) struct Selector<'a> {
    pub structure: &'a Structure,
    /// By variable: its value in the best solution.
    pub best: &'a [i64],
    /// At level 0.
    pub domains: &'a Domains,
    pub rng: &'a mut Rng,
    pub meter: &'a mut Meter,
}

impl Selector<'_> {
    pub fn value(&self, var: IntVar) -> i64 {
        self.best[var.index()]
    }

    /// About `count` of `candidates`; `count` is from 1 to their number.
    pub fn select(&mut self, how: Selection, candidates: &[IntVar], count: usize) -> Result<Vec<IntVar>, StopReason> {
        self.meter.spend(candidates.len() as u64 / 2)?;
        let seeds = 1 + self.rng.index(MOST_SEEDS);
        Ok(match how {
            Selection::Random => self.shuffled(candidates).into_iter().take(count).collect(),
            Selection::Segments => {
                let from = |start| candidates.iter().cycle().skip(start).take(count.div_ceil(seeds));
                (0..seeds).flat_map(|_| from(self.rng.index(candidates.len()))).copied().collect()
            }
            Selection::Window => {
                let centre = self.rng.choose(candidates).map_or(0, |var| self.best[var.index()]);
                let by_distance = self.shuffled(candidates).into_iter();
                by_distance.sorted_by_key(|&var| self.value(var).abs_diff(centre)).take(count).collect()
            }
            Selection::SameValues => {
                let mut ranks = FxHashMap::default();
                let mut vars = self.shuffled(candidates);
                vars.sort_by_cached_key(|var| *ranks.entry(self.best[var.index()]).or_insert_with(|| self.rng.bits()));
                vars.into_iter().take(count).collect()
            }
            Selection::Linked => {
                let seeds = (0..seeds).filter_map(|_| self.rng.choose(candidates).copied()).collect();
                self.linked(seeds, candidates, count)?
            }
            Selection::Costly => {
                let seeds = (0..seeds).filter_map(|_| self.dear_term()).collect();
                self.linked(seeds, candidates, count)?
            }
        })
    }

    pub fn shuffled<T: Copy>(&mut self, items: &[T]) -> Vec<T> {
        let mut items = items.to_vec();
        self.rng.shuffle(&mut items);
        items
    }

    /// A term of the cost, drawn in proportion to what it could save.
    fn dear_term(&mut self) -> Option<IntVar> {
        let terms = &self.structure.costs.terms;
        let excesses = || terms.iter().map(|term| term.excess(self.best[term.var.index()], self.domains));
        let mut left = excesses().sum::<f64>() * self.rng.unit();
        let drawn = excesses().position(|excess| {
            left -= excess;
            left <= 0.0
        });
        drawn.map(|at| terms[at].var)
    }

    /// The candidates nearest to `seeds`, where a constraint is about as long as it has variables.
    fn linked(&mut self, seeds: Vec<IntVar>, candidates: &[IntVar], count: usize) -> Result<Vec<IntVar>, StopReason> {
        let scopes = &self.structure.scopes;
        let (mut is_candidate, mut is_reached) = (vec![false; self.best.len()], vec![false; self.best.len()]);
        candidates.iter().for_each(|var| is_candidate[var.index()] = true);
        let mut is_queued = vec![false; scopes.variables.len()];
        let (mut selected, mut queue) = (Vec::new(), BinaryHeap::new());
        let (mut distance, mut reached) = (0, seeds);
        loop {
            for var in reached {
                if std::mem::replace(&mut is_reached[var.index()], true) || self.domains.is_fixed(var) {
                    continue;
                }
                selected.extend(is_candidate[var.index()].then_some(var));
                if selected.len() == count {
                    return Ok(selected);
                }
                let constraints = scopes.constraints.get(var.index());
                self.meter.spend(1 + constraints.len() as u64 / 2)?;
                for &id in constraints.iter().filter(|&&id| !std::mem::replace(&mut is_queued[id as usize], true)) {
                    let width = scopes.variables.get(id as usize).len() as u64;
                    queue.push(Reverse((distance + width + self.rng.below(4 * width), id)));
                }
            }
            let Some(Reverse((further, id))) = queue.pop() else { return Ok(selected) };
            (distance, reached) = (further, self.shuffled(scopes.variables.get(id as usize)));
            self.meter.spend(1 + reached.len() as u64 / 8)?;
        }
    }

    /// About `count` successor variables: those of the arcs into and out of nodes that lie near each other.
    pub fn near(&mut self, tour: &Tour, previous: &[usize], count: usize) -> Vec<IntVar> {
        let nodes = previous.len();
        let (mut is_taken, mut taken) = (vec![false; nodes], Vec::new());
        let clusters = 1 + self.rng.index(2);
        while taken.len() < count {
            let centre = self.rng.index(nodes);
            let cluster = [centre].into_iter().chain(tour.near[centre].iter().map(|&node| node as usize));
            let arcs = cluster.flat_map(|node| [node, previous[node]]);
            let new = arcs.filter(|&node| !std::mem::replace(&mut is_taken[node], true));
            taken.extend(new.take(count.div_ceil(clusters)).map(|node| tour.successors.vars[node]));
        }
        taken
    }
}
