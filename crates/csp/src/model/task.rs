//! What the scheduling constraints place in time.

use crate::model::variable::Operand;

/// Something that runs from `start` up to, but not including, `start + duration`.
///
/// Tasks go into [`Constraint::cumulative`](crate::Constraint::cumulative) and
/// [`Constraint::disjunctive`](crate::Constraint::disjunctive).
///
/// ```
/// use csp::{Constraint, Model, Task};
///
/// let mut model = Model::new();
/// // Each task needs two of the three workers, so they cannot overlap.
/// let [a, b] = [(); 2].map(|()| model.int_var(0..=10));
/// model.post(Constraint::cumulative([Task::new(a, 4).with_usage(2), Task::new(b, 3).with_usage(2)], 3))?;
/// assert_eq!(model.minimize(a + b)?.into_result()?.solution.values(&[a, b]), [3, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Task {
    pub(crate) start: Operand,
    pub(crate) duration: Operand,
    pub(crate) usage: Operand,
}

impl Task {
    /// A task that uses one unit of a resource.
    pub fn new(start: impl Into<Operand>, duration: impl Into<Operand>) -> Self {
        Self { start: start.into(), duration: duration.into(), usage: Operand::Constant(1) }
    }

    /// The task, using this much of the resource while it runs.
    pub fn with_usage(self, usage: impl Into<Operand>) -> Self {
        Self { usage: usage.into(), ..self }
    }

    pub(crate) fn operands(&self) -> [Operand; 3] {
        [self.start, self.duration, self.usage]
    }
}
