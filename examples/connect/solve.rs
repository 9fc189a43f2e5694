//! Scores the positions of a file. It is a batch like any other, except that a board may take several lines.

use crate::common::output::note;
use crate::common::{Status, files, stop};
use crate::input;
use anyhow::{Context, Result};
use connect3::{Budget, Colour, Game, NotReached, Outcome, PositionReader, PositionSplitter, PositionText, Solver};
use search_support::text::{LineReader, TextError};
use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

pub struct Scorer {
    reader: PositionReader,
    solver: Solver,
    budget: Budget,
    /// Whether only the sign of a score is wanted.
    weak: bool,
    /// Each note is given once, at the first line that needs it.
    noted: HashSet<String>,
}

impl Scorer {
    pub fn new(reader: PositionReader, solver: Solver, budget: Budget, weak: bool) -> Self {
        Self { reader, solver, budget, weak, noted: HashSet::new() }
    }

    pub fn score_file(&mut self, out: &mut dyn Write, path: &Path, mut splitter: PositionSplitter) -> Result<Status> {
        let mut lines = LineReader::new(files::open(path)?, input::MAX_POSITION_BYTES);
        let mut worst = Status::Success;
        while !stop::is_requested() {
            let status = match lines.next_line() {
                Ok(Some((number, line))) => self.score_all(out, splitter.push(number, line))?,
                Ok(None) => return Ok(worst.max(self.score_all(out, splitter.finish())?)),
                Err(TextError::Io(_)) if stop::is_requested() => break,
                Err(TextError::Io(error)) => return Err(error).context(format!("cannot read {}", path.display())),
                Err(error) => self.score_all(out, splitter.finish())?.max(report(out, &error.into())?),
            };
            worst = worst.max(status);
            // Another program may be waiting for this answer before it sends the next line.
            if files::is_standard(path) {
                out.flush()?;
            }
        }
        Ok(worst)
    }

    fn score_all(&mut self, out: &mut dyn Write, positions: Vec<PositionText>) -> Result<Status> {
        let mut worst = Status::Success;
        for position in positions.iter().take_while(|_| !stop::is_requested()) {
            let status = match self.score(out, position) {
                Ok(status) => status,
                Err(error) if error.is::<io::Error>() => return Err(error),
                Err(error) => report(out, &error.context(format!("line {}", position.line)))?,
            };
            worst = worst.max(status);
        }
        Ok(worst)
    }

    fn score(&mut self, out: &mut dyn Write, text: &PositionText) -> Result<Status> {
        let position = self.reader.read(&text.text)?;
        let label = position.label();
        let game = match position.reach_with(&self.budget).into_result() {
            Err(NotReached::Stopped(reason)) => {
                writeln!(out, "{label} unknown")?;
                return Ok(Status::stopped(reason));
            }
            reached => reached?,
        };
        for words in input::notes(&position, &game) {
            if self.noted.insert(words.clone()) {
                note!("note: line {} and any like it: {words}", text.line);
            }
        }
        let outcome = if self.weak {
            self.solver.winner_with(&game, &self.budget)?.map(|winner| sign(&game, winner))
        } else {
            self.solver.solve_with(&game, &self.budget)?.map(|value| value.score().get())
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

fn report(out: &mut dyn Write, error: &anyhow::Error) -> io::Result<Status> {
    note!("error: {error:#}");
    writeln!(out, "error").map(|()| Status::BadInput)
}
