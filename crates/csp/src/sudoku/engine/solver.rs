//! A plain solver for any layout: singles and cage combinations, and backtracking on a choice of two.

use super::fast::solve::{Verdict, verdict};
use crate::sudoku::model::cage::CageRule;
use crate::sudoku::model::cage::house_total;
use crate::sudoku::model::cell::{Candidate, Cell, MAX_CELLS};
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::grid::Grid;
use crate::sudoku::model::house::House;
use crate::sudoku::model::layout::Layout;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::sets::{ByCell, Digits};
use search_support::StopReason;
use search_support::meter::Meter;
use search_support::random::Rng;
use std::ops::ControlFlow;

/// The rest of a house beside its whole cages is a cage too. A larger one has too many combinations to pay.
const LARGEST_IMPLIED_CAGE: usize = 6;

/// A node costs about as much as a round of the fast solver for each this many cells.
const CELLS_PER_UNIT_OF_WORK: usize = 32;

pub struct Solver {
    digits: Digits,
    cells: Vec<Cell>,
    /// In the order of `cells`.
    peers: Vec<Vec<Cell>>,
    houses: Vec<Vec<Cell>>,
    cages: Vec<CageRule>,
}

/// How a search ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// Every solution was seen.
    Exhausted,
    /// The caller had seen enough.
    Satisfied,
    OutOfNodes,
}

#[derive(Clone, Copy)]
struct State {
    domains: ByCell,
    /// By cell, whether it has one digit, which its peers have lost.
    is_placed: [bool; MAX_CELLS],
    /// The domains when the cages were last fitted. A cage whose cells still have these has nothing new to say.
    fitted: ByCell,
}

