//! The clauses, in one flat arena, and unit propagation with two watched literals.
//!
//! A clause's first two literals are the watched ones. A watch carries another literal of its clause, the blocker,
//! which often shows that the clause is satisfied without a look at the arena. For a binary clause that look is never
//! needed.

use crate::engine::cdcl::assignment::{Assignment, ClauseId, Value};
use crate::engine::cdcl::literal::{Literal, Variable};
use std::mem::take;

/// The words before a clause's literals.
const LENGTH: usize = 0;
const GLUE: usize = 1;
const LAST_USE: usize = 2;
const HEADER: usize = 3;

/// The glue of a clause that was given and not learnt.
pub(super) const GIVEN: u32 = 0;
/// Clauses with no more glue than this are kept for good.
const CORE_GLUE: u32 = 2;
const DELETED: u32 = u32::MAX;

/// How many other learnt clauses are held before the first reduction, and how many more before each later one.
const FIRST_ALLOWANCE: usize = 1000;
const ALLOWANCE_STEP: usize = 200;

/// A word of the arena, its share of the watches, and the slack of their growth.
const BYTES_PER_WORD: usize = 20;
/// A watch has 31 bits for its clause.
const MAX_WORDS: usize = 1 << 31;

#[derive(Clone, Copy, Debug)]
struct Watch {
    blocker: Literal,
    /// The clause, times two, plus one if it is binary.
    tagged: u32,
}

impl Watch {
    fn clause(self) -> ClauseId {
        ClauseId(self.tagged >> 1)
    }

    fn is_binary(self) -> bool {
        self.tagged & 1 == 1
    }
}

#[derive(Debug, Default)]
pub(super) struct Clauses {
    /// The words of a header are stored as literals too.
    arena: Vec<Literal>,
    /// For each literal, the clauses to visit when it becomes false.
    watches: Vec<Vec<Watch>>,
    /// Those that hold the activation variable.
    temporary: Vec<ClauseId>,
    deleted_words: usize,
    /// How many clauses a reduction could remove.
    removable: usize,
    reductions: usize,
    /// Literals and watches visited since [`Self::take_visits`].
    visits: usize,
}

impl Clauses {
    pub(super) fn add_variable(&mut self) {
        self.watches.extend([Vec::new(), Vec::new()]);
    }

    /// The memory that they need with one more clause of this length. No limit allows more than a watch can address.
    pub(super) fn bytes_with(&self, length: usize) -> usize {
        let words = self.arena.len() + HEADER + length;
        if words < MAX_WORDS { words.saturating_mul(BYTES_PER_WORD) } else { usize::MAX }
    }

    pub(super) fn take_visits(&mut self) -> usize {
        take(&mut self.visits)
    }

    fn header(&self, clause: ClauseId, field: usize) -> u32 {
        self.arena[clause.0 as usize + field].0
    }

    fn set_header(&mut self, clause: ClauseId, field: usize, value: u32) {
        self.arena[clause.0 as usize + field] = Literal(value);
    }

    #[inline]
    pub(super) fn literals(&self, clause: ClauseId) -> &[Literal] {
        &self.arena[clause.0 as usize + HEADER..][..self.header(clause, LENGTH) as usize]
    }

    /// Records that a clause took part in the conflict of this number.
    pub(super) fn touch(&mut self, clause: ClauseId, conflict: u32) {
        self.visits += self.header(clause, LENGTH) as usize * 2;
        self.set_header(clause, LAST_USE, conflict);
    }

    /// Adds a clause of two or more literals, and watches the first two.
    pub(super) fn attach(&mut self, literals: &[Literal], glue: u32, conflict: u32) -> ClauseId {
        let clause = ClauseId(self.arena.len() as u32);
        self.arena.extend([literals.len() as u32, glue, conflict].map(Literal));
        self.arena.extend_from_slice(literals);
        let tagged = (clause.0 << 1) | u32::from(literals.len() == 2);
        self.watches[literals[0].index()].push(Watch { blocker: literals[1], tagged });
        self.watches[literals[1].index()].push(Watch { blocker: literals[0], tagged });
        if literals.contains(&!Variable::ACTIVATION.literal()) {
            self.temporary.push(clause);
        }
        self.removable += usize::from(glue > CORE_GLUE);
        self.visits += literals.len() + 8;
        clause
    }

