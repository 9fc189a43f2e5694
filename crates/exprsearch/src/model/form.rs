//! Expressions as formulas: a normal form in which sums and products are flat and sorted, and signs stand outside.
//!
//! A formula that uses each variable once has exactly one such form. Leaves are named by their value, so equal numbers
//! are interchangeable. Shapes are interned, which makes a form two words and equality exact.

use crate::model::expr::{Expr, Node};
use crate::model::number::Number;
use crate::model::numeral::Numeral;
use crate::model::op::{Division, Op, UnaryOp};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// The sign of a formula, of a term in a sum, or of a factor's exponent in a product.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Sign {
    Plus,
    Minus,
    /// Swapping equal numbers negates the formula, as in `5 - 5`.
    Either,
}

impl Sign {
    pub(super) fn times(self, other: Self) -> Self {
        match (self, other) {
            (Self::Either, _) | (_, Self::Either) => Self::Either,
            _ if self == other => Self::Plus,
            _ => Self::Minus,
        }
    }
}

/// A shape and a sign. Among the factors of a product the sign is the exponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Form {
    /// A hash of the shape. It comes first, so that the order of terms does not depend on when they were met.
    digest: u32,
    index: u32,
    pub(super) sign: Sign,
}

impl std::hash::Hash for Form {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.index) << 2 | self.sign as u64);
    }
}

impl Form {
    pub(super) fn times(self, sign: Sign) -> Self {
        Self { sign: self.sign.times(sign), ..self }
    }

    /// The same shape with a plus sign.
    pub(crate) fn unsigned(self) -> Self {
        Self { sign: Sign::Plus, ..self }
    }
}

/// A formula without its sign. The items of a sum or a product are sorted, and none is itself of the same kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Number(Number),
    Numeral(Numeral),
    Sum(Vec<Form>),
    Product(Vec<Form>),
    Unary(UnaryOp, Form),
    Binary(Op, Form, Form),
}

impl Shape {
    /// What it takes in a set that is doubling, and its own list of items.
    fn bytes(&self) -> usize {
        const ENTRY_BYTES: usize = 208;
        match self {
            Self::Sum(items) | Self::Product(items) => ENTRY_BYTES + items.capacity() * size_of::<Form>(),
            Self::Number(number) => ENTRY_BYTES + number.heap_bytes(),
            _ => ENTRY_BYTES,
        }
    }

    /// A hash that is the same on every platform. Each kind of shape starts from a seed of its own.
    fn digest(&self) -> u32 {
        let mix = |hash: u64, word: u64| (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        let of_forms = |seed: u64, forms: &[Form]| {
            forms.iter().fold(seed, |hash, form| mix(hash, u64::from(form.digest) * 3 + form.sign as u64))
        };
        let of_number =
            |seed, number: &Number| number.to_ratio().map_or(seed, |(n, d)| mix(mix(seed, n as u64), d as u64));
        let hash = match self {
            Self::Number(number) => of_number(1, number),
            Self::Numeral(numeral) => of_number(2, numeral.value()),
            Self::Sum(terms) => of_forms(3, terms),
            Self::Product(factors) => of_forms(4, factors),
            Self::Binary(op, a, b) => of_forms(5 + u64::from(*op == Op::Pow), &[*a, *b]),
            Self::Unary(op, a) => of_forms(7 + *op as u64, &[*a]),
        };
        hash as u32
    }
}

/// A kind of shape whose items may be reordered and regrouped.
#[derive(Clone, Copy)]
pub(super) enum Chain {
    Sum,
    Product,
}

/// The shapes met so far. Forms compare only within one.
#[derive(Debug)]
pub(crate) struct Forms {
    shapes: IndexSet<Shape, FxBuildHasher>,
    bytes: usize,
}

impl Default for Forms {
    fn default() -> Self {
        // Room for the shapes of two solutions of the card game.
        Self { shapes: IndexSet::with_capacity_and_hasher(14, FxBuildHasher), bytes: 0 }
    }
}

impl Forms {
    /// An upper estimate of the memory held.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn shape(&self, form: Form) -> &Shape {
        &self.shapes[form.index as usize]
    }

