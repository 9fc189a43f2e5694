//! Satisfies a formula: a SAT solver finds a model of its clauses, which is then cut down to a minimal one.

use crate::logic::model::clauses::{Clauses, Literal};
use crate::logic::model::formula::{Formula, Letter, Valuation};
use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, Var, lbool};
use search_support::meter::Meter;
use search_support::{Budget, Outcome, StopReason};
use std::cell::RefCell;

// The solver does not report its memory. These cover its tables, its watch lists and their room to grow.
const EMPTY_SOLVER_BYTES: usize = 4 << 20;
const VARIABLE_BYTES: usize = 256;
const CLAUSE_BYTES: usize = 96;
const LITERAL_BYTES: usize = 12;

/// A search's budget, and the memory that it holds.
struct Account {
    meter: Meter,
    bytes: usize,
}

impl Account {
    fn step(&mut self) -> Result<(), StopReason> {
        self.meter.spend(1)?;
        self.meter.check_memory(self.bytes)
    }
}

/// Lets the solver draw on an account.
struct Metered<'a>(&'a RefCell<Account>);

impl Callbacks for Metered<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.0.borrow_mut().bytes += clause_bytes(clause);
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        let mut account = self.0.borrow_mut();
        account.bytes = account.bytes.saturating_sub(clause_bytes(clause));
    }

    fn stop(&self) -> bool {
        self.0.borrow_mut().step().is_err()
    }
}

fn clause_bytes(clause: &[Lit]) -> usize {
    CLAUSE_BYTES + clause.len() * LITERAL_BYTES
}

impl Formula {
    /// A valuation that makes it true, and in which no one true letter could be made false.
    ///
    /// `Impossible` proves that there is none. A step of work is a variable or clause made, a decision of the SAT
    /// solver, or a connective evaluated.
    ///
    /// ```
    /// use connect3::logic::Formula;
    /// use connect3::{Budget, Colour, Rules};
    ///
    /// let line = Formula::any_line(Rules::default(), Colour::White);
    /// assert_eq!(line.satisfy_with(&Budget::default()).into_result()?.letters().count(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn satisfy_with(&self, budget: &Budget) -> Outcome<Valuation> {
        self.minimal_model(Account { meter: Meter::new(budget), bytes: 0 }).into()
    }

    /// A valuation that makes this formula true and `conclusion` false. `Impossible` proves that it entails
    /// `conclusion`.
    ///
    /// ```
    /// use connect3::logic::Formula;
    /// use connect3::{Budget, Colour, Rules};
    ///
    /// let bottom = Formula::bottom_line(Rules::default(), Colour::White);
    /// let anywhere = Formula::any_line(Rules::default(), Colour::White);
    /// assert!(bottom.counterexample_with(&anywhere, &Budget::default()).is_impossible());
    /// assert!(anywhere.counterexample_with(&bottom, &Budget::default()).is_found());
    /// ```
    pub fn counterexample_with(&self, conclusion: &Self, budget: &Budget) -> Outcome<Valuation> {
        // Joining the two copies may hold them three times over.
        let bytes = 3 * (size_of_val(self.connectives()) + size_of_val(conclusion.connectives()));
        let mut account = Account { meter: Meter::new(budget), bytes };
        account.step().and_then(|()| (self.clone() & !conclusion.clone()).minimal_model(account)).into()
    }

    fn minimal_model(&self, account: Account) -> Result<Option<Valuation>, StopReason> {
        let account = RefCell::new(account);
        let model = self.any_model(&account)?;
        model.map(|model| self.minimise(model, &mut account.into_inner().meter)).transpose()
    }

    fn any_model(&self, account: &RefCell<Account>) -> Result<Option<Valuation>, StopReason> {
        let step = || account.borrow_mut().step();
        let clauses = Clauses::of(self);
        let bytes =
            clauses.variables * VARIABLE_BYTES + clauses.count * CLAUSE_BYTES + clauses.literals * LITERAL_BYTES;
        account.borrow_mut().bytes += EMPTY_SOLVER_BYTES + bytes;
        step()?;

        let mut solver = Solver::new(Default::default(), Metered(account));
        let mut variables: Vec<Var> = Vec::new();
        for _ in 0..clauses.variables {
            step()?;
            variables.push(solver.new_var_default());
        }
        let literal = |&number: &Literal| Lit::new(variables[number.unsigned_abs() as usize - 1], number > 0);
        clauses.try_for_each(|clause| {
            solver.add_clause_reuse(&mut clause.iter().map(literal).collect());
            step()
        })?;

        let verdict = solver.solve_limited(&[]);
        if verdict == lbool::FALSE {
            return Ok(None);
        }
        if verdict != lbool::TRUE {
            // The meter remembers every stop but one for memory.
            return Err(step().err().unwrap_or(StopReason::MemoryLimit));
        }
        let is_true = |&(_, &variable): &(Letter, &Var)| solver.value_var(variable) == lbool::TRUE;
        Ok(Some(clauses.letters.iter().copied().zip(&variables).filter(is_true).map(|(letter, _)| letter).collect()))
    }

    /// Makes letters false while the formula stays true. One that was needed may cease to be, so it goes round again.
    fn minimise(&self, mut model: Valuation, meter: &mut Meter) -> Result<Valuation, StopReason> {
        loop {
            let before = model.clone();
            for letter in before.letters() {
                let without: Valuation = model.letters().filter(|&other| other != letter).collect();
                let holds = self.try_fold(|connective, parts: &[bool]| {
                    meter.spend(1).map(|()| connective.truth(parts, &without))
                })?;
                if holds {
                    model = without;
                }
            }
            if model == before {
                return Ok(model);
            }
        }
    }
}
