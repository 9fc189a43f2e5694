//! The engine against the plain twin, and its two directions against each other.

use crate::plain::Plain;
use exprsearch::{Budget, Division, Equivalence, Expr, Number, Op, Outcome, Puzzle, Rules, UnaryOp};
use itertools::Itertools;
use num_rational::BigRational;
use num_traits::Signed;
use proptest::prelude::*;
use proptest::sample::{Index, subsequence};
use proptest::test_runner::RngSeed;
use std::collections::BTreeMap;

fn number(fraction: &BigRational) -> Number {
    fraction.to_string().parse().unwrap()
}

/// Mostly small whole numbers; the large ones push the engine into its wider arithmetics.
fn hands() -> impl Strategy<Value = Vec<BigRational>> {
    let top = prop_oneof![12 => 0..7i64, 2 => -3..0i64, 1 => 94_906_260..94_906_270i64, 1 => i64::MAX - 2..i64::MAX];
    let fraction = (top, prop_oneof![8 => Just(1i64), 1 => 2..4i64]);
    prop::collection::vec(fraction.prop_map(|(n, d)| BigRational::new(n.into(), d.into())), 0..=4)
}

fn every_value(puzzle: &Puzzle) -> Vec<Number> {
    match puzzle.reachable_with(&Budget::default()) {
        Outcome::Found(values) | Outcome::Stopped { partial: values, .. } => values,
        Outcome::Impossible => Vec::new(),
    }
}

#[track_caller]
fn assert_checks(puzzle: &Puzzle, expr: &Expr, value: &Number) {
    for text in [expr.to_string(), expr.to_list(), expr.to_latex()] {
        assert_eq!(puzzle.check(&text, value).err(), None, "{text}");
    }
}

fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(24), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn every_question_agrees_with_the_plain_search(plain in Plain::any(), mut hand in hands(), near in -5..30i64, pick: Index) {
        hand.truncate(if plain.negation { 3 } else { 4 });
        let (puzzle, budget) = (Puzzle::new(plain.rules(), hand.iter().map(number)), Budget::default());
        let trees = plain.trees(&hand);
        let fewest: BTreeMap<_, _> = trees.iter().rev().map(|(size, (_, value))| (value, *size)).collect();
        prop_assert_eq!(every_value(&puzzle).iter().join(" "), fewest.keys().join(" "));

        let mut solver = puzzle.solver();
        for (value, size) in fewest.iter().map(|(value, size)| (number(value), *size)) {
            for expr in [puzzle.solve_with(&value, &budget).found(), solver.simplest_with(&value, &budget).found()] {
                let expr = expr.unwrap_or_else(|| panic!("{value} was missed"));
                assert_checks(&puzzle, &expr, &value);
                prop_assert_eq!(expr.to_list().split(',').filter(|item| item.contains(char::is_numeric)).count(), size);
            }
        }

        let near = BigRational::from_integer(near.into());
        prop_assert_eq!(puzzle.solve_with(number(&near), &budget).is_impossible(), !fewest.contains_key(&near));
        let nearest = fewest.keys().copied().min_by_key(|&value| (value - &near).abs()).map(number);
        prop_assert_eq!(puzzle.nearest_with(number(&near), &budget).found().map(|expr| expr.value().unwrap()), nearest);

        let target = if trees.is_empty() { &near } else { &pick.get(&trees).1.1 };
        let all = trees.iter().filter(|(_, (_, value))| value == target);
        let all = all.map(|(_, (text, _))| puzzle.check(text, number(target)).unwrap()).collect_vec();
        for equivalence in [Equivalence::Formula, Equivalence::Coarse] {
            let distinct: Vec<_> = puzzle.solutions_with(number(target), equivalence, &budget).try_collect().unwrap();
            distinct.iter().for_each(|expr| assert_checks(&puzzle, expr, &number(target)));
            for tree in all.iter().step_by(all.len() / 50 + 1) {
                let same = distinct.iter().filter(|expr| expr.is_same_solution(tree, equivalence)).count();
                prop_assert_eq!(same, 1, "{} in {} by {:?}", tree, distinct.iter().join(", "), equivalence);
            }
        }
    }

    /// Tables apply each operator forwards, and a fresh search applies it backwards.
    #[test]
    fn digit_puzzles_agree_in_both_directions(
        ops in subsequence(vec![Op::Add, Op::Sub, Op::Mul, Op::Div(Division::Rational), Op::Pow], 1..=5),
        unary in subsequence(vec![UnaryOp::Neg, UnaryOp::Sqrt, UnaryOp::Factorial], 0..=3),
        [concat, point, repeating, ordered, subsets] in any::<[bool; 5]>(),
        digits in prop::collection::vec(0..10, 1..=3),
        bits in prop_oneof![Just(6), Just(20), Just(70)],
    ) {
        let rules = Rules::new(ops).with_unary_ops(unary).with_concatenation(concat).with_decimal_point(point);
        let rules = rules.with_repeating_decimal(repeating).with_fixed_order(ordered).with_subsets(subsets);
        let (puzzle, budget) = (Puzzle::new(rules.with_search_bits(bits), digits), Budget::default());
        prop_assert_eq!(&puzzle.rules().to_string().parse::<Rules>().unwrap(), puzzle.rules());
        let values = every_value(&puzzle);
        for value in values.iter().step_by(values.len() / 30 + 1) {
            assert_checks(&puzzle, &puzzle.solve_with(value, &budget).found().unwrap_or_else(|| panic!("{value}")), value);
        }
        for target in (-2..9).map(Number::from) {
            let first = puzzle.solutions_with(&target, Equivalence::Coarse, &budget).take(5).flatten().collect_vec();
            first.iter().for_each(|expr| assert_checks(&puzzle, expr, &target));
            prop_assert_eq!([puzzle.solve_with(&target, &budget).is_found(), !first.is_empty()], [values.contains(&target); 2]);
        }
    }

    /// The card game has a catalogue of formulas; any change to its rules, even this idle one, takes the search.
    #[test]
    fn the_catalogue_agrees_with_the_search(
        hand in prop_oneof![9 => prop::collection::vec(0..7, 2..=4), 1 => Just(vec![6, 1, 2, 4])],
        coarse: bool,
    ) {
        let equivalence = if coarse { Equivalence::Coarse } else { Equivalence::Formula };
        for target in [(1, 1), (2, 1), (6, 1), (24, 1), (3, 2)].map(|(n, d)| Number::ratio(n, d).unwrap()) {
            let [listed, searched] = [4096, 4095].map(|bits| {
                let puzzle = Puzzle::new(Rules::twenty_four().with_search_bits(bits), &hand);
                let all = puzzle.solutions_with(&target, equivalence, &Budget::default()).map(Result::unwrap);
                all.inspect(|expr| assert_checks(&puzzle, expr, &target)).collect_vec()
            });
            prop_assert_eq!(listed.len(), searched.len(), "{}: {}", target, listed.iter().join(", "));
            prop_assert!(searched.iter().all(|a| listed.iter().any(|b| a.is_same_solution(b, equivalence))));
        }
    }

    #[test]
    fn a_range_agrees_with_its_targets(tiles in prop::collection::vec(prop_oneof![1..11, 1..101], 0..=6), first in 0..2000i64) {
        let (puzzle, budget) = (Puzzle::new(Rules::countdown().with_subsets(first % 8 > 0), tiles), Budget::default());
        let (mut solver, size) = (puzzle.solver(), |expr: &Expr| expr.steps().unwrap().len());
        let expected = (first..=first + 60).filter_map(|n| Some((Number::from(n), size(&solver.solve_with(n, &budget).found()?))));
        let answers = puzzle.solve_range_with(first..=first + 60, &budget).found().unwrap_or_default();
        answers.iter().for_each(|(target, expr)| assert_checks(&puzzle, expr, target));
        prop_assert_eq!(answers.iter().map(|(n, expr)| (n.clone(), size(expr))).collect_vec(), expected.collect_vec());
    }

    /// Hands of five and six reach the nested searches and the tables that are filled on the way.
    #[test]
    fn larger_hands_agree_in_both_directions(plain in Plain::any(), hand in prop::collection::vec(0..9, 5..=6), target in -20..400) {
        let (puzzle, target) = (Puzzle::new(plain.rules(), hand), Number::from(target));
        let answer = puzzle.solve_with(&target, &Budget::default()).found();
        answer.iter().for_each(|expr| assert_checks(&puzzle, expr, &target));
        prop_assert_eq!(answer.is_some(), every_value(&puzzle).contains(&target));
    }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn printing_then_parsing_keeps_the_value(text in expressions(), kind in 0..3usize) {
        let division = [Division::Rational, Division::Exact, Division::Truncating][kind];
        let expr = Expr::parse(&text, division).unwrap();
        if let Ok(value) = expr.value() {
            for printed in [expr.to_string(), expr.to_list(), expr.to_latex()] {
                prop_assert_eq!(Expr::parse(&printed, division).unwrap().value(), Ok(value.clone()), "{}", printed);
            }
        }
    }

    #[test]
    fn any_text_is_refused_or_right(text in r"([-+*/^!=,.()\[\]{}0-4 √×é]|sqrt|\\frac|\\left|\\overline\{|\[[-+],){0,14}") {
        let puzzle = Puzzle::new("fours negate subset".parse().unwrap(), ["1", "2", "-3", "1/2", "4"].map(|n| n.parse::<Number>().unwrap()));
        prop_assert!(puzzle.check(&text, 2).iter().all(|expr| expr.value() == Ok(2.into())));
    }
}

fn expressions() -> impl Strategy<Value = String> {
    r"[0-9]|[1-9]|\.4|1\.\(3\)".prop_map(String::from).prop_recursive(4, 16, 2, |inner| {
        prop_oneof![
            8 => (inner.clone(), r"[-+*/]|[*/^]", inner.clone()).prop_map(|(a, op, b)| format!("({a}){op}({b})")),
            1 => (inner.clone(), "-|sqrt").prop_map(|(a, op)| format!("{op}({a})")),
            1 => inner.prop_map(|a| format!("({a})!")),
        ]
    })
}
