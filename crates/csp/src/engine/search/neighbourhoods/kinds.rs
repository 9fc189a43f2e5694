//! The kinds of neighbourhood. Each says which variables may be freed, and what is kept of the others.
//!
//! Keeping a value is not always right. A schedule whose other tasks keep their times cannot get shorter, so they keep
//! only their order; and a tour often gains by running a stretch backward.
//!
//! Source of keeping the order: Godard, Laborie and Nuijten, *Randomized large neighborhood search for cumulative
//! scheduling* (2005).

use crate::engine::search::neighbourhoods::fixing::Fixing;
use crate::engine::search::neighbourhoods::selection::{Selection, Selector};
use crate::engine::search::structure::{Structure, Tour};
use crate::model::network::{Leg, Network};
use crate::model::store::domains::Domains;
use crate::model::variable::{IntVar, Literal};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use search_support::StopReason;

/// Letting a stretch be reversed takes a literal for each arc that it loses.
const MOST_REVERSIBLE_NODES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The other decisions keep their values.
    Values(Selection),
    /// Only decisions above their least value are kept: of a choice among Booleans, what was chosen.
    Chosen(Selection),
    /// The other times keep their order.
    Order(Selection),
    /// The other tasks start no later than they did.
    NoLater(Selection),
    /// The other arcs of a tour stay. They are freed by stretches, or among `near` nodes.
    Arcs { near: bool, reversible: bool },
    /// The other legs of a set of routes stay.
    Legs(Selection),
}

impl Kind {
    /// Those that make sense for a model.
    pub fn all_for(structure: &Structure, domains: &Domains) -> Vec<Self> {
        use Selection::{Costly, Linked, Random, SameValues, Segments, Window};
        let Structure { costs, decisions, tours, networks, starts, ordered, .. } = structure;
        let mut kinds = Vec::new();
        if !tours.is_empty() {
            kinds.extend([false, true].map(|near| Self::Arcs { near, reversible: false }));
            if tours.iter().all(|tour| tour.near.len() <= MOST_REVERSIBLE_NODES) {
                kinds.extend([false, true].map(|near| Self::Arcs { near, reversible: true }));
            }
        }
        if !networks.is_empty() {
            kinds.extend([Segments, Random].map(Self::Legs));
        }
        if ordered.len() > 2 {
            kinds.extend([Window, Random, Segments].map(Self::Order));
        }
        if starts.len() > 2 {
            kinds.extend([Window, Random].map(Self::NoLater));
        }
        if decisions.len() > 1 {
            kinds.extend([Random, Segments, Linked].map(Self::Values));
            kinds.extend((!costs.terms.is_empty()).then_some(Self::Values(Costly)));
            let booleans = decisions.iter().filter(|&&var| domains.size(var) == 2).count();
            if 2 * booleans > decisions.len() {
                kinds.extend([Random, Linked].map(Self::Chosen));
            } else {
                kinds.extend([Window, SameValues].map(Self::Values));
            }
        }
        kinds
    }

    /// What to keep of the best solution, if about `share` of it is to be free.
    pub fn fixing(self, share: f64, selector: &mut Selector<'_>) -> Result<Fixing, StopReason> {
        let Selector { structure, best, domains, .. } = *selector;
        let network = matches!(self, Self::Legs(_)).then(|| selector.rng.choose(&structure.networks)).flatten();
        let same_value = |var: IntVar| var.is(best[var.index()]);
        let mut keep = |how, candidates: &[IntVar], kept: &dyn Fn(IntVar) -> Literal| {
            let is_free = free(how, candidates, share, selector)?;
            let literals = candidates.iter().filter(|var| !is_free[var.index()]).map(|&var| kept(var)).collect_vec();
            Ok(Fixing::most(selector.shuffled(&literals)))
        };
        match self {
            Self::Values(how) => keep(how, &structure.decisions, &same_value),
            Self::Chosen(how) => {
                let chosen = structure.decisions.iter().copied().filter(|&var| best[var.index()] > domains.min(var));
                keep(how, &chosen.collect_vec(), &same_value)
            }
            Self::NoLater(how) => keep(how, &structure.starts, &|var| var.is_at_most(best[var.index()])),
            Self::Legs(how) => keep(how, &network.map_or(Vec::new(), |network| taken_legs(network, best)), &same_value),
            Self::Order(how) => kept_order(how, share, selector),
            Self::Arcs { near, reversible } => {
                let tour = &structure.tours[selector.rng.index(structure.tours.len())];
                kept_arcs(tour, near, reversible, share, selector)
            }
        }
    }
}

