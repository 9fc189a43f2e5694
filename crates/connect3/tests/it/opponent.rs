//! The levels are in order of strength, and always have a move.

use connect3::{Budget, Colour, Game, Level, Opponent, Rules, State};

fn play(rules: Rules, levels: [Level; 2], seed: u64) -> Game {
    let (mut game, mut players) = (Game::new(rules), levels.map(|level| Opponent::new(level, seed)));
    while let Some(column) =
        players[game.ply() as usize % 2].choose_with(&game, &Budget::default().with_work_limit(40_000))
    {
        game.play(column).unwrap();
    }
    game
}

#[test]
fn a_higher_level_wins_more_even_moving_second() {
    for levels in [[Level::Random, Level::Easy], [Level::Easy, Level::Medium], [Level::Medium, Level::Best]] {
        let wins = (0..20).filter(|&seed| play(Rules::CONNECT_FOUR, levels, seed).state() == State::Won(Colour::Black));
        assert!(wins.count() > 10, "{levels:?}");
    }
}

#[test]
fn the_best_level_is_perfect_where_it_can_be() {
    let game = play(Rules::default(), [Level::Best; 2], 0);
    assert_eq!((game.state(), game.ply()), (State::Won(Colour::White), 9));
}

#[test]
fn the_largest_board_plays_to_the_end_by_its_seed() {
    let games = [1, 1, 2].map(|seed| play(Rules::new(16, 16, 5).unwrap(), [Level::Best, Level::Easy], seed));
    assert!(games[0].state() == State::Won(Colour::White) && games[0] == games[1] && games[0] != games[2]);
    let spent = Budget::default().with_work_limit(0);
    let threatened = Game::from_moves(Rules::CONNECT_FOUR, "41414").unwrap();
    for (seed, level) in (0..).zip([Level::Easy, Level::Hard, Level::Best]) {
        assert_eq!(Opponent::new(level, seed).choose_with(&threatened, &spent), Some(connect3::Column::new(3)));
    }
}
