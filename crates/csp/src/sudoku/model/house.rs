//! Houses: the sets of cells that hold each digit once.

use std::fmt;

/// The kinds of house, in the order in which people look at them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum HouseKind {
    Box,
    /// What a jigsaw has for a box.
    Region,
    Row,
    Column,
    Diagonal,
    /// Any further house.
    Extra,
}

/// A house of some layout, which knows its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct House {
    /// Its place among the layout's houses.
    pub index: u8,
    pub kind: HouseKind,
    /// Its place among those of its kind, from 1.
    pub number: u8,
}

impl House {
    /// Whether it is a box or a region. Those of a layout share no cell.
    #[inline]
    pub fn is_box(self) -> bool {
        matches!(self.kind, HouseKind::Box | HouseKind::Region)
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.number) {
            (HouseKind::Box, number) => write!(f, "box {number}"),
            (HouseKind::Region, number) => write!(f, "region {number}"),
            (HouseKind::Row, number) => write!(f, "row {number}"),
            (HouseKind::Column, number) => write!(f, "column {number}"),
            (HouseKind::Diagonal, 1) => f.write_str("the falling diagonal"),
            (HouseKind::Diagonal, _) => f.write_str("the rising diagonal"),
            (HouseKind::Extra, number) => write!(f, "extra house {number}"),
        }
    }
}
