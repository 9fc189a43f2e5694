//! Truth tables.

use crate::model::aig::{Aig, Lit};
use crate::model::ledger::Ledger;
use crate::model::netlist::Netlist;
use crate::pictures::error::{PictureError, check_size};
use itertools::Itertools;

const MAX_INPUTS: usize = 16;
const MAX_ROW_WIDTH: usize = 4096;
const ROWS_PER_WORD: usize = 64;

impl Netlist {
    /// The truth table of a circuit with up to 16 inputs, as aligned text. The last input changes fastest, and
    /// inputs that break a [constraint](Self::constraint_count) have no row.
    ///
    /// ```
    /// let table = gatesim::parts::half_adder().to_truth_table()?;
    /// assert_eq!(table.lines().collect::<Vec<_>>()[..2], ["a b | sum cout", "0 0 |   0    0"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the circuit has latches or more than 16 inputs, or its ports' names make a line of more than 4,096 bytes.
    pub fn to_truth_table(&self) -> Result<String, PictureError> {
        check_size("inputs", self.input_count(), MAX_INPUTS)?;
        if self.latch_count() > 0 {
            return Err(PictureError::Latches);
        }
        let [inputs, outputs] = [&self.interface.inputs, &self.interface.outputs]
            .map(|ports| ports.iter().map(|port| port.name.replace(char::is_control, " ")).collect_vec());
        let mut table = format!("{} | {}\n", inputs.join(" "), outputs.join(" "));
        check_size("bytes of port names", table.len(), MAX_ROW_WIDTH)?;

        let (aig, lits) = Ledger::unlimited(|ledger| Aig::of(self, ledger));
        let (input_lits, output_lits) = (&lits[..self.input_count()], self.output_lits(&lits));
        let mut words = vec![0u64; aig.len()];
        let row_count = 1usize << self.input_count();
        for first_row in (0..row_count).step_by(ROWS_PER_WORD) {
            for (bit, input) in input_lits.iter().rev().enumerate() {
                let is_high = |lane: &usize| (first_row + lane) >> bit & 1 == 1;
                words[input.node()] = (0..ROWS_PER_WORD).filter(is_high).map(|lane| 1u64 << lane).sum();
            }
            aig.simulate(&mut words);
            for lane in 0..row_count.min(ROWS_PER_WORD) {
                let value = |lit: Lit| lit.word(&words) >> lane & 1 == 1;
                if self.constraints().all(|net| value(lits[net.index()])) {
                    table +=
                        &format!("{} | {}\n", cells(&inputs, input_lits, value), cells(&outputs, &output_lits, value));
                }
            }
        }
        Ok(table)
    }
}

/// The value of each literal, under the last letter of its name.
fn cells(names: &[String], lits: &[Lit], value: impl Fn(Lit) -> bool) -> String {
    let cell = |(name, &lit): (&String, &Lit)| format!("{:>1$}", u8::from(value(lit)), name.chars().count());
    names.iter().zip(lits).map(cell).join(" ")
}
