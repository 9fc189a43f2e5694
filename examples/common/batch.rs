//! A batch: a file with a question on each line.

use super::output::note;
use super::{Status, files, stop};
use anyhow::{Context, Result};
use search_support::text::{LineReader, TextError};
use std::io::{self, Write};
use std::path::Path;

const MAX_LINE_BYTES: usize = 1 << 20;

/// Answers each line of a file that is not blank. A bad line is reported, `error` stands in its place, and the batch
/// goes on; a negative answer is still an answer. A stop ends the batch, and leaves the answers so far.
pub fn answer_lines(
    path: &Path,
    out: &mut dyn Write,
    mut answer: impl FnMut(&str, &mut dyn Write) -> Result<Status>,
) -> Result<Status> {
    let mut lines = LineReader::new(files::open(path)?, MAX_LINE_BYTES);
    let is_piped = files::is_standard(path) || !path.is_file();
    let mut worst = Status::Success;
    while !stop::is_requested() {
        let result = match lines.next_line() {
            Ok(None) => break,
            Ok(Some((_, line))) if line.trim().is_empty() => continue,
            Ok(Some((number, line))) => answer(line.trim(), out).with_context(|| format!("line {number}")),
            Err(TextError::Io(_)) if stop::is_requested() => break,
            Err(TextError::Io(error)) => return Err(error).context(format!("cannot read {}", path.display())),
            Err(error) => Err(error.into()),
        };
        match result {
            Ok(Status::Negative) => {}
            Ok(status) => worst = worst.max(status),
            Err(error) if error.is::<io::Error>() => return Err(error),
            Err(error) => {
                note!("error: {error:#}");
                writeln!(out, "error")?;
                worst = Status::BadInput;
            }
        }
        // Another program may be waiting for this answer before it sends the next line.
        if is_piped {
            out.flush()?;
        }
    }
    Ok(worst)
}
