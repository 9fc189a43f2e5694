//! A grid of squares inside a frame of barriers.

use crate::tiles::model::edge::{Edge, Edges};
use crate::tiles::model::grid::{Cell, End, Size, Slot};
use crate::tiles::model::supply::{Mix, PieceSet};
use crate::tiles::model::tile::{Piece, Tile};
use fixedbitset::FixedBitSet;
use search_support::random::Rng;
use std::collections::BTreeSet;
use std::fmt;

/// What a cell holds.
///
/// [`Track::get`] gives one, and [`Track::set`] takes one or a bare [`Tile`]. In a template, a design fills the unknown
/// squares and keeps the others.
///
/// ```
/// use trackgen::tiles::{Cell, Square, Tile, Track};
///
/// let track: Track = "blank barrier unknown".parse()?;
/// assert_eq!(track.get(Cell::new(1, 1)).tile(), Some(Tile::BLANK));
/// assert_eq!(track.get(Cell::new(2, 1)), Square::Barrier);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Square {
    /// A piece, turned some way.
    Tile(Tile),
    /// An obstacle, with no track.
    Barrier,
    /// Not decided yet; analysis finds no track here.
    Unknown,
}

impl Square {
    /// The tile, if it is one.
    pub fn tile(self) -> Option<Tile> {
        if let Self::Tile(tile) = self { Some(tile) } else { None }
    }
}

impl From<Tile> for Square {
    fn from(tile: Tile) -> Self {
        Self::Tile(tile)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tile(tile) => fmt::Display::fmt(tile, f),
            Self::Barrier => f.pad("barrier"),
            Self::Unknown => f.pad("unknown"),
        }
    }
}

/// A cell is not on the track's grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cell} is not on a grid of {size}")]
#[non_exhaustive]
pub struct OffGrid {
    /// The cell asked for.
    pub cell: Cell,
    /// The track's size.
    pub size: Size,
}

/// An exit must be an edge of a cell of the grid, and lie on its border.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {} edge of {} is not on the border of a grid of {size}", end.edge, end.cell)]
#[non_exhaustive]
pub struct OffBorder {
    /// The exit asked for.
    pub end: End,
    /// The track's size.
    pub size: Size,
}

/// A grid of squares, and the exits on its border. Its text form is the [track file](crate::tiles::guide::files).
///
/// A track need not be any good: it may have loose ends, or squares that are still unknown.
///
/// | to | use |
/// |---|---|
/// | get one | [`Design`](crate::tiles::Design), [`str::parse`], [`new`](Self::new), [`empty`](Self::empty) |
/// | edit it | [`get`](Self::get), [`set`](Self::set), [`add_exit`](Self::add_exit) |
/// | check it | [`loose_ends`](Self::loose_ends), [`components`](Self::components), [`traps`](Self::traps) |
/// | drive a train | [`moves`](Self::moves), [`next_moves`](Self::next_moves), [`route`](Self::route) |
/// | draw it | [`to_unicode`](Self::to_unicode), [`to_ascii`](Self::to_ascii), [`to_svg`](Self::to_svg) |
///
/// ```
/// use trackgen::tiles::{Cell, Tile, Track};
///
/// let mut circle: Track = "curve:1 curve:2 \n curve:0 curve:3".parse()?;
/// assert_eq!((circle.loose_ends().count(), circle.component_count()), (0, 1));
///
/// circle.set(Cell::new(2, 1), Tile::BLANK)?;
/// assert_eq!(circle.loose_ends().count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Track {
    size: Size,
    /// Indexed by slot, as the two sets are. A square with no tile, and the frame, hold blanks.
    tiles: Vec<Tile>,
    barriers: FixedBitSet,
    unknown: FixedBitSet,
    exits: BTreeSet<End>,
}

