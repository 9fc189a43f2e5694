//! The track on a plan. A piece is a wide stroke along its routes, over a wider one that shows as its edge.

use super::labels::{end_letters, label};
use super::style::{ALARM, INK, Palette, mm, transform};
use crate::layout::model::assembly::Assembly;
use crate::layout::model::layout::Layout;
use crate::layout::model::piece::Gender;
use crate::layout::model::pose::Pose;
use crate::network::{Network, Port};
use itertools::Itertools;
use search_support::svg::{self, Element};

/// The widths of strokes, as shares of the track's width. A raised or colliding piece has the bold edge.
const EDGE: f64 = 1.05;
const BOLD_EDGE: f64 = 1.2;
const BED: f64 = 0.96;
const RAIL: f64 = 0.06;
/// How far a rail is from the centre line, as a share of the track's width, where there are no lanes.
const RAIL_OFFSET: f64 = 0.33;
const RAIL_COLOUR: &str = "#8a7f72";

/// Lower pieces come first, so that a bridge covers what it crosses.
pub(super) fn draw_track(layout: &Layout, palette: &Palette) -> Element {
    let assembly = &layout.assembly;
    let colliding = [layout.collisions().concat(), layout.pieces_outside_room()].concat();
    let colour = |part: usize| palette.colour(assembly.piece(part));
    let mut track = svg::group().attr("text-anchor", "middle");
    let parts = (0..assembly.parts.len()).sorted_by_key(|&part| top(assembly, part)).collect_vec();
    for level in parts.chunk_by(|&a, &b| top(assembly, a) == top(assembly, b)) {
        for &part in level {
            track = track.children(draw_body(assembly, part, colour(part), colliding.contains(&part)));
        }
        // A peg lies over the next piece, and a label over both.
        for &part in level {
            track = track.children(assembly.ports_of(part).map(|port| draw_end(assembly, port, colour(part))));
        }
        for &part in level {
            track = track.child(label(assembly, part, colour(part))).children(end_letters(assembly, part));
        }
    }
    let track = track.children(assembly.buffers().map(|part| draw_stop(assembly, part)));
    track.children(assembly.supports().map(|joint| draw_support(joint, assembly.catalogue.width())))
}

/// The height of a part's highest point, in whole millimetres.
fn top(assembly: &Assembly, part: usize) -> i64 {
    let stations = assembly.shape(part).lines.iter().flatten();
    libm::round(stations.map(|station| station.z + assembly.parts[part].pose.z).fold(0.0, f64::max)) as i64
}

fn draw_body(assembly: &Assembly, part: usize, colour: &str, collides: bool) -> [Element; 3] {
    let width = assembly.catalogue.width();
    let stroke = |commands: &str, colour: &str, share: f64| {
        svg::path(commands).attr("fill", "none").attr("stroke", colour).attr("stroke-width", mm(share * width))
    };
    let edge_colour = if collides { ALARM } else { INK };
    let edge = if collides || top(assembly, part) > 0 { BOLD_EDGE } else { EDGE };
    let centre = beside_routes(assembly, part, 0.0, 0.0);

    let rail = assembly.catalogue.system.lanes.map_or(RAIL_OFFSET * width, |lanes| lanes / 2.0);
    let far_rail = if assembly.piece(part).swaps_lanes { -rail } else { rail };
    let rails = beside_routes(assembly, part, rail, far_rail) + &beside_routes(assembly, part, -rail, -far_rail);
    [stroke(&centre, edge_colour, edge), stroke(&centre, colour, BED), stroke(&rails, RAIL_COLOUR, RAIL)]
}

/// Path commands for a line beside each route of a part, which starts `from` to its left and ends `to` to its left.
fn beside_routes(assembly: &Assembly, part: usize, from: f64, to: f64) -> String {
    let pose = assembly.parts[part].pose;
    let mut commands = String::new();
    for line in &assembly.shape(part).lines {
        let mut points = line.iter().enumerate().map(|(index, &station)| {
            let offset = from + (to - from) * index as f64 / (line.len() - 1) as f64;
            let [x, y] = pose.then(station).apply([0.0, offset]);
            format!("{x:.1} {:.1}", -y)
        });
        commands.push('M');
        commands.push_str(&points.join(" "));
    }
    commands
}

/// A line across the end, a knob if it is a peg, and a ring if it is loose.
fn draw_end(assembly: &Assembly, port: Port, colour: &str) -> Element {
    let width = assembly.catalogue.width();
    let mut end = svg::group()
        .attr("transform", transform(assembly.pose(port)))
        .attr("stroke", INK)
        .attr("stroke-width", mm(width / 25.0))
        .child(svg::path(format!("M0 {:.1}v{width}", -width / 2.0)));
    if assembly.gender(port) == Some(Gender::Peg) {
        end.push(svg::circle(mm(0.13 * width), 0, mm(0.14 * width)).attr("fill", colour));
    }
    if assembly.mate(port).is_none() {
        end.push(svg::circle(0, 0, mm(0.7 * width)).attr("fill", "none").attr("stroke", ALARM));
    }
    end
}

/// A bar across the far end of a buffer.
fn draw_stop(assembly: &Assembly, part: usize) -> Element {
    let (width, line) = (assembly.catalogue.width(), &assembly.shape(part).lines[0]);
    let far_end = assembly.parts[part].pose.then(line[line.len() - 1]);
    svg::rect(mm(-0.1 * width), mm(-0.6 * width), mm(0.2 * width), mm(1.2 * width))
        .attr("transform", transform(far_end))
        .attr("fill", INK)
}

/// A dashed square about a raised joint.
fn draw_support(joint: Pose, width: f64) -> Element {
    let (side, dash) = (1.5 * width, width / 8.0);
    svg::rect(mm(-side / 2.0), mm(-side / 2.0), side, side)
        .attr("transform", transform(joint))
        .attr("fill", "none")
        .attr("stroke", INK)
        .attr("stroke-width", mm(dash / 3.0))
        .attr("stroke-dasharray", dash)
}
