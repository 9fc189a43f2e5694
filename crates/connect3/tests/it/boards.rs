//! Notations, and reachability.

use crate::plain;
use connect3::{Board, Budget, Colour, Game, Reach, Rules};
use proptest::prelude::*;
use std::collections::HashSet;

#[test]
fn just_the_boards_of_games_are_reached() {
    for (width, height, connect) in [(3, 3, 3), (3, 3, 2), (2, 4, 3), (5, 2, 3), (2, 2, 1)] {
        let rules = Rules::new(width, height, connect).unwrap();
        let mut reached = [HashSet::new(), HashSet::new()];
        plain::visit(&mut Game::new(rules), &mut reached[0]);
        plain::visit(&mut Game::starting_with(rules, Colour::Black), &mut reached[1]);
        for board in plain::all_boards(rules) {
            let [white, black] = [0, 1].map(|first| reached[first].contains(&board));
            for (first, expected) in
                [(Some(Colour::White), white), (Some(Colour::Black), black), (None, white || black)]
            {
                match board.reach_with(first, &Budget::default()) {
                    Reach::Reached(game) => {
                        assert!(expected && *game.board() == board && first.is_none_or(|first| first == game.first()))
                    }
                    Reach::Unreachable(connect3::Obstacle::NoOrder) => {
                        let endless =
                            Board::from_picture(16, &board.to_string()).unwrap().reach_with(first, &Budget::default());
                        assert!(!expected && matches!(endless, Reach::Unreachable(_)), "{board}");
                    }
                    other => assert!(!expected && matches!(other, Reach::Unreachable(_)), "{board}{other:?}"),
                }
            }
        }
    }
}

#[test]
fn each_obstacle_is_named() {
    for (picture, reason) in [
        (".W./B..", "the disc in column 2, row 2 from the bottom, has nothing under it"),
        ("WW.", "White has 2 discs and Black 0, which taking turns from the first player cannot give"),
        ("BBB/WWW", "both players have a line, but the first line ends the game"),
        ("...../.B.../WB.../WB.WW", "Black has a line, but White moved last"),
        ("BB./WWW/WBB/BWB/WWB", "both players have a line, but the first line ends the game"),
        ("B.../W.../W.../W.BB", "White had already won before the last move"),
        ("B/B/W/W", "the discs cannot be played in any order that takes turns"),
        ("..B./.BB./.WWW", "White has a line, but Black moved last"),
    ] {
        let Reach::Unreachable(obstacle) =
            Board::from_picture(3, picture).unwrap().reach_with(None, &Budget::default())
        else {
            panic!("{picture}")
        };
        assert_eq!(obstacle.to_string(), reason);
    }
}

#[test]
fn an_obstacle_in_the_opening_is_found_quickly() {
    let picture = "BBBWWWWBBB/BBWWWWBBWB/BBBBBBWBBB/BBBBBWWBWB/BBWBWWBBBB/BBWWWBBBBW/WWWWWWWWWW/WWWWWWWWWW";
    let reach = Board::from_picture(11, picture).unwrap().reach_with(None, &Budget::default().with_work_limit(100_000));
    assert_eq!(reach, Reach::Unreachable(connect3::Obstacle::NoOrder));
}

#[test]
fn a_cell_can_be_set_to_anything() {
    let mut board = Board::from_picture(3, "../W.").unwrap();
    let [top, bottom, outside] = [1, 0, 2].map(|row| connect3::Cell { column: connect3::Column::new(0), row });
    assert!(board.set(top, Some(Colour::White)) && board.set(top, Some(Colour::Black)) && board.set(bottom, None));
    assert!(!board.set(outside, Some(Colour::White)));
    assert_eq!(board.to_letters(), "BEEE");
}

#[test]
fn bad_text_names_the_place_and_the_cause() {
    let word = |text| Game::from_word(Rules::default(), text).unwrap_err().to_string();
    assert_eq!(word("W0 B5"), "line 1, column 4: move 2: expected W or B and a column from 0 to 4, but found \"B5\"");
    assert_eq!(word("W0B0W0B0W0"), "line 1, column 9: move 5: that column is full");
    assert_eq!(word("W0B0W1B1W2W3"), "line 1, column 11: move 6: White has already won");
    let picture = |text| Board::from_picture(3, text).unwrap_err().to_string();
    assert_eq!(picture("...\n.x."), "line 2, column 2: expected W, B, or E or . for an empty cell, but found 'x'");
    assert_eq!(picture("...\n.."), "line 2, column 1: expected 3 cells, but found 2");
    assert_eq!(picture(""), "the picture has no cells");
    assert_eq!(Board::from_picture(3, "\u{feff}| w | . |\r\n\r\n| b | e |\r\n").unwrap().to_letters(), "WEBE");
}

#[test]
fn the_picture_marks_the_winning_line() {
    let svg = Game::from_moves(Rules::default(), "11223").unwrap().to_svg();
    assert_eq!((svg.matches("r=\"26\"").count(), svg.matches("r=\"8\"").count()), (5, 3));
}

proptest! {
    #[test]
    fn any_game_is_written_read_and_reached((width, height, connect) in (1..17u32, 1..17u32, 1..9u32), choices in plain::choices(256)) {
        let rules = Rules::new(width, height, connect).unwrap();
        let game = choices.play(rules);
        // The empty word does not show who starts.
        prop_assume!(game.ply() > 0);
        let board = *game.board();
        prop_assert_eq!(&Game::from_word(rules, &game.to_word().to_lowercase()).unwrap(), &game);
        prop_assert_eq!(Board::from_letters(rules, &board.to_letters()), Ok(board));
        prop_assert_eq!(Board::from_picture(connect, &board.to_string()), Ok(board));
        let reach = board.reach_with(Some(game.first()), &Budget::default().with_work_limit(200_000));
        prop_assert!(matches!(&reach, Reach::Reached(found) if *found.board() == board), "{:?}", reach);
        #[cfg(feature = "serde")]
        {
            let json = serde_json::to_string(&(&game, board)).unwrap();
            prop_assert_eq!(serde_json::from_str::<(Game, Board)>(&json).unwrap(), (game, board));
        }
    }

    #[test]
    fn any_text_is_read_or_refused(text in "[WBwE.,/ \n0-9é-]{0,40}") {
        if let Ok(game) = Game::from_word(Rules::default(), &text).or_else(|_| Game::from_moves(Rules::default(), &text)) {
            prop_assert!(game.ply() as usize <= text.len());
        }
        if let Ok(board) = Board::from_picture(3, &text) {
            prop_assert_eq!(board.count(Colour::White) as usize, text.matches(['W', 'w']).count());
        }
    }
}