impl Track {
    /// Fills the grid in reading order, taking only as many squares as it needs. Cells left over are unknown.
    ///
    /// ```
    /// use trackgen::tiles::{Piece, Size, Tile, Track};
    ///
    /// let circle = Track::new(Size::new(2, 2)?, [1, 2, 0, 3].map(|turns| Tile::new(Piece::Curve, turns)));
    /// assert_eq!(circle.to_unicode(), "╭─╮\n╰─╯\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(size: Size, squares: impl IntoIterator<Item = impl Into<Square>>) -> Self {
        let none = FixedBitSet::with_capacity(size.slot_count());
        let tiles = vec![Tile::BLANK; size.slot_count()];
        let mut track = Self { size, tiles, barriers: none.clone(), unknown: none, exits: BTreeSet::new() };
        let squares = squares.into_iter().map(Into::into).chain(std::iter::repeat(Square::Unknown));
        size.slots().zip(squares).for_each(|(slot, square)| track.put(slot, square));
        track
    }

    /// A track whose squares are all unknown.
    pub fn empty(size: Size) -> Self {
        Self::new(size, None::<Square>)
    }

    /// Fills the grid in reading order, and hands back the tiles that are left over.
    pub fn from_tiles(size: Size, tiles: &[Tile]) -> (Self, &[Tile]) {
        (Self::new(size, tiles.iter().copied()), tiles.get(size.area() as usize..).unwrap_or_default())
    }

    /// Draws each piece from the mix and turns it at random, so ends seldom meet. An empty mix gives blanks.
    pub fn random(size: Size, mix: Mix, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        Self::new(size, std::iter::repeat_with(|| Tile::new(mix.draw(&mut rng), rng.below(4) as u8)))
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What the cell holds; everything off the grid is a barrier.
    pub fn get(&self, cell: Cell) -> Square {
        match self.size.contains(cell).then(|| self.size.slot(cell)) {
            Some(slot) if self.unknown[slot.index()] => Square::Unknown,
            Some(slot) if !self.barriers[slot.index()] => Square::Tile(self.tile_at(slot)),
            _ => Square::Barrier,
        }
    }

    /// What lies across an edge of the cell.
    pub fn neighbour(&self, cell: Cell, edge: Edge) -> Square {
        self.size.neighbour(cell, edge).map_or(Square::Barrier, |next| self.get(next))
    }

    /// Replaces what the cell holds.
    ///
    /// # Errors
    /// If the cell is not on the grid. The track is then unchanged.
    pub fn set(&mut self, cell: Cell, square: impl Into<Square>) -> Result<(), OffGrid> {
        if !self.size.contains(cell) {
            return Err(OffGrid { cell, size: self.size });
        }
        self.put(self.size.slot(cell), square.into());
        Ok(())
    }

    /// Declares that track crosses the border here, to join another chunk of a level.
    ///
    /// # Errors
    /// If the end is not on the border of the grid. The track is then unchanged.
    ///
    /// ```
    /// use trackgen::tiles::Track;
    ///
    /// let mut line: Track = "straight:1 straight:1".parse()?;
    /// assert_eq!(line.loose_ends().count(), 2);
    /// line.add_exit("1,1,left".parse()?)?;
    /// line.add_exit("2,1,right".parse()?)?;
    /// assert_eq!(line.loose_ends().count(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_exit(&mut self, end: End) -> Result<(), OffBorder> {
        if !self.size.contains(end.cell) || self.size.neighbour(end.cell, end.edge).is_some() {
            return Err(OffBorder { end, size: self.size });
        }
        self.exits.insert(end);
        Ok(())
    }

    /// Takes back an exit, and tells whether it was one.
    pub fn remove_exit(&mut self, end: End) -> bool {
        self.exits.remove(&end)
    }

    /// The declared exits, in order.
    pub fn exits(&self) -> impl ExactSizeIterator<Item = End> {
        self.exits.iter().copied()
    }

    /// Whether this edge is a declared exit.
    pub fn is_exit(&self, end: End) -> bool {
        self.exits.contains(&end)
    }

    /// The pieces that it is made of.
    pub fn pieces(&self) -> PieceSet {
        let mut counts = [0usize; Piece::ALL.len()];
        self.tiles.iter().for_each(|tile| counts[tile.piece() as usize] += 1);
        // The frame, barriers and unknown squares are stored as blanks too.
        let frame = self.size.slot_count() - self.size.area() as usize;
        counts[Piece::Blank as usize] -= frame + self.barriers.count_ones(..) + self.unknown.count_ones(..);
        PieceSet::from_fn(|piece| counts[piece as usize] as u32)
    }

    /// How many edges its tiles use in all.
    pub(crate) fn used_edge_count(&self) -> usize {
        self.tiles.iter().map(|tile| tile.edges().len() as usize).sum()
    }
}

/// Access by slot, for the analysis and the searches.
impl Track {
    /// The tile in a slot, or a blank for a square with none.
    pub(crate) fn tile_at(&self, slot: Slot) -> Tile {
        self.tiles[slot.index()]
    }

    /// Changes the tile of a slot that has one, and returns the old one.
    pub(crate) fn swap_tile(&mut self, slot: Slot, tile: Tile) -> Tile {
        std::mem::replace(&mut self.tiles[slot.index()], tile)
    }

    /// The same track, with a blank in each unknown square.
    pub(crate) fn with_unknowns_blank(&self) -> Self {
        let mut track = self.clone();
        track.unknown.clear();
        track
    }

    pub(crate) fn unknown_slots(&self) -> &FixedBitSet {
        &self.unknown
    }

    /// The edges of a slot at which a neighbour or an exit awaits track.
    pub(crate) fn awaited(&self, slot: Slot) -> Edges {
        let exit = |edge| !self.exits.is_empty() && self.is_exit(self.size.end(slot.port(edge)));
        let awaits = |&edge: &Edge| self.tile_at(self.size.step(slot, edge)).uses(edge.opposite()) || exit(edge);
        Edge::ALL.into_iter().filter(awaits).collect()
    }

    pub(crate) fn put(&mut self, slot: Slot, square: Square) {
        self.tiles[slot.index()] = square.tile().unwrap_or(Tile::BLANK);
        self.barriers.set(slot.index(), square == Square::Barrier);
        self.unknown.set(slot.index(), square == Square::Unknown);
    }
}

/// Shows the size, the rows of squares from the top, and the exits.
impl fmt::Debug for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |y| Vec::from_iter((1..=self.size.width()).map(|x| self.get(Cell { x, y })));
        let rows = Vec::from_iter((1..=self.size.height()).rev().map(row));
        f.debug_struct("Track").field("size", &self.size).field("rows", &rows).field("exits", &self.exits).finish()
    }
}
