//! Every formula of `+ - * /` in up to four numbers, as a straight-line program.
//!
//! Up to sign there are only 733 formulas in four numbers. They are listed once, by their normal forms, and each is one
//! instruction on the results of smaller ones.

use crate::model::arithmetic::MAX_BITS;
use crate::model::expr::{Expr, Node};
use crate::model::form::{Form, Forms};
use crate::model::number::Number;
use crate::model::op::{Division, Op};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;
use std::sync::OnceLock;

/// The most numbers in a hand that has a catalogue.
pub(super) const MAX_CARDS: usize = 4;
const DIV: Op = Op::Div(Division::Rational);

/// An operator on two earlier registers. The first registers hold the hand, and each instruction fills the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Instruction {
    pub(super) op: Op,
    pub(super) left: u8,
    pub(super) right: u8,
}

#[derive(Debug)]
pub(super) struct Catalogue {
    /// The formulas in some of the numbers: fewer than 256.
    pub(super) inner: Vec<Instruction>,
    /// The formulas in all of them, by operator, in the order `+ - * /`.
    pub(super) whole: [Vec<Instruction>; 4],
}

/// The formula in a register, while the catalogue is being listed.
#[derive(Clone, Copy)]
struct Register {
    /// Its numbers, as a bit mask.
    cards: u32,
    form: Form,
    is_quotient: bool,
}

/// A formula or its negation, whichever is not negative.
#[derive(Clone)]
pub(super) struct Magnitude {
    pub(super) expr: Expr,
    pub(super) value: Number,
    /// Which of the two it is. The value cannot tell, since it may be zero.
    negated: bool,
}

impl Magnitude {
    pub(super) fn of_card(card: &Number) -> Self {
        Self { expr: Expr::new(Node::Number(card.clone())), value: card.clone(), negated: false }
    }
}

impl Catalogue {
    /// The catalogue for a hand of up to [`MAX_CARDS`], which is listed when it is first needed.
    pub(super) fn of_size(size: usize) -> &'static Self {
        static CATALOGUES: [OnceLock<Catalogue>; MAX_CARDS + 1] = [const { OnceLock::new() }; MAX_CARDS + 1];
        CATALOGUES[size].get_or_init(|| Self::new(size))
    }

    fn new(size: usize) -> Self {
        let (mut forms, mut seen) = (Forms::default(), FxHashSet::default());
        let leaf = |place: usize| {
            let form = forms.of(&Expr::new(Node::Number(place.into())));
            Register { cards: 1 << place, form, is_quotient: false }
        };
        let mut registers = (0..size).map(leaf).collect_vec();
        let mut catalogue = Self { inner: Vec::new(), whole: Default::default() };
        for count in 2..=size {
            let (ops, known) = (Op::basic(Division::Rational).into_iter().enumerate(), 0..registers.len() as u8);
            for ((kind, op), left, right) in iproduct!(ops, known.clone().rev(), known) {
                let (a, b) = (registers[usize::from(left)], registers[usize::from(right)]);
                let cards = a.cards | b.cards;
                // A product that divides once, at its end, has a value whenever any of its bracketings has.
                let divides_early = matches!(op, Op::Mul | DIV) && (a.is_quotient || b.is_quotient);
                if a.cards & b.cards != 0 || cards.count_ones() as usize != count || divides_early {
                    continue;
                }
                let form = forms.binary(op, a.form, b.form);
                if !seen.insert(form.unsigned()) {
                    continue;
                }
                let instruction = Instruction { op, left, right };
                if count == size {
                    catalogue.whole[kind].push(instruction);
                } else {
                    catalogue.inner.push(instruction);
                    registers.push(Register { cards, form, is_quotient: op == DIV });
                }
            }
        }
        catalogue
    }

    /// The expression for a formula's magnitude, in which no step is negative, unless it divides by zero.
    pub(super) fn express(&self, instruction: Instruction, hand: &[Magnitude]) -> Option<Magnitude> {
        let operand = |register: u8| match hand.get(usize::from(register)) {
            Some(leaf) => Some(leaf.clone()),
            None => self.express(self.inner[usize::from(register) - hand.len()], hand),
        };
        let (op, a, mut b) = (instruction.op, operand(instruction.left)?, operand(instruction.right)?);
        // To subtract is to add the negation. Magnitudes of one sign add; otherwise the smaller is taken away.
        b.negated ^= op == Op::Sub;
        let (op, negated, a, b) = match op {
            Op::Add | Op::Sub if a.negated == b.negated => (Op::Add, a.negated, a, b),
            Op::Add | Op::Sub if a.value < b.value => (Op::Sub, b.negated, b, a),
            Op::Add | Op::Sub => (Op::Sub, a.negated, a, b),
            _ => (op, a.negated != b.negated, a, b),
        };
        let value = op.apply(&a.value, &b.value, MAX_BITS).ok()?;
        Some(Magnitude { expr: Expr::new(Node::Binary(op, a.expr, b.expr)), value, negated })
    }
}
