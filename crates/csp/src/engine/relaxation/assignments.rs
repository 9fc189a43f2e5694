//! The rows of the constraints that choose and share out values, written over value literals.
//!
//! That gives an assignment its own polytope, at the price of a column for each value. It pays only where the values
//! have costs or weights of their own, so a permutation is left out unless other rows use its literals.
//!
//! Source: Refalo, *Linear formulation of constraint programming models and hybrid solvers* (2000).

use crate::engine::relaxation::program::{OVERHEAD, Successor, Tour};
use crate::engine::relaxation::views::Views;
use crate::model::network::Network;
use crate::model::packing::{Measure, Packing};
use crate::model::rule::Successors;
use crate::model::variable::{IntVar, Literal, Operand};
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// The most pairs of values that a table of two variables may range over.
const MOST_PAIRS: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Chosen {
    AtMostOne,
    ExactlyOne,
}

/// Each method returns `None` if it leaves a part of its constraint out.
impl Views<'_> {
    pub(super) fn choice(&mut self, literals: impl IntoIterator<Item = Literal>, chosen: Chosen) -> Option<()> {
        let mut surplus = self.count(literals);
        surplus.constant -= 1;
        if chosen == Chosen::ExactlyOne {
            self.require_zero(surplus)
        } else {
            self.require(surplus)
        }
        Some(())
    }

    /// Whether at least half of the values of `vars`, which are few enough to list, have columns already.
    fn has_value_columns(&self, vars: impl IntoIterator<Item = IntVar>) -> bool {
        let literals = vars.into_iter().flat_map(|var| self.root.values(var).map(move |value| var.is(value)));
        literals.map(|literal| if self.needs_new_column(literal) { -1 } else { 1 }).sum::<i64>() >= 0
    }

    pub(super) fn all_different(&mut self, terms: &[(IntVar, i64)]) -> Option<()> {
        let vars = || terms.iter().map(|&(var, _)| var);
        self.can_encode(vars()).filter(|()| self.has_value_columns(vars()))?;
        self.distinct_values(terms)
    }

    /// Each value is taken at most once, and exactly once if there are none to spare.
    fn distinct_values(&mut self, terms: &[(IntVar, i64)]) -> Option<()> {
        let root = self.root;
        let takers =
            |&(var, offset): &(IntVar, i64)| root.values(var).map(move |value| (value + offset, var.is(value)));
        let takers = terms.iter().flat_map(takers).sorted().collect_vec();
        let by_value = || takers.chunk_by(|a, b| a.0 == b.0);
        let chosen = if by_value().count() <= terms.len() { Chosen::ExactlyOne } else { Chosen::AtMostOne };
        by_value().try_for_each(|rivals| self.choice(rivals.iter().map(|&(_, literal)| literal), chosen))
    }

    pub(super) fn permutation(&mut self, successors: &Successors) -> Option<()> {
        self.all_different(&unshifted(successors))
    }

    pub(super) fn inverse(&mut self, sides @ [forward, backward]: &[Successors; 2]) -> Option<()> {
        let root = self.root;
        self.can_encode(forward.vars.iter().chain(&backward.vars).copied())?;
        sides.iter().find(|side| self.has_value_columns(side.vars.iter().copied()))?;
        sides.iter().try_for_each(|side| self.distinct_values(&unshifted(side)))?;
        for (&var, name) in forward.vars.iter().zip(backward.first..) {
            for value in root.values(var) {
                let partner = backward.vars[(value - forward.first) as usize];
                let difference = self.weighted([(var.is(value), 1), (partner.is(name), -1)]);
                self.require_zero(difference);
            }
        }
        Some(())
    }

    pub(super) fn circuit(&mut self, successors: &Successors) -> Option<()> {
        let root = self.root;
        self.permutation(successors)?;
        let mut tour = Tour { successors: Vec::new(), has_depot: false };
        for &var in &successors.vars {
            let edge = |value: i64| Successor {
                node: (value - successors.first) as usize,
                is_taken: self.literal(var.is(value)),
            };
            tour.successors.push(root.values(var).map(edge).collect());
        }
        self.program.tours.push(tour);
        Some(())
    }

    pub(super) fn cardinality(&mut self, vars: &[IntVar], counts: &[(i64, Operand)]) -> Option<()> {
        for &(value, count) in counts {
            self.has_room_for((2 * OVERHEAD * vars.len()) as u64).then_some(())?;
            let mut difference = self.count(vars.iter().map(|var| var.is(value)));
            difference.add(&self.expression(&count.into())?, -1);
            self.require_zero(difference);
        }
        Some(())
    }

    /// Each stop is entered and left once.
    pub(super) fn routes(&mut self, network: &Network) -> Option<()> {
        let stops = network.stops();
        // The depot is node 0, which the cuts against subtours must reach.
        let number = |node: usize| stops.binary_search(&node).map_or(0, |at| at + 1);
        let mut tour = Tour { successors: vec![Vec::new(); stops.len() + 1], has_depot: true };
        let (mut departures, mut arrivals) = (vec![Vec::new(); stops.len() + 1], vec![Vec::new(); stops.len() + 1]);
        for leg in &network.legs {
            departures[number(leg.from)].push(leg.chosen);
            arrivals[number(leg.to)].push(leg.chosen);
            tour.successors[number(leg.from)]
                .push(Successor { node: number(leg.to), is_taken: self.literal(leg.chosen) });
        }
        for legs in departures.into_iter().skip(1).chain(arrivals.into_iter().skip(1)) {
            self.choice(legs, Chosen::ExactlyOne)?;
        }
        // A set of stops that may all be skipped need not be left.
        let may_skip = network.legs.iter().any(|leg| leg.from == leg.to && leg.from != network.depot);
        (!may_skip).then(|| self.program.tours.push(tour))
    }

    pub(super) fn bin_packing(&mut self, packing: &Packing) -> Option<()> {
        self.can_encode(packing.items.iter().map(|item| item.bin))?;
        self.has_room_for((packing.items.len() * packing.amounts.len()) as u64).then_some(())?;
        for (&amount, bin) in packing.amounts.iter().zip(packing.first..=i64::MAX) {
            let mut excess = self.weighted(packing.items.iter().map(|item| (item.bin.is(bin), item.weight.into())));
            excess.add(&self.expression(&amount.into())?, -1);
            if packing.measure == Measure::Load { self.require_zero(excess) } else { self.require(excess) }
        }
        Some(())
    }

    /// A small table of two variables. The values of `y` that one value of `x` forbids, and the values of `x` that
    /// forbid all of those, exclude each other.
    pub(super) fn pairs(&mut self, [x, y]: [IntVar; 2], rows: &[Box<[i64]>]) -> Option<()> {
        let root = self.root;
        if x == y || root.size(x).saturating_mul(root.size(y)) > MOST_PAIRS {
            return None;
        }
        let allowed: FxHashSet<_> = rows.iter().map(|row| (row[0], row[1])).collect();
        let forbidden_by = |a: i64| root.values(y).filter(|&b| !allowed.contains(&(a, b))).collect_vec();
        for forbidden in root.values(x).map(forbidden_by).filter(|values| !values.is_empty()).unique() {
            let forbidding = root.values(x).filter(|&a| forbidden.iter().all(|&b| !allowed.contains(&(a, b))));
            self.choice(forbidding.map(|a| x.is(a)).chain(forbidden.iter().map(|&b| y.is(b))), Chosen::AtMostOne)?;
        }
        Some(())
    }
}

fn unshifted(successors: &Successors) -> Vec<(IntVar, i64)> {
    successors.vars.iter().map(|&var| (var, 0)).collect()
}
