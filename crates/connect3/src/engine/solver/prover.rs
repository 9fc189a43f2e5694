//! Finds a score by a sequence of null-window searches, with the fastest code that the processor and the rules allow.
//!
//! Each search says whether the score is over a guess, and so raises a lower bound or lowers an upper one, as in
//! Plaat's MTD family. Both bounds are proved at all times, which is what a stopped search reports.

use crate::engine::bitboard::bits::Bits;
use crate::engine::bitboard::layout::Layout;
use crate::engine::bitboard::lines::{Baseline, Directions, Lines, Plain};
use crate::engine::bitboard::word::Word;
use crate::engine::solver::judge::{Judge, Node, win_in};
use crate::engine::solver::opening::Opening;
use crate::engine::solver::playouts::{Estimate, Playouts};
use crate::engine::solver::search::{Interruption, Question, Search};
use crate::engine::solver::table::Table;
use crate::engine::solver::team::Team;
use crate::model::game::Game;
use crate::model::rules::Rules;
use crate::model::value::{Bounds, Score};
use search_support::StopReason;
use search_support::meter::Meter;
use search_support::random::Rng;

/// Helpers join a search only once it has done this much work alone, since starting them takes time.
const SOLO_WORK: u64 = 20_000;

/// Helpers may hold one part in so many of the memory limit.
const HELPERS_SHARE: usize = 8;

/// How much of a score is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precision {
    Exact,
    Sign,
    /// Only whether it is over this.
    Over(Score),
}

impl Precision {
    /// Met by any bounds, so that nothing is searched.
    pub const ANY: Self = Self::Over(Score(i16::MIN));

    pub fn at_least(score: Score) -> Self {
        Self::Over(Score(score.0 - 1))
    }

    /// The same question, about the score of the other player.
    pub fn for_opponent(self) -> Self {
        match self {
            Self::Over(score) => Self::at_least(-score),
            Self::Exact | Self::Sign => self,
        }
    }

    pub fn is_met_by(self, lower: i32, upper: i32) -> bool {
        match self {
            Self::Exact => lower >= upper,
            Self::Sign => lower >= upper || lower > 0 || upper < 0,
            Self::Over(score) => lower > score.get() || upper <= score.get(),
        }
    }
}

/// How a search may use the machine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resources {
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
        resources: Resources,
        opening: Opening<'_>,
        meter: &mut Meter,
    ) -> (Bounds, Option<StopReason>);

    /// Estimates the safe moves of a game in which the player to move cannot win at once.
    fn estimate(&self, game: &Game, opening: Opening<'_>, rng: &mut Rng, meter: &mut Meter) -> Vec<Estimate>;

    fn clear(&mut self);
}

pub(crate) fn prover(rules: Rules, word: Word) -> Box<dyn Prove> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return match word {
            Word::Narrow => for_line_length(rules, crate::engine::bitboard::avx2::Vector::new(rules, avx2)),
            Word::Wide => for_line_length(rules, Plain::<u128, _>::new(rules, avx2)),
        };
    }
    portable(rules, word)
}

fn portable(rules: Rules, word: Word) -> Box<dyn Prove> {
    match word {
        Word::Narrow => for_line_length(rules, Plain::<u64, _>::new(rules, Baseline)),
        Word::Wide => for_line_length(rules, Plain::<u128, _>::new(rules, Baseline)),
    }
}

/// Four in a row has code of its own, with its loops unrolled.
fn for_line_length<D: Directions + 'static>(rules: Rules, directions: D) -> Box<dyn Prove> {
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
    /// Empty until a search needs it.
    stack: Vec<Question<D::Bits>>,
}

impl<B: Bits, D: Directions<Bits = B>, const K: usize> Prover<D, K> {
    fn new(rules: Rules, directions: D) -> Self {
        let stack = Vec::new();
        Self { layout: Layout::new(rules), lines: Lines::new(rules, directions), table: Table::new(), room: 0, stack }
    }

