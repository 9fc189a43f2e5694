//! The edit that works in switches, crossings and buffers.
//!
//! Connectivity depends only on which loose ends are paired, and is far cheaper to test than geometry. So a pairing
//! that meets the goal is chosen first, and only then is track laid between its ends.

use super::draft::Draft;
use super::link::{Footprint, LINK_EFFORT, Linker};
use crate::goal::Goal;
use crate::layout::model::assembly::Assembly;
use crate::layout::model::main_line::MainLine;
use crate::layout::model::piece::{Gender, Piece, PieceId, fits};
use crate::layout::model::pose::distance;
use crate::layout::model::step::Onto;
use crate::network::{Network, Port};
use itertools::Itertools;
use search_support::StopReason;

/// Pairings of loose ends that are drawn, to keep the best.
const PAIRINGS: usize = 6;
/// Fewer pieces than this lead from a loose end to a new junction.
const LEAD_IN: usize = 5;
/// How much more likely each owned junction is to be drawn than a kind that would have to be bought.
const OWNED_WEIGHT: u32 = 8;

/// Where a train must be able to go, from the least demanding to the most.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Running {
    /// Everywhere, if it may reverse.
    Connected,
    RoundTrip,
    StronglyConnected,
}

impl Running {
    pub fn new(goal: Goal, is_round_trip: bool) -> Self {
        match goal {
            Goal::StronglyConnected => Self::StronglyConnected,
            Goal::Connected if is_round_trip => Self::RoundTrip,
            Goal::Connected => Self::Connected,
        }
    }
}

/// A way to pair off all the loose ends.
struct Pairing {
    pairs: Vec<[Port; 2]>,
    cost: f64,
}

