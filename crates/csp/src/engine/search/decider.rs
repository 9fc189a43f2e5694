//! Chooses the decisions of a learning search, in one of several styles.
//!
//! Every style ends with the brancher, so a node at which none has a decision is a solution.
//!
//! Source of leaning to the best solution: Demirović, Chu and Stuckey, *Solution-based phase saving for CP* (2018).

use crate::engine::propagation::atoms::Code;
use crate::engine::search::activity::Activity;
use crate::engine::search::brancher::Brancher;
use crate::engine::search::costs::CostTerm;
use crate::engine::search::node::Node;
use crate::engine::search::options::Options;
use crate::engine::search::structure::Structure;
use crate::model::store::domains::Domains;
use crate::model::store::trail::Store;
use crate::model::variable::{IntVar, Literal, Relation};
use search_support::StopReason;

/// The most open terms of the cost whose regrets are compared.
const COMPARED_TERMS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// The user's orders.
    Ordered,
    /// The most active atom, toward its variable's target.
    Active,
    /// The term of the cost with the greatest regret, at its cheapest.
    Cheapest,
    /// The task that can start first, as early as it can.
    Earliest,
}

pub(super) struct Decider {
    pub style: Style,
    brancher: Brancher,
    activity: Activity,
    /// The activity of the proof, while a neighbourhood has its own.
    shelved: Option<Activity>,
    /// By variable: the value that decisions lean to. It is the last one taken, until there is a best solution.
    targets: Vec<Option<i64>>,
    has_best: bool,
    has_hint: bool,
    costs: Vec<CostTerm>,
    starts: Vec<IntVar>,
    /// How far beyond the bound the objective is first tried. It doubles while solutions come without a restart, so a
    /// wide range is not walked one value at a time.
    stride: i64,
    /// The bound on the objective that is to be tried as the next decision.
    probe: Option<Literal>,
}

impl Decider {
    pub fn new(brancher: Brancher, options: &Options, structure: Option<&Structure>, domains: &Domains) -> Self {
        let costs = structure.map_or(Vec::new(), |structure| structure.costs.terms.clone());
        let mut targets = vec![None; domains.variable_count()];
        for term in costs.iter().filter(|term| !options.far_sides(term.var).any()) {
            targets[term.var.index()] = Some(term.cheapest_value(domains));
        }
        for (target, _) in targets.iter_mut().zip(&options.far_sides).filter(|(_, far)| far.below) {
            *target = Some(0);
        }
        options.hint.iter().for_each(|&(var, value)| targets[var.index()] = Some(value));
        Self {
            style: Style::Ordered,
            brancher,
            activity: Activity::new(),
            shelved: None,
            targets,
            has_best: false,
            has_hint: !options.hint.is_empty(),
            costs,
            starts: structure.map_or(Vec::new(), |structure| structure.starts.clone()),
            stride: 0,
            probe: None,
        }
    }

    /// `None` at a solution.
    pub fn decision(&mut self, node: &mut Node) -> Result<Option<Literal>, StopReason> {
        if let Some(decision) = self.by_relaxation(node).or_else(|| self.open_probe(&node.engine.store)) {
            return Ok(Some(decision));
        }
        let own = match self.style {
            Style::Ordered => None,
            Style::Active => self.most_active(node),
            Style::Cheapest => self.greatest_regret(node)?,
            Style::Earliest => self.earliest_start(node)?,
        };
        if own.is_some() {
            return Ok(own);
        }
        let Some(choice) = self.brancher.variable(node)? else { return Ok(None) };
        match self.targets[choice.var.index()] {
            Some(target) if self.style == Style::Active && node.engine.store.contains(choice.var, target) => {
                Ok(Some(choice.var.is(target)))
            }
            _ => self.brancher.decision(choice, node).map(Some),
        }
    }

