//! Lists the values that variables take in the solutions that some assumptions leave.
//!
//! It walks up each domain, and asks for a solution anywhere in the next stretch of values that no solution has shown.
//! A refusal rules out the whole stretch, and a solution shows a value of every variable. So the number of questions
//! follows the number of possible values, and not the width of the domain.
//!
//! Invariant: below a variable's cursor, the values that were seen are exactly those that are possible.

use crate::engine::search::configurator::oracle::Oracle;
use crate::model::domain::Domain;
use crate::model::solution::Solution;
use crate::model::variable::{IntVar, Literal};
use search_support::meter::Meter;
use search_support::{Outcome, StopReason};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// The first node of a variable's set, and its domains in the answer.
const BYTES_PER_VARIABLE: usize = 320;
/// A value in that set, and in those domains while they are made.
const BYTES_PER_VALUE: usize = 128;

/// What was known of one variable when
/// [`Configurator::possible_values_with`](crate::Configurator::possible_values_with) stopped. A value that is in
/// neither set is in no solution.
///
/// ```
/// use csp::{Budget, Configurator, Model, Outcome};
///
/// let mut model = Model::new();
/// let length = model.int_var(1..=1_000_000);
/// let budget = Budget::default().with_work_limit(1000);
/// let outcome = Configurator::new(model).possible_values_with(&[length], &[], &budget)?;
/// let Outcome::Stopped { partial, .. } = outcome else { panic!("a million values take longer") };
/// assert_eq!(partial[0].possible.size() + partial[0].undecided.size(), 1_000_000);
/// # Ok::<(), csp::ModelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KnownValues {
    /// Each of these is in a solution.
    pub possible: Domain,
    /// Each of these may or may not be.
    pub undecided: Domain,
}

/// The walk up one variable's domain.
struct Walk {
    var: IntVar,
    domain: Domain,
    seen: BTreeSet<i64>,
    /// `None` once it has passed the last value.
    cursor: Option<i64>,
}

impl Walk {
    fn new(var: IntVar, domain: &Domain) -> Self {
        Self { var, domain: domain.clone(), seen: BTreeSet::new(), cursor: domain.first_from(i64::MIN) }
    }

    fn pass(&mut self, value: i64) {
        self.cursor = value.checked_add(1).and_then(|next| self.domain.first_from(next));
    }

    /// From the first value that is undecided, up to the next that was seen.
    fn next_stretch(&mut self) -> Option<RangeInclusive<i64>> {
        while let Some(value) = self.cursor.filter(|value| self.seen.contains(value)) {
            self.pass(value);
        }
        let first = self.cursor?;
        Some(first..=self.seen.range(first..).next().map_or(i64::MAX, |seen| seen - 1))
    }

    fn possible(&self) -> Domain {
        self.seen.iter().copied().collect()
    }

    fn known(&self) -> KnownValues {
        let possible = self.possible();
        let ahead = Domain::from_ranges(self.cursor.map(|cursor| cursor..=i64::MAX));
        KnownValues { undecided: self.domain.intersection(&ahead).intersection(&possible.complement()), possible }
    }
}

pub(super) fn possible_values(
    oracle: &mut Oracle,
    vars: &[IntVar],
    assumptions: &[Literal],
    meter: &mut Meter,
) -> Outcome<Vec<Domain>, Vec<KnownValues>> {
    oracle.held += vars.len() * BYTES_PER_VARIABLE;
    let mut walks: Vec<_> = vars.iter().map(|&var| Walk::new(var, &oracle.model.domains[var.index()])).collect();
    match walk_all(oracle, &mut walks, assumptions, meter) {
        Ok(true) => Outcome::Found(walks.iter().map(Walk::possible).collect()),
        Ok(false) => Outcome::Impossible,
        Err(reason) => Outcome::Stopped { reason, partial: walks.iter().map(Walk::known).collect() },
    }
}

/// Says whether the assumptions leave any solution.
fn walk_all(
    oracle: &mut Oracle,
    walks: &mut [Walk],
    assumptions: &[Literal],
    meter: &mut Meter,
) -> Result<bool, StopReason> {
    let Some(first) = oracle.solve(assumptions, meter)? else { return Ok(false) };
    let mut held = oracle.held;
    for solution in oracle.recall(assumptions).chain([&first]) {
        note(solution, walks, &mut held, meter)?;
    }
    oracle.held = held;
    for index in 0..walks.len() {
        let var = walks[index].var;
        while let Some(stretch) = walks[index].next_stretch() {
            let within = [var.is_at_least(*stretch.start()), var.is_at_most(*stretch.end())];
            match oracle.solve(&[assumptions, &within[..]].concat(), meter)? {
                Some(solution) => note(&solution, walks, &mut oracle.held, meter)?,
                None => walks[index].pass(*stretch.end()),
            }
        }
    }
    Ok(true)
}

/// Marks the values of `solution` as seen, and adds what that takes to `held`.
fn note(solution: &Solution, walks: &mut [Walk], held: &mut usize, meter: &mut Meter) -> Result<(), StopReason> {
    meter.spend(walks.len() as u64 / 4)?;
    for walk in walks {
        if walk.seen.insert(solution.values[walk.var.index()]) {
            *held += BYTES_PER_VALUE;
        }
    }
    meter.check_memory(*held)
}
