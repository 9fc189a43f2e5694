//! SVG pictures: ballast in the colour of its component, sleepers and rails.
//!
//! Four shapes are defined once, centred on the origin, and each cell uses one or two of them, turned.

use crate::network::Network;
use crate::tiles::model::edge::Edge;
use crate::tiles::model::grid::{Cell, End, Size};
use crate::tiles::model::tile::{Piece, Tile};
use crate::tiles::model::track::{Square, Track};
use crate::tiles::model::train::{Move, Point};
use itertools::Itertools;
use search_support::svg::{self, Element, View};
use std::cmp::Reverse;

/// The side of a cell, in the picture's units. The shapes below are drawn for it.
const SIDE: f64 = 40.0;
const MARGIN: f64 = 12.0;
/// The widest or highest that a picture asks to be shown, in pixels.
const MAX_PIXELS: f64 = 4000.0;
/// The largest component has the first, and the others share the rest.
const BALLAST: [&str; 8] = ["#d8ccb4", "#8fc1e3", "#f2a97e", "#c5a3d9", "#f0d560", "#7fd1c0", "#f0a0bd", "#a9b4c2"];
const SLEEPER_WIDTH: f64 = 2.6;
const CELLS_PER_SECOND: f64 = 3.0;
/// From the middle of one car of the train to the next, in cells.
const CAR_SPACING: f64 = 0.56;

/// The paths of one connection that comes in at the bottom.
struct Line {
    middle: &'static str,
    rails: &'static str,
    /// It divides the length of `middle`, so that sleepers are evenly spaced from cell to cell.
    sleeper_spacing: f64,
}

const STRAIGHT: Line = Line { middle: "M0 20V-20", rails: "M-4 20V-20M4 20V-20", sleeper_spacing: SIDE / 6.0 };
const LEFT: Line = Line {
    middle: "M0 20A20 20 0 0 0-20 0",
    rails: "M-4 20A16 16 0 0 0-20 4M4 20A24 24 0 0 0-20-4",
    sleeper_spacing: std::f64::consts::TAU,
};
const RIGHT: Line = Line {
    middle: "M0 20A20 20 0 0 1 20 0",
    rails: "M4 20A16 16 0 0 1 20 4M-4 20A24 24 0 0 1 20-4",
    sleeper_spacing: std::f64::consts::TAU,
};

impl Track {
    /// An image of 100 to 200 bytes a cell, with components coloured and loose ends marked in red.
    ///
    /// It is built in memory, so keep it to grids of a few million cells.
    ///
    /// ```
    /// use trackgen::tiles::Track;
    ///
    /// let arch: Track = "curve:1 curve:2".parse()?;
    /// let image = arch.to_svg();
    /// assert!(image.starts_with("<svg"));
    /// assert_eq!(image.matches(r#"class="loose""#).count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_svg(&self) -> String {
        picture(self).finish()
    }

    /// The same image, with a train that runs the [route](Self::route) for ever, if there is one.
    pub fn to_svg_with_train(&self) -> String {
        let train = self.route().map(|route| train(self.size(), route.collect()));
        picture(self).children(train).finish()
    }
}

fn picture(track: &Track) -> Element {
    let size = track.size();
    let ballast = Ballast::new(track);
    let mut picture = field(size);
    for exit in track.exits() {
        let outside = Point::middle_of(exit.cell).towards(exit.edge, 1.0);
        picture.push(ballast.shape(Piece::Straight, outside, exit));
    }
    for cell in size.cells() {
        match track.get(cell) {
            Square::Tile(tile) => draw_tile(&mut picture, &ballast, cell, tile),
            other => {
                let (x, y) = project(size, Point::middle_of(cell));
                picture.push(Element::new("use").attr("href", format_args!("#{other}")).attr("x", x).attr("y", y));
            }
        }
    }
    picture.children(track.loose_ends().map(|end| loose_end_mark(size, end)))
}

