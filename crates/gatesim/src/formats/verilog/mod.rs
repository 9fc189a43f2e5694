//! Structural Verilog.

mod expression;
mod keywords;
mod lexer;
mod module;
mod number;
mod parser;
pub(crate) mod reader;
mod scope;
pub(crate) mod writer;
