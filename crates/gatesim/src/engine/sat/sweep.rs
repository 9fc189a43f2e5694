//! SAT sweeping. Simulation sorts the nodes into classes that may be equal. The graph is then rebuilt from the inputs
//! up, and each node that is proved equal to the first of its class is replaced by it, which keeps the proofs above it
//! small. A vector that tells two nodes apart is simulated, with its neighbours, to split other classes too.
//!
//! Nodes that are equal, or each other's inverse, never leave their common class. See Mishchenko, Chatterjee, Brayton
//! and Eén, "Improvements to Combinational Equivalence Checking" (ICCAD 2006).

use crate::engine::halt::Halt;
use crate::engine::sat::pairs::PairProver;
use crate::engine::sat::solver::Answer;
use crate::engine::simd::block::{Block, WORDS};
use crate::engine::simd::noise::Noise;
use crate::model::aig::{Aig, Lit};
use crate::model::ledger::{Lease, Ledger, hash_table_bytes};
use rustc_hash::FxHashMap;
use search_support::random::Rng;

const RANDOM_BLOCKS: u64 = 8;
/// A word, a phase, the first of a class, a count of readers, and a place among the followers and in the window.
const BYTES_PER_NODE: usize = 40;

/// The candidate equivalence classes.
struct Classes<'a> {
    aig: &'a Aig,
    goal: Lit,
    /// Each node's value in the last 64 vectors.
    words: Vec<u64>,
    /// Each node's value when every input is 0. Nodes are compared with this taken out, so inverses share a class.
    phases: Vec<bool>,
    /// For each node, the first of its class.
    representatives: Vec<usize>,
    /// The nodes that are not the first of their class, ascending.
    followers: Vec<usize>,
    _lease: Lease,
}

impl<'a> Classes<'a> {
    fn new(aig: &'a Aig, goal: Lit, ledger: &mut Ledger) -> Result<Self, Halt> {
        // A split may make a class of every node, in a table that doubles as it grows.
        let newcomers = hash_table_bytes::<((usize, u64), usize)>(aig.len()) * 3 / 2;
        let _lease = ledger.lease(aig.len() * BYTES_PER_NODE + aig.input_count() * size_of::<Block>() + newcomers)?;
        let (words, representatives) = (vec![0; aig.len()], vec![0; aig.len()]);
        let mut classes =
            Self { aig, goal, words, phases: Vec::new(), representatives, followers: (1..aig.len()).collect(), _lease };
        classes.simulate(ledger)?;
        classes.phases = classes.words.iter().map(|&word| word != 0).collect();
        let mut noise = Noise::new(Rng::new(0));
        for style in 0..RANDOM_BLOCKS {
            let blocks: Vec<_> = aig.inputs().map(|_| noise.skewed(style)).collect();
            for word in 0..WORDS {
                classes.split(blocks.iter().map(|block| block.0[word]), ledger)?;
            }
        }
        Ok(classes)
    }

    fn simulate(&mut self, ledger: &mut Ledger) -> Result<(), Halt> {
        ledger.spend(self.aig.len() as u64 / 64 + 1)?;
        self.aig.simulate(&mut self.words);
        match self.goal.word(&self.words) {
            0 => Ok(()),
            hits => {
                let bit = |input: Lit| self.words[input.node()] >> hits.trailing_zeros() & 1 == 1;
                Err(Halt::Witness(self.aig.inputs().map(bit).collect()))
            }
        }
    }

    /// Simulates 64 vectors, splits the classes that they tell apart, and returns how many new ones that makes.
    fn split(&mut self, inputs: impl Iterator<Item = u64>, ledger: &mut Ledger) -> Result<usize, Halt> {
        self.words[1..].iter_mut().zip(inputs).for_each(|(word, input)| *word = input);
        self.simulate(ledger)?;
        let value = |node: usize| self.words[node] ^ u64::from(self.phases[node]).wrapping_neg();
        let mut newcomers = FxHashMap::default();
        for &node in &self.followers {
            let representative = &mut self.representatives[node];
            if value(node) != value(*representative) {
                ledger.visit(4)?;
                *representative = *newcomers.entry((*representative, value(node))).or_insert(node);
            }
        }
        self.followers.retain(|&node| self.representatives[node] != node);
        Ok(newcomers.len())
    }

    /// Splits by `vector`, and by others that each differ from it in one input, for as long as they split much.
    fn split_near(&mut self, vector: &[bool], rng: &mut Rng, ledger: &mut Ledger) -> Result<(), Halt> {
        loop {
            let mut inputs: Vec<_> = vector.iter().map(|&bit| u64::from(bit).wrapping_neg()).collect();
            (1..64).for_each(|lane| inputs[rng.index(vector.len())] ^= 1 << lane);
            if self.split(inputs.into_iter(), ledger)? <= 1 {
                return Ok(());
            }
        }
    }
}

/// A smaller graph for the same goal, or a vector that makes the goal true. Each pair gets `conflicts`.
pub(crate) fn sweep(aig: &Aig, goal: Lit, conflicts: u64, ledger: &mut Ledger) -> Result<(Aig, Lit), Halt> {
    let mut classes = Classes::new(aig, goal, ledger)?;
    let (mut swept, mut map) = aig.start_copy(aig.ands().len(), ledger)?;
    let (mut prover, mut rng) = (PairProver::new(aig.len(), conflicts, ledger)?, Rng::new(0));
    let readers = count_readers(aig);
    aig.inputs().for_each(|input| prover.add_readers(input, readers[input.node()]));
    for node in aig.ands() {
        ledger.visit(2)?;
        let copy = swept.copy_and(aig, node, &map);
        prover.add_readers(copy, readers[node]);
        let mut lit = copy;
        while classes.representatives[node] != node {
            let representative = classes.representatives[node];
            let candidate = map[representative] ^ (classes.phases[representative] != classes.phases[node]);
            match prover.differ(&swept, lit, candidate, ledger)? {
                Answer::Satisfiable(vector) => classes.split_near(&vector, &mut rng, ledger)?,
                Answer::Unsatisfiable => {
                    lit = candidate;
                    break;
                }
                Answer::Unknown => break,
            }
        }
        if lit != copy {
            prover.add_readers(lit, readers[node]);
        }
        map.push(lit);
    }
    let mut roots = [goal.through(&map)];
    drop((classes, prover));
    Ok((swept.trimmed(&mut roots, ledger)?, roots[0]))
}

fn count_readers(aig: &Aig) -> Vec<u32> {
    let mut readers = vec![0; aig.len()];
    aig.ands().flat_map(|node| aig.fanins(node)).for_each(|fanin| readers[fanin.node()] += 1);
    readers
}
