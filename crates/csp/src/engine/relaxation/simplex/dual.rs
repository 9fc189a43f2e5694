//! The dual simplex method, from whatever basis the tableau has.
//!
//! Each iteration takes the basic variable that is furthest outside its bounds, measured by the steepest edge, and
//! exchanges it for the one that the ratio test names.
//!
//! Invariant: the basis is dual feasible, so its cost only rises, and bounds the optimum wherever the solve is stopped.
//!
//! Source: Forrest and Goldfarb, *Steepest-edge simplex algorithms for linear programming* (1992).

use crate::engine::presolve::effort::Effort;
use crate::engine::relaxation::simplex::factor::Entry;
use crate::engine::relaxation::simplex::ratio::{Breakpoint, LongStep, PRIMAL_TOLERANCE, long_step};
use crate::engine::relaxation::simplex::tableau::Tableau;
use itertools::Itertools;
use search_support::StopReason;

const SMALLEST_PIVOT: f64 = 1e-9;
/// The pivot is computed twice, by row and by column. A greater relative difference shows a worn factor.
const PIVOT_DISAGREEMENT: f64 = 1e-5;
const SMALLEST_WEIGHT: f64 = 1e-4;
const ITERATIONS_PER_CUTOFF_CHECK: usize = 4;
/// A solve that takes more for each variable is going round in circles.
const MOST_ITERATIONS_PER_VARIABLE: usize = 16;

/// How a solve ended.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Verdict {
    Optimal,
    /// By row: multiples whose sum no point within the bounds satisfies (a Farkas ray).
    Infeasible(Vec<f64>),
    /// The cost has passed the cutoff.
    CutOff,
    /// The effort, or the precision, ran out.
    Unfinished,
}

/// The basic variable that is to leave.
#[derive(Clone, Copy)]
struct Leaving {
    place: usize,
    /// The bound that it breaks, and its value less that bound.
    bound: f64,
    excess: f64,
}

/// What the iterations of one solve share.
struct Solve<'a> {
    tableau: &'a mut Tableau,
    /// The variables that are not fixed. No other can enter, so no other's reduced cost is kept up to date.
    open: Vec<usize>,
    /// By variable.
    pivot_row: Vec<f64>,
    breakpoints: Vec<Breakpoint>,
}

impl Tableau {
    /// Minimises the cost, or shows that it exceeds `cutoff`.
    pub fn solve(&mut self, cutoff: f64, effort: &mut Effort<'_>) -> Result<Verdict, StopReason> {
        if self.needs_factorising() {
            self.factorise();
        }
        self.recompute();
        let most_iterations = MOST_ITERATIONS_PER_VARIABLE * (1 + self.variables.len());
        let open = self.variables.iter().positions(|variable| variable.lower < variable.upper).collect();
        let mut solve = Solve { tableau: self, open, pivot_row: Vec::new(), breakpoints: Vec::new() };
        for iteration in 1..=most_iterations {
            let is_cut_off = iteration % ITERATIONS_PER_CUTOFF_CHECK == 0 && solve.tableau.cost() > cutoff;
            let verdict = if is_cut_off { Some(Verdict::CutOff) } else { solve.iterate() };
            effort.spend(std::mem::take(&mut solve.tableau.steps))?;
            if let Some(verdict) = verdict {
                return Ok(verdict);
            }
            if effort.is_used_up() {
                break;
            }
        }
        Ok(Verdict::Unfinished)
    }
}

