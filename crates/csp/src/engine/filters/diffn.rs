//! Keeps rectangles apart, pair by pair.
//!
//! Two rectangles can be apart in four ways: either may come first, along either axis. When the bounds rule out three
//! of these orders the fourth is enforced, and when they rule out all four the filter fails.
//!
//! Invariant: two rectangles that are both marked as settled had nothing to prune at the bounds noted for them. That
//! says nothing of the search's path, so it survives backtracking, and a run looks only at the rectangles that moved.

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::engine::filters::schedule::TaskVars;
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::IntVar;

pub(crate) struct NonOverlap {
    /// By rectangle, then by axis.
    extents: Vec<[Extent; 2]>,
    is_settled: Vec<bool>,
}

/// A rectangle along one axis, with its bounds as they were last noted.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Extent {
    start: IntVar,
    size: IntVar,
    earliest: i64,
    latest: i64,
    least_size: i64,
}

impl Extent {
    fn read(start: IntVar, size: IntVar, store: &Store) -> Self {
        let (earliest, latest) = store.bounds(start);
        Self { start, size, earliest, latest, least_size: store.min(size) }
    }

    fn earliest_end(&self) -> i64 {
        self.earliest + self.least_size
    }
}

/// `first` ends where `second` begins, or sooner.
#[derive(Clone, Copy)]
struct Order<'a> {
    first: &'a Extent,
    second: &'a Extent,
}

impl Order<'_> {
    fn is_possible(self) -> bool {
        self.first.earliest_end() <= self.second.latest
    }

    /// Names the bounds that make it impossible.
    fn blame(self, why: &mut Explanation<'_>) {
        let Self { first, second } = self;
        why.add(first.start.is_at_least(first.earliest));
        why.add(first.size.is_at_least(first.least_size));
        why.add(second.start.is_at_most(first.earliest_end() - 1));
    }

    /// Enforces the order, which must hold for the `reason` given.
    fn enforce(self, store: &mut Store, reason: impl Fn(&mut Explanation<'_>)) -> Result<(), Conflict> {
        let Self { first, second } = self;
        let earliest = first.start.is_at_least(first.earliest);
        let size = first.size.is_at_least(first.least_size);
        let latest = second.start.is_at_most(second.latest);
        let deductions = [
            (second.start.is_at_least(first.earliest_end()), [earliest, size]),
            (first.start.is_at_most(second.latest - first.least_size), [latest, size]),
            (first.size.is_at_most(second.latest - first.earliest), [latest, earliest]),
        ];
        deductions.into_iter().try_for_each(|(bound, premises)| {
            store.enforce_because(bound, |why| {
                why.extend(premises);
                reason(why);
            })
        })
    }
}

fn keep_apart(a: &[Extent; 2], b: &[Extent; 2], store: &mut Store) -> Result<(), Conflict> {
    let pairs = [(&a[0], &b[0]), (&b[0], &a[0]), (&a[1], &b[1]), (&b[1], &a[1])];
    let orders = pairs.map(|(first, second)| Order { first, second });
    let blame_impossible = |why: &mut Explanation<'_>| {
        orders.iter().filter(|order| !order.is_possible()).for_each(|order| order.blame(why));
    };
    let mut possible = orders.iter().filter(|order| order.is_possible());
    match (possible.next(), possible.next()) {
        (None, _) => Err(store.fail_because(blame_impossible)),
        (Some(only), None) => only.enforce(store, blame_impossible),
        _ => Ok(()),
    }
}

impl NonOverlap {
    /// Each rectangle is given as a task along each axis.
    pub fn new(rectangles: &[[TaskVars; 2]], store: &Store) -> Self {
        let extent = |task: TaskVars| Extent::read(task.start, task.duration, store);
        let extents = rectangles.iter().map(|&projections| projections.map(extent)).collect();
        Self { extents, is_settled: vec![false; rectangles.len()] }
    }

    fn note_bounds(&mut self, store: &Store) {
        for (noted, is_settled) in self.extents.iter_mut().zip(&mut self.is_settled) {
            let current = noted.map(|extent| Extent::read(extent.start, extent.size, store));
            *is_settled &= current == *noted;
            *noted = current;
        }
    }
}

impl Filter for NonOverlap {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        for extent in self.extents.iter().flatten() {
            to(extent.start, Event::Bounds);
            to(extent.size, Event::Min);
        }
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        self.note_bounds(store);
        for (at, moved) in self.extents.iter().enumerate() {
            if self.is_settled[at] {
                continue;
            }
            store.pace(self.extents.len())?;
            let changes = store.trail.len();
            for other in self.extents[..at].iter().chain(&self.extents[at + 1..]) {
                keep_apart(moved, other, store)?;
            }
            self.is_settled[at] = store.trail.len() == changes;
        }
        Ok(Status::Unsettled)
    }

    fn cost(&self) -> usize {
        32 + self.extents.len()
    }
}
