//! Sets of candidates.

use crate::sudoku::model::cell::{Candidate, Digit};
use crate::sudoku::model::sets::{Cells, Digits};
use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Sub};

/// A set of candidates: for each digit, its cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Marks([Cells; 9]);

impl Marks {
    pub const NONE: Self = Self([Cells::NONE; 9]);

    /// Each of `digits` in each of `cells`.
    pub fn of(digits: impl Into<Digits>, cells: impl Into<Cells>) -> Self {
        let (mut marks, cells) = (Self::NONE, cells.into());
        digits.into().iter().for_each(|digit| marks[digit] = cells);
        marks
    }

    /// All that cannot be true together with `candidate`.
    pub fn rivals(Candidate { cell, digit }: Candidate) -> Self {
        let mut marks = Self([cell.into(); 9]);
        marks[digit] = cell.peers();
        marks
    }

    /// The cells that have a mark.
    pub fn cells(&self) -> Cells {
        self.0.iter().fold(Cells::NONE, |all, &cells| all | cells)
    }

    /// The digits that have a mark in any of `cells`.
    pub fn digits(&self, cells: impl Into<Cells>) -> Digits {
        let cells = cells.into();
        Digits(self.0.iter().rev().fold(0, |bits, places| bits << 1 | u16::from(places.meets(cells))))
    }

    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        !self.0.iter().zip(&other.0).fold(Cells::NONE, |common, (&a, &b)| common | (a & b)).is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|cells| cells.len()).sum()
    }

    pub fn contains(&self, candidate: Candidate) -> bool {
        self[candidate.digit].contains(candidate.cell)
    }

    /// In the order of cells, then of digits.
    pub fn iter(self) -> impl Iterator<Item = Candidate> {
        self.cells().iter().flat_map(move |cell| self.digits(cell).iter().map(move |digit| digit.at(cell)))
    }
}

impl From<Candidate> for Marks {
    fn from(candidate: Candidate) -> Self {
        Self::of(candidate.digit, candidate.cell)
    }
}

impl FromIterator<Candidate> for Marks {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut marks = Self::NONE;
        candidates.into_iter().for_each(|candidate| marks[candidate.digit] |= candidate.cell.into());
        marks
    }
}

impl Index<Digit> for Marks {
    type Output = Cells;
    fn index(&self, digit: Digit) -> &Cells {
        &self.0[digit.index()]
    }
}

impl IndexMut<Digit> for Marks {
    fn index_mut(&mut self, digit: Digit) -> &mut Cells {
        &mut self.0[digit.index()]
    }
}

macro_rules! by_digit {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Marks {
            type Output = Self;
            #[inline]
            fn $method(mut self, other: Self) -> Self {
                self.0.iter_mut().zip(&other.0).for_each(|(cells, &other)| *cells = cells.$method(other));
                self
            }
        }
    )*};
}

by_digit!(BitAnd bitand, BitOr bitor, Sub sub);

impl BitOrAssign for Marks {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        (0..9).for_each(|at| self.0[at] |= other.0[at]);
    }
}
