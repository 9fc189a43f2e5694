//! One plan: a layout on its floor, with a title above, a scale bar below and the parts list on the right.

use super::room::{FLOOR_COLOUR, draw_room, draw_start, extent};
use super::style::{INK, Palette, mm, translate};
use super::track::draw_track;
use crate::layout::model::layout::Layout;
use search_support::svg::{self, Element};

/// The distance between two lines of the parts list, in ems.
const LINE_HEIGHT: f64 = 1.6;
/// About how wide a character is in the parts list, and in the title, in ems. SVG cannot measure text.
const LIST_CHARACTER: f64 = 0.6;
const TITLE_CHARACTER: f64 = 0.85;

/// A line of the parts list.
struct ListLine {
    text: String,
    /// The colour of its piece.
    swatch: Option<&'static str>,
}

pub(super) struct Plan<'a> {
    layout: &'a Layout,
    palette: &'a Palette,
    /// The size of text, which is also the unit of margins.
    em: f64,
    floor_width: f64,
    floor_depth: f64,
    title: String,
    parts_list: Vec<ListLine>,
}

impl<'a> Plan<'a> {
    /// `number` is its place on a sheet of several.
    pub fn new(layout: &'a Layout, number: Option<usize>, palette: &'a Palette, em: f64) -> Self {
        let (floor, [floor_width, floor_depth]) = (layout.floor(), extent(layout).size());
        let (system, pieces) = (layout.catalogue().name(), layout.pieces().len());
        let number = number.map_or(String::new(), |number| format!("{number}. "));
        Self {
            layout,
            palette,
            em,
            floor_width,
            floor_depth,
            title: format!("{number}{system}: {pieces} pieces on {} × {} mm", floor.width(), floor.depth()),
            parts_list: parts_list(layout, palette),
        }
    }

    pub fn width(&self) -> f64 {
        let longest_line = self.parts_list.iter().map(|line| line.text.chars().count()).max().unwrap_or(0);
        let floor_and_list = self.floor_width + (5.5 + LIST_CHARACTER * longest_line as f64) * self.em;
        let title = (2.0 + TITLE_CHARACTER * self.title.len() as f64) * self.em;
        floor_and_list.max(title)
    }

    pub fn height(&self) -> f64 {
        let list = LINE_HEIGHT * self.em * self.parts_list.len() as f64;
        self.floor_depth.max(list) + 6.5 * self.em
    }

    /// Within it, the origin is the top left corner of the floor.
    pub fn draw(&self) -> Element {
        let em = self.em;
        let title =
            svg::text(0, mm(-1.4 * em), &self.title).attr("font-size", mm(1.2 * em)).attr("font-weight", "bold");
        let shown = extent(self.layout);
        // Subtracting from zero, unlike negating, never gives -0.
        let to_origin = translate(0.0 - shown.low[0], shown.high[1]);
        let floor = match self.layout.room() {
            Some(room) => draw_room(room, em).attr("transform", &to_origin),
            None => svg::rect(0, 0, self.floor_width, self.floor_depth)
                .attr("fill", FLOOR_COLOUR)
                .attr("stroke", "#bbb")
                .attr("stroke-width", mm(em / 16.0)),
        };
        let start = self.layout.start().map(|start| draw_start(start, em));
        let track = draw_track(self.layout, self.palette).children(start).attr("transform", to_origin);
        svg::group()
            .attr("font-size", mm(em))
            .attr("fill", INK)
            .attr("transform", translate(em, 3.5 * em))
            .children([title, floor])
            .children(self.draw_scale_bar())
            .children(self.draw_parts_list())
            .child(track)
    }

    fn draw_scale_bar(&self) -> [Element; 2] {
        let (em, depth) = (self.em, self.floor_depth);
        let length = [1000.0, 500.0, 100.0].into_iter().find(|&length| length < self.floor_width / 2.0).unwrap_or(10.0);
        let bar = svg::path(format!("M0 {:.1}h{length}", depth + 1.3 * em));
        [
            bar.attr("stroke", INK).attr("stroke-width", mm(em / 4.0)),
            svg::text(mm(length + em / 2.0), mm(depth + 1.65 * em), format!("{length} mm")),
        ]
    }

    fn draw_parts_list(&self) -> Vec<Element> {
        let (em, left) = (self.em, self.floor_width + 1.5 * self.em);
        let mut drawn = Vec::new();
        for (row, line) in self.parts_list.iter().enumerate() {
            let top = LINE_HEIGHT * em * row as f64;
            if let Some(colour) = line.swatch {
                drawn.push(svg::rect(mm(left), mm(top), mm(em), mm(em)).attr("fill", colour).attr("stroke", INK));
            }
            drawn.push(svg::text(mm(left + 1.5 * em), mm(top + 0.85 * em), &line.text));
        }
        drawn
    }
}

fn parts_list(layout: &Layout, palette: &Palette) -> Vec<ListLine> {
    let (inventory, mut lines) = (layout.inventory(), Vec::new());
    for (piece, count) in inventory.iter() {
        let text = format!("{count} × {}: {}", piece.name(), piece.description());
        // A piece may have no description.
        lines.push(ListLine { text: text.trim_end_matches([':', ' ']).into(), swatch: Some(palette.colour(piece)) });
    }
    let supports = layout.support_count();
    if supports > 0 {
        lines.push(ListLine { text: format!("{supports} × support, under each dashed square"), swatch: None });
    }
    if let Some(start) = layout.start() {
        lines.push(ListLine { text: "Start with piece 1, at the blue arrow:".into(), swatch: None });
        lines.extend(start.phrases().map(|text| ListLine { text, swatch: None }));
    }
    if let Some([left, right]) = layout.lane_lengths() {
        lines.push(ListLine { text: format!("Lanes of {left:.0} and {right:.0} mm"), swatch: None });
    }
    lines
}
