//! Pictures in box-drawing characters, two columns by one row for each square.

use crate::tiles::model::edge::Edge;
use crate::tiles::model::grid::Cell;
use crate::tiles::model::tile::Piece;
use crate::tiles::model::track::{Square, Track};
use crate::tiles::pictures::frame::framed_square;

impl Track {
    /// A picture in box-drawing characters, a line for each row. The heavy arm of a split is its stem, and the frame
    /// is drawn only if there are exits.
    ///
    /// ```
    /// use trackgen::tiles::Track;
    ///
    /// let track: Track = "
    ///     curve:1 rsplit:1 lsplit:3 curve:2
    ///     curve:0 rsplit:3 lsplit:1 curve:3"
    ///     .parse()?;
    /// assert_eq!(track.to_unicode(), "╭─┭─┮─╮\n╰─┶─┵─╯\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_unicode(&self) -> String {
        let (size, frame) = (self.size(), u32::from(self.exits().len() > 0));
        let mut picture = String::new();
        for y in (1 - frame..=size.height() + frame).rev() {
            let squares = (1 - frame..=size.width() + frame).map(|x| framed_square(self, Cell { x, y }));
            picture.extend([squares.flat_map(glyphs).collect::<String>().trim_end(), "\n"]);
        }
        picture
    }
}

/// The square itself, and then the line that joins it to its right-hand neighbour.
fn glyphs(square: Square) -> [char; 2] {
    let tile = match square {
        Square::Barrier => return ['▒', '▒'],
        Square::Unknown => return ['·', ' '],
        Square::Tile(tile) => tile,
    };
    let by_orientation: &[char] = match tile.piece() {
        Piece::Blank => &[' '],
        Piece::Cross => &['┼'],
        Piece::Straight => &['│', '─'],
        Piece::Curve => &['╰', '╭', '╮', '╯'],
        Piece::TwoCurve => &['╲', '╱'],
        Piece::LeftSplit => &['┧', '┵', '┞', '┮'],
        Piece::RightSplit => &['┟', '┭', '┦', '┶'],
    };
    [by_orientation[usize::from(tile.orientation())], if tile.uses(Edge::Right) { '─' } else { ' ' }]
}
