//! The puzzle: cells, grids, pencil marks and deductions. Nothing here parses or searches.

pub mod candidates;
pub mod cell;
pub mod game;
pub mod grid;
pub mod house;
pub mod marks;
pub mod names;
pub mod puzzle;
pub mod rating;
pub mod sets;
pub mod step;
pub mod sudoku_model;
pub mod symmetry;
pub mod technique;
pub mod words;
