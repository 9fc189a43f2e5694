//! The fullest track with no loose end that a template admits.
//!
//! Track is laid across every edge that may have it, and dead ends are cut back. Every track with no loose end uses
//! only edges that remain, so a pin or an exit that this strands is an obstacle.

use super::{Obstacle, Plan};
use crate::tiles::grid::Slot;
use crate::tiles::tile::Edges;
use crate::tiles::{Edge, Tile, Track};
use fixedbitset::FixedBitSet;

pub(super) struct Scaffold {
    pub track: Track,
    /// The cells to fill in the one region that has track.
    pub open: FixedBitSet,
}

/// Calls `tick` a few times per cell, and ends if that fails.
pub(super) fn build<E>(plan: &Plan, mut tick: impl FnMut() -> Result<(), E>) -> Result<Result<Scaffold, Obstacle>, E> {
    let (size, template) = (plan.size(), plan.template);
    let dead_end = |slot: Slot, edge| Ok(Err(Obstacle::DeadEnd(size.end(slot.port(edge)))));
    let mut edges = vec![Edges::default(); size.slot_count()];
    let mut anchors = Vec::new();
    for slot in size.slots() {
        tick()?;
        let (awaited, pinned) = (template.awaited(slot), template.tile_at(slot).edges());
        let borders_free = |edge| plan.is_free(size.step(slot, edge));
        if plan.is_free(slot) {
            edges[slot.index()] =
                Edge::ALL.into_iter().filter(|&edge| awaited.contains(edge) || borders_free(edge)).collect();
        } else {
            let clashes = |&edge: &Edge| !borders_free(edge) && awaited.contains(edge) != pinned.contains(edge);
            if let Some(edge) = Edge::ALL.into_iter().find(clashes) {
                return dead_end(slot, edge);
            }
            edges[slot.index()] = pinned;
        }
        if awaited.len() + pinned.len() > 0 {
            anchors.push(slot);
        }
    }
    for mut slot in plan.free_slots() {
        tick()?;
        while let Some(edge) = edges[slot.index()].iter().next().filter(|_| edges[slot.index()].len() == 1) {
            let next = size.step(slot, edge);
            if !plan.is_free(next) {
                return dead_end(slot, edge);
            }
            edges[slot.index()] = Edges::default();
            edges[next.index()] = edges[next.index()].toggled(edge.opposite());
            slot = next;
        }
    }

    // The region to keep is that of the anchors, or else the largest.
    let (mut seen, mut kept) = (FixedBitSet::with_capacity(size.slot_count()), Vec::new());
    let roots = anchors.first().copied().into_iter().chain(size.slots().filter(|_| anchors.is_empty()));
    for root in roots.filter(|root| edges[root.index()].len() > 0) {
        let (mut region, mut stack) = (Vec::new(), Vec::from_iter((!seen.put(root.index())).then_some(root)));
        while let Some(slot) = stack.pop() {
            tick()?;
            region.push(slot);
            stack.extend(
                edges[slot.index()].iter().map(|edge| size.step(slot, edge)).filter(|next| !seen.put(next.index())),
            );
        }
        if region.len() > kept.len() {
            kept = region;
        }
    }
    if let Some(&apart) = anchors.iter().find(|slot| !seen[slot.index()]) {
        return Ok(Err(Obstacle::Separated(size.cell(anchors[0]), size.cell(apart))));
    }
    if kept.is_empty() {
        return Ok(Err(Obstacle::NoRoom));
    }
    let mut track = template.with_unknowns_blank();
    let mut open = FixedBitSet::with_capacity(size.slot_count());
    for slot in kept.into_iter().filter(|&slot| plan.is_free(slot)) {
        tick()?;
        open.insert(slot.index());
        track.swap_tile(slot, Tile::using(edges[slot.index()]).unwrap_or(Tile::BLANK));
    }
    Ok(Ok(Scaffold { track, open }))
}
