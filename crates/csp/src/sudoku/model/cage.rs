//! The rule of a killer cage: its digits differ, and have a given sum.

use crate::sudoku::model::cell::{Cell, Digit, MAX_SIDE};
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::sets::Digits;
use std::fmt;

/// A cage, with every set of digits that would do for it.
#[derive(Clone, Debug)]
pub(crate) struct CageRule {
    /// At least one, and at most as many as there are digits.
    pub cells: Vec<Cell>,
    pub sum: usize,
    pub combinations: Vec<Digits>,
}

/// What the combinations that still fit a cage leave.
pub(crate) struct Options {
    /// For each of its cells, in their order.
    pub allowed: [Digits; MAX_SIDE],
    /// The digits that are in every one.
    pub required: Digits,
}

impl CageRule {
    pub fn new(cells: Vec<Cell>, sum: usize, side: usize) -> Self {
        let mut combinations = Vec::new();
        add_combinations(Digits::NONE, cells.len(), sum, side, &mut combinations);
        Self { cells, sum, combinations }
    }

    pub fn set<C: CellSet>(&self) -> C {
        self.cells.iter().copied().collect()
    }

    /// `None` if no combination fits. A filled cell's `domain` is its digit.
    pub fn options(&self, domain: impl Fn(Cell) -> Digits) -> Option<Options> {
        let mut domains = [Digits::NONE; MAX_SIDE];
        domains.iter_mut().zip(&self.cells).for_each(|(digits, &cell)| *digits = domain(cell));
        let domains = &domains[..self.cells.len()];

        // A large cage has hundreds of combinations, and these two sets rule out most at a glance.
        let present = domains.iter().fold(Digits::NONE, |all, &digits| all | digits);
        let decided: Digits = domains.iter().filter_map(|digits| digits.sole()).collect();
        let mut options = None;
        for &combination in self.combinations.iter().filter(|it| decided.is_within(**it) && it.is_within(present)) {
            let Some(forced) = forced_digits(combination, domains) else { continue };
            let Options { allowed, required } =
                options.get_or_insert(Options { allowed: [Digits::NONE; MAX_SIDE], required: combination });
            *required = *required & combination;
            for (allowed, &domain) in allowed.iter_mut().zip(domains) {
                let usable = domain & combination;
                *allowed |= if usable.sole().is_some() { usable } else { usable - forced };
            }
            let can_learn_no_more = *required == decided && allowed[..domains.len()] == *domains;
            if can_learn_no_more {
                break;
            }
        }
        options
    }
}

/// The digits of the combination that are some cell's only choice; `None` if it plainly does not fit the cells.
#[inline]
fn forced_digits(combination: Digits, domains: &[Digits]) -> Option<Digits> {
    let (mut forced, mut covered) = (Digits::NONE, Digits::NONE);
    for usable in domains.iter().map(|&domain| domain & combination) {
        let is_forced = usable.sole().is_some();
        if usable.is_empty() || (is_forced && forced.meets(usable)) {
            return None;
        }
        if is_forced {
            forced |= usable;
        }
        covered |= usable;
    }
    (covered == combination).then_some(forced)
}

/// Adds each way to extend `chosen` by `count` different digits up to `largest` that make `sum`.
fn add_combinations(chosen: Digits, count: usize, sum: usize, largest: usize, found: &mut Vec<Digits>) {
    if count == 0 && sum == 0 {
        found.push(chosen);
    } else if count > 0 && sum <= count * largest {
        for value in count..=largest.min(sum) {
            add_combinations(chosen | Digit::from_index(value - 1).into(), count - 1, sum - value, value - 1, found);
        }
    }
}

/// The sum of a house's digits.
pub(crate) fn house_total(side: usize) -> usize {
    side * (side + 1) / 2
}

impl fmt::Display for CageRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the cage of {} at {}", self.sum, self.cells[0])
    }
}
