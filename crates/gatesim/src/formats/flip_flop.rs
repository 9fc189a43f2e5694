//! Flip-flops with an asynchronous set, reset or load, as a plain latch and multiplexers.
//!
//! While such a control is active, the output shows its value at once, and the latch takes that value at the clock
//! edge. Yosys's `async2sync` has the same model.

use crate::formats::gates::{Gates, constant_bit};
use crate::model::draft::Draft;
use crate::model::graph::{NetId, Source, Start};
use std::collections::BTreeMap;

/// A value that is taken on a condition. A reset is a load of 0, and a set a load of 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Load {
    pub when: NetId,
    pub value: NetId,
}

/// For the output of each flip-flop with asynchronous controls, the latch behind it.
pub(crate) type HiddenLatches = BTreeMap<NetId, NetId>;

/// The value of the first load that is active, or else `otherwise`.
pub(crate) fn loaded(draft: &mut Draft, loads: &[Load], otherwise: NetId) -> NetId {
    loads.iter().rev().fold(otherwise, |rest, load| Gates(draft).mux(load.when, load.value, rest))
}

/// Makes `output` a flip-flop that samples `next`, which must already obey the `asynchronous` loads.
pub(crate) fn drive(draft: &mut Draft, hidden: &mut HiddenLatches, output: NetId, next: NetId, asynchronous: &[Load]) {
    let latch = Source::Latch { next, start: Start::DontCare };
    if asynchronous.iter().all(|load| constant_bit(draft, load.when) == Some(false)) {
        return draft.drive(output, latch);
    }
    let latch = draft.add(latch);
    let shown = loaded(draft, asynchronous, latch);
    Gates(draft).copy_onto(output, shown);
    hidden.insert(output, latch);
}
