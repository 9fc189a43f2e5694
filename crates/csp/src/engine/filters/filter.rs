//! What the engine asks of a filter.
//!
//! A filter must be sound, and must fail when all its variables are fixed to values that break its constraint. It may
//! not assume that its variables are distinct, unless it says so. It gives the reason for a change either at once,
//! through `Store::enforce_because`, or on demand, through [`Filter::explain`].

use crate::engine::filters::inequality::{Bound, Inequality};
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::{IntVar, Literal, Relation};

pub(crate) trait Filter: Send {
    /// Names the changes after which the filter should run.
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event));

    fn run(&mut self, store: &mut Store) -> Filtered;

    /// As [`Propagator::explain`](crate::Propagator::explain), for changes that were made without a reason.
    fn explain(&self, _literal: Option<Literal>, why: &mut Explanation<'_>) {
        self.subscribe(&mut |var, event| {
            if event == Event::Domain { why.add_domain(var) } else { why.add_bounds(var) }
        });
    }

    /// Adds linear inequalities that follow from the constraint at this node, and may be what moves `bound`. The engine
    /// looks for cycles among them.
    fn inequalities(&self, _bound: Bound, _store: &Store, _out: &mut Vec<Inequality>) {}

    /// The order of two variables that it enforces under a condition, if that is what it does.
    fn precedence(&self) -> Option<Precedence> {
        None
    }

    /// The rough work of one run, in steps of some tens of nanoseconds. Cheap filters run first.
    fn cost(&self) -> usize {
        1
    }

    /// The size of its tables, where they can be much larger than the constraint as stated.
    fn bytes(&self) -> usize {
        0
    }
}

/// If `condition` is true, one of `times` comes some way after the other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Precedence {
    pub condition: Literal,
    pub times: [IntVar; 2],
}

pub(crate) type Filtered = Result<Status, Conflict>;

/// What a run says about the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// The filter's own changes may let it prune more.
    Unsettled,
    /// Only changes by others can.
    Settled,
    /// The constraint holds whatever happens below this node.
    Entailed,
}

/// A kind of change to a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Min,
    Max,
    Bounds,
    Domain,
    Fixed,
}

impl Event {
    /// The changes that can make `literal` true.
    pub fn making_true(literal: Literal) -> Self {
        match literal.relation {
            Relation::AtLeast => Self::Min,
            Relation::LessThan => Self::Max,
            Relation::Equal => Self::Fixed,
            Relation::NotEqual => Self::Domain,
        }
    }
}

/// The literal under which a constraint applies, if it does not always.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Condition(pub Option<Literal>);

impl Condition {
    pub(super) fn subscribe(self, to: &mut dyn FnMut(IntVar, Event)) {
        if let Some(literal) = self.0 {
            to(literal.var, Event::making_true(literal));
        }
    }

    /// `None` while it is undecided.
    #[inline]
    pub(super) fn truth(self, store: &Store) -> Option<bool> {
        match self.0 {
            Some(literal) if store.is_false(literal) => Some(false),
            Some(literal) if !store.is_true(literal) => None,
            _ => Some(true),
        }
    }

    /// The constraint is false, for the reason that `why` gives.
    #[inline]
    pub(super) fn refute(self, store: &mut Store, why: impl FnOnce(&mut Explanation<'_>)) -> Filtered {
        match self.0 {
            Some(literal) => store.enforce_because(!literal, why).map(|()| Status::Entailed),
            None => Err(store.fail_because(why)),
        }
    }
}
