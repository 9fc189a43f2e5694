//! Pictures of a track, in text and in SVG.

mod ascii;
mod frame;
mod svg;
mod unicode;
