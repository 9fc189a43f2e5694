//! Pieces in their places, and which ends are joined. Joined ends need not meet.

use super::bounds::Bounds;
use super::catalogue::Catalogue;
use super::piece::{Gender, MAX_ENDS, Piece, PieceId};
use super::play::Gap;
use super::port::{end_of, part_of, port};
use super::pose::{EXACT, Pose};
use super::shape::{Circle, Shape};
use super::step::Step;
use crate::network::{Network, Port};
use std::convert::Infallible;

/// A piece in its place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub piece: PieceId,
    pub is_turned_over: bool,
    pub pose: Pose,
    /// It holds the part. [`Assembly::place`] keeps it in step with the pose.
    pub circle: Circle,
    /// By end.
    pub mates: [Option<Port>; MAX_ENDS],
}

#[derive(Clone, Debug)]
pub(crate) struct Assembly {
    pub catalogue: Catalogue,
    pub parts: Vec<Part>,
}

impl Assembly {
    pub fn new(catalogue: &Catalogue) -> Self {
        Self { catalogue: catalogue.clone(), parts: Vec::new() }
    }

    pub fn piece(&self, part: usize) -> &Piece {
        self.catalogue.get(self.parts[part].piece)
    }

    pub fn shape(&self, part: usize) -> &Shape {
        self.piece(part).shape(self.parts[part].is_turned_over)
    }

    pub fn ports_of(&self, part: usize) -> impl Iterator<Item = Port> + use<> {
        (0..self.piece(part).end_count()).map(move |end| port(part, end))
    }

    pub fn ports(&self) -> impl Iterator<Item = Port> {
        (0..self.parts.len()).flat_map(|part| self.ports_of(part))
    }

    /// Where an end is within its piece.
    pub fn local_pose(&self, port: Port) -> Pose {
        self.shape(part_of(port)).ends[usize::from(end_of(port))]
    }

    /// Where an end is, facing out of its piece.
    pub fn pose(&self, port: Port) -> Pose {
        self.parts[part_of(port)].pose.then(self.local_pose(port))
    }

    pub fn gender(&self, port: Port) -> Option<Gender> {
        self.piece(part_of(port)).gender(end_of(port))
    }

    /// The ways through a part, as it lies, for a train that comes in by this port.
    pub fn steps_from(&self, entry: Port) -> impl Iterator<Item = Step> {
        let part = part_of(entry);
        self.piece(part).steps_from(end_of(entry), self.parts[part].is_turned_over)
    }

    /// Each joint, once.
    pub fn joints(&self) -> impl Iterator<Item = [Port; 2]> {
        self.ports().filter_map(|port| {
            let mate = self.mate(port)?;
            (port.index() < mate.index()).then_some([port, mate])
        })
    }

    /// Adds a piece that is joined to nothing, entered at `pose`, and returns its exit.
    pub fn lay(&mut self, pose: Pose, step: &Step) -> Port {
        let part = self.parts.len();
        self.parts.push(Part {
            piece: step.piece,
            is_turned_over: step.is_turned_over,
            pose,
            circle: Circle::default(),
            mates: [None; MAX_ENDS],
        });
        self.place(part, pose.then(step.body));
        port(part, step.exit)
    }

    /// Adds a piece to a loose end, and returns its exit.
    pub fn attach(&mut self, to: Port, step: &Step) -> Port {
        let exit = self.lay(self.pose(to), step);
        self.join(to, port(part_of(exit), step.entry));
        exit
    }

    pub fn place(&mut self, part: usize, pose: Pose) {
        let circle = self.shape(part).circle.moved(pose);
        self.parts[part].pose = pose;
        self.parts[part].circle = circle;
    }

    pub fn join(&mut self, a: Port, b: Port) {
        self.set_mate(a, Some(b));
        self.set_mate(b, Some(a));
    }

    /// Separates an end from its mate, if it has one.
    pub fn unjoin(&mut self, port: Port) {
        if let Some(mate) = self.mate(port) {
            self.set_mate(mate, None);
            self.set_mate(port, None);
        }
    }

    fn set_mate(&mut self, port: Port, mate: Option<Port>) {
        self.parts[part_of(port)].mates[usize::from(end_of(port))] = mate;
    }

    /// Takes a part out. The last one takes its number.
    pub fn remove(&mut self, part: usize) {
        for port in self.ports_of(part) {
            self.unjoin(port);
        }
        let last = self.parts.len() - 1;
        self.parts.swap_remove(part);
        if part == last {
            return;
        }
        for (end, mate) in (0..).zip(self.parts[part].mates) {
            let Some(mate) = mate else { continue };
            // A part that is joined to itself has the old number on both sides of the joint.
            let mate = if part_of(mate) == last { port(part, end_of(mate)) } else { mate };
            self.join(port(part, end), mate);
        }
    }

    /// Moves every part by the same motion.
    pub fn shift(&mut self, motion: Pose) {
        for part in 0..self.parts.len() {
            self.place(part, motion.then(self.parts[part].pose));
        }
    }

    /// Lowers or raises it so that its lowest end is on the floor.
    pub fn ground(&mut self) {
        let lowest = self.ports().map(|port| self.pose(port).z).fold(f64::INFINITY, f64::min);
        for part in &mut self.parts {
            part.pose.z -= lowest;
        }
    }

    /// The rectangle that would hold it after a motion.
    pub fn bounds(&self, motion: Pose) -> Bounds {
        let half_width = self.catalogue.width() / 2.0;
        let mut bounds = Bounds::EMPTY;
        for part in 0..self.parts.len() {
            let pose = motion.then(self.parts[part].pose);
            for line in &self.shape(part).lines {
                let mut from = pose.then(line[0]);
                for to in line.iter().map(|&station| pose.then(station)) {
                    bounds = bounds.with_track(from, to, half_width);
                    from = to;
                }
            }
        }
        bounds
    }

    pub fn gap_at(&self, [a, b]: [Port; 2]) -> Gap {
        Gap::between(self.pose(a), self.pose(b))
    }

    /// The greatest distance, angle and difference in height between joined ends.
    pub fn gap(&self) -> Gap {
        self.joints().map(|joint| self.gap_at(joint)).fold(Gap::NONE, Gap::max)
    }

    /// Where the joints above the floor are.
    pub fn supports(&self) -> impl Iterator<Item = Pose> {
        self.joints().map(|[port, _]| self.pose(port)).filter(|pose| pose.z > EXACT)
    }

    /// The parts that are buffers.
    pub fn buffers(&self) -> impl Iterator<Item = usize> {
        (0..self.parts.len()).filter(move |&part| self.piece(part).is_buffer())
    }

    pub fn component_count(&self) -> usize {
        let Ok(components) = self.weak_components(|| Ok::<(), Infallible>(()));
        components.parts().len()
    }

    pub fn is_strongly_connected(&self) -> bool {
        let Ok(components) = self.strong_components(|| Ok::<(), Infallible>(()));
        // A buffer's route leads back to its end, but a train has to reverse there.
        self.loose_ports().next().is_none() && self.buffers().next().is_none() && components.parts().len() == 1
    }
}

impl Network for Assembly {
    fn port_bound(&self) -> usize {
        self.parts.len() * MAX_ENDS
    }

    fn exits(&self, from: Port) -> impl Iterator<Item = Port> {
        self.piece(part_of(from)).exits(end_of(from)).map(move |(exit, _)| port(part_of(from), exit))
    }

    fn mate(&self, port: Port) -> Option<Port> {
        self.parts[part_of(port)].mates[usize::from(end_of(port))]
    }
}
