//! Hints for a player.

use csp::sudoku::{self, Candidate, Cell, Digit, Game, GivenCell, Grid, Hint, NotUnique};

#[test]
fn hints_alone_finish_a_game() {
    let (_, puzzle) = sudoku::samples().nth(30).unwrap();
    let mut game = Game::new(puzzle).unwrap();
    while let Some(Hint::Step(step)) = game.hint() {
        game.apply(&step);
    }
    assert_eq!((game.hint(), game.givens()), (None, &puzzle));
    assert_eq!(Some(*game.candidates().grid()), sudoku::solve(puzzle).unique());
}

#[test]
fn a_hint_first_points_out_a_wrong_entry_and_then_a_wrong_erasure() {
    let (_, puzzle) = sudoku::samples().next().unwrap();
    let solution = sudoku::solve(puzzle).unique().unwrap();
    let open: Vec<_> = solution.iter().filter(|right| puzzle.get(right.cell).is_none()).collect();
    let mut game = Game::new(puzzle).unwrap();
    game.erase(open[0]);
    // Some of these clash with a given, and some do not.
    for digit in Digit::all().filter(|&digit| digit != open[1].digit) {
        game.enter(open[1].cell, Some(digit)).unwrap();
        assert_eq!(game.hint(), Some(Hint::WrongEntry(Candidate { digit, ..open[1] })));
    }
    game.enter(open[1].cell, None).unwrap();
    assert_eq!(game.hint(), Some(Hint::WronglyErased(open[0])));
    assert_eq!((game.entries().count(), game.erasures().collect()), (0, vec![open[0]]));
    game.restore(open[0]);
    assert_eq!(game, Game::new(puzzle).unwrap());

    game.erase(open[0]);
    game.enter(open[0].cell, Some(open[0].digit)).unwrap();
    assert!(matches!(game.hint(), Some(Hint::Step(_))));
}

#[test]
fn givens_must_be_a_puzzle_and_cannot_be_changed() {
    let (_, puzzle) = sudoku::samples().next().unwrap();
    let (given, mut game) = (puzzle.iter().next().unwrap().cell, Game::new(puzzle).unwrap());
    assert_eq!(game.enter(given, Digit::new(1)), Err(GivenCell(given)));
    assert_eq!(game.entry(given), None);
    assert_eq!(Game::new(Grid::default()), Err(NotUnique::Multiple));
    let cornered = format!("{:.<81}", "12345678.........9").parse().unwrap();
    assert_eq!(Game::new(cornered), Err(NotUnique::Impossible));
    assert_eq!([Cell::new(0, 1), Cell::new(1, 10)], [None; 2]);
}

#[test]
fn absurd_arguments_are_refused_or_harmless() {
    assert_eq!([Cell::new(u8::MAX, u8::MAX), Cell::new(0, 0)], [None; 2]);
    assert_eq!(Digit::new(u8::MAX), None);

    // A step of one puzzle, taken in a finished grid, changes nothing.
    let (_, puzzle) = sudoku::samples().next().unwrap();
    let path = sudoku::explain(puzzle).found().unwrap();
    let mut finished = path.end().clone();
    finished.apply(&path.steps()[0]);
    assert_eq!(&finished, path.end());
    assert!(path.steps()[0].to_svg(&finished).ends_with("</svg>\n"));
    assert!(sudoku::sheet_svg(Vec::<(String, Grid)>::new()).contains("height=\"297mm\""));
}
