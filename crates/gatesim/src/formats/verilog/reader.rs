//! Reads a file: each module that the top one needs becomes gates, and the modules are then joined.

use crate::formats::error::Parsed;
use crate::formats::options::ReadOptions;
use crate::formats::verilog::source::SourceFile;
use crate::formats::{hierarchy, link};
use crate::model::draft::Draft;

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Draft> {
    let mut file = SourceFile::read(text)?;
    let top = file.top(options.top.as_deref())?;
    hierarchy::flatten(link::link(top, &options.libraries, |instance| file.make(instance))?)
}
