//! Lists the legal games of one length.

use crate::model::board::Colour;
use crate::model::game::Game;
use crate::model::rules::{Column, Rules};
use search_support::meter::Meter;
use search_support::{Budget, StopReason};

/// The legal games of exactly `length` moves, finished or not, in dictionary order: White's first, then Black's. The
/// empty game comes once.
///
/// These are the words of the language that [`Game::from_word`] accepts; [`census_with`](crate::census_with) counts
/// them.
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
    let mut cursor = (length <= rules.area()).then(|| Cursor::at(Game::new(rules)));
    std::iter::from_fn(move || {
        loop {
            let here = cursor.take()?;
            if let Err(reason) = meter.spend(1) {
                return Some(Err(reason));
            }
            let found = (here.game.ply() == length).then(|| here.game.clone());
            cursor = here.advance(length);
            if let Some(game) = found {
                return Some(Ok(game));
            }
        }
    })
}

/// A place in a depth-first walk of the tree of games.
struct Cursor {
    game: Game,
    /// The index of the first column not yet tried after it.
    untried: u8,
}

impl Cursor {
    fn at(game: Game) -> Self {
        Self { game, untried: 0 }
    }

    /// Goes down a move if it can, or else back one, or else from White's games to Black's.
    fn advance(self, length: u32) -> Option<Self> {
        let Self { mut game, untried } = self;
        let rules = game.rules();
        let mut columns = (untried..rules.width() as u8).map(Column::new);
        if game.ply() < length && columns.any(|column| game.play(column).is_ok()) {
            Some(Self::at(game))
        } else if let Some(column) = game.undo() {
            Some(Self { game, untried: column.index() + 1 })
        } else {
            (length > 0 && game.first() == Colour::White).then(|| Self::at(Game::starting_with(rules, Colour::Black)))
        }
    }
}
