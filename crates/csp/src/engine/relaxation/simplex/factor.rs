//! The inverse of a basis, as a product of elementary matrices (etas).
//!
//! A sparse LU factorisation gives the first etas: the columns of L in order, then those of U in reverse. Each pivot of
//! the simplex method adds one more. Columns are factorised in the order of fewest entries in unused rows, so a basis
//! that is triangular has no fill.
//!
//! Invariant: a basic column is known by the row on which it pivots. A basic slack pivots on its own, and needs no eta.
//!
//! Source: Suhl and Suhl, *Computing sparse LU factorizations for large-scale linear programming bases* (1990).

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

/// Anything smaller is taken for rounding noise.
pub(super) const NEGLIGIBLE: f64 = 1e-12;
const SMALLEST_PIVOT: f64 = 1e-9;
/// A pivot is at least this share of the largest on offer.
const PIVOT_THRESHOLD: f64 = 0.1;
const MOST_UPDATES: usize = 64;
/// A factorisation does not look at the budget, so it is cut short here.
const MOST_STEPS: usize = 1 << 23;

/// A nonzero of a sparse vector.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub at: usize,
    pub value: f64,
}

struct Eta {
    pivot: usize,
    diagonal: f64,
    entries: Range<usize>,
}

#[derive(Default)]
pub(super) struct Factor {
    etas: Vec<Eta>,
    entries: Vec<Entry>,
    updates: usize,
}

impl Factor {
    /// The elementary steps of one solve, at most.
    pub fn size(&self) -> usize {
        self.etas.len() + self.entries.len()
    }

    pub fn is_fresh(&self) -> bool {
        self.updates == 0
    }

    pub fn is_worn(&self) -> bool {
        self.updates >= MOST_UPDATES
    }

    /// Multiplies a column by the inverse (FTRAN).
    pub fn solve(&self, column: &mut [f64]) {
        for eta in &self.etas {
            if column[eta.pivot].abs() > NEGLIGIBLE {
                let amount = column[eta.pivot] / eta.diagonal;
                column[eta.pivot] = amount;
                self.entries[eta.entries.clone()].iter().for_each(|entry| column[entry.at] -= entry.value * amount);
            }
        }
    }

    /// Multiplies a row by the inverse (BTRAN).
    pub fn solve_transposed(&self, row: &mut [f64]) {
        for eta in self.etas.iter().rev() {
            let rest: f64 = self.entries[eta.entries.clone()].iter().map(|entry| entry.value * row[entry.at]).sum();
            row[eta.pivot] = (row[eta.pivot] - rest) / eta.diagonal;
        }
    }

    /// Replaces the basic column at `pivot` with one for which [`solve`](Self::solve) gave `solved`.
    pub fn update(&mut self, pivot: usize, solved: &[f64]) {
        let entries = solved.iter().enumerate().map(|(at, &value)| Entry { at, value });
        let eta = self.eta(pivot, solved[pivot], entries);
        self.etas.push(eta);
        self.updates += 1;
    }

    fn eta(&mut self, pivot: usize, diagonal: f64, entries: impl Iterator<Item = Entry>) -> Eta {
        let start = self.entries.len();
        self.entries.extend(entries.filter(|entry| entry.at != pivot && entry.value.abs() > NEGLIGIBLE));
        Eta { pivot, diagonal, entries: start..self.entries.len() }
    }
}

pub(super) struct Factorisation {
    pub factor: Factor,
    /// By row: the column that pivots on it, or `None` for the row's slack. A column that is missing was dependent on
    /// the others, or came too late for the limits.
    pub pivots: Vec<Option<usize>>,
    pub steps: usize,
}

impl Factorisation {
    /// Factorises `columns`, together with the slacks of the rows that are `used`.
    pub fn new(columns: &[&[Entry]], used: Vec<bool>, most_entries: usize) -> Self {
        let mut pivots = vec![None; used.len()];
        let mut elimination = Elimination::new(columns, used);
        while let Some(column) = elimination.sparsest_column() {
            if elimination.steps > MOST_STEPS || elimination.factor.size() > most_entries {
                break;
            }
            if let Some(row) = elimination.eliminate(columns[column]) {
                pivots[row] = Some(column);
            }
        }
        let Elimination { mut factor, upper, steps, .. } = elimination;
        factor.etas.extend(upper.into_iter().rev());
        Self { factor, pivots, steps }
    }
}

