//! Every word that uses all the pieces and comes back to its start, found by meeting in the middle.
//!
//! Layer `n` holds the states from which `n` more pieces close the loop. Many words lead to one state, so layers grow
//! far more slowly than words do. A depth-first search spells the beginnings, and once it is within the layers it
//! never takes a wrong turn.

use super::alphabet::{Alphabet, Letter, LetterId, UNITS_PER_MM};
use crate::layout::model::pose::EXACT;
use rustc_hash::FxHashMap;
use search_support::StopReason;
use search_support::meter::Meter;

/// Places are filed by cell, which is 1/64 mm wide.
const CELL_BITS: u32 = 30;
/// Rounding moves a place by less than this.
const ROUNDING: i64 = 1 << 12;
/// A loop that misses by less than this closes exactly.
const ERROR: i64 = (EXACT * UNITS_PER_MM) as i64 + ROUNDING;
/// Keeps round lengths away from the edges of cells.
const OFFSET: i64 = 397_128_611;
/// A layer is not extended past this, so that the first loops of a large box come soon.
const MAX_LAYER: usize = 1 << 20;
/// A state of a layer costs about as much as this many beginnings, most of which the search never spells.
const BEGINNINGS_PER_STATE: f64 = 128.0;

#[derive(Clone, Copy)]
struct State {
    place: [i64; 3],
    heading: u16,
    /// The pieces still to come, as a number with a digit for each kind.
    rest: u64,
}

type Key = ([i32; 3], u16, u64);

/// Each cell that has a state, and where in the cell the first of them is.
type Layer = FxHashMap<Key, [i32; 3]>;

impl State {
    const CLOSED: Self = Self { place: [0; 3], heading: 0, rest: 0 };

    #[inline]
    fn key(&self, nudge: [i64; 3]) -> Key {
        let cell = |axis: usize| ((self.place[axis] + OFFSET + nudge[axis]) >> CELL_BITS) as i32;
        ([cell(0), cell(1), cell(2)], self.heading, self.rest)
    }

    fn is_in(&self, layer: &Layer) -> bool {
        let low = self.key([-ERROR; 3]);
        if low == self.key([ERROR; 3]) {
            return layer.contains_key(&low);
        }
        (0..8)
            .any(|corner| layer.contains_key(&self.key([0, 1, 2].map(|axis| (corner >> axis & 1) * 2 * ERROR - ERROR))))
    }

    /// Files it, and says whether it is in another place than the first of its cell.
    fn is_new_to(&self, layer: &mut Layer) -> bool {
        let (place, length) = (self.place.map(|units| units as i32), layer.len());
        let first = *layer.entry(self.key([0; 3])).or_insert(place);
        layer.len() > length || (0..3).any(|axis| i64::from(first[axis].wrapping_sub(place[axis])).abs() > ROUNDING)
    }

    fn is_within(&self, length: f64) -> bool {
        let [x, y, _] = self.place.map(|units| units as f64 / UNITS_PER_MM);
        x * x + y * y <= length * length
    }
}

struct Frame {
    state: State,
    /// Of the pieces still to come.
    length: f64,
    next: LetterId,
}

pub(super) struct Words {
    pub alphabet: Alphabet,
    pub meter: Meter,
    /// The value of each kind's digit.
    strides: Vec<u64>,
    total: usize,
    /// The memory that is held beside the layers.
    other_bytes: usize,
    layers: Vec<Layer>,
    stack: Vec<Frame>,
    pub word: Vec<LetterId>,
}

impl Words {
    /// The product of the counts, each plus one, must fit in 64 bits.
    pub fn new(alphabet: Alphabet, meter: Meter, other_bytes: usize) -> Self {
        let strides: Vec<u64> = alphabet
            .counts
            .iter()
            .scan(1, |stride, &count| Some(std::mem::replace(stride, *stride * u64::from(count + 1))))
            .collect();
        let rest = strides.iter().zip(&alphabet.counts).map(|(stride, &count)| stride * u64::from(count)).sum();
        let length_of =
            |kind| alphabet.letters.iter().find(|letter| letter.kind == kind).map_or(0.0, |letter| letter.length);
        let length = alphabet.counts.iter().enumerate().map(|(kind, &count)| f64::from(count) * length_of(kind)).sum();
        let (total, stack) = (
            alphabet.counts.iter().sum::<u32>() as usize,
            vec![Frame { state: State { rest, ..State::CLOSED }, length, next: 0 }],
        );
        Self { alphabet, meter, strides, total, other_bytes, layers: Vec::new(), stack, word: Vec::new() }
    }

