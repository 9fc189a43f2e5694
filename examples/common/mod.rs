//! What every example program does the same way: exit codes, limits, input and output.

#![allow(dead_code, reason = "each program uses only a part")]

pub mod batch;
pub mod files;
pub mod output;
pub mod prompt;
pub mod stop;
mod stream;

use output::note;
use search_support::{Budget, Count, NotFound, StopReason};
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

/// How a program ends. In a batch, the greatest status of any line is the program's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Found, or true.
    Success,
    /// Proved impossible, or false.
    Negative,
    /// Stopped at a limit.
    Stopped,
    /// Bad input or usage.
    BadInput,
}

impl Status {
    /// `Success` or `Negative`.
    pub fn of(verdict: bool) -> Self {
        if verdict { Self::Success } else { Self::Negative }
    }

    /// Tells the user why a search stopped. If that is only because nobody reads any longer, all is well.
    pub fn stopped(reason: StopReason) -> Self {
        if reason == StopReason::Cancelled && stop::signal_exit_code().is_none() {
            return Self::Success;
        }
        note!("stopped: {reason}");
        Self::Stopped
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Success => 0,
            Status::Negative => 1,
            Status::BadInput => 2,
            Status::Stopped => 3,
        })
    }
}

/// Runs a program, and gives its exit code: that of its status or, after a signal, 128 plus the signal's number.
pub fn run(program: impl FnOnce(&mut dyn Write) -> anyhow::Result<Status>) -> ExitCode {
    let status = run_to_status(program);
    stop::signal_exit_code().map_or(status.into(), ExitCode::from)
}

/// Runs a program with standard output, and lets it be stopped. An error is bad input, unless a stop caused it.
pub fn run_to_status(program: impl FnOnce(&mut dyn Write) -> anyhow::Result<Status>) -> Status {
    let mut out = output::stdout();
    let result = stop::catch_signals().map_err(Into::into).and_then(|()| program(&mut out));
    let flushed = out.flush();
    let result = result.and_then(|status| Ok(flushed.map(|()| status)?));
    result.unwrap_or_else(|error| match stop_reason(&error) {
        Some(reason) => Status::stopped(reason),
        None => {
            note!("error: {error:#}");
            Status::BadInput
        }
    })
}

/// The stop behind an error, which may have come through an outcome, or through a read that it cut short.
pub fn stop_reason(error: &anyhow::Error) -> Option<StopReason> {
    let in_read = || error.downcast_ref::<io::Error>()?.get_ref()?.downcast_ref();
    let in_outcome = || match error.downcast_ref()? {
        NotFound::Stopped(reason) => Some(reason),
        NotFound::Impossible => None,
    };
    error.downcast_ref().or_else(in_read).or_else(in_outcome).copied()
}

/// Prints a complete count alone on its line, and an incomplete one as `at least N`.
pub fn print_count(out: &mut dyn Write, count: Count) -> io::Result<Status> {
    match count {
        Count::Exact(count) => writeln!(out, "{count}").map(|()| Status::Success),
        Count::Stopped { reason, at_least } => writeln!(out, "at least {at_least}").map(|()| Status::stopped(reason)),
    }
}

// The flags that limit a search. A doc comment here would replace the help text of the command that flattens it.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Limits {
    /// Stop each search after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Stop each search before it holds this much memory
    #[arg(long, global = true, value_name = "MIB", default_value_t = Budget::DEFAULT_MEMORY_LIMIT >> 20)]
    memory_limit: usize,
}

impl Limits {
    /// The budget that the flags ask for. A signal cancels it.
    pub fn budget(self) -> Budget {
        let budget = stop::budget().with_memory_limit(self.memory_limit.saturating_mul(1 << 20));
        self.time_limit.into_iter().fold(budget, Budget::with_time_limit)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 10 or 0.5")
}
