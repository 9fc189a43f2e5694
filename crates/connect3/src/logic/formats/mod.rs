//! Formulas for other programs.

mod dimacs;
