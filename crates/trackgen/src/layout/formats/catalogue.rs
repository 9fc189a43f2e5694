//! Reads catalogues from TOML, the built-in ones too.

use super::{ParseError, check_format, read_toml};
use crate::layout::model::catalogue::{Catalogue, Play, System};
use crate::layout::model::piece::{Gender, MAX_ENDS, Piece, PieceId, Route, Segment};
use crate::layout::model::pose::{EXACT, Pose};
use crate::layout::model::shape::Shape;
use itertools::Itertools;
use serde::Deserialize;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;
use toml::Spanned;

const MAX_KINDS: usize = 200;
const MAX_ROUTES: usize = 8;
const MAX_SEGMENTS: usize = 8;
const MAX_DIRECTIONS: u16 = 720;
const LENGTHS: RangeInclusive<f64> = 1.0..=10_000.0;
const OFFSETS: RangeInclusive<f64> = -10_000.0..=10_000.0;

const BUILT_IN: [(&str, &str); 4] = [
    ("brio", include_str!("../systems/brio.toml")),
    ("duplo", include_str!("../systems/duplo.toml")),
    ("city", include_str!("../systems/city.toml")),
    ("scalextric", include_str!("../systems/scalextric.toml")),
];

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
    to: String,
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

/// The end that a letter names.
pub(super) fn end_index(letter: &str) -> Result<u8, String> {
    let index = letter.bytes().exactly_one().ok().and_then(|byte| byte.to_ascii_lowercase().checked_sub(b'a'));
    index.filter(|&index| usize::from(index) < MAX_ENDS).ok_or_else(|| "an end is a letter from a to f".into())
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
        let ends = [end_index(&self.from)?, end_index(&self.to)?];
        require(ends[0] != ends[1], "a route must join two different ends")?;
        require((1..=MAX_SEGMENTS).contains(&self.path.len()), "a path has from 1 to 8 parts")?;
        self.middle.iter().flatten().try_for_each(|&value| within("middle", value, OFFSETS).map(drop))?;
        Ok(Route { ends, path: self.path.iter().map(|part| part.check(width)).try_collect()?, middle: self.middle })
    }
}

/// The first route starts at the origin, and each other at an end that is already placed, or by its middle.
fn lay_out(routes: &[Route], width: f64) -> Result<Shape, String> {
    let (mut ends, mut lines) = ([None::<Pose>; MAX_ENDS], Vec::new());
    for route in routes {
        let start = match (route.middle, ends[usize::from(route.ends[0])]) {
            (Some([x, y, degrees]), _) => {
                Pose::new([x, y], degrees.to_radians()).then(route.at(route.length() / 2.0).inverse())
            }
            (None, Some(end)) => end.reversed(),
            (None, None) if lines.is_empty() => Pose::ORIGIN,
            (None, None) => return Err("a route must start at an end of an earlier route, or have a `middle`".into()),
        };
        let line = route.line(start, width);
        for (end, pose) in route.ends.into_iter().zip([start.reversed(), line[line.len() - 1]]) {
            let agrees = ends[usize::from(end)].get_or_insert(pose).is_at(pose);
            require(agrees, &format!("two routes put end {} in different places", char::from(b'a' + end)))?;
        }
        lines.push(line);
    }
    require(ends.is_sorted_by_key(Option::is_none), "the ends must be a, b, c and so on, with no letter left out")?;
    Ok(Shape::new(ends.into_iter().flatten().collect(), lines, width))
}

