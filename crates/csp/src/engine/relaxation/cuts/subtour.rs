//! Rows against subtours: a tour takes fewer edges inside a proper set of nodes than the set has nodes.
//!
//! A point breaks such a row just if less than one whole edge leaves the set. A minimum cut from each node to node 0
//! finds the sets, and where the point falls into components, those are the cuts.
//!
//! Source: Dantzig, Fulkerson and Johnson, *Solution of a large-scale traveling-salesman problem* (1954).

use crate::engine::presolve::effort::Effort;
use crate::engine::presolve::flow::Network;
use crate::engine::relaxation::program::{Bounds, Row, Sum, Tour};
use search_support::StopReason;

/// The capacity of an edge that the point takes whole.
const WHOLE: f64 = (1 << 20) as f64;
/// A set from which more than this leaves is not worth a row.
const NEARLY_WHOLE: i64 = (0.98 * WHOLE) as i64;
const STEPS_PER_TERM: usize = 16;

/// The cuts, until they have `room` terms.
pub(in crate::engine::relaxation) fn subtour_cuts(
    tour: &Tour,
    root: &[Bounds],
    point: &[f64],
    mut room: usize,
    effort: &mut Effort<'_>,
) -> Result<Vec<Row>, StopReason> {
    let nodes = tour.successors.len();
    let mut network = Network::new(nodes);
    for (from, successors) in tour.successors.iter().enumerate() {
        effort.spend(successors.len())?;
        for successor in successors {
            let capacity = (successor.is_taken.value(point) * WHOLE) as i64;
            if capacity > 0 {
                network.connect(from, successor.node, capacity);
            }
        }
    }
    let (mut cuts, mut is_cut_off) = (Vec::new(), vec![false; nodes]);
    for node in 1..nodes {
        if is_cut_off[node] || room == 0 {
            continue;
        }
        let Some(set) = network.cut_below(NEARLY_WHOLE, node, 0, effort)? else { continue };
        set.iter().for_each(|&member| is_cut_off[member] = true);
        let cut = inside_smaller_side(tour, &set);
        effort.spend(nodes + STEPS_PER_TERM * cut.terms.len())?;
        room = room.saturating_sub(cut.terms.len());
        cuts.extend(Row::inequality(cut, root));
    }
    Ok(cuts)
}

/// The row of `set` or of the other nodes. Without a depot the two say the same, and the smaller is sparser.
fn inside_smaller_side(tour: &Tour, set: &[usize]) -> Sum {
    let takes_rest = !tour.has_depot && 2 * set.len() > tour.successors.len();
    let mut is_inside = vec![takes_rest; tour.successors.len()];
    set.iter().for_each(|&member| is_inside[member] = !takes_rest);
    let mut cut = Sum::constant(1);
    for (successors, _) in tour.successors.iter().zip(&is_inside).filter(|&(_, &is_inside)| is_inside) {
        cut.constant -= 1;
        successors.iter().filter(|edge| is_inside[edge.node]).for_each(|edge| cut.add_truth(edge.is_taken, 1));
    }
    cut
}
