//! A netlist compiled for simulating many vectors.

use crate::engine::simd::block::{Block, LANES, WORDS};
use crate::engine::simd::program::Program;
use crate::model::bus::SignalError;
use crate::model::graph::Name;
use crate::model::ledger::{Ledger, Limited};
use crate::model::logic::Logic;
use crate::model::netlist::Netlist;
use crate::model::vector::Vector;
use search_support::{Budget, StopReason};

/// A circuit compiled to SIMD operations, which simulates 1,024 two-valued vectors at a time.
///
/// Use it when there are many vectors and only the outputs matter: in batches ([`run`](Self::run),
/// [`run_packed`](Self::run_packed)), in clocked runs ([`run_clocked`](Self::run_clocked)) or at random
/// ([`checksum`](Self::checksum)). A [`Simulator`](crate::Simulator) shows inner wires and unknowns.
///
/// ```
/// use gatesim::{Compiled, parts};
///
/// // 1 + 3 = 4 and 7 + 7 = 14, with the least significant bit first.
/// let adder = Compiled::new(&parts::ripple_adder(3)?);
/// let sums = adder.run(&["100 110".parse()?, "111 111".parse()?])?;
/// assert_eq!(sums, ["0010".parse()?, "0111".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Compiled {
    /// Its inputs are the ports and then the latches; its roots, what the latches sample and then the outputs.
    pub(crate) program: Program,
    pub(crate) inputs: Vec<Name>,
    pub(crate) starts: Vec<bool>,
    pub(crate) output_count: usize,
}

impl Compiled {
    /// Compiles a circuit, in time linear in its size.
    pub fn new(netlist: &Netlist) -> Self {
        Ledger::unlimited(|ledger| Self::compile(netlist, ledger))
    }

    /// [`new`](Self::new) within limits.
    ///
    /// ```
    /// use gatesim::{Budget, Compiled, StopReason, parts};
    ///
    /// let tight = Budget::default().with_memory_limit(1000);
    /// assert_eq!(Compiled::new_with(&parts::m3(), &tight).unwrap_err(), StopReason::MemoryLimit);
    /// ```
    ///
    /// # Errors
    ///
    /// If the budget runs out first.
    pub fn new_with(netlist: &Netlist, budget: &Budget) -> Result<Self, StopReason> {
        Self::compile(netlist, &mut Ledger::new(budget))
    }

    fn compile(netlist: &Netlist, ledger: &mut Ledger) -> Limited<Self> {
        let (aig, roots) = netlist.trimmed_aig(ledger)?;
        Ok(Self {
            program: Program::new(&aig, &roots[..netlist.latch_count() + netlist.output_count()], ledger)?,
            inputs: netlist.interface.inputs.iter().map(|port| port.name.clone()).collect(),
            starts: netlist.latches().map(|latch| latch.start == Logic::One).collect(),
            output_count: netlist.output_count(),
        })
    }

    /// The outputs for each input vector, in port order. The vectors are independent: each is a first cycle.
    ///
    /// # Errors
    ///
    /// If a vector has an unknown bit, or does not have one value for each input.
    pub fn run(&self, vectors: &[Vector]) -> Result<Vec<Vector>, SignalError> {
        let mut slots = self.reset();
        let mut results = Vec::with_capacity(vectors.len());
        for batch in vectors.chunks(LANES) {
            results.extend(self.settle(&mut slots, batch.iter().map(Some))?);
        }
        Ok(results)
    }

    /// Clocked runs, 1,024 at a time: each is an input vector for each cycle from reset, and gives the outputs of each.
    ///
    /// ```
    /// use gatesim::{Compiled, Vector, parts};
    ///
    /// let counting: Vec<Vector> = vec!["10".parse()?; 3];
    /// let outputs = Compiled::new(&parts::counter(2)?).run_clocked(&[counting])?;
    /// assert_eq!(outputs[0], ["00".parse()?, "10".parse()?, "01".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a vector has an unknown bit, or does not have one value for each input.
    pub fn run_clocked(&self, runs: &[impl AsRef<[Vector]>]) -> Result<Vec<Vec<Vector>>, SignalError> {
        let mut results = vec![Vec::new(); runs.len()];
        let mut sampled = vec![Block::ZERO; self.starts.len()];
        for (batch, results) in runs.chunks(LANES).zip(results.chunks_mut(LANES)) {
            let mut slots = self.reset();
            for cycle in 0..batch.iter().map(|run| run.as_ref().len()).max().unwrap_or(0) {
                let outputs = self.settle(&mut slots, batch.iter().map(|run| run.as_ref().get(cycle)))?;
                let going = results.iter_mut().zip(batch).filter(|(_, run)| cycle < run.as_ref().len());
                going.zip(outputs).for_each(|((result, _), outputs)| result.push(outputs));
                self.tick(&mut slots, &mut sampled);
            }
        }
        Ok(results)
    }

