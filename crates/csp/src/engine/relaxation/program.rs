//! An integer program: columns that are quantities of the model, and rows with integer coefficients.
//!
//! Invariant: every solution within the root's domains satisfies every row. No row's terms total more than
//! [`LARGEST_SUM`], so floats hold a row exactly, and thousands of large multiples of rows add up in `i128`.

use crate::model::store::domains::Domains;
use crate::model::variable::{IntVar, Literal};
use num_integer::Integer;

pub(super) const LARGEST_SUM: i128 = 1 << 50;
/// A value within this of an integer counts as that integer.
pub(super) const INTEGRALITY: f64 = 1e-5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ColumnId(u32);

impl ColumnId {
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Column {
    Integer(IntVar),
    /// 1 if the literal is true, and otherwise 0.
    Indicator(Literal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub lower: i64,
    pub upper: i64,
}

impl Bounds {
    pub fn span(self) -> i64 {
        self.upper - self.lower
    }

    pub fn magnitude(self) -> i64 {
        self.lower.abs().max(self.upper.abs())
    }

    /// The bound at which a term with this coefficient is least.
    pub fn lowering(self, coefficient: i128) -> i64 {
        if coefficient > 0 { self.lower } else { self.upper }
    }

    /// The least value of a term with this coefficient.
    pub fn least(self, coefficient: i128) -> i128 {
        coefficient * i128::from(self.lowering(coefficient))
    }
}

impl Column {
    #[inline]
    pub fn bounds(self, domains: &Domains) -> Bounds {
        match self {
            Self::Integer(var) => Bounds { lower: domains.min(var), upper: domains.max(var) },
            Self::Indicator(literal) => {
                Bounds { lower: domains.is_true(literal).into(), upper: (!domains.is_false(literal)).into() }
            }
        }
    }

    /// For an indicator, `value` is 1.
    pub fn at_least(self, value: i64) -> Literal {
        match self {
            Self::Integer(var) => var.is_at_least(value),
            Self::Indicator(literal) => literal,
        }
    }

    /// For an indicator, `value` is 0.
    pub fn at_most(self, value: i64) -> Literal {
        !self.at_least(value + 1)
    }
}

/// 1 or 0: a column or the constant 0, perhaps taken from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Truth {
    pub column: Option<ColumnId>,
    pub is_negated: bool,
}

impl Truth {
    pub fn value(self, point: &[f64]) -> f64 {
        let value = self.column.map_or(0.0, |column| point[column.index()]);
        if self.is_negated { 1.0 - value } else { value }
    }
}

/// `Σ terms + constant`. As an inequality, it is at most 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Sum {
    pub terms: Vec<(ColumnId, i128)>,
    pub constant: i128,
}

impl Sum {
    pub fn constant(constant: impl Into<i128>) -> Self {
        Self { terms: Vec::new(), constant: constant.into() }
    }

    pub fn add(&mut self, other: &Self, factor: i128) {
        self.terms.extend(other.terms.iter().map(|&(column, coefficient)| (column, factor * coefficient)));
        self.constant += factor * other.constant;
    }

    pub fn add_truth(&mut self, truth: Truth, factor: i128) {
        self.terms.extend(truth.column.map(|column| (column, if truth.is_negated { -factor } else { factor })));
        self.constant += if truth.is_negated { factor } else { 0 };
    }

    /// Adds a multiple of a column's distance from `origin`.
    pub fn add_shifted(&mut self, column: ColumnId, origin: i64, factor: i128) {
        self.terms.push((column, factor));
        self.constant -= factor * i128::from(origin);
    }

    /// With each column once, in order, and none that is fixed.
    pub fn simplified(mut self, bounds: &[Bounds]) -> Self {
        self.terms.sort_by_key(|&(column, _)| column);
        self.terms.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            kept.1 += if is_same { later.1 } else { 0 };
            is_same
        });
        self.terms.retain(|&(column, coefficient)| {
            let bounds = bounds[column.index()];
            self.constant += if bounds.span() == 0 { bounds.least(coefficient) } else { 0 };
            bounds.span() > 0 && coefficient != 0
        });
        self
    }

    /// Whether it keeps within [`LARGEST_SUM`].
    pub fn is_small(&self, bounds: &[Bounds]) -> bool {
        let size = |&(column, coefficient): &(ColumnId, i128)| {
            coefficient.abs().saturating_mul(bounds[column.index()].magnitude().max(1).into())
        };
        self.terms.iter().map(size).fold(self.constant.abs(), i128::saturating_add) <= LARGEST_SUM
    }

    pub fn least(&self, bounds: &[Bounds]) -> i128 {
        self.constant + self.terms.iter().map(|&(column, factor)| bounds[column.index()].least(factor)).sum::<i128>()
    }

    pub fn most(&self, bounds: &[Bounds]) -> i128 {
        self.constant - self.terms.iter().map(|&(column, factor)| bounds[column.index()].least(-factor)).sum::<i128>()
    }
}

