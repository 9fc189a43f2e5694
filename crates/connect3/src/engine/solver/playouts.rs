//! Estimates moves by Monte Carlo tree search, for when a proof is out of reach.
//!
//! A tree grows towards the moves that have done best, and each new leaf is valued by one random game. Those games
//! never overlook a threat, and end as soon as a follow-up strategy wins, so they reflect who will be forced to give
//! way, which counting lines does not. Results that are certain, by the rules or by the book, are passed up the tree by
//! minimax, as in the MCTS-Solver of Winands, Björnsson and Saito (2008).

use crate::engine::bitboard::bits::Bits;
use crate::engine::bitboard::lines::Directions;
use crate::engine::solver::judge::{Judge, Node, win_in};
use crate::engine::solver::opening::Opening;
use crate::model::range::Verdict;
use crate::model::rules::Column;
use search_support::meter::Meter;
use search_support::random::Rng;
use std::ops::Range;

/// The steps of work that a playout counts as: about the positions that the solver searches in the same time.
pub(crate) const PLAYOUT_STEPS: u64 = 8;
/// How strongly a move that has had few visits attracts more.
const EXPLORATION: f32 = 0.8;
/// How much less that is for each place further from the centre.
const CENTRE_BIAS: f32 = 0.15;
/// An estimate is the mean result less this over the root of the visits, so that a few lucky games count for little.
const CAUTION: f32 = 1.0;
/// An expected line goes on while its moves have had this many visits.
const LINE_VISITS: u32 = 16;
/// The tree may hold one part in so many of the memory limit.
const MEMORY_SHARE: usize = 8;

const ROOT: usize = 0;
const WIN: f32 = Verdict::Win.worth();
const LOSS: f32 = Verdict::Loss.worth();

/// How a move fared.
pub(crate) struct Estimate {
    /// From -1 for a loss to 1 for a win.
    pub worth: f32,
    /// The move, and the replies that were tried most.
    pub line: Vec<Column>,
}

/// A move in the tree. Its results are for the player who makes it.
#[derive(Default)]
struct Branch<B> {
    cell: B,
    replies: Range<usize>,
    visits: u32,
    total: f32,
    certain: Option<f32>,
}

impl<B> Branch<B> {
    fn mean(&self) -> f32 {
        self.certain.unwrap_or(self.total / self.visits.max(1) as f32)
    }

    fn cautious_mean(&self) -> f32 {
        self.certain.unwrap_or((self.mean() - CAUTION / (1.0 + self.visits as f32).sqrt()).max(LOSS))
    }
}

pub(crate) struct Playouts<'a, D: Directions, const K: usize> {
    judge: Judge<'a, D, K>,
    opening: Opening<'a>,
    rng: &'a mut Rng,
    tree: Vec<Branch<D::Bits>>,
    most_branches: usize,
}

impl<'a, B: Bits, D: Directions<Bits = B>, const K: usize> Playouts<'a, D, K> {
    pub fn new(judge: Judge<'a, D, K>, opening: Opening<'a>, rng: &'a mut Rng, memory_limit: usize) -> Self {
        let most_branches = memory_limit / MEMORY_SHARE / size_of::<Branch<B>>();
        Self { judge, opening, rng, tree: vec![Branch::default()], most_branches }
    }

    /// An estimate for each move that was tried, in as many playouts as the meter allows. None of them loses at once.
    pub fn estimate(mut self, root: &Node<B>, meter: &mut Meter) -> Vec<Estimate> {
        self.expand(ROOT, root);
        while self.tree[ROOT].certain.is_none() && meter.spend(PLAYOUT_STEPS).is_ok() {
            self.visit(ROOT, root);
        }
        let estimate = |at: usize| Estimate { worth: self.tree[at].cautious_mean(), line: self.line_from(at) };
        self.tree[ROOT].replies.clone().filter(|&at| self.tree[at].visits > 0).map(estimate).collect()
    }

    fn line_from(&self, first: usize) -> Vec<Column> {
        let likeliest_reply = |&at: &usize| {
            let tried = self.tree[at].replies.clone().filter(|&reply| self.tree[reply].visits >= LINE_VISITS);
            tried.max_by(|&a, &b| self.tree[a].cautious_mean().total_cmp(&self.tree[b].cautious_mean()))
        };
        let line = std::iter::successors(Some(first), likeliest_reply);
        line.map(|at| self.judge.layout.column_of(self.tree[at].cell)).collect()
    }

