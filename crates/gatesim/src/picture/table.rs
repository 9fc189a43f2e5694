//! Truth tables.

use super::{PictureError, check_size};
use crate::{Compiled, Logic, Netlist, Values, Vector};
use itertools::Itertools;

const MAX_INPUTS: usize = 16;
const MAX_ROW_WIDTH: usize = 4096;

impl Netlist {
    /// The truth table of a circuit with up to 16 inputs, as aligned text. The last input changes fastest, and
    /// inputs that break a [constraint](Self::constraint_count) have no row.
    ///
    /// ```
    /// let table = gatesim::parts::half_adder().to_truth_table()?;
    /// assert_eq!(table.lines().collect::<Vec<_>>()[..2], ["a b | sum cout", "0 0 |   0    0"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_truth_table(&self) -> Result<String, PictureError> {
        check_size("inputs", self.input_count(), MAX_INPUTS)?;
        if self.latch_count() > 0 {
            return Err(PictureError::Latches);
        }
        let names = [&self.interface.inputs, &self.interface.outputs]
            .map(|ports| ports.iter().map(|port| port.name.replace(char::is_control, " ")).collect_vec());
        let mut table = format!("{} | {}\n", names[0].join(" "), names[1].join(" "));
        check_size("bytes of port names", table.len(), MAX_ROW_WIDTH)?;

        let row = |number: u32| (0..self.input_count()).rev().map(|bit| number >> bit & 1 == 1).collect();
        let mut inputs: Vec<Vector> = (0..1 << self.input_count()).map(row).collect();
        if self.constraint_count() > 0 {
            inputs.retain(|vector| Values::settle(self, vector.to_vec()).meets_constraints());
        }
        let cells = |names: &[String], values: &[Logic]| {
            names
                .iter()
                .zip(values)
                .map(|(name, value)| format!("{:>1$}", value.to_string(), name.chars().count()))
                .join(" ")
        };
        for (inputs, outputs) in inputs.iter().zip(Compiled::new(self).run(&inputs).into_iter().flatten()) {
            table += &format!("{} | {}\n", cells(&names[0], inputs), cells(&names[1], &outputs));
        }
        Ok(table)
    }
}
