//! Turns look-ahead adders into ripple adders.
//!
//! No carry of a look-ahead adder is drawn as a function of the carry before it, so nothing cancels the products of
//! its sums. Simulation suggests which of its nodes equal the carries of a ripple adder, SAT proves it, and they are
//! then replaced as if they were.

use crate::engine::algebra::adders::{carry, carry_truth, is_sum};
use crate::engine::algebra::function::Function;
use crate::engine::algebra::order::Substitution;
use crate::engine::sat::solver::{Answer, Sat};
use crate::engine::simd::block::Block;
use crate::engine::simd::noise::Noise;
use crate::model::aig::{Aig, Lit};
use crate::model::cuts::Cuts;
use crate::model::ledger::{Lease, Ledger, Limited};
use itertools::Itertools;
use search_support::random::Rng;

const CONFLICTS_PER_CARRY: u64 = 20_000;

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

pub(crate) struct CarryFinder<'a> {
    /// Grows by the carries that are tried.
    aig: Aig,
    cuts: &'a Cuts,
    values: Vec<Block>,
    /// The carries found so far.
    carries: Vec<usize>,
    /// Takes the addends for inputs, and so sees only the adder. That is nearly always enough, and much faster.
    adder_sat: Sat,
    /// Sees the whole circuit. It is made when first needed.
    circuit_sat: Option<Sat>,
    false_carries: &'a mut Vec<Vec<bool>>,
    _lease: Lease,
}

impl<'a> CarryFinder<'a> {
    /// `false_carries` receives the vectors for which a supposed carry was not one.
    pub(crate) fn new(
        aig: &Aig,
        cuts: &'a Cuts,
        false_carries: &'a mut Vec<Vec<bool>>,
        ledger: &mut Ledger,
    ) -> Limited<Self> {
        let (values, _lease) = simulate(aig, ledger)?;
        Ok(Self {
            aig: aig.try_clone(ledger)?,
            cuts,
            values,
            carries: Vec::new(),
            adder_sat: Sat::new(ledger)?,
            circuit_sat: None,
            false_carries,
            _lease,
        })
    }

    /// `bit` as a sum, and a node that is that sum's carry and is added into one of the `next` bits.
    pub(crate) fn ripple_stage(
        &mut self,
        bit: usize,
        next: &[usize],
        ledger: &mut Ledger,
    ) -> Limited<Option<[Substitution; 2]>> {
        ledger.spend(next.len() as u64)?;
        let cuts = self.cuts;
        let sums = |node| cuts.of(node).iter().filter(|cut| is_sum(cut)).sorted_by_key(|cut| 3 - cut.leaves().len());
        let addends = next.iter().flat_map(|&next| sums(next)).flat_map(|cut| cut.leaves()).map(|&leaf| leaf as usize);
        let addends = addends
            .chain(next.iter().copied())
            .unique()
            .filter(|&node| node != bit && self.aig.is_and(node))
            .collect_vec();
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
            for addend in lits.iter().map(|lit| lit.node()).filter(|leaf| !self.carries.contains(leaf)) {
                self.adder_sat.cut_at(&self.aig, addend)?;
            }
            if is_drawn_so || self.proves_carry(Lit::of(node) ^ inverted, &lits, ledger)? {
                self.carries.push(node);
                return Ok(Some(
                    [(bit, *sum), (node, cut)]
                        .map(|(node, cut)| Substitution { node, function: Function::Narrow(cut) }),
                ));
            }
        }
        Ok(None)
    }

    /// Whether SAT shows that `lit` is the carry of two or three `bits`.
    fn proves_carry(&mut self, lit: Lit, bits: &[Lit], ledger: &Ledger) -> Limited<bool> {
        self.aig.reserve(4)?;
        let (both, either) = (self.aig.and(bits[0], bits[1]), self.aig.or(bits[0], bits[1]));
        let passed = self.aig.and(either, bits.get(2).copied().unwrap_or(Lit::FALSE));
        let carry = self.aig.or(both, passed);
        if matches!(self.adder_sat.differ(&self.aig, lit, carry, CONFLICTS_PER_CARRY)?, Answer::Unsatisfiable) {
            return Ok(true);
        }
        let sat = self.circuit_sat.take().map_or_else(|| Sat::new(ledger), Ok)?;
        let answer = self.circuit_sat.insert(sat).differ(&self.aig, lit, carry, CONFLICTS_PER_CARRY)?;
        let proved = matches!(answer, Answer::Unsatisfiable);
        if let Answer::Satisfiable(vector) = answer {
            self.false_carries.push(vector);
        }
        Ok(proved)
    }
}
