//! A circuit against a Rust closure.

use crate::engine::halt::{Halt, conclude, refuse_latches};
use crate::engine::simd::block::{Block, LANES};
use crate::engine::simd::noise::Noise;
use crate::engine::simd::program::Program;
use crate::engine::simd::scan;
use crate::model::aig::Aig;
use crate::model::bus::SignalError;
use crate::model::explanation::{self, Mismatch};
use crate::model::graph::NetId;
use crate::model::ledger::Ledger;
use crate::model::netlist::Netlist;
use crate::model::values::Values;
use crate::model::verdict::{Method, ProofError, Verdict};
use search_support::Budget;
use search_support::random::Rng;
use std::array::from_fn;

/// [`Netlist::check`] tries this many inputs exhaustively, and as many vectors at random for more.
const DEFAULT_INPUTS: usize = 20;

/// The vectors that [`Netlist::check_with`] tries.
///
/// ```
/// use gatesim::{Budget, Coverage, Verdict, parts};
///
/// let coverage = Coverage::Random { vectors: 2000, seed: 1 };
/// let adder = parts::ripple_adder(64)?;
/// let verdict = adder.check_with(["a", "b"], ["sum"], |[a, b]| [a + b], coverage, &Budget::default())?;
/// assert_eq!(verdict, Verdict::Sampled(2000));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coverage {
    /// All of them.
    Exhaustive,
    /// Random ones, of which some are uniform and some mostly ones or mostly zeros.
    Random {
        /// How many vectors are tried.
        vectors: u64,
        /// The same seed gives the same vectors.
        seed: u64,
    },
}

impl Netlist {
    /// Compares the buses `outputs` with what `expected` makes of the buses `inputs`, which must hold every input.
    ///
    /// With up to 20 input bits every vector is tried, and otherwise 2²⁰ random ones. An expected number that is too
    /// large for its bus is a mismatch. Vectors that break a [constraint](Self::constraint_count) are skipped, and not
    /// counted.
    ///
    /// ```
    /// let verdict = gatesim::parts::m3().check(["x", "y"], ["z"], |[x, y]| [x * y])?;
    /// assert!(verdict.is_proved());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the circuit has latches, a name is unknown, `inputs` does not hold every input once, a bus has more than 128
    /// bits, `outputs` is empty, or every vector is tried and none is allowed.
    pub fn check<const I: usize, const O: usize>(
        &self,
        inputs: [&str; I],
        outputs: [&str; O],
        expected: impl FnMut([u128; I]) -> [u128; O],
    ) -> Result<Verdict, ProofError> {
        let random = Coverage::Random { vectors: 1 << DEFAULT_INPUTS, seed: 0 };
        let coverage = if self.input_count() <= DEFAULT_INPUTS { Coverage::Exhaustive } else { random };
        self.check_with(inputs, outputs, expected, coverage, &Budget::default())
    }

    /// [`check`](Self::check) with a choice of vectors, and limits.
    ///
    /// [`Coverage`] has an example.
    ///
    /// # Errors
    ///
    /// As [`check`](Self::check). A budget that runs out is no error, but [`Verdict::Stopped`].
    pub fn check_with<const I: usize, const O: usize>(
        &self,
        inputs: [&str; I],
        outputs: [&str; O],
        mut expected: impl FnMut([u128; I]) -> [u128; O],
        coverage: Coverage,
        budget: &Budget,
    ) -> Result<Verdict, ProofError> {
        let buses = self.buses_to_check(&inputs, &outputs)?;
        // The last expected outputs, kept to confirm a counterexample without another call of the closure.
        let mut wanted = [0; O];
        let mut agrees = |numbers: &[u128]| {
            wanted = expected(from_fn(|bus| numbers[bus]));
            wanted == numbers[I..]
        };
        let result = compare(self, &buses, &mut agrees, coverage, &mut Ledger::new(budget));
        let verdict = conclude(result, |vector| {
            let values = Values::settle(self, vector.to_vec());
            outputs.map(|name| values.get(name)) != wanted.map(Ok) && values.meets_constraints()
        })?;
        Ok(verdict.explained(|vector| {
            let values = Values::settle(self, vector.to_vec());
            let wrong = outputs.into_iter().zip(wanted).filter_map(|(name, expected)| {
                let found = values.get(name).ok().filter(|&found| found != expected)?;
                Some(Mismatch { name, found: found.to_string(), expected: expected.to_string() })
            });
            explanation::of_mismatch(self, vector, &wrong.collect::<Vec<_>>())
        }))
    }