    fn judge(&self) -> Judge<'_, D, K> {
        Judge { layout: &self.layout, lines: self.lines }
    }

    /// Sizes the stack and the table to the memory limit, and says how many threads it leaves room for.
    fn fit_memory(&mut self, resources: Resources, meter: &Meter) -> Result<usize, StopReason> {
        let stack_length = (self.layout.rules.area() * self.layout.rules.width()) as usize;
        let stack_bytes = stack_length * size_of::<Question<B>>();
        meter.check_memory(stack_bytes)?;
        self.stack.resize(stack_length, Question::default());
        // While the table grows, the allocator may hold both the old one and the new.
        self.table.limit(resources.table_bytes.min((meter.memory_limit() - stack_bytes) / 2));
        self.room = self.room.min(self.table.room());
        let affordable = (meter.memory_limit() / HELPERS_SHARE).saturating_sub(Team::BYTES) / stack_bytes;
        Ok(resources.threads.min(affordable).max(1))
    }

    /// What the next two plies show.
    fn first_bounds(&self, root: &Node<B>) -> Window<B> {
        let playable = self.layout.playable(root.position.occupied);
        let wins = playable & root.my_threats;
        let safe = self.judge().safe_moves(root);
        let win = |plies| win_in(plies, root.empty);
        if wins.any() {
            Window { lower: win(1), upper: win(1), best: wins }
        } else if safe.any() {
            Window { lower: -win(4), upper: win(3), best: safe }
        } else {
            // All is lost, but a block makes the opponent find the other threat.
            Window { lower: -win(2), upper: -win(2), best: playable & root.their_threats }
        }
    }

    /// Adds what the book says of the root and of its moves. A lower bound counts only with a move that reaches it.
    fn consult(&self, root: &Node<B>, window: &mut Window<B>, opening: Opening<'_>) {
        if window.has(Precision::Exact) || root.empty < opening.least_empty {
            return;
        }
        let mut best_upper = window.lower;
        for cell in self.layout.each(self.judge().safe_moves(root)) {
            let range = -opening.look_up(&self.layout, root.position.after(cell));
            if range.lower.get() > window.lower {
                (window.lower, window.best) = (range.lower.get(), cell);
            }
            best_upper = best_upper.max(range.upper.get());
        }
        window.upper = window.upper.min(best_upper).min(opening.look_up(&self.layout, root.position).upper.get());
    }

    fn narrow(
        &mut self,
        root: &Node<B>,
        window: &mut Window<B>,
        precision: Precision,
        resources: Resources,
        opening: Opening<'_>,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let promised = opening.look_up(&self.layout, root.position).lower.get();
        while !window.has(precision) {
            let threads = self.fit_memory(resources, meter)?;
            // Where the book promises a win or a draw and names no move, the first thing to find is that move.
            let lacks_move = promised >= 0 && window.lower < promised && promised <= window.upper;
            let guess = if lacks_move { promised - 1 } else { window.next_guess(precision) };
            let (bound, cell) = self.probe(root, guess, threads, opening, meter)?;
            if bound > guess {
                (window.lower, window.best) = (bound, cell);
            } else {
                window.upper = bound;
            }
        }
        Ok(())
    }

    /// As [`Search::root`], growing the table as it fills.
    fn probe(
        &mut self,
        root: &Node<B>,
        guess: i32,
        threads: usize,
        opening: Opening<'_>,
        meter: &mut Meter,
    ) -> Result<(i32, B), StopReason> {
        loop {
            if self.room == 0 {
                self.table.grow(meter)?;
                self.room = self.table.room();
            }
            let attempt = if threads == 1 {
                self.search_alone(root, guess, self.room, opening, meter)
            } else if meter.work() < SOLO_WORK {
                self.search_alone(root, guess, self.room.min(SOLO_WORK), opening, meter)
            } else {
                self.search_together(root, guess, threads, opening, meter)
            };
            self.room = self.room.saturating_sub(attempt.records);
            match attempt.result {
                Ok(answer) => return Ok(answer),
                Err(Interruption::Stop(reason)) => return Err(reason),
                Err(Interruption::TableFull | Interruption::Overtaken) => {}
            }
        }
    }

    fn search_alone(
        &mut self,
        root: &Node<B>,
        guess: i32,
        room: u64,
        opening: Opening<'_>,
        meter: &mut Meter,
    ) -> Attempt<B> {
        let judge = Judge { layout: &self.layout, lines: self.lines };
        let mut search = Search { judge, table: &self.table, opening, team: None, meter, room, nodes: 0 };
        let result = search.root(root, guess, &mut self.stack);
        Attempt { result, records: room - search.room }
    }

    fn search_together(
        &self,
        root: &Node<B>,
        guess: i32,
        threads: usize,
        opening: Opening<'_>,
        meter: &Meter,
    ) -> Attempt<B> {
        let room = self.room.div_ceil(threads as u64);
        let meters: Vec<Meter> = (0..threads).map(|_| meter.fork()).collect();
        let attempts = Team::race(meters, |mut meter, team| {
            let mut search = Search {
                judge: self.judge(),
                table: &self.table,
                opening,
                team: Some(team),
                meter: &mut meter,
                room,
                nodes: 0,
            };
            let result = search.root(root, guess, &mut self.stack.clone());
            Attempt { result, records: room - search.room }
        });
        // One thread's answer settles it; failing that, a stop must not be missed.
        let most_telling = attempts.iter().map(|attempt| attempt.result).min_by_key(|result| match result {
            Ok(_) => 0,
            Err(Interruption::Stop(_)) => 1,
            Err(_) => 2,
        });
        Attempt {
            result: most_telling.unwrap_or(Err(Interruption::Overtaken)),
            records: attempts.iter().map(|attempt| attempt.records).sum(),
        }
    }
}

