//! Every game of Countdown at once.
//!
//! Selections share the tables of their parts. Tables are sorted, and of a full selection only results in the range of
//! targets matter, so each operator needs only a window of the larger table.

use crate::engine::window::pair;
use crate::{Budget, Number, Outcome, StopReason};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use search_support::meter::Meter;
use std::ops::RangeInclusive;

const SELECTION: usize = 6;
const FIRST_TARGET: u32 = 100;
const LAST_TARGET: u32 = 999;
const LARGEST_TILE: u32 = 100;
/// An entry among the tables, and one among the selections, while their lists double.
const TABLE_BYTES: usize = 112;
const SELECTION_BYTES: usize = 48;

/// Two each of 1 to 10, and one each of 25, 50, 75 and 100, ascending.
pub(crate) fn tiles() -> Vec<u8> {
    (1..=10).flat_map(|tile| [tile, tile]).chain([25, 50, 75, 100]).collect()
}

/// Which of Countdown's games can be solved exactly: each selection of six tiles, with each target from 100 to 999.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    selections: Vec<([u8; SELECTION], usize)>,
    by_target: Vec<usize>,
}

impl Census {
    /// How many pairs of a selection and a target can be solved.
    pub fn solvable_games(&self) -> usize {
        self.by_target.iter().sum()
    }

    /// Each selection, ascending, and how many of the targets it makes.
    pub fn by_selection(&self) -> impl ExactSizeIterator<Item = (Vec<Number>, usize)> + '_ {
        self.selections.iter().map(|(tiles, count)| (tiles.map(Number::from).to_vec(), *count))
    }

    /// Each target, and how many of the selections make it.
    pub fn by_target(&self) -> impl ExactSizeIterator<Item = (Number, usize)> + '_ {
        self.by_target.iter().enumerate().map(|(place, &count)| ((FIRST_TARGET + place as u32).into(), count))
    }
}

/// Solves all 13,243 selections of Countdown for every target. A search that stops gives the selections done so far.
pub fn census(budget: &Budget) -> Outcome<Census, Census> {
    let mut census = Census { selections: Vec::new(), by_target: vec![0; (LAST_TARGET - FIRST_TARGET + 1) as usize] };
    match count(&mut census, &mut Meter::new(budget)) {
        Ok(()) => Outcome::Found(census),
        Err(reason) => Outcome::Stopped { reason, partial: census },
    }
}

/// Tiles in ascending order, a byte each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key(u64);

/// For some tiles, the positive values that any of them make, ascending. Five tiles make less than 2^32.
type Tables = FxHashMap<Key, Vec<u32>>;

fn count(census: &mut Census, meter: &mut Meter) -> Result<(), StopReason> {
    let (mut tables, mut bytes) = (Tables::default(), 0);
    // Five tiles matter only as far as one more can divide them down to a target.
    let most_of_five = LAST_TARGET * LARGEST_TILE;
    let mut marks = vec![0u64; most_of_five as usize / 64 + 1];
    for size in 1..SELECTION {
        for tiles in multisets(size) {
            let mut values = Vec::new();
            if let [tile] = tiles[..] {
                values.push(tile.into());
            } else if size + 1 < SELECTION {
                combine(&tiles, &tables, 1..=u32::MAX, meter, |value| values.push(value))?;
                values.sort_unstable();
                values.dedup();
            } else {
                combine(&tiles, &tables, 1..=most_of_five, meter, |value| {
                    marks[value as usize / 64] |= 1 << (value % 64)
                })?;
                for (word, first) in marks.iter_mut().zip((0..).step_by(64)) {
                    while *word != 0 {
                        values.push(first + word.trailing_zeros());
                        *word &= *word - 1;
                    }
                }
            }
            values.shrink_to_fit();
            bytes += TABLE_BYTES + size_of_val(&values[..]);
            meter.check_memory(bytes)?;
            tables.insert(key(&tiles, u32::MAX), values);
        }
    }
    for tiles in multisets(SELECTION) {
        bytes += SELECTION_BYTES;
        meter.check_memory(bytes)?;
        let mut made = [false; 1024];
        combine(&tiles, &tables, FIRST_TARGET..=LAST_TARGET, meter, |value| made[value as usize % 1024] = true)?;
        let made = &made[FIRST_TARGET as usize..=LAST_TARGET as usize];
        census.by_target.iter_mut().zip(made).for_each(|(count, &made)| *count += usize::from(made));
        census.selections.push((std::array::from_fn(|i| tiles[i]), made.iter().filter(|&&made| made).count()));
    }
    Ok(())
}

fn multisets(size: usize) -> impl Iterator<Item = Vec<u8>> {
    let stock = tiles().into_iter().counts();
    let choices = tiles().into_iter().dedup().combinations_with_replacement(size);
    choices.filter(move |tiles| tiles.iter().dedup_with_count().all(|(count, tile)| count <= stock[tile]))
}

fn key(tiles: &[u8], mask: u32) -> Key {
    let chosen = tiles.iter().enumerate().filter(|(place, _)| mask >> place & 1 == 1);
    Key(chosen.fold(0, |key, (_, &tile)| key << 8 | u64::from(tile)))
}

/// Reports each value in `wanted` that some of two or more tiles make, with repeats.
fn combine(
    tiles: &[u8],
    tables: &Tables,
    wanted: RangeInclusive<u32>,
    meter: &mut Meter,
    mut report: impl FnMut(u32),
) -> Result<(), StopReason> {
    let mut seen = Vec::new();
    for mask in 1..1 << (tiles.len() - 1) {
        let sides = [key(tiles, mask), key(tiles, !mask)];
        if sides.iter().any(|side| seen.contains(side)) {
            continue;
        }
        seen.push(sides[0]);
        let mut sides = sides.map(|side| &tables[&side][..]);
        sides.sort_by_key(|values| values.len());
        let [smalls, larges] = sides;
        meter.spend((smalls.len() * larges.len()) as u64)?;
        let alone = |values: &[u32]| {
            values.partition_point(|v| v < wanted.start())..values.partition_point(|v| v <= wanted.end())
        };
        smalls[alone(smalls)].iter().chain(&larges[alone(larges)]).for_each(|&value| report(value));
        pair(smalls, larges, &wanted, |value, _| report(value));
    }
    Ok(())
}
