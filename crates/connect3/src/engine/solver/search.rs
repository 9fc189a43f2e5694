//! One thread's null-window alpha-beta search, in negamax form and fail-soft.
//!
//! It asks only whether a score is over a guess. A result over the guess is a lower bound on the score, and any other
//! is an upper bound. "Over `guess`" for one player is "not over `-guess - 1`" for the other. Before any move is
//! searched, all are looked up in the table (an enhanced transposition cutoff). Recursion is at most one call per empty
//! cell.

use crate::engine::bitboard::bits::Bits;
use crate::engine::bitboard::lines::Directions;
use crate::engine::solver::judge::{Judge, Node, Reduced, decisive, win_in};
use crate::engine::solver::opening::Opening;
use crate::engine::solver::table::{Entry, Key, Table};
use crate::engine::solver::team::Team;
use crate::model::range::ScoreRange;
use search_support::StopReason;
use search_support::meter::Meter;

/// From this horizon on, threads avoid searching the same position together.
const SHARED_HORIZON: i32 = 14;

// A rank orders sibling moves by one comparison. From its high bits down, it has one of two flags, the move's promise,
// and its place among its siblings, reversed so that the centre wins a tie.
/// Not yet tried.
const FRESH: u32 = 1 << 31;
/// Put off, since another thread was searching it.
const DEFERRED: u32 = 1 << 30;
const PLACE_BITS: u32 = 4;
const LAST_PLACE: usize = (1 << PLACE_BITS) - 1;
/// The rank of a move that has been answered.
const DONE: u32 = 0;

/// Why a search ended without an answer. What it proved is in the table, so little is lost by starting again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interruption {
    Stop(StopReason),
    TableFull,
    /// Another thread has ended.
    Overtaken,
}

/// Whether the score of `node` is over `guess`: a question that only a search can answer.
#[derive(Clone, Copy, Default)]
pub(crate) struct Question<B> {
    node: Node<B>,
    moves: B,
    key: Key<B>,
    hash: u64,
    guess: i32,
    /// 1 if the player to move is the one who asked, and -1 if not.
    sign: i32,
    /// The move that raised it.
    cell: B,
    /// The greatest is searched first.
    rank: u32,
}

pub(crate) struct Search<'a, D: Directions, const K: usize> {
    pub judge: Judge<'a, D, K>,
    pub table: &'a Table<D::Bits>,
    pub opening: Opening<'a>,
    pub team: Option<&'a Team>,
    pub meter: &'a mut Meter,
    /// Records left before the table should grow.
    pub room: u64,
    pub nodes: u64,
}

