//! Looks for inputs that make a literal true, by bit-parallel simulation.

use crate::engine::halt::Halt;
use crate::engine::simd::block::{Block, LANES};
use crate::engine::simd::noise::Noise;
use crate::engine::simd::program::Program;
use crate::model::aig::{Aig, Lit};
use crate::model::ledger::{Lease, Ledger};
use itertools::Itertools;
use search_support::StopReason;
use search_support::random::Rng;

/// Steps of exhaustive simulation that are cheaper than starting on anything cleverer.
pub(crate) const QUICK: u64 = 1 << 20;
/// Steps of exhaustive simulation that are worth taking once cleverer methods have failed.
pub(crate) const LAST_RESORT: u64 = 1 << 31;

#[derive(Debug)]
pub(crate) struct Scan {
    program: Program,
    slots: Vec<Block>,
    /// The inputs that the goal depends on. The others stay 0.
    support: Vec<usize>,
    /// The next block of vectors to simulate.
    round: u64,
    /// The lanes of the last round that meet the goal and are not yet reported.
    hits: Block,
    _lease: Lease,
}

/// The positions of the inputs that `goal` depends on.
pub(crate) fn support(aig: &Aig, goal: Lit) -> Vec<usize> {
    let cone = aig.cone(&[goal]);
    (0..aig.input_count()).filter(|input| cone[input + 1]).collect()
}

/// How many blocks hold every combination of this many inputs.
pub(crate) fn rounds(inputs: usize) -> u64 {
    2u64.saturating_pow(inputs.saturating_sub(Block::VARIABLES) as u32)
}

/// Roughly the steps that scanning all inputs of `goal` takes.
pub(crate) fn cost(aig: &Aig, goal: Lit) -> u64 {
    let size = aig.cone(&[goal]).into_iter().filter(|&used| used).count();
    rounds(support(aig, goal).len()).saturating_mul(size as u64 / 128 + 1)
}

impl Scan {
    pub(crate) fn new(aig: &Aig, goal: Lit, ledger: &mut Ledger) -> Result<Self, StopReason> {
        let program = Program::new(aig, &[goal], ledger)?;
        let _lease = program.lease(ledger)?;
        Ok(Self { slots: program.slots(), program, support: support(aig, goal), round: 0, hits: Block::ZERO, _lease })
    }

    /// The next vector that meets the goal, counting through the support.
    pub(crate) fn next(&mut self, ledger: &mut Ledger) -> Result<Option<Vec<bool>>, StopReason> {
        loop {
            if let Some(lane) = self.hits.first_one() {
                self.hits = self.hits & (Block::first_lanes(lane + 1) ^ Block::filled(true));
                return Ok(Some(self.program.vector(&self.slots, lane)));
            } else if self.round == rounds(self.support.len()) {
                return Ok(None);
            }
            // A counter's bits change up to its lowest 1, and those that count within a block never do.
            let changed = Block::VARIABLES + self.round.trailing_zeros() as usize + 1;
            let inputs = self.program.inputs(&mut self.slots);
            let fixed = if self.round == 0 { 0 } else { Block::VARIABLES };
            for (bit, &input) in self.support.iter().enumerate().take(changed).skip(fixed) {
                inputs[input] = Block::counting(bit, self.round);
            }
            self.program.run_within(&mut self.slots, ledger)?;
            self.hits = self.program.root(&self.slots, 0);
            if self.support.len() < Block::VARIABLES {
                self.hits = self.hits & Block::first_lanes(LANES.min(1 << self.support.len()));
            }
            self.round += 1;
        }
    }
}

/// Returns normally only if no input makes `goal` true.
pub(crate) fn exhaust(aig: &Aig, goal: Lit, ledger: &mut Ledger) -> Result<(), Halt> {
    Scan::new(aig, goal, ledger)?.next(ledger)?.map_or(Ok(()), |vector| Err(Halt::Witness(vector)))
}

/// Runs `program` on `chosen` and then on blocks of random vectors, in which each half of the inputs is skewed in its
/// own way. `wanted` takes the inputs and the roots, and marks the lanes that are witnesses.
pub(crate) fn find_among(
    program: &Program,
    chosen: &[Vec<bool>],
    random_blocks: u64,
    ledger: &mut Ledger,
    wanted: impl Fn(&[Block], &[Block], &mut Ledger) -> Result<Block, StopReason>,
) -> Result<(), Halt> {
    let _lease = program.lease(ledger)?;
    let (mut slots, mut noise) = (program.slots(), Noise::new(Rng::new(0)));
    let mut batches = chosen.chunks(LANES);
    for round in 0..random_blocks + batches.len() as u64 {
        let (inputs, batch) = (program.inputs(&mut slots), batches.next());
        let half = inputs.len() / 2;
        for (index, input) in inputs.iter_mut().enumerate() {
            ledger.visit(batch.map_or(0, <[_]>::len) / 16)?;
            *input = if batch.is_some() { Block::ZERO } else { noise.skewed(if index < half { 0 } else { round }) };
            batch.into_iter().flatten().positions(|vector| vector[index]).for_each(|lane| input.set_lane(lane));
        }
        program.run_within(&mut slots, ledger)?;
        let roots = program.roots(&slots);
        if let Some(lane) = wanted(program.inputs(&mut slots), &roots, ledger)?.first_one() {
            return Err(Halt::Witness(program.vector(&slots, lane)));
        }
    }
    Ok(())
}
