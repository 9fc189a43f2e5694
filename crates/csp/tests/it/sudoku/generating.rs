//! The generator.

use crate::sudoku::plain;
use csp::sudoku::{self, Cell, Difficulty, Generator, Grid, Symmetry, Verdict};
use csp::{Budget, StopReason};
use std::collections::BTreeSet;

fn some(generator: Generator, count: usize) -> Vec<Grid> {
    generator.with_seed(11).puzzles_with(&Budget::default()).take(count).map(Result::unwrap).collect()
}

fn is_minimal(puzzle: &Grid) -> bool {
    puzzle.iter().all(|clue| {
        let mut fewer = *puzzle;
        fewer.set(clue.cell, None).unwrap();
        matches!(sudoku::solve(fewer), Verdict::Multiple(..))
    })
}

#[test]
fn puzzles_are_distinct_with_one_solution_each() {
    let puzzles = some(Generator::new(), 300);
    assert!(puzzles.iter().all(|&puzzle| sudoku::solve(puzzle).unique().is_some() && is_minimal(&puzzle)));
    assert_eq!(plain::solutions(&puzzles[0]).len(), 1);
    assert_eq!(puzzles.iter().collect::<BTreeSet<_>>().len(), 300);
}

#[test]
fn a_seed_fixes_the_puzzle() {
    let puzzle = Generator::new().with_seed(11).generate_with(&Budget::default()).found().unwrap();
    assert_eq!(puzzle.to_string(), "..2.8......31....24...7.16......5....8..69..........1..2....4.67..5..3....5..4..8");
}

#[test]
fn puzzles_have_the_chosen_difficulty() {
    for (difficulty, count) in Difficulty::ALL.into_iter().zip([20, 20, 10, 10, 1]) {
        for puzzle in some(Generator::new().with_difficulty(difficulty), count) {
            assert_eq!(sudoku::explain(puzzle).found().unwrap().rating().unwrap().difficulty(), difficulty);
        }
    }
    let easy = Generator::new().with_difficulty(Difficulty::Easy);
    assert!(some(easy, 5).iter().all(|puzzle| puzzle.iter().count() == 34));
    assert!(some(easy.with_minimal(true), 5).iter().all(is_minimal));
}

#[test]
fn puzzles_have_the_chosen_symmetry_and_are_minimal_on_request() {
    type Move = fn(u8, u8) -> (u8, u8);
    let (turn, mirror): (Move, Move) = (|r, c| (c, 10 - r), |r, c| (r, 10 - c));
    let cases: [(_, &[Move]); 5] = [
        (Symmetry::HalfTurn, &[|r, c| (10 - r, 10 - c)]),
        (Symmetry::QuarterTurn, &[turn]),
        (Symmetry::Mirror, &[mirror]),
        (Symmetry::Diagonal, &[|r, c| (c, r)]),
        (Symmetry::Full, &[turn, mirror]),
    ];
    for (symmetry, moves) in cases {
        assert_eq!(symmetry.to_string().parse(), Ok(symmetry));
        for minimal in [false, true] {
            for puzzle in some(Generator::new().with_symmetry(symmetry).with_minimal(minimal), 2) {
                let images =
                    puzzle.iter().flat_map(|clue| moves.iter().map(move |to| to(clue.cell.row(), clue.cell.column())));
                assert!(images.map(|(r, c)| Cell::new(r, c).unwrap()).all(|cell| puzzle.get(cell).is_some()));
                assert!(sudoku::solve(puzzle).unique().is_some() && (!minimal || is_minimal(&puzzle)));
            }
        }
    }
}

#[test]
fn a_stop_ends_the_puzzles() {
    let results: Vec<_> = Generator::new().puzzles_with(&Budget::default().with_work_limit(5)).collect();
    assert_eq!(results, [Err(StopReason::WorkLimit)]);
}

#[test]
fn a_sheet_has_every_clue_and_escapes_titles() {
    let puzzles = some(Generator::new(), 7);
    let sheet = sudoku::sheet_svg(puzzles.iter().map(|&puzzle| ("Tom & <Jo>", puzzle)));
    assert_eq!(sheet.matches("Tom &amp; &lt;Jo&gt;").count(), 7);
    assert_eq!(sheet.matches("<text").count(), 7 + puzzles.iter().flat_map(Grid::iter).count());
    assert!(sheet.contains("height=\"594mm\""));
}
