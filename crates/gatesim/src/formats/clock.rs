//! The one implicit clock, which BLIF and Verilog name and a netlist does not.

use crate::formats::advice;
use crate::formats::error::{Failure, Parsed};
use crate::model::draft::{Draft, Offset};
use crate::model::fault::Warning;
use crate::model::gate::Gate;
use crate::model::graph::{NetId, Source};
use rustc_hash::FxHashMap;

/// The input that clocks the latches.
#[derive(Clone, Copy)]
struct Clock {
    at: Offset,
    net: NetId,
    is_falling: bool,
}

/// Checks that one edge of one input clocks every latch and nothing else, and takes that input off the ports.
pub(crate) fn remove_clock(draft: &mut Draft, clocks: &[(Offset, NetId)], declared: &[NetId]) -> Parsed<()> {
    let Some(Clock { at, net, is_falling }) = find_clock(draft, clocks, declared)? else { return Ok(()) };
    let label = draft.label(net);
    if draft.live_nets()[net.index()] {
        return Err(refuse(at, format!("using the clock `{label}` as data")));
    }
    draft.graph.sources[net.index()] = Source::Open;
    draft.interface.inputs.retain(|port| port.net != net);
    draft.interface.clock = draft.graph.names[net.index()].clone();
    draft.interface.warnings.extend(is_falling.then_some(Warning::FallingEdge(label)));
    Ok(())
}

/// Follows each clock back through buffers and inverters.
fn find_clock(draft: &Draft, clocks: &[(Offset, NetId)], declared: &[NetId]) -> Parsed<Option<Clock>> {
    // For each net that is passed, whether it is its falling edge that counts.
    let mut edges = FxHashMap::default();
    let mut found: Option<Clock> = None;
    for &(at, mut net) in clocks {
        let mut is_falling = false;
        loop {
            match edges.insert(net, is_falling) {
                Some(earlier) if earlier == is_falling => break,
                Some(_) => return Err(refuse(at, format!("using both edges of the clock `{}`", draft.label(net)))),
                None => {}
            }
            match (draft.graph.sources[net.index()], found) {
                (Source::Gate(gate @ (Gate::Buf | Gate::Not), pins), _) => {
                    net = draft.graph.pins(pins)[0];
                    is_falling ^= gate.inverts();
                }
                (Source::Open, _) if !declared.contains(&net) => {
                    return Err(Failure::syntax(at, format!("nothing drives the clock `{}`", draft.label(net))));
                }
                (Source::Input | Source::Open, None) => found = Some(Clock { at, net, is_falling }),
                (Source::Input | Source::Open, Some(first)) => {
                    let (second, first) = (draft.label(net), draft.label(first.net));
                    return Err(refuse(at, format!("a second clock (`{second}`) beside `{first}`")));
                }
                _ => return Err(refuse(at, format!("a clock made by logic (`{}`)", draft.label(net)))),
            }
        }
    }
    Ok(found)
}

fn refuse(at: Offset, construct: String) -> Failure {
    Failure::unsupported(at, construct).advise(advice::CLOCKS)
}
