//! The partial assignment: each literal's value, and the trail of why and when it was set.

use crate::engine::cdcl::literal::{Literal, Variable};

/// Where a clause starts in the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClauseId(pub u32);

/// The order lets propagation pass over a clause with one comparison: see [`Assignment::satisfying`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Value {
    False,
    Unset,
    /// Unset, and not in the decision domain.
    Outside,
    True,
}

/// How a variable was last set.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Setting {
    pub level: u32,
    /// `None` for a decision or an assumption. It is not kept up to date at level 0, where nothing reads it.
    pub reason: Option<ClauseId>,
    /// It outlasts backtracking, so it is both the saved phase and the model.
    pub phase: bool,
}

#[derive(Debug, Default)]
pub(super) struct Assignment {
    /// By literal.
    values: Vec<Value>,
    settings: Vec<Setting>,
    trail: Vec<Literal>,
    /// Where each decision level starts on the trail.
    level_starts: Vec<usize>,
    /// How much of the trail has been propagated.
    propagated: usize,
}

impl Assignment {
    pub(super) fn variable_count(&self) -> usize {
        self.settings.len()
    }

    pub(super) fn add_variable(&mut self) -> Variable {
        self.values.extend([Value::Unset; 2]);
        self.settings.push(Setting::default());
        Variable::new(self.settings.len() - 1)
    }

    #[inline]
    pub(super) fn value(&self, literal: Literal) -> Value {
        self.values[literal.index()]
    }

    #[inline]
    pub(super) fn setting(&self, variable: Variable) -> Setting {
        self.settings[variable.index()]
    }

    #[inline]
    pub(super) fn level(&self) -> usize {
        self.level_starts.len()
    }

    /// The least value that lets propagation pass over a clause. What is set at level 0 holds in later calls, which
    /// have other domains, so there the domain does not count.
    pub(super) fn satisfying(&self) -> Value {
        if self.level() == 0 { Value::True } else { Value::Outside }
    }

    /// The literals above level 0, oldest first.
    pub(super) fn tentative(&self) -> &[Literal] {
        &self.trail[self.level_starts.first().copied().unwrap_or(self.trail.len())..]
    }

    pub(super) fn open_level(&mut self) {
        self.level_starts.push(self.trail.len());
    }

    #[inline]
    pub(super) fn set(&mut self, literal: Literal, reason: Option<ClauseId>) {
        self.values[literal.index()] = Value::True;
        self.values[(!literal).index()] = Value::False;
        let level = self.level() as u32;
        self.settings[literal.variable().index()] = Setting { level, reason, phase: !literal.is_negated() };
        self.trail.push(literal);
    }

    #[inline]
    pub(super) fn next_to_propagate(&mut self) -> Option<Literal> {
        let literal = *self.trail.get(self.propagated)?;
        self.propagated += 1;
        Some(literal)
    }

    /// Undoes the levels above `level`, and tells `released` of each variable.
    pub(super) fn backtrack(&mut self, level: usize, mut released: impl FnMut(Variable)) {
        let Some(&start) = self.level_starts.get(level) else { return };
        for literal in self.trail.drain(start..) {
            self.values[literal.index()] = Value::Unset;
            self.values[(!literal).index()] = Value::Unset;
            released(literal.variable());
        }
        self.level_starts.truncate(level);
        self.propagated = self.propagated.min(start);
    }

    /// Takes back a literal of level 0, if it is set. Nothing may have followed from it.
    pub(super) fn retract(&mut self, literal: Literal) {
        if self.value(literal) == Value::True {
            self.values[literal.index()] = Value::Unset;
            self.values[(!literal).index()] = Value::Unset;
            self.trail.retain(|&other| other != literal);
            // Propagating a literal twice does no harm.
            self.propagated = self.propagated.saturating_sub(1);
        }
    }

    /// Gives both literals of a variable the value `new` if the variable has the value `old`, and says whether it had.
    #[inline]
    pub(super) fn replace(&mut self, variable: Variable, old: Value, new: Value) -> bool {
        let values = &mut self.values[variable.literal().index()..][..2];
        let matches = values[0] == old;
        if matches {
            values.fill(new);
        }
        matches
    }
}
