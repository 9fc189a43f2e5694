//! Reads BLIF: covers, latches, `.subckt` and `.gate`.

use crate::formats::blif::ports::{self, Unlisted};
use crate::formats::cover::drive_cover;
use crate::formats::error::{self, Failure, Parsed};
use crate::formats::lines::{offset_in, uncommented_lines};
use crate::formats::module::{self, Connection, Fit, Instance, Module};
use crate::formats::options::ReadOptions;
use crate::formats::{advice, hierarchy, link};
use crate::model::draft::Draft;
use crate::model::fault::Warning;
use crate::model::gate::Gate;
use crate::model::graph::{NetId, Source, Start};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::iter::Peekable;

/// Timing and naming hints, which do not change the logic.
const IGNORED: &str = ".area .attr .clock_event .cname .cycle .default_input_arrival .default_input_drive \
    .default_max_input_load .default_output_load .default_output_required .delay .input_arrival .input_drive \
    .latch_order .max_input_load .output_load .output_required .param .wire .wire_load_slope";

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

fn is_command(words: &[&str], command: &str) -> bool {
    words[0].eq_ignore_ascii_case(command)
}

/// The next `.model` ends a model as well as `.end` does.
fn ends_model(words: &[&str]) -> bool {
    is_command(words, ".end") || is_command(words, ".model")
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Draft> {
    let mut statements = statements(text).peekable();
    let (mut modules, mut unlisted) = (Vec::new(), Vec::new());
    while let Some(first) = statements.peek() {
        let at = offset_in(text, first[0]);
        let name = match statements.next_if(|words| is_command(words, ".model")) {
            Some(words) if words.len() > 1 => words[1..].join(" "),
            None if !modules.is_empty() => return Err(Failure::syntax(at, "expected `.model` after `.end`")),
            _ => "top".into(),
        };
        let module = Module { at, draft: Draft::new(&name), ..Module::default() };
        let mut reader = Reader { text, module, lists_ports: false, is_black_box: false, read_nets: Vec::new() };
        reader.body(&mut statements)?;
        // A black box only announces a cell, which a library must supply.
        if reader.is_black_box {
            continue;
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
    ports::infer(&mut modules, unlisted);
    if options.top.is_none() {
        warn_of_unused(&mut modules);
    }
    let top = options.top.clone().unwrap_or_else(|| modules[0].name().into());
    let mut models = by_name(modules)?;
    let top = models.remove(&top).ok_or_else(|| module::undefined(0, &top))?;
    hierarchy::flatten(link::link(top, &options.libraries, |instance| models.remove(&instance.module).map(Ok))?)
}

/// Gives the first model a warning for each other that nothing uses.
fn warn_of_unused(models: &mut [Module]) {
    let used: FxHashSet<&str> = models.iter().flat_map(|model| &model.instances).map(|used| &*used.module).collect();
    let unused = models[1..].iter().map(Module::name).filter(|name| !used.contains(name));
    let warnings = unused.map(|name| Warning::UnusedModel(name.into())).collect_vec();
    models[0].draft.interface.warnings.extend(warnings);
}

fn by_name(models: Vec<Module>) -> Parsed<FxHashMap<String, Module>> {
    let mut named = FxHashMap::default();
    for model in models {
        let at = model.at;
        if let Some(earlier) = named.insert(model.name().to_string(), model) {
            return Err(module::defined_twice(at, earlier.name()));
        }
    }
    Ok(named)
}

struct Reader<'a> {
    text: &'a str,
    module: Module,
    /// Whether the model has `.inputs` or `.outputs`.
    lists_ports: bool,
    is_black_box: bool,
    /// The nets that its covers, latches and connections read.
    read_nets: Vec<NetId>,
}

impl<'a> Reader<'a> {
    fn expected(&self, what: &str, found: &str) -> Failure {
        Failure::expected(offset_in(self.text, found), what, found)
    }

    /// A model's statements, up to and including its `.end`.
    fn body(&mut self, statements: &mut Peekable<impl Iterator<Item = Vec<&'a str>>>) -> Parsed<()> {
        while let Some(words) = statements.next_if(|words| !ends_model(words)) {
            self.module.draft.at = offset_in(self.text, words[0]);
            if is_command(&words, ".names") {
                self.cover(&words[1..], statements.peeking_take_while(|row| !row[0].starts_with('.')))?;
            } else if is_command(&words, ".exdc") {
                self.module.draft.interface.warnings.push(Warning::DontCares);
                statements.peeking_take_while(|words| !ends_model(words)).for_each(drop);
            } else {
                self.command(words[0], &words[1..])?;
            }
            error::check(&self.module.draft)?;
        }
        if statements.next_if(|words| is_command(words, ".end")).is_none() && statements.peek().is_none() {
            self.module.draft.interface.warnings.push(Warning::NoEnd);
        }
        Ok(())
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
            (".blackbox", _) => self.is_black_box = true,
            (".conn" | ".barbuf", [from, to]) => {
                let (from, to) = (draft.named(from), draft.named(to));
                self.read_nets.push(from);
                draft.drive_gate(to, Gate::Buf, &[from]);
            }
            (".latch", [next, output, rest @ ..]) if rest.len() <= 3 => self.latch(next, output, rest)?,
            (".subckt" | ".gate", [model, pins @ ..]) => self.subcircuit(model, pins)?,
            (".conn" | ".barbuf" | ".latch" | ".subckt" | ".gate", _) => {
                return Err(Failure::syntax(draft.at, format!("`{command}` has the wrong number of arguments")));
            }
            (other, _) if IGNORED.split_whitespace().contains(other) => {}
            _ if command.starts_with('.') => return Err(Failure::unsupported(draft.at, format!("`{command}`"))),
            _ => return Err(self.expected("a command such as `.names`", command)),
        }
        Ok(())
    }

    fn latch(&mut self, next: &str, output: &str, rest: &[&str]) -> Parsed<()> {
        // The type and the clock come as a pair, so an odd word at the end is the first value.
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
            let is_falling = kind.eq_ignore_ascii_case("fe");
            if !is_falling && !kind.eq_ignore_ascii_case("re") {
                let failure = Failure::unsupported(offset_in(self.text, kind), format!("a latch of type `{kind}`"));
                return Err(failure.advise(format!("it drives `{output}`; {}", advice::LATCH)));
            }
            if clock != "NIL" {
                let clock = draft.named(clock);
                let rising = draft.invert_if(is_falling, clock);
                self.module.clocks.push((draft.at, rising));
                self.read_nets.push(clock);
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
            connections.push(Connection { port: Some(port.into()), nets, fit: Fit::Exact });
        }
        let label = format!("{model}_{}", self.module.instances.len());
        let at = self.module.draft.at;
        self.module.instances.push(Instance { at, module: model.into(), label, connections, ..Instance::default() });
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
