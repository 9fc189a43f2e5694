//! Counts and the letters of ends, which several formats have.

use crate::layout::model::piece::MAX_ENDS;
use crate::layout::model::port::end_letter;
use std::num::IntErrorKind;

/// A whole number. One too great to hold is read as the greatest, so that it is refused for its size.
pub(super) fn read_count(word: &str) -> Option<u32> {
    match word.parse::<u32>() {
        Ok(count) => Some(count),
        Err(error) => (*error.kind() == IntErrorKind::PosOverflow).then_some(u32::MAX),
    }
}

/// The end that a letter names, in either case.
pub(super) fn read_end(letter: &str) -> Result<u8, String> {
    let is_named = |&end: &u8| letter.eq_ignore_ascii_case(&end_letter(end).to_string());
    (0..MAX_ENDS as u8).find(is_named).ok_or_else(|| "an end is a letter from a to f".into())
}
