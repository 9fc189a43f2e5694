//! Each method by itself against plain search of the machine. In a portfolio, the quickest would hide the others' faults.

#[path = "../../../tests/it/random_world.rs"]
#[allow(dead_code)]
mod random_world;

use crate::engine::check::analysis::Analysis;
use crate::engine::check::census::Census;
use crate::engine::check::explicit::verdicts;
use crate::engine::check::limits::{Meter, Search};
use crate::engine::check::outcomes::{Outcomes, states_along};
use crate::engine::check::relaxation::relaxed::{Relaxation, Scope};
use crate::engine::check::symbolic::space::StateSpace;
use crate::model::logic::Value;
use crate::model::turn::Turn;
use crate::model::world::{Model, World};
use indexmap::IndexMap;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_support::Budget;

/// Every reachable state, and whether it can be won.
fn plain_search(model: &Model, start: &[Value], meter: &mut Meter) -> Search<IndexMap<Vec<Value>, bool>> {
    let (mut states, mut arcs) = (IndexMap::from([(start.to_vec(), model.is_won(start))]), Vec::new());
    let (moves, mut outcomes, mut from) = (model.possible_moves(), Outcomes::new(model, 1), 0);
    while let Some(cells) = states.get_index(from).map(|(cells, _)| cells.clone()) {
        for &action in moves.iter().filter(|_| model.ending(&cells).is_none()) {
            outcomes.begin_all(action);
            while outcomes.next(&cells, meter)?.is_some() {
                arcs.push((from, states.insert_full(outcomes.cells.clone(), model.is_won(&outcomes.cells)).0));
            }
        }
        from += 1;
    }
    let mut has_spread = true;
    while std::mem::take(&mut has_spread) {
        for &(from, to) in arcs.iter().rev() {
            has_spread |= states[to] && !std::mem::replace(&mut states[from], true);
        }
    }
    Ok(states)
}

fn methods_agree(world: &World) -> Search<()> {
    let (model, start) = (&*world.0, world.0.opening_cells());
    let (analysis, meter) = (Analysis::new(model), &mut Meter::after_set_up(model, &Budget::default())?);
    let winnable = plain_search(model, &start, meter)?;
    let end_of = |line: &[Turn]| states_along(model, &start, line).last().unwrap();
    let is_dead = |cells: &Vec<Value>| !winnable[cells] && model.ending(cells).is_none();
    let has_dead_end = winnable.keys().any(is_dead);

    let mut relaxation = Relaxation::new(&analysis, &start, Scope::Win, meter)?;
    let mut space = StateSpace::explore(model, &start, meter)?;
    let set = space.winnable(meter)?;
    for (cells, &is_winnable) in &winnable {
        assert_eq!(space.is_winnable(set, cells), is_winnable, "sets, at {cells:?}");
        assert!(relaxation.allows_a_win(cells, meter)? || !is_winnable, "relaxation, at {cells:?}");
    }
    assert_eq!(space.some_win(meter)?.map(|line| model.is_won(&end_of(&line))), winnable[0].then_some(true));
    if model.ending(&start).is_none() {
        let line = verdicts::find_win(&analysis, &start, &mut Census::new(model), meter)?;
        assert_eq!(line.map(|line| model.is_won(&end_of(&line))), winnable[0].then_some(true));
    }
    assert!(!(StateSpace::is_safe_despite_limit(model, &start, meter)? && has_dead_end));
    if winnable[0] {
        let lines = space.fatal_lines(set, &[], false, usize::MAX, meter)?;
        assert!(lines.is_empty() != has_dead_end && lines.iter().all(|line| is_dead(&end_of(line))));
        let finding = verdicts::find_dead_end(&analysis, &start, meter)?;
        assert_eq!(finding.map(|finding| is_dead(&end_of(&finding.line))), has_dead_end.then_some(true));
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(600, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    })]

    #[test]
    fn each_method_agrees_with_plain_search(seed: u64) {
        let source = random_world::source(seed, None);
        let outcome = std::panic::catch_unwind(|| methods_agree(&source.parse().unwrap()));
        prop_assert!(matches!(outcome, Ok(Ok(()))), "{source}");
    }
}
