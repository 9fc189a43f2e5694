//! Solves a problem and writes the answer as MiniZinc expects it.

use crate::engine::search::options::Search;
use crate::engine::search::solver::Solver;
use crate::engine::search::statistics::Statistics;
use crate::formats::flatzinc::problem::Problem;
use search_support::Budget;
use std::io::{self, Write};
use std::num::NonZeroU64;

/// MiniZinc's standard solver flags. The time limit, `-t`, is part of the [`Budget`].
///
/// ```
/// use csp::flatzinc::{Options, Problem};
///
/// let problem: Problem = "var 1..9: x :: output_var; solve satisfy;".parse()?;
/// let options = Options::default().with_solution_limit(std::num::NonZeroU64::new(2));
/// let statistics = problem.solve_with(&options, &mut std::io::sink(), &csp::Budget::default())?;
/// assert_eq!(statistics.solutions, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Options {
    all_solutions: bool,
    intermediate: bool,
    solution_limit: Option<NonZeroU64>,
    free_search: bool,
    statistics: bool,
    seed: u64,
}

impl Options {
    /// `-a`: every solution; when optimising, every improvement.
    pub fn with_all_solutions(self, all_solutions: bool) -> Self {
        Self { all_solutions, ..self }
    }

    /// `-i`: when optimising, every improvement and not only the last.
    pub fn with_intermediate(self, intermediate: bool) -> Self {
        Self { intermediate, ..self }
    }

    /// `-n`: up to this many solutions or improvements.
    pub fn with_solution_limit(self, solution_limit: Option<NonZeroU64>) -> Self {
        Self { solution_limit, ..self }
    }

    /// `-f`: the learning search, which follows the model's search annotation only half of the time.
    pub fn with_free_search(self, free_search: bool) -> Self {
        Self { free_search, ..self }
    }

    /// `-s`: statistics at the end.
    pub fn with_statistics(self, statistics: bool) -> Self {
        Self { statistics, ..self }
    }

    /// `-r`: the seed of random orders.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl Problem {
    /// Searches, and writes solutions and the final status to `out` in the FlatZinc output format.
    ///
    /// If the budget runs out or is cancelled, it writes the best solution so far and no status, or
    /// `=====UNKNOWN=====` if there is none. No two solutions that it writes for `-a` are the same.
    ///
    /// # Errors
    /// Only those of `out`.
    #[allow(clippy::missing_panics_doc, reason = "the reader has checked the objective")]
    pub fn solve_with(&self, options: &Options, out: &mut dyn Write, budget: &Budget) -> io::Result<Statistics> {
        let mut solver = self.solver(options);
        let several = options.all_solutions || options.solution_limit.is_some();
        let limit = options.solution_limit.map_or(u64::MAX, NonZeroU64::get);
        let statistics = if let Some(objective) = self.objective.clone() {
            let mut steps = solver.improvements_with(objective, budget).expect("the objective is one of its variables");
            let solutions = steps.by_ref().map(|step| step.ok().map(|step| step.solution));
            self.report(solutions, limit, several || options.intermediate, out)?;
            steps.statistics()
        } else if several {
            let shown = self.outputs.iter().flat_map(|output| &output.values).filter_map(|value| value.variable());
            let mut solutions = solver.distinguished_by(shown.collect()).solutions_with(budget);
            self.report(solutions.by_ref().map(Result::ok), limit, true, out)?;
            solutions.statistics()
        } else {
            let outcome = solver.solve_with(budget);
            self.report((!outcome.is_impossible()).then(|| outcome.found()).into_iter(), 1, true, out)?;
            solver.statistics()
        };
        if options.statistics {
            write_statistics(statistics, out)?;
        }
        Ok(statistics)
    }

    fn solver(&self, options: &Options) -> Solver<'_> {
        let search = if options.free_search { Search::Learning } else { Search::Auto };
        let solver = self.model.solver().with_search(search).with_seed(options.seed);
        let mut branchings = self.strategy.branchings.iter().cloned();
        branchings
            .try_fold(solver, |solver, (vars, variables, values)| solver.with_branching(vars, variables, values))
            .and_then(|solver| solver.with_hint(self.strategy.hint.iter().copied()))
            .expect("the annotations name the model's own variables")
    }
}

fn write_statistics(statistics: Statistics, out: &mut dyn Write) -> io::Result<()> {
    let figures = [
        ("nodes", statistics.decisions),
        ("failures", statistics.conflicts),
        ("restarts", statistics.restarts),
        ("nSolutions", statistics.solutions),
        ("propagations", statistics.propagations),
    ];
    for (name, value) in figures {
        writeln!(out, "%%%mzn-stat: {name}={value}")?;
    }
    writeln!(out, "%%%mzn-stat-end")
}
