//! The cases of HoDoKu's regression library, by Bernhard Hobiger.

use csp::Budget;
use csp::sudoku::{Candidate, Candidates, Cell, Digit, Grid, Step, Technique};
use search_support::test_data;
use std::collections::{BTreeMap, BTreeSet};

/// How our instances compare with a case's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rule {
    /// One gives exactly that result.
    Exact,
    /// A loop gives that result, and also removes wrong candidates from its own cells, which the library leaves.
    Stronger,
    /// The case is of a technique that we do not offer by itself, as it is one or more instances of those we do:
    /// between them, ours remove all that it does.
    Covered,
}

fn counterpart(code: &str) -> Option<(Vec<Technique>, Rule)> {
    use Technique::*;
    let (number, variant) = code.split_once('-').unwrap_or((code, ""));
    let exact = match (number, variant) {
        ("0000", _) => FullHouse,
        ("0002", _) => HiddenSingle,
        ("0003", _) => NakedSingle,
        ("0100", _) => Pointing,
        ("0101", _) => Claiming,
        ("0110" | "0200", _) => NakedPair,
        ("0111" | "0201", _) => NakedTriple,
        ("0202", _) => NakedQuad,
        ("0210", _) => HiddenPair,
        ("0211", _) => HiddenTriple,
        ("0212", _) => HiddenQuad,
        ("0300", _) => XWing,
        ("0301", _) => Swordfish,
        ("0302", _) => Jellyfish,
        ("0310", _) => FinnedXWing,
        ("0311", _) => FinnedSwordfish,
        ("0312", _) => FinnedJellyfish,
        ("0320", _) => SashimiXWing,
        ("0321", _) => SashimiSwordfish,
        ("0322", _) => SashimiJellyfish,
        ("0400", _) => Skyscraper,
        ("0401", _) => TwoStringKite,
        ("0402", _) => EmptyRectangle,
        ("0403", _) => TurbotFish,
        ("0500" | "0501", _) => SimpleColouring,
        ("0502" | "0503", _) => MultiColouring,
        ("0600" | "0601" | "0602" | "0603" | "0604" | "0605", _) => UniqueRectangle,
        ("0606", _) => HiddenRectangle,
        ("0610", _) => Bug,
        ("0701", _) => XChain,
        ("0702", _) => XyChain,
        ("0706" | "0708", _) | ("0707", "1") => Aic,
        ("0709" | "0710", "1") | ("0711", "1" | "2") => GroupedAic,
        ("0709", "2") | ("0710", "3") | ("0711", "3" | "4") => AlsAic,
        ("0800", _) => XyWing,
        ("0801", _) => XyzWing,
        ("0803", _) => WWing,
        ("0901", _) => AlsXz,
        ("0902", _) => AlsXyWing,
        ("0903", _) => AlsChain,
        _ => {
            let general = match (number, variant) {
                ("03111" | "03211", _) => return Some((vec![FinnedSwordfish, SashimiSwordfish], Rule::Covered)),
                ("03121" | "03221", _) => return Some((vec![FinnedJellyfish, SashimiJellyfish], Rule::Covered)),
                ("0404", _) => TwoStringKite,
                ("0405", _) => EmptyRectangle,
                ("0703", _) => XyChain,
                ("0707", _) => Aic,
                ("0710", "2") => GroupedAic,
                ("0710", _) => AlsAic,
                _ => return None,
            };
            return Some((vec![general], Rule::Covered));
        }
    };
    Some((vec![exact], Rule::Exact))
}

fn triples(text: &str) -> impl Iterator<Item = Candidate> {
    text.split_whitespace().map(|triple| {
        let [digit, row, column] = [0, 1, 2].map(|at| triple.as_bytes()[at] - b'0');
        Candidate { cell: Cell::new(row, column).unwrap(), digit: Digit::new(digit).unwrap() }
    })
}

/// The library writes some placements as the removal of the cell's other candidates.
fn results(step: &Step, candidates: &Candidates) -> [BTreeSet<Candidate>; 2] {
    let others = |placed: Candidate| {
        let all = candidates.at(placed.cell).map(move |digit| Candidate { digit, ..placed });
        all.filter(move |&other| other != placed)
    };
    [step.removed().chain(step.placed().into_iter().flat_map(others)).collect(), step.placed().into_iter().collect()]
}

#[test]
#[ignore = "reads TEST_DATA"]
fn the_cases_of_our_techniques_pass() {
    let text = test_data::read("corpus/sudoku/reglib-1.3.txt");
    let (mut passed, mut failed) = (BTreeMap::new(), Vec::new());
    for line in text.lines().filter(|line| line.starts_with(':')) {
        let fields: Vec<_> = line.split(':').collect();
        let Some((techniques, mut rule)) = counterpart(fields[1]) else { continue };
        let grid: Grid = fields[3].replace('+', "").parse().unwrap();
        let mut candidates = Candidates::from(grid);
        triples(fields[4]).for_each(|deleted| _ = candidates.remove(deleted));
        let steps: Vec<_> =
            techniques.iter().flat_map(|it| it.instances_with(&candidates, &Budget::default()).unwrap()).collect();
        let solution = csp::sudoku::solve(grid).unique().unwrap();
        steps.iter().for_each(|step| crate::sudoku::assert_sound(step, &candidates, &solution));

        let [removed, placed]: [BTreeSet<_>; 2] = [5, 6].map(|at| triples(fields[at]).collect());
        let ours: Vec<_> = steps.iter().map(|step| results(step, &candidates)).collect();
        let is_covered = removed.iter().all(|candidate| ours.iter().any(|[ours, _]| ours.contains(candidate)));
        let mut is_found = match rule {
            Rule::Exact if placed.is_empty() => ours.iter().any(|[ours, _]| *ours == removed),
            Rule::Exact => ours.iter().any(|[_, ours]| *ours == placed),
            _ => is_covered,
        };
        let is_stronger = |step: &Step| {
            let is_own = |extra: &Candidate| step.pattern().any(|part| part.cell == extra.cell);
            let ours: BTreeSet<_> = step.removed().collect();
            step.text().contains("loop") && ours.is_superset(&removed) && ours.difference(&removed).all(is_own)
        };
        if !is_found && steps.iter().any(is_stronger) {
            (is_found, rule) = (true, Rule::Stronger);
        }
        if is_found != fields[1].ends_with("-x") {
            *passed.entry(rule).or_insert(0) += 1;
        } else {
            failed.push((fields[1], fields[2]));
        }
    }
    // The one case that we miss: a loop through almost locked sets.
    assert_eq!(failed, [("0709-2", "236")]);
    assert_eq!(passed, [(Rule::Exact, 889), (Rule::Stronger, 5), (Rule::Covered, 86)].into());
}
