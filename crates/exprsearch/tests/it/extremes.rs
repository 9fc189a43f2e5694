//! The largest and strangest arguments, on a small stack.

use exprsearch::{Budget, Equivalence, Expr, Generator, Number, Op, Puzzle, Rules, StopReason, Task};

fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn the_deepest_expressions_can_be_used() {
    on_a_small_stack(|| {
        for (text, value) in [
            (format!("{}1", "1+".repeat(499)), 500),
            (format!("2{}", "! ".repeat(999)), 2),
            (format!("{}1{}", "(".repeat(199), ")".repeat(199)), 1),
            (format!("{}1", "-".repeat(199)), -1),
            (format!("{}1", "1^".repeat(199)), 1),
            (format!("{}0{}", "0*sqrt(".repeat(60), ")".repeat(60)), 0),
        ] {
            let expr: Expr = text.parse().unwrap();
            assert_eq!(expr.value(), Ok(value.into()));
            assert!(expr.is_same_solution(&expr, Equivalence::Coarse));
            let written = [expr.to_string(), expr.to_list(), expr.to_latex(), format!("{expr:?}")];
            let steps = expr.steps().unwrap().len();
            assert!(written.iter().all(|form| form.len() > steps));
            let digits = text.chars().filter_map(|c| c.to_digit(10));
            assert_eq!(
                Puzzle::new("+-*/^ negate sqrt factorial".parse().unwrap(), digits).check(&text, value),
                Ok(expr)
            );
        }
    });
}

#[test]
fn the_largest_hand_is_searched() {
    on_a_small_stack(|| {
        let (puzzle, budget) = (Puzzle::new(Rules::new([Op::Add]), [1; 64]), Budget::default());
        let first = puzzle.solutions_with(64, Equivalence::Coarse, &budget).next().unwrap().unwrap();
        for expr in [first, puzzle.simplest_with(64, &budget).into_result().unwrap()] {
            assert_eq!(puzzle.check(&expr.to_string(), 64).err(), None);
        }
    });
}

#[test]
fn deep_json_is_refused_or_passed_over() {
    on_a_small_stack(|| {
        let nest = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
        let read = |line: String| Task::from_json(&line, &Rules::twenty_four());
        assert!(read(format!(r#"{{"numbers":{nest},"target":1}}"#)).is_err());
        assert!(read(format!(r#"{{"numbers":[1],"target":1,"notes":{nest}}}"#)).is_ok());
    });
}

#[test]
fn the_widest_ranges_end_at_the_budget() {
    let (all, budget) = (i64::MIN..=i64::MAX, Budget::default().with_work_limit(20_000));
    let game = Puzzle::new(Rules::countdown(), [3, 7]);
    assert_eq!(game.solve_range_with(all.clone(), &budget).stop_reason(), Some(StopReason::WorkLimit));
    let generator = Generator::twenty_four().with_numbers(all.clone()).unwrap().with_targets(all).unwrap();
    assert_eq!(generator.tasks_with(&budget).next(), Some(Err(StopReason::WorkLimit)));
    assert!(Generator::twenty_four().with_hand_size(usize::MAX).is_err());
}

#[test]
fn factorials_are_exact_past_machine_integers() {
    let value = |text: &str| text.parse::<Expr>().unwrap().value().ok();
    assert_eq!(value("21!"), "51090942171709440000".parse::<Number>().ok());
    assert_eq!(value("500! / 499!"), Some(500.into()));
    assert_eq!(value("600!"), None);
}

#[test]
fn debug_output_shows_contents_and_no_addresses() {
    let (puzzle, budget) = (Puzzle::new(Rules::countdown(), [3, 7, 25]), Budget::default());
    let mut solver = puzzle.solver();
    let answer = solver.solve_with(46, &budget);
    let solutions = puzzle.solutions_with(46, Equivalence::Formula, &budget);
    let tasks = Generator::countdown().tasks_with(&budget);
    for text in [format!("{solver:?}"), format!("{answer:?}"), format!("{solutions:?}"), format!("{tasks:?}")] {
        assert!(text.contains("25") && !text.contains("0x"), "{text}");
    }
}
