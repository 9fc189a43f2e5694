//! The searches that also take a budget under their bare names.

use crate::engine::bitboard::word::BoardTooLarge;
use crate::engine::count::{Census, census_with, count_positions_with};
use crate::engine::language::legal_games_with;
use crate::engine::opponent::player::Opponent;
use crate::engine::solver::queries::{MoveValues, Solver};
use crate::engine::tablebase::Tablebase;
use crate::model::board::{Board, Colour};
use crate::model::game::Game;
use crate::model::reach::Reach;
use crate::model::rules::{Column, Rules};
use crate::model::value::{Bounds, Value};
use search_support::{Budget, Count, Outcome, StopReason};

/// The same as [`count_positions_with`].
///
/// # Errors
/// If the board is too large to search.
pub fn count_positions(rules: Rules, budget: &Budget) -> Result<Count, BoardTooLarge> {
    count_positions_with(rules, budget)
}

/// The same as [`census_with`].
///
/// # Errors
/// If the board is too large to search.
pub fn census(rules: Rules, last_ply: u32, budget: &Budget) -> Result<Outcome<Census, Census>, BoardTooLarge> {
    census_with(rules, last_ply, budget)
}

/// The same as [`legal_games_with`].
pub fn legal_games(
    rules: Rules,
    length: u32,
    budget: &Budget,
) -> impl Iterator<Item = Result<Game, StopReason>> + use<> {
    legal_games_with(rules, length, budget)
}

impl Solver {
    /// The same as [`solve_with`](Self::solve_with).
    ///
    /// # Errors
    /// If the board is too large to search.
    pub fn solve(&mut self, game: &Game, budget: &Budget) -> Result<Outcome<Value, Bounds>, BoardTooLarge> {
        self.solve_with(game, budget)
    }

    /// The same as [`winner_with`](Self::winner_with).
    ///
    /// # Errors
    /// If the board is too large to search.
    pub fn winner(&mut self, game: &Game, budget: &Budget) -> Result<Outcome<Option<Colour>, Bounds>, BoardTooLarge> {
        self.winner_with(game, budget)
    }

    /// The same as [`best_move_with`](Self::best_move_with).
    ///
    /// # Errors
    /// If the board is too large to search.
    pub fn best_move(
        &mut self,
        game: &Game,
        budget: &Budget,
    ) -> Result<Outcome<Option<Column>, Bounds>, BoardTooLarge> {
        self.best_move_with(game, budget)
    }

    /// The same as [`best_line_with`](Self::best_line_with).
    ///
    /// # Errors
    /// If the board is too large to search.
    pub fn best_line(
        &mut self,
        game: &Game,
        budget: &Budget,
    ) -> Result<Outcome<Vec<Column>, Vec<Column>>, BoardTooLarge> {
        self.best_line_with(game, budget)
    }

    /// The same as [`analyse_with`](Self::analyse_with).
    ///
    /// # Errors
    /// If the board is too large to search.
    pub fn analyse(&mut self, game: &Game, budget: &Budget) -> Result<Outcome<MoveValues, Vec<Bounds>>, BoardTooLarge> {
        self.analyse_with(game, budget)
    }
}

impl Tablebase {
    /// The same as [`build_with`](Self::build_with).
    ///
    /// # Errors
    /// If the board is too large to search.
    pub fn build(rules: Rules, budget: &Budget) -> Result<Outcome<Self>, BoardTooLarge> {
        Self::build_with(rules, budget)
    }
}

impl Opponent {
    /// The same as [`choose_with`](Self::choose_with).
    pub fn choose(&mut self, game: &Game, budget: &Budget) -> Option<Column> {
        self.choose_with(game, budget)
    }
}

impl Board {
    /// The same as [`reach_with`](Self::reach_with).
    pub fn reach(&self, first: Option<Colour>, budget: &Budget) -> Reach {
        self.reach_with(first, budget)
    }
}
