//! Finds large sets of statements of which at most one is true, from small ones.
//!
//! Two statements conflict if some known set holds both. A clique of conflicts is grown greedily, the heaviest
//! candidate first.
//!
//! Invariant: every candidate conflicts with every member of the clique so far.
//!
//! Source: Atamtürk, Nemhauser and Savelsbergh, *Conflict graphs in solving integer programming problems* (2000).

use crate::engine::presolve::effort::Effort;
use search_support::StopReason;
use std::ops::Not;

/// A numbered fact, or its negation. The two differ in the lowest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Statement(u32);

impl Statement {
    pub fn new(fact: usize, is_negated: bool) -> Self {
        Self(2 * fact as u32 + u32::from(is_negated))
    }

    pub fn fact(self) -> usize {
        self.index() / 2
    }

    pub fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }

    /// Less than twice the number of facts.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Statement {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

pub(crate) struct ConflictGraph {
    /// At most one of each is true, and none holds a statement twice.
    sets: Vec<Vec<Statement>>,
    /// By statement.
    sets_of: Vec<Vec<usize>>,
    /// By statement: the latest visit that found it to be a neighbour.
    seen: Vec<u64>,
    visit: u64,
}

impl ConflictGraph {
    pub fn new(facts: usize, sets: Vec<Vec<Statement>>) -> Self {
        let mut sets_of = vec![Vec::new(); 2 * facts];
        for (index, set) in sets.iter().enumerate() {
            set.iter().for_each(|member| sets_of[member.index()].push(index));
        }
        Self { sets, sets_of, seen: vec![0; 2 * facts], visit: 0 }
    }

    /// The statements that conflict with `statement`, which are also marked as seen in this visit.
    fn neighbours(&mut self, statement: Statement, effort: &mut Effort<'_>) -> Result<Vec<Statement>, StopReason> {
        self.visit += 1;
        let mut neighbours = Vec::new();
        for &set in &self.sets_of[statement.index()] {
            effort.spend(2 * self.sets[set].len())?;
            for &other in self.sets[set].iter().filter(|&&other| other != statement) {
                if std::mem::replace(&mut self.seen[other.index()], self.visit) != self.visit {
                    neighbours.push(other);
                }
            }
        }
        Ok(neighbours)
    }

    /// A clique of `seed` and statements of positive weight.
    pub fn clique(
        &mut self,
        seed: Statement,
        weight: impl Fn(Statement) -> f64,
        effort: &mut Effort<'_>,
    ) -> Result<Vec<Statement>, StopReason> {
        let mut candidates = self.neighbours(seed, effort)?;
        candidates.retain(|&candidate| weight(candidate) > 0.0);
        candidates.sort_by(|&a, &b| weight(a).total_cmp(&weight(b)));
        let mut clique = vec![seed];
        while let Some(heaviest) = candidates.pop().filter(|_| !effort.is_used_up()) {
            clique.push(heaviest);
            self.neighbours(heaviest, effort)?;
            candidates.retain(|candidate| self.seen[candidate.index()] == self.visit);
        }
        Ok(clique)
    }

    /// Cliques of three or more that together cover the sets of two, as far as the effort reaches.
    pub fn merged_pairs(mut self, effort: &mut Effort<'_>) -> Result<Vec<Vec<Statement>>, StopReason> {
        let mut cliques = Vec::new();
        let mut cliques_of = vec![Vec::new(); self.sets_of.len()];
        for set in 0..self.sets.len() {
            let [a, b] = self.sets[set][..] else { continue };
            effort.spend(1 + cliques_of[a.index()].len())?;
            if effort.is_used_up() {
                break;
            }
            if cliques_of[a.index()].iter().any(|clique| cliques_of[b.index()].binary_search(clique).is_ok()) {
                continue;
            }
            let clique = self.clique(a, |other| if other == b { 2.0 } else { 1.0 }, effort)?;
            if clique.len() > 2 {
                clique.iter().for_each(|member| cliques_of[member.index()].push(cliques.len()));
                cliques.push(clique);
            }
        }
        Ok(cliques)
    }
}
