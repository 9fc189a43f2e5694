//! Addition, subtraction and comparison.

use crate::model::arithmetic::{Borrows, add_bits, ripple_sum};
use crate::model::builder::Builder;
use crate::model::gate::Gate;
use crate::model::netlist::Netlist;
use crate::parts::width::{MAX_WIDTH, WidthError, two_operand_part};

fn one_bit_adder(name: &str, carry_in: bool) -> Netlist {
    let mut builder = Builder::new(name);
    let (a, b) = (builder.input("a"), builder.input("b"));
    let c = carry_in.then(|| builder.input("cin"));
    let (sum, carry) = add_bits(&mut builder, a, b, c);
    builder.output("sum", sum);
    builder.output("cout", carry);
    builder.finish()
}

/// `a`, `b` → `sum`, `cout`.
pub fn half_adder() -> Netlist {
    one_bit_adder("half_adder", false)
}

/// `a`, `b`, `cin` → `sum`, `cout`, in five gates.
pub fn full_adder() -> Netlist {
    one_bit_adder("full_adder", true)
}

/// `a`, `b` → `sum`, one bit wider. The carry passes through each bit in turn.
///
/// # Errors
///
/// If `width` is 0, or more than 16,384.
pub fn ripple_adder(width: usize) -> Result<Netlist, WidthError> {
    two_operand_part("ripple_adder", width, MAX_WIDTH, |builder, a, b| {
        let sum = ripple_sum(builder, a, b);
        builder.output_bus("sum", &sum);
    })
}

/// `a`, `b` → `sum`, one bit wider. A prefix tree finds all carries in logarithmic depth.
///
/// # Errors
///
/// If `width` is 0, or more than 16,384.
pub fn kogge_stone_adder(width: usize) -> Result<Netlist, WidthError> {
    two_operand_part("kogge_stone_adder", width, MAX_WIDTH, |builder, a, b| {
        let (mut sum, mut generate): (Vec<_>, Vec<_>) =
            a.iter().zip(b).map(|(&a, &b)| add_bits(builder, a, b, None)).unzip();
        let mut propagate = sum.clone();
        // After the round for `span`, each bit's pair describes the `2 * span` bits that end with it.
        for span in (0..).map(|level| 1 << level).take_while(|&span| span < width) {
            for bit in (span..width).rev() {
                let passed = builder.and(propagate[bit], generate[bit - span]);
                generate[bit] = builder.or(generate[bit], passed);
                if bit >= 2 * span {
                    propagate[bit] = builder.and(propagate[bit], propagate[bit - span]);
                }
            }
        }
        for bit in 1..width {
            sum[bit] = builder.xor(sum[bit], generate[bit - 1]);
        }
        sum.push(generate[width - 1]);
        builder.output_bus("sum", &sum);
    })
}

/// `a`, `b` → `difference`, modulo 2 to the `width`, and `borrow`, which is high if `a < b`.
///
/// # Errors
///
/// If `width` is 0, or more than 16,384.
pub fn subtractor(width: usize) -> Result<Netlist, WidthError> {
    two_operand_part("subtractor", width, MAX_WIDTH, |builder, a, b| {
        let borrows = Borrows::new(builder, a, b);
        let difference = borrows.difference(builder);
        builder.output_bus("difference", &difference);
        builder.output("borrow", borrows.less[width - 1]);
    })
}

/// `a`, `b` → `less`, `equal`, `greater`.
///
/// # Errors
///
/// If `width` is 0, or more than 16,384.
pub fn comparator(width: usize) -> Result<Netlist, WidthError> {
    two_operand_part("comparator", width, MAX_WIDTH, |builder, a, b| {
        let Borrows { differs, less } = Borrows::new(builder, a, b);
        let (less, equal) = (less[width - 1], builder.gate(Gate::Nor, &differs));
        let greater = builder.gate(Gate::Nor, &[less, equal]);
        builder.output("less", less);
        builder.output("equal", equal);
        builder.output("greater", greater);
    })
}
