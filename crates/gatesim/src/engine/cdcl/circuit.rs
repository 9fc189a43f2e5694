//! SAT questions about an and-inverter graph, which may grow between them.
//!
//! A node gets a variable and Tseitin's clauses when a question first depends on it. A question can be kept to its cone
//! of influence: the gates outside take whatever values their fanins give them, so they need no search.
//!
//! After a stop the solver may lack clauses, and must not be asked again.

use crate::engine::cdcl::gates::{Multiplexer, Product, inverted_multiplexer};
use crate::engine::cdcl::literal::{Literal, Variable};
use crate::engine::cdcl::solver::{Answer, Solver};
use crate::model::aig::{Aig, Lit};
use crate::model::ledger::{Lease, Ledger, Limited};
use std::mem::take;
use std::ops::Range;

/// These include the slack of the tables' growth.
const BYTES_PER_NODE: usize = 3 * size_of::<Node>();
const BYTES_PER_GATE: usize = 3 * size_of::<Gate>() + 48;
const VISITS_PER_GATE: usize = 32;

/// The variables that a question is kept to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scope {
    /// Its cone of influence. A model may then break a required clause.
    Cone,
    /// The cones of the required clauses too.
    Complete,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    variable: Option<Variable>,
    /// It saturates.
    readers: u8,
}

/// What a variable stands for.
#[derive(Clone, Debug, Default)]
struct Gate {
    node: u32,
    /// A range of [`CircuitSolver::fanins`].
    fanins: Range<u32>,
    is_required: bool,
    is_in_domain: bool,
}

#[derive(Debug)]
pub(crate) struct CircuitSolver {
    solver: Solver,
    nodes: Vec<Node>,
    /// By variable.
    gates: Vec<Gate>,
    fanins: Vec<Variable>,
    /// The cones of the required clauses.
    required: Vec<Variable>,
    domain: Vec<Variable>,
    /// What the domain was made for, while it is complete for that.
    focus: Option<Vec<Lit>>,
    scratch: Vec<Literal>,
    lease: Lease,
}

impl CircuitSolver {
    pub(crate) fn new(ledger: &Ledger) -> Limited<Self> {
        Ok(Self {
            solver: Solver::new(ledger)?,
            nodes: Vec::new(),
            // The activation variable stands for no node.
            gates: vec![Gate::default()],
            fanins: Vec::new(),
            required: Vec::new(),
            domain: Vec::new(),
            focus: None,
            scratch: Vec::new(),
            lease: ledger.lease(0)?,
        })
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        self.solver.bytes() + self.table_bytes(self.nodes.len())
    }

    /// How many nodes have a variable.
    pub(crate) fn size(&self) -> usize {
        self.gates.len() - 1
    }

    fn table_bytes(&self, nodes: usize) -> usize {
        nodes * BYTES_PER_NODE + self.gates.len() * BYTES_PER_GATE
    }

    /// Adds a clause that every later answer must satisfy.
    pub(crate) fn require_any(&mut self, aig: &Aig, lits: &[Lit], ledger: &mut Ledger) -> Limited<()> {
        let clause = self.load_all(aig, lits, ledger)?;
        let known = self.required.len();
        let roots = clause.iter().map(|literal| literal.variable());
        extend_cone(&mut self.required, roots, &mut self.gates, &self.fanins, |gate| &mut gate.is_required);
        if self.required[known..].iter().any(|variable| !self.gates[variable.index()].is_in_domain) {
            self.focus = None;
        }
        self.solver.add_clause(clause.iter().copied())?;
        self.scratch = clause;
        ledger.visit(lits.len() + self.required.len() - known)
    }

    pub(crate) fn require_equal(&mut self, aig: &Aig, a: Lit, b: Lit, ledger: &mut Ledger) -> Limited<()> {
        if a != b {
            self.require_any(aig, &[a, !b], ledger)?;
            self.require_any(aig, &[!a, b], ledger)?;
        }
        Ok(())
    }

    /// Notes that these are never all true, which must follow from the graph and the required clauses. So no model can
    /// break it, and unlike a required clause it widens no question.
    pub(crate) fn remember_impossible(&mut self, aig: &Aig, lits: &[Lit], ledger: &mut Ledger) -> Limited<()> {
        let literals = self.load_all(aig, lits, ledger)?;
        self.solver.add_clause(literals.iter().map(|&literal| !literal))?;
        self.scratch = literals;
        Ok(())
    }