/// How many of `all` to free: two at least, since one alone can seldom move.
fn count(share: f64, all: usize) -> usize {
    ((share * all as f64) as usize).max(2).min(all)
}

/// By variable: whether it is in `vars`.
fn marked(vars: Vec<IntVar>, domains: &Domains) -> Vec<bool> {
    let mut marks = vec![false; domains.variable_count()];
    vars.into_iter().for_each(|var| marks[var.index()] = true);
    marks
}

/// By variable: whether it is selected.
fn free(
    how: Selection,
    candidates: &[IntVar],
    share: f64,
    selector: &mut Selector<'_>,
) -> Result<Vec<bool>, StopReason> {
    let count = count(share, candidates.len());
    let selected = if count == 0 { Vec::new() } else { selector.select(how, candidates, count)? };
    Ok(marked(selected, selector.domains))
}

fn kept_order(how: Selection, share: f64, selector: &mut Selector<'_>) -> Result<Fixing, StopReason> {
    let Selector { structure, best, .. } = *selector;
    let is_free = free(how, &structure.ordered, share, selector)?;
    selector.meter.spend(structure.precedences.len() as u64 / 8)?;
    // The tasks of a window change places only with each other; any other free task may go anywhere.
    let free_ends_to_drop = if how == Selection::Window { 2 } else { 1 };
    let kept = structure.precedences.iter().filter(|precedence| {
        precedence.condition.holds_for(best[precedence.condition.var.index()])
            && precedence.times.iter().filter(|var| is_free[var.index()]).count() < free_ends_to_drop
    });
    Ok(Fixing::all(kept.map(|precedence| precedence.condition).collect()))
}

/// The variables of the legs that the `best` solution takes, route by route.
fn taken_legs(network: &Network, best: &[i64]) -> Vec<IntVar> {
    let taken = || network.legs.iter().filter(|leg| leg.chosen.holds_for(best[leg.chosen.var.index()]));
    let onward: FxHashMap<_, _> = taken().filter(|leg| leg.from != network.depot).map(|leg| (leg.from, leg)).collect();
    let route = |first| std::iter::successors(Some(first), |leg: &&Leg| onward.get(&leg.to).copied());
    taken().filter(|leg| leg.from == network.depot).flat_map(route).map(|leg| leg.chosen.var).collect()
}

/// The nodes that a subcircuit skips are always free.
fn kept_arcs(
    tour: &Tour,
    near: bool,
    reversible: bool,
    share: f64,
    selector: &mut Selector<'_>,
) -> Result<Fixing, StopReason> {
    let (Selector { best, domains, .. }, vars, first) = (&*selector, &tour.successors.vars, tour.successors.first);
    let (next, domains) = (vars.iter().map(|var| (best[var.index()] - first) as usize).collect_vec(), *domains);
    let mut previous = vec![0; vars.len()];
    next.iter().enumerate().for_each(|(node, &after)| previous[after] = node);
    let is_free = if near {
        marked(selector.near(tour, &previous, count(share, vars.len())), domains)
    } else {
        let visited = || (0..vars.len()).filter(|&node| next[node] != node);
        let walk = std::iter::successors(visited().next(), |&node| next.get(node).copied()).take(visited().count());
        free(Selection::Segments, &walk.map(|node| vars[node]).collect_vec(), share, selector)?
    };
    let is_kept = |node: usize| !is_free[vars[node].index()] && next[node] != node;
    let name = |node: usize| first + node as i64;
    let kept = (0..vars.len()).filter(|&node| is_kept(node));
    if !reversible {
        let literals = kept.map(|node| vars[node].is(name(next[node]))).collect_vec();
        return Ok(Fixing::most(selector.shuffled(&literals)));
    }
    // A node within a stretch goes on to either of its neighbours, and the stretch is entered only at its ends.
    let is_inner = |node: usize| is_kept(node) && is_kept(previous[node]);
    let are_neighbours = |a: usize, b: usize| next[a] == b || next[b] == a;
    let arcs = (0..vars.len()).cartesian_product(0..vars.len());
    let lost = arcs.filter(|&(from, to)| (is_inner(from) || is_inner(to)) && !are_neighbours(from, to));
    Ok(Fixing::all(lost.map(|(from, to)| vars[from].is_not(name(to))).collect()))
}
