//! Plans to scale, as SVG. A unit of the drawing is a millimetre, and its y points down where a layout's points up.

mod labels;
mod plan;
mod room;
pub(super) mod sheet;
mod style;
mod track;
