//! What the searches have seen, kept for the author in case they stop.

use crate::model::ids::{List, RuleId};
use crate::model::turn::Turn;
use crate::model::world::Model;
use itertools::Itertools;
use std::cmp::Reverse;

pub(super) struct Census {
    pub states: u64,
    /// The line to the state that seemed nearest to a win, and the estimate there.
    pub nearest: Option<(Vec<Turn>, u32)>,
    /// In how many of the turns that led somewhere each rule fired.
    firings: List<RuleId, u64>,
}

impl Census {
    pub fn new(model: &Model) -> Self {
        Self { states: 0, nearest: None, firings: model.rules.map(|_, _| 0) }
    }

    pub fn visit(&mut self, estimate: u32, line: &[Turn]) {
        if self.nearest.as_ref().is_none_or(|&(_, least)| estimate < least) {
            self.nearest = Some((line.to_vec(), estimate));
        }
    }

    /// Counts a turn that led to another state.
    pub fn count(&mut self, fired: &[RuleId]) {
        self.states += 1;
        fired.iter().for_each(|&rule| self.firings[rule] += 1);
    }

    /// The rules with effects that had a part in at least one turn in twenty, the busiest first.
    pub fn busiest(&self, model: &Model) -> Vec<RuleId> {
        const MOST: usize = 5;
        let is_busy = |&rule: &RuleId| model.rules[rule].has_effects() && self.firings[rule] * 20 > self.states;
        self.firings.ids().filter(is_busy).sorted_by_key(|&rule| Reverse(self.firings[rule])).take(MOST).collect()
    }
}
