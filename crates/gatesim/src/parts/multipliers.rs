//! Multipliers. Each forms the partial products, reduces every column of equal weight to two bits, and adds the two
//! rows with a ripple of carries. They differ in how they reduce.

use crate::model::arithmetic::add_bits;
use crate::model::builder::{Builder, Wire};
use crate::model::netlist::Netlist;
use crate::parts::width::{WidthError, two_operand_part};
use std::collections::VecDeque;

const MAX_WIDTH: usize = 512;

/// The bits still to be added, by weight.
type Columns = Vec<VecDeque<Wire>>;

/// Takes the first `count` bits of a column, two or three, and returns their sum and carry.
fn compress(builder: &mut Builder, column: &mut VecDeque<Wire>, count: usize) -> (Wire, Wire) {
    let bits: Vec<_> = column.drain(..count).collect();
    add_bits(builder, bits[0], bits[1], bits.get(2).copied())
}

/// The product is too small for a carry to leave the last column.
fn carry_into(columns: &mut Columns, weight: usize, carry: Wire) {
    if let Some(column) = columns.get_mut(weight) {
        column.push_back(carry);
    }
}

fn height(columns: &Columns) -> usize {
    columns.iter().map(VecDeque::len).max().unwrap_or(0)
}

fn multiplier(name: &str, width: usize, reduce: fn(&mut Builder, &mut Columns)) -> Result<Netlist, WidthError> {
    two_operand_part(name, width, MAX_WIDTH, |builder, a, b| {
        let mut columns = vec![VecDeque::new(); 2 * width];
        for (row, column) in itertools::iproduct!(0..width, 0..width) {
            columns[row + column].push_back(builder.and(a[column], b[row]));
        }
        reduce(builder, &mut columns);
        let mut product = Vec::new();
        for weight in 0..columns.len() {
            product.push(match columns[weight].len() {
                0 => builder.constant(false),
                1 => columns[weight][0],
                count => {
                    let (sum, carry) = compress(builder, &mut columns[weight], count);
                    carry_into(&mut columns, weight + 1, carry);
                    sum
                }
            });
        }
        builder.output_bus("p", &product);
    })
}

/// `a`, `b` → `p`, twice as wide. Rows of carry-save adders take in one partial product each.
///
/// # Errors
///
/// If `width` is 0, or more than 512.
pub fn array_multiplier(width: usize) -> Result<Netlist, WidthError> {
    multiplier("array_multiplier", width, |builder, columns| {
        let width = columns.len() / 2;
        for row in 1..width {
            for weight in (row..row + width - 1).rev() {
                let (sum, carry) = compress(builder, &mut columns[weight], if row == 1 { 2 } else { 3 });
                columns[weight].push_front(sum);
                columns[weight + 1].push_front(carry);
            }
        }
    })
}

/// `a`, `b` → `p`, twice as wide. Each layer of adders reduces every column as far as it can.
///
/// # Errors
///
/// If `width` is 0, or more than 512.
pub fn wallace_multiplier(width: usize) -> Result<Netlist, WidthError> {
    multiplier("wallace_multiplier", width, |builder, columns| {
        while height(columns) > 2 {
            for weight in (0..columns.len()).rev() {
                let mut column = std::mem::take(&mut columns[weight]);
                while column.len() > 1 {
                    let count = column.len().min(3);
                    let (sum, carry) = compress(builder, &mut column, count);
                    columns[weight].push_back(sum);
                    carry_into(columns, weight + 1, carry);
                }
                columns[weight].extend(column);
            }
        }
    })
}

/// `a`, `b` → `p`, twice as wide. Each layer reduces only as far as the next needs, which takes the fewest adders.
///
/// # Errors
///
/// If `width` is 0, or more than 512.
pub fn dadda_multiplier(width: usize) -> Result<Netlist, WidthError> {
    multiplier("dadda_multiplier", width, |builder, columns| {
        let targets = std::iter::successors(Some(2), |height| Some(height * 3 / 2));
        let targets: Vec<usize> = targets.take_while(|&target| target < height(columns)).collect();
        for (&target, weight) in itertools::iproduct!(targets.iter().rev(), 0..columns.len()) {
            while columns[weight].len() > target {
                let count = (columns[weight].len() - target + 1).min(3);
                let (sum, carry) = compress(builder, &mut columns[weight], count);
                columns[weight].push_back(sum);
                carry_into(columns, weight + 1, carry);
            }
        }
    })
}
