//! Why a picture cannot be drawn.

/// Why a circuit has no schematic or truth table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The picture would be too large to read.
    #[error("the circuit has {found} {what}, and this picture holds at most {limit}")]
    TooLarge {
        /// What there is too much of.
        what: &'static str,
        /// How much the circuit has.
        found: usize,
        /// The most that is drawn.
        limit: usize,
    },
    /// The outputs of a circuit with latches do not follow from its inputs alone.
    #[error("a circuit with latches has no truth table")]
    Latches,
}

pub(super) fn check_size(what: &'static str, found: usize, limit: usize) -> Result<(), PictureError> {
    if found > limit { Err(PictureError::TooLarge { what, found, limit }) } else { Ok(()) }
}
