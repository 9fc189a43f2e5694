//! Finds the module behind each instance: in the file, in a library, or among Yosys's cells.
//!
//! A module is made once for each set of parameters that it is used with, and not at all if nothing uses it.

use crate::formats::advice;
use crate::formats::cells::library::{Catalogue, Library};
use crate::formats::error::{Parsed, check_limit};
use crate::formats::limits::{MAX_DEPTH, MAX_NETS};
use crate::formats::module::{self, Instance, Module, Parameter};
use crate::model::draft::{Draft, Offset};
use crate::model::fault::Warning;
use rustc_hash::FxHashMap;

/// A module whose instances are still to be linked.
struct Unlinked {
    index: usize,
    depth: usize,
    /// For a cell, the words for the instance in the user's file that led to it.
    user: Option<String>,
}

/// The modules of a design, with `top` first. `own` makes the module for an instance, if the file defines it.
pub(crate) fn link(
    top: Module,
    libraries: &[Library],
    mut own: impl FnMut(&Instance) -> Option<Parsed<Module>>,
) -> Parsed<Vec<Module>> {
    let mut catalogue = Catalogue::new(libraries);
    let mut made: FxHashMap<String, FxHashMap<Vec<Parameter>, usize>> = FxHashMap::default();
    made.entry(top.name().into()).or_default().insert(Vec::new(), 0);
    let mut nets = top.draft.graph.len();
    let mut modules = vec![top];
    let mut pending = vec![Unlinked { index: 0, depth: 1, user: None }];
    while let Some(parent) = pending.pop() {
        let mut instances = std::mem::take(&mut modules[parent.index].instances);
        for instance in &mut instances {
            if let Some(&index) = made.get(&instance.module).and_then(|variants| variants.get(&instance.parameters)) {
                instance.definition = index;
                continue;
            }
            let (module, user) = match own(instance) {
                Some(module) => (module?, None),
                None => {
                    let user = parent.user.clone().unwrap_or_else(|| describe(instance, &modules[parent.index].draft));
                    (cell(&mut catalogue, instance, &user)?, Some(user))
                }
            };
            nets += module.draft.graph.len() + 1;
            check_limit(instance.at, nets, "nets", MAX_NETS)?;
            check_limit(instance.at, parent.depth + 1, "levels of hierarchy", MAX_DEPTH)?;
            instance.definition = modules.len();
            made.entry(instance.module.clone()).or_default().insert(instance.parameters.clone(), modules.len());
            pending.push(Unlinked { index: modules.len(), depth: parent.depth + 1, user });
            modules.push(module);
        }
        modules[parent.index].instances = instances;
    }
    Ok(modules)
}

fn cell(catalogue: &mut Catalogue<'_>, instance: &Instance, user: &str) -> Parsed<Module> {
    match catalogue.make(instance) {
        Ok(Some(cell)) => Ok(adopt(cell, instance.at)),
        Ok(None) => Err(module::undefined(instance.at, &instance.module).advise(advice::LIBRARY)),
        Err(failure) => Err(failure.within(instance.at, user)),
    }
}

/// An instance as its user knows it: by the wire on the pin that is by custom a cell's output, or else by its label.
fn describe(instance: &Instance, parent: &Draft) -> String {
    let mut connections = instance.connections.iter();
    let output = connections.find(|connection| matches!(connection.port.as_deref(), Some("Q" | "Y" | "Z" | "ZN")));
    match output.and_then(|output| parent.graph.name(*output.nets.first()?)) {
        Some(wire) => format!("in the `{}` that drives `{wire}`", instance.module),
        None => format!("in the instance `{}` of `{}`", instance.label, instance.module),
    }
}

/// Makes a cell part of the user's file, where the place of its first use stands for all its own places.
fn adopt(mut cell: Module, at: Offset) -> Module {
    cell.at = at;
    cell.is_cell = true;
    cell.draft.origins.clear();
    cell.draft.interface.warnings.retain(|warning| *warning != Warning::IgnoredDelay);
    cell.instances.iter_mut().for_each(|instance| instance.at = at);
    cell
}
