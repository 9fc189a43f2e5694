//! Forcing chains: trial and error, written down.
//!
//! A candidate is false if assuming it leads to a contradiction. A plain chain follows singles and cages alone.
//! A nested one may refute other candidates on the way, and is tried only for those that no plain chain refutes.

use super::finder::{Finder, Flow, Wanted};
use super::trial::{Attempt, Contradiction, Event, Refutation, Trial};
use crate::sudoku::engine::solver::two_solutions;
use crate::sudoku::model::cell::Candidate;
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::layout::Layout;
use crate::sudoku::model::marks::Marks;
use itertools::Itertools;
use search_support::StopReason;
use std::cmp::Reverse;

/// The levels of forcing chains below the outermost. This bounds all recursion.
const MAX_NESTING: u8 = 3;

/// Nested chains are costly to find, so a hint is the shortest of only this many.
const NESTED_CHOICES: usize = 3;

/// Whether removing the candidate leaves a single.
fn is_decisive<C: CellSet>(finder: &Finder<C>, Candidate { cell, digit }: Candidate) -> bool {
    let layout = finder.layout;
    let marks = &finder.marks;
    marks.digits(cell).len() == 2 || layout.houses_of(cell).any(|house| (layout.cells(house) & marks[digit]).len() == 2)
}

/// The candidates that are worth refuting.
fn assumptions<C: CellSet>(finder: &Finder<C>) -> Marks<C> {
    finder.query.aim.map_or(finder.marks, |aim| aim & finder.marks)
}

pub fn plain<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    let trial = Trial::new(finder.position);
    let mut found = Vec::new();
    for candidate in assumptions(finder).iter() {
        if let Attempt::Refuted(refutation) = trial.refute(candidate, 0, finder.meter)? {
            finder.hold(refutation.bytes())?;
            found.push(refutation);
        }
    }
    report(finder, trial, found)
}

pub fn nested<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    let layout = finder.layout;
    let trial = Trial::new(finder.position);
    let promising = most_promising_first(finder, trial)?;
    let (mut found, mut in_a_solution) = (Vec::new(), Marks::<C>::NONE);
    for nesting in 1..=MAX_NESTING {
        for &candidate in &promising {
            if in_a_solution.contains(candidate) {
                continue;
            }
            // The solver only spares the search for a refutation that cannot exist; no proof rests on it.
            let assumed = finder.position.possible() - layout.rivals(candidate);
            let solutions = two_solutions(layout, &assumed, finder.meter)?;
            if solutions.is_empty()
                && let Attempt::Refuted(refutation) = trial.refute(candidate, nesting, finder.meter)?
            {
                finder.hold(refutation.bytes())?;
                found.push(refutation);
            }
            solutions.into_iter().for_each(|solution| in_a_solution |= solution);
            if finder.query.wanted == Wanted::One && found.len() == NESTED_CHOICES {
                break;
            }
        }
        if !found.is_empty() {
            break;
        }
    }
    report(finder, trial, found)
}

/// The candidates that no plain chain refutes: first those whose removal leaves a single, then those that imply most.
fn most_promising_first<C: CellSet>(finder: &mut Finder<C>, trial: Trial<'_, C>) -> Result<Vec<Candidate>, StopReason> {
    let mut survivors = Vec::new();
    for candidate in assumptions(finder).iter() {
        if let Attempt::Survived(implied) = trial.refute(candidate, 0, finder.meter)? {
            let promise = (is_decisive(finder, candidate), implied.len());
            survivors.push((candidate, promise));
        }
    }
    survivors.sort_by_key(|&(_, promise)| Reverse(promise));
    Ok(survivors.into_iter().map(|(candidate, _)| candidate).collect())
}

/// Reports the shortest first, though a chain that leaves a single may be twice as long as one that does not.
fn report<C: CellSet>(finder: &mut Finder<C>, trial: Trial<'_, C>, mut found: Vec<Refutation>) -> Flow {
    let layout = finder.layout;
    for refutation in &mut found {
        trial.trim(refutation);
    }
    found.sort_by_cached_key(|chain| chain.length() * if is_decisive(finder, chain.assumption()) { 1 } else { 2 });
    let base = finder.rating;
    found.iter().try_for_each(|refutation| {
        let pattern: Marks<C> = refutation.events.iter().map(Event::candidate).collect();
        finder.rating = base.lengthened(2 * refutation.length());
        finder.remove(pattern, refutation.assumption().into(), || format!("If {}", describe(layout, refutation)))
    })
}

fn describe<C: CellSet>(layout: &Layout<C>, refutation: &Refutation) -> String {
    let events = refutation.events.iter().map(|event| {
        let Candidate { cell, digit } = event.candidate();
        match event {
            Event::Assumed(_) => format!("{cell} is {digit}, then"),
            Event::Naked(_) => format!("{cell} can only be {digit},"),
            Event::Hidden(_, house) => format!("the {digit} of {house} is in {cell},"),
            Event::Unfit(_, cage) => format!("{cell} is not {digit} by {},", layout.cages[*cage]),
            Event::Refuted(inner) => format!("{cell} is not {digit} (for if {}),", describe(layout, inner)),
        }
    });
    let end = match refutation.end {
        Contradiction::EmptyCell(cell) => format!("{cell} has no candidate left"),
        Contradiction::NoSum(cage) => format!("{} cannot be made up", layout.cages[cage]),
        Contradiction::NoPlace(digit, house) => format!("{house} has no place for {digit}"),
    };
    format!("{}{} {end}", events.format(" "), if refutation.events.len() > 1 { " and" } else { "" })
}
