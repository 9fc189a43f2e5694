//! Reads catalogues from TOML. A draft is what a file says; checking it gives the part of the model that it stands for.

use super::error::ParseError;
use super::file::{check_format, read_toml};
use super::words::read_end;
use crate::layout::model::catalogue::{Catalogue, System};
use crate::layout::model::piece::{Gender, MAX_ENDS, Piece, PieceId};
use crate::layout::model::play::Play;
use crate::layout::model::port::end_letter;
use crate::layout::model::pose::{EXACT, Pose};
use crate::layout::model::route::{Route, Segment};
use crate::layout::model::shape::Shape;
use itertools::Itertools;
use search_support::text::normalise;
use serde::Deserialize;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;
use toml::Spanned;

const MAX_KINDS: usize = 200;
const MAX_NAME: usize = 24;
const MAX_ROUTES: usize = 8;
const MAX_SEGMENTS: usize = 8;
const MAX_DIRECTIONS: u16 = 720;
const LENGTHS: RangeInclusive<f64> = 1.0..=10_000.0;
const OFFSETS: RangeInclusive<f64> = -10_000.0..=10_000.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CatalogueDraft {
    format: Option<Spanned<u32>>,
    name: Spanned<String>,
    width: f64,
    headroom: Option<f64>,
    lanes: Option<f64>,
    play: Option<PlayDraft>,
    piece: Vec<PieceDraft>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayDraft {
    stretch: f64,
    angle: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PieceDraft {
    name: Spanned<String>,
    #[serde(default)]
    description: String,
    ends: Option<Vec<String>>,
    #[serde(default)]
    turns_over: bool,
    #[serde(default)]
    swaps_lanes: bool,
    routes: Vec<RouteDraft>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RouteDraft {
    from: String,
    /// A buffer has none.
    to: Option<String>,
    middle: Option<[f64; 3]>,
    path: Vec<SegmentDraft>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SegmentDraft {
    line: Option<f64>,
    left: Option<f64>,
    right: Option<f64>,
    radius: Option<f64>,
    #[serde(default)]
    rise: f64,
}

fn require(holds: bool, message: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(message.into()) }
}

fn within(name: &str, value: f64, range: RangeInclusive<f64>) -> Result<f64, String> {
    let message = || format!("{name} must be from {} to {}, not {value}", range.start(), range.end());
    range.contains(&value).then_some(value).ok_or_else(message)
}

/// Building steps put a description in a comment, which a line end would cut short.
fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

impl SegmentDraft {
    fn check(&self, width: f64) -> Result<Segment, String> {
        let rise = within("rise", self.rise, OFFSETS)?;
        let arc = |radius, degrees, sign: f64| {
            let radius = within("radius", radius, width / 2.0 + 1.0..=*LENGTHS.end())?;
            Ok(Segment::Arc { radius, degrees: sign * within("an arc's angle", degrees, 0.1..=180.0)?, rise })
        };
        match (self.line, self.left, self.right, self.radius) {
            (Some(length), None, None, None) => Ok(Segment::Line { length: within("line", length, LENGTHS)?, rise }),
            (None, Some(degrees), None, Some(radius)) => arc(radius, degrees, 1.0),
            (None, None, Some(degrees), Some(radius)) => arc(radius, degrees, -1.0),
            _ => Err("a part of a path is either `line`, or `left` or `right` with `radius`".into()),
        }
    }
}

impl RouteDraft {
    fn check(&self, width: f64) -> Result<Route, String> {
        let (from, to) = (read_end(&self.from)?, self.to.as_deref().map(read_end).transpose()?);
        require(to != Some(from), "a route must join two different ends")?;
        require((1..=MAX_SEGMENTS).contains(&self.path.len()), "a path has from 1 to 8 parts")?;
        for &value in self.middle.iter().flatten() {
            within("middle", value, OFFSETS)?;
        }
        let path = self.path.iter().map(|part| part.check(width)).collect::<Result<_, _>>()?;
        Ok(Route { from, to: to.unwrap_or(from), path, middle: self.middle })
    }
}

/// The first route starts at the origin, and each other at an end that is already placed, or by its middle.
fn lay_out(routes: &[Route], width: f64) -> Result<Shape, String> {
    let (mut ends, mut lines) = ([None::<Pose>; MAX_ENDS], Vec::new());
    for route in routes {
        let start = match (route.middle, ends[usize::from(route.from)]) {
            (Some([x, y, degrees]), _) => {
                let first_half = route.at(route.length() / 2.0);
                Pose::new([x, y], degrees.to_radians()).then(first_half.inverse())
            }
            (None, Some(end)) => end.reversed(),
            (None, None) if lines.is_empty() => Pose::ORIGIN,
            (None, None) => return Err("a route must start at an end of an earlier route, or have a `middle`".into()),
        };
        let line = route.stations(start, width);
        let far_end = (route.to != route.from).then_some((route.to, line[line.len() - 1]));
        for (end, pose) in [(route.from, start.reversed())].into_iter().chain(far_end) {
            let agrees = ends[usize::from(end)].get_or_insert(pose).is_at(pose);
            require(agrees, &format!("two routes put end {} in different places", end_letter(end)))?;
        }
        lines.push(line);
    }
    require(ends.is_sorted_by_key(Option::is_none), "the ends must be a, b, c and so on, with no letter left out")?;
    Ok(Shape::new(ends.into_iter().flatten().collect(), lines, width))
}

fn read_gender(word: &str) -> Result<Gender, String> {
    match word.to_lowercase().as_str() {
        "peg" => Ok(Gender::Peg),
        "socket" => Ok(Gender::Socket),
        _ => Err("an end is \"peg\" or \"socket\"; leave `ends` out if any end fits any other".into()),
    }
}

impl PieceDraft {
    fn check(&self, id: PieceId, width: f64) -> Result<Piece, String> {
        let name = self.check_name()?;
        let routes = self.check_routes(width)?;
        let upright = lay_out(&routes, width)?;
        let genders = self.check_genders(upright.ends.len())?;
        let turned_over = self.turns_over.then(|| upright.turned_over(width));
        let shapes = [upright].into_iter().chain(turned_over).collect();
        let description = on_one_line(&self.description);
        Ok(Piece { id, name, description, genders, routes, swaps_lanes: self.swaps_lanes, shapes })
    }

    /// A name must be one word of building steps.
    fn check_name(&self) -> Result<String, String> {
        let name = self.name.get_ref();
        let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-./".contains(c));
        require(is_word && (1..=MAX_NAME).contains(&name.len()), "a name is 1 to 24 letters, digits and _-./")?;
        require(!["from", "to", "x"].contains(&name.to_lowercase().as_str()), "building steps use this word")?;
        Ok(name.clone())
    }

    fn check_routes(&self, width: f64) -> Result<Vec<Route>, String> {
        require((1..=MAX_ROUTES).contains(&self.routes.len()), "a piece has from 1 to 8 routes")?;
        let routes = self.routes.iter().map(|route| route.check(width)).collect::<Result<Vec<_>, _>>()?;
        let all_lead_on = routes.iter().all(|route| route.to != route.from);
        require(all_lead_on || routes.len() == 1, "a route needs a `to`, unless it is the one route of a buffer")?;
        let are_distinct = routes.iter().map(|route| [route.from.min(route.to), route.from.max(route.to)]).all_unique();
        require(are_distinct, "two routes join the same ends")?;
        Ok(routes)
    }

    fn check_genders(&self, ends: usize) -> Result<Vec<Option<Gender>>, String> {
        let Some(words) = &self.ends else { return Ok(vec![None; ends]) };
        let genders = words.iter().map(|word| read_gender(word).map(Some)).collect::<Result<Vec<_>, _>>()?;
        require(genders.len() == ends, &format!("its routes have {ends} ends, but `ends` lists {}", genders.len()))?;
        Ok(genders)
    }
}

/// Whether the angles between a piece's ends are all multiples of a full turn over `directions`.
fn faces_only_in(piece: &Piece, directions: u16) -> bool {
    let ends = &piece.shape(false).ends;
    ends.iter().all(|&end| {
        let degrees = ends[0].inverse().then(end).radians().to_degrees();
        let units = degrees * f64::from(directions) / 360.0;
        (units - libm::round(units)).abs() < EXACT / 1000.0
    })
}

impl CatalogueDraft {
    /// `text` is what it was read from.
    pub fn check(&self, text: &str) -> Result<Catalogue, ParseError> {
        check_format(text, self.format.as_ref())?;
        let fault = |message: String| ParseError::at(text, self.name.span().start, message);
        let width = within("width", self.width, 1.0..=1000.0).map_err(fault)?;
        let headroom = self.headroom.map(|value| within("headroom", value, LENGTHS)).transpose().map_err(fault)?;
        let lanes = self.lanes.map(|value| within("lanes", value, 1.0..=width)).transpose().map_err(fault)?;
        let play = match self.play {
            Some(PlayDraft { stretch, angle }) => {
                Play::new(stretch, angle).map_err(|error| fault(error.to_string()))?
            }
            None => Play::NONE,
        };
        require((1..=MAX_KINDS).contains(&self.piece.len()), "a catalogue has from 1 to 200 pieces").map_err(fault)?;
        let (pieces, directions) = self.check_pieces(text, width)?;
        let system = System { name: on_one_line(self.name.get_ref()), width, headroom, lanes, directions, pieces };
        Ok(Catalogue { system: Arc::new(system), play })
    }

    /// The pieces, and the fewest directions in which all their ends face.
    fn check_pieces(&self, text: &str, width: f64) -> Result<(Vec<Piece>, u16), ParseError> {
        let mut pieces = Vec::<Piece>::new();
        let mut direction_counts = (2..=MAX_DIRECTIONS).step_by(2).collect_vec();
        for (id, draft) in (0..).map(PieceId).zip(&self.piece) {
            let name: String = draft.name.get_ref().chars().take(MAX_NAME).collect();
            let fault =
                |message: String| ParseError::at(text, draft.name.span().start, format!("piece {name:?}: {message}"));
            let piece = draft.check(id, width).map_err(fault)?;
            let is_new = pieces.iter().all(|other| !other.name.eq_ignore_ascii_case(&piece.name));
            require(is_new, "another piece has this name").map_err(fault)?;
            direction_counts.retain(|&count| faces_only_in(&piece, count));
            let message = "the ends of all pieces must face in at most 720 evenly spaced directions";
            require(!direction_counts.is_empty(), message).map_err(fault)?;
            pieces.push(piece);
        }
        Ok((pieces, direction_counts[0]))
    }
}

impl FromStr for Catalogue {
    type Err = ParseError;

    /// Reads a [catalogue file](crate::layout::guide::files). It fails on an unknown key, a figure out of range, routes
    /// that disagree, or a later format.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = normalise(text);
        read_toml::<CatalogueDraft>(&text)?.check(&text)
    }
}
