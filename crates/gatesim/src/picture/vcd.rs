//! Value change dumps, which waveform viewers read.

use crate::format::naming::Namer;
use crate::model::netlist::{Name, NetId};
use crate::model::{Signal, split_index};
use crate::{Logic, Netlist, SignalError, Values};
use itertools::Itertools;

/// Records a run, and writes it as VCD. A cycle is 10 ns, and begins with the rising edge of `clock`.
///
/// ```
/// use gatesim::{Simulator, Waveform, parts};
///
/// let counter = parts::counter(2)?;
/// let (mut simulator, mut waveform) = (Simulator::new(&counter), Waveform::new(&counter));
/// simulator.set("enable", 1)?;
/// for _ in 0..4 {
///     waveform.record(simulator.values())?;
///     simulator.tick();
/// }
/// assert!(waveform.to_vcd().contains("$var wire 2 $ count [1:0] $end"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Waveform {
    /// The nets of each trace, most significant first, and what it showed last.
    traces: Vec<(Vec<NetId>, Vec<Logic>)>,
    net_count: usize,
    is_clocked: bool,
    cycles: u64,
    text: String,
}

/// A short identifier in printable ASCII. The clock has number 0.
fn code(number: usize) -> String {
    let digits = std::iter::successors(Some(number), |&rest| (rest >= 94).then_some(rest / 94));
    digits.map(|rest| char::from(b'!' + (rest % 94) as u8)).collect()
}

impl Waveform {
    /// An empty recording of the ports and of every named wire. Buses are shown as numbers.
    pub fn new(netlist: &Netlist) -> Self {
        let ports =
            netlist.interface.inputs.iter().chain(&netlist.interface.outputs).map(|port| (&port.name, port.net));
        let wires = netlist.graph.iter().filter_map(|(net, _)| Some((netlist.graph.names[net.index()].as_ref()?, net)));
        let mut namer = Namer::new(|c| c.is_ascii_graphic() && c != '$', []);
        let mut text = format!("$timescale 1ns $end\n$scope module {} $end\n", namer.clean(netlist.name()));
        // A bit of a bus stands for the whole bus.
        let trace = |(name, net): (&Name, NetId)| {
            let bus = split_index(name).and_then(|(bus, _)| Some((bus, netlist.find_signal(bus)?)));
            match bus.filter(|(_, signal)| signal.nets.len() > 1 && signal.nets.contains(&net)) {
                Some((bus, Signal { nets, left, right })) => {
                    (bus.into(), nets.iter().rev().copied().collect(), format!(" [{left}:{right}]"))
                }
                None => (name.clone(), vec![net], String::new()),
            }
        };
        let mut traces = Vec::new();
        for (name, nets, range) in ports.chain(wires).map(trace).unique() {
            text +=
                &format!("$var wire {} {} {}{range} $end\n", nets.len(), code(traces.len() + 1), namer.claim(&name));
            traces.push((nets, Vec::new()));
        }
        let is_clocked = netlist.latch_count() > 0;
        if is_clocked {
            text += &format!(
                "$var wire 1 ! {} $end\n",
                namer.invent(netlist.interface.clock.as_deref().unwrap_or("clock"))
            );
        }
        text += "$upscope $end\n$enddefinitions $end\n";
        Self { traces, net_count: netlist.graph.len(), is_clocked, cycles: 0, text }
    }

    /// Adds a cycle. The values must be those of the same circuit; one of another size is refused.
    pub fn record(&mut self, values: &Values<'_>) -> Result<(), SignalError> {
        SignalError::check_length(self.net_count, values.nets.len())?;
        self.text += &format!("#{}\n", 10 * self.cycles);
        for (index, (nets, last)) in self.traces.iter_mut().enumerate() {
            let now = nets.iter().map(|net| values.nets[net.index()]).collect_vec();
            if now != *last {
                let (bits, code) = (now.iter().format(""), code(index + 1));
                self.text += &if now.len() == 1 { format!("{bits}{code}\n") } else { format!("b{bits} {code}\n") };
                *last = now;
            }
        }
        if self.is_clocked {
            self.text += &format!("1!\n#{}\n0!\n", 10 * self.cycles + 5);
        }
        self.cycles += 1;
        Ok(())
    }

    /// The recording so far.
    pub fn to_vcd(&self) -> String {
        format!("{}#{}\n", self.text, 10 * self.cycles)
    }
}
