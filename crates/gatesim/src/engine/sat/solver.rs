//! SAT questions about an AIG. A node gets its clauses when a question first depends on it.
//!
//! The clauses are Tseitin's. The three ANDs of a multiplexer or an XOR share one variable, and so does a tree of ANDs
//! whose inner nodes nothing else reads. This is the only file that knows which solver is used.

use crate::model::aig::{Aig, Lit};
use crate::model::ledger::{Lease, Ledger, Limited};
use batsat::{Callbacks, ClauseKind, Solver, SolverInterface, SolverOpts, lbool};
use rustc_hash::FxHashMap;
use search_support::StopReason;
use std::cell::{Cell, RefCell};
use std::fmt;

const STEPS_PER_DECISION: u64 = 4;
const STEPS_PER_CONFLICT: u64 = 64;
/// Between two conflicts every variable may be set once, which in a large solver is most of the work.
const VARIABLES_PER_STEP: u64 = 64;
/// The solver's tables for a variable, its two watch lists and our map, with the slack of their growth.
const BYTES_PER_VARIABLE: usize = 320;

/// About how wide a tree of ANDs may be.
const MAX_CONJUNCTS: usize = 16;

/// The solver starts with an arena of 2²⁰ words for its clauses.
const EMPTY_SOLVER_BYTES: usize = 4 << 20;

/// Stops the solver at the budget, or after a number of conflicts.
struct Limiter {
    ledger: RefCell<Ledger>,
    stopped: Cell<Option<StopReason>>,
    conflicts_left: u64,
    variables: u64,
    lease: Lease,
}

/// With its header, its watchers and the slack of their vectors.
fn bytes_of(clause: &[batsat::Lit]) -> usize {
    48 + 8 * clause.len()
}

impl Limiter {
    fn note(&self, result: Limited<()>) {
        self.stopped.set(self.stopped.get().or(result.err()));
    }

    fn spend(&self, steps: u64) {
        self.note(self.ledger.borrow_mut().spend(steps));
    }

    fn hold(&mut self, bytes: usize) {
        let result = self.lease.grow(bytes);
        self.note(result);
    }

    fn check(&self) -> Limited<()> {
        self.stopped.get().map_or(Ok(()), Err)
    }
}

impl Callbacks for Limiter {
    fn on_new_clause(&mut self, clause: &[batsat::Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.hold(bytes_of(clause));
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
            self.spend(STEPS_PER_CONFLICT.max(self.variables / VARIABLES_PER_STEP));
        }
    }

    fn on_delete_clause(&mut self, clause: &[batsat::Lit]) {
        self.lease.shrink(bytes_of(clause));
    }

    fn stop(&self) -> bool {
        self.spend(STEPS_PER_DECISION);
        self.conflicts_left == 0 || self.stopped.get().is_some()
    }
}

#[derive(Debug)]
pub(crate) enum Answer {
    /// A value for each input. Those that no question has depended on are 0.
    Satisfiable(Vec<bool>),
    Unsatisfiable,
    /// The conflicts ran out.
    Unknown,
}

pub(crate) struct Sat {
    solver: Solver<Limiter>,
    variables: FxHashMap<usize, batsat::Lit>,
    /// For each node of the graph as it was last seen, how many ANDs read it, up to 255.
    readers: Vec<u8>,
}

impl fmt::Debug for Sat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sat").field("variables", &self.variables.len()).finish_non_exhaustive()
    }
}

/// `[select, high, low]` if the node is the inverse of that multiplexer, as an XOR also is.
fn as_multiplexer(aig: &Aig, node: usize) -> Option<[Lit; 3]> {
    let fanins = aig.fanins(node);
    if !fanins.iter().all(|lit| lit.is_inverted() && aig.is_and(lit.node())) {
        return None;
    }
    let [left, right] = fanins.map(|lit| aig.fanins(lit.node()));
    let (i, j) = itertools::iproduct!(0..2, 0..2).find(|&(i, j)| left[i] == !right[j])?;
    Some([left[i], left[1 - i], right[1 - j]])
}

impl Sat {
    pub(crate) fn new(ledger: &Ledger) -> Limited<Self> {
        let (lease, ledger) = (ledger.lease(EMPTY_SOLVER_BYTES)?, ledger.fork().into());
        let limiter = Limiter { ledger, stopped: None.into(), conflicts_left: 0, variables: 0, lease };
        Ok(Self {
            solver: Solver::new(SolverOpts::default(), limiter),
            variables: FxHashMap::default(),
            readers: Vec::new(),
        })
    }

    /// How many nodes have clauses.
    pub(crate) fn size(&self) -> usize {
        self.variables.len()
    }

    /// Adds a clause that every later answer must satisfy.
    pub(crate) fn require_any(&mut self, aig: &Aig, lits: impl IntoIterator<Item = Lit>) -> Limited<()> {
        let clause = lits.into_iter().map(|lit| self.load(aig, lit)).collect::<Limited<Vec<_>>>()?;
        self.add(&clause);
        self.solver.cb().check()
    }

    /// Gives the node no clauses, unless it has them already, as if it were an input. From then on `Unsatisfiable`
    /// still holds for the graph, but a vector may not.
    pub(crate) fn cut_at(&mut self, node: usize) {
        self.variable(Lit::of(node), &mut Vec::new());
    }

