//! BLIF: covers, latches and `.subckt`.

use super::blif_ports::{self, Unlisted};
use super::error::{self, Failure, Parsed};
use super::hierarchy::{self, Connection, Instance, Module};
use super::naming::Names;
use super::{Written, offset_in, uncommented_lines};
use crate::model::draft::Draft;
use crate::model::netlist::{NetId, Source, Start};
use crate::{Gate, Netlist, Warning};
use itertools::Itertools;

/// Timing and naming hints, which do not change the logic.
const IGNORED: &str = ".area .attr .clock_event .cname .cycle .default_input_arrival .default_input_drive \
    .default_max_input_load .default_output_load .default_output_required .delay .input_arrival .input_drive \
    .latch_order .max_input_load .output_load .output_required .param .wire .wire_load_slope";

/// The nets that a row of a cover tests, and the value that it wants of each.
pub(super) type Cube = Vec<(NetId, bool)>;

/// Makes `net` equal `value` exactly where some cube holds.
pub(super) fn drive_cover(draft: &mut Draft, net: NetId, cubes: &[Cube], value: bool) {
    let literals =
        |draft: &mut Draft, cube: &Cube| cube.iter().map(|&(net, high)| draft.invert_if(!high, net)).collect_vec();
    let nets = |cube: &Cube| cube.iter().map(|&(net, _)| net).collect_vec();
    let pick = |plain, inverse| if value { plain } else { inverse };
    let (gate, inputs) = match cubes {
        _ if cubes.iter().any(Vec::is_empty) => return draft.drive(net, Source::Constant(value)),
        [] => return draft.drive(net, Source::Constant(!value)),
        [cube] if cube.len() == 1 => (if cube[0].1 == value { Gate::Buf } else { Gate::Not }, nets(cube)),
        [cube] if cube.iter().all(|&(_, high)| !high) => (pick(Gate::Nor, Gate::Or), nets(cube)),
        [cube] => (pick(Gate::And, Gate::Nand), literals(draft, cube)),
        [one, other] if one.len() == 2 && one.iter().map(|&(net, high)| (net, !high)).eq(other.iter().copied()) => {
            (if (one[0].1 != one[1].1) == value { Gate::Xor } else { Gate::Xnor }, nets(one))
        }
        _ => {
            let term = |cube| match literals(draft, cube)[..] {
                [only] => only,
                ref several => draft.gate(Gate::And, several),
            };
            (pick(Gate::Or, Gate::Nor), cubes.iter().map(term).collect())
        }
    };
    draft.drive_gate(net, gate, &inputs);
}

/// The words of each statement, with continued lines joined.
fn statements(text: &str) -> impl Iterator<Item = Vec<&str>> {
    let joined = uncommented_lines(text).batching(|lines| {
        let mut words = Vec::new();
        for line in lines {
            words.extend(line.strip_suffix('\\').unwrap_or(line).split_whitespace());
            if !words.is_empty() && !line.ends_with('\\') {
                break;
            }
        }
        (!words.is_empty()).then_some(words)
    });
    joined.fuse()
}

pub(super) fn read(text: &str, top: Option<&str>) -> Parsed<Draft> {
    let mut statements = statements(text).peekable();
    let (mut modules, mut unlisted) = (Vec::new(), Vec::new());
    let is = |words: &[&str], command: &str| words[0].eq_ignore_ascii_case(command);
    while let Some(first) = statements.peek() {
        let at = offset_in(text, first[0]);
        let name = match statements.next_if(|words| is(words, ".model")) {
            Some(words) if words.len() > 1 => words[1..].join(" "),
            None if !modules.is_empty() => return Err(Failure::syntax(at, "expected `.model` after `.end`")),
            _ => "top".into(),
        };
        let module = Module { at, draft: Draft::new(&name), ..Module::default() };
        let mut reader = Reader { text, module, lists_ports: false, read_nets: Vec::new() };
        while let Some(words) = statements.next_if(|words| !is(words, ".model") && !is(words, ".end")) {
            reader.module.draft.at = offset_in(text, words[0]);
            if is(&words, ".names") {
                reader.cover(&words[1..], statements.peeking_take_while(|row| !row[0].starts_with('.')))?;
            } else if is(&words, ".exdc") {
                reader.module.draft.interface.warnings.push(Warning::DontCares);
                statements.peeking_take_while(|words| !is(words, ".model") && !is(words, ".end")).for_each(drop);
            } else {
                reader.command(words[0], &words[1..])?;
            }
            error::check(&reader.module.draft)?;
        }
        if statements.next_if(|words| is(words, ".end")).is_none() && statements.peek().is_none() {
            reader.module.draft.interface.warnings.push(Warning::NoEnd);
        }
        if !reader.lists_ports {
            unlisted.push(Unlisted { index: modules.len(), read_nets: reader.read_nets });
        }
        reader.module.list_single_bit_ports();
        modules.push(reader.module);
    }
    if modules.is_empty() {
        return Err(Failure::syntax(0, "the file holds no model"));
    }
    blif_ports::infer(&mut modules, unlisted);
    if let Some(name) = top {
        let top = hierarchy::find(&modules, name)?;
        return hierarchy::flatten(modules, top);
    }
    let others = hierarchy::roots(&modules).into_iter().filter(|&root| root != 0);
    let unused = others.map(|root| Warning::UnusedModel(modules[root].draft.interface.name.clone())).collect_vec();
    modules[0].draft.interface.warnings.extend(unused);
    hierarchy::flatten(modules, 0)
}

