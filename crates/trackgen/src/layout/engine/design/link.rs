//! Joins two loose ends by meeting in the middle: a random walk from one, and from the other a run that the table
//! says will meet it.
//!
//! The walk is laid in the draft as it goes, so it never runs into anything. It backs up a random way when it is
//! stuck, and makes no move from which the pieces that it may still use could not reach the other end.

use super::draft::Draft;
use super::request::Design;
use super::space::Space;
use super::table::{Move, MoveId, PieceSet, Run, RunEnd, Table};
use crate::layout::model::bounds::Bounds;
use crate::layout::model::floor::Floor;
use crate::layout::model::inventory::Inventory;
use crate::layout::model::piece::{Gender, Piece, PieceId};
use crate::layout::model::pose::{EXACT, Pose, distance, squared_distance};
use crate::layout::model::step::{Onto, Step};
use crate::network::Port;
use search_support::StopReason;
use search_support::meter::Meter;
use search_support::random::Rng;
use std::ops::RangeInclusive;

/// How many tips of a walk an ordinary link looks up in the table.
pub(super) const LINK_EFFORT: usize = 300;
/// How often a walk repeats its last move, which makes longer bends and straights than chance would.
const PERSISTENCE: f64 = 0.4;
/// The most moves that are tried to get the walk a new tip.
const MOVES_PER_TIP: usize = 8;
/// The most runs that are tried in one cell of the table.
const RUNS_PER_CELL: usize = 64;

/// What a draft takes of the things that are limited, besides its pieces.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    bounds: Bounds,
    raised_joints: u32,
}

impl Footprint {
    pub const EMPTY: Self = Self { bounds: Bounds::EMPTY, raised_joints: 0 };
}

/// The end of a walk.
#[derive(Clone, Copy)]
struct Tip {
    port: Port,
    /// In directions, seen from the end that the walk is making for.
    heading: u16,
    /// Of the draft with the walk so far.
    footprint: Footprint,
    last_move: Option<MoveId>,
}

struct Walk {
    /// The loose end that it starts from, and then the exit of each of its pieces.
    tips: Vec<Tip>,
    /// How many pieces the draft had before it.
    base: usize,
    /// The motion that puts the end that it is making for at the origin.
    view: Pose,
    /// The most pieces in the whole link, and in the walk's part of it.
    longest_link: usize,
    longest: usize,
}

impl Walk {
    fn tip(&self) -> Tip {
        self.tips[self.pieces()]
    }

    fn pieces(&self) -> usize {
        self.tips.len() - 1
    }
}

/// What the edits of one attempt work with.
pub(super) struct Linker<'a> {
    pub table: &'a Table,
    pub rng: Rng,
    pub meter: &'a mut Meter,
    /// How far from meeting the two halves of a link may be.
    pub max_gap: f64,
    pub directions: u16,
    /// The farthest that a move goes.
    pub stride: f64,
    /// The most that a move turns, in directions.
    sharpest_turn: u16,
    /// How much of the stock would have to be bought.
    unowned: Inventory,
    floor: Option<Floor>,
    pub space: Option<&'a Space>,
    supports: Option<u32>,
    /// No track climbs higher than this.
    ceiling: f64,
    half_width: f64,
}

impl<'a> Linker<'a> {
    pub fn new(
        table: &'a Table,
        space: Option<&'a Space>,
        stock: &Inventory,
        design: &Design,
        rng: Rng,
        meter: &'a mut Meter,
    ) -> Self {
        let directions = stock.catalogue().directions();
        let distances = table.moves.iter().map(|Move { step, .. }| distance(step.to.point(), [0.0; 2]));
        let turns = table.moves.iter().map(|&Move { turn, .. }| turn.min(directions - turn));
        Self {
            table,
            rng,
            meter,
            max_gap: table.tolerance,
            directions,
            stride: distances.fold(1.0, f64::max),
            sharpest_turn: turns.max().unwrap_or(0),
            unowned: stock.without(&design.inventory),
            floor: design.floor,
            space,
            supports: design.inventory.supports(),
            ceiling: stock.kinds().map(Piece::rise).fold(0.0, f64::max),
            half_width: stock.catalogue().width() / 2.0,
        }
    }

