//! Sizes of grids, and places on them.

use crate::network::Port;
use crate::tiles::model::edge::Edge;
use std::fmt;

/// A place on a grid: (1, 1) is the bottom left.
///
/// [`Track::get`](crate::tiles::Track::get) tells what is there, and [`Size::cells`] lists them all.
///
/// ```
/// use trackgen::tiles::{Cell, Edge, Size};
///
/// let (size, corner) = (Size::new(4, 3)?, Cell::new(1, 1));
/// assert_eq!(size.neighbour(corner, Edge::Top), Some(Cell::new(1, 2)));
/// assert_eq!(size.neighbour(corner, Edge::Left), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
///
/// It names an [exit](crate::tiles::Track::add_exit) or a [loose end](crate::tiles::Track::loose_ends).
///
/// ```
/// use trackgen::tiles::{Cell, Edge, End};
///
/// let end: End = "1,3,left".parse()?;
/// assert_eq!(end, End { cell: Cell::new(1, 3), edge: Edge::Left });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct End {
    /// The cell.
    pub cell: Cell,
    /// Which of its edges.
    pub edge: Edge,
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.cell.x, self.cell.y, self.edge)
    }
}

/// The width and height of a grid; as text, `20x10`.
///
/// Every [`Track`](crate::tiles::Track) and [`Design`](crate::tiles::Design) starts from one.
///
/// ```
/// use trackgen::tiles::{Size, SizeError};
///
/// let size: Size = "20x10".parse()?;
/// assert_eq!((size.width(), size.height(), size.area()), (20, 10, 200));
/// assert_eq!(Size::new(0, 10), Err(SizeError::Empty));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    ///
    /// # Errors
    /// If a side is 0, or over [`MAX_SIDE`](Self::MAX_SIDE).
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
        let (dx, dy) = edge.direction();
        Some(Cell { x: x.checked_add_signed(dx)?, y: y.checked_add_signed(dy)? }).filter(|&cell| self.contains(cell))
    }
}

/// Where cells and their edges are stored.
impl Size {
    pub(crate) fn slot_count(self) -> usize {
        self.stride() * (self.height as usize + 2)
    }

    pub(crate) fn slot(self, cell: Cell) -> Slot {
        Slot::new(cell.y as usize * self.stride() + cell.x as usize)
    }

    pub(crate) fn cell(self, slot: Slot) -> Cell {
        Cell { x: (slot.index() % self.stride()) as u32, y: (slot.index() / self.stride()) as u32 }
    }

    /// The slot across an edge of a cell of the grid.
    pub(crate) fn step(self, slot: Slot, edge: Edge) -> Slot {
        let stride = self.stride() as isize;
        Slot::new(slot.index().wrapping_add_signed([stride, 1, -stride, -1][edge as usize]))
    }

    /// The slots of the grid, in reading order.
    pub(crate) fn slots(self) -> impl Iterator<Item = Slot> {
        self.cells().map(move |cell| self.slot(cell))
    }

    pub(crate) fn end(self, port: Port) -> End {
        let (slot, edge) = locate(port);
        End { cell: self.cell(slot), edge }
    }

    pub(crate) fn port(self, end: End) -> Port {
        self.slot(end.cell).port(end.edge)
    }

    /// The port that faces one of the grid's.
    pub(crate) fn across(self, port: Port) -> Port {
        let (slot, edge) = locate(port);
        self.step(slot, edge).port(edge.opposite())
    }

    /// The slots in a row, with the frame on both sides.
    pub(crate) fn stride(self) -> usize {
        self.width as usize + 2
    }
}

/// An index into storage that holds the grid and a frame around it, so that every cell has four neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot(u32);

impl Slot {
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The slot that a port belongs to.
    pub fn of(port: Port) -> Self {
        Self::new(port.index() / 4)
    }

    pub fn port(self, edge: Edge) -> Port {
        Port::new(self.index() * 4 + edge as usize)
    }
}

/// The inverse of [`Slot::port`].
pub(crate) fn locate(port: Port) -> (Slot, Edge) {
    (Slot::of(port), Edge::ALL[port.index() % 4])
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
