//! The two ways in which propagation can end early: a conflict, which is a proof, and a stop, which is not.

use crate::model::store::trail::{Conflict, Store};
use search_support::StopReason;

/// Why propagation ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Conflict,
    Stop(StopReason),
}

impl From<Conflict> for Halt {
    fn from(_: Conflict) -> Self {
        Self::Conflict
    }
}

impl From<StopReason> for Halt {
    fn from(reason: StopReason) -> Self {
        Self::Stop(reason)
    }
}

/// The result of work that the store may have interrupted.
pub(crate) fn unless_interrupted<T>(result: Result<T, Conflict>, store: &mut Store) -> Result<T, Halt> {
    store.interruption()?;
    Ok(result?)
}

/// `None` after a conflict; a stop is passed on.
pub(crate) fn unless_conflict<T>(result: Result<T, Halt>) -> Result<Option<T>, StopReason> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Conflict) => Ok(None),
        Err(Halt::Stop(reason)) => Err(reason),
    }
}
