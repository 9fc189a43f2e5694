//! Guarded commands, which can be run on a set of states forwards and backwards.

use crate::engine::check::limits::{Meter, Search};
use crate::engine::check::symbolic::diagram::{Diagrams, Level, Set, Update};
use crate::model::ids::RuleId;
use crate::model::logic::Value;
use std::rc::Rc;

#[derive(Clone)]
pub(super) enum Program {
    /// Only these states go on.
    Guard(Set),
    Assign(Level, Value),
    Add {
        level: Level,
        amount: i32,
        max: Value,
    },
    /// Marks the point at which a rule fires.
    Fired(RuleId),
    Sequence(Rc<[Program]>),
    /// Each state takes every branch that it can.
    Choice(Rc<[Program]>),
    /// A state takes the first arm whose guard it meets. This is a chain of `else if`, kept flat.
    Cases(Rc<[Case]>),
}

pub(super) struct Case {
    pub guard: Set,
    pub body: Program,
    /// Whether a state that meets the guard may also go on to the later cases, as when a roll fails.
    pub may_pass: bool,
}

impl Program {
    pub const NOTHING: Self = Self::Guard(Set::FULL);
    pub const REFUSAL: Self = Self::Guard(Set::EMPTY);

    pub fn sequence(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::Sequence(parts.into_iter().collect())
    }

    /// The cases, and what a state does that takes none of them.
    pub fn cases(cases: impl IntoIterator<Item = Case>, otherwise: Self) -> Self {
        Self::Cases(cases.into_iter().chain([Case { guard: Set::FULL, body: otherwise, may_pass: false }]).collect())
    }

    /// Runs `self` in the states of `guard`, and nothing in the others.
    pub fn only_if(self, guard: Set) -> Self {
        if guard == Set::FULL {
            self
        } else {
            Self::cases([Case { guard, body: self, may_pass: false }], Self::NOTHING)
        }
    }

    /// The states that can follow those of a set.
    pub fn image(
        &self,
        set: Set,
        sets: &mut Diagrams,
        fired: &mut impl FnMut(RuleId),
        meter: &mut Meter,
    ) -> Search<Set> {
        if set == Set::EMPTY {
            return Ok(set);
        }
        meter.spend(1)?;
        match self {
            &Self::Guard(guard) => sets.and(set, guard, meter),
            &Self::Assign(level, value) => sets.update(set, level, Update::Assign(value), meter),
            &Self::Add { level, amount, max } => sets.update(set, level, Update::Add { amount, max }, meter),
            &Self::Fired(rule) => {
                fired(rule);
                Ok(set)
            }
            Self::Sequence(parts) => parts.iter().try_fold(set, |set, part| part.image(set, sets, fired, meter)),
            Self::Choice(branches) => branches.iter().try_fold(Set::EMPTY, |after, branch| {
                let taken = branch.image(set, sets, fired, meter)?;
                sets.or(after, taken, meter)
            }),
            Self::Cases(cases) => {
                let (mut left, mut after) = (set, Set::EMPTY);
                for case in cases.iter() {
                    let entering = sets.and(left, case.guard, meter)?;
                    let taken = case.body.image(entering, sets, fired, meter)?;
                    after = sets.or(after, taken, meter)?;
                    if !case.may_pass && entering != Set::EMPTY {
                        left = sets.minus(left, case.guard, meter)?;
                    }
                }
                Ok(after)
            }
        }
    }

    /// The states that can be followed by one of a set.
    pub fn preimage(&self, set: Set, sets: &mut Diagrams, meter: &mut Meter) -> Search<Set> {
        if set == Set::EMPTY {
            return Ok(set);
        }
        meter.spend(1)?;
        match self {
            &Self::Guard(guard) => sets.and(set, guard, meter),
            &Self::Assign(level, value) => sets.update(set, level, Update::BeforeAssign(value), meter),
            &Self::Add { level, amount, max } => sets.update(set, level, Update::BeforeAdd { amount, max }, meter),
            Self::Fired(_) => Ok(set),
            Self::Sequence(parts) => parts.iter().rev().try_fold(set, |set, part| part.preimage(set, sets, meter)),
            Self::Choice(branches) => branches.iter().try_fold(Set::EMPTY, |before, branch| {
                let taken = branch.preimage(set, sets, meter)?;
                sets.or(before, taken, meter)
            }),
            Self::Cases(cases) => cases.iter().rev().try_fold(Set::EMPTY, |by_later_cases, case| {
                let taken = case.body.preimage(set, sets, meter)?;
                let taken = sets.and(taken, case.guard, meter)?;
                let passed =
                    if case.may_pass { by_later_cases } else { sets.minus(by_later_cases, case.guard, meter)? };
                sets.or(taken, passed, meter)
            }),
        }
    }
}
