//! Every word that uses all the pieces and comes back to its start, found by meeting in the middle.
//!
//! Layer `n` holds the states from which `n` more pieces close the loop, and is built backwards from layer `n - 1`.
//! Many words lead to one state, so layers grow far more slowly than words do. A depth-first search spells the
//! beginnings, and once it is within the layers it never takes a wrong turn. Layers only prune, so the words are the
//! same however few of them the memory allows.

use super::alphabet::{Alphabet, Letter, LetterId, RAREST};
use super::state::{Layer, State};
use search_support::StopReason;
use search_support::meter::Meter;

/// A layer is not extended past this, so that the first loops of a large box come soon.
const MAX_LAYER: usize = 1 << 20;
/// A state of a layer costs about as much as this many beginnings, most of which the search never spells.
const BEGINNINGS_PER_STATE: f64 = 128.0;
/// Millimetres added to the reach of the unused pieces, so that rounding never prunes a loop.
const SLACK: f64 = 1.0;

#[derive(Clone, Copy)]
struct Node {
    state: State,
    /// The length of the pieces that are not yet used, which must bridge the way between here and the start.
    reach: f64,
}

impl Node {
    fn is_in_reach(&self) -> bool {
        self.state.is_within(self.reach + SLACK)
    }
}

/// A level of the depth-first search.
struct Frame {
    node: Node,
    next_letter: LetterId,
}

pub(super) struct Words {
    pub alphabet: Alphabet,
    /// The word that [`advance`](Self::advance) last found.
    pub word: Vec<LetterId>,
    /// By kind: the value of its digit in [`State::rest`].
    strides: Vec<u64>,
    /// The length of a whole word.
    total: usize,
    /// The memory that is held beside the layers.
    other_bytes: usize,
    layers: Vec<Layer>,
    stack: Vec<Frame>,
}

impl Words {
    /// The product of the counts, each plus one, must fit in 64 bits.
    pub fn new(alphabet: Alphabet, other_bytes: usize) -> Self {
        let (mut strides, mut stride) = (Vec::new(), 1u64);
        for &count in &alphabet.counts {
            strides.push(stride);
            stride *= u64::from(count + 1);
        }
        // With every digit at its greatest, the number is one short of the next stride.
        let root = Node { state: State { rest: stride - 1, ..State::CLOSED }, reach: alphabet.total_length() };
        let total = alphabet.counts.iter().sum::<u32>() as usize;
        let stack = vec![Frame { node: root, next_letter: 0 }];
        Self { alphabet, word: Vec::new(), strides, total, other_bytes, layers: Vec::new(), stack }
    }

    /// Moves [`word`](Self::word) on to the next closed word that starts with the rarest piece, if there is one.
    pub fn advance(&mut self, meter: &mut Meter) -> Result<bool, StopReason> {
        if self.layers.is_empty() {
            self.build_layers(meter)?;
        }
        while let Some(frame) = self.stack.last_mut() {
            let (node, id) = (frame.node, frame.next_letter);
            frame.next_letter += 1;
            let depth = self.stack.len() - 1;
            let letter = self.alphabet.letters.get(usize::from(id));
            let Some(letter) = letter.filter(|letter| depth > 0 || letter.kind == RAREST) else {
                self.stack.pop();
                continue;
            };
            meter.spend(1)?;
            if self.still_to_come(&node.state, letter) == 0 {
                continue;
            }
            let (node, pieces_left) = (self.after(&node, letter), self.total - depth - 1);
            let is_near = if pieces_left == 0 { node.state.is_at_start() } else { node.is_in_reach() };
            if is_near && self.layers.get(pieces_left).is_none_or(|layer| layer.contains(&node.state)) {
                self.word.truncate(depth);
                self.word.push(id);
                if pieces_left == 0 {
                    return Ok(true);
                }
                self.stack.push(Frame { node, next_letter: 0 });
            }
        }
        Ok(false)
    }

    /// How many of a letter's piece come after a state.
    fn still_to_come(&self, state: &State, letter: &Letter) -> u32 {
        (state.rest / self.strides[letter.kind] % u64::from(self.alphabet.counts[letter.kind] + 1)) as u32
    }

    #[inline]
    fn after(&self, &Node { state, reach }: &Node, letter: &Letter) -> Node {
        let change = letter.moves[usize::from(state.heading)];
        let state = State {
            place: [0, 1, 2].map(|axis| state.place[axis] + change[axis]),
            heading: (state.heading + letter.turn) % self.alphabet.directions,
            rest: state.rest - self.strides[letter.kind],
        };
        Node { state, reach: reach - letter.length }
    }

    #[inline]
    fn before(&self, &Node { state, reach }: &Node, letter: &Letter) -> Node {
        let heading = (state.heading + self.alphabet.directions - letter.turn) % self.alphabet.directions;
        let change = letter.moves[usize::from(heading)];
        let place = [0, 1, 2].map(|axis| state.place[axis] - change[axis]);
        let state = State { place, heading, rest: state.rest + self.strides[letter.kind] };
        Node { state, reach: reach - letter.length }
    }

    /// Adds layers while they cost less than the search that they save, and memory allows.
    fn build_layers(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        let mut closed = Layer::with_capacity(1);
        closed.insert(&State::CLOSED);
        self.layers.push(closed);
        let mut frontier = vec![Node { state: State::CLOSED, reach: self.stack[0].node.reach }];
        while self.is_worth_a_layer(frontier.len()) && meter.check_memory(self.bytes_with_layer(frontier.len())).is_ok()
        {
            frontier = self.add_layer(&frontier, meter)?;
        }
        Ok(())
    }

    fn is_worth_a_layer(&self, frontier: usize) -> bool {
        if self.layers.len() >= self.total || frontier > MAX_LAYER {
            return false;
        }
        let Alphabet { letters, counts, .. } = &self.alphabet;
        let branching = letters.iter().filter(|letter| counts[letter.kind] > 1).count().max(1);
        let beginnings = libm::pow(branching as f64, (self.total - self.layers.len()) as f64);
        beginnings >= BEGINNINGS_PER_STATE * frontier as f64
    }

    /// The most that is held while one more layer is built.
    fn bytes_with_layer(&self, frontier: usize) -> usize {
        let filed: usize = self.layers.iter().map(Layer::cell_count).sum();
        let most_new = frontier * self.alphabet.letters.len();
        let frontiers = (3 * most_new + 2 * frontier) * size_of::<Node>();
        self.other_bytes + (filed + most_new) * Layer::BYTES_PER_STATE + frontiers
    }

    /// Adds the layer of the states one piece before the frontier, and returns them.
    fn add_layer(&mut self, frontier: &[Node], meter: &mut Meter) -> Result<Vec<Node>, StopReason> {
        let Alphabet { letters, counts, .. } = &self.alphabet;
        let mut layer = Layer::with_capacity(2 * frontier.len());
        let mut earlier = Vec::new();
        for node in frontier {
            meter.spend(letters.len() as u64)?;
            for letter in letters {
                // One of the rarest piece is kept back to start the word.
                let taken = self.still_to_come(&node.state, letter) + u32::from(letter.kind == RAREST);
                if taken < counts[letter.kind] {
                    let before = self.before(node, letter);
                    if before.is_in_reach() && layer.insert(&before.state) {
                        earlier.push(before);
                    }
                }
            }
        }
        self.layers.push(layer);
        Ok(earlier)
    }
}
