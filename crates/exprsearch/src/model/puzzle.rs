//! A hand under a rule set, and what follows from the two without a search.

use crate::model::number::Number;
use crate::model::op::{Division, Op};
use crate::model::rules::Rules;

/// Dealt numbers under a rule set: the thing that is searched, and that answers are checked against.
///
/// It has no target, since one hand is often asked about many; a [`Task`](crate::Task) adds one. Begin with
/// [`solve_with`](Self::solve_with) and [`check`](Self::check). [`guide::solving`](crate::guide::solving) compares all
/// the questions.
///
/// ```
/// use exprsearch::{Budget, Puzzle, Rules};
///
/// let game = Puzzle::new(Rules::countdown(), [25, 50, 75, 100, 3, 6]);
/// let answer = game.solve_with(952, &Budget::default()).into_result()?;
/// assert!(game.check(&answer.to_string(), 952).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) rules: Rules,
    pub(crate) numbers: Vec<Number>,
}

impl Puzzle {
    /// A search of a larger hand stops at once, with [`SizeBound`](crate::StopReason::SizeBound).
    pub const MAX_NUMBERS: usize = 64;

    /// Deals `numbers`, which may be negative, zero, repeated or fractions.
    pub fn new(rules: Rules, numbers: impl IntoIterator<Item = impl Into<Number>>) -> Self {
        Self { rules, numbers: numbers.into_iter().map(Into::into).collect() }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The numbers, as they were dealt.
    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    /// What `/` means in an answer. If the rules lack it, it is read only to be refused.
    pub(crate) fn division(&self) -> Division {
        self.rules.division().unwrap_or(Division::Rational)
    }

    /// The product of the numbers' heights, saturating. It bounds all that `+ - * /` can make of them.
    pub(crate) fn height(&self) -> u64 {
        self.numbers.iter().fold(1, |height: u64, number| height.saturating_mul(self.rules.height_of(number)))
    }

    /// Whether no fraction can arise.
    pub(crate) fn stays_whole(&self) -> bool {
        let rules = &self.rules;
        let divides = rules.division() == Some(Division::Rational) || rules.ops.contains(Op::Pow);
        let makes_fractions = divides || rules.decimal_point || rules.repeating;
        self.numbers.iter().all(Number::is_integer) && !(rules.fractions && makes_fractions)
    }

    /// Whether some formula for `target` cannot be written without a negative value. If `+` and `-` are both at hand
    /// and operands may swap, turning `a - b` into `b - a` moves each sign outwards until a sum absorbs it.
    pub(crate) fn needs_negatives(&self, target: &Number) -> bool {
        let rules = &self.rules;
        let signs_move = [Op::Add, Op::Sub].into_iter().all(|op| rules.ops.contains(op))
            && rules.is_field()
            && rules.unary_ops.is_empty()
            && !rules.ordered;
        let is_avoidable = signs_move && *target > Number::ZERO && !self.numbers.iter().any(Number::is_negative);
        rules.negatives && !is_avoidable
    }
}
