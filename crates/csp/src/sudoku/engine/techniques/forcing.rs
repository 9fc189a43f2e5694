//! Forcing chains: trial and error, written down.
//!
//! A candidate is false if assuming it leads to a contradiction. A plain chain follows singles alone. A nested one may
//! refute other candidates on the way, and is tried only for those that no plain chain refutes.

use super::finder::{Finder, Flow, Wanted};
use super::trial::{Attempt, Contradiction, Event, Refutation, Trial};
use crate::sudoku::engine::fast::solve::{Verdict, verdict};
use crate::sudoku::model::cell::Candidate;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::rating::Rating;
use crate::sudoku::model::sets::Cells;
use itertools::Itertools;
use search_support::StopReason;
use std::cmp::Reverse;

/// The levels of forcing chains below the outermost. This bounds all recursion.
const MAX_NESTING: u8 = 3;

/// Nested chains are costly to find, so a hint is the shortest of only this many.
const NESTED_CHOICES: usize = 3;

/// On the scale, chains on one digit start at 7.5 and the others here.
const SEVERAL_DIGITS: Rating = Rating(85);

/// Whether removing the candidate leaves a single.
fn is_decisive(marks: &Marks, Candidate { cell, digit }: Candidate) -> bool {
    marks.digits(cell).len() == 2 || cell.houses().iter().any(|house| (house.cells() & marks[digit]).len() == 2)
}

pub fn plain(finder: &mut Finder) -> Flow {
    let trial = Trial::new(finder.candidates);
    let mut found = Vec::new();
    for candidate in finder.marks.iter() {
        if let Attempt::Refuted(refutation) = trial.refute(candidate, 0, finder.meter)? {
            finder.hold(refutation.bytes())?;
            found.push(refutation);
        }
    }
    report(finder, trial, found)
}

pub fn nested(finder: &mut Finder) -> Flow {
    let trial = Trial::new(finder.candidates);
    let promising = most_promising_first(finder, trial)?;
    let (mut found, mut in_a_solution) = (Vec::new(), Marks::NONE);
    for nesting in 1..=MAX_NESTING {
        for &candidate in &promising {
            if in_a_solution.contains(candidate) {
                continue;
            }
            // The fast solver only spares the search for a refutation that cannot exist; no proof rests on it.
            let mut domains = finder.candidates.domains();
            domains[candidate.cell.index()] = candidate.digit.into();
            match verdict(&domains, finder.meter)? {
                Verdict::Impossible => {
                    if let Attempt::Refuted(refutation) = trial.refute(candidate, nesting, finder.meter)? {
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

/// The candidates that no plain chain refutes: first those whose removal leaves a single, then those that imply most.
fn most_promising_first(finder: &mut Finder, trial: Trial) -> Result<Vec<Candidate>, StopReason> {
    let mut survivors = Vec::new();
    for candidate in finder.marks.iter() {
        if let Attempt::Survived(implied) = trial.refute(candidate, 0, finder.meter)? {
            let promise = (is_decisive(&finder.marks, candidate), implied.len());
            survivors.push((candidate, promise));
        }
    }
    survivors.sort_by_key(|&(_, promise)| Reverse(promise));
    Ok(survivors.into_iter().map(|(candidate, _)| candidate).collect())
}

/// Reports the shortest first, though a chain that leaves a single may be twice as long as one that does not.
fn report(finder: &mut Finder, trial: Trial, mut found: Vec<Refutation>) -> Flow {
    for refutation in &mut found {
        trial.trim(refutation);
    }
    found.sort_by_cached_key(|chain| {
        chain.length() * if is_decisive(&finder.marks, chain.assumption()) { 1 } else { 2 }
    });
    let base = finder.rating;
    found.iter().try_for_each(|refutation| {
        let pattern: Marks = refutation.events.iter().map(Event::candidate).collect();
        let base = if pattern.digits(Cells::ALL).len() == 1 { base } else { base.max(SEVERAL_DIGITS) };
        finder.rating = base.lengthened(2 * refutation.length());
        finder.remove(pattern, refutation.assumption().into(), || format!("If {}", describe(refutation)))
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
