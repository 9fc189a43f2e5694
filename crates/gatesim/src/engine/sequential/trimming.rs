//! Makes a witness shorter by leaving out cycles that the failure does not need.
//!
//! A random run wanders, and IC3's may idle. Spans of cycles are left out, long ones first, as in delta debugging (Zeller
//! and Hildebrandt, "Simplifying and Isolating Failure-Inducing Input", IEEE TSE 2002). Each lane of a simulation leaves
//! out another span, and the witness fails after every change, so a stop loses nothing.

use crate::engine::sequential::run::Runs;
use crate::engine::sequential::system::{Start, System, Witness};
use crate::model::ledger::{Ledger, Limited};
use std::ops::Range;

const LANES: usize = u64::BITS as usize;

/// Goes on until no single cycle can be left out, or the ledger's work has reached `end`.
pub(super) fn trim(system: &System, witness: &mut Witness, end: u64, ledger: &mut Ledger) -> Limited<()> {
    let mut runs = Runs::new(system, ledger)?;
    let mut span = witness.inputs.len() / 2;
    while span > 0 {
        // The spans before this one have been tried.
        let mut first = 0;
        while first + span < witness.inputs.len() && ledger.work() < end {
            let stride = span.div_ceil(4);
            let starts = (first..witness.inputs.len() - span).step_by(stride).take(LANES);
            let gaps: Vec<_> = starts.map(|start| start..start + span).collect();
            match first_to_fail(system, witness, &gaps, &mut runs, ledger)? {
                Some(Failure { gap, cycles }) => {
                    witness.inputs.drain(gap);
                    witness.inputs.truncate(cycles);
                }
                None => first += LANES * stride,
            }
        }
        span /= 2;
    }
    Ok(())
}

/// The witness without the cycles of `gap` fails in the last of this many `cycles`.
struct Failure {
    gap: Range<usize>,
    cycles: usize,
}

/// Runs the witness without each of the `gaps`, which are equally long and in order.
fn first_to_fail(
    system: &System,
    witness: &Witness,
    gaps: &[Range<usize>],
    runs: &mut Runs,
    ledger: &mut Ledger,
) -> Limited<Option<Failure>> {
    let all_lanes = |bit: bool| u64::from(bit).wrapping_neg();
    let start = system.latches.iter().map(|latch| match latch.start {
        Start::Known(value) => all_lanes(value),
        Start::Free(number) => all_lanes(witness.high_starts.binary_search(&number).is_ok()),
    });
    runs.restart(start.collect());
    let span = gaps[0].len();
    for (cycle, (before, after)) in witness.inputs.iter().zip(&witness.inputs[span..]).enumerate() {
        let past_gap = lowest_lanes(gaps.partition_point(|gap| gap.start <= cycle));
        let input = |(&before, &after)| all_lanes(before) & !past_gap | all_lanes(after) & past_gap;
        runs.settle(system, before.iter().zip(after).map(input), ledger)?;
        runs.tick(system);
        let failing = runs.alive & system.bad.word(&runs.words) & lowest_lanes(gaps.len());
        if failing != 0 {
            return Ok(Some(Failure { gap: gaps[failing.trailing_zeros() as usize].clone(), cycles: cycle + 1 }));
        }
    }
    Ok(None)
}

fn lowest_lanes(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count as u32)
}
