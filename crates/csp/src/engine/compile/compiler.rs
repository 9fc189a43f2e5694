//! Turns constraints into filters, clauses and peers.
//!
//! Domains are restricted first, and each constraint is then given the cheapest form that enforces it.
//!
//! Invariant: the engine's variables begin with the model's, and each further one is determined by those, so that the
//! two have the same number of solutions.

use crate::engine::compile::restrictions::restricted_domains;
use crate::engine::filters::arithmetic::{Abs, Arithmetic};
use crate::engine::filters::backoff::Backoff;
use crate::engine::filters::circuit::{Connectivity, Subtours};
use crate::engine::filters::connected::Connected;
use crate::engine::filters::cumulative::Timetable;
use crate::engine::filters::custom::Custom;
use crate::engine::filters::element::Element;
use crate::engine::filters::filter::Filter;
use crate::engine::filters::infinity::INFINITY;
use crate::engine::filters::inverse::Inverse;
use crate::engine::filters::lex::Lex;
use crate::engine::filters::matching::Matching;
use crate::engine::filters::small_matching::SmallMatching;
use crate::engine::filters::subcircuit::Subcircuit;
use crate::engine::propagation::agenda::Agenda;
use crate::engine::propagation::clauses::Clauses;
use crate::engine::propagation::cycles::Cycles;
use crate::engine::propagation::fixpoint::Engine;
use crate::engine::propagation::halt::{Halt, unless_interrupted};
use crate::engine::propagation::peers::{Peers, Shifted};
use crate::model::domain::Domain;
use crate::model::expr::Guard;
use crate::model::memory::{ALLOCATION_BYTES, growing_bytes};
use crate::model::problem::Model;
use crate::model::rule::Rule;
use crate::model::store::trail::{Conflict, Store};
use crate::model::strength::Strength;
use crate::model::variable::{IntVar, Operand};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use search_support::StopReason;
use search_support::meter::Meter;

/// What the engine and a search keep for each variable outside the store: the starts of its lists, its weight, hint,
/// target, index of atoms and value in a solution.
const BYTES_PER_VARIABLE: usize = 128;
/// The trail's, and the history's, record of one change.
const BYTES_PER_CHANGE: usize = 64;
const BYTES_PER_EXPLAINED_CHANGE: usize = 256;
/// The elementary steps of compiling one item of a constraint.
pub(super) const STEPS_PER_ITEM: usize = 8;

/// What an engine is wanted for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Setup {
    pub learns: bool,
    /// The memory that the search holds already.
    pub held: usize,
    /// Makes the engine unbounded, so that its refutations hold for all integers, and limits the work that it may do.
    /// Its solutions are worthless, since it leaves some constraints out.
    pub proof_work: Option<u64>,
}

impl Setup {
    pub fn is_unbounded(self) -> bool {
        self.proof_work.is_some()
    }
}

pub(super) struct Compiler {
    pub store: Store,
    pub clauses: Clauses,
    pub pairs: Vec<(u32, Shifted)>,
    pub setup: Setup,
    pub groups: Vec<Vec<Shifted>>,
    filters: Vec<Box<dyn Filter>>,
    filter_ends: Vec<usize>,
    left_to_peers: Vec<bool>,
    constants: FxHashMap<i64, IntVar>,
}

impl Engine {
    /// Nothing is propagated yet. The engine's first variables are the model's; it may add some that they determine.
    pub fn new(model: &Model, setup: Setup, meter: &mut Meter) -> Result<Self, Halt> {
        let mut compiler = Compiler {
            store: Store::new(meter.fork(), setup.held),
            clauses: Clauses::default(),
            pairs: Vec::new(),
            setup,
            groups: Vec::new(),
            filters: Vec::new(),
            filter_ends: Vec::new(),
            left_to_peers: Vec::new(),
            constants: FxHashMap::default(),
        };
        let compiled = compiler.compile(model, meter);
        let (peers, agenda) = unless_interrupted(compiled, &mut compiler.store)?;
        let Compiler { store, clauses, filters, filter_ends, left_to_peers, .. } = compiler;
        Ok(Self {
            store,
            clauses,
            peers,
            filters,
            filter_ends,
            left_to_peers,
            agenda,
            notified: 0,
            deduced: 0,
            propagations: 0,
            cycles: Cycles::default(),
            last_cycle: None,
            unbounded: setup.is_unbounded(),
            give_up_at: meter.work().saturating_add(setup.proof_work.unwrap_or(u64::MAX)),
        })
    }
}

