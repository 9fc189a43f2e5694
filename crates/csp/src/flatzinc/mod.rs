//! Reads and solves FlatZinc, the language into which MiniZinc compiles its models.
//!
//! ```
//! use csp::Budget;
//! use csp::flatzinc::{Options, Problem};
//!
//! let problem: Problem = "
//!     var 1..9: x :: output_var;
//!     constraint int_times(x, x, 49);
//!     solve satisfy;
//! ".parse()?;
//! let mut output = Vec::new();
//! problem.solve_with(&Options::default().with_all_solutions(true), &mut output, &Budget::default())?;
//! assert_eq!(String::from_utf8(output)?, "x = 7;\n----------\n==========\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every integer and Boolean builtin is understood, and the global constraints of the crate's MiniZinc library. Float
//! and set variables are refused, but a model that is compiled with that library has its sets turned into Booleans.
//! A `var int` without bounds is an [unbounded variable](crate::Model::unbounded_var).
//! Arrays and annotations may nest 64 deep, and constraints other than `element` may repeat named arrays to 2^24 values
//! more than the text has bytes.
//!
//! The [guide](crate::guide::minizinc) says what is supported, and how the search follows annotations.

mod protocol;

mod aliases;

pub use crate::formats::flatzinc::error::{ParseError, ReadError};
pub use crate::formats::flatzinc::problem::Problem;
pub use protocol::Options;
