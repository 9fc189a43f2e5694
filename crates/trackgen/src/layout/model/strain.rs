//! Spreads the gap of each loop over its joints.
//!
//! A spanning tree of the joints places every piece, given each joint's stretch and bend. Each other joint closes a
//! loop, which is three equations: for x, y and the heading. There are more unknowns than equations, so each step of
//! Newton's method takes the least change that meets them, measured in shares of the play: with the Jacobian `J`, it
//! solves `J Jᵀ λ = miss` and moves by `Jᵀ λ`. A joint that reaches its limit is held there from then on.

use super::assembly::Assembly;
use super::port::{end_of, part_of};
use super::pose::{EXACT, Pose};
use crate::network::{Network, Port};

const MAX_ROUNDS: usize = 24;
/// After this many rounds, one that barely lessens the worst miss is the last.
const TRIAL_ROUNDS: usize = 4;
/// The share of the play that is used, so that rounded output still passes a check.
const USABLE: f64 = 0.998;
const EQUATIONS_PER_LOOP: usize = 3;

/// The two ways in which a joint gives. Arrays of two are indexed by it.
#[derive(Clone, Copy)]
enum Give {
    /// In millimetres.
    Stretch,
    /// In radians.
    Bend,
}

/// A loop that a joint is on.
struct OnLoop {
    index: usize,
    /// 1 if the joint moves the first end of the loop's closing joint, and -1 if it moves the second.
    sign: f64,
}

struct Joint {
    /// In the tree, the second hangs from the first.
    ports: [Port; 2],
    amounts: [f64; 2],
    is_free: [bool; 2],
    loops: Vec<OnLoop>,
}

impl Joint {
    fn new(ports: [Port; 2]) -> Self {
        Self { ports, amounts: [0.0; 2], is_free: [true; 2], loops: Vec::new() }
    }

    /// Where the piece beyond the joint must start.
    fn beyond(&self, assembly: &Assembly) -> Pose {
        let [stretch, bend] = self.amounts;
        assembly.pose(self.ports[0]).then(Pose::new([stretch, 0.0], bend))
    }
}

/// A column of the Jacobian: what a whole limit of one joint's give does to the equations that it affects.
struct Column {
    joint: usize,
    give: Give,
    /// Rows and their values.
    entries: Vec<(usize, f64)>,
}

impl Assembly {
    /// Moves every piece but the first so that joined ends meet within the play, and says whether they do.
    /// The pieces must hang together.
    pub fn settle(&mut self) -> bool {
        let (mut joints, tree_size) = self.spanning_joints();
        let play = self.catalogue.play;
        let limits = [play.stretch(), play.angle().to_radians()].map(|limit| limit * USABLE);
        let mut last_worst = f64::INFINITY;
        for round in 0..MAX_ROUNDS {
            let (tree, closing) = joints.split_at(tree_size);
            self.hang_from(tree);
            let tips: Vec<_> = closing.iter().map(|joint| joint.beyond(self)).collect();
            let misses: Vec<_> = closing.iter().zip(&tips).flat_map(|(joint, &tip)| self.miss(joint, tip)).collect();
            let worst = misses.iter().fold(0.0, |worst, miss| miss.abs().max(worst));
            let has_stalled = round > TRIAL_ROUNDS && worst > 0.99 * last_worst;
            if worst < EXACT / 1000.0 || limits == [0.0; 2] || has_stalled {
                break;
            }
            last_worst = worst;
            let jacobian = self.jacobian(&joints, &tips, limits);
            newton_step(&mut joints, &jacobian, misses, limits);
        }
        self.gap().is_within(play)
    }

    /// About the most memory that [`settle`](Self::settle) takes, for an assembly with no loose end.
    pub fn bytes_to_settle(&self) -> usize {
        let joints = self.ports().count() / 2;
        let loops = (joints + 1).saturating_sub(self.parts.len());
        let equations = EQUATIONS_PER_LOOP * loops;
        self.parts.len() * (512 + 64 * loops) + equations * equations * size_of::<f64>()
    }

    /// Places each part where the joint that it hangs from puts it.
    fn hang_from(&mut self, tree: &[Joint]) {
        for joint in tree {
            let entry = joint.ports[1];
            let body = self.local_pose(entry).reversed().inverse();
            self.place(part_of(entry), joint.beyond(self).then(body));
        }
    }

    /// How far a loop's tip is from the end that closes it, in x, y and radians.
    fn miss(&self, closing: &Joint, tip: Pose) -> [f64; EQUATIONS_PER_LOOP] {
        let goal = self.pose(closing.ports[1]).reversed();
        [goal.x - tip.x, goal.y - tip.y, tip.inverse().then(goal).radians()]
    }

