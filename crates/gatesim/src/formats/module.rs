//! Modules that use other modules, as BLIF, Verilog and cell libraries have them.

use crate::formats::error::Failure;
use crate::formats::flip_flop::{self, HiddenLatches, Load};
use crate::model::draft::{Draft, Offset};
use crate::model::graph::NetId;
use rustc_hash::FxHashSet;

#[derive(Debug, Default)]
pub(crate) struct Module {
    pub at: Offset,
    pub draft: Draft,
    pub ports: Vec<ModulePort>,
    pub instances: Vec<Instance>,
    /// The nets whose rising edges clock its latches.
    pub clocks: Vec<(Offset, NetId)>,
    /// The clocks that are declared apart from the inputs, as BLIF allows.
    pub declared_clocks: Vec<NetId>,
    pub hidden_latches: HiddenLatches,
    /// Wires with an `init` attribute: the first value of the flip-flop that drives each, which may be in an instance.
    pub first_values: Vec<(NetId, bool)>,
    /// Whether it comes from outside the file, so that its inner wires are not the user's.
    pub is_cell: bool,
    /// Whether it is a user-defined primitive of Verilog.
    pub is_primitive: bool,
}

impl Module {
    pub(crate) fn new(name: &str) -> Self {
        Self { draft: Draft::new(name), ..Self::default() }
    }

    pub(crate) fn name(&self) -> &str {
        &self.draft.interface.name
    }

    /// Makes each input and output of the draft a port of its own, as in BLIF.
    pub(crate) fn list_single_bit_ports(&mut self) {
        let interface = &self.draft.interface;
        for (ports, is_input) in [(&interface.inputs, true), (&interface.outputs, false)] {
            let ports =
                ports.iter().map(|port| ModulePort { name: port.name.to_string(), is_input, nets: vec![port.net] });
            self.ports.extend(ports);
        }
    }

    /// Adds a port of one bit, and returns its net.
    pub(crate) fn add_pin(&mut self, name: &str, is_input: bool) -> NetId {
        let net = self.draft.named(name);
        let add = if is_input { Draft::add_input } else { Draft::add_output };
        add(&mut self.draft, name, net);
        self.ports.push(ModulePort { name: name.into(), is_input, nets: vec![net] });
        net
    }

    /// Makes `output` a flip-flop that samples `data` as `clock` rises, unless an `asynchronous` load is active.
    pub(crate) fn add_flip_flop(&mut self, output: NetId, clock: NetId, data: NetId, asynchronous: &[Load]) {
        let next = flip_flop::loaded(&mut self.draft, asynchronous, data);
        flip_flop::drive(&mut self.draft, &mut self.hidden_latches, output, next, asynchronous);
        self.clocks.push((self.at, clock));
    }
}

#[derive(Debug)]
pub(crate) struct ModulePort {
    pub name: String,
    pub is_input: bool,
    pub nets: Vec<NetId>,
}

#[derive(Debug, Default)]
pub(crate) struct Instance {
    pub at: Offset,
    pub module: String,
    pub label: String,
    pub parameters: Vec<Parameter>,
    /// For an array of instances, their indices, from the one that takes the least significant bits.
    pub indices: Vec<i64>,
    pub connections: Vec<Connection>,
    /// The place of its module in the design, once that is linked.
    pub definition: usize,
}

/// The value that an instance gives to a parameter of its module.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Parameter {
    /// `None` gives it by position.
    pub name: Option<String>,
    /// Least significant first.
    pub bits: Vec<bool>,
    pub is_signed: bool,
}

#[derive(Debug)]
pub(crate) struct Connection {
    /// `None` connects by position.
    pub port: Option<String>,
    /// Empty if the port is left open.
    pub nets: Vec<NetId>,
    pub fit: Fit,
}

/// How a connection meets a port of another width.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fit {
    /// It does not, since a mismatch is most likely a mistake.
    Exact,
    /// It loses its high bits, which it owes to a number without a width, as `count + 1` does.
    Truncated,
    /// It is a number without a width, which is truncated, or extended with this net.
    Padded(NetId),
}

pub(crate) fn undefined(at: Offset, name: &str) -> Failure {
    Failure::syntax(at, format!("the file does not define `{name}`"))
}

pub(crate) fn defined_twice(at: Offset, name: &str) -> Failure {
    Failure::syntax(at, format!("`{name}` is defined twice"))
}

/// The names of the modules that these use. Yosys writes `adder` with other parameters as
/// `$paramod\adder\…`, and leaves the original in the file.
pub(crate) fn used_names<'m>(modules: impl Iterator<Item = &'m Module>) -> FxHashSet<&'m str> {
    let original = |name: &'m str| name.strip_prefix("$paramod")?.split('\\').nth(1);
    let names = modules.flat_map(|module| &module.instances).map(|instance| instance.module.as_str());
    names.flat_map(|name| [Some(name), original(name)]).flatten().collect()
}
