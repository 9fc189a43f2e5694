//! The questions that can be asked of a puzzle, each by a solver of its own.

use crate::engine::countdown::range::solve_countdown_range;
use crate::engine::limits::Stop;
use crate::model::expr::Expr;
use crate::model::number::Number;
use crate::model::puzzle::Puzzle;
use crate::model::rating::Rating;
use search_support::meter::Meter;
use search_support::{Budget, Outcome, StopReason};
use std::ops::RangeInclusive;

/// Targets, each with an expression.
type Answers = Vec<(Number, Expr)>;

/// The nodes of an expression, and its place in a list.
const ANSWER_BYTES_PER_NUMBER: usize = 160;

impl Puzzle {
    /// Finds an expression for `target`, with as few of the numbers as the rules allow.
    ///
    /// Use it when any solution will do: it is much quicker than [`simplest_with`](Self::simplest_with).
    ///
    /// ```
    /// use exprsearch::{Budget, Puzzle, Rules};
    ///
    /// let cards = Puzzle::new(Rules::twenty_four(), [3, 3, 8, 8]);
    /// assert_eq!(cards.solve_with(24, &Budget::default()).into_result()?.to_string(), "8 / (3 - 8 / 3)");
    /// assert!(cards.solve_with(1000, &Budget::default()).is_impossible());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_with(&self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr> {
        self.solver().solve_with(target, budget)
    }

    /// Solves each whole target in a range that can be made, ascending. A search that stops gives those that it has.
    ///
    /// It is `Impossible` only if no target in the range can be made.
    ///
    /// ```
    /// use exprsearch::{Budget, Puzzle, Rules};
    ///
    /// let game = Puzzle::new(Rules::countdown(), [25, 50, 75, 100, 3, 6]);
    /// let answers = game.solve_range_with(100..=999, &Budget::default()).into_result()?;
    /// assert_eq!(answers.len(), 832);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_range_with(&self, targets: RangeInclusive<i64>, budget: &Budget) -> Outcome<Answers, Answers> {
        let (mut meter, mut answers) = (Meter::new(budget), Vec::new());
        let result = match solve_countdown_range(self, &targets, &mut meter) {
            Some(Err(StopReason::MemoryLimit)) | None => self.solve_each(targets, &meter, &mut answers),
            Some(result) => result.map(|all| answers = all),
        };
        match result {
            Ok(()) if answers.is_empty() => Outcome::Impossible,
            Ok(()) => Outcome::Found(answers),
            Err(reason) => Outcome::Stopped { reason, partial: answers },
        }
    }

    /// The general way: one target after another, with one solver. A target that a size bound leaves open stops no
    /// other.
    fn solve_each(&self, targets: RangeInclusive<i64>, meter: &Meter, answers: &mut Answers) -> Stop<()> {
        let (mut solver, mut complete) = (self.solver(), Ok(()));
        for target in targets.map(Number::from) {
            solver.caller_bytes = answers.len() * self.numbers.len() * ANSWER_BYTES_PER_NUMBER;
            meter.check_memory(solver.bytes())?;
            match solver.ask(&target, meter, |engine| engine.solve(&target)) {
                Err(StopReason::SizeBound) if self.numbers.len() <= Puzzle::MAX_NUMBERS => {
                    complete = Err(StopReason::SizeBound)
                }
                result => answers.extend(result?.map(|expr| (target, expr))),
            }
        }
        complete
    }

    /// Finds the solution with the fewest numbers and then the easiest steps: small whole values and plain operators.
    ///
    /// It weighs every solution. A search that stops gives some solution, if it has met one.
    ///
    /// ```
    /// use exprsearch::{Budget, Puzzle, Rules};
    ///
    /// let fours = Puzzle::new(Rules::twenty_four(), [4, 4, 4, 4]);
    /// let answer = fours.simplest_with(16, &Budget::default()).into_result()?;
    /// assert!(answer.to_string().chars().all(|symbol| "4 +".contains(symbol)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn simplest_with(&self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr, Option<Expr>> {
        self.solver().simplest_with(target, budget)
    }

    /// Finds an expression whose value is nearest to `target`; of two equally near, the lower.
    ///
    /// A search that stops gives the nearest that it has met.
    ///
    /// ```
    /// use exprsearch::{Budget, Puzzle, Rules};
    ///
    /// let game = Puzzle::new(Rules::countdown(), [25, 50, 75, 100, 3, 6]);
    /// assert_eq!(game.nearest_with(340, &Budget::default()).into_result()?.value()?, 339.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn nearest_with(&self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr, Option<Expr>> {
        self.solver().nearest_with(target, budget)
    }

    /// Lists every value that can be made, ascending. A search that stops gives those that it has met.
    ///
    /// The list counts against the memory limit, beside the tables that it is read from.
    ///
    /// ```
    /// use exprsearch::{Budget, Number, Puzzle, Rules};
    ///
    /// let values = Puzzle::new(Rules::twenty_four(), [2, 4]).reachable_with(&Budget::default()).into_result()?;
    /// assert_eq!(values, Number::parse_list("-2 1/2 2 6 8")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reachable_with(&self, budget: &Budget) -> Outcome<Vec<Number>, Vec<Number>> {
        self.solver().reachable_with(budget)
    }

    /// Rates how hard `target` is for a person to make.
    ///
    /// It is `Impossible` if the target cannot be made. See [`Rating`] for what the figure means.
    ///
    /// ```
    /// use exprsearch::{Budget, Puzzle, Rules};
    ///
    /// let hand = Puzzle::new(Rules::twenty_four(), [3, 6, 8, 10]);
    /// assert_eq!(hand.rating_with(24, &Budget::default()).into_result()?.to_string(), "22.65");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rating_with(&self, target: impl Into<Number>, budget: &Budget) -> Outcome<Rating> {
        self.solver().rating_with(target, budget)
    }
}
