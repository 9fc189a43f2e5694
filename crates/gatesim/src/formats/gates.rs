//! Adds gates to a draft, and folds constants on the way.
//!
//! The readers have no other evaluator: a constant expression is one whose gates all fold away.

use crate::model::draft::Draft;
use crate::model::gate::{Fold, Gate};
use crate::model::graph::{NetId, Source};

/// The value of a net, if it is a constant.
pub(crate) fn constant_bit(draft: &Draft, net: NetId) -> Option<bool> {
    match draft.graph.sources[net.index()] {
        Source::Constant(value) => Some(value),
        _ => None,
    }
}

/// The number that some nets stand for, least significant first, if they are constants and it fits.
pub(crate) fn constant_number(draft: &Draft, nets: &[NetId], is_signed: bool) -> Option<i128> {
    let is_negative = is_signed && constant_bit(draft, *nets.last()?)?;
    nets.iter().rev().try_fold(-i128::from(is_negative), |number, &net| {
        number.checked_mul(2)?.checked_add(constant_bit(draft, net)?.into())
    })
}

/// The gate of several inputs that does this.
pub(crate) fn gate_of(fold: Fold, inverts: bool) -> Gate {
    match (fold, inverts) {
        (Fold::And, false) => Gate::And,
        (Fold::And, true) => Gate::Nand,
        (Fold::Or, false) => Gate::Or,
        (Fold::Or, true) => Gate::Nor,
        (Fold::Xor, false) => Gate::Xor,
        (Fold::Xor, true) => Gate::Xnor,
    }
}

pub(crate) struct Gates<'d>(pub &'d mut Draft);

impl Gates<'_> {
    pub(crate) fn constant(&mut self, value: bool) -> NetId {
        self.0.constant(value)
    }

    /// The lowest `width` bits of a number, in two's complement.
    pub(crate) fn number(&mut self, number: i128, width: usize) -> Vec<NetId> {
        (0..width).map(|bit| self.constant((number >> bit.min(127)) & 1 == 1)).collect()
    }

    pub(crate) fn gate(&mut self, gate: Gate, inputs: &[NetId]) -> NetId {
        if inputs.len() > 1 && inputs.iter().all(|&net| constant_bit(self.0, net).is_none()) {
            return self.0.gate(gate, inputs);
        }
        let (fold, mut inverts) = (gate.fold(), gate.inverts());
        let mut variables = Vec::new();
        for &net in inputs {
            match (fold, constant_bit(self.0, net)) {
                (_, None) => variables.push(net),
                (Fold::And, Some(false)) => return self.constant(inverts),
                (Fold::Or, Some(true)) => return self.constant(!inverts),
                (Fold::Xor, Some(value)) => inverts ^= value,
                _ => {}
            }
        }
        match variables[..] {
            [] => self.constant((fold == Fold::And) != inverts),
            [only] => self.0.invert_if(inverts, only),
            _ => self.0.gate(gate_of(fold, inverts), &variables),
        }
    }

    pub(crate) fn invert_if(&mut self, inverts: bool, net: NetId) -> NetId {
        match constant_bit(self.0, net) {
            Some(value) => self.constant(value != inverts),
            None => self.0.invert_if(inverts, net),
        }
    }

    pub(crate) fn invert(&mut self, net: NetId) -> NetId {
        self.invert_if(true, net)
    }

    pub(crate) fn and(&mut self, a: NetId, b: NetId) -> NetId {
        self.gate(Gate::And, &[a, b])
    }

    pub(crate) fn or(&mut self, a: NetId, b: NetId) -> NetId {
        self.gate(Gate::Or, &[a, b])
    }

    pub(crate) fn xor(&mut self, a: NetId, b: NetId) -> NetId {
        self.gate(Gate::Xor, &[a, b])
    }

    /// `select ? high : low`
    pub(crate) fn mux(&mut self, select: NetId, high: NetId, low: NetId) -> NetId {
        match [select, high, low].map(|net| constant_bit(self.0, net)) {
            [Some(true), ..] => high,
            [Some(false), ..] => low,
            _ if high == low => high,
            [_, Some(true), _] => self.or(select, low),
            [_, _, Some(true)] => {
                let otherwise = self.invert(select);
                self.or(otherwise, high)
            }
            _ => {
                let arms = self.mux_arms(select, high, low);
                self.gate(Gate::Or, &arms)
            }
        }
    }

    /// The two nets whose OR is `select ? high : low`.
    pub(crate) fn mux_arms(&mut self, select: NetId, high: NetId, low: NetId) -> [NetId; 2] {
        let otherwise = self.invert(select);
        [self.and(select, high), self.and(otherwise, low)]
    }

    /// The entry of a table at an address, least significant bit first. The table has an entry for every address.
    pub(crate) fn look_up(&mut self, mut table: Vec<NetId>, address: &[NetId]) -> NetId {
        for &select in address {
            table = table.chunks(2).map(|pair| self.mux(select, pair[1], pair[0])).collect();
        }
        table[0]
    }

    /// A net that is high where each of these nets has the value beside it.
    pub(crate) fn cube(&mut self, literals: impl IntoIterator<Item = (NetId, bool)>) -> NetId {
        let literals: Vec<_> = literals.into_iter().map(|(net, high)| self.invert_if(!high, net)).collect();
        self.gate(Gate::And, &literals)
    }

    /// Drives `target` with the value of `net`.
    pub(crate) fn copy_onto(&mut self, target: NetId, net: NetId) {
        match constant_bit(self.0, net) {
            Some(value) => self.0.drive(target, Source::Constant(value)),
            None => self.0.drive_gate(target, Gate::Buf, &[net]),
        }
    }
}
