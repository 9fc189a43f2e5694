//! Counterexamples as a person reads them: ports as buses, their bits as numbers, and a row for each cycle.

use crate::model::interface::Port;
use crate::model::logic::Logic;
use crate::model::netlist::Netlist;
use crate::model::signals::{split_digits, split_index};
use crate::model::vector::Vector;
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use std::fmt;

/// Wider numbers are written in hexadecimal.
const MAX_DECIMAL_BITS: usize = 64;

/// A bus of ports, or a port that is in none.
#[derive(Debug)]
pub(crate) struct PortBus<'a> {
    pub name: &'a str,
    /// Where its bits are in port order, least significant first.
    pub positions: Vec<usize>,
}

impl PortBus<'_> {
    /// Its number, given the values of all inputs or all outputs.
    pub(crate) fn number(&self, vector: &Vector) -> String {
        let mut number = BigUint::ZERO;
        for (place, &position) in self.positions.iter().enumerate() {
            number.set_bit(place as u64, vector[position] == Logic::One);
        }
        if self.positions.len() <= MAX_DECIMAL_BITS { number.to_string() } else { format!("{number:#x}") }
    }
}

/// The inputs or the outputs of a netlist, each once, as the buses that [`Netlist::find_signal`] knows.
pub(crate) fn buses<'a>(netlist: &Netlist, ports: &'a [Port]) -> Vec<PortBus<'a>> {
    let mut candidates: FxHashMap<&str, Vec<(i64, usize)>> = FxHashMap::default();
    for (position, port) in ports.iter().enumerate() {
        if let Some((bus, index)) = split_index(&port.name).or_else(|| split_digits(&port.name)) {
            candidates.entry(bus).or_default().push((index, position));
        }
    }
    let confirm = |(name, bits): (&'a str, Vec<(i64, usize)>)| {
        let signal = netlist.find_signal(name)?;
        let mut positions = bits.into_iter().sorted().map(|(_, position)| position).collect_vec();
        if signal.left < signal.right {
            positions.reverse();
        }
        let nets = positions.iter().map(|&position| ports[position].net);
        let is_bus = positions.len() > 1 && nets.eq(signal.nets.iter().copied());
        is_bus.then_some(PortBus { name, positions })
    };
    let mut buses = candidates.into_iter().filter_map(confirm).collect_vec();
    let mut is_alone = vec![true; ports.len()];
    buses.iter().flat_map(|bus| &bus.positions).for_each(|&position| is_alone[position] = false);
    let lone_ports = (0..ports.len()).filter(|&position| is_alone[position]);
    buses.extend(lone_ports.map(|position| PortBus { name: &ports[position].name, positions: vec![position] }));
    buses.sort_by_cached_key(|bus| bus.positions.iter().copied().min());
    buses
}

/// A name that cannot break a line or steer a terminal.
pub(crate) fn printable(name: &str) -> String {
    name.replace(char::is_control, "_")
}

/// Columns of numbers under their headings.
#[derive(Debug)]
pub(crate) struct Table {
    /// Each starts with its heading.
    columns: Vec<Vec<String>>,
}

impl Table {
    /// A row for each vector, and a column for each input bus. The rows of a clocked run are numbered from 0.
    pub(crate) fn of_inputs(netlist: &Netlist, inputs: &[Vector], is_clocked: bool) -> Self {
        let mut table = Self { columns: Vec::new() };
        if is_clocked {
            table.add("cycle", 0..inputs.len());
        }
        for bus in buses(netlist, &netlist.interface.inputs) {
            table.add(bus.name, inputs.iter().map(|vector| bus.number(vector)));
        }
        table
    }

    pub(crate) fn add(&mut self, heading: &str, cells: impl IntoIterator<Item = impl ToString>) {
        let cells = cells.into_iter().map(|cell| cell.to_string());
        self.columns.push([printable(heading)].into_iter().chain(cells).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = |cell: &String| cell.chars().count();
        let widths = self.columns.iter().map(|cells| cells.iter().map(length).max().unwrap_or(0)).collect_vec();
        let line = |row: usize| {
            let padded =
                |(cells, &width): (&Vec<String>, &usize)| " ".repeat(width - length(&cells[row])) + &cells[row];
            self.columns.iter().zip(&widths).map(padded).join("  ")
        };
        f.write_str(&(0..self.columns.first().map_or(0, Vec::len)).map(line).join("\n"))
    }
}

/// Explains an input of a combinational circuit, for which the output buses `outputs` are not `expected`.
pub(crate) fn of_mismatch(netlist: &Netlist, inputs: &Vector, outputs: &[Mismatch<'_>]) -> String {
    let mut table = Table::of_inputs(netlist, std::slice::from_ref(inputs), false);
    for Mismatch { name, found, expected } in outputs {
        table.add(name, [found]);
        table.add(&format!("{name} (expected)"), [expected]);
    }
    let sentence =
        |wrong: &Mismatch<'_>| format!("`{}` is {}, not {}", printable(wrong.name), wrong.found, wrong.expected);
    format!("{}\n{table}", outputs.iter().map(sentence).join("; "))
}

/// An output with the wrong number.
#[derive(Debug)]
pub(crate) struct Mismatch<'a> {
    pub name: &'a str,
    pub found: String,
    pub expected: String,
}
