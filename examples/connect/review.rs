//! Prints the review of a game, in words or as JSON.

use crate::common::Status;
use anyhow::Result;
use connect3::{Budget, Column, Game, MoveReview, Outcome, Score, ScoreRange, Solver, StopReason};
use serde_json::{Value, json};
use std::io::Write;
use std::time::Duration;

/// With loading and printing, a review then takes under two seconds.
const DEFAULT_TIME: Duration = Duration::from_millis(1750);

pub fn review(out: &mut dyn Write, game: &Game, mut solver: Solver, as_json: bool, budget: Budget) -> Result<Status> {
    let time = budget.time_limit().unwrap_or(DEFAULT_TIME);
    let (moves, stop) = match solver.review_with(game, &budget.with_time_limit(time))? {
        Outcome::Stopped { reason, partial } => (partial, Some(reason)),
        outcome => (outcome.into_result()?, None),
    };
    for played in &moves {
        if as_json {
            writeln!(out, "{}", to_json(played))?;
        } else {
            writeln!(out, "{played}")?;
        }
    }
    let is_judged = moves.iter().all(|played| played.is_mistake().is_some());
    Ok(match stop {
        // Distances take whatever time there is, so running out of it is the usual end.
        Some(StopReason::TimeLimit) if is_judged => Status::Success,
        Some(reason) => Status::stopped(reason),
        None => Status::Success,
    })
}

fn to_json(played: &MoveReview) -> Value {
    let number = |column: Column| column.index() + 1;
    let result = |range: ScoreRange| range.verdict().map(|verdict| verdict.to_string());
    let bounds = |range: ScoreRange| [range.lower.get(), range.upper.get()];
    let best_columns: Vec<_> = played.best_columns().iter().copied().map(number).collect();
    json!({
        "ply": played.ply(),
        "column": number(played.column()),
        "score": played.score().exact().map(Score::get),
        "best_score": played.best_score().exact().map(Score::get),
        "best_columns": best_columns,
        "mistake": played.is_mistake(),
        "exact": played.is_exact(),
        "result": result(played.score()),
        "best_result": result(played.best_score()),
        "score_bounds": bounds(played.score()),
        "best_score_bounds": bounds(played.best_score()),
    })
}
