//! The formulas say what they should.

use crate::plain;
use connect3::logic::{Formula, Letter, Sentence, Valuation};
use connect3::{Board, Budget, Colour, Rules};
use itertools::Itertools;
use proptest::prelude::*;

fn both_bottom_lines(rules: Rules) -> Formula {
    Formula::bottom_line(rules, Colour::White) & Formula::bottom_line(rules, Colour::Black)
}

#[test]
fn formulas_print() {
    let line = Formula::bottom_line(Rules::default(), Colour::White);
    assert_eq!(line.to_string(), "(W15 ∧ W16 ∧ W17) ∨ (W16 ∧ W17 ∧ W18) ∨ (W17 ∧ W18 ∧ W19)");
    let tiny = Formula::one_colour_per_square(Rules::new(1, 1, 1).unwrap());
    assert_eq!(tiny.to_latex(), r"\neg (W_{0} \land B_{0})");
    assert_eq!(tiny.to_dimacs(), "c 1 W0\nc 2 B0\np cnf 3 4\n1 3 0\n2 3 0\n-1 -2 -3 0\n3 0\n");
    assert_eq!(Formula::any_line(Rules::default(), Colour::Black).to_string().matches('(').count(), 34);
    assert!(Sentence::any_line(Colour::Black).to_latex().ends_with(r"\mathit{Black}(c + i \cdot a, r + i \cdot b))))"));
}

#[test]
fn two_bottom_lines_need_an_ill_formed_board() {
    let budget = Budget::default();
    for width in [5, 6, 16] {
        let rules = Rules::new(width, 4, 3).unwrap();
        let both = both_bottom_lines(rules);
        assert!(both.holds(&both.satisfy_with(&budget).found().unwrap()));
        assert!(Formula::well_formed(rules).counterexample_with(&!both.clone(), &budget).is_impossible());
        assert_eq!(
            Formula::one_colour_per_square(rules).counterexample_with(&!both, &budget).is_impossible(),
            width == 5
        );
    }
    let both = both_bottom_lines(Rules::default());
    let models =
        both.letters().into_iter().powerset().map(Valuation::from_iter).filter(|v| both.holds(v)).collect_vec();
    assert_eq!(models.len(), 64);
    assert!(models.iter().all(|model| model.letters().filter(|letter| letter.square == 17).count() == 2));
    assert!(both.satisfy_with(&budget.with_work_limit(0)).stop_reason().is_some());
}

#[test]
fn depth_is_no_danger() {
    let deep = (0..100_001).fold(Formula::all([]), |formula, _| !formula);
    assert!(!deep.holds(&Valuation::default()) && deep.satisfy_with(&Budget::default()).is_impossible());
    assert_eq!(deep.to_string(), "¬".repeat(100_001) + "⊤");
}

fn formulas() -> impl Strategy<Value = Formula> {
    let letter = (0..4u8).prop_map(|square| Formula::from(Letter { colour: Colour::White, square }));
    letter.prop_recursive(4, 30, 3, |part| {
        prop_oneof![
            part.clone().prop_map(|a| !a),
            (part.clone(), part.clone()).prop_map(|(a, b)| a.implies(b)),
            prop::collection::vec(part.clone(), 0..4).prop_map(Formula::all),
            prop::collection::vec(part, 0..4).prop_map(Formula::any),
        ]
    })
}

proptest! {
    #[test]
    fn satisfiability_equals_the_truth_table(a in formulas(), b in formulas()) {
        let both = a.clone() & !b.clone();
        let valuations = both.letters().into_iter().powerset().map(Valuation::from_iter).collect_vec();
        prop_assert!(valuations.iter().all(|v| both.holds(v) == (a.holds(v) && !b.holds(v))));
        match a.counterexample_with(&b, &Budget::default()).found() {
            Some(valuation) => prop_assert!(both.holds(&valuation)),
            None => prop_assert!(!valuations.iter().any(|v| both.holds(v))),
        }
    }

    #[test]
    fn lines_on_any_board((width, height, connect) in (1..8u32, 1..8u32, 1..6u32), letters in "[EWWB]{49}", choices in plain::choices(49)) {
        let rules = Rules::new(width, height, connect).unwrap();
        let board = Board::from_letters(rules, &letters[..rules.area() as usize]).unwrap();
        let (expected, valuation, sentence) = (plain::has_line(&board, Colour::White), Valuation::from(&board), Sentence::any_line(Colour::White));
        let formulas = [Formula::any_line(rules, Colour::White), sentence.ground(rules)];
        prop_assert!(connect == 1 || formulas[0] == formulas[1]);
        prop_assert_eq!([formulas[0].holds(&valuation), formulas[1].holds(&valuation), sentence.holds(&board)], [expected; 3]);
        let picture = board.to_string();
        let has_bottom_line = picture.lines().last().unwrap().contains(&"W".repeat(connect as usize));
        prop_assert_eq!(Formula::bottom_line(rules, Colour::White).holds(&valuation), has_bottom_line);
        let floats = picture.lines().tuple_windows().any(|(above, below)| above.chars().zip(below.chars()).any(|(a, b)| a != '.' && b == '.'));
        let well_formed = Formula::well_formed(rules);
        prop_assert_eq!(well_formed.holds(&valuation), !(floats || expected && plain::has_line(&board, Colour::Black)));
        prop_assert!(well_formed.holds(&choices.play(rules).board().into()));
    }
}
