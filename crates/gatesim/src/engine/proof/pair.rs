//! Two circuits whose ports are matched: their miter, and plain simulation of both.

use crate::engine::halt::Halt;
use crate::engine::miter;
use crate::engine::proof::clocked::{Question, shortness};
use crate::engine::proof::constraints;
use crate::engine::proof::portfolio;
use crate::engine::sequential::portfolio::{Claim, Conclusion};
use crate::engine::sequential::system::{Latch, Start, Witness};
use crate::model::aig::{Aig, Lit};
use crate::model::explanation::{Table, number_on, printable};
use crate::model::grouping::Group;
use crate::model::ledger::Ledger;
use crate::model::logic::Logic;
use crate::model::netlist::Netlist;
use crate::model::trace::{Trace, run};
use crate::model::vector::Vector;
use crate::model::verdict::Method;
use itertools::Itertools;

pub(crate) struct Pair<'a> {
    pub ours: &'a Netlist,
    pub theirs: &'a Netlist,
    /// For each of their inputs, the position of ours.
    pub feeds: Vec<usize>,
    /// For each of our outputs, the position of theirs.
    pub partners: Vec<usize>,
}

/// The outputs of both circuits in one cycle, in the order of ours.
struct Outputs {
    ours: Vector,
    theirs: Vector,
}

/// As in simulation, a latch with no stated start has 0.
fn start_of(netlist: &Netlist) -> Vector {
    netlist.latches().map(|latch| latch.start == Logic::One).collect()
}

fn latches_of(netlist: &Netlist, lits: &[Lit]) -> Vec<Latch> {
    let starts = netlist.latches().map(|latch| Start::Known(latch.start == Logic::One));
    netlist.latches().zip(starts).map(|(latch, start)| Latch { next: lits[latch.next.index()], start }).collect()
}

impl Pair<'_> {
    pub(crate) fn is_clocked(&self) -> bool {
        self.ours.latch_count() + self.theirs.latch_count() > 0
    }

    /// For circuits without latches.
    pub(crate) fn prove(&self, ledger: &mut Ledger) -> Result<Method, Halt> {
        let (mut aig, our_lits) = Aig::of(self.ours, ledger)?;
        let their_lits = aig.add_netlist(self.theirs, self.feeds.iter().map(|&input| our_lits[input]), ledger)?;
        let circuits = [(self.ours, &our_lits[..]), (self.theirs, &their_lits[..])];
        let allowed = constraints::allowed(&mut aig, &circuits, ledger)?;
        portfolio::decide(aig, &self.sides(&our_lits, &their_lits), allowed, ledger)
    }

    /// The product machine has our inputs, our latches and then theirs, and is bad where two outputs differ.
    pub(crate) fn prove_clocked(&self, ledger: &mut Ledger) -> Result<Conclusion, Halt> {
        let our_leaves = self.ours.latch_range().end;
        let mut aig = Aig::new(our_leaves + self.theirs.latch_count(), ledger)?;
        let our_lits = aig.add_netlist(self.ours, aig.inputs().take(our_leaves), ledger)?;
        let their_leaves = self.feeds.iter().map(|&input| our_lits[input]).chain(aig.inputs().skip(our_leaves));
        let their_lits = aig.add_netlist(self.theirs, their_leaves, ledger)?;

        let our_constraints = self.ours.constraints().map(|net| our_lits[net.index()]);
        let their_constraints = self.theirs.constraints().map(|net| their_lits[net.index()]);
        let allowed = aig.all(our_constraints.chain(their_constraints), ledger)?;
        let wrong = miter::difference(&mut aig, &self.sides(&our_lits, &their_lits), Lit::TRUE, ledger)?;
        let latches = [latches_of(self.ours, &our_lits), latches_of(self.theirs, &their_lits)].concat();
        Question { aig, latches, allowed, wrong }.decide(Claim::Equivalence, ledger)
    }

    fn sides(&self, our_lits: &[Lit], their_lits: &[Lit]) -> [Vec<Lit>; 2] {
        let their_outputs = self.theirs.output_lits(their_lits);
        [self.ours.output_lits(our_lits), self.partners.iter().map(|&output| their_outputs[output]).collect()]
    }

    pub(crate) fn replay_witness(&self, witness: Witness, cleared: usize) -> Option<Trace> {
        self.replay(witness.inputs.into_iter().map(Vector::from_iter).collect(), cleared)
    }

    /// Our inputs up to the first cycle in which plain simulation tells the circuits apart, if both allow them so far.
    /// No run does that within the first `cleared` cycles.
    pub(crate) fn replay(&self, mut inputs: Vec<Vector>, cleared: usize) -> Option<Trace> {
        let mut outputs = self.simulate(&inputs);
        let cycle = outputs.iter().position(|both| both.ours != both.theirs)?;
        inputs.truncate(cycle + 1);
        outputs.truncate(cycle + 1);
        let position = outputs[cycle].ours.iter().zip(outputs[cycle].theirs.iter()).position(|(a, b)| a != b)?;
        let (signal, is_shortest) = (self.ours.interface.outputs[position].name.to_string(), cycle <= cleared);
        let explanation = self.explain(&inputs, &outputs, position, is_shortest);
        Some(Trace { start: start_of(self.ours), inputs, is_shortest, signal, position, explanation })
    }

    /// It ends before the first cycle that either circuit does not allow.
    fn simulate(&self, inputs: &[Vector]) -> Vec<Outputs> {
        let pick = |vector: &Vector, positions: &[usize]| positions.iter().map(|&at| vector[at]).collect::<Vector>();
        let ours = run(self.ours, &start_of(self.ours), inputs.iter().cloned());
        let theirs = run(self.theirs, &start_of(self.theirs), inputs.iter().map(|vector| pick(vector, &self.feeds)));
        ours.zip(theirs)
            .take_while(|(ours, theirs)| ours.meets_constraints() && theirs.meets_constraints())
            .map(|(ours, theirs)| Outputs { ours: ours.outputs(), theirs: pick(&theirs.outputs(), &self.partners) })
            .collect()
    }

    /// A sentence on the first bus that differs in the last cycle, and a table with all that do. The output at
    /// `position` is one that does.
    fn explain(&self, inputs: &[Vector], outputs: &[Outputs], position: usize, is_shortest: bool) -> String {
        let cycle = outputs.len() - 1;
        let Outputs { ours, theirs } = &outputs[cycle];
        let differs = |bus: &Group<'_>| bus.positions.iter().any(|&position| ours[position] != theirs[position]);
        let mut differing = self.ours.output_groups().into_iter().filter(differs).collect_vec();
        if differing.is_empty() {
            // The second listing of an output is in no group.
            let port = &self.ours.interface.outputs[position];
            differing.push(Group { name: &port.name, nets: vec![port.net], positions: vec![position] });
        }
        let mut table = Table::of_inputs(self.ours, inputs, self.is_clocked());
        for bus in &differing {
            table.add(&format!("{} (first)", bus.name), outputs.iter().map(|both| number_on(bus, &both.ours)));
            table.add(&format!("{} (second)", bus.name), outputs.iter().map(|both| number_on(bus, &both.theirs)));
        }
        let bus = &differing[0];
        let (name, first, second) = (printable(bus.name), number_on(bus, ours), number_on(bus, theirs));
        let when =
            if self.is_clocked() { format!(", in cycle {cycle}; {}", shortness(is_shortest)) } else { String::new() };
        format!("`{name}` is {first} in the first circuit and {second} in the second{when}\n{table}")
    }
}
