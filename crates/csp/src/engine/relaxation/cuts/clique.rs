//! Clique cuts: of items that conflict in pairs, perhaps in different rows, at most one is taken.

use crate::engine::presolve::at_most_one::{ConflictGraph, Statement};
use crate::engine::presolve::effort::Effort;
use crate::engine::relaxation::branching::fraction;
use crate::engine::relaxation::cuts::knapsack::Knapsack;
use crate::engine::relaxation::program::{Bounds, ColumnId, INTEGRALITY, Sum};
use itertools::Itertools;
use search_support::StopReason;

const MOST_CLIQUES: usize = 100;
/// A clique whose members total less at the point is not worth a row.
const SMALLEST_TOTAL: f64 = 1.01;

/// The heaviest binary items, as long as no two of them fit together. A statement says that a column is at its upper
/// bound.
pub(super) fn exclusive_items(knapsack: &Knapsack) -> Option<Vec<Statement>> {
    let pairs = knapsack.binary_items().tuple_windows().take_while(|(a, b)| a.weight + b.weight > knapsack.capacity);
    let count = Some(pairs.count() + 1).filter(|&count| count > 1)?;
    let items = knapsack.binary_items().take(count);
    Some(items.map(|item| Statement::new(item.column.index(), item.is_complemented)).collect())
}

/// Grows a clique from each side of each fractional column that is in no cut yet.
pub(super) fn clique_cuts(
    exclusive: Vec<Vec<Statement>>,
    root: &[Bounds],
    point: &[f64],
    effort: &mut Effort<'_>,
) -> Result<Vec<Sum>, StopReason> {
    let level = |statement: Statement| {
        let above = point[statement.fact()] - root[statement.fact()].lower as f64;
        if statement.is_negated() { 1.0 - above } else { above }
    };
    let mut graph = ConflictGraph::new(point.len(), exclusive);
    let (mut cuts, mut is_cut) = (Vec::new(), vec![false; 2 * point.len()]);
    let fractional = point.iter().positions(|&value| fraction(value).is_some());
    for seed in fractional.flat_map(|column| [false, true].map(|is_negated| Statement::new(column, is_negated))) {
        if cuts.len() == MOST_CLIQUES || effort.is_used_up() {
            break;
        }
        if is_cut[seed.index()] {
            continue;
        }
        let taken = graph.clique(seed, |other| level(other) - INTEGRALITY, effort)?;
        if taken.len() > 1 && taken.into_iter().map(level).sum::<f64>() >= SMALLEST_TOTAL {
            // Members that the point does not take make the cut stronger for later points.
            let clique = graph.clique(seed, |other| level(other) + 1.0, effort)?;
            clique.iter().for_each(|member| is_cut[member.index()] = true);
            cuts.push(at_most_one(&clique, root));
        }
    }
    Ok(cuts)
}

fn at_most_one(clique: &[Statement], root: &[Bounds]) -> Sum {
    let mut cut = Sum::constant(-1);
    for member in clique {
        let sign = if member.is_negated() { -1 } else { 1 };
        cut.add_shifted(ColumnId::new(member.fact()), root[member.fact()].lowering(sign), sign);
    }
    cut
}
