//! The limits that a caller sets on a search.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub(crate) type Clock = Arc<dyn Fn() -> Duration + Send + Sync>;
type Observer = Arc<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync>;

/// Limits on a search: time, work, memory, cancellation and a progress callback.
///
/// A budget is a description, and is not used up: each search that takes it starts with the whole of it. The default
/// has only a memory limit, of [`Budget::DEFAULT_MEMORY_LIMIT`].
///
/// Every search has a form whose name ends in `_with`, which takes one as its last argument. The same budget serves
/// all six libraries. A search that reaches a limit says so in its answer, and keeps its best so far.
///
/// ```
/// # use search_support::Budget;
/// use std::time::Duration;
///
/// // For a person who is waiting.
/// let interactive = Budget::default().with_time_limit(Duration::from_millis(200)).with_memory_limit(64 << 20);
/// assert_eq!(interactive.memory_limit(), 64 << 20);
///
/// // For a test, which must stop at the same place in every run.
/// let repeatable = Budget::default().with_work_limit(1_000_000);
/// assert_eq!(repeatable.time_limit(), None);
/// ```
#[derive(Clone)]
#[must_use]
pub struct Budget {
    pub(crate) time_limit: Option<Duration>,
    pub(crate) work_limit: Option<u64>,
    pub(crate) memory_limit: usize,
    pub(crate) clock: Option<Clock>,
    pub(crate) cancel: Option<CancelToken>,
    pub(crate) observer: Option<Observer>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            time_limit: None,
            work_limit: None,
            memory_limit: Self::DEFAULT_MEMORY_LIMIT,
            clock: None,
            cancel: None,
            observer: None,
        }
    }
}

impl Budget {
    /// One gibibyte, in bytes.
    pub const DEFAULT_MEMORY_LIMIT: usize = 1 << 30;

    /// Stops a search this long after it starts.
    ///
    /// On `wasm32-unknown-unknown`, which has no clock, also call [`with_clock`](Self::with_clock); without one the
    /// search stops at once with [`StopReason::NoClock`](crate::StopReason::NoClock).
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// Stops a search after this many of its own steps (nodes, moves, propagations), at the same place in every run.
    pub fn with_work_limit(mut self, steps: u64) -> Self {
        self.work_limit = Some(steps);
        self
    }

    /// Stops a search before it holds more than about this many bytes, set-up included. Its input does not count.
    pub fn with_memory_limit(mut self, bytes: usize) -> Self {
        self.memory_limit = bytes;
        self
    }

    /// Stops a search once any clone of `token` is cancelled.
    pub fn with_cancel(mut self, token: CancelToken) -> Self {
        self.cancel = Some(token);
        self
    }

    /// Calls `observer` every few thousand steps; `ControlFlow::Break` stops the search.
    ///
    /// ```
    /// # use search_support::Budget;
    /// use std::ops::ControlFlow;
    ///
    /// let budget = Budget::default().with_progress(|progress| {
    ///     eprint!("\r{} steps", progress.work);
    ///     ControlFlow::Continue(())
    /// });
    /// ```
    pub fn with_progress(mut self, observer: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// Measures the time limit with `clock`, which gives the time since any fixed moment.
    pub fn with_clock(mut self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        self.clock = Some(Arc::new(clock));
        self
    }

    /// The time limit, if there is one.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    /// The work limit, if there is one.
    pub fn work_limit(&self) -> Option<u64> {
        self.work_limit
    }

    /// The memory limit in bytes.
    pub fn memory_limit(&self) -> usize {
        self.memory_limit
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time_limit", &self.time_limit)
            .field("work_limit", &self.work_limit)
            .field("memory_limit", &self.memory_limit)
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}

/// A flag that stops searches from another thread. Clones share the flag.
///
/// Use it for a "stop" button or Ctrl-C: the search then returns its best so far, as at any other limit.
///
/// ```
/// # use search_support::{Budget, CancelToken};
/// let token = CancelToken::new();
/// let budget = Budget::default().with_cancel(token.clone());
///
/// let button = token.clone();
/// std::thread::spawn(move || button.cancel()).join().unwrap();
/// assert!(token.is_cancelled());
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search, running or yet to start, whose budget holds this token.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// What the callback of [`Budget::with_progress`] is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Steps done so far, in the unit of [`Budget::with_work_limit`].
    pub work: u64,
}
