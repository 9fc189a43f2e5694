//! Makes a small opening book, lets two levels play with their reasons, and reviews the game.

use connect3::{Book, BookMaker, Budget, Game, Level, Opponent, Rules, Solver};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let (rules, budget) = (Rules::new(5, 4, 4)?, Budget::default());
    let mut maker = BookMaker::new(Book::new(rules))?.with_plies(2);
    maker.extend_with(&budget).into_result()?;
    let book = maker.book();
    println!("The book has {} positions.\n", book.len());

    let mut game = Game::new(rules);
    let mut players = [Opponent::new(Level::Easy, 1), Opponent::new(Level::Best, 2).with_book(book.clone())];
    while let Some(decision) = players[game.ply() as usize % 2].decide_with(&game, &budget) {
        println!("{}: {decision}", game.to_move());
        game.play(decision.column())?;
    }

    println!("\n{}", game.board());
    for played in Solver::new().with_book(book.clone()).review_with(&game, &budget)?.into_result()? {
        println!("{played}");
    }
    Ok(())
}