/// A point of the grid in the picture, whose y points down.
fn project(size: Size, Point { x, y }: Point) -> (f64, f64) {
    ((x - 0.5) * SIDE, (f64::from(size.height()) + 0.5 - y) * SIDE)
}

fn stroked(element: Element, colour: &str, width: f64) -> Element {
    element.attr("stroke", colour).attr("stroke-width", width)
}

/// The document, with its definitions and the empty grid.
fn field(size: Size) -> Element {
    let (width, height) = (f64::from(size.width()) * SIDE, f64::from(size.height()) * SIDE);
    let view = View { left: -MARGIN, top: -MARGIN, width: width + 2.0 * MARGIN, height: height + 2.0 * MARGIN };
    let scale = (MAX_PIXELS / view.width.max(view.height)).min(1.0);
    svg::scaled_document(view, (view.width * scale).ceil(), (view.height * scale).ceil())
        .attr("fill", "none")
        .child(svg::title(format_args!("A train track of {size} tiles")))
        .child(definitions())
        .child(svg::rect(view.left, view.top, view.width, view.height).attr("rx", 6).attr("fill", "#7fa663"))
        .child(svg::rect(0, 0, width, height).attr("fill", "url(#grass)"))
}

/// Each shape's id is the name that its piece or square has in a track file.
fn definitions() -> Element {
    let grass = Element::new("pattern")
        .attr("id", "grass")
        .attr("width", SIDE)
        .attr("height", SIDE)
        .attr("patternUnits", "userSpaceOnUse")
        .child(svg::rect(0, 0, SIDE, SIDE).attr("fill", "#b9d99b").attr("stroke", "#a6ca86"));
    let barrier = svg::rect(-19, -19, 38, 38).attr("id", Square::Barrier).attr("rx", 4).attr("fill", "#6b7280");
    let unknown = svg::rect(-18, -18, 36, 36)
        .attr("id", Square::Unknown)
        .attr("fill", "#f4f4f0")
        .attr("stroke", "#999")
        .attr("stroke-dasharray", 3);
    Element::new("defs").children([
        grass,
        barrier,
        unknown,
        shape_definition(Piece::Straight, &[STRAIGHT]),
        shape_definition(Piece::Curve, &[RIGHT]),
        shape_definition(Piece::LeftSplit, &[LEFT, STRAIGHT]),
        shape_definition(Piece::RightSplit, &[RIGHT, STRAIGHT]),
    ])
}

fn shape_definition(piece: Piece, lines: &[Line]) -> Element {
    let ballast = svg::path(lines.iter().map(|line| line.middle).join(""));
    let rails = svg::path(lines.iter().map(|line| line.rails).join(""));
    svg::group()
        .attr("id", piece)
        .child(stroked(ballast, "currentColor", 19.0))
        .children(lines.iter().map(sleepers))
        .child(stroked(rails, "#33383f", 1.6))
}

/// Sleepers are the dashes of a wide line, which starts and ends with half a gap.
fn sleepers(line: &Line) -> Element {
    let gap = line.sleeper_spacing - SLEEPER_WIDTH;
    stroked(svg::path(line.middle), "#8a6240", 14.0)
        .attr("stroke-dasharray", format_args!("{SLEEPER_WIDTH} {gap:.2}"))
        .attr("stroke-dashoffset", format_args!("{:.2}", SLEEPER_WIDTH + gap / 2.0))
}

/// The colour of each part of a track.
struct Ballast {
    size: Size,
    /// For each port, an index into [`BALLAST`].
    colours: Vec<u8>,
}

impl Ballast {
    fn new(track: &Track) -> Self {
        let components = track.partition();
        let largest_first = components.parts().sorted_by_key(|part| Reverse(part.len()));
        let mut colours = vec![0; track.port_bound()];
        for (part, colour) in largest_first.skip(1).zip((1..BALLAST.len() as u8).cycle()) {
            part.iter().for_each(|port| colours[port.index()] = colour);
        }
        Self { size: track.size(), colours }
    }