    /// Newest first, so that those at the end of the arena leave no hole.
    pub(super) fn remove_temporary(&mut self) {
        while let Some(clause) = self.temporary.pop() {
            for place in 0..2 {
                let watched = self.literals(clause)[place];
                let watches = &mut self.watches[watched.index()];
                if let Some(at) = watches.iter().rposition(|watch| watch.clause() == clause) {
                    watches.swap_remove(at);
                }
            }
            self.removable -= usize::from(self.header(clause, GLUE) > CORE_GLUE);
            let words = HEADER + self.literals(clause).len();
            if clause.0 as usize + words == self.arena.len() {
                self.arena.truncate(clause.0 as usize);
            } else {
                self.set_header(clause, GLUE, DELETED);
                self.deleted_words += words;
            }
        }
    }

    /// Sets every literal that the trail implies, or returns a clause that it makes false.
    pub(super) fn propagate(&mut self, assignment: &mut Assignment) -> Option<ClauseId> {
        let satisfying = assignment.satisfying();
        while let Some(literal) = assignment.next_to_propagate() {
            let mut watches = take(&mut self.watches[(!literal).index()]);
            self.visits += watches.len() + 3;
            let conflict = self.visit_watches(!literal, &mut watches, satisfying, assignment);
            self.watches[(!literal).index()] = watches;
            if conflict.is_some() {
                return conflict;
            }
        }
        None
    }

    #[inline]
    fn visit_watches(
        &mut self,
        falsified: Literal,
        watches: &mut Vec<Watch>,
        satisfying: Value,
        assignment: &mut Assignment,
    ) -> Option<ClauseId> {
        let mut at = 0;
        while let Some(watch) = watches.get_mut(at) {
            at += 1;
            let mut value = assignment.value(watch.blocker);
            if value >= satisfying {
                continue;
            }
            if !watch.is_binary() {
                let start = watch.clause().0 as usize;
                let length = self.arena[start + LENGTH].0 as usize;
                let literals = &mut self.arena[start + HEADER..][..length];
                let other = Literal(literals[0].0 ^ literals[1].0 ^ falsified.0);
                watch.blocker = other;
                value = assignment.value(other);
                if value >= satisfying {
                    continue;
                }
                if let Some(free) = (2..length).find(|&place| assignment.value(literals[place]) != Value::False) {
                    let replacement = literals[free];
                    (literals[0], literals[1], literals[free]) = (other, replacement, falsified);
                    at -= 1;
                    self.watches[replacement.index()].push(watches.swap_remove(at));
                    continue;
                }
            }
            if value == Value::False {
                return Some(watch.clause());
            }
            assignment.set(watch.blocker, Some(watch.clause()));
        }
        None
    }

    fn has_too_many_learnt(&self) -> bool {
        self.removable > FIRST_ALLOWANCE + self.reductions * ALLOWANCE_STEP
    }

    /// Whether [`Self::reduce`] is due.
    pub(super) fn is_cluttered(&self) -> bool {
        self.has_too_many_learnt() || self.deleted_words > self.arena.len() / 2 + self.watches.len()
    }

    /// Packs the arena, without the clauses that are deleted or satisfied. If there are too many learnt clauses, the
    /// half that has been idle longest goes too. The assignment must be at level 0, and fully propagated.
    pub(super) fn reduce(&mut self, assignment: &Assignment) {
        let idle_since = self.has_too_many_learnt().then(|| self.median_last_use());
        self.reductions += usize::from(idle_since.is_some());
        let old = take(&mut self.arena);
        self.watches.iter_mut().for_each(Vec::clear);
        self.temporary.clear();
        (self.deleted_words, self.removable) = (0, 0);
        for Stored { glue, last_use, literals } in stored(&old) {
            let is_idle = glue > CORE_GLUE && idle_since.is_some_and(|median| last_use <= median);
            let is_satisfied = || literals.iter().any(|&literal| assignment.value(literal) == Value::True);
            if glue != DELETED && !is_idle && !is_satisfied() {
                self.attach(literals, glue, last_use);
            }
        }
    }

    fn median_last_use(&self) -> u32 {
        let removable = stored(&self.arena).filter(|clause| clause.glue > CORE_GLUE && clause.glue != DELETED);
        let mut uses: Vec<u32> = removable.map(|clause| clause.last_use).collect();
        let middle = uses.len() / 2;
        *uses.select_nth_unstable(middle).1
    }
}

/// A clause as the arena holds it.
struct Stored<'a> {
    glue: u32,
    last_use: u32,
    literals: &'a [Literal],
}

fn stored(mut arena: &[Literal]) -> impl Iterator<Item = Stored<'_>> {
    std::iter::from_fn(move || {
        let (header, rest) = arena.split_at_checked(HEADER)?;
        let (literals, rest) = rest.split_at(header[LENGTH].0 as usize);
        arena = rest;
        Some(Stored { glue: header[GLUE].0, last_use: header[LAST_USE].0, literals })
    })
}
