//! Puzzles with known answers.

use exprsearch::{
    Budget, Division, Equivalence, Number, Op, Outcome, Puzzle, Rules, StopReason, Task, UnaryOp, census_with,
    fewest_copies_with, fours, solve,
};
use itertools::Itertools;
use search_support::test_data;

fn solvable_hands(division: Division) -> Vec<Vec<i32>> {
    let solvable = |hand: &Vec<i32>| {
        let found = solve(Op::basic(division), hand.clone(), 24).found();
        let puzzle = Puzzle::new(Rules::new(Op::basic(division)), hand.clone());
        found.map(|expr| puzzle.check(&expr.to_string(), 24).unwrap()).is_some()
    };
    (1..=13).combinations_with_replacement(4).filter(solvable).collect()
}

#[test]
fn hands_that_make_24() {
    let counts = [Division::Rational, Division::Exact, Division::Truncating].map(|kind| solvable_hands(kind).len());
    assert_eq!(counts, [1362, 1346, 1620]);
}

#[test]
fn small_and_empty_hands() {
    assert!(solve([Op::Add, Op::Mul, Op::Sub], [1, 2, 3, 4], 24).is_found());
    assert!(solve([Op::Add], [0; 0], 0).is_impossible());
    assert_eq!(solve([], [7], 7).found().unwrap().to_list(), "7");
}

#[test]
fn the_bare_names_agree_with_their_twins() {
    let (game, budget) = (Puzzle::new(Rules::countdown(), [3, 7, 25]), Budget::default());
    assert_eq!(game.solve(46, &budget), game.solve_with(46, &budget));
    assert_eq!(game.nearest(47, &budget), game.solver().nearest(47, &budget));
    assert_eq!(game.solve_range(1..=50, &budget), game.solve_range_with(1..=50, &budget));
    assert_eq!(fours(7), exprsearch::fours_with(7, &budget));
    let spent = Budget::default().with_work_limit(0);
    assert_eq!(exprsearch::solve_with([Op::Add], [1, 2], 3, &spent).stop_reason(), Some(StopReason::WorkLimit));
}

#[test]
fn nothing_wraps() {
    assert!(solve([Op::Add, Op::Mul], [65536, 65536], 0).is_impossible());
    assert!(solve([Op::Add, Op::Mul], [65536, 65536, 5], 5).is_impossible());
    assert!(Puzzle::new(Rules::twenty_four(), [65536, 65536, 5]).check("65536 * 65536 + 5", 5).is_err());
    let square: Number = "85070591730234615865843651857942052864".parse().unwrap();
    assert!(solve([Op::Mul], [i64::MIN; 2], square).is_found());
    assert!(solve(Op::basic(Division::Exact), [i64::MIN, -1], 1u64 << 63).is_found());
}

fn missing_fours(rules: Rules) -> Vec<i32> {
    let puzzle = Puzzle::new(rules, [4; 4]);
    let mut solver = puzzle.solver();
    let mut checked =
        |n| solver.solve_with(n, &Budget::default()).found().map(|expr| puzzle.check(&expr.to_string(), n).unwrap());
    (0..=200).filter(|&n| checked(n).is_none()).collect()
}

#[test]
fn four_fours() {
    assert_eq!(missing_fours(Rules::four_fours()), [113, 157, 163, 166, 167, 171, 173, 185, 187, 191, 193, 197, 199]);
    assert_eq!(201 - missing_fours(Rules::four_fours().with_repeating_decimal(false)).len(), 167);
    let signed = Rules::four_fours().with_unary_ops([UnaryOp::Sqrt, UnaryOp::Factorial, UnaryOp::Neg]);
    assert_eq!(201 - missing_fours(signed).len(), 189);
    assert_eq!(fours(113).stop_reason(), Some(StopReason::SizeBound));
}

#[test]
fn digits_join_in_any_order() {
    let puzzle = Puzzle::new(Rules::new([]).with_concatenation(true), [1, 0, 2]);
    assert_eq!(puzzle.reachable_with(&Budget::default()).found().unwrap().iter().join(" "), "102 120 201 210");
}