    /// A piece's shape, turned to come in by the edge of `entry`, and in the colour that the track has there.
    fn shape(&self, piece: Piece, middle: Point, entry: End) -> Element {
        let (x, y) = project(self.size, middle);
        let degrees = 90 * entry.edge.opposite() as u32;
        let colour = BALLAST[usize::from(self.colours[self.size.port(entry).index()])];
        Element::new("use")
            .attr("href", format_args!("#{piece}"))
            .attr("transform", format_args!("translate({x} {y})rotate({degrees})"))
            .attr("color", colour)
    }
}

/// A split is one shape. Any other tile has one for each connection, since they may be of different components.
fn draw_tile(picture: &mut Element, ballast: &Ballast, cell: Cell, tile: Tile) {
    let mut draw =
        |piece: Piece, edge: Edge| picture.push(ballast.shape(piece, Point::middle_of(cell), End { cell, edge }));
    if tile.piece().is_split() {
        draw(tile.piece(), Edge::Bottom.turned(tile.orientation()));
        return;
    }
    for (from, to) in tile.connections() {
        if to == from.opposite() {
            draw(Piece::Straight, from);
        } else {
            // The shape turns right, and so does a train that enters a curve by its second edge.
            draw(Piece::Curve, to);
        }
    }
}

fn loose_end_mark(size: Size, end: End) -> Element {
    let (x, y) = project(size, Point::middle_of(end.cell).towards(end.edge, 0.5));
    stroked(svg::circle(x, y, 5).attr("class", "loose").attr("fill", "#d92626"), "#fff", 1.5)
}

/// Two wagons and an engine that run a route, which has at least one move.
fn train(size: Size, mut route: Vec<Move>) -> Element {
    // A viewer that does not animate shows the engine at the start, facing right.
    let first = route.iter().position(|step| step.from() == Edge::Left).unwrap_or(0);
    route.rotate_left(first);
    let (x, y) = project(size, route[0].point_at(0.0));
    let commands: String = route.iter().map(|&step| path_command(size, step)).collect();
    let lap_seconds = route.iter().map(|step| step.length()).sum::<f64>() / CELLS_PER_SECOND;

    let cab = svg::rect(-9, -7, 7, 14).attr("rx", 1).attr("fill", "#222");
    let chimney = svg::circle(5, 0, 2.5).attr("fill", "#222");
    let from_the_back = [car("#2563b0"), car("#e0a010"), car("#c62828").children([cab, chimney])];
    let cars = from_the_back.into_iter().enumerate().map(|(place, car)| car.child(motion(place, lap_seconds)));
    svg::group()
        .attr("transform", format_args!("translate({x} {y})"))
        .child(svg::path(format_args!("M0 0{commands}")).attr("id", "route"))
        .children(cars)
}

/// A move, relative to where it starts.
fn path_command(size: Size, step: Move) -> String {
    let (start_x, start_y) = project(size, step.point_at(0.0));
    let (end_x, end_y) = project(size, step.point_at(1.0));
    let (dx, dy) = (end_x - start_x, end_y - start_y);
    if step.is_straight() {
        format!("l{dx} {dy}")
    } else {
        let is_clockwise = step.from() == step.to().turned(1);
        format!("a20 20 0 0 {} {dx} {dy}", u8::from(is_clockwise))
    }
}

fn car(colour: &str) -> Element {
    svg::group().child(svg::rect(-10, -6, 20, 12).attr("rx", 3).attr("fill", colour).attr("stroke", "#222"))
}

/// Moves a car along the route. One that is further from the back of the train has set off earlier.
fn motion(place: usize, lap_seconds: f64) -> Element {
    let start_seconds = -CAR_SPACING * place as f64 / CELLS_PER_SECOND;
    Element::new("animateMotion")
        .attr("dur", format_args!("{lap_seconds:.2}s"))
        .attr("begin", format_args!("{start_seconds:.3}s"))
        .attr("repeatCount", "indefinite")
        .attr("rotate", "auto")
        .child(Element::new("mpath").attr("href", "#route"))
}
