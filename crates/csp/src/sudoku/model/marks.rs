//! Sets of candidates.

use crate::sudoku::model::cell::{Candidate, Digit, MAX_CELLS};
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::sets::{ByCell, Cells, Digits};
use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Sub};

/// A set of candidates: for each digit, its cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Marks<C: CellSet = Cells>(C::ByDigit);

impl<C: CellSet> Marks<C> {
    pub const NONE: Self = Self(C::NONE_BY_DIGIT);

    /// How many times as large it is as the marks of a 9x9 grid.
    pub const SCALE: usize = size_of::<Self>().div_ceil(size_of::<Marks<Cells>>());

    /// Each of `digits` in each of `cells`.
    #[inline]
    pub fn of(digits: impl Into<Digits>, cells: C) -> Self {
        let mut marks = Self::NONE;
        digits.into().iter().for_each(|digit| marks[digit] = cells);
        marks
    }

    /// `cells` for every digit that this width has.
    #[inline]
    pub fn throughout(cells: C) -> Self {
        let mut marks = Self::NONE;
        marks.0.as_mut().fill(cells);
        marks
    }

    /// The cells that have a mark.
    #[inline]
    pub fn cells(&self) -> C {
        self.0.as_ref().iter().fold(C::NONE, |all, &cells| all | cells)
    }

    /// The digits that have a mark in any of `cells`.
    #[inline]
    pub fn digits(&self, cells: impl Into<C>) -> Digits {
        let cells: C = cells.into();
        Digits(self.0.as_ref().iter().rev().fold(0, |bits, &places| (bits << 1) | u16::from(places.meets(cells))))
    }

    /// By cell, the digits that have a mark there.
    pub fn by_cell(&self) -> ByCell {
        let mut digits = [Digits::NONE; MAX_CELLS];
        for (index, &places) in self.0.as_ref().iter().enumerate() {
            places.iter().for_each(|cell| digits[cell.index()] |= Digit::from_index(index).into());
        }
        digits
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        !self.0.as_ref().iter().zip(other.0.as_ref()).fold(C::NONE, |common, (&a, &b)| common | (a & b)).is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.as_ref().iter().map(|&cells| cells.len()).sum()
    }

    #[inline]
    pub fn contains(&self, candidate: Candidate) -> bool {
        self[candidate.digit].contains(candidate.cell)
    }

    /// In the order of cells, then of digits.
    pub fn iter(self) -> impl Iterator<Item = Candidate> {
        self.cells().iter().flat_map(move |cell| self.digits(cell).iter().map(move |digit| digit.at(cell)))
    }
}

impl<C: CellSet> From<Candidate> for Marks<C> {
    fn from(candidate: Candidate) -> Self {
        Self::of(candidate.digit, C::from(candidate.cell))
    }
}

impl<C: CellSet> FromIterator<Candidate> for Marks<C> {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut marks = Self::NONE;
        candidates.into_iter().for_each(|candidate| marks[candidate.digit] |= C::from(candidate.cell));
        marks
    }
}

impl<C: CellSet> Index<Digit> for Marks<C> {
    type Output = C;
    #[inline]
    fn index(&self, digit: Digit) -> &C {
        &self.0.as_ref()[digit.index()]
    }
}

impl<C: CellSet> IndexMut<Digit> for Marks<C> {
    #[inline]
    fn index_mut(&mut self, digit: Digit) -> &mut C {
        &mut self.0.as_mut()[digit.index()]
    }
}

macro_rules! by_digit {
    ($($operator:ident $method:ident),*) => {$(
        impl<C: CellSet> $operator for Marks<C> {
            type Output = Self;
            #[inline]
            fn $method(mut self, other: Self) -> Self {
                for (cells, &other) in self.0.as_mut().iter_mut().zip(other.0.as_ref()) {
                    *cells = $operator::$method(*cells, other);
                }
                self
            }
        }
    )*};
}

by_digit!(BitAnd bitand, BitOr bitor, Sub sub);

impl<C: CellSet> BitOrAssign for Marks<C> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0.as_mut().iter_mut().zip(other.0.as_ref()).for_each(|(cells, &other)| *cells |= other);
    }
}
