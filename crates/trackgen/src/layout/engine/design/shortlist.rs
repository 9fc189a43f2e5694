//! The best layouts so far, no two of the same shape.

use super::score::Scored;
use crate::layout::model::assembly::Assembly;
use crate::layout::model::contacts::CLEARANCE;
use crate::layout::model::floor::Floor;
use crate::layout::model::layout::Layout;
use crate::layout::model::pose::{EXACT, Point};
use crate::layout::model::script::Trace;
use std::cmp::Reverse;

/// Shapes whose moments differ by less than this share are taken to be the same.
const LIKENESS: f64 = 0.002;
const BYTES_PER_PIECE: usize = 400;

/// The order in which layouts are handed out: the least comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    pieces: Reverse<usize>,
    interest: Reverse<usize>,
    area: u64,
}

impl Rank {
    fn of(layout: &Layout) -> Self {
        Self {
            pieces: Reverse(layout.pieces().len()),
            interest: Reverse(layout.interest()),
            area: layout.floor().area(),
        }
    }
}

/// The principal second moments of a layout's ends: how far they spread along its two main axes. No turn or mirror
/// changes them, so they tell shapes apart.
#[derive(Clone, Copy)]
struct Moments([f64; 2]);

impl Moments {
    /// Twice the eigenvalues of the covariance matrix.
    fn of(assembly: &Assembly) -> Self {
        let points: Vec<Point> = assembly.ports().map(|port| assembly.pose(port).point()).collect();
        let count = points.len() as f64;
        let centre = [0, 1].map(|axis: usize| points.iter().map(|point| point[axis]).sum::<f64>() / count);
        let covariance = |a: usize, b: usize| {
            points.iter().map(|point| (point[a] - centre[a]) * (point[b] - centre[b])).sum::<f64>() / count
        };
        let (xx, xy, yy) = (covariance(0, 0), covariance(0, 1), covariance(1, 1));
        let difference = ((xx - yy) * (xx - yy) + 4.0 * xy * xy).sqrt();
        Self([xx + yy + difference, xx + yy - difference])
    }

    /// Ends that lie in a line have a moment of nothing, of which no share is enough.
    fn resemble(self, other: Self) -> bool {
        self.0.into_iter().zip(other.0).all(|(ours, theirs)| (theirs - ours).abs() < LIKENESS * ours + EXACT)
    }
}

struct Entry {
    layout: Layout,
    has_bridge: bool,
    worth: f64,
    moments: Moments,
    /// Worked out on arrival, so that a search that has been stopped has only to sort.
    rank: Rank,
}

pub(super) struct Shortlist {
    /// The one of most worth first.
    entries: Vec<Entry>,
    capacity: usize,
    floor: Option<Floor>,
}

impl Shortlist {
    pub fn new(capacity: usize, floor: Option<Floor>) -> Self {
        Self { entries: Vec::new(), capacity, floor }
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.entries.iter().map(|entry| size_of::<Entry>() + entry.layout.pieces().len() * BYTES_PER_PIECE).sum()
    }

    pub fn is_full(&self) -> bool {
        self.entries.len() >= self.capacity
    }

    pub fn all_have_bridges(&self) -> bool {
        self.entries.iter().all(|entry| entry.has_bridge)
    }

    /// How many pieces its smallest layout has.
    pub fn fewest_pieces(&self) -> usize {
        self.entries.iter().map(|entry| entry.layout.pieces().len()).min().unwrap_or(0)
    }

    /// Keeps a layout if it is new and among the best, and says whether it did.
    pub fn offer(&mut self, Scored { draft, has_bridge, worth, .. }: Scored) -> bool {
        let place = self.entries.partition_point(|entry| entry.worth >= worth);
        if place >= self.capacity {
            return false;
        }
        let Some(layout) = self.finish(&draft.assembly) else { return false };
        let moments = Moments::of(&layout.assembly);
        if self.entries.iter().any(|other| other.worth == worth && moments.resemble(other.moments)) {
            return false;
        }
        let rank = Rank::of(&layout);
        self.entries.insert(place, Entry { layout, has_bridge, worth, moments, rank });
        self.entries.truncate(self.capacity);
        true
    }

    /// Builds a draft again from its steps. That is what is handed out, so that is what must be sound.
    fn finish(&self, draft: &Assembly) -> Option<Layout> {
        let Trace { builder, heading } = Trace::of(draft);
        let layout = match self.floor {
            Some(floor) => Layout::new(builder, heading).turned_to_fit(floor)?,
            None => Layout::compact(builder),
        };
        (layout.is_closed() && !layout.assembly.has_collision(CLEARANCE / 2.0)).then_some(layout)
    }

    pub fn into_ranked(mut self) -> Vec<Layout> {
        self.entries.sort_by_key(|entry| entry.rank);
        self.entries.into_iter().map(|entry| entry.layout).collect()
    }
}
