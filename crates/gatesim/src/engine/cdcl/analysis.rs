//! What a conflict teaches: the clause at the first unique implication point, or the assumptions that are to blame.
//!
//! A literal whose reasons lead back only to the rest of the clause is left out, as in Sörensson and Biere, "Minimizing
//! Learned Clauses" (SAT 2009).

use crate::engine::cdcl::assignment::{Assignment, ClauseId};
use crate::engine::cdcl::clauses::Clauses;
use crate::engine::cdcl::literal::{Literal, Variable};
use std::cmp::Reverse;
use std::mem::take;

/// How far back the reasons of a literal are followed, which bounds the recursion.
const MAX_DEPTH: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// In the clause, resolved away, or implied by the clause's literals.
    Covered,
    NotImplied,
}

#[derive(Debug, Default)]
pub(super) struct Analysis {
    /// The last clause learnt. The literal that it implies is first, and the others follow by falling level.
    pub learnt: Vec<Literal>,
    /// The variables that the last conflict was resolved over, and those of its clause.
    pub involved: Vec<Variable>,
    /// All are `Unseen` between two conflicts.
    marks: Vec<Mark>,
    /// The variables that minimisation has marked.
    explored: Vec<Variable>,
}

impl Analysis {
    pub(super) fn add_variable(&mut self) {
        self.marks.push(Mark::Unseen);
    }

    /// Fills `learnt` and `involved` for the conflict of this number, and returns the clause's glue: how many levels it
    /// spans.
    pub(super) fn learn(&mut self, conflict: ClauseId, number: u32, clauses: &mut Clauses, set: &Assignment) -> u32 {
        self.resolve(conflict, number, clauses, set);
        let mut learnt = take(&mut self.learnt);
        let asserted = learnt[0];
        learnt.retain(|&literal| literal == asserted || !self.is_implied(literal.variable(), 0, clauses, set));
        let level = |literal: &Literal| set.setting(literal.variable()).level;
        learnt[1..].sort_by_key(|literal| Reverse(level(literal)));
        let glue = learnt.chunk_by(|a, b| level(a) == level(b)).count();
        self.learnt = learnt;
        self.clear_marks();
        glue as u32
    }

    /// Resolves backwards along the trail until one literal of the conflict's level is left.
    fn resolve(&mut self, conflict: ClauseId, number: u32, clauses: &mut Clauses, set: &Assignment) {
        self.learnt.clear();
        self.involved.clear();
        let mut trail = set.tentative().iter().rev();
        let (mut next_clause, mut unresolved) = (Some(conflict), 0);
        while let Some(clause) = next_clause {
            clauses.touch(clause, number);
            for &literal in clauses.literals(clause) {
                if !self.cover(literal.variable(), set) {
                    continue;
                }
                if set.setting(literal.variable()).level as usize == set.level() {
                    unresolved += 1;
                } else {
                    self.learnt.push(literal);
                }
            }
            let newest = trail.find(|literal| self.marks[literal.variable().index()] == Mark::Covered);
            let pivot = *newest.expect("a conflict has a literal of its own level");
            unresolved -= 1;
            next_clause = set.setting(pivot.variable()).reason.filter(|_| unresolved > 0);
            if next_clause.is_none() {
                self.learnt.insert(0, !pivot);
            }
        }
    }

    /// Marks a variable, unless it is marked or set for good, and says whether it did.
    #[inline]
    fn cover(&mut self, variable: Variable, set: &Assignment) -> bool {
        let is_new = self.marks[variable.index()] == Mark::Unseen && set.setting(variable).level > 0;
        if is_new {
            self.marks[variable.index()] = Mark::Covered;
            self.involved.push(variable);
        }
        is_new
    }

    /// Whether the variable's value follows from the other covered variables.
    fn is_implied(&mut self, variable: Variable, depth: usize, clauses: &Clauses, set: &Assignment) -> bool {
        let Some(reason) = set.setting(variable).reason.filter(|_| depth < MAX_DEPTH) else { return false };
        clauses.literals(reason).iter().map(|literal| literal.variable()).all(|cause| {
            if cause == variable || set.setting(cause).level == 0 {
                return true;
            }
            if self.marks[cause.index()] == Mark::Unseen {
                let is_implied = self.is_implied(cause, depth + 1, clauses, set);
                self.marks[cause.index()] = if is_implied { Mark::Covered } else { Mark::NotImplied };
                self.explored.push(cause);
            }
            self.marks[cause.index()] == Mark::Covered
        })
    }

    /// Adds to `core` the assumption `failed`, which is false, and the assumptions that make it so.
    pub(super) fn blame(&mut self, failed: Literal, clauses: &Clauses, set: &Assignment, core: &mut Vec<Literal>) {
        core.push(failed);
        self.involved.clear();
        self.cover(failed.variable(), set);
        let mut done = 0;
        while let Some(&variable) = self.involved.get(done) {
            done += 1;
            let setting = set.setting(variable);
            match setting.reason {
                None => core.push(variable.literal() ^ !setting.phase),
                Some(reason) => {
                    for literal in clauses.literals(reason) {
                        self.cover(literal.variable(), set);
                    }
                }
            }
        }
        self.clear_marks();
    }

    fn clear_marks(&mut self) {
        for variable in self.involved.iter().copied().chain(self.explored.drain(..)) {
            self.marks[variable.index()] = Mark::Unseen;
        }
    }
}
