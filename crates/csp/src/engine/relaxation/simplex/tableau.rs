//! A linear program and its current basis: the least `c·x` with `Ax + s = 0`, where every `x` and slack `s` has two
//! finite bounds.
//!
//! Any basis is then dual feasible, once each nonbasic variable sits at the bound that its reduced cost favours. So
//! there is no first phase, and bounds and rows may change freely between two solves.
//!
//! Invariant: variables are numbered columns first, then slacks in the order of their rows. Rows are scaled to a
//! largest entry of 1, and costs to a largest of [`LARGEST_COST`]; callers see neither scale.

use crate::engine::relaxation::simplex::factor::{Entry, Factor, Factorisation, NEGLIGIBLE};
use itertools::Itertools;
use std::ops::RangeInclusive;

const LARGEST_COST: f64 = 128.0;
/// A reduced cost of the wrong sign, but smaller than this, moves no variable to its other bound.
const FLIP_TOLERANCE: f64 = 1e-8;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Variable {
    pub lower: f64,
    pub upper: f64,
    pub cost: f64,
    pub value: f64,
    pub reduced_cost: f64,
    pub is_basic: bool,
    /// If basic: an estimate of the squared length of its row of the inverse.
    pub weight: f64,
}

/// A row of `A`, and what it was divided by.
struct ScaledRow {
    entries: Vec<Entry>,
    scale: f64,
}

pub(crate) struct Tableau {
    rows: Vec<ScaledRow>,
    /// The same entries by column, unless `columns_are_stale`.
    columns: Vec<Vec<Entry>>,
    columns_are_stale: bool,
    cost_scale: f64,
    pub(super) variables: Vec<Variable>,
    /// By row: the variable that pivots on it. Empty once the rows have changed.
    pub(super) basis: Vec<usize>,
    pub(super) factor: Factor,
    most_factor_entries: usize,
    /// Elementary steps that have not been charged yet.
    pub(super) steps: usize,
}

impl Tableau {
    /// No rows yet, and every column fixed at 0.
    pub fn new(costs: &[f64], most_factor_entries: usize) -> Self {
        let cost_scale = costs.iter().map(|cost| cost.abs()).fold(NEGLIGIBLE, f64::max) / LARGEST_COST;
        Self {
            rows: Vec::new(),
            columns: vec![Vec::new(); costs.len()],
            columns_are_stale: false,
            cost_scale,
            variables: costs.iter().map(|cost| Variable { cost: cost / cost_scale, ..Variable::default() }).collect(),
            basis: Vec::new(),
            factor: Factor::default(),
            most_factor_entries,
            steps: 0,
        }
    }

    pub fn set_bounds(&mut self, column: usize, bounds: RangeInclusive<f64>) {
        (self.variables[column].lower, self.variables[column].upper) = bounds.into_inner();
    }

    /// Adds a row whose sum must lie in `range`.
    pub fn add_row(&mut self, entries: Vec<Entry>, range: RangeInclusive<f64>) {
        let row = self.rows.len();
        self.rows.push(ScaledRow { entries: Vec::new(), scale: 1.0 });
        self.variables.push(Variable { is_basic: true, weight: 1.0, ..Variable::default() });
        self.write_row(row, entries, range);
        for entry in &self.rows[row].entries {
            self.columns[entry.at].push(Entry { at: row, value: entry.value });
        }
    }

    pub fn replace_row(&mut self, row: usize, entries: Vec<Entry>, range: RangeInclusive<f64>) {
        self.write_row(row, entries, range);
        self.columns_are_stale = true;
    }

    fn write_row(&mut self, row: usize, mut entries: Vec<Entry>, range: RangeInclusive<f64>) {
        let scale = entries.iter().map(|entry| entry.value.abs()).fold(1.0, f64::max);
        entries.iter_mut().for_each(|entry| entry.value /= scale);
        self.steps += 4 * entries.len();
        self.rows[row] = ScaledRow { entries, scale };
        self.set_bounds(self.columns.len() + row, -range.end() / scale..=-range.start() / scale);
        self.basis.clear();
    }

    /// Keeps the rows that are marked. The basis survives if only rows with basic slacks go.
    pub fn retain_rows(&mut self, kept: &[bool]) {
        let slacks = self.variables.split_off(self.columns.len());
        for ((row, slack), &is_kept) in std::mem::take(&mut self.rows).into_iter().zip(slacks).zip(kept) {
            if is_kept {
                self.rows.push(row);
                self.variables.push(slack);
            }
        }
        self.columns_are_stale = true;
        self.basis.clear();
    }

