//! A layout as the order in which to build it.

use super::assembly::Assembly;
use super::catalogue::Catalogue;
use super::port::{end_of, part_of, port};
use super::pose::Pose;
use super::step::{Onto, Step};
use crate::network::{Network, Port};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Instruction {
    /// Go on from this loose end.
    From(Port),
    /// Add a piece, and go on from its exit.
    Add(Step),
    /// Join the present end to this loose one.
    To(Port),
}

/// Follows instructions, which must be possible, and keeps them.
pub(crate) struct Builder {
    pub assembly: Assembly,
    pub script: Vec<Instruction>,
    /// The end to go on from.
    pub tip: Option<Port>,
}

/// The order in which to build a copy of an assembly.
pub(crate) struct Trace {
    pub builder: Builder,
    /// The heading of the first piece, in degrees, at which the copy lies as the original does.
    pub heading: f64,
}

impl Builder {
    pub fn new(catalogue: &Catalogue) -> Self {
        Self { assembly: Assembly::new(catalogue), script: Vec::new(), tip: None }
    }

    pub fn follow(&mut self, instruction: Instruction) {
        self.script.push(instruction);
        self.tip = match (instruction, self.tip) {
            (Instruction::From(port), _) => Some(port),
            (Instruction::Add(step), Some(tip)) => {
                // There is no going on from a buffer.
                let exit = self.assembly.attach(tip, &step);
                (step.exit != step.entry).then_some(exit)
            }
            (Instruction::Add(step), None) => Some(self.assembly.lay(Pose::ORIGIN, &step)),
            (Instruction::To(port), Some(tip)) => {
                self.assembly.join(tip, port);
                None
            }
            (Instruction::To(_), None) => None,
        };
    }

    /// What the next piece would be added to.
    pub fn onto(&self) -> Onto {
        self.tip.map_or(Onto::BareFloor, |tip| Onto::End(self.assembly.gender(tip)))
    }

    /// The end by which the first piece was entered, where a plain loop closes.
    pub fn start(&self) -> Option<Port> {
        let Instruction::Add(first) = self.script.first()? else { return None };
        Some(port(0, first.entry))
    }
}

impl Trace {
    /// Walks an assembly from its lowest end.
    pub fn of(original: &Assembly) -> Self {
        let ends = original.ports().filter(|&end| !original.piece(part_of(end)).is_buffer());
        let lowest = ends.min_by(|&a, &b| original.pose(a).z.total_cmp(&original.pose(b).z));
        Self::starting_at(original, lowest.expect("an assembly has a piece of track"))
    }

    /// Walks an assembly that hangs together, going straight on wherever there is a choice. On meeting a part that it has
    /// laid it joins up there. Then, and at the end of a siding, it goes on from the first end that has yet to be joined.
    pub fn starting_at(original: &Assembly, start: Port) -> Self {
        let mut builder = Builder::new(&original.catalogue);
        // For each part of the copy, its number in the original.
        let mut originals: Vec<usize> = Vec::new();
        let mut next = Some(start);
        while let Some(entry) = next {
            if let Some(copy) = originals.iter().position(|&part| part == part_of(entry)) {
                builder.follow(Instruction::To(port(copy, end_of(entry))));
            } else {
                let straightest = original.steps_from(entry).min_by(|a, b| a.degrees.abs().total_cmp(&b.degrees.abs()));
                builder.follow(Instruction::Add(straightest.expect("every end is on a route")));
                originals.push(part_of(entry));
            }
            let beyond = |end: Port| original.mate(port(originals[part_of(end)], end_of(end)));
            if builder.tip.and_then(beyond).is_none() {
                let unfinished = builder.assembly.loose_ports().find(|&end| beyond(end).is_some());
                if let Some(end) = unfinished {
                    builder.follow(Instruction::From(end));
                }
            }
            next = builder.tip.and_then(beyond);
        }
        Self { builder, heading: original.pose(start).reversed().radians().to_degrees() }
    }
}