    /// The user's orders come before the relaxation, and so does a hint until it has led to a solution.
    fn by_relaxation(&self, node: &mut Node) -> Option<Literal> {
        let is_free = matches!(self.style, Style::Active | Style::Cheapest) && (self.has_best || !self.has_hint);
        node.relaxation.as_mut().filter(|_| is_free)?.decision(&node.engine.store)
    }

    fn open_probe(&mut self, domains: &Domains) -> Option<Literal> {
        let probe = self.probe.take()?;
        if domains.is_false(probe) {
            self.stride = 0;
            return None;
        }
        (!domains.is_true(probe)).then_some(probe)
    }

    fn most_active(&mut self, node: &Node) -> Option<Literal> {
        let (store, atoms) = (&node.engine.store, &node.engine.clauses.atoms);
        let literal = |atom| atoms.literal(Code::of_atom(atom));
        let is_open = |atom| !store.is_true(literal(atom)) && !store.is_false(literal(atom));
        let literal = literal(self.activity.best(store.level(), is_open)?);
        let target = self.targets[literal.var.index()].unwrap_or(store.min(literal.var));
        Some(if literal.holds_for(target) { literal } else { !literal })
    }

    fn greatest_regret(&self, node: &mut Node) -> Result<Option<Literal>, StopReason> {
        node.meter.spend(self.costs.len() as u64 / 16)?;
        let store = &node.engine.store;
        let open = self.costs.iter().filter(|term| !store.is_fixed(term.var)).take(COMPARED_TERMS);
        let chosen = open.map(|term| (term.regret(store), term)).min_by(|(a, _), (b, _)| b.total_cmp(a));
        Ok(chosen.map(|(_, term)| term.no_dearer_than(term.cheapest_value(store))))
    }

    fn earliest_start(&self, node: &mut Node) -> Result<Option<Literal>, StopReason> {
        node.meter.spend(self.starts.len() as u64 / 16)?;
        let store = &node.engine.store;
        let open = self.starts.iter().copied().filter(|&var| !store.is_fixed(var));
        Ok(open.min_by_key(|&var| store.bounds(var)).map(|var| var.is_at_most(store.min(var))))
    }

    /// Raises the activity of the literals that a conflict involved.
    pub fn bump(&mut self, involved: &[Literal], node: &mut Node) {
        involved.iter().for_each(|&literal| self.activity.bump(node.engine.clauses.intern(literal).atom()));
        self.activity.decay();
    }

    /// Call it before backtracking from a conflict.
    pub fn note_conflict(&mut self, node: &Node) {
        self.brancher.note_conflict(node);
    }

    /// At a solution: makes its values the targets.
    pub fn lean_to_solution(&mut self, domains: &Domains) {
        (0..).map(IntVar::new).zip(&mut self.targets).for_each(|(var, target)| *target = domains.value(var));
        self.has_best = true;
    }

    /// Makes the next decision a bound on the objective that goes further than `bound`.
    pub fn probe_beyond(&mut self, bound: Literal) {
        let stride = if bound.relation == Relation::AtLeast { self.stride } else { -self.stride };
        self.probe = Some(Literal { value: bound.value.saturating_add(stride), ..bound });
        self.stride = self.stride.saturating_mul(2).max(1);
    }

    /// Call it before the store goes back to `level`.
    pub fn backtrack(&mut self, level: usize, store: &Store) {
        if !self.has_best {
            for change in store.changes_after(level).iter().filter(|change| change.fixes) {
                self.targets[change.var.index()] = Some(change.new);
            }
        }
        self.activity.backtrack(level);
    }

    /// The conflicts of a neighbourhood say little about the proof, so they are ranked apart until the next restart.
    pub fn enter_neighbourhood(&mut self) {
        self.shelved = Some(std::mem::replace(&mut self.activity, Activity::new()));
    }

    pub fn restart(&mut self) {
        if let Some(activity) = self.shelved.take() {
            self.activity = activity;
        }
        (self.stride, self.probe) = (0, None);
    }
}
