//! Simple proofs that a box cannot meet a request.

use super::Design;
use crate::layout::model::pose::EXACT;
use crate::layout::{Gender, Goal, Inventory, Loops, Piece, Play};
use itertools::Itertools;
use search_support::meter::Meter;
use search_support::{Budget, StopReason};

/// The work spent on listing the loops of a small box.
const PROOF_WORK: u64 = 500_000;

/// A reason why no layout meets a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// The outside of any closed track turns through a full circle.
    #[error("the curves turn {degrees}° in all, and a closed track needs 360°")]
    #[non_exhaustive]
    TooStraight {
        /// How far the pieces turn.
        degrees: u32,
    },
    /// The tightest curve cannot turn round on the floor.
    #[error("the floor is too narrow: a circle of the tightest curve is {circle} mm across")]
    #[non_exhaustive]
    TooNarrow {
        /// The width of a circle of it, in millimetres.
        circle: u32,
    },
    /// A train turns round by meeting a switch from each side, twice.
    #[error("a train needs two switches to turn round both ways")]
    TooFewSwitches,
    /// Every route joins a peg to a socket, so a train that runs peg first always does.
    #[error(
        "a train that runs peg first always will, so it cannot turn round; that takes pieces with two pegs or two sockets"
    )]
    NoLikeEnds,
    /// Ends meet in pairs.
    #[error("an odd number of switches always leaves a loose end")]
    OddEnds,
    /// Each joint takes a peg and a socket.
    #[error("the pieces have {pegs} pegs but {sockets} sockets")]
    #[non_exhaustive]
    Unbalanced {
        /// The pegs in the box.
        pegs: u32,
        /// The sockets in the box.
        sockets: u32,
    },
    /// A loop comes down as often as it goes up.
    #[error("a loop needs an even number of ramps")]
    OddRamps,
    /// No choice of left and right makes the curves of a loop add up to whole turns.
    #[error("however the curves are turned, they do not add up to whole turns")]
    CannotFaceStart,
    /// Every order of the pieces was tried.
    #[error("no order of these pieces closes exactly without running into itself")]
    NoExactLoop,
}

impl Design {
    /// A reason why no layout can meet this request, if there is a simple one.
    pub fn obstacle(&self) -> Option<Obstacle> {
        self.obstacle_with(&Budget::default()).ok().flatten()
    }

    /// As [`obstacle`](Self::obstacle), within a budget.
    pub fn obstacle_with(&self, budget: &Budget) -> Result<Option<Obstacle>, StopReason> {
        self.find_obstacle(&mut Meter::new(budget))
    }

    pub(super) fn find_obstacle(&self, meter: &mut Meter) -> Result<Option<Obstacle>, StopReason> {
        if let Some(obstacle) = self.simple_obstacle() {
            return Ok(Some(obstacle));
        }
        let is_exact = self.uses_all && self.inventory.catalogue().play() == Play::NONE;
        Ok((is_exact && has_no_loop(&self.inventory, meter)?).then_some(Obstacle::NoExactLoop))
    }

    pub(super) fn simple_obstacle(&self) -> Option<Obstacle> {
        let inventory = &self.inventory;
        let slack =
            inventory.catalogue().play().angle() * f64::from(inventory.sum(|piece| piece.genders.len() as u32)) / 2.0;
        let bend: f64 = inventory.iter().map(|(piece, count)| piece.bend() * f64::from(count)).sum();
        let is_strong = self.goal == Goal::StronglyConnected;
        let forks =
            |piece: &Piece| (0..piece.genders.len() as u8).filter(|&end| piece.exits(end).count() > 1).count() as u32;
        let least_width = turning_circle(inventory, inventory.catalogue().play());
        if bend + slack < 360.0 - EXACT {
            Some(Obstacle::TooStraight { degrees: libm::round(bend) as u32 })
        } else if self.floor.is_some_and(|floor| floor.width().min(floor.depth()) < least_width) {
            Some(Obstacle::TooNarrow { circle: turning_circle(inventory, Play::NONE) })
        } else if is_strong
            && (inventory.sum(forks) < 2
                || inventory.junctions() < 2 && inventory.sum(|piece| piece.genders.len() as u32) % 2 == 1)
        {
            Some(Obstacle::TooFewSwitches)
        } else if is_strong && inventory.iter().all(|(piece, _)| !piece.has_like_ends()) {
            Some(Obstacle::NoLikeEnds)
        } else if self.uses_all {
            obstacle_to_all(inventory, slack)
        } else {
            None
        }
    }
}

/// A bound on the width of any closed track. Bent joints make a curve tighter than its pieces.
fn turning_circle(inventory: &Inventory, play: Play) -> u32 {
    let tightest = inventory.iter().map(|(piece, _)| piece.curvature()).fold(0.0, f64::max);
    let routes = inventory.iter().flat_map(|(piece, _)| &piece.routes);
    let shortest = routes.map(|route| route.length()).fold(f64::INFINITY, f64::min);
    (2.0 / (tightest + play.angle().to_radians() / shortest) + inventory.catalogue().width() + EXACT) as u32
}

/// Why no layout has every piece. The joints can bend by `slack` degrees in all.
fn obstacle_to_all(inventory: &Inventory, slack: f64) -> Option<Obstacle> {
    let count = |gender| inventory.sum(|piece| piece.ends().filter(|&end| end == Some(gender)).count() as u32);
    let (pegs, sockets) = (count(Gender::Peg), count(Gender::Socket));
    let ramps = || inventory.iter().filter(|(piece, _)| piece.rise() > EXACT);
    if inventory.sum(|piece| piece.genders.len() as u32) % 2 == 1 {
        return Some(Obstacle::OddEnds);
    } else if pegs != sockets {
        return Some(Obstacle::Unbalanced { pegs, sockets });
    }
    if inventory.junctions() > 0 {
        return None;
    }
    if ramps().map(|(piece, _)| piece.rise()).all_equal() && ramps().map(|(_, count)| count).sum::<u32>() % 2 == 1 {
        return Some(Obstacle::OddRamps);
    }
    let directions = inventory.catalogue().system.directions;
    let mut headings = vec![0];
    for piece in inventory.iter().flat_map(|(piece, count)| std::iter::repeat_n(piece, count as usize)) {
        let turns = piece.steps().map(|step| step.to.direction(directions)).unique();
        headings =
            turns.cartesian_product(headings).map(|(turn, heading)| (turn + heading) % directions).unique().collect();
    }
    let nearest = headings.into_iter().map(|heading| heading.min(directions - heading)).min()?;
    (360.0 * f64::from(nearest) / f64::from(directions) > slack).then_some(Obstacle::CannotFaceStart)
}

/// Whether a short search proves that the pieces make no exact loop. It leaves at least half of the meter's work.
fn has_no_loop(inventory: &Inventory, meter: &mut Meter) -> Result<bool, StopReason> {
    let Ok(loops) = Loops::new(inventory.clone()) else { return Ok(false) };
    let left = meter.remaining();
    let work = left.work_limit().map_or(PROOF_WORK, |work| PROOF_WORK.min(work / 2));
    let proof = Meter::new(&left.with_work_limit(work));
    let exist = loops.exist(proof.fork());
    meter.spend(proof.work())?;
    match exist {
        Ok(exist) => Ok(!exist),
        Err(StopReason::WorkLimit | StopReason::MemoryLimit) => Ok(false),
        Err(reason) => Err(reason),
    }
}
