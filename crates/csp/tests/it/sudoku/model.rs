//! Sudoku as a model for the general solver.

use crate::sudoku::plain;
use csp::sudoku::{Grid, ShapeError, SudokuModel};
use csp::{Budget, Constraint, Inference, Search, VariableOrder, Waterfall};
use search_support::test_data;
use std::collections::BTreeSet;

pub fn guesses(sudoku: &SudokuModel, puzzle: &Grid, order: VariableOrder, waterfall: Waterfall) -> u64 {
    let solver = sudoku.model().solver().with_search(Search::Backtracking(Inference::ForwardChecking));
    let solver = solver.with_variable_order(order).with_waterfall(waterfall);
    let mut solver = solver.with_initial(sudoku.clues(puzzle).unwrap()).unwrap();
    let solution = solver.solve(&Budget::default()).found().unwrap();
    assert!(plain::solves(&sudoku.grid(&solution).unwrap(), puzzle));
    solver.statistics().guesses
}

#[test]
fn the_model_has_972_binary_constraints_over_810_pairs() {
    let sudoku = SudokuModel::default();
    let scopes: Vec<_> = sudoku.model().constraints().map(|(_, constraint)| constraint.variables()).collect();
    assert_eq!((sudoku.model().variables().len(), scopes.len()), (81, 972));
    assert!(scopes.iter().all(|scope| scope.len() == 2));
    assert_eq!(scopes.iter().collect::<BTreeSet<_>>().len(), 810);
}

#[test]
fn other_shapes_of_box_are_solved() {
    for (height, width) in [(1, 1), (2, 2), (2, 3), (3, 2), (4, 4)] {
        let (sudoku, side) = (SudokuModel::new(height, width).unwrap(), height * width);
        let values = sudoku.model().solve().found().unwrap().values(sudoku.variables());
        let houses = |at: usize| [(0, at / side), (1, at % side), (2, at / side / height * side + at % side / width)];
        let entries = values.iter().enumerate().flat_map(|(at, value)| houses(at).map(|house| (house, value)));
        assert_eq!(entries.collect::<BTreeSet<_>>().len(), 3 * side * side);
        assert_eq!(sudoku.clues(&Grid::default()), Err(ShapeError::NotClassic));
    }
    for (height, width) in [(0, 3), (9, 9), (usize::MAX, 2)] {
        assert_eq!(SudokuModel::new(height, width).err(), Some(ShapeError::Size));
    }
}

#[test]
fn a_killer_cage_and_a_diagonal_hold_in_the_solution() {
    let mut sudoku = SudokuModel::default();
    let cells = sudoku.variables().to_vec();
    sudoku.post((cells[1] + cells[2] + cells[3]).equals(24)).unwrap();
    sudoku.post(Constraint::all_different(cells.iter().copied().step_by(10))).unwrap();
    let values = sudoku.model().solve().found().unwrap().values(&cells);
    assert_eq!(values[1..4].iter().sum::<i64>(), 24);
    assert_eq!(values.iter().step_by(10).collect::<BTreeSet<_>>().len(), 9);
}

#[test]
#[ignore = "reads TEST_DATA"]
fn guess_counts_equal_the_reference() {
    let (sudoku, text) = (SudokuModel::default(), test_data::read("reference/sudoku-guesses.tsv"));
    for line in text.lines().skip(1) {
        let expected: Vec<u64> = line.split('\t').skip(1).map(|count| count.parse().unwrap()).collect();
        let count = |order| guesses(&sudoku, &line.parse().unwrap(), order, Waterfall::new());
        assert_eq!([count(VariableOrder::First), count(VariableOrder::SmallestDomain)], expected[..], "{line}");
    }
    assert_eq!(text.lines().count(), 157);
}
