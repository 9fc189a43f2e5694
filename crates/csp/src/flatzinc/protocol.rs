//! Solves a problem and writes the answer as MiniZinc expects it.

use super::Problem;
use crate::{Budget, Search, Solution, Solver, Statistics};
use itertools::Itertools;
use std::io::{self, Write};
use std::num::NonZeroU64;

/// MiniZinc's standard solver flags. The time limit, `-t`, is part of the [`Budget`].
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
    pub fn solve(&self, options: &Options, budget: &Budget, out: &mut dyn Write) -> io::Result<Statistics> {
        let mut solver = self.solver(options);
        let several = options.all_solutions || options.solution_limit.is_some();
        let limit = options.solution_limit.map_or(u64::MAX, NonZeroU64::get);
        let statistics = if let Some(objective) = self.objective.clone() {
            let mut steps = solver.improvements(objective, budget).expect("the objective is one of its variables");
            let solutions = steps.by_ref().map(|step| step.ok().map(|step| step.solution));
            self.report(solutions, limit, several || options.intermediate, out)?;
            steps.statistics()
        } else if several {
            let shown = self.outputs.iter().flat_map(|output| &output.values).filter_map(|value| value.variable());
            let mut solutions = solver.distinguished_by(shown.collect()).solutions(budget);
            self.report(solutions.by_ref().map(Result::ok), limit, true, out)?;
            solutions.statistics()
        } else {
            let outcome = solver.solve(budget);
            self.report((!outcome.is_impossible()).then(|| outcome.found()).into_iter(), 1, true, out)?;
            solver.statistics()
        };
        if options.statistics {
            let Statistics { decisions, conflicts, restarts, solutions, propagations, .. } = statistics;
            let names = ["nodes", "failures", "restarts", "nSolutions", "propagations"];
            for (name, value) in names.into_iter().zip([decisions, conflicts, restarts, solutions, propagations]) {
                writeln!(out, "%%%mzn-stat: {name}={value}")?;
            }
            writeln!(out, "%%%mzn-stat-end")?;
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

    /// Writes each solution or only the last, then the status. `None` stands for a stop.
    fn report(
        &self,
        solutions: impl Iterator<Item = Option<Solution>>,
        limit: u64,
        each: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (mut found, mut complete, mut last) = (0, true, None);
        for solution in solutions {
            found += u64::from(solution.is_some());
            complete = solution.is_some() && found < limit;
            match solution {
                Some(solution) if each => self.write(&solution, out)?,
                other => last = other.or(last),
            }
            if !complete {
                break;
            }
        }
        last.map_or(Ok(()), |solution| self.write(&solution, out))?;
        match (found, complete) {
            (0, true) => writeln!(out, "=====UNSATISFIABLE====="),
            (0, false) => writeln!(out, "=====UNKNOWN====="),
            (_, true) => writeln!(out, "=========="),
            (_, false) => Ok(()),
        }
    }

    fn write(&self, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
        for output in &self.outputs {
            let values = output.values.iter().map(|operand| operand.value(&solution.values));
            let values =
                values.format_with(", ", |value, put| if output.is_bool { put(&(value != 0)) } else { put(&value) });
            let ranges =
                output.dimensions.iter().format_with(", ", |r, put| put(&format_args!("{}..{}", r.start(), r.end())));
            match output.dimensions.len() {
                0 => writeln!(out, "{} = {values};", output.name)?,
                rank => writeln!(out, "{} = array{rank}d({ranges}, [{values}]);", output.name)?,
            }
        }
        writeln!(out, "----------")?;
        out.flush()
    }
}
