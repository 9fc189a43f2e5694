//! Puts a whole game away as text between requests, and takes it up again.

use crate::engine::play::game::{Game, UNDO_DEPTH};
use crate::formats::sitting::{self, ResumeError, Sitting};
use crate::model::world::World;

impl Game {
    /// The longest text that [`suspend`](Self::suspend) writes and [`resume`](Self::resume) reads, in bytes: 16 MiB.
    pub const MAX_SITTING_BYTES: usize = sitting::MAX_BYTES;

    /// The whole sitting as text for [`resume`](Self::resume): the state and its dice, what `undo` and `again` would
    /// do, what pronouns mean, and the question that awaits an answer.
    ///
    /// Use it where a program keeps nothing between requests. For a player's own `save`, use
    /// [`State::save`](crate::State::save). The [guide](crate::guide::embedding) has the format.
    ///
    /// ```
    /// use adventure::Game;
    ///
    /// // `world` is the pantry of the front page.
    /// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
    /// let mut game = Game::new(&world);
    /// assert_eq!(game.reply("take"), "Take what?");
    /// let stored = game.suspend();
    /// assert_eq!(Game::resume(&world, &stored)?.reply("the key"), "You take the brass key.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn suspend(&self) -> String {
        let sitting = Sitting {
            state: self.state.clone(),
            history: self.history.iter().cloned().collect(),
            recent: self.recent.clone(),
            last: self.last.clone(),
            question: self.question.clone(),
            plan: self.plan.clone(),
        };
        sitting.write()
    }

    /// Takes up the sitting that [`suspend`](Self::suspend) wrote, with the default budget for hints.
    ///
    /// # Errors
    /// If the text is not a sitting, is in a later format, or holds a state that [`World::restore`] refuses.
    pub fn resume(world: &World, text: &str) -> Result<Self, ResumeError> {
        let Sitting { state, history, recent, last, question, plan } = Sitting::read(world, text)?;
        let excess = history.len().saturating_sub(UNDO_DEPTH);
        Ok(Self {
            history: history.into_iter().skip(excess).collect(),
            recent,
            last,
            question,
            plan,
            ..Self::from(state)
        })
    }
}
