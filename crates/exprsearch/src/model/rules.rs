//! One rule set describes every kind of puzzle.

use crate::model::arithmetic::{ArithmeticError, MAX_BITS};
use crate::model::number::Number;
use crate::model::op::{Division, Op, UnaryOp};
use crate::model::op_set::OpSet;

/// What an expression may be made of.
///
/// Rules are written and read as words, such as `+-*/ exact subset no-negatives`; `24`, `countdown` and `fours` name
/// the presets.
///
/// Start from a preset or from [`new`](Self::new), and deal a [`Puzzle`](crate::Puzzle) under the result.
/// [`guide::rules`](crate::guide::rules) lists the words.
///
/// ```
/// use exprsearch::Rules;
///
/// let every_tile = Rules::countdown().with_subsets(false);
/// assert_eq!(every_tile.to_string(), "+-*/ exact no-negatives");
/// assert_eq!("+-*/ exact no-negatives".parse::<Rules>()?, every_tile);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Rules {
    pub(crate) ops: OpSet<Op>,
    pub(crate) unary_ops: OpSet<UnaryOp>,
    pub(crate) ordered: bool,
    pub(crate) fractions: bool,
    pub(crate) subsets: bool,
    pub(crate) negatives: bool,
    pub(crate) concatenation: bool,
    pub(crate) decimal_point: bool,
    pub(crate) repeating: bool,
    pub(crate) search_bits: u64,
}

impl Rules {
    /// These operators, and every number used once. `/` has one meaning: that of the first division listed.
    pub fn new(ops: impl IntoIterator<Item = Op>) -> Self {
        Self {
            ops: ops.into_iter().collect(),
            unary_ops: std::iter::empty::<UnaryOp>().collect(),
            ordered: false,
            fractions: true,
            subsets: false,
            negatives: true,
            concatenation: false,
            decimal_point: false,
            repeating: false,
            search_bits: MAX_BITS,
        }
    }

    /// The card game: `+ - * /` with fractions, and every card used.
    pub fn twenty_four() -> Self {
        Self::new(Op::basic(Division::Rational))
    }

    /// Countdown: `+ - * /` with whole quotients, no negative values, and any subset of the numbers.
    pub fn countdown() -> Self {
        Self::new(Op::basic(Division::Exact)).with_subsets(true).with_negatives(false)
    }

    /// Four Fours: `+ - * / ^ ! sqrt` on numerals such as `44`, `.4` and `.(4)`, searched to 63 bits.
    pub fn four_fours() -> Self {
        Self::new(Op::basic(Division::Rational).into_iter().chain([Op::Pow]))
            .with_unary_ops([UnaryOp::Sqrt, UnaryOp::Factorial])
            .with_concatenation(true)
            .with_decimal_point(true)
            .with_repeating_decimal(true)
            .with_search_bits(63)
    }

    /// Allows just these operators on two numbers, in place of those before.
    pub fn with_ops(self, ops: impl IntoIterator<Item = Op>) -> Self {
        Self { ops: ops.into_iter().collect(), ..self }
    }

    /// What `/` means, if it is among the operators.
    pub fn with_division(self, division: Division) -> Self {
        let ops = self.ops.iter().map(|op| if let Op::Div(_) = op { Op::Div(division) } else { op });
        self.with_ops(ops)
    }

    /// Whether the numbers must be written in the order in which they were dealt.
    pub fn with_fixed_order(self, ordered: bool) -> Self {
        Self { ordered, ..self }
    }

    /// Whether a value that is not whole may occur, dealt or computed.
    pub fn with_fractions(self, fractions: bool) -> Self {
        Self { fractions, ..self }
    }

    /// Allows just these operators on one number, in place of those before.
    pub fn with_unary_ops(self, ops: impl IntoIterator<Item = UnaryOp>) -> Self {
        Self { unary_ops: ops.into_iter().collect(), ..self }
    }

    /// Whether numbers may be left unused.
    pub fn with_subsets(self, subsets: bool) -> Self {
        Self { subsets, ..self }
    }

