//! Countdown for a range of targets at once.
//!
//! A dynamic program over the sets of tiles, from small to large. A set's table is sorted, and keeps only values that
//! the other tiles can still bring into the range, so no value is hashed.

use crate::engine::countdown::pairing::{Pairing, pair_up};
use crate::engine::limits::Stop;
use crate::model::expr::{Expr, Node};
use crate::model::number::Number;
use crate::model::puzzle::Puzzle;
use crate::model::rules::Rules;
use itertools::Itertools;
use search_support::meter::Meter;
use std::ops::RangeInclusive;

const MAX_TILES: usize = 7;
/// Up to here, repeats are dropped with a bit for each value.
const MAX_MARKS: u32 = 1 << 20;
/// A value in a table with its way; one that waits to be sorted; and an answer of seven tiles.
const ENTRY_BYTES: usize = 20;
const CANDIDATE_BYTES: usize = 64;
const ANSWER_BYTES: usize = 1024;

/// The values that use exactly some tiles, ascending, and a way to each. A single tile has no way.
#[derive(Clone, Default)]
struct Table {
    values: Vec<u32>,
    ways: Vec<Way>,
}

/// The last step to a value.
#[derive(Clone, Copy)]
struct Way {
    /// The tiles of the left operand, as a bit mask.
    left_tiles: u8,
    step: Pairing,
}

/// The values found for one set of tiles, before they are sorted. Its lists serve every set in turn.
#[derive(Default)]
struct Draft {
    ways: Vec<Way>,
    /// A value in the high half, and the place of its way in the low, so that sorting puts its first way first.
    keys: Vec<u64>,
    /// A bit for each value that has been found; empty if the values go too high for that.
    marks: Vec<u64>,
}

impl Draft {
    fn begin(&mut self, highest: u32) {
        self.ways.clear();
        self.marks.clear();
        self.marks.resize(if highest < MAX_MARKS { highest as usize / 64 + 1 } else { 0 }, 0);
    }

    /// What it will hold after so many more values.
    fn bytes_after(&self, values: usize) -> usize {
        size_of_val(&self.marks[..]) + CANDIDATE_BYTES * self.ways.capacity().max(self.ways.len() + values)
    }

    #[inline(always)]
    fn add(&mut self, value: u32, way: Way) {
        if let Some(word) = self.marks.get_mut(value as usize / 64) {
            if *word >> (value % 64) & 1 == 1 {
                return;
            }
            *word |= 1 << (value % 64);
        }
        self.keys.push(u64::from(value) << 32 | self.ways.len() as u64);
        self.ways.push(way);
    }

    fn finish(&mut self) -> Table {
        self.keys.sort_unstable();
        self.keys.dedup_by_key(|key| *key >> 32);
        let (values, ways) =
            self.keys.drain(..).map(|key| ((key >> 32) as u32, self.ways[key as u32 as usize])).unzip();
        Table { values, ways }
    }
}

/// Each target that can be made, with the fewest tiles, if this is Countdown and its values fit in 32 bits.
pub(crate) fn solve_countdown_range(
    puzzle: &Puzzle,
    targets: &RangeInclusive<i64>,
    meter: &mut Meter,
) -> Option<Stop<Vec<(Number, Expr)>>> {
    if puzzle.rules != Rules::countdown() || puzzle.numbers.len() > MAX_TILES {
        return None;
    }
    let positive = |n: i64| u32::try_from(n).ok().filter(|&n| n > 0);
    let tiles: Vec<u32> = puzzle.numbers.iter().map(|n| positive(n.to_i64()?)).collect::<Option<_>>()?;
    // The height of the hand bounds every value, so nothing overflows if it fits.
    tiles.iter().try_fold(1u32, |height, tile| height.checked_mul(tile.checked_add(1)?))?;
    let targets = positive(*targets.start())?..=positive(*targets.end()).filter(|&end| end < MAX_MARKS)?;
    (!targets.is_empty()).then(|| answers(&fill(&tiles, &targets, meter)?, &targets, meter))
}

/// A table for each set of tiles, by its bit mask.
fn fill(tiles: &[u32], targets: &RangeInclusive<u32>, meter: &mut Meter) -> Stop<Vec<Table>> {
    let mut tables = vec![Table::default(); 1 << tiles.len()];
    let (mut draft, mut bytes) = (Draft::default(), 0);
    for mask in 1..tables.len() {
        if mask.is_power_of_two() {
            tables[mask].values.push(tiles[mask.ilog2() as usize]);
            continue;
        }
        // The other tiles cannot bring a higher value down to a target.
        let others = (0..tiles.len()).filter(|place| mask >> place & 1 == 0);
        let highest = others.fold(targets.end() + 1, |bound, place| bound.saturating_mul(tiles[place] + 1)) - 1;
        let wanted = if mask + 1 == tables.len() { targets.clone() } else { 1..=highest };
        draft.begin(highest);
        for side in (1..mask).filter(|&side| side & mask == side && side < mask ^ side) {
            let mut sides = [side, mask ^ side];
            sides.sort_by_key(|&side| tables[side].values.len());
            let [smalls, larges] = sides.map(|side| &tables[side].values[..]);
            let pairs = smalls.len() * larges.len();
            meter.spend(1 + pairs as u64)?;
            meter.check_memory(bytes + draft.bytes_after((4 * pairs).min(highest as usize)))?;
            pair_up(smalls, larges, &wanted, |value, step| {
                draft.add(value, Way { left_tiles: sides[usize::from(!step.small_left)] as u8, step });
            });
        }
        tables[mask] = draft.finish();
        bytes += ENTRY_BYTES * tables[mask].values.len();
    }
    Ok(tables)
}

fn answers(tables: &[Table], targets: &RangeInclusive<u32>, meter: &mut Meter) -> Stop<Vec<(Number, Expr)>> {
    let table_bytes = ENTRY_BYTES * tables.iter().map(|table| table.values.len()).sum::<usize>();
    let held = table_bytes + *targets.end() as usize;
    meter.check_memory(held)?;
    // For each target, a set of tiles that makes it. Smaller sets come later, and overwrite larger ones.
    let mut masks = vec![0u8; *targets.end() as usize + 1];
    for mask in (1..tables.len()).sorted_by_key(|mask| mask.count_ones()).rev() {
        let values = tables[mask].values.iter().take_while(|value| *value <= targets.end());
        values.for_each(|&value| masks[value as usize] = mask as u8);
    }
    let mut answers = Vec::new();
    for target in targets.clone().filter(|&target| masks[target as usize] != 0) {
        meter.spend(16)?;
        meter.check_memory(held + answers.len() * ANSWER_BYTES)?;
        answers.push((target.into(), express(tables, masks[target as usize], target)));
    }
    Ok(answers)
}

fn express(tables: &[Table], mask: u8, value: u32) -> Expr {
    let Table { values, ways } = &tables[usize::from(mask)];
    Expr::new(match ways.get(values.partition_point(|&held| held < value)) {
        None => Node::Number(value.into()),
        Some(&Way { left_tiles, step: Pairing { op, left, right, .. } }) => {
            Node::Binary(op, express(tables, left_tiles, left), express(tables, mask ^ left_tiles, right))
        }
    })
}
