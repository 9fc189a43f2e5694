//! A step, drawn on the pencil marks.

use super::board::{CELL, Point, SIDE, board, group_at, label, page};
use crate::sudoku::model::candidates::Candidates;
use crate::sudoku::model::cell::{Candidate, Cell};
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::step::Step;
use search_support::svg::{self, Element};

const MARGIN: usize = 30;
/// From one pencil mark of a cell to the next.
const MARK_PITCH: usize = 16;
const TEXT_SIZE: usize = 13;

const CAPTION_TOP: usize = MARGIN + SIDE + 22;
const CAPTION_LINE_HEIGHT: usize = 18;
const CAPTION_CHARACTERS: usize = 70;
const CAPTION_LINES: usize = 16;

const PATTERN_CELL_COLOUR: &str = "#fff6d6";
const PATTERN_COLOUR: &str = "#a9cff5";
const PLACED_COLOUR: &str = "#8fdc9a";
const REMOVED_COLOUR: &str = "#ff9d94";
const LINK_COLOUR: &str = "#2b6cb0";
const STROKE_COLOUR: &str = "#b00020";

impl Step {
    /// A picture of the step on the candidates in which it was found, with its text below.
    ///
    /// The pattern is blue, what is placed green, and what is removed red. A chain's strong links are solid.
    ///
    /// ```
    /// use csp::Budget;
    /// use csp::sudoku::{Candidates, Explainer};
    ///
    /// let candidates: Candidates = format!("{:.<81}", "12345678").parse()?;
    /// let step = Explainer::new().next_step_with(&candidates, &Budget::default()).into_result()?;
    /// assert!(step.to_svg(&candidates).contains(">Full House: "));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_svg(&self, candidates: &Candidates) -> String {
        let grid = group_at(Point { x: MARGIN, y: MARGIN })
            .children(self.pattern.cells().iter().map(shaded_cell))
            .children(board(candidates.grid()))
            .children(chain_links(&self.chain))
            .children(discs(self.pattern, PATTERN_COLOUR))
            .children(discs(self.placed.into_iter().collect(), PLACED_COLOUR))
            .children(discs(self.removed, REMOVED_COLOUR))
            .children(self.removed().map(stroke_through))
            .children(candidates.marks.iter().map(|mark| label(spot(mark), TEXT_SIZE, mark.digit)));
        let caption = wrap(&self.to_string());
        let (width, height) = (SIDE + 2 * MARGIN, CAPTION_TOP + CAPTION_LINE_HEIGHT * caption.len() + 4);
        let caption_lines = caption
            .iter()
            .enumerate()
            .map(|(at, line)| label(Point { x: MARGIN, y: CAPTION_TOP + CAPTION_LINE_HEIGHT * at }, TEXT_SIZE, line));
        page(width, height, width, height).child(grid).child(line_names()).children(caption_lines).finish()
    }
}

/// Where a pencil mark is written: the digits stand three by three, with 5 in the middle.
fn spot(Candidate { cell, digit }: Candidate) -> Point {
    let Point { x, y } = Point::centre_of(cell);
    Point { x: x - MARK_PITCH + digit.index() % 3 * MARK_PITCH, y: y - MARK_PITCH + digit.index() / 3 * MARK_PITCH }
}

fn shaded_cell(cell: Cell) -> Element {
    let Point { x, y } = Point::centre_of(cell);
    svg::rect(x - CELL / 2, y - CELL / 2, CELL, CELL).attr("fill", PATTERN_CELL_COLOUR)
}

/// Solid and dashed by turns, as the links are strong and weak.
fn chain_links(chain: &[Candidate]) -> impl Iterator<Item = Element> {
    chain.windows(2).zip(["none", "4 4"].into_iter().cycle()).map(|(ends, dashes)| {
        let (from, to) = (spot(ends[0]), spot(ends[1]));
        svg::path(format!("M{} {}L{} {}", from.x, from.y, to.x, to.y))
            .attr("stroke", LINK_COLOUR)
            .attr("stroke-width", 1.6)
            .attr("stroke-dasharray", dashes)
    })
}

fn discs(marks: Marks, colour: &str) -> impl Iterator<Item = Element> {
    marks.iter().map(spot).map(move |Point { x, y }| svg::circle(x, y, 8).attr("fill", colour))
}

/// It shows a removal to those who cannot tell red from green.
fn stroke_through(mark: Candidate) -> Element {
    let Point { x, y } = spot(mark);
    svg::path(format!("M{} {}l12 -12", x - 6, y + 6)).attr("stroke", STROKE_COLOUR)
}

/// `c1` to `c9` above the grid, and `r1` to `r9` beside it.
fn line_names() -> Element {
    let mut names = group_at(Point { x: 0, y: 0 });
    for line in 1..=9 {
        let along = MARGIN + line * CELL - CELL / 2;
        names.push(label(Point { x: along, y: MARGIN / 2 }, 12, format!("c{line}")));
        names.push(label(Point { x: MARGIN / 2, y: along }, 12, format!("r{line}")));
    }
    names
}

/// Breaks text at spaces. If it is too long for a caption, it keeps the start, and the last line for its conclusion.
fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < CAPTION_CHARACTERS => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    if lines.len() > CAPTION_LINES {
        lines.splice(CAPTION_LINES - 2..lines.len() - 1, ["…".into()]);
    }
    lines
}
