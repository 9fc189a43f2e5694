//! The writing on the track, by which a builder finds each piece and end of the building steps.

use super::style::{MAX_LABELLED_WIDTH, mm, transform};
use crate::layout::model::assembly::Assembly;
use crate::layout::model::port::{end_letter, end_of};
use crate::layout::model::pose::{EXACT, Pose, squared_distance};
use crate::network::Port;
use search_support::svg::{self, Element};
use std::f64::consts::FRAC_PI_2;

/// The piece's number and name, the right way up on its first route: along it, or across it if that leaves more room.
/// A ramp's has an arrow that points uphill. `colour` is the piece's, and blots out the rails behind.
pub(super) fn label(assembly: &Assembly, part: usize, colour: &str) -> Element {
    let (piece, line) = (assembly.piece(part), &assembly.shape(part).lines[0]);
    let (width, length) = (assembly.catalogue.width(), piece.routes[0].length());
    let rise = line[line.len() - 1].z - line[0].z;
    let is_level = rise.abs() < EXACT;
    let is_across = length < width && is_level;

    let middle = middle_of(line, assembly.parts[part].pose, if is_across { FRAC_PI_2 } else { 0.0 });
    let is_reversed = middle.cos < -EXACT;
    let arrow = match (is_level, (rise > 0.0) == is_reversed) {
        (true, _) => "",
        (false, true) => " ← TOP",
        (false, false) => " TOP →",
    };
    let (number, name) = ((part + 1).to_string(), format!("{}{arrow}", piece.name()));

    let length_in_ems = 0.5 * (number.len() + 1) as f64 + 0.7 * name.chars().count() as f64;
    let room = if is_across { width } else { length.min(3.0 * width) };
    let largest = 0.45 * width.min(length).min(MAX_LABELLED_WIDTH);
    let size = largest.min(0.85 * room / length_in_ems);
    Element::new("text")
        .attr("transform", transform(if is_reversed { middle.reversed() } else { middle }))
        .attr("y", mm(0.35 * size))
        .attr("font-size", mm(size))
        .attr("stroke", colour)
        .attr("stroke-width", mm(0.3 * size))
        .attr("paint-order", "stroke")
        .child(Element::new("tspan").attr("font-size", mm(0.75 * size)).text(number))
        .text(" ")
        .child(Element::new("tspan").attr("font-weight", "bold").text(name))
}

/// Halfway along the line of a part at `pose`, facing along it and then turned by some radians.
fn middle_of(line: &[Pose], pose: Pose, turn: f64) -> Pose {
    let (a, b) = (pose.then(line[(line.len() - 1) / 2]), pose.then(line[line.len() / 2]));
    let along = libm::atan2(a.sin + b.sin, a.cos + b.cos);
    Pose::new([(a.x + b.x) / 2.0, (a.y + b.y) / 2.0], along + turn)
}

/// The letters of a junction's ends, each beside its end on the side away from the piece. Other pieces need none.
pub(super) fn end_letters(assembly: &Assembly, part: usize) -> Vec<Element> {
    if !assembly.piece(part).is_junction() {
        return Vec::new();
    }
    let (width, centre) = (assembly.catalogue.width(), assembly.parts[part].circle.centre);
    let letter = |port: Port| {
        let [left, right] = [0.8, -0.8].map(|side: f64| assembly.pose(port).apply([-0.25 * width, side * width]));
        let [x, y] = if squared_distance(left, centre) > squared_distance(right, centre) { left } else { right };
        svg::text(mm(x), mm(0.15 * width - y), end_letter(end_of(port)))
            .attr("font-size", mm(0.45 * width))
            .attr("font-style", "italic")
    };
    assembly.ports_of(part).map(letter).collect()
}
