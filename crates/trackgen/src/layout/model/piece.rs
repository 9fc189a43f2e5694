//! One kind of piece: its ends, and the routes between them.

use super::pose::{EXACT, Pose};
use super::route::{Route, Segment};
use super::shape::Shape;
use std::fmt;

/// The most ends that a piece has.
pub(crate) const MAX_ENDS: usize = 6;

/// The kind of an end, in a system where a peg fits only a socket.
///
/// [`Piece::ends`] gives it for each end. Where any end fits any other, as with Duplo, ends have none.
///
/// ```
/// use trackgen::layout::Gender;
///
/// assert_eq!(Gender::Peg.opposite().to_string(), "socket");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Gender {
    /// It goes into a socket.
    Peg,
    /// It takes a peg.
    Socket,
}

impl Gender {
    /// The gender that fits this one.
    #[must_use]
    pub fn opposite(self) -> Self {
        if self == Self::Peg { Self::Socket } else { Self::Peg }
    }
}

impl fmt::Display for Gender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Peg { "peg" } else { "socket" })
    }
}

/// Whether two ends can be joined. Ends without gender fit only each other.
pub(crate) fn fits(a: Option<Gender>, b: Option<Gender>) -> bool {
    a == b.map(Gender::opposite)
}

/// A piece's place in its catalogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PieceId(pub u16);

impl PieceId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// One kind of piece in a [`Catalogue`](crate::layout::Catalogue).
///
/// Look through a catalogue's pieces for the names to use in an [`Inventory`](crate::layout::Inventory) or in
/// [building steps](crate::layout::guide::steps). In a layout it is a [`PlacedPiece`](crate::layout::PlacedPiece).
///
/// ```
/// use trackgen::layout::{Catalogue, Gender};
///
/// let brio = Catalogue::brio();
/// let switch = brio.piece("L").ok_or("Brio has no L")?;
/// assert_eq!(switch.description(), "switch, two pegs");
/// assert!(switch.ends().flatten().eq([Gender::Socket, Gender::Peg, Gender::Peg]));
/// assert!(switch.turns_over());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Piece {
    pub(crate) id: PieceId,
    pub(crate) name: String,
    pub(crate) description: String,
    /// By end.
    pub(crate) genders: Vec<Option<Gender>>,
    pub(crate) routes: Vec<Route>,
    pub(crate) swaps_lanes: bool,
    /// The right way up and then, if it turns over, the other way.
    pub(crate) shapes: Vec<Shape>,
}

impl Piece {
    /// The name by which an inventory counts it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it is, in a few words.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The gender of its ends `a`, `b` and so on, if the system has genders.
    pub fn ends(&self) -> impl ExactSizeIterator<Item = Option<Gender>> {
        self.genders.iter().copied()
    }

    /// Whether it can be used upside down, which mirrors it.
    pub fn turns_over(&self) -> bool {
        self.shapes.len() == 2
    }

    /// A square buffer that no catalogue lists.
    pub(crate) fn buffer(id: PieceId, gender: Option<Gender>, width: f64) -> Self {
        let route = Route { from: 0, to: 0, path: vec![Segment::Line { length: width, rise: 0.0 }], middle: None };
        let shape = Shape::new(vec![Pose::ORIGIN.reversed()], vec![route.stations(Pose::ORIGIN, width)], width);
        Self {
            id,
            name: String::new(),
            description: String::new(),
            genders: vec![gender],
            routes: vec![route],
            swaps_lanes: false,
            shapes: vec![shape],
        }
    }

    pub(crate) fn shape(&self, is_turned_over: bool) -> &Shape {
        &self.shapes[usize::from(is_turned_over)]
    }

    pub(crate) fn gender(&self, end: u8) -> Option<Gender> {
        self.genders[usize::from(end)]
    }

    pub(crate) fn end_count(&self) -> u8 {
        self.genders.len() as u8
    }

    pub(crate) fn ends_of_gender(&self, gender: Gender) -> u32 {
        self.ends().filter(|&end| end == Some(gender)).count() as u32
    }

    /// Whether it has one end, and so closes a siding.
    pub(crate) fn is_buffer(&self) -> bool {
        self.end_count() == 1
    }

    pub(crate) fn is_two_ended(&self) -> bool {
        self.end_count() == 2
    }

    /// Whether it has more than two ends, as switches and crossings do.
    pub(crate) fn is_junction(&self) -> bool {
        self.end_count() > 2
    }

    /// Such pieces, like ordinary switches and buffers, go into a closed layout only in pairs.
    pub(crate) fn has_odd_ends(&self) -> bool {
        self.end_count() % 2 == 1
    }

    /// Whether some route joins two pegs, two sockets, or two ends without gender.
    pub(crate) fn has_like_ends(&self) -> bool {
        !self.is_buffer() && self.routes.iter().any(|route| self.gender(route.from) == self.gender(route.to))
    }

    /// Where a train that comes in by an end can leave, and by which route.
    pub(crate) fn exits(&self, entry: u8) -> impl Iterator<Item = (u8, &Route)> {
        self.routes.iter().filter_map(move |route| Some((route.exit_for(entry)?, route)))
    }

    /// The greatest difference in height between two ends.
    pub(crate) fn rise(&self) -> f64 {
        let ends = &self.shape(false).ends;
        ends.iter().flat_map(|a| ends.iter().map(move |b| a.z - b.z)).fold(0.0, f64::max)
    }

    /// Whether its ends are at different heights.
    pub(crate) fn is_ramp(&self) -> bool {
        self.rise() > 0.0
    }

    /// Whether any of it is above the rest, as on a ramp or a bridge.
    pub(crate) fn climbs(&self) -> bool {
        self.shape(false).lines.iter().flatten().any(|station| station.z.abs() > EXACT)
    }

    /// Whether it is a whole bridge, which goes up and comes down again.
    pub(crate) fn is_arch(&self) -> bool {
        self.is_two_ended() && self.climbs() && self.rise() < EXACT
    }

    /// The most radians that it turns in a millimetre.
    pub(crate) fn curvature(&self) -> f64 {
        self.segments().map(|segment| segment.degrees().abs().to_radians() / segment.length()).fold(0.0, f64::max)
    }

    /// How many degrees all its arcs turn, either way.
    pub(crate) fn bend(&self) -> f64 {
        self.segments().map(|segment| segment.degrees().abs()).sum()
    }

    fn segments(&self) -> impl Iterator<Item = &Segment> {
        self.routes.iter().flat_map(|route| &route.path)
    }
}