    /// Whether all of `assumed` can be true.
    pub(crate) fn solve(&mut self, aig: &Aig, assumed: &[Lit], conflicts: u64) -> Result<Answer, StopReason> {
        self.solver.cb().check()?;
        let assumed = assumed.iter().map(|&lit| self.load(aig, lit)).collect::<Limited<Vec<_>>>()?;
        self.solver.cb().spend((self.size() + aig.input_count()) as u64 / VARIABLES_PER_STEP);
        self.solver.cb_mut().conflicts_left = conflicts;
        let result = self.solver.solve_limited(&assumed);
        if result == lbool::TRUE {
            let value = |input: Lit| {
                self.variables.get(&input.node()).is_some_and(|&v| self.solver.value_lit(v) == lbool::TRUE)
            };
            Ok(Answer::Satisfiable(aig.inputs().map(value).collect()))
        } else if result == lbool::FALSE {
            Ok(Answer::Unsatisfiable)
        } else {
            self.solver.cb().check().map(|()| Answer::Unknown)
        }
    }

    /// A vector that makes all of `assumed` true, however many conflicts it takes; `None` is a proof that none does.
    pub(crate) fn satisfy(&mut self, aig: &Aig, assumed: &[Lit]) -> Result<Option<Vec<bool>>, StopReason> {
        match self.solve(aig, assumed, u64::MAX)? {
            Answer::Satisfiable(vector) => Ok(Some(vector)),
            Answer::Unsatisfiable => Ok(None),
            Answer::Unknown => Err(StopReason::WorkLimit),
        }
    }

    /// Whether `a` and `b` can differ.
    pub(crate) fn differ(&mut self, aig: &Aig, a: Lit, b: Lit, conflicts: u64) -> Result<Answer, StopReason> {
        for assumed in [[a, !b], [!a, b]] {
            match self.solve(aig, &assumed, conflicts)? {
                Answer::Unsatisfiable => self.require_any(aig, assumed.map(|lit| !lit))?,
                other => return Ok(other),
            }
        }
        Ok(Answer::Unsatisfiable)
    }

    fn add(&mut self, clause: &[batsat::Lit]) {
        self.solver.cb_mut().hold(bytes_of(clause));
        self.solver.add_clause_reuse(&mut clause.to_vec());
    }

    /// The solver's literal. A new node joins `pending`.
    fn variable(&mut self, lit: Lit, pending: &mut Vec<(usize, batsat::Lit)>) -> batsat::Lit {
        let variable = *self.variables.entry(lit.node()).or_insert_with(|| {
            self.solver.cb_mut().variables += 1;
            self.solver.cb_mut().hold(BYTES_PER_VARIABLE);
            let variable = batsat::Lit::new(self.solver.new_var_default(), true);
            pending.push((lit.node(), variable));
            variable
        });
        if lit.is_inverted() { !variable } else { variable }
    }

    /// Takes in the nodes that the graph has gained.
    fn count_readers(&mut self, aig: &Aig) -> Limited<()> {
        let known = self.readers.len();
        if known < aig.len() {
            // A vector that doubles holds up to three times its length for a moment.
            self.solver.cb_mut().hold(3 * (aig.len() - known));
            self.solver.cb().spend((aig.len() - known) as u64 / VARIABLES_PER_STEP);
            self.solver.cb().check()?;
            self.readers.resize(aig.len(), 0);
            for fanin in aig.ands().skip(known.saturating_sub(aig.ands().start)).flat_map(|node| aig.fanins(node)) {
                self.readers[fanin.node()] = self.readers[fanin.node()].saturating_add(1);
            }
        }
        Ok(())
    }

    /// The literals whose AND the node is, seen through the ANDs that need no variable of their own.
    fn conjuncts(&self, aig: &Aig, node: usize) -> Vec<Lit> {
        let is_inner = |lit: Lit| {
            let node = lit.node();
            let is_private_and = !lit.is_inverted() && aig.is_and(node) && self.readers[node] == 1;
            is_private_and && !self.variables.contains_key(&node) && as_multiplexer(aig, node).is_none()
        };
        let (mut conjuncts, mut pending) = (Vec::new(), aig.fanins(node).to_vec());
        while let Some(lit) = pending.pop() {
            if conjuncts.len() + pending.len() < MAX_CONJUNCTS && is_inner(lit) {
                pending.extend(aig.fanins(lit.node()));
            } else {
                conjuncts.push(lit);
            }
        }
        conjuncts
    }

    /// Breadth first, so that the solver's first decisions fall near the question. A stop leaves some nodes without
    /// clauses; but it is final, so no later question is answered.
    fn load(&mut self, aig: &Aig, lit: Lit) -> Limited<batsat::Lit> {
        self.count_readers(aig)?;
        let mut pending = Vec::new();
        let root = self.variable(lit, &mut pending);
        let mut done = 0;
        while let Some(&(node, out)) = pending.get(done) {
            done += 1;
            self.solver.cb().spend(1);
            self.solver.cb().check()?;
            if node == 0 {
                self.add(&[!out]);
            } else if !aig.is_and(node) {
                continue;
            } else if let Some(lits) = as_multiplexer(aig, node) {
                let [select, high, low] = lits.map(|lit| self.variable(lit, &mut pending));
                for (select, data) in [(select, high), (!select, low)] {
                    self.add(&[!select, !data, !out]);
                    self.add(&[!select, data, out]);
                }
            } else {
                let mut clause = vec![out];
                for conjunct in self.conjuncts(aig, node) {
                    let conjunct = self.variable(conjunct, &mut pending);
                    self.add(&[!out, conjunct]);
                    clause.push(!conjunct);
                }
                self.add(&clause);
            }
        }
        self.solver.cb().check().map(|()| root)
    }
}
