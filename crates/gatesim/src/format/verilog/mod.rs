//! Structural Verilog. One pass turns each module into gates; `hierarchy` then joins the modules.

mod expression;
mod keywords;
mod lexer;
mod module;
mod number;
mod parser;
mod scope;
mod writer;

pub(super) use writer::write;

use super::error::Parsed;
use super::hierarchy;
use crate::model::draft::Draft;
use lexer::Lexer;

pub(super) fn read(text: &str, top: Option<&str>) -> Parsed<Draft> {
    let mut lexer = Lexer::new(text)?;
    let mut modules = Vec::new();
    let mut bits_handled = 0;
    while modules.is_empty() || !lexer.is_done() {
        modules.push(module::read(&mut lexer, &mut bits_handled)?);
    }
    let top = top.map_or_else(|| hierarchy::only_root(&modules), |name| hierarchy::find(&modules, name))?;
    hierarchy::flatten(modules, top)
}
