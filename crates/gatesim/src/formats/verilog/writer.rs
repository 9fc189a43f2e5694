//! Writes one flat module of gate primitives.

use crate::formats::names::Names;
use crate::formats::verilog::keywords::{is_reserved, is_word_char};
use crate::formats::written::Written;
use crate::model::graph::{Name, NetId, Source};
use crate::model::interface::Interface;
use crate::model::logic::Logic;
use crate::model::netlist::Netlist;
use crate::model::signals::split_index;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// A name as Verilog writes it. An escaped one ends at a space.
fn identifier(name: &str) -> String {
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && name.chars().all(is_word_char);
    if is_plain && !is_reserved(name) { name.into() } else { format!("\\{name} ") }
}

fn is_same_bus(a: &str, b: &str) -> bool {
    matches!((split_index(a), split_index(b)), (Some((one, _)), Some((other, _))) if one == other)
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
    fn add(&mut self, direction: &str, bits: &'a [Name], uses: &FxHashMap<&str, usize>, interface: &Interface) {
        let bus_of = |name: &'a Name| split_index(name).map(|(bus, _)| bus);
        for run in bits.chunk_by(|a, b| is_same_bus(a, b)) {
            let indices = run.iter().filter_map(|name| Some(split_index(name)?.1)).collect_vec();
            let vector = bus_of(&run[0]).filter(|bus| {
                let step = if interface.is_big_endian(bus) { -1 } else { 1 };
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

/// The registers whose net is an output. The output stays a wire, and the register gets a name of its own.
type Registers = FxHashMap<NetId, Name>;

fn name_output_registers(netlist: &Netlist, names: &mut Names) -> Registers {
    let outputs: FxHashSet<_> = names.outputs.iter().cloned().collect();
    let mut registers = Registers::default();
    for latch in netlist.latches() {
        if outputs.contains(names.net(latch.net)) {
            let hint = format!("{}_reg", names.net(latch.net));
            registers.insert(latch.net, names.namer.invent(&hint));
        }
    }
    registers
}

/// How many of these names are each name, or a bit of it. Ports can be a vector only if they are all of its uses.
fn count_uses<'a>(names: impl Iterator<Item = &'a str>) -> FxHashMap<&'a str, usize> {
    let mut uses = FxHashMap::default();
    for name in names {
        *uses.entry(name).or_default() += 1;
        if let Some((bus, _)) = split_index(name) {
            *uses.entry(bus).or_default() += 1;
        }
    }
    uses
}

/// The statements of the module, by the section that they stand in.
#[derive(Default)]
struct Body {
    declarations: String,
    gates: String,
    clocked: String,
    initial: String,
}

impl Body {
    fn new(netlist: &Netlist, names: &Names, ports: &Ports<'_>, registers: &Registers) -> Self {
        let wire = |net: NetId| ports.reference(names.net(net));
        let mut body = Self::default();
        for (net, source) in netlist.graph.iter().skip(netlist.input_count()) {
            if !ports.bits.contains_key(names.net(net)) && !matches!(source, Source::Latch { .. }) {
                body.declarations += &format!("  wire {};\n", wire(net));
            }
            match source {
                Source::Open | Source::Input => {}
                Source::Constant(value) => body.gates += &format!("  assign {} = 1'b{};\n", wire(net), u8::from(value)),
                Source::Gate(gate, pins) => {
                    let inputs = netlist.graph.pins(pins).iter().map(|&net| wire(net)).format(", ");
                    body.gates += &format!("  {} ({}, {inputs});\n", gate.keyword(), wire(net));
                }
                Source::Latch { next, start } => {
                    let register = registers.get(&net).map_or_else(|| wire(net), |name| identifier(name));
                    body.declarations += &format!("  reg {register};\n");
                    body.clocked += &format!("    {register} <= {};\n", wire(next));
                    if start.value() != Logic::X {
                        body.initial += &format!("    {register} <= 1'b{};\n", start.value());
                    }
                    if registers.contains_key(&net) {
                        body.gates += &format!("  buf ({}, {register});\n", wire(net));
                    }
                }
            }
        }
        for (name, net) in &names.buffers {
            body.gates += &format!("  buf ({}, {});\n", ports.reference(name), wire(*net));
        }
        body
    }
}

pub(crate) fn write(netlist: &Netlist) -> Written {
    let netlist = &netlist.with_binary_xors();
    let mut names = Names::new(netlist, |c| c.is_ascii_graphic() && c != '`', &[], false);
    let clock_hint = netlist.interface.clock.as_deref().unwrap_or("clock");
    let clock = (netlist.latch_count() > 0).then(|| names.namer.invent(clock_hint));
    let registers = name_output_registers(netlist, &mut names);

    let nets = netlist.graph.iter().map(|(net, _)| names.net(net));
    let buffers = names.buffers.iter().map(|(name, _)| &**name);
    let invented = clock.iter().chain(registers.values()).map(|name| &**name);
    let uses = count_uses(nets.chain(buffers).chain(invented));
    let mut ports = Ports::default();
    ports.add("input", clock.as_slice(), &uses, &netlist.interface);
    ports.add("input", names.inputs(netlist), &uses, &netlist.interface);
    ports.add("output", &names.outputs, &uses, &netlist.interface);

    let Body { declarations, gates, clocked, initial } = Body::new(netlist, &names, &ports, &registers);
    let header = ports.header.chunks(8).map(|line| line.join(", ")).join(",\n    ");
    let name = identifier(&names.namer.clean(netlist.name()));
    let mut text = format!("module {name}({header});\n{}{declarations}{gates}", ports.declarations);
    if let Some(clock) = &clock {
        text += &format!("  always @(posedge {}) begin\n{clocked}  end\n", ports.reference(clock));
    }
    if !initial.is_empty() {
        text += &format!("  initial begin\n{initial}  end\n");
    }
    Written::new((text + "endmodule\n").into_bytes(), names.namer.into_renames())
}
