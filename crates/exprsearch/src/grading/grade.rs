//! The verdict on a response.

use crate::formats::answer::error::CheckError;
use crate::model::expr::Expr;
use crate::model::number::Number;
use serde_json::Value;
use std::fmt;

/// Whether a response is right and, if it is not, what is wrong and how far it came.
///
/// [`Puzzle::grade`](crate::Puzzle::grade) gives it. Print it for a pupil, or turn its [`fault`](Self::fault) and
/// [`value`](Self::value) into partial reward for a model.
///
/// ```
/// use exprsearch::{Puzzle, Rules};
///
/// let cards = Puzzle::new(Rules::twenty_four(), [4, 4, 6, 8]);
/// let grade = cards.grade("4 + 8 = 12\n6 - 4 = 3\n12 * 3 = 36", 24)?;
/// assert!(!grade.is_correct());
/// assert_eq!(grade.wrong_step(), Some(2));
/// assert_eq!(grade.to_string(), "step 2: one side of `=` is 2, and another is 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Grade {
    fault: Option<CheckError>,
    wrong_step: Option<usize>,
    value: Option<Number>,
    solution: Option<Expr>,
}

impl Grade {
    pub(super) fn solved(solution: Expr, target: &Number) -> Self {
        Self { fault: None, wrong_step: None, value: Some(target.clone()), solution: Some(solution) }
    }

    pub(super) fn rightly_unsolved() -> Self {
        Self { fault: None, wrong_step: None, value: None, solution: None }
    }

    pub(super) fn wrong(fault: CheckError, value: Option<Number>) -> Self {
        Self { fault: Some(fault), wrong_step: None, value, solution: None }
    }

    /// `index` counts from 0.
    pub(super) fn wrong_at_step(index: usize, fault: CheckError) -> Self {
        Self { wrong_step: Some(index + 1), ..Self::wrong(fault, None) }
    }

    /// Whether the response makes the target under the rules, or rightly says that nothing does.
    pub fn is_correct(&self) -> bool {
        self.fault.is_none()
    }

    /// The first thing that is wrong. [`CheckError::name`] gives its kind as a fixed word.
    pub fn fault(&self) -> Option<&CheckError> {
        self.fault.as_ref()
    }

    /// The first wrong step of the working, counted from 1.
    pub fn wrong_step(&self) -> Option<usize> {
        self.wrong_step
    }

    /// What the answer comes to, even if it breaks a rule. An answer has no value if it cannot be read or computed, if
    /// one of its steps is wrong, or if it claims that there is no solution.
    pub fn value(&self) -> Option<&Number> {
        self.value.as_ref()
    }

    /// A right solution as one expression, also where it was written as steps.
    pub fn solution(&self) -> Option<&Expr> {
        self.solution.as_ref()
    }

    /// One line of JSON, with `correct`, the [name](CheckError::name) of the `fault`, and the `value` as text.
    ///
    /// ```
    /// use exprsearch::{Puzzle, Rules};
    ///
    /// let grade = Puzzle::new(Rules::twenty_four(), [4, 4, 6, 8]).grade("4 + 4 + 6 + 8", 24)?;
    /// assert_eq!(grade.to_json(), r#"{"correct":false,"fault":"wrong_value","value":"22"}"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_json(&self) -> String {
        let fault = Value::from(self.fault().map(CheckError::name));
        let value = Value::from(self.value().map(Number::to_string));
        let step = self.wrong_step.map(|step| format!(r#","step":{step}"#)).unwrap_or_default();
        format!(r#"{{"correct":{},"fault":{fault},"value":{value}{step}}}"#, self.is_correct())
    }
}

/// `correct`, or the fault in words.
impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.fault, self.wrong_step) {
            (None, _) => f.write_str("correct"),
            (Some(fault), None) => fault.fmt(f),
            (Some(fault), Some(step)) => write!(f, "step {step}: {fault}"),
        }
    }
}
