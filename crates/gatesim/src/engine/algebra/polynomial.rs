//! Polynomials over variables that are 0 or 1, with coefficients modulo 2 to the width of the product.

use crate::engine::algebra::function::Term;
use crate::engine::algebra::numbers::Numbers;
use crate::engine::algebra::order::Substitution;
use crate::engine::algebra::plan::Plan;
use crate::engine::halt::Halt;
use crate::model::aig::Lit;
use crate::model::ledger::{Lease, Ledger, Limited, hash_table_bytes};
use num_bigint::BigInt;
use rustc_hash::{FxBuildHasher, FxHashMap};
use search_support::StopReason;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hash, Hasher};

/// A node's turn to be replaced: the highest goes first, and the inputs are 1 and up.
type Rank = u32;

/// Freeing a polynomial larger than this takes longer than a stop may.
const SLOW_TO_FREE: usize = 64 << 20;

#[derive(Clone, PartialEq, Eq)]
struct Monomial {
    /// Kept, so that a table of millions can grow without reading each one's variables.
    hash: u64,
    /// Ascending, and distinct because x² = x.
    variables: Vec<Rank>,
}

impl Monomial {
    fn new(mut variables: Vec<Rank>) -> Self {
        variables.sort_unstable();
        variables.dedup();
        Self { hash: FxBuildHasher.hash_one(&variables), variables }
    }
}

impl Hash for Monomial {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

struct Polynomial {
    /// The terms, filed under their highest variable, so a replacement touches only its own. The constant is under 0.
    buckets: Vec<FxHashMap<Monomial, BigInt>>,
    mask: BigInt,
    bytes: usize,
    /// The most that `bytes` may be, whatever the budget allows.
    max_bytes: usize,
    /// Covers the most that `bytes` has been, as tables do not shrink.
    lease: Lease,
}

impl Polynomial {
    /// With its share of a table that is in the middle of doubling.
    fn bytes_of(&self, monomial: &Monomial) -> usize {
        256 + 4 * monomial.variables.len() + self.mask.bits() as usize / 8
    }

    /// Frees the terms after a stop, on another thread if they are many. Where there are no threads, the failed
    /// attempt to start one frees them.
    fn abandon(self, more_terms: impl Send + 'static) {
        if self.bytes > SLOW_TO_FREE {
            let terms = (self.buckets, more_terms);
            let _ = std::thread::Builder::new().spawn(move || drop(terms));
        }
    }

    /// An input on which a polynomial over the inputs alone is not 0, unless it has no terms. Setting just the
    /// variables of a shortest term makes every other term 0.
    fn nonzero_input(&self, input_count: usize) -> Option<Vec<bool>> {
        let monomials = self.buckets.iter().flat_map(FxHashMap::keys).map(|monomial| &monomial.variables);
        let ones = monomials.min_by_key(|variables| (variables.len(), *variables))?;
        Some((1..=input_count as Rank).map(|input| ones.contains(&input)).collect())
    }

    fn check_size(&mut self) -> Limited<()> {
        if self.bytes > self.max_bytes { Err(StopReason::MemoryLimit) } else { self.lease.cover(self.bytes) }
    }

    /// For a term that was taken out of its bucket, adds what it becomes when its highest variable is replaced by the
    /// `replacement`, a polynomial over `leaves`.
    fn substitute(
        &mut self,
        monomial: &Monomial,
        coefficient: &BigInt,
        leaves: &[Rank],
        replacement: &[Term],
    ) -> Limited<()> {
        self.bytes -= self.bytes_of(monomial);
        let others = &monomial.variables[..monomial.variables.len() - 1];
        for term in replacement {
            let chosen = (0..leaves.len()).filter(|at| term.leaves >> at & 1 == 1).map(|at| leaves[at]);
            self.add(others.iter().copied().chain(chosen).collect(), coefficient * term.coefficient);
            self.check_size()?;
        }
        Ok(())
    }

    /// Adds a term. The mask reduces its coefficient, also a negative one.
    fn add(&mut self, variables: Vec<Rank>, coefficient: BigInt) {
        let monomial = Monomial::new(variables);
        let bytes = self.bytes_of(&monomial);
        match self.buckets[monomial.variables.last().map_or(0, |&rank| rank as usize)].entry(monomial) {
            Entry::Occupied(mut term) => {
                *term.get_mut() += coefficient;
                *term.get_mut() &= &self.mask;
                if *term.get() == BigInt::ZERO {
                    term.remove();
                    self.bytes -= bytes;
                }
            }
            Entry::Vacant(place) => {
                let coefficient = coefficient & &self.mask;
                if coefficient != BigInt::ZERO {
                    place.insert(coefficient);
                    self.bytes += bytes;
                }
            }
        }
    }
}

/// Returns normally if the product less `a·b` rewrites to 0 within `memory` bytes.
pub(crate) fn reduce(
    plan: &Plan,
    input_count: usize,
    numbers: &Numbers<Lit>,
    memory: usize,
    ledger: &mut Ledger,
) -> Result<(), Halt> {
    let Numbers { a, b, product, signedness } = numbers;
    let top = input_count + plan.steps.len();
    let bucket_bytes = (top + 1) * size_of::<FxHashMap<Monomial, BigInt>>();
    let _tables = ledger.lease(bucket_bytes + hash_table_bytes::<(usize, usize)>(plan.steps.len()))?;
    let mut ranks = FxHashMap::with_capacity_and_hasher(plan.steps.len(), FxBuildHasher);
    for (turn, step) in plan.steps.iter().enumerate() {
        ledger.visit(2)?;
        ranks.insert(step.node, top - turn);
    }
    let rank = |node: usize| if node <= input_count { node } else { ranks[&node] } as Rank;
    let weight = |bit: usize| BigInt::from(1) << bit;

    let (buckets, mask) = (vec![FxHashMap::default(); top + 1], weight(product.len()) - 1);
    let mut rest = Polynomial { buckets, mask, bytes: 0, max_bytes: memory, lease: ledger.lease(0)? };
    for ((i, x), (j, y)) in itertools::iproduct!(a.iter().enumerate(), b.iter().enumerate()) {
        rest.add(vec![rank(x.node()), rank(y.node())], -signedness.weight(i, a.len()) * signedness.weight(j, b.len()));
        ledger.spend(1)?;
        rest.check_size()?;
    }
    // An inverted literal is 1 less its node.
    for (bit, lit) in product.iter().enumerate() {
        if lit.is_inverted() {
            rest.add(Vec::new(), weight(bit));
        }
        if lit.node() != 0 {
            rest.add(vec![rank(lit.node())], if lit.is_inverted() { -weight(bit) } else { weight(bit) });
        }
    }

    for Substitution { node, function } in &plan.steps {
        let leaves: Vec<Rank> = function.leaves().iter().map(|&leaf| rank(leaf as usize)).collect();
        let replacement: Vec<Term> = function.terms().collect();
        let mut terms = std::mem::take(&mut rest.buckets[rank(*node) as usize]).into_iter();
        let mut progress = ledger.spend(1);
        while progress.is_ok() {
            let Some((monomial, coefficient)) = terms.next() else { break };
            // Another method may follow a failure here and need the memory, so it frees the terms at once.
            rest.substitute(&monomial, &coefficient, &leaves, &replacement)?;
            progress = ledger.spend(replacement.len().max(4) as u64);
        }
        if let Err(reason) = progress {
            rest.abandon(terms);
            return Err(reason.into());
        }
    }

    rest.nonzero_input(input_count).map_or(Ok(()), |vector| Err(Halt::Witness(vector)))
}
