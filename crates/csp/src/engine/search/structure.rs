//! What a search for an optimum reads from its model: the costs, the decisions, the tours and the schedules.
//!
//! All of it only guides. A constraint that is not recognised here is still enforced.

use crate::engine::filters::filter::Precedence;
use crate::engine::propagation::halt::{Halt, unless_interrupted};
use crate::engine::search::costs::{CostTerm, Costs};
use crate::engine::search::dispatch::{is_surely_present, resource};
use crate::engine::search::node::Node;
use crate::engine::search::options::Options;
use crate::engine::search::scopes::Scopes;
use crate::model::expr::{Guard, Sign};
use crate::model::network::Network;
use crate::model::packing::Measure;
use crate::model::problem::Model;
use crate::model::rule::{Rule, Successors};
use crate::model::store::domains::Domains;
use crate::model::task::Task;
use crate::model::variable::IntVar;
use itertools::Itertools;

/// The lists here, the incumbent, and what choosing one neighbourhood takes for a moment.
const BYTES_PER_VARIABLE: usize = 128;
const BYTES_PER_CONSTRAINT: usize = 48;
/// How many of its nearest nodes each node of a tour remembers.
const NEAR_NODES: usize = 24;

pub(super) struct Structure {
    pub scopes: Scopes,
    pub costs: Costs,
    /// The variables from which the others follow, in the order in which the model names them.
    pub decisions: Vec<IntVar>,
    pub tours: Vec<Tour>,
    pub networks: Vec<Network>,
    /// The starts of the tasks that are sure to be present.
    pub starts: Vec<IntVar>,
    pub precedences: Vec<Precedence>,
    /// The variables that `precedences` put in order.
    pub ordered: Vec<IntVar>,
}

pub(super) struct Tour {
    pub successors: Successors,
    /// By node: where it is cheapest to go next, the cheapest first. Empty if the model does not say.
    pub near: Vec<Vec<u32>>,
}

impl Structure {
    pub fn new(model: &Model, options: &Options, objective: CostTerm, node: &mut Node) -> Result<Self, Halt> {
        let Node { engine, meter, .. } = node;
        let precedences = || engine.filters.iter().filter_map(|filter| filter.precedence());
        let mut held = engine.store.bytes()
            + engine.store.variable_count() * BYTES_PER_VARIABLE
            + model.constraints.len() * BYTES_PER_CONSTRAINT
            + precedences().count() * 2 * size_of::<Precedence>();
        let scopes = Scopes::new(model, |_| true, &mut held, meter)?;
        meter.spend(engine.filters.len() as u64 / 4)?;
        let store = &mut engine.store;
        unless_interrupted(store.hold(held - store.bytes()), store)?;

        let is_open = |var: &IntVar| !store.is_fixed(*var);
        let costs = Costs::new(objective, model, &scopes, store, meter)?;
        let rules = || model.constraints.iter().map(|constraint| &constraint.0);
        let tasks = rules().flat_map(placed_tasks).filter(|task| is_surely_present(task, store));
        let starts = distinct(tasks.filter_map(|task| task.start.variable()).filter(is_open), store);
        let precedences = precedences().filter(|precedence| is_open(&precedence.condition.var)).collect_vec();
        let ordered = distinct(precedences.iter().flat_map(|precedence| precedence.times), store);
        let decisions = decisions(model, options, &costs, store);
        let (mut tours, mut networks) = (Vec::new(), Vec::new());
        for rule in rules() {
            if let Rule::Routes(network) = rule {
                unless_interrupted(store.hold(size_of_val(&network.legs[..])), store)?;
                networks.push(network.clone());
            } else if let Rule::Circuit(successors) | Rule::Subcircuit(successors) = rule {
                let nodes = successors.vars.len();
                unless_interrupted(store.hold(nodes * (NEAR_NODES + 16) * size_of::<u32>()), store)?;
                let near = successors.vars.iter().map(|&var| {
                    meter.spend(nodes as u64 / 4).map(|()| near_nodes(var, successors.first, model, &scopes, store))
                });
                tours.push(Tour { successors: successors.clone(), near: near.try_collect()? });
            }
        }
        Ok(Self { scopes, costs, decisions, tours, networks, starts, precedences, ordered })
    }
}

