//! Long multiplication, on blocks of vectors or in gates, as the standard that a multiplier is held to.

use crate::engine::algebra::numbers::Numbers;
use crate::engine::halt::Halt;
use crate::engine::simd::block::Block;
use crate::engine::simd::program::Program;
use crate::engine::simd::scan;
use crate::model::aig::{ANDS_PER_XOR, Aig, Lit};
use crate::model::ledger::{Ledger, Limited};

const RANDOM_BLOCKS: u64 = 64;

/// Looks for a wrong product among `chosen` and random vectors. A fault makes the polynomial explode, so it is better
/// found this way.
pub(crate) fn try_vectors(
    aig: &Aig,
    numbers: &Numbers<Lit>,
    chosen: &[Vec<bool>],
    ledger: &mut Ledger,
) -> Result<(), Halt> {
    let program = Program::new(aig, &numbers.product, ledger)?;
    let _operands_and_product = ledger.lease(2 * numbers.product.len() * size_of::<Block>())?;
    scan::find_among(&program, chosen, RANDOM_BLOCKS, ledger, |inputs, outputs, ledger| {
        let operand = |bits: &[Lit]| bits.iter().map(|lit| inputs[lit.node() - 1]).collect::<Vec<_>>();
        let zero = Block::ZERO;
        let product = long_multiply(&operand(&numbers.a), &operand(&numbers.b), zero, ledger, |x, y, sum, carry| {
            let term = x & y;
            (term ^ sum ^ carry, term & sum | carry & (term ^ sum))
        })?;
        Ok(product.into_iter().zip(outputs).fold(zero, |wrong, (bit, &output)| wrong | bit ^ output))
    })
}

/// Adds a plain multiplier of the same operands, and returns its product and the circuit's.
pub(crate) fn add_to(
    aig: &mut Aig,
    Numbers { a, b, product }: &Numbers<Lit>,
    ledger: &mut Ledger,
) -> Limited<[Vec<Lit>; 2]> {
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
