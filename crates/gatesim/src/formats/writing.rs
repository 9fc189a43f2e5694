//! From a netlist to a file, with a note of what the format cannot hold.

use crate::formats::format::Format;
use crate::formats::written::{WriteError, Written};
use crate::formats::{aiger, bench, blif, verilog};
use crate::model::interface::Interface;
use crate::model::netlist::Netlist;
use crate::model::signals::split_index;
use itertools::Itertools;

impl Format {
    /// Writes a circuit, with its ports in order and every name that the format allows.
    ///
    /// [`Written`] has an example.
    ///
    /// # Errors
    ///
    /// If the circuit has AIGER's properties and the format is another, or a latch starts at 1 and the format is
    /// `.bench`.
    pub fn write(self, netlist: &Netlist) -> Result<Written, WriteError> {
        let written = match self {
            Self::AigerAscii | Self::AigerBinary => aiger::writer::write(netlist, self == Self::AigerBinary),
            _ if !netlist.interface.properties.is_empty() => return Err(WriteError::Properties(self)),
            Self::Bench => bench::writer::write(netlist)?,
            Self::Blif => blif::writer::write(netlist),
            Self::Verilog => return Ok(verilog::writer::write(netlist)),
        };
        Ok(Written { reversed_buses: big_endian_ports(&netlist.interface), ..written })
    }
}

/// The buses among the ports that are declared like `[0:7]`, which only Verilog can record.
fn big_endian_ports(interface: &Interface) -> Vec<String> {
    let buses = interface.ports().filter_map(|port| split_index(&port.name)).map(|(bus, _)| bus).dedup();
    buses.filter(|bus| interface.is_big_endian(bus)).map(String::from).collect()
}
