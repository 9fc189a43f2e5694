//! Joins steps into one expression, by putting each step in the place where its result is used.
//!
//! Working does not say whether a `4` is the dealt one or the result of `2 + 2`. That matters only if the numbers must
//! keep their order, or if digits form numerals, which results may not. So the choices are tried in turn.

use crate::formats::answer::error::CheckError;
use crate::model::expr::{Expr, Node};
use crate::model::number::Number;
use crate::model::puzzle::Puzzle;
use itertools::Itertools;

/// The most ways of joining that are tried.
const MAX_ATTEMPTS: usize = 256;

/// A step whose operands were in hand, and whose result is right.
pub(super) struct CheckedStep {
    pub(super) operation: Expr,
    pub(super) result: Number,
}

/// The expression for the last step's result, if it is a right answer.
pub(super) fn join(puzzle: &Puzzle, steps: &[CheckedStep], target: &Number) -> Result<Expr, CheckError> {
    let mut choices = Choices::default();
    let attempt = |choices: &mut Choices| puzzle.check_expr(&Joiner::new(puzzle, choices).join(steps)?, target);
    attempt(&mut choices).or_else(|first_fault| {
        let others = std::iter::from_fn(|| choices.advance().then(|| attempt(&mut choices)));
        others.take(MAX_ATTEMPTS).find_map(Result::ok).ok_or(first_fault)
    })
}

/// A number in hand, and how it was made.
#[derive(PartialEq, Eq, Hash)]
struct Held {
    value: Number,
    made_by: Expr,
}

struct Joiner<'a> {
    hand: Vec<Held>,
    choices: &'a mut Choices,
}

impl<'a> Joiner<'a> {
    fn new(puzzle: &Puzzle, choices: &'a mut Choices) -> Self {
        let dealt = |value: &Number| Held { value: value.clone(), made_by: Expr::new(Node::Number(value.clone())) };
        Self { hand: puzzle.numbers.iter().map(dealt).collect(), choices }
    }

    fn join(mut self, steps: &[CheckedStep]) -> Result<Expr, CheckError> {
        for CheckedStep { operation, result } in steps {
            let made_by = self.expand(operation)?;
            self.hand.push(Held { value: result.clone(), made_by });
        }
        self.hand.pop().map(|last| last.made_by).ok_or(CheckError::NoAnswer)
    }

    /// The operation, with each operand replaced by how it was made.
    fn expand(&mut self, operation: &Expr) -> Result<Expr, CheckError> {
        Ok(Expr::new(match operation.node() {
            Node::Number(value) => return self.take(value),
            Node::Numeral(numeral) => {
                for digit in numeral.digits() {
                    let dealt = self.hand.iter().position(|held| held.value == digit && held.made_by.is_leaf());
                    self.hand.remove(dealt.ok_or_else(|| CheckError::Numeral(numeral.clone()))?);
                }
                Node::Numeral(numeral.clone())
            }
            Node::Unary(op, operand) => Node::Unary(*op, self.expand(operand)?),
            Node::Binary(op, left, right) => Node::Binary(*op, self.expand(left)?, self.expand(right)?),
        }))
    }

    /// The first choice is the latest result of this value, as a writer most often means.
    fn take(&mut self, value: &Number) -> Result<Expr, CheckError> {
        let places = (0..self.hand.len()).rev().filter(|&place| self.hand[place].value == *value);
        let different = places.unique_by(|&place| &self.hand[place]).collect_vec();
        let place = self.choices.choose(&different).ok_or_else(|| CheckError::NotInHand(value.clone()))?;
        Ok(self.hand.remove(place).made_by)
    }
}

/// Counts through all sequences of choices, like an odometer whose wheels are added as the choices come up.
#[derive(Default)]
struct Choices {
    wheels: Vec<Wheel>,
    next: usize,
}

struct Wheel {
    position: usize,
    size: usize,
}

impl Choices {
    fn choose(&mut self, options: &[usize]) -> Option<usize> {
        if self.next == self.wheels.len() {
            self.wheels.push(Wheel { position: 0, size: options.len() });
        }
        self.next += 1;
        options.get(self.wheels[self.next - 1].position).copied()
    }

    /// Goes on to the next sequence, if there is one.
    fn advance(&mut self) -> bool {
        self.next = 0;
        while let Some(Wheel { position, size }) = self.wheels.pop() {
            if position + 1 < size {
                self.wheels.push(Wheel { position: position + 1, size });
                return true;
            }
        }
        false
    }
}
