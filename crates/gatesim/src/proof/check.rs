//! A circuit against a Rust closure.

use super::verdict::{Halt, conclude, refuse_latches};
use super::{Method, ProofError, Verdict, scan};
use crate::fast::block::{Block, LANES, Noise};
use crate::fast::program::Program;
use crate::ledger::Ledger;
use crate::model::aig::Aig;
use crate::model::netlist::NetId;
use crate::{Netlist, SignalError, Values};
use search_support::Budget;
use search_support::random::Rng;
use std::array::from_fn;

/// [`Netlist::check`] tries this many inputs exhaustively, and as many vectors at random for more.
const DEFAULT_INPUTS: usize = 20;

/// The vectors that [`Netlist::check_with`] tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coverage {
    /// All of them.
    Exhaustive,
    /// Random ones, of which some are uniform and some mostly ones or mostly zeros.
    Random {
        /// How many.
        vectors: u64,
        /// Which.
        seed: u64,
    },
}

impl Netlist {
    /// Compares the buses `outputs` with what `expected` makes of the buses `inputs`, which must hold every input.
    ///
    /// With up to 20 input bits every vector is tried, and otherwise 2²⁰ random ones. An expected number that is too
    /// large for its bus is a mismatch. Vectors that break a [constraint](Self::constraint_count) are skipped, and not
    /// counted. It is an error if `outputs` is empty, or if every vector is tried and none is allowed.
    ///
    /// ```
    /// let verdict = gatesim::parts::m3().check(["x", "y"], ["z"], |[x, y]| [x * y])?;
    /// assert!(verdict.is_proved());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    pub fn check_with<const I: usize, const O: usize>(
        &self,
        inputs: [&str; I],
        outputs: [&str; O],
        mut expected: impl FnMut([u128; I]) -> [u128; O],
        coverage: Coverage,
        budget: &Budget,
    ) -> Result<Verdict, ProofError> {
        let mut wanted = [0; O];
        let mut agrees = |numbers: &[u128]| {
            wanted = expected(from_fn(|bus| numbers[bus]));
            wanted == numbers[I..]
        };
        let result = self.compare(&inputs, &outputs, &mut agrees, coverage, budget)?;
        conclude(result, |vector| {
            let values = Values::settle(self, vector.to_vec());
            outputs.map(|name| values.get(name)) != wanted.map(Ok) && values.meets_constraints()
        })
    }

    /// `agrees` is given the number on each input bus, and then on each output bus.
    fn compare(
        &self,
        inputs: &[&str],
        outputs: &[&str],
        agrees: &mut dyn FnMut(&[u128]) -> bool,
        coverage: Coverage,
        budget: &Budget,
    ) -> Result<Result<Verdict, Halt>, ProofError> {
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
        Ok(run(self, &buses, agrees, coverage, &mut Ledger::new(budget)))
    }
}

fn run(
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
