//! Refutes cycles of inequalities, such as `x < y < x`, which propagation would follow one value at a time.
//!
//! When propagation runs long, the engine notes which filter last moved each bound. Like the parent pointers of the
//! Bellman-Ford algorithm, these notes lead round any cycle that keeps feeding itself. The inequalities on the way are
//! added up so that the moving bounds cancel (Fourier-Motzkin elimination). If the sum is false, so is the node.
//!
//! The notes only guide: each inequality is asked of its filter anew, so a stale note cannot make a wrong proof.

use crate::engine::filters::filter::Filter;
use crate::engine::filters::inequality::{Bound, Inequality};
use crate::engine::propagation::agenda::FilterId;
use crate::model::store::trail::{Change, ChangeKind, Conflict, Store};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// A note, and what a search for a cycle keeps about it, in tables that double.
const BYTES_PER_NOTE: usize = 192;
/// The elementary steps of reading one term of an inequality.
const STEPS_PER_TERM: usize = 8;
/// The most terms that a sum may gather.
const LONGEST_SUM: usize = 1 << 12;

#[derive(Default)]
pub(crate) struct Cycles {
    notes: FxHashMap<Bound, Note>,
    clock: u64,
    /// The most notes that the store has counted memory for.
    held: usize,
}

/// The last move of a bound.
#[derive(Clone, Copy)]
struct Note {
    filter: FilterId,
    /// The last other filter that moved it, since the last move may only have rounded that filter's.
    other_filter: Option<FilterId>,
    time: u64,
}

/// What a search for a cycle reads.
pub(crate) struct Sources<'a> {
    pub filters: &'a [Box<dyn Filter>],
    pub store: &'a mut Store,
    /// Whether bounds at the ends of `i64` stand for infinity.
    pub unbounded: bool,
}

impl Cycles {
    pub fn forget(&mut self) {
        self.notes.clear();
    }

    /// Notes that `filter` made the changes from `start` on.
    pub fn note(&mut self, filter: FilterId, start: usize, store: &mut Store) -> Result<(), Conflict> {
        for at in start..store.trail.len() {
            let Change { var, kind, .. } = store.trail[at];
            if kind == ChangeKind::Hole {
                continue;
            }
            if self.notes.len() == self.held {
                store.hold(BYTES_PER_NOTE)?;
                self.held += 1;
            }
            self.clock += 1;
            let bound = Bound { var, is_upper: kind == ChangeKind::Max };
            let other =
                |earlier: &Note| if earlier.filter == filter { earlier.other_filter } else { Some(earlier.filter) };
            let other_filter = self.notes.get(&bound).and_then(other);
            self.notes.insert(bound, Note { filter, other_filter, time: self.clock });
        }
        Ok(())
    }

    /// The sum round a cycle, if one is false. Fails only if it is interrupted.
    pub fn refutation(&self, sources: &mut Sources<'_>) -> Result<Option<Inequality>, Conflict> {
        // By bound: the first bound of the walk that reached it.
        let mut reached = FxHashMap::default();
        let latest_first = self.notes.iter().sorted_unstable_by_key(|(_, note)| Reverse(note.time));
        // Reading inequalities is bounded by a few for each note, so that this costs no more than the propagation did.
        let mut terms_left = 16 * self.notes.len() + LONGEST_SUM;
        for (&start, _) in latest_first {
            let mut next = Some(start);
            while let Some(bound) = next.take().filter(|_| terms_left > 0) {
                match reached.get(&bound) {
                    None => {
                        reached.insert(bound, start);
                        let cause = self.cause(bound, sources, &mut terms_left)?;
                        next = cause.and_then(|cause| self.latest_premise(&cause, bound));
                    }
                    Some(&walk) if walk == start => {
                        if let Some(sum) = self.add_up(bound, sources, &mut terms_left)? {
                            return Ok(Some(sum));
                        }
                    }
                    Some(_) => {}
                }
            }
        }
        Ok(None)
    }

    /// Follows the cycle through `start` backward, cancelling one bound at each step, until the sum is false.
    fn add_up(
        &self,
        start: Bound,
        sources: &mut Sources<'_>,
        terms_left: &mut usize,
    ) -> Result<Option<Inequality>, Conflict> {
        let Some(mut sum) = self.cause(start, sources, terms_left)? else { return Ok(None) };
        for _ in 0..self.notes.len() {
            let Some(premise) = self.latest_premise(&sum, start) else { break };
            let Some(cause) = self.cause(premise, sources, terms_left)? else { break };
            let Some(next) = sum.cancelling(premise.var, cause) else { break };
            sum = next;
            if sum.is_false(sources.store, sources.unbounded) {
                return Ok(Some(sum));
            }
            sources.store.pace(sum.terms.len() * STEPS_PER_TERM)?;
            if sum.terms.len() > LONGEST_SUM {
                break;
            }
        }
        Ok(None)
    }

    /// The inequality by which a filter that lately moved `bound` limits it most.
    fn cause(
        &self,
        bound: Bound,
        sources: &mut Sources<'_>,
        terms_left: &mut usize,
    ) -> Result<Option<Inequality>, Conflict> {
        let Sources { filters, store, unbounded } = sources;
        let mut offered = Vec::new();
        let Note { filter, other_filter, .. } = self.notes[&bound];
        for filter in [filter].into_iter().chain(other_filter) {
            filters[filter as usize].inequalities(bound, store, &mut offered);
        }
        let terms = 1 + offered.iter().map(|inequality| inequality.terms.len()).sum::<usize>();
        *terms_left = terms_left.saturating_sub(terms);
        store.pace(terms * STEPS_PER_TERM)?;
        let with_limit = |inequality: Inequality| Some((inequality.limit_on(bound, store, *unbounded)?, inequality));
        Ok(offered.into_iter().filter_map(with_limit).min_by_key(|&(limit, _)| limit).map(|(_, inequality)| inequality))
    }

    /// Of the bounds from which `inequality` limits `limited`, the one that moved last.
    fn latest_premise(&self, inequality: &Inequality, limited: Bound) -> Option<Bound> {
        let premises = inequality.premises().filter(|premise| premise.var != limited.var);
        premises
            .filter_map(|premise| Some((self.notes.get(&premise)?.time, premise)))
            .max_by_key(|&(time, _)| time)
            .map(|(_, premise)| premise)
    }
}
