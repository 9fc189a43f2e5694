//! Multipliers, proved by algebra.
//!
//! The claim is that `Σ 2ⁱ·pᵢ − a·b` is 0. Each node in it is replaced by its polynomial over earlier nodes until only
//! inputs are left. That result is unique, so it is 0 exactly if the circuit multiplies. `adders` chooses the
//! replacements and their order so that the polynomial stays small, and `polynomial` carries them out.

mod adders;
mod polynomial;
mod ports;
mod rare;

pub use ports::{MultiplierPorts, Operands};

use super::verdict::{Halt, conclude, refuse_latches};
use super::{Method, ProofError, Verdict, constraints, equivalence, scan};
use crate::fast::block::Block;
use crate::fast::program::Program;
use crate::ledger::{Ledger, Limited};
use crate::model::aig::{ANDS_PER_XOR, Aig, Lit};
use crate::model::netlist::NetId;
use crate::{Logic, Netlist, Values};
use num_bigint::BigUint;
use ports::Numbers;
use search_support::{Budget, StopReason};

const RANDOM_BLOCKS: u64 = 64;
/// The memory for rewriting when another method is there to fall back on.
const SMALL_POLYNOMIAL: usize = 32 << 20;

impl Netlist {
    /// Proves from its gates alone that the circuit is an unsigned multiplier, or finds an input for which it is not.
    ///
    /// Its ports are taken as [`MultiplierPorts::LsbFirst`], and [`MultiplierPorts::operands`] says which those are.
    /// Inputs that break a [constraint](Self::constraint_count) do not count.
    ///
    /// ```
    /// assert!(gatesim::parts::dadda_multiplier(32)?.prove_multiplier()?.is_proved());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prove_multiplier(&self) -> Result<Verdict, ProofError> {
        self.prove_multiplier_with(&MultiplierPorts::LsbFirst, &Budget::default())
    }

    /// [`prove_multiplier`](Self::prove_multiplier) with a choice of ports, and limits.
    pub fn prove_multiplier_with(&self, ports: &MultiplierPorts, budget: &Budget) -> Result<Verdict, ProofError> {
        refuse_latches(self)?;
        let nets = ports.nets(self)?;
        conclude(self.prove_product(&nets, &mut Ledger::new(budget)).map(Verdict::Proved), |vector| {
            let values = Values::settle(self, vector.to_vec());
            let push = |number: BigUint, net: &NetId| number * 2u8 + u8::from(values.nets[net.index()] == Logic::One);
            let [a, b, product] = nets.map(|nets| nets.iter().rev().fold(BigUint::ZERO, push));
            a * b != product && values.meets_constraints()
        })
    }

    fn prove_product(&self, nets: &Numbers<NetId>, ledger: &mut Ledger) -> Result<Method, Halt> {
        let (mut aig, lits) = Aig::of(self, ledger)?;
        let allowed = constraints::allowed(&mut aig, &[(self, &lits)], ledger)?;
        let numbers = nets.each_ref().map(|nets| nets.iter().map(|net| lits[net.index()]).collect());
        let is_allowed =
            |vector: &[bool]| Values::settle(self, vector.iter().map(|&bit| bit.into()).collect()).meets_constraints();
        match decide(&aig, &numbers, ledger) {
            // Algebra speaks of all inputs. A circuit that is wrong on a forbidden one is compared gate by gate.
            Err(Halt::Witness(vector)) if !is_allowed(&vector) => {
                let sides = with_reference(&mut aig, &numbers, ledger)?;
                equivalence::decide(aig, &sides, allowed, ledger)
            }
            result => result,
        }
    }
}

fn decide(aig: &Aig, numbers: &Numbers<Lit>, ledger: &mut Ledger) -> Result<Method, Halt> {
    let mut doubtful = Vec::new();
    try_vectors(aig, numbers, &[], ledger)?;
    let patient = scan::rounds(aig.input_count()).saturating_mul(aig.len() as u64 / 64 + 1) <= scan::PATIENT;
    let plan = adders::plan(aig, &numbers[2], &mut doubtful, ledger)?;
    if !doubtful.is_empty() {
        try_vectors(aig, numbers, &doubtful, ledger)?;
    }
    match polynomial::reduce(&plan, aig.input_count(), numbers, modest_memory(numbers), ledger) {
        Err(Halt::Stopped(StopReason::MemoryLimit)) if patient => {
            let mut miter = aig.try_clone(ledger)?;
            let sides = with_reference(&mut miter, numbers, ledger)?;
            let goal = equivalence::difference(&mut miter, &sides, Lit::TRUE, ledger)?;
            scan::exhaust(&miter, goal, ledger).map(|()| Method::Exhaustive)
        }
        Err(Halt::Stopped(StopReason::MemoryLimit)) => {
            let vectors = ledger.lease(rare::memory(aig.input_count()))?;
            try_vectors(aig, numbers, &rare::long_carries(numbers, ledger)?, ledger)?;
            try_vectors(aig, numbers, &rare::switching_stuck_nodes(aig, ledger)?, ledger)?;
            drop(vectors);
            polynomial::reduce(&plan, aig.input_count(), numbers, usize::MAX, ledger).map(|()| Method::Rewriting)
        }
        result => result.map(|()| Method::Rewriting),
    }
}

