//! Text pictures, nine characters by five for each square. A tile is drawn as one stroke per connection.

use crate::tiles::model::edge::Edge;
use crate::tiles::model::grid::Cell;
use crate::tiles::model::track::{Square, Track};
use crate::tiles::pictures::frame::framed_square;
use std::fmt;

const COLUMNS: usize = 9;
const ROWS: usize = 5;

/// Rows of ASCII, in which spaces let earlier strokes show.
type Stroke = [&'static str; ROWS];

const BARRIER: Stroke = ["", "  -----", "  |   |", "  -----", ""];
const UNKNOWN: Stroke = [". . . . .", ". . . . .", ". . . . .", ". . . . .", ": : : : :"];

/// In drawing order, so that curves lie over straights.
const CONNECTIONS: [(Edge, Edge, Stroke); 6] = [
    (Edge::Left, Edge::Right, ["", "", "---------", "", ""]),
    (Edge::Top, Edge::Bottom, ["    |"; ROWS]),
    (Edge::Top, Edge::Right, ["    |", "     \\", "      `--", "", ""]),
    (Edge::Right, Edge::Bottom, ["", "", "      ,--", "     /", "    |"]),
    (Edge::Bottom, Edge::Left, ["", "", "--.", "   \\", "    |"]),
    (Edge::Left, Edge::Top, ["    |", "   /", "--'", "", ""]),
];

struct Picture<'a>(&'a Track);

impl Track {
    /// An ASCII picture, nine characters by five for each square, in a frame of barriers with a gap at each exit.
    ///
    /// It takes up to 45 bytes a cell. [`to_unicode`](Self::to_unicode) is far smaller.
    ///
    /// ```
    /// use trackgen::tiles::Track;
    ///
    /// let track: Track = "cross curve:2".parse()?;
    /// assert_eq!(track.to_ascii().lines().nth(7), Some("  |   |  ----|------.        |   |"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_ascii(&self) -> String {
        Picture(self).to_string()
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.0.size();
        for y in (0..=size.height() + 1).rev() {
            let glyphs: Vec<_> = (0..=size.width() + 1).map(|x| glyph(framed_square(self.0, Cell { x, y }))).collect();
            for row in 0..ROWS {
                writeln!(f, "{}", glyphs.iter().flat_map(|glyph| glyph[row]).collect::<String>().trim_end())?;
            }
        }
        Ok(())
    }
}

fn glyph(square: Square) -> [[char; COLUMNS]; ROWS] {
    let mut glyph = [[' '; COLUMNS]; ROWS];
    let mut draw = |stroke: &Stroke| {
        for (row, inks) in glyph.iter_mut().zip(stroke) {
            inks.char_indices().filter(|&(_, ink)| ink != ' ').for_each(|(column, ink)| row[column] = ink);
        }
    };
    match square {
        Square::Barrier => draw(&BARRIER),
        Square::Unknown => draw(&UNKNOWN),
        Square::Tile(tile) => {
            for (a, b, stroke) in &CONNECTIONS {
                if tile.connects(*a, *b) {
                    draw(stroke);
                }
            }
        }
    }
    glyph
}