#[test]
fn countdown() {
    let (game, budget) = (Puzzle::new(Rules::countdown(), [25, 50, 75, 100, 3, 6]), Budget::default());
    let mut solver = game.solver();
    let missed = (100..=999).filter(|&n| solver.solve_with(n, &budget).is_impossible()).collect_vec();
    assert_eq!((900 - missed.len(), missed[0]), (832, 340));
    assert_eq!(game.nearest_with(340, &budget).found().unwrap().value(), Ok(339.into()));
}

#[test]
fn the_census_of_countdown() {
    let census = census_with(&Budget::default()).found().unwrap();
    assert_eq!((census.solvable_games(), census.by_selection().len()), (10_871_986, 13_243));
    assert_eq!(census.by_target().skip(1).map(|(_, count)| count).sum::<usize>(), 10_858_746);
    assert_eq!(census.by_selection().filter(|(_, count)| *count == 900).count(), 1226);
    for (tiles, count) in census.by_selection().step_by(200) {
        let mut solver = Puzzle::new(Rules::countdown(), tiles).solver();
        assert_eq!((100..=999).filter(|&n| solver.solve_with(n, &Budget::default()).is_found()).count(), count);
    }
}

#[test]
fn countdown_misses_of_oeis_a247486() {
    let mut solver = Puzzle::new(Rules::countdown(), [1, 2, 3, 4, 5, 50]).solver();
    let missed = (1..).filter(|&n| solver.solve_with(n, &Budget::default()).is_impossible()).take(8).collect_vec();
    assert_eq!(missed, [766, 838, 842, 857, 858, 859, 861, 1073]);
}

#[test]
fn the_three_divisions_differ() {
    let [rational, exact, truncating] = [Division::Rational, Division::Exact, Division::Truncating].map(solvable_hands);
    let only = |a: &[Vec<i32>], b: &[Vec<i32>]| a.iter().filter(|hand| !b.contains(hand)).cloned().collect_vec();
    assert_eq!([only(&truncating, &rational).len(), only(&rational, &truncating).len()], [265, 7]);
    assert_eq!(
        only(&rational, &exact).iter().map(|hand| hand.iter().join(" ")).join(", "),
        "1 3 4 6, 1 4 5 6, 1 5 5 5, 1 6 6 8, 1 8 12 12, 2 2 11 11, 2 2 13 13, 2 3 5 12, 2 4 10 10, 2 5 5 10, 2 7 7 10, \
         3 3 7 7, 3 3 8 8, 4 4 7 7, 5 5 7 11, 5 7 7 11"
    );
}

#[test]
fn the_examples_of_the_assignment() {
    let rules = Rules::new([Op::Add, Op::Mul, Op::Sub]);
    for (hand, tree) in [([2, 3, 4, 5], "[*,[+,[-,3,2],5],4]"), ([1, 2, 3, 4], "[*,1,[*,2,[*,3,4]]]")] {
        let puzzle = Puzzle::new(rules.clone(), hand);
        let printed = puzzle.check(tree, 24).unwrap();
        assert_eq!(printed.to_list(), tree);
        let mut all = puzzle.solutions_with(24, Equivalence::Formula, &Budget::default());
        assert!(all.any(|expr| expr.unwrap().is_same_solution(&printed, Equivalence::Formula)));
    }
    assert!(solve([Op::Add], [1, 1, 1, 1], 24).is_impossible());

    let fours = Puzzle::new(Rules::four_fours(), [4; 4]);
    for (n, text) in [
        (0, "4 + 4 - 4 -4"),
        (1, "44 / 44"),
        (2, "(4/4) + (4/4)"),
        (4, ".4 * (4 + 4 + sqrt(4))"),
        (8, "sqrt(.(4)) * (4 + 4 + 4)"),
    ] {
        assert_eq!(fours.check(text, n).err(), None);
    }
    assert_eq!(fours.check("4 - (4/4) - sqrt(4)", 3).unwrap_err().to_string(), "the value is 1, not 3");
}

