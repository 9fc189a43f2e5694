//! Readers and writers of text.

pub(crate) mod file;
pub(crate) mod values;
