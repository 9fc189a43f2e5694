//! Counts positions and games, breadth first.
//!
//! A position fixes its ply, so only two plies are held at a time. The games that reach a position are the sum of those
//! that reach the positions before it.

use crate::engine::bitboard::bits::Bits;
use crate::engine::bitboard::layout::{Layout, Position};
use crate::engine::bitboard::lines::Lines;
use crate::engine::bitboard::word::{BoardTooLarge, Word};
use crate::engine::storage::chunks::Chunks;
use crate::engine::storage::shards::Shards;
use crate::model::rules::Rules;
use search_support::meter::Meter;
use search_support::{Budget, Count, Outcome, StopReason};
use std::collections::hash_map::Entry;

/// What legal play reaches after some number of moves, when one given colour starts. Mirror images count separately.
///
/// [`census_with`] gives one for each ply.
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
/// # Errors
/// If the board is too large to search: width x (height + 1) must be at most 128.
///
/// ```
/// use connect3::{Budget, Count, Rules, count_positions_with};
///
/// assert_eq!(count_positions_with(Rules::new(4, 3, 3)?, &Budget::default())?, Count::Exact(7157));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count_positions_with(rules: Rules, budget: &Budget) -> Result<Count, BoardTooLarge> {
    let Tally { plies, stop } = tally::<()>(rules, rules.area(), budget)?;
    let count = plies.iter().map(|ply| ply.positions).sum();
    Ok(stop.map_or(Count::Exact(count), |reason| Count::Stopped { reason, at_least: count }))
}

/// Positions and games for each ply from 0 to `last_ply`, or to a full board; after a stop, for the plies that were
/// done.
///
/// Use [`count_positions_with`] where the total will do: it needs less memory.
///
/// # Errors
/// If the board is too large to search: width x (height + 1) must be at most 128.
///
/// ```
/// use connect3::{Budget, Rules, census_with};
///
/// let plies = census_with(Rules::default(), 3, &Budget::default())?.into_result()?;
/// assert_eq!((plies[3].positions, plies[3].games), (95, 125));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn census_with(rules: Rules, last_ply: u32, budget: &Budget) -> Result<Outcome<Census, Census>, BoardTooLarge> {
    let Tally { mut plies, stop } = tally::<u128>(rules, last_ply.min(rules.area()), budget)?;
    Ok(match stop {
        None => Outcome::Found(plies),
        Some(reason) => {
            plies.pop();
            Outcome::Stopped { reason, partial: plies }
        }
    })
}

/// The number of games that reach a position, or `()` to save the memory.
trait Games: Copy {
    const IS_COUNTED: bool;
    const ONE: Self;

    fn plus(self, other: Self) -> Self;

    fn get(self) -> u128;
}

impl Games for () {
    const IS_COUNTED: bool = false;
    const ONE: Self = ();

    fn plus(self, (): Self) {}

    fn get(self) -> u128 {
        0
    }
}

impl Games for u128 {
    const IS_COUNTED: bool = true;
    const ONE: Self = 1;

    /// The sum cannot overflow: it is a part of its ply's total, which has been checked.
    fn plus(self, other: Self) -> Self {
        self + other
    }

    fn get(self) -> u128 {
        self
    }
}

struct Tally {
    /// After a stop, the last is incomplete.
    plies: Census,
    stop: Option<StopReason>,
}

/// The unfinished positions of one ply, each with the games that reach it.
type Frontier<B, G> = Chunks<(Position<B>, G)>;

fn tally<G: Games>(rules: Rules, last_ply: u32, budget: &Budget) -> Result<Tally, BoardTooLarge> {
    let mut plies = vec![PlyCounts { positions: 1, games: 1, ..PlyCounts::default() }];
    let mut meter = Meter::new(budget);
    let end = match Word::of(rules)? {
        Word::Narrow => explore::<u64, G>(rules, last_ply, &mut plies, &mut meter),
        Word::Wide => explore::<u128, G>(rules, last_ply, &mut plies, &mut meter),
    };
    Ok(Tally { plies, stop: end.err() })
}

fn explore<B: Bits, G: Games>(
    rules: Rules,
    last_ply: u32,
    plies: &mut Census,
    meter: &mut Meter,
) -> Result<(), StopReason> {
    let layout = Layout::<B>::new(rules);
    let mut frontier = Chunks::new();
    frontier.push((Position::<B>::EMPTY, G::ONE));
    for ply in 1..=last_ply as usize {
        plies.push(PlyCounts::default());
        frontier = expand(&layout, &frontier, &mut plies[ply], meter)?;
    }
    Ok(())
}

/// Plays every move from `frontier`, counts what they lead to, and gives the next frontier.
fn expand<B: Bits, G: Games>(
    layout: &Layout<B>,
    frontier: &Frontier<B, G>,
    counts: &mut PlyCounts,
    meter: &mut Meter,
) -> Result<Frontier<B, G>, StopReason> {
    let lines = Lines::portable(layout.rules);
    let mut seen = Shards::<B, G>::new();
    let mut next: Frontier<B, G> = Chunks::new();
    for &(position, games) in frontier.iter() {
        meter.spend(layout.columns.len() as u64)?;
        meter.check_memory(counts.positions as usize * Shards::<B, G>::BYTES + frontier.bytes() + next.bytes())?;
        let wins = lines.completions(position.mine);
        for cell in layout.each(layout.playable(position.occupied)) {
            // No line stood before this move, so every way to reach the child agrees on whether it is won.
            let (child, is_won) = (position.after(cell), (cell & wins).any());
            counts.games = counts.games.checked_add(games.get()).ok_or(StopReason::SizeBound)?;
            counts.won_games += if is_won { games.get() } else { 0 };
            match seen.entry(child.key()) {
                Entry::Occupied(mut entry) => *entry.get_mut() = entry.get().plus(games),
                Entry::Vacant(entry) => {
                    entry.insert(games);
                    counts.positions += 1;
                    counts.won_positions += u64::from(is_won);
                    if !is_won {
                        next.push((child, games));
                    }
                }
            }
        }
    }
    if G::IS_COUNTED {
        // A child was listed with the games of its first parent only.
        for (position, games) in next.iter_mut() {
            meter.spend(1)?;
            *games = seen.get(position.key()).copied().unwrap_or(*games);
        }
    }
    Ok(next)
}