struct Reader<'a> {
    text: &'a str,
    module: Module,
    /// Whether the model has `.inputs` or `.outputs`.
    lists_ports: bool,
    /// The nets that its covers, latches and connections read.
    read_nets: Vec<NetId>,
}

impl<'a> Reader<'a> {
    fn expected(&self, what: &str, found: &str) -> Failure {
        Failure::expected(offset_in(self.text, found), what, found)
    }

    fn command(&mut self, command: &str, words: &[&str]) -> Parsed<()> {
        let draft = &mut self.module.draft;
        match (command.to_ascii_lowercase().as_str(), words) {
            (kind @ (".inputs" | ".outputs"), _) => {
                self.lists_ports = true;
                let add = if kind == ".inputs" { Draft::add_input } else { Draft::add_output };
                for name in words {
                    let net = draft.named(name);
                    add(draft, name, net);
                }
            }
            (".clock", _) => self.module.declared_clocks.extend(words.iter().map(|name| draft.named(name))),
            (".conn", [from, to]) => {
                let (from, to) = (draft.named(from), draft.named(to));
                self.read_nets.push(from);
                draft.drive_gate(to, Gate::Buf, &[from]);
            }
            (".latch", [next, output, rest @ ..]) if rest.len() <= 3 => self.latch(next, output, rest)?,
            (".subckt", [model, pins @ ..]) => self.subcircuit(model, pins)?,
            (".conn" | ".latch" | ".subckt", _) => {
                return Err(Failure::syntax(draft.at, format!("`{command}` has the wrong number of arguments")));
            }
            (other, _) if IGNORED.split_whitespace().contains(other) => {}
            _ if command.starts_with('.') => return Err(Failure::unsupported(draft.at, format!("`{command}`"))),
            _ => return Err(self.expected("a command such as `.names`", command)),
        }
        Ok(())
    }

    fn latch(&mut self, next: &str, output: &str, rest: &[&str]) -> Parsed<()> {
        let (clocking, start) = rest.split_at(rest.len() / 2 * 2);
        let start = match start.first().copied() {
            Some("0") => Start::Zero,
            Some("1") => Start::One,
            Some("2") => Start::DontCare,
            Some("3") | None => Start::Unknown,
            Some(other) => return Err(self.expected("an initial value from 0 to 3", other)),
        };
        let draft = &mut self.module.draft;
        if let [kind, clock] = *clocking {
            if !kind.eq_ignore_ascii_case("re") {
                return Err(Failure::unsupported(offset_in(self.text, kind), format!("a latch of type `{kind}`")));
            }
            if clock != "NIL" {
                self.module.clocks.push((draft.at, draft.named(clock)));
            }
        }
        let (next, output) = (draft.named(next), draft.named(output));
        self.read_nets.push(next);
        draft.drive(output, Source::Latch { next, start });
        Ok(())
    }

    fn subcircuit(&mut self, model: &str, pins: &[&str]) -> Parsed<()> {
        let mut connections = Vec::new();
        for pin in pins {
            let pair = pin.split_once('=').filter(|(_, wire)| !wire.is_empty());
            let (port, wire) = pair.ok_or_else(|| self.expected("`port=wire`", pin))?;
            let nets = vec![self.module.draft.named(wire)];
            connections.push(Connection { port: Some(port.into()), nets, padding: None });
        }
        let label = format!("{model}_{}", self.module.instances.len());
        self.module.instances.push(Instance { at: self.module.draft.at, module: model.into(), label, connections });
        Ok(())
    }

    fn cover(&mut self, names: &[&str], rows: impl Iterator<Item = Vec<&'a str>>) -> Parsed<()> {
        let nets = names.iter().map(|name| self.module.draft.named(name)).collect_vec();
        let Some((&output, inputs)) = nets.split_last() else {
            return Err(Failure::syntax(self.module.draft.at, "`.names` needs an output"));
        };
        self.read_nets.extend(inputs);
        let (mut cubes, mut value) = (Vec::new(), None);
        for row in rows {
            let (result, pattern) = (row[row.len() - 1], row[..row.len() - 1].concat());
            if pattern.len() != inputs.len() || pattern.contains(|c| !"01-".contains(c)) {
                return Err(self.expected(&format!("{} of `0`, `1` or `-`, and then the output", inputs.len()), row[0]));
            }
            if !matches!(result, "0" | "1") || *value.get_or_insert(result) != result {
                return Err(self.expected("an output of 1 in every row of the cover, or of 0 in every row", result));
            }
            let tested = inputs.iter().zip(pattern.chars()).filter(|&(_, c)| c != '-');
            cubes.push(tested.map(|(&net, c)| (net, c == '1')).collect());
        }
        drive_cover(&mut self.module.draft, output, &cubes, value != Some("0"));
        Ok(())
    }
}

pub(super) fn write(netlist: &Netlist) -> Written {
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
    names.namer.written(text + ".end\n")
}
