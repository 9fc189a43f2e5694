//! First values that belong to a wire, and must be carried to the latch behind it once the hierarchy is flat.

use crate::formats::module::{Module, ModulePort};
use crate::model::gate::Gate;
use crate::model::graph::{NetId, Source, Start};
use crate::model::logic::Logic;

/// How many buffers and inverters are followed. They may form a loop, which only validation reports.
const MAX_STEPS: usize = 1000;

/// A latch that has no first value, as a wire shows it.
struct Shown {
    latch: NetId,
    next: NetId,
    is_inverted: bool,
}

/// Follows a wire back to a latch without a first value, through nets from the index `first_net` on.
fn latch_behind(flat: &Module, mut net: NetId, first_net: usize) -> Option<Shown> {
    let graph = &flat.draft.graph;
    let mut is_inverted = false;
    for _ in 0..MAX_STEPS {
        net = flat.hidden_latches.get(&net).copied().unwrap_or(net);
        match graph.sources[net.index()] {
            Source::Latch { next, start } if start.value() == Logic::X => {
                return Some(Shown { latch: net, next, is_inverted });
            }
            Source::Gate(gate @ (Gate::Buf | Gate::Not), pins) if graph.pins(pins)[0].index() >= first_net => {
                net = graph.pins(pins)[0];
                is_inverted ^= gate.inverts();
            }
            _ => return None,
        }
    }
    None
}

/// Obeys the `init` attributes, which are how Yosys writes the first values of its flip-flop cells.
pub(crate) fn apply_first_values(flat: &mut Module) {
    for (net, value) in std::mem::take(&mut flat.first_values) {
        if let Some(Shown { latch, next, is_inverted }) = latch_behind(flat, net, 0) {
            let start = Logic::from(value != is_inverted).into();
            flat.draft.graph.sources[latch.index()] = Source::Latch { next, start };
        }
    }
}

/// Makes a cell that is built on primitives start with `Q` low and `QN` high, as its Liberty form does.
///
/// Such a model may store the inverse of `Q`, and a latch without a first value is simulated from 0. That latch is
/// replaced by one that stores `Q`, and still has no first value. The cell's nets are `map`, from `first_net` on.
pub(crate) fn start_with_q_low(flat: &mut Module, ports: &[ModulePort], map: &[NetId], first_net: usize) {
    for port in ports.iter().filter(|port| !port.is_input) {
        let starts_high = match port.name.to_ascii_uppercase().as_str() {
            "Q" => false,
            "QN" | "Q_N" | "QB" | "QBAR" => true,
            _ => continue,
        };
        let shown = latch_behind(flat, map[port.nets[0].index()], first_net);
        if let Some(Shown { latch, next, .. }) = shown.filter(|shown| shown.is_inverted != starts_high) {
            let draft = &mut flat.draft;
            let next = draft.invert_if(true, next);
            let inverse = draft.add(Source::Latch { next, start: Start::DontCare });
            draft.graph.sources[latch.index()] = Source::Open;
            draft.drive_gate(latch, Gate::Not, &[inverse]);
        }
    }
}
