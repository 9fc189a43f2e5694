//! How a board of any size lies in a word.
//!
//! Column `c` takes the `height + 1` bits from `c * (height + 1)`, bottom row first. Its last bit never holds a disc,
//! which stops both lines and carries from running on into the next column. This is the layout of John Tromp's
//! Fhourstones.

use crate::engine::bitboard::bits::Bits;
use crate::model::board::{Board, Colour};
use crate::model::game::Game;
use crate::model::rules::{Cell, Column, Rules};

/// The discs on a board, seen by the player to move.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position<B> {
    pub mine: B,
    pub occupied: B,
}

impl<B: Bits> Position<B> {
    pub const EMPTY: Self = Self { mine: B::ZERO, occupied: B::ZERO };

    #[inline(always)]
    pub fn theirs(self) -> B {
        self.mine ^ self.occupied
    }

    #[inline(always)]
    pub fn after(self, cell: B) -> Self {
        Self { mine: self.theirs(), occupied: self.occupied | cell }
    }

    /// Differs between any two positions. A column of `h` discs gives a number from `2^h - 1` to `2^(h + 1) - 2`,
    /// which shows both `h` and the colours.
    pub fn key(self) -> B {
        self.mine + self.occupied
    }
}

#[derive(Clone)]
pub(crate) struct Layout<B> {
    pub rules: Rules,
    /// The cells of each column, from the centre outwards.
    pub columns: Vec<B>,
    /// The bits of one column.
    pub stride: u32,
    /// The bottom row.
    pub bottom: B,
    /// The whole board.
    pub cells: B,
    /// The top row, and every second row below it.
    pub upper_cells: B,
}

impl<B: Bits> Layout<B> {
    /// The board must fit in `B`.
    pub fn new(rules: Rules) -> Self {
        let (columns, stride) = (Vec::new(), rules.height() + 1);
        let mut layout = Self { rules, columns, stride, bottom: B::ZERO, cells: B::ZERO, upper_cells: B::ZERO };
        for column in rules.columns_from_centre() {
            let cells = layout.set(rules.cells_of(column));
            layout.bottom = layout.bottom | layout.bit(Cell { column, row: 0 });
            layout.upper_cells = layout.upper_cells | layout.set(rules.cells_of(column).rev().step_by(2));
            layout.cells = layout.cells | cells;
            layout.columns.push(cells);
        }
        layout
    }

    pub fn bit(&self, cell: Cell) -> B {
        B::ONE << (u32::from(cell.column.index()) * self.stride + u32::from(cell.row))
    }

    fn set(&self, cells: impl Iterator<Item = Cell>) -> B {
        cells.fold(B::ZERO, |set, cell| set | self.bit(cell))
    }

    /// The column of a single cell.
    pub fn column_of(&self, cell: B) -> Column {
        Column::new(((cell - B::ONE).count() / self.stride) as u8)
    }

    pub fn position(&self, game: &Game) -> Position<B> {
        game.landings().fold(Position::EMPTY, |position, cell| position.after(self.bit(cell)))
    }

    pub fn board(&self, position: Position<B>, to_move: Colour) -> Board {
        let mut board = Board::new(self.rules);
        for (discs, colour) in [(position.mine, to_move), (position.theirs(), to_move.opponent())] {
            self.rules
                .cells()
                .filter(|&cell| (discs & self.bit(cell)).any())
                .for_each(|cell| board.toggle(cell, colour));
        }
        board
    }

    /// The lowest empty cell of each column.
    #[inline(always)]
    pub fn playable(&self, occupied: B) -> B {
        (occupied + self.bottom) & self.cells
    }

    /// Each of `moves` alone, from the centre outwards.
    #[inline(always)]
    pub fn each(&self, moves: B) -> impl Iterator<Item = B> {
        self.columns.iter().map(move |&column| moves & column).filter(|cell| cell.any())
    }

    /// In each column, the cells up to and including the lowest of `ends`; all of them if there is none.
    #[inline(always)]
    pub fn up_to(&self, ends: B) -> B {
        // The spare bit ends a column that has no other end. Subtracting then borrows up to the lowest end of each.
        let ends = ends | (self.cells + self.bottom);
        (ends ^ (ends - self.bottom)) & self.cells
    }

    /// With left and right exchanged.
    pub fn mirror(&self, set: B) -> B {
        let (column, width) = ((B::ONE << self.stride) - B::ONE, self.rules.width());
        (0..width).fold(B::ZERO, |mirrored, index| mirrored << self.stride | set >> (index * self.stride) & column)
    }
}