/// Left-looking Gaussian elimination.
struct Elimination {
    /// Its etas are those of L.
    factor: Factor,
    upper: Vec<Eta>,
    /// By row: whether it has a pivot, the columns that have an entry in it, and how many of those are still to come.
    used: Vec<bool>,
    columns_of: Vec<Vec<usize>>,
    row_counts: Vec<usize>,
    /// By column that is still to come: its entries in unused rows, without fill.
    column_counts: Vec<Option<usize>>,
    /// Each count that a column has had, and the column.
    queue: BinaryHeap<Reverse<(usize, usize)>>,
    /// By row. It is all zero between two columns.
    dense: Vec<f64>,
    steps: usize,
}

impl Elimination {
    fn new(columns: &[&[Entry]], used: Vec<bool>) -> Self {
        let (mut columns_of, mut counts) = (vec![Vec::new(); used.len()], vec![0; columns.len()]);
        for (index, column) in columns.iter().enumerate() {
            for entry in column.iter().filter(|entry| !used[entry.at]) {
                columns_of[entry.at].push(index);
                counts[index] += 1;
            }
        }
        Self {
            factor: Factor::default(),
            upper: Vec::new(),
            row_counts: columns_of.iter().map(Vec::len).collect(),
            columns_of,
            queue: counts.iter().copied().zip(0..).map(Reverse).collect(),
            steps: 8 * used.len() + 16 * counts.iter().sum::<usize>(),
            column_counts: counts.into_iter().map(Some).collect(),
            dense: vec![0.0; used.len()],
            used,
        }
    }

    fn sparsest_column(&mut self) -> Option<usize> {
        loop {
            let Reverse((_, column)) = self.queue.pop()?;
            if self.column_counts[column].take().is_some() {
                return Some(column);
            }
        }
    }

    /// Adds the etas of a column, and returns the row on which it pivots.
    fn eliminate(&mut self, column: &[Entry]) -> Option<usize> {
        for entry in column {
            self.row_counts[entry.at] = self.row_counts[entry.at].saturating_sub(1);
        }
        let (above, below): (Vec<_>, Vec<_>) =
            self.through_lower(column).into_iter().partition(|entry| self.used[entry.at]);
        let largest = below.iter().map(|entry| entry.value.abs()).fold(0.0, f64::max);
        let stable = below.iter().filter(|entry| entry.value.abs() >= (PIVOT_THRESHOLD * largest).max(SMALLEST_PIVOT));
        let pivot = *stable.min_by_key(|entry| self.row_counts[entry.at])?;

        self.upper.push(self.factor.eta(pivot.at, pivot.value, above.into_iter()));
        if below.len() > 1 {
            let multiples = below.iter().map(|entry| Entry { at: entry.at, value: entry.value / pivot.value });
            let lower = self.factor.eta(pivot.at, 1.0, multiples);
            self.factor.etas.push(lower);
        }
        self.used[pivot.at] = true;
        for &other in &self.columns_of[pivot.at] {
            if let Some(count) = &mut self.column_counts[other] {
                *count -= 1;
                self.queue.push(Reverse((*count, other)));
            }
        }
        Some(pivot.at)
    }

    /// The nonzeros of `column` after the etas of L so far.
    fn through_lower(&mut self, column: &[Entry]) -> Vec<Entry> {
        let mut touched: Vec<usize> = column.iter().map(|entry| entry.at).collect();
        column.iter().for_each(|entry| self.dense[entry.at] = entry.value);
        self.steps += 8 * column.len() + self.factor.etas.len();
        for eta in &self.factor.etas {
            let amount = self.dense[eta.pivot];
            if amount.abs() > NEGLIGIBLE {
                self.steps += eta.entries.len();
                for entry in &self.factor.entries[eta.entries.clone()] {
                    if self.dense[entry.at] == 0.0 {
                        touched.push(entry.at);
                    }
                    self.dense[entry.at] -= entry.value * amount;
                }
            }
        }
        let entries = touched.into_iter().map(|at| Entry { at, value: std::mem::take(&mut self.dense[at]) });
        entries.filter(|entry| entry.value.abs() > NEGLIGIBLE).collect()
    }
}
