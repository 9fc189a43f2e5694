//! How much memory and work a model stands for.

use crate::model::constraint::Constraint;
use crate::model::domain::Domain;
use crate::model::memory::{ALLOCATION_BYTES, shared_bytes};
use crate::model::problem::{ConstraintId, Model};
use crate::model::rule::{Predicate, Rule, Successors};
use crate::model::variable::Operand;
use search_support::StopReason;
use search_support::meter::Meter;
use std::sync::Arc;

impl Rule {
    /// The number of variables and constants that it lists, apart from data that clones share.
    pub fn width(&self) -> usize {
        match self {
            Self::Linear(comparison, _) => comparison.expr.terms.len() + 1,
            Self::Clause(literals) | Self::AtMostOne(literals) | Self::ExactlyOne(literals) => literals.len(),
            Self::Member(..) | Self::Abs(_) | Self::Lookup { .. } => 2,
            Self::Arithmetic(..) => 3,
            Self::Min(items, _) | Self::Max(items, _) | Self::Element { items, .. } => items.len() + 2,
            Self::AllDifferent(terms, _) => terms.len(),
            Self::Predicate(Predicate { vars, .. })
            | Self::Table(vars, _)
            | Self::Regular(vars, _)
            | Self::Circuit(Successors { vars, .. })
            | Self::Subcircuit(Successors { vars, .. })
            | Self::Custom(vars, _) => vars.len(),
            Self::Inverse([forward, backward]) => forward.vars.len() + backward.vars.len(),
            Self::Cumulative(tasks, _) | Self::Disjunctive(tasks) => 4 * tasks.len() + 1,
            Self::Alternative(_, options) => 4 * (options.len() + 1),
            Self::Diffn(rectangles) => 4 * rectangles.len(),
            Self::BinPacking(packing) => packing.items.len() + packing.amounts.len(),
            Self::Routes(network) => 2 * network.legs.len(),
            Self::Lex { a, b, .. } => a.len() + b.len(),
            Self::Cardinality(vars, counts) => vars.len() + 2 * counts.len(),
            Self::Connected(edges) => 2 * edges.len(),
        }
    }

    /// The rough work of asking whether it [`holds`](Self::holds).
    pub fn checking_work(&self) -> u64 {
        let steps = match self {
            Self::Table(_, rows) => rows.len() / 4,
            Self::Element { .. } => 0,
            Self::Diffn(rectangles) => rectangles.len().saturating_pow(2),
            Self::Routes(_) => 4 * self.width(),
            Self::Regular(vars, automaton) if !automaton.is_deterministic() => vars.len() * automaton.symbols().len(),
            _ => self.width(),
        };
        1 + steps as u64
    }

    /// What a clone of it takes.
    fn own_bytes(&self) -> usize {
        size_of::<Self>() + ALLOCATION_BYTES + self.width() * size_of::<Operand>()
    }

    /// What it takes, with its share of data that it has in common with others.
    pub fn bytes(&self) -> usize {
        let shared = match self {
            Self::Member(_, values, _) => values.bytes(),
            Self::Lookup { constants, .. } => shared_bytes(constants),
            Self::Table(vars, rows) => {
                let row = size_of::<Box<[i64]>>() + ALLOCATION_BYTES + vars.len() * size_of::<i64>();
                rows.len() * row / Arc::strong_count(rows)
            }
            Self::Regular(_, automaton) => automaton.bytes(),
            _ => 0,
        };
        self.own_bytes() + shared
    }
}

impl Model {
    /// Roughly how many bytes the model holds.
    ///
    /// A budget's memory limit covers what a search makes, not the model that it is given. To limit both, take this
    /// from the limit.
    ///
    /// ```
    /// let (model, _rows) = csp::queens(1000);
    /// let budget = csp::Budget::default().with_memory_limit((16 << 20) - model.memory_use());
    /// assert!(model.solver().min_conflicts_with(&budget).is_found());
    /// ```
    pub fn memory_use(&self) -> usize {
        let domains = self.domains.iter().map(Domain::bytes);
        let constraints = self.constraints.iter().map(|constraint| constraint.0.bytes());
        let names = self.names.values().map(|name| size_of::<(ConstraintId, String)>() + name.len());
        domains.chain(constraints).chain(names).sum()
    }

    /// A copy without names, for a search to change or keep. It has the constraints that `keep` accepts, and room for
    /// one more definition. Its size is added to `held`, the bytes that the search holds already.
    pub(crate) fn working_copy(
        &self,
        keep: impl Fn(ConstraintId) -> bool,
        held: &mut usize,
        meter: &mut Meter,
    ) -> Result<Self, StopReason> {
        *held += size_of_val(&self.domains[..]) + size_of_val(&self.constraints[..]) + size_of_val(&self.unbounded[..]);
        meter.check_memory(*held)?;
        let mut domains = Vec::with_capacity(self.domains.len() + 1);
        domains.extend_from_slice(&self.domains);
        let mut constraints = Vec::with_capacity(self.constraints.len() + 1);
        for (_, constraint) in self.constraints().filter(|&(id, _)| keep(id)) {
            *held += constraint.0.own_bytes() - size_of::<Constraint>();
            meter.check_memory(*held)?;
            meter.spend(1 + constraint.0.width() as u64 / 16)?;
            constraints.push(constraint.clone());
        }
        Ok(Self { domains, constraints, unbounded: self.unbounded.clone(), names: Default::default(), mark: self.mark })
    }
}
