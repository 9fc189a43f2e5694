//! The solver and the counts, against plain minimax and plain search.

use crate::plain;
use connect3::{
    Budget, Colour, Count, Game, Outcome, Rules, Solver, StopReason, Tablebase, count_positions_with, solve,
};
use proptest::prelude::*;
use std::collections::{HashMap, HashSet};

fn assert_matches_minimax(mut game: Game, mut solver: Solver) {
    let (mut known, budget) = (HashMap::new(), Budget::default());
    let value = solver.solve_with(&game, &budget).unwrap().found().unwrap();
    assert_eq!((value.score().get(), value.last_ply()), plain::minimax(&mut game, &mut known), "{game:?}");
    assert_eq!(solver.winner_with(&game, &budget), Ok(Outcome::Found(value.winner())));
    let mut played = game.clone();
    for column in solver.best_line_with(&game, &budget).unwrap().found().unwrap() {
        played.play(column).unwrap();
        let (score, last_ply) = plain::minimax(&mut played, &mut known);
        assert_eq!(
            (if played.to_move() == game.to_move() { score } else { -score }, last_ply),
            (value.score().get(), value.last_ply())
        );
    }
    assert_eq!(played.ply(), value.last_ply());
    let moves = solver.analyse_with(&game, &budget).unwrap().found().unwrap();
    assert!(moves.iter().map(|(column, _)| *column).eq(game.legal_moves()));
    for (column, value) in moves {
        game.play(column).unwrap();
        assert_eq!((-value.score().get(), value.last_ply()), plain::minimax(&mut game, &mut known), "{game:?}");
        game.undo();
    }
}

proptest! {
    #[test]
    fn values_equal_minimax_on_any_board(
        (width, height) in prop_oneof![(1..7u32, 1..7u32), (1..17u32, 1..17u32)],
        connect in 1..8u32,
        empty in 0..12u32,
        table_size in prop_oneof![0..2000usize, Just(1 << 20)],
        first in prop::sample::select(&[Colour::White, Colour::Black][..]),
        seed: u64,
    ) {
        let mut game = Game::starting_with(Rules::new(width, height.min(128 / width - 1), connect).unwrap(), first);
        // With a line of one or two, games are too short to fill the board, and so quick to search anyway.
        prop_assume!(connect <= 2 && width <= 3 && height <= 4 || connect > 2 && plain::fill(&mut game, empty, seed));
        assert_matches_minimax(game, Solver::new().with_table_size(table_size));
    }

    #[test]
    fn counts_equal_a_plain_search(width in 1..5u32, height in 1..17u32, connect in 1..5u32) {
        let rules = Rules::new(width, height.min(if width == 1 { 16 } else { 9 / width }), connect).unwrap();
        let mut seen = HashSet::new();
        plain::visit(&mut Game::new(rules), &mut seen);
        prop_assert_eq!(count_positions_with(rules, &Budget::default()), Ok(Count::Exact(seen.len() as u64)));
    }

    #[test]
    fn a_stopped_search_bounds_the_score_and_can_go_on(work in 0..12u64) {
        let (game, mut solver) = (Game::new(Rules::default()), Solver::new());
        let outcome = solver.solve_with(&game, &Budget::default().with_work_limit(work)).unwrap();
        let Outcome::Stopped { reason: StopReason::WorkLimit, partial } = outcome else { panic!("{outcome:?}") };
        prop_assert!((partial.lower.get()..=partial.upper.get()).contains(&6));
        let moves = solver.analyse_with(&game, &Budget::default()).unwrap().found().unwrap();
        prop_assert!(moves[usize::from(partial.best_move.index())].1.score() >= partial.lower);
        prop_assert_eq!(solver.solve_with(&game, &Budget::default()).unwrap().found().unwrap().score().get(), 6);
    }
}

#[test]
fn boards_at_the_ends_of_a_word_equal_minimax() {
    for (width, height) in [(7, 8), (8, 7), (9, 8), (8, 15), (16, 7)] {
        for seed in 0..8 {
            let mut game = Game::new(Rules::new(width, height, if width * height > 100 { 5 } else { 4 }).unwrap());
            assert!(plain::fill(&mut game, 11, seed), "{width}x{height}, seed {seed}");
            assert_matches_minimax(game, Solver::new());
        }
    }
}