    /// Gives the node no clauses, unless it has them already, as if it were an input.
    pub(crate) fn cut_at(&mut self, aig: &Aig, node: usize, ledger: &mut Ledger) -> Limited<()> {
        self.count_readers(aig, ledger)?;
        self.declare(Lit::of(node)).map(drop)
    }

    /// Keeps the next questions to what `roots` and the required clauses depend on. They may mention nothing else.
    /// A solver that has been focused must be focused again after each new required clause.
    pub(crate) fn focus(&mut self, aig: &Aig, roots: &[Lit], ledger: &mut Ledger) -> Limited<()> {
        if self.focus.as_deref() == Some(roots) { Ok(()) } else { self.restrict(aig, roots, Scope::Complete, ledger) }
    }

    fn restrict(&mut self, aig: &Aig, roots: &[Lit], scope: Scope, ledger: &mut Ledger) -> Limited<()> {
        let literals = self.load_all(aig, roots, ledger)?;
        for variable in self.domain.drain(..) {
            self.gates[variable.index()].is_in_domain = false;
        }
        let variables = literals.iter().map(|literal| literal.variable());
        extend_cone(&mut self.domain, variables, &mut self.gates, &self.fanins, |gate| &mut gate.is_in_domain);
        if scope == Scope::Complete {
            for &variable in &self.required {
                if !std::mem::replace(&mut self.gates[variable.index()].is_in_domain, true) {
                    self.domain.push(variable);
                }
            }
        }
        self.solver.restrict(&self.domain);
        self.scratch = literals;
        self.focus = (scope == Scope::Complete).then(|| roots.to_vec());
        ledger.visit(3 * self.domain.len())
    }

    /// Whether all of `assumed` can be true, and with them, if it is given, one of `any_of`.
    pub(crate) fn solve(
        &mut self,
        aig: &Aig,
        assumed: &[Lit],
        any_of: Option<&[Lit]>,
        conflicts: u64,
        ledger: &mut Ledger,
    ) -> Limited<Answer> {
        let mut literals = self.load_all(aig, assumed, ledger)?;
        for &lit in any_of.unwrap_or_default() {
            literals.push(self.load(aig, lit, ledger)?);
        }
        let (assumptions, clause) = literals.split_at(assumed.len());
        let answer = self.solver.solve(assumptions, any_of.map(|_| clause), conflicts, ledger);
        self.scratch = literals;
        answer
    }

    /// Whether `a` and `b` can differ. Most pairs that cannot are settled within their own cone, so that is tried
    /// first.
    pub(crate) fn differ(&mut self, aig: &Aig, a: Lit, b: Lit, conflicts: u64, ledger: &mut Ledger) -> Limited<Answer> {
        self.restrict(aig, &[a, b], Scope::Cone, ledger)?;
        for assumed in [[a, !b], [!a, b]] {
            let mut answer = self.solve(aig, &assumed, None, conflicts, ledger)?;
            if answer == Answer::Satisfiable && self.focus.is_none() && !self.required.is_empty() {
                self.focus(aig, &[a, b], ledger)?;
                answer = self.solve(aig, &assumed, None, conflicts, ledger)?;
            }
            if answer != Answer::Unsatisfiable {
                return Ok(answer);
            }
        }
        Ok(Answer::Unsatisfiable)
    }

    /// An input's value in the last model, or `None` if no question has depended on it.
    #[inline]
    pub(crate) fn value(&self, input: Lit) -> Option<bool> {
        self.literal(input).map(|literal| self.solver.model(literal))
    }

    /// Whether the last answer, which was "unsatisfiable", rests on this assumption.
    pub(crate) fn needed(&self, assumed: Lit) -> bool {
        self.literal(assumed).is_some_and(|literal| self.solver.core().contains(&literal))
    }

    #[inline]
    fn literal(&self, lit: Lit) -> Option<Literal> {
        Some(self.nodes.get(lit.node())?.variable?.literal() ^ lit.is_inverted())
    }

    /// The result is `scratch`, which the caller puts back.
    fn load_all(&mut self, aig: &Aig, lits: &[Lit], ledger: &mut Ledger) -> Limited<Vec<Literal>> {
        let mut literals = take(&mut self.scratch);
        literals.clear();
        for &lit in lits {
            literals.push(self.load(aig, lit, ledger)?);
        }
        Ok(literals)
    }

