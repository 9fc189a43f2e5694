//! Every explanation was true in time, and is implied by its constraint.

use super::random_models::{DIFFN, Generator, KINDS, brute_force};
use crate::engine::compile::compiler::Setup;
use crate::engine::propagation::analysis::Analysis;
use crate::engine::propagation::fixpoint::Engine;
use crate::model::problem::Model;
use crate::model::solution::Solution;
use crate::model::store::history::{Reason, StepId};
use crate::model::variable::{IntVar, Literal};
use itertools::Itertools;
use proptest::prelude::*;
use search_support::Budget;
use search_support::meter::Meter;

fn root(model: &Model, setup: Setup, meter: &mut Meter) -> Option<Engine> {
    let mut engine = Engine::new(model, setup, meter).ok()?;
    engine.propagate_root(meter).ok()?;
    Some(engine)
}

/// The solutions, with the values of the variables that the engine adds.
fn extended_solutions(model: &Model, setup: Setup, meter: &mut Meter) -> Vec<Vec<i64>> {
    let solutions = brute_force(model);
    let Some(mut engine) = root(model, setup, meter) else {
        return solutions.into_iter().map(|lost| panic!("{lost:?}")).collect();
    };
    let extend = |solution: &Solution| {
        engine.store.push_level();
        solution.iter().for_each(|(var, value)| engine.store.assign(var, value).unwrap());
        engine.propagate(meter).unwrap();
        let values = (0..engine.store.variable_count()).map(|index| engine.store.value(IntVar::new(index)).unwrap());
        let values = values.collect_vec();
        engine.backtrack(0);
        values
    };
    solutions.iter().map(extend).collect()
}

fn check(generator: &mut Generator) -> Result<(), TestCaseError> {
    check_compiled(generator, Setup { learns: true, ..Setup::default() })
}

fn check_compiled(generator: &mut Generator, setup: Setup) -> Result<(), TestCaseError> {
    let meter = &mut Meter::new(&Budget::default());
    let solutions = extended_solutions(&generator.model, setup, meter);
    let Some(mut engine) = root(&generator.model, setup, meter) else { return Ok(()) };
    engine.store.keep_history().unwrap();
    let is_nogood = |literals: &[Literal]| {
        !solutions.iter().any(|values| literals.iter().all(|literal| literal.holds_for(values[literal.var.index()])))
    };
    let were_true = |engine: &Engine, literals: &[Literal], time: StepId| {
        let cause = |literal| engine.history().cause(engine.history().normalised(literal));
        literals.iter().all(|&literal| engine.store.is_true(literal) && cause(literal).is_none_or(|id| id < time))
    };
    for _ in 0..8 {
        let mut failed = false;
        while !failed && generator.rng.below(6) > 0 {
            // Several decisions at once make states that propagation after each would avoid.
            for decision in (0..generator.between(1, 4)).map(|_| generator.literal()).collect_vec() {
                if !engine.store.is_true(decision) && !engine.store.is_false(decision) {
                    engine.store.push_level();
                    engine.store.reason = Reason::Decision;
                    engine.store.enforce(decision).unwrap();
                }
            }
            failed = engine.propagate(meter).is_err();
        }
        for (id, step) in (0..).zip(engine.history().steps.clone()).filter(|(_, step)| step.reason != Reason::Decision)
        {
            let weaker =
                (0..8).map(|_| engine.history().normalised(Literal { var: step.literal.var, ..generator.literal() }));
            let weaker =
                weaker.filter(|&literal| step.literal.implies(literal) && engine.history().cause(literal) == Some(id));
            for needed in weaker.chain([step.literal]).collect_vec() {
                let mut premises = Vec::new();
                engine.explain(id, needed, &mut premises);
                prop_assert!(
                    were_true(&engine, &premises, id),
                    "{:?} for {:?} in {:?}",
                    premises,
                    step,
                    generator.model
                );
                premises.push(!needed);
                prop_assert!(is_nogood(&premises), "{:?} for {:?} in {:?}", premises, step, generator.model);
            }
        }
        if failed {
            let mut premises = Vec::new();
            engine.explain_failure(&mut premises);
            prop_assert!(
                were_true(&engine, &premises, StepId::MAX) && is_nogood(&premises),
                "{:?} in {:?}",
                premises,
                generator.model
            );
            let mut analysis = Analysis::default();
            analysis.run(&mut engine).unwrap();
            prop_assert!(is_nogood(&analysis.clause.iter().map(|&literal| !literal).collect_vec()));
        }
        engine.backtrack(0);
    }
    Ok(())
}

proptest! {
    #![proptest_config(super::cases(8000))]

    #[test]
    fn of_each_constraint_alone(seed: u64, kind in 0..KINDS) {
        let mut generator = Generator::new(seed);
        generator.post(kind);
        check(&mut generator)?;
    }
}

proptest! {
    #![proptest_config(super::cases(1000))]

    #[test]
    fn of_rectangles_without_variables_for_their_orders(seed: u64) {
        let mut generator = Generator::new(seed);
        generator.post(DIFFN);
        check_compiled(&mut generator, Setup::default())?;
    }

    #[test]
    fn in_mixed_models(seed: u64) {
        check(&mut Generator::mixed(seed))?;
    }
}
