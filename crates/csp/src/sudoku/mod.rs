//! Sudoku: solve it fast, explain it without a guess, grade it, generate it, or model it for the general solver.
//!
//! ```
//! use csp::sudoku::{self, Difficulty, Grid};
//!
//! let puzzle: Grid = "37..9....5.813...7...2.7...1.5.........862.........4.3...4.5...7...293.4....1..28".parse()?;
//! let solution = sudoku::solve(puzzle).unique().unwrap();
//! println!("{solution:#}");
//!
//! let path = sudoku::explain(puzzle).found().unwrap();
//! path.steps().iter().for_each(|step| println!("{step}"));
//! assert_eq!(path.end().grid(), &solution);
//! assert_eq!(path.rating().unwrap().difficulty(), Difficulty::Hard);
//! # Ok::<(), sudoku::ParseError>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | read puzzles | [`Reader`], or `parse` on [`Grid`], [`Candidates`] and [`Puzzle`] |
//! | solve, and prove uniqueness | [`solve`], [`solve_all`], [`count`] |
//! | explain and grade | [`explain()`], [`Explainer`], [`Technique::instances`] |
//! | give a player hints | [`Game`] |
//! | make puzzles | [`Generator`], [`samples()`] |
//! | draw | [`Step::to_svg`], [`sheet_svg`] |
//! | solve other sizes and variants, or count guesses | [`SudokuModel`] |
//!
//! All but the last are for the 9x9 grid. With the feature `serde`, what has a text form is serialised as that text.

mod adapter;
mod candidates;
mod dig;
mod explain;
mod fast;
mod game;
mod generate;
mod geometry;
mod grid;
mod model;
mod picture;
mod rating;
mod read;
mod samples;
#[cfg(feature = "serde")]
mod serialise;
mod sets;
mod step;
mod symmetry;
mod techniques;
mod words;

pub use candidates::{Candidates, Puzzle};
pub use explain::{Explainer, SolvePath, explain};
pub use fast::{Verdict, count, solve, solve_all};
pub use game::{Game, GivenCell, Hint, NotUnique};
pub use generate::Generator;
pub use geometry::{Candidate, Cell, Digit};
pub use grid::{Clash, Grid};
pub use model::{ShapeError, SudokuModel};
pub use picture::sheet_svg;
pub use rating::{Difficulty, Rating};
pub use read::error::ParseError;
pub use read::reader::Reader;
pub use samples::samples;
pub use step::Step;
pub use symmetry::Symmetry;
pub use techniques::Technique;
pub use words::UnknownName;
