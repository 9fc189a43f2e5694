//! Weighs every way to a goal: the least effort gives the simplest solution, and the sum of chances the difficulty.
//!
//! Both are dynamic programs over goals, run together with one memo: efforts add along a solution and the least is
//! kept, while chances multiply along it and are summed.

use crate::engine::limits::Stop;
use crate::engine::search::goals::{Goal, Stage, Step, in_order};
use crate::engine::search::state::Engine;
use crate::engine::search::value::Value;
use crate::model::effort::Effort;
use crate::model::expr::{Expr, Node};
use crate::model::number::Number;
use rustc_hash::FxHashMap;

/// An entry of the memo and the node of its expression.
const ENTRY_BYTES: usize = 320;

/// A summary of all the ways to a goal.
#[derive(Clone, Debug)]
pub(super) struct Ways {
    /// The way of least effort, and that effort.
    pub(super) simplest: Expr,
    effort: Effort,
    /// Summed over all ways.
    pub(super) chance: f64,
}

type Memo<V> = FxHashMap<Goal<V>, Option<Ways>>;

fn entry_bytes<V: Value>(goal: &Goal<V>) -> usize {
    ENTRY_BYTES + goal.value.heap_bytes()
}

fn merge(best: &mut Option<Ways>, other: Option<Ways>) {
    match (best.as_mut(), other) {
        (Some(best), Some(other)) => {
            best.chance += other.chance;
            if other.effort.reading < best.effort.reading {
                (best.simplest, best.effort) = (other.simplest, other.effort);
            }
        }
        (None, other) => *best = other,
        (_, None) => {}
    }
}

impl<V: Value> Engine<V> {
    /// The ways to `target` that use the fewest numbers. `Ok(None)` is a proof that there is none.
    pub(super) fn weigh(&mut self, target: &Number) -> Stop<Option<Ways>> {
        let Some(value) = V::of(target) else { return Ok(None) };
        let mut memo = Memo::default();
        let best = self.weigh_parts(&value, &mut memo);
        self.parts.bytes -= memo.into_keys().map(|goal| entry_bytes(&goal)).sum::<usize>();
        match best? {
            None => self.confirm_complete(target).map(|()| None),
            best => Ok(best),
        }
    }

    fn weigh_parts(&mut self, value: &V, memo: &mut Memo<V>) -> Stop<Option<Ways>> {
        let mut best = None;
        self.exhaustive = true;
        for size in self.sizes() {
            self.first_of_size(size, |engine, part| {
                merge(&mut best, engine.weigh_goal(&Goal::new(part, value.clone()), memo)?);
                Ok(None::<()>)
            })?;
            if best.is_some() {
                break;
            }
        }
        Ok(best)
    }

    fn weigh_goal(&mut self, goal: &Goal<V>, memo: &mut Memo<V>) -> Stop<Option<Ways>> {
        if let Some(ways) = memo.get(goal) {
            return Ok(ways.clone());
        }
        let (mut best, mut stage) = (None, 0);
        let mut add_step = |engine: &mut Self, step| {
            if engine.holds(&step)? {
                merge(&mut best, engine.weigh_step(step, &goal.value.number(), memo)?);
            }
            Ok(false)
        };
        if self.look_up(goal.part, &goal.value) != Some(false) {
            while self.visit_stage(goal, stage, &mut add_step)? == Stage::More {
                stage += 1;
            }
        }
        self.meter.check_memory(self.parts.bytes + entry_bytes(goal))?;
        if memo.insert(goal.clone(), best.clone()).is_none() {
            self.parts.bytes += entry_bytes(goal);
        }
        Ok(best)
    }

    fn weigh_step(&mut self, step: Step<V>, result: &Number, memo: &mut Memo<V>) -> Stop<Option<Ways>> {
        self.meter.spend(16)?;
        Ok(match step {
            Step::Leaf(expr) => {
                let effort = Effort::of_leaf(&expr);
                Some(Ways { simplest: expr, effort, chance: effort.chance() })
            }
            Step::Unary { op, sought } => self.weigh_goal(&sought, memo)?.map(|a| {
                let own = Effort::of_unary(op, result);
                let expr = Expr::new(Node::Unary(op, a.simplest));
                Ways { simplest: expr, effort: own + a.effort, chance: own.chance() * a.chance }
            }),
            Step::Binary { op, known, known_left, sought } => {
                let (a, b) = in_order(known, known_left, sought);
                // A split into equal halves gives each step from both sides.
                let share = if a.part == b.part && (a.value != b.value || !op.commutes()) { 0.5 } else { 1.0 };
                let balanced = self.parts[a.part].size() > 1 && self.parts[b.part].size() > 1;
                let operands = [&a.value.number(), &b.value.number()];
                let own = Effort::of_binary(op, operands, balanced, result);
                let own = if self.arithmetic.rules.subsets { own.among_subsets(op, operands) } else { own };
                self.weigh_goal(&a, memo)?.zip(self.weigh_goal(&b, memo)?).map(|(a, b)| Ways {
                    simplest: Expr::new(Node::Binary(op, a.simplest, b.simplest)),
                    effort: own + a.effort + b.effort,
                    chance: share * own.chance() * a.chance * b.chance,
                })
            }
        })
    }
}
