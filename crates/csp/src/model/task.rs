//! What the scheduling constraints place in time.

use crate::model::variable::{IntVar, Literal, Operand};

/// Something that runs from `start` up to, but not including, `start + duration`.
///
/// Tasks go into [`Constraint::cumulative`](crate::Constraint::cumulative) and
/// [`Constraint::disjunctive`](crate::Constraint::disjunctive). [`when`](Self::when) makes one optional, and
/// [`Constraint::alternative`](crate::Constraint::alternative) chooses among optional ones.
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
    /// `None` if it is always present.
    pub(crate) presence: Option<Literal>,
}

impl Task {
    /// A task that uses one unit of a resource.
    pub fn new(start: impl Into<Operand>, duration: impl Into<Operand>) -> Self {
        Self { start: start.into(), duration: duration.into(), usage: Operand::Constant(1), presence: None }
    }

    /// The task, using this much of the resource while it runs.
    pub fn with_usage(self, usage: impl Into<Operand>) -> Self {
        Self { usage: usage.into(), ..self }
    }

    /// The task, present only if `presence` is true. This replaces any earlier condition.
    ///
    /// An absent task uses nothing, and its start is free. On a resource its duration and usage are still at least 0.
    ///
    /// ```
    /// use csp::{Constraint, Model, Task};
    ///
    /// let mut model = Model::new();
    /// // Talks of 3, 4 and 5 hours compete for a day of 8.
    /// let [short, middle, long] = [(); 3].map(|()| model.bool_var());
    /// let mut talk = |hours: i64| Task::new(model.int_var(0..=8 - hours), hours);
    /// let talks = [talk(3).when(short), talk(4).when(middle), talk(5).when(long)];
    /// model.post(Constraint::disjunctive(talks))?;
    /// let best = model.maximize(3 * short + 4 * middle + 5 * long)?.into_result()?;
    /// assert_eq!((best.objective, best.solution[middle]), (8, false));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn when(self, presence: impl Into<Literal>) -> Self {
        Self { presence: Some(presence.into()), ..self }
    }

    pub(crate) fn operands(&self) -> [Operand; 3] {
        [self.start, self.duration, self.usage]
    }

    /// Each variable as often as it occurs.
    pub(crate) fn mentions(&self) -> impl Iterator<Item = IntVar> + use<> {
        self.operands().into_iter().filter_map(Operand::variable).chain(self.presence.map(Literal::variable))
    }

    pub(crate) fn is_present(&self, values: &[i64]) -> bool {
        self.presence.is_none_or(|literal| literal.holds_for(values[literal.var.index()]))
    }
}