/// What a rule's filters keep for each of its items, at most, beside what [`Filter::bytes`] states.
fn bytes_per_item(rule: &Rule) -> usize {
    match rule {
        Rule::Clause(_) => 0,
        Rule::AllDifferent(_, Strength::Domain) | Rule::Circuit(_) | Rule::Connected(_) => 160,
        Rule::Subcircuit(_) | Rule::Diffn(_) => 256,
        Rule::Cumulative(..) | Rule::Disjunctive(_) | Rule::Routes(_) | Rule::BinPacking(_) | Rule::Predicate(_) => 96,
        Rule::Linear(_, Guard::ExactlyWhen(_)) => 48,
        _ => 24,
    }
}

pub(super) fn require(truth: bool) -> Result<(), Conflict> {
    if truth { Ok(()) } else { Err(Conflict) }
}

impl Compiler {
    fn compile(&mut self, model: &Model, meter: &mut Meter) -> Result<(Peers, Agenda), Conflict> {
        for domain in restricted_domains(model, &mut self.store)? {
            self.variable(&domain)?;
        }
        self.store.hold(model.constraints.len() * size_of::<(usize, bool)>())?;
        self.filter_ends.reserve_exact(model.constraints.len());
        self.left_to_peers.reserve_exact(model.constraints.len());
        for rule in model.constraints.iter().map(|constraint| &constraint.0) {
            let (filters, pairs) = (self.filters.len(), self.pairs.len());
            self.store.hold(rule.width() * bytes_per_item(rule))?;
            // Sorting and merging the items takes copies of them, and any of these tables may double.
            self.store.make_room(rule.width() * 3 * size_of::<Shifted>() + growing_bytes(&self.pairs))?;
            self.store.pace(rule.width() * STEPS_PER_ITEM)?;
            self.store.reserve_cells(2)?;
            if !self.must_leave_out(rule) {
                self.post(rule)?;
            }
            self.filter_ends.push(self.filters.len());
            self.left_to_peers.push(match rule {
                Rule::Linear(_, Guard::Always) => self.pairs.len() > pairs,
                Rule::AllDifferent(..) => true,
                _ => false,
            });
            meter.spend(1 + (self.filters.len() - filters) as u64).map_err(|reason| self.store.interrupt(reason))?;
        }
        let peers = Peers::new(&std::mem::take(&mut self.pairs), std::mem::take(&mut self.groups), &mut self.store)?;

        // Memory is not checked while one filter runs, or one value is removed from all peers.
        let widths = model.constraints.iter().map(|constraint| constraint.0.width());
        let burst = widths.chain(model.variables().map(|var| peers.count(var))).max().unwrap_or(0);
        self.store.hold(burst * if self.setup.learns { BYTES_PER_EXPLAINED_CHANGE } else { BYTES_PER_CHANGE })?;
        Ok((peers, Agenda::new(&self.filters, &mut self.store)?))
    }

    pub fn add(&mut self, filter: impl Filter + 'static) -> Result<(), Conflict> {
        let boxed = size_of_val(&filter) + ALLOCATION_BYTES + 2 * size_of::<Box<dyn Filter>>();
        let bytes = boxed + filter.bytes() + Agenda::bytes_for(&filter);
        self.store.hold(bytes)?;
        self.store.pace(bytes / 8)?;
        self.filters.push(Box::new(filter));
        Ok(())
    }

    pub fn variable(&mut self, domain: &Domain) -> Result<IntVar, Conflict> {
        self.store.hold(BYTES_PER_VARIABLE)?;
        if !self.setup.is_unbounded() {
            return self.store.add_variable(domain);
        }
        if domain.bounds().is_some_and(|(min, max)| min == INFINITY || max <= -INFINITY) {
            return Err(self.store.interrupt(StopReason::SizeBound));
        }
        // `i64::MIN` counts among the values beyond the infinite bound.
        let lowest = domain.contains(i64::MIN).then_some(-INFINITY..=-INFINITY);
        let kept = domain.ranges().map(|range| (*range.start()).max(-INFINITY)..=*range.end());
        self.store.add_variable(&Domain::from_ranges(kept.chain(lowest)))
    }

    pub fn var(&mut self, operand: Operand) -> Result<IntVar, Conflict> {
        match operand {
            Operand::Variable(var) => Ok(var),
            Operand::Constant(value) => {
                if let Some(&var) = self.constants.get(&value) {
                    return Ok(var);
                }
                let var = self.variable(&(value..=value).into())?;
                self.constants.insert(value, var);
                Ok(var)
            }
        }
    }

    pub fn vars(&mut self, operands: &[Operand]) -> Result<Vec<IntVar>, Conflict> {
        operands.iter().map(|&operand| self.var(operand)).collect()
    }

