//! The distinct solutions of a puzzle, from the catalogue where it applies, and otherwise from the search.

use crate::engine::catalogue::matching::catalogued_solutions;
use crate::engine::enumeration::Enumeration;
use crate::engine::limits::Stop;
use crate::engine::search::queries::start_search;
use crate::model::equivalence::Equivalence;
use crate::model::expr::Expr;
use crate::model::number::Number;
use crate::model::puzzle::Puzzle;
use search_support::meter::Meter;
use search_support::{Budget, StopReason};

impl Puzzle {
    /// Lists one expression for each distinct solution, lazily, those with fewer numbers first.
    ///
    /// The budget is for the whole list. A unary operator that changes nothing (`sqrt(1)`, `2!`, `-(-3)`) makes no new
    /// solution.
    ///
    /// ```
    /// use exprsearch::{Budget, Equivalence, Puzzle, Rules};
    ///
    /// let hand = Puzzle::new(Rules::twenty_four(), [1, 2, 3, 4]);
    /// let all = hand.solutions_with(24, Equivalence::Formula, &Budget::default()).collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(all.len(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solutions_with(&self, target: impl Into<Number>, equivalence: Equivalence, budget: &Budget) -> Solutions {
        let (target, mut meter) = (target.into(), Meter::new(budget));
        let list = catalogued_solutions(self, &target, equivalence, &mut meter).unwrap_or_else(|| {
            let search = start_search(self, self.needs_negatives(&target), meter)?;
            Ok(search.into_solutions(&target, equivalence))
        });
        Solutions { list: Some(list) }
    }
}

/// The distinct solutions of a puzzle, from [`Puzzle::solutions_with`]. If some may be missing, the last item is an
/// `Err`.
///
/// Each is searched for only when it is asked for, so the first few of a large hand are cheap.
///
/// ```
/// use exprsearch::{Budget, Equivalence, Puzzle, Rules};
///
/// let hand = Puzzle::new(Rules::twenty_four(), 1..=8);
/// for solution in hand.solutions_with(24, Equivalence::Formula, &Budget::default()).take(3) {
///     assert_eq!(solution?.value()?, 24.into());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Solutions {
    /// The list, or why it could not start; `None` once it has ended.
    list: Option<Stop<Box<dyn Enumeration>>>,
}

impl Iterator for Solutions {
    type Item = Result<Expr, StopReason>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = match self.list.as_mut()? {
            Ok(list) => list.advance().transpose(),
            Err(reason) => Some(Err(*reason)),
        };
        if !matches!(item, Some(Ok(_))) {
            self.list = None;
        }
        item
    }
}

impl std::iter::FusedIterator for Solutions {}
