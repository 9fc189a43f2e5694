//! The specialised solver.

use crate::sudoku::{corpus, plain};
use csp::sudoku::{self, Candidates, Explainer, Game, Generator, Grid, Technique, Verdict};
use csp::{Budget, CancelToken, Count, StopReason};
use proptest::prelude::*;
use search_support::test_data;

fn verdicts(puzzles: &[Grid]) -> Vec<Verdict> {
    sudoku::solve_all_with(puzzles.iter().copied(), &Budget::default()).map(Result::unwrap).collect()
}

fn assert_agrees(verdict: Verdict, solutions: &[Grid]) {
    match verdict {
        Verdict::Impossible => assert_eq!(solutions, []),
        Verdict::Unique(solution) => assert_eq!(solutions, [solution]),
        Verdict::Multiple(a, b) => assert!(a != b && solutions.contains(&a) && solutions.contains(&b)),
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn it_agrees_with_plain_search_alone_and_in_a_batch(
        recipes in prop::collection::vec((any::<u64>(), 32..60usize, 0..4usize), 0..40),
    ) {
        let puzzles: Vec<_> = recipes.iter().map(|&(seed, clues, more)| plain::random_grid(seed, clues, more)).collect();
        let verdicts = verdicts(&puzzles);
        prop_assert_eq!(verdicts.len(), puzzles.len());
        for (&puzzle, verdict) in puzzles.iter().zip(verdicts) {
            let solutions = plain::solutions(&puzzle);
            assert_agrees(verdict, &solutions);
            assert_agrees(sudoku::solve(puzzle), &solutions);
            prop_assert_eq!(sudoku::count_with(puzzle, &Budget::default()), Count::Exact(solutions.len() as u64));
        }
    }

    #[test]
    fn it_keeps_to_pencil_marks(seed: u64) {
        let grid = plain::random_grid(seed, 34, 0);
        let solutions = plain::solutions(&grid);
        let erased = solutions[0].iter().find(|entry| grid.get(entry.cell).is_none()).unwrap();
        let mut candidates = Candidates::from(grid);
        prop_assert!(candidates.remove(erased));
        let left: Vec<_> = solutions.into_iter().filter(|other| other.get(erased.cell) != Some(erased.digit)).collect();
        assert_agrees(sudoku::solve(candidates), &left);
    }
}

#[test]
fn a_stop_ends_a_batch_or_a_count() {
    let cancel = CancelToken::new();
    cancel.cancel();
    let results: Vec<_> =
        sudoku::solve_all_with([Grid::default(); 3000], &Budget::default().with_cancel(cancel)).collect();
    assert_eq!(results, [Err(StopReason::Cancelled)]);
    let count = sudoku::count_with(Grid::default(), &Budget::default().with_work_limit(1000));
    assert!(matches!(count, Count::Stopped { reason: StopReason::WorkLimit, at_least: 100.. }), "{count}");
}

#[test]
#[ignore = "reads TEST_DATA"]
fn every_public_puzzle_gets_its_verdict() {
    let sets =
        [("top1465", 1465), ("17clue", 49_158), ("forum_hardest_1106", 375), ("forum_hardest_11plus_sample", 1951)];
    for (name, size) in sets {
        let puzzles = corpus(name);
        let solutions = verdicts(&puzzles).into_iter().map(|verdict| verdict.unique().unwrap());
        assert_eq!(solutions.zip(&puzzles).filter(|(solution, puzzle)| plain::solves(solution, puzzle)).count(), size);
    }
    let puzzles = corpus("multi_solution_sample");
    for (puzzle, verdict) in puzzles.iter().zip(verdicts(&puzzles)) {
        let Verdict::Multiple(a, b) = verdict else { panic!("{puzzle}: {verdict:?}") };
        assert!(a != b && plain::solves(&a, puzzle) && plain::solves(&b, puzzle));
    }
}

#[test]
#[ignore = "reads TEST_DATA"]
fn solution_counts_are_the_published_ones() {
    let text = test_data::read("corpus/sudoku/tdoku_solution_counts.txt");
    for line in text.lines() {
        let count = sudoku::count_with(line.parse::<Grid>().unwrap(), &Budget::default());
        assert_eq!(count.to_string(), line.split(':').nth(1).unwrap(), "{line}");
    }
    assert_eq!(text.lines().count(), 43);
}

#[test]
fn the_bare_names_give_what_their_twins_do() {
    let (puzzle, budget) = (sudoku::samples().nth(20).unwrap().1, Budget::default());
    let (explainer, generator, candidates) = (Explainer::new(), Generator::new(), Candidates::from(puzzle));
    assert_eq!(sudoku::solve_with(puzzle, &budget), Ok(sudoku::solve(puzzle)));
    assert!(sudoku::solve_all([puzzle], &budget).eq(sudoku::solve_all_with([puzzle], &budget)));
    assert_eq!(sudoku::count(puzzle, &budget), Count::Exact(1));
    assert_eq!(explainer.explain(puzzle, &budget), sudoku::explain_with(puzzle, &budget));
    assert_eq!(explainer.next_step(&candidates, &budget), explainer.next_step_with(&candidates, &budget));
    assert_eq!(generator.generate(&budget), generator.generate_with(&budget));
    assert_eq!(generator.puzzles(&budget).nth(5), generator.puzzles_with(&budget).nth(5));
    assert_eq!(Technique::Aic.instances(&candidates, &budget), Technique::Aic.instances_with(&candidates, &budget));
    let game = Game::new(puzzle).unwrap();
    assert_eq!(explainer.hint(&game, &budget), game.hint_with(&budget));
}
