//! FlatZinc. Text goes through the `lexer` and `parser` to a `document`, which `builtins` and `globals` post to
//! the model of a `problem`; `answers` writes the results.

// Rustdoc lists a type's methods in the order of these modules.
pub(crate) mod problem;

pub(crate) mod annotations;
pub(crate) mod answers;
pub(crate) mod arguments;
pub(crate) mod builtins;
pub(crate) mod document;
pub(crate) mod error;
pub(crate) mod globals;
pub(crate) mod lexer;
pub(crate) mod parser;
pub(crate) mod shifts;