    /// The values of the columns in the current basic solution.
    pub fn point(&self) -> impl Iterator<Item = f64> + '_ {
        self.variables[..self.columns.len()].iter().map(|variable| variable.value)
    }

    /// The cost of the current basic solution, which no feasible point beats.
    pub fn cost(&self) -> f64 {
        self.variables.iter().map(|variable| variable.cost * variable.value).sum::<f64>() * self.cost_scale
    }

    /// Whether the row's slack is basic, so that the solution would be the same without the row.
    pub fn is_slack(&self, row: usize) -> bool {
        self.variables[self.columns.len() + row].is_basic
    }

    /// By row: the multiples that, added to the costs, give the reduced costs.
    pub fn multipliers(&self) -> Vec<f64> {
        self.unscaled(self.duals(), -self.cost_scale)
    }

    /// By row: the multiples whose sum holds the basic `column` once, and no other basic variable.
    pub fn multipliers_isolating(&self, column: usize) -> Option<Vec<f64>> {
        let place = self.basis.iter().position(|&basic| basic == column)?;
        Some(self.unscaled(self.inverse_row(place), 1.0))
    }

    pub(super) fn unscaled(&self, mut by_row: Vec<f64>, factor: f64) -> Vec<f64> {
        by_row.iter_mut().zip(&self.rows).for_each(|(value, row)| *value *= factor / row.scale);
        by_row
    }

    pub(super) fn inverse_row(&self, place: usize) -> Vec<f64> {
        let mut row = vec![0.0; self.rows.len()];
        row[place] = 1.0;
        self.factor.solve_transposed(&mut row);
        row
    }

    fn duals(&self) -> Vec<f64> {
        let mut duals = self.basis.iter().map(|&basic| self.variables[basic].cost).collect_vec();
        self.factor.solve_transposed(&mut duals);
        duals
    }

    /// Sets `sum`, which is by variable, to these multiples of the rows.
    pub(super) fn combine_rows(&mut self, multiples: &[f64], sum: &mut Vec<f64>) {
        sum.clear();
        sum.resize(self.columns.len(), 0.0);
        for (row, multiple) in self.rows.iter().zip(multiples).filter(|(_, multiple)| multiple.abs() > NEGLIGIBLE) {
            row.entries.iter().for_each(|entry| sum[entry.at] += multiple * entry.value);
            self.steps += row.entries.len();
        }
        sum.extend(multiples);
        self.steps += self.rows.len() + self.columns.len() / 8;
    }

    /// The inverse times a sum of multiples of variables' columns.
    pub(super) fn solved_columns(&mut self, multiples: &[Entry]) -> Vec<f64> {
        let mut sum = vec![0.0; self.rows.len()];
        for multiple in multiples {
            if let Some(column) = self.columns.get(multiple.at) {
                column.iter().for_each(|entry| sum[entry.at] += multiple.value * entry.value);
                self.steps += column.len();
            } else {
                sum[multiple.at - self.columns.len()] += multiple.value;
            }
        }
        self.factor.solve(&mut sum);
        self.steps += self.factor.size() / 2;
        sum
    }

    pub(super) fn needs_factorising(&self) -> bool {
        self.columns_are_stale || self.basis.len() != self.rows.len() || self.factor.is_worn()
    }

    /// Whether the updates have filled the room of the factor.
    pub(super) fn is_factor_full(&self) -> bool {
        !self.factor.is_fresh() && self.factor.size() > 2 * self.most_factor_entries
    }

    /// Factorises the basis anew. If it is singular, slacks take the place of some columns.
    pub(super) fn factorise(&mut self) {
        if std::mem::take(&mut self.columns_are_stale) {
            self.transpose();
        }
        let first_slack = self.columns.len();
        let basic = (0..first_slack).filter(|&column| self.variables[column].is_basic).collect_vec();
        let columns = basic.iter().map(|&column| &self.columns[column][..]).collect_vec();
        let used = (0..self.rows.len()).map(|row| self.is_slack(row)).collect();
        let Factorisation { factor, pivots, steps } = Factorisation::new(&columns, used, self.most_factor_entries);
        self.factor = factor;
        self.steps += steps + first_slack;
        self.basis = (first_slack..).zip(pivots).map(|(slack, pivot)| pivot.map_or(slack, |at| basic[at])).collect();
        basic.iter().for_each(|&column| self.variables[column].is_basic = false);
        for &basic in &self.basis {
            let variable = &mut self.variables[basic];
            variable.is_basic = true;
            if !variable.weight.is_normal() {
                variable.weight = 1.0;
            }
        }
    }

    fn transpose(&mut self) {
        self.columns.iter_mut().for_each(Vec::clear);
        for (at, row) in self.rows.iter().enumerate() {
            row.entries.iter().for_each(|entry| self.columns[entry.at].push(Entry { at, value: entry.value }));
            self.steps += 2 * row.entries.len();
        }
    }

    /// Computes the reduced costs and the values from the basis alone, which also clears the rounding errors so far.
    pub(super) fn recompute(&mut self) {
        let (duals, mut prices, mut nonbasic) = (self.duals(), Vec::new(), Vec::new());
        self.combine_rows(&duals, &mut prices);
        for (at, (variable, price)) in self.variables.iter_mut().zip(prices).enumerate() {
            variable.reduced_cost = variable.cost - price;
            if variable.is_basic {
                continue;
            }
            let is_at_upper = if variable.reduced_cost.abs() > FLIP_TOLERANCE {
                variable.reduced_cost < 0.0
            } else {
                2.0 * variable.value > variable.lower + variable.upper
            };
            variable.value = if is_at_upper { variable.upper } else { variable.lower };
            if variable.value != 0.0 {
                nonbasic.push(Entry { at, value: -variable.value });
            }
        }
        let values = self.solved_columns(&nonbasic);
        self.basis.iter().zip(values).for_each(|(&basic, value)| self.variables[basic].value = value);
        self.steps += 2 * self.variables.len() + self.factor.size();
    }
}
