//! Writes ISCAS `.bench`.

use crate::formats::bench::reader::is_name_char;
use crate::formats::names::Names;
use crate::formats::written::{WriteError, Written};
use crate::model::gate::Gate;
use crate::model::graph::{Source, Start};
use crate::model::logic::Logic;
use crate::model::netlist::Netlist;
use itertools::Itertools;

pub(crate) fn write(netlist: &Netlist) -> Result<Written, WriteError> {
    let netlist = &netlist.with_binary_xors();
    // ABC takes any line that starts with one of these words for a port.
    let names = Names::new(netlist, is_name_char, &["INPUT", "OUTPUT"], true);
    let mut text = format!("# {}\n", names.namer.clean(netlist.name()));
    text.extend(names.inputs(netlist).iter().map(|name| format!("INPUT({name})\n")));
    text.extend(names.outputs.iter().map(|name| format!("OUTPUT({name})\n")));
    for (net, source) in netlist.graph.iter() {
        let definition = match source {
            Source::Open | Source::Input => continue,
            Source::Constant(value) => String::from(if value { "vdd" } else { "gnd" }),
            Source::Latch { start: Start::One, .. } => return Err(WriteError::LatchStart(names.net(net).into())),
            Source::Latch { next, .. } => format!("DFF({})", names.net(next)),
            Source::Gate(gate, pins) => {
                let inputs = netlist.graph.pins(pins).iter().map(|&net| names.net(net)).format(", ");
                format!("{gate}{}({inputs})", if gate == Gate::Buf { "F" } else { "" })
            }
        };
        text += &format!("{} = {definition}\n", names.net(net));
    }
    text.extend(names.buffers.iter().map(|(name, net)| format!("{name} = BUFF({})\n", names.net(*net))));
    let unstated = netlist.latches().filter(|latch| latch.start == Logic::X);
    let zeroed_latches = unstated.map(|latch| names.net(latch.net).into()).collect();
    Ok(Written { zeroed_latches, ..names.written(text) })
}
