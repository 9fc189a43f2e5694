//! The backward direction: the last steps that could make a value from a part.
//!
//! For each split, each value of the small side and each operator, the other operand follows, and becomes a goal for
//! the large side. So only parts of up to half the hand need tables: the search meets in the middle.

use crate::engine::limits::{GROWTH, Stop};
use crate::engine::search::arithmetic::Operand;
use crate::engine::search::moves::{Move, work_of};
use crate::engine::search::parts::{PartId, Split};
use crate::engine::search::state::Engine;
use crate::engine::search::table::Table;
use crate::engine::search::value::Value;
use crate::model::expr::{Expr, Node};
use crate::model::op::{Op, UnaryOp};

/// A first pass does not list the arrangements of more digits than this.
const MAX_DIGITS_IN_FIRST_PASS: usize = 5;

/// A value to be made from exactly the numbers of a part.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Goal<V> {
    pub(super) part: PartId,
    pub(super) value: V,
    /// It stands under a unary minus, so its own last step may not be one. No other chain of steps is a cycle.
    negated: bool,
}

impl<V> Goal<V> {
    pub(super) fn new(part: PartId, value: V) -> Self {
        Self { part, value, negated: false }
    }
}

/// A last step that reaches a goal, provided that its `sought` goal can be reached.
#[derive(Clone, Debug)]
pub(super) enum Step<V> {
    Leaf(Expr),
    Unary { op: UnaryOp, sought: Goal<V> },
    Binary { op: Op, known: Goal<V>, known_left: bool, sought: Goal<V> },
}

/// How a stage of [`Engine::visit_stage`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// The visitor took a step.
    Taken,
    More,
    Last,
}

/// The operands in the order in which they are written.
pub(super) fn in_order<T>(known: T, known_left: bool, sought: T) -> (T, T) {
    if known_left { (known, sought) } else { (sought, known) }
}

impl<V: Value> Engine<V> {
    /// Whether `part` makes `value`, if that is known without a search.
    #[inline(always)]
    pub(super) fn look_up(&self, part: PartId, value: &V) -> Option<bool> {
        let part = &self.parts[part];
        match &part.cache.table {
            Some(table) => Some(table.contains(value)),
            None => (!self.arithmetic.admits(value) || value.exceeds(part.height)).then_some(false),
        }
    }

    /// Whether the goal that `step` rests on can be reached.
    pub(super) fn holds(&mut self, step: &Step<V>) -> Stop<bool> {
        let (Step::Unary { sought, .. } | Step::Binary { sought, .. }) = step else { return Ok(true) };
        match self.look_up(sought.part, &sought.value) {
            Some(verdict) if !sought.negated => Ok(verdict),
            _ => Ok(self.find(sought)?.is_some()),
        }
    }

    /// The first last step that reaches `goal`.
    pub(super) fn find(&mut self, goal: &Goal<V>) -> Stop<Option<Step<V>>> {
        self.fill_if_worthwhile(goal.part)?;
        if self.look_up(goal.part, &goal.value) == Some(false) {
            return Ok(None);
        }
        let (before, mut found, mut stage) = (self.meter.work(), None, 0);
        let mut take = |engine: &mut Self, step| {
            found = engine.holds(&step)?.then_some(step);
            Ok(found.is_some())
        };
        while self.visit_stage(goal, stage, &mut take)? == Stage::More {
            stage += 1;
        }
        self.parts[goal.part].cache.work_without_table += self.meter.work() - before;
        Ok(found)
    }

    /// An expression for `goal`.
    pub(super) fn express(&mut self, goal: &Goal<V>) -> Stop<Option<Expr>> {
        let node = match self.find(goal)? {
            None => None,
            Some(Step::Leaf(leaf)) => return Ok(Some(leaf)),
            Some(Step::Unary { op, sought }) => self.express(&sought)?.map(|a| Node::Unary(op, a)),
            Some(Step::Binary { op, known, known_left, sought }) => {
                let (a, b) = in_order(self.express(&known)?, known_left, self.express(&sought)?);
                a.zip(b).map(|(a, b)| Node::Binary(op, a, b))
            }
        };
        Ok(node.map(Expr::new))
    }

