//! The one implicit clock, which BLIF and Verilog name and a netlist does not.

use crate::formats::error::{Failure, Parsed};
use crate::model::draft::{Draft, Offset};
use crate::model::gate::Gate;
use crate::model::graph::{NetId, Source};
use rustc_hash::FxHashSet;

/// Checks that one input, through buffers at most, clocks every latch and nothing else, and takes it off the ports.
pub(crate) fn remove_clock(draft: &mut Draft, clocks: &[(Offset, NetId)], declared: &[NetId]) -> Parsed<()> {
    let mut seen = FxHashSet::default();
    let mut found = None;
    for &(at, mut net) in clocks {
        while seen.insert(net) {
            match (draft.graph.sources[net.index()], found) {
                (Source::Gate(Gate::Buf, pins), _) => net = draft.graph.pins(pins)[0],
                (Source::Open, _) if !declared.contains(&net) => {
                    return Err(Failure::syntax(at, format!("nothing drives the clock `{}`", draft.label(net))));
                }
                (Source::Input | Source::Open, None) => found = Some((at, net)),
                (Source::Input | Source::Open, Some(_)) => {
                    return Err(Failure::unsupported(at, format!("a second clock (`{}`)", draft.label(net))));
                }
                _ => return Err(Failure::unsupported(at, format!("a clock made by logic (`{}`)", draft.label(net)))),
            }
        }
    }
    let Some((at, clock)) = found else { return Ok(()) };
    if draft.live_nets()[clock.index()] {
        return Err(Failure::unsupported(at, format!("using the clock `{}` as data", draft.label(clock))));
    }
    draft.graph.sources[clock.index()] = Source::Open;
    draft.interface.inputs.retain(|port| port.net != clock);
    draft.interface.clock = draft.graph.names[clock.index()].clone();
    Ok(())
}
