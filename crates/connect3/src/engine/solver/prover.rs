//! Finds a score by a sequence of null-window searches, with the fastest code that the processor and the rules allow.

use crate::engine::bitboard::bits::Bits;
use crate::engine::bitboard::layout::Layout;
use crate::engine::bitboard::lines::{Baseline, Directions, Lines, Plain};
use crate::engine::bitboard::word::Word;
use crate::engine::solver::judge::{Judge, Node, win_in};
use crate::engine::solver::search::{Interruption, Question, Search};
use crate::engine::solver::table::Table;
use crate::engine::solver::team::Team;
use crate::model::game::Game;
use crate::model::rules::Rules;
use crate::model::value::{Bounds, Score};
use search_support::StopReason;
use search_support::meter::Meter;

/// Helpers join a search only once it has done this much work alone, since starting them takes time.
const SOLO_WORK: u64 = 20_000;

/// How much of a score is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precision {
    Exact,
    Sign,
}

/// How a search may use the machine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Means {
    pub table_bytes: usize,
    pub threads: usize,
}

/// A prover for one set of rules, whatever its types.
pub(crate) trait Prove: Send + Sync {
    /// Narrows the score of an unfinished game until it has the precision, or the search stops.
    fn prove(
        &mut self,
        game: &Game,
        precision: Precision,
        means: Means,
        meter: &mut Meter,
    ) -> (Bounds, Option<StopReason>);

    fn clear(&mut self);
}

pub(crate) fn prover(rules: Rules, word: Word) -> Box<dyn Prove> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return match word {
            Word::Narrow => with(rules, crate::engine::bitboard::avx2::Vector::new(rules, avx2)),
            Word::Wide => with(rules, Plain::<u128, _>::new(rules, avx2)),
        };
    }
    portable(rules, word)
}

fn portable(rules: Rules, word: Word) -> Box<dyn Prove> {
    match word {
        Word::Narrow => with(rules, Plain::<u64, _>::new(rules, Baseline)),
        Word::Wide => with(rules, Plain::<u128, _>::new(rules, Baseline)),
    }
}

fn with<D: Directions + 'static>(rules: Rules, directions: D) -> Box<dyn Prove> {
    match rules.connect() {
        4 => Box::new(Prover::<D, 4>::new(rules, directions)),
        _ => Box::new(Prover::<D, 0>::new(rules, directions)),
    }
}

struct Prover<D: Directions, const K: usize> {
    layout: Layout<D::Bits>,
    lines: Lines<D, K>,
    table: Table<D::Bits>,
    /// Records left before the table grows.
    room: u64,
    stack: Vec<Question<D::Bits>>,
}

impl<B: Bits, D: Directions<Bits = B>, const K: usize> Prover<D, K> {
    fn new(rules: Rules, directions: D) -> Self {
        let stack = vec![Question::default(); (rules.area() * rules.width()) as usize];
        Self { layout: Layout::new(rules), lines: Lines::new(rules, directions), table: Table::new(), room: 0, stack }
    }

    fn judge(&self) -> Judge<'_, D, K> {
        Judge { layout: &self.layout, lines: self.lines }
    }

    /// As [`Search::root`], growing the table as it fills.
    fn probe(&mut self, root: &Node<B>, guess: i32, threads: usize, meter: &mut Meter) -> Result<(i32, B), StopReason> {
        loop {
            if self.room == 0 {
                self.table.grow();
                self.room = self.table.room();
            }
            let judge = Judge { layout: &self.layout, lines: self.lines };
            let run = |meter: &mut Meter, stack: &mut [_], team: Option<&Team>, room| {
                let mut search = Search { judge, table: &self.table, team, meter, room, nodes: 0 };
                (search.root(root, guess, stack), room - search.room)
            };
            let (result, recorded) = if threads == 1 || meter.work() < SOLO_WORK {
                run(meter, &mut self.stack, None, if threads == 1 { self.room } else { self.room.min(SOLO_WORK) })
            } else {
                let share = self.room.div_ceil(threads as u64);
                let meters = (0..threads).map(|_| meter.fork()).collect();
                let ends =
                    Team::race(meters, |mut meter, team| run(&mut meter, &mut self.stack.clone(), Some(team), share));
                let rank = |end: &_| match end {
                    Ok(_) => 0,
                    Err(Interruption::Stop(_)) => 1,
                    Err(_) => 2,
                };
                let result = ends.iter().map(|end| end.0).min_by_key(rank).unwrap_or(Err(Interruption::Overtaken));
                (result, ends.iter().map(|end| end.1).sum())
            };
            self.room = self.room.saturating_sub(recorded);
            match result {
                Ok(answer) => return Ok(answer),
                Err(Interruption::Stop(reason)) => return Err(reason),
                Err(Interruption::TableFull | Interruption::Overtaken) => {}
            }
        }
    }
}