impl Solve<'_> {
    /// One pivot, unless there is a verdict.
    fn iterate(&mut self) -> Option<Verdict> {
        if self.tableau.needs_factorising() || self.tableau.is_factor_full() {
            self.refresh();
        }
        let Some(leaving) = self.leaving() else { return Some(Verdict::Optimal) };
        let inverse_row = self.tableau.inverse_row(leaving.place);
        self.tableau.combine_rows(&inverse_row, &mut self.pivot_row);
        self.list_breakpoints(leaving);
        self.tableau.steps += 2 * self.tableau.factor.size() + 8 * inverse_row.len();
        self.tableau.steps += 3 * self.open.len() + 4 * self.breakpoints.len() + self.pivot_row.len() / 4;
        let Some(LongStep { entering, flipped }) = long_step(&self.breakpoints, leaving.excess.abs()) else {
            return Some(Verdict::Infeasible(self.tableau.unscaled(inverse_row, -leaving.excess.signum())));
        };

        let column = self.tableau.solved_columns(&[Entry { at: entering.variable, value: 1.0 }]);
        let disagreement = (column[leaving.place] - self.pivot_row[entering.variable]).abs();
        if disagreement.is_nan() || disagreement > PIVOT_DISAGREEMENT * entering.pivot {
            if self.tableau.factor.is_fresh() {
                return Some(Verdict::Unfinished);
            }
            self.refresh();
            return None;
        }
        self.flip(&flipped);
        self.update_reduced_costs(leaving, entering);
        self.update_weights(leaving.place, entering.variable, &column, inverse_row);
        self.exchange(leaving, entering.variable, &column);
        None
    }

    fn refresh(&mut self) {
        self.tableau.factorise();
        self.tableau.recompute();
    }

    fn leaving(&self) -> Option<Leaving> {
        let (mut best, mut best_score) = (None, 0.0);
        for (place, &basic) in self.tableau.basis.iter().enumerate() {
            let variable = &self.tableau.variables[basic];
            let bound = variable.value.max(variable.lower).min(variable.upper);
            let excess = variable.value - bound;
            if excess.abs() > PRIMAL_TOLERANCE && excess * excess > best_score * variable.weight {
                (best, best_score) = (Some(Leaving { place, bound, excess }), excess * excess / variable.weight);
            }
        }
        best
    }

    /// Lists the nonbasic variables whose move would bring the leaving one toward its bound.
    fn list_breakpoints(&mut self, leaving: Leaving) {
        self.breakpoints.clear();
        let side = leaving.excess.signum();
        for &index in self.open.iter().filter(|&&index| self.pivot_row[index] != 0.0) {
            let variable = &self.tableau.variables[index];
            let direction = if variable.value == variable.upper { -1.0 } else { 1.0 };
            let pivot = side * direction * self.pivot_row[index];
            if pivot > SMALLEST_PIVOT && !variable.is_basic {
                let distance = direction * variable.reduced_cost;
                let ratio = if distance > 0.0 { distance / pivot } else { 0.0 };
                self.breakpoints.push(Breakpoint {
                    variable: index,
                    ratio,
                    pivot,
                    span: variable.upper - variable.lower,
                });
            }
        }
    }

    fn flip(&mut self, flipped: &[Breakpoint]) {
        if flipped.is_empty() {
            return;
        }
        let mut moves = Vec::with_capacity(flipped.len());
        for point in flipped {
            let variable = &mut self.tableau.variables[point.variable];
            let other = if variable.value == variable.upper { variable.lower } else { variable.upper };
            moves.push(Entry { at: point.variable, value: other - variable.value });
            variable.value = other;
        }
        let column = self.tableau.solved_columns(&moves);
        self.move_basic(&column, 1.0);
    }

    /// Makes up for a move by `amount` of a variable with this solved column.
    fn move_basic(&mut self, column: &[f64], amount: f64) {
        let Tableau { basis, variables, .. } = &mut *self.tableau;
        basis.iter().zip(column).for_each(|(&basic, entry)| variables[basic].value -= amount * entry);
    }

    fn update_reduced_costs(&mut self, leaving: Leaving, entering: Breakpoint) {
        let Tableau { basis, variables, .. } = &mut *self.tableau;
        let step = leaving.excess.signum() * entering.ratio;
        self.open.iter().for_each(|&index| variables[index].reduced_cost -= step * self.pivot_row[index]);
        variables[basis[leaving.place]].reduced_cost = -step;
    }

    fn update_weights(&mut self, place: usize, entering: usize, column: &[f64], inverse_row: Vec<f64>) {
        let Tableau { basis, variables, factor, .. } = &mut *self.tableau;
        let length: f64 = inverse_row.iter().map(|entry| entry * entry).sum();
        let mut overlaps = inverse_row;
        factor.solve(&mut overlaps);
        for ((&basic, entry), overlap) in basis.iter().zip(column).zip(overlaps) {
            if *entry != 0.0 {
                let (share, weight) = (entry / column[place], &mut variables[basic].weight);
                *weight = (*weight + share * (share * length - 2.0 * overlap)).max(SMALLEST_WEIGHT);
            }
        }
        variables[entering].weight = (length / (column[place] * column[place])).max(SMALLEST_WEIGHT);
    }

    fn exchange(&mut self, Leaving { place, bound, .. }: Leaving, entering: usize, column: &[f64]) {
        let leaving = self.tableau.basis[place];
        let amount = (self.tableau.variables[leaving].value - bound) / column[place];
        self.move_basic(column, amount);
        let Tableau { basis, variables, factor, .. } = &mut *self.tableau;
        (variables[leaving].value, variables[leaving].is_basic) = (bound, false);
        variables[entering].value += amount;
        variables[entering].is_basic = true;
        basis[place] = entering;
        factor.update(place, column);
    }
}
