//! Linear constraints, over distinct variables and under an optional condition.
//!
//! One pass adds up the least and the greatest sum. The slack between those and the bound is as far as any one term may
//! move, so a second pass narrows the terms that are wider than that.
//!
//! Invariant: no sum overflows the type that it is computed in, which the compiler chose from the domains at the root.
//!
//! Source: Harvey and Schimpf, *Bounds consistency techniques for long linear constraints* (2002).

use crate::engine::filters::filter::{Condition, Event, Filter, Filtered, Precedence, Status};
use crate::engine::filters::inequality::{Bound, Inequality, Term};
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::{Cell, Store};
use crate::model::variable::{IntVar, Literal, Relation};
use std::ops::{Add, Div, Mul, Sub};

/// The type in which sums are computed: `i64` wherever no sum can overflow it.
pub(crate) trait Wide:
    Copy
    + Ord
    + Send
    + From<i64>
    + Into<i128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    /// The low 64 bits.
    fn narrow(self) -> i64;
}

impl Wide for i64 {
    fn narrow(self) -> i64 {
        self
    }
}

impl Wide for i128 {
    fn narrow(self) -> i64 {
        self as i64
    }
}

/// A list of terms, which may set aside those whose variables are fixed.
pub(crate) trait Terms<N>: Send {
    fn all(&self) -> &[Term];

    /// The terms that may not be fixed, and the sum of the others.
    #[inline]
    fn open(&mut self, _store: &mut Store) -> (&[Term], N)
    where
        N: Wide,
    {
        (self.all(), 0.into())
    }
}

impl<N, const LENGTH: usize> Terms<N> for [Term; LENGTH] {
    #[inline]
    fn all(&self) -> &[Term] {
        self
    }
}

impl Terms<i128> for Vec<Term> {
    fn all(&self) -> &[Term] {
        self
    }
}

/// Terms whose fixed ones are swapped to the back, so that a run deep in the search reads only a few.
pub(crate) struct Shrinking {
    terms: Vec<Term>,
    /// The number of open terms; the next cell is the sum of the rest.
    open: Cell,
}

impl Shrinking {
    pub fn new(terms: Vec<Term>, store: &mut Store) -> Self {
        Self { open: store.add_cells([terms.len() as u64, 0]), terms }
    }
}

impl Terms<i64> for Shrinking {
    fn all(&self) -> &[Term] {
        &self.terms
    }

    #[inline]
    fn open(&mut self, store: &mut Store) -> (&[Term], i64) {
        let mut open = store.read(self.open) as usize;
        let mut sum = store.read(self.open.plus(1)) as i64;
        for at in (0..open).rev() {
            let (var, coefficient) = self.terms[at];
            if let Some(value) = store.value(var) {
                sum += coefficient * value;
                open -= 1;
                self.terms.swap(at, open);
            }
        }
        store.write(self.open, open as u64);
        store.write(self.open.plus(1), sum as u64);
        (&self.terms[..open], sum)
    }
}

/// `Σ terms = bound` if `EQUAL`, else `Σ terms ≤ bound`, pruning bounds.
pub(crate) struct Linear<N, T, const EQUAL: bool> {
    pub terms: T,
    pub bound: N,
    pub condition: Condition,
}

/// Which way a sum is kept from passing its bound.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    AtMost,
    AtLeast,
}

impl<N: Wide, T: Terms<N>, const EQUAL: bool> Filter for Linear<N, T, EQUAL> {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.condition.subscribe(to);
        for &(var, coefficient) in self.terms.all() {
            let raises_sum = if coefficient > 0 { Event::Min } else { Event::Max };
            to(var, if EQUAL { Event::Bounds } else { raises_sum });
        }
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        let truth = self.condition.truth(store);
        if truth == Some(false) {
            return Ok(Status::Entailed);
        }
        let zero = N::from(0);
        let (terms, fixed) = self.terms.open(store);
        let (mut low, mut high, mut widest) = (fixed, fixed, zero);
        for &(var, coefficient) in terms {
            let (min, max) = store.bounds(var);
            let (a, b) = (N::from(coefficient) * min.into(), N::from(coefficient) * max.into());
            let (least, most) = (a.min(b), a.max(b));
            (low, high, widest) = (low + least, high + most, widest.max(most - least));
        }
        // How far the sum may rise from its least, and fall from its greatest.
        let (rise, fall) = (self.bound - low, high - self.bound);
        if rise < zero || EQUAL && fall < zero {
            let side = if rise < zero { Side::AtMost } else { Side::AtLeast };
            return self.condition.refute(store, |why| blame(self.terms.all(), self.bound.into(), side, None, why));
        }
        if fall <= zero && (!EQUAL || rise == zero) {
            return Ok(Status::Entailed);
        }
        if truth.is_none() || widest <= rise && (!EQUAL || widest <= fall) {
            return Ok(Status::Settled);
        }
        // One pass is a fixpoint of an equation unless a new bound was rounded or fell in a hole.
        let mut exact = true;
        for &(var, coefficient) in terms {
            let (min, max) = store.bounds(var);
            let size = N::from(coefficient.abs());
            let width = size * (N::from(max) - min.into());
            let steps = |room: N| if size == 1.into() { room } else { room / size };
            let (up, down) = if coefficient > 0 { (rise, fall) } else { (fall, rise) };
            if (EQUAL || coefficient > 0) && width > up {
                store.set_max(var, (N::from(min) + steps(up)).narrow())?;
                exact &= size * (N::from(store.max(var)) - min.into()) == up;
            }
            if (EQUAL || coefficient < 0) && width > down {
                store.set_min(var, (N::from(max) - steps(down)).narrow())?;
                exact &= size * (N::from(max) - store.min(var).into()) == down;
            }
        }
        Ok(if exact || !EQUAL { Status::Settled } else { Status::Unsettled })
    }

    fn explain(&self, literal: Option<Literal>, why: &mut Explanation<'_>) {
        let terms = self.terms.all();
        let literal = literal.expect("failures are explained at once");
        let positive = terms.iter().any(|&(var, coefficient)| var == literal.var && coefficient > 0);
        let lowers_max = literal.relation == Relation::LessThan;
        let side = if positive == lowers_max { Side::AtMost } else { Side::AtLeast };
        let nearest_refuted = if lowers_max { literal.value } else { literal.value - 1 };
        why.extend(self.condition.0);
        blame(terms, self.bound.into(), side, Some((literal.var, nearest_refuted)), why);
    }

    fn inequalities(&self, _bound: Bound, store: &Store, out: &mut Vec<Inequality>) {
        if self.condition.truth(store) == Some(true) {
            let signs: &[_] = if EQUAL { &[1, -1] } else { &[1] };
            let side = |&sign| Inequality::signed(sign, self.terms.all(), self.bound.into()).given(self.condition.0);
            out.extend(signs.iter().map(side));
        }
    }

    fn precedence(&self) -> Option<Precedence> {
        let (&[(x, 1), (y, -1)] | &[(x, -1), (y, 1)]) = self.terms.all() else { return None };
        Some(Precedence { condition: self.condition.0.filter(|_| !EQUAL)?, times: [x, y] })
    }

    fn cost(&self) -> usize {
        // A conditional sum waits for the plain ones. A schedule has many for each task, and each bound would otherwise
        // wake them all at every step along a chain of precedences.
        1 + self.terms.all().len() / 4 + usize::from(self.condition.0.is_some())
    }
}

