//! The relaxation loses no solution, and its explanations were true in time and are implied by the model.

use super::cost_models::{COST_KINDS, cost_model};
use super::random_models::brute_force;
use crate::engine::aim::Aim;
use crate::engine::compile::compiler::Setup as EngineSetup;
use crate::engine::propagation::fixpoint::Engine;
use crate::engine::propagation::halt::Halt;
use crate::engine::relaxation::bounding::Relaxation;
use crate::engine::relaxation::setup::Setup;
use crate::model::problem::Model;
use crate::model::store::history::{Reason, StepId};
use crate::model::variable::{IntVar, Literal};
use itertools::Itertools;
use proptest::prelude::*;
use search_support::meter::Meter;
use search_support::random::Rng;
use search_support::{Budget, Outcome};

struct Walk {
    engine: Engine,
    relaxation: Relaxation,
    meter: Meter,
    /// The values of the model's variables.
    solutions: Vec<Vec<i64>>,
}

impl Walk {
    /// `None` if propagation refutes the model, or it gets no relaxation.
    fn new(model: &Model, aim: Aim, solutions: Vec<Vec<i64>>) -> Option<Self> {
        let mut meter = Meter::new(&Budget::default());
        let mut engine = Engine::new(model, EngineSetup { learns: true, ..EngineSetup::default() }, &mut meter).ok()?;
        engine.propagate_root(&mut meter).ok()?;
        engine.store.keep_history().unwrap();
        let setup = Setup::new(model, Some(aim), &mut engine.store, &mut meter).unwrap()?;
        Some(Self { engine, relaxation: Relaxation::from_setup(setup.trusted(), &meter), meter, solutions })
    }

    fn is_nogood(&self, literals: &[Literal]) -> bool {
        !self.solutions.iter().any(|values| literals.iter().all(|it| it.holds_for(values[it.var.index()])))
    }

    fn were_true(&self, literals: &[Literal], time: StepId) -> bool {
        let history = self.engine.history();
        let was_in_time = |literal| history.cause(history.normalised(literal)).is_none_or(|id| id < time);
        literals.iter().all(|&literal| self.engine.store.is_true(literal) && was_in_time(literal))
    }

    /// Runs the filters and the relaxation to a fixpoint, checks all that the relaxation does, and says whether the
    /// node stands.
    fn settle(&mut self) -> bool {
        while self.engine.propagate(&mut self.meter).is_ok() {
            let start = self.engine.history().now();
            let result = self.relaxation.propagate(&mut self.engine.store, &mut self.meter);
            (start..self.engine.history().now()).for_each(|id| self.check_step(id));
            match result {
                Ok(true) => {}
                Ok(false) => return true,
                Err(halt) => {
                    assert_eq!(halt, Halt::Conflict);
                    self.check_failure();
                    break;
                }
            }
        }
        false
    }

    fn check_step(&mut self, id: StepId) {
        let (literal, mut premises) = (self.engine.history().steps[id as usize].literal, Vec::new());
        self.engine.explain(id, literal, &mut premises);
        assert!(self.were_true(&premises, id), "{premises:?} for {literal}");
        premises.push(!literal);
        assert!(self.is_nogood(&premises), "{premises:?}");
    }

    fn check_failure(&mut self) {
        if self.engine.store.level() > 0 {
            let mut premises = Vec::new();
            self.engine.explain_failure(&mut premises);
            assert!(self.were_true(&premises, StepId::MAX) && self.is_nogood(&premises), "{premises:?}");
        }
    }

    /// Decides `literal` if it is open, and says whether the node stands.
    fn decide(&mut self, literal: Literal) -> bool {
        let store = &mut self.engine.store;
        if store.is_true(literal) || store.is_false(literal) {
            return true;
        }
        store.push_level();
        store.reason = Reason::Decision;
        store.enforce(literal).unwrap();
        self.settle()
    }

    fn keeps_every_solution(&self) -> bool {
        let is_kept = |(index, &value): (usize, &i64)| self.engine.store.contains(IntVar::new(index), value);
        self.solutions.iter().all(|values| values.iter().enumerate().all(is_kept))
    }
}

fn random_literal(model: &Model, rng: &mut Rng) -> Literal {
    let var = IntVar::new(rng.index(model.domains.len()));
    let domain = &model.domains[var.index()];
    let value = domain.nth(rng.below(domain.size())).unwrap();
    [var.is(value), var.is_not(value), var.is_at_least(value), var.is_at_most(value)][rng.index(4)]
}

proptest! {
    #![proptest_config(super::cases(450))]

    #[test]
    fn explanations_hold(seed: u64, kind in 0..COST_KINDS, is_maximised: bool) {
        let (mut model, cost) = cost_model(seed, kind);
        let plain = brute_force(&model);
        let Ok(var) = model.define(cost.clone()) else { return Ok(()) };
        let with_cost = |values: &[i64]| values.iter().copied().chain([cost.value(values) as i64]).collect_vec();
        let solutions = plain.iter().map(|solution| with_cost(&solution.values)).collect_vec();
        let Some(mut walk) = Walk::new(&model, Aim { var, is_maximised }, solutions) else { return Ok(()) };
        if !walk.settle() {
            prop_assert!(plain.is_empty());
            return Ok(());
        }
        prop_assert!(walk.keeps_every_solution());
        let mut rng = Rng::new(seed);
        for _ in 0..6 {
            // A bound near the optimum is what makes reduced costs prune.
            let (least, most) = walk.engine.store.bounds(var);
            let leeway = rng.below(12) as i64;
            let mut stands = walk.decide(if is_maximised {
                var.is_at_least(most.saturating_sub(leeway))
            } else {
                var.is_at_most(least.saturating_add(leeway))
            });
            while stands && rng.below(8) > 0 {
                let proposed = walk.relaxation.decision(&walk.engine.store).filter(|_| rng.below(2) == 0);
                stands = walk.decide(proposed.unwrap_or_else(|| random_literal(&model, &mut rng)));
            }
            walk.engine.backtrack(0);
            prop_assert!(walk.settle() || plain.is_empty());
            if plain.is_empty() {
                break;
            }
            prop_assert!(walk.keeps_every_solution());
        }
    }

    #[test]
    fn optima_agree_with_brute_force(seed: u64, kind in 0..COST_KINDS) {
        let (model, cost) = cost_model(seed, kind);
        let least = brute_force(&model).iter().map(|solution| cost.value(&solution.values)).min();
        for (outcome, sign) in [(model.minimize(cost.clone()), 1), (model.maximize(-cost.clone()), -1)] {
            match outcome {
                Ok(Outcome::Found(best)) => prop_assert_eq!(Some(sign * i128::from(best.objective)), least),
                Ok(other) => prop_assert!(other.is_impossible() && least.is_none()),
                Err(_) => prop_assert!(model.range_of(&cost).is_err() || model.range_of(&-cost.clone()).is_err()),
            }
        }
    }
}
