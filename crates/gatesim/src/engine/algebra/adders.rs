//! Finds the adders in a flat graph, by function and not by shape.
//!
//! When an adder's sum and carry are both replaced by functions of the same nodes, their products cancel and the
//! polynomial stays linear.

use crate::model::aig::Aig;
use crate::model::cuts::{Cut, Cuts, Truth, VARIABLES};
use crate::model::ledger::{Lease, Ledger, Limited, hash_table_bytes};
use rustc_hash::FxHashSet;
use std::ops::{BitAnd, BitOr};

/// Whether the function is the XOR of all its leaves, or its inverse.
pub(crate) fn is_sum(cut: &Cut) -> bool {
    let parity = VARIABLES[..cut.leaves().len()].iter().fold(0, |parity, variable| parity ^ variable);
    cut.truth == parity || cut.truth == !parity
}

/// The carry of two bits or three.
pub(crate) fn carry<T: Copy + BitAnd<Output = T> + BitOr<Output = T>>(bits: &[T]) -> T {
    bits.get(2).map_or(bits[0] & bits[1], |&third| bits[0] & bits[1] | third & (bits[0] | bits[1]))
}

/// The carry of `count` variables, of which those marked in `flips` are inverted.
pub(crate) fn carry_truth(count: usize, flips: u8) -> Truth {
    carry(&[0, 1, 2].map(|at| VARIABLES[at] ^ (flips >> at & 1).wrapping_neg())[..count])
}

/// Whether the function is the majority of three leaves, any of which may be inverted.
fn is_full_carry(cut: &Cut) -> bool {
    cut.leaves().len() == 3 && (0..8).any(|flips| cut.truth == carry_truth(3, flips))
}

/// The leaves of every cut that is `wanted`.
fn leaves_of(
    aig: &Aig,
    cuts: &Cuts,
    wanted: impl Fn(&Cut) -> bool,
    ledger: &mut Ledger,
) -> Limited<(FxHashSet<[u32; 3]>, Lease)> {
    let (mut leaves, mut lease) = (FxHashSet::default(), ledger.lease(0)?);
    for node in aig.ands() {
        ledger.visit(cuts.of(node).len())?;
        for cut in cuts.of(node).iter().filter(|cut| wanted(cut)) {
            // While the table doubles, the old one is still there.
            lease.cover(hash_table_bytes::<[u32; 3]>(leaves.len() + 2) * 3 / 2)?;
            leaves.insert(cut.nodes);
        }
    }
    Ok((leaves, lease))
}

/// What a node is to an adder.
#[derive(Clone, Copy)]
enum Role {
    /// Its sum or its carry, over this cut of the node.
    Output(u8),
    None,
}

pub(crate) struct Adders {
    cuts: Cuts,
    roles: Vec<Role>,
    _lease: Lease,
}

impl Adders {
    pub(crate) fn new(aig: &Aig, ledger: &mut Ledger) -> Limited<Self> {
        let _lease = ledger.lease(aig.len() * size_of::<Role>())?;
        let cuts = Cuts::new(aig, ledger)?;
        let (sums, _sums_lease) = leaves_of(aig, &cuts, is_sum, ledger)?;
        let (carries, _carries_lease) = leaves_of(aig, &cuts, is_full_carry, ledger)?;
        let in_full_adder = |cut: &Cut| {
            (is_sum(cut) || is_full_carry(cut)) && sums.contains(&cut.nodes) && carries.contains(&cut.nodes)
        };
        let half_sum = |cut: &Cut| cut.leaves().len() == 2 && is_sum(cut);
        let half_carry = |cut: &Cut| cut.leaves().len() == 2 && sums.contains(&cut.nodes);
        let mut roles = Vec::with_capacity(aig.len());
        for node in 0..aig.len() {
            let own = cuts.of(node);
            ledger.visit(own.len())?;
            let place = own.iter().position(in_full_adder).or_else(|| own.iter().position(half_sum));
            let place = place.or_else(|| own.iter().take(1).position(half_carry));
            roles.push(place.map_or(Role::None, |place| Role::Output(place as u8)));
        }
        Ok(Self { cuts, roles, _lease })
    }

    pub(crate) fn cuts(&self) -> &Cuts {
        &self.cuts
    }

    /// For an AND, a sum or a carry if it is part of an adder, and otherwise the AND of its fanins.
    pub(crate) fn function(&self, node: usize) -> Cut {
        match self.roles[node] {
            Role::Output(place) => self.cuts.of(node)[usize::from(place)],
            Role::None => self.cuts.of(node)[0],
        }
    }

    /// The bits of which the node is the sum or the carry, if any.
    pub(crate) fn addends(&self, node: usize) -> &[u32] {
        match self.roles[node] {
            Role::Output(place) => self.cuts.of(node)[usize::from(place)].leaves(),
            Role::None => &[],
        }
    }
}
