//! Chooses the next decision by the user's orders.
//!
//! The branchings are taken in turn, and the first that has an open variable decides.
//!
//! Invariant: the closed variables at the front of each branching are counted in a trailed cell, and are not read again
//! below that node.

use crate::engine::propagation::halt::{Halt, unless_conflict, unless_interrupted};
use crate::engine::search::node::Node;
use crate::engine::search::options::{Branching, FarSides, Options};
use crate::engine::search::scopes::Scopes;
use crate::model::order::{ValueOrder, VariableOrder};
use crate::model::problem::Model;
use crate::model::store::trail::Cell;
use crate::model::variable::{IntVar, Literal};
use itertools::Itertools;
use search_support::StopReason;
use search_support::random::Rng;
use std::cmp::Reverse;

/// The most values that [`ValueOrder::LeastConstraining`] compares.
const COMPARED_VALUES: usize = 256;
/// The most open variables that [`VariableOrder::WeightedDegree`] compares, lest a decision cost as much as a model.
const COMPARED_VARIABLES: usize = 2048;

pub(super) struct Brancher {
    branchings: Vec<Branching>,
    /// By branching: how many of its first variables are closed.
    closed: Cell,
    /// By variable: a value to try before any other.
    hints: Vec<Option<i64>>,
    /// By variable, if an order asks: one more than the number of conflicts that it was in.
    weights: Vec<f64>,
    /// If an order asks for degrees.
    scopes: Option<Scopes>,
    /// By variable, if the search is widening.
    far_sides: Vec<FarSides>,
    rng: Rng,
}

/// A variable, and the branching that chose it.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub var: IntVar,
    branching: usize,
}

impl Brancher {
    pub fn new(branchings: Vec<Branching>, options: &Options, model: &Model, node: &mut Node) -> Result<Self, Halt> {
        use VariableOrder::{Degree, SmallestDomainThenDegree, WeightedDegree};
        let (store, hint) = (&mut node.engine.store, &options.hint);
        let orders = || branchings.iter().map(|branching| &branching.variables);
        let has_weights = orders().any(|order| matches!(order, WeightedDegree));
        let has_degrees = orders().any(|order| matches!(order, Degree | SmallestDomainThenDegree));
        let mut hints = vec![None; if hint.is_empty() { 0 } else { model.domains.len() }];
        hint.iter().for_each(|&(var, value)| hints[var.index()] = Some(value));
        let mut held = store.bytes();
        let scopes = has_degrees.then(|| Scopes::new(model, |_| true, &mut held, &mut node.meter)).transpose()?;
        let counted = store.hold(held - store.bytes()).and_then(|()| store.reserve_cells(branchings.len()));
        unless_interrupted(counted, store)?;
        Ok(Self {
            closed: store.add_cells(branchings.iter().map(|_| 0)),
            hints,
            weights: vec![1.0; if has_weights { store.variable_count() } else { 0 }],
            scopes,
            far_sides: options.far_sides.clone(),
            rng: Rng::new(options.seed),
            branchings,
        })
    }

    /// Call it before backtracking from a conflict.
    pub fn note_conflict(&mut self, node: &Node) {
        if !self.weights.is_empty() {
            node.engine.conflict_variables(&mut |var| self.weights[var.index()] += 1.0);
        }
    }

    /// `None` if every variable is closed.
    pub fn variable(&mut self, node: &mut Node) -> Result<Option<Choice>, StopReason> {
        for (index, Branching { vars, variables: order, .. }) in self.branchings.iter().enumerate() {
            let mut closed = node.engine.store.read(self.closed.plus(index)) as usize;
            closed += vars[closed..].iter().take_while(|&&var| !node.is_open(var)).count();
            node.engine.store.write(self.closed.plus(index), closed as u64);
            let Some(&first) = vars.get(closed) else { continue };
            let store = &node.engine.store;
            let open = vars[closed..].iter().copied().filter(|&var| node.is_open(var));
            let work = (vars.len() - closed) as u64 / 16;
            let var = match order {
                VariableOrder::First => return Ok(Some(Choice { var: first, branching: index })),
                VariableOrder::SmallestDomain => Some(smallest_domain(open, first, node)),
                VariableOrder::LargestDomain => open.min_by_key(|&var| Reverse(store.size(var))),
                VariableOrder::Degree => self.greatest_degree(open, |_| 0, node)?,
                VariableOrder::SmallestDomainThenDegree => self.greatest_degree(open, |var| store.size(var), node)?,
                VariableOrder::SmallestMin => open.min_by_key(|&var| store.min(var)),
                VariableOrder::LargestMax => open.min_by_key(|&var| Reverse(store.max(var))),
                VariableOrder::MaxRegret => open.min_by_key(|&var| {
                    Reverse(store.next_after(var, store.min(var)).map(|second| second.abs_diff(store.min(var))))
                }),
                // Positive floats are ordered as their bits are.
                VariableOrder::WeightedDegree => (open.take(COMPARED_VARIABLES))
                    .min_by_key(|&var| (store.size(var) as f64 / self.weights[var.index()]).to_bits()),
                VariableOrder::Random => self.rng.choose(&open.collect_vec()).copied(),
                VariableOrder::Custom(choose) => {
                    let open = open.collect_vec();
                    Some(choose.0(store, &open)).filter(|var| open.contains(var))
                }
            };
            node.meter.spend(work)?;
            return Ok(Some(Choice { var: var.unwrap_or(first), branching: index }));
        }
        Ok(None)
    }

