//! A circuit as a relation: the inputs that give some wires chosen values.
//!
//! The inputs that the fixed wires depend on are searched, by simulation if they are few and by SAT if not. The others
//! are free, and are counted through for each answer.

use super::ProofError;
use super::sat::Sat;
use super::scan::{self, Scan};
use super::verdict::refuse_latches;
use crate::ledger::{Lease, Ledger, Limited};
use crate::model::aig::{Aig, Lit};
use crate::model::netlist::NetId;
use crate::{Logic, Netlist, SignalError, Values};
use search_support::{Budget, Outcome, StopReason};
use std::iter::FusedIterator;

/// Wires of a circuit with the values that they must have. [`Netlist::query`] makes one.
///
/// ```
/// let m3 = gatesim::parts::m3();
/// let mut factors = Vec::new();
/// for solution in m3.query()?.fix("z", 12)?.solutions() {
///     let values = solution?;
///     factors.push((values.get("x")?, values.get("y")?));
/// }
/// factors.sort();
/// assert_eq!(factors, [(2, 6), (3, 4), (4, 3), (6, 2)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Query<'a> {
    netlist: &'a Netlist,
    fixed: Vec<(NetId, bool)>,
}

impl Netlist {
    /// Starts running the circuit backwards, with no wire fixed. Every solution meets the circuit's
    /// [constraints](Self::constraint_count).
    pub fn query(&self) -> Result<Query<'_>, ProofError> {
        refuse_latches(self)
            .map(|()| Query { netlist: self, fixed: self.constraints().map(|net| (net, true)).collect() })
    }
}

impl<'a> Query<'a> {
    /// This query, with a number on any wire or bus: an input, an output or an inner one.
    pub fn fix(&self, name: &str, value: u128) -> Result<Self, SignalError> {
        Ok(self.and(self.netlist.spread(name, value)?))
    }

    /// This query, with bits on a wire or bus, least significant first. An unknown bit stays free.
    pub fn fix_bits(&self, name: &str, bits: &[Logic]) -> Result<Self, SignalError> {
        self.and_bits(self.netlist.signal(name)?, bits)
    }

    /// This query, with bits on the outputs, in port order. An unknown bit stays free.
    pub fn fix_outputs(&self, bits: &[Logic]) -> Result<Self, SignalError> {
        self.and_bits(&self.netlist.interface.outputs.iter().map(|port| port.net).collect::<Vec<_>>(), bits)
    }

    /// One solution.
    pub fn solve(&self) -> Outcome<Values<'a>> {
        self.solve_with(&Budget::default())
    }

    /// One solution, within limits.
    pub fn solve_with(&self, budget: &Budget) -> Outcome<Values<'a>> {
        self.solutions_with(budget).next().transpose().into()
    }

    /// Every solution, once each, as it is found.
    pub fn solutions(&self) -> Solutions<'a> {
        self.solutions_with(&Budget::default())
    }

    /// Every solution, within limits that cover the whole list.
    pub fn solutions_with(&self, budget: &Budget) -> Solutions<'a> {
        Solutions { query: self.clone(), state: State::New, ledger: Ledger::new(budget) }
    }

    fn and(&self, more: impl IntoIterator<Item = (NetId, bool)>) -> Self {
        Self { netlist: self.netlist, fixed: self.fixed.iter().copied().chain(more).collect() }
    }

    fn and_bits(&self, nets: &[NetId], bits: &[Logic]) -> Result<Self, SignalError> {
        SignalError::check_length(nets.len(), bits.len())?;
        Ok(self.and(nets.iter().zip(bits).filter_map(|(&net, bit)| Some((net, bit.to_bool()?)))))
    }
}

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
    last: Option<Vec<bool>>,
    /// For the tables by input, and for the values of one solution.
    _lease: Lease,
}

impl Search {
    fn new(Query { netlist, fixed }: &Query<'_>, ledger: &mut Ledger) -> Limited<Self> {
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
        let free =
            (0..inputs.len()).filter(|at| inputs[*at].node() != 0 && support.binary_search(at).is_err()).collect();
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
        let counted = self.count_on();
        self.last = if counted.is_some() { counted } else { self.ask_engine(ledger)? };
        let with_fixed = |(&bit, &input): (&bool, &Lit)| Logic::from(bit || input == Lit::TRUE);
        Ok(self.last.as_ref().map(|vector| vector.iter().zip(&self.inputs).map(with_fixed).collect()))
    }

    /// Adds one to the free inputs of the last vector, unless they are all ones.
    fn count_on(&mut self) -> Option<Vec<bool>> {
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

/// The solutions of a [`Query`], each simulated so that any wire can be read. A list that is cut short ends with one
/// `Err`.
#[derive(Debug)]
#[must_use]
pub struct Solutions<'a> {
    query: Query<'a>,
    state: State,
    ledger: Ledger,
}

impl<'a> Solutions<'a> {
    fn advance(&mut self) -> Limited<Option<Values<'a>>> {
        if matches!(self.state, State::New) {
            self.state = State::Searching(Search::new(&self.query, &mut self.ledger)?.into());
        }
        let State::Searching(search) = &mut self.state else { return Ok(None) };
        self.ledger.spend(self.query.netlist.graph.len() as u64 / 64 + 1)?;
        let Some(inputs) = search.next(&mut self.ledger)? else { return Ok(None) };
        let values = Values::settle(self.query.netlist, inputs);
        let fits = self.query.fixed.iter().all(|&(net, value)| values.nets[net.index()] == value.into());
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
