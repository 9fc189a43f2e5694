//! The store, and the trail that undoes its changes.
//!
//! Every change goes on the trail, which serves both to undo it and to tell the engine whom to wake. Only a learning
//! search also keeps a [`History`] of why each change was made.
//!
//! Invariant: no domain is empty. A change that would empty one is noted as a failure, and not made.

use crate::model::domain::Domain;
use crate::model::memory::growing_bytes;
use crate::model::store::allowance::Allowance;
use crate::model::store::domains::Domains;
use crate::model::store::explanation::Explanation;
use crate::model::store::history::{History, Reason};
use crate::model::variable::{IntVar, Literal, Relation};
use search_support::meter::Meter;
use std::ops::Deref;

/// The elementary steps of adding one range of a domain.
const STEPS_PER_RANGE: usize = 8;
/// Reserved beyond those asked for, for the few that most filters make without asking.
const SPARE_CELLS: usize = 64;
/// What the searches keep for each level, beside the store's own entry, as a multiple of that entry.
const ENTRIES_PER_LEVEL: usize = 4;

/// The current domains hold no solution. Pass it on with `?`, and the search backtracks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the domains hold no solution")]
pub struct Conflict;

/// [`Domains`] that a propagator or an inference method may narrow. The search undoes the changes when it backtracks.
///
/// A change that would empty a domain is not made, and returns [`Conflict`].
///
/// A [`Propagator`](crate::Propagator) and the methods of a [`Waterfall`](crate::Waterfall) are given one. It
/// dereferences to its domains.
///
/// ```
/// use csp::{Budget, Model, Store, Waterfall};
///
/// let mut model = Model::new();
/// let x = model.int_var(1..=5);
/// let prune = Waterfall::new().then(move |store: &mut Store| {
///     store.set_min(x, 2)?;
///     store.remove(x, 4)
/// });
/// assert_eq!(model.solver().with_waterfall(prune).count_with(&Budget::default()).exact(), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Store {
    domains: Domains,
    pub(crate) trail: Vec<Change>,
    cells: Vec<u64>,
    cell_trail: Vec<(Cell, u64)>,
    /// The lengths of the two trails when each level began.
    levels: Vec<(usize, usize)>,
    pub(crate) history: Option<Box<History>>,
    /// Why the changes now being made are right.
    pub(crate) reason: Reason,
    pub(crate) failure: Option<Failure>,
    pub(super) allowance: Allowance,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub var: IntVar,
    pub kind: ChangeKind,
    /// Whether it left a single value.
    pub fixes: bool,
    /// The bound before and after; for a hole, both are its value.
    pub old: i64,
    pub new: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ChangeKind {
    Min,
    Max,
    Hole,
}

/// `reason` implies `literal`, which is false; or, without a literal, `reason` is contradictory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Failure {
    pub literal: Option<Literal>,
    pub reason: Reason,
}

/// A number of a filter's own that backtracking restores.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell(u32);

impl Cell {
    /// Among cells that were made together, the one `count` places on.
    #[inline]
    pub fn plus(self, count: usize) -> Self {
        Self(self.0 + count as u32)
    }
}

impl Deref for Store {
    type Target = Domains;

    #[inline]
    fn deref(&self) -> &Domains {
        &self.domains
    }
}

impl Store {
    /// Removes the values below `min`.
    ///
    /// # Errors
    /// [`Conflict`] if no value would be left.
    #[inline]
    pub fn set_min(&mut self, var: IntVar, min: i64) -> Result<(), Conflict> {
        if min <= self.min(var) { Ok(()) } else { self.raise(var, min) }
    }

    /// Removes the values above `max`.
    ///
    /// # Errors
    /// [`Conflict`] if no value would be left.
    #[inline]
    pub fn set_max(&mut self, var: IntVar, max: i64) -> Result<(), Conflict> {
        if max >= self.max(var) { Ok(()) } else { self.lower(var, max) }
    }

    /// Removes `value`.
    ///
    /// # Errors
    /// [`Conflict`] if no value would be left.
    #[inline]
    pub fn remove(&mut self, var: IntVar, value: i64) -> Result<(), Conflict> {
        if self.contains(var, value) { self.remove_member(var, value) } else { Ok(()) }
    }

    /// Removes every value but `value`.
    ///
    /// # Errors
    /// [`Conflict`] if no value would be left.
    pub fn assign(&mut self, var: IntVar, value: i64) -> Result<(), Conflict> {
        if !self.contains(var, value) {
            return Err(self.fail(Some(var.is(value))));
        }
        let old = self.bounds(var);
        if value > old.0 {
            self.move_min(var, value);
        }
        if value < old.1 {
            self.move_max(var, value);
        }
        if old.0 < old.1 {
            self.record(var.is(value), old);
        }
        Ok(())
    }