/// Up to two solutions within `possible`, which has the digits of filled cells too.
pub fn two_solutions<C: CellSet>(
    layout: &Layout<C>,
    possible: &Marks<C>,
    meter: &mut Meter,
) -> Result<Vec<Marks<C>>, StopReason> {
    let domains = possible.by_cell();
    if layout.is_classic {
        let as_marks = |grid: Grid| grid.iter().collect::<Marks<C>>();
        return Ok(match verdict(&std::array::from_fn(|index| domains[index]), meter)? {
            Verdict::Impossible => Vec::new(),
            Verdict::Unique(solution) => vec![as_marks(solution)],
            Verdict::Multiple(one, other) => vec![as_marks(one), as_marks(other)],
        });
    }
    let (solver, mut solutions) = (Solver::new(layout), Vec::new());
    solver.search(&domains, u64::MAX, None, meter, |solution| {
        solutions.push(solver.digits_of(solution).collect::<Marks<C>>());
        if solutions.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(solutions)
}

impl Solver {
    pub fn new<C: CellSet>(layout: &Layout<C>) -> Self {
        let list = |cells: C| cells.iter().collect::<Vec<Cell>>();
        Self {
            digits: layout.digits,
            cells: list(layout.all),
            peers: layout.all.iter().map(|cell| list(layout.peers(cell))).collect(),
            houses: layout.houses().map(|house| list(layout.cells(house))).collect(),
            cages: layout
                .cages
                .iter()
                .cloned()
                .chain(layout.houses().filter_map(|house| implied_cage(layout, house)))
                .collect(),
        }
    }

    /// The digits of a solution.
    pub fn digits_of(&self, solution: &ByCell) -> impl Iterator<Item = Candidate> {
        self.cells.iter().filter_map(move |&cell| Some(solution[cell.index()].first()?.at(cell)))
    }

    /// Shows `visit` each solution, within `most_nodes`. With an `rng`, digits are tried in a random order.
    pub fn search(
        &self,
        domains: &ByCell,
        most_nodes: u64,
        mut rng: Option<&mut Rng>,
        meter: &mut Meter,
        mut visit: impl FnMut(&ByCell) -> ControlFlow<()>,
    ) -> Result<End, StopReason> {
        let mut stack =
            vec![State { domains: *domains, is_placed: [false; MAX_CELLS], fitted: [Digits::NONE; MAX_CELLS] }];
        let mut nodes = 0;
        while let Some(mut state) = stack.pop() {
            if nodes == most_nodes {
                return Ok(End::OutOfNodes);
            }
            nodes += 1;
            meter.spend(self.cells.len().div_ceil(CELLS_PER_UNIT_OF_WORK) as u64)?;
            if self.propagate(&mut state).is_none() {
                continue;
            }
            if let Some(Candidate { cell, digit }) = self.choose(&state, rng.as_deref_mut()) {
                // A vector holds up to three times its length while it grows.
                meter.check_memory(3 * (stack.len() + 2) * size_of::<State>())?;
                let mut without = state;
                without.domains[cell.index()] = state.domains[cell.index()] - Digits::from(digit);
                state.domains[cell.index()] = Digits::from(digit);
                stack.extend([without, state]);
            } else if visit(&state.domains).is_break() {
                return Ok(End::Satisfied);
            }
        }
        Ok(End::Exhausted)
    }

    /// Narrows until nothing follows, the cheapest rule first. Here and below, `None` is a contradiction.
    fn propagate(&self, state: &mut State) -> Option<()> {
        while self.place_singles(state)? || self.find_hidden_singles(&mut state.domains)? || self.fit_cages(state)? {}
        Some(())
    }

    fn place_singles(&self, State { domains, is_placed, .. }: &mut State) -> Option<bool> {
        let mut changed = false;
        for (cell, peers) in self.cells.iter().zip(&self.peers) {
            let digits = domains[cell.index()];
            if digits.is_empty() {
                return None;
            } else if !is_placed[cell.index()] && digits.sole().is_some() {
                peers.iter().for_each(|peer| domains[peer.index()] = domains[peer.index()] - digits);
                (is_placed[cell.index()], changed) = (true, true);
            }
        }
        Some(changed)
    }

    fn find_hidden_singles(&self, domains: &mut ByCell) -> Option<bool> {
        let mut changed = false;
        for house in &self.houses {
            let [once, twice, _] = tally(house, domains);
            if once != self.digits {
                return None;
            }
            for cell in house {
                let hidden = domains[cell.index()] - twice;
                if !hidden.is_empty() {
                    let digit = Digits::from(hidden.sole()?);
                    changed |= std::mem::replace(&mut domains[cell.index()], digit) != digit;
                }
            }
        }
        Some(changed)
    }

    fn fit_cages(&self, State { domains, fitted, .. }: &mut State) -> Option<bool> {
        let (before, mut changed) = (std::mem::replace(fitted, *domains), false);
        for cage in &self.cages {
            if cage.cells.iter().all(|cell| domains[cell.index()] == before[cell.index()]) {
                continue;
            }
            let options = cage.options(|cell| domains[cell.index()])?;
            for (cell, allowed) in cage.cells.iter().zip(options.allowed) {
                changed |= std::mem::replace(&mut domains[cell.index()], allowed) != allowed;
            }
        }
        Some(changed)
    }

    /// A candidate of a cell with two, else a digit with two places, else a candidate of the cell with the fewest.
    fn choose(&self, State { domains, is_placed, .. }: &State, rng: Option<&mut Rng>) -> Option<Candidate> {
        let open = self.cells.iter().copied().filter(|cell| !is_placed[cell.index()]);
        let cell = open.min_by_key(|cell| domains[cell.index()].len())?;
        let digits = domains[cell.index()];
        if digits.len() > 2
            && let Some(candidate) = self.houses.iter().find_map(|house| with_two_places(house, domains))
        {
            return Some(candidate);
        }
        let digit = digits.iter().nth(rng.map_or(0, |rng| rng.index(digits.len())))?;
        Some(digit.at(cell))
    }
}

/// The digits that have at least one place in the house, at least two, and at least three.
fn tally(house: &[Cell], domains: &ByCell) -> [Digits; 3] {
    house.iter().map(|cell| domains[cell.index()]).fold([Digits::NONE; 3], |[once, twice, thrice], digits| {
        [once | digits, twice | (once & digits), thrice | (twice & digits)]
    })
}

fn with_two_places(house: &[Cell], domains: &ByCell) -> Option<Candidate> {
    let [_, twice, thrice] = tally(house, domains);
    let digit = (twice - thrice).first()?;
    house.iter().find(|cell| domains[cell.index()].contains(digit)).map(|&cell| digit.at(cell))
}

fn implied_cage<C: CellSet>(layout: &Layout<C>, house: House) -> Option<CageRule> {
    let (mut rest, mut sum) = (layout.cells(house), house_total(layout.side));
    for cage in layout.cages.iter().filter(|cage| cage.set::<C>().is_within(layout.cells(house))) {
        rest = rest - cage.set::<C>();
        sum = sum.saturating_sub(cage.sum);
    }
    let is_of_use = rest.len() < layout.side && (1..=LARGEST_IMPLIED_CAGE).contains(&rest.len());
    is_of_use.then(|| CageRule::new(rest.iter().collect(), sum, layout.side))
}
