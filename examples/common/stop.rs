//! The one way in which a program is stopped early.
//!
//! Ctrl-C, SIGTERM and the loss of standard output's reader all cancel one token, which every budget holds. Searches
//! then return their best so far, as at a time limit, and the program writes it and ends in the usual way.

use search_support::{Budget, CancelToken, StopReason};
use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{io, process, thread};

/// How often something that waits looks for a stop.
pub const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long a program has after a signal. Only one that is stuck, as in writing to a full pipe, takes so long.
const GRACE: Duration = Duration::from_secs(5);

static TOKEN: LazyLock<CancelToken> = LazyLock::new(CancelToken::new);
/// The number of the signal that came, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on, Ctrl-C and SIGTERM ask for a stop and do not kill the program.
pub fn catch_signals() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
    }
    thread::Builder::new().spawn(|| {
        loop {
            if let Some(code) = signal_exit_code() {
                request();
                thread::sleep(GRACE);
                process::exit(code.into());
            }
            thread::sleep(POLL_INTERVAL);
        }
    })?;
    Ok(())
}

/// Records a Ctrl-C that came as a key, as it does while a line is being edited.
pub fn interrupt() {
    SIGNAL.store(SIGINT as usize, Ordering::Relaxed);
    request();
}

/// 128 plus the number of the signal, if one has come.
pub fn signal_exit_code() -> Option<u8> {
    let signal = SIGNAL.load(Ordering::Relaxed);
    (signal != 0).then(|| 128 + signal as u8)
}

/// Cancels every search, running or yet to start.
pub fn request() {
    TOKEN.cancel();
}

/// Whether a stop has been asked for.
pub fn is_requested() -> bool {
    TOKEN.is_cancelled()
}

/// For a loop that has no budget of its own: fails once a stop has been asked for.
pub fn check() -> Result<(), StopReason> {
    if is_requested() { Err(StopReason::Cancelled) } else { Ok(()) }
}

/// The default budget, which a stop cancels.
pub fn budget() -> Budget {
    Budget::default().with_cancel(TOKEN.clone())
}
