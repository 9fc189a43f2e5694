//! Counts positions and games, one ply at a time.

use crate::engine::bitboard::bits::Bits;
use crate::engine::bitboard::layout::{Layout, Position};
use crate::engine::bitboard::lines::Lines;
use crate::engine::bitboard::word::{BoardTooLarge, Word};
use crate::engine::storage::shards::Shards;
use crate::model::rules::Rules;
use search_support::meter::Meter;
use search_support::{Budget, Count, Outcome, StopReason};
use std::collections::hash_map::Entry;

/// What legal play reaches after some number of moves, when one given colour starts. Mirror images count separately.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlyCounts {
    /// Different boards, finished or not.
    pub positions: u64,
    /// Those of them that the last move won.
    pub won_positions: u64,
    /// Different sequences of moves: the words of this length that start with the colour.
    pub games: u128,
    /// Those of them that the last move won.
    pub won_games: u128,
}

/// The counts for each ply from 0.
pub(crate) type Census = Vec<PlyCounts>;

/// The number of boards that legal play reaches when one given colour starts.
///
/// The empty board and finished boards count, and mirror images count separately. A step of work is one move tried.
///
/// ```
/// use connect3::{Budget, Count, Rules, count_positions_with};
///
/// assert_eq!(count_positions_with(Rules::default(), &Budget::default())?, Count::Exact(613_459));
/// # Ok::<(), connect3::BoardTooLarge>(())
/// ```
pub fn count_positions_with(rules: Rules, budget: &Budget) -> Result<Count, BoardTooLarge> {
    let (plies, end) = walk::<()>(rules, rules.area(), budget)?;
    let count = plies.iter().map(|ply| ply.positions).sum();
    Ok(end.map_or_else(|reason| Count::Stopped { reason, at_least: count }, |()| Count::Exact(count)))
}

/// Positions and games for each ply from 0 to `last_ply`, or to a full board; after a stop, for the plies that were done.
pub fn census_with(rules: Rules, last_ply: u32, budget: &Budget) -> Result<Outcome<Census, Census>, BoardTooLarge> {
    let (mut plies, end) = walk::<u128>(rules, last_ply.min(rules.area()), budget)?;
    Ok(match end {
        Ok(()) => Outcome::Found(plies),
        Err(reason) => {
            plies.pop();
            Outcome::Stopped { reason, partial: plies }
        }
    })
}

/// The number of games that reach a position, or `()` to save the memory.
trait Games: Copy {
    const ONE: Self;

    fn plus(self, other: Self) -> Self;

    fn get(self) -> u128;
}

impl Games for () {
    const ONE: Self = ();

    fn plus(self, (): Self) {}

    fn get(self) -> u128 {
        0
    }
}

impl Games for u128 {
    const ONE: Self = 1;

    /// It is a part of its ply's total, which has been checked.
    fn plus(self, other: Self) -> Self {
        self + other
    }

    fn get(self) -> u128 {
        self
    }
}

/// After a stop, the last ply is incomplete.
fn walk<G: Games>(
    rules: Rules,
    last_ply: u32,
    budget: &Budget,
) -> Result<(Census, Result<(), StopReason>), BoardTooLarge> {
    let (mut plies, meter) =
        (vec![PlyCounts { positions: 1, games: 1, ..PlyCounts::default() }], &mut Meter::new(budget));
    let end = match Word::of(rules)? {
        Word::Narrow => explore::<u64, G>(rules, last_ply, &mut plies, meter),
        Word::Wide => explore::<u128, G>(rules, last_ply, &mut plies, meter),
    };
    Ok((plies, end))
}

fn explore<B: Bits, G: Games>(
    rules: Rules,
    last_ply: u32,
    plies: &mut Census,
    meter: &mut Meter,
) -> Result<(), StopReason> {
    let (layout, lines) = (Layout::<B>::new(rules), Lines::portable(rules));
    let mut open = vec![(Position::<B>::EMPTY, G::ONE)];
    for ply in 1..=last_ply as usize {
        plies.push(PlyCounts::default());
        let (counts, mut seen, mut next) = (&mut plies[ply], Shards::<B, G>::new(), Vec::new());
        for &(position, games) in &open {
            meter.spend(layout.columns.len() as u64)?;
            let listed = (open.len() + next.len()) * size_of::<(Position<B>, G)>();
            meter.check_memory(counts.positions as usize * Shards::<B, G>::BYTES + listed)?;
            let wins = lines.completions(position.mine);
            for cell in layout.each(layout.playable(position.occupied)) {
                // No line stood before this move, so every way to reach the child agrees on whether it is won.
                let (child, is_won) = (position.after(cell), (cell & wins).any());
                counts.games = counts.games.checked_add(games.get()).ok_or(StopReason::SizeBound)?;
                counts.won_games += if is_won { games.get() } else { 0 };
                match seen.entry(child) {
                    Entry::Occupied(mut entry) => *entry.get_mut() = entry.get().plus(games),
                    Entry::Vacant(entry) => {
                        entry.insert(games);
                        counts.positions += 1;
                        counts.won_positions += u64::from(is_won);
                        next.extend((!is_won).then_some((child, games)));
                    }
                }
            }
        }
        for (position, games) in next.iter_mut().filter(|_| size_of::<G>() > 0) {
            meter.spend(1)?;
            *games = seen.get(*position).copied().unwrap_or(*games);
        }
        open = next;
    }
    Ok(())
}
