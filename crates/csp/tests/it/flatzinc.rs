//! Every builtin, the output protocol, and text that must be refused.

use csp::Budget;
use csp::flatzinc::{Options, Problem};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;

fn output(text: &str, options: Options) -> String {
    let mut output = Vec::new();
    let problem: Problem = text.parse().unwrap_or_else(|error| panic!("{error} in {text}"));
    problem.solve_with(&options, &mut output, &Budget::default()).unwrap();
    String::from_utf8(output).unwrap()
}

const VARIABLES: &str = "var -2..3: x; var {-2,0,1,2}: y; var -3..4: z; var bool: p; var bool: q; var bool: r;
    array [1..6] of var int: all :: output_array([1..6]) = [x, y, z, p, q, r];";

type Meaning = fn(i64, i64, i64, bool, bool) -> bool;

/// Compares the solutions of one constraint with what `holds` allows, given `r` last.
fn check(call: &str, holds: impl Fn(i64, i64, i64, bool, bool, bool) -> bool) {
    let problem: Problem = format!("{VARIABLES} constraint {call}; solve satisfy;").parse().unwrap();
    let variable =
        |operand: &csp::Operand| if let csp::Operand::Variable(var) = operand { *var } else { unreachable!() };
    let vars = problem.output("all").unwrap().iter().map(variable).collect_vec();
    let found = problem.model().solutions().map(|solution| solution.unwrap().values(&vars)).sorted().collect_vec();
    let all = iproduct!(-2..=3, [-2, 0, 1, 2], -3..=4, 0..=1, 0..=1, 0..=1);
    let allowed = all.filter(|&(x, y, z, p, q, r)| holds(x, y, z, p == 1, q == 1, r == 1));
    assert_eq!(found, allowed.map(|values| <[i64; 6]>::from(values).to_vec()).collect_vec(), "{call}");
}

#[test]
fn builtins_with_reified_forms() {
    let cases: [(&str, &str, Meaning); 18] = [
        ("int_eq", "x, y", |x, y, _, _, _| x == y),
        ("int_ne", "x, 2", |x, _, _, _, _| x != 2),
        ("int_le", "x, y", |x, y, _, _, _| x <= y),
        ("int_lt", "1, y", |_, y, _, _, _| 1 < y),
        ("int_lin_eq", "[2, -3, 1], [x, y, 4], 1", |x, y, _, _, _| 2 * x - 3 * y + 4 == 1),
        ("int_lin_ne", "[2, 1], [x, z], 1", |x, _, z, _, _| 2 * x + z != 1),
        ("int_lin_le", "[2, -3], [x, y], -1", |x, y, _, _, _| 2 * x - 3 * y <= -1),
        ("set_in", "z, {-3, 0, 2}", |_, _, z, _, _| [-3, 0, 2].contains(&z)),
        ("set_in", "z, 1..2", |_, _, z, _, _| z == 1 || z == 2),
        ("bool_eq", "p, q", |_, _, _, p, q| p == q),
        ("bool_le", "p, q", |_, _, _, p, q| !p || q),
        ("bool_lt", "p, q", |_, _, _, p, q| !p && q),
        ("bool_not", "p, q", |_, _, _, p, q| p != q),
        ("bool_xor", "p, q", |_, _, _, p, q| p != q),
        ("bool_clause", "[p, false], [q]", |_, _, _, p, q| p || !q),
        ("bool_lin_eq", "[2, 1], [p, q], z", |_, _, z, p, q| 2 * i64::from(p) + i64::from(q) == z),
        ("bool_lin_le", "[2, -1], [p, q], 1", |_, _, _, p, q| !p || q),
        ("array_bool_and", "[p, q, true]", |_, _, _, p, q| p && q),
    ];
    for (name, arguments, holds) in cases {
        check(&format!("{name}({arguments})"), |x, y, z, p, q, _| holds(x, y, z, p, q));
        check(&format!("{name}_reif({arguments}, r)"), |x, y, z, p, q, r| r == holds(x, y, z, p, q));
        check(&format!("{name}_imp({arguments}, r)"), |x, y, z, p, q, r| !r || holds(x, y, z, p, q));
    }
}

