//! Modules that use other modules, as BLIF and Verilog have them, flattened into one draft with one implicit clock.

use crate::formats::clock;
use crate::formats::error::{self, Failure, Parsed, check_limit};
use crate::formats::limits::MAX_NETS;
use crate::model::draft::{Draft, Offset};
use crate::model::gate::Gate;
use crate::model::graph::{NetId, Source};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

const MAX_DEPTH: usize = 200;
const MAX_NAME_BYTES: usize = 1 << 28;

#[derive(Debug, Default)]
pub(crate) struct Module {
    pub at: Offset,
    pub draft: Draft,
    pub ports: Vec<ModulePort>,
    pub instances: Vec<Instance>,
    /// The nets that clock its latches.
    pub clocks: Vec<(Offset, NetId)>,
    /// The clocks that are declared apart from the inputs, as BLIF allows.
    pub declared_clocks: Vec<NetId>,
}

impl Module {
    /// Makes each input and output of the draft a port of its own, as in BLIF.
    pub(crate) fn list_single_bit_ports(&mut self) {
        let interface = &self.draft.interface;
        for (ports, is_input) in [(&interface.inputs, true), (&interface.outputs, false)] {
            let ports =
                ports.iter().map(|port| ModulePort { name: port.name.to_string(), is_input, nets: vec![port.net] });
            self.ports.extend(ports);
        }
    }
}

#[derive(Debug)]
pub(crate) struct ModulePort {
    pub name: String,
    pub is_input: bool,
    pub nets: Vec<NetId>,
}

#[derive(Debug)]
pub(crate) struct Instance {
    pub at: Offset,
    pub module: String,
    pub label: String,
    pub connections: Vec<Connection>,
}

#[derive(Debug)]
pub(crate) struct Connection {
    /// `None` connects by position.
    pub port: Option<String>,
    /// Empty if the port is left open.
    pub nets: Vec<NetId>,
    /// For a number as wide as one without a stated width, which takes the port's: the net that extends it.
    pub padding: Option<NetId>,
}

/// What a module comes to when flattened.
#[derive(Clone, Copy, Default)]
struct Size {
    nets: usize,
    name_bytes: usize,
    depth: usize,
}

/// How the nets of a module's ports meet those outside one instance of it.
#[derive(Default)]
struct Wiring {
    /// The inner nets that become outer ones.
    bound: FxHashMap<NetId, NetId>,
    /// An inner net and an outer one that it drives through a buffer, since it is already bound or is an input too.
    copies: Vec<(NetId, NetId)>,
}

struct Design<'a> {
    modules: &'a [Module],
    by_name: FxHashMap<&'a str, usize>,
    /// For each module, the position of each port.
    ports: Vec<FxHashMap<&'a str, usize>>,
}

/// The indices of the modules that no other uses.
pub(crate) fn roots(modules: &[Module]) -> Vec<usize> {
    let used: FxHashSet<_> = modules.iter().flat_map(|module| &module.instances).map(|used| &used.module).collect();
    modules.iter().positions(|module| !used.contains(&module.draft.interface.name)).collect()
}

/// The index of the one module that no other uses.
pub(crate) fn only_root(modules: &[Module]) -> Parsed<usize> {
    let roots = roots(modules);
    if let [_, second, ..] = roots[..] {
        let names = roots.iter().take(10).map(|&root| &modules[root].draft.interface.name).join("`, `");
        return Err(Failure::syntax(modules[second].at, format!("any of `{names}` could be the top module; name one")));
    }
    Ok(roots.first().copied().unwrap_or(0))
}

pub(crate) fn find(modules: &[Module], name: &str) -> Parsed<usize> {
    let position = modules.iter().position(|module| module.draft.interface.name == name);
    position.ok_or_else(|| Failure::syntax(0, format!("the file does not define `{name}`")))
}

/// The module `top` with every instance replaced by a copy of its module, to any depth.
pub(crate) fn flatten(mut modules: Vec<Module>, top: usize) -> Parsed<Draft> {
    Design::new(&modules)?.measure(top, &mut vec![None; modules.len()], &mut Vec::new())?;
    let name = modules[top].draft.interface.name.clone();
    let mut flat = std::mem::replace(&mut modules[top], Module { draft: Draft::new(&name), ..Module::default() });
    let design = Design::new(&modules)?;
    let identity: Vec<_> = flat.draft.graph.iter().map(|(net, _)| net).collect();
    for instance in std::mem::take(&mut flat.instances) {
        design.expand(&mut flat, &instance, &instance.label, &identity)?;
    }
    let warnings = &mut flat.draft.interface.warnings;
    warnings.extend(modules.into_iter().flat_map(|module| module.draft.interface.warnings));
    let mut seen = FxHashSet::default();
    warnings.retain(|warning| seen.insert(warning.clone()));
    clock::remove_clock(&mut flat.draft, &flat.clocks, &flat.declared_clocks)?;
    Ok(flat.draft)
}

