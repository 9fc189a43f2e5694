//! What became true since the root, in order, and why.
//!
//! The root is level 0, unless the search is in a subproblem. Then it is the floor: the level at which the subproblem's
//! own decisions end. What is true there needs no reason, so what is learned above it holds only in the subproblem.
//!
//! Invariant: a literal that is true, written as [`History::normalised`] gives it, is true at the root or is implied by
//! a single step. So a bound that skips holes, and two bounds that meet, each get a further step.

use crate::model::memory::growing_bytes;
use crate::model::store::domains::Domains;
use crate::model::variable::{IntVar, Literal, Relation};

/// A position in [`History::steps`].
pub(crate) type StepId = u32;
const NO_STEP: StepId = StepId::MAX;
/// The table of holes may take one part in this many of the memory limit. One removal from many variables can fill it.
const HOLE_TABLE_SHARE: usize = 16;

/// Why a literal is true. Most reasons are turned into literals only if conflict analysis asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Decision,
    /// The clause at this place in the arena, whose first literal it is.
    Clause(u32),
    /// A binary clause: this interned literal is true.
    Binary(u32),
    /// This variable has taken the value that was removed.
    Taken(IntVar),
    /// The filter with this index will explain.
    Filter(u32),
    /// This range of [`History::listed`].
    Listed(u32, u32),
    /// The decisions so far: all that is known of an inference method.
    AllDecisions,
    /// The bound in `asked`, and the holes next to it.
    SkippedHoles,
    BoundsMet,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub literal: Literal,
    /// The literal as it was enforced, which is how its filter knows it.
    pub asked: Literal,
    pub reason: Reason,
    pub level: u32,
    /// The step before in the same chain.
    previous: StepId,
}

/// A variable's latest steps. Holes are chained apart, since there may be many.
#[derive(Clone, Copy, Debug)]
struct Chains {
    bounds: StepId,
    holes: StepId,
    /// Its place in [`History::holes`], once it has one.
    table: Option<u32>,
    /// The place in that table of its greatest value at level 0.
    last: u16,
}

impl Chains {
    fn head(&mut self, literal: Literal) -> &mut StepId {
        if literal.relation == Relation::NotEqual { &mut self.holes } else { &mut self.bounds }
    }
}

#[derive(Debug)]
pub(crate) struct History {
    /// The domains at the root, as of the last decision made there.
    pub root: Domains,
    root_is_stale: bool,
    floor: usize,
    pub steps: Vec<Step>,
    /// By variable.
    chains: Vec<Chains>,
    /// For each value of a narrow variable that has had a hole: the step that last made one there, perhaps since
    /// undone.
    holes: Vec<StepId>,
    /// The most entries of `holes`. Variables that come too late for it have only their chains.
    most_holes: usize,
    pub listed: Vec<Literal>,
    /// How many more reasons of several literals the running filter may list. Beyond them it blames the decisions,
    /// which costs nothing, so that a run with many prunings is not quadratic.
    pub reasons_left: u64,
    /// The lengths of `steps` and `listed` when each level began.
    levels: Vec<(usize, usize)>,
}

impl History {
    pub(super) fn new(domains: &Domains, memory_limit: usize) -> Self {
        let chains = |var| {
            let last = domains.dense_offset(var, domains.max(var)).unwrap_or(0) as u16;
            Chains { bounds: NO_STEP, holes: NO_STEP, table: None, last }
        };
        Self {
            root: domains.clone(),
            root_is_stale: false,
            floor: 0,
            steps: Vec::new(),
            chains: (0..domains.variable_count()).map(IntVar::new).map(chains).collect(),
            holes: Vec::new(),
            most_holes: (memory_limit / HOLE_TABLE_SHARE / size_of::<StepId>()).min(u32::MAX as usize),
            listed: Vec::new(),
            reasons_left: u64::MAX,
            levels: Vec::new(),
        }
    }

    /// One form for the literals that mean the same at the root.
    #[inline]
    pub fn normalised(&self, literal: Literal) -> Literal {
        self.root.as_bound(literal)
    }

    /// Notes that enforcing `asked` took its variable's bounds from `old` to `new`.
    pub(super) fn record(&mut self, asked: Literal, reason: Reason, old: (i64, i64), new: (i64, i64)) {
        if self.is_at_root() {
            self.root_is_stale = true;
            return;
        }
        let var = asked.var;
        let literal = self.normalised(asked);
        self.push(literal, asked, reason);
        if asked.relation == Relation::Equal {
            return;
        }
        let ((old_min, old_max), (min, max)) = (old, new);
        let (reached, before) = match (min > old_min, max < old_max) {
            (true, _) => (var.is_at_least(min), var.is_at_least(old_min)),
            (_, true) => (var.is_at_most(max), var.is_at_most(old_max)),
            _ => return,
        };
        if literal != reached {
            let from = if literal.relation == Relation::NotEqual { before } else { literal };
            self.push(reached, from, Reason::SkippedHoles);
        }
        let fixed = var.is(min);
        if min == max && self.normalised(fixed) == fixed {
            self.push(fixed, fixed, Reason::BoundsMet);
        }
    }