    fn intern(&mut self, shape: Shape, sign: Sign) -> Form {
        let (digest, bytes) = (shape.digest(), shape.bytes());
        let (index, is_new) = self.shapes.insert_full(shape);
        if is_new {
            self.bytes += bytes;
        }
        Form { digest, index: index as u32, sign }
    }

    /// The normal form of an expression.
    pub(crate) fn of(&mut self, expr: &Expr) -> Form {
        match expr.node() {
            Node::Numeral(numeral) if !numeral.is_plain() => self.intern(Shape::Numeral(numeral.clone()), Sign::Plus),
            Node::Numeral(numeral) => self.intern(Shape::Number(numeral.value().clone()), Sign::Plus),
            Node::Number(number) => self.intern(Shape::Number(number.clone()), Sign::Plus),
            Node::Unary(op, a) => {
                let a = self.of(a);
                self.unary(*op, a)
            }
            Node::Binary(op, a, b) => {
                let (a, b) = (self.of(a), self.of(b));
                self.binary(*op, a, b)
            }
        }
    }

    pub(crate) fn unary(&mut self, op: UnaryOp, a: Form) -> Form {
        if op == UnaryOp::Neg { a.times(Sign::Minus) } else { self.intern(Shape::Unary(op, a), Sign::Plus) }
    }

    pub(crate) fn binary(&mut self, op: Op, a: Form, b: Form) -> Form {
        let sign = a.sign.times(b.sign);
        match op {
            Op::Add => self.sum(&[a, b]),
            Op::Sub => self.sum(&[a, b.times(Sign::Minus)]),
            Op::Mul => self.product(&[a.unsigned(), b.unsigned()], sign),
            Op::Div(Division::Truncating) => self.intern(Shape::Binary(op, a.unsigned(), b.unsigned()), sign),
            Op::Div(_) => self.product(&[a.unsigned(), b.unsigned().times(Sign::Minus)], sign),
            Op::Pow => self.intern(Shape::Binary(op, a, b), Sign::Plus),
        }
    }

    /// Replaces each item that is itself a sum, or a product, by its own items.
    pub(super) fn flatten(&self, items: &[Form], chain: Chain) -> Vec<Form> {
        let mut flat = Vec::with_capacity(4);
        for &item in items {
            let sign = if item.sign == Sign::Minus { Sign::Minus } else { Sign::Plus };
            match (self.shape(item), chain) {
                (Shape::Sum(inner), Chain::Sum) | (Shape::Product(inner), Chain::Product) => {
                    flat.extend(inner.iter().map(|form| form.times(sign)));
                }
                _ => flat.push(item),
            }
        }
        flat.sort_unstable();
        flat
    }

    /// Of a sum and its negation, the one whose signs sort first is the shape.
    pub(super) fn sum(&mut self, terms: &[Form]) -> Form {
        if let [only] = terms {
            return *only;
        }
        let mut terms = self.flatten(terms, Chain::Sum);
        let balance = |run: &[Form]| {
            let count = |sign| run.iter().filter(|term| term.sign == sign).count();
            count(Sign::Plus).cmp(&count(Sign::Minus))
        };
        // The first shape that is not added as often as it is subtracted decides the sign.
        let first_imbalance = terms.chunk_by(|a, b| a.index == b.index).map(balance).find(|order| order.is_ne());
        let sign = match first_imbalance {
            None => Sign::Either,
            Some(order) if order.is_gt() => Sign::Plus,
            Some(_) => {
                terms.iter_mut().for_each(|term| *term = term.times(Sign::Minus));
                terms.sort_unstable();
                Sign::Minus
            }
        };
        self.intern(Shape::Sum(terms), sign)
    }

    /// `sign` is that of the whole; the signs of `factors` are those of their exponents.
    pub(super) fn product(&mut self, factors: &[Form], sign: Sign) -> Form {
        match factors {
            [only] if only.sign == Sign::Plus => only.times(sign),
            _ => self.intern(Shape::Product(self.flatten(factors, Chain::Product)), sign),
        }
    }
}
