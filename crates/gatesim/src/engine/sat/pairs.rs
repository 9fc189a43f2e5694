//! Decides whether two nodes of a sweep are equal, with as little SAT as it can.
//!
//! Truth tables settle most pairs, and a short SAT search most of the rest. A pair that is still open often rests on a
//! hard fact about a few control signals, which the two circuits compute in different ways, and so does its neighbour
//! in every other bit of the bus. That fact is proved once, as a list of values that those signals never take together,
//! and the neighbours then follow by truth table.

use crate::engine::sat::solver::{Answer, Sat};
use crate::engine::sat::window::{Cube, Window};
use crate::model::aig::{Aig, Lit};
use crate::model::ledger::{Lease, Ledger, Limited};
use rustc_hash::FxHashMap;

/// A solver that has grown large is replaced after this many questions, as old clauses slow every answer.
const QUESTIONS_PER_SOLVER: usize = 1000;
const SMALL_SOLVER: usize = 1000;
/// A node with this many readers is taken for a control signal.
const CONTROL_READERS: u32 = 32;
const MAX_CASES: usize = 32;
/// Its literals, and its share of a table that is in the middle of doubling.
const BYTES_PER_CASE: usize = 192;

pub(crate) struct PairProver {
    conflicts_per_pair: u64,
    /// Far more, as many pairs share the answer. It halves whenever it proves too small, which bounds what is wasted
    /// where hard cases abound.
    conflicts_per_case: u64,
    window: Window,
    /// Made when first needed.
    sat: Option<Sat>,
    questions: usize,
    readers: Vec<u32>,
    /// For each case of control signals that was put to SAT, whether it proved impossible.
    impossible: FxHashMap<Cube, bool>,
    lease: Lease,
}

impl PairProver {
    /// For a graph that will have at most this many nodes. A pair gets `conflicts`.
    pub(crate) fn new(nodes: usize, conflicts: u64, ledger: &Ledger) -> Limited<Self> {
        let lease = ledger.lease(nodes * size_of::<u32>())?;
        let (window, impossible) = (Window::default(), FxHashMap::default());
        Ok(Self {
            conflicts_per_pair: conflicts,
            conflicts_per_case: 200 * conflicts,
            window,
            sat: None,
            questions: 0,
            readers: vec![0; nodes],
            impossible,
            lease,
        })
    }

    /// Notes that `count` more gates will read `lit`.
    pub(crate) fn add_readers(&mut self, lit: Lit, count: u32) {
        self.readers[lit.node()] += count;
    }

    /// Whether `a` and `b` can differ.
    pub(crate) fn differ(&mut self, aig: &Aig, a: Lit, b: Lit, ledger: &mut Ledger) -> Limited<Answer> {
        ledger.spend(8)?;
        if a == b || self.window.proves_equal(aig, a, b) || self.follows_from_known_cases(aig, a, b, ledger)? {
            return Ok(Answer::Unsatisfiable);
        }
        self.count_question();
        let conflicts = self.conflicts_per_pair;
        match self.sat(ledger)?.differ(aig, a, b, conflicts)? {
            Answer::Unknown if self.rules_out_cases(aig, a, b, ledger)? => Ok(Answer::Unsatisfiable),
            answer => Ok(answer),
        }
    }

    fn count_question(&mut self) {
        self.questions += 1;
        if self.questions > QUESTIONS_PER_SOLVER && self.sat.as_ref().is_some_and(|sat| sat.size() > SMALL_SOLVER) {
            (self.sat, self.questions) = (None, 0);
        }
    }

    fn sat(&mut self, ledger: &Ledger) -> Limited<&mut Sat> {
        let sat = self.sat.take().map_or_else(|| Sat::new(ledger), Ok)?;
        Ok(self.sat.insert(sat))
    }

    fn control_cases(&mut self, aig: &Aig, a: Lit, b: Lit, ledger: &mut Ledger) -> Limited<Vec<Cube>> {
        ledger.spend(32)?;
        Ok(self.window.control_cases(aig, a, b, |node| self.readers[node] >= CONTROL_READERS))
    }

    fn follows_from_known_cases(&mut self, aig: &Aig, a: Lit, b: Lit, ledger: &mut Ledger) -> Limited<bool> {
        if self.impossible.is_empty() {
            return Ok(false);
        }
        Ok(self.control_cases(aig, a, b, ledger)?.iter().all(|case| self.impossible.get(case) == Some(&true)))
    }

    /// Whether SAT shows that no input gives the control signals a value for which `a` and `b` may differ.
    fn rules_out_cases(&mut self, aig: &Aig, a: Lit, b: Lit, ledger: &mut Ledger) -> Limited<bool> {
        let cases = self.control_cases(aig, a, b, ledger)?;
        if cases.len() > MAX_CASES
            || cases.iter().any(|case| case.is_empty() || self.impossible.get(case) == Some(&false))
        {
            return Ok(false);
        }
        for case in cases {
            if self.impossible.contains_key(&case) {
                continue;
            }
            let conflicts = self.conflicts_per_case;
            let answer = self.sat(ledger)?.solve(aig, &case, conflicts)?;
            if matches!(answer, Answer::Unknown) {
                self.conflicts_per_case /= 2;
            }
            let is_impossible = matches!(answer, Answer::Unsatisfiable);
            self.lease.grow(BYTES_PER_CASE)?;
            self.impossible.insert(case, is_impossible);
            if !is_impossible {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
