//! Building steps: the text in which people describe a layout, and are told how to build one.

mod manner;
pub(super) mod reader;
mod writer;
