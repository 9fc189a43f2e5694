//! Sets of states as interval decision diagrams (Strehl and Thiele, "Symbolic model checking of process networks using
//! interval diagram techniques", 1998).
//!
//! A node tests the variable of one level, and has a child for each run of its values. Levels increase towards the
//! leaves, neighbouring runs have different children, a node has at least two runs, and no node is made twice. So equal
//! sets are the same node. Nodes are never freed. Recursion goes one call deep for each level.

use crate::engine::check::hashing;
use crate::engine::check::limits::{Meter, Search};
use crate::model::logic::Value;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::ops::RangeInclusive;

/// A variable's position in the order.
pub(super) type Level = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Set(u32);

impl Set {
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self(1);
}

/// The values from just after the previous run up to `last`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Run {
    last: Value,
    child: Set,
}

#[derive(Clone, Copy)]
struct Node {
    level: Level,
    /// Where its runs begin and end among all runs.
    first_run: u32,
    end_run: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    And(Set),
    Or(Set),
    Minus(Set),
    Update(Level, Update),
}

/// A change to one variable, or the way back from one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Update {
    Assign(Value),
    /// The states that are in the set once the variable has this value.
    BeforeAssign(Value),
    /// Adds, and stops at 0 and at `max`.
    Add {
        amount: i32,
        max: Value,
    },
    BeforeAdd {
        amount: i32,
        max: Value,
    },
}

#[derive(Clone, Copy)]
struct Memo {
    operation: Operation,
    operand: Set,
    result: Set,
}

const NO_MEMO: Memo = Memo { operation: Operation::And(Set::EMPTY), operand: Set::EMPTY, result: Set::EMPTY };
const FIRST_MEMOS: usize = 1 << 8;
const MAX_MEMOS: usize = 1 << 18;

pub(super) struct Diagrams {
    nodes: Vec<Node>,
    runs: Vec<Run>,
    unique: HashTable<Set>,
    /// Recent results. A later one overwrites an earlier with the same hash.
    memos: Vec<Memo>,
    /// The runs of the nodes that are being made, innermost last.
    pending: Vec<Run>,
}

impl Diagrams {
    pub fn new() -> Self {
        Self {
            nodes: vec![Node { level: Level::MAX, first_run: 0, end_run: 0 }; 2],
            runs: Vec::new(),
            unique: HashTable::new(),
            memos: vec![NO_MEMO; FIRST_MEMOS],
            pending: Vec::new(),
        }
    }

    /// The states in which a variable is within a range.
    pub fn range(&mut self, level: Level, values: RangeInclusive<Value>, meter: &mut Meter) -> Search<Set> {
        self.of_pieces(level, [((*values.start()).into(), (*values.end()).into(), Set::FULL)], meter)
    }

    pub fn and(&mut self, a: Set, b: Set, meter: &mut Meter) -> Search<Set> {
        self.apply(Operation::And(b), a, meter)
    }

    pub fn or(&mut self, a: Set, b: Set, meter: &mut Meter) -> Search<Set> {
        self.apply(Operation::Or(b), a, meter)
    }

    pub fn minus(&mut self, a: Set, b: Set, meter: &mut Meter) -> Search<Set> {
        self.apply(Operation::Minus(b), a, meter)
    }

    pub fn not(&mut self, set: Set, meter: &mut Meter) -> Search<Set> {
        self.minus(Set::FULL, set, meter)
    }

    pub fn update(&mut self, set: Set, level: Level, update: Update, meter: &mut Meter) -> Search<Set> {
        self.apply(Operation::Update(level, update), set, meter)
    }

    pub fn contains(&self, mut set: Set, value_at: impl Fn(Level) -> Value) -> bool {
        while self.level(set) != Level::MAX {
            set = self.child(set, self.level(set), value_at(self.level(set)));
        }
        set == Set::FULL
    }

    /// Turns `values`, one for each level, into a member of a set that is not empty, changing only those that must.
    pub fn pick(&self, mut set: Set, values: &mut [Value]) {
        while let Some(value) = values.get_mut(usize::from(self.level(set))) {
            let level = self.level(set);
            if self.child(set, level, *value) == Set::EMPTY {
                *value =
                    self.pieces(set, level).find(|piece| piece.2 != Set::EMPTY).map_or(0, |piece| piece.0 as Value);
            }
            set = self.child(set, level, *value);
        }
    }

