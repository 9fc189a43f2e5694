//! Bounds variables that no single constraint bounds, as in `x + y ≤ 10, x - y ≤ 2`.
//!
//! The equations are solved first. Then, for each variable, every other unknown is eliminated by adding up each pair
//! of inequalities in which it has opposite signs. Each sum is rounded, as the unknowns are integers.
//!
//! Invariant: every inequality holds for all integer solutions, so any may be dropped to keep the system small.
//!
//! Source: Fourier–Motzkin elimination, with the rounding of Pugh, *The Omega test* (1991).

use crate::engine::filters::infinity::{INFINITY, finite};
use crate::engine::presolve::effort::Effort;
use crate::engine::presolve::equations::Equations;
use crate::engine::presolve::form::{Form, Unknown};
use crate::model::domain::Domain;
use crate::model::expr::{Guard, Sign};
use crate::model::problem::Model;
use crate::model::rule::Rule;
use itertools::{Itertools, iproduct};
use search_support::StopReason;
use search_support::meter::Meter;
use std::collections::BTreeMap;

/// A larger system is left to propagation.
const MOST_TERMS: usize = 512;
const MOST_NEW_INEQUALITIES: usize = 128;
const STEPS: u64 = 1 << 17;
const STEPS_PER_TERM: usize = 8;
/// Stands for the variable whose bounds are wanted.
const TARGET: Unknown = Unknown(usize::MAX);

/// Narrows the `domains` that lack a bound by the model's linear constraints, and says whether a solution may be left.
/// The ends of `i64` stand for infinity.
pub(crate) fn narrow_unbounded(model: &Model, domains: &mut [Domain], meter: &mut Meter) -> Result<bool, StopReason> {
    meter.spend(model.constraints.len() as u64 / 4)?;
    let Some(System { equations, mut inequalities, unknowns }) = System::new(model, domains) else { return Ok(true) };
    let effort = &mut Effort::new(meter, STEPS);
    let targets = unknowns.iter().copied().filter(|unknown| lacks_bound(&domains[unknown.0])).collect_vec();
    inequalities.extend(unknowns.iter().flat_map(|&unknown| bounds_as_forms(unknown, &domains[unknown.0])));

    let values = targets.iter().map(|&target| Form::single(target, 1, 0));
    let mut equations = Equations { unsolved: equations, passengers: values.chain(inequalities).map(Some).collect() };
    if !equations.solve(effort)? {
        return Ok(false);
    }
    let inequalities = equations.passengers.split_off(targets.len()).into_iter().flatten().collect_vec();
    for (target, value) in targets.into_iter().zip(equations.passengers) {
        let Some(difference) = value.and_then(|value| value.combined(1, &Form::single(TARGET, 1, 0), -1)) else {
            continue;
        };
        let system = inequalities.iter().cloned().chain([difference.negated(), difference]).collect();
        if !projected(system, effort)?.iter().all(|inequality| impose(inequality, &mut domains[target.0])) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The linear constraints that have a variable without a bound.
struct System {
    equations: Vec<Form>,
    /// Each is at most 0.
    inequalities: Vec<Form>,
    unknowns: Vec<Unknown>,
}

impl System {
    /// `None` if it is too large, or too small to say more than propagation does.
    fn new(model: &Model, domains: &[Domain]) -> Option<Self> {
        let (mut equations, mut inequalities, mut terms) = (Vec::new(), Vec::new(), 0);
        for constraint in &model.constraints {
            let Rule::Linear(comparison, Guard::Always) = &constraint.0 else { continue };
            let is_open = comparison.expr.terms.iter().any(|(var, _)| lacks_bound(&domains[var.index()]));
            if is_open && comparison.sign != Sign::NonZero {
                terms += comparison.expr.terms.len();
                if terms > MOST_TERMS {
                    return None;
                }
                let forms: &mut Vec<Form> =
                    if comparison.sign == Sign::Zero { &mut equations } else { &mut inequalities };
                forms.extend(Form::of(&comparison.expr, domains));
            }
        }
        let mentions = equations.iter().chain(&inequalities).flat_map(|form| &form.terms);
        let unknowns = mentions.map(|&(unknown, _)| unknown).sorted().dedup().collect();
        (equations.len() + inequalities.len() > 1).then_some(Self { equations, inequalities, unknowns })
    }
}

fn lacks_bound(domain: &Domain) -> bool {
    domain.bounds().is_some_and(|(min, max)| finite(min, false).and(finite(max, true)).is_none())
}

fn bounds_as_forms(unknown: Unknown, domain: &Domain) -> impl Iterator<Item = Form> + use<> {
    let (min, max) = domain.bounds().unwrap_or((i64::MIN, i64::MAX));
    let from_below = finite(min, false).map(|min| Form::single(unknown, -1, min.into()));
    let from_above = finite(max, true).map(|max| Form::single(unknown, 1, -i128::from(max)));
    from_below.into_iter().chain(from_above).filter_map(Form::if_small)
}

/// Narrows `domain` by a reduced inequality of the target alone, and says whether it can hold.
fn impose(inequality: &Form, domain: &mut Domain) -> bool {
    // A form's numbers are far smaller than infinity.
    let constant = inequality.constant as i64;
    let allowed = match inequality.terms[..] {
        [] => return constant <= 0,
        [(TARGET, 1)] => i64::MIN..=-constant,
        [(TARGET, -1)] => constant..=INFINITY,
        _ => return true,
    };
    *domain = domain.intersection(&allowed.into());
    domain.bounds().is_some()
}

/// Eliminates the unknowns other than the target, as far as the effort reaches.
fn projected(mut system: Vec<Form>, effort: &mut Effort<'_>) -> Result<Vec<Form>, StopReason> {
    loop {
        effort.spend(STEPS_PER_TERM * system.iter().map(|form| form.terms.len()).sum::<usize>())?;
        // Of parallel inequalities the one with the greatest constant is the strongest, and comes first.
        system = system.into_iter().map(Form::reduced).sorted().rev().dedup_by(|a, b| a.terms == b.terms).collect();
        let Some(unknown) = cheapest_unknown(&system).filter(|_| !effort.is_used_up()) else { return Ok(system) };
        let (with, without): (Vec<_>, Vec<_>) = system.into_iter().partition(|form| form.coefficient(unknown) != 0);
        let (above, below): (Vec<_>, Vec<_>) = with.into_iter().partition(|form| form.coefficient(unknown) > 0);
        let pairs = iproduct!(&above, &below).take(MOST_NEW_INEQUALITIES);
        let sums = pairs.filter_map(|(a, b)| a.combined(-b.coefficient(unknown), b, a.coefficient(unknown)));
        system = without.into_iter().chain(sums).collect();
    }
}

/// The one whose elimination makes the fewest inequalities.
fn cheapest_unknown(system: &[Form]) -> Option<Unknown> {
    let mut signs = BTreeMap::<Unknown, [usize; 2]>::new();
    for &(unknown, coefficient) in system.iter().flat_map(|form| &form.terms).filter(|term| term.0 != TARGET) {
        signs.entry(unknown).or_default()[usize::from(coefficient > 0)] += 1;
    }
    signs.into_iter().min_by_key(|&(_, [negative, positive])| negative * positive).map(|(unknown, _)| unknown)
}