#[test]
fn other_builtins() {
    let cases: [(&str, Meaning); 16] = [
        ("int_abs(x, z)", |x, _, z, _, _| x.abs() == z),
        ("int_plus(x, y, z)", |x, y, z, _, _| x + y == z),
        ("int_times(x, y, z)", |x, y, z, _, _| x * y == z),
        ("int_div(x, y, z)", |x, y, z, _, _| x.checked_div(y) == Some(z)),
        ("int_mod(x, y, z)", |x, y, z, _, _| x.checked_rem(y) == Some(z)),
        (
            "int_pow(x, y, z)",
            |x, y, z, _, _| if y < 0 { 1i64.checked_div(x * x) == Some(z) } else { x.pow(y as u32) == z },
        ),
        ("int_pow_fixed(x, 2, z)", |x, _, z, _, _| x * x == z),
        ("int_min(x, y, z)", |x, y, z, _, _| x.min(y) == z),
        ("int_max(x, y, z)", |x, y, z, _, _| x.max(y) == z),
        ("array_int_minimum(z, [x, y, 1])", |x, y, z, _, _| x.min(y).min(1) == z),
        ("array_int_maximum(z, [x, y, 1])", |x, y, z, _, _| x.max(y).max(1) == z),
        ("array_int_element(x, [4, -3], z)", |x, _, z, _, _| [(1, 4), (2, -3)].contains(&(x, z))),
        ("array_var_int_element(x, [y, 0], z)", |x, y, z, _, _| [(1, y), (2, 0)].contains(&(x, z))),
        ("array_var_bool_element(x, [q, true], p)", |x, _, _, p, q| [(1, q), (2, true)].contains(&(x, p))),
        ("bool2int(p, z)", |_, _, z, p, _| i64::from(p) == z),
        ("int_lin_eq([2, 3, -2], [x, y, z], 1) :: domain", |x, y, z, _, _| 2 * x + 3 * y - 2 * z == 1),
    ];
    for (call, holds) in cases {
        check(call, |x, y, z, p, q, _| holds(x, y, z, p, q));
    }
    check("bool_and(p, q, r)", |_, _, _, p, q, r| r == (p && q));
    check("bool_or(p, q, r)", |_, _, _, p, q, r| r == (p || q));
    check("bool_xor(p, q, r)", |_, _, _, p, q, r| r == (p != q));
    check("array_bool_or([p, q], r)", |_, _, _, p, q, r| r == (p || q));
    check("array_bool_xor([p, q, r])", |_, _, _, p, q, r| p ^ q ^ r);
    check("array_bool_element(x, [false, true], r)", |x, _, _, _, _, r| [(1, false), (2, true)].contains(&(x, r)));
}

#[test]
fn globals_for_choices_routes_and_packings() {
    let cases: [(&str, Meaning); 14] = [
        ("csp_diffn([], [], [], [])", |_, _, _, _, _| true),
        ("csp_disjunctive_opt([], [], [])", |_, _, _, _, _| true),
        ("csp_alternative([], [], [], x, y, p)", |_, _, _, p, _| !p),
        ("csp_bin_loads([], [], [z], 1)", |_, _, z, _, _| z == 0),
        ("csp_at_most_one([p, q, false])", |_, _, _, p, q| !(p && q)),
        ("csp_exactly_one([p, q])", |_, _, _, p, q| p != q),
        ("csp_subcircuit([x, z], -1)", |x, _, z, _, _| [(-1, 0), (0, -1)].contains(&(x, z))),
        ("csp_routes([5, 2, 2], [2, 5, 2], [p, p, q], 5)", |_, _, _, p, q| p != q),
        ("csp_disjunctive_opt([x, y], [2, 1], [p, q])", |x, y, _, p, q| !(p && q && (x..x + 2).contains(&y))),
        ("csp_cumulative_opt([x, y], [1, 1], [2, 1], 2, [p, true])", |x, y, _, p, _| !p || x != y),
        ("csp_alternative([x, y], [1, 2], [p, q], 0, z, true)", |x, y, z, p, q| {
            p != q && if p { (x, z) == (0, 1) } else { (y, z) == (0, 2) }
        }),
        ("csp_diffn([x, 0], [y, 0], [1, 2], [2, 1])", |x, y, _, _, _| !((0..2).contains(&x) && (-1..1).contains(&y))),
        ("csp_bin_packing([x, y], [2, 3], [2, 5], 1)", |x, y, _, _, _| (1..=2).contains(&x) && y == 2),
        ("csp_bin_loads([x, y], [1, 3], [z, 3], 0)", |x, y, z, _, _| (x, y, z) == (0, 1, 1)),
    ];
    for (call, holds) in cases {
        check(call, |x, y, z, p, q, _| holds(x, y, z, p, q));
    }
}

