//! Refutes a model that asks for more true literals than it has room for, such as ten shifts for nine nurses.
//!
//! Clause learning takes exponential time over such a model. Here sums and clauses become counts of literals, and the
//! counts are sorted into families within which none overlap. The least counts of one family must then flow, through
//! the literals, into the greatest counts of another.
//!
//! Invariant: every solution gives such a flow, so there is no solution if there is no flow.
//!
//! Source: Hall, *On representatives of subsets* (1935).

use crate::engine::filters::infinity::is_finite;
use crate::engine::presolve::aliases::{Aliases, is_binary, is_positive};
use crate::engine::presolve::at_most_one::{ConflictGraph, Statement};
use crate::engine::presolve::effort::Effort;
use crate::engine::presolve::flow::Network;
use crate::model::expr::{Comparison, Guard, Sign};
use crate::model::problem::Model;
use crate::model::rule::Rule;
use crate::model::store::domains::Domains;
use crate::model::variable::Literal;
use itertools::Itertools;
use num_integer::Integer;
use rustc_hash::FxHashMap;
use search_support::StopReason;

/// A roster has about three: the cover of each shift, each person's day, and each person's total.
const MOST_FAMILIES: usize = 4;
const STEPS_PER_LITERAL: usize = 16;

/// Between `least` and `most` of the members are true.
struct Count {
    members: Vec<Statement>,
    least: i64,
    most: i64,
}

impl Count {
    /// The same count, with the members negated if most are negations, so that counts of the same facts meet.
    fn mostly_positive(self) -> Self {
        if 2 * self.members.iter().filter(|member| member.is_negated()).count() <= self.members.len() {
            return self;
        }
        let all = self.members.len() as i64;
        Self {
            members: self.members.iter().map(|&member| !member).collect(),
            least: all - self.most,
            most: all - self.least,
        }
    }
}

/// Whether counting shows that `model` has no solution within `root`.
pub(super) fn is_refuted(model: &Model, root: &Domains, effort: &mut Effort<'_>) -> Result<bool, StopReason> {
    let mut reader =
        Reader { root, aliases: Aliases::new(model, root), facts: FxHashMap::default(), counts: Vec::new() };
    for constraint in &model.constraints {
        match &constraint.0 {
            Rule::Linear(comparison, Guard::Always) if comparison.sign != Sign::NonZero => reader.sum(comparison),
            Rule::Clause(literals) => reader.count(literals, 1, literals.len() as i128),
            Rule::AtMostOne(literals) => reader.count(literals, 0, 1),
            Rule::ExactlyOne(literals) => reader.count(literals, 1, 1),
            _ => continue,
        }
        effort.spend(STEPS_PER_LITERAL * constraint.0.width())?;
    }
    let facts = reader.facts.len();
    let families = families(with_merged_pairs(reader.counts, facts, effort)?, facts);
    for pair in families.iter().permutations(2) {
        if pair[0].overflows(pair[1], effort)? {
            return Ok(true);
        }
    }
    Ok(false)
}

struct Reader<'a> {
    root: &'a Domains,
    aliases: Aliases,
    /// The numbers of positive literals.
    facts: FxHashMap<Literal, usize>,
    counts: Vec<Count>,
}