    /// The nets of each input bus, and then of each output bus.
    fn buses_to_check(&self, inputs: &[&str], outputs: &[&str]) -> Result<Vec<&[NetId]>, ProofError> {
        refuse_latches(self)?;
        self.check_inputs(inputs.iter().copied())?;
        if outputs.is_empty() {
            return Err(ProofError::NoOutputs);
        }
        let bus = |name: &&str| match self.signal(name)? {
            nets if nets.len() > u128::BITS as usize => Err(SignalError::TooWide(name.to_string())),
            nets => Ok(nets),
        };
        let buses = inputs.iter().chain(outputs).map(bus).collect::<Result<Vec<_>, _>>()?;
        Ok(buses)
    }
}

/// Simulates the vectors of `coverage`. For each that is allowed, `agrees` is given the number on each bus.
fn compare(
    netlist: &Netlist,
    buses: &[&[NetId]],
    agrees: &mut dyn FnMut(&[u128]) -> bool,
    coverage: Coverage,
    ledger: &mut Ledger,
) -> Result<Verdict, Halt> {
    let (mut aig, lits) = Aig::of(netlist, ledger)?;
    // The roots are the bits of the buses, and last whether the input is allowed.
    let mut roots: Vec<_> = buses.iter().copied().flatten().map(|net| lits[net.index()]).collect();
    roots.push(aig.all(netlist.constraints().map(|net| lits[net.index()]), ledger)?);
    let program = Program::new(&aig, &roots, ledger)?;
    let _lease = program.lease(ledger)?;
    let mut slots = program.slots();
    let (rounds, vectors, mut noise) = match coverage {
        Coverage::Exhaustive => (scan::rounds(aig.input_count()), 2u64.saturating_pow(aig.input_count() as u32), None),
        Coverage::Random { vectors, seed } => {
            (vectors.div_ceil(LANES as u64), vectors, Some(Noise::new(Rng::new(seed))))
        }
    };
    let (mut numbers, mut compared) = (vec![0; buses.len()], 0);
    for round in 0..rounds {
        for (bit, input) in program.inputs(&mut slots).iter_mut().enumerate() {
            *input = noise.as_mut().map_or_else(|| Block::counting(bit, round), |noise| noise.skewed(0));
        }
        program.run_within(&mut slots, ledger)?;
        let blocks = program.roots(&slots);
        for lane in 0..(vectors - round * LANES as u64).min(LANES as u64) as usize {
            ledger.spend(1)?;
            if !blocks[blocks.len() - 1].lane(lane) {
                continue;
            }
            compared += 1;
            let mut bits = blocks.iter().map(|block| u128::from(block.lane(lane)));
            for (number, bus) in numbers.iter_mut().zip(buses) {
                *number = (0..bus.len()).zip(&mut bits).fold(0, |number, (place, bit)| number | bit << place);
            }
            if !agrees(&numbers) {
                return Err(Halt::Witness(program.vector(&slots, lane)));
            }
        }
    }
    match coverage {
        Coverage::Exhaustive if compared == 0 => Err(Halt::NoAllowedInput),
        Coverage::Exhaustive => Ok(Verdict::Proved(Method::Exhaustive)),
        Coverage::Random { .. } => Ok(Verdict::Sampled(compared)),
    }
}
