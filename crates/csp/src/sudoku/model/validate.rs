//! Checking the parts of a puzzle of any size, and naming the one at fault.

use crate::sudoku::model::cell::{Cell, MAX_SIDE};
use crate::sudoku::model::geometry;
use crate::sudoku::model::layout::MAX_HOUSES;
use crate::sudoku::model::variant_puzzle::{Cage, VariantPuzzle};
use itertools::Itertools;
use std::fmt;

/// What is wrong with the parts of a [`VariantPuzzle`]. It names a house or a cage by its index, as `cages[3]`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct MalformedPuzzle(Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("the size must be from 1 to 16, but is {0}")]
    Size(usize),
    #[error("a puzzle of this size has {expected} cells, but there are {found} givens")]
    GivenCount { expected: usize, found: usize },
    #[error("{cell} is given as {value}, but the digits end at {side}")]
    GivenTooLarge { cell: Cell, value: u8, side: usize },
    #[error("there are {0} houses, and at most 64 are allowed")]
    TooManyHouses(usize),
    #[error("{part} has {found} cells, but a house must have {side}")]
    HouseSize { part: Part, found: usize, side: usize },
    #[error("{part} has {found} cells, but a cage must have from 1 to {side}")]
    CageSize { part: Part, found: usize, side: usize },
    #[error("{part} has the cell {number}, but cells are numbered from 0 to {last}")]
    OffGrid { part: Part, number: usize, last: usize },
    #[error("{part} has {cell} twice")]
    Repeated { part: Part, cell: Cell },
    #[error("the houses must include every row and column, but {kind} {number} is missing")]
    MissingLine { kind: &'static str, number: usize },
    #[error("{first} and {second} both have {cell}")]
    Overlap { first: Part, second: Part, cell: Cell },
    #[error("{0} is in no box or region")]
    Uncovered(Cell),
    #[error("{part} has the sum {sum}, but {count} different digits make from {least} to {most}")]
    Sum { part: Part, sum: usize, count: usize, least: usize, most: usize },
    #[error("{first} and {second} both hold {value}, in {part}")]
    Clash { part: Part, first: Cell, second: Cell, value: u8 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    House(usize),
    Cage(usize),
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::House(index) => write!(f, "houses[{index}]"),
            Self::Cage(index) => write!(f, "cages[{index}]"),
        }
    }
}

impl VariantPuzzle {
    /// The puzzle with these parts. `givens` has a digit or 0 for each cell; `houses` includes rows and columns.
    ///
    /// # Errors
    /// If a house or a cage is malformed, if the regions leave a cell out, if two cages overlap, or if givens clash.
    pub fn new(
        size: usize,
        givens: Vec<u8>,
        houses: Vec<Vec<usize>>,
        cages: Vec<Cage>,
    ) -> Result<Self, MalformedPuzzle> {
        let puzzle = Self { side: size, givens, houses, cages };
        check(&puzzle).map_err(MalformedPuzzle)?;
        Ok(puzzle)
    }
}

/// Each check relies on those before it.
fn check(puzzle: &VariantPuzzle) -> Result<(), Fault> {
    check_grid(puzzle)?;
    check_houses(puzzle)?;
    check_regions(puzzle)?;
    check_cages(puzzle)
}

fn check_grid(&VariantPuzzle { side, ref givens, .. }: &VariantPuzzle) -> Result<(), Fault> {
    if !(1..=MAX_SIDE).contains(&side) {
        return Err(Fault::Size(side));
    }
    if givens.len() != side * side {
        return Err(Fault::GivenCount { expected: side * side, found: givens.len() });
    }
    let too_large = Cell::of_grid(side).zip(givens).find(|&(_, &value)| usize::from(value) > side);
    too_large.map_or(Ok(()), |(cell, &value)| Err(Fault::GivenTooLarge { cell, value, side }))
}