    /// Whether a negative value may occur, dealt or computed.
    pub fn with_negatives(self, negatives: bool) -> Self {
        Self { negatives, ..self }
    }

    /// Whether dealt digits may be joined, as in `44`.
    pub fn with_concatenation(self, concatenation: bool) -> Self {
        Self { concatenation, ..self }
    }

    /// Whether dealt digits may take a point, as in `.4`.
    pub fn with_decimal_point(self, decimal_point: bool) -> Self {
        Self { decimal_point, ..self }
    }

    /// Whether a last digit may repeat, as in `.(4)` for 4/9.
    pub fn with_repeating_decimal(self, repeating: bool) -> Self {
        Self { repeating, ..self }
    }

    /// Searches drop a result whose numerator or denominator is longer than this. The default and the most is 4,096.
    pub fn with_search_bits(self, bits: u32) -> Self {
        Self { search_bits: u64::from(bits).min(MAX_BITS), ..self }
    }

    /// Whether dealt digits may be written as anything but themselves.
    pub(crate) fn spells_numerals(&self) -> bool {
        self.concatenation || self.decimal_point || self.repeating
    }

    /// The operators on two numbers, in the order `+ - * / ^`.
    pub fn ops(&self) -> impl Iterator<Item = Op> + use<> {
        self.ops.iter()
    }

    /// The operators on one number.
    pub fn unary_ops(&self) -> impl Iterator<Item = UnaryOp> + use<> {
        self.unary_ops.iter()
    }

    /// What `/` means, if it is allowed.
    pub fn division(&self) -> Option<Division> {
        self.ops().find_map(|op| if let Op::Div(division) = op { Some(division) } else { None })
    }

    /// Whether numbers may be left unused.
    pub fn allows_subsets(&self) -> bool {
        self.subsets
    }

    /// Whether the numbers must keep the order of the deal.
    pub fn has_fixed_order(&self) -> bool {
        self.ordered
    }

    /// Whether a negative value may occur.
    pub fn allows_negatives(&self) -> bool {
        self.negatives
    }

    /// Whether a value that is not whole may occur.
    pub fn allows_fractions(&self) -> bool {
        self.fractions
    }

    /// Whether dealt digits may be joined, as in `44`.
    pub fn allows_concatenation(&self) -> bool {
        self.concatenation
    }

    /// Whether dealt digits may take a point, as in `.4`.
    pub fn allows_decimal_point(&self) -> bool {
        self.decimal_point
    }

    /// Whether a last digit may repeat, as in `.(4)`.
    pub fn allows_repeating_decimal(&self) -> bool {
        self.repeating
    }

    /// The same rules with no more than `+ - * /` on the numbers as they were dealt.
    pub(crate) fn plain(&self) -> Self {
        let rules = Self { concatenation: false, decimal_point: false, repeating: false, ..self.clone() };
        rules.with_ops(self.ops().filter(|&op| op != Op::Pow)).with_unary_ops([])
    }

    /// The value, unless it is negative or a fraction where the rules forbid that.
    pub(crate) fn admit(&self, value: Number) -> Result<Number, ArithmeticError> {
        match value {
            _ if !self.negatives && value.is_negative() => Err(ArithmeticError::Negative),
            _ if !self.fractions && !value.is_integer() => Err(ArithmeticError::Fraction),
            _ => Ok(value),
        }
    }

    /// Whether every operator is one of `+ - * /` and unary minus.
    pub(crate) fn is_field(&self) -> bool {
        !self.ops.contains(Op::Pow) && self.unary_ops().all(|op| op == UnaryOp::Neg)
    }

    /// `|p| + q` for a dealt `p/q`, saturating; for a digit, at least the factor by which it can raise a numeral's.
    pub(crate) fn height_of(&self, number: &Number) -> u64 {
        let height = number.to_ratio().map_or(u64::MAX, |(p, q)| p.unsigned_abs().saturating_add(q.unsigned_abs()));
        let of_a_digit = if self.decimal_point || self.repeating {
            20
        } else if self.concatenation {
            10
        } else {
            1
        };
        height.max(of_a_digit)
    }
}