    /// Shows `visit` the steps of one stage until it takes one: first the leaves, then a split at a time, and last
    /// the unary operators. Steps that a table refutes are left out.
    #[inline]
    pub(super) fn visit_stage(
        &mut self,
        goal: &Goal<V>,
        stage: usize,
        visit: &mut impl FnMut(&mut Self, Step<V>) -> Stop<bool>,
    ) -> Stop<Stage> {
        let (taken, otherwise) = if stage == 0 {
            (self.visit_leaves(goal, visit)?, Stage::More)
        } else if goal.value.is_longer_than(self.arithmetic.rules.search_bits) {
            (false, Stage::Last)
        } else if let Some(split) = self.parts.split(goal.part, stage - 1, &mut self.meter)? {
            (self.visit_split(goal, split, visit)?, Stage::More)
        } else {
            (self.visit_unary(goal, visit)?, Stage::Last)
        };
        Ok(if taken { Stage::Taken } else { otherwise })
    }

    fn visit_leaves(&mut self, goal: &Goal<V>, visit: &mut impl FnMut(&mut Self, Step<V>) -> Stop<bool>) -> Stop<bool> {
        self.meter.spend(1)?;
        if self.parts[goal.part].size() == 1
            && self.dealt(goal.part).is_some_and(|value| value == goal.value)
            && visit(self, Step::Leaf(Expr::new(Node::Number(goal.value.number()))))?
        {
            return Ok(true);
        }
        if !self.arithmetic.rules.spells_numerals() {
            return Ok(false);
        }
        let has_few_orders = self.arithmetic.rules.ordered || self.parts[goal.part].size() <= MAX_DIGITS_IN_FIRST_PASS;
        if self.exhaustive || has_few_orders {
            self.spell(goal.part)?;
        }
        let spellings = self.parts[goal.part].cache.spellings.as_ref();
        self.skipped |= spellings.is_none() && self.arithmetic.rules.concatenation;
        for leaf in spellings.and_then(|spellings| spellings.get(&goal.value)).cloned().unwrap_or_default() {
            if visit(self, Step::Leaf(leaf))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn visit_unary(&mut self, goal: &Goal<V>, visit: &mut impl FnMut(&mut Self, Step<V>) -> Stop<bool>) -> Stop<bool> {
        for op in self.arithmetic.rules.unary_ops.iter() {
            let negated = op == UnaryOp::Neg;
            self.meter.spend(8 + goal.value.heap_bytes() as u64)?;
            if !(negated && goal.negated)
                && let Some(value) = self.arithmetic.preimage(op, &goal.value, self.longest)
                && self.look_up(goal.part, &value) != Some(false)
                && visit(self, Step::Unary { op, sought: Goal { part: goal.part, value, negated } })?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn visit_split(
        &mut self,
        goal: &Goal<V>,
        split: Split,
        visit: &mut impl FnMut(&mut Self, Step<V>) -> Stop<bool>,
    ) -> Stop<bool> {
        self.fill(split.small)?;
        if self.parts[split.large].size() <= 2 {
            self.fill(split.large)?;
        }
        let mut moves = self.moves[split.side as usize];
        if goal.value.is_zero() {
            // A zero factor leaves the other numbers free, so it is the quickest way.
            moves.reverse();
        }
        let mut next = 0;
        while let Some(a) = self.next_known(split, &goal.value, &mut next)? {
            self.meter.spend((moves.as_slice().len() * (1 + a.heap_bytes() + goal.value.heap_bytes())) as u64)?;
            for &Move { op, small_left: known_left } in moves.as_slice() {
                let step = |b| {
                    let (known, sought) = (Goal::new(split.small, a.clone()), Goal::new(split.large, b));
                    Step::Binary { op, known, known_left, sought }
                };
                match self.arithmetic.operand(op, &a, known_left, &goal.value) {
                    Operand::None => {}
                    Operand::Only(b) => {
                        if self.look_up(split.large, &b) != Some(false) && visit(self, step(b))? {
                            return Ok(true);
                        }
                    }
                    open => {
                        for b in self.try_forwards(open, goal, split.large, &a, Move { op, small_left: known_left })? {
                            if visit(self, step(b))? {
                                return Ok(true);
                            }
                        }
                    }
                }
            }
        }
        Ok(false)
    }

    /// The operands from `part` that give the goal's value, where arithmetic alone does not name one.
    #[inline(never)]
    fn try_forwards(&mut self, open: Operand<V>, goal: &Goal<V>, part: PartId, a: &V, by: Move) -> Stop<Vec<V>> {
        let Move { op, small_left: known_left } = by;
        let may_scan = self.exhaustive || self.parts[goal.part].cache.table.is_some() || self.parts[part].size() <= 2;
        // A few values to try, or `None` for the whole table of the part.
        let guesses = match open {
            Operand::Many(_) if may_scan => None,
            Operand::Many(guess) => {
                self.skipped = true;
                Some([guess, self.any_value(part)])
            }
            Operand::Magnitude(b) => Some([V::of(&b.number().negated()).filter(|_| !b.is_zero()), Some(b)]),
            Operand::None | Operand::Only(_) => return Ok(Vec::new()),
        };
        if guesses.is_none() {
            self.fill(part)?;
        }
        let table = self.parts[part].cache.table.iter().flat_map(Table::values).take_while(|_| guesses.is_none());
        let (mut found, mut bytes) = (Vec::new(), self.parts.bytes);
        for b in guesses.iter().flatten().flatten().chain(table) {
            self.meter.spend(work_of(op) + b.heap_bytes() as u64)?;
            let (left, right) = in_order(a, known_left, b);
            if self.arithmetic.apply(op, left, right).is_some_and(|value| value == goal.value) {
                bytes += GROWTH * size_of::<V>() + b.heap_bytes();
                self.meter.check_memory(bytes)?;
                found.push(b.clone());
            }
        }
        Ok(found)
    }

    /// Some value that `part` makes, by the first operator that serves at each number.
    pub(super) fn any_value(&mut self, part: PartId) -> Option<V> {
        let mut numbers = self.parts.numbers(part).map(V::of);
        let (first, ops) = (numbers.next()??, self.arithmetic.rules.ops);
        numbers.try_fold(first, |a, b| ops.iter().find_map(|op| self.arithmetic.apply(op, &a, b.as_ref()?)))
    }

    /// The small side's first value from place `next` on that the large side's filter does not rule out.
    #[inline]
    fn next_known(&mut self, split: Split, result: &V, next: &mut usize) -> Stop<Option<V>> {
        let [smalls, larges] = [split.small, split.large].map(|side| self.parts[side].cache.table.as_ref());
        let rest = smalls.map_or(&[][..], |table| &table.values()[*next..]);
        let mut passed_over = 0;
        if let Some(larges) = larges.filter(|_| self.invertible && V::IS_MACHINE && !result.is_zero()) {
            let may_contain = larges.bloom_filter();
            let passes = |b: Option<V>| b.is_some_and(|b| may_contain(&b));
            // `|` and not `||`: nearly all six tests fail, and without branches they overlap.
            let is_promising = |a: &V| {
                let by_sum = passes(result.minus(a)) | passes(result.plus(a)) | passes(a.minus(result));
                by_sum | passes(result.times(a)) | passes(result.over(a)) | passes(a.over(result))
            };
            passed_over = rest.iter().position(is_promising).unwrap_or(rest.len());
            self.meter.spend(2 * passed_over as u64)?;
        }
        *next += passed_over + 1;
        Ok(rest.get(passed_over).cloned())
    }
}
