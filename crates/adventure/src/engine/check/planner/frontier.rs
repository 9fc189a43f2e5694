//! The turns that the planner has yet to follow, in several queues that are served in rotation.
//!
//! One queue is misled by one kind of world, and another by another, so they take turns (Richter and Westphal, "The LAMA
//! planner", 2010). One picks at random among the estimates, which gets the search out of a dead end that the
//! relaxation cannot see (Xie, Müller, Holte and Imai, "Type-based exploration with multiple search queues", 2014).

use crate::engine::check::planner::novelty::Width;
use crate::engine::check::store::Link;
use search_support::random::Rng;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::Cycle;
use std::slice::Iter;

/// How a turn looks before it is followed.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    /// The lower the better.
    pub rank: u32,
    /// How many different things have been done on the way.
    pub progress: u32,
    pub width: Width,
    pub is_helpful: bool,
}

/// A position in the list of turns. Among equals, the earliest comes first.
type Ticket = u32;

type Queue = BinaryHeap<Reverse<(u32, Ticket)>>;

/// An order in which turns are followed.
#[derive(Clone, Copy)]
pub(super) enum Order {
    /// Helpful turns, by rank.
    Helpful,
    /// Novel turns, by width and then by rank.
    Novel,
    /// Novel turns, by width and then by progress.
    Advanced,
    /// All turns, by rank.
    Ranked,
    /// Any turn of a rank that is picked at random.
    Random,
}

pub(super) struct Frontier {
    /// A turn is taken out of this list by the first queue that comes to it.
    links: Vec<Option<Link>>,
    /// One for each order but the last.
    queues: [Queue; 4],
    by_rank: Vec<Vec<Ticket>>,
    rotation: Cycle<Iter<'static, Order>>,
    rng: Rng,
}

impl Frontier {
    /// The rotation must include [`Order::Ranked`].
    pub fn new(rotation: &'static [Order], seed: u64) -> Self {
        let (queues, rotation) = (Default::default(), rotation.iter().cycle());
        Self { links: Vec::new(), queues, by_rank: Vec::new(), rotation, rng: Rng::new(seed) }
    }

    pub fn bytes(&self) -> usize {
        self.links.len() * (size_of::<Link>() + 32)
    }

    pub fn push(&mut self, link: Link, Prospect { rank, progress, width, is_helpful }: Prospect) {
        let ticket = self.links.len() as Ticket;
        self.links.push(Some(link));
        // A key has the width in its top two bits, then progress if that counts, then the rank, then what breaks ties.
        let key = rank.min(0xffff) << 2 | u32::from(!is_helpful) << 1 | self.rng.below(2) as u32;
        let mut enqueue = |order: Order, key: u32| self.queues[order as usize].push(Reverse((key, ticket)));
        enqueue(Order::Ranked, key);
        if is_helpful {
            enqueue(Order::Helpful, u32::from(width == Width::Greater) << 30 | key);
        }
        if width != Width::Greater {
            enqueue(Order::Novel, (width as u32) << 30 | key);
            enqueue(Order::Advanced, (width as u32) << 30 | 0xfff_u32.saturating_sub(progress) << 18 | key);
        }
        if self.by_rank.len() <= rank as usize {
            self.by_rank.resize_with(rank as usize + 1, Vec::new);
        }
        self.by_rank[rank as usize].push(ticket);
    }

    pub fn pop(&mut self) -> Option<Link> {
        while !self.queues[Order::Ranked as usize].is_empty() {
            let order = *self.rotation.next()?;
            while let Some(ticket) = self.next_ticket(order) {
                if let Some(link) = self.links[ticket as usize].take() {
                    return Some(link);
                }
            }
        }
        None
    }

    fn next_ticket(&mut self, order: Order) -> Option<Ticket> {
        if let Some(queue) = self.queues.get_mut(order as usize) {
            return queue.pop().map(|Reverse((_, ticket))| ticket);
        }
        let ranks = self.by_rank.iter().filter(|peers| !peers.is_empty()).count();
        let peers = self.by_rank.iter_mut().filter(|peers| !peers.is_empty()).nth(self.rng.index(ranks.max(1)))?;
        Some(peers.swap_remove(self.rng.index(peers.len())))
    }
}