impl Linker<'_> {
    /// Cuts the track, if there is any, adds a crossing, two switches, or a switch and a buffer near its loose ends,
    /// and joins those up.
    pub fn add_junctions(&mut self, draft: &Draft, goal: Running) -> Result<Option<Draft>, StopReason> {
        let mut draft = draft.clone();
        self.meter.spend(4 + draft.len() as u64)?;
        let cuts = if draft.len() == 0 { 0 } else { 1 + self.rng.index(2) };
        for _ in 0..cuts {
            draft.cut(self.rng.index(self.table.depth + 3), &mut self.rng);
        }
        if self.attach_junctions(&mut draft, goal).is_none() {
            return Ok(None);
        }
        let Some(pairs) = self.pair_up(&mut draft, goal)? else { return Ok(None) };
        for ends in pairs {
            let [from, to] = ends.map(|port| draft.assembly.pose(port).point());
            let direct = (distance(from, to) / self.stride) as usize;
            let most = draft.spare_two_ended().min(direct + self.random_detour());
            if !self.link(&mut draft, ends, 0..=most, LINK_EFFORT)? {
                return Ok(None);
            }
        }
        Ok(Some(draft))
    }

    /// Attaches one junction with an even number of ends, or two pieces with an odd number, so that the ends can be paired.
    fn attach_junctions(&mut self, draft: &mut Draft, goal: Running) -> Option<()> {
        let catalogue = draft.catalogue().clone();
        let first = catalogue.get(self.random_junction(draft, Piece::is_junction)?);
        self.attach_junction(draft, first)?;
        if first.has_odd_ends() {
            let is_partner =
                |piece: &Piece| piece.has_odd_ends() && (piece.is_junction() || goal != Running::StronglyConnected);
            let second = catalogue.get(self.random_junction(draft, is_partner)?);
            self.attach_junction(draft, second)?;
        }
        Some(())
    }

    /// A spare junction or buffer of this sort, most likely one that is owned.
    fn random_junction(&mut self, draft: &Draft, is_wanted: impl Fn(&Piece) -> bool) -> Option<PieceId> {
        let weight = |piece: &Piece| {
            if is_wanted(piece) {
                draft.spare(piece.id).min(1) + OWNED_WEIGHT * self.spare_owned(draft, piece.id)
            } else {
                0
            }
        };
        let weights = draft.catalogue().pieces().map(weight).collect_vec();
        let drawn = self.rng.weighted(&weights)?;
        draft.catalogue().pieces().nth(drawn).map(|piece| piece.id)
    }

    /// Adds a junction or a buffer a few pieces on from a random loose end, or as the first piece.
    fn attach_junction(&mut self, draft: &mut Draft, junction: &Piece) -> Option<()> {
        let loose_ends = draft.assembly.loose_ports().collect_vec();
        let Some(end) = self.rng.choose(&loose_ends).copied() else {
            draft.start(self.random_place(), &junction.steps().next()?);
            return Some(());
        };
        let pieces = self.mostly_small(LEAD_IN);
        self.lead_to(draft, end, pieces, junction)
    }

    /// Lays this many random pieces from a loose end, and then `last`. A failure leaves some of them laid.
    pub fn lead_to(&mut self, draft: &mut Draft, mut end: Port, pieces: usize, last: &Piece) -> Option<()> {
        for _ in 0..pieces {
            let id = self.random_move(draft, Onto::End(draft.assembly.gender(end)))?;
            let step = self.step(id);
            self.admit(Footprint::EMPTY, draft, end, step)?;
            end = draft.extend(end, step, None)?;
        }
        let onto = Onto::End(draft.assembly.gender(end));
        let steps = last.steps().filter(|step| step.fits(onto)).collect_vec();
        let step = *self.rng.choose(&steps)?;
        self.admit(Footprint::EMPTY, draft, end, &step)?;
        draft.extend(end, &step, None).map(drop)
    }

    /// Pairs of loose ends that would meet the goal, and that the spare pieces' genders might join.
    fn pair_up(&mut self, draft: &mut Draft, goal: Running) -> Result<Option<Vec<[Port; 2]>>, StopReason> {
        for Pairing { pairs, .. } in self.random_pairings(draft) {
            self.meter.spend(draft.len() as u64)?;
            if would_meet(&mut draft.assembly, &pairs, goal) {
                return Ok(Some(pairs));
            }
        }
        Ok(None)
    }

    /// Those that look easiest to join come first.
    fn random_pairings(&mut self, draft: &Draft) -> Vec<Pairing> {
        // Ends that face each other from close by are the easiest: the points a piece ahead of them are near.
        let ahead = [self.stride, 0.0];
        let cost_of = |pair: &[Port; 2]| {
            let [a, b] = pair.map(|end| draft.assembly.pose(end).apply(ahead));
            distance(a, b)
        };
        let mut ends = draft.assembly.loose_ports().collect_vec();
        let mut pairings = Vec::<Pairing>::new();
        for _ in 0..PAIRINGS {
            self.rng.shuffle(&mut ends);
            let pairs = ends.as_chunks::<2>().0.to_vec();
            if has_adaptors_for(draft, &pairs) {
                let cost = pairs.iter().map(cost_of).sum::<f64>() * (1.0 + self.rng.unit());
                pairings.push(Pairing { pairs, cost });
            }
        }
        pairings.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        pairings
    }
}

/// Whether each pair of two pegs, or of two sockets, can have a spare piece that goes between them.
fn has_adaptors_for(draft: &Draft, pairs: &[[Port; 2]]) -> bool {
    let genders = pairs.iter().map(|pair| pair.map(|end| draft.assembly.gender(end)));
    let mut misfits = genders.filter(|&[a, b]| !fits(a, b)).collect_vec();
    for piece in draft.catalogue().pieces().filter(|piece| piece.is_two_ended()) {
        let joins = |a: Option<Gender>, b: Option<Gender>| fits(a, piece.gender(0)) && fits(b, piece.gender(1));
        let mut spare = draft.spare(piece.id);
        misfits.retain(|&[a, b]| {
            let is_mended = spare > 0 && (joins(a, b) || joins(b, a));
            spare -= u32::from(is_mended);
            !is_mended
        });
    }
    misfits.is_empty()
}

/// Whether the goal would be met if these ends were joined. It leaves them loose.
fn would_meet(assembly: &mut Assembly, pairs: &[[Port; 2]], goal: Running) -> bool {
    for &[a, b] in pairs {
        assembly.join(a, b);
    }
    let is_met = match goal {
        // With a buffer, a layout that is merely connected may have no circuit at all.
        Running::Connected if assembly.buffers().next().is_none() => assembly.component_count() == 1,
        Running::Connected | Running::RoundTrip => {
            assembly.component_count() == 1 && MainLine::of(assembly).is_round_trip()
        }
        Running::StronglyConnected => assembly.is_strongly_connected(),
    };
    for &[end, _] in pairs {
        assembly.unjoin(end);
    }
    is_met
}