const SAMPLE: &str = "% A comment.
predicate unused(array [int] of var int: xs);
set of int: small = 1..0x3;
float: ratio = 1.5e0;
array [1..2] of int: factors = [1, -1];
var 1..3: x :: output_var :: mzn_path(\"a;\\\"b\");
var bool: hidden :: var_is_introduced;
array [1..2] of var bool: flags :: output_array([1..1, 0..1]) = [true, false];
constraint set_in(x, small);
constraint int_le(factors[1], x);
solve :: seq_search([int_search([x], first_fail, indomain_min, complete)]) :: restart_luby(10) maximize x;
";

#[test]
fn the_output_protocol() {
    let solution = |x| format!("x = {x};\nflags = array2d(1..1, 0..1, [true, false]);\n----------\n");
    let all = [1, 2, 3].map(solution).concat() + "==========\n";
    let (usual, satisfy) = (Options::default(), SAMPLE.replace("maximize x", "satisfy"));
    assert_eq!(output(SAMPLE, usual), solution(3) + "==========\n");
    assert_eq!(output(SAMPLE, usual.with_intermediate(true)), all);
    assert_eq!(output(&satisfy, usual), solution(1));
    assert_eq!(output(&satisfy, usual.with_all_solutions(true)), all);
    assert_eq!(output(&satisfy, usual.with_solution_limit(2.try_into().ok())), solution(1) + &solution(2));
    assert_eq!(output(&satisfy.replace("indomain_min", "indomain_median"), usual), solution(2));
    assert_eq!(output(&satisfy.replace("restart_luby(10)", "warm_start([x], [3])"), usual), solution(3));
    assert_eq!(output(&format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")), usual), output(SAMPLE, usual));
    assert_eq!(output("var 1..2: x = 3; solve satisfy;", usual), "=====UNSATISFIABLE=====\n");

    let (problem, mut stopped) = (SAMPLE.parse::<Problem>().unwrap(), Vec::new());
    problem.solve_with(&usual, &mut stopped, &Budget::default().with_work_limit(0)).unwrap();
    assert_eq!(stopped, b"=====UNKNOWN=====\n");
    assert_eq!(problem.ignored_annotations().count(), 0);
    let problem: Problem = SAMPLE.replace("restart_luby", "restart_often").parse().unwrap();
    assert_eq!(problem.ignored_annotations().collect_vec(), ["restart_often"]);
}

#[test]
fn refusals_give_the_place_and_the_cause() {
    let repeated = format!("array [1..9000] of int: a = [{}];\n{}", "1,".repeat(9000), "constraint c(a);".repeat(9000));
    let deep = format!("solve :: {}", "[".repeat(100_000));
    for (text, message) in [
        ("\nvar 0.0..1.0: f;", "line 2, column 1: float variables are not supported"),
        ("var set of 1..3: s;", "line 1, column 1: set variables are not supported"),
        ("constraint int_eq(x, 1);", "line 1, column 19: `x` is not declared"),
        ("var bool: b; var int: b;", "line 1, column 23: `b` is declared twice"),
        ("constraint foo(1); solve satisfy;", "line 1, column 12: the constraint `foo` with 1 arguments"),
        ("constraint int_eq([1], 1); solve satisfy;", "line 1, column 12: argument 1 of `int_eq` must be"),
        ("constraint int_lin_eq([1], [], 1); solve satisfy;", "line 1, column 12: argument 2 of `int_lin_eq`"),
        ("array [1..999999999999] of var int: a;", "line 1, column 37: `a` does not have"),
        ("int: n = 9223372036854775808;", "line 1, column 10: the integer 9223372036854775808 does not fit"),
        ("1..3: n = 7;", "line 1, column 7: `n` does not have"),
        ("var 0..5: x; constraint bool_clause([x], []); solve satisfy;", "line 1, column 25: argument 1 of"),
        (&repeated, "line 2, column "),
        ("var 1..3: x", "line 1, column 12: expected `;`, found the end of the text"),
        (&deep, "line 1, column 76: brackets are nested more than 64 deep"),
    ] {
        let error = text.parse::<Problem>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn variables_without_bounds() {
    let all = Options::default().with_all_solutions(true);
    assert_eq!(output("var int: a :: output_var; solve satisfy;", Options::default()), "a = 0;\n----------\n");
    let least = output("var int: x :: output_var; solve minimize x;", Options::default());
    assert_eq!(least, "x = -9223372036854775807;\n----------\n");
    let roots = "var int: a :: output_var; var int: square; var int: free; constraint int_times(a, a, square);
        constraint int_lin_eq([1, -5], [square, a], -6); solve satisfy;";
    assert_eq!(output(roots, all), "a = 2;\n----------\na = 3;\n----------\n==========\n");
    let cycle = "var int: x; var int: y; constraint int_lt(x, y); constraint int_lt(y, x); solve satisfy;";
    assert_eq!(output(cycle, all), "=====UNSATISFIABLE=====\n");
    let beyond = "var int: x; constraint int_lt(9223372036854775807, x); solve satisfy;";
    assert_eq!(output(beyond, all), "=====UNKNOWN=====\n");
    let schedule = "var int: a; var int: b :: output_var; constraint int_le(0, a); constraint int_le(a, b);
        constraint csp_disjunctive([a, b], [3, 4]); solve minimize b;";
    assert_eq!(output(schedule, Options::default()), "b = 3;\n----------\n==========\n");
}

#[test]
fn an_empty_array_may_have_any_type() {
    let text =
        "var 1..2: x :: output_var; array [1..0] of var set of int: s :: output_array([1..0]) = []; solve satisfy;";
    let solution = |x| format!("x = {x};\ns = array1d(1..0, []);\n----------\n");
    assert_eq!(output(text, Options::default().with_all_solutions(true)), solution(1) + &solution(2) + "==========\n");
}

#[test]
fn branching_on_hidden_variables_repeats_no_solution() {
    for annotation in ["int_search([hidden, x], input_order, indomain_min, complete)", "warm_start([hidden], [2])"] {
        let text = format!("var 1..3: hidden; var 1..2: x :: output_var; solve :: {annotation} satisfy;");
        for is_free in [false, true] {
            let printed = output(&text, Options::default().with_all_solutions(true).with_free_search(is_free));
            assert_eq!(printed.lines().sorted().join(" "), "---------- ---------- ========== x = 1; x = 2;");
        }
    }
}

#[test]
fn a_cancelled_search_prints_its_best_and_claims_nothing() {
    let problem: Problem = "var 0..1000000000: x :: output_var;
        solve :: int_search([x], input_order, indomain_min, complete) maximize x;"
        .parse()
        .unwrap();
    let token = csp::CancelToken::new();
    let budget = Budget::default().with_cancel(token.clone()).with_progress(move |progress| {
        if progress.work > 10_000 {
            token.cancel();
        }
        std::ops::ControlFlow::Continue(())
    });
    let mut printed = Vec::new();
    let statistics = problem.solve_with(&Options::default(), &mut printed, &budget).unwrap();
    assert_eq!(String::from_utf8(printed).unwrap(), format!("x = {};\n----------\n", statistics.solutions - 1));
}

#[test]
fn nothing_is_dropped_in_silence() {
    let regular = |rest| format!("constraint csp_regular([x], 2, 1, {rest}); solve satisfy;");
    for (items, message) in [
        ("predicate p(var int: a) constraint int_lt(x, x); solve satisfy;", "expected `;`, found `constraint`"),
        ("var 1..2: y :: output_array([1..1]); solve satisfy;", "`y` does not have"),
        ("array [1..3] of var int: a :: output_array([{1, 3}]) = [x, x, x]; solve satisfy;", "`a` does not have"),
        ("bool: b = 7; int: n = 1..3; solve satisfy;", "does not have"),
        ("array [1..1] of float: a = [1.0]; array [1..1] of float: b = [a]; solve satisfy;", "`b` does not have"),
        ("constraint array_bool_xor([x]); solve satisfy;", "must be Boolean"),
        ("solve :: restart_luby(-1) satisfy;", "argument 1 of `restart_luby`"),
        ("solve :: restart_geometric(x, 5) satisfy;", "argument 1 of `restart_geometric`"),
        ("solve :: warm_start([x, x], [1]) satisfy;", "argument 2 of `warm_start`"),
        (&regular("[3, 1], 1, 1..2"), "argument 4 of `csp_regular`"),
        (&regular("[-1, 1], 1, 1..2"), "argument 4 of `csp_regular`"),
        (&regular("[2, 1], 0, 1..2"), "argument 5 of `csp_regular`"),
        (&regular("[2, 1], 1, 1..3"), "argument 6 of `csp_regular`"),
    ] {
        let error = format!("var 1..3: x; {items}").parse::<Problem>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn the_deepest_annotation_fits_a_small_stack() {
    let (opening, closing) = ("seq_search([".repeat(31), "])".repeat(31));
    let search = format!("{opening}int_search([x], input_order, indomain_max, complete){closing}");
    let text = format!("var 1..3: x :: output_var; solve :: {search} satisfy;");
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(move || output(&text, Options::default()));
    assert_eq!(thread.unwrap().join().unwrap(), "x = 3;\n----------\n");
}

const GLOBALS: &str = "var 1..3: a; var 1..3: b; var int: c; array [1..3] of var int: v = [a, b, c];
constraint csp_circuit(v, 1); constraint csp_inverse(v, 1, v, 1) :: domain; constraint csp_table(v, [2, 3, 1]);
constraint csp_regular(v, 1, 3, [1, 1, 1], 1, 1..1); constraint fzn_global_cardinality(v, [1], [c]);
constraint fzn_cumulative([a, b], [1, 2], [1, 1], c); constraint csp_connected([0, 1], [1, 2], [a, b]);
constraint int_lin_eq([1, 2, 3], v, 11) :: domain; constraint array_int_element(a, [1, 2], c); solve minimize c;";

proptest! {
    #![proptest_config(ProptestConfig::with_cases(3000))]

    #[test]
    fn damaged_text_is_refused_or_solved(
        base in prop::sample::select(vec![SAMPLE, GLOBALS]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3usize,
            "|-|0|9|[-0-9a-c\\[\\](){}.,:;\"%é]{1,2}|9223372036854775807|-9223372036854775808"), 1..3),
    ) {
        let mut text = base.chars().collect_vec();
        for (place, removed, inserted) in edits {
            let start = place.index(text.len() - 2);
            text.splice(start..start + removed, inserted.chars());
        }
        let text = String::from_iter(text);
        match text.parse::<Problem>() {
            Err(error) => prop_assert!(error.location().line <= text.lines().count() + 1),
            Ok(problem) => {
                let mut output = Vec::new();
                problem.solve_with(&Options::default(), &mut output, &Budget::default().with_work_limit(10_000)).unwrap();
                prop_assert!(output.ends_with(b"=\n") || output.ends_with(b"-\n"));
            }
        }
    }
}

proptest! {
    #[test]
    fn shifted_variables_in_an_all_different_keep_their_meaning(
        equations in prop::collection::vec((0..5usize, 0..5usize, -2..3i64, any::<bool>()), 0..4),
        terms in prop::collection::vec(0..5usize, 1..5),
        strength in "(:: domain)?",
    ) {
        let mut text = "var 0..3: v0; var {0,1,3}: v1; var {-1,0,2,3}: v2; var 1..4: v3; var -1..2: v4;
            array [1..2] of var int: shown :: output_array([1..2]) = [v0, v1];".to_owned();
        for &(a, b, sum, is_swapped) in &equations {
            let left = if is_swapped { format!("[-1,1], [v{b},v{a}]") } else { format!("[1,-1], [v{a},v{b}]") };
            text += &format!("constraint int_lin_eq({left}, {sum});");
        }
        let listed = terms.iter().map(|at| format!("v{at}")).join(",");
        text += &format!("constraint fzn_all_different_int([{listed}]) {strength}; solve satisfy;");
        let holds = |v: &[i64; 5]| equations.iter().all(|&(a, b, sum, _)| v[a] - v[b] == sum) && terms.iter().map(|&at| v[at]).all_unique();
        let all = iproduct!(0..=3, [0, 1, 3], [-1, 0, 2, 3], 1..=4, -1..=2).map(<[i64; 5]>::from);
        let expected = all.filter(holds).map(|v| format!("[{}, {}]);", v[0], v[1])).dedup().collect_vec();
        let printed = output(&text, Options::default().with_all_solutions(true));
        let found = printed.lines().filter_map(|line| line.strip_prefix("shown = array1d(1..2, ")).sorted();
        prop_assert_eq!(found.collect_vec(), expected, "{}", text);
    }
}
