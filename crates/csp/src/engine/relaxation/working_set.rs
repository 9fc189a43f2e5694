//! Keeps in the tableau only the rows that matter.
//!
//! Every row waits in a pool until a solution breaks it, and goes back there once it has been slack for long. A cut
//! is forgotten if it is of no use at the root, or newer ones need its room.
//!
//! Invariant: the active rows are those of the tableau, in its order.

use crate::engine::relaxation::program::{Bounds, OVERHEAD, Row};
use crate::engine::relaxation::simplex::factor::Entry;
use crate::engine::relaxation::simplex::tableau::Tableau;
use itertools::Itertools;
use std::ops::RangeInclusive;

const MOST_ACTIVE_ROWS: usize = 5000;
const ROWS_PER_ROUND: usize = 200;
/// A row that the point breaks by less is not worth adding.
const SMALLEST_VIOLATION: f64 = 1e-6;
/// The solves for which a row stays active though slack.
const LONGEST_IDLE: u32 = 40;
/// Removing rows costs a factorisation, so it waits for one in this many to be due.
const SHED_SHARE: usize = 8;

struct Member {
    row: Row,
    is_cut: bool,
    /// The solves since it was last tight.
    idle: u32,
}

pub(super) struct WorkingSet {
    pub tableau: Tableau,
    active: Vec<Member>,
    pool: Vec<Member>,
    /// The size that further cuts may have.
    room: usize,
}

fn in_floats(row: &Row) -> (Vec<Entry>, RangeInclusive<f64>) {
    let entries =
        row.terms.iter().map(|&(column, coefficient)| Entry { at: column.index(), value: coefficient as f64 });
    (entries.collect(), row.lower as f64..=row.upper as f64)
}

fn size(row: &Row) -> usize {
    OVERHEAD + row.terms.len()
}

impl WorkingSet {
    /// `room` limits both the cuts and the factor.
    pub fn new(rows: Vec<Row>, costs: &[f64], room: usize) -> Self {
        let pool = rows.into_iter().map(|row| Member { row, is_cut: false, idle: 0 }).collect();
        Self { tableau: Tableau::new(costs, room), active: Vec::new(), pool, room }
    }

    pub fn active_rows(&self) -> impl Iterator<Item = &Row> {
        self.active.iter().map(|member| &member.row)
    }

    /// The rows that came from the model, active or not.
    pub fn stated_rows(&self) -> impl Iterator<Item = &Row> {
        self.active.iter().chain(&self.pool).filter(|member| !member.is_cut).map(|member| &member.row)
    }

    /// The elementary steps of a look at the pool.
    pub fn pool_size(&self) -> usize {
        self.pool.iter().map(|member| size(&member.row)).sum()
    }

    fn activate(&mut self, member: Member) {
        let (entries, range) = in_floats(&member.row);
        self.tableau.add_row(entries, range);
        self.active.push(Member { idle: 0, ..member });
    }

    /// Activates the rows that `point` breaks most, and says whether there were any.
    pub fn activate_broken(&mut self, point: &[f64]) -> bool {
        let violations = self.pool.iter().map(|member| member.row.violation(point)).enumerate();
        let broken = violations.filter(|&(_, violation)| violation > SMALLEST_VIOLATION);
        let most = ROWS_PER_ROUND.max(self.active.len() / 2).min(MOST_ACTIVE_ROWS.saturating_sub(self.active.len()));
        let chosen = broken.sorted_by(|a, b| b.1.total_cmp(&a.1)).take(most).map(|(at, _)| at).sorted().collect_vec();
        for &at in chosen.iter().rev() {
            let member = self.pool.swap_remove(at);
            self.activate(member);
        }
        !chosen.is_empty()
    }

    /// Activates as many of `cuts` as there is room for, and says whether there were any.
    pub fn add_cuts(&mut self, cuts: Vec<Row>) -> bool {
        if cuts.iter().map(size).sum::<usize>() > self.room {
            self.forget_pooled_cuts();
        }
        let before = self.active.len();
        for row in cuts {
            if size(&row) <= self.room && self.active.len() < MOST_ACTIVE_ROWS {
                self.room -= size(&row);
                self.activate(Member { row, is_cut: true, idle: 0 });
            }
        }
        self.active.len() > before
    }

    /// After a solve: ages the rows that are slack.
    pub fn age(&mut self) {
        for (at, member) in self.active.iter_mut().enumerate() {
            let is_idle = self.tableau.is_slack(at) && !member.row.is_equation();
            member.idle = if is_idle { member.idle.saturating_add(1) } else { 0 };
        }
    }

    /// Returns the rows that have long been slack to the pool.
    pub fn shed_idle(&mut self) {
        let is_due = |member: &Member| member.idle > LONGEST_IDLE;
        if self.active.iter().filter(|member| is_due(member)).count() > self.active.len() / SHED_SHARE {
            self.deactivate(is_due);
        }
    }

    /// At the root: forgets the cuts that are in the pool, or have been slack for more than `solves`.
    pub fn forget_cuts(&mut self, solves: u32) {
        self.deactivate(|member| member.is_cut && member.idle > solves);
        self.forget_pooled_cuts();
    }

    fn forget_pooled_cuts(&mut self) {
        self.room += self.pool.iter().filter(|member| member.is_cut).map(|member| size(&member.row)).sum::<usize>();
        self.pool.retain(|member| !member.is_cut);
    }

    fn deactivate(&mut self, is_due: impl Fn(&Member) -> bool) {
        let is_kept = |(at, member): (usize, &Member)| !is_due(member) || !self.tableau.is_slack(at);
        let kept = self.active.iter().enumerate().map(is_kept).collect_vec();
        if kept.contains(&false) {
            self.tableau.retain_rows(&kept);
            for (member, is_kept) in std::mem::take(&mut self.active).into_iter().zip(kept) {
                if is_kept { self.active.push(member) } else { self.pool.push(member) }
            }
        }
    }

    /// Takes the columns that are fixed at the root out of every row.
    pub fn drop_fixed(&mut self, root: &[Bounds]) {
        for member in self.active.iter_mut().chain(&mut self.pool) {
            let before = size(&member.row);
            member.row.drop_fixed(root);
            self.room += if member.is_cut { before - size(&member.row) } else { 0 };
        }
        for (at, member) in self.active.iter().enumerate() {
            let (entries, range) = in_floats(&member.row);
            self.tableau.replace_row(at, entries, range);
        }
    }
}
