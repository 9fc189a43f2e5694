//! Lists the legal games of one length.

use crate::model::board::Colour;
use crate::model::game::Game;
use crate::model::rules::{Column, Rules};
use search_support::meter::Meter;
use search_support::{Budget, StopReason};

/// The legal games of exactly `length` moves, finished or not, in dictionary order: White's first, then Black's. The
/// empty game comes once.
///
/// These are the words of the language that [`Game::from_word`] accepts; [`census_with`](crate::census_with) counts them.
///
/// ```
/// use connect3::{Budget, Rules, legal_games_with};
///
/// let words = legal_games_with(Rules::default(), 2, &Budget::default()).map(|game| game.map(|game| game.to_word()));
/// assert_eq!(words.take(3).collect::<Result<Vec<_>, _>>()?, ["W0B0", "W0B1", "W0B2"]);
/// # Ok::<(), connect3::StopReason>(())
/// ```
pub fn legal_games_with(
    rules: Rules,
    length: u32,
    budget: &Budget,
) -> impl Iterator<Item = Result<Game, StopReason>> + use<> {
    let mut meter = Meter::new(budget);
    // The game at hand, and the first column not yet tried after it.
    let mut state = (length <= rules.area()).then(|| (Game::new(rules), 0));
    std::iter::from_fn(move || {
        loop {
            let (mut game, untried) = state.take()?;
            if let Err(reason) = meter.spend(1) {
                return Some(Err(reason));
            }
            let found = (game.ply() == length).then(|| game.clone());
            let mut columns = (untried..rules.width() as u8).map(Column::new);
            state = if found.is_none() && columns.any(|column| game.play(column).is_ok()) {
                Some((game, 0))
            } else if let Some(column) = game.undo() {
                Some((game, column.index() + 1))
            } else {
                (length > 0 && game.first() == Colour::White).then(|| (Game::starting_with(rules, Colour::Black), 0))
            };
            if let Some(game) = found {
                return Some(Ok(game));
            }
        }
    })
}
