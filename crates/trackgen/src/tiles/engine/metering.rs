//! Keeps a search looking at its budget through the passes over a whole grid, which can have millions of cells.

use search_support::StopReason;
use search_support::meter::Meter;

/// The most items or steps between two looks at the budget.
const STRIDE: u64 = 1 << 16;

/// Visits each item of a pass that sets a search up. It is not charged as work, but it can be stopped.
pub(super) fn visit_all<T>(
    items: impl IntoIterator<Item = T>,
    meter: &mut Meter,
    mut visit: impl FnMut(T),
) -> Result<(), StopReason> {
    for (item, visited) in items.into_iter().zip(1u64..) {
        visit(item);
        if visited.is_multiple_of(STRIDE) {
            meter.poll()?;
        }
    }
    Ok(())
}

/// Charges the work of a whole pass or an inner search, in instalments, so that reported progress makes no leap.
pub(super) fn spend_gradually(mut steps: u64, meter: &mut Meter) -> Result<(), StopReason> {
    while steps > 0 {
        let instalment = steps.min(STRIDE);
        meter.spend(instalment)?;
        steps -= instalment;
    }
    Ok(())
}
