//! Finds the adders in a flat graph.
//!
//! When an adder's sum and carry are both replaced by functions of the same nodes, their products cancel and the
//! polynomial stays linear. A look-ahead adder has no such carries. Simulation suggests which of its nodes equal the
//! carries of a ripple adder, SAT proves it, and they are then replaced as if they were.

use crate::engine::algebra::order::{self, Substitution};
use crate::engine::sat::solver::{Answer, Sat};
use crate::engine::simd::block::Block;
use crate::engine::simd::noise::Noise;
use crate::model::aig::{Aig, Lit};
use crate::model::cuts::{Cut, Cuts, Truth, VARIABLES};
use crate::model::ledger::{Lease, Ledger, Limited, hash_table_bytes};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use search_support::StopReason;
use search_support::random::Rng;
use std::ops::{BitAnd, BitOr};

const CONFLICTS_PER_CARRY: u64 = 20_000;

/// Nodes with the functions that replace them. Each comes before its leaves.
pub(crate) struct Plan {
    pub steps: Vec<Substitution>,
    _lease: Lease,
}

/// Whether the function is the XOR of all its leaves, or its inverse.
fn is_sum(cut: &Cut) -> bool {
    let parity = VARIABLES[..cut.leaves().len()].iter().fold(0, |parity, variable| parity ^ variable);
    cut.truth == parity || cut.truth == !parity
}

/// The carry of two bits or three.
fn carry<T: Copy + BitAnd<Output = T> + BitOr<Output = T>>(bits: &[T]) -> T {
    bits.get(2).map_or(bits[0] & bits[1], |&third| bits[0] & bits[1] | third & (bits[0] | bits[1]))
}

/// The carry of `count` variables, of which those marked in `flips` are inverted.
fn carry_truth(count: usize, flips: u8) -> Truth {
    carry(&[0, 1, 2].map(|at| VARIABLES[at] ^ (flips >> at & 1).wrapping_neg())[..count])
}

/// Whether the function is the majority of three leaves, any of which may be inverted.
fn is_full_carry(cut: &Cut) -> bool {
    cut.leaves().len() == 3 && (0..8).any(|flips| cut.truth == carry_truth(3, flips))
}

/// `false_carries` receives the vectors for which a supposed carry was not one.
pub(crate) fn plan(
    aig: &Aig,
    product: &[Lit],
    false_carries: &mut Vec<Vec<bool>>,
    ledger: &mut Ledger,
) -> Result<Plan, StopReason> {
    let _functions = ledger.lease(2 * aig.len() * size_of::<Option<Cut>>())?;
    let cuts = Cuts::new(aig, ledger)?;
    let plain = functions(aig, &cuts, ledger)?;

    let mut rippled = plain.clone();
    let (values, values_lease) = simulate(aig, ledger)?;
    let mut finder =
        CarryFinder { aig: aig.try_clone(ledger)?, cuts: &cuts, values, sat: Sat::new(ledger)?, false_carries };
    for (&bit, &next) in product.iter().tuple_windows() {
        ledger.spend(1)?;
        if let Some(RippleStage { sum, carry }) = finder.find(bit.node(), next.node())? {
            rippled[bit.node()] = Some(sum);
            rippled[carry.node] = Some(carry.cut);
        }
    }
    drop((finder, values_lease));

    let _lease = ledger.lease(aig.len() * size_of::<Substitution>())?;
    // A carry may have been taken from a node that reads it. The functions as drawn form no cycle.
    let steps = match order::substitutions(&rippled, product, ledger)? {
        Some(steps) => steps,
        None => order::substitutions(&plain, product, ledger)?.unwrap_or_default(),
    };
    Ok(Plan { steps, _lease })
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

/// For each node, a sum or a carry if it is part of an adder, and otherwise the AND of its fanins.
fn functions(aig: &Aig, cuts: &Cuts, ledger: &mut Ledger) -> Limited<Vec<Option<Cut>>> {
    let (sums, _sums_lease) = leaves_of(aig, cuts, is_sum, ledger)?;
    let (carries, _carries_lease) = leaves_of(aig, cuts, is_full_carry, ledger)?;
    let choose = |node| {
        let cuts = cuts.of(node);
        let in_adder = |cut: &&Cut| {
            sums.contains(&cut.nodes) && carries.contains(&cut.nodes) && (is_sum(cut) || is_full_carry(cut))
        };
        let half_sum = |cut: &&Cut| cut.leaves().len() == 2 && is_sum(cut);
        cuts.iter().find(in_adder).or_else(|| cuts.iter().find(half_sum)).or(cuts.first()).copied()
    };
    let mut functions = Vec::with_capacity(aig.len());
    for node in 0..aig.len() {
        ledger.visit(cuts.of(node).len())?;
        functions.push(choose(node));
    }
    Ok(functions)
}

/// Each node's value in a block of random vectors.
pub(crate) fn simulate(aig: &Aig, ledger: &mut Ledger) -> Limited<(Vec<Block>, Lease)> {
    let lease = ledger.lease(aig.len() * size_of::<Block>())?;
    let (mut values, mut noise) = (Vec::with_capacity(aig.len()), Noise::new(Rng::new(0)));
    values.push(Block::ZERO);
    values.extend(aig.inputs().map(|_| noise.skewed(0)));
    for node in aig.ands() {
        ledger.visit(4)?;
        let [a, b] = aig.fanins(node).map(|lit| values[lit.node()] ^ Block::splat(lit.mask()));
        values.push(a & b);
    }
    Ok((values, lease))
}

/// One bit of the final adder, as a ripple adder would compute it.
struct RippleStage {
    sum: Cut,
    carry: Substitution,
}

struct CarryFinder<'a> {
    /// Grows by the carries that are tried.
    aig: Aig,
    cuts: &'a Cuts,
    values: Vec<Block>,
    sat: Sat,
    false_carries: &'a mut Vec<Vec<bool>>,
}

