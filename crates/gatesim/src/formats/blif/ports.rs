//! The ports of a BLIF model that has neither `.inputs` nor `.outputs`. As the format lays down, its inputs are the
//! wires that nothing drives, and its outputs those that nothing reads.

use crate::formats::module::Module;
use crate::model::fault::Warning;
use crate::model::graph::{NetId, Source};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// A model without lists of ports.
pub(crate) struct Unlisted {
    /// Its place in the file.
    pub index: usize,
    /// The nets that it reads, other than through `.subckt`.
    pub read_nets: Vec<NetId>,
}

/// For each model, whether each of its ports is an input.
type Directions = FxHashMap<String, FxHashMap<String, bool>>;

pub(crate) fn infer(modules: &mut [Module], mut unlisted: Vec<Unlisted>) {
    if unlisted.is_empty() {
        return;
    }
    let mut directions: Directions = modules.iter().map(directions_of).collect();
    // A model needs the ports of its subcircuits, which are leaves or, by custom, further down the file.
    unlisted.sort_by_key(|model| (!modules[model.index].instances.is_empty(), Reverse(model.index)));
    for Unlisted { index, read_nets } in unlisted {
        add_ports(&mut modules[index], &read_nets, &directions);
        directions.extend([directions_of(&modules[index])]);
    }
}

/// A name that is both an input and an output connects the input.
fn directions_of(module: &Module) -> (String, FxHashMap<String, bool>) {
    let ports = module.ports.iter().rev().map(|port| (port.name.clone(), port.is_input));
    (module.draft.interface.name.clone(), ports.collect())
}

fn add_ports(module: &mut Module, read_nets: &[NetId], directions: &Directions) {
    let draft = &mut module.draft;
    let mut is_driven = draft.graph.iter().map(|(_, source)| !matches!(source, Source::Open)).collect_vec();
    let mut is_read = vec![false; draft.graph.len()];
    read_nets.iter().for_each(|net| is_read[net.index()] = true);
    for net in &module.declared_clocks {
        (is_driven[net.index()], is_read[net.index()]) = (true, true);
    }
    module.clocks.iter().for_each(|(_, net)| is_read[net.index()] = true);
    for instance in &module.instances {
        for connection in &instance.connections {
            // Flattening reports a model or a port that does not exist.
            let is_input = connection.port.as_ref().and_then(|port| directions.get(&instance.module)?.get(port));
            let marks = if is_input == Some(&false) { &mut is_driven } else { &mut is_read };
            connection.nets.iter().for_each(|net| marks[net.index()] = true);
        }
    }

    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    for net in (0..draft.graph.len()).map(NetId::new) {
        let Some(name) = draft.graph.name(net).map(String::from) else { continue };
        if !is_driven[net.index()] {
            draft.add_input(&name, net);
            inputs.push(name);
        } else if !is_read[net.index()] {
            draft.add_output(&name, net);
            outputs.push(name);
        }
    }
    if !inputs.is_empty() || !outputs.is_empty() {
        let model = draft.interface.name.clone();
        draft.interface.warnings.push(Warning::InferredPorts { model, inputs, outputs });
    }
    module.list_single_bit_ports();
}