    fn post(&mut self, rule: &Rule) -> Result<(), Conflict> {
        match rule {
            Rule::Linear(comparison, guard) => self.comparison(comparison, *guard),
            Rule::Clause(literals) => self.clauses.add(literals.iter().copied(), &mut self.store),
            Rule::AtMostOne(literals) => self.at_most_one(literals),
            Rule::ExactlyOne(literals) => self.exactly_one(literals),
            Rule::Member(_, _, Guard::Always) => Ok(()),
            Rule::Member(var, domain, Guard::When(literal)) => self.avoid(*var, &domain.complement(), *literal),
            Rule::Member(var, domain, Guard::ExactlyWhen(literal)) => {
                self.avoid(*var, &domain.complement(), *literal)?;
                self.avoid(*var, domain, !*literal)
            }
            &Rule::Arithmetic(operation, [a, b, result]) => {
                let vars = [self.var(a)?, self.var(b)?, self.var(result)?];
                if self.lacks_bounds(vars) {
                    return self.unbounded_arithmetic(operation, vars);
                }
                self.add(Arithmetic { operation, vars, unbounded: false })
            }
            &Rule::Abs([signed, magnitude]) => {
                let (signed, magnitude) = (self.var(signed)?, self.var(magnitude)?);
                self.store.set_min(signed, -i64::MAX)?;
                self.store.set_min(magnitude, 0)?;
                self.add(Abs { signed, magnitude })
            }
            Rule::Min(items, result) => self.extreme::<true>(items, *result),
            Rule::Max(items, result) => self.extreme::<false>(items, *result),
            Rule::Element { items, index, first, value } => {
                let (value, items) = (self.var(*value)?, self.vars(items)?);
                self.add(Element { items, index: *index, first: *first, value })
            }
            Rule::Lookup { constants, index, first, value } => {
                let value = self.var(*value)?;
                self.store.make_room(constants.len() * 2 * size_of::<[i64; 2]>())?;
                let rows = (*first..).zip(constants.iter()).map(|(at, &constant)| [at, constant]).collect_vec();
                self.table(&[*index, value], rows.iter().map(|row| &row[..]))
            }
            Rule::Predicate(predicate) => self.add(predicate.clone()),
            Rule::AllDifferent(terms, strength) => {
                self.all_different(terms.clone())?;
                match (strength, SmallMatching::new(terms, &self.store)) {
                    (Strength::Domain, Some(filter)) => self.add(filter),
                    (Strength::Domain, None) => self.add(Matching::new(terms.clone())),
                    (Strength::Adaptive, Some(filter)) if terms.len() > 2 => self.add(Backoff::new(filter)),
                    _ => Ok(()),
                }
            }
            Rule::Table(vars, _) | Rule::Regular(vars, _) if vars.is_empty() => require(rule.holds(&[])),
            Rule::Table(vars, rows) => self.table(vars, rows.iter().map(|row| &row[..])),
            Rule::Regular(vars, automaton) => self.regular(vars, automaton),
            Rule::Inverse(sides) => Inverse::new(sides.clone(), &mut self.store).and_then(|filter| self.add(filter)),
            Rule::Circuit(successors) => {
                self.all_different(successors.vars.iter().map(|&var| (var, 0)).collect())?;
                self.add(Subtours::new(successors.clone()))?;
                let connectivity = Connectivity::new(successors.clone());
                if self.setup.learns { self.add(Backoff::new(connectivity)) } else { self.add(connectivity) }
            }
            Rule::Subcircuit(successors) => {
                self.all_different(successors.vars.iter().map(|&var| (var, 0)).collect())?;
                self.add(Subcircuit::new(successors.clone()))
            }
            Rule::Routes(network) => self.routes(network),
            Rule::Cumulative(tasks, capacity) => {
                let (tasks, capacity) = (self.tasks(tasks)?, self.var(*capacity)?);
                self.store.set_min(capacity, 0)?;
                self.add(Timetable::new(tasks, capacity))
            }
            Rule::Disjunctive(tasks) => self.disjunctive(tasks),
            Rule::Alternative(task, options) => self.alternative(task, options),
            Rule::Diffn(rectangles) => self.diffn(rectangles),
            Rule::BinPacking(packing) => self.bin_packing(packing),
            Rule::Lex { a, b, strict } => {
                let strict = if a.len() == b.len() { *strict } else { a.len() > b.len() };
                let pairs = self.vars(a)?.into_iter().zip(self.vars(b)?).filter(|(a, b)| a != b).collect();
                self.add(Lex { pairs, strict })
            }
            Rule::Cardinality(vars, counts) => self.cardinality(vars, counts),
            Rule::Connected(edges) => self.add(Connected::new(edges)),
            Rule::Custom(vars, propagator) => self.add(Custom { vars: vars.clone(), propagator: propagator.clone() }),
        }
    }
}