impl<B: Bits, D: Directions<Bits = B>, const K: usize> Prove for Prover<D, K> {
    fn prove(
        &mut self,
        game: &Game,
        precision: Precision,
        means: Means,
        meter: &mut Meter,
    ) -> (Bounds, Option<StopReason>) {
        self.table.limit(means.table_bytes);
        self.room = self.room.min(self.table.room());
        let root = self.judge().node(self.layout.position(game));
        let playable = self.layout.playable(root.position.occupied);
        let (wins, safe, empty) = (playable & root.my_threats, self.judge().safe_moves(&root), root.empty);
        let (mut lower, mut upper, mut best) = match (wins.any(), safe.any()) {
            (true, _) => (win_in(1, empty), win_in(1, empty), wins),
            (_, true) => (-win_in(4, empty), win_in(3, empty), safe),
            // All is lost, but a block makes the opponent find the other threat.
            _ => (-win_in(2, empty), -win_in(2, empty), playable & root.their_threats),
        };
        let mut stop = None;
        while lower < upper && stop.is_none() && (precision == Precision::Exact || lower <= 0 && upper >= 0) {
            let guess = next_guess(lower, upper, precision);
            match self.probe(&root, guess, means.threads, meter) {
                Ok((bound, cell)) if bound > guess => (lower, best) = (bound, cell),
                Ok((bound, _)) => upper = bound,
                Err(reason) => stop = Some(reason),
            }
        }
        let cell = self.layout.each(best).chain(self.layout.each(playable)).next().expect("the game is not over");
        (
            Bounds { lower: Score(lower as i16), upper: Score(upper as i16), best_move: self.layout.column_of(cell) },
            stop,
        )
    }

    fn clear(&mut self) {
        self.table.clear();
        self.room = 0;
    }
}

/// Walks inward from whichever end is farther from 0: a question about a quick win needs only a shallow search.
fn next_guess(lower: i32, upper: i32, precision: Precision) -> i32 {
    let stride = if precision == Precision::Exact { 3 } else { 12 };
    if upper > -lower { (upper - stride).max(lower).max(0) } else { (lower + stride - 1).min(upper - 1).min(-1) }
}

#[cfg(test)]
mod tests {
    use super::{Means, Precision, portable, prover};
    use crate::engine::bitboard::word::Word;
    use crate::model::game::Game;
    use crate::model::rules::Rules;
    use search_support::Budget;
    use search_support::meter::Meter;

    #[test]
    fn the_portable_code_does_the_same_search() {
        for (width, height, connect) in [(5, 4, 3), (5, 5, 4), (6, 4, 5), (9, 8, 3), (5, 13, 4)] {
            let rules = Rules::new(width, height, connect).unwrap();
            let [fast, plain] = [prover, portable].map(|make| {
                let (means, mut meter) = (
                    Means { table_bytes: 1 << 20, threads: 1 },
                    Meter::new(&Budget::default().with_work_limit(200_000)),
                );
                (
                    make(rules, Word::of(rules).unwrap()).prove(&Game::new(rules), Precision::Exact, means, &mut meter),
                    meter.work(),
                )
            });
            assert_eq!(fast, plain, "{rules}");
        }
    }
}
