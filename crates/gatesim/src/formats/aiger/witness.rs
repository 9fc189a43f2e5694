//! Writes a trace as an AIGER 1.9 witness.

use crate::model::trace::Trace;
use itertools::Itertools;

impl Trace {
    /// The trace as an AIGER witness: the status 1, the property that fails, the start values, and a line of inputs for
    /// each cycle. It fits the circuit as [`Format::write`](crate::Format::write) writes it, or the AIGER file that the
    /// circuit was read from. Where the outputs stand for the bad signals, `b0` is the first output.
    ///
    /// [`Trace`] has an example.
    pub fn to_aiger_witness(&self) -> String {
        format!("1\nb{}\n{}\n{}\n.\n", self.position, self.start, self.inputs.iter().format("\n"))
    }
}
