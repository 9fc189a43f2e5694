//! Forbids cycles that miss the depot. Other filters give each stop one leg in and one leg out.
//!
//! There are two rules. A path of chosen legs between stops may not return to its head. And a stop that cannot be
//! reached from the depot, or cannot reach it, is on no route: only its leg to itself is left, if it has one. With all
//! legs decided, either rule is the constraint.
//!
//! Source: Francis and Stuckey, *Explaining circuit propagation* (2014), whose rules for one tour these follow.

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::engine::filters::paths::Paths;
use crate::model::network::Leg;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::{IntVar, Literal};
use itertools::Itertools;

/// The depot's number. The stops follow it without gaps.
pub(crate) const DEPOT: usize = 0;

/// The other end of a leg.
#[derive(Clone, Copy)]
struct Neighbour {
    node: usize,
    chosen: Literal,
}

pub(crate) struct Routes {
    /// By node, without legs to the node itself.
    successors: Vec<Vec<Neighbour>>,
    predecessors: Vec<Vec<Neighbour>>,
    leg_count: usize,
    /// By node: its chosen leg, if that joins two stops.
    taken: Vec<Option<Neighbour>>,
    paths: Paths,
    reach: Reach,
}

impl Routes {
    pub fn new(nodes: usize, legs: &[Leg]) -> Self {
        let (mut successors, mut predecessors) = (vec![Vec::new(); nodes], vec![Vec::new(); nodes]);
        for &Leg { from, to, chosen } in legs.iter().filter(|leg| leg.from != leg.to) {
            successors[from].push(Neighbour { node: to, chosen });
            predecessors[to].push(Neighbour { node: from, chosen });
        }
        let (taken, paths, reach) = (vec![None; nodes], Paths::default(), Reach::default());
        Self { successors, predecessors, leg_count: legs.len(), taken, paths, reach }
    }

    /// Keeps each path of chosen legs between stops from closing on itself.
    fn prevent_subtours(&mut self, store: &mut Store) -> Result<(), Conflict> {
        for (stop, legs) in self.successors.iter().enumerate().skip(DEPOT + 1) {
            store.pace(1 + legs.len())?;
            self.taken[stop] = legs.iter().copied().find(|to| to.node != DEPOT && store.is_true(to.chosen));
        }
        let taken = &self.taken;
        self.paths.find(taken.len(), |node| taken[node].map(|to| to.node));
        for path in self.paths.iter() {
            let closing = self.successors[path.tail].iter().filter(|to| to.node == path.head);
            store.enforce_all_because(closing.map(|to| !to.chosen), |why| {
                why.extend(path.before_tail.iter().filter_map(|&stop| taken[stop]).map(|to| to.chosen));
            })?;
        }
        Ok(())
    }
}

/// The nodes that the depot reaches by the legs that are left, in one direction.
#[derive(Default)]
struct Reach {
    is_reached: Vec<bool>,
    pending: Vec<usize>,
}

impl Reach {
    /// Whether every node is reached, which in a dense graph is known after a few of them.
    fn search(&mut self, neighbours: &[Vec<Neighbour>], store: &mut Store) -> Result<bool, Conflict> {
        self.is_reached.clear();
        self.is_reached.resize(neighbours.len(), false);
        self.is_reached[DEPOT] = true;
        self.pending.clear();
        self.pending.push(DEPOT);
        let mut missing = neighbours.len() - 1;
        while let Some(node) = self.pending.pop().filter(|_| missing > 0) {
            store.pace(1 + neighbours[node].len())?;
            for next in &neighbours[node] {
                if !self.is_reached[next.node] && !store.is_false(next.chosen) {
                    self.is_reached[next.node] = true;
                    self.pending.push(next.node);
                    missing -= 1;
                }
            }
        }
        Ok(missing == 0)
    }

    /// Forbids the legs of the stops that are not reached, because the legs that would reach them are forbidden.
    fn skip_the_rest(&mut self, neighbours: &[Vec<Neighbour>], store: &mut Store) -> Result<(), Conflict> {
        if self.search(neighbours, store)? {
            return Ok(());
        }
        let is_reached = &self.is_reached;
        let legs_of = |reached: bool| {
            neighbours.iter().zip(is_reached).filter(move |&(_, &side)| side == reached).flat_map(|(legs, _)| legs)
        };
        store.enforce_all_because(legs_of(false).map(|next| !next.chosen), |why| {
            why.extend(legs_of(true).filter(|next| !is_reached[next.node]).map(|next| !next.chosen));
        })
    }
}

impl Filter for Routes {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        let vars = self.successors.iter().flatten().map(|next| next.chosen.var);
        vars.dedup().for_each(|var| to(var, Event::Domain));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        self.prevent_subtours(store)?;
        self.reach.skip_the_rest(&self.successors, store)?;
        self.reach.skip_the_rest(&self.predecessors, store)?;
        Ok(Status::Unsettled)
    }

    fn cost(&self) -> usize {
        32 + self.leg_count / 8
    }
}
