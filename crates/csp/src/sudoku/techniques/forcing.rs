//! Forcing chains: trial and error, written down.

use super::finder::{Finder, Flow, Wanted};
use super::trial::{Contradiction, Event, Refutation, Trial};
use crate::sudoku::fast::verdict;
use crate::sudoku::sets::{Cells, Marks};
use crate::sudoku::{Candidate, Rating, Verdict};
use itertools::Itertools;
use std::cmp::Reverse;

/// The levels of forcing chains below the outermost. This bounds all recursion.
const MAX_NESTING: u8 = 3;

/// Nested chains are costly to find, so a hint is the shortest of only this many.
const NESTED_CHOICES: usize = 3;

/// Whether removing the candidate leaves a single.
fn is_decisive(marks: &Marks, Candidate { cell, digit }: Candidate) -> bool {
    marks.digits(cell).len() == 2 || cell.houses().iter().any(|house| (house.cells() & marks[digit]).len() == 2)
}

pub fn plain(finder: &mut Finder) -> Flow {
    let trial = Trial::new(finder.candidates);
    let mut found = Vec::new();
    for candidate in finder.marks.iter() {
        if let Ok(refutation) = trial.refute(candidate, 0, finder.meter)? {
            finder.hold(refutation.bytes())?;
            found.push(refutation);
        }
    }
    report(finder, trial, found)
}

pub fn nested(finder: &mut Finder) -> Flow {
    let trial = Trial::new(finder.candidates);
    let mut promising = Vec::new();
    for candidate in finder.marks.iter() {
        if let Err(implied) = trial.refute(candidate, 0, finder.meter)? {
            promising.push((candidate, is_decisive(&finder.marks, candidate), implied.len()));
        }
    }
    promising.sort_by_key(|&(_, is_decisive, implied)| Reverse((is_decisive, implied)));
    let (mut found, mut in_a_solution) = (Vec::new(), Marks::NONE);
    for nesting in 1..=MAX_NESTING {
        for &(candidate, ..) in &promising {
            if in_a_solution.contains(candidate) {
                continue;
            }
            // The fast solver only spares the search for a refutation that cannot exist; no proof rests on it.
            let mut domains = finder.candidates.domains();
            domains[candidate.cell.index()] = candidate.digit.into();
            match verdict(&domains, finder.meter)? {
                Verdict::Impossible => {
                    if let Ok(refutation) = trial.refute(candidate, nesting, finder.meter)? {
                        finder.hold(refutation.bytes())?;
                        found.push(refutation);
                    }
                }
                Verdict::Unique(solution) => in_a_solution |= solution.iter().collect(),
                Verdict::Multiple(one, other) => in_a_solution |= one.iter().chain(other.iter()).collect(),
            }
            if finder.wanted == Wanted::One && found.len() == NESTED_CHOICES {
                break;
            }
        }
        if !found.is_empty() {
            break;
        }
    }
    report(finder, trial, found)
}

/// Reports the shortest first, though a chain that leaves a single may be twice as long as one that does not.
fn report(finder: &mut Finder, trial: Trial, mut found: Vec<Refutation>) -> Flow {
    found.iter_mut().for_each(|refutation| _ = trial.trim(refutation));
    let assumed = |refutation: &Refutation| refutation.events[0].candidate();
    found.sort_by_cached_key(|chain| chain.length() * if is_decisive(&finder.marks, assumed(chain)) { 1 } else { 2 });
    let base = finder.rating;
    found.iter().try_for_each(|refutation| {
        let pattern: Marks = refutation.events.iter().map(Event::candidate).collect();
        // On the scale, chains on one digit start at 7.5 and the others at 8.5.
        let base = if pattern.digits(Cells::ALL).len() == 1 { base } else { base.max(Rating(85)) };
        finder.rating = base.lengthened(2 * refutation.length());
        finder.remove(pattern, assumed(refutation).into(), || format!("If {}", describe(refutation)))
    })
}

fn describe(refutation: &Refutation) -> String {
    let events = refutation.events.iter().map(|event| {
        let Candidate { cell, digit } = event.candidate();
        match event {
            Event::Assumed(_) => format!("{cell} is {digit}, then"),
            Event::Naked(_) => format!("{cell} can only be {digit},"),
            Event::Hidden(_, house) => format!("the {digit} of {house} is in {cell},"),
            Event::Refuted(inner) => format!("{cell} is not {digit} (for if {}),", describe(inner)),
        }
    });
    let end = match refutation.end {
        Contradiction::EmptyCell(cell) => format!("{cell} has no candidate left"),
        Contradiction::NoPlace(digit, house) => format!("{house} has no place for {digit}"),
    };
    format!("{}{} {end}", events.format(" "), if refutation.events.len() > 1 { " and" } else { "" })
}
