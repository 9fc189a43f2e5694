//! Pencil marks on a grid of any layout: the state that every technique reads.

use crate::sudoku::model::cell::Candidate;
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::layout::Layout;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::step::Step;

/// Filled cells, and the digits still possible in the others. No candidate sees its own digit in a filled cell.
#[derive(Clone, Copy)]
pub(crate) struct Position<'a, C: CellSet> {
    pub layout: &'a Layout<C>,
    pub filled: Marks<C>,
    pub open: C,
    pub marks: Marks<C>,
    /// Whether the filled cells are already known to have one solution.
    pub is_unique: bool,
}

impl<'a, C: CellSet> Position<'a, C> {
    /// A digit that clashes with an earlier one is left out.
    pub fn new(layout: &'a Layout<C>, digits: impl IntoIterator<Item = Candidate>) -> Self {
        let marks = Marks::of(layout.digits, layout.all);
        let mut position = Self { layout, filled: Marks::NONE, open: layout.all, marks, is_unique: false };
        digits.into_iter().for_each(|digit| position.place(digit));
        position
    }

    pub fn is_solved(&self) -> bool {
        self.open.is_empty()
    }

    /// The candidates, and the digits of the filled cells.
    pub fn possible(&self) -> Marks<C> {
        self.marks | self.filled
    }

    /// Does nothing unless it is a candidate.
    pub fn place(&mut self, candidate: Candidate) {
        if self.marks.contains(candidate) {
            let placed = Marks::<C>::from(candidate);
            self.marks = self.marks - self.layout.rivals(candidate) - placed;
            self.filled |= placed;
            self.open = self.open - C::from(candidate.cell);
        }
    }

    pub fn erase(&mut self, candidates: impl Iterator<Item = Candidate>) {
        self.marks = self.marks - candidates.collect::<Marks<C>>();
    }

    pub fn apply(&mut self, step: &Step) {
        self.erase(step.removed.iter().copied());
        if let Some(placed) = step.placed {
            self.place(placed);
        }
    }
}
