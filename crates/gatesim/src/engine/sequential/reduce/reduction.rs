//! A smaller system, with the evidence that it runs in step with the one that it came from.

use crate::engine::sequential::system::{Latch, System};
use crate::engine::sequential::unrolling::VISITS_PER_COPY;
use crate::model::aig::{Aig, Lit};
use crate::model::ledger::{Lease, Ledger, Limited};

/// Equalities between nodes that hold in every reachable state, whatever the inputs.
#[derive(Debug, Default)]
pub(crate) struct Equalities {
    /// For each node, a literal of an earlier node that it equals, or else itself. It is empty if nothing is claimed.
    pub substitutes: Vec<Lit>,
    /// They hold in this many first cycles, and after any this many allowed cycles in which they hold.
    pub depth: usize,
}

#[derive(Debug)]
pub(crate) struct Reduction {
    pub system: System,
    /// For each of its latches, the literal of the earlier system that always has the same value.
    pub origins: Vec<Lit>,
    /// About the earlier system.
    pub equalities: Equalities,
    _lease: Lease,
}

impl Reduction {
    /// The system with each node replaced by its substitute.
    pub(super) fn merge(system: &System, equalities: Equalities, ledger: &mut Ledger) -> Limited<Self> {
        let (mut aig, mut map) = system.aig.start_copy(system.aig.ands().len(), ledger)?;
        for (node, &substitute) in equalities.substitutes.iter().enumerate() {
            ledger.visit(VISITS_PER_COPY)?;
            let lit = if substitute != Lit::of(node) {
                substitute.through(&map)
            } else if system.aig.is_and(node) {
                aig.copy_and(&system.aig, node, &map)
            } else {
                substitute
            };
            match map.get_mut(node) {
                Some(leaf) => *leaf = lit,
                None => map.push(lit),
            }
        }
        let latches = system.latches.iter().map(|&latch| Latch { next: latch.next.through(&map), ..latch }).collect();
        let merged = System { aig, latches, allowed: system.allowed.through(&map), bad: system.bad.through(&map) };
        let origins: Vec<_> = system.latch_lits().collect();
        Self::of_cone(&merged, &origins, equalities, ledger)
    }

    /// The cone of influence: the part of `whole` that decides, in any number of cycles, whether a run fails.
    pub(super) fn of_cone(
        whole: &System,
        origins: &[Lit],
        equalities: Equalities,
        ledger: &mut Ledger,
    ) -> Limited<Self> {
        let tables = equalities.substitutes.len() * size_of::<Lit>();
        let _lease = ledger.lease(tables + origins.len() * (size_of::<Lit>() + size_of::<Latch>()))?;
        let used = cone_of_influence(whole, ledger)?;
        let kept: Vec<Lit> = whole.latch_lits().filter(|latch| used[latch.node()]).collect();
        let mut aig = Aig::new(whole.input_count() + kept.len(), ledger)?;
        aig.reserve(whole.aig.ands().filter(|&node| used[node]).count())?;

        let mut map: Vec<Lit> = (0..whole.first_latch()).map(Lit::of).collect();
        map.resize(whole.aig.len(), Lit::FALSE);
        for (latch, node) in kept.iter().zip(whole.first_latch()..) {
            map[latch.node()] = Lit::of(node);
        }
        for node in whole.aig.ands().filter(|&node| used[node]) {
            ledger.visit(VISITS_PER_COPY)?;
            map[node] = aig.copy_and(&whole.aig, node, &map);
        }

        let latches = kept.iter().map(|&lit| Latch { next: whole.next(lit).through(&map), ..whole.latch(lit) });
        let (allowed, bad) = (whole.allowed.through(&map), whole.bad.through(&map));
        let system = System { aig, latches: latches.collect(), allowed, bad };
        let origins = kept.iter().map(|latch| origins[latch.node() - whole.first_latch()]).collect();
        Ok(Self { system, origins, equalities, _lease })
    }
}

/// For each node, whether it is in the cone.
fn cone_of_influence(system: &System, ledger: &mut Ledger) -> Limited<Vec<bool>> {
    let (mut used, mut pending) = (vec![false; system.aig.len()], vec![system.allowed, system.bad]);
    while let Some(lit) = pending.pop() {
        ledger.visit(1)?;
        if std::mem::replace(&mut used[lit.node()], true) {
            continue;
        }
        if system.aig.is_and(lit.node()) {
            pending.extend(system.aig.fanins(lit.node()));
        } else if lit.node() >= system.first_latch() {
            pending.push(system.next(lit));
        }
    }
    Ok(used)
}

/// A system and its reductions, each made from the one before. Stage 0 is the system itself.
#[derive(Debug)]
pub(crate) struct Chain {
    pub original: System,
    pub reductions: Vec<Reduction>,
}

impl Chain {
    pub(crate) fn last_stage(&self) -> usize {
        self.reductions.len()
    }

    pub(crate) fn system(&self, stage: usize) -> &System {
        stage.checked_sub(1).map_or(&self.original, |index| &self.reductions[index].system)
    }

    pub(crate) fn last(&self) -> &System {
        self.system(self.last_stage())
    }
}
