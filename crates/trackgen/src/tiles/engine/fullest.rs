//! The fullest track with no loose end that a template admits.
//!
//! Track is laid across every edge that may have it, and dead ends are cut back. Every track with no loose end uses
//! only edges that remain, so a pin or an exit that this strands is an obstacle.

use crate::tiles::engine::obstacle::Obstacle;
use crate::tiles::engine::plan::Plan;
use crate::tiles::model::edge::{Edge, Edges};
use crate::tiles::model::grid::Slot;
use crate::tiles::model::tile::Tile;
use crate::tiles::model::track::Track;
use fixedbitset::FixedBitSet;

pub(super) struct FullestTrack {
    pub track: Track,
    /// The free slots in the one region that has track. The others must stay blank.
    pub changeable: FixedBitSet,
}

impl FullestTrack {
    /// Calls `tick` a few times per cell, and ends if that fails.
    pub fn new<E>(plan: &Plan, tick: impl FnMut() -> Result<(), E>) -> Result<Result<Self, Obstacle>, E> {
        let edges = vec![Edges::NONE; plan.size().slot_count()];
        match (Builder { plan, tick, edges, anchors: Vec::new() }).build() {
            Ok(fullest) => Ok(Ok(fullest)),
            Err(Halt::Blocked(obstacle)) => Ok(Err(obstacle)),
            Err(Halt::Stopped(reason)) => Err(reason),
        }
    }
}

/// Why building ended early.
enum Halt<E> {
    Blocked(Obstacle),
    Stopped(E),
}

struct Builder<'a, F> {
    plan: &'a Plan<'a>,
    tick: F,
    /// For each slot, the edges that track may still cross.
    edges: Vec<Edges>,
    /// The slots that must have track, for a pin or an exit.
    anchors: Vec<Slot>,
}

impl<E, F: FnMut() -> Result<(), E>> Builder<'_, F> {
    fn build(mut self) -> Result<FullestTrack, Halt<E>> {
        self.lay_everywhere()?;
        self.cut_back_dead_ends()?;
        let region = self.main_region()?;
        let plan = self.plan;
        let mut track = plan.template.with_unknowns_blank();
        let mut changeable = FixedBitSet::with_capacity(plan.size().slot_count());
        for slot in region.into_iter().filter(|&slot| plan.is_free(slot)) {
            self.step()?;
            changeable.insert(slot.index());
            track.swap_tile(slot, Tile::using(self.edges[slot.index()]).unwrap_or(Tile::BLANK));
        }
        Ok(FullestTrack { track, changeable })
    }

    fn step(&mut self) -> Result<(), Halt<E>> {
        (self.tick)().map_err(Halt::Stopped)
    }

    fn dead_end(&self, slot: Slot, edge: Edge) -> Halt<E> {
        Halt::Blocked(Obstacle::DeadEnd(self.plan.size().end(slot.port(edge))))
    }

    fn lay_everywhere(&mut self) -> Result<(), Halt<E>> {
        let plan = self.plan;
        let size = plan.size();
        for slot in size.slots() {
            self.step()?;
            let (awaited, pinned) = (plan.template.awaited(slot), plan.template.tile_at(slot).edges());
            let borders_free = |edge: Edge| plan.is_free(size.step(slot, edge));
            if plan.is_free(slot) {
                let possible = Edge::ALL.into_iter().filter(|&edge| awaited.contains(edge) || borders_free(edge));
                self.edges[slot.index()] = possible.collect();
            } else {
                let clashes = |&edge: &Edge| !borders_free(edge) && awaited.contains(edge) != pinned.contains(edge);
                if let Some(edge) = Edge::ALL.into_iter().find(clashes) {
                    return Err(self.dead_end(slot, edge));
                }
                self.edges[slot.index()] = pinned;
            }
            if !awaited.is_empty() || !pinned.is_empty() {
                self.anchors.push(slot);
            }
        }
        Ok(())
    }

    /// No tile uses a single edge, so a cell that has only one loses it, and its neighbour may then follow.
    fn cut_back_dead_ends(&mut self) -> Result<(), Halt<E>> {
        let plan = self.plan;
        for mut slot in plan.free_slots() {
            self.step()?;
            while let Some(edge) = self.edges[slot.index()].only() {
                let next = plan.size().step(slot, edge);
                if !plan.is_free(next) {
                    return Err(self.dead_end(slot, edge));
                }
                self.edges[slot.index()] = Edges::NONE;
                self.edges[next.index()] = self.edges[next.index()].toggled(edge.opposite());
                slot = next;
            }
        }
        Ok(())
    }

    /// The region that holds all the anchors or, if there are none, the largest.
    fn main_region(&mut self) -> Result<Vec<Slot>, Halt<E>> {
        let size = self.plan.size();
        let mut seen = FixedBitSet::with_capacity(size.slot_count());
        let mut main = Vec::new();
        if let Some(&first) = self.anchors.first() {
            main = self.flood(first, &mut seen)?;
            if let Some(&apart) = self.anchors.iter().find(|anchor| !seen[anchor.index()]) {
                return Err(Halt::Blocked(Obstacle::Separated(size.cell(first), size.cell(apart))));
            }
        } else {
            for root in size.slots() {
                let region = self.flood(root, &mut seen)?;
                if region.len() > main.len() {
                    main = region;
                }
            }
        }
        if main.is_empty() { Err(Halt::Blocked(Obstacle::NoRoom)) } else { Ok(main) }
    }

    /// The slots that track can join to `root`; none if it has no track or has been seen.
    fn flood(&mut self, root: Slot, seen: &mut FixedBitSet) -> Result<Vec<Slot>, Halt<E>> {
        let size = self.plan.size();
        let (mut region, mut stack) = (Vec::new(), Vec::new());
        if !self.edges[root.index()].is_empty() && !seen.put(root.index()) {
            stack.push(root);
        }
        while let Some(slot) = stack.pop() {
            self.step()?;
            region.push(slot);
            let neighbours = self.edges[slot.index()].iter().map(|edge| size.step(slot, edge));
            stack.extend(neighbours.filter(|next| !seen.put(next.index())));
        }
        Ok(region)
    }
}
