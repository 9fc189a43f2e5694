//! Boards as SVG pictures.

use crate::model::board::{Board, Colour};
use crate::model::game::Game;
use crate::model::rules::{Cell, Column};
use search_support::svg::{self, Element, View};

/// From the centre of one cell to that of the next.
const PITCH: u32 = 60;
const MARGIN: u32 = 10;
const LABEL_HEIGHT: u32 = 26;
const DISC_RADIUS: u32 = 26;
const HOLE_RADIUS: u32 = 22;
const MARK_RADIUS: u32 = 8;

impl Board {
    /// An SVG picture, with the columns numbered from 1.
    pub fn to_svg(&self) -> String {
        draw(self, &[])
    }
}

impl Game {
    /// An SVG picture of the board, in which the winning line, or else the last disc, is marked.
    ///
    /// ```
    /// use connect3::{Game, Rules};
    ///
    /// assert!(Game::from_moves(Rules::default(), "11223")?.to_svg().starts_with("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_svg(&self) -> String {
        let last_disc = || self.landings().next_back().into_iter().collect();
        draw(self.board(), &self.winning_line().unwrap_or_else(last_disc))
    }
}

fn draw(board: &Board, marked: &[Cell]) -> String {
    let rules = board.rules();
    let [width, grid_height] = [rules.width(), rules.height()].map(|cells| cells * PITCH + 2 * MARGIN);
    let height = grid_height + LABEL_HEIGHT;
    let background = svg::rect(0, 0, width, height).attr("rx", 12).attr("fill", "#2f66b8");
    let mut picture = svg::document(View::of_size(width.into(), height.into())).child(background);
    for cell in rules.cells() {
        let (x, y) = (centre(cell.column.index()), grid_height - centre(cell.row));
        picture.push(disc_or_hole(x, y, board.get(cell)));
        if marked.contains(&cell) {
            picture.push(svg::circle(x, y, MARK_RADIUS).attr("fill", "#e8452c"));
        }
    }
    let label = |column: Column| svg::text(centre(column.index()), grid_height + 12, column);
    let labels = svg::group()
        .attr("font-family", "sans-serif")
        .attr("font-size", 16)
        .attr("text-anchor", "middle")
        .attr("fill", "#fff")
        .children(rules.columns().map(label));
    picture.child(labels).finish()
}

/// From the edge of the grid to the centre of a row or a column.
fn centre(index: u8) -> u32 {
    MARGIN + u32::from(index) * PITCH + PITCH / 2
}

fn disc_or_hole(x: u32, y: u32, disc: Option<Colour>) -> Element {
    let disc_of = |fill: &str| svg::circle(x, y, DISC_RADIUS).attr("fill", fill).attr("stroke", "#223");
    match disc {
        None => svg::circle(x, y, HOLE_RADIUS).attr("fill", "#7fa3d9"),
        Some(Colour::White) => disc_of("#fff"),
        Some(Colour::Black) => disc_of("#111"),
    }
}
