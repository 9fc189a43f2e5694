//! Catalogues, inventories and layouts as text.

mod built_in;
mod catalogue_reader;
mod catalogue_writer;
pub(super) mod error;
mod file;
mod inventory;
mod json;
mod saved;
mod steps;
mod words;
