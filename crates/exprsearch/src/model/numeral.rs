//! Numbers spelled from digits: `44`, `.4`, `4.4`, `.(4)`.

use crate::model::number::{MAX_LENGTH, Number};
use crate::model::rules::Rules;
use num_bigint::BigInt;
use num_rational::BigRational;
use std::fmt;

/// A number as it is spelled, where the spelling decides which digits it uses.
///
/// It is the leaf [`Node::Numeral`](crate::Node::Numeral) of an expression under rules such as [`Rules::four_fours`].
///
/// ```
/// use exprsearch::{Expr, Node};
///
/// let expr: Expr = ".(4)".parse()?;
/// let Node::Numeral(numeral) = expr.node() else { panic!("{expr} is a numeral") };
/// assert_eq!(numeral.value().to_ratio(), Some((4, 9)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Numeral {
    text: String,
    value: Number,
}

impl Numeral {
    /// `whole.fraction(repeating)`, each a run of digits that may be empty, unless all are or they are too many.
    pub(crate) fn new(whole: &str, fraction: &str, repeating: &str) -> Option<Self> {
        if !(1..=MAX_LENGTH).contains(&(whole.len() + fraction.len() + repeating.len())) {
            return None;
        }
        let ten_to = |digits: &str| BigInt::from(10).pow(digits.len() as u32);
        let mut text = whole.to_owned();
        if !fraction.is_empty() || !repeating.is_empty() {
            text = format!("{whole}.{fraction}");
        }
        let terminating: BigInt = format!("0{whole}{fraction}").parse().ok()?;
        let mut value = Number::from_big(BigRational::new(terminating, ten_to(fraction)));
        if !repeating.is_empty() {
            // A block that repeats is itself over as many nines: .(4) is 4/9, and .1(6) adds 6/90.
            let (block, nines): (BigInt, BigInt) = (repeating.parse().ok()?, ten_to(repeating) - 1u32);
            value = value.plus(&Number::from_big(BigRational::new(block, nines * ten_to(fraction))));
            text = format!("{text}({repeating})");
        }
        Some(Self { text, value })
    }

    /// The numerals that the rules allow of these digits in this order.
    pub(crate) fn spellings<'a>(digits: &'a str, rules: &'a Rules) -> impl Iterator<Item = Self> + 'a {
        let end = digits.len();
        let terminating = (0..=end).rev().map(move |point| Self::new(&digits[..point], &digits[point..], ""));
        let repeating =
            (0..end).map(move |point| Self::new(&digits[..point], &digits[point..end - 1], &digits[end - 1..]));
        terminating.chain(repeating).flatten().filter(|numeral| numeral.is_allowed(rules))
    }

    /// Only the last digit may repeat, and a whole part has no leading zero.
    pub(crate) fn is_allowed(&self, rules: &Rules) -> bool {
        let may_have_its_point = match self.text.split_once('(') {
            Some((_, block)) => rules.repeating && block.len() == "4)".len(),
            None => rules.decimal_point || !self.text.contains('.'),
        };
        let has_leading_zero = matches!(self.text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        may_have_its_point && !has_leading_zero && (rules.concatenation || self.digits().count() == 1)
    }

    /// Whether it is just a whole number, written in the usual way.
    pub(crate) fn is_plain(&self) -> bool {
        !self.text.contains('.') && (self.text.len() == 1 || !self.text.starts_with('0'))
    }

    pub(crate) fn repeats(&self) -> bool {
        self.text.contains('(')
    }

    pub(crate) fn digits(&self) -> impl Iterator<Item = Number> + '_ {
        self.text.chars().filter_map(|c| c.to_digit(10)).map(Number::from)
    }

    /// The number that is spelled.
    pub fn value(&self) -> &Number {
        &self.value
    }
}

impl fmt::Display for Numeral {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
