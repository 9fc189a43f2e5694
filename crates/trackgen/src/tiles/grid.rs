//! Sizes of grids, and places on them.

use super::Edge;
use crate::network::Port;
use itertools::Itertools;
use std::fmt;
use std::str::FromStr;

/// A place on a grid: (1, 1) is the bottom left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column, from 1 at the left.
    pub x: u32,
    /// The row, from 1 at the bottom.
    pub y: u32,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }
}

/// One edge of one cell; as text, `1,3,left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct End {
    /// The cell.
    pub cell: Cell,
    /// Which of its edges.
    pub edge: Edge,
}

/// A text is not an [`End`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a column, a row and top, right, bottom or left, such as 1,3,left")]
#[non_exhaustive]
pub struct ParseEndError;

impl FromStr for End {
    type Err = ParseEndError;

    fn from_str(text: &str) -> Result<Self, ParseEndError> {
        let (x, y, name) = text.split(',').map(str::trim).collect_tuple().ok_or(ParseEndError)?;
        let cell = x.parse().and_then(|x| Ok(Cell { x, y: y.parse()? })).map_err(|_| ParseEndError)?;
        let edge = Edge::ALL.into_iter().find(|edge| edge.to_string().eq_ignore_ascii_case(name));
        Ok(Self { cell, edge: edge.ok_or(ParseEndError)? })
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.cell.x, self.cell.y, self.edge)
    }
}

/// The width and height of a grid; as text, `20x10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u32,
    height: u32,
}

/// Why there is no such grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The text is not two numbers around an `x`.
    #[error("expected WIDTHxHEIGHT, such as 20x10")]
    Syntax,
    /// A side is 0.
    #[error("a grid needs at least one row and one column")]
    Empty,
    /// A side is over [`Size::MAX_SIDE`].
    #[error("a grid has at most {} cells on a side", Size::MAX_SIDE)]
    TooLarge,
}

impl Size {
    /// The greatest width or height.
    pub const MAX_SIDE: u32 = 8192;

    /// A grid of `width` columns and `height` rows.
    pub fn new(width: u32, height: u32) -> Result<Self, SizeError> {
        match (width.min(height), width.max(height)) {
            (0, _) => Err(SizeError::Empty),
            (_, ..=Self::MAX_SIDE) => Ok(Self { width, height }),
            _ => Err(SizeError::TooLarge),
        }
    }

    /// The number of columns.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u32 {
        self.height
    }

    /// The number of cells.
    pub fn area(self) -> u32 {
        self.width * self.height
    }

    /// Whether the cell is on the grid.
    pub fn contains(self, cell: Cell) -> bool {
        (1..=self.width).contains(&cell.x) && (1..=self.height).contains(&cell.y)
    }

    /// Every cell, in reading order from the top left.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (1..=self.height).rev().flat_map(move |y| (1..=self.width).map(move |x| Cell { x, y }))
    }

    /// The cell across `edge`, if that is on the grid.
    pub fn neighbour(self, Cell { x, y }: Cell, edge: Edge) -> Option<Cell> {
        let (dx, dy) = [(0, 1), (1, 0), (0, -1), (-1, 0)][edge as usize];
        Some(Cell { x: x.checked_add_signed(dx)?, y: y.checked_add_signed(dy)? }).filter(|&cell| self.contains(cell))
    }

    pub(super) fn slot_count(self) -> usize {
        self.stride() * (self.height as usize + 2)
    }

    pub(super) fn slot(self, cell: Cell) -> Slot {
        Slot::new(cell.y as usize * self.stride() + cell.x as usize)
    }

    pub(super) fn cell(self, slot: Slot) -> Cell {
        Cell { x: (slot.index() % self.stride()) as u32, y: (slot.index() / self.stride()) as u32 }
    }

    /// The slot across an edge of a cell of the grid.
    pub(super) fn step(self, slot: Slot, edge: Edge) -> Slot {
        let stride = self.stride() as isize;
        Slot::new(slot.index().wrapping_add_signed([stride, 1, -stride, -1][edge as usize]))
    }

    pub(super) fn slots(self) -> impl Iterator<Item = Slot> {
        self.cells().map(move |cell| self.slot(cell))
    }

    pub(super) fn end(self, port: Port) -> End {
        let (slot, edge) = place(port);
        End { cell: self.cell(slot), edge }
    }

    pub(super) fn port(self, end: End) -> Port {
        self.slot(end.cell).port(end.edge)
    }

    /// The port that faces one of the grid's.
    pub(super) fn across(self, port: Port) -> Port {
        let (slot, edge) = place(port);
        self.step(slot, edge).port(edge.opposite())
    }

    pub(super) fn stride(self) -> usize {
        self.width as usize + 2
    }
}

/// An index into storage that holds the grid and a frame around it, so that every cell has four neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot(u32);

impl Slot {
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn port(self, edge: Edge) -> Port {
        Port::new(self.index() * 4 + edge as usize)
    }
}

pub(super) fn place(port: Port) -> (Slot, Edge) {
    (Slot::new(port.index() / 4), Edge::ALL[port.index() % 4])
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let side = |text: &str| {
            text.trim().parse::<u32>().map_err(|error| match error.kind() {
                std::num::IntErrorKind::PosOverflow => SizeError::TooLarge,
                _ => SizeError::Syntax,
            })
        };
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(SizeError::Syntax)?;
        Self::new(side(width)?, side(height)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
