//! Catalogues, inventories and layouts as text.

mod built_in;
mod catalogue_reader;
mod catalogue_writer;
pub(super) mod error;
mod file;
mod inventory;
mod json;
mod room;
mod saved;
mod sets;
mod steps;
mod words;
