//! What a step costs a person. The simplest solution and the difficulty of a puzzle both rest on this.

use crate::model::expr::{Expr, Node};
use crate::model::number::Number;
use crate::model::op::{Op, UnaryOp};

/// How much easier it is to think of multiplying or dividing by 1, in tenths of a bit.
const UNIT_DISCOUNT: i32 = 48;
/// Likewise of a step whose operands both have several numbers.
const BALANCED_DISCOUNT: i32 = 16;
/// What it costs to think of any step, where numbers may be left unused.
const STEP_AMONG_SUBSETS: i32 = 100;

/// Two measures of a step, or of several added up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// How much there is to follow, once it is written down. The simplest solution has the least.
    pub(crate) reading: i32,
    /// How hard it is to think of, in tenths of a bit: ten more halve the chance that someone tries it. The weights
    /// of `+ - * /` and of results are fitted to people's times for the card game.
    finding: i32,
}

impl Effort {
    const fn new(reading: i32, finding: i32) -> Self {
        Self { reading, finding }
    }

    pub(crate) fn of_leaf(leaf: &Expr) -> Self {
        match leaf.node() {
            Node::Numeral(numeral) if numeral.repeats() => Self::new(120, 300),
            Node::Numeral(numeral) if numeral.is_plain() => Self::new(25, 50),
            Node::Numeral(_) => Self::new(80, 200),
            _ => Self::new(0, 0),
        }
    }

    pub(crate) fn of_unary(op: UnaryOp, result: &Number) -> Self {
        (if op == UnaryOp::Neg { Self::new(30, 40) } else { Self::new(50, 100) }) + Self::of_result(result)
    }

    /// `balanced` says that each operand has several numbers.
    pub(crate) fn of_binary(op: Op, operands: [&Number; 2], balanced: bool, result: &Number) -> Self {
        let [left_unit, right_unit] = operands.map(|operand| matches!(operand.to_i64(), Some(1 | -1)));
        let discount = |applies: bool, tenths: i32| Self::new(0, if applies { -tenths } else { 0 });
        let base = match op {
            Op::Add => Self::new(10, 10),
            Op::Sub => Self::new(15, 19),
            Op::Mul => Self::new(20, 28) + discount(left_unit || right_unit, UNIT_DISCOUNT),
            Op::Div(_) => Self::new(35, 15) + discount(right_unit, UNIT_DISCOUNT),
            Op::Pow => Self::new(70, 120),
        };
        base + discount(balanced, BALANCED_DISCOUNT) + Self::of_result(result)
    }

    /// The same reading effort, with the finding effort of a game in which numbers may be left unused.
    ///
    /// There a solver's work is mostly in how many numbers must be combined, and a large target is no harder than a
    /// small one: `8 * 100` is seen at once. So every step costs much the same. These weights are fitted to nothing.
    pub(crate) fn among_subsets(self, op: Op, operands: [&Number; 2]) -> Self {
        let in_times_table = operands.iter().all(|operand| operand.to_i64().is_some_and(|n| n.unsigned_abs() <= 12));
        let has_round_factor =
            operands.iter().any(|operand| matches!(operand.to_i64(), Some(1 | 2 | 10 | 25 | 50 | 100)));
        let arithmetic = match op {
            Op::Add => 0,
            Op::Sub => 5,
            Op::Mul if in_times_table || has_round_factor => 10,
            Op::Mul => 25,
            Op::Div(_) => 30,
            Op::Pow => 60,
        };
        Self::new(self.reading, STEP_AMONG_SUBSETS + arithmetic)
    }

    /// A negative value costs more than turning two additions into subtractions, so a search that avoids negative
    /// values loses no simpler solution.
    fn of_result(result: &Number) -> Self {
        let bits = result.bits() as i32;
        let bits_past_five = (bits - 5).max(0);
        let penalty = 120 * i32::from(!result.is_integer()) + 40 * i32::from(result.is_negative());
        Self::new(2 * bits + penalty, 16 * bits + 37 * bits_past_five + penalty)
    }

    /// The chance that a person tries it, up to a common factor.
    pub(crate) fn chance(self) -> f64 {
        libm::exp2(-f64::from(self.finding) / 10.0)
    }
}

impl std::ops::Add for Effort {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.reading + other.reading, self.finding + other.finding)
    }
}
