//! Writes one flat module of gate primitives.

use super::keywords::is_reserved;
use super::lexer::is_word_char;
use crate::format::Written;
use crate::format::naming::Names;
use crate::model::netlist::{Name, NetId, Source};
use crate::model::split_index;
use crate::{Logic, Netlist};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

fn identifier(name: &str) -> String {
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && name.chars().all(is_word_char);
    if is_plain && !is_reserved(name) { name.into() } else { format!("\\{name} ") }
}

/// The module's ports. Bits in a row that make up a whole bus, least significant first, become one vector.
#[derive(Default)]
struct Ports<'a> {
    header: Vec<String>,
    declarations: String,
    /// How each port bit is written in an expression.
    bits: FxHashMap<&'a str, String>,
}

impl<'a> Ports<'a> {
    fn add(&mut self, direction: &str, bits: &'a [Name], uses: &FxHashMap<&str, usize>, big_endian: &[String]) {
        let bus_of = |name: &'a Name| split_index(name).map(|(bus, _)| bus);
        for run in bits.chunk_by(|a, b| split_index(a).zip(split_index(b)).is_some_and(|(a, b)| a.0 == b.0)) {
            let indices = run.iter().filter_map(|name| Some(split_index(name)?.1)).collect_vec();
            let vector = bus_of(&run[0]).filter(|bus| {
                let step = if big_endian.iter().any(|name| name == bus) { -1 } else { 1 };
                uses[bus] == run.len() && indices[0] >= 0 && indices.windows(2).all(|pair| pair[1] == pair[0] + step)
            });
            if let Some(bus) = vector.map(identifier) {
                self.declarations += &format!("  {direction} [{}:{}] {bus};\n", indices[run.len() - 1], indices[0]);
                self.bits.extend(run.iter().zip(&indices).map(|(name, index)| (&**name, format!("{bus}[{index}]"))));
                self.header.push(bus);
            } else {
                for name in run {
                    self.declarations += &format!("  {direction} {};\n", identifier(name));
                    self.bits.insert(name, identifier(name));
                    self.header.push(identifier(name));
                }
            }
        }
    }

    fn reference(&self, name: &str) -> String {
        self.bits.get(name).cloned().unwrap_or_else(|| identifier(name))
    }
}

pub(in crate::format) fn write(netlist: &Netlist) -> Written {
    let netlist = &netlist.with_binary_xors();
    let mut names = Names::new(netlist, |c| c.is_ascii_graphic() && c != '`', &[], false);
    let clock =
        (netlist.latch_count() > 0).then(|| names.namer.invent(netlist.interface.clock.as_deref().unwrap_or("clock")));

    // An output that a latch drives stays a wire, and the register gets a name of its own.
    let outputs: FxHashSet<_> = names.outputs.iter().cloned().collect();
    let mut registers = FxHashMap::default();
    for (net, _, _) in netlist.latches().filter(|&(net, _, _)| outputs.contains(names.net(net))).collect_vec() {
        let hint = format!("{}_reg", names.net(net));
        registers.insert(net, names.namer.invent(&hint));
    }

    let all = netlist.graph.iter().map(|(net, _)| names.net(net));
    let all = all.chain(names.buffers.iter().map(|(name, _)| &**name)).chain(clock.as_deref());
    let mut uses = FxHashMap::default();
    for name in all.chain(registers.values().map(|name| &**name)) {
        *uses.entry(name).or_default() += 1;
        split_index(name).into_iter().for_each(|(bus, _)| *uses.entry(bus).or_default() += 1);
    }
    let mut ports = Ports::default();
    for (direction, bits) in [("input", clock.as_slice()), ("input", names.inputs(netlist)), ("output", &names.outputs)]
    {
        ports.add(direction, bits, &uses, &netlist.interface.big_endian);
    }

    let wire = |net: NetId| ports.reference(names.net(net));
    let (mut declarations, mut gates, mut edges, mut starts) = <(String, String, String, String)>::default();
    for (net, source) in netlist.graph.iter().skip(netlist.input_count()) {
        if !ports.bits.contains_key(names.net(net)) && !matches!(source, Source::Latch { .. }) {
            declarations += &format!("  wire {};\n", wire(net));
        }
        match source {
            Source::Open | Source::Input => {}
            Source::Constant(value) => gates += &format!("  assign {} = 1'b{};\n", wire(net), u8::from(value)),
            Source::Gate(gate, pins) => {
                let inputs = netlist.graph.pins(pins).iter().map(|&net| wire(net)).format(", ");
                gates += &format!("  {} ({}, {inputs});\n", gate.keyword(), wire(net));
            }
            Source::Latch { next, start } => {
                let register = registers.get(&net).map_or_else(|| wire(net), |name| identifier(name));
                declarations += &format!("  reg {register};\n");
                edges += &format!("    {register} <= {};\n", wire(next));
                if start.value() != Logic::X {
                    starts += &format!("    {register} <= 1'b{};\n", start.value());
                }
                if registers.contains_key(&net) {
                    gates += &format!("  buf ({}, {register});\n", wire(net));
                }
            }
        }
    }
    gates.extend(
        names.buffers.iter().map(|(name, net)| format!("  buf ({}, {});\n", ports.reference(name), wire(*net))),
    );

    let header = ports.header.chunks(8).map(|line| line.join(", ")).join(",\n    ");
    let name = identifier(&names.namer.clean(netlist.name()));
    let mut text = format!("module {name}({header});\n{}{declarations}{gates}", ports.declarations);
    if let Some(clock) = &clock {
        text += &format!("  always @(posedge {}) begin\n{edges}  end\n", ports.reference(clock));
    }
    if !starts.is_empty() {
        text += &format!("  initial begin\n{starts}  end\n");
    }
    names.namer.written(text + "endmodule\n")
}