impl PieceDraft {
    fn check(&self, id: PieceId, width: f64) -> Result<Piece, String> {
        let name = self.name.get_ref().clone();
        let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-./".contains(c));
        require(is_word && (1..=24).contains(&name.len()), "a name is 1 to 24 letters, digits and _-./")?;
        require(!["from", "to", "x"].contains(&name.to_lowercase().as_str()), "building steps use this word")?;
        require((1..=MAX_ROUTES).contains(&self.routes.len()), "a piece has from 1 to 8 routes")?;
        let routes: Vec<_> = self.routes.iter().map(|route| route.check(width)).try_collect()?;
        let pairs = routes.iter().map(|route| [route.ends[0].min(route.ends[1]), route.ends[0].max(route.ends[1])]);
        require(pairs.clone().all_unique(), "two routes join the same ends")?;
        let mut shapes = vec![lay_out(&routes, width)?];
        let gender = |word: &String| match word.to_lowercase().as_str() {
            "peg" => Ok(Some(Gender::Peg)),
            "socket" => Ok(Some(Gender::Socket)),
            _ => Err("an end is \"peg\" or \"socket\"; leave `ends` out if any end fits any other"),
        };
        let count = shapes[0].ends.len();
        let genders = self.ends.as_ref().map_or(Ok(vec![None; count]), |ends| ends.iter().map(gender).try_collect())?;
        require(genders.len() == count, &format!("its routes have {count} ends, but `ends` lists {}", genders.len()))?;
        if self.turns_over {
            let over = |poses: &Vec<Pose>| poses.iter().map(|pose| pose.turned_over()).collect_vec();
            shapes.push(Shape::new(over(&shapes[0].ends), shapes[0].lines.iter().map(over).collect(), width));
        }
        let description = self.description.replace(char::is_control, " ");
        Ok(Piece { id, name, description, genders, routes, swaps_lanes: self.swaps_lanes, shapes })
    }
}

impl CatalogueDraft {
    /// `text` is what it was read from.
    pub fn check(&self, text: &str) -> Result<Catalogue, ParseError> {
        check_format(text, self.format.as_ref())?;
        let general = |message| ParseError::at(text, self.name.span().start, message);
        let width = within("width", self.width, 1.0..=1000.0).map_err(general)?;
        let optional = |name, value: Option<f64>, range| value.map(|value| within(name, value, range)).transpose();
        let headroom = optional("headroom", self.headroom, LENGTHS).map_err(general)?;
        let lanes = optional("lanes", self.lanes, 1.0..=width).map_err(general)?;
        let play = self.play.as_ref().map_or(Ok(Play::NONE), |play| Play::new(play.stretch, play.angle));
        let play = play.map_err(|error| general(error.to_string()))?;
        require((1..=MAX_KINDS).contains(&self.piece.len()), "a catalogue has from 1 to 200 pieces")
            .map_err(general)?;

        let (mut pieces, mut directions) = (Vec::<Piece>::new(), (2..=MAX_DIRECTIONS).step_by(2).collect_vec());
        for (id, draft) in (0..).map(PieceId).zip(&self.piece) {
            let name: String = draft.name.get_ref().chars().take(24).collect();
            let fault = |message| ParseError::at(text, draft.name.span().start, format!("piece {name:?}: {message}"));
            let piece = draft.check(id, width).map_err(fault)?;
            let is_new = pieces.iter().all(|other| !other.name.eq_ignore_ascii_case(&piece.name));
            require(is_new, "another piece has this name").map_err(fault)?;
            let ends = &piece.shapes[0].ends;
            directions.retain(|&count| {
                let units = |end: &Pose| ends[0].inverse().then(*end).radians().to_degrees() * f64::from(count) / 360.0;
                ends.iter().map(units).all(|units| (units - libm::round(units)).abs() < EXACT / 1000.0)
            });
            let message = "the ends of all pieces must face in at most 720 evenly spaced directions";
            require(!directions.is_empty(), message).map_err(fault)?;
            pieces.push(piece);
        }
        let name = self.name.get_ref().replace(char::is_control, " ");
        Ok(Catalogue {
            system: Arc::new(System { name, width, headroom, lanes, directions: directions[0], pieces }),
            play,
        })
    }
}

impl FromStr for Catalogue {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = search_support::text::normalise(text);
        read_toml::<CatalogueDraft>(&text)?.check(&text)
    }
}

impl Catalogue {
    /// The names that [`built_in`](Self::built_in) knows.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.into_iter().map(|(name, _)| name)
    }

    /// A built-in catalogue by its name, in either case.
    pub fn built_in(name: &str) -> Option<Self> {
        BUILT_IN.iter().position(|(known, _)| known.eq_ignore_ascii_case(name)).map(Self::nth_built_in)
    }

    /// Brio wooden track.
    pub fn brio() -> Self {
        Self::nth_built_in(0)
    }

    /// Lego Duplo track.
    pub fn duplo() -> Self {
        Self::nth_built_in(1)
    }

    /// Lego City and 9V track.
    pub fn city() -> Self {
        Self::nth_built_in(2)
    }

    /// Scalextric Sport slot-car track.
    pub fn scalextric() -> Self {
        Self::nth_built_in(3)
    }

    fn nth_built_in(index: usize) -> Self {
        BUILT_IN[index].1.parse().expect("the built-in catalogues are tested")
    }
}