    fn digit(&self, state: &State, letter: &Letter) -> u32 {
        (state.rest / self.strides[letter.kind] % u64::from(self.alphabet.counts[letter.kind] + 1)) as u32
    }

    /// Adds layers while they cost less than the search that they save, and memory allows.
    fn build_layers(&mut self) -> Result<(), StopReason> {
        let (letters, directions) = (&self.alphabet.letters, self.alphabet.directions);
        self.layers.push(Layer::from_iter([(State::CLOSED.key([0; 3]), [0; 3])]));
        // Each with the length of the pieces that must lead to it.
        let (mut states, mut held) = (vec![(State::CLOSED, self.stack[0].length)], 0);
        let branching = letters.iter().filter(|letter| self.alphabet.counts[letter.kind] > 1).count().max(1) as f64;
        while self.layers.len() < self.total {
            let beginnings = libm::pow(branching, (self.total - self.layers.len()) as f64);
            let most = states.len() * letters.len();
            let bytes = self.other_bytes
                + 3 * (held + most) * size_of::<(Key, [i32; 3])>()
                + (3 * most + 2 * states.len()) * size_of::<(State, f64)>();
            if beginnings < BEGINNINGS_PER_STATE * states.len() as f64
                || states.len() > MAX_LAYER
                || self.meter.check_memory(bytes).is_err()
            {
                break;
            }
            let (mut layer, mut earlier) = (Layer::default(), Vec::new());
            layer.reserve(2 * states.len());
            for (state, length) in &states {
                self.meter.spend(letters.len() as u64)?;
                // One of the rarest piece is kept back to start the word.
                let is_spare = |letter: &&Letter| {
                    self.digit(state, letter) + u32::from(letter.kind == 0) < self.alphabet.counts[letter.kind]
                };
                for letter in letters.iter().filter(is_spare) {
                    let heading = (state.heading + directions - letter.turn) % directions;
                    let place = [0, 1, 2].map(|axis| state.place[axis] - letter.moves[usize::from(heading)][axis]);
                    let before = State { place, heading, rest: state.rest + self.strides[letter.kind] };
                    if before.is_within(length - letter.length + 1.0) && before.is_new_to(&mut layer) {
                        earlier.push((before, length - letter.length));
                    }
                }
            }
            held += layer.len();
            self.layers.push(layer);
            states = earlier;
        }
        Ok(())
    }

    /// Moves [`word`](Self::word) on to the next closed word that starts with the rarest piece, if there is one.
    pub fn advance(&mut self) -> Result<bool, StopReason> {
        if self.layers.is_empty() {
            self.build_layers()?;
        }
        while let Some(frame) = self.stack.last_mut() {
            let (state, length, id) = (frame.state, frame.length, frame.next);
            frame.next += 1;
            let depth = self.stack.len() - 1;
            let Some(letter) =
                self.alphabet.letters.get(usize::from(id)).filter(|letter| depth > 0 || letter.kind == 0)
            else {
                self.stack.pop();
                continue;
            };
            self.meter.spend(1)?;
            if self.digit(&state, letter) == 0 {
                continue;
            }
            let state = State {
                place: [0, 1, 2].map(|axis| state.place[axis] + letter.moves[usize::from(state.heading)][axis]),
                heading: (state.heading + letter.turn) % self.alphabet.directions,
                rest: state.rest - self.strides[letter.kind],
            };
            let (length, left) = (length - letter.length, self.total - depth - 1);
            let is_near = if left == 0 {
                state.is_within(EXACT) && state.place[2].abs() < ERROR
            } else {
                state.is_within(length + 1.0)
            };
            if is_near && self.layers.get(left).is_none_or(|layer| state.is_in(layer)) {
                self.word.truncate(depth);
                self.word.push(id);
                if left == 0 {
                    return Ok(true);
                }
                self.stack.push(Frame { state, length, next: 0 });
            }
        }
        Ok(false)
    }
}
