//! Writes the model's variables and literals as sums of columns, which are made as they are needed.
//!
//! Aliases share a column. A variable that is looked up in a list of constants has none: it is the sum of those
//! constants over its index's value literals. At the end, rows tie each variable to the literals of it that were used.
//!
//! Invariant: in every solution, a view has the value of what it stands for.

use crate::engine::presolve::aliases::{Aliases, is_binary, is_positive};
use crate::engine::relaxation::program::{Bounds, Column, ColumnId, OVERHEAD, Program, Row, Sum, Truth};
use crate::model::expr::LinearExpr;
use crate::model::store::domains::Domains;
use crate::model::variable::{IntVar, Literal, Relation};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// No value, and no coefficient, may be larger, so that the sums that are made of them stay far inside `i128`.
pub(super) const LARGEST_NUMBER: u64 = 1 << 40;

pub(super) struct Views<'a> {
    pub root: &'a Domains,
    pub program: Program,
    aliases: Aliases,
    ids: FxHashMap<Column, ColumnId>,
    /// By the index of a representative.
    substitutes: FxHashMap<usize, Sum>,
    /// The greatest size of the program.
    room: usize,
}

impl<'a> Views<'a> {
    pub fn new(root: &'a Domains, aliases: Aliases, room: usize) -> Self {
        let program = Program {
            columns: Vec::new(),
            root: Vec::new(),
            rows: Vec::new(),
            tours: Vec::new(),
            is_faithful: true,
            size: 0,
        };
        Self { root, program, aliases, ids: FxHashMap::default(), substitutes: FxHashMap::default(), room }
    }

    pub fn is_small(&self, var: IntVar) -> bool {
        self.root.min(var).unsigned_abs().max(self.root.max(var).unsigned_abs()) <= LARGEST_NUMBER
    }

    pub fn has_room_for(&self, terms: u64) -> bool {
        terms <= self.room.saturating_sub(self.program.size) as u64
    }

    fn column(&mut self, column: Column) -> ColumnId {
        *self.ids.entry(column).or_insert_with(|| {
            self.program.columns.push(column);
            self.program.root.push(column.bounds(self.root));
            self.program.size += OVERHEAD;
            ColumnId::new(self.program.columns.len() - 1)
        })
    }

    pub fn literal(&mut self, literal: Literal) -> Truth {
        let literal = self.aliases.resolved(literal, self.root);
        if self.root.is_true(literal) || self.root.is_false(literal) {
            return Truth { column: None, is_negated: self.root.is_true(literal) };
        }
        let is_negated = !is_positive(literal);
        Truth { column: Some(self.column(Column::Indicator(if is_negated { !literal } else { literal }))), is_negated }
    }

    pub fn needs_new_column(&self, literal: Literal) -> bool {
        let literal = self.aliases.resolved(literal, self.root);
        let column = Column::Indicator(if is_positive(literal) { literal } else { !literal });
        !self.root.is_true(literal) && !self.root.is_false(literal) && !self.ids.contains_key(&column)
    }

    /// The number of `literals` that are true.
    pub fn count(&mut self, literals: impl IntoIterator<Item = Literal>) -> Sum {
        self.weighted(literals.into_iter().map(|literal| (literal, 1)))
    }

    pub fn weighted(&mut self, literals: impl IntoIterator<Item = (Literal, i128)>) -> Sum {
        let mut sum = Sum::default();
        literals.into_iter().for_each(|(literal, weight)| sum.add_truth(self.literal(literal), weight));
        sum
    }

    /// Adds a multiple of `var`, which is small, to `sum`.
    pub fn add_variable(&mut self, sum: &mut Sum, var: IntVar, factor: i128) {
        let var = self.aliases.representative(var);
        let (min, max) = self.root.bounds(var);
        if let Some(substitute) = self.substitutes.get(&var.index()) {
            sum.add(substitute, factor);
        } else if max - min > 1 {
            sum.terms.push((self.column(Column::Integer(var)), factor));
        } else {
            sum.constant += factor * i128::from(min);
            sum.add_truth(self.literal(var.is_at_least(min + 1)), factor);
        }
    }

    /// `None` if its numbers are too large, or there is no room for it.
    pub fn expression(&mut self, expr: &LinearExpr) -> Option<Sum> {
        let mut sum = Sum::constant(expr.constant);
        for &(var, coefficient) in &expr.terms {
            let fits = coefficient.unsigned_abs() <= LARGEST_NUMBER && self.is_small(var);
            if !fits || !self.has_room_for(sum.terms.len() as u64) {
                return None;
            }
            self.add_variable(&mut sum, var, coefficient.into());
        }
        Some(sum)
    }

