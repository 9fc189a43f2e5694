//! A puzzle of any size, with any houses and cages.

use crate::sudoku::model::cage::CageRule;
use crate::sudoku::model::cell::{Candidate, Cell, Digit, MAX_SIDE};
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::geometry;
use crate::sudoku::model::grid::Grid;
use crate::sudoku::model::layout::Layout;
use itertools::Itertools;

/// A puzzle up to 16x16, with its own rules: classic, diagonal, jigsaw, killer, or a mixture.
///
/// Its cells are numbered row by row from 0. A *house* is a set of cells that holds each digit once.
///
/// Get one from [`Generator::variants_with`](crate::sudoku::Generator::variants_with), from a [`Grid`], from
/// [`new`](Self::new) or, with the feature `serde`, from [JSON](crate::sudoku::guide::variants). Then
/// [solve](Self::solutions_with) it, [explain](crate::sudoku::Explainer::explain_variant_with) it,
/// [draw](Self::to_svg) it, or play it as a [`VariantGame`](crate::sudoku::VariantGame).
///
/// ```
/// use csp::Budget;
/// use csp::sudoku::{Cage, VariantPuzzle};
///
/// let houses = VariantPuzzle::classic_houses(4);
/// let puzzle = VariantPuzzle::new(4, vec![0; 16], houses, vec![Cage { sum: 3, cells: vec![0, 1] }])?;
/// assert_eq!(puzzle.count_with(&Budget::default()).exact(), Some(48));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct VariantPuzzle {
    pub(crate) side: usize,
    pub(crate) givens: Vec<u8>,
    pub(crate) houses: Vec<Vec<usize>>,
    pub(crate) cages: Vec<Cage>,
}

/// Cells of a [`VariantPuzzle`] whose digits differ, and have a given sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cage {
    /// The sum of the digits.
    pub sum: usize,
    /// The cells' numbers.
    pub cells: Vec<usize>,
}

impl VariantPuzzle {
    /// The rows, columns and boxes of a grid of this size, for [`new`](Self::new); none unless it is from 1 to 16.
    pub fn classic_houses(size: usize) -> Vec<Vec<usize>> {
        if (1..=MAX_SIDE).contains(&size) { geometry::classic(size) } else { Vec::new() }
    }

    /// The number of rows, of columns and of digits.
    pub fn size(&self) -> usize {
        self.side
    }

    /// For each cell its digit, or 0.
    pub fn givens(&self) -> &[u8] {
        &self.givens
    }

    /// The cells of each house, rows and columns included.
    pub fn houses(&self) -> &[Vec<usize>] {
        &self.houses
    }

    /// The cages, which share no cell.
    pub fn cages(&self) -> &[Cage] {
        &self.cages
    }

    pub(crate) fn layout<C: CellSet>(&self) -> Layout<C> {
        let rule = |cage: &Cage| {
            let cells = cage.cells.iter().copied().sorted().map(|number| Cell::numbered(number, self.side));
            CageRule::new(cells.collect(), cage.sum, self.side)
        };
        Layout::new(self.side, &self.houses, self.cages.iter().map(rule).collect())
    }

    /// The givens, row by row.
    pub(crate) fn clues(&self) -> impl Iterator<Item = Candidate> {
        let given = Cell::of_grid(self.side).zip(&self.givens).filter(|&(_, &value)| value != 0);
        given.map(|(cell, &value)| Digit::from_index(usize::from(value) - 1).at(cell))
    }

    /// The same rules, with these digits for givens.
    pub(crate) fn with_clues(&self, clues: impl IntoIterator<Item = Candidate>) -> Self {
        let mut puzzle = Self { givens: vec![0; self.givens.len()], ..self.clone() };
        clues.into_iter().for_each(|clue| puzzle.givens[clue.cell.number(self.side)] = clue.digit.get());
        puzzle
    }
}

impl From<Grid> for VariantPuzzle {
    fn from(grid: Grid) -> Self {
        Self { side: 9, givens: grid.0.to_vec(), houses: geometry::classic(9), cages: Vec::new() }
    }
}
