//! A model compiled for search, and the loop that propagates it to a fixpoint.
//!
//! Each change on the trail goes first to the clauses and peers, which are cheap, and then to the agenda. One filter
//! runs, and the loop begins again.
//!
//! Invariant: a decision is made only at a fixpoint, so after backtracking there is nothing to propagate.

use crate::engine::filters::filter::{Filter, Status};
use crate::engine::filters::inequality::Inequality;
use crate::engine::propagation::agenda::{Agenda, FilterId};
use crate::engine::propagation::atoms::Code;
use crate::engine::propagation::clauses::Clauses;
use crate::engine::propagation::cycles::{Cycles, Sources};
use crate::engine::propagation::halt::Halt;
use crate::engine::propagation::peers::Peers;
use crate::model::store::history::Reason;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::IntVar;
use search_support::StopReason;
use search_support::meter::Meter;

/// Changes, or filter runs, between two checks of memory.
pub(crate) const MEMORY_INTERVAL: u64 = 256;
/// The work that one run of a filter may put into reasons, each counted as a run of its own.
const REASONING_WORK: u64 = 1 << 20;
/// The runs of filters, beyond two for each, after which one propagation is watched for a cycle.
const RUNS_BEFORE_WATCHING: u64 = 2048;
/// The watched runs before the first search for a cycle. Each later search comes after twice as many.
const RUNS_BEFORE_SEARCH: u64 = 16;

pub(crate) struct Engine {
    pub store: Store,
    pub clauses: Clauses,
    pub peers: Peers,
    pub filters: Vec<Box<dyn Filter>>,
    /// By constraint: the end of its filters.
    pub filter_ends: Vec<usize>,
    /// By constraint: whether the peers stand for all of it.
    pub left_to_peers: Vec<bool>,
    pub agenda: Agenda,
    /// How much of the trail has been shown to the agenda, and to the peers and clauses.
    pub notified: usize,
    pub deduced: usize,
    pub propagations: u64,
    pub cycles: Cycles,
    /// The sum round the last cycle that was refuted. It often refutes the nodes above that one too.
    pub last_cycle: Option<Inequality>,
    /// Whether bounds at the ends of `i64` stand for infinity: see [`crate::engine::filters::infinity`].
    pub unbounded: bool,
    /// The work at which an unbounded engine gives up, since its propagation and its search may have no end.
    pub give_up_at: u64,
}

impl Engine {
    /// The first propagation, which also deals with variables that were fixed from the start.
    pub fn propagate_root(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        for var in (0..self.store.variable_count()).map(IntVar::new) {
            if self.store.is_fixed(var) {
                meter.spend(self.peers.exclude(var, &mut self.store)? as u64 / 16)?;
                self.check_memory(meter)?;
            }
        }
        self.propagate(meter)
    }

    /// Draws every consequence of the changes so far.
    pub fn propagate(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        self.check_last_cycle()?;
        // An unbounded engine is watched from the start, since a cycle that multiplies soon leaves `i64`.
        let trusted_runs = if self.unbounded { 0 } else { RUNS_BEFORE_WATCHING + 2 * self.filters.len() as u64 };
        let watched_from = self.propagations + trusted_runs;
        loop {
            while let Some(&change) = self.store.trail.get(self.deduced) {
                self.deduced += 1;
                let mut work = self.clauses.propagate(change, &mut self.store)?;
                if change.fixes {
                    work += self.peers.exclude(change.var, &mut self.store)?;
                }
                meter.spend(work as u64 / 16)?;
                if work as u64 > MEMORY_INTERVAL || (self.deduced as u64).is_multiple_of(MEMORY_INTERVAL) {
                    self.check_memory(meter)?;
                }
            }
            self.notify();
            if self.store.level() == 0 {
                self.store.forget_trail();
                (self.notified, self.deduced) = (0, 0);
            }
            let Some((id, cost)) = self.agenda.next() else { return Ok(()) };
            if let Some(history) = &mut self.store.history {
                history.reasons_left = REASONING_WORK / cost;
            }
            match self.propagations.checked_sub(watched_from) {
                None => self.run(id)?,
                Some(earlier_runs) => self.run_watching_for_cycles(id, earlier_runs, meter)?,
            }
            meter.spend(cost)?;
            if cost > MEMORY_INTERVAL / 4 || self.propagations.is_multiple_of(MEMORY_INTERVAL) {
                self.check_memory(meter)?;
            }
        }
    }