impl<B: Bits, D: Directions<Bits = B>, const K: usize> Search<'_, D, K> {
    /// A lower bound on the score that is over `guess` with a move that reaches it, or an upper bound that is not.
    /// `stack` has room for a question for each column and empty cell.
    pub fn root(&mut self, node: &Node<B>, guess: i32, stack: &mut [Question<B>]) -> Result<(i32, B), Interruption> {
        self.judge.lines.directions.enabled(
            #[inline(always)]
            || self.try_moves(node, self.judge.safe_moves(node), guess, None, stack),
        )
    }

    /// The answer for the player who has just moved, if forced moves and the rules of [`Judge`] give one; otherwise
    /// fills in `question`.
    #[inline(always)]
    fn ask(&self, mut node: Node<B>, guess: i32, question: &mut Question<B>) -> Option<i32> {
        let (mut guess, mut sign) = (-guess - 1, -1);
        // A forced reply is played at once, with no entry in the table.
        let moves = loop {
            let moves = self.judge.safe_moves(&node);
            if !moves.any() {
                return Some(sign * -win_in(2, node.empty));
            }
            if let Some(bound) = decisive(-win_in(4, node.empty), win_in(3, node.empty), guess) {
                return Some(sign * bound);
            }
            if moves.has_several() {
                break moves;
            }
            (node, guess, sign) = (self.judge.after(&node, moves), -guess - 1, -sign);
        };
        // A follow-up strategy proves at most a score of -1, so it cannot settle a lower guess.
        if node.empty % 2 == 0
            && guess >= -1
            && let Some(upper) = self.judge.follow_up(&node)
            && upper <= guess
        {
            return Some(sign * upper);
        }
        let Reduced { key, i_can_win, they_can_win } = self.judge.key(&node);
        let may_pass_a_draw = if guess >= 0 { i_can_win } else { they_can_win };
        if !may_pass_a_draw {
            return Some(0);
        }
        *question = Question { node, moves, key, hash: key.hash(), guess, sign, ..*question };
        None
    }

    /// The answer, if the table has one.
    #[inline(always)]
    fn recall(&self, question: &Question<B>) -> Option<i32> {
        let known = self.table.get(question.key, question.hash);
        decisive(known.lower.into(), known.upper.into(), question.guess)
    }

    /// The answer, if the book has one.
    #[inline(always)]
    fn look_up(&self, question: &Question<B>) -> Option<i32> {
        if question.node.empty < self.opening.least_empty {
            return None;
        }
        let known = self.opening.look_up(self.judge.layout, question.node.position);
        decisive(known.lower.get(), known.upper.get(), question.guess)
    }

    /// A bound for the player to move in the question.
    fn answer(&mut self, question: &Question<B>, stack: &mut [Question<B>]) -> Result<i32, Interruption> {
        self.judge.lines.directions.enabled(
            #[inline(always)]
            || {
                let first_node = self.nodes;
                let (bound, _) =
                    self.try_moves(&question.node, question.moves, question.guess, Some(question), stack)?;
                let (lower, upper) =
                    if bound > question.guess { (bound as i8, i8::MAX) } else { (-i8::MAX, bound as i8) };
                let work = self.nodes - first_node;
                if work >= self.opening.least_work {
                    let range = ScoreRange::new(lower.into(), upper.into());
                    self.opening.keep(self.judge.layout, question.node.position, range);
                }
                let effort = work.ilog2() as u8 + 1;
                self.table.record(question.key, question.hash, Entry { lower, upper, effort }, self.team.is_some());
                self.room = self.room.checked_sub(1).ok_or(Interruption::TableFull)?;
                Ok(bound)
            },
        )
    }

    /// Looks at every move, and every move's entry in the table, before it searches any.
    #[inline(always)]
    fn try_moves(
        &mut self,
        node: &Node<B>,
        moves: B,
        guess: i32,
        asked: Option<&Question<B>>,
        stack: &mut [Question<B>],
    ) -> Result<(i32, B), Interruption> {
        self.meter.spend(1).map_err(Interruption::Stop)?;
        self.nodes += 1;
        let (mut best, mut count) = (-i32::from(i8::MAX), 0);
        for cell in self.judge.layout.each(moves) {
            let (child, question) = (self.judge.after(node, cell), &mut stack[count]);
            match self.ask(child, guess, question) {
                Some(bound) if bound > guess => return Ok((bound, cell)),
                Some(bound) => best = best.max(bound),
                None => {
                    question.cell = cell;
                    question.rank = FRESH | self.judge.promise(&child) << PLACE_BITS | (LAST_PLACE - count) as u32;
                    count += 1;
                }
            }
        }
        let (questions, stack) = stack.split_at_mut(count);
        // Touching every bucket first lets the cache misses overlap.
        questions.iter().for_each(|question| self.table.touch(question.hash));
        for question in &mut *questions {
            let known = self.recall(question).or_else(|| self.look_up(question));
            if let Some(bound) = known.map(|bound| question.sign * bound) {
                if bound > guess {
                    return Ok((bound, question.cell));
                }
                (best, question.rank) = (best.max(bound), DONE);
            }
        }

        // The plies within which the guess is settled, which stand for the size of the search.
        let horizon = node.empty - 2 * guess.abs();
        let team = self.team.filter(|_| horizon >= SHARED_HORIZON);
        let mut is_first = true;
        loop {
            let rank = questions.iter().fold(DONE, |top, question| top.max(question.rank));
            if rank == DONE {
                return Ok((best, moves));
            }
            let question = &mut questions[LAST_PLACE - (rank as usize & LAST_PLACE)];
            if let Some(team) = team {
                if team.is_over() {
                    return Err(Interruption::Overtaken);
                }
                // Another thread may have settled this very position.
                if let Some(bound) = asked.and_then(|asked| self.recall(asked)) {
                    return Ok((bound, moves));
                }
                if !is_first && rank & FRESH != 0 && team.is_claimed(question.hash) {
                    question.rank ^= FRESH | DEFERRED;
                    continue;
                }
                team.claim(question.hash);
            }
            // An elder sibling's search may have proved this one by transposition.
            let known = if is_first { None } else { self.recall(question) };
            let answer = match known {
                Some(bound) => bound,
                None => self.answer(question, stack)?,
            };
            let bound = question.sign * answer;
            team.inspect(|team| team.release(question.hash));
            if bound > guess {
                return Ok((bound, question.cell));
            }
            (best, question.rank, is_first) = (best.max(bound), DONE, false);
        }
    }
}
