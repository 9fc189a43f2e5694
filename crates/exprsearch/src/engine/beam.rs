//! A quick, inexact way to come near a target, for a search that was stopped before it had anything better.
//!
//! It is a beam search over chains: the numbers are taken in one at a time, and only the running values that are
//! nearest to the target are kept.

use crate::model::expr::{Expr, Node};
use crate::model::number::Number;
use crate::model::op::Op;
use crate::model::puzzle::Puzzle;
use crate::model::rules::Rules;
use itertools::Itertools;

const BEAM_WIDTH: usize = 48;
/// Longer values would make this slow, and it runs after the budget is spent.
const MAX_BEAM_BITS: u64 = 128;

/// The numbers so far, combined from left to right.
#[derive(Clone)]
struct Candidate {
    value: Number,
    expr: Expr,
}

/// An expression that keeps the rules and comes near to `target`, if one turns up.
pub(super) fn beam_search(puzzle: &Puzzle, target: &Number) -> Option<Expr> {
    let Puzzle { rules, numbers } = puzzle;
    if numbers.len() > Puzzle::MAX_NUMBERS || numbers.iter().chain([target]).any(|n| n.bits() > MAX_BEAM_BITS) {
        return None;
    }
    let mut numbers = numbers.iter().collect_vec();
    if !rules.ordered {
        numbers.sort_unstable_by(|a, b| b.cmp(a));
    }
    let mut beam: Vec<Candidate> = Vec::new();
    for (place, number) in numbers.into_iter().enumerate() {
        let mut next = if rules.subsets { beam.clone() } else { Vec::new() };
        if let Ok(value) = rules.admit(number.clone()) {
            let leaf = Candidate { expr: Expr::new(Node::Number(value.clone())), value };
            for chain in &beam {
                let ops = rules.ops().filter(|&op| op != Op::Pow);
                next.extend(ops.filter_map(|op| extended(chain, op, &leaf, rules)));
            }
            if place == 0 || rules.subsets {
                next.push(leaf);
            }
        }
        next.sort_by_cached_key(|chain| (chain.value.minus(target).abs(), chain.value.clone()));
        next.dedup_by(|a, b| a.value == b.value);
        next.truncate(BEAM_WIDTH);
        beam = next;
    }
    beam.into_iter().next().map(|chain| chain.expr)
}

fn extended(chain: &Candidate, op: Op, leaf: &Candidate, rules: &Rules) -> Option<Candidate> {
    let value = op.apply(&chain.value, &leaf.value, rules.search_bits.min(MAX_BEAM_BITS)).ok()?;
    let value = rules.admit(value).ok()?;
    Some(Candidate { value, expr: Expr::new(Node::Binary(op, chain.expr.clone(), leaf.expr.clone())) })
}
