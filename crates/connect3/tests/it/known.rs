//! Values from exhaustive enumeration by another program. The positions for four in a row are also John Tromp's.

use connect3::{Board, Budget, Colour, Game, Rules, Solver, Tablebase, census_with, legal_games_with};
use itertools::Itertools;
use std::collections::HashSet;

#[test]
fn small_games_have_their_known_counts_and_first_moves() {
    // Positions; boards won by White, won by Black and drawn; complete games.
    for (width, height, connect, counts, first_moves) in [
        (3, 3, 3, [694, 118, 55, 16, 1310], "D9 D9 D9"),
        (3, 4, 3, [2715, 546, 342, 26, 11_004], "D12 D12 D12"),
        (4, 3, 3, [7157, 1572, 926, 28, 133_656], "W11 W9 W9 W11"),
        (4, 4, 3, [41_750, 10_476, 7326, 18, 3_409_240], "W15 W9 W9 W15"),
        (4, 5, 3, [195_472, 51_786, 39_273, 14, 77_290_366], "W17 W11 W11 W17"),
        (5, 4, 3, [613_459, 173_482, 131_508, 14, 1_978_487_770], "B12 W9 W9 W9 B12"),
        (5, 5, 3, [4_176_536, 1_226_456, 992_796, 4, 204_288_462_750], "B14 W11 W9 W11 B14"),
        (6, 4, 3, [8_466_825, 2_658_944, 2_085_597, 14, 1_965_669_288_768], "B12 W9 W9 W9 W9 B12"),
        (4, 4, 4, [161_029, 13_006, 8398, 5336, 47_982_540], "D16 D16 D16 D16"),
        (5, 3, 4, [158_911, 4426, 2482, 4440, 146_429_472], "D15 D15 D15 D15 D15"),
        (3, 5, 4, [38_310, 1284, 1011, 3645, 655_968], "D15 D15 D15"),
        (4, 5, 4, [1_706_255, 186_130, 134_604, 37_080, 5_317_582_722], "D20 D20 D20 D20"),
        (5, 4, 4, [3_945_711, 469_262, 338_736, 37_334, 152_505_051_772], "B20 D20 D20 D20 B20"),
    ] {
        let (rules, budget) = (Rules::new(width, height, connect).unwrap(), Budget::default());
        let plies = census_with(rules, u32::MAX, &budget).unwrap().found().unwrap();
        let (last, won) =
            (plies[plies.len() - 1], |first| plies[first..].iter().step_by(2).map(|ply| ply.won_positions).sum());
        let complete = plies.iter().map(|ply| ply.won_games).sum::<u128>() + last.games - last.won_games;
        let positions = plies.iter().map(|ply| ply.positions).sum();
        assert_eq!(
            [positions, won(1), won(2), last.positions - last.won_positions, complete as u64],
            counts,
            "{rules}"
        );
        let moves = Solver::new().analyse_with(&Game::new(rules), &budget).unwrap().found().unwrap();
        let mut codes = moves.iter().map(|(_, value)| {
            format!("{:.1}{}", value.winner().map_or("D".to_owned(), |winner| winner.to_string()), value.last_ply())
        });
        assert_eq!(codes.join(" "), first_moves, "{rules}");
    }
}

fn default_table() -> Tablebase {
    Tablebase::build_with(Rules::default(), &Budget::default()).unwrap().found().unwrap()
}

pub fn boards_of_either_start() -> HashSet<Board> {
    let table = default_table();
    table.positions(Colour::White).chain(table.positions(Colour::Black)).map(|(board, _)| board).collect()
}

#[test]
fn the_default_game_by_value_and_symmetry() {
    let table = default_table();
    let winners = table.positions(Colour::White).counts_by(|(_, value)| value.winner());
    assert_eq!(
        [Some(Colour::White), None, Some(Colour::Black)].map(|winner| winners[&winner]),
        [344_650, 266, 268_543]
    );
    let is_symmetric = |board: &Board| board.to_string().lines().all(|row| row.chars().eq(row.chars().rev()));
    assert_eq!(
        (613_459 + table.positions(Colour::White).filter(|(board, _)| is_symmetric(board)).count()) / 2,
        307_106
    );
    let boards = boards_of_either_start();
    assert_eq!(
        (boards.len(), boards.iter().filter(|board| board.has_line(Colour::Black)).count()),
        (1_072_395, 304_990)
    );
}

#[test]
fn the_language_is_counted_as_it_is_listed() {
    let budget = Budget::default();
    let plies = census_with(Rules::default(), 20, &budget).unwrap().found().unwrap();
    assert_eq!(2 * plies.iter().map(|ply| ply.games).sum::<u128>() - 1, 7_127_840_405);
    let won = |first| plies[first..].iter().step_by(2).map(|ply| ply.won_games).sum::<u128>();
    assert_eq!([won(1), won(2), plies[20].games - plies[20].won_games], [985_262_532, 940_663_678, 52_561_560]);

    let rules = Rules::new(3, 3, 3).unwrap();
    for (length, ply) in (0..).zip(census_with(rules, 9, &budget).unwrap().found().unwrap()) {
        let games: Vec<_> = legal_games_with(rules, length, &budget).try_collect().unwrap();
        assert_eq!(games.iter().unique().count() as u128, if length == 0 { 1 } else { 2 * ply.games });
        assert!(
            games
                .iter()
                .all(|game| game.ply() == length && Game::from_word(rules, &game.to_word()).as_ref() == Ok(game))
        );
    }
    assert!(legal_games_with(rules, 9, &budget.with_work_limit(50)).last().unwrap().is_err());
}
