//! Every search keeps to its budget. These tests are a program of their own, since the probe replaces the allocator.

mod solver;
#[cfg(feature = "sudoku")]
mod sudoku;