    /// Simulates one cycle, and gives the outputs of each lane that has a vector.
    fn settle<'a>(
        &self,
        slots: &mut [Block],
        lanes: impl Iterator<Item = Option<&'a Vector>> + Clone,
    ) -> Result<Vec<Vector>, SignalError> {
        let lanes = lanes.enumerate().filter_map(|(lane, vector)| Some((lane, vector?)));
        let inputs = &mut self.program.inputs(slots)[..self.inputs.len()];
        inputs.fill(Block::ZERO);
        for (lane, vector) in lanes.clone() {
            SignalError::check_length(inputs.len(), vector.len())?;
            if let Some(unknown) = vector.iter().position(|&value| value == Logic::X) {
                return Err(SignalError::Unknown(self.inputs[unknown].to_string()));
            }
            let high = inputs.iter_mut().zip(vector.iter()).filter(|&(_, &value)| value == Logic::One);
            high.for_each(|(input, _)| input.set_lane(lane));
        }
        self.program.run(slots);
        let outputs: Vec<_> = (0..self.output_count).map(|index| self.output(slots, index)).collect();
        Ok(lanes.map(|(lane, _)| outputs.iter().map(|block| block.lane(lane)).collect()).collect())
    }

    /// A clock edge. `sampled` has room for each latch.
    #[inline(always)]
    pub(crate) fn tick(&self, slots: &mut [Block], sampled: &mut [Block]) {
        for (latch, next) in sampled.iter_mut().enumerate() {
            *next = self.program.root(slots, latch);
        }
        self.program.inputs(slots)[self.inputs.len()..].copy_from_slice(sampled);
    }

    /// Like [`run`](Self::run), for vectors already packed 64 to a word: a row of words for each input, all of one
    /// length, gives such a row for each output.
    ///
    /// ```
    /// use gatesim::{Compiled, parts};
    ///
    /// let outputs = Compiled::new(&parts::half_adder()).run_packed(&[[0b1100u64], [0b1010]])?;
    /// assert_eq!(outputs, [[0b0110], [0b1000]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is not one row for each input, or the rows differ in length.
    pub fn run_packed(&self, inputs: &[impl AsRef<[u64]>]) -> Result<Vec<Vec<u64>>, SignalError> {
        SignalError::check_length(self.inputs.len(), inputs.len())?;
        let length = inputs.first().map_or(1, |row| row.as_ref().len());
        inputs.iter().try_for_each(|row| SignalError::check_length(64 * length, 64 * row.as_ref().len()))?;
        let mut slots = self.reset();
        let mut outputs: Vec<_> = (0..self.output_count).map(|_| Vec::with_capacity(length)).collect();
        for start in (0..length).step_by(WORDS) {
            let count = WORDS.min(length - start);
            for (block, row) in self.program.inputs(&mut slots).iter_mut().zip(inputs) {
                block.0[..count].copy_from_slice(&row.as_ref()[start..start + count]);
            }
            self.program.run(&mut slots);
            for (index, row) in outputs.iter_mut().enumerate() {
                row.extend(&self.output(&slots, index).0[..count]);
            }
        }
        Ok(outputs)
    }

    /// A working set with the latches at their first values.
    pub(crate) fn reset(&self) -> Vec<Block> {
        let mut slots = self.program.slots();
        for (latch, &start) in self.program.inputs(&mut slots)[self.inputs.len()..].iter_mut().zip(&self.starts) {
            *latch = Block::filled(start);
        }
        slots
    }

    #[inline(always)]
    pub(crate) fn output(&self, slots: &[Block], index: usize) -> Block {
        self.program.root(slots, self.starts.len() + index)
    }
}
