//! A circuit as a relation: the inputs that give some wires chosen values.

use crate::engine::halt::refuse_latches;
use crate::engine::solutions::Solutions;
use crate::model::bus::SignalError;
use crate::model::graph::NetId;
use crate::model::logic::Logic;
use crate::model::netlist::Netlist;
use crate::model::values::Values;
use crate::model::verdict::ProofError;
use search_support::{Budget, Outcome};

/// Wires of a circuit with the values that they must have. [`Netlist::query`] makes one.
///
/// Use it to find the inputs that give an output, or that excite an inner wire. [`fix`](Self::fix) gives a narrower
/// query and leaves this one as it is; [`solve`](Self::solve) finds one answer, and [`solutions`](Self::solutions) all.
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
    ///
    /// [`Query`] has an example.
    ///
    /// # Errors
    ///
    /// If the circuit has latches.
    pub fn query(&self) -> Result<Query<'_>, ProofError> {
        refuse_latches(self)
            .map(|()| Query { netlist: self, fixed: self.constraints().map(|net| (net, true)).collect() })
    }
}

impl<'a> Query<'a> {
    /// This query, with a number on any wire or bus: an input, an output or an inner one.
    ///
    /// # Errors
    ///
    /// If nothing has this name, or the number does not fit. Values that contradict each other are no error: the query
    /// then has no solution.
    pub fn fix(&self, name: &str, value: u128) -> Result<Self, SignalError> {
        Ok(self.and(self.netlist.spread(name, value)?))
    }

    /// This query, with bits on a wire or bus, least significant first. An unknown bit stays free.
    ///
    /// # Errors
    ///
    /// If nothing has this name, or it has another number of bits.
    pub fn fix_bits(&self, name: &str, bits: &[Logic]) -> Result<Self, SignalError> {
        self.and_bits(self.netlist.signal(name)?, bits)
    }

    /// This query, with bits on the outputs, in port order. An unknown bit stays free.
    ///
    /// # Errors
    ///
    /// If there is not one value for each output.
    pub fn fix_outputs(&self, bits: &[Logic]) -> Result<Self, SignalError> {
        self.and_bits(&self.netlist.interface.outputs.iter().map(|port| port.net).collect::<Vec<_>>(), bits)
    }

    /// One solution, or a proof that there is none.
    ///
    /// ```
    /// let m3 = gatesim::parts::m3();
    /// assert_eq!(m3.query()?.fix("z", 49)?.solve().into_result()?.get("x")?, 7);
    /// assert!(m3.query()?.fix("z", 11)?.solve().is_impossible());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self) -> Outcome<Values<'a>> {
        self.solve_with(&Budget::default())
    }

    /// [`solve`](Self::solve) within limits.
    ///
    /// ```
    /// use gatesim::{Budget, StopReason, parts};
    ///
    /// let multiplier = parts::array_multiplier(32)?;
    /// let factors = multiplier.query()?.fix("p", (1 << 61) - 1)?;
    /// let outcome = factors.solve_with(&Budget::default().with_work_limit(1000));
    /// assert_eq!(outcome.stop_reason(), Some(StopReason::WorkLimit));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_with(&self, budget: &Budget) -> Outcome<Values<'a>> {
        self.solutions_with(budget).next().transpose().into()
    }

    /// Every solution, once each, as it is found.
    pub fn solutions(&self) -> Solutions<'a> {
        self.solutions_with(&Budget::default())
    }

    /// Every solution, within limits that cover the whole list.
    pub fn solutions_with(&self, budget: &Budget) -> Solutions<'a> {
        Solutions::new(self.netlist, self.fixed.clone(), budget)
    }

    fn and(&self, more: impl IntoIterator<Item = (NetId, bool)>) -> Self {
        Self { netlist: self.netlist, fixed: self.fixed.iter().copied().chain(more).collect() }
    }

    fn and_bits(&self, nets: &[NetId], bits: &[Logic]) -> Result<Self, SignalError> {
        SignalError::check_length(nets.len(), bits.len())?;
        Ok(self.and(nets.iter().zip(bits).filter_map(|(&net, bit)| Some((net, bit.to_bool()?)))))
    }
}
