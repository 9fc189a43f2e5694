//! ISCAS `.bench`.

pub(crate) mod reader;
pub(crate) mod writer;
