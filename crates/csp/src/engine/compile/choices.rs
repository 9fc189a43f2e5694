//! Compiles the constraints that choose one thing of several.

use crate::engine::compile::compiler::Compiler;
use crate::engine::filters::at_most_one::AtMostOne;
use crate::engine::filters::inequality::Term;
use crate::model::store::trail::Conflict;
use crate::model::variable::Literal;
use itertools::Itertools;

/// The most literals for which each pair gets a clause, which is quicker than waking a filter.
const PAIRED_LITERALS: usize = 4;

impl Compiler {
    pub fn at_most_one(&mut self, literals: &[Literal]) -> Result<(), Conflict> {
        let literals = literals.iter().copied().filter(|&literal| !self.store.is_false(literal)).collect_vec();
        if literals.len() > PAIRED_LITERALS {
            return self.add(AtMostOne { literals });
        }
        for (at, &a) in literals.iter().enumerate() {
            for &b in &literals[at + 1..] {
                self.clauses.add([!a, !b], &mut self.store)?;
            }
        }
        Ok(())
    }

    pub fn exactly_one(&mut self, literals: &[Literal]) -> Result<(), Conflict> {
        self.clauses.add(literals.iter().copied(), &mut self.store)?;
        self.at_most_one(literals)
    }

    /// The variables as literals, if `terms` adds up three or more Booleans. MiniZinc writes a choice as such a sum.
    pub fn counted_literals(&self, terms: &[Term]) -> Option<Vec<Literal>> {
        let is_count = terms.iter().all(|&(var, coefficient)| coefficient == 1 && self.store.bounds(var) == (0, 1));
        (is_count && terms.len() > 2).then(|| terms.iter().map(|&(var, _)| var.is_at_least(1)).collect())
    }
}
