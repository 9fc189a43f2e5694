//! Every game of Countdown at once.
//!
//! Selections share the tables of their parts. Tables are sorted, and of a full selection only results in the range of
//! targets matter, so each operator needs only a window of the larger table.

use crate::engine::countdown::pairing::pair_up;
use crate::engine::countdown::tiles::tile_choices;
use crate::model::number::Number;
use rustc_hash::FxHashMap;
use search_support::meter::Meter;
use search_support::{Budget, Outcome, StopReason};
use std::ops::RangeInclusive;

const SELECTION: usize = 6;
const FIRST_TARGET: u32 = 100;
const LAST_TARGET: u32 = 999;
const LARGEST_TILE: u32 = 100;
/// Five tiles matter only as far as one more can divide them down to a target.
const HIGHEST_OF_FIVE: u32 = LAST_TARGET * LARGEST_TILE;
/// An entry among the tables, and one among the selections, while their lists double.
const TABLE_BYTES: usize = 112;
const SELECTION_BYTES: usize = 48;

/// Which of Countdown's games can be solved exactly: each selection of six tiles, with each target from 100 to 999.
///
/// [`census_with`] makes one. For a single selection, use
/// [`Puzzle::solve_range_with`](crate::Puzzle::solve_range_with).
///
/// ```no_run
/// use exprsearch::{Budget, census_with};
///
/// let census = census_with(&Budget::default()).into_result()?;
/// let perfect = census.by_selection().filter(|(_, targets_made)| *targets_made == 900);
/// assert_eq!(perfect.count(), 1226);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    selections: Vec<Selection>,
    by_target: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Selection {
    tiles: [u8; SELECTION],
    targets_made: usize,
}

impl Census {
    /// How many pairs of a selection and a target can be solved.
    pub fn solvable_games(&self) -> usize {
        self.by_target.iter().sum()
    }

    /// Each selection, ascending, and how many of the targets it makes.
    pub fn by_selection(&self) -> impl ExactSizeIterator<Item = (Vec<Number>, usize)> + '_ {
        self.selections.iter().map(|selection| (selection.tiles.map(Number::from).to_vec(), selection.targets_made))
    }

    /// Each target, and how many of the selections make it.
    pub fn by_target(&self) -> impl ExactSizeIterator<Item = (Number, usize)> + '_ {
        self.by_target.iter().enumerate().map(|(place, &count)| ((FIRST_TARGET + place as u32).into(), count))
    }
}

/// Solves all 13,243 selections of Countdown for every target. A search that stops gives the selections done so far.
///
/// ```
/// use exprsearch::{Budget, Outcome, census_with};
///
/// match census_with(&Budget::default().with_work_limit(1000)) {
///     Outcome::Stopped { partial, .. } => assert!(partial.by_selection().len() < 13_243),
///     _ => unreachable!("the whole census takes far more work"),
/// }
/// ```
pub fn census_with(budget: &Budget) -> Outcome<Census, Census> {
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
    let mut marks = vec![0u64; HIGHEST_OF_FIVE as usize / 64 + 1];
    for tiles in (1..SELECTION).flat_map(tile_choices) {
        let values = values_of(&tiles, &tables, &mut marks, meter)?;
        bytes += TABLE_BYTES + size_of_val(&values[..]);
        meter.check_memory(bytes)?;
        tables.insert(key(&tiles, u32::MAX), values);
    }
    for tiles in tile_choices(SELECTION) {
        bytes += SELECTION_BYTES;
        meter.check_memory(bytes)?;
        // With a length that is a power of two, the index needs no check of its bounds.
        let mut made = [false; 1024];
        combine(&tiles, &tables, FIRST_TARGET..=LAST_TARGET, meter, |value| made[value as usize % 1024] = true)?;
        let made = &made[FIRST_TARGET as usize..=LAST_TARGET as usize];
        census.by_target.iter_mut().zip(made).for_each(|(count, &made)| *count += usize::from(made));
        let targets_made = made.iter().filter(|&&made| made).count();
        census.selections.push(Selection { tiles: std::array::from_fn(|place| tiles[place]), targets_made });
    }
    Ok(())
}

/// The table for up to five tiles. `marks` is a bit for each value, all clear before and after.
fn values_of(tiles: &[u8], tables: &Tables, marks: &mut [u64], meter: &mut Meter) -> Result<Vec<u32>, StopReason> {
    let mut values = Vec::new();
    if let [tile] = *tiles {
        values.push(u32::from(tile));
    } else if tiles.len() + 1 < SELECTION {
        combine(tiles, tables, 1..=u32::MAX, meter, |value| values.push(value))?;
        values.sort_unstable();
        values.dedup();
    } else {
        // These tables are many and full of repeats, so marking their values is quicker than sorting them.
        combine(tiles, tables, 1..=HIGHEST_OF_FIVE, meter, |value| marks[value as usize / 64] |= 1 << (value % 64))?;
        for (word, first) in marks.iter_mut().zip((0u32..).step_by(64)) {
            while *word != 0 {
                values.push(first + word.trailing_zeros());
                *word &= *word - 1;
            }
        }
    }
    values.shrink_to_fit();
    Ok(values)
}

/// The key of those tiles that `mask` picks.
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
    // Equal tiles make some splits alike.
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
        // A side may also reach the range alone, and leave the other unused.
        let alone = |values: &[u32]| {
            values.partition_point(|v| v < wanted.start())..values.partition_point(|v| v <= wanted.end())
        };
        smalls[alone(smalls)].iter().chain(&larges[alone(larges)]).for_each(|&value| report(value));
        pair_up(smalls, larges, &wanted, |value, _| report(value));
    }
    Ok(())
}
