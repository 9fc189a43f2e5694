//! Weighs every way to a goal: the least effort gives the simplest solution, and the sum of chances the difficulty.

use super::goals::{Goal, Stage, Step, in_order};
use super::value::Value;
use super::{Engine, Stop};
use crate::model::effort::Effort;
use crate::{Expr, Node, Number};
use rustc_hash::FxHashMap;

/// An entry of the memo and the node of its expression.
const ENTRY_BYTES: usize = 320;

#[derive(Clone, Debug)]
pub(super) struct Rating {
    /// The way of least effort.
    pub(super) expr: Expr,
    effort: Effort,
    /// Summed over all ways.
    pub(super) chance: f64,
}

type Memo<V> = FxHashMap<Goal<V>, Option<Rating>>;

fn entry_bytes<V: Value>(goal: &Goal<V>) -> usize {
    ENTRY_BYTES + goal.value.heap_bytes()
}

fn merge(best: &mut Option<Rating>, other: Option<Rating>) {
    match (best.as_mut(), other) {
        (Some(best), Some(other)) => {
            best.chance += other.chance;
            if other.effort.reading < best.effort.reading {
                (best.expr, best.effort) = (other.expr, other.effort);
            }
        }
        (None, other) => *best = other,
        (_, None) => {}
    }
}

impl<V: Value> Engine<V> {
    /// Rates the solutions that use the fewest numbers, or those of every size.
    pub(super) fn rate(&mut self, target: &Number, every_size: bool) -> Stop<Option<Rating>> {
        let Some(value) = V::of(target) else { return Ok(None) };
        let mut memo = Memo::default();
        let best = self.rate_parts(&value, every_size, &mut memo);
        self.parts.bytes -= memo.into_keys().map(|goal| entry_bytes(&goal)).sum::<usize>();
        match best? {
            None => self.confirm_complete(target).map(|()| None),
            best => Ok(best),
        }
    }

    fn rate_parts(&mut self, value: &V, every_size: bool, memo: &mut Memo<V>) -> Stop<Option<Rating>> {
        let mut best = None;
        self.thorough = true;
        for size in self.sizes() {
            self.first_of_size(size, |engine, part| {
                merge(&mut best, engine.rate_goal(&Goal::new(part, value.clone()), memo)?);
                Ok(None::<()>)
            })?;
            if best.is_some() && !every_size {
                break;
            }
        }
        Ok(best)
    }

    fn rate_goal(&mut self, goal: &Goal<V>, memo: &mut Memo<V>) -> Stop<Option<Rating>> {
        if let Some(rating) = memo.get(goal) {
            return Ok(rating.clone());
        }
        let (mut best, mut stage) = (None, 0);
        let mut weigh = |engine: &mut Self, step| {
            if engine.holds(&step)? {
                merge(&mut best, engine.rate_step(step, &goal.value.number(), memo)?);
            }
            Ok(false)
        };
        if self.look_up(goal.part, &goal.value) != Some(false) {
            while self.offer(goal, stage, &mut weigh)? == Stage::More {
                stage += 1;
            }
        }
        self.meter.check_memory(self.parts.bytes + entry_bytes(goal))?;
        if memo.insert(goal.clone(), best.clone()).is_none() {
            self.parts.bytes += entry_bytes(goal);
        }
        Ok(best)
    }

    fn rate_step(&mut self, step: Step<V>, result: &Number, memo: &mut Memo<V>) -> Stop<Option<Rating>> {
        self.meter.spend(16)?;
        Ok(match step {
            Step::Leaf(expr) => {
                let effort = Effort::of_leaf(&expr);
                Some(Rating { expr, effort, chance: effort.chance() })
            }
            Step::Unary { op, sought } => self.rate_goal(&sought, memo)?.map(|a| {
                let own = Effort::of_unary(op, result);
                let expr = Expr::new(Node::Unary(op, a.expr));
                Rating { expr, effort: own + a.effort, chance: own.chance() * a.chance }
            }),
            Step::Binary { op, known, known_left, sought } => {
                let (a, b) = in_order(known, known_left, sought);
                // A split into equal halves offers each step from both sides.
                let share = if a.part == b.part && (a.value != b.value || !op.commutes()) { 0.5 } else { 1.0 };
                let balanced = self.parts[a.part].size() > 1 && self.parts[b.part].size() > 1;
                let own = Effort::of_binary(op, [&a.value.number(), &b.value.number()], balanced, result);
                self.rate_goal(&a, memo)?.zip(self.rate_goal(&b, memo)?).map(|(a, b)| Rating {
                    expr: Expr::new(Node::Binary(op, a.expr, b.expr)),
                    effort: own + a.effort + b.effort,
                    chance: share * own.chance() * a.chance * b.chance,
                })
            }
        })
    }
}
