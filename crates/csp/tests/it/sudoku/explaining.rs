//! Techniques, paths, ratings and the waterfall.

use crate::sudoku::model::guesses;
use crate::sudoku::{assert_sound, corpus, plain};
use csp::sudoku::{self, Candidates, Difficulty, Explainer, Generator, Grid, SolvePath, SudokuModel, Technique};
use csp::{Budget, CancelToken, Constraint, Inference, Outcome, Search, StopReason, VariableOrder};
use proptest::prelude::*;

/// The path, with each step checked against the solution.
fn checked_path(puzzle: Grid, techniques: &[Technique]) -> SolvePath {
    let path = Explainer::new().with_techniques(techniques).explain_with(puzzle, &Budget::default()).found().unwrap();
    let (solution, mut candidates) = (sudoku::solve(puzzle).unique().unwrap(), Candidates::from(puzzle));
    for step in path.steps() {
        assert_sound(step, &candidates, &solution);
        candidates.apply(step);
    }
    assert_eq!(&candidates, path.end());
    path
}

fn finished(puzzles: &[Grid], techniques: &[Technique]) -> usize {
    puzzles.iter().filter(|&&puzzle| checked_path(puzzle, techniques).is_solved()).count()
}

fn instances(technique: Technique, candidates: &Candidates) -> Vec<sudoku::Step> {
    technique.instances_with(candidates, &Budget::default()).unwrap()
}

const SINGLES: &[Technique] = &[Technique::FullHouse, Technique::HiddenSingle, Technique::NakedSingle];

fn extreme() -> Grid {
    sudoku::samples().last().unwrap().1
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    /// Wrong candidates are erased at random, which reaches states that no path would.
    #[test]
    fn no_instance_of_any_technique_removes_a_solution_digit(
        seed: u64,
        erasures in prop::collection::vec((0..81usize, any::<prop::sample::Index>()), 0..90),
    ) {
        let puzzle = Generator::new().with_seed(seed).generate_with(&Budget::default()).found().unwrap();
        let (solution, mut candidates) = (sudoku::solve(puzzle).unique().unwrap(), Candidates::from(puzzle));
        for (cell, choice) in erasures {
            let right = solution.iter().nth(cell).unwrap();
            let wrong: Vec<_> = candidates.at(right.cell).filter(|&digit| digit != right.digit).collect();
            if !wrong.is_empty() {
                candidates.remove(sudoku::Candidate { digit: *choice.get(&wrong), ..right });
            }
        }
        for &technique in Technique::ALL {
            instances(technique, &candidates).iter().for_each(|step| assert_sound(step, &candidates, &solution));
        }
    }

    #[test]
    fn techniques_in_any_order_solve_soundly(
        seed: u64,
        patterns in Just(Technique::PATTERNS.to_vec()).prop_shuffle(),
    ) {
        let (singles, forcing) = (SINGLES, &Technique::ALL[Technique::PATTERNS.len()..]);
        let techniques = [singles, &patterns[..], forcing].concat();
        let generator = Generator::new().with_difficulty(Difficulty::Expert).with_seed(seed);
        let puzzle = generator.generate_with(&Budget::default());
        prop_assert!(checked_path(puzzle.found().unwrap(), &techniques).is_solved());
    }

    #[test]
    fn with_several_solutions_or_none_every_solution_is_kept(seed: u64, clues in 30..45usize, changes in 0..2usize) {
        let puzzle = plain::random_grid(seed, clues, changes);
        let (solutions, mut candidates) = (plain::solutions(&puzzle), Candidates::from(puzzle));
        let Some(path) = sudoku::explain(puzzle).found() else {
            prop_assert_eq!(solutions, []);
            // Whatever the techniques say of such a grid, they must end.
            Technique::ALL.iter().for_each(|&technique| drop(instances(technique, &candidates)));
            return Ok(());
        };
        for step in path.steps() {
            solutions.iter().for_each(|solution| assert_sound(step, &candidates, solution));
            prop_assert!(solutions.len() == 1 || !step.technique().needs_uniqueness());
            candidates.apply(step);
        }
        prop_assert_eq!(path.rating().is_some(), solutions.len() == 1);
    }

    #[test]
    fn the_waterfall_loses_no_solution(seed: u64) {
        let (puzzle, sudoku, budget) = (plain::random_grid(seed, 36, 0), SudokuModel::default(), Budget::default());
        let solver = sudoku.model().solver().with_waterfall(sudoku.waterfall_with(Technique::ALL, &budget).unwrap());
        let count = solver.with_initial(sudoku.clues(&puzzle).unwrap()).unwrap().count(&budget);
        prop_assert_eq!(count, sudoku::count_with(puzzle, &budget));
    }
}

