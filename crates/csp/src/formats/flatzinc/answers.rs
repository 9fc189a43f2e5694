//! Writes solutions and the final status in FlatZinc's output format.

use crate::formats::flatzinc::problem::Problem;
use crate::model::solution::Solution;
use itertools::Itertools;
use std::io::{self, Write};

impl Problem {
    /// Writes `each` solution or only the last, up to `limit`, then the status. `None` stands for a stop.
    pub(crate) fn report(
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
