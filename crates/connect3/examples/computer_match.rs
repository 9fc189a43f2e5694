//! Lets two levels play five in a row on a board too large to solve.

use connect3::{Budget, Colour, Game, Level, Opponent, Rules, State};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new(Rules::new(12, 10, 5)?);
    let mut white = Opponent::new(Level::Easy, 1);
    let mut black = Opponent::new(Level::Medium, 2);
    let for_each_move = Budget::default().with_work_limit(20_000);
    loop {
        let player = if game.to_move() == Colour::White { &mut white } else { &mut black };
        let Some(column) = player.choose_with(&game, &for_each_move) else { break };
        game.play(column)?;
    }
    println!("{}\n{}", game.to_moves(), game.board());
    if let State::Won(winner) = game.state() {
        println!("{winner} wins on ply {}", game.ply());
    } else {
        println!("A draw");
    }
    Ok(())
}
