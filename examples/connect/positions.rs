//! Answers the positions of a file. It is a batch like any other, except that a board may take several lines.

use crate::common::output::note;
use crate::common::{Status, files, stop};
use crate::input;
use anyhow::{Context, Result};
use connect3::{Budget, Game, NotReached, PositionReader, PositionSplitter, PositionText};
use search_support::text::{LineReader, TextError};
use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

/// What is asked of each position.
pub trait Question {
    /// Prints a line that starts with `label`.
    fn answer(&mut self, out: &mut dyn Write, label: &str, game: &Game, budget: &Budget) -> Result<Status>;
}

pub struct Batch<Q> {
    reader: PositionReader,
    question: Q,
    budget: Budget,
    /// Each note is given once, at the first line that needs it.
    noted: HashSet<String>,
}

impl<Q: Question> Batch<Q> {
    pub fn new(reader: PositionReader, question: Q, budget: Budget) -> Self {
        Self { reader, question, budget, noted: HashSet::new() }
    }

    pub fn answer_file(&mut self, out: &mut dyn Write, path: &Path, mut splitter: PositionSplitter) -> Result<Status> {
        let mut lines = LineReader::new(files::open(path)?, input::MAX_POSITION_BYTES);
        let mut worst = Status::Success;
        while !stop::is_requested() {
            let status = match lines.next_line() {
                Ok(Some((number, line))) => self.answer_all(out, splitter.push(number, line))?,
                Ok(None) => return Ok(worst.max(self.answer_all(out, splitter.finish())?)),
                Err(TextError::Io(_)) if stop::is_requested() => break,
                Err(TextError::Io(error)) => return Err(error).context(format!("cannot read {}", path.display())),
                Err(error) => self.answer_all(out, splitter.finish())?.max(report(out, &error.into())?),
            };
            worst = worst.max(status);
            // Another program may be waiting for this answer before it sends the next line.
            if files::is_standard(path) {
                out.flush()?;
            }
        }
        Ok(worst)
    }

    fn answer_all(&mut self, out: &mut dyn Write, positions: Vec<PositionText>) -> Result<Status> {
        let mut worst = Status::Success;
        for position in positions.iter().take_while(|_| !stop::is_requested()) {
            let status = match self.answer(out, position) {
                Ok(status) => status,
                Err(error) if error.is::<io::Error>() => return Err(error),
                Err(error) => report(out, &error.context(format!("line {}", position.line)))?,
            };
            worst = worst.max(status);
        }
        Ok(worst)
    }

    fn answer(&mut self, out: &mut dyn Write, text: &PositionText) -> Result<Status> {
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
        self.question.answer(out, label, &game, &self.budget)
    }
}

fn report(out: &mut dyn Write, error: &anyhow::Error) -> io::Result<Status> {
    note!("error: {error:#}");
    writeln!(out, "error").map(|()| Status::BadInput)
}