/// The tasks of a resource, or the task that an alternative stands for.
fn placed_tasks(rule: &Rule) -> &[Task] {
    match rule {
        Rule::Alternative(task, _) => std::slice::from_ref(task),
        _ => resource(rule).map_or(&[], |(tasks, _)| tasks),
    }
}

/// Each variable where it first stands.
fn distinct(vars: impl Iterator<Item = IntVar>, domains: &Domains) -> Vec<IntVar> {
    let mut is_seen = vec![false; domains.variable_count()];
    vars.filter(|var| !std::mem::replace(&mut is_seen[var.index()], true)).collect()
}

/// The variables that the user branches on, or failing those the ones that are no function of others.
fn decisions(model: &Model, options: &Options, costs: &Costs, domains: &Domains) -> Vec<IntVar> {
    let mut is_decision = model.variables().map(|var| !domains.is_fixed(var)).collect_vec();
    costs.totals.iter().for_each(|var| is_decision[var.index()] = false);
    let branched = options.branchings.iter().flat_map(|branching| &branching.vars).copied();
    let branched = distinct(branched.filter(|var| is_decision[var.index()]), domains);
    if branched.len() > 1 {
        return branched;
    }
    let results = model.constraints.iter().flat_map(|constraint| results_of(&constraint.0));
    results.for_each(|var| is_decision[var.index()] = false);
    model.variables().filter(|var| is_decision[var.index()]).collect()
}

/// The variables that `rule` makes functions of its others.
fn results_of(rule: &Rule) -> impl Iterator<Item = IntVar> {
    let loads = match rule {
        Rule::BinPacking(packing) if packing.measure == Measure::Load => &packing.amounts[..],
        _ => &[],
    };
    loads.iter().filter_map(|load| load.variable()).chain(single_result(rule))
}

fn single_result(rule: &Rule) -> Option<IntVar> {
    match rule {
        Rule::Linear(_, Guard::ExactlyWhen(literal)) | Rule::Member(_, _, Guard::ExactlyWhen(literal)) => {
            Some(literal.var)
        }
        Rule::Arithmetic(_, [.., result])
        | Rule::Abs([_, result])
        | Rule::Min(_, result)
        | Rule::Max(_, result)
        | Rule::Element { value: result, .. }
        | Rule::Lookup { value: result, .. } => result.variable(),
        _ => shift(rule).map(|(x, y, _)| x.max(y)),
    }
}

/// `(x, y, offset)` if `rule` says that `y = x + offset`.
fn shift(rule: &Rule) -> Option<(IntVar, IntVar, i128)> {
    let Rule::Linear(comparison, Guard::Always) = rule else { return None };
    let (&[(x, 1), (y, -1)] | &[(y, -1), (x, 1)]) = &comparison.expr.terms[..] else { return None };
    (comparison.sign == Sign::Zero).then_some((x, y, comparison.expr.constant))
}

/// The nodes that `successor` can name, by the constants that it looks up. MiniZinc shifts an index to reach a row.
fn near_nodes(successor: IntVar, first_node: i64, model: &Model, scopes: &Scopes, domains: &Domains) -> Vec<u32> {
    let rules_on =
        |var: IntVar| scopes.constraints.get(var.index()).iter().map(|&id| &model.constraints[id as usize].0);
    let shifted = rules_on(successor).filter_map(shift);
    let shifted = shifted.map(|(x, y, offset)| if x == successor { (y, offset) } else { (x, -offset) });
    let lookup = [(successor, 0)].into_iter().chain(shifted).find_map(|(var, offset)| {
        rules_on(var).find_map(|rule| match rule {
            Rule::Lookup { constants, index, first, .. } if *index == var => {
                Some((constants, offset - i128::from(*first)))
            }
            _ => None,
        })
    });
    let Some((distances, offset)) = lookup else { return Vec::new() };
    let arcs = domains.values(successor).filter_map(|value| {
        let distance = distances.get(usize::try_from(i128::from(value) + offset).ok()?)?;
        Some((distance, (value - first_node) as u32))
    });
    // A list of its own, since collecting in place would keep the larger allocation.
    let mut near = Vec::with_capacity(NEAR_NODES);
    near.extend(arcs.k_smallest(NEAR_NODES).map(|(_, node)| node));
    near
}
