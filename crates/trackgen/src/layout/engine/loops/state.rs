//! Where a part of a loop has got to, and sets of such states that forgive rounding.

use super::alphabet::UNITS_PER_MM;
use crate::layout::model::pose::EXACT;
use rustc_hash::FxHashMap;

/// Places are filed by cell, which is 1/64 mm wide.
const CELL_BITS: u32 = 30;
/// Keeps round lengths away from the edges of cells.
const CELL_OFFSET: i64 = 397_128_611;
/// Rounding moves a place by less than this.
const ROUNDING: i64 = 1 << 12;
/// A loop that misses by less than this closes exactly.
const TOLERANCE: i64 = (EXACT * UNITS_PER_MM) as i64 + ROUNDING;

#[derive(Clone, Copy)]
pub(super) struct State {
    /// From the start of the loop, as x, y and height.
    pub place: [i64; 3],
    pub heading: u16,
    /// The pieces still to come, as a number with a digit for each kind.
    pub rest: u64,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    cell: [i32; 3],
    heading: u16,
    rest: u64,
}

impl State {
    pub const CLOSED: Self = Self { place: [0; 3], heading: 0, rest: 0 };

    /// Whether it is no farther across the floor from the start than this.
    pub fn is_within(&self, millimetres: f64) -> bool {
        let [x, y, _] = self.place.map(|units| units as f64 / UNITS_PER_MM);
        x * x + y * y <= millimetres * millimetres
    }

    pub fn is_at_start(&self) -> bool {
        self.is_within(EXACT) && self.place[2].abs() < TOLERANCE
    }

    #[inline]
    fn key(&self, nudge: [i64; 3]) -> Key {
        let cell = |axis: usize| ((self.place[axis] + CELL_OFFSET + nudge[axis]) >> CELL_BITS) as i32;
        Key { cell: [cell(0), cell(1), cell(2)], heading: self.heading, rest: self.rest }
    }
}

/// A set of states. It may claim a state that only shares a cell with one, but never denies one that it has.
pub(super) struct Layer {
    /// For each cell that has a state, the low bits of the first one's place.
    cells: FxHashMap<Key, [i32; 3]>,
}

impl Layer {
    /// With the room that a hash table keeps spare, and takes while it grows.
    pub const BYTES_PER_STATE: usize = 3 * size_of::<(Key, [i32; 3])>();

    pub fn with_capacity(states: usize) -> Self {
        Self { cells: FxHashMap::with_capacity_and_hasher(states, Default::default()) }
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// Whether it has a state in any cell within the tolerance of this one.
    pub fn contains(&self, state: &State) -> bool {
        let lowest = state.key([-TOLERANCE; 3]);
        if lowest == state.key([TOLERANCE; 3]) {
            return self.cells.contains_key(&lowest);
        }
        (0..8u8).any(|corner| {
            let nudge = [1u8, 2, 4].map(|bit| if corner & bit == 0 { -TOLERANCE } else { TOLERANCE });
            self.cells.contains_key(&state.key(nudge))
        })
    }

    /// Files a state, and says whether it is new: the first of its cell, or in another place than the first.
    pub fn insert(&mut self, state: &State) -> bool {
        let place = state.place.map(|units| units as i32);
        let cells_before = self.cells.len();
        let first = *self.cells.entry(state.key([0; 3])).or_insert(place);
        let differs_on = |axis: usize| i64::from(first[axis].wrapping_sub(place[axis])).abs() > ROUNDING;
        self.cells.len() > cells_before || (0..3).any(differs_on)
    }
}
