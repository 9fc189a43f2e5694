//! Maps of a world, as Graphviz DOT and as SVG.

mod dot;
mod grid;
mod passages;
mod svg;