    #[inline]
    fn push(&mut self, literal: Literal, asked: Literal, reason: Reason) {
        let id = self.now();
        let chains = &mut self.chains[literal.var.index()];
        let previous = std::mem::replace(chains.head(literal), id);
        if literal.relation == Relation::NotEqual
            && let Some(offset) = self.root.dense_offset(literal.var, literal.value)
        {
            if chains.table.is_none() {
                let last = usize::from(chains.last);
                if self.holes.len() + last < self.most_holes {
                    chains.table = Some(self.holes.len() as u32);
                    self.holes.resize(self.holes.len() + last + 1, NO_STEP);
                }
            }
            if let Some(table) = chains.table {
                self.holes[table as usize + offset] = id;
            }
        }
        self.steps.push(Step { literal, asked, reason, level: self.levels.len() as u32, previous });
    }

    /// Whether no decision above the floor is in force, so that a change needs no reason.
    pub(super) fn is_at_root(&self) -> bool {
        self.levels.len() <= self.floor
    }

    pub fn floor(&self) -> usize {
        self.floor
    }

    /// Makes `level` the root. There may be no steps, and no decision above it.
    pub fn set_floor(&mut self, level: usize) {
        debug_assert!(self.steps.is_empty() && self.levels.len() <= level);
        self.floor = level;
        self.root_is_stale = true;
    }

    /// The place of the next step.
    pub fn now(&self) -> StepId {
        self.steps.len() as StepId
    }

    /// The steps that moved a bound of `var` or fixed it, latest first.
    #[inline]
    pub fn bound_steps(&self, var: IntVar) -> impl Iterator<Item = (StepId, &Step)> {
        self.chain(self.chains[var.index()].bounds)
    }

    /// The steps that removed one value of `var`, latest first.
    pub fn hole_steps(&self, var: IntVar) -> impl Iterator<Item = (StepId, &Step)> {
        self.chain(self.chains[var.index()].holes)
    }

    /// The step that enforced just this `≠`, whose value is in the root domain.
    fn hole_step(&self, literal: Literal) -> Option<StepId> {
        let table = self.chains[literal.var.index()].table;
        let Some((table, offset)) = table.zip(self.root.dense_offset(literal.var, literal.value)) else {
            return self.hole_steps(literal.var).find(|(_, step)| step.literal == literal).map(|(id, _)| id);
        };
        let id = self.holes[table as usize + offset];
        self.steps.get(id as usize).filter(|step| step.literal == literal).map(|_| id)
    }

    #[inline]
    fn chain(&self, mut id: StepId) -> impl Iterator<Item = (StepId, &Step)> {
        std::iter::from_fn(move || {
            let step = self.steps.get(id as usize)?;
            Some((std::mem::replace(&mut id, step.previous), step))
        })
    }

    /// The first step that implies a true, normalised literal; `None` if it is true at the root.
    #[inline]
    pub fn cause(&self, literal: Literal) -> Option<StepId> {
        if self.root.is_true(literal) {
            return None;
        }
        if literal.relation == Relation::NotEqual
            && let Some(id) = self.hole_step(literal)
        {
            return Some(id);
        }
        let mut first = None;
        for (id, step) in self.bound_steps(literal.var) {
            if step.literal.implies(literal) {
                first = Some(id);
            } else if step.literal.relation == literal.relation {
                break;
            }
        }
        debug_assert!(first.is_some(), "an explanation holds {literal}, which is not true");
        first
    }

    /// The decisions above the floor that were made before `time`.
    pub fn decisions(&self, time: StepId) -> impl Iterator<Item = Literal> {
        let starts = self.levels.iter().skip(self.floor).map(|&(start, _)| start);
        starts.take_while(move |&start| start < time as usize).map(|start| self.steps[start].literal)
    }

    pub(super) fn push_level(&mut self, domains: &Domains) {
        if self.levels.len() == self.floor && std::mem::take(&mut self.root_is_stale) {
            self.root.clone_from(domains);
        }
        self.levels.push((self.steps.len(), self.listed.len()));
    }

    pub(super) fn backtrack(&mut self, level: usize) {
        let (steps, listed) = self.levels[level];
        self.levels.truncate(level);
        self.listed.truncate(listed);
        for step in self.steps.drain(steps..).rev() {
            *self.chains[step.literal.var.index()].head(step.literal) = step.previous;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.root.bytes() + growing_bytes(&self.holes) + growing_bytes(&self.steps) + growing_bytes(&self.listed)
    }
}
