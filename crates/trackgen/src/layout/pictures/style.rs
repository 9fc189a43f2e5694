//! The colours of a plan, and how it writes numbers.

use crate::layout::model::layout::Layout;
use crate::layout::model::piece::Piece;
use crate::layout::model::pose::Pose;
use itertools::Itertools;
use std::cmp::Reverse;

pub(super) const INK: &str = "#3b2f22";
pub(super) const ALARM: &str = "#d40000";
/// Wider track gets no larger labels, and is drawn no smaller.
pub(super) const MAX_LABELLED_WIDTH: f64 = 64.0;

/// Pale enough to write on.
const PIECE_COLOURS: [&str; 14] = [
    "#f2cf8d", "#a9d3f0", "#b9e2a3", "#f5b5b0", "#d5c0ee", "#fff09a", "#a6e5dc", "#f9c6e2", "#d9d9d9", "#ffb870",
    "#c7cf86", "#b4baf5", "#d9b79f", "#8fc7b0",
];

/// The colour of each kind of piece, which is the same on every plan of a sheet.
pub(super) struct Palette {
    /// They take the colours in turn, the commonest first.
    names: Vec<String>,
}

impl Palette {
    pub fn new(layouts: &[Layout]) -> Self {
        let inventories = layouts.iter().map(Layout::inventory).collect_vec();
        let used =
            inventories.iter().flat_map(|inventory| inventory.iter()).sorted_by_key(|&(_, count)| Reverse(count));
        let names = used.map(|(piece, _)| piece.name().to_owned()).unique().collect();
        Self { names }
    }

    pub fn colour(&self, piece: &Piece) -> &'static str {
        let place = self.names.iter().position(|name| name == piece.name()).unwrap_or(0);
        PIECE_COLOURS[place % PIECE_COLOURS.len()]
    }
}

/// A length to a tenth of a millimetre.
pub(super) fn mm(length: f64) -> String {
    format!("{length:.1}")
}

pub(super) fn translate(x: f64, y: f64) -> String {
    format!("translate({x:.1} {y:.1})")
}

/// The transform that puts the origin of a drawing at a pose of the layout.
pub(super) fn transform(pose: Pose) -> String {
    format!("{} rotate({:.1})", translate(pose.x, -pose.y), -pose.radians().to_degrees())
}
