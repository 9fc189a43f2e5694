//! Which filters must run, and in what order.
//!
//! A filter subscribes to kinds of change, and a change queues its subscribers. The cheapest queue is always emptied
//! first, so that a costly filter sees many changes in one run.
//!
//! Invariant: a filter is in at most one queue, once, and a filter that is not busy has nothing to prune.

use crate::engine::filters::filter::{Event, Filter};
use crate::engine::propagation::lists::Lists;
use crate::model::store::trail::{Change, ChangeKind, Conflict, Store};

pub(crate) type FilterId = u32;

/// Each variable has a list of subscribers for each [`ChangeKind`], then one for becoming fixed.
const LISTS_PER_VARIABLE: usize = 4;
const FIXED: usize = 3;
const QUEUES: usize = 3;

pub(crate) struct Agenda {
    subscribers: Lists<FilterId>,
    entries: Vec<Entry>,
    /// Three queues, of cheap, middling and costly filters, interleaved. Each is a ring with room for every filter and
    /// one more, so that waking can write first and decide without a branch whether to keep what it wrote.
    rings: Vec<[FilterId; QUEUES]>,
    heads: [usize; QUEUES],
    tails: [usize; QUEUES],
    /// Entailed filters, each with the level at which it became so.
    retired: Vec<(FilterId, u32)>,
}

#[derive(Clone, Copy)]
struct Entry {
    /// Queued, running or retired: a change need not queue it.
    busy: bool,
    queue: u8,
    cost: u16,
}

/// The lists of a variable in which a subscriber to `event` stands.
fn lists_for(event: Event) -> &'static [usize] {
    use ChangeKind::{Hole, Max, Min};
    match event {
        Event::Min => &[Min as usize],
        Event::Max => &[Max as usize],
        Event::Bounds => &[Min as usize, Max as usize],
        Event::Domain => &[Min as usize, Max as usize, Hole as usize],
        Event::Fixed => &[FIXED],
    }
}

impl Agenda {
    /// The most that an agenda takes for `filter`.
    pub fn bytes_for(filter: &dyn Filter) -> usize {
        let mut subscriptions = 0;
        filter.subscribe(&mut |_, event| subscriptions += lists_for(event).len());
        let queued = 2 * size_of::<[FilterId; QUEUES]>() + 2 * size_of::<(FilterId, u32)>();
        size_of::<Entry>() + queued + subscriptions * size_of::<FilterId>()
    }

    /// With every filter queued.
    pub fn new(filters: &[Box<dyn Filter>], store: &mut Store) -> Result<Self, Conflict> {
        let subscribers = Lists::generated(store.variable_count() * LISTS_PER_VARIABLE, |emit| {
            (0..).zip(filters).try_for_each(|(id, filter)| {
                let mut steps = 1;
                filter.subscribe(&mut |var, event| {
                    lists_for(event).iter().for_each(|list| emit(var.index() * LISTS_PER_VARIABLE + list, id));
                    steps += lists_for(event).len();
                });
                store.pace(steps)
            })
        })?;
        let entry = |cost: u16| Entry { busy: true, queue: u8::from(cost > 1) + u8::from(cost >= 32), cost };
        let entries: Vec<_> =
            filters.iter().map(|filter| entry(filter.cost().try_into().unwrap_or(u16::MAX))).collect();
        let (mut rings, mut tails) = (vec![[0; QUEUES]; (entries.len() + 1).next_power_of_two()], [0; QUEUES]);
        for (id, queue) in (0..).zip(entries.iter().map(|entry| usize::from(entry.queue))) {
            rings[tails[queue]][queue] = id;
            tails[queue] += 1;
        }
        Ok(Self { subscribers, entries, rings, heads: [0; QUEUES], tails, retired: Vec::new() })
    }

    /// Queues the filters that `change` concerns.
    #[inline]
    pub fn notify(&mut self, change: &Change) {
        let first = change.var.index() * LISTS_PER_VARIABLE;
        self.wake(first + change.kind as usize);
        if change.fixes {
            self.wake(first + FIXED);
        }
    }

    #[inline(always)]
    fn wake(&mut self, list: usize) {
        let (entries, rings) = (&mut self.entries[..], &mut self.rings[..]);
        let mask = rings.len() - 1;
        for &id in self.subscribers.get(list) {
            let entry = &mut entries[id as usize];
            let queue = usize::from(entry.queue);
            rings[self.tails[queue] & mask][queue] = id;
            self.tails[queue] = self.tails[queue].wrapping_add(usize::from(!entry.busy));
            entry.busy = true;
        }
    }

    /// The next filter and its cost. It stays busy until it is released.
    #[inline]
    pub fn next(&mut self) -> Option<(FilterId, u64)> {
        let queue = (0..QUEUES).find(|&queue| self.heads[queue] != self.tails[queue])?;
        let id = self.rings[self.heads[queue] & (self.rings.len() - 1)][queue];
        self.heads[queue] = self.heads[queue].wrapping_add(1);
        Some((id, self.entries[id as usize].cost.into()))
    }

    pub fn cost(&self, id: FilterId) -> usize {
        self.entries[id as usize].cost.into()
    }

    #[inline]
    pub fn release(&mut self, id: FilterId) {
        self.entries[id as usize].busy = false;
    }

    /// Keeps a filter from running until the search backtracks above `level`.
    #[inline]
    pub fn retire(&mut self, id: FilterId, level: usize) {
        self.retired.push((id, level as u32));
    }

    pub fn backtrack(&mut self, level: usize) {
        while let Some((id, _)) = self.next() {
            self.release(id);
        }
        while let Some((id, _)) = self.retired.pop_if(|&mut (_, since)| since as usize > level) {
            self.release(id);
        }
    }
}
