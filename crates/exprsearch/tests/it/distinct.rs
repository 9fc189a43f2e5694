//! Which solutions are the same.

use exprsearch::{Budget, Division, Equivalence, Expr, Op, Puzzle, Rules, UnaryOp};
use itertools::Itertools;
use search_support::test_data;

fn solutions(hand: &[i32], equivalence: Equivalence) -> Vec<Expr> {
    Puzzle::new(Rules::twenty_four(), hand).solutions_with(24, equivalence, &Budget::default()).try_collect().unwrap()
}

#[test]
fn distinct_solutions_of_all_hands() {
    let counts = |equivalence| {
        (1..=13).combinations_with_replacement(4).map(|hand| solutions(&hand, equivalence).len()).collect_vec()
    };
    let coarse = counts(Equivalence::Coarse);
    assert_eq!([counts(Equivalence::Formula).iter().sum::<usize>(), coarse.iter().sum()], [4078, 3017]);
    assert_eq!((coarse.iter().filter(|&&count| count == 1).count(), coarse.iter().max()), (515, Some(&11)));
    assert_eq!(solutions(&[3, 3, 8, 8], Equivalence::Formula).iter().join("\n"), "8 / (3 - 8 / 3)");
    let game = Puzzle::new(Rules::countdown(), [25, 50, 75, 100, 3, 6]);
    assert_eq!(game.solutions_with(952, Equivalence::Formula, &Budget::default()).count(), 2);
}

/// The numbers are in general position, so the count of values is that of formulas, and each value has one solution.
#[test]
fn inequivalent_expressions_on_generic_numbers() {
    let (numbers, budget) = ([1009, 21_011, 300_007, 4_500_007, 67_000_019], Budget::default());
    let signed = Rules::twenty_four().with_unary_ops([UnaryOp::Neg]);
    for (rules, counts) in [(Rules::twenty_four(), [1, 6, 68, 1170, 27142]), (signed, [2, 10, 94, 1466, 31814])] {
        for (size, count) in (1..).zip(counts) {
            let puzzle = Puzzle::new(rules.clone(), &numbers[..size]);
            let values = puzzle.reachable_with(&budget).found().unwrap();
            assert_eq!(values.len(), count);
            for value in values.iter().step_by(count / 200 + 1) {
                assert_eq!(puzzle.solutions_with(value, Equivalence::Formula, &budget).count(), 1, "{value}");
            }
        }
    }
}

#[test]
fn sameness() {
    for (a, b, division, formula, coarse) in [
        ("9-(5-3)", "3+9-5", Division::Rational, true, true),
        ("(2-5)*(3-7)", "(7-3)*(5-2)", Division::Rational, true, true),
        ("2+2", "2*2", Division::Rational, false, false),
        ("3*1+4", "(3+4)/1", Division::Rational, false, true),
        ("3*8*5/5", "(3+5-5)*8", Division::Rational, false, true),
        ("4*6*(3-2)", "4/(3-2)*6", Division::Rational, false, true),
        ("2*(6/3)", "2*6/3", Division::Exact, true, true),
        ("2*(6/3)", "2*6/3", Division::Truncating, false, false),
        ("2*(7/3)+1", "1+7/3*2", Division::Truncating, true, true),
        ("2^4", "4^2", Division::Rational, false, false),
    ] {
        let [x, y] = [a, b].map(|text| Expr::parse(text, division).unwrap());
        let same = [Equivalence::Formula, Equivalence::Coarse].map(|equivalence| x.is_same_solution(&y, equivalence));
        assert_eq!(same, [formula, coarse], "{a} and {b}");
    }
}

#[test]
fn a_long_sum_is_one_solution() {
    let budget = Budget::default().with_work_limit(20_000_000);
    let sums = Puzzle::new(Rules::new([Op::Add]), 1..=10).solutions_with(55, Equivalence::Formula, &budget);
    assert_eq!(sums.map(Result::unwrap).count(), 1);
}

#[test]
#[ignore = "needs TEST_DATA"]
fn coarse_solutions_are_those_of_the_public_table() {
    for line in test_data::read("corpus/numbers/24-distinct-yuuki15.tsv").lines() {
        let fields = line.trim_end().split('\t').collect_vec();
        let hand = fields[0].split(' ').map(|card| card.parse().unwrap()).collect_vec();
        let ours = solutions(&hand, Equivalence::Coarse);
        assert_eq!(ours.len().to_string(), fields[1], "{line}: {}", ours.iter().join(", "));
        for theirs in fields[2..].iter().map(|text| text.parse::<Expr>().unwrap()) {
            assert_eq!(ours.iter().filter(|expr| expr.is_same_solution(&theirs, Equivalence::Coarse)).count(), 1);
        }
    }
}
