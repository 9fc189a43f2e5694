//! Large hands, and searches that stop.

use exprsearch::{
    Budget, CancelToken, Division, Equivalence, Op, Outcome, Puzzle, Rules, StopReason, census_with, solve,
};

fn work(steps: u64) -> Budget {
    Budget::default().with_work_limit(steps)
}

#[test]
fn easy_targets_need_little_work_however_large_the_hand() {
    for division in [Division::Rational, Division::Exact, Division::Truncating] {
        for (size, target) in [(10, 24), (10, 0), (10, 997), (10, -5), (20, 100), (64, 24)] {
            let puzzle = Puzzle::new(Rules::new(Op::basic(division)), 1..=size);
            let answer =
                puzzle.solve_with(target, &work(1_000_000)).found().unwrap_or_else(|| panic!("{size} {target}"));
            assert_eq!(puzzle.check(&answer.to_string(), target).err(), None);
        }
    }
    let first = Puzzle::new(Rules::twenty_four(), 1..=10).solutions_with(24, Equivalence::Formula, &work(1_000_000));
    assert_eq!(first.take(100).map(Result::unwrap).count(), 100);
}

#[test]
fn eight_numbers_are_refuted_in_little_memory() {
    let game = Puzzle::new(Rules::countdown(), [25, 50, 75, 100, 3, 6, 7, 9]);
    assert!(game.solve_with(9_999_973, &Budget::default().with_memory_limit(4 << 20)).is_impossible());
}

#[test]
fn every_search_stops() {
    let (puzzle, target) = (Puzzle::new(Rules::twenty_four(), 2..=13), 4_999_999_937i64);
    let cancel = CancelToken::new();
    cancel.cancel();
    for (budget, reason) in [
        (work(100_000), StopReason::WorkLimit),
        (Budget::default().with_memory_limit(10_000), StopReason::MemoryLimit),
        (Budget::default().with_cancel(cancel), StopReason::Cancelled),
        (Budget::default().with_time_limit(std::time::Duration::ZERO), StopReason::TimeLimit),
    ] {
        let reasons = [
            puzzle.solve_with(target, &budget).stop_reason(),
            puzzle.simplest_with(target, &budget).stop_reason(),
            puzzle.nearest_with(target, &budget).stop_reason(),
            puzzle.rating_with(target, &budget).stop_reason(),
            puzzle.reachable_with(&budget).stop_reason(),
            puzzle.solutions_with(target, Equivalence::Formula, &budget).last().and_then(Result::err),
            census_with(&budget).stop_reason(),
        ];
        assert_eq!(reasons, [Some(reason); 7]);
    }
    assert_eq!(solve([Op::Add], 0..1000, 1).stop_reason(), Some(StopReason::SizeBound));
}

#[test]
fn a_stopped_search_gives_its_best_and_can_go_on() {
    let game = Puzzle::new(Rules::countdown(), [25, 50, 75, 100, 3, 6]);
    let mut solver = game.solver();
    for steps in (0..14).map(|power| 1 << power) {
        let Outcome::Stopped { partial, .. } = solver.nearest_with(340, &work(steps)) else { break };
        assert!(partial.iter().all(|expr| game.check(&expr.to_string(), expr.value().unwrap()).is_ok()));
        assert!(steps < 1000 || partial.is_some());
    }
    assert_eq!(solver.reachable_with(&Budget::default()), game.reachable_with(&Budget::default()));

    let ten = Puzzle::new(Rules::twenty_four(), 1..=10);
    for outcome in [ten.simplest_with(24, &work(500_000)), ten.nearest_with(19_999_999, &work(500_000))] {
        let Outcome::Stopped { partial: Some(expr), .. } = outcome else { panic!("{outcome:?}") };
        assert!(ten.check(&expr.to_string(), expr.value().unwrap()).is_ok());
    }
}
