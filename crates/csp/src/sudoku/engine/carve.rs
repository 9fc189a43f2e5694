//! Regions and cages, made to fit a finished grid, so that the rules always have a solution.
//!
//! Cells are their numbers here, and `digits` is the grid, row by row.

use crate::sudoku::model::cell::Cell;
use crate::sudoku::model::geometry::{self, Numbers};
use crate::sudoku::model::variant_puzzle::Cage;
use search_support::random::Rng;

/// Exchanges that are tried for each cell of the grid. Most would break a region in two.
const TRIES_PER_CELL: usize = 40;

fn neighbours(number: usize, side: usize) -> impl Iterator<Item = usize> {
    Cell::numbered(number, side).neighbours(side).map(move |cell| cell.number(side))
}

/// The boxes, bent by exchanging cells with the same digit between neighbours; `None` if they come out as boxes.
pub fn regions(digits: &[u8], side: usize, rng: &mut Rng) -> Option<Vec<Numbers>> {
    let mut regions = geometry::boxes(side);
    let mut owners = vec![0; digits.len()];
    for (region, cells) in regions.iter().enumerate() {
        cells.iter().for_each(|&cell| owners[cell] = region);
    }
    // With its cells in the order of their digits, a region has a digit at the same place as any other does.
    regions.iter_mut().for_each(|cells| cells.sort_by_key(|&cell| digits[cell]));
    for _ in 0..TRIES_PER_CELL * digits.len() {
        let given = rng.index(digits.len());
        let Some(beside) = neighbours(given, side).nth(rng.index(4)) else { continue };
        let (from, to, place) = (owners[given], owners[beside], usize::from(digits[given]) - 1);
        let taken = regions[to][place];
        if from == to || neighbours(taken, side).all(|cell| owners[cell] != from) {
            continue;
        }
        owners.swap(given, taken);
        if is_connected(&owners, taken, side) && is_connected(&owners, given, side) {
            (regions[from][place], regions[to][place]) = (taken, given);
        } else {
            owners.swap(given, taken);
        }
    }
    regions.iter_mut().for_each(|cells| cells.sort());
    regions.sort();
    (regions != geometry::boxes(side) && regions != geometry::rows(side) && regions != geometry::columns(side))
        .then_some(regions)
}

/// Whether the whole region of `start` can be reached from it.
fn is_connected(owners: &[usize], start: usize, side: usize) -> bool {
    let (mut reached, mut next) = (vec![start], 0);
    while let Some(&cell) = reached.get(next) {
        for neighbour in neighbours(cell, side) {
            if owners[neighbour] == owners[start] && !reached.contains(&neighbour) {
                reached.push(neighbour);
            }
        }
        next += 1;
    }
    reached.len() == side
}

/// Connected cages that cover the grid, each grown towards a random size from 2 to `largest`.
pub fn cages(digits: &[u8], side: usize, largest: usize, rng: &mut Rng) -> Vec<Cage> {
    let fits = |cage: &[usize], cell: usize| cage.iter().all(|&other| digits[other] != digits[cell]);
    let mut seeds: Numbers = (0..digits.len()).collect();
    rng.shuffle(&mut seeds);
    let (mut is_caged, mut cages) = (vec![false; digits.len()], Vec::<Numbers>::new());
    for seed in seeds {
        if std::mem::replace(&mut is_caged[seed], true) {
            continue;
        }
        let mut cage = vec![seed];
        for _ in 0..=rng.index(largest - 1) {
            let around = cage.iter().flat_map(|&cell| neighbours(cell, side));
            let free: Numbers = around.filter(|&cell| !is_caged[cell] && fits(&cage, cell)).collect();
            let Some(&cell) = rng.choose(&free) else { break };
            is_caged[cell] = true;
            cage.push(cell);
        }
        // A cage of one cell gives its digit away, so it joins a neighbour if it can.
        let has_room = |other: &Numbers| {
            other.len() < largest && fits(other, seed) && neighbours(seed, side).any(|cell| other.contains(&cell))
        };
        match cages.iter().position(|other| cage.len() == 1 && has_room(other)) {
            Some(host) => cages[host].push(seed),
            None => cages.push(cage),
        }
    }
    cages.iter_mut().for_each(|cells| cells.sort());
    cages.sort();
    let sum = |cells: &[usize]| cells.iter().map(|&cell| usize::from(digits[cell])).sum::<usize>();
    cages.into_iter().map(|cells| Cage { sum: sum(&cells), cells }).collect()
}
