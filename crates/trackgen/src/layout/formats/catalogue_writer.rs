//! Writes catalogues as TOML. The lines are laid out here, with a route to a line, since people edit them.

use super::file::format_for;
use crate::layout::model::catalogue::Catalogue;
use crate::layout::model::piece::Piece;
use crate::layout::model::port::end_letter;
use crate::layout::model::route::{Route, Segment};
use itertools::Itertools;
use toml::Value;

impl Catalogue {
    /// The catalogue as a [file](crate::layout::guide::files), to start your own from.
    ///
    /// ```
    /// use trackgen::layout::{Catalogue, Layout};
    ///
    /// let mine: Catalogue = Catalogue::duplo().to_toml().replace("radius = 256", "radius = 260").parse()?;
    /// assert_eq!(Layout::from_steps(&mine, "12 x curve left")?.floor().to_string(), "584x584");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_toml(&self) -> String {
        let version = format_for(self.pieces(), false);
        format!("format = {version}\n{}", write_catalogue(self, "piece", self.pieces()))
    }
}

/// The system's keys, and then only these pieces, each under the heading `table`.
pub(super) fn write_catalogue<'a>(
    catalogue: &Catalogue,
    table: &str,
    pieces: impl Iterator<Item = &'a Piece>,
) -> String {
    let (system, play) = (&catalogue.system, catalogue.play());
    let mut lines = vec![format!("name = {}", Value::from(catalogue.name())), format!("width = {}", system.width)];
    lines.extend(system.headroom.map(|headroom| format!("headroom = {headroom}")));
    lines.extend(system.lanes.map(|lanes| format!("lanes = {lanes}")));
    lines.push(format!("play = {{ stretch = {}, angle = {} }}", play.stretch(), play.angle()));
    for piece in pieces {
        lines.push(format!("\n[[{table}]]"));
        lines.extend(piece_lines(piece));
    }
    lines.join("\n") + "\n"
}

fn piece_lines(piece: &Piece) -> Vec<String> {
    let mut lines = vec![
        format!("name = {}", Value::from(piece.name())),
        format!("description = {}", Value::from(piece.description())),
    ];
    let ends = piece.ends().flatten().map(|gender| format!("\"{gender}\"")).join(", ");
    if !ends.is_empty() {
        lines.push(format!("ends = [{ends}]"));
    }
    if piece.turns_over() {
        lines.push("turns_over = true".into());
    }
    if piece.swaps_lanes {
        lines.push("swaps_lanes = true".into());
    }
    lines.push(match &piece.routes[..] {
        [only] => format!("routes = [{}]", write_route(only)),
        routes => format!("routes = [\n    {},\n]", routes.iter().map(write_route).join(",\n    ")),
    });
    lines
}

fn write_route(route: &Route) -> String {
    let from = end_letter(route.from);
    let to = if route.to == route.from { String::new() } else { format!(" to = \"{}\",", end_letter(route.to)) };
    let middle = route.middle.map_or(String::new(), |[x, y, degrees]| format!(" middle = [{x}, {y}, {degrees}],"));
    let path = route.path.iter().map(write_segment).join(", ");
    format!("{{ from = \"{from}\",{to}{middle} path = [{path}] }}")
}

fn write_segment(segment: &Segment) -> String {
    let (shape, rise) = match *segment {
        Segment::Line { length, rise } => (format!("line = {length}"), rise),
        Segment::Arc { radius, degrees, rise } => {
            let side = if degrees > 0.0 { "left" } else { "right" };
            (format!("{side} = {}, radius = {radius}", degrees.abs()), rise)
        }
    };
    if rise == 0.0 { format!("{{ {shape} }}") } else { format!("{{ {shape}, rise = {rise} }}") }
}
