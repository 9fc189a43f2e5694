//! Finds the rooms, rules and endings that never come up.
//!
//! The relaxation rules some out at once. The rest stay open until a real line of play meets them, or a complete search
//! ends without a glimpse of them. One that is glimpsed in a reduced game, but not by the real line made from it, goes
//! on to a search with fewer reductions.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::explore::{Explorer, Order, Transition};
use crate::engine::check::limits::Search;
use crate::engine::check::reduce::Mode;
use crate::engine::check::relaxation::Relaxation;
use crate::engine::check::report::Unreachable;
use crate::engine::check::store::Share;
use crate::model::event::Event;
use crate::model::ids::{EndingId, Id, RoomId, RuleId};
use crate::model::logic::{Cells, Value};
use crate::model::moves::Move;
use crate::model::world::Model;
use fixedbitset::FixedBitSet;
use itertools::chain;
use search_support::StopReason;
use search_support::meter::Meter;

/// The rooms, rules and endings of a world, numbered in that order.
struct Targets<'m>(&'m Model);

/// What can be proved unreachable in about `allowance` steps. `known` is any real line of play.
pub(super) fn find_unreachable(
    analysis: &Analysis<'_>,
    known: &[Move],
    allowance: u64,
    meter: &mut Meter,
) -> Unreachable {
    let (model, mut never) = (analysis.model, FixedBitSet::new());
    let targets = Targets(model);
    Unreachable {
        stop_reason: targets.rule_out(analysis, known, &mut never, allowance, meter).err(),
        rooms: model.rooms.ids().filter(|&room| never.contains(targets.room(room))).collect(),
        rules: model.rules.ids().filter(|&rule| never.contains(targets.rule(rule))).collect(),
        endings: model.endings.ids().filter(|&ending| never.contains(targets.ending(ending))).collect(),
    }
}

impl Targets<'_> {
    fn room(&self, room: RoomId) -> usize {
        room.index()
    }

    fn rule(&self, rule: RuleId) -> usize {
        self.0.rooms.len() + rule.index()
    }

    fn ending(&self, ending: EndingId) -> usize {
        self.0.rooms.len() + self.0.rules.len() + ending.index()
    }

    /// The targets that a turn meets.
    fn met(&self, cells: &[Value], fired: &[RuleId]) -> impl Iterator<Item = usize> {
        let state = [Some(self.room(cells.room())), self.0.ending(cells).map(|ending| self.ending(ending))];
        state.into_iter().flatten().chain(fired.iter().map(|&rule| self.rule(rule)))
    }

    /// Strikes off what a real line meets.
    fn strike(&self, start: &[Value], line: &[Move], open: &mut FixedBitSet) {
        let (mut cells, mut fired) = (start.to_vec(), Vec::new());
        for &action in line {
            _ = self.0.step(&mut cells, action, &mut |event: Event| fired.extend(event.fired_rule()));
            self.met(&cells, &fired).for_each(|target| open.remove(target));
            fired.clear();
        }
    }

    /// Adds to `never` each target that is proved unreachable.
    fn rule_out(
        &self,
        analysis: &Analysis<'_>,
        known: &[Move],
        never: &mut FixedBitSet,
        allowance: u64,
        meter: &mut Meter,
    ) -> Search<()> {
        let (start, began) = (self.0.core(&self.0.initial), meter.work());
        let relaxed = Relaxation::new(analysis, start, meter)?;
        let endings = self.0.endings.iter().map(|ending| relaxed.allows(&ending.when));
        let possible: Vec<bool> =
            chain!(relaxed.rooms.iter().copied(), relaxed.rules.iter().copied(), endings).collect();
        let mut open = FixedBitSet::with_capacity(possible.len());
        never.grow(possible.len());
        for (target, is_possible) in possible.into_iter().enumerate() {
            open.set(target, is_possible);
            never.set(target, !is_possible);
        }
        self.met(start, &[]).for_each(|target| open.remove(target));
        self.strike(start, known, &mut open);
        for mode in [Mode::Eager, Mode::Tidy, Mode::Plain] {
            let mut explorer = Explorer::new(analysis, mode, start, Order::NovelFirst, Share::Whole, meter)?;
            let mut glimpsed = FixedBitSet::with_capacity(open.len());
            // Moves that can only help hide nothing, unless they win the game first.
            let mut sees_all = true;
            while !open.is_clear()
                && let Some(Transition { action, fresh }) = explorer.step(meter)?
            {
                if meter.work() - began > allowance {
                    return Err(StopReason::WorkLimit);
                }
                if self.met(&explorer.next, &explorer.fired).any(|target| open.contains(target)) {
                    glimpsed.extend(self.met(&explorer.next, &explorer.fired));
                    self.strike(start, &explorer.realise(action, meter)?.moves, &mut open);
                }
                sees_all &= mode != Mode::Eager || !self.0.is_won(&explorer.next);
                fresh.into_iter().for_each(|node| explorer.follow(node));
            }
            if sees_all {
                never.extend(open.difference(&glimpsed));
                open.intersect_with(&glimpsed);
            }
        }
        Ok(())
    }
}
