//! Holds grading against an evaluator that shares nothing with it, on random expressions in random spellings.

use exprsearch::{Budget, Expr, Node, Puzzle, Rules};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;

/// A fraction that is never reduced. Its denominator is 0 once anything has divided by zero.
#[derive(Clone, Copy, Debug)]
struct Fraction(i128, i128);

impl Fraction {
    fn apply(self, sign: char, other: Self) -> Self {
        let (Self(a, b), Self(c, d)) = (self, other);
        match sign {
            _ if b == 0 || d == 0 => Self(0, 0),
            '+' => Self(a * d + c * b, b * d),
            '-' => Self(a * d - c * b, b * d),
            '*' => Self(a * c, b * d),
            _ => Self(a * d, b * c),
        }
    }

    fn is(self, whole: i64) -> bool {
        self.1 != 0 && self.0 == i128::from(whole) * self.1
    }
}

/// A text, with the numbers in it and its true value.
#[derive(Clone, Debug)]
struct Spelled {
    text: String,
    numbers: Vec<i64>,
    value: Fraction,
}

/// Each sign, and a way to write it between `A` and `B`.
const OPERATIONS: [(char, &str); 20] = [
    ('+', "A+B"),
    ('+', "A ＋ B"),
    ('+', r"A\;+\;B"),
    ('-', "A - B"),
    ('-', "A−B"),
    ('-', "A－B"),
    ('*', "A*B"),
    ('*', "A x B"),
    ('*', "A×B"),
    ('*', r"A\times B"),
    ('*', r"A \cdot B"),
    ('*', "A(B)"),
    ('*', r"\left(A\right)\left(B\right)"),
    ('/', "A/B"),
    ('/', "A ÷ B"),
    ('/', "A : B"),
    ('/', "A／B"),
    ('/', r"A \div B"),
    ('/', r"\frac{A}{B}"),
    ('/', r"\dfrac {A} {B}"),
];
const BRACKETS: [&str; 6] = ["(A)", "[A]", "（A）", r"\left( A \right)", r"\bigl[A\bigr]", r"\{A\}"];
const SETTINGS: [&str; 8] = [
    "A",
    "$A$",
    r"\( A \).",
    r"We try 1+1. So \boxed{A} it is.",
    "<think>\\boxed{1}</think><answer>A</answer>",
    "<answer>1</answer>\n<answer>\n$$A$$\n</answer>",
    "Let me see.\n**answer:** A\nThanks!",
    "```\nA\n```",
];

fn spelled() -> impl Strategy<Value = Spelled> {
    let leaf = (0..30i64, any::<bool>()).prop_map(|(number, is_wide)| {
        let widen = |digit: char| char::from_u32(u32::from(digit) + 0xfee0 * u32::from(is_wide)).unwrap();
        let text = number.to_string().chars().map(widen).collect();
        Spelled { text, numbers: vec![number], value: Fraction(number.into(), 1) }
    });
    leaf.prop_recursive(3, 8, 2, |operand| {
        let parts = (operand.clone(), operand, select(&OPERATIONS[..]), select(&BRACKETS[..]));
        parts.prop_map(|(a, b, (sign, form), brackets)| {
            let enclosed = |part: &Spelled| brackets.replace('A', &part.text);
            let operand = |part: &Spelled| if part.numbers.len() > 1 { enclosed(part) } else { part.text.clone() };
            let text = form.replace('A', &operand(&a)).replace('B', &operand(&b));
            Spelled { text, numbers: [a.numbers, b.numbers].concat(), value: a.value.apply(sign, b.value) }
        })
    })
}

/// The value of a solution of `+ - * /`, and the numbers in it.
fn evaluate(expr: &Expr, numbers: &mut Vec<i64>) -> Fraction {
    match expr.node() {
        Node::Number(number) => {
            numbers.push(number.to_i64().unwrap());
            Fraction(number.to_i64().unwrap().into(), 1)
        }
        Node::Binary(op, a, b) => evaluate(a, numbers).apply(op.to_string().remove(0), evaluate(b, numbers)),
        other => panic!("{other:?} is against the rules"),
    }
}