    /// Runs a filter, notes the bounds that it moves, and now and then searches those notes for a cycle.
    #[cold]
    fn run_watching_for_cycles(&mut self, id: FilterId, earlier_runs: u64, meter: &Meter) -> Result<(), Halt> {
        self.check_proof_work(meter)?;
        if earlier_runs == 0 {
            self.cycles.forget();
        }
        let start = self.store.trail.len();
        let result = self.run(id);
        let is_due = match result {
            // A little past each power of two, so that the searches do not all meet a short cycle in the same phase.
            Ok(()) => {
                earlier_runs >= RUNS_BEFORE_SEARCH
                    && earlier_runs == (1 << earlier_runs.ilog2()) + u64::from(earlier_runs.ilog2())
            }
            Err(Halt::Stop(StopReason::SizeBound)) => true,
            Err(_) => return result,
        };
        let mut sources = Sources { filters: &self.filters, store: &mut self.store, unbounded: self.unbounded };
        let noted = self.cycles.note(id, start, sources.store);
        let refutation = if is_due && noted.is_ok() { self.cycles.refutation(&mut sources) } else { Ok(None) };
        self.store.interruption()?;
        if let Ok(Some(sum)) = refutation {
            self.last_cycle = Some(sum);
            self.check_last_cycle()?;
        }
        result
    }

    #[inline]
    fn check_last_cycle(&mut self) -> Result<(), Conflict> {
        match &self.last_cycle {
            Some(sum) if sum.is_false(&self.store, self.unbounded) && sum.applies(&self.store) => {
                let literals = sum.contradiction(&self.store);
                Err(self.store.fail_because(|why| why.extend(literals)))
            }
            _ => Ok(()),
        }
    }

    /// Stops an unbounded engine that has used up the work allowed to it.
    #[inline]
    pub fn check_proof_work(&self, meter: &Meter) -> Result<(), StopReason> {
        if self.unbounded && meter.work() > self.give_up_at { Err(StopReason::SizeBound) } else { Ok(()) }
    }

    #[inline]
    fn notify(&mut self) {
        self.store.trail[self.notified..].iter().for_each(|change| self.agenda.notify(change));
        self.notified = self.store.trail.len();
    }

    #[inline(always)]
    fn run(&mut self, id: FilterId) -> Result<(), Halt> {
        self.store.begin_work();
        self.propagations += 1;
        self.store.reason = Reason::Filter(id);
        match self.filters[id as usize].run(&mut self.store) {
            Ok(Status::Entailed) => self.agenda.retire(id, self.store.level()),
            Ok(Status::Unsettled) => self.agenda.release(id),
            Ok(Status::Settled) => {
                self.notify();
                self.agenda.release(id);
            }
            Err(Conflict) => {
                self.agenda.release(id);
                self.store.interruption()?;
                self.store.reason = Reason::Filter(id);
                return Err(self.store.fail(None).into());
            }
        }
        Ok(())
    }

    /// Runs one constraint's filters once, for a search that does not use the agenda.
    pub fn run_filters_of(&mut self, constraint: usize, meter: &mut Meter) -> Result<(), Halt> {
        let start = constraint.checked_sub(1).map_or(0, |before| self.filter_ends[before]);
        for id in start..self.filter_ends[constraint] {
            meter.spend(self.agenda.cost(id as FilterId) as u64)?;
            self.store.begin_work();
            let result = self.filters[id].run(&mut self.store);
            self.store.interruption()?;
            result?;
        }
        Ok(())
    }

    /// Undoes all that was done after `level`, at which propagation was complete.
    pub fn backtrack(&mut self, level: usize) {
        if level < self.store.level() {
            self.store.backtrack(level);
            self.agenda.backtrack(level);
            (self.notified, self.deduced) = (self.store.trail.len(), self.store.trail.len());
        }
    }

    /// Calls `each` with the variables that the last conflict involved.
    pub fn conflict_variables(&self, each: &mut dyn FnMut(IntVar)) {
        let Some(failure) = self.store.failure else { return };
        match failure.reason {
            Reason::Filter(id) => return self.filters[id as usize].subscribe(&mut |var, _| each(var)),
            Reason::Taken(var) => each(var),
            Reason::Binary(code) => each(self.clauses.atoms.literal(Code(code)).var),
            _ => {}
        }
        failure.literal.into_iter().for_each(|literal| each(literal.var));
    }

    pub fn check_memory(&mut self, meter: &Meter) -> Result<(), StopReason> {
        self.store.set_clause_bytes(self.clauses.bytes());
        meter.check_memory(self.store.bytes())
    }
}
