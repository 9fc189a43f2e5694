//! The view through which a propagator explains itself.

use crate::model::store::domains::Domains;
use crate::model::store::history::{History, Reason, StepId};
use crate::model::variable::{IntVar, Literal, Relation};

/// The domains as they were just before a change, and the literals so far given as the reason for it.
///
/// See [`Propagator::explain`](crate::Propagator::explain), and the [guide](crate::guide::propagators) for an example.
#[derive(Debug)]
pub struct Explanation<'a> {
    now: &'a Domains,
    history: &'a History,
    time: StepId,
    literals: &'a mut Vec<Literal>,
}

impl<'a> Explanation<'a> {
    pub(crate) fn new(now: &'a Domains, history: &'a History, time: StepId, literals: &'a mut Vec<Literal>) -> Self {
        Self { now, history, time, literals }
    }

    /// The domains at the root, which may be that of a subproblem: what is derived from them must not be kept.
    pub(crate) fn root(&self) -> &'a Domains {
        &self.history.root
    }

    /// What was known of the bounds of `var`, latest first.
    fn known(&self, var: IntVar) -> impl Iterator<Item = Literal> + use<'a> {
        let time = self.time;
        self.history.bound_steps(var).filter(move |&(id, _)| id < time).map(|(_, step)| step.literal)
    }

    fn is_unchanged(&self, var: IntVar) -> bool {
        self.history.bound_steps(var).next().is_none_or(|(id, _)| id < self.time)
    }

    /// The least value that `var` had.
    pub fn min(&self, var: IntVar) -> i64 {
        if self.now.min(var) == self.root().min(var) || self.is_unchanged(var) {
            return self.now.min(var);
        }
        let bound = self.known(var).find(|known| matches!(known.relation, Relation::AtLeast | Relation::Equal));
        bound.map_or(self.root().min(var), |known| known.value)
    }

    /// The greatest value that `var` had.
    pub fn max(&self, var: IntVar) -> i64 {
        if self.now.max(var) == self.root().max(var) || self.is_unchanged(var) {
            return self.now.max(var);
        }
        let bound = self.known(var).find_map(|known| match known.relation {
            Relation::LessThan => Some(known.value - 1),
            Relation::Equal => Some(known.value),
            _ => None,
        });
        bound.unwrap_or(self.root().max(var))
    }

    /// Whether `var` could take `value`.
    pub fn contains(&self, var: IntVar, value: i64) -> bool {
        self.now.contains(var, value)
            || self.history.cause(self.history.normalised(var.is_not(value))).is_some_and(|id| id >= self.time)
    }

    /// Keeps what `add` adds only if all of it was true, and says whether it was.
    pub(crate) fn try_adding(&mut self, add: impl FnOnce(&mut Self)) -> bool {
        let start = self.literals.len();
        add(self);
        let was_true = |&literal: &Literal| {
            self.now.is_true(literal)
                && self.history.cause(self.history.normalised(literal)).is_none_or(|id| id < self.time)
        };
        let all_true = self.literals[start..].iter().all(was_true);
        if !all_true {
            self.literals.truncate(start);
        }
        all_true
    }

    /// Adds a literal, which must have been true.
    #[inline]
    pub fn add(&mut self, literal: Literal) {
        self.literals.push(literal);
    }

    /// Adds the bounds that `var` had.
    pub fn add_bounds(&mut self, var: IntVar) {
        match (self.min(var), self.max(var)) {
            (min, max) if min == max => self.add(var.is(min)),
            (min, max) => self.extend([var.is_at_least(min), var.is_at_most(max)]),
        }
    }

    /// Adds the bounds that `var` had, and the values missing between them.
    pub fn add_domain(&mut self, var: IntVar) {
        self.add_bounds(var);
        let inside = self.min(var)..self.max(var);
        let (history, time) = (self.history, self.time);
        let holes = history.hole_steps(var).filter(|&(id, step)| id < time && inside.contains(&step.literal.value));
        self.extend(holes.map(|(_, step)| step.literal));
    }
}

impl Extend<Literal> for Explanation<'_> {
    #[inline]
    fn extend<I: IntoIterator<Item = Literal>>(&mut self, literals: I) {
        self.literals.extend(literals);
    }
}

impl History {
    /// Keeps the literals that `why` gives.
    pub(super) fn list(&mut self, domains: &Domains, why: impl FnOnce(&mut Explanation<'_>)) -> Reason {
        if self.reasons_left == 0 {
            return Reason::AllDecisions;
        }
        let start = self.listed.len() as u32;
        if !self.is_at_root() {
            let mut listed = std::mem::take(&mut self.listed);
            why(&mut Explanation::new(domains, self, self.now(), &mut listed));
            self.reasons_left -= u64::from(listed.len() > start as usize + 1);
            self.listed = listed;
        }
        Reason::Listed(start, self.listed.len() as u32)
    }
}
