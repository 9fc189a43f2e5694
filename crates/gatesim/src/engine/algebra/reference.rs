//! Long multiplication, on blocks of vectors or in gates, as the standard that a multiplier is held to.

use crate::engine::algebra::numbers::{Numbers, Signedness};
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
    let _operands_and_product = ledger.lease((aig.input_count() + 2 * numbers.product.len()) * size_of::<Block>())?;
    scan::find_among(&program, chosen, RANDOM_BLOCKS, ledger, |inputs, outputs, ledger| {
        let (zero, value) = (Block::ZERO, |lit: Lit| inputs[lit.node() - 1]);
        let product = long_multiply(numbers, value, zero, ledger, |x, y, sum, carry| {
            let term = x & y;
            (term ^ sum ^ carry, term & sum | carry & (term ^ sum))
        })?;
        Ok(product.into_iter().zip(outputs).fold(zero, |wrong, (bit, &output)| wrong | bit ^ output))
    })
}

/// Adds a plain multiplier of the same operands, and returns its product and the circuit's.
pub(crate) fn add_to(aig: &mut Aig, numbers: &Numbers<Lit>, ledger: &mut Ledger) -> Limited<[Vec<Lit>; 2]> {
    const ANDS_PER_CELL: usize = 2 * ANDS_PER_XOR + 4;
    let [columns, rows] = [&numbers.a, &numbers.b].map(|operand| extended(operand, numbers).len());
    aig.reserve(columns * rows * ANDS_PER_CELL)?;
    let reference = long_multiply(
        numbers,
        |lit| lit,
        Lit::FALSE,
        ledger,
        |x, y, sum, carry| {
            let term = aig.and(x, y);
            let (half, both) = (aig.xor(term, sum), aig.and(term, sum));
            let passed = aig.and(half, carry);
            (aig.xor(half, carry), aig.or(both, passed))
        },
    )?;
    Ok([reference, numbers.product.clone()])
}

/// An unsigned number that equals the operand modulo 2 to the width of the product.
fn extended(operand: &[Lit], numbers: &Numbers<Lit>) -> Vec<Lit> {
    let sign = operand.last().filter(|_| numbers.signedness == Signedness::Signed);
    operand.iter().chain(sign.into_iter().cycle()).copied().take(numbers.product.len()).collect()
}

/// As many bits of `a·b` as the product has. `cell(x, y, sum, carry)` gives the low and high bits of
/// `x·y + sum + carry`.
fn long_multiply<T: Copy>(
    numbers: &Numbers<Lit>,
    value: impl Fn(Lit) -> T,
    zero: T,
    ledger: &mut Ledger,
    mut cell: impl FnMut(T, T, T, T) -> (T, T),
) -> Limited<Vec<T>> {
    let [a, b] = [&numbers.a, &numbers.b].map(|operand| extended(operand, numbers));
    let mut product = vec![zero; numbers.product.len()];
    for (row, &y) in b.iter().enumerate() {
        ledger.visit(2 * a.len())?;
        let mut carry = zero;
        for (sum, &x) in product[row..].iter_mut().zip(&a) {
            (*sum, carry) = cell(value(x), value(y), *sum, carry);
        }
        if let Some(next) = product.get_mut(row + a.len()) {
            *next = carry;
        }
    }
    Ok(product)
}