    /// The joints of a breadth-first tree, then those that close loops; and how many are in the tree.
    fn spanning_joints(&self) -> (Vec<Joint>, usize) {
        let (mut tree, mut closing) = (Vec::<Joint>::new(), Vec::new());
        // A part's rank is its place in `order`, and it hangs from `tree[rank - 1]`.
        let mut order = vec![0];
        let mut ranks = vec![None; self.parts.len()];
        ranks[0] = Some(0);
        for rank in 0..self.parts.len() {
            for port in self.ports_of(order[rank]) {
                let Some(mate) = self.mate(port) else { continue };
                match ranks[part_of(mate)] {
                    None => {
                        ranks[part_of(mate)] = Some(order.len());
                        order.push(part_of(mate));
                        tree.push(Joint::new([port, mate]));
                    }
                    // Each joint is seen from both sides, and taken from the earlier.
                    Some(other) if (other, end_of(mate)) > (rank, end_of(port)) => {
                        closing.push(Joint::new([port, mate]));
                    }
                    Some(_) => {}
                }
            }
        }
        mark_loops(&mut tree, &mut closing, |port| ranks[part_of(port)].unwrap_or(0));
        let tree_size = tree.len();
        tree.extend(closing);
        (tree, tree_size)
    }

    /// A column for each give that is still free. `tips` has where each loop now ends.
    fn jacobian(&self, joints: &[Joint], tips: &[Pose], limits: [f64; 2]) -> Vec<Column> {
        let mut columns = Vec::new();
        for (index, joint) in joints.iter().enumerate() {
            let (along, pivot) = (self.pose(joint.ports[0]), joint.beyond(self));
            for give in [Give::Stretch, Give::Bend].into_iter().filter(|&give| joint.is_free[give as usize]) {
                let mut entries = Vec::with_capacity(EQUATIONS_PER_LOOP * joint.loops.len());
                for on_loop in &joint.loops {
                    let tip = tips[on_loop.index];
                    // A stretch slides the loop's tip along the joint, and a bend swings it about the joint.
                    let motion = match give {
                        Give::Stretch => [along.cos, along.sin, 0.0],
                        Give::Bend => [pivot.y - tip.y, tip.x - pivot.x, 1.0],
                    };
                    let rows = EQUATIONS_PER_LOOP * on_loop.index..;
                    entries.extend(rows.zip(motion.map(|amount| on_loop.sign * amount * limits[give as usize])));
                }
                columns.push(Column { joint: index, give, entries });
            }
        }
        columns
    }
}

/// Tells each joint which loops it is on, by climbing from both sides of each closing joint to where they meet.
fn mark_loops(tree: &mut [Joint], closing: &mut [Joint], rank_of: impl Fn(Port) -> usize) {
    for (index, last) in closing.iter_mut().enumerate() {
        last.loops.push(OnLoop { index, sign: 1.0 });
        let [mut first, mut second] = last.ports.map(&rank_of);
        while first != second {
            let (later, sign) = if second > first { (&mut second, -1.0) } else { (&mut first, 1.0) };
            let joint = &mut tree[*later - 1];
            joint.loops.push(OnLoop { index, sign });
            *later = rank_of(joint.ports[0]);
        }
    }
}

/// Makes the least change to the joints that would take up the misses, as far as their limits allow.
fn newton_step(joints: &mut [Joint], jacobian: &[Column], misses: Vec<f64>, limits: [f64; 2]) {
    let mut normal_matrix = vec![vec![0.0; misses.len()]; misses.len()];
    for Column { entries, .. } in jacobian {
        for &(row, a) in entries {
            for &(column, b) in entries {
                normal_matrix[row][column] += a * b;
            }
        }
    }
    let multipliers = solve(normal_matrix, misses);
    for column in jacobian {
        let (joint, give) = (&mut joints[column.joint], column.give as usize);
        let share: f64 = column.entries.iter().map(|&(row, value)| value * multipliers[row]).sum();
        let wanted = joint.amounts[give] + limits[give] * share;
        let least = match column.give {
            // A joint can be pulled apart, but not pushed together.
            Give::Stretch => 0.0,
            Give::Bend => -limits[give],
        };
        joint.amounts[give] = wanted.clamp(least, limits[give]);
        joint.is_free[give] = joint.amounts[give] == wanted;
    }
}

/// Gaussian elimination. The matrix is symmetric with no negative eigenvalue, so it needs no pivoting, and a little
/// on the diagonal keeps the answer finite if it is singular.
fn solve(mut matrix: Vec<Vec<f64>>, mut values: Vec<f64>) -> Vec<f64> {
    for (at, row) in matrix.iter_mut().enumerate() {
        row[at] += 1e-12 * (1.0 + row[at]);
    }
    for at in 0..values.len() {
        let (above, below) = matrix.split_at_mut(at + 1);
        let pivot_row = &above[at];
        for (row, index) in below.iter_mut().zip(at + 1..) {
            let factor = row[at] / pivot_row[at];
            row[at..].iter_mut().zip(&pivot_row[at..]).for_each(|(entry, pivot)| *entry -= factor * pivot);
            values[index] -= factor * values[at];
        }
    }
    for at in (0..values.len()).rev() {
        let known: f64 = matrix[at].iter().zip(&values).skip(at + 1).map(|(entry, value)| entry * value).sum();
        values[at] = (values[at] - known) / matrix[at][at];
    }
    values
}
