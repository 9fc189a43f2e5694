//! Boards as pictures.

mod svg;