    fn level(&self, set: Set) -> Level {
        self.nodes[set.0 as usize].level
    }

    /// A set's run at a level. One that does not test that level has a single run, which leads to itself.
    #[inline]
    fn run(&self, set: Set, level: Level, index: u32) -> Run {
        let node = self.nodes[set.0 as usize];
        if node.level == level {
            self.runs[(node.first_run + index) as usize]
        } else {
            Run { last: Value::MAX, child: set }
        }
    }

    /// Each run with its first value and its last.
    fn pieces(&self, set: Set, level: Level) -> impl Iterator<Item = (i32, i32, Set)> {
        (0..).scan(0, move |first: &mut i32, index| {
            let run = (*first <= Value::MAX.into()).then(|| self.run(set, level, index))?;
            Some((std::mem::replace(first, i32::from(run.last) + 1), run.last.into(), run.child))
        })
    }

    fn child(&self, set: Set, level: Level, value: Value) -> Set {
        self.pieces(set, level).find(|piece| piece.1 >= value.into()).map_or(Set::EMPTY, |piece| piece.2)
    }

    fn apply(&mut self, operation: Operation, set: Set, meter: &mut Meter) -> Search<Set> {
        match (operation, set) {
            (Operation::Or(other), Set::EMPTY) | (Operation::And(other), Set::FULL) => return Ok(other),
            (_, Set::EMPTY) | (Operation::And(Set::EMPTY) | Operation::Minus(Set::FULL), _) => return Ok(Set::EMPTY),
            (Operation::Or(Set::FULL), _) | (Operation::Or(_), Set::FULL) => return Ok(Set::FULL),
            (Operation::And(Set::FULL) | Operation::Or(Set::EMPTY) | Operation::Minus(Set::EMPTY), _) => {
                return Ok(set);
            }
            (Operation::And(other) | Operation::Or(other), _) if other == set => return Ok(set),
            (Operation::Minus(other), _) if other == set => return Ok(Set::EMPTY),
            _ => {}
        }
        let hash = hashing::hash((operation, set)) as usize;
        let memo = self.memos[hash & (self.memos.len() - 1)];
        if memo.operand == set && memo.operation == operation {
            return Ok(memo.result);
        }
        let result = match operation {
            Operation::And(other) => self.combine(Operation::And, set, other, meter),
            Operation::Or(other) => self.combine(Operation::Or, set, other, meter),
            Operation::Minus(other) => self.combine(Operation::Minus, set, other, meter),
            Operation::Update(level, update) if self.level(set) >= level => self.update_top(set, level, update, meter),
            Operation::Update(..) => self.combine(|_| operation, set, Set::FULL, meter),
        }?;
        let slot = hash & (self.memos.len() - 1);
        self.memos[slot] = Memo { operation, operand: set, result };
        Ok(result)
    }

    /// Walks the runs of two sets side by side.
    fn combine(&mut self, operation: impl Fn(Set) -> Operation, a: Set, b: Set, meter: &mut Meter) -> Search<Set> {
        let (level, base) = (self.level(a).min(self.level(b)), self.pending.len());
        let (mut index_a, mut index_b) = (0, 0);
        loop {
            let (run_a, run_b) = (self.run(a, level, index_a), self.run(b, level, index_b));
            let (last, child) = (run_a.last.min(run_b.last), self.apply(operation(run_b.child), run_a.child, meter)?);
            self.push(base, Run { last, child });
            if last == Value::MAX {
                meter.spend(1 + u64::from(index_a + index_b) / 16)?;
                return self.make(level, base, meter);
            }
            index_a += u32::from(run_a.last == last);
            index_b += u32::from(run_b.last == last);
        }
    }

