//! Writes solutions and the final status in FlatZinc's output format.

use crate::formats::flatzinc::problem::Problem;
use crate::model::solution::Solution;
use itertools::Itertools;
use std::io::{self, Write};

/// The answer to one problem, as it is being written.
pub(crate) struct Report<'a> {
    problem: &'a Problem,
    pub out: &'a mut dyn Write,
    /// Whether to write each solution, or only the last.
    writes_each: bool,
    limit: u64,
    found: u64,
    unwritten: Option<Solution>,
    is_complete: bool,
}

impl<'a> Report<'a> {
    pub fn new(problem: &'a Problem, limit: u64, writes_each: bool, out: &'a mut dyn Write) -> Self {
        Self { problem, out, writes_each, limit, found: 0, unwritten: None, is_complete: true }
    }

    /// Takes a solution, or `None` for a stop, and says whether more are wanted.
    pub fn add(&mut self, solution: Option<Solution>) -> io::Result<bool> {
        self.found += u64::from(solution.is_some());
        self.is_complete = solution.is_some() && self.found < self.limit;
        match solution {
            Some(solution) if self.writes_each => self.problem.write(&solution, self.out)?,
            Some(solution) => self.unwritten = Some(solution),
            None => {}
        }
        Ok(self.is_complete)
    }

    /// Writes the last solution, if it was held back, and the status.
    pub fn finish(self) -> io::Result<()> {
        self.unwritten.map_or(Ok(()), |solution| self.problem.write(&solution, self.out))?;
        match (self.found, self.is_complete) {
            (0, true) => writeln!(self.out, "=====UNSATISFIABLE====="),
            (0, false) => writeln!(self.out, "=====UNKNOWN====="),
            (_, true) => writeln!(self.out, "=========="),
            (_, false) => Ok(()),
        }
    }
}

impl Problem {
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