const TOKENS: [&str; 30] = [
    "1",
    "2",
    "3",
    "2",
    "3",
    "1",
    "6",
    "+",
    "*",
    "-",
    "/",
    "(",
    ")",
    "=",
    "=6",
    "\n",
    " ",
    ";",
    ".",
    "$",
    "{",
    "}",
    "\\boxed{",
    "\\frac",
    "<answer>",
    "</answer>",
    "Answer:",
    "２",
    "**",
    "(left: 6)",
];

proptest! {
    #![proptest_config(ProptestConfig::with_cases(8 * ProptestConfig::default().cases))]

    #[test]
    fn any_spelling_is_right_just_when_its_value_is(
        answer in spelled(),
        setting in select(&SETTINGS[..]),
        target_miss in 0..2i64,
        claim_miss in prop::option::of(0..2i64),
        has_other_hand in prop::bool::weighted(0.2),
    ) {
        let Spelled { text, mut numbers, value } = answer;
        let near = value.0.checked_div(value.1).unwrap_or(0) as i64;
        let (target, claim) = (near + target_miss, claim_miss.map(|miss| near + miss));
        numbers[0] += i64::from(has_other_hand);
        let equation = claim.map_or(text.clone(), |claim| format!("{text} = {claim}"));
        let text = setting.replace('A', &equation);

        let grade = Puzzle::new(Rules::twenty_four(), numbers).grade(&text, target).unwrap();

        let is_right = value.is(target) && claim.is_none_or(|claim| claim == target) && !has_other_hand;
        prop_assert_eq!(grade.is_correct(), is_right, "{}: {}", text, grade);
        let reached = grade.value().map(|reached| reached.to_ratio().unwrap());
        prop_assert_eq!(reached.is_some(), value.1 != 0, "{}: {}", text, grade);
        prop_assert!(reached.is_none_or(|(top, bottom)| i128::from(top) * value.1 == value.0 * i128::from(bottom)));
    }

    #[test]
    fn whatever_is_accepted_holds_a_solution(
        start in select(&["1+2+3", "1*2*3", "1+2=3\n3+3=6", "2*3=6\n6/1=6", "1+2*3", "1+2=3\n3*3=6"][..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), select(&TOKENS[..]), any::<bool>()), 0..4),
    ) {
        let mut tokens = start.split_inclusive(|_| true).collect_vec();
        for (place, token, replaces) in edits {
            let place = place.index(tokens.len());
            tokens.splice(place..place + usize::from(replaces), [token]);
        }
        let (text, puzzle) = (tokens.concat(), Puzzle::new(Rules::twenty_four(), [1, 2, 3]));

        let grade = puzzle.grade(&text, 6).unwrap();

        prop_assert!(grade.is_correct() || puzzle.check(&text, 6).is_err());
        if grade.is_correct() {
            let mut numbers = Vec::new();
            prop_assert!(evaluate(grade.solution().unwrap(), &mut numbers).is(6));
            prop_assert_eq!(numbers.into_iter().sorted().collect_vec(), [1, 2, 3]);
            prop_assert!("123".chars().all(|digit| text.replace('２', "2").contains(digit)));
        }
    }
}

proptest! {
    #[test]
    fn printed_steps_are_right_and_a_changed_result_is_named(
        rules in select(&["24", "countdown", "24 truncating", "24 ordered", "24 negate", "+-* concat ordered", "fours"][..]),
        hand in prop::collection::vec(1..6i64, 2..5),
        target in -3..30i64,
        spoiled in any::<prop::sample::Index>(),
    ) {
        let puzzle = Puzzle::new(rules.parse().unwrap(), hand);
        let solution = puzzle.solve_with(target, &Budget::default().with_work_limit(100_000)).found();
        let Some(steps) = solution.map(|expr| expr.working().unwrap()).filter(|steps| steps.len() > 1) else { return Ok(()) };
        let mut lines = steps.iter().map(ToString::to_string).collect_vec();
        prop_assert_eq!(puzzle.grade(&lines.join("\n"), target).unwrap().to_string(), "correct", "{:?}", lines);

        let spoiled = spoiled.index(steps.len());
        let (operation, _) = lines[spoiled].split_once('=').unwrap();
        lines[spoiled] = format!("{operation}= {}", steps[spoiled].result() + &1.into());
        let grade = puzzle.grade(&lines.join("\n"), target).unwrap();
        prop_assert_eq!(grade.wrong_step(), Some(spoiled + 1), "{:?}: {}", lines, grade);
    }
}