#[test]
fn a_stopped_analysis_bounds_every_move_and_solves_the_easy_ones() {
    let game = Game::from_moves(Rules::CONNECT_FOUR, "4455").unwrap();
    let outcome = Solver::new().analyse_with(&game, &Budget::default().with_work_limit(200_000)).unwrap();
    let Outcome::Stopped { reason: StopReason::WorkLimit, partial } = outcome else { panic!("{outcome:?}") };
    assert!(partial.iter().map(|bounds| bounds.best_move).eq(game.legal_moves()));
    assert_eq!([2, 5].map(|at| (partial[at].lower.get(), partial[at].upper.get())), [(18, 18); 2]);
    assert!(partial[0].lower < partial[0].upper && partial[0].upper.get() < 18);
}

#[test]
fn one_solver_serves_several_rules() {
    let mut solver = Solver::new();
    for (connect, score) in [(3, 4), (4, 0), (3, 4)] {
        let game = Game::new(Rules::new(4, 4, connect).unwrap());
        assert_eq!(solver.solve_with(&game, &Budget::default()).unwrap().found().unwrap().score().get(), score);
    }
}

#[test]
fn values_say_who_wins_and_how_soon() {
    for (moves, words) in [
        ("1122", "White wins in 1 move, on ply 5"),
        ("223", "White wins in 1 move, on ply 5"),
        ("1", "Black wins in 6 moves, on ply 12"),
        ("11223", "White has won"),
    ] {
        let game = Game::from_moves(Rules::default(), moves).unwrap();
        assert_eq!(solve(&game).unwrap().found().unwrap().to_string(), words);
    }
}

#[test]
fn searches_refuse_large_boards_and_respect_memory() {
    let large = Rules::new(16, 8, 4).unwrap();
    assert!(solve(&Game::new(large)).unwrap_err().to_string().contains("16x8 is too large"));
    assert!(count_positions_with(large, &Budget::default()).is_err());
    let count = count_positions_with(Rules::CONNECT_FOUR, &Budget::default().with_memory_limit(1 << 20));
    assert!(matches!(count, Ok(Count::Stopped { reason: StopReason::MemoryLimit, at_least: 1000.. })));
}

/// One table serves all the positions of a game, so a key that merged two different values would show.
#[test]
fn whole_games_equal_the_tablebase() {
    for (width, height, connect) in [
        (4, 4, 3),
        (4, 4, 4),
        (5, 3, 4),
        (3, 5, 3),
        (3, 5, 4),
        (7, 2, 3),
        (6, 2, 4),
        (10, 1, 3),
        (3, 3, 2),
        (2, 2, 1),
        (5, 3, 5),
    ] {
        let (rules, budget, mut solver) =
            (Rules::new(width, height, connect).unwrap(), Budget::default(), Solver::new());
        let table = Tablebase::build_with(rules, &budget).unwrap().found().unwrap();
        let (mut pending, mut seen) = (vec![Game::new(rules)], HashSet::new());
        while let Some(game) = pending.pop() {
            assert_eq!(
                solver.solve_with(&game, &budget).unwrap().found(),
                table.value(&game),
                "{rules}: {}",
                game.to_moves()
            );
            for column in game.legal_moves() {
                let mut next = game.clone();
                next.play(column).unwrap();
                pending.extend(seen.insert(*next.board()).then_some(next));
            }
        }
        assert_eq!(seen.len() + 1, table.positions(Colour::White).len());
    }
}

#[cfg(feature = "parallel")]
#[test]
fn threads_agree_and_stop() {
    let (game, budget) = (Game::from_moves(Rules::new(6, 5, 4).unwrap(), "3").unwrap(), Budget::default());
    let expected = Solver::new().analyse_with(&game, &budget).unwrap();
    for (threads, table_size) in [(2, 1 << 26), (3, 1 << 20)] {
        assert_eq!(
            Solver::new().with_threads(threads).with_table_size(table_size).analyse_with(&game, &budget).unwrap(),
            expected
        );
    }
    let stopped =
        Solver::new().with_threads(2).solve_with(&Game::new(Rules::CONNECT_FOUR), &budget.with_work_limit(200_000));
    assert_eq!(stopped.unwrap().stop_reason(), Some(StopReason::WorkLimit));
}
