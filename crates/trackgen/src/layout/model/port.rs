//! The numbering of ends. Each part of an assembly has [`MAX_ENDS`] ports in a row, and uses the first few.

use super::piece::MAX_ENDS;
use crate::network::Port;

pub(crate) fn port(part: usize, end: u8) -> Port {
    Port::new(part * MAX_ENDS + usize::from(end))
}

pub(crate) fn part_of(port: Port) -> usize {
    port.index() / MAX_ENDS
}

pub(crate) fn end_of(port: Port) -> u8 {
    (port.index() % MAX_ENDS) as u8
}

/// The letter by which people name an end of a piece.
pub(crate) fn end_letter(end: u8) -> char {
    char::from(b'a'.wrapping_add(end))
}