impl<'a> Design<'a> {
    fn new(modules: &'a [Module]) -> Parsed<Self> {
        let mut by_name = FxHashMap::default();
        for (index, module) in modules.iter().enumerate() {
            let name = module.draft.interface.name.as_str();
            if by_name.insert(name, index).is_some() {
                return Err(Failure::syntax(module.at, format!("`{name}` is defined twice")));
            }
        }
        // BLIF may list a net as an input and as an output. Its name then connects the input, which comes first.
        let positions =
            |module: &'a Module| module.ports.iter().enumerate().rev().map(|(at, p)| (&*p.name, at)).collect();
        Ok(Self { modules, by_name, ports: modules.iter().map(positions).collect() })
    }

    fn module_of(&self, instance: &Instance) -> Parsed<usize> {
        let missing = || Failure::syntax(instance.at, format!("the file does not define `{}`", instance.module));
        self.by_name.get(instance.module.as_str()).copied().ok_or_else(missing)
    }

    /// Refuses recursion, and a hierarchy that is too large, before any of it is built.
    fn measure(&self, index: usize, sizes: &mut [Option<Size>], path: &mut Vec<usize>) -> Parsed<Size> {
        if let Some(size) = sizes[index] {
            return Ok(size);
        }
        let module = &self.modules[index];
        let name_bytes = module.draft.graph.names.iter().flatten().map(|name| name.len()).sum();
        let mut size = Size { nets: module.draft.graph.len() + 1, name_bytes, depth: 0 };
        path.push(index);
        check_limit(module.at, path.len(), "levels of hierarchy", MAX_DEPTH)?;
        for instance in &module.instances {
            let child = self.module_of(instance)?;
            if path.contains(&child) {
                return Err(Failure::syntax(instance.at, format!("`{}` contains itself", instance.module)));
            }
            let inner = self.measure(child, sizes, path)?;
            let prefixes = inner.nets.saturating_mul(instance.label.len() + 1);
            size.name_bytes = size.name_bytes.saturating_add(inner.name_bytes).saturating_add(prefixes);
            size.nets += inner.nets;
            size.depth = size.depth.max(inner.depth + 1);
            check_limit(instance.at, size.nets, "nets", MAX_NETS)?;
            check_limit(instance.at, size.name_bytes, "bytes of names", MAX_NAME_BYTES)?;
            check_limit(instance.at, size.depth, "levels of hierarchy", MAX_DEPTH)?;
        }
        path.pop();
        Ok(*sizes[index].insert(size))
    }

    /// `outer` says where the nets of the module that holds the instance went.
    fn expand(&self, flat: &mut Module, instance: &Instance, path: &str, outer: &[NetId]) -> Parsed<()> {
        let index = self.module_of(instance)?;
        let module = &self.modules[index];
        flat.draft.at = instance.at;
        let Wiring { bound, copies } = self.wire(instance, index, outer)?;
        let map = flat.draft.embed(path, &module.draft.graph, &module.draft.origins, &bound);
        for (inner, outer) in copies {
            flat.draft.drive_gate(outer, Gate::Buf, &[map[inner.index()]]);
        }
        error::check(&flat.draft)?;
        flat.clocks.extend(module.clocks.iter().map(|&(_, net)| (instance.at, map[net.index()])));
        flat.declared_clocks.extend(module.declared_clocks.iter().map(|net| map[net.index()]));
        flat.draft.interface.inherit_bus_order(path, &module.draft.interface);
        module.instances.iter().try_for_each(|inner| self.expand(flat, inner, &format!("{path}.{}", inner.label), &map))
    }

    /// Matches an instance's connections with the ports of its module, which has this `index`.
    fn wire(&self, instance: &Instance, index: usize, outer: &[NetId]) -> Parsed<Wiring> {
        let module = &self.modules[index];
        let fail = |problem: String| Failure::syntax(instance.at, format!("`{}` {problem}", instance.module));
        let mut connected = vec![false; module.ports.len()];
        let mut wiring = Wiring::default();
        for (position, connection) in instance.connections.iter().enumerate() {
            let position = match &connection.port {
                Some(name) => *self.ports[index].get(&**name).ok_or_else(|| fail(format!("has no port `{name}`")))?,
                None if instance.connections.len() == module.ports.len() => position,
                None => return Err(fail(format!("has {} ports, not {}", connected.len(), instance.connections.len()))),
            };
            let ModulePort { name, is_input, nets } = &module.ports[position];
            if std::mem::replace(&mut connected[position], true) {
                return Err(fail(format!("has its port `{name}` connected twice")));
            }
            let mut given: Vec<_> = connection.nets.iter().map(|net| outer[net.index()]).collect();
            if let Some(padding) = connection.padding {
                given.resize(nets.len(), outer[padding.index()]);
            }
            if !given.is_empty() && given.len() != nets.len() {
                return Err(fail(format!("has {} bits in its port `{name}`, not {}", nets.len(), given.len())));
            }
            for (&inner, outer) in nets.iter().zip(given) {
                let passes_through = !is_input && matches!(module.draft.graph.sources[inner.index()], Source::Input);
                if passes_through || *wiring.bound.entry(inner).or_insert(outer) != outer {
                    wiring.copies.push((inner, outer));
                }
            }
        }
        Ok(wiring)
    }
}