    /// Updates a variable that nothing in the set tests before.
    fn update_top(&mut self, set: Set, level: Level, update: Update, meter: &mut Meter) -> Search<Set> {
        let pieces = |max: Value| -> Vec<_> {
            let within = self.pieces(set, level).take_while(|piece| piece.0 <= max.into());
            within.map(|(first, last, child)| (first, last.min(max.into()), child)).collect()
        };
        match update {
            Update::BeforeAssign(value) => Ok(self.child(set, level, value)),
            Update::Assign(value) => {
                let rest = self.union(pieces(Value::MAX).iter(), meter)?;
                self.of_pieces(level, [(value.into(), value.into(), rest)], meter)
            }
            Update::Add { amount, max } => {
                let (pieces, max) = (pieces(max), i32::from(max));
                let at_zero = self.union(pieces.iter().filter(|piece| piece.0 + amount <= 0), meter)?;
                let at_max = self.union(pieces.iter().filter(|piece| piece.1 + amount >= max), meter)?;
                let between =
                    pieces.iter().map(|&(first, last, it)| ((first + amount).max(1), (last + amount).min(max - 1), it));
                self.of_pieces(level, [(0, 0, at_zero)].into_iter().chain(between).chain([(max, max, at_max)]), meter)
            }
            Update::BeforeAdd { amount, max } => {
                let (pieces, max) = (pieces(max), i32::from(max));
                let source = |(first, last, child): (i32, i32, Set)| {
                    let first = if first == 0 { 0 } else { (first - amount).max(0) };
                    (first, if last == max { max } else { (last - amount).min(max) }, child)
                };
                self.of_pieces(level, pieces.into_iter().map(source), meter)
            }
        }
    }

    fn union<'p>(&mut self, mut pieces: impl Iterator<Item = &'p (i32, i32, Set)>, meter: &mut Meter) -> Search<Set> {
        pieces.try_fold(Set::EMPTY, |union, piece| self.or(union, piece.2, meter))
    }

    /// A node from ranges in increasing order, of which some may be empty. Other values are not in the set.
    fn of_pieces(
        &mut self,
        level: Level,
        pieces: impl IntoIterator<Item = (i32, i32, Set)>,
        meter: &mut Meter,
    ) -> Search<Set> {
        let (base, mut next) = (self.pending.len(), 0);
        for (first, last, child) in pieces.into_iter().filter(|piece| piece.0 <= piece.1) {
            if first > next {
                self.push(base, Run { last: (first - 1) as Value, child: Set::EMPTY });
            }
            self.push(base, Run { last: last as Value, child });
            next = last + 1;
        }
        if next <= Value::MAX.into() {
            self.push(base, Run { last: Value::MAX, child: Set::EMPTY });
        }
        meter.spend(1 + (self.pending.len() - base) as u64 / 16)?;
        self.make(level, base, meter)
    }

    /// Adds a run to the node whose runs begin at `base`.
    #[inline]
    fn push(&mut self, base: usize, run: Run) {
        match self.pending[base..].last_mut() {
            Some(previous) if previous.child == run.child => previous.last = run.last,
            _ => self.pending.push(run),
        }
    }

    /// The node with the pending runs from `base` on.
    fn make(&mut self, level: Level, base: usize, meter: &mut Meter) -> Search<Set> {
        let wanted = (level, &self.pending[base..]);
        let key = |set: &Set| {
            let node = self.nodes[set.0 as usize];
            (node.level, &self.runs[node.first_run as usize..node.end_run as usize])
        };
        let hash = FxBuildHasher.hash_one(wanted);
        let known = if let [only] = wanted.1 {
            Some(only.child)
        } else {
            self.unique.find(hash, |set| key(set) == wanted).copied()
        };
        if let Some(set) = known {
            self.pending.truncate(base);
            return Ok(set);
        }
        meter.check_states(self.bytes())?;
        let set = Set(self.nodes.len() as u32);
        self.unique.insert_unique(hash, set, |set| FxBuildHasher.hash_one(key(set)));
        let first_run = self.runs.len() as u32;
        self.runs.extend(self.pending.drain(base..));
        self.nodes.push(Node { level, first_run, end_run: self.runs.len() as u32 });
        if self.nodes.len() > self.memos.len() / 2 && self.memos.len() < MAX_MEMOS {
            self.memos = vec![NO_MEMO; 4 * self.memos.len()];
        }
        Ok(set)
    }

    /// The most that the tables take up, which is while they grow.
    fn bytes(&self) -> usize {
        let tables = self.nodes.len() * (size_of::<Node>() + 2 * size_of::<Set>()) + self.runs.len() * size_of::<Run>();
        let memos = size_of_val(self.memos.as_slice()) * if self.memos.len() < MAX_MEMOS { 5 } else { 1 };
        if u32::try_from(2 * self.runs.len()).is_ok() { 3 * tables + memos } else { usize::MAX }
    }
}