#[test]
fn techniques_are_listed_easiest_first_and_named_both_ways() {
    assert!(Technique::ALL.is_sorted_by_key(|technique| technique.rating()));
    for &technique in Technique::ALL {
        assert_eq!(technique.to_string().to_uppercase().replace(' ', "-").parse(), Ok(technique));
        assert_eq!(technique.is_pattern(), technique.rating() < Technique::ForcingChain.rating());
    }
    assert!("y-wing".parse::<Technique>().unwrap_err().to_string().starts_with("\"y-wing\" is not one of Full House,"));
}

#[test]
fn a_step_names_its_pattern_and_its_result() {
    let candidates: Candidates = format!("{:.<81}", "123456").parse().unwrap();
    let step = instances(Technique::NakedTriple, &candidates).remove(0);
    assert_eq!(
        step.to_string(),
        "Naked Triple: In box 3, r1c7, r1c8 and r1c9 have only 7, 8 and 9 between them and use them all, so remove \
         7, 8 and 9 from r2c7, r2c8, r2c9, r3c7, r3c8 and r3c9."
    );
    assert_eq!((step.pattern().count(), step.removed().count(), step.rating().value()), (9, 18, 3.6));
    let picture = step.to_svg(&candidates);
    assert_eq!((picture.matches("#a9cff5").count(), picture.matches("#ff9d94").count()), (9, 18));
}

#[test]
fn a_rectangle_is_not_used_where_there_are_several_solutions() {
    // r1c1, r1c2 and r4c1 hold only 1 and 2, as in a unique rectangle of type 1.
    let marks = |cell: usize| if [0, 1, 27].contains(&cell) { "12......." } else { "123456789" };
    let candidates: Candidates = (0..81).map(marks).collect::<String>().parse().unwrap();
    assert_eq!(instances(Technique::UniqueRectangle, &candidates), []);
    assert_eq!(instances(Technique::NakedPair, &candidates).len(), 2);
}

#[test]
fn extra_constraints_switch_uniqueness_off() {
    let (mut sudoku, budget) = (SudokuModel::default(), Budget::default());
    let methods = |sudoku: &SudokuModel| format!("{:?}", sudoku.waterfall_with(Technique::ALL, &budget).unwrap());
    assert_eq!(methods(&sudoku), format!("Waterfall {{ methods: {} }}", Technique::ALL.len()));
    sudoku.post(Constraint::all_different(sudoku.variables().iter().copied().step_by(10))).unwrap();
    assert_eq!(methods(&sudoku), format!("Waterfall {{ methods: {} }}", Technique::ALL.len() - 3));
    assert!(SudokuModel::new(2, 3).unwrap().waterfall_with(Technique::ALL, &budget).is_err());
}

#[test]
fn the_samples_have_their_difficulty_and_need_no_guess() {
    let sudoku = SudokuModel::default();
    for (difficulty, puzzle) in sudoku::samples() {
        assert_eq!(checked_path(puzzle, Technique::ALL).rating().unwrap().difficulty(), difficulty);
        let count = |techniques| {
            guesses(
                &sudoku,
                &puzzle,
                VariableOrder::SmallestDomain,
                sudoku.waterfall_with(techniques, &Budget::default()).unwrap(),
            )
        };
        assert_eq!(count(Technique::ALL), 0);
        assert!(difficulty == Difficulty::Extreme || count(Technique::PATTERNS) == 0);
    }
    assert_eq!(sudoku::samples().count(), 40);
}

#[test]
fn a_nested_chain_refutes_what_a_plain_one_cannot() {
    let path = checked_path(extreme(), SINGLES);
    let (candidates, solution) = (path.end(), sudoku::solve(extreme()).unique().unwrap());
    let [plain, nested] = [Technique::ForcingChain, Technique::NestedForcingChain].map(|it| instances(it, candidates));
    nested.iter().for_each(|step| assert_sound(step, candidates, &solution));
    assert!(!nested.is_empty() && nested.iter().all(|step| step.text().contains("(for if ")));
    let wrong = solution.iter().map(|right| candidates.at(right.cell).count().saturating_sub(1));
    assert_eq!(plain.len() + nested.len(), wrong.sum::<usize>());
}

