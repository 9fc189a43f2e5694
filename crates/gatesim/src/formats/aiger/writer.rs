//! Writes AIGER 1.9, ASCII or binary.

use crate::formats::aiger::sections::{PROPERTY_KINDS, SECTIONS};
use crate::formats::written::Written;
use crate::model::aig::{Aig, Lit};
use crate::model::graph::Name;
use crate::model::interface::PropertyKind;
use crate::model::ledger::Ledger;
use crate::model::netlist::Netlist;
use itertools::Itertools;

/// A property, with the literals of its nets.
struct Claim<'a> {
    name: Option<&'a Name>,
    lits: Vec<Lit>,
}

/// A circuit in the terms of the file's sections.
struct Sections<'a> {
    netlist: &'a Netlist,
    aig: Aig,
    next_states: Vec<Lit>,
    outputs: Vec<Lit>,
    /// For each of [`PROPERTY_KINDS`].
    claims: [Vec<Claim<'a>>; 4],
}

pub(crate) fn write(netlist: &Netlist, is_binary: bool) -> Written {
    let sections = Sections::of(netlist);
    let mut lines = vec![sections.header(is_binary)];
    lines.extend(sections.inputs_and_latches(is_binary));
    lines.extend(sections.outputs_and_properties());
    let mut bytes = (lines.join("\n") + "\n").into_bytes();
    sections.push_ands(&mut bytes, is_binary);
    let renames = sections.push_symbols(&mut bytes);
    Written::new(bytes, renames)
}

impl<'a> Sections<'a> {
    fn of(netlist: &'a Netlist) -> Self {
        let (aig, sinks) = Ledger::unlimited(|ledger| netlist.trimmed_aig(ledger));
        let mut sinks = sinks.into_iter();
        let next_states = sinks.by_ref().take(netlist.latch_count()).collect();
        let outputs = sinks.by_ref().take(netlist.output_count()).collect();
        let mut claims: [Vec<Claim<'a>>; 4] = Default::default();
        for property in &netlist.interface.properties {
            let lits = sinks.by_ref().take(property.nets.len()).collect();
            claims[property.kind as usize].push(Claim { name: property.name.as_ref(), lits });
        }
        Self { netlist, aig, next_states, outputs, claims }
    }

    /// Counts of 0 at the end are left out, so that tools from before AIGER 1.9 can read a file without properties.
    fn header(&self, is_binary: bool) -> String {
        let Self { netlist, aig, claims, .. } = self;
        let mut counts =
            vec![aig.len() - 1, netlist.input_count(), netlist.latch_count(), netlist.output_count(), aig.ands().len()];
        let used = claims.iter().rposition(|section| !section.is_empty()).map_or(0, |last| last + 1);
        counts.extend(claims[..used].iter().map(Vec::len));
        format!("{} {}", if is_binary { "aig" } else { "aag" }, counts.iter().format(" "))
    }

    /// A binary file leaves out the literals of inputs and latches, which follow from their places.
    fn inputs_and_latches(&self, is_binary: bool) -> Vec<String> {
        let mut lines = Vec::new();
        if !is_binary {
            lines.extend(self.aig.inputs().take(self.netlist.input_count()).map(|lit| lit.code().to_string()));
        }
        for (latch, next) in self.netlist.latches().zip(&self.next_states) {
            let own = Lit::of(latch.net.index() + 1).code();
            // A latch with no first value is reset to itself, and 0 is the default.
            let reset = latch.start.to_bool().map_or(own, u32::from);
            let fields = [(!is_binary).then_some(own), Some(next.code()), (reset != 0).then_some(reset)];
            lines.push(fields.into_iter().flatten().join(" "));
        }
        lines
    }

    fn outputs_and_properties(&self) -> Vec<String> {
        let mut lines: Vec<_> = self.outputs.iter().map(|lit| lit.code().to_string()).collect();
        for (kind, section) in PROPERTY_KINDS.into_iter().zip(&self.claims) {
            if kind == PropertyKind::Justice {
                lines.extend(section.iter().map(|claim| claim.lits.len().to_string()));
            }
            lines.extend(section.iter().flat_map(|claim| &claim.lits).map(|lit| lit.code().to_string()));
        }
        lines
    }

    fn push_ands(&self, bytes: &mut Vec<u8>, is_binary: bool) {
        for node in self.aig.ands() {
            let (own, [low, high]) = (Lit::of(node).code(), self.aig.fanins(node).map(Lit::code));
            if is_binary {
                push_number(bytes, own - high);
                push_number(bytes, high - low);
            } else {
                bytes.extend(format!("{own} {high} {low}\n").bytes());
            }
        }
    }

    /// Returns each name that a line cannot hold, with its replacement.
    fn push_symbols(&self, bytes: &mut Vec<u8>) -> Vec<(String, String)> {
        let netlist = self.netlist;
        let mut sections: Vec<Vec<Option<&Name>>> = vec![
            netlist.interface.inputs.iter().map(|port| Some(&port.name)).collect(),
            netlist.graph.names[netlist.latch_range()].iter().map(Option::as_ref).collect(),
            netlist.interface.outputs.iter().map(|port| Some(&port.name)).collect(),
        ];
        sections.extend(self.claims.iter().map(|section| section.iter().map(|claim| claim.name).collect()));
        let mut renames = Vec::new();
        for (letter, names) in SECTIONS.chars().zip(sections) {
            for (index, name) in names.into_iter().enumerate() {
                let Some(name) = name else { continue };
                let trimmed = name.trim();
                let clean = if trimmed.is_empty() { "_".into() } else { trimmed.replace(char::is_control, "_") };
                bytes.extend(format!("{letter}{index} {clean}\n").bytes());
                if clean != **name {
                    renames.push((name.to_string(), clean));
                }
            }
        }
        renames
    }
}

/// Seven bits to a byte, least significant first; a set top bit means that more follow.
fn push_number(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
