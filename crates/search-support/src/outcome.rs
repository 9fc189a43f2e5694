//! How a search ends.

use std::fmt;

/// The answer of a search: a witness, a proof that there is none, or a stop at a limit.
///
/// Match on it where the three cases call for different things. Where only a witness will do,
/// [`into_result`](Self::into_result) lets you use `?`.
///
/// ```
/// # use search_support::{Outcome, StopReason};
/// fn describe(outcome: Outcome<u32>) -> String {
///     match outcome {
///         Outcome::Found(moves) => format!("won in {moves} moves"),
///         Outcome::Impossible => "it cannot be won".into(),
///         Outcome::Stopped { reason, .. } => format!("undecided: {reason}"),
///     }
/// }
///
/// let stopped = Outcome::Stopped { reason: StopReason::TimeLimit, partial: () };
/// assert_eq!(describe(stopped), "undecided: the time limit was reached");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Outcome<T, P = ()> {
    /// The search found this.
    Found(T),
    /// The search covered every case, and there is none.
    Impossible,
    /// The search ended early, and proves nothing beyond `partial`.
    Stopped {
        /// The limit that was reached.
        reason: StopReason,
        /// The best result or bounds so far.
        partial: P,
    },
}

impl<T, P> Outcome<T, P> {
    /// The witness, or an error that tells a proof of impossibility from a stop. A partial result is dropped.
    ///
    /// # Errors
    /// [`NotFound::Impossible`] if there is no witness, and [`NotFound::Stopped`] if the search reached a limit.
    ///
    /// ```
    /// # use search_support::{NotFound, Outcome, StopReason};
    /// let found: Outcome<u32> = Outcome::Found(24);
    /// assert_eq!(found.into_result()?, 24);
    ///
    /// let stopped: Outcome<u32> = Outcome::Stopped { reason: StopReason::WorkLimit, partial: () };
    /// assert_eq!(stopped.into_result(), Err(NotFound::Stopped(StopReason::WorkLimit)));
    /// # Ok::<(), NotFound>(())
    /// ```
    pub fn into_result(self) -> Result<T, NotFound> {
        match self {
            Self::Found(witness) => Ok(witness),
            Self::Impossible => Err(NotFound::Impossible),
            Self::Stopped { reason, .. } => Err(NotFound::Stopped(reason)),
        }
    }

    /// Borrows the witness or the partial result, so that the outcome can be looked at and kept.
    ///
    /// ```
    /// # use search_support::{NotFound, Outcome};
    /// let outcome: Outcome<Vec<&str>> = Outcome::Found(vec!["go north", "take lamp"]);
    /// assert_eq!(outcome.as_ref().into_result()?.len(), 2);
    /// assert!(outcome.is_found());
    /// # Ok::<(), NotFound>(())
    /// ```
    pub fn as_ref(&self) -> Outcome<&T, &P> {
        match self {
            Self::Found(witness) => Outcome::Found(witness),
            Self::Impossible => Outcome::Impossible,
            Self::Stopped { reason, partial } => Outcome::Stopped { reason: *reason, partial },
        }
    }

    /// The witness, if one was found. `None` does not tell a proof of impossibility from a stop.
    pub fn found(self) -> Option<T> {
        match self {
            Self::Found(witness) => Some(witness),
            _ => None,
        }
    }

    /// Whether a witness was found.
    pub fn is_found(&self) -> bool {
        matches!(self, Self::Found(_))
    }

    /// Whether the search proved that there is no witness.
    pub fn is_impossible(&self) -> bool {
        matches!(self, Self::Impossible)
    }

    /// Why the search stopped early, if it did.
    pub fn stop_reason(&self) -> Option<StopReason> {
        match self {
            Self::Stopped { reason, .. } => Some(*reason),
            _ => None,
        }
    }

    /// Transforms the witness.
    pub fn map<U>(self, f: impl FnOnce(T) -> U) -> Outcome<U, P> {
        match self {
            Self::Found(witness) => Outcome::Found(f(witness)),
            Self::Impossible => Outcome::Impossible,
            Self::Stopped { reason, partial } => Outcome::Stopped { reason, partial },
        }
    }

    /// Transforms the partial result.
    pub fn map_partial<Q>(self, f: impl FnOnce(P) -> Q) -> Outcome<T, Q> {
        match self {
            Self::Found(witness) => Outcome::Found(witness),
            Self::Impossible => Outcome::Impossible,
            Self::Stopped { reason, partial } => Outcome::Stopped { reason, partial: f(partial) },
        }
    }
}

/// `Ok(None)` is a proof of impossibility, so a search can be written with `?`.
impl<T> From<Result<Option<T>, StopReason>> for Outcome<T> {
    fn from(result: Result<Option<T>, StopReason>) -> Self {
        match result {
            Ok(Some(witness)) => Self::Found(witness),
            Ok(None) => Self::Impossible,
            Err(reason) => Self::Stopped { reason, partial: () },
        }
    }
}

/// Why an [`Outcome`] holds no witness. It is the error of [`Outcome::into_result`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum NotFound {
    /// The search covered every case, and there is no witness.
    #[error("proved impossible")]
    Impossible,
    /// The search ended early, so there may still be one.
    #[error("stopped without an answer: {0}")]
    Stopped(StopReason),
}

/// The limit at which a search stopped.
///
/// Lazy enumerations yield `Result<T, StopReason>`: one that is cut short ends with a single `Err`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum StopReason {
    /// The time limit passed.
    #[error("the time limit was reached")]
    TimeLimit,
    /// The work limit was used up.
    #[error("the work limit was reached")]
    WorkLimit,
    /// Going on would pass the memory limit.
    #[error("the memory limit was reached")]
    MemoryLimit,
    /// The cancel token or the progress callback asked for a stop.
    #[error("the search was cancelled")]
    Cancelled,
    /// A bound on the size of values cut some cases off, and the rest hold no answer.
    #[error("a bound on the size of values was reached")]
    SizeBound,
    /// A time limit was set on a platform without a clock; see [`Budget::with_clock`](crate::Budget::with_clock).
    #[error("a time limit needs a clock, and this platform has none")]
    NoClock,
}

/// The result of counting: the whole number, or how far the count got before a limit.
///
/// ```
/// # use search_support::{Count, StopReason};
/// let count = Count::Stopped { reason: StopReason::TimeLimit, at_least: 40 };
/// assert_eq!(count.exact(), None);
/// assert_eq!(count.to_string(), "at least 40 (the time limit was reached)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Count {
    /// Everything was counted.
    Exact(u64),
    /// Counting ended early.
    Stopped {
        /// The limit that was reached.
        reason: StopReason,
        /// How many had been counted by then.
        at_least: u64,
    },
}

impl Count {
    /// The count, if it is complete.
    pub fn exact(self) -> Option<u64> {
        match self {
            Self::Exact(count) => Some(count),
            Self::Stopped { .. } => None,
        }
    }

    /// How many were counted, whether or not that is all of them.
    pub fn at_least(self) -> u64 {
        match self {
            Self::Exact(count) | Self::Stopped { at_least: count, .. } => count,
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(count) => count.fmt(f),
            Self::Stopped { reason, at_least } => write!(f, "at least {at_least} ({reason})"),
        }
    }
}