    /// Removes the values for which `literal` is false.
    ///
    /// # Errors
    /// [`Conflict`] if no value would be left.
    #[inline]
    pub fn enforce(&mut self, literal: Literal) -> Result<(), Conflict> {
        let Literal { var, relation, value } = literal;
        match relation {
            Relation::AtLeast => self.set_min(var, value),
            Relation::LessThan if value == i64::MIN => Err(self.fail(Some(literal))),
            Relation::LessThan => self.set_max(var, value - 1),
            Relation::Equal => self.assign(var, value),
            Relation::NotEqual => self.remove(var, value),
        }
    }

    fn raise(&mut self, var: IntVar, min: i64) -> Result<(), Conflict> {
        let old = self.bounds(var);
        if min > old.1 {
            return Err(self.fail(Some(var.is_at_least(min))));
        }
        self.move_min(var, self.first_from(var, min));
        self.record(var.is_at_least(min), old);
        Ok(())
    }

    fn lower(&mut self, var: IntVar, max: i64) -> Result<(), Conflict> {
        let old = self.bounds(var);
        if max < old.0 {
            return Err(self.fail(Some(var.is_at_most(max))));
        }
        self.move_max(var, self.last_up_to(var, max));
        self.record(var.is_at_most(max), old);
        Ok(())
    }

    fn remove_member(&mut self, var: IntVar, value: i64) -> Result<(), Conflict> {
        let old = self.bounds(var);
        match (value == old.0, value == old.1) {
            (true, true) => return Err(self.fail(Some(var.is_not(value)))),
            (true, false) => self.move_min(var, self.first_from(var, value + 1)),
            (false, true) => self.move_max(var, self.last_up_to(var, value - 1)),
            (false, false) => {
                self.domains.toggle(var, value);
                self.trail.push(Change { var, kind: ChangeKind::Hole, fixes: false, old: value, new: value });
            }
        }
        self.record(var.is_not(value), old);
        Ok(())
    }

    #[inline]
    fn move_min(&mut self, var: IntVar, new: i64) {
        let (old, max) = self.bounds(var);
        self.domains.write_min(var, new);
        self.trail.push(Change { var, kind: ChangeKind::Min, fixes: new == max, old, new });
    }

    #[inline]
    fn move_max(&mut self, var: IntVar, new: i64) {
        let (min, old) = self.bounds(var);
        self.domains.write_max(var, new);
        self.trail.push(Change { var, kind: ChangeKind::Max, fixes: new == min, old, new });
    }

    #[inline]
    fn record(&mut self, literal: Literal, old: (i64, i64)) {
        if let Some(history) = &mut self.history {
            history.record(literal, self.reason, old, self.domains.bounds(literal.var));
        }
    }
}

/// The engine's side of the store.
impl Store {
    /// `held` is the memory that the search holds already.
    pub(crate) fn new(meter: Meter, held: usize) -> Self {
        Self {
            domains: Domains::new(),
            trail: Vec::new(),
            cells: Vec::new(),
            cell_trail: Vec::new(),
            levels: Vec::new(),
            history: None,
            reason: Reason::Decision,
            failure: None,
            allowance: Allowance::new(meter, held),
        }
    }

    pub(crate) fn add_variable(&mut self, domain: &Domain) -> Result<IntVar, Conflict> {
        self.pace(domain.range_count() * STEPS_PER_RANGE)?;
        self.make_room(self.domains.bytes_to_grow(domain))?;
        self.domains.push(domain).ok_or(Conflict)
    }

    /// Starts to keep reasons. No variable may be added afterwards.
    pub(crate) fn keep_history(&mut self) -> Result<(), Conflict> {
        self.make_room(self.domains.bytes())?;
        self.history = Some(Box::new(History::new(&self.domains, self.allowance.memory_limit())));
        Ok(())
    }

    /// Makes sure of room for `count` more cells, without the waste of doubling a large table for a few.
    pub(crate) fn reserve_cells(&mut self, count: usize) -> Result<(), Conflict> {
        if count > self.cells.capacity() - self.cells.len() {
            let added = count.saturating_add(self.cells.len() / 4 + SPARE_CELLS);
            self.make_room(added.saturating_add(self.cells.len()).saturating_mul(size_of::<u64>()))?;
            self.cells.reserve_exact(added);
        }
        Ok(())
    }

    /// Makes a cell for each value, and returns the first.
    pub(crate) fn add_cells(&mut self, values: impl IntoIterator<Item = u64>) -> Cell {
        let first = Cell(self.cells.len() as u32);
        self.cells.extend(values);
        first
    }

