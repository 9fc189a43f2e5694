//! A search's account of work and memory, set-up included.
//!
//! A proof holds several tables at once, and its limit is on their sum. So each table takes a [`Lease`] on its bytes
//! before it is made, and the lease gives them back when it is dropped.

use search_support::meter::Meter;
use search_support::{Budget, StopReason};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How many visits to a node make one of a budget's steps.
const VISITS_PER_STEP: usize = 64;

/// The result of work that a budget can stop.
pub(crate) type Limited<T> = Result<T, StopReason>;

#[derive(Debug)]
pub(crate) struct Ledger {
    meter: Meter,
    /// Visits that are not yet charged as a step.
    visits: usize,
    /// The bytes of all leases.
    held: Arc<AtomicUsize>,
}

impl Ledger {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { meter: Meter::new(budget), visits: 0, held: Arc::default() }
    }

    /// Runs a job for a caller that takes no budget.
    pub(crate) fn unlimited<T>(job: impl FnOnce(&mut Self) -> Limited<T>) -> T {
        let result = job(&mut Self::new(&Budget::default().with_memory_limit(usize::MAX)));
        result.unwrap_or_else(|reason| unreachable!("without limits, {reason}"))
    }

    /// A ledger that draws on the same work and memory.
    pub(crate) fn fork(&self) -> Self {
        Self { meter: self.meter.fork(), visits: 0, held: Arc::clone(&self.held) }
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Limited<()> {
        self.meter.spend(steps)
    }

    /// Records work that is much smaller than a step, such as making or reading a node.
    #[inline]
    pub(crate) fn visit(&mut self, nodes: usize) -> Limited<()> {
        self.visits += nodes;
        if self.visits < VISITS_PER_STEP {
            return Ok(());
        }
        let steps = self.visits / VISITS_PER_STEP;
        self.visits %= VISITS_PER_STEP;
        self.spend(steps as u64)
    }

    /// Checks every limit but memory, now.
    pub(crate) fn poll(&mut self) -> Limited<()> {
        self.meter.poll()
    }

    /// The steps spent so far.
    pub(crate) fn work(&self) -> u64 {
        self.meter.work()
    }

    pub(crate) fn memory_limit(&self) -> usize {
        self.meter.memory_limit()
    }

    pub(crate) fn lease(&self, bytes: usize) -> Limited<Lease> {
        let mut lease = Lease { held: Arc::clone(&self.held), limit: self.meter.memory_limit(), bytes: 0 };
        lease.grow(bytes).map(|()| lease)
    }
}

/// A share of the memory limit.
#[derive(Debug)]
#[must_use]
pub(crate) struct Lease {
    held: Arc<AtomicUsize>,
    limit: usize,
    bytes: usize,
}

impl Lease {
    /// Changes nothing if it fails.
    pub(crate) fn grow(&mut self, bytes: usize) -> Limited<()> {
        let within_limit = |held: usize| held.checked_add(bytes).filter(|&total| total <= self.limit);
        self.held.fetch_update(Relaxed, Relaxed, within_limit).map_err(|_| StopReason::MemoryLimit)?;
        self.bytes += bytes;
        Ok(())
    }

    pub(crate) fn shrink(&mut self, bytes: usize) {
        let bytes = bytes.min(self.bytes);
        self.held.fetch_sub(bytes, Relaxed);
        self.bytes -= bytes;
    }

    /// Grows to `bytes`, if it is smaller.
    #[inline]
    pub(crate) fn cover(&mut self, bytes: usize) -> Limited<()> {
        if bytes > self.bytes { self.grow(bytes - self.bytes) } else { Ok(()) }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.shrink(self.bytes);
    }
}

/// The size of a standard hash table with room for this many entries: a power of two of slots, at most seven eighths
/// full, with a control byte each.
pub(crate) fn hash_table_bytes<Entry>(entries: usize) -> usize {
    (entries + entries / 7).next_power_of_two().saturating_mul(size_of::<Entry>() + 1)
}