    /// The solver's literal, with clauses for all that it depends on.
    fn load(&mut self, aig: &Aig, lit: Lit, ledger: &mut Ledger) -> Limited<Literal> {
        if let Some(literal) = self.literal(lit) {
            return Ok(literal);
        }
        self.count_readers(aig, ledger)?;
        let (mut defined, mut product) = (self.gates.len(), Product::default());
        let root = self.declare(lit)?;
        while defined < self.gates.len() {
            ledger.visit(VISITS_PER_GATE)?;
            self.define(aig, Variable::new(defined), &mut product)?;
            defined += 1;
        }
        Ok(root)
    }

    /// Catches up with the nodes that the graph has gained.
    fn count_readers(&mut self, aig: &Aig, ledger: &mut Ledger) -> Limited<()> {
        let known = self.nodes.len();
        self.lease.cover(self.table_bytes(aig.len()))?;
        self.nodes.resize(aig.len(), Node::default());
        for node in known.max(aig.ands().start)..aig.len() {
            for fanin in aig.fanins(node) {
                let readers = &mut self.nodes[fanin.node()].readers;
                *readers = readers.saturating_add(1);
            }
        }
        ledger.visit((aig.len() - known) / 2)
    }

    /// The solver's literal. A new variable has no clauses until it is defined.
    fn declare(&mut self, lit: Lit) -> Limited<Literal> {
        if let Some(literal) = self.literal(lit) {
            return Ok(literal);
        }
        self.lease.cover(self.table_bytes(self.nodes.len()))?;
        let variable = self.solver.add_variable()?;
        self.nodes[lit.node()].variable = Some(variable);
        self.gates.push(Gate { node: lit.node() as u32, ..Gate::default() });
        Ok(variable.literal() ^ lit.is_inverted())
    }

    /// Declares a fanin of the gate that is being defined.
    fn connect(&mut self, lit: Lit) -> Limited<Literal> {
        let literal = self.declare(lit)?;
        self.fanins.push(literal.variable());
        Ok(literal)
    }

    /// Adds a variable's clauses. `product` is only room to work in.
    fn define(&mut self, aig: &Aig, variable: Variable, product: &mut Product) -> Limited<()> {
        let (node, out) = (self.gates[variable.index()].node as usize, variable.literal());
        let first_fanin = self.fanins.len();
        if node == Lit::FALSE.node() {
            return self.solver.add_clause([!out]);
        } else if !aig.is_and(node) {
            return Ok(());
        }
        if let Some(Multiplexer { select, high, low }) = inverted_multiplexer(aig, node) {
            let select = self.connect(select)?;
            for (chosen, data) in [(select, self.connect(high)?), (!select, self.connect(low)?)] {
                self.solver.add_clause([!chosen, !data, !out])?;
                self.solver.add_clause([!chosen, data, out])?;
            }
        } else {
            let is_private = |inner: usize| self.nodes[inner].readers == 1 && self.nodes[inner].variable.is_none();
            product.gather(aig, node, is_private);
            for &lit in &product.lits {
                self.connect(lit)?;
            }
            let literal = |at: usize| self.fanins[first_fanin + at].literal() ^ product.lits[at].is_inverted();
            // The gate implies each OR, and is implied by any one literal from each.
            for sum in product.sums() {
                self.solver.add_clause(sum.map(literal).chain([!out]))?;
            }
            for number in 0..product.choice_count() {
                self.solver.add_clause(product.choice(number).map(|at| !literal(at)).chain([out]))?;
            }
        }
        self.gates[variable.index()].fanins = first_fanin as u32..self.fanins.len() as u32;
        Ok(())
    }
}

/// Adds `roots` and all that they depend on to `cone`, breadth first. `is_member` is a gate's mark for this cone.
fn extend_cone(
    cone: &mut Vec<Variable>,
    roots: impl Iterator<Item = Variable>,
    gates: &mut [Gate],
    fanins: &[Variable],
    is_member: impl Fn(&mut Gate) -> &mut bool,
) {
    let admit = |variable: Variable, cone: &mut Vec<Variable>, gates: &mut [Gate]| {
        if !std::mem::replace(is_member(&mut gates[variable.index()]), true) {
            cone.push(variable);
        }
    };
    let mut done = cone.len();
    for root in roots {
        admit(root, cone, gates);
    }
    while let Some(&variable) = cone.get(done) {
        done += 1;
        let Range { start, end } = gates[variable.index()].fanins;
        for &fanin in &fanins[start as usize..end as usize] {
            admit(fanin, cone, gates);
        }
    }
}