    #[inline]
    pub(crate) fn read(&self, cell: Cell) -> u64 {
        self.cells[cell.0 as usize]
    }

    #[inline]
    pub(crate) fn write(&mut self, cell: Cell, value: u64) {
        let old = std::mem::replace(&mut self.cells[cell.0 as usize], value);
        if old != value {
            self.cell_trail.push((cell, old));
        }
    }

    /// Enforces `literal`. A learning search calls `why` at once for the reason; any other never does.
    #[inline]
    pub(crate) fn enforce_because(
        &mut self,
        literal: Literal,
        why: impl FnOnce(&mut Explanation<'_>),
    ) -> Result<(), Conflict> {
        if self.history.is_none() {
            return self.enforce(literal);
        }
        if self.is_true(literal) {
            return Ok(());
        }
        let usual = self.list_reason(why);
        let result = self.enforce(literal);
        self.reason = usual;
        result
    }

    /// Enforces literals that have one reason in common.
    pub(crate) fn enforce_all_because(
        &mut self,
        mut literals: impl Iterator<Item = Literal>,
        why: impl FnOnce(&mut Explanation<'_>),
    ) -> Result<(), Conflict> {
        let Some(first) = literals.find(|&literal| !self.is_true(literal)) else { return Ok(()) };
        let usual = self.list_reason(why);
        let result = [first].into_iter().chain(literals).try_for_each(|literal| {
            self.pace(1)?;
            self.enforce(literal)
        });
        self.reason = usual;
        result
    }

    /// Fails for the reason that `why` gives.
    #[inline]
    pub(crate) fn fail_because(&mut self, why: impl FnOnce(&mut Explanation<'_>)) -> Conflict {
        self.list_reason(why);
        self.fail(None)
    }

    /// Makes what `why` says the current reason, and returns the one before.
    fn list_reason(&mut self, why: impl FnOnce(&mut Explanation<'_>)) -> Reason {
        let usual = self.reason;
        if let Some(history) = &mut self.history {
            self.reason = history.list(&self.domains, why);
        }
        usual
    }

    /// Notes a failure for the current reason, unless an earlier one is noted.
    pub(crate) fn fail(&mut self, literal: Option<Literal>) -> Conflict {
        self.failure.get_or_insert(Failure { literal, reason: self.reason });
        Conflict
    }

    /// The number of decisions in force.
    #[inline]
    pub(crate) fn level(&self) -> usize {
        self.levels.len()
    }

    pub(crate) fn push_level(&mut self) {
        self.levels.push((self.trail.len(), self.cell_trail.len()));
        if let Some(history) = &mut self.history {
            history.push_level(&self.domains);
        }
    }

    /// The changes made after `level`.
    pub(crate) fn changes_after(&self, level: usize) -> &[Change] {
        self.levels.get(level).map_or(&[], |&(start, _)| &self.trail[start..])
    }

    /// The bounds of `var` at level 0.
    pub(crate) fn root_bounds(&self, var: IntVar) -> (i64, i64) {
        let first = |kind| self.changes_after(0).iter().find(|change| change.var == var && change.kind == kind);
        (
            first(ChangeKind::Min).map_or(self.min(var), |change| change.old),
            first(ChangeKind::Max).map_or(self.max(var), |change| change.old),
        )
    }

    /// Undoes all that was done after `level`.
    pub(crate) fn backtrack(&mut self, level: usize) {
        self.failure = None;
        let Some(&(changes, writes)) = self.levels.get(level) else { return };
        self.levels.truncate(level);
        for Change { var, kind, old, .. } in self.trail.drain(changes..).rev() {
            match kind {
                ChangeKind::Min => self.domains.write_min(var, old),
                ChangeKind::Max => self.domains.write_max(var, old),
                ChangeKind::Hole => self.domains.toggle(var, old),
            }
        }
        for (cell, old) in self.cell_trail.drain(writes..).rev() {
            self.cells[cell.0 as usize] = old;
        }
        if let Some(history) = &mut self.history {
            history.backtrack(level);
        }
    }

    /// Empties the trails at level 0, where nothing is ever undone.
    pub(crate) fn forget_trail(&mut self) {
        self.trail.clear();
        self.cell_trail.clear();
    }

    pub(super) fn own_bytes(&self) -> usize {
        self.domains.bytes()
            + growing_bytes(&self.trail)
            + growing_bytes(&self.cell_trail)
            + growing_bytes(&self.levels) * ENTRIES_PER_LEVEL
            + self.cells.capacity() * size_of::<u64>()
            + self.history.as_ref().map_or(0, |history| history.bytes())
    }
}