impl CarryFinder<'_> {
    /// For two neighbouring bits of the product: the first as a sum, and a node of the second that is that sum's carry.
    fn find(&mut self, bit: usize, next: usize) -> Limited<Option<RippleStage>> {
        let cuts = self.cuts;
        let sums = |node| cuts.of(node).iter().filter(|cut| is_sum(cut)).sorted_by_key(|cut| 3 - cut.leaves().len());
        let addends = sums(next).flat_map(|cut| cut.leaves()).map(|&leaf| leaf as usize).chain([next]);
        let addends = addends.unique().filter(|&node| node != bit && self.aig.is_and(node)).collect_vec();
        // Inverting all three bits inverts their carry, so the third need never be.
        for (sum, &node, flips) in itertools::iproduct!(sums(bit), &addends, 0..4u8) {
            let count = sum.leaves().len();
            if sum.leaves().contains(&(node as u32)) {
                continue;
            }
            let lits = (0..count).map(|at| Lit::of(sum.nodes[at] as usize) ^ (flips >> at & 1 == 1)).collect_vec();
            let value = carry(&lits.iter().map(|lit| self.values[lit.node()] ^ Block::splat(lit.mask())).collect_vec());
            let Some(inverted) =
                [false, true].into_iter().find(|&flip| value ^ Block::filled(flip) == self.values[node])
            else {
                continue;
            };
            let cut = sum.with_truth(carry_truth(count, flips) ^ u8::from(inverted).wrapping_neg());
            let is_drawn_so = cuts.of(node).iter().any(|own| (own.nodes, own.truth) == (cut.nodes, cut.truth));
            if is_drawn_so || self.proves_carry(Lit::of(node) ^ inverted, &lits)? {
                return Ok(Some(RippleStage { sum: *sum, carry: Substitution { node, cut } }));
            }
        }
        Ok(None)
    }

    /// Whether SAT shows that `lit` is the carry of two or three `bits`.
    fn proves_carry(&mut self, lit: Lit, bits: &[Lit]) -> Result<bool, StopReason> {
        self.aig.reserve(4)?;
        let (both, either) = (self.aig.and(bits[0], bits[1]), self.aig.or(bits[0], bits[1]));
        let passed = self.aig.and(either, bits.get(2).copied().unwrap_or(Lit::FALSE));
        let carry = self.aig.or(both, passed);
        let answer = self.sat.differ(&self.aig, lit, carry, CONFLICTS_PER_CARRY)?;
        let proved = matches!(answer, Answer::Unsatisfiable);
        if let Answer::Satisfiable(vector) = answer {
            self.false_carries.push(vector);
        }
        Ok(proved)
    }
}