    /// Plays one game through the move `at`, which leads to `node`, and gives its result for that move's player.
    fn visit(&mut self, at: usize, node: &Node<B>) -> f32 {
        let Branch { visits, certain, .. } = self.tree[at];
        if visits == 0 && at != ROOT {
            self.tree[at].certain = self.verdict(node).map(|verdict| -verdict.worth());
        } else if certain.is_none() && self.tree[at].replies.is_empty() && self.tree.len() < self.most_branches {
            self.expand(at, node);
        }
        let result = match self.tree[at].certain {
            Some(result) => result,
            None => match self.most_urgent_reply(at) {
                Some(reply) => {
                    let next = self.judge.after(node, self.tree[reply].cell);
                    let result = -self.visit(reply, &next);
                    self.tree[at].certain = self.minimax(at);
                    result
                }
                None => -self.play_out(*node),
            },
        };
        self.tree[at].visits += 1;
        self.tree[at].total += result;
        result
    }

    fn expand(&mut self, at: usize, node: &Node<B>) {
        let first = self.tree.len();
        let moves = self.judge.layout.each(self.judge.safe_moves(node));
        self.tree.extend(moves.map(|cell| Branch { cell, ..Branch::default() }));
        self.tree[at].replies = first..self.tree.len();
    }

    /// The verdict of the player to move, if the next two plies or the book show it.
    fn verdict(&self, node: &Node<B>) -> Option<Verdict> {
        if !self.judge.safe_moves(node).any() {
            Some(without_safe_move(node))
        } else if node.empty >= self.opening.least_empty {
            self.opening.look_up(self.judge.layout, node.position).verdict()
        } else {
            None
        }
    }

    /// The result of the move `at`, if its replies make that certain.
    fn minimax(&self, at: usize) -> Option<f32> {
        let replies = &self.tree[self.tree[at].replies.clone()];
        if replies.iter().any(|reply| reply.certain == Some(WIN)) {
            return Some(LOSS);
        }
        replies.iter().try_fold(WIN, |worst: f32, reply| Some(worst.min(-reply.certain?)))
    }

    fn most_urgent_reply(&self, at: usize) -> Option<usize> {
        let replies = self.tree[at].replies.clone();
        let (central, curiosity) = (replies.start, EXPLORATION * (self.tree[at].visits as f32).sqrt());
        let urgency = |reply: usize| match &self.tree[reply] {
            Branch { visits: 0, .. } => f32::INFINITY,
            branch if branch.certain == Some(LOSS) => f32::NEG_INFINITY,
            branch => branch.mean() + curiosity / branch.visits as f32 / (1.0 + CENTRE_BIAS * (reply - central) as f32),
        };
        // The last of equals is taken, which in reverse is the most central.
        let urgencies = replies.rev().map(|reply| (reply, urgency(reply)));
        urgencies.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(reply, _)| reply)
    }

    /// The result, for the player to move, of a game of random safe moves.
    fn play_out(&mut self, mut node: Node<B>) -> f32 {
        let (judge, rng) = (self.judge, &mut *self.rng);
        judge.lines.directions.enabled(
            #[inline(always)]
            || {
                let mut sign = 1.0_f32;
                loop {
                    let moves = judge.safe_moves(&node);
                    if !moves.any() {
                        return sign * without_safe_move(&node).worth();
                    }
                    if node.empty % 2 == 0 && judge.follow_up(&node).is_some_and(|upper| upper < 0) {
                        return sign * LOSS;
                    }
                    let cell = judge.layout.each(moves).nth(rng.index(moves.count() as usize));
                    (node, sign) = (judge.after(&node, cell.expect("the index is below the count")), -sign);
                }
            },
        )
    }
}

/// Either the board is full, or the opponent wins next.
#[inline(always)]
fn without_safe_move<B>(node: &Node<B>) -> Verdict {
    if win_in(2, node.empty) > 0 { Verdict::Loss } else { Verdict::Draw }
}
