//! Expression trees. Only the parser and the search build them, and both bound their depth.

use crate::model::arithmetic::{ArithmeticError, MAX_BITS};
use crate::model::number::Number;
use crate::model::numeral::Numeral;
use crate::model::op::{Op, UnaryOp};
use crate::model::rules::Rules;
use std::sync::Arc;

/// An arithmetic expression. Each division in it knows its kind, so it has one value. Clones share their nodes.
///
/// Every search answers with one, and [`parse`](Self::parse) reads one. Print it as infix, [LaTeX](Self::to_latex),
/// [a list](Self::to_list) or [steps](Self::steps), or walk it from its [`node`](Self::node). `==` compares trees;
/// [`is_same_solution`](Self::is_same_solution) compares formulas.
///
/// ```
/// use exprsearch::Expr;
///
/// let expr: Expr = "((3-2)+5) x 4".parse()?;
/// assert_eq!(expr.to_string(), "(3 - 2 + 5) * 4");
/// assert_eq!(expr.value()?, 24.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expr(Arc<Node>);

/// The top of an [`Expr`].
///
/// Match on it to walk an expression.
///
/// ```
/// use exprsearch::{Expr, Node};
///
/// fn operators(expr: &Expr) -> usize {
///     match expr.node() {
///         Node::Binary(_, left, right) => 1 + operators(left) + operators(right),
///         Node::Unary(_, operand) => 1 + operators(operand),
///         _ => 0,
///     }
/// }
/// assert_eq!(operators(&"sqrt(4) + 4 * 4".parse()?), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Node {
    /// A dealt number.
    Number(Number),
    /// A number spelled from digits.
    Numeral(Numeral),
    /// An operator and its operand.
    Unary(UnaryOp, Expr),
    /// An operator and its operands, left then right.
    Binary(Op, Expr, Expr),
}

/// The part of an expression that has no value.
///
/// ```
/// use exprsearch::{ArithmeticError, Expr};
///
/// let error = "2 + 1 / (3 - 3)".parse::<Expr>()?.value().unwrap_err();
/// assert_eq!(error.part().to_string(), "1 / (3 - 3)");
/// assert_eq!(error.cause(), ArithmeticError::DivisionByZero);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{part}` {cause}")]
pub struct EvalError {
    part: Expr,
    cause: ArithmeticError,
}

impl EvalError {
    /// The smallest subexpression at fault.
    pub fn part(&self) -> &Expr {
        &self.part
    }

    /// What is wrong with it.
    pub fn cause(&self) -> ArithmeticError {
        self.cause
    }
}

impl Expr {
    pub(crate) fn new(node: Node) -> Self {
        Self(Arc::new(node))
    }

    /// The top node, from which the tree can be walked.
    pub fn node(&self) -> &Node {
        &self.0
    }

    /// The exact value.
    ///
    /// # Errors
    /// If a step has no result: it divides by zero or inexactly, is undefined or irrational, or passes 4,096 bits.
    pub fn value(&self) -> Result<Number, EvalError> {
        self.evaluate(&Rules::new([]))
    }

    /// The value, if `rules` admit it and every value on the way.
    pub(crate) fn evaluate(&self, rules: &Rules) -> Result<Number, EvalError> {
        self.evaluate_within(rules, MAX_BITS)
    }

    /// The same, if no result is longer than `max_bits`.
    pub(crate) fn evaluate_within(&self, rules: &Rules, max_bits: u64) -> Result<Number, EvalError> {
        let operand = |part: &Self| part.evaluate_within(rules, max_bits);
        let value = match self.node() {
            Node::Number(number) => Ok(number.clone()),
            Node::Numeral(numeral) => Ok(numeral.value().clone()),
            Node::Unary(op, a) => op.apply(&operand(a)?, max_bits),
            Node::Binary(op, a, b) => op.apply(&operand(a)?, &operand(b)?, max_bits),
        };
        value.and_then(|value| rules.admit(value)).map_err(|cause| EvalError { part: self.clone(), cause })
    }

    pub(crate) fn is_leaf(&self) -> bool {
        matches!(self.node(), Node::Number(_) | Node::Numeral(_))
    }

    pub(crate) fn node_count(&self) -> usize {
        match self.node() {
            Node::Number(_) | Node::Numeral(_) => 1,
            Node::Unary(_, a) => 1 + a.node_count(),
            Node::Binary(_, a, b) => 1 + a.node_count() + b.node_count(),
        }
    }
}
