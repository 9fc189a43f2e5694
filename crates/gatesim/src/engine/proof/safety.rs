//! Safety: no run of a circuit makes a bad signal high.

use crate::engine::halt::Halt;
use crate::engine::proof::clocked::{Question, conclude_run, shortness};
use crate::engine::sequential::portfolio::{Claim, Conclusion};
use crate::engine::sequential::system::{Latch, Start, Witness};
use crate::model::aig::Aig;
use crate::model::explanation::{Table, printable};
use crate::model::interface::{Port, PropertyKind};
use crate::model::ledger::Ledger;
use crate::model::logic::Logic;
use crate::model::netlist::Netlist;
use crate::model::trace::{Trace, run};
use crate::model::vector::Vector;
use crate::model::verdict::{ProofError, Verdict};
use itertools::Itertools;
use search_support::Budget;

impl Netlist {
    /// Proves that no bad signal is ever high, or finds a [`Trace`] in which one is.
    ///
    /// The bad signals are those of an AIGER file, or of [`Builder::never`](crate::Builder::never). If there are none,
    /// they are the outputs. A latch with no stated start may start with either value, and a run counts only as long as
    /// it meets the [constraints](Self::constraint_count).
    ///
    /// ```
    /// use gatesim::{Builder, parts};
    ///
    /// let mut builder = Builder::new("watched");
    /// let inputs = [builder.input("enable"), builder.input("reset")];
    /// let count = builder.instance("counter", &parts::counter(2)?, &inputs);
    /// let full = builder.and(count[0], count[1]);
    /// builder.never("full", full);
    ///
    /// let verdict = builder.build()?.prove_safe()?;
    /// assert_eq!(verdict.trace().ok_or("not refuted")?.inputs().len(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the circuit has justice or fairness properties, neither bad signals nor outputs, or constraints that no first
    /// cycle meets.
    pub fn prove_safe(&self) -> Result<Verdict, ProofError> {
        self.prove_safe_with(&Budget::default())
    }

    /// [`prove_safe`](Self::prove_safe) with limits.
    ///
    /// ```
    /// use gatesim::{Budget, StopReason, Verdict, parts};
    ///
    /// let verdict = parts::counter(8)?.prove_safe_with(&Budget::default().with_work_limit(0))?;
    /// assert_eq!(verdict, Verdict::Stopped(StopReason::WorkLimit));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`prove_safe`](Self::prove_safe). A budget that runs out is no error, but [`Verdict::Stopped`].
    pub fn prove_safe_with(&self, budget: &Budget) -> Result<Verdict, ProofError> {
        let signals = bad_signals(self)?;
        let conclusion = decide(self, &signals, &mut Ledger::new(budget));
        conclude_run(conclusion, |witness, cleared| replay(self, &signals, witness, cleared))
    }
}

fn bad_signals(netlist: &Netlist) -> Result<Vec<Port>, ProofError> {
    let properties = &netlist.interface.properties;
    if properties.iter().any(|property| matches!(property.kind, PropertyKind::Justice | PropertyKind::Fairness)) {
        return Err(ProofError::Liveness);
    }
    let stated = properties.iter().filter(|property| property.kind == PropertyKind::Bad).enumerate();
    let mut signals = stated
        .map(|(index, bad)| Port {
            name: bad.name.clone().unwrap_or_else(|| format!("b{index}").into()),
            net: bad.nets[0],
        })
        .collect_vec();
    if signals.is_empty() {
        signals.clone_from(&netlist.interface.outputs);
    }
    if signals.is_empty() { Err(ProofError::NoBadSignals) } else { Ok(signals) }
}

fn decide(netlist: &Netlist, signals: &[Port], ledger: &mut Ledger) -> Result<Conclusion, Halt> {
    let (mut aig, lits) = Aig::of(netlist, ledger)?;
    let latches = netlist.latches().enumerate().map(|(number, latch)| Latch {
        next: lits[latch.next.index()],
        start: latch.start.to_bool().map_or(Start::Free(number), Start::Known),
    });
    let allowed = aig.all(netlist.constraints().map(|net| lits[net.index()]), ledger)?;
    let good = aig.all(signals.iter().map(|signal| !lits[signal.net.index()]), ledger)?;
    Question { aig, latches: latches.collect(), allowed, wrong: !good }.decide(Claim::Safety, ledger)
}

/// The witness up to its first bad cycle, if plain simulation finds one.
fn replay(netlist: &Netlist, signals: &[Port], witness: Witness, cleared: usize) -> Option<Trace> {
    let mut start = netlist.latches().map(|latch| latch.start == Logic::One).collect_vec();
    witness.high_starts.iter().for_each(|&latch| start[latch] = true);
    let start: Vector = start.into_iter().collect();
    let mut inputs = witness.inputs.into_iter().map(Vector::from_iter).collect_vec();

    let allowed_cycles = run(netlist, &start, inputs.iter().cloned()).take_while(|values| values.meets_constraints());
    let (cycle, position) = allowed_cycles.enumerate().find_map(|(cycle, values)| {
        Some((cycle, signals.iter().position(|signal| values.nets[signal.net.index()] == Logic::One)?))
    })?;
    inputs.truncate(cycle + 1);

    let (signal, is_shortest) = (signals[position].name.to_string(), cycle <= cleared);
    let mut table = Table::of_inputs(netlist, &inputs, true);
    table.add(&signal, (0..=cycle).map(|row| u8::from(row == cycle)));
    let (name, starts) = (printable(&signal), chosen_starts(netlist, &start));
    let explanation = format!("`{name}` is 1 in cycle {cycle}; {}\n{starts}{table}", shortness(is_shortest));
    Some(Trace { start, inputs, is_shortest, signal, position, explanation })
}

/// A line on the latches whose start the trace chose, if there are any.
fn chosen_starts(netlist: &Netlist, start: &Vector) -> String {
    let free = netlist.latches().enumerate().filter(|(_, latch)| latch.start == Logic::X).collect_vec();
    let high = free.iter().filter(|(number, _)| start[*number] == Logic::One);
    let names = high
        .map(|(number, latch)| netlist.graph.name(latch.net).map_or_else(|| format!("l{number}"), printable))
        .collect_vec();
    if free.is_empty() {
        String::new()
    } else if names.is_empty() {
        "latches with no first value start at 0\n".into()
    } else {
        format!("latches with no first value start at 0, but these at 1: {}\n", names.join(" "))
    }
}
