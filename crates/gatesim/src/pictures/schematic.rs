//! Schematics, with the usual shape for each gate.

use crate::model::gate::{Fold, Gate};
use crate::model::netlist::Netlist;
use crate::pictures::error::{PictureError, check_size};
use crate::pictures::layout::{self, Item, PITCH, Symbol};
use itertools::Itertools;
use search_support::svg::{self, Element, View};

const MAX_NETS: usize = 500;
const MAX_PINS: usize = 2000;
const SYMBOL_WIDTH: i32 = 44;
/// The distance between two vertical wires.
const TRACK: i32 = 7;
const CHARACTER_WIDTH: i32 = 8;
const WIRE_COLOUR: &str = "#456";
const OUTLINE_COLOUR: &str = "#123";
const FILL_COLOUR: &str = "#eef4fb";

/// One net between two columns: it runs from `from` to a vertical track, and from there to each of `to`.
struct Link {
    from: i32,
    to: Vec<i32>,
}

#[derive(Default)]
struct Drawing {
    /// The commands of one path.
    wires: String,
    /// Drawn over the wires.
    shapes: Vec<Element>,
}

impl Netlist {
    /// A schematic of a circuit with up to 500 nets, as SVG.
    ///
    /// Latches are drawn on the right, and their values start again on the left under the same names. For a larger
    /// circuit use [`to_dot`](Self::to_dot).
    ///
    /// ```
    /// assert!(gatesim::parts::full_adder().to_svg()?.contains("<title>full_adder</title>"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the circuit has more than 500 nets, or more than 2,000 gate inputs and outputs.
    pub fn to_svg(&self) -> Result<String, PictureError> {
        check_size("nets", self.graph.len(), MAX_NETS)?;
        check_size("gate inputs and outputs", self.graph.pins.len() + self.output_count(), MAX_PINS)?;
        let columns = layout::columns(self);
        let mut drawing = Drawing::default();
        let mut x = label_width(&columns[0]);
        columns[0].iter().for_each(|item| drawing.item(item, x));
        for (index, (before, column)) in columns.iter().tuple_windows().enumerate() {
            // The first column has only labels, which end where its wires begin.
            x = drawing.channel(before, column, x + if index == 0 { 0 } else { SYMBOL_WIDTH });
            column.iter().for_each(|item| drawing.item(item, x));
        }
        let width = x + label_width(&columns[columns.len() - 1]);
        let edges =
            columns.iter().flatten().flat_map(|item| [item.y - item.half_height(), item.y + item.half_height()]);
        let (top, bottom) = edges.minmax().into_option().unwrap_or_default();
        let (top, height) = (top - 2 * PITCH, bottom - top + 4 * PITCH);
        let view = View { left: 0.0, top: f64::from(top), width: f64::from(width), height: f64::from(height) };
        let picture = svg::document(view)
            .attr("font-family", "monospace")
            .attr("font-size", 13)
            .child(svg::title(self.name()))
            .child(svg::rect(0, top, width, height).attr("fill", "white"))
            .child(svg::path(&drawing.wires).attr("fill", "none").attr("stroke", WIRE_COLOUR))
            .children(drawing.shapes);
        Ok(picture.finish())
    }
}

/// The room that the labels of the first or the last column need, with a margin.
fn label_width(column: &[Item]) -> i32 {
    let text_width = |text: &str| CHARACTER_WIDTH * text.chars().count() as i32;
    let width = |item: &Item| match &item.symbol {
        Symbol::Start(text) | Symbol::Output(text) => text_width(text),
        Symbol::Latch(text) => text_width(text) + SYMBOL_WIDTH,
        Symbol::Gate(_) | Symbol::Wire => 0,
    };
    column.iter().map(width).max().unwrap_or(0) + 2 * PITCH
}

fn outline(path: &str, fill: &str) -> Element {
    svg::path(path).attr("fill", fill).attr("stroke", OUTLINE_COLOUR).attr("stroke-width", 1.5)
}

