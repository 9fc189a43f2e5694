//! The DIMACS CNF format, which SAT solvers read.

use crate::logic::model::clauses::Clauses;
use crate::logic::model::formula::Formula;
use itertools::Itertools;

impl Formula {
    /// DIMACS CNF with as many models as the formula has over its own letters. Comments name the letters' variables.
    pub fn to_dimacs(&self) -> String {
        let Clauses { letters, variables, clauses } = Clauses::of(self);
        let names = (1..).zip(letters).map(|(number, letter): (u32, _)| format!("c {number} {letter}\n"));
        let header = format!("p cnf {variables} {}\n", clauses.len());
        names.chain([header]).chain(clauses.iter().map(|clause| format!("{} 0\n", clause.iter().format(" ")))).collect()
    }
}
