//! The DIMACS CNF format, which SAT solvers read.

use crate::logic::model::clauses::Clauses;
use crate::logic::model::formula::Formula;
use itertools::Itertools;
use std::convert::Infallible;

impl Formula {
    /// DIMACS CNF with as many models as the formula has over its own letters. Comments name the letters' variables.
    pub fn to_dimacs(&self) -> String {
        let clauses = Clauses::of(self);
        let mut lines = Vec::new();
        for (index, letter) in clauses.letters.iter().enumerate() {
            lines.push(format!("c {} {letter}\n", index + 1));
        }
        lines.push(format!("p cnf {} {}\n", clauses.variables, clauses.count));
        let Ok(()) = clauses.try_for_each::<Infallible>(|clause| {
            lines.push(format!("{} 0\n", clause.iter().format(" ")));
            Ok(())
        });
        lines.concat()
    }
}
