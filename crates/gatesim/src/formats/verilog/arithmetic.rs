//! Arithmetic as the plainest gates: ripple-carry adders, an array multiplier and barrel shifters.
//!
//! A word is its nets, least significant first. The operands of an operation and its result have one width.

use crate::formats::advice;
use crate::formats::error::{Failure, Parsed};
use crate::formats::gates::{constant_bit, constant_number};
use crate::formats::verilog::range::MAX_WIDTH;
use crate::formats::verilog::scope::Scope;
use crate::model::graph::NetId;

#[derive(Debug)]
pub(super) enum Operation {
    Negate,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    /// The exponent, if it is a constant and not negative.
    Power(Option<u32>),
    /// The nets are the amount, which is unsigned.
    Shift(Shift, Vec<NetId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shift {
    Left,
    Right,
    /// `>>>`, which repeats the sign if the expression is signed.
    ArithmeticRight,
}

impl Operation {
    pub(super) fn operand_count(&self) -> usize {
        if matches!(self, Self::Negate | Self::Power(_) | Self::Shift(..)) { 1 } else { 2 }
    }

    /// Whether a bit of the result can depend on higher bits of an operand.
    pub(super) fn reads_higher_bits(&self) -> bool {
        !matches!(self, Self::Negate | Self::Add | Self::Subtract | Self::Multiply | Self::Shift(Shift::Left, _))
    }
}

struct Sum {
    word: Vec<NetId>,
    carry: NetId,
}

impl Scope<'_, '_> {
    /// At least the lowest `wanted` bits of the result.
    pub(super) fn operate(
        &mut self,
        operation: &Operation,
        operands: &[Vec<NetId>],
        is_signed: bool,
        wanted: usize,
    ) -> Parsed<Vec<NetId>> {
        let (first, last) = (&operands[0][..], &operands[operands.len() - 1][..]);
        let zero = self.draft.constant(false);
        let [a, b] = [first, last].map(|word| constant_number(&self.draft, word, is_signed));
        match operation {
            Operation::Negate => Ok(self.subtract(&vec![zero; wanted], first).word),
            Operation::Add => Ok(self.add(&first[..wanted], last, zero).word),
            Operation::Subtract => Ok(self.subtract(&first[..wanted], last).word),
            Operation::Multiply => self.multiply(&first[..wanted], last),
            Operation::Divide => self.known("/", a.zip(b).and_then(|(a, b)| a.checked_div(b)), wanted),
            Operation::Remainder => self.known("%", a.zip(b).and_then(|(a, b)| a.checked_rem(b)), wanted),
            Operation::Power(power) => self.known("**", a.zip(*power).and_then(|(a, b)| a.checked_pow(b)), wanted),
            Operation::Shift(Shift::Left, amount) => {
                let mirrored: Vec<_> = first[..wanted].iter().rev().copied().collect();
                Ok(self.shift_down(mirrored, amount, zero, wanted)?.into_iter().rev().collect())
            }
            Operation::Shift(shift, amount) => {
                let sign = first.last().copied().filter(|_| is_signed && *shift == Shift::ArithmeticRight);
                self.shift_down(first.to_vec(), amount, sign.unwrap_or(zero), wanted)
            }
        }
    }

    /// A net that is high if `a < b`, which is when subtraction borrows.
    pub(super) fn less(&mut self, mut a: Vec<NetId>, mut b: Vec<NetId>, is_signed: bool) -> NetId {
        // Inverting the sign bits puts signed numbers in the order of unsigned ones.
        for sign in [a.last_mut(), b.last_mut()].into_iter().flatten() {
            *sign = self.gates().invert_if(is_signed, *sign);
        }
        let carry = self.subtract(&a, &b).carry;
        self.gates().invert(carry)
    }

    /// The result of an operator that is worked out for constants only.
    fn known(&mut self, operator: &str, result: Option<i128>, width: usize) -> Parsed<Vec<NetId>> {
        let construct = || format!("the operator `{operator}`, where it gives no constant of at most 127 bits");
        let refusal = || Failure::unsupported(self.draft.at, construct()).advise(advice::SYNTHESISE);
        let result = result.ok_or_else(refusal)?;
        Ok(self.gates().number(result, width))
    }

    /// As wide as the narrower word.
    fn add(&mut self, a: &[NetId], b: &[NetId], mut carry: NetId) -> Sum {
        let mut gates = self.gates();
        let mut word = Vec::with_capacity(a.len());
        for (&a, &b) in a.iter().zip(b) {
            let (propagates, generates) = (gates.xor(a, b), gates.and(a, b));
            word.push(gates.xor(propagates, carry));
            let passed = gates.and(propagates, carry);
            carry = gates.or(generates, passed);
        }
        Sum { word, carry }
    }

    fn subtract(&mut self, a: &[NetId], b: &[NetId]) -> Sum {
        let inverse: Vec<_> = b.iter().map(|&net| self.gates().invert(net)).collect();
        let one = self.draft.constant(true);
        self.add(a, &inverse, one)
    }

    /// As wide as `a`. Such a product is the same for signed and unsigned words.
    fn multiply(&mut self, a: &[NetId], b: &[NetId]) -> Parsed<Vec<NetId>> {
        let zero = self.draft.constant(false);
        let mut product = vec![zero; a.len()];
        for (place, &factor) in b.iter().enumerate().take(a.len()) {
            if constant_bit(&self.draft, factor) != Some(false) {
                self.charge(a.len())?;
                let row: Vec<_> = a[..a.len() - place].iter().map(|&net| self.gates().and(net, factor)).collect();
                let sum = self.add(&product[place..], &row, zero);
                product[place..].copy_from_slice(&sum.word);
            }
        }
        Ok(product)
    }

    /// Shifts towards the least significant bit. The longest stage comes first, and each keeps only the bits that the
    /// later ones can bring into the lowest `wanted`. So Yosys's look-up table, `16'h8000 >> {d, c, b, a}`, is a tree.
    fn shift_down(&mut self, mut word: Vec<NetId>, amount: &[NetId], fill: NetId, wanted: usize) -> Parsed<Vec<NetId>> {
        for (stage, &select) in amount.iter().enumerate().rev() {
            if constant_bit(&self.draft, select) != Some(false) {
                let distance = 1usize << stage.min(MAX_WIDTH.ilog2() as usize);
                let kept = word.len().min(wanted + distance - 1);
                self.charge(kept)?;
                let moved = |bit: usize| word.get(bit + distance).copied().unwrap_or(fill);
                word = (0..kept).map(|bit| self.gates().mux(select, moved(bit), word[bit])).collect();
            }
        }
        Ok(word)
    }
}
