//! Ungraded puzzles: fill grids at random, and take clues away while one solution is left.
//!
//! Many grids are worked on in step, so that each question to the solver fills its lanes.

use super::fast::lanes::{Lanes, Tally};
use crate::sudoku::model::cell::{Candidate, Cell, Digit};
use crate::sudoku::model::grid::Grid;
use crate::sudoku::model::house::HouseKind;
use crate::sudoku::model::layout::CLASSIC;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::sets::{Cells, Digits};
use search_support::StopReason;
use search_support::meter::Meter;
use search_support::random::Rng;

/// Clues that have one solution.
pub struct Draft {
    solution: Grid,
    /// The solution, by digit.
    marks: Marks,
    pub clues: Cells,
    /// Sets of clues yet to be tried, each to go or stay as one. The last is next.
    untried: Vec<Cells>,
}

pub struct Digger {
    rng: Rng,
    lanes: Lanes,
}

/// Whether a draft keeps its one solution without `orbit`.
struct Question<'a> {
    orbit: Cells,
    draft: &'a mut Draft,
}

impl Draft {
    pub fn puzzle(&self) -> Grid {
        self.solution.restricted_to(self.clues)
    }

    /// Whether `clues` make the cell a hidden or a naked single, which spares a search.
    fn is_implied(&self, cell: Cell, clues: Cells) -> bool {
        let layout = &*CLASSIC;
        self.solution.get(cell).is_some_and(|digit| {
            let places = Cells::ALL - clues - layout.any_peers(self.marks[digit] & clues);
            let is_hidden_single = layout.houses_of(cell).any(|house| layout.cells(house) & places == cell.into());
            is_hidden_single || self.marks.digits(clues & layout.peers(cell)) == digit.others()
        })
    }

    /// Takes away what plainly can go, up to the next orbit that needs a search.
    fn next_question(&mut self, fewest: usize) -> Option<Cells> {
        loop {
            let orbit = self.untried.pop()?;
            let rest = self.clues - orbit;
            if rest.len() >= fewest {
                if !orbit.iter().all(|cell| self.is_implied(cell, rest)) {
                    return Some(orbit);
                }
                self.clues = rest;
            }
        }
    }

    /// The puzzle without `orbit`. A lone cell is forbidden its digit, so that only a second solution is found.
    fn without(&self, orbit: Cells) -> [Digits; 81] {
        let mut domains = [Digits::ALL; 81];
        let entries = |cells: Cells| cells.iter().filter_map(|cell| Some(self.solution.get(cell)?.at(cell)));
        entries(self.clues - orbit).for_each(|Candidate { cell, digit }| domains[cell.index()] = digit.into());
        if orbit.sole().is_some() {
            entries(orbit).for_each(|Candidate { cell, digit }| domains[cell.index()] = digit.others());
        }
        domains
    }
}

impl Digger {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), lanes: Lanes::new() }
    }

    /// Finished grids. The boxes on the diagonal share no line, so they are filled at random; the solver does the rest.
    pub fn fill(&mut self, count: usize, meter: &mut Meter) -> Result<Vec<Draft>, StopReason> {
        let mut digits: Vec<Digit> = Digit::all().collect();
        let mut starts = vec![[Digits::ALL; 81]; count];
        for domains in &mut starts {
            for &block in CLASSIC.of_kind(HouseKind::Box).iter().step_by(4) {
                self.rng.shuffle(&mut digits);
                CLASSIC
                    .cells(block)
                    .iter()
                    .zip(&digits)
                    .for_each(|(cell, &digit)| domains[cell.index()] = digit.into());
            }
        }
        let mut tallies = vec![Tally::default(); count];
        self.lanes.search(&|job| starts[job], &mut tallies, 1, meter)?;
        let drafts = tallies.iter().flat_map(Tally::solutions).map(|grid| {
            // The solver prefers low digits, which renaming hides.
            self.rng.shuffle(&mut digits);
            let solution = Grid(grid.0.map(|value| digits[usize::from(value) - 1].get()));
            Draft { solution, marks: solution.iter().collect(), clues: Cells::ALL, untried: Vec::new() }
        });
        Ok(drafts.collect())
    }

    /// Takes from each draft, in a random order, those `orbits` of its clues that can go while `fewest` clues remain.
    pub fn dig(
        &mut self,
        drafts: &mut [Draft],
        orbits: &[Cells],
        fewest: usize,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        for draft in drafts.iter_mut() {
            draft.untried.extend(orbits.iter().filter(|orbit| orbit.is_within(draft.clues)));
            self.rng.shuffle(&mut draft.untried);
        }
        // For a lone cell any solution is a second one, since `without` forbids the first.
        let limit = if orbits.iter().all(|orbit| orbit.sole().is_some()) { 1 } else { 2 };
        loop {
            let asking =
                drafts.iter_mut().filter_map(|draft| Some(Question { orbit: draft.next_question(fewest)?, draft }));
            let questions: Vec<Question> = asking.collect();
            if questions.is_empty() {
                return Ok(());
            }
            let mut tallies = vec![Tally::default(); questions.len()];
            self.lanes.search(&|job| questions[job].draft.without(questions[job].orbit), &mut tallies, limit, meter)?;
            for (Question { orbit, draft }, tally) in questions.into_iter().zip(&tallies) {
                if tally.solutions().all(|solution| *solution == draft.solution) {
                    draft.clues = draft.clues - orbit;
                }
            }
        }
    }
}