/// Ample for a polynomial that stays linear.
fn modest_memory([a, b, product]: &Numbers<Lit>) -> usize {
    SMALL_POLYNOMIAL.max(a.len().saturating_mul(b.len()).saturating_mul(1024 + product.len()))
}

/// Whether a modest effort shows that `outputs` are the product of the two halves of the graph's inputs.
pub(super) fn is_evident(aig: &Aig, outputs: &[Lit], ports: &MultiplierPorts, ledger: &mut Ledger) -> Limited<bool> {
    let width = aig.input_count() / 2;
    // The designs that rewriting can prove have a gate for at least every few pairs of bits.
    if outputs.len() != aig.input_count() || aig.len() < width.saturating_mul(width) / 4 {
        return Ok(false);
    }
    let mut rewrite = || {
        let mut outputs = outputs.to_vec();
        let aig = &aig.trimmed(&mut outputs, ledger)?;
        let numbers = ports.oriented([aig.inputs().take(width).collect(), aig.inputs().skip(width).collect(), outputs]);
        try_vectors(aig, &numbers, &[], ledger)?;
        let plan = adders::plan(aig, &numbers[2], &mut Vec::new(), ledger)?;
        polynomial::reduce(&plan, aig.input_count(), &numbers, modest_memory(&numbers), ledger)
    };
    match rewrite() {
        Err(Halt::Stopped(reason)) if reason != StopReason::MemoryLimit => Err(reason),
        result => Ok(result.is_ok()),
    }
}

/// Looks for a wrong product among `chosen` and random vectors. A fault makes the polynomial explode, so it is better
/// found this way.
fn try_vectors(aig: &Aig, numbers: &Numbers<Lit>, chosen: &[Vec<bool>], ledger: &mut Ledger) -> Result<(), Halt> {
    let program = Program::new(aig, &numbers[2], ledger)?;
    let _operands_and_product = ledger.lease(2 * numbers[2].len() * size_of::<Block>())?;
    scan::find_among(&program, chosen, RANDOM_BLOCKS, ledger, |inputs, outputs, ledger| {
        let operand = |bits: &[Lit]| bits.iter().map(|lit| inputs[lit.node() - 1]).collect::<Vec<_>>();
        let zero = Block::ZERO;
        let product = long_multiply(&operand(&numbers[0]), &operand(&numbers[1]), zero, ledger, |x, y, sum, carry| {
            let term = x & y;
            (term ^ sum ^ carry, term & sum | carry & (term ^ sum))
        })?;
        Ok(product.into_iter().zip(outputs).fold(zero, |wrong, (bit, &output)| wrong | bit ^ output))
    })
}

/// Adds a plain multiplier of the same operands, and returns its product and the circuit's.
fn with_reference(aig: &mut Aig, [a, b, product]: &Numbers<Lit>, ledger: &mut Ledger) -> Limited<[Vec<Lit>; 2]> {
    const ANDS_PER_CELL: usize = 2 * ANDS_PER_XOR + 4;
    aig.reserve(a.len() * b.len() * ANDS_PER_CELL)?;
    let reference = long_multiply(a, b, Lit::FALSE, ledger, |x, y, sum, carry| {
        let term = aig.and(x, y);
        let (half, both) = (aig.xor(term, sum), aig.and(term, sum));
        let passed = aig.and(half, carry);
        (aig.xor(half, carry), aig.or(both, passed))
    })?;
    Ok([reference, product.clone()])
}

/// `cell(x, y, sum, carry)` gives the low and high bits of `x·y + sum + carry`.
fn long_multiply<T: Copy>(
    a: &[T],
    b: &[T],
    zero: T,
    ledger: &mut Ledger,
    mut cell: impl FnMut(T, T, T, T) -> (T, T),
) -> Limited<Vec<T>> {
    let mut product = vec![zero; a.len() + b.len()];
    for (row, &y) in b.iter().enumerate() {
        ledger.visit(2 * a.len())?;
        let mut carry = zero;
        for (sum, &x) in product[row..].iter_mut().zip(a) {
            (*sum, carry) = cell(x, y, *sum, carry);
        }
        product[row + a.len()] = carry;
    }
    Ok(product)
}
