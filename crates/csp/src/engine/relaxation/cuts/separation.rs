//! One round of cuts at the root: tries each kind, and keeps the deepest that are not nearly parallel.

use crate::engine::presolve::effort::Effort;
use crate::engine::relaxation::branching::fraction;
use crate::engine::relaxation::cuts::clique::{clique_cuts, exclusive_items};
use crate::engine::relaxation::cuts::cover::cover_cuts;
use crate::engine::relaxation::cuts::knapsack::Knapsack;
use crate::engine::relaxation::cuts::rounding::{gomory_cut, row_cuts};
use crate::engine::relaxation::program::{Bounds, OVERHEAD, Row, Sum};
use crate::engine::relaxation::working_set::WorkingSet;
use itertools::Itertools;
use search_support::StopReason;

/// The least distance by which a cut must pass the point.
const SHALLOWEST: f64 = 2e-3;
const MOST_CUTS: usize = 200;
/// While single rows give so many cuts, the denser ones of the tableau can wait.
const ENOUGH_SPARSE_CUTS: usize = 20;
const MOST_GOMORY_ROWS: usize = 24;
/// A Gomory cut has at most this many terms, and a tenth of the columns. Denser ones slow every later pivot.
const GOMORY_TERMS: usize = 200;
/// Two cuts whose normals have a greater cosine say much the same.
const MOST_PARALLEL: f64 = 0.95;
const STEPS_PER_TERM: usize = 24;

/// A cut, and the distance by which it passes the point.
struct Candidate {
    row: Row,
    depth: f64,
}

struct Round<'a> {
    rows: &'a WorkingSet,
    root: &'a [Bounds],
    point: &'a [f64],
    candidates: Vec<Candidate>,
    /// The size that further candidates may have.
    room: usize,
}

/// Cuts that `point` breaks. It is the optimum of the tableau of `rows`, within the `root` bounds.
pub(in crate::engine::relaxation) fn separate(
    rows: &WorkingSet,
    root: &[Bounds],
    point: &[f64],
    room: usize,
    effort: &mut Effort<'_>,
) -> Result<Vec<Row>, StopReason> {
    let mut round = Round { rows, root, point, candidates: Vec::new(), room };
    round.try_stated_rows(effort)?;
    if round.candidates.len() < ENOUGH_SPARSE_CUTS {
        round.try_tableau_rows(effort)?;
    }
    round.selection(effort)
}

impl Round<'_> {
    fn offer(&mut self, cut: Sum) {
        let Some(row) = Row::inequality(cut, self.root) else { return };
        let (depth, size) = (row.violation(self.point), OVERHEAD + row.terms.len());
        if depth >= SHALLOWEST && size <= self.room {
            self.room -= size;
            self.candidates.push(Candidate { row, depth });
        }
    }

    fn try_stated_rows(&mut self, effort: &mut Effort<'_>) -> Result<(), StopReason> {
        let (rows, root, point) = (self.rows, self.root, self.point);
        let mut exclusive = Vec::new();
        for row in rows.stated_rows() {
            effort.spend(STEPS_PER_TERM * row.terms.len())?;
            let is_fractional = row.terms.iter().any(|(column, _)| fraction(point[column.index()]).is_some());
            // A row of unit coefficients is its own convex hull.
            let is_promising = is_fractional && row.terms.iter().any(|(_, coefficient)| coefficient.abs() > 1);
            let mut cuts: Vec<Sum> = Vec::new();
            for knapsack in Knapsack::sides(row, root, point) {
                exclusive.extend(exclusive_items(&knapsack));
                if is_promising {
                    cuts.extend(knapsack.implied_bounds().into_iter().chain(cover_cuts(&knapsack)));
                }
            }
            if is_promising {
                let signs = if row.is_equation() { &[1, -1][..] } else { &[1][..] };
                cuts.extend(signs.iter().flat_map(|&sign| row_cuts(&row.side(sign), root, point)));
            }
            effort.spend(STEPS_PER_TERM * cuts.iter().map(|cut| cut.terms.len()).sum::<usize>())?;
            cuts.into_iter().for_each(|cut| self.offer(cut));
        }
        clique_cuts(exclusive, root, point, effort)?.into_iter().for_each(|cut| self.offer(cut));
        Ok(())
    }

    /// Tries the basic columns that are nearest to one half.
    fn try_tableau_rows(&mut self, effort: &mut Effort<'_>) -> Result<(), StopReason> {
        let (rows, root, point) = (self.rows, self.root, self.point);
        let off_centre = point.iter().enumerate().filter_map(|(at, &value)| Some((at, (fraction(value)? - 0.5).abs())));
        for (column, _) in off_centre.sorted_by(|a, b| a.1.total_cmp(&b.1)).take(MOST_GOMORY_ROWS) {
            let Some(multipliers) = rows.tableau.multipliers_isolating(column) else { continue };
            let (cut, steps) = gomory_cut(rows.active_rows(), &multipliers, root, point);
            effort.spend(steps)?;
            let most_terms = GOMORY_TERMS + point.len() / 10;
            if let Some(cut) = cut.map(|cut| cut.simplified(root)).filter(|cut| cut.terms.len() <= most_terms) {
                self.offer(cut);
            }
            if effort.is_used_up() {
                break;
            }
        }
        Ok(())
    }

    fn selection(mut self, effort: &mut Effort<'_>) -> Result<Vec<Row>, StopReason> {
        self.candidates.sort_by(|a, b| b.depth.total_cmp(&a.depth));
        let mut chosen: Vec<Row> = Vec::new();
        // The unit normal of the candidate at hand, by column.
        let mut normal = vec![0.0; self.point.len()];
        for Candidate { row, .. } in self.candidates.into_iter().take(4 * MOST_CUTS) {
            effort.spend(2 * chosen.iter().map(|other| other.terms.len()).sum::<usize>())?;
            let length = row.length();
            row.terms.iter().for_each(|&(column, coefficient)| normal[column.index()] = coefficient as f64 / length);
            let is_new = chosen.iter().all(|other| other.activity(&normal) <= MOST_PARALLEL * other.length());
            row.terms.iter().for_each(|(column, _)| normal[column.index()] = 0.0);
            if is_new {
                chosen.push(row);
            }
            if chosen.len() == MOST_CUTS {
                break;
            }
        }
        Ok(chosen)
    }
}
