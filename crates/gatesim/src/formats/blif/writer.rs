//! Writes one flat BLIF model, with a cover for each gate.

use crate::formats::names::Names;
use crate::formats::written::Written;
use crate::model::gate::Gate;
use crate::model::graph::{Source, Start};
use crate::model::netlist::Netlist;
use itertools::Itertools;

pub(crate) fn write(netlist: &Netlist) -> Written {
    let netlist = &netlist.with_binary_xors();
    let names = Names::new(netlist, |c| !c.is_whitespace() && !c.is_control() && !"#\\=".contains(c), &[], true);
    let mut text = format!(".model {}\n", names.namer.clean(netlist.name()));
    for (command, ports) in [(".inputs", names.inputs(netlist)), (".outputs", &names.outputs)] {
        if !ports.is_empty() {
            text += &format!("{command} {}\n", ports.chunks(8).map(|line| line.join(" ")).join(" \\\n "));
        }
    }
    for (net, source) in netlist.graph.iter() {
        let name = names.net(net);
        text += &match source {
            Source::Open | Source::Input => continue,
            Source::Constant(value) => format!(".names {name}\n{}", if value { "1\n" } else { "" }),
            Source::Latch { next, start } => {
                let code = match start {
                    Start::Zero => 0,
                    Start::One => 1,
                    Start::DontCare => 2,
                    Start::Unknown => 3,
                };
                format!(".latch {} {name} {code}\n", names.net(next))
            }
            Source::Gate(gate, pins) => {
                let inputs = netlist.graph.pins(pins);
                let value = u8::from(!gate.inverts());
                let rows = match gate {
                    Gate::Xor | Gate::Xnor => format!("01 {value}\n10 {value}"),
                    Gate::Or | Gate::Nor => format!("{} {}", "0".repeat(inputs.len()), 1 - value),
                    _ => format!("{} {value}", "1".repeat(inputs.len())),
                };
                format!(".names {} {name}\n{rows}\n", inputs.iter().map(|&net| names.net(net)).format(" "))
            }
        };
    }
    text.extend(names.buffers.iter().map(|(name, net)| format!(".names {} {name}\n1 1\n", names.net(*net))));
    names.written(text + ".end\n")
}