/// `lower ≤ Σ terms ≤ upper`. In an inequality, `lower` is only what the columns' bounds imply.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// In the order of their columns.
    pub terms: Vec<(ColumnId, i64)>,
    pub lower: i64,
    pub upper: i64,
}

impl Row {
    /// `sum ≤ 0`, unless the `root` bounds settle it or it is too large.
    pub fn inequality(sum: Sum, root: &[Bounds]) -> Option<Self> {
        let sum = Some(sum.simplified(root)).filter(|sum| sum.is_small(root) && sum.most(root) > 0)?;
        Self::divided(&sum, sum.least(root))
    }

    /// `sum = 0`, unless it is empty or too large.
    pub fn equation(sum: Sum, root: &[Bounds]) -> Option<Self> {
        Self::divided(&Some(sum.simplified(root)).filter(|sum| sum.is_small(root))?, 0)
    }

    /// `least ≤ sum ≤ 0`, divided by the coefficients' greatest common divisor and rounded inward.
    fn divided(sum: &Sum, least: i128) -> Option<Self> {
        let divisor = sum.terms.iter().fold(0, |divisor: i64, &(_, factor)| match divisor {
            1 => 1,
            _ => divisor.gcd(&(factor as i64)),
        });
        let upper = (-sum.constant as i64).checked_div_euclid(divisor)?;
        let lower = Integer::div_ceil(&((least - sum.constant) as i64), &divisor);
        let terms = sum.terms.iter().map(|&(column, factor)| (column, factor as i64 / divisor)).collect();
        (lower <= upper).then_some(Self { terms, lower, upper })
    }

    pub fn is_equation(&self) -> bool {
        self.lower == self.upper
    }

    pub fn coefficient(&self, column: ColumnId) -> i64 {
        self.terms.binary_search_by_key(&column, |&(other, _)| other).map_or(0, |at| self.terms[at].1)
    }

    /// The terms less the upper bound if `sign` is 1, and the lower bound less the terms if it is -1.
    pub fn side(&self, sign: i128) -> Sum {
        let terms = self.terms.iter().map(|&(column, coefficient)| (column, sign * i128::from(coefficient))).collect();
        Sum { terms, constant: -sign * i128::from(if sign > 0 { self.upper } else { self.lower }) }
    }

    pub fn activity(&self, point: &[f64]) -> f64 {
        self.terms.iter().map(|&(column, coefficient)| coefficient as f64 * point[column.index()]).sum()
    }

    /// The distance from `point` to the row; 0 if it satisfies the row.
    pub fn violation(&self, point: &[f64]) -> f64 {
        let activity = self.activity(point);
        let excess = (activity - self.upper as f64).max(self.lower as f64 - activity);
        if excess > 0.0 { excess / self.length() } else { 0.0 }
    }

    pub fn length(&self) -> f64 {
        self.terms.iter().map(|&(_, coefficient)| coefficient as f64 * coefficient as f64).sum::<f64>().sqrt()
    }

    /// Moves the columns that are fixed at the root into the bounds.
    pub fn drop_fixed(&mut self, root: &[Bounds]) {
        self.terms.retain(|&(column, coefficient)| {
            let bounds = root[column.index()];
            let fixed = if bounds.span() == 0 { coefficient * bounds.lower } else { 0 };
            self.lower -= fixed;
            self.upper -= fixed;
            bounds.span() > 0
        });
    }
}

/// An edge that a tour may take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Successor {
    pub node: usize,
    pub is_taken: Truth,
}

/// One tour through all nodes. Its rows against subtours are too many to list.
pub(super) struct Tour {
    /// By node.
    pub successors: Vec<Vec<Successor>>,
    /// Whether the tour may pass through node 0 any number of times.
    pub has_depot: bool,
}

pub(super) struct Program {
    pub columns: Vec<Column>,
    /// By column.
    pub root: Vec<Bounds>,
    pub rows: Vec<Row>,
    pub tours: Vec<Tour>,
    /// Whether no constraint was left out or given a large coefficient, so that the relaxation is likely to be tight.
    pub is_faithful: bool,
    /// Its terms, with [`OVERHEAD`] for each row and column.
    pub size: usize,
}

impl Program {
    /// Makes a constant of a column that is in no row, so that a change to its variable calls for no new solve.
    pub fn retire(&mut self, column: ColumnId) {
        if let Column::Integer(var) = self.columns[column.index()] {
            self.columns[column.index()] = Column::Indicator(var.is_at_least(i64::MIN));
            self.root[column.index()] = Bounds { lower: 1, upper: 1 };
        }
    }
}

/// What a row or a column takes beside its terms, counted in terms.
pub(super) const OVERHEAD: usize = 3;
