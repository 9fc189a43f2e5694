//! Lists the inputs that give some nets chosen values.
//!
//! The inputs that the fixed nets depend on, their support, are searched: by simulation if they are few, and otherwise
//! by SAT, with a blocking clause for each answer. The other inputs are free, and are counted through for each answer.

use crate::engine::sat::solver::Sat;
use crate::engine::simd::scan::{self, Scan};
use crate::model::aig::{Aig, Lit};
use crate::model::graph::NetId;
use crate::model::ledger::{Lease, Ledger, Limited};
use crate::model::logic::Logic;
use crate::model::netlist::Netlist;
use crate::model::values::Values;
use search_support::{Budget, StopReason};
use std::iter::FusedIterator;

#[derive(Debug)]
enum Engine {
    Scan(Box<Scan>),
    Sat(Box<Sat>),
}

/// An input's literal, its place among the searched or the free inputs, and its value in a few vectors.
const BYTES_PER_INPUT: usize = 32;

#[derive(Debug)]
struct Search {
    aig: Aig,
    engine: Engine,
    /// The inputs that the engine searches.
    support: Vec<usize>,
    /// A constant for each fixed input.
    inputs: Vec<Lit>,
    free: Vec<usize>,
    /// The last solution, with the fixed inputs at 0.
    last: Option<Vec<bool>>,
    /// For the tables by input, and for the values of one solution.
    _lease: Lease,
}

impl Search {
    fn new(netlist: &Netlist, fixed: &[(NetId, bool)], ledger: &mut Ledger) -> Limited<Self> {
        let _lease = ledger.lease(netlist.input_count() * BYTES_PER_INPUT + netlist.graph.len())?;
        let mut whole = Aig::new(netlist.input_count(), ledger)?;
        let mut inputs: Vec<_> = whole.inputs().collect();
        for &(net, value) in fixed.iter().filter(|(net, _)| net.index() < netlist.input_count()) {
            inputs[net.index()] = Lit::FALSE ^ value;
        }
        let lits = whole.add_netlist(netlist, inputs.iter().copied(), ledger)?;
        let mut goal = [whole.all(fixed.iter().map(|&(net, value)| lits[net.index()] ^ !value), ledger)?];
        let (aig, [goal]) = (whole.trimmed(&mut goal, ledger)?, goal);
        drop((whole, lits));

        let support = scan::support(&aig, goal);
        let is_free = |at: &usize| inputs[*at].node() != 0 && support.binary_search(at).is_err();
        let free = (0..inputs.len()).filter(is_free).collect();
        let engine = if scan::cost(&aig, goal) <= scan::QUICK {
            Engine::Scan(Scan::new(&aig, goal, ledger)?.into())
        } else {
            let mut sat = Sat::new(ledger)?;
            sat.require_any(&aig, [goal])?;
            Engine::Sat(sat.into())
        };
        Ok(Self { aig, engine, support, inputs, free, last: None, _lease })
    }

    /// The inputs of the next solution.
    fn next(&mut self, ledger: &mut Ledger) -> Limited<Option<Vec<Logic>>> {
        let counted = self.next_free_inputs();
        self.last = if counted.is_some() { counted } else { self.ask_engine(ledger)? };
        let with_fixed = |(&bit, &input): (&bool, &Lit)| Logic::from(bit || input == Lit::TRUE);
        Ok(self.last.as_ref().map(|vector| vector.iter().zip(&self.inputs).map(with_fixed).collect()))
    }

    /// Adds one to the free inputs of the last vector, unless they are all ones.
    fn next_free_inputs(&mut self) -> Option<Vec<bool>> {
        let mut vector = self.last.take()?;
        let lowest_zero = self.free.iter().position(|&input| !vector[input])?;
        self.free[..=lowest_zero].iter().for_each(|&input| vector[input] ^= true);
        Some(vector)
    }

    /// The next vector that meets the goal. Inputs outside the support are 0.
    fn ask_engine(&mut self, ledger: &mut Ledger) -> Limited<Option<Vec<bool>>> {
        match &mut self.engine {
            Engine::Scan(scan) => scan.next(ledger),
            Engine::Sat(sat) => {
                let Some(vector) = sat.satisfy(&self.aig, &[])? else { return Ok(None) };
                sat.require_any(&self.aig, self.support.iter().map(|&input| Lit::of(input + 1) ^ vector[input]))?;
                Ok(Some(vector))
            }
        }
    }
}

#[derive(Debug)]
enum State {
    /// Setting up is part of finding the first solution, so that the budget can stop it.
    New,
    Searching(Box<Search>),
    Ended,
}

/// The solutions of a [`Query`](crate::Query), each simulated so that any wire can be read. A list that is cut short
/// ends with one `Err`.
///
/// Collect into a `Result`, so that a stop is not taken for the end of the list.
///
/// ```
/// let adder = gatesim::parts::full_adder();
/// let carrying = adder.query()?.fix("cout", 1)?.solutions().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(carrying.len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Solutions<'a> {
    netlist: &'a Netlist,
    fixed: Vec<(NetId, bool)>,
    state: State,
    ledger: Ledger,
}

impl<'a> Solutions<'a> {
    pub(crate) fn new(netlist: &'a Netlist, fixed: Vec<(NetId, bool)>, budget: &Budget) -> Self {
        Self { netlist, fixed, state: State::New, ledger: Ledger::new(budget) }
    }

    fn advance(&mut self) -> Limited<Option<Values<'a>>> {
        if matches!(self.state, State::New) {
            self.state = State::Searching(Search::new(self.netlist, &self.fixed, &mut self.ledger)?.into());
        }
        let State::Searching(search) = &mut self.state else { return Ok(None) };
        self.ledger.spend(self.netlist.graph.len() as u64 / 64 + 1)?;
        let Some(inputs) = search.next(&mut self.ledger)? else { return Ok(None) };
        let values = Values::settle(self.netlist, inputs);
        let fits = self.fixed.iter().all(|&(net, value)| values.nets[net.index()] == value.into());
        assert!(fits, "gatesim is at fault: simulation does not confirm the solution {values:?}");
        Ok(Some(values))
    }
}

impl<'a> Iterator for Solutions<'a> {
    type Item = Result<Values<'a>, StopReason>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.advance().transpose();
        if !matches!(item, Some(Ok(_))) {
            self.state = State::Ended;
        }
        item
    }
}

impl FusedIterator for Solutions<'_> {}
