//! Formulas as clauses (Tseitin's encoding), for the SAT solver and for export.

use crate::logic::model::clauses::Clauses;
use crate::logic::model::formula::{Formula, Letter, Valuation};
use batsat::{Callbacks, Lit, Solver, SolverInterface, lbool};
use itertools::Itertools;
use search_support::meter::Meter;
use search_support::{Budget, Outcome};
use std::cell::RefCell;

struct Metered<'m>(&'m RefCell<Meter>);

impl Callbacks for Metered<'_> {
    fn stop(&self) -> bool {
        self.0.borrow_mut().spend(1).is_err()
    }
}

impl Formula {
    /// A valuation that makes it true, and in which no one true letter could be made false.
    pub fn satisfy_with(&self, budget: &Budget) -> Outcome<Valuation> {
        let (Clauses { letters, variables, clauses }, meter) = (Clauses::of(self), RefCell::new(Meter::new(budget)));
        let mut solver = Solver::new(Default::default(), Metered(&meter));
        let variables = (0..variables).map(|_| solver.new_var_default()).collect_vec();
        for clause in clauses {
            let literal = |number: i64| Lit::new(variables[number.unsigned_abs() as usize - 1], number > 0);
            solver.add_clause_reuse(&mut clause.into_iter().map(literal).collect());
        }
        let verdict = solver.solve_limited(&[]);
        if verdict == lbool::FALSE {
            return Outcome::Impossible;
        }
        let mut meter = meter.borrow_mut();
        let minimal = meter.poll().and_then(|()| {
            let is_true = |&(_, &variable): &(Letter, _)| solver.value_var(variable) == lbool::TRUE;
            let mut valuation: Valuation =
                letters.into_iter().zip(&variables).filter(is_true).map(|(letter, _)| letter).collect();
            loop {
                let before = valuation.clone();
                for letter in before.letters() {
                    meter.spend(variables.len() as u64)?;
                    let without = valuation.letters().filter(|&other| other != letter).collect();
                    if self.holds(&without) {
                        valuation = without;
                    }
                }
                if valuation == before {
                    return Ok(Some(valuation));
                }
            }
        });
        minimal.into()
    }

    /// A valuation that makes this formula true and `conclusion` false. `Impossible` proves that it entails `conclusion`.
    pub fn counterexample_with(&self, conclusion: &Self, budget: &Budget) -> Outcome<Valuation> {
        (self.clone() & !conclusion.clone()).satisfy_with(budget)
    }
}
