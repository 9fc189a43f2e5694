//! Vectors that reach what random ones miss. They are tried once rewriting has failed, which is a sign of a fault.

use crate::engine::algebra::carries;
use crate::engine::algebra::numbers::Numbers;
use crate::engine::sat::solver::{Answer, Sat};
use crate::engine::simd::block::Block;
use crate::model::aig::{Aig, Lit};
use crate::model::ledger::Ledger;
use num_bigint::BigUint;
use search_support::StopReason;
use search_support::random::Rng;

const AIMED_VECTORS: usize = 1 << 15;
const CONFLICTS_PER_NODE: u64 = 300;
/// SAT is given up after this many nodes that were too hard for it.
const MAX_FAILURES: usize = 32;
const MAX_STUCK_NODES: usize = 1024;
const NEIGHBOURS: usize = 15;

/// The bytes of the vectors that either function returns, for this many inputs.
pub(crate) fn memory(inputs: usize) -> usize {
    AIMED_VECTORS.max(MAX_STUCK_NODES * (NEIGHBOURS + 1)).saturating_mul(inputs + 2 * size_of::<Vec<bool>>())
}

fn random_number(bits: usize, rng: &mut Rng) -> BigUint {
    let words = (0..bits.div_ceil(32)).map(|_| rng.bits() as u32);
    BigUint::new(words.collect()) % (BigUint::from(1u8) << bits)
}

/// Operands whose product has a long run of equal bits, so that a carry travels far in the final adder.
pub(crate) fn long_carries(
    Numbers { a, b, .. }: &Numbers<Lit>,
    ledger: &mut Ledger,
) -> Result<Vec<Vec<bool>>, StopReason> {
    let (mut rng, width) = (Rng::new(0), a.len() + b.len());
    let modulus = BigUint::from(1u8) << b.len();
    let vector = |_| {
        ledger.spend(width as u64)?;
        // An odd `x`, often shorter than its operand, and a product to aim at, with a run of equal bits in it.
        let bits = if rng.below(4) == 0 { 1 + rng.index(a.len()) } else { a.len() };
        let mut x = random_number(bits, &mut rng) | BigUint::from(1u8);
        let mut product = random_number(x.bits() as usize + b.len(), &mut rng);
        let (ends, value) = ([rng.index(width), rng.index(width)], rng.below(2) == 1);
        (ends[0].min(ends[1])..=ends[0].max(ends[1])).for_each(|bit| product.set_bit(bit as u64, value));
        // Division fixes the product's high bits, and the inverse of an odd number its low bits.
        let y = match x.modinv(&modulus).filter(|_| rng.below(2) == 1) {
            Some(inverse) => product * inverse,
            None => product / &x + rng.below(2),
        };
        x <<= rng.index(a.len() + 1 - x.bits() as usize);
        let mut vector = vec![false; width];
        for (bits, number) in [(a, x), (b, y)] {
            (0..).zip(bits).for_each(|(place, lit)| vector[lit.node() - 1] = number.bit(place));
        }
        Ok(vector)
    };
    (0..AIMED_VECTORS).map(vector).collect()
}

/// Vectors that switch the nodes that simulation leaves constant, each with some of its neighbours.
pub(crate) fn switching_stuck_nodes(aig: &Aig, ledger: &mut Ledger) -> Result<Vec<Vec<bool>>, StopReason> {
    let ((values, _lease), mut rng) = (carries::simulate(aig, ledger)?, Rng::new(0));
    // An AND that is stuck is all but always stuck at 0.
    let stuck = aig.ands().filter(|&node| values[node] == Block::ZERO);
    let (mut vectors, mut failures) = (Vec::new(), 0);
    for node in stuck.take(MAX_STUCK_NODES) {
        match Sat::new(ledger)?.solve(aig, &[Lit::of(node)], CONFLICTS_PER_NODE)? {
            Answer::Satisfiable(vector) => {
                let flip = |at| vector.iter().enumerate().map(|(input, &bit)| bit ^ (input == at)).collect();
                vectors.extend((0..NEIGHBOURS).map(|_| flip(rng.index(vector.len()))));
                vectors.push(vector);
            }
            Answer::Unsatisfiable => {}
            Answer::Unknown if failures == MAX_FAILURES => break,
            Answer::Unknown => failures += 1,
        }
    }
    Ok(vectors)
}
