//! Variables, and the simplest statements about them.

use super::origin::Origin;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Not;

/// An integer variable of the [`Model`](crate::Model) that made it, and of that model's later clones.
///
/// Variables are compared and hashed by their [`index`](Self::index) alone.
#[derive(Clone, Copy)]
// Packed, so that literals and trail entries hold the origin in what would be padding.
#[repr(Rust, packed(2))]
pub struct IntVar {
    index: u32,
    origin: Origin,
}

impl IntVar {
    /// The variable at this position of any model.
    #[inline]
    pub(crate) fn new(index: usize) -> Self {
        Self::marked(index, Origin::ANY)
    }

    #[inline]
    pub(super) fn marked(index: usize, origin: Origin) -> Self {
        Self { index: index as u32, origin }
    }

    /// As `==`, but false for variables of different models.
    pub(super) fn is_same_as(self, other: Self) -> bool {
        self == other && self.origin.agrees_with(other.origin)
    }

    /// The number of variables that its model made before it.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The literal `self = value`.
    #[inline]
    pub fn is(self, value: i64) -> Literal {
        Literal { var: self, relation: Relation::Equal, value }
    }

    /// The literal `self ≠ value`.
    #[inline]
    pub fn is_not(self, value: i64) -> Literal {
        !self.is(value)
    }

    /// The literal `self ≥ value`.
    #[inline]
    pub fn is_at_least(self, value: i64) -> Literal {
        Literal { var: self, relation: Relation::AtLeast, value }
    }

    /// The literal `self ≤ value`.
    #[inline]
    pub fn is_at_most(self, value: i64) -> Literal {
        value.checked_add(1).map_or(self.is_at_least(i64::MIN), |next| !self.is_at_least(next))
    }
}

impl fmt::Display for IntVar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "x{}", self.index())
    }
}

impl fmt::Debug for IntVar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("IntVar").field(&self.index()).finish()
    }
}

impl PartialEq for IntVar {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.index() == other.index()
    }
}

impl Eq for IntVar {}

impl PartialOrd for IntVar {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for IntVar {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.index().cmp(&other.index())
    }
}

impl Hash for IntVar {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.index);
    }
}

/// A Boolean variable. It counts as 0 or 1 in arithmetic, and is a [`Literal`], as `!b` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoolVar(pub(crate) IntVar);

impl From<BoolVar> for IntVar {
    fn from(var: BoolVar) -> Self {
        var.0
    }
}

impl From<BoolVar> for Literal {
    fn from(var: BoolVar) -> Self {
        var.0.is_at_least(1)
    }
}

impl Not for BoolVar {
    type Output = Literal;

    fn not(self) -> Literal {
        !Literal::from(self)
    }
}

/// How a [`Literal`] compares its variable with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Relation {
    /// `variable ≥ value`
    AtLeast,
    /// `variable < value`
    LessThan,
    /// `variable = value`
    Equal,
    /// `variable ≠ value`
    NotEqual,
}

/// A comparison of one variable with a constant: what clauses, conditions and explanations are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    pub(crate) var: IntVar,
    pub(crate) relation: Relation,
    pub(crate) value: i64,
}

impl Literal {
    /// The variable on the left.
    pub fn variable(self) -> IntVar {
        self.var
    }

    /// The comparison.
    pub fn relation(self) -> Relation {
        self.relation
    }

    /// The constant on the right.
    pub fn value(self) -> i64 {
        self.value
    }

    /// Whether the literal is true when its variable takes `value`.
    #[inline]
    pub fn holds_for(self, value: i64) -> bool {
        match self.relation {
            Relation::AtLeast => value >= self.value,
            Relation::LessThan => value < self.value,
            Relation::Equal => value == self.value,
            Relation::NotEqual => value != self.value,
        }
    }

    /// Whether `other`, a literal of the same variable, follows from this one in every domain.
    #[inline]
    pub(crate) fn implies(self, other: Self) -> bool {
        use Relation::{AtLeast, Equal, LessThan, NotEqual};
        match (self.relation, other.relation) {
            (Equal, _) => other.holds_for(self.value),
            (_, NotEqual) => !self.holds_for(other.value),
            (AtLeast, AtLeast) => self.value >= other.value,
            (LessThan, LessThan) => self.value <= other.value,
            _ => false,
        }
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        let relation = match self.relation {
            Relation::AtLeast => Relation::LessThan,
            Relation::LessThan => Relation::AtLeast,
            Relation::Equal => Relation::NotEqual,
            Relation::NotEqual => Relation::Equal,
        };
        Self { relation, ..self }
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.relation {
            Relation::AtLeast => ">=",
            Relation::LessThan => "<",
            Relation::Equal => "=",
            Relation::NotEqual => "!=",
        };
        write!(f, "{} {sign} {}", self.var, self.value)
    }
}

/// A variable or a constant, where a constraint takes either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operand {
    /// The value of this variable.
    Variable(IntVar),
    /// This value.
    Constant(i64),
}

impl Operand {
    pub(crate) fn variable(self) -> Option<IntVar> {
        match self {
            Self::Variable(var) => Some(var),
            Self::Constant(_) => None,
        }
    }

    pub(crate) fn value(self, values: &[i64]) -> i64 {
        match self {
            Self::Variable(var) => values[var.index()],
            Self::Constant(value) => value,
        }
    }
}

impl From<IntVar> for Operand {
    fn from(var: IntVar) -> Self {
        Self::Variable(var)
    }
}

impl From<BoolVar> for Operand {
    fn from(var: BoolVar) -> Self {
        Self::Variable(var.0)
    }
}

impl From<i64> for Operand {
    fn from(value: i64) -> Self {
        Self::Constant(value)
    }
}
