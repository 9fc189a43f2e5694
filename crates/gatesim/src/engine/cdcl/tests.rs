//! The solver against brute force, over series of calls.

use crate::engine::cdcl::circuit::CircuitSolver;
use crate::engine::cdcl::literal::{Literal, Variable};
use crate::engine::cdcl::solver::{Answer, NO_LIMIT, Solver};
use crate::model::aig::{Aig, Lit};
use crate::model::ledger::Ledger;
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use proptest::sample::Index;
use proptest::{option, prop_assert, prop_assert_eq, proptest};
use search_support::{Budget, StopReason};
use std::ops::Range;

const VARIABLES: usize = 10;
/// All their vectors fit one word.
const INPUTS: usize = 6;

fn solver_with(variables: usize) -> (Solver, Vec<Literal>, Ledger) {
    let ledger = Ledger::new(&Budget::default());
    let mut solver = Solver::new(&ledger).unwrap();
    let literals = (0..variables).map(|_| solver.add_variable().unwrap().literal()).collect();
    (solver, literals, ledger)
}

fn literals(length: Range<usize>) -> impl Strategy<Value = Vec<Literal>> {
    let literal = (1..=VARIABLES, any::<bool>()).prop_map(|(index, negate)| Variable::new(index).literal() ^ negate);
    vec(literal, length)
}

fn holds(literal: Literal, model: u32) -> bool {
    ((model >> (literal.variable().index() - 1)) & 1 == 1) != literal.is_negated()
}

/// Choices of literals of a graph.
fn picks(length: Range<usize>) -> impl Strategy<Value = Vec<(Index, bool)>> {
    vec(any::<(Index, bool)>(), length)
}

fn picked(picks: &[(Index, bool)], aig: &Aig) -> Vec<Lit> {
    picks.iter().map(|&(node, invert)| Lit::of(node.index(aig.len())) ^ invert).collect()
}

fn truth_tables(aig: &Aig) -> Vec<u64> {
    let mut words = vec![0; aig.len()];
    for input in 0..INPUTS {
        words[input + 1] = (0..64u64).map(|vector| ((vector >> input) & 1) << vector).sum();
    }
    aig.simulate(&mut words);
    words
}

/// The solver's model, as the one bit of a truth table.
fn model_bit(solver: &CircuitSolver, aig: &Aig) -> u64 {
    let bits = aig.inputs().enumerate().map(|(place, input)| u32::from(solver.value(input) == Some(true)) << place);
    1 << bits.sum::<u32>()
}

proptest! {
    #[test]
    fn answers_models_and_cores_agree_with_brute_force(
        calls in vec((vec(literals(2..5), 0..6), literals(0..5), option::of(literals(0..4))), 1..30),
    ) {
        let (mut solver, variables, mut ledger) = solver_with(VARIABLES);
        let mut models: Vec<u32> = (0..1 << VARIABLES).collect();
        for (clauses, assumed, temporary) in calls {
            for clause in clauses {
                models.retain(|&model| clause.iter().any(|&literal| holds(literal, model)));
                solver.add_clause(clause).unwrap();
            }
            let fits = |model: u32, assumed: &[Literal]| {
                assumed.iter().all(|&literal| holds(literal, model))
                    && temporary.iter().all(|clause| clause.iter().any(|&literal| holds(literal, model)))
            };
            if solver.solve(&assumed, temporary.as_deref(), NO_LIMIT, &mut ledger) == Ok(Answer::Satisfiable) {
                let bits = variables.iter().rev().map(|&literal| u32::from(solver.model(literal)));
                let model = bits.fold(0, |model, bit| 2 * model + bit);
                prop_assert!(models.contains(&model) && fits(model, &assumed));
            } else {
                let core = assumed.iter().copied().filter(|literal| solver.core().contains(literal)).collect_vec();
                prop_assert!(!models.iter().any(|&model| fits(model, &core)));
            }
        }
    }

    #[test]
    fn questions_kept_to_their_cones_agree_with_truth_tables(
        rounds in vec(
            (vec((picks(2..3), any::<bool>()), 1..8), option::of(picks(2..5)), picks(2..4), picks(1..3)),
            1..16,
        ),
    ) {
        let mut ledger = Ledger::new(&Budget::default());
        let (mut aig, mut solver) = (Aig::new(INPUTS, &ledger).unwrap(), CircuitSolver::new(&ledger).unwrap());
        let mut allowed = u64::MAX;
        for (gates, required, assumed, any_of) in rounds {
            aig.reserve(3 * gates.len()).unwrap();
            for (fanins, is_xor) in gates {
                let fanins = picked(&fanins, &aig);
                let gate = if is_xor { Aig::xor } else { Aig::and };
                gate(&mut aig, fanins[0], fanins[1]);
            }
            let tables = truth_tables(&aig);
            let union = |lits: &[Lit]| lits.iter().fold(0, |union, lit| union | lit.word(&tables));
            if let Some(clause) = required.map(|clause| picked(&clause, &aig)) {
                solver.require_any(&aig, &clause, &mut ledger).unwrap();
                allowed &= union(&clause);
            }
            let (assumed, any_of) = (picked(&assumed, &aig), picked(&any_of, &aig));

            let models = assumed.iter().fold(allowed & union(&any_of), |models, lit| models & lit.word(&tables));
            solver.focus(&aig, &[&assumed[..], &any_of[..]].concat(), &mut ledger).unwrap();
            let answer = solver.solve(&aig, &assumed, Some(&any_of[..]), NO_LIMIT, &mut ledger).unwrap();
            prop_assert_eq!(answer == Answer::Satisfiable, models != 0);
            prop_assert!(models == 0 || models & model_bit(&solver, &aig) != 0);

            let differences = allowed & (assumed[0].word(&tables) ^ assumed[1].word(&tables));
            let answer = solver.differ(&aig, assumed[0], assumed[1], NO_LIMIT, &mut ledger).unwrap();
            prop_assert_eq!(answer == Answer::Satisfiable, differences != 0);
            prop_assert!(differences == 0 || differences & model_bit(&solver, &aig) != 0);
        }
    }
}

/// Nine pigeons in eight holes take enough conflicts for restarts and reductions. That the last pigeon has a hole is
/// the temporary clause, so nothing learnt from it may outlast the call.
#[test]
fn a_hard_call_keeps_to_its_limits_and_forgets_its_temporary_clause() {
    const HOLES: usize = 8;
    let (mut solver, seats, mut ledger) = solver_with(HOLES * (HOLES + 1));
    let pigeons = seats.chunks(HOLES).collect_vec();
    for (index, pigeon) in pigeons[..HOLES].iter().enumerate() {
        solver.add_clause(pigeon.iter().copied()).unwrap();
        for (other, hole) in pigeons[index + 1..].iter().cartesian_product(0..HOLES) {
            solver.add_clause([!pigeon[hole], !other[hole]]).unwrap();
        }
    }
    let last = Some(pigeons[HOLES]);
    assert_eq!(solver.solve(&[], last, 10, &mut ledger), Ok(Answer::Unknown));
    let mut short = Ledger::new(&Budget::default().with_work_limit(100));
    assert_eq!(solver.solve(&[], last, NO_LIMIT, &mut short), Err(StopReason::WorkLimit));
    assert_eq!(solver.solve(&[], last, NO_LIMIT, &mut ledger), Ok(Answer::Unsatisfiable));
    assert_eq!(solver.solve(&[], None, NO_LIMIT, &mut ledger), Ok(Answer::Satisfiable));
    assert!(pigeons[..HOLES].iter().all(|pigeon| pigeon.iter().any(|&seat| solver.model(seat))));
}
