//! Lets several methods take turns on one question.
//!
//! Each gets a ration of work, and begins afresh in the next round with four times as much. So the best method for a
//! world is never slowed by more than a constant factor.

use crate::engine::check::limits::{Meter, Search};
use search_support::StopReason;

/// The work of a share in the first round.
const FIRST_RATION: u64 = 8_000;

/// The first answer that any method gives. Each is listed with its shares, and drops out once it answers `None` or runs
/// out of memory. The last one left has no ration.
pub(super) fn take_turns<M: Copy, T>(
    mut methods: Vec<(M, u64)>,
    meter: &mut Meter,
    mut attempt: impl FnMut(M, &mut Meter) -> Search<Option<T>>,
) -> Search<T> {
    let mut ration = FIRST_RATION;
    while !methods.is_empty() {
        let mut index = 0;
        while let Some(&(method, shares)) = methods.get(index) {
            let steps = if methods.len() == 1 { u64::MAX } else { ration.saturating_mul(shares) };
            match meter.rationed(steps, |meter| attempt(method, meter)) {
                Ok(Some(Some(answer))) => return Ok(answer),
                Ok(None) => index += 1,
                Ok(Some(None)) | Err(StopReason::MemoryLimit) => _ = methods.remove(index),
                Err(reason) => return Err(reason),
            }
        }
        ration = ration.saturating_mul(4);
    }
    Err(StopReason::MemoryLimit)
}
