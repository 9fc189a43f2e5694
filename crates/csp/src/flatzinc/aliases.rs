//! The search under its bare name.

use crate::engine::search::statistics::Statistics;
use crate::flatzinc::protocol::Options;
use crate::formats::flatzinc::problem::Problem;
use search_support::Budget;
use std::io::{self, Write};

impl Problem {
    /// The same as [`solve_with`](Self::solve_with).
    ///
    /// # Errors
    /// Only those of `out`.
    pub fn solve(&self, options: &Options, budget: &Budget, out: &mut dyn Write) -> io::Result<Statistics> {
        self.solve_with(options, out, budget)
    }
}
