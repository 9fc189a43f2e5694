//! Houses, which are the rows, columns and boxes; and the cells that *see* each other by sharing one.

use crate::sudoku::model::cell::Cell;
use crate::sudoku::model::sets::Cells;
use std::fmt;

/// A box (0 to 8), a row (9 to 17) or a column (18 to 26).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct House(u8);

impl House {
    /// Boxes come first, since that is where people look first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..27).map(Self)
    }

    /// The row, the column and the box of the cell with this index.
    const fn of_cell(index: usize) -> [Self; 3] {
        let (row, column) = (index as u8 / 9, index as u8 % 9);
        [Self(9 + row), Self(18 + column), Self(row / 3 * 3 + column / 3)]
    }

    pub fn rows() -> [Self; 9] {
        std::array::from_fn(|row| Self(9 + row as u8))
    }

    pub fn columns() -> [Self; 9] {
        std::array::from_fn(|column| Self(18 + column as u8))
    }

    /// The houses that hold all of `cells`; none if there are no cells.
    pub fn around(cells: Cells) -> impl Iterator<Item = Self> {
        cells.first().into_iter().flat_map(Cell::houses).filter(move |house| cells.is_within(house.cells()))
    }

    /// The houses that hold any of `cells`.
    pub fn meeting(cells: Cells) -> impl Iterator<Item = Self> {
        let mut bits: u32 = cells.iter().fold(0, |bits, cell| bits | TABLES.house_bits[cell.index()]);
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| Self(bits.trailing_zeros() as u8))?;
            bits &= bits - 1;
            Some(lowest)
        })
    }

    pub fn is_box(self) -> bool {
        self.0 < 9
    }

    pub fn cells(self) -> Cells {
        Cells(TABLES.houses[usize::from(self.0)])
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", ["box", "row", "column"][usize::from(self.0 / 9)], self.0 % 9 + 1)
    }
}

impl Cell {
    /// Its row, column and box.
    pub(crate) fn houses(self) -> [House; 3] {
        House::of_cell(self.index())
    }

    /// The 20 other cells of its houses.
    pub(crate) fn peers(self) -> Cells {
        Cells(TABLES.peers[self.index()])
    }
}

impl Cells {
    /// The cells that see every one of these.
    pub fn common_peers(self) -> Self {
        self.iter().fold(Self::ALL, |common, cell| common & cell.peers())
    }

    /// The cells that see at least one of these.
    pub fn any_peers(self) -> Self {
        self.iter().fold(Self::NONE, |seen, cell| seen | cell.peers())
    }
}

struct Tables {
    /// By house, a bit for each of its cells.
    houses: [u128; 27],
    /// By cell, a bit for each cell that sees it.
    peers: [u128; 81],
    /// By cell, a bit for each of its houses.
    house_bits: [u32; 81],
}

// It is worked out by the compiler, which runs `while` loops but no iterators.
static TABLES: Tables = {
    let mut tables = Tables { houses: [0; 27], peers: [0; 81], house_bits: [0; 81] };
    let mut cell = 0;
    while cell < 81 {
        let [House(row), House(column), House(block)] = House::of_cell(cell);
        tables.houses[row as usize] |= 1 << cell;
        tables.houses[column as usize] |= 1 << cell;
        tables.houses[block as usize] |= 1 << cell;
        tables.house_bits[cell] = (1 << row) | (1 << column) | (1 << block);
        cell += 1;
    }
    cell = 0;
    while cell < 81 {
        let [House(row), House(column), House(block)] = House::of_cell(cell);
        let seen = tables.houses[row as usize] | tables.houses[column as usize] | tables.houses[block as usize];
        tables.peers[cell] = seen & !(1 << cell);
        cell += 1;
    }
    tables
};
