//! Matches the numbers and operators of an answer to those of the puzzle.

use crate::formats::answer::error::CheckError;
use crate::model::expr::{Expr, Node};
use crate::model::number::Number;
use crate::model::numeral::Numeral;
use crate::model::puzzle::Puzzle;

/// The dealt numbers, as an answer uses them up.
#[derive(Clone)]
pub(super) struct Hand<'a> {
    puzzle: &'a Puzzle,
    /// By place in the deal; `None` once it is used.
    held: Vec<Option<&'a Number>>,
    /// In a fixed order, the place after the last number used; otherwise 0.
    next: usize,
}

impl<'a> Hand<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, held: puzzle.numbers.iter().map(Some).collect(), next: 0 }
    }

    pub(super) fn left_over(&self) -> Vec<Number> {
        self.held.iter().flatten().map(|&number| number.clone()).collect()
    }

    /// Takes out the numbers of `expr`, and returns it with each leaf marked as dealt or spelled.
    pub(super) fn use_up(&mut self, expr: &Expr) -> Result<Expr, CheckError> {
        let rules = &self.puzzle.rules;
        Ok(Expr::new(match expr.node() {
            Node::Unary(op, _) if !rules.unary_ops.contains(*op) => return Err(CheckError::UnaryOperator(*op)),
            Node::Binary(op, ..) if !rules.ops.contains(*op) => return Err(CheckError::Operator(*op)),
            Node::Unary(op, a) => Node::Unary(*op, self.use_up(a)?),
            Node::Binary(op, a, b) => Node::Binary(*op, self.use_up(a)?, self.use_up(b)?),
            Node::Numeral(numeral) if numeral.is_allowed(rules) => self.spell(numeral.clone())?,
            Node::Numeral(numeral) if self.is_dealt_decimal(numeral) => self.take(numeral.value())?,
            Node::Numeral(numeral) => return Err(CheckError::Numeral(numeral.clone())),
            Node::Number(number) => self.take_or_spell(number)?,
        }))
    }

    /// Whether this is just a way to write a dealt number, as `0.5` is for 1/2. In a puzzle of digits, `04` is not.
    fn is_dealt_decimal(&self, numeral: &Numeral) -> bool {
        let pads_a_whole_number = self.puzzle.rules.spells_numerals() && numeral.value().is_integer();
        !pads_a_whole_number && !numeral.repeats() && self.puzzle.numbers.contains(numeral.value())
    }

    /// `12` may be dealt, or joined from 1 and 2. The reading that ends sooner leaves the most for what follows.
    fn take_or_spell(&mut self, number: &Number) -> Result<Node, CheckError> {
        let rules = &self.puzzle.rules;
        let joinable = rules.concatenation && number.is_integer() && *number > 9.into();
        let Some(numeral) = joinable.then(|| Numeral::new(&number.to_string(), "", "")).flatten() else {
            return self.take(number);
        };
        let mut other = self.clone();
        match (self.take(number), other.spell(numeral)) {
            (Ok(dealt), Err(_)) => Ok(dealt),
            (Ok(dealt), Ok(_)) if self.next <= other.next => Ok(dealt),
            (_, spelled) => {
                *self = other;
                spelled
            }
        }
    }

    fn spell(&mut self, numeral: Numeral) -> Result<Node, CheckError> {
        numeral.digits().try_for_each(|digit| self.take(&digit).map(drop))?;
        Ok(Node::Numeral(numeral))
    }

    fn take(&mut self, number: &Number) -> Result<Node, CheckError> {
        let Some(place) = (self.next..self.held.len()).find(|&place| self.held[place] == Some(number)) else {
            return Err(match number.clone() {
                number if self.held.contains(&Some(&number)) => CheckError::OutOfOrder(number),
                number if self.puzzle.numbers.contains(&number) => CheckError::Overused(number),
                number => CheckError::NotDealt(number),
            });
        };
        self.held[place] = None;
        self.next = if self.puzzle.rules.ordered { place + 1 } else { 0 };
        Ok(Node::Number(number.clone()))
    }
}