    pub fn step(&self, id: MoveId) -> &'a Step {
        &self.table.moves[usize::from(id)].step
    }

    /// How many more of a piece the draft can use before one has to be bought.
    pub fn spare_owned(&self, draft: &Draft, piece: PieceId) -> u32 {
        draft.spare(piece).saturating_sub(self.unowned.count_of(piece))
    }

    /// A move that fits. Pieces come up about as often as there are spare ones that are owned.
    pub fn random_move(&mut self, draft: &Draft, onto: Onto) -> Option<MoveId> {
        let unowned = &self.unowned;
        let weight = |Move { step, .. }: &Move| {
            let spare = draft.spare(step.piece);
            let owned = spare.saturating_sub(unowned.count_of(step.piece));
            if spare > 0 && step.fits(onto) { u64::from(1 + 2 * owned) } else { 0 }
        };
        // The weights are worked out twice, which is quicker than to allocate room for them.
        let ticket = self.rng.below(self.table.moves.iter().map(weight).sum());
        let mut total = 0;
        let drawn = self.table.moves.iter().position(|candidate| {
            total += weight(candidate);
            ticket < total
        });
        drawn.map(|id| id as MoveId)
    }

    /// Somewhere in the room, or else at the origin, facing in one of the catalogue's directions.
    pub fn random_place(&mut self) -> Pose {
        let facing = Pose::facing(self.rng.below(self.directions.into()) as u16, self.directions);
        match self.space {
            Some(space) => space.random_place(&mut self.rng).then(facing),
            None => facing,
        }
    }

    /// A number of pieces: the table's longest run, and up to about a circle more.
    pub fn random_detour(&mut self) -> usize {
        self.table.depth + self.rng.index(usize::from(self.directions) + 2)
    }

    /// A number below `bound`, the lesser of two draws.
    pub fn mostly_small(&mut self, bound: usize) -> usize {
        self.rng.index(bound).min(self.rng.index(bound))
    }

    /// The footprint with one more piece at a loose end; unless that leaves the floor or the room, goes under the floor
    /// or too high, or is sure to need too many supports.
    pub fn admit(&self, footprint: Footprint, draft: &Draft, from: Port, step: &Step) -> Option<Footprint> {
        let start = draft.assembly.pose(from);
        let end = start.then(step.to);
        let bounds = footprint.bounds.with(end.point(), [self.half_width; 2]);
        let raised_joints = footprint.raised_joints + u32::from(end.z > EXACT);
        // Both halves of a link count the joint where they meet.
        let has_supports = self.supports.is_none_or(|supports| raised_joints <= supports.saturating_add(1));
        let is_in = |space: &Space| {
            space.holds(draft.catalogue().get(step.piece).shape(step.is_turned_over), start.then(step.body))
        };
        let is_height_allowed = (-EXACT..self.ceiling + EXACT).contains(&end.z);
        let has_room = || self.floor.is_none_or(|floor| floor.holds(bounds)) && self.space.is_none_or(is_in);
        (is_height_allowed && has_supports && has_room()).then_some(Footprint { bounds, raised_joints })
    }

    /// Joins two ends by a number of pieces in `lengths`, looking up at most `effort` tips. A failure changes nothing.
    pub fn link(
        &mut self,
        draft: &mut Draft,
        [from, to]: [Port; 2],
        lengths: RangeInclusive<usize>,
        effort: usize,
    ) -> Result<bool, StopReason> {
        self.meter.spend(draft.len() as u64 / 4)?;
        let mut walk = self.start_walk(draft, from, to, *lengths.end());
        let possible_walks = self.table.moves.len().saturating_pow(walk.longest as u32);
        let work_per_tip = 1 + self.space.map_or(0, Space::work_per_piece);
        for _ in 0..effort.min(possible_walks) {
            self.meter.spend(work_per_tip)?;
            let run_lengths = lengths.start().saturating_sub(walk.pieces())..=lengths.end() - walk.pieces();
            if *run_lengths.start() <= self.table.depth && self.meet(draft, &walk, to, run_lengths)? {
                return Ok(true);
            }
            self.move_on(draft, &mut walk)?;
        }
        draft.truncate(walk.base);
        Ok(false)
    }

    fn start_walk(&self, draft: &Draft, from: Port, to: Port, longest_link: usize) -> Walk {
        let assembly = &draft.assembly;
        let view = assembly.pose(to).inverse();
        let heading = view.then(assembly.pose(from)).direction(self.directions);
        let mut bounds = Bounds::EMPTY;
        // Bounds are needed only to keep to a floor.
        if self.floor.is_some() {
            for port in assembly.ports() {
                bounds = bounds.with(assembly.pose(port).point(), [self.half_width; 2]);
            }
        }
        let raised_joints = if self.supports.is_some() { assembly.supports().count() as u32 } else { 0 };
        let footprint = Footprint { bounds, raised_joints };
        Walk {
            tips: vec![Tip { port: from, heading, footprint, last_move: None }],
            base: draft.len(),
            view,
            longest_link,
            longest: longest_link.saturating_sub(self.table.depth),
        }
    }

    /// Gives the walk a new tip. At its full length, and after every other failure, it first goes back a random way.
    fn move_on(&mut self, draft: &mut Draft, walk: &mut Walk) -> Result<(), StopReason> {
        for failures in 0..MOVES_PER_TIP {
            if walk.pieces() >= walk.longest || failures % 2 == 1 {
                let tips_kept = walk.pieces() - self.mostly_small(walk.tips.len());
                walk.tips.truncate(tips_kept.max(1));
                draft.truncate(walk.base + walk.pieces());
            }
            if walk.pieces() >= walk.longest {
                break;
            }
            if let Some(tip) = self.try_move(draft, walk) {
                walk.tips.push(tip);
                break;
            }
            self.meter.spend(1)?;
        }
        Ok(())
    }

    /// Lays one random move at the tip, unless there is no room or the link could then not be finished.
    fn try_move(&mut self, draft: &mut Draft, walk: &Walk) -> Option<Tip> {
        let tip = walk.tip();
        let onto = Onto::End(draft.assembly.gender(tip.port));
        let repeatable = tip.last_move.filter(|&id| draft.spare(self.step(id).piece) > 0 && self.step(id).fits(onto));
        let id = match repeatable {
            Some(id) if self.rng.unit() < PERSISTENCE => id,
            _ => self.random_move(draft, onto)?,
        };
        let Move { step, turn } = &self.table.moves[usize::from(id)];
        let end = draft.assembly.pose(tip.port).then(step.to);
        let heading = (tip.heading + turn) % self.directions;

        let pieces_left = walk.longest_link - walk.pieces() - 1;
        let reach = pieces_left as f64 * self.stride;
        let is_too_far = squared_distance(walk.view.apply(end.point()), [0.0; 2]) > reach * reach;
        let turn_needed = heading.abs_diff(self.directions / 2);
        if is_too_far || usize::from(turn_needed) > pieces_left * usize::from(self.sharpest_turn) {
            return None;
        }
        let footprint = self.admit(tip.footprint, draft, tip.port, step)?;
        Some(Tip { port: draft.extend(tip.port, step, None)?, heading, footprint, last_move: Some(id) })
    }

    /// Builds a run from `to` that meets the walk's tip, if the table has one that there are pieces and room for.
    fn meet(
        &mut self,
        draft: &mut Draft,
        walk: &Walk,
        to: Port,
        lengths: RangeInclusive<usize>,
    ) -> Result<bool, StopReason> {
        let (table, max_gap, tip, base) = (self.table, self.max_gap, walk.tip(), draft.len());
        let target = RunEnd {
            pose: walk.view.then(draft.assembly.pose(tip.port)),
            heading: (tip.heading + self.directions / 2) % self.directions,
            start_gender: draft.assembly.gender(to),
            gender: draft.assembly.gender(tip.port).map(Gender::opposite),
        };
        // Most targets have no run near them, so this is worked out only when needed.
        let mut in_the_box = None;
        for runs in table.about(target, max_gap) {
            let in_the_box = *in_the_box.get_or_insert_with(|| self.spare_pieces(draft));
            self.meter.spend(runs.len() as u64 / 32)?;
            let is_likely = |run: &&Run| {
                in_the_box.includes(run.pieces)
                    && lengths.contains(&run.moves().len())
                    && run.ends_within(max_gap, &target)
            };
            let (front, back) = runs.split_at(self.rng.index(runs.len()));
            for run in back.iter().chain(front).filter(is_likely).take(RUNS_PER_CELL) {
                if !self.has_pieces_for(draft, run) {
                    continue;
                }
                self.meter.spend(run.moves().len() as u64)?;
                if let Some(end) = self.lay_run(draft, run, to, tip) {
                    draft.assembly.join(tip.port, end);
                    return Ok(true);
                }
                draft.truncate(base);
            }
        }
        Ok(false)
    }

    fn spare_pieces(&self, draft: &Draft) -> PieceSet {
        let pieces = self.table.moves.iter().map(|Move { step, .. }| step.piece);
        pieces.filter(|&piece| draft.spare(piece) > 0).fold(PieceSet::EMPTY, PieceSet::with)
    }

    fn has_pieces_for(&self, draft: &Draft, run: &Run) -> bool {
        let pieces = || run.moves().iter().map(|&id| self.step(id).piece);
        pieces().all(|piece| pieces().filter(|&other| other == piece).count() <= draft.spare(piece) as usize)
    }

    /// Lays a run from `start` towards the tip, and returns its far end. A failure leaves a part of it laid.
    fn lay_run(&self, draft: &mut Draft, run: &Run, start: Port, tip: Tip) -> Option<Port> {
        let (mut end, mut footprint) = (start, tip.footprint);
        for (laid, &id) in (1..).zip(run.moves()) {
            let step = self.step(id);
            footprint = self.admit(footprint, draft, end, step)?;
            let meets = (laid == run.moves().len()).then_some(tip.port);
            end = draft.extend(end, step, meets)?;
        }
        Some(end)
    }
}
