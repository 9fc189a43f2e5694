//! Standard output and standard error, neither of which can change a verdict by closing.

use super::{files, stop};
use std::fmt;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

/// As `eprintln!`, which panics if standard error is closed or full. This goes on without the message.
macro_rules! note {
    ($($message:tt)*) => { $crate::common::output::write_note(format_args!($($message)*)) };
}
pub(crate) use note;

pub fn write_note(message: fmt::Arguments<'_>) {
    // There is nowhere left to report a failure.
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Standard output, buffered unless it is a terminal.
pub fn stdout() -> impl Write {
    let stdout = io::stdout().lock();
    let capacity = if stdout.is_terminal() { 0 } else { 1 << 16 };
    BufWriter::with_capacity(capacity, Stdout(stdout))
}

/// Drops what is written once the reader has left, so that the program still comes to its verdict and its exit code.
struct Stdout(StdoutLock<'static>);

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).or_else(|error| forgive_closed_pipe(error).map(|()| bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or_else(forgive_closed_pipe)
    }
}

/// With no reader and no file still to write, further searching would be for nobody.
fn forgive_closed_pipe(error: io::Error) -> io::Result<()> {
    if error.kind() != io::ErrorKind::BrokenPipe {
        return Err(io::Error::new(error.kind(), format!("cannot write to standard output: {error}")));
    }
    if !files::has_reserved_output() {
        stop::request();
    }
    Ok(())
}
