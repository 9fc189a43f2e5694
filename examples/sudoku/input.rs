//! Puzzles from a file, in chunks that a thread can take.

use crate::common::{files, stop};
use anyhow::{Context, Result};
use csp::sudoku::{ParseError, Puzzle, Reader};
use std::io::{self, BufRead, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub type Chunk = Vec<Result<Puzzle, ParseError>>;

/// A buffered source that tells when its next read might have to wait.
struct Source {
    reader: files::Source,
    is_drained: Arc<AtomicBool>,
}

impl Read for Source {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.reader.read(bytes)
    }
}

impl BufRead for Source {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.reader.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.reader.consume(count);
        self.is_drained.store(matches!(self.reader.buffer(), b"" | b"\n"), Ordering::Relaxed);
    }
}

/// A chunk ends early where the input pauses, since its writer may be waiting for the answers.
pub fn chunks(path: &Path, size: usize) -> Result<impl Iterator<Item = Chunk> + Send + use<>> {
    let is_drained = Arc::new(AtomicBool::new(false));
    let source = Source { reader: files::open(path)?, is_drained: Arc::clone(&is_drained) };
    let mut reader = Reader::new(source);
    Ok(std::iter::from_fn(move || {
        let mut chunk = Vec::with_capacity(size);
        chunk.push(reader.next()?);
        while chunk.len() < size && !is_drained.load(Ordering::Relaxed) {
            let Some(puzzle) = reader.next() else { break };
            chunk.push(puzzle);
        }
        // A stop may have cut the last puzzle short.
        (!stop::is_requested()).then_some(chunk)
    }))
}

/// Every puzzle of a file, which must have no fault.
pub fn all(path: &Path) -> Result<Vec<Puzzle>> {
    let puzzles = chunks(path, 64)?.flatten().collect::<Result<_, _>>().with_context(|| path.display().to_string())?;
    stop::check()?;
    Ok(puzzles)
}