#[test]
fn a_stop_keeps_the_steps_so_far() {
    let whole = sudoku::explain(extreme()).found().unwrap();
    let Outcome::Stopped { reason, partial } =
        Explainer::new().explain_with(extreme(), &Budget::default().with_work_limit(900))
    else {
        panic!("900 steps of work are too few")
    };
    assert_eq!((reason, partial.rating()), (StopReason::WorkLimit, None));
    assert!(!partial.steps().is_empty() && whole.steps().starts_with(partial.steps()));

    let cancel = CancelToken::new();
    cancel.cancel();
    let cancelled = Budget::default().with_cancel(cancel);
    assert_eq!(Technique::Aic.instances_with(partial.end(), &cancelled), Err(StopReason::Cancelled));
    let small = Budget::default().with_memory_limit(10_000);
    assert_eq!(Technique::AlsAic.instances_with(partial.end(), &small), Err(StopReason::MemoryLimit));

    let sudoku = SudokuModel::default();
    let solver = sudoku.model().solver().with_search(Search::Backtracking(Inference::ForwardChecking));
    let mut solver = solver.with_waterfall(sudoku.waterfall_with(Technique::ALL, &cancelled).unwrap());
    assert!(solver.solve(&Budget::default()).is_found());
}

/// The counts after singles, after locked candidates, and after subsets.
fn order_independent_counts(name: &str) -> [usize; 3] {
    use Technique::*;
    let techniques = [
        HiddenSingle,
        NakedSingle,
        Pointing,
        Claiming,
        NakedPair,
        HiddenPair,
        NakedTriple,
        HiddenTriple,
        NakedQuad,
        HiddenQuad,
    ];
    let mut left = corpus(name);
    let size = left.len();
    [2, 4, 10].map(|count| {
        left.retain(|&puzzle| !checked_path(puzzle, &techniques[..count]).is_solved());
        size - left.len()
    })
}

#[test]
#[ignore = "reads TEST_DATA"]
fn basic_techniques_finish_the_published_numbers_of_puzzles() {
    assert_eq!(order_independent_counts("easy50"), [40, 44, 49]);
    assert_eq!(order_independent_counts("top95"), [0, 10, 29]);
    assert_eq!(order_independent_counts("top1465"), [0, 60, 308]);
    assert_eq!(order_independent_counts("17clue"), [21_905, 37_375, 41_650]);
    assert_eq!(order_independent_counts("forum_hardest_1106"), [0, 0, 0]);
}

#[test]
#[ignore = "reads TEST_DATA"]
fn patterns_finish_most_of_top95_and_forcing_chains_the_rest() {
    let puzzles = corpus("top95");
    assert_eq!((finished(&puzzles, Technique::PATTERNS), finished(&puzzles, Technique::ALL)), (85, 95));
}

#[test]
#[ignore = "reads TEST_DATA"]
fn the_waterfall_makes_no_guess_on_some_of_each_set() {
    let sudoku = SudokuModel::default();
    for (name, count) in [("easy50", 50), ("hardest11", 11), ("17clue", 100), ("forum_hardest_1106", 3)] {
        for puzzle in &corpus(name)[..count] {
            let waterfall = sudoku.waterfall_with(Technique::ALL, &Budget::default()).unwrap();
            assert_eq!(guesses(&sudoku, puzzle, VariableOrder::First, waterfall), 0, "{puzzle}");
        }
    }
}

#[test]
#[ignore = "reads TEST_DATA, and takes some minutes"]
fn slow_every_public_puzzle_is_explained_soundly() {
    for name in ["easy50", "hardest11", "top1465", "17clue", "forum_hardest_1106", "forum_hardest_11plus_sample"] {
        let puzzles = corpus(name);
        assert_eq!(finished(&puzzles, Technique::ALL), puzzles.len(), "{name}");
    }
    let model = SudokuModel::default();
    for puzzle in corpus("forum_hardest_1106") {
        let waterfall = model.waterfall_with(Technique::ALL, &Budget::default()).unwrap();
        assert_eq!(guesses(&model, &puzzle, VariableOrder::SmallestDomain, waterfall), 0, "{puzzle}");
    }
}

#[test]
#[ignore = "reads TEST_DATA"]
fn slow_both_solutions_survive_on_puzzles_with_several() {
    for puzzle in corpus("multi_solution_sample") {
        let sudoku::Verdict::Multiple(a, b) = sudoku::solve(puzzle) else { panic!("{puzzle}") };
        let mut candidates = Candidates::from(puzzle);
        for step in sudoku::explain(puzzle).found().unwrap().steps() {
            [a, b].iter().for_each(|solution| assert_sound(step, &candidates, solution));
            candidates.apply(step);
        }
    }
}
