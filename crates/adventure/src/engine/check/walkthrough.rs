//! A line of play, as the checker reports it.

use crate::model::ids::RuleId;
use crate::model::logic::Value;
use crate::model::moves::Move;
use crate::model::turn::Turn;
use crate::model::world::{Model, World};

/// A line of play, as moves and as the commands that make them.
///
/// It leads to a win, from [`World::walkthrough`], or to a [dead end](crate::Report::dead_end). Replay it to check it.
///
/// ```
/// // `world` is the pantry of the front page.
/// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
/// let line = world.walkthrough().into_result()?;
/// assert_eq!((line.moves().len(), line.is_shortest()), (5, true));
///
/// let mut state = world.start();
/// for &action in line.moves() {
///     state.play(action)?;
/// }
/// assert!(state.is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walkthrough {
    moves: Vec<Move>,
    commands: Vec<String>,
    luck: Vec<Vec<RuleId>>,
    at_least: usize,
}

impl Walkthrough {
    /// `luck` has a list for each move.
    pub(crate) fn of_moves(world: &World, moves: Vec<Move>, luck: Vec<Vec<RuleId>>) -> Self {
        Self { commands: moves.iter().map(|&action| world.0.spell(action)).collect(), moves, luck, at_least: 0 }
    }

    /// A line that was found in `model`, which is the world or a variant of it.
    pub(super) fn of_turns(world: &World, model: &Model, start: &[Value], line: &[Turn]) -> Self {
        let mut cells = start.to_vec();
        let lucky_rules = |&turn: &Turn| {
            let mut fired = Vec::new();
            model.play(&mut cells, turn, |rule| fired.extend(model.rules[rule].chance.map(|_| rule)));
            fired
        };
        let luck = line.iter().map(lucky_rules).collect();
        Self::of_moves(world, line.iter().map(|turn| turn.action).collect(), luck)
    }

    pub(super) fn with_lower_bound(self, at_least: usize) -> Self {
        Self { at_least, ..self }
    }

    /// The same line in `model`, as far as it goes there, without the moves that do nothing.
    pub(super) fn turns(&self, model: &Model, start: &[Value]) -> Vec<Turn> {
        let (mut cells, mut next, mut line) = (start.to_vec(), Vec::new(), Vec::new());
        for (&action, lucky) in self.moves.iter().zip(&self.luck) {
            if model.ending(&cells).is_some() || !model.admits(action) {
                break;
            }
            let turn = model.turn_with_luck(&cells, action, lucky);
            if model.advance(&cells, turn, &mut next) {
                std::mem::swap(&mut cells, &mut next);
                line.push(turn);
            }
        }
        line
    }

    /// The moves, for [`State::play`](crate::State::play).
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The same moves, for [`Game::command`](crate::Game::command).
    pub fn commands(&self) -> &[String] {
        &self.commands
    }

    /// For each move, the rules whose chance must come off, for
    /// [`State::play_with_luck`](crate::State::play_with_luck). All other rolls fail. The lists are empty in a world
    /// without chance.
    ///
    /// ```
    /// let world: adventure::World = "format = 2\ntitle = 'T'\nstart = 'quay'\nflags = ['caught']\nrooms.quay = {}\n\
    ///     rules = [{ command = 'fish', chance = 10, then.set = 'caught' }]\n\
    ///     endings = [{ outcome = 'win', when.flags = 'caught' }]"
    ///     .parse()?;
    /// let (line, mut state) = (world.walkthrough().into_result()?, world.start());
    /// state.play_with_luck(line.moves()[0], &line.luck()[0])?;
    /// assert!(state.is_won());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn luck(&self) -> &[Vec<RuleId>] {
        &self.luck
    }

    /// A length that no line to the same end is below.
    pub fn lower_bound(&self) -> usize {
        self.at_least
    }

    /// Whether it is proved that no line to the same end is shorter.
    pub fn is_shortest(&self) -> bool {
        self.at_least >= self.moves.len()
    }
}
