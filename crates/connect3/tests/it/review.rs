//! A review says only what minimax confirms, under any budget, and all of it under none.

use crate::book::made;
use crate::plain::{choices, minimax};
use connect3::{Board, Budget, Column, Game, Outcome, Rules, ScoreRange, Solver};
use proptest::prelude::{ProptestConfig, proptest};
use std::collections::HashMap;

/// The score of each legal move for its player, from the left.
pub fn move_scores(game: &Game, known: &mut HashMap<Board, (i32, u32)>) -> Vec<(Column, i32)> {
    let score = |column| {
        let mut next = game.clone();
        next.play(column).unwrap();
        (column, -minimax(&mut next, known).0)
    };
    game.legal_moves().map(score).collect()
}

pub fn holds(range: ScoreRange, score: i32) -> bool {
    (range.lower.get()..=range.upper.get()).contains(&score)
}

fn check(game: &Game, mut solver: Solver, work: u64, known: &mut HashMap<Board, (i32, u32)>) {
    let outcome = solver.review_with(game, &Budget::default().with_work_limit(work)).unwrap();
    let is_complete = outcome.is_found();
    let review = match outcome {
        Outcome::Stopped { partial, .. } => partial,
        outcome => outcome.found().unwrap(),
    };
    assert!(is_complete || work < u64::MAX);
    assert_eq!(is_complete, review.iter().all(|played| played.is_exact()));
    assert!(review.iter().map(|played| played.column()).eq(game.moves()));
    let mut position = Game::starting_with(game.rules(), game.first());
    for played in review {
        let scores = move_scores(&position, known);
        let best = scores.iter().map(|&(_, score)| score).max().unwrap();
        let score_of = |wanted| scores.iter().find(|&&(column, _)| column == wanted).unwrap().1;
        let score = score_of(played.column());
        assert!(holds(played.score(), score) && holds(played.best_score(), best), "{played}");
        assert_ne!(played.is_mistake(), Some(score.signum() == best.signum()), "{played}");
        assert!(played.best_columns().iter().all(|&column| score_of(column).signum() == best.signum()), "{played}");
        if played.is_exact() {
            let best_columns: Vec<_> = position.legal_moves().filter(|&column| score_of(column) == best).collect();
            assert_eq!(played.best_columns(), best_columns);
            assert_eq!(played.score().exact().map(|exact| exact.get()), Some(score));
            assert!(played.is_mistake().is_some());
        }
        position.play(played.column()).unwrap();
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(6))]

    #[test]
    fn reviews_agree_with_minimax(moves in choices(16)) {
        for rules in [Rules::new(4, 4, 3).unwrap(), Rules::new(4, 3, 4).unwrap()] {
            let (game, book, mut known) = (moves.play(rules), made(rules, 2), HashMap::new());
            for work in [0, 20, 300, u64::MAX] {
                check(&game, Solver::new(), work, &mut known);
                check(&game, Solver::new().with_book(book.clone()), work, &mut known);
            }
        }
    }
}

#[test]
fn a_result_without_its_distance_is_said_to_be_so() {
    let mut solver =
        Solver::new().with_book(connect3::Book::from_bytes(include_bytes!("frozen/version-1.book")).unwrap());
    let game = Game::from_moves(Rules::default(), "3").unwrap();
    let outcome = solver.review_with(&game, &Budget::default().with_work_limit(0)).unwrap();
    let Outcome::Stopped { partial, .. } = outcome else { panic!("the book has no exact score for this move") };
    let words = "1. White plays 3: White wins, though how soon is not known. Proved to keep the result: 2, 3, 4.";
    assert_eq!(partial[0].to_string(), words);
}
