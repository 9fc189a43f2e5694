//! Countdown for a range of targets at once.
//!
//! Tables are sorted, and keep only values that the remaining tiles can still bring into the range. So each operator
//! needs only a window of the larger table, and no value is hashed.

use super::Stop;
use crate::{Division, Expr, Node, Number, Op, Puzzle, Rules};
use itertools::Itertools;
use search_support::meter::Meter;
use std::ops::RangeInclusive;

const MOST_TILES: usize = 7;
/// Up to here, repeats are dropped with a bit for each value.
const MOST_MARKS: u32 = 1 << 20;
/// A value in a table with its way; one that waits to be sorted; and an answer of seven tiles.
const ENTRY_BYTES: usize = 20;
const CANDIDATE_BYTES: usize = 64;
const ANSWER_BYTES: usize = 1024;

/// `left op right`, where `small_left` says that `left` is from the smaller table.
#[derive(Clone, Copy)]
pub(crate) struct Pairing {
    op: Op,
    left: u32,
    right: u32,
    small_left: bool,
}

/// Reports each result in `wanted` of a value from each table, other than a product or quotient by a small 1.
/// The tables ascend, and all values are positive.
#[inline(always)]
pub(crate) fn pair(smalls: &[u32], larges: &[u32], wanted: &RangeInclusive<u32>, mut report: impl FnMut(u32, Pairing)) {
    let (low, high, div) = (u64::from(*wanted.start()), u64::from(*wanted.end()), Op::Div(Division::Exact));
    let window = |from: u64, to: u64| {
        let rest = &larges[if from <= 1 { 0 } else { larges.partition_point(|&b| u64::from(b) < from) }..];
        rest.iter().copied().take_while(move |&b| u64::from(b) <= to)
    };
    for &a in smalls {
        let wide = u64::from(a);
        let after = |op, b| Pairing { op, left: b, right: a, small_left: false };
        let before = |op, b| Pairing { op, left: a, right: b, small_left: true };
        window(low.saturating_sub(wide), high.saturating_sub(wide)).for_each(|b| report(a + b, after(Op::Add, b)));
        window(wide + low, wide + high).for_each(|b| report(b - a, after(Op::Sub, b)));
        window(wide.saturating_sub(high), wide.saturating_sub(low)).for_each(|b| report(a - b, before(Op::Sub, b)));
        if a > 1 {
            window(low.div_ceil(wide), high / wide).for_each(|b| report(a * b, after(Op::Mul, b)));
            window(low * wide, high * wide).filter(|b| b % a == 0).for_each(|b| report(b / a, after(div, b)));
            window(wide.div_ceil(high), wide / low).filter(|b| a % b == 0).for_each(|b| report(a / b, before(div, b)));
        }
    }
}

/// The values that use exactly some tiles. `ways` has, for each, the tiles of the left operand and the step.
#[derive(Clone, Default)]
struct Table {
    values: Vec<u32>,
    ways: Vec<(u8, Pairing)>,
}

/// Each target that can be made, with the fewest tiles, if this is Countdown and its values fit in 32 bits.
pub(crate) fn solve_range(
    puzzle: &Puzzle,
    targets: &RangeInclusive<i64>,
    meter: &mut Meter,
) -> Option<Stop<Vec<(Number, Expr)>>> {
    if puzzle.rules != Rules::countdown() || puzzle.numbers.len() > MOST_TILES {
        return None;
    }
    let positive = |n: i64| u32::try_from(n).ok().filter(|&n| n > 0);
    let tiles: Vec<u32> = puzzle.numbers.iter().map(|n| positive(n.to_i64()?)).collect::<Option<_>>()?;
    tiles.iter().try_fold(1u32, |height, tile| height.checked_mul(tile.checked_add(1)?))?;
    let targets = positive(*targets.start())?..=positive(*targets.end()).filter(|&end| end < MOST_MARKS)?;
    (!targets.is_empty()).then(|| answers(&fill(&tiles, &targets, meter)?, &targets, meter))
}

/// A table for each set of tiles, by its bit mask.
fn fill(tiles: &[u32], targets: &RangeInclusive<u32>, meter: &mut Meter) -> Stop<Vec<Table>> {
    let mut tables = vec![Table::default(); 1 << tiles.len()];
    let (mut ways, mut keys, mut marks, mut bytes) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for mask in 1..tables.len() {
        if mask.is_power_of_two() {
            tables[mask].values.push(tiles[mask.ilog2() as usize]);
            continue;
        }
        let others = (0..tiles.len()).filter(|place| mask >> place & 1 == 0);
        let most = others.fold(targets.end() + 1, |most, place| most.saturating_mul(tiles[place] + 1)) - 1;
        let wanted = if mask + 1 == tables.len() { targets.clone() } else { 1..=most };
        marks.clear();
        marks.resize(if most < MOST_MARKS { most as usize / 64 + 1 } else { 0 }, 0u64);
        for side in (1..mask).filter(|&side| side & mask == side && side < mask ^ side) {
            let mut sides = [side, mask ^ side];
            sides.sort_by_key(|&side| tables[side].values.len());
            let [smalls, larges] = sides.map(|side| &tables[side].values[..]);
            meter.spend(1 + (smalls.len() * larges.len()) as u64)?;
            let most_new = (4 * smalls.len() * larges.len()).min(most as usize);
            let candidates = ways.capacity().max(ways.len() + most_new);
            meter.check_memory(bytes + size_of_val(&marks[..]) + CANDIDATE_BYTES * candidates)?;
            pair(smalls, larges, &wanted, |value, pairing| {
                if let Some(word) = marks.get_mut(value as usize / 64) {
                    if *word >> (value % 64) & 1 == 1 {
                        return;
                    }
                    *word |= 1 << (value % 64);
                }
                keys.push(u64::from(value) << 32 | ways.len() as u64);
                ways.push((sides[usize::from(!pairing.small_left)] as u8, pairing));
            });
        }
        keys.sort_unstable();
        keys.dedup_by_key(|key| *key >> 32);
        (tables[mask].values, tables[mask].ways) =
            keys.drain(..).map(|key| ((key >> 32) as u32, ways[key as u32 as usize])).unzip();
        bytes += ENTRY_BYTES * tables[mask].values.len();
        ways.clear();
    }
    Ok(tables)
}

fn answers(tables: &[Table], targets: &RangeInclusive<u32>, meter: &mut Meter) -> Stop<Vec<(Number, Expr)>> {
    let table_bytes = ENTRY_BYTES * tables.iter().map(|table| table.values.len()).sum::<usize>();
    let held = table_bytes + *targets.end() as usize;
    meter.check_memory(held)?;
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
        Some(&(side, Pairing { op, left, right, .. })) => {
            Node::Binary(op, express(tables, side, left), express(tables, mask ^ side, right))
        }
    })
}
