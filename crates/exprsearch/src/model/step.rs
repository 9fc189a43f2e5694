//! The working of an expression, an operation at a time.

use crate::model::expr::{EvalError, Expr, Node};
use crate::model::number::Number;
use crate::model::op::{Op, UnaryOp};

/// One operation and its result, such as `100 + 6 = 106`.
///
/// [`Expr::working`] lists them. Use them to show a solution a step at a time, or to build training data.
///
/// ```
/// use exprsearch::{Expr, Op};
///
/// let steps = "(100 + 6) * 3".parse::<Expr>()?.working()?;
/// assert_eq!(steps[1].op(), Some(Op::Mul));
/// assert_eq!(steps[1].operands(), [106.into(), 3.into()]);
/// assert_eq!(steps[1].result(), &318.into());
/// assert_eq!(steps[1].to_string(), "106 * 3 = 318");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// One operator, on leaves.
    pub(crate) operation: Expr,
    operands: Vec<Number>,
    result: Number,
}

impl Step {
    /// The operator, if it takes two numbers.
    pub fn op(&self) -> Option<Op> {
        if let Node::Binary(op, ..) = self.operation.node() { Some(*op) } else { None }
    }

    /// The operator, if it takes one number.
    pub fn unary_op(&self) -> Option<UnaryOp> {
        if let Node::Unary(op, _) = self.operation.node() { Some(*op) } else { None }
    }

    /// The one or two numbers that the step uses up, from left to right.
    pub fn operands(&self) -> &[Number] {
        &self.operands
    }

    /// The number that it makes.
    pub fn result(&self) -> &Number {
        &self.result
    }
}

impl Expr {
    /// The steps that compute it, each after those that it needs. A lone number has none. See [`Step`] for an example.
    ///
    /// # Errors
    /// If a step has no result, as for [`value`](Self::value).
    pub fn working(&self) -> Result<Vec<Step>, EvalError> {
        // The error then names the part as it is written here, and not as a step.
        self.value()?;
        let mut steps = Vec::new();
        self.work_out(&mut steps)?;
        Ok(steps)
    }

    /// Adds its steps, and gives the leaf that stands for it in a later one. A numeral such as `.4` stays as it is
    /// spelled, since that shows which digits it uses.
    fn work_out(&self, steps: &mut Vec<Step>) -> Result<Self, EvalError> {
        let (operation, operands) = match self.node() {
            Node::Number(_) | Node::Numeral(_) => return Ok(self.clone()),
            Node::Unary(op, operand) => {
                let operand = operand.work_out(steps)?;
                (Node::Unary(*op, operand.clone()), vec![operand.value()?])
            }
            Node::Binary(op, left, right) => {
                let (left, right) = (left.work_out(steps)?, right.work_out(steps)?);
                (Node::Binary(*op, left.clone(), right.clone()), vec![left.value()?, right.value()?])
            }
        };
        let operation = Self::new(operation);
        let result = operation.value()?;
        steps.push(Step { operation, operands, result: result.clone() });
        Ok(Self::new(Node::Number(result)))
    }
}
