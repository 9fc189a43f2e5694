//! Counterexamples as a person reads them: ports as buses, their bits as numbers, and a row for each cycle.

use crate::model::grouping::Group;
use crate::model::netlist::Netlist;
use crate::model::number::{self, Radix};
use crate::model::vector::Vector;
use itertools::Itertools;
use std::fmt;

/// Wider numbers are written in hexadecimal.
const MAX_DECIMAL_BITS: usize = 64;

/// The number on a group of ports, given the values of all inputs or all outputs.
pub(crate) fn number_on(group: &Group<'_>, ports: &Vector) -> String {
    let bits = group.positions.iter().map(|&position| ports[position]).collect_vec();
    number::to_text(&bits, if bits.len() <= MAX_DECIMAL_BITS { Radix::Decimal } else { Radix::Hexadecimal })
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
        for bus in netlist.input_groups() {
            table.add(bus.name, inputs.iter().map(|vector| number_on(&bus, vector)));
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
