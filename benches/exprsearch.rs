//! Benchmarks of `exprsearch`.

use criterion::{Criterion, criterion_main};
use exprsearch::{Budget, Equivalence, Generator, Puzzle, Rules, census_with};
use itertools::Itertools;

fn benches() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let budget = Budget::default();
    let mut time = |name: &str, run: &dyn Fn() -> usize| {
        criterion.bench_function(name, |b| b.iter(run));
    };

    let hands = (1..=13).combinations_with_replacement(4).map(|hand| Puzzle::new(Rules::twenty_four(), hand));
    let hands = hands.collect_vec();
    time("24/solve every hand", &|| hands.iter().filter(|hand| hand.solve_with(24, &budget).is_found()).count());
    for equivalence in [Equivalence::Formula, Equivalence::Coarse] {
        let count = || hands.iter().map(|hand| hand.solutions_with(24, equivalence, &budget).count()).sum();
        time(&format!("24/distinct solutions/{equivalence:?}"), &count);
    }
    time("24/check", &|| hands[0].check("(1 + 1) * (1 + 1)", 4).is_ok().into());
    let cards = Puzzle::new(Rules::twenty_four(), [4, 4, 6, 8]);
    let long = format!("{}<answer>(4+8)*(6-4)</answer>", "4 * 6 = 24 leaves two cards, so try again. ".repeat(25_000));
    for (name, response) in [
        ("a right answer", "(4 + 8) * (6 - 4)"),
        ("a wrong answer", "(4 + 8) * (6 + 4)"),
        ("LaTeX in a sentence", r"Twelve times two will do, so $\boxed{(4+8)\times(6-4) = 24}$."),
        ("working", "4 + 8 = 12 (left: 4 6 12)\n6 - 4 = 2 (left: 2 12)\n2 * 12 = 24 (left: 24)"),
        ("a megabyte of thinking", &long),
    ] {
        time(&format!("24/grade/{name}"), &|| cards.grade(response, 24).is_ok_and(|grade| grade.is_correct()).into());
    }
    let ten = Puzzle::new(Rules::twenty_four(), 1..=10);
    time("24/ten numbers", &|| ten.solve_with(24, &budget).is_found().into());

    let game = Puzzle::new(Rules::countdown(), [25, 50, 75, 100, 3, 6]);
    time("countdown/952", &|| game.solve_with(952, &budget).is_found().into());
    time("countdown/range", &|| game.solve_range_with(100..=999, &budget).found().map_or(0, |answers| answers.len()));
    time("countdown/every target in turn", &|| {
        let mut solver = game.solver();
        (100..=999).filter(|&target| solver.solve_with(target, &budget).is_found()).count()
    });
    let eight = Puzzle::new(Rules::countdown(), [25, 50, 75, 100, 3, 6, 7, 9]);
    time("countdown/eight numbers, no solution", &|| eight.solve_with(9_999_973, &budget).is_found().into());
    time("countdown/census", &|| census_with(&budget).found().map_or(0, |census| census.solvable_games()));
    time("countdown/generate 100", &|| Generator::countdown().tasks_with(&budget).take(100).count());

    time("fours/simplest to 112", &|| {
        let mut solver = Puzzle::new(Rules::four_fours(), [4; 4]).solver();
        (0..=112).filter(|&target| solver.simplest_with(target, &budget).is_found()).count()
    });
}

criterion_main!(benches);
