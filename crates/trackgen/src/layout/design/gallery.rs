//! The best layouts so far, no two of the same shape.

use super::search::Scored;
use crate::layout::model::assembly::CLEARANCE;
use crate::layout::model::pose::EXACT;
use crate::layout::model::script::Builder;
use crate::layout::model::shape::Contact;
use crate::layout::{Floor, Layout};
use std::cmp::Reverse;

/// Shapes whose moments differ by less than this share are taken to be the same.
const LIKENESS: f64 = 0.002;
const BYTES_PER_PIECE: usize = 400;

struct Exhibit {
    layout: Layout,
    has_bridge: bool,
    worth: f64,
    moments: [f64; 2],
    /// Worked out on arrival, so that a search that has been stopped has only to sort.
    rank: (Reverse<usize>, Reverse<usize>, u64),
}

pub(super) struct Gallery {
    /// The best first.
    exhibits: Vec<Exhibit>,
    room: usize,
    floor: Option<Floor>,
}

/// How far a layout's ends spread along its two main axes, which no turn or mirror changes.
fn moments(layout: &Layout) -> [f64; 2] {
    let points: Vec<_> = layout.assembly.ports().map(|port| layout.assembly.pose(port).point()).collect();
    let mean =
        |value: &dyn Fn([f64; 2]) -> f64| points.iter().map(|&point| value(point)).sum::<f64>() / points.len() as f64;
    let centre = [0, 1].map(|axis| mean(&|point| point[axis]));
    let [xx, xy, yy] =
        [(0, 0), (0, 1), (1, 1)].map(|(a, b)| mean(&|point| (point[a] - centre[a]) * (point[b] - centre[b])));
    let skew = ((xx - yy) * (xx - yy) + 4.0 * xy * xy).sqrt();
    [xx + yy + skew, xx + yy - skew]
}

impl Gallery {
    pub fn new(room: usize, floor: Option<Floor>) -> Self {
        Self { exhibits: Vec::new(), room, floor }
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.exhibits.iter().map(|exhibit| exhibit.layout.pieces().len() * BYTES_PER_PIECE).sum()
    }

    pub fn is_full(&self) -> bool {
        self.exhibits.len() >= self.room
    }

    /// Whether it is full of layouts with at least this many pieces, and with bridges if those are wanted.
    pub fn is_full_of(&self, pieces: u32, wants_bridge: bool) -> bool {
        let is_good = |it: &Exhibit| it.layout.pieces().len() >= pieces as usize && it.has_bridge >= wants_bridge;
        self.is_full() && self.exhibits.iter().all(is_good)
    }

    /// Keeps a layout if it is new and among the best, and says whether it did.
    pub fn offer(&mut self, Scored { draft, has_bridge, worth, .. }: Scored) -> bool {
        let place = self.exhibits.partition_point(|exhibit| exhibit.worth >= worth);
        if place >= self.room {
            return false;
        }
        // What is handed out is what its building steps make, so that is what must be sound.
        let (builder, heading) = Builder::trace(&draft.assembly);
        let layout = match self.floor {
            Some(floor) => Layout::new(builder, heading).turned_to_fit(floor),
            None => Some(Layout::compact(builder)),
        };
        let Some(layout) = layout else { return false };
        let moments = moments(&layout);
        let is_alike = |other: &Exhibit| {
            other.worth == worth
                && (0..2).all(|axis| (other.moments[axis] - moments[axis]).abs() < LIKENESS * moments[axis] + EXACT)
        };
        let collides = layout.assembly.contacts(CLEARANCE / 2.0).any(|(_, contact)| contact == Contact::Collision);
        let is_kept = layout.is_closed() && !collides && !self.exhibits.iter().any(is_alike);
        if is_kept {
            let rank = (Reverse(layout.pieces().len()), Reverse(layout.interest()), layout.floor().area());
            self.exhibits.insert(place, Exhibit { layout, has_bridge, worth, moments, rank });
            self.exhibits.truncate(self.room);
        }
        is_kept
    }

    /// By pieces used, then interest, then the least floor.
    pub fn into_ranked(mut self) -> Vec<Layout> {
        self.exhibits.sort_by_key(|exhibit| exhibit.rank);
        self.exhibits.into_iter().map(|exhibit| exhibit.layout).collect()
    }
}
