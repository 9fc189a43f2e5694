//! Decides when the relaxation is worth its work.
//!
//! It starts with a grant of steps, and always earns a small share of the rest of the search's work. Where it is tight,
//! it also earns by what it proves. With no credit left it rests until it has saved enough for a stretch of nodes.
//!
//! Invariant: a relaxation that proves nothing costs its grant, and that share. Only steps are counted, never time.

use crate::engine::presolve::effort::STEPS_PER_WORK;

/// It earns one step for this many of the rest of the search.
const SEARCH_STEPS_PER_STEP: u64 = 24;
/// What closing a node earns, in average calls.
const CALLS_PER_CLOSED_NODE: i64 = 12;
/// What it saves before it ends a rest, in average calls.
const CALLS_PER_STRETCH: i64 = 32;
/// The average cost of a call follows about this many of the latest.
const AVERAGED_CALLS: i64 = 16;

/// What a call was good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Payoff {
    Nothing,
    /// It narrowed columns, or raised the bound at the root.
    Pruned,
    /// It refuted the node, or found an integer point.
    Closed,
}

pub(super) struct Credit {
    /// In elementary steps. It never exceeds the grant, so a relaxation that stops paying soon rests.
    balance: i64,
    grant: i64,
    average_call: i64,
    is_resting: bool,
    /// The search's work when it was last counted.
    counted_work: u64,
}

impl Credit {
    pub fn new(grant: u64, work: u64) -> Self {
        Self { balance: grant as i64, grant: grant as i64, average_call: 0, is_resting: false, counted_work: work }
    }

    /// The steps that a call may take now that the search has done `work`, unless the relaxation rests.
    pub fn allowance(&mut self, work: u64) -> Option<u64> {
        let searched = work.saturating_sub(std::mem::replace(&mut self.counted_work, work));
        self.earn((searched.saturating_mul(STEPS_PER_WORK) / SEARCH_STEPS_PER_STEP).min(self.grant as u64) as i64);
        let needed = if self.is_resting { (CALLS_PER_STRETCH * self.average_call).min(self.grant / 2) } else { 0 };
        self.is_resting = self.balance <= needed;
        (!self.is_resting).then(|| self.balance.max(self.average_call) as u64)
    }

    /// Accounts for a call of `steps`, after which the search has done `work`.
    pub fn settle(&mut self, steps: u64, payoff: Payoff, work: u64) {
        let steps = steps as i64;
        self.counted_work = work;
        self.average_call += (steps - self.average_call) / AVERAGED_CALLS;
        self.balance -= steps;
        self.earn(match payoff {
            Payoff::Nothing => 0,
            Payoff::Pruned => steps,
            Payoff::Closed => steps + CALLS_PER_CLOSED_NODE * self.average_call,
        });
    }

    fn earn(&mut self, steps: i64) {
        self.balance = (self.balance + steps).min(self.grant);
    }
}
