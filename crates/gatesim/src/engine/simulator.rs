//! Clocked runs.

use crate::model::bus::SignalError;
use crate::model::logic::Logic;
use crate::model::netlist::Netlist;
use crate::model::values::Values;
use crate::model::vector::Vector;
use std::sync::OnceLock;

/// Runs a circuit cycle by cycle, in three-valued logic.
///
/// Inputs start at 0, and latches at their stated values, or at 0 if they have none.
///
/// Use it to step through a design, with every wire visible. [`Waveform`](crate::Waveform) records a run, and
/// [`Compiled`](crate::Compiled) is for many vectors at once.
///
/// ```
/// use gatesim::{Simulator, parts};
///
/// let counter = parts::counter(4)?;
/// let mut simulator = Simulator::new(&counter);
/// simulator.set("enable", 1)?;
/// (0..5).for_each(|_| simulator.tick());
/// assert_eq!(simulator.values().get("count")?, 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulator<'a> {
    netlist: &'a Netlist,
    /// The inputs, then the latches.
    held: Vec<Logic>,
    settled: OnceLock<Values<'a>>,
}

impl<'a> Simulator<'a> {
    /// A run in its first cycle.
    pub fn new(netlist: &'a Netlist) -> Self {
        let mut held = vec![Logic::Zero; netlist.input_count()];
        held.extend(netlist.latches().map(|latch| Logic::from(latch.start == Logic::One)));
        Self { netlist, held, settled: OnceLock::new() }
    }

    /// Puts a number on an input wire or bus, or into latches.
    ///
    /// # Errors
    ///
    /// If nothing has this name, a gate drives it, or the number does not fit. Nothing changes then.
    pub fn set(&mut self, name: &str, value: u128) -> Result<(), SignalError> {
        let bits: Vector = self.netlist.spread(name, value)?.into_iter().map(|(_, bit)| bit).collect();
        self.set_bits(name, &bits)
    }

    /// Like [`set`](Self::set), for bits that may be unknown, least significant first.
    ///
    /// ```
    /// use gatesim::{Logic, Simulator, parts};
    ///
    /// let adder = parts::half_adder();
    /// let mut simulator = Simulator::new(&adder);
    /// simulator.set_bits("a", &[Logic::X])?;
    /// // `b` is 0, so the carry is known and the sum is not.
    /// assert_eq!(simulator.values().outputs().to_string(), "x0");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If nothing has this name, a gate drives it, or it has another number of bits. Nothing changes then.
    pub fn set_bits(&mut self, name: &str, bits: &[Logic]) -> Result<(), SignalError> {
        let nets = self.netlist.signal(name)?;
        SignalError::check_length(nets.len(), bits.len())?;
        if nets.iter().any(|net| net.index() >= self.held.len()) {
            return Err(SignalError::NotAnInput(name.into()));
        }
        let held = self.held_mut();
        nets.iter().zip(bits).for_each(|(net, &bit)| held[net.index()] = bit);
        Ok(())
    }

    /// Sets every input, in port order.
    ///
    /// # Errors
    ///
    /// If there is not one value for each input.
    pub fn set_inputs(&mut self, inputs: &[Logic]) -> Result<(), SignalError> {
        SignalError::check_length(self.netlist.input_count(), inputs.len())?;
        self.held_mut()[..inputs.len()].copy_from_slice(inputs);
        Ok(())
    }

    /// Makes every latch unknown, as at power-up.
    pub fn forget_state(&mut self) {
        let latches = self.netlist.latch_range();
        self.held_mut()[latches].fill(Logic::X);
    }

    /// Every wire in this cycle.
    pub fn values(&self) -> &Values<'a> {
        self.settled.get_or_init(|| Values::settle(self.netlist, self.held.clone()))
    }

    /// A clock edge: every latch takes the value at its input.
    pub fn tick(&mut self) {
        let values = self.settled.take().unwrap_or_else(|| Values::settle(self.netlist, self.held.clone()));
        for latch in self.netlist.latches() {
            self.held[latch.net.index()] = values.nets[latch.next.index()];
        }
    }

    /// A whole cycle: sets the inputs, reads the outputs, and then [`tick`](Self::tick)s.
    ///
    /// # Errors
    ///
    /// If there is not one value for each input. The clock does not tick then.
    pub fn step(&mut self, inputs: &[Logic]) -> Result<Vector, SignalError> {
        self.set_inputs(inputs)?;
        let outputs = self.values().outputs();
        self.tick();
        Ok(outputs)
    }

    fn held_mut(&mut self) -> &mut [Logic] {
        self.settled.take();
        &mut self.held
    }
}

impl Netlist {
    /// Simulates the first cycle, given a number for every input wire or bus.
    ///
    /// ```
    /// let multiplier = gatesim::parts::array_multiplier(8)?;
    /// assert_eq!(multiplier.evaluate(&[("a", 12), ("b", 11)])?.get("p")?, 132);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a name is not that of an input, an input is left out or given twice, or a number does not fit its bus.
    pub fn evaluate(&self, inputs: &[(&str, u128)]) -> Result<Values<'_>, SignalError> {
        self.check_inputs(inputs.iter().map(|&(name, _)| name))?;
        let mut simulator = Simulator::new(self);
        inputs.iter().try_for_each(|&(name, value)| simulator.set(name, value))?;
        Ok(Values::settle(self, simulator.held))
    }
}