/// Names bounds that push the sum past `bound`, with one variable's value `supposed`. What the sum has to spare
/// goes to dropping and weakening them.
fn blame(terms: &[Term], bound: i128, side: Side, supposed: Option<(IntVar, i64)>, why: &mut Explanation<'_>) {
    let sign = if side == Side::AtMost { 1 } else { -1 };
    let terms = terms.iter().map(|&(var, coefficient)| (var, sign * i128::from(coefficient)));
    let least = |why: &Explanation<'_>, var, coefficient| match supposed {
        Some((other, value)) if other == var => value,
        _ if coefficient > 0 => why.min(var),
        _ => why.max(var),
    };
    let sum: i128 = terms.clone().map(|(var, factor)| factor * i128::from(least(why, var, factor))).sum();
    let mut spare = sum - sign * bound - 1;
    // A bound is dropped if the spare covers all that it gained since the root. The last one kept takes what is left.
    let mut last = None;
    for (var, coefficient) in terms.filter(|&(var, _)| supposed.is_none_or(|(other, _)| other != var)) {
        let value = least(why, var, coefficient);
        let at_root = if coefficient > 0 { why.root().min(var) } else { why.root().max(var) };
        let gained = coefficient * (i128::from(value) - i128::from(at_root));
        if gained <= spare {
            spare -= gained;
        } else if let Some((var, coefficient, value)) = last.replace((var, coefficient, value)) {
            why.add(bound_of(var, coefficient, value));
        }
    }
    if let Some((var, coefficient, value)) = last {
        let eased = if spare == 0 { value } else { (i128::from(value) - spare / coefficient) as i64 };
        why.add(bound_of(var, coefficient, eased));
    }
}

fn bound_of(var: IntVar, coefficient: i128, value: i64) -> Literal {
    if coefficient > 0 { var.is_at_least(value) } else { var.is_at_most(value) }
}

/// `Σ terms ≠ bound`
pub(crate) struct Unequal<N> {
    pub terms: Vec<Term>,
    pub bound: N,
    pub condition: Condition,
}

impl<N: Wide> Filter for Unequal<N> {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.condition.subscribe(to);
        self.terms.iter().for_each(|&(var, _)| to(var, Event::Fixed));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        let truth = self.condition.truth(store);
        if truth == Some(false) {
            return Ok(Status::Entailed);
        }
        let mut rest = self.bound;
        let mut open = None;
        for &(var, coefficient) in &self.terms {
            match store.value(var) {
                Some(value) => rest = rest - N::from(coefficient) * value.into(),
                None if open.is_none() && truth.is_some() => open = Some((var, N::from(coefficient))),
                None => return Ok(Status::Settled),
            }
        }
        let values = |why: &mut Explanation<'_>| {
            let fixed = self.terms.iter().filter(|&&(var, _)| open.is_none_or(|(other, _)| other != var));
            fixed.for_each(|&(var, _)| why.add_bounds(var));
        };
        let Some((var, coefficient)) = open else {
            return if rest == 0.into() { self.condition.refute(store, values) } else { Ok(Status::Entailed) };
        };
        let value = (rest / coefficient).narrow();
        if store.contains(var, value) && coefficient * value.into() == rest {
            store.enforce_because(var.is_not(value), |why| {
                why.extend(self.condition.0);
                values(why);
            })?;
        }
        Ok(Status::Entailed)
    }

    fn cost(&self) -> usize {
        1 + self.terms.len() / 4
    }
}
