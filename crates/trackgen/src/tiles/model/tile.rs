//! The seven pieces, and the 18 tiles that turning them gives.

use crate::tiles::model::edge::{Edge, Edges};
use std::fmt;

/// A kind of tile, whichever way it is turned.
///
/// A [`PieceSet`](crate::tiles::PieceSet) counts pieces, and a [`Tile`] is one as it lies on the grid. The
/// [guide](crate::tiles::guide::files) lists their names and connections.
///
/// ```
/// use trackgen::tiles::Piece;
///
/// let piece: Piece = "lsplit".parse()?;
/// assert_eq!(piece, Piece::LeftSplit);
/// assert_eq!((piece.orientations(), Piece::Straight.orientations()), (4, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Piece {
    /// No track.
    Blank,
    /// Two straights that cross and do not join.
    Cross,
    /// Joins opposite edges.
    Straight,
    /// Joins adjacent edges.
    Curve,
    /// Two curves that do not join.
    TwoCurve,
    /// A straight with a branch to the left, seen from the stem.
    LeftSplit,
    /// A straight with a branch to the right, seen from the stem.
    RightSplit,
}

impl Piece {
    /// Every piece.
    pub const ALL: [Self; 7] =
        [Self::Blank, Self::Cross, Self::Straight, Self::Curve, Self::TwoCurve, Self::LeftSplit, Self::RightSplit];

    /// How many distinct tiles turning it gives.
    pub const fn orientations(self) -> u8 {
        match self {
            Self::Blank | Self::Cross => 1,
            Self::Straight | Self::TwoCurve => 2,
            Self::Curve | Self::LeftSplit | Self::RightSplit => 4,
        }
    }

    /// Whether it is a left or a right split.
    pub const fn is_split(self) -> bool {
        matches!(self, Self::LeftSplit | Self::RightSplit)
    }

    /// The pairs of edges that it joins in orientation 0.
    const fn connections(self) -> &'static [(Edge, Edge)] {
        use Edge::{Bottom, Left, Right, Top};
        match self {
            Self::Blank => &[],
            Self::Cross => &[(Top, Bottom), (Left, Right)],
            Self::Straight => &[(Top, Bottom)],
            Self::Curve => &[(Top, Right)],
            Self::TwoCurve => &[(Top, Right), (Bottom, Left)],
            Self::LeftSplit => &[(Bottom, Top), (Bottom, Left)],
            Self::RightSplit => &[(Bottom, Top), (Bottom, Right)],
        }
    }

    pub(crate) fn name(self) -> &'static str {
        ["blank", "cross", "straight", "curve", "twocurve", "lsplit", "rsplit"][self as usize]
    }
}

/// A piece in one of its orientations; as text, `curve:2`.
///
/// Put one on a track with [`Track::set`](crate::tiles::Track::set), or ask it where a train can go.
///
/// ```
/// use trackgen::tiles::{Edge, Piece, Tile};
///
/// // Unturned, a split has its stem at the bottom.
/// let split = Tile::new(Piece::LeftSplit, 0);
/// assert_eq!(Vec::from_iter(split.edges_from(Edge::Bottom)), [Edge::Top, Edge::Left]);
/// assert!(!split.connects(Edge::Top, Edge::Left));
/// assert_eq!(split.turned(1), "lsplit:1".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(
    /// Four times the piece, plus the orientation.
    u8,
);

/// A tile's connections, in the form that hot loops want.
#[derive(Clone, Copy)]
struct Wiring {
    used: Edges,
    /// By the edge of entry.
    exits: [Edges; 4],
}

impl Wiring {
    const NONE: Self = Self { used: Edges::NONE, exits: [Edges::NONE; 4] };

    const fn of(piece: Piece, quarter_turns: u8) -> Self {
        let mut wiring = Self::NONE;
        let mut connections = piece.connections();
        while let [(a, b), rest @ ..] = connections {
            let (a, b) = (a.turned(quarter_turns), b.turned(quarter_turns));
            wiring.used = wiring.used.with(a).with(b);
            wiring.exits[a as usize] = wiring.exits[a as usize].with(b);
            wiring.exits[b as usize] = wiring.exits[b as usize].with(a);
            connections = rest;
        }
        wiring
    }
}

/// Indexed by the byte in a [`Tile`].
static WIRING: [Wiring; 4 * Piece::ALL.len()] = {
    let mut table = [Wiring::NONE; 4 * Piece::ALL.len()];
    let mut index = 0;
    while index < table.len() {
        table[index] = Wiring::of(Piece::ALL[index / 4], (index % 4) as u8);
        index += 1;
    }
    table
};

impl Tile {
    /// The tile with no track.
    pub const BLANK: Self = Self::new(Piece::Blank, 0);

    /// The piece after this many quarter turns clockwise. Turns that look the same give equal tiles.
    pub const fn new(piece: Piece, quarter_turns: u8) -> Self {
        Self(piece as u8 * 4 + quarter_turns % piece.orientations())
    }

    /// The 18 distinct tiles.
    pub fn all() -> impl Iterator<Item = Self> {
        Piece::ALL.into_iter().flat_map(|piece| (0..piece.orientations()).map(move |turns| Self::new(piece, turns)))
    }

    /// Its kind.
    pub fn piece(self) -> Piece {
        Piece::ALL[usize::from(self.0 / 4)]
    }

    /// Quarter turns clockwise, fewer than [`Piece::orientations`].
    pub fn orientation(self) -> u8 {
        self.0 % 4
    }

    /// The tile after this many more quarter turns clockwise.
    #[must_use]
    pub fn turned(self, quarter_turns: u8) -> Self {
        Self::new(self.piece(), self.orientation() + quarter_turns % 4)
    }

    /// The pairs of edges that track joins. A split's stem comes first in both of its pairs.
    pub fn connections(self) -> impl Iterator<Item = (Edge, Edge)> {
        let turns = self.orientation();
        self.piece().connections().iter().map(move |(a, b)| (a.turned(turns), b.turned(turns)))
    }

    /// Whether track runs up to this edge.
    pub fn uses(self, edge: Edge) -> bool {
        self.edges().contains(edge)
    }

    /// Whether a train can run between these edges. It cannot between the branches of a split.
    pub fn connects(self, a: Edge, b: Edge) -> bool {
        self.exits(a).contains(b)
    }

    /// The edges by which a train that comes in at `entry` can leave.
    pub fn edges_from(self, entry: Edge) -> impl Iterator<Item = Edge> {
        self.exits(entry).iter()
    }

    /// The first tile that uses exactly these edges. There is none for a single edge.
    pub(crate) fn using(edges: Edges) -> Option<Self> {
        Self::all().find(|tile| tile.edges() == edges)
    }

    /// The edges that it [uses](Self::uses).
    pub(crate) fn edges(self) -> Edges {
        WIRING[usize::from(self.0)].used
    }

    /// The set of [`edges_from`](Self::edges_from).
    pub(crate) fn exits(self, entry: Edge) -> Edges {
        WIRING[usize::from(self.0)].exits[entry as usize]
    }

    /// The other edges that are in one component with a used edge.
    pub(crate) fn joined(self, entry: Edge) -> Edges {
        if self.piece().is_split() { self.edges().toggled(entry) } else { self.exits(entry) }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}:{}", self.piece(), self.orientation()))
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