#[test]
fn four_fours_under_other_bounds() {
    let missing = missing_fours(Rules::four_fours());
    for rules in [31, 127, 256].map(|bits| Rules::four_fours().with_search_bits(bits)) {
        assert_eq!(missing_fours(rules), missing);
    }
    assert_eq!(missing_fours(Rules::four_fours().with_division(Division::Exact)), missing);
    assert_eq!(fours(16).found().unwrap().to_string(), "4 + 4 + 4 + 4");
}

#[test]
fn a_miss_is_a_proof_only_if_nothing_was_cut_off() {
    assert!(solve([Op::Add, Op::Pow], [2, 3], 7).is_impossible());
    assert_eq!(solve([Op::Sub, Op::Pow], [9, 9, 9, 9], 7).stop_reason(), Some(StopReason::SizeBound));
    let roots = Rules::new([Op::Mul]).with_unary_ops([UnaryOp::Sqrt]);
    assert_eq!(
        Puzzle::new(roots, [2, 3, 3]).solve_with(7, &Budget::default()).stop_reason(),
        Some(StopReason::SizeBound)
    );
}

#[test]
fn the_simplest_solution_has_a_fraction_only_if_it_must() {
    for hand in solvable_hands(Division::Exact) {
        let simplest = Puzzle::new(Rules::twenty_four(), &hand).simplest_with(24, &Budget::default()).found().unwrap();
        let whole = Puzzle::new(Rules::twenty_four().with_fractions(false).with_negatives(false), &hand);
        assert_eq!(whole.check(&simplest.to_list(), 24).err(), None);
    }
}

#[test]
fn the_fewest_copies() {
    let copies = |target| fewest_copies_with(Rules::four_fours(), 4, target, &Budget::default()).found().unwrap().0;
    assert_eq!([24, 1, 19, 113].map(copies), [1, 2, 3, 5]);
    // Integer complexity: OEIS A005245.
    let ones =
        |target| fewest_copies_with(Rules::new([Op::Add, Op::Mul]), 1, target, &Budget::default()).found().unwrap().0;
    assert_eq!([6, 11, 23, 47].map(ones), [5, 8, 11, 13]);
    let never = fewest_copies_with(Rules::new([Op::Add]), 2, 1, &Budget::default());
    assert_eq!(never, Outcome::Stopped { reason: StopReason::SizeBound, partial: 64 });
}

#[test]
fn a_hundred_from_the_digits_in_order() {
    let puzzle = Puzzle::new("+- concat ordered".parse().unwrap(), 1..=9);
    assert!(puzzle.check("123 - 45 - 67 + 89", 100).is_ok());
    assert_eq!(puzzle.check("123 + 89 - 45 - 67", 100).unwrap_err().to_string(), "4 is out of order");
    assert_eq!(puzzle.solutions_with(100, Equivalence::Formula, &Budget::default()).count(), 11);
}

#[test]
#[ignore = "needs TEST_DATA"]
fn every_public_countdown_task_is_solvable() {
    let lines = test_data::read("corpus/numbers/countdown_cd3_test.jsonl");
    let tasks = lines.lines().map(|line| Task::from_json(line, &Rules::countdown().with_subsets(false)).unwrap());
    assert_eq!(
        tasks.filter(|task| task.puzzle().solve_with(task.target(), &Budget::default()).is_found()).count(),
        256
    );
}

#[test]
#[ignore = "needs TEST_DATA"]
fn solvable_hands_are_those_of_the_public_list() {
    let list = test_data::read("corpus/numbers/24.csv");
    let hand = |line: &str| line.split(',').nth(1).unwrap().split(' ').map(|n| n.parse().unwrap()).sorted().collect();
    let hands: Vec<Vec<i32>> = list.lines().skip(1).map(hand).sorted().collect();
    assert_eq!(solvable_hands(Division::Rational), hands);
}
