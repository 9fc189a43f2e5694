//! Playing and undoing, against a plain test for lines.

use crate::plain;
use connect3::{Column, Game, Rules, RulesError, State};
use proptest::prelude::*;

proptest! {
    #[test]
    fn play_follows_the_rules(
        (width, height, connect) in (1..17u32, 1..17u32, 1..7u32),
        columns in prop::collection::vec(0..17u8, 0..300),
    ) {
        let rules = Rules::new(width, height, connect).unwrap();
        let mut game = Game::new(rules);
        for column in columns.into_iter().map(Column::new) {
            let before = game.clone();
            let played = game.play(column);
            prop_assert_eq!(played.is_ok(), before.legal_moves().any(|legal| legal == column));
            let mut undone = game.clone();
            if played.is_ok() {
                let mover = before.to_move();
                prop_assert_eq!(game.state() == State::Won(mover), plain::has_line(game.board(), mover));
                prop_assert_eq!(undone.undo(), Some(column));
            }
            prop_assert_eq!(undone, before);
        }
        prop_assert_eq!(Game::from_moves(rules, &game.to_moves()), Ok(game));
    }
}

#[test]
fn bad_games_name_the_move_and_the_cause() {
    for (moves, message) in [
        ("112234", "line 1, column 6: move 6: White has already won"),
        ("1,1,1,1,1", "line 1, column 9: move 5: that column is full"),
        ("10", "line 1, column 2: move 2: expected a column from 1 to 5, but found \"0\""),
        ("6", "line 1, column 1: move 1: expected a column from 1 to 5, but found \"6\""),
        ("1é", "line 1, column 2: move 2: expected a column from 1 to 5, but found \"é\""),
    ] {
        assert_eq!(Game::from_moves(Rules::default(), moves).unwrap_err().to_string(), message);
    }
    assert_eq!(Rules::new(17, 4, 3), Err(RulesError::Width(17)));
    assert_eq!(Rules::new(5, 4, 0), Err(RulesError::Connect(0)));
}
