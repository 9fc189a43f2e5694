//! Values every move of a position, and shows what is known when the budget is too small for that.

use connect3::{Budget, Game, Outcome, Rules, Solver};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut solver = Solver::new();
    let budget = Budget::default().with_work_limit(200_000);
    for (rules, moves) in [(Rules::default(), "33"), (Rules::CONNECT_FOUR, "4455")] {
        let game = Game::from_moves(rules, moves)?;
        println!("{}{} to move", game.board(), game.to_move());
        match solver.analyse_with(&game, &budget)? {
            Outcome::Stopped { reason, partial } => {
                println!("{reason}, with these bounds on the scores:");
                for bounds in partial {
                    println!("column {}: {} to {}", bounds.best_move, bounds.lower, bounds.upper);
                }
            }
            solved => {
                for (column, value) in solved.into_result()? {
                    println!("column {column}: {value}");
                }
            }
        }
        println!();
    }
    Ok(())
}
