//! Checks a proof, from the original system on, and trusts none of the engines that found it.
//!
//! A proof is a chain of reductions and an invariant of the last system. For each reduction, its equalities are proved
//! again by induction, and the smaller system is shown to run in step with the larger. So a failing run of the original
//! would be one of the last system, which the invariant rules out.
//!
//! It unrolls the systems with its own code. It shares with the engines the graph, the SAT solver and the truth tables.

use crate::engine::cdcl::circuit::CircuitSolver;
use crate::engine::cdcl::solver::{Answer, NO_LIMIT};
use crate::engine::sat::window::Window;
use crate::engine::sequential::reduce::reduction::{Chain, Equalities, Reduction};
use crate::engine::sequential::system::{Cube, Start, System};
use crate::model::aig::{Aig, Lit};
use crate::model::ledger::{Lease, Ledger, Limited};

/// Whether no run of the chain's original fails, given cubes that no run of the system at `stage` is said to enter.
pub(super) fn holds(chain: &Chain, stage: usize, unreachable: &[Cube], ledger: &mut Ledger) -> Limited<bool> {
    for (earlier, reduction) in chain.reductions[..stage].iter().enumerate() {
        let system = chain.system(earlier);
        if !are_inductive(system, &reduction.equalities, ledger)? || !runs_in_step(system, reduction, ledger)? {
            return Ok(false);
        }
    }
    is_invariant(chain.system(stage), unreachable, ledger)
}

/// What is done with a cycle's equalities, besides replacing each node by its substitute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Treatment {
    /// Nothing: they are known to hold.
    Use,
    Assume,
    Prove,
}

/// Cycles of a system in one graph.
struct Cycles<'a> {
    aig: Aig,
    solver: CircuitSolver,
    window: Window,
    used_inputs: usize,
    /// Whether every equality that was to be proved has been.
    all_proved: bool,
    ledger: &'a mut Ledger,
    _lease: Lease,
}

impl<'a> Cycles<'a> {
    /// It has free values for this many states and input vectors.
    fn new(system: &System, count: usize, ledger: &'a mut Ledger) -> Limited<Self> {
        // The literals of each cycle, and the window's places.
        let _lease = ledger.lease((count + 1) * system.aig.len() * 16)?;
        let (aig, solver) = (Aig::new(count * system.aig.input_count(), ledger)?, CircuitSolver::new(ledger)?);
        Ok(Self { aig, solver, window: Window::default(), used_inputs: 0, all_proved: true, ledger, _lease })
    }

    fn free(&mut self, count: usize) -> Vec<Lit> {
        self.used_inputs += count;
        (self.used_inputs - count + 1..=self.used_inputs).map(Lit::of).collect()
    }

    fn start(&mut self, system: &System) -> Vec<Lit> {
        let start = system.latches.iter().zip(self.free(system.latches.len())).map(|(latch, free)| match latch.start {
            Start::Known(value) => Lit::FALSE ^ value,
            Start::Free(_) => free,
        });
        start.collect()
    }

    /// The literal of each node in a cycle with free inputs.
    fn add(&mut self, system: &System, state: &[Lit], substitutes: &[Lit], treatment: Treatment) -> Limited<Vec<Lit>> {
        let leaves = [&[Lit::FALSE][..], &self.free(system.input_count())[..], state].concat();
        self.add_above(system, &leaves, substitutes, treatment)
    }

    fn add_above(
        &mut self,
        system: &System,
        leaves: &[Lit],
        substitutes: &[Lit],
        treatment: Treatment,
    ) -> Limited<Vec<Lit>> {
        self.aig.reserve(system.aig.ands().len())?;
        let mut lits: Vec<Lit> = Vec::with_capacity(system.aig.len());
        for node in 0..system.aig.len() {
            self.ledger.visit(4)?;
            let own = leaves.get(node).copied().unwrap_or_else(|| self.aig.copy_and(&system.aig, node, &lits));
            lits.push(own);
            let claimed = substitutes.get(node).map_or(own, |substitute| substitute.through(&lits));
            match treatment {
                Treatment::Assume => self.solver.require_equal(&self.aig, own, claimed, self.ledger)?,
                Treatment::Prove if own != claimed => self.prove_equal(own, claimed)?,
                _ => {}
            }
            lits[node] = claimed;
        }
        Ok(lits)
    }

