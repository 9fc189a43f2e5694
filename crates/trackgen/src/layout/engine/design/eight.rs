//! The figure of eight, as a first layout for a box with an arch bridge.
//!
//! Starter sets make it with a gap far wider than a link may leave, 62 mm for Brio's, and the track passes under the arch
//! only once that gap is spread. So it is laid without looking, and scoring decides whether it is sound.

use super::draft::Draft;
use super::link::Linker;
use crate::layout::model::port::{part_of, port};
use crate::layout::model::step::{Onto, Step, Turn};
use crate::network::Port;
use itertools::Itertools;

/// The track under the bridge may be shorter than the bridge by this share.
const SHORTFALL: f64 = 0.15;

impl Linker<'_> {
    /// The bridge, a lobe to the left, straights back under the bridge, and a lobe to the right; from an empty draft.
    pub fn figure_of_eight(&mut self, mut draft: Draft) -> Option<Draft> {
        let catalogue = draft.catalogue().clone();
        let is_flat = |step: &Step| !catalogue.get(step.piece).climbs();
        let bridge = self.random_step(&draft, Onto::BareFloor, |step| catalogue.get(step.piece).is_arch())?;
        let curve = self.random_step(&draft, Onto::BareFloor, |step| step.turn() == Turn::Left && is_flat(step))?;
        // A lobe turns by more than half a circle, and less than a whole one.
        let half_circle = (180.0 / curve.degrees) as usize;
        let lobe = half_circle + 1 + self.rng.index(half_circle.max(2) - 1);
        let bends = |turn: Turn| move |step: &Step| step.piece == curve.piece && step.turn() == turn;

        let mut end = draft.start(self.random_place(), &bridge);
        let start = port(part_of(end), bridge.entry);
        for _ in 0..lobe {
            self.lay_any(&mut draft, &mut end, bends(Turn::Left))?;
        }
        let mut leg = 0.0;
        while leg < (1.0 - SHORTFALL) * bridge.to.x {
            let is_straight = |step: &Step| step.turn() == Turn::Straight && step.to.x > 0.0 && is_flat(step);
            leg += self.lay_any(&mut draft, &mut end, is_straight)?.to.x;
        }
        for _ in 0..lobe {
            self.lay_any(&mut draft, &mut end, bends(Turn::Right))?;
        }
        bridge.fits(Onto::End(draft.assembly.gender(end))).then(|| {
            draft.assembly.join(end, start);
            draft
        })
    }

    /// Lays a spare piece of this sort at `end`, whatever is in its way, and moves `end` on.
    fn lay_any(&mut self, draft: &mut Draft, end: &mut Port, is_wanted: impl Fn(&Step) -> bool) -> Option<Step> {
        let step = self.random_step(draft, Onto::End(draft.assembly.gender(*end)), is_wanted)?;
        *end = draft.attach(*end, &step)?;
        Some(step)
    }

    fn random_step(&mut self, draft: &Draft, onto: Onto, is_wanted: impl Fn(&Step) -> bool) -> Option<Step> {
        let steps = self.table.moves.iter().map(|candidate| candidate.step);
        let steps =
            steps.filter(|step| draft.spare(step.piece) > 0 && step.fits(onto) && is_wanted(step)).collect_vec();
        self.rng.choose(&steps).copied()
    }
}
