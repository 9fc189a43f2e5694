//! An order of a board's discs in which the colours alternate and each column fills from the bottom.
//!
//! A depth-first search takes discs of alternate colours off the columns. What is left is told by the columns' heights
//! alone, so heights that failed are remembered. A search from one end of the game can take for ever to meet an
//! obstacle at the other, so a second one runs in turn with it, on the columns upside down.

use crate::engine::storage::shards::Shards;
use crate::model::board::{Board, Colour};
use crate::model::rules::{Column, Rules};
use itertools::Itertools;
use search_support::StopReason;
use search_support::meter::Meter;
use std::cmp::Reverse;

type Heights = [u8; Rules::MAX_SIDE as usize];

/// Steps that one search takes before the other has its turn.
const TURN: u32 = 1000;

/// The moves, if the discs can be played so that `last` moves last. None of them may float.
pub(crate) fn alternating(board: &Board, last: Colour, meter: &mut Meter) -> Result<Option<Vec<Column>>, StopReason> {
    let rules = board.rules();
    let discs = |column| rules.cells_of(column).filter_map(|cell| board.get(cell)).collect_vec();
    let stacks = rules.columns().map(discs).collect_vec();
    let first = if stacks.concat().len() % 2 == 1 { last } else { last.opponent() };
    let upside_down = stacks.iter().map(|stack| stack.iter().rev().copied().collect()).collect();
    let mut from_the_end = Unstacking::new(stacks, last);
    let mut from_the_start = Unstacking::new(upside_down, first);
    loop {
        meter.check_memory(from_the_end.bytes() + from_the_start.bytes())?;
        match from_the_end.take_turn(meter)? {
            Finding::Emptied => return Ok(Some(from_the_end.taken)),
            Finding::Stuck => return Ok(None),
            Finding::Undecided => {}
        }
        match from_the_start.take_turn(meter)? {
            Finding::Emptied => return Ok(Some(from_the_start.taken.into_iter().rev().collect())),
            Finding::Stuck => return Ok(None),
            Finding::Undecided => {}
        }
    }
}

enum Finding {
    Emptied,
    Stuck,
    /// The turn ended first.
    Undecided,
}

/// Takes discs of alternate colours off stacks. It remembers what failed, so a new turn goes on where the last ended.
struct Unstacking {
    stacks: Vec<Vec<Colour>>,
    first_taken: Colour,
    /// Heights from which the stacks cannot be emptied.
    failed: Shards<u128, ()>,
    failures: usize,
    /// Filled from the last disc taken, as a search that succeeded returns.
    taken: Vec<Column>,
    steps_left: u32,
}

impl Unstacking {
    fn new(stacks: Vec<Vec<Colour>>, first_taken: Colour) -> Self {
        Self { stacks, first_taken, failed: Shards::new(), failures: 0, taken: Vec::new(), steps_left: 0 }
    }

    fn bytes(&self) -> usize {
        self.failures * Shards::<u128, ()>::BYTES
    }

    fn take_turn(&mut self, meter: &mut Meter) -> Result<Finding, StopReason> {
        self.steps_left = TURN;
        let heights: Heights =
            std::array::from_fn(|column| self.stacks.get(column).map_or(0, |stack| stack.len() as u8));
        self.take(heights, self.first_taken, meter)
    }

    /// Tries to take off all the discs up to `heights`, `colour` first. It recurses once for each disc.
    fn take(&mut self, heights: Heights, colour: Colour, meter: &mut Meter) -> Result<Finding, StopReason> {
        if heights == Heights::default() {
            return Ok(Finding::Emptied);
        }
        if self.steps_left == 0 {
            return Ok(Finding::Undecided);
        }
        self.steps_left -= 1;
        meter.spend(1)?;
        let has_on_top = |&at: &usize| self.stacks[at][..usize::from(heights[at])].last() == Some(&colour);
        // Tallest first: a tall stack left for last could not alternate with itself.
        for at in (0..self.stacks.len()).filter(has_on_top).sorted_by_key(|&at| Reverse(heights[at])) {
            let mut rest = heights;
            rest[at] -= 1;
            if self.failed.get(u128::from_le_bytes(rest)).is_some() {
                continue;
            }
            match self.take(rest, colour.opponent(), meter)? {
                Finding::Stuck => {}
                Finding::Undecided => return Ok(Finding::Undecided),
                Finding::Emptied => {
                    self.taken.push(Column::new(at as u8));
                    return Ok(Finding::Emptied);
                }
            }
        }
        self.failed.entry(u128::from_le_bytes(heights)).or_insert(());
        self.failures += 1;
        Ok(Finding::Stuck)
    }
}
