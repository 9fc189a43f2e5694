//! Writes AIGER 1.9, ASCII or binary.

use super::Written;
use super::aiger_read::{PROPERTY_KINDS, SECTIONS};
use crate::Netlist;
use crate::ledger::Ledger;
use crate::model::aig::Lit;
use crate::model::netlist::{Name, PropertyKind};
use itertools::Itertools;

pub(super) fn write(netlist: &Netlist, binary: bool) -> Written {
    let (aig, roots) = Ledger::unlimited(|ledger| netlist.trimmed_aig(ledger));
    let interface = &netlist.interface;
    let mut roots = roots.into_iter().map(Lit::code);
    let mut lines = Vec::new();
    if !binary {
        lines.extend(aig.inputs().take(netlist.input_count()).map(|lit| lit.code().to_string()));
    }
    for ((net, _, start), next) in netlist.latches().zip(&mut roots) {
        let own = Lit::of(net.index() + 1).code();
        let reset = Some(start.to_bool().map_or(own, u32::from)).filter(|&reset| reset != 0);
        lines.push([(!binary).then_some(own), Some(next), reset].into_iter().flatten().join(" "));
    }
    lines.extend(roots.by_ref().take(netlist.output_count()).map(|code| code.to_string()));

    let properties =
        interface.properties.iter().map(|p| (p, roots.by_ref().take(p.nets.len()).collect_vec())).collect_vec();
    let sections = PROPERTY_KINDS.map(|kind| properties.iter().filter(|(p, _)| p.kind == kind).collect_vec());
    for (kind, section) in PROPERTY_KINDS.into_iter().zip(&sections) {
        if kind == PropertyKind::Justice {
            lines.extend(section.iter().map(|(_, codes)| codes.len().to_string()));
        }
        lines.extend(section.iter().flat_map(|(_, codes)| codes).map(u32::to_string));
    }

    let mut counts =
        vec![aig.len() - 1, netlist.input_count(), netlist.latch_count(), netlist.output_count(), aig.ands().len()];
    let used = sections.iter().rposition(|section| !section.is_empty()).map_or(0, |last| last + 1);
    counts.extend(sections[..used].iter().map(Vec::len));
    lines.insert(0, format!("{} {}", if binary { "aig" } else { "aag" }, counts.iter().format(" ")));
    let mut bytes = (lines.join("\n") + "\n").into_bytes();

    for node in aig.ands() {
        let (own, [low, high]) = (Lit::of(node).code(), aig.fanins(node).map(Lit::code));
        if binary {
            push_number(&mut bytes, own - high);
            push_number(&mut bytes, high - low);
        } else {
            bytes.extend(format!("{own} {high} {low}\n").bytes());
        }
    }

    let mut names: Vec<Vec<Option<&Name>>> = vec![
        interface.inputs.iter().map(|port| Some(&port.name)).collect(),
        netlist.graph.names[netlist.latch_range()].iter().map(Option::as_ref).collect(),
        interface.outputs.iter().map(|port| Some(&port.name)).collect(),
    ];
    names.extend(sections.iter().map(|section| section.iter().map(|(p, _)| p.name.as_ref()).collect()));
    let mut renames = Vec::new();
    for (letter, names) in SECTIONS.chars().zip(names) {
        for (index, name) in names.into_iter().enumerate().filter_map(|(index, name)| Some((index, name?))) {
            let clean = if name.trim().is_empty() { "_".into() } else { name.trim().replace(char::is_control, "_") };
            bytes.extend(format!("{letter}{index} {clean}\n").bytes());
            if clean != **name {
                renames.push((name.to_string(), clean));
            }
        }
    }
    Written::new(bytes, renames)
}

/// Seven bits to a byte, least significant first; a set top bit means that more follow.
fn push_number(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
