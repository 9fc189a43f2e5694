//! Tells the variables of one model from those of another.
//!
//! A variable carries a mark beside its index. A model and its clones share the variables that were made before the
//! cloning, so a model knows a mark for each run of its variables.

use super::IntVar;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// The mark of the model that made a variable. It has 16 bits so that a literal stays within 16 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin(u16);

impl Origin {
    /// Of a variable that stands only for a position, and so suits every model that has as many.
    pub const ANY: Self = Self(0);

    fn fresh() -> Self {
        static ISSUED: AtomicU32 = AtomicU32::new(0);
        Self(1 + (ISSUED.fetch_add(1, Ordering::Relaxed) % u32::from(u16::MAX)) as u16)
    }

    pub fn agrees_with(self, other: Self) -> bool {
        self == other || self == Self::ANY || other == Self::ANY
    }
}

/// The marks of one model's variables.
#[derive(Debug, Default)]
pub(crate) struct Origins {
    /// The first index of each run, ascending, with its mark.
    runs: Arc<[(usize, Origin)]>,
    /// False in a clone until it makes a variable, for which it starts a run of its own.
    owns_last_run: bool,
}

impl Clone for Origins {
    fn clone(&self) -> Self {
        Self { runs: Arc::clone(&self.runs), owns_last_run: false }
    }
}

impl Origins {
    /// Makes the model's next variable.
    pub fn issue(&mut self, index: usize) -> IntVar {
        if !std::mem::replace(&mut self.owns_last_run, true) {
            self.runs = self.runs.iter().copied().chain([(index, Origin::fresh())]).collect();
        }
        self.variable(index)
    }

    pub fn variable(&self, index: usize) -> IntVar {
        let started = &self.runs[..self.runs.partition_point(|&(first, _)| first <= index)];
        IntVar::marked(index, started.last().map_or(Origin::ANY, |&(_, origin)| origin))
    }

    /// Whether `var` is one of the model's first `count` variables.
    pub fn recognises(&self, var: IntVar, count: usize) -> bool {
        var.index() < count && var.is_same_as(self.variable(var.index()))
    }
}
