//! The answers that `solve` and `best` give for one position.

use crate::common::Status;
use crate::common::output::note;
use crate::positions::Question;
use anyhow::{Context, Result};
use connect3::{Budget, Colour, Game, Opponent, Outcome, Solver};
use std::io::Write;

pub struct Score {
    pub solver: Solver,
    /// Whether only the sign of a score is wanted.
    pub weak: bool,
}

impl Question for Score {
    fn answer(&mut self, out: &mut dyn Write, label: &str, game: &Game, budget: &Budget) -> Result<Status> {
        let outcome = if self.weak {
            self.solver.winner_with(game, budget)?.map(|winner| sign(game, winner))
        } else {
            self.solver.solve_with(game, budget)?.map(|value| value.score().get())
        };
        if let Outcome::Stopped { reason, partial } = outcome {
            writeln!(out, "{label} {}..{}", partial.lower, partial.upper)?;
            return Ok(Status::stopped(reason));
        }
        writeln!(out, "{label} {}", outcome.into_result()?)?;
        Ok(Status::Success)
    }
}

fn sign(game: &Game, winner: Option<Colour>) -> i32 {
    winner.map_or(0, |winner| if winner == game.to_move() { 1 } else { -1 })
}

pub struct BestMove {
    pub opponent: Opponent,
    /// Whether the move's reason is wanted too.
    pub explain: bool,
}

impl Question for BestMove {
    fn answer(&mut self, out: &mut dyn Write, label: &str, game: &Game, budget: &Budget) -> Result<Status> {
        let decision = self.opponent.decide_with(game, budget).context("the game is over, so there is no move")?;
        writeln!(out, "{label} {}", decision.column())?;
        if self.explain {
            note!("{label}: {decision}");
        }
        Ok(Status::Success)
    }
}