impl Reader<'_> {
    /// Counts the binary variables that have the first one's weight. The other terms are taken at their bounds.
    fn sum(&mut self, Comparison { expr, sign }: &Comparison) {
        let root = self.root;
        let Some(&(_, weight)) = expr.terms.iter().find(|&&(var, _)| is_binary(var, root)) else { return };
        if !expr.terms.iter().all(|&(var, _)| is_finite(var, root)) {
            return;
        }
        let (mut literals, mut least_rest, mut most_rest) = (Vec::new(), expr.constant, expr.constant);
        for &(var, coefficient) in &expr.terms {
            let [at_min, at_max] = [root.min(var), root.max(var)].map(|end| i128::from(end) * i128::from(coefficient));
            least_rest += at_min.min(at_max);
            if is_binary(var, root) && coefficient.abs() == weight.abs() {
                let greater = var.is_at_least(root.max(var));
                literals.push(if coefficient > 0 { greater } else { !greater });
                most_rest += at_min.min(at_max);
            } else {
                most_rest += at_min.max(at_max);
            }
        }
        let weight = i128::from(weight.abs());
        let least = if *sign == Sign::Zero { Integer::div_ceil(&-most_rest, &weight) } else { 0 };
        self.count(&literals, least, (-least_rest).div_euclid(weight));
    }

    fn count(&mut self, literals: &[Literal], least: i128, most: i128) {
        let (mut members, mut already) = (Vec::new(), 0i128);
        for &literal in literals {
            let literal = self.aliases.resolved(literal, self.root);
            if self.root.is_true(literal) {
                already += 1;
            } else if !self.root.is_false(literal) {
                members.push(self.statement(literal));
            }
        }
        members.sort_unstable();
        let all = members.len() as i64;
        let [least, most] = [least, most].map(|bound| (bound - already).clamp(0, all.into()) as i64);
        let is_distinct = members.is_sorted_by(|a, b| a < b);
        if is_distinct && all >= 2 && (least > 0 || most < all) {
            self.counts.push(Count { members, least, most }.mostly_positive());
        }
    }

    fn statement(&mut self, literal: Literal) -> Statement {
        let (next, positive) = (self.facts.len(), if is_positive(literal) { literal } else { !literal });
        Statement::new(*self.facts.entry(positive).or_insert(next), !is_positive(literal))
    }
}

/// Replaces the counts that only say "not both" with the cliques that they form.
fn with_merged_pairs(counts: Vec<Count>, facts: usize, effort: &mut Effort<'_>) -> Result<Vec<Count>, StopReason> {
    let is_pair = |count: &Count| count.members.len() == 2 && count.least == 0 && count.most == 1;
    let (pairs, mut counts): (Vec<_>, Vec<_>) = counts.into_iter().partition(is_pair);
    // Other clauses of two literals say little, and would fill the families.
    counts.retain(|count: &Count| count.members.len() > 2 || count.least == count.most);
    if !pairs.is_empty() && counts.iter().any(|count| count.least > 0) {
        let graph = ConflictGraph::new(facts, pairs.into_iter().map(|pair| pair.members).collect());
        counts.extend(graph.merged_pairs(effort)?.into_iter().map(|members| Count { members, least: 0, most: 1 }));
    }
    Ok(counts)
}

/// Counts that have no member in common.
struct Family {
    counts: Vec<Count>,
    /// By statement: the count that it is in.
    owners: Vec<Option<u32>>,
}

/// Each count joins the first family that it does not overlap.
fn families(counts: Vec<Count>, facts: usize) -> Vec<Family> {
    let mut families: Vec<Family> = Vec::new();
    for count in counts {
        let admits = |family: &Family| count.members.iter().all(|member| family.owners[member.index()].is_none());
        let place = families.iter().position(admits).unwrap_or(families.len());
        if place == families.len() && place < MOST_FAMILIES {
            families.push(Family { counts: Vec::new(), owners: vec![None; 2 * facts] });
        }
        if let Some(family) = families.get_mut(place) {
            count.members.iter().for_each(|member| family.owners[member.index()] = Some(family.counts.len() as u32));
            family.counts.push(count);
        }
    }
    families
}

impl Family {
    /// Whether its counts ask for more than those of `limits` allow.
    fn overflows(&self, limits: &Self, effort: &mut Effort<'_>) -> Result<bool, StopReason> {
        let demand = self.counts.iter().map(|count| count.least).sum::<i64>();
        if demand == 0 || effort.is_used_up() {
            return Ok(false);
        }
        let first_limit = self.counts.len();
        let source = first_limit + limits.counts.len();
        let sink = source + 1;
        let mut network = Network::new(sink + 1);
        for (node, count) in self.counts.iter().enumerate().filter(|(_, count)| count.least > 0) {
            effort.spend(STEPS_PER_LITERAL * count.members.len())?;
            network.connect(source, node, count.least);
            for member in &count.members {
                network.connect(node, limits.owners[member.index()].map_or(sink, |at| first_limit + at as usize), 1);
            }
        }
        (first_limit..).zip(&limits.counts).for_each(|(node, count)| network.connect(node, sink, count.most));
        Ok(network.cut_below(demand, source, sink, effort)?.is_some())
    }
}
