//! Solves linear equations over the integers, which refutes `x = 2y = 2z + 1` however wide the domains are.
//!
//! An equation with a coefficient of ±1 defines an unknown, which is substituted everywhere. In any other, a change of
//! unknowns replaces each coefficient with its remainder by the smallest, as in Euclid's algorithm. An equation whose
//! divisor does not divide its constant has no solution.
//!
//! Invariant: every integer solution of the given equations solves those that are left, in the changed unknowns, and
//! gives each passenger the value that it had at first.
//!
//! Source: Knuth, *The Art of Computer Programming*, volume 2, section 4.5.2.

use crate::engine::presolve::effort::Effort;
use crate::engine::presolve::form::{Form, Unknown};
use search_support::StopReason;

const STEPS_PER_TERM: usize = 8;

pub(super) struct Equations {
    /// Each is 0.
    pub unsolved: Vec<Form>,
    /// Forms that undergo the same substitutions. One that grows too large becomes `None`.
    pub passengers: Vec<Option<Form>>,
}

impl Equations {
    /// Solves as many as the effort allows, and says whether there may be a solution.
    pub fn solve(&mut self, effort: &mut Effort<'_>) -> Result<bool, StopReason> {
        while let Some(equation) = self.unsolved.pop_if(|_| !effort.is_used_up()) {
            if equation.constant.checked_rem(equation.divisor()).unwrap_or(equation.constant) != 0 {
                return Ok(false);
            }
            let equation = equation.reduced();
            let Some(&(unknown, smallest)) = equation.terms.iter().min_by_key(|term| term.1.abs()) else { continue };
            let change = if smallest.abs() == 1 {
                if smallest > 0 { equation.negated() } else { equation }
            } else {
                let others = equation.terms.iter().filter(|&&(other, _)| other != unknown);
                let terms = others.map(|&(other, coefficient)| (other, -(coefficient / smallest))).collect();
                self.unsolved.push(equation);
                Form { terms, constant: 0 }
            };
            self.substitute(unknown, &change, effort)?;
        }
        Ok(true)
    }

    /// Writes `unknown + change` for `unknown` everywhere.
    fn substitute(&mut self, unknown: Unknown, change: &Form, effort: &mut Effort<'_>) -> Result<(), StopReason> {
        let mut rewritten = |form: Form| match form.coefficient(unknown) {
            0 => effort.spend(STEPS_PER_TERM).map(|()| Some(form)),
            // Dropping a form loses no solution, and keeps the memory in step with the effort.
            _ if effort.is_used_up() => Ok(None),
            factor => {
                let steps = STEPS_PER_TERM * (form.terms.len() + change.terms.len());
                effort.spend(steps).map(|()| form.combined(1, change, factor))
            }
        };
        for equation in std::mem::take(&mut self.unsolved) {
            self.unsolved.extend(rewritten(equation)?);
        }
        for passenger in &mut self.passengers {
            *passenger = passenger.take().map(&mut rewritten).transpose()?.flatten();
        }
        Ok(())
    }
}
