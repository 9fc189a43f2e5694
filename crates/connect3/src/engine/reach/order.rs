//! An order of a board's discs in which the colours alternate and each column fills from the bottom.
//!
//! A search from one end can take for ever to meet an obstacle at the other, so one from each end runs in turn.

use crate::model::board::{Board, Colour};
use crate::model::rules::{Cell, Column, Rules};
use itertools::Itertools;
use rustc_hash::FxHashSet;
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
    let mut searches = [(Unstacking::new(stacks), last), (Unstacking::new(upside_down), first)];
    for end in [0, 1].into_iter().cycle() {
        meter.check_memory(searches.iter().map(|(search, _)| 3 * search.failed.len() * size_of::<Heights>()).sum())?;
        let (search, colour) = &mut searches[end];
        search.steps_left = TURN;
        match search.take(search.heights, *colour, meter)? {
            Some(true) if end == 0 => return Ok(Some(search.taken.clone())),
            Some(true) => return Ok(Some(search.taken.iter().rev().copied().collect())),
            Some(false) => break,
            None => {}
        }
    }
    Ok(None)
}

/// The top disc of each column.
pub(crate) fn tops(board: &Board) -> impl Iterator<Item = Cell> {
    let rules = board.rules();
    rules.columns().filter_map(move |column| rules.cells_of(column).rfind(|&cell| board.get(cell).is_some()))
}

/// Takes discs of alternate colours off stacks. It remembers what failed, so a new turn goes on where the last ended.
struct Unstacking {
    stacks: Vec<Vec<Colour>>,
    heights: Heights,
    failed: FxHashSet<Heights>,
    /// Filled from the last disc taken, as a search that succeeded returns.
    taken: Vec<Column>,
    steps_left: u32,
}

impl Unstacking {
    fn new(stacks: Vec<Vec<Colour>>) -> Self {
        let heights = std::array::from_fn(|column| stacks.get(column).map_or(0, |stack| stack.len() as u8));
        Self { stacks, heights, failed: FxHashSet::default(), taken: Vec::new(), steps_left: 0 }
    }

    /// Whether all discs up to `heights` come off, `colour` first; `None` if the turn ends. It recurses for each disc.
    fn take(&mut self, heights: Heights, colour: Colour, meter: &mut Meter) -> Result<Option<bool>, StopReason> {
        if heights == Heights::default() {
            return Ok(Some(true));
        }
        if self.steps_left == 0 {
            return Ok(None);
        }
        self.steps_left -= 1;
        meter.spend(1)?;
        let offers = |&at: &usize| self.stacks[at][..usize::from(heights[at])].last() == Some(&colour);
        // Tallest first: a tall stack left for last could not alternate with itself.
        for at in (0..self.stacks.len()).filter(offers).sorted_by_key(|&at| Reverse(heights[at])) {
            let mut rest = heights;
            rest[at] -= 1;
            if !self.failed.contains(&rest) {
                match self.take(rest, colour.opponent(), meter)? {
                    Some(false) => {}
                    ended => {
                        self.taken.extend(ended.map(|_| Column::new(at as u8)));
                        return Ok(ended);
                    }
                }
            }
        }
        self.failed.insert(heights);
        Ok(Some(false))
    }
}
