//! Spreads the gap of each loop over its joints.
//!
//! A spanning tree of the joints places every piece, given each joint's stretch and angle. Each other joint closes a
//! loop, which is three equations. Newton's method takes the least change that meets them, measured in shares of the
//! play, and holds a joint at its limit once it gets there.

use super::assembly::{Assembly, end_of, part_of};
use super::pose::{EXACT, Pose};
use crate::network::{Network, Port};

const MAX_ROUNDS: usize = 24;
/// The share of the play that is used, so that rounded output still passes a check.
const USABLE: f64 = 0.998;

struct Joint {
    /// The second hangs from the first, unless the joint closes a loop.
    ports: [Port; 2],
    /// Stretch, and angle in radians.
    amounts: [f64; 2],
    is_free: [bool; 2],
    /// The loops that it is on, and 1 or -1 for the side of the loop's last joint.
    loops: Vec<(usize, f64)>,
}

impl Joint {
    fn new(ports: [Port; 2]) -> Self {
        Self { ports, amounts: [0.0; 2], is_free: [true; 2], loops: Vec::new() }
    }

    /// Where the first end's mate must start.
    fn beyond(&self, assembly: &Assembly) -> Pose {
        assembly.pose(self.ports[0]).then(Pose::new([self.amounts[0], 0.0], self.amounts[1]))
    }
}

impl Assembly {
    /// Moves every piece but the first so that joined ends meet within the play, and says whether they do.
    /// The pieces must hang together.
    pub fn settle(&mut self) -> bool {
        let (mut joints, tree) = self.spanning_joints();
        let play = self.catalogue.play;
        let limits = [play.stretch(), play.angle().to_radians()].map(|limit| limit * USABLE);
        let mut last_miss = f64::INFINITY;
        for round in 0..MAX_ROUNDS {
            for joint in &joints[..tree] {
                let (part, end) = (part_of(joint.ports[1]), usize::from(end_of(joint.ports[1])));
                self.place(part, joint.beyond(self).then(self.shape(part).ends[end].reversed().inverse()));
            }
            let tips: Vec<_> = joints[tree..].iter().map(|joint| joint.beyond(self)).collect();
            let miss = |(joint, tip): (&Joint, &Pose)| {
                let goal = self.pose(joint.ports[1]).reversed();
                [goal.x - tip.x, goal.y - tip.y, tip.inverse().then(goal).radians()]
            };
            let misses: Vec<_> = joints[tree..].iter().zip(&tips).flat_map(miss).collect();
            let worst = misses.iter().fold(0.0, |worst, miss| miss.abs().max(worst));
            if worst < EXACT / 1000.0 || limits == [0.0; 2] || round > 4 && worst > 0.99 * last_miss {
                break;
            }
            last_miss = worst;
            self.spread(&mut joints, &tips, misses, limits);
        }
        self.gap().is_within(play)
    }

    /// About the most memory that [`settle`](Self::settle) takes, for an assembly with no loose end.
    pub fn bytes_to_settle(&self) -> usize {
        let loops = (self.ports().count() / 2 + 1).saturating_sub(self.parts.len());
        let equations = 3 * loops;
        self.parts.len() * (512 + 64 * loops) + equations * equations * size_of::<f64>()
    }

    /// The joints of a breadth-first tree, then the others; and how many are in the tree.
    fn spanning_joints(&self) -> (Vec<Joint>, usize) {
        let (mut joints, mut closing) = (Vec::<Joint>::new(), Vec::new());
        // A piece's rank is its place in `order`, and the joint that it hangs from is one before that in `joints`.
        let (mut order, mut ranks) = (vec![0], vec![None; self.parts.len()]);
        ranks[0] = Some(0);
        for rank in 0..self.parts.len() {
            for (port, mate) in self.ports_of(order[rank]).filter_map(|port| Some((port, self.mate(port)?))) {
                match ranks[part_of(mate)] {
                    None => {
                        ranks[part_of(mate)] = Some(order.len());
                        order.push(part_of(mate));
                        joints.push(Joint::new([port, mate]));
                    }
                    Some(other) if (other, end_of(mate)) > (rank, end_of(port)) => {
                        closing.push(Joint::new([port, mate]))
                    }
                    Some(_) => {}
                }
            }
        }
        let rank_of = |port| ranks[part_of(port)].unwrap_or(0);
        for (index, last) in closing.iter_mut().enumerate() {
            last.loops.push((index, 1.0));
            let mut climbers = last.ports.map(rank_of);
            while climbers[0] != climbers[1] {
                let side = usize::from(climbers[1] > climbers[0]);
                let joint = &mut joints[climbers[side] - 1];
                joint.loops.push((index, [1.0, -1.0][side]));
                climbers[side] = rank_of(joint.ports[0]);
            }
        }
        let tree = joints.len();
        joints.extend(closing);
        (joints, tree)
    }

    /// One step of Newton's method.
    fn spread(&self, joints: &mut [Joint], tips: &[Pose], misses: Vec<f64>, limits: [f64; 2]) {
        // For each amount that is free, what a whole limit of it does to each equation.
        let mut effects = Vec::new();
        for (index, joint) in joints.iter().enumerate() {
            let (along, pivot) = (self.pose(joint.ports[0]), joint.beyond(self));
            for kind in (0..2).filter(|&kind| joint.is_free[kind]) {
                let on_loop = |&(at, sign): &(usize, f64)| {
                    let motion = [[along.cos, along.sin, 0.0], [pivot.y - tips[at].y, tips[at].x - pivot.x, 1.0]][kind];
                    (3 * at..).zip(motion.map(|amount| sign * amount * limits[kind]))
                };
                effects.push((index, kind, joint.loops.iter().flat_map(on_loop).collect::<Vec<_>>()));
            }
        }
        let mut matrix = vec![vec![0.0; misses.len()]; misses.len()];
        for (_, _, effect) in &effects {
            for &(row, a) in effect {
                effect.iter().for_each(|&(column, b)| matrix[row][column] += a * b);
            }
        }
        let forces = solve(matrix, misses);
        for (index, kind, effect) in effects {
            let joint = &mut joints[index];
            let wanted =
                joint.amounts[kind] + limits[kind] * effect.iter().map(|&(row, a)| a * forces[row]).sum::<f64>();
            // A joint can be pulled apart, but not pushed together.
            joint.amounts[kind] = wanted.clamp([0.0, -limits[1]][kind], limits[kind]);
            joint.is_free[kind] = joint.amounts[kind] == wanted;
        }
    }
}

/// Solves a symmetric system with no negative eigenvalue. A little on the diagonal keeps a singular one finite.
fn solve(mut matrix: Vec<Vec<f64>>, mut values: Vec<f64>) -> Vec<f64> {
    (0..values.len()).for_each(|at| matrix[at][at] += 1e-12 * (1.0 + matrix[at][at]));
    for at in 0..values.len() {
        let (above, below) = matrix.split_at_mut(at + 1);
        for (row, index) in below.iter_mut().zip(at + 1..) {
            let factor = row[at] / above[at][at];
            row[at..].iter_mut().zip(&above[at][at..]).for_each(|(entry, pivot)| *entry -= factor * pivot);
            values[index] -= factor * values[at];
        }
    }
    for at in (0..values.len()).rev() {
        let known: f64 = matrix[at].iter().zip(&values).skip(at + 1).map(|(entry, value)| entry * value).sum();
        values[at] = (values[at] - known) / matrix[at][at];
    }
    values
}