fn check_houses(puzzle: &VariantPuzzle) -> Result<(), Fault> {
    let (side, houses) = (puzzle.side, &puzzle.houses);
    if houses.len() > MAX_HOUSES {
        return Err(Fault::TooManyHouses(houses.len()));
    }
    for (index, cells) in houses.iter().enumerate() {
        if cells.len() != side {
            return Err(Fault::HouseSize { part: Part::House(index), found: cells.len(), side });
        }
        check_cells(puzzle, Part::House(index), cells)?;
    }
    for (kind, lines) in [("row", geometry::rows(side)), ("column", geometry::columns(side))] {
        if let Some(at) = lines.iter().position(|line| !houses.iter().any(|house| is_same(house, line))) {
            return Err(Fault::MissingLine { kind, number: at + 1 });
        }
    }
    Ok(())
}

/// Houses other than lines must cover the grid, if there are any. A cell left out is nearly always a slip.
fn check_regions(puzzle: &VariantPuzzle) -> Result<(), Fault> {
    let side = puzzle.side;
    let mut regions =
        puzzle.houses.iter().enumerate().map(|(index, cells)| (Part::House(index), &cells[..])).collect_vec();
    for line in [geometry::rows(side), geometry::columns(side), geometry::diagonals(side)].concat() {
        if let Some(at) = regions.iter().position(|(_, cells)| is_same(cells, &line)) {
            regions.remove(at);
        }
    }
    let uncovered = (0..side * side).find(|number| regions.iter().all(|(_, cells)| !cells.contains(number)));
    match uncovered {
        Some(number) if !regions.is_empty() => {
            check_disjoint(&regions, side)?;
            Err(Fault::Uncovered(Cell::numbered(number, side)))
        }
        _ => Ok(()),
    }
}

fn check_cages(puzzle: &VariantPuzzle) -> Result<(), Fault> {
    let side = puzzle.side;
    let mut parts = Vec::new();
    for (index, &Cage { sum, ref cells }) in puzzle.cages.iter().enumerate() {
        let (part, count) = (Part::Cage(index), cells.len());
        if !(1..=side).contains(&count) {
            return Err(Fault::CageSize { part, found: count, side });
        }
        check_cells(puzzle, part, cells)?;
        let (least, most): (usize, usize) = ((1..=count).sum(), (side + 1 - count..=side).sum());
        if !(least..=most).contains(&sum) {
            return Err(Fault::Sum { part, sum, count, least, most });
        }
        parts.push((part, &cells[..]));
    }
    check_disjoint(&parts, side)
}

/// The cells are on the grid and differ, and so do their givens.
fn check_cells(puzzle: &VariantPuzzle, part: Part, cells: &[usize]) -> Result<(), Fault> {
    if let Some(&number) = cells.iter().find(|&&number| number >= puzzle.givens.len()) {
        return Err(Fault::OffGrid { part, number, last: puzzle.givens.len() - 1 });
    }
    for (at, &a) in cells.iter().enumerate() {
        for &b in &cells[at + 1..] {
            let ([first, second], value) = ([a, b].map(|number| Cell::numbered(number, puzzle.side)), puzzle.givens[a]);
            if a == b {
                return Err(Fault::Repeated { part, cell: first });
            } else if value != 0 && value == puzzle.givens[b] {
                return Err(Fault::Clash { part, first, second, value });
            }
        }
    }
    Ok(())
}

fn check_disjoint(parts: &[(Part, &[usize])], side: usize) -> Result<(), Fault> {
    let mut owners: Vec<Option<Part>> = vec![None; side * side];
    for &(second, cells) in parts {
        for &number in cells {
            if let Some(first) = owners[number].replace(second) {
                return Err(Fault::Overlap { first, second, cell: Cell::numbered(number, side) });
            }
        }
    }
    Ok(())
}

/// Whether two houses have the same cells, in any order.
fn is_same(house: &[usize], other: &[usize]) -> bool {
    house.iter().all(|cell| other.contains(cell))
}
