//! A player's lines: from a terminal with editing and history, or from a pipe.

use super::output::note;
use super::{files, stop};
use anyhow::Result;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use search_support::text::{LineReader, TextError};
use std::io::{self, IsTerminal};
use std::path::Path;

const MAX_LINE_BYTES: usize = 4096;

pub enum Prompt {
    Terminal(Box<DefaultEditor>),
    Pipe(Box<LineReader<files::Source>>),
}

impl Prompt {
    pub fn new() -> Result<Self> {
        Ok(if io::stdin().is_terminal() {
            Self::Terminal(DefaultEditor::new()?.into())
        } else {
            Self::Pipe(LineReader::new(files::open(Path::new("-"))?, MAX_LINE_BYTES).into())
        })
    }

    /// The next line, or `None` when the player leaves or the program is stopped. A line that cannot be read is
    /// reported and skipped.
    pub fn read(&mut self) -> Result<Option<String>> {
        while !stop::is_requested() {
            match self {
                Self::Terminal(editor) => match editor.readline("> ") {
                    Ok(line) => return Ok(editor.add_history_entry(&line).map(|_| Some(line))?),
                    Err(ReadlineError::Eof) => break,
                    Err(ReadlineError::Interrupted) => stop::interrupt(),
                    Err(error) => return Err(error.into()),
                },
                Self::Pipe(lines) => match lines.next_line() {
                    Ok(line) => return Ok(line.map(|(_, line)| line.to_owned())),
                    Err(TextError::Io(error)) => return Err(error.into()),
                    Err(error) => note!("error: {error}"),
                },
            }
        }
        Ok(None)
    }
}
