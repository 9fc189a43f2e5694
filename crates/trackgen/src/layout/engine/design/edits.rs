//! The edits that use only two-ended pieces. Each gives a draft whose ends are all joined, or nothing.

use super::draft::Draft;
use super::link::{LINK_EFFORT, Linker};
use crate::layout::model::pose::Pose;
use crate::layout::model::step::Onto;
use crate::network::{Network, Port};
use itertools::Itertools;
use search_support::StopReason;
use std::ops::RangeInclusive;

/// A first loop has at most a circle's worth of pieces, and fewer than this many more.
const FIRST_LOOP_EXTRA: usize = 16;
/// The farthest that a layout slides each way at once, in strides.
const SLIDE: f64 = 0.5;

impl Linker<'_> {
    /// A plain loop, from an empty draft.
    pub fn first_loop(&mut self, mut draft: Draft) -> Result<Option<Draft>, StopReason> {
        let Some(first) = self.random_move(&draft, Onto::BareFloor) else { return Ok(None) };
        draft.start(self.random_place(), self.step(first));
        draft.assembly.ground();
        let most = draft.spare_two_ended().min(usize::from(self.directions) + self.rng.index(FIRST_LOOP_EXTRA));
        let ends = draft.assembly.ports().collect_array().expect("the piece has two ends");
        Ok(self.link(&mut draft, ends, 0..=most, 4 * LINK_EFFORT)?.then_some(draft))
    }

    /// Moves the whole layout a little, which may free it from a wall that it has grown against.
    pub fn slide(&mut self, draft: &Draft) -> Draft {
        let mut draft = draft.clone();
        let [x, y] = [self.rng.unit(), self.rng.unit()].map(|share| (2.0 * share - 1.0) * SLIDE * self.stride);
        draft.assembly.shift(Pose { x, y, ..Pose::ORIGIN });
        draft
    }

    /// Replaces a stretch of track by one that is longer by a number of pieces in `growth`.
    pub fn reshape(&mut self, draft: &Draft, growth: RangeInclusive<isize>) -> Result<Option<Draft>, StopReason> {
        let mut draft = draft.clone();
        let widest_cut = self.random_detour() + 2;
        let taken = draft.cut(self.rng.index(widest_cut), &mut self.rng);
        let least = taken.saturating_add_signed(*growth.start());
        let most = taken.saturating_add_signed(*growth.end()).min(draft.spare_two_ended());
        let mut ends: [Port; 2] = draft.assembly.loose_ports().collect_array().expect("a cut leaves two ends");
        self.rng.shuffle(&mut ends);
        self.meter.spend(1 + draft.len() as u64 / 4)?;
        let is_linked = least <= most && self.link(&mut draft, ends, least..=most, LINK_EFFORT)?;
        Ok(is_linked.then_some(draft))
    }
}
