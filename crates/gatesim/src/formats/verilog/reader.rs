//! Reads a file: one pass turns each module into gates, and the modules are then joined.

use crate::formats::error::Parsed;
use crate::formats::hierarchy;
use crate::formats::verilog::lexer::Lexer;
use crate::formats::verilog::module;
use crate::model::draft::Draft;

pub(crate) fn read(text: &str, top: Option<&str>) -> Parsed<Draft> {
    let mut lexer = Lexer::new(text)?;
    let mut modules = Vec::new();
    let mut bit_uses = 0;
    while modules.is_empty() || !lexer.is_done() {
        modules.push(module::read(&mut lexer, &mut bit_uses)?);
    }
    let top = top.map_or_else(|| hierarchy::only_root(&modules), |name| hierarchy::find(&modules, name))?;
    hierarchy::flatten(modules, top)
}
