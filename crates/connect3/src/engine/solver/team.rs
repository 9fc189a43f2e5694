//! What threads that search the same tree tell each other, besides the table.
//!
//! After a node's first move, a thread puts off the moves that another is searching (the idea of Weill's ABDADA). A
//! claim is only advice, so a lost or stale one costs time and never correctness.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

const CLAIMS: usize = 1 << 12;

pub(crate) struct Team {
    /// Hashes of the positions that are being searched.
    claims: Vec<AtomicU64>,
    over: AtomicBool,
}

impl Team {
    pub const BYTES: usize = CLAIMS * size_of::<AtomicU64>();

    /// Runs `work` on each worker at once, the first on this thread, until one ends. Returns all the results.
    pub fn race<W: Send, T: Send>(workers: Vec<W>, work: impl Fn(W, &Team) -> T + Sync) -> Vec<T> {
        let team = Self { claims: (0..CLAIMS).map(|_| AtomicU64::new(0)).collect(), over: AtomicBool::new(false) };
        let run = |worker| {
            let result = work(worker, &team);
            team.over.store(true, Relaxed);
            result
        };
        let mut workers = workers.into_iter();
        let own = workers.next();
        std::thread::scope(|scope| {
            // Where a thread cannot be started, the others do its share.
            let start = |worker| std::thread::Builder::new().spawn_scoped(scope, || run(worker)).ok();
            let helpers: Vec<_> = workers.filter_map(start).collect();
            let own = own.map(run);
            let joined = helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            own.into_iter().chain(joined).collect()
        })
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.over.load(Relaxed)
    }

    #[inline]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.claims[(hash >> 32) as usize % CLAIMS]
    }

    #[inline]
    pub fn is_claimed(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    #[inline]
    pub fn claim(&self, hash: u64) {
        self.slot(hash).store(hash, Relaxed);
    }

    #[inline]
    pub fn release(&self, hash: u64) {
        if self.is_claimed(hash) {
            self.slot(hash).store(0, Relaxed);
        }
    }
}
