//! Lazy clause generation: each conflict yields a clause, and the search follows the literals of recent conflicts.
//!
//! After a conflict the search jumps back to the latest level at which the new clause prunes. It restarts on the Luby
//! sequence, keeping its clauses, and leans each decision to the value last seen, or to the best solution.
//!
//! Invariant: each clause follows from the model and from what was required after earlier solutions, so a conflict at
//! level 0 ends the search.
//!
//! Source: Ohrimenko, Stuckey and Codish, *Propagation via lazy clause generation* (2009).

use crate::engine::propagation::analysis::Analysis;
use crate::engine::propagation::atoms::Code;
use crate::engine::propagation::clauses::PERMANENT;
use crate::engine::propagation::halt::{Halt, unless_conflict};
use crate::engine::search::activity::Activity;
use crate::engine::search::brancher::Brancher;
use crate::engine::search::node::Node;
use crate::engine::search::options::Options;
use crate::model::store::history::Reason;
use crate::model::variable::{IntVar, Literal, Relation};
use itertools::Itertools;
use search_support::StopReason;

/// Conflicts in the shortest run between restarts.
const RESTART_UNIT: u64 = 100;
/// Learned clauses kept before the first reduction, and how many more before each later one.
const FIRST_REDUCTION: usize = 3000;
const REDUCTION_GROWTH: usize = 200;

/// Which runs between restarts follow activity, and not the brancher.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Freedom {
    Always,
    Alternate,
    Never,
}

pub(super) struct Learning {
    /// In a free run, it decides only when no atom that has been in a conflict is open.
    brancher: Brancher,
    freedom: Freedom,
    analysis: Analysis,
    activity: Activity,
    /// By variable: the value that decisions lean to. It is the last one taken, until there is a best solution.
    targets: Vec<Option<i64>>,
    has_best: bool,
    conflicts_left: u64,
    clause_limit: usize,
    /// How far beyond the bound the objective is first tried. It doubles while solutions come without a restart, so a
    /// wide range is not walked one value at a time.
    stride: i64,
    /// The bound on the objective that is to be tried as the next decision.
    probe: Option<Literal>,
    /// What must hold of every further solution, and is not yet enforced.
    pending: Option<Vec<Literal>>,
}

impl Learning {
    pub fn new(brancher: Brancher, freedom: Freedom, options: &Options, node: &Node) -> Self {
        let mut targets = vec![None; node.engine.store.variable_count()];
        for (target, _) in targets.iter_mut().zip(&options.far_sides).filter(|(_, far)| far.below) {
            *target = Some(0);
        }
        options.hint.iter().for_each(|&(var, value)| targets[var.index()] = Some(value));
        Self {
            brancher,
            freedom,
            analysis: Analysis::default(),
            activity: Activity::new(),
            targets,
            has_best: false,
            conflicts_left: RESTART_UNIT,
            clause_limit: FIRST_REDUCTION,
            stride: 0,
            probe: None,
            pending: None,
        }
    }

    /// Moves to the next solution, and says whether there is one.
    pub fn advance(&mut self, node: &mut Node) -> Result<bool, StopReason> {
        let mut state = self.pending.take().map_or(Ok(()), |clause| self.require(clause, node));
        loop {
            if unless_conflict(state)?.is_none() {
                node.statistics.conflicts += 1;
                if node.engine.store.level() == 0 || !self.analysis.run(&mut node.engine)? {
                    return Ok(false);
                }
                state = self.learn(node);
                continue;
            }
            if self.conflicts_left == 0 {
                self.restart(node);
            }
            let Some(decision) = self.decision(node)? else { return Ok(true) };
            node.statistics.guesses += 1;
            state = node.decide(decision);
        }
    }

    /// At a solution: requires `bound` from here on.
    pub fn tighten(&mut self, bound: Literal, node: &Node) {
        let store = &node.engine.store;
        (0..).map(IntVar::new).zip(&mut self.targets).for_each(|(var, target)| *target = store.value(var));
        self.has_best = true;
        let stride = if bound.relation == Relation::AtLeast { self.stride } else { -self.stride };
        self.probe = Some(Literal { value: bound.value.saturating_add(stride), ..bound });
        self.stride = self.stride.saturating_mul(2).max(1);
        self.pending = Some(vec![bound]);
    }

    /// At a solution: requires that one of `literals`, all true now, be false in every further one.
    pub fn forbid(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.pending = Some(literals.into_iter().map(|literal| !literal).collect());
    }

