//! Expressions as formulas: a normal form in which sums and products are flat and sorted, and signs stand outside.
//!
//! A formula that uses each variable once has exactly one such form. Leaves are named by their value, so equal numbers
//! are interchangeable. Shapes are interned, which makes a form two words and equality exact.

use crate::{Division, Expr, Node, Number, Numeral, Op, UnaryOp};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// When two solutions count as the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Equivalence {
    /// They are one formula in the numbers, equal numbers being interchangeable: `a - (b - c)` is `c + a - b`.
    ///
    /// A truncating division, a power, a root and a factorial keep their operands to themselves.
    #[default]
    Formula,
    /// They are one formula once terms that come to 0 and factors that come to 1 are left out: `a * 1 + b` is
    /// `(a + b) / 1`, and `a * b / b` is `a + b - b`.
    Coarse,
}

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

    pub(crate) fn unsigned(self) -> Self {
        Self { sign: Sign::Plus, ..self }
    }
}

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

    fn digest(&self) -> u32 {
        let mix = |hash: u64, word: u64| (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        let of = |seed, forms: &[Form]| forms.iter().fold(seed, |h, f| mix(h, u64::from(f.digest) * 3 + f.sign as u64));
        let of_number =
            |seed, number: &Number| number.to_ratio().map_or(seed, |(n, d)| mix(mix(seed, n as u64), d as u64));
        (match self {
            Self::Number(number) => of_number(1, number),
            Self::Numeral(numeral) => of_number(2, numeral.value()),
            Self::Sum(terms) => of(3, terms),
            Self::Product(factors) => of(4, factors),
            Self::Unary(op, a) => of(7 + *op as u64, &[*a]),
            Self::Binary(op, a, b) => of(5 + u64::from(*op == Op::Pow), &[*a, *b]),
        }) as u32
    }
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

    /// The form that stands for all that are equivalent to this one.
    pub(crate) fn class(&mut self, form: Form, equivalence: Equivalence) -> Form {
        match equivalence {
            Equivalence::Formula => form,
            Equivalence::Coarse => self.core(form).map_or(form, |(core, _)| core),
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
    pub(super) fn flatten(&self, items: &[Form], sums: bool) -> Vec<Form> {
        let mut flat = Vec::with_capacity(4);
        for &item in items {
            let sign = if item.sign == Sign::Minus { Sign::Minus } else { Sign::Plus };
            match (self.shape(item), sums) {
                (Shape::Sum(inner), true) | (Shape::Product(inner), false) => {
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
        let mut terms = self.flatten(terms, true);
        let balance = |run: &[Form]| {
            let count = |sign| run.iter().filter(|term| term.sign == sign).count();
            count(Sign::Plus).cmp(&count(Sign::Minus))
        };
        let sign = match terms.chunk_by(|a, b| a.index == b.index).map(balance).find(|order| order.is_ne()) {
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

    pub(super) fn product(&mut self, factors: &[Form], sign: Sign) -> Form {
        match factors {
            [only] if only.sign == Sign::Plus => only.times(sign),
            _ => self.intern(Shape::Product(self.flatten(factors, false)), sign),
        }
    }
}

impl Expr {
    /// Whether this and `other` are the same solution.
    ///
    /// ```
    /// use exprsearch::{Equivalence, Expr};
    ///
    /// let [a, b, c] = ["4 * 6 / 1", "6 / (1 / 4)", "4 * 6 * 1"].map(|text| text.parse::<Expr>().unwrap());
    /// assert!(a.is_same_solution(&b, Equivalence::Formula));
    /// assert!(!a.is_same_solution(&c, Equivalence::Formula));
    /// assert!(a.is_same_solution(&c, Equivalence::Coarse));
    /// ```
    pub fn is_same_solution(&self, other: &Self, equivalence: Equivalence) -> bool {
        let mut forms = Forms::default();
        let [a, b] = [self, other].map(|expr| forms.of(expr));
        forms.class(a, equivalence) == forms.class(b, equivalence)
    }
}
