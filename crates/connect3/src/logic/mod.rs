//! Boards in propositional and first-order logic. Needs the feature `logic`.
//!
//! Squares are numbered from 0 at the top left, row by row. The letter `Wi` says that square `i` holds a white disc,
//! and `Bi` a black one. A valuation may make both true, so not every valuation is a board.
//!
//! ```
//! use connect3::logic::Formula;
//! use connect3::{Budget, Colour, Rules};
//!
//! let (rules, budget) = (Rules::default(), Budget::default());
//! let both = Formula::bottom_line(rules, Colour::White) & Formula::bottom_line(rules, Colour::Black);
//! assert!(both.satisfy_with(&budget).is_found());
//! assert!(Formula::well_formed(rules).counterexample_with(&!both, &budget).is_impossible());
//! ```

mod model;

mod engine;
mod formats;

mod aliases;

pub use model::first_order::Sentence;
pub use model::formula::{Formula, Letter, Valuation};
