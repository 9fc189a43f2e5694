//! Reading, printing and judging expressions.

use exprsearch::{Division, Expr, Number, Puzzle, Rules};

#[test]
fn wrong_answers_are_explained() {
    let puzzle = Puzzle::new(Rules::twenty_four(), [7, 2, 1]);
    for (answer, reason) in [
        ("7//2+1", "line 1, column 2: there is no operator `//`"),
        ("2**7+1", "line 1, column 2: there is no operator `**`"),
        ("(7+2", "line 1, column 5: expected an operator or `)`, found the end"),
        ("7^1-2", "the operator `^` is not allowed"),
        ("-2+7-1", "the unary operator `-` is not allowed"),
        ("1*2*3*4", "3 was not dealt"),
        ("21-7", "21 was not dealt"),
        ("2+2", "2 is used more often than it was dealt"),
        ("7-2", "left over: 1"),
        ("7/2+1", "the value is 9/2, not 4"),
        ("7-2-1 = 5", "the value is 4, not 5"),
    ] {
        assert_eq!(puzzle.check(answer, 4).unwrap_err().to_string(), reason);
    }
}

#[test]
fn huge_answers_are_refused() {
    for text in ["9^9^9^9", "1000000!"] {
        assert!(text.parse::<Expr>().unwrap().value().unwrap_err().to_string().ends_with("more than 4096 bits"));
    }
    for piece in ["(", "-", "1+", "1^", "√", "9", "[-,", r"\frac{"] {
        assert!(piece.repeat(100_000).parse::<Expr>().unwrap_err().to_string().contains("too large"), "{piece}");
    }
}

#[test]
fn written_forms() {
    let expr: Expr = "((3-2)+5)x4".parse().unwrap();
    assert_eq!(expr.to_string(), "(3 - 2 + 5) * 4");
    assert_eq!(expr.to_list(), "[*,[+,[-,3,2],5],4]");
    assert_eq!(expr.to_latex(), r"\left(3 - 2 + 5\right) \times 4");
    assert_eq!(expr.steps().unwrap(), ["3 - 2 = 1", "1 + 5 = 6", "6 * 4 = 24"]);
    assert_eq!(Expr::parse("2*(7/2)", Division::Rational).unwrap().to_string(), "2 * 7 / 2");
    assert_eq!(Expr::parse("2*(7/2)", Division::Truncating).unwrap().to_string(), "2 * (7 / 2)");
}

#[test]
fn answers_are_read_as_people_write_them() {
    let puzzle = Puzzle::new(Rules::twenty_four(), [3, 3, 8, 8]);
    for answer in [
        "8 ÷ [3 − 8 ÷ 3] = 24",
        "\u{feff}24 = 8/{3-8/3}\r\n",
        r"\frac{8}{3 - \frac{8}{3}}",
        r"8 \div \left(3 - 8 \div 3\right)",
        "['/', 8, ['-', 3, ['/', 8, 3]]]",
    ] {
        assert_eq!(puzzle.check(answer, 24).unwrap().to_string(), "8 / (3 - 8 / 3)");
    }
}

#[test]
fn each_rule_is_enforced() {
    for (rules, hand, answer, target, reason) in [
        ("24", "2 3 1", "2**3+1", 9, "line 1, column 2: there is no operator `**`"),
        ("24", "5 5 5 5", "1*2*3*4", 24, "1 was not dealt"),
        ("24", "1 2", ".(9)+2", 3, "the numeral `.(9)` is not allowed"),
        ("24", "1 1 2", "2/(1-1)", 2, "`2 / (1 - 1)` divides by zero"),
        ("countdown", "2 7 4", "7/2*4", 14, "`7 / 2` does not divide exactly"),
        ("countdown", "2 7 9", "2-7+9", 4, "`2 - 7` is negative, which the rules forbid"),
        ("no-fractions", "2 7 4", "7/2*4", 14, "`7 / 2` is a fraction, which the rules forbid"),
        ("fours", "9 9 9 9", "9^9^9^9", 1, "`9^9^9` needs more than 4096 bits"),
        ("fours", "2 2", "sqrt(2)*sqrt(2)", 2, "`sqrt(2)` is irrational"),
        ("fours", "0 4", "04", 4, "the numeral `04` is not allowed"),
    ] {
        let puzzle = Puzzle::new(rules.parse().unwrap(), hand.split(' ').map(|n| n.parse::<Number>().unwrap()));
        assert_eq!(puzzle.check(answer, target).unwrap_err().to_string(), reason);
    }
}