impl<B: Bits, D: Directions<Bits = B>, const K: usize> Prove for Prover<D, K> {
    fn prove(
        &mut self,
        game: &Game,
        precision: Precision,
        resources: Resources,
        opening: Opening<'_>,
        meter: &mut Meter,
    ) -> (Bounds, Option<StopReason>) {
        let root = self.judge().node(self.layout.position(game));
        let mut window = self.first_bounds(&root);
        self.consult(&root, &mut window, opening);
        let stop = self.narrow(&root, &mut window, precision, resources, opening, meter).err();
        let playable = self.layout.playable(root.position.occupied);
        let cell =
            self.layout.each(window.best).chain(self.layout.each(playable)).next().expect("the game is not over");
        let [lower, upper] = [window.lower, window.upper].map(|bound| Score(bound as i16));
        (Bounds { lower, upper, best_move: self.layout.column_of(cell) }, stop)
    }

    fn estimate(&self, game: &Game, opening: Opening<'_>, rng: &mut Rng, meter: &mut Meter) -> Vec<Estimate> {
        let root = self.judge().node(self.layout.position(game));
        Playouts::new(self.judge(), opening, rng, meter.memory_limit()).estimate(&root, meter)
    }

    fn clear(&mut self) {
        self.table.clear();
        self.room = 0;
    }
}

/// How one run of a null-window search ended.
struct Attempt<B> {
    result: Result<(i32, B), Interruption>,
    /// What it added to the table.
    records: u64,
}

/// Proved bounds on the score.
struct Window<B> {
    lower: i32,
    upper: i32,
    /// Moves that reach `lower`.
    best: B,
}

impl<B> Window<B> {
    fn has(&self, precision: Precision) -> bool {
        precision.is_met_by(self.lower, self.upper)
    }

    /// Walks inward from whichever end is farther from 0: a question about a quick win needs only a shallow search.
    fn next_guess(&self, precision: Precision) -> i32 {
        let (lower, upper) = (self.lower, self.upper);
        let stride = match precision {
            Precision::Exact => 3,
            Precision::Sign => 12,
            Precision::Over(score) => return score.get(),
        };
        if upper > -lower { (upper - stride).max(lower).max(0) } else { (lower + stride - 1).min(upper - 1).min(-1) }
    }
}

#[cfg(test)]
mod tests {
    use super::{Precision, Resources, portable, prover};
    use crate::engine::bitboard::word::Word;
    use crate::engine::solver::opening::Opening;
    use crate::model::game::Game;
    use crate::model::rules::Rules;
    use search_support::Budget;
    use search_support::meter::Meter;

    #[test]
    fn the_portable_code_does_the_same_search() {
        for (width, height, connect) in [(5, 4, 3), (5, 5, 4), (6, 4, 5), (9, 8, 3), (5, 13, 4)] {
            let rules = Rules::new(width, height, connect).unwrap();
            let [fast, plain] = [prover, portable].map(|make| {
                let resources = Resources { table_bytes: 1 << 20, threads: 1 };
                let mut meter = Meter::new(&Budget::default().with_work_limit(200_000));
                let mut prover = make(rules, Word::of(rules).unwrap());
                let opening = Opening::new(rules, None, None);
                (prover.prove(&Game::new(rules), Precision::Exact, resources, opening, &mut meter), meter.work())
            });
            assert_eq!(fast, plain, "{rules}");
        }
    }
}
