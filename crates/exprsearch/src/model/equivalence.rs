//! When two expressions are one solution.

use crate::model::expr::Expr;
use crate::model::form::{Form, Forms};

/// When two solutions count as the same.
///
/// Pass it to [`Puzzle::solutions_with`](crate::Puzzle::solutions_with) or [`Expr::is_same_solution`].
///
/// ```
/// use exprsearch::{Budget, Equivalence, Puzzle, Rules};
///
/// let hand = Puzzle::new(Rules::twenty_four(), [1, 2, 3, 4]);
/// for (equivalence, count) in [(Equivalence::Formula, 4), (Equivalence::Coarse, 3)] {
///     let solutions = hand.solutions_with(24, equivalence, &Budget::default());
///     assert_eq!(solutions.collect::<Result<Vec<_>, _>>()?.len(), count);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Equivalence {
    /// They are one formula in the numbers, equal numbers being interchangeable: `a - (b - c)` is `c + a - b`.
    ///
    /// A truncating division, a power, a root and a factorial keep their operands to themselves.
    #[default]
    Formula,
    /// They are one formula once terms that come to 0 and factors that come to 1 are left out: `a * 1 + b` is
    /// `(a + b) / 1`, and `a * b / b` is `a + b - b`.
    Coarse,
}

impl Forms {
    /// The form that stands for all that are equivalent to this one.
    pub(crate) fn class(&mut self, form: Form, equivalence: Equivalence) -> Form {
        match equivalence {
            Equivalence::Formula => form,
            Equivalence::Coarse => self.core(form).map_or(form, |core| core.form),
        }
    }
}

impl Expr {
    /// Whether this and `other` are the same solution, as when a player's answer may have been given before.
    ///
    /// ```
    /// use exprsearch::{Equivalence, Expr};
    ///
    /// let answer: Expr = "4 * 6 / 1".parse()?;
    /// assert!(answer.is_same_solution(&"6 / (1 / 4)".parse()?, Equivalence::Formula));
    /// assert!(!answer.is_same_solution(&"4 * 6 * 1".parse()?, Equivalence::Formula));
    /// assert!(answer.is_same_solution(&"4 * 6 * 1".parse()?, Equivalence::Coarse));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_same_solution(&self, other: &Self, equivalence: Equivalence) -> bool {
        let mut forms = Forms::default();
        let [a, b] = [self, other].map(|expr| forms.of(expr));
        forms.class(a, equivalence) == forms.class(b, equivalence)
    }
}