#[test]
fn brackets_stand_only_where_they_are_needed() {
    for (text, division, printed) in [
        ("2*(6/3)", Division::Exact, "2 * 6 / 3"),
        ("2*(7/2)", Division::Exact, "2 * (7 / 2)"),
        ("2*((6/3)*4)", Division::Truncating, "2 * (6 / 3 * 4)"),
        ("(-2)+((-3)*(4))", Division::Rational, "-2 + (-3) * 4"),
        ("1+(2-(3+4))", Division::Rational, "1 + 2 - (3 + 4)"),
        ("((-2)^2)^(3!)", Division::Rational, "((-2)^2)^3!"),
    ] {
        assert_eq!(Expr::parse(text, division).unwrap().to_string(), printed);
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_puzzle_is_serialised_as_text() {
    let (puzzle, json) = (Puzzle::new(Rules::countdown(), [3, -4]), r#"["+-*/ exact subset no-negatives",["3","-4"]]"#);
    assert_eq!(serde_json::to_string(&puzzle).unwrap(), json);
    assert_eq!(serde_json::from_str::<Puzzle>(json).unwrap(), puzzle);
}

#[test]
fn precedence_and_numerals() {
    for (text, value) in
        [("-2^2", -4), ("2^3^2", 512), ("2^3!", 64), ("sqrt(9)!", 6), ("sqrt(.(4))*12", 8), ("1.1(6)*6", 7)]
    {
        assert_eq!(text.parse::<Expr>().unwrap().value(), Ok(value.into()), "{text}");
    }
}

#[test]
fn a_dealt_fraction_does_not_override_precedence() {
    let rules: Rules = "+-*/^ negate sqrt".parse().unwrap();
    let check = |hand, answer, target: &str| {
        let puzzle = Puzzle::new(rules.clone(), Number::parse_list(hand).unwrap());
        puzzle.check(answer, target.parse::<Number>().unwrap()).is_ok()
    };
    for (hand, loose, bracketed, target) in [
        ("1/2 12", r"12\div 1/2", r"12\div (1/2)", "24"),
        ("1/2 4", "4^-1/2", "4^-(1/2)", "1/2"),
        ("1/2 12", "12/-1/2", "12/-(1/2)", "-24"),
        ("1/4 2", "√1/4*2", "√(1/4)*2", "1"),
    ] {
        assert!(!check(hand, loose, target) && check(hand, bracketed, target), "{loose}");
    }
    assert!(check("1/2 12", "12*1/2", "6") && check("-3 -8", "–3⋅–8", "24"));
}

#[test]
fn the_reading_that_gets_furthest_names_the_fault() {
    let puzzle = Puzzle::new("ordered".parse().unwrap(), Number::parse_list("1,2,1/2,1/2").unwrap());
    assert_eq!(puzzle.check("1/2+1/2+1/2", 2).unwrap_err().to_string(), "the value is 3/2, not 2");
}

#[test]
fn hands_and_json_numbers_are_never_misread() {
    let list = |text| Number::parse_list(text).map(|hand| format!("{hand:?}")).ok();
    for text in ["3 0 -8 1/2", "[3, 0, -8, 0.5]", "3,0,-8,1/2", "3,0, -8, 1/2", "3;0;-8;1/2"] {
        assert_eq!(list(text).as_deref(), Some("[3, 0, -8, 1/2]"), "{text}");
    }
    assert_eq!(["1,000", "1,5 16", "1,5;16"].map(list), [None, None, None]);
    let target = |json| {
        let task = exprsearch::Task::from_json(&format!(r#"{{"numbers":[1],"target":{json}}}"#), &Rules::twenty_four());
        task.map(|task| task.target().to_string()).ok()
    };
    assert_eq!(target("123456789012345678901234").as_deref(), Some("123456789012345678901234"));
    assert_eq!([target("-2.5e-1"), target("1E+3")], [Some("-1/4".into()), Some("1000".into())]);
    assert_eq!([target("1.00000000000000000001"), target("1e-4000"), target("1e99999")], [None, None, None]);
}

#[test]
fn a_large_hand_under_rich_rules_makes_an_easy_target_with_little_work() {
    let puzzle = Puzzle::new(Rules::four_fours(), [1, 2, 3, 4, 5, 6, 7, 8, 9, 1]);
    let answer = puzzle.solve_with(24, &exprsearch::Budget::default().with_work_limit(1_000_000)).found().unwrap();
    assert!(puzzle.check(&answer.to_string(), 24).is_ok());
}