    /// States that `var`, which is small, equals `sum`.
    pub fn define(&mut self, var: IntVar, mut sum: Sum) {
        let var = self.aliases.representative(var);
        if self.root.is_fixed(var) || is_binary(var, self.root) || self.has_view(var) {
            self.add_variable(&mut sum, var, -1);
            self.require_zero(sum);
        } else {
            self.program.size += OVERHEAD + sum.terms.len();
            self.substitutes.insert(var.index(), sum);
        }
    }

    fn has_view(&self, var: IntVar) -> bool {
        self.substitutes.contains_key(&var.index()) || self.ids.contains_key(&Column::Integer(var))
    }

    /// Adds `sum ≤ 0`.
    pub fn require(&mut self, sum: Sum) {
        self.push(Row::inequality(sum, &self.program.root));
    }

    pub fn require_zero(&mut self, sum: Sum) {
        self.push(Row::equation(sum, &self.program.root));
    }

    fn push(&mut self, row: Option<Row>) {
        self.program.size += row.as_ref().map_or(0, |row| OVERHEAD + row.terms.len());
        self.program.rows.extend(row);
    }

    /// Adds the rows that tie variables to their literals. They are a few times the size of the columns.
    pub fn finish(mut self) -> Program {
        let indicators = self.program.columns.iter().filter_map(|column| match *column {
            Column::Indicator(literal) if !is_binary(literal.var, self.root) => Some(literal),
            _ => None,
        });
        for literals in indicators.sorted().collect_vec().chunk_by(|a, b| a.var == b.var) {
            let var = literals[0].var;
            let values_of =
                |relation| literals.iter().filter(|it| it.relation == relation).map(|it| it.value).collect_vec();
            let (values, thresholds) = (values_of(Relation::Equal), values_of(Relation::AtLeast));
            self.link_values(var, &values);
            self.link_thresholds(var, &thresholds, &values);
        }
        self.program
    }

    fn bounds(&self, var: IntVar) -> Bounds {
        Column::Integer(var).bounds(self.root)
    }

    fn link_values(&mut self, var: IntVar, values: &[i64]) {
        let is_complete = values.len() as u64 == self.root.size(var);
        let mut taken = self.count(values.iter().map(|&value| var.is(value)));
        taken.constant -= 1;
        if is_complete {
            self.require_zero(taken)
        } else {
            self.require(taken)
        }
        if values.is_empty() || !self.has_view(var) {
            return;
        }
        let Bounds { lower, upper } = self.bounds(var);
        let mut floor = self.weighted(values.iter().map(|&value| (var.is(value), i128::from(value - lower))));
        floor.constant += i128::from(lower);
        self.add_variable(&mut floor, var, -1);
        if is_complete {
            return self.require_zero(floor);
        }
        self.require(floor);
        self.require_below(var, values.iter().map(|&value| (var.is(value), i128::from(upper - value))));
    }

    /// `var` is below its upper bound by at least the weights of the true literals.
    fn require_below(&mut self, var: IntVar, drops: impl IntoIterator<Item = (Literal, i128)>) {
        let mut ceiling = self.weighted(drops);
        ceiling.constant -= i128::from(self.root.max(var));
        self.add_variable(&mut ceiling, var, 1);
        self.require(ceiling);
    }

    fn link_thresholds(&mut self, var: IntVar, thresholds: &[i64], values: &[i64]) {
        if values.len() as u64 == self.root.size(var) && self.has_room_for((thresholds.len() * values.len()) as u64) {
            for &threshold in thresholds {
                let mut above =
                    self.count(values.iter().filter(|&&value| value >= threshold).map(|&value| var.is(value)));
                above.add_truth(self.literal(var.is_at_least(threshold)), -1);
                self.require_zero(above);
            }
            return;
        }
        for (&low, &high) in thresholds.iter().tuple_windows() {
            let order = self.weighted([(var.is_at_least(high), 1), (var.is_at_least(low), -1)]);
            self.require(order);
        }
        if thresholds.is_empty() || !self.has_view(var) {
            return;
        }
        let Bounds { lower, upper } = self.bounds(var);
        let rises = [lower].into_iter().chain(thresholds.iter().copied()).tuple_windows();
        let mut floor = self.weighted(rises.map(|(low, high)| (var.is_at_least(high), i128::from(high - low))));
        floor.constant += i128::from(lower);
        self.add_variable(&mut floor, var, -1);
        self.require(floor);
        let drops = thresholds.iter().copied().chain([upper + 1]).tuple_windows();
        self.require_below(var, drops.map(|(low, high)| (!var.is_at_least(low), i128::from(high - low))));
    }
}