impl Drawing {
    /// Draws the wires between two columns, from `left`, and returns where they end.
    ///
    /// A net that leaves at the height where another arrives must turn first, or the two would run together. Where nets
    /// block each other in a ring, one steps off the grid before any turns.
    fn channel(&mut self, before: &[Item], column: &[Item], left: i32) -> i32 {
        let mut links = before.iter().map(|item| Link { from: item.y, to: Vec::new() }).collect_vec();
        for item in column {
            item.reads.iter().enumerate().for_each(|(pin, &read)| links[read].to.push(item.pin_y(pin)));
        }
        let (straight, mut waiting): (Vec<_>, Vec<_>) =
            links.into_iter().filter(|link| !link.to.is_empty()).partition(|link| link.to == [link.from]);
        let right = left + TRACK * (waiting.len() as i32 + 2);
        self.wires.extend(straight.iter().map(|link| format!("M{left} {}H{right}", link.from)));
        waiting.sort_by_key(|link| if link.to[0] < link.from { (0, link.from) } else { (1, -link.from) });
        let (mut x, mut stepped) = (left + TRACK, Vec::new());
        while !waiting.is_empty() {
            let is_clear =
                |link: &Link| waiting.iter().all(|other| other.from == link.from || !link.to.contains(&other.from));
            let Some(next) = waiting.iter().position(is_clear) else {
                let on_grid = waiting.iter_mut().filter(|link| link.from % PITCH == 0).take(1);
                for link in on_grid {
                    self.wires += &format!("M{left} {}l{TRACK} {}", link.from, PITCH / 2);
                    link.from += PITCH / 2;
                    stepped.push(link.from);
                }
                continue;
            };
            let link = waiting.remove(next);
            x += TRACK;
            let start = if stepped.contains(&link.from) { left + TRACK } else { left };
            self.link(&link, start, x, right);
        }
        right
    }

    /// Draws a net from `left` to its vertical track at `x`, and on to `right`, with a dot wherever it branches.
    fn link(&mut self, link: &Link, left: i32, x: i32, right: i32) {
        let (from, to) = (link.from, &link.to);
        let (top, bottom) = to.iter().fold((from, from), |(top, bottom), &y| (top.min(y), bottom.max(y)));
        self.wires += &format!("M{left} {from}H{x}M{x} {top}V{bottom}");
        self.wires.extend(to.iter().map(|y| format!("M{x} {y}H{right}")));
        let is_junction = |&y: &i32| top < y && y < bottom || y == from && to.contains(&y);
        let junctions = to.iter().copied().chain([from]).filter(is_junction).unique();
        self.shapes.extend(junctions.map(|y| svg::circle(x, y, 2.5).attr("fill", WIRE_COLOUR)));
    }

    fn item(&mut self, item: &Item, x: i32) {
        let y = item.y;
        match &item.symbol {
            Symbol::Start(text) => self.text(x - 4, y, "end", text),
            Symbol::Output(text) => self.text(x + 4, y, "start", text),
            Symbol::Wire => self.wires += &format!("M{x} {y}h{SYMBOL_WIDTH}"),
            Symbol::Gate(gate) => self.gate(item, *gate, x),
            Symbol::Latch(text) => {
                self.wires += &format!("M{x} {y}h{SYMBOL_WIDTH}");
                self.shape(&format!("M{} {}h32v28h-32zm0 19l6 4l-6 4", x + 4, y - 12));
                self.text(x + 20, y, "middle", "D Q");
                self.text(x + SYMBOL_WIDTH + 4, y, "start", text);
            }
        }
    }

    fn gate(&mut self, item: &Item, gate: Gate, x: i32) {
        let (y, half) = (item.y, item.half_height());
        self.wires.extend((0..item.reads.len()).map(|pin| format!("M{x} {}h14", item.pin_y(pin))));
        self.wires += &format!("M{} {y}H{}", x + 30, x + SYMBOL_WIDTH);
        let (back, top, full) = (x + 6, y - half, 2 * half);
        self.shape(&match gate.fold() {
            _ if gate.is_unary() => format!("M{} {}l22 11l-22 11z", back + 6, y - 11),
            Fold::And => format!("M{back} {top}h13a15 {half} 0 0 1 0 {full}h-13z"),
            _ => format!("M{back} {top}q20 0 28 {half}q-8 {half} -28 {half}q10 -{half} 0 -{full}z"),
        });
        if gate.fold() == Fold::Xor {
            self.shapes.push(outline(&format!("M{} {top}q10 {half} 0 {full}", x + 1), "none"));
        }
        if gate.inverts() {
            self.shape(&format!("M{} {y}a3 3 0 0 1 6 0a3 3 0 0 1 -6 0", x + 34));
        }
    }

    fn shape(&mut self, path: &str) {
        self.shapes.push(outline(path, FILL_COLOUR));
    }

    /// Text whose middle is at the height `y`.
    fn text(&mut self, x: i32, y: i32, anchor: &str, text: &str) {
        self.shapes.push(svg::text(x, y + 4, text).attr("text-anchor", anchor));
    }
}