    /// The variable of least `rank`, and of those the one with the most open neighbours.
    fn greatest_degree(
        &self,
        open: impl Iterator<Item = IntVar>,
        rank: impl Fn(IntVar) -> u64,
        node: &Node,
    ) -> Result<Option<IntVar>, StopReason> {
        let mut meter = node.meter.fork();
        let ranked = open.map(|var| {
            let neighbours = self.scopes.iter().flat_map(|scopes| scopes.neighbours(var));
            let (all, degree) =
                neighbours.fold((0, 0), |(all, open), other| (all + 1, open + u64::from(node.is_open(other))));
            meter.spend(all / 16).map(|()| (var, (rank(var), Reverse(degree))))
        });
        ranked.process_results(|ranked| ranked.min_by_key(|&(_, key)| key).map(|(var, _)| var))
    }

    /// Whether the order of values would start `var` at a bound that is only the edge of a box.
    fn starts_far_out(&self, Choice { var, branching }: Choice) -> bool {
        let Some(far) = self.far_sides.get(var.index()) else { return false };
        match self.branchings[branching] {
            Branching { from_zero: false, .. } => false,
            Branching {
                values: ValueOrder::Ascending | ValueOrder::LowerHalf | ValueOrder::LeastConstraining, ..
            } => far.below,
            Branching { values: ValueOrder::Descending | ValueOrder::UpperHalf, .. } => far.above,
            _ => false,
        }
    }

    /// What to try first of the chosen variable.
    pub fn decision(&mut self, choice: Choice, node: &mut Node) -> Result<Literal, StopReason> {
        let (Choice { var, branching }, store) = (choice, &node.engine.store);
        if let Some(&Some(hint)) = self.hints.get(var.index())
            && store.contains(var, hint)
        {
            return Ok(var.is(hint));
        }
        let (min, max) = store.bounds(var);
        if self.starts_far_out(choice) {
            // Upward from 0, then downward from -1.
            return Ok(if min < 0 && max >= 0 { var.is_at_least(0) } else { var.is(0.clamp(min, max)) });
        }
        let middle = min.wrapping_add_unsigned(max.abs_diff(min) / 2);
        Ok(var.is(match &self.branchings[branching].values {
            ValueOrder::LowerHalf if node.textbook.is_none() => return Ok(var.is_at_most(middle)),
            ValueOrder::UpperHalf if node.textbook.is_none() => return Ok(!var.is_at_most(middle)),
            ValueOrder::Ascending | ValueOrder::LowerHalf => min,
            ValueOrder::Descending | ValueOrder::UpperHalf => max,
            ValueOrder::Median => store.nth(var, (store.size(var) - 1) / 2),
            ValueOrder::Random => store.nth(var, self.rng.below(store.size(var))),
            ValueOrder::Middle => {
                let (below, above) = (store.last_up_to(var, middle), store.next_after(var, middle).unwrap_or(max));
                if below.abs_diff(min) >= max.abs_diff(above) { below } else { above }
            }
            ValueOrder::LeastConstraining => least_constraining(var, node)?,
            ValueOrder::Custom(choose) => Some(choose.0(store, var)).filter(|&v| store.contains(var, v)).unwrap_or(min),
        }))
    }
}

/// Stops at the first domain that is as small as an open one can be.
fn smallest_domain(open: impl Iterator<Item = IntVar>, first: IntVar, node: &Node) -> IntVar {
    let smallest_possible = if node.textbook.is_some() { 1 } else { 2 };
    let mut best = (u64::MAX, first);
    for var in open {
        let size = node.engine.store.size(var);
        if size == smallest_possible {
            return var;
        }
        if size < best.0 {
            best = (size, var);
        }
    }
    best.1
}

fn least_constraining(var: IntVar, node: &mut Node) -> Result<i64, StopReason> {
    let level = node.engine.store.level();
    let mut best = (u128::MAX, node.engine.store.min(var));
    for value in node.engine.store.values(var).take(COMPARED_VALUES).collect_vec() {
        let survived = unless_conflict(node.try_out(var.is(value)))?.is_some();
        let changes = node.engine.store.changes_after(level).iter();
        let others = changes.map(|change| change.var).filter(|&other| other != var).unique().collect_vec();
        let total = |node: &Node| others.iter().map(|&other| u128::from(node.engine.store.size(other))).sum::<u128>();
        let after = total(node);
        node.engine.backtrack(level);
        if survived {
            best = best.min((total(node) - after, value));
        }
    }
    Ok(best.1)
}