    /// Adds a clause that is false now, and goes back only as far as it needs.
    fn require(&mut self, clause: Vec<Literal>, node: &mut Node) -> Result<(), Halt> {
        if node.engine.store.level() == 0 {
            return Err(Halt::Conflict);
        }
        node.meter.spend(self.targets.len() as u64 / 64)?;
        let history = node.engine.history();
        let with_level = |literal: Literal| {
            let literal = history.normalised(literal);
            Some((history.steps[history.cause(!literal)? as usize].level as usize, literal))
        };
        let (levels, clause): (Vec<_>, Vec<_>) =
            clause.into_iter().filter_map(with_level).sorted().rev().dedup().unzip();
        let second = levels.get(1).copied().unwrap_or(0);
        let is_unit = levels.first().is_some_and(|&first| first > second);
        self.backtrack(if is_unit { second } else { second.saturating_sub(1) }, node);
        let first = *clause.first().ok_or(Halt::Conflict)?;
        node.engine.store.reason = node.engine.clauses.learn(&clause, PERMANENT);
        node.engine.check_memory(&node.meter)?;
        if is_unit {
            node.engine.store.enforce(first)?;
        }
        node.settle()
    }

    /// Jumps back, and enforces the clause of the latest analysis.
    fn learn(&mut self, node: &mut Node) -> Result<(), Halt> {
        for &literal in self.analysis.involved.iter().filter(|_| self.freedom != Freedom::Never) {
            self.activity.bump(node.engine.clauses.intern(literal).atom());
        }
        self.activity.decay();
        self.brancher.note_conflict(node);
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
        self.backtrack(self.analysis.return_level, node);
        node.meter.spend(self.analysis.involved.len() as u64)?;
        node.engine.check_memory(&node.meter)?;
        node.engine.store.reason = node.engine.clauses.learn(&self.analysis.clause, self.analysis.glue);
        node.engine.store.enforce(self.analysis.clause[0])?;
        node.settle()
    }

    fn backtrack(&mut self, level: usize, node: &mut Node) {
        if !self.has_best {
            for change in node.engine.store.changes_after(level).iter().filter(|change| change.fixes) {
                self.targets[change.var.index()] = Some(change.new);
            }
        }
        node.engine.backtrack(level);
        self.activity.backtrack(level);
        node.engine.store.reason = Reason::Decision;
    }

    fn restart(&mut self, node: &mut Node) {
        self.backtrack(0, node);
        node.statistics.restarts += 1;
        self.conflicts_left = RESTART_UNIT * luby(node.statistics.restarts + 1);
        self.stride = 0;
        let engine = &mut node.engine;
        if engine.clauses.disposable > self.clause_limit {
            engine.clauses.reduce(&engine.store);
            self.clause_limit += REDUCTION_GROWTH;
        }
    }

    /// A probe of the objective, or else the most active atom, or else the brancher's choice. `None` at a solution.
    fn decision(&mut self, node: &mut Node) -> Result<Option<Literal>, StopReason> {
        let (store, atoms) = (&node.engine.store, &node.engine.clauses.atoms);
        let is_open = |literal| !store.is_true(literal) && !store.is_false(literal);
        if let Some(probe) = self.probe.take().filter(|_| self.freedom != Freedom::Never) {
            if is_open(probe) {
                return Ok(Some(probe));
            }
            if store.is_false(probe) {
                self.stride = 0;
            }
        }
        let is_free = match self.freedom {
            Freedom::Always => true,
            Freedom::Alternate => node.statistics.restarts % 2 == 1,
            Freedom::Never => false,
        };
        let literal = |atom| atoms.literal(Code::of_atom(atom));
        if is_free && let Some(atom) = self.activity.best(store.level(), |atom| is_open(literal(atom))) {
            let literal = literal(atom);
            let target = self.targets[literal.var.index()].unwrap_or(store.min(literal.var));
            return Ok(Some(if literal.holds_for(target) { literal } else { !literal }));
        }
        let Some(choice) = self.brancher.variable(node)? else { return Ok(None) };
        match self.targets[choice.var.index()] {
            Some(target) if is_free && node.engine.store.contains(choice.var, target) => {
                Ok(Some(choice.var.is(target)))
            }
            _ => self.brancher.decision(choice, node).map(Some),
        }
    }
}

/// The `index`th term, from 1, of 1 1 2 1 1 2 4 1 ...
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
