//! A request as every search sees it: the cells to fill, and the pieces for them.

use crate::goal::Goal;
use crate::network::{Network, Partition, Port};
use crate::tiles::engine::metering::{spend_gradually, visit_all};
use crate::tiles::engine::obstacle::Obstacle;
use crate::tiles::model::grid::{Size, Slot};
use crate::tiles::model::supply::{PieceSet, Supply};
use crate::tiles::model::tile::{Piece, Tile};
use crate::tiles::model::track::Track;
use search_support::StopReason;
use search_support::meter::Meter;

/// What a search holds while it analyses its track: a few tracks, and a few lists of slots.
const HELD_BYTES_PER_SLOT: usize = 16;
/// Four lists of ports.
const ANALYSIS_BYTES_PER_PORT: usize = 4 * size_of::<Port>();

/// A cell is *free* if the template leaves it unknown, and *pinned* if the template has a tile there.
pub(super) struct Plan<'a> {
    pub template: &'a Track,
    pub goal: Goal,
    pub seed: u64,
    /// The number of free cells.
    pub cells: u32,
    pub pinned: PieceSet,
    /// The counts wanted in the free cells.
    pub target: PieceSet,
    supply: Supply,
}

impl<'a> Plan<'a> {
    /// Fails if a fixed set does not fit the template.
    pub fn new(template: &'a Track, supply: Supply, goal: Goal, seed: u64) -> Result<Self, Obstacle> {
        let cells = template.unknown_slots().count_ones(..) as u32;
        let pinned = if cells == template.size().area() { PieceSet::default() } else { template.pieces() };
        let target = match supply {
            Supply::Unlimited(mix) => mix.scaled_to(cells),
            Supply::Fixed(set) => {
                let needed = u64::from(cells) + pinned.total();
                if set.total() != needed {
                    return Err(Obstacle::WrongTotal { needed, pieces: set.total() });
                }
                if let Some(piece) = Piece::ALL.into_iter().find(|&piece| pinned.count(piece) > set.count(piece)) {
                    return Err(Obstacle::PinnedNotInSet(piece));
                }
                PieceSet::from_fn(|piece| set.count(piece) - pinned.count(piece))
            }
        };
        Ok(Self { template, goal, seed, cells, pinned, target, supply })
    }

    pub fn size(&self) -> Size {
        self.template.size()
    }

    /// Whether the target must be met exactly.
    pub fn is_exact(&self) -> bool {
        matches!(self.supply, Supply::Fixed(_))
    }

    /// Whether the template has no pin, barrier or exit.
    pub fn is_open_field(&self) -> bool {
        self.cells == self.size().area() && self.template.exits().len() == 0
    }

    pub fn is_free(&self, slot: Slot) -> bool {
        self.template.unknown_slots()[slot.index()]
    }

    pub fn free_slots(&self) -> impl Iterator<Item = Slot> {
        self.template.unknown_slots().ones().map(Slot::new)
    }

    /// Whether the supply has a count or a weight above 0 for this piece.
    pub fn wants(&self, piece: Piece) -> bool {
        match self.supply {
            Supply::Unlimited(mix) => mix.share(piece) > 0.0,
            Supply::Fixed(_) => self.target.count(piece) > 0,
        }
    }

    /// Whether a result may have this piece in a free cell.
    pub fn allows(&self, piece: Piece) -> bool {
        self.wants(piece) || (piece == Piece::Blank && !self.is_exact())
    }

    /// The template with these tiles in its [free slots](Self::free_slots).
    pub fn filled(&self, tiles: impl IntoIterator<Item = Tile>, meter: &mut Meter) -> Result<Track, StopReason> {
        let mut track = self.template.clone();
        visit_all(self.free_slots().zip(tiles), meter, |(slot, tile)| track.put(slot, tile.into()))?;
        Ok(track)
    }

    /// The error that each count may have: under two points of share, and none for a fixed set.
    pub fn tolerance(&self) -> u32 {
        if self.is_exact() { 0 } else { (self.cells / 60).max(1) }
    }

    /// The *strays*: the components or traps that keep a track with no loose end from the goal, smallest first. Of
    /// several, the largest is left out as the one that the others should join.
    pub fn strays(&self, track: &Track, meter: &mut Meter) -> Result<Partition, StopReason> {
        // A dense track needs more than was reserved at the start.
        let held = self.size().slot_count() * HELD_BYTES_PER_SLOT;
        meter.check_memory(held.saturating_add(track.most_used_ports().saturating_mul(ANALYSIS_BYTES_PER_PORT)))?;
        // The analysis charges for the ports in use. This is for looking through the rest.
        spend_gradually(u64::from(self.size().area() / 4), meter)?;
        let parts = match self.goal {
            Goal::Connected => track.weak_components(|| meter.spend(1))?,
            Goal::StronglyConnected => track.trapped_ports(|| meter.spend(1))?,
        };
        let mut by_size: Vec<&[Port]> = parts.parts().collect();
        by_size.sort_by_key(|part| part.len());
        if by_size.len() > 1 || self.goal == Goal::Connected {
            by_size.pop();
        }
        let mut strays = Partition::with_capacity(by_size.iter().map(|part| part.len()).sum());
        visit_all(by_size, meter, |part| strays.push(part))?;
        Ok(strays)
    }
}