    fn prove_equal(&mut self, a: Lit, b: Lit) -> Limited<()> {
        self.ledger.spend(8)?;
        self.all_proved &= self.window.proves_equal(&self.aig, a, b)
            || self.solver.differ(&self.aig, a, b, NO_LIMIT, self.ledger)? == Answer::Unsatisfiable;
        Ok(())
    }

    /// Assumes that a cycle is allowed, and returns the state after it.
    fn leave(&mut self, system: &System, lits: &[Lit]) -> Limited<Vec<Lit>> {
        self.solver.require_any(&self.aig, &[system.allowed.through(lits)], self.ledger)?;
        Ok(system.next_state(lits))
    }
}

fn are_inductive(system: &System, equalities: &Equalities, ledger: &mut Ledger) -> Limited<bool> {
    let Equalities { substitutes, depth } = equalities;
    if substitutes.iter().enumerate().all(|(node, &substitute)| substitute == Lit::of(node)) {
        return Ok(true);
    }
    let mut base = Cycles::new(system, depth + 1, ledger)?;
    let mut state = base.start(system);
    for _ in 0..*depth {
        let lits = base.add(system, &state, substitutes, Treatment::Prove)?;
        state = base.leave(system, &lits)?;
    }
    let base_holds = base.all_proved;
    drop(base);

    let mut step = Cycles::new(system, depth + 1, ledger)?;
    let mut state = step.free(system.latches.len());
    for _ in 0..*depth {
        let lits = step.add(system, &state, substitutes, Treatment::Assume)?;
        state = step.leave(system, &lits)?;
    }
    step.add(system, &state, substitutes, Treatment::Prove)?;
    Ok(base_holds && step.all_proved)
}

/// Whether each latch of the reduced system starts as its origin does and then follows it, and both systems agree on
/// what is allowed and what is bad. Given the equalities, the two sides must be the very same gates.
fn runs_in_step(system: &System, reduction: &Reduction, ledger: &mut Ledger) -> Limited<bool> {
    let Reduction { system: reduced, origins, equalities, .. } = reduction;
    if origins.len() != reduced.latches.len() || reduced.input_count() != system.input_count() {
        return Ok(false);
    }
    let mirrored = |lits: &[Lit]| origins.iter().map(|origin| origin.through(lits)).collect::<Vec<_>>();
    let mut cycles = Cycles::new(system, 3, ledger)?;

    let start = cycles.start(system);
    let first = cycles.add(system, &start, &[], Treatment::Use)?;
    let starts_alike = reduced.latches.iter().zip(mirrored(&first)).all(|(latch, origin)| match latch.start {
        Start::Known(value) => origin == Lit::FALSE ^ value,
        Start::Free(_) => true,
    });

    let state = cycles.free(system.latches.len());
    let now = cycles.add(system, &state, &equalities.substitutes, Treatment::Use)?;
    let next = cycles.add(system, &system.next_state(&now), &[], Treatment::Use)?;
    let leaves = [&now[..system.first_latch()], &mirrored(&now)[..]].concat();
    let twin = cycles.add_above(reduced, &leaves, &[], Treatment::Use)?;
    Ok(starts_alike
        && reduced.next_state(&twin) == mirrored(&next)
        && reduced.allowed.through(&twin) == system.allowed.through(&now)
        && reduced.bad.through(&twin) == system.bad.through(&now))
}

/// Whether no run starts in a cube, and no allowed cycle from outside them all is bad or leads into one.
fn is_invariant(system: &System, cubes: &[Cube], ledger: &mut Ledger) -> Limited<bool> {
    let mut solver = CircuitSolver::new(ledger)?;
    solver.require_any(&system.aig, &[system.allowed], ledger)?;
    for cube in cubes {
        if system.can_start_in(cube) {
            return Ok(false);
        }
        solver.require_any(&system.aig, &cube.iter().map(|&lit| !lit).collect::<Vec<_>>(), ledger)?;
    }
    let entries = cubes.iter().map(|cube| cube.iter().map(|&lit| system.next(lit)).collect::<Vec<_>>());
    for forbidden in entries.chain([vec![system.bad]]) {
        solver.focus(&system.aig, &forbidden, ledger)?;
        if solver.solve(&system.aig, &forbidden, None, NO_LIMIT, ledger)? != Answer::Unsatisfiable {
            return Ok(false);
        }
    }
    Ok(true)
}
