//! Symmetries of the pattern of clues.

use crate::sudoku::model::cell::Cell;
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::names::{UnknownName, named};
use std::fmt;
use std::str::FromStr;

/// The moves that take a puzzle's clue cells onto themselves.
///
/// Give one to [`Generator::with_symmetry`](crate::sudoku::Generator::with_symmetry). It prints and parses as its name.
///
/// ```
/// use csp::sudoku::Symmetry;
///
/// assert_eq!("half turn".parse(), Ok(Symmetry::HalfTurn));
/// assert_eq!(Symmetry::HalfTurn.to_string(), "half-turn");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// None is asked for.
    #[default]
    None,
    /// A turn by 180 degrees, as in most newspapers.
    HalfTurn,
    /// A turn by 90 degrees.
    QuarterTurn,
    /// The mirror that swaps left and right.
    Mirror,
    /// The mirror along the diagonal from the top left.
    Diagonal,
    /// Every turn and mirror of the square.
    Full,
}

impl Symmetry {
    const ALL: [Self; 6] = [Self::None, Self::HalfTurn, Self::QuarterTurn, Self::Mirror, Self::Diagonal, Self::Full];

    /// The sets of cells that are clues or blanks together, in a grid of this `side`.
    pub(crate) fn orbits<C: CellSet>(self, side: usize) -> Vec<C> {
        // Each orbit is listed once, at its first cell.
        let orbit_from = |cell: Cell| Some(self.orbit::<C>(cell, side)).filter(|orbit| orbit.first() == Some(cell));
        Cell::of_grid(side).filter_map(orbit_from).collect()
    }

    /// The cell, and those that the moves take it to.
    fn orbit<C: CellSet>(self, cell: Cell, side: usize) -> C {
        let [row, column] = cell.coordinates();
        let (far_row, far_column) = (side - 1 - row, side - 1 - column);
        let turns = [(column, far_row), (far_row, far_column), (far_column, row)];
        let mirrors = [(row, far_column), (column, row), (far_row, column), (far_column, far_row)];
        let images = match self {
            Self::None => Vec::new(),
            Self::HalfTurn => vec![(far_row, far_column)],
            Self::QuarterTurn => turns.to_vec(),
            Self::Mirror => vec![(row, far_column)],
            Self::Diagonal => vec![(column, row)],
            Self::Full => turns.into_iter().chain(mirrors).collect(),
        };
        images.into_iter().map(|(row, column)| Cell::at(row, column)).chain([cell]).collect()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["none", "half-turn", "quarter-turn", "mirror", "diagonal", "full"][*self as usize])
    }
}

impl FromStr for Symmetry {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        named(name, &Self::ALL)
    }
}
