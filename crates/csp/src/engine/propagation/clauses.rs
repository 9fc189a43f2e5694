//! Clauses, both the model's and learned ones, with two watched literals each.
//!
//! A clause can prune only when all its literals but one are false, so it is visited only when one of two watched
//! literals becomes false.
//!
//! Invariant after propagation: a clause is satisfied, or neither of its first two literals is false. Backtracking
//! keeps that, so watches are never undone.
//!
//! Source: Moskewicz, Madigan, Zhao, Zhang and Malik, *Chaff: engineering an efficient SAT solver* (2001).

use crate::engine::propagation::atoms::{Atoms, Code};
#[cfg(feature = "parallel")]
use crate::engine::propagation::outbox::Outbox;
use crate::model::memory::growing_bytes;
use crate::model::store::domains::Domains;
use crate::model::store::history::Reason;
use crate::model::store::trail::{Change, Conflict, Store};
use crate::model::variable::Literal;
use itertools::Itertools;
use std::cmp::Reverse;

/// In the arena a clause is its length, its glue, whether it was used of late, then its literals.
const HEADER: usize = 3;
/// The glue of a clause that may never be dropped.
pub(crate) const PERMANENT: u32 = 0;
/// Learned clauses over so few decision levels are kept too.
const TIGHT_GLUE: u32 = 2;
/// A watcher's clause, where the blocker is all the rest of it.
const BINARY: u32 = u32::MAX;
/// The elementary steps of numbering a literal.
const INTERNING_STEPS: usize = 16;
/// For each code: the shortest list of watchers, and its atom's activity.
const BYTES_PER_CODE: usize = 48;

#[derive(Default)]
pub(crate) struct Clauses {
    pub atoms: Atoms,
    arena: Vec<u32>,
    /// By code: the clauses to visit when it becomes false.
    watchers: Vec<Vec<Watcher>>,
    watcher_count: usize,
    /// How many clauses [`Clauses::reduce`] could drop.
    pub disposable: usize,
    /// While the search is in a subproblem.
    checkpoint: Option<Checkpoint>,
    /// In a portfolio. It is offered the learned clauses that are kept for good.
    #[cfg(feature = "parallel")]
    pub outbox: Option<Outbox>,
}

/// Where the clauses and atoms of a subproblem begin.
#[derive(Clone, Copy)]
struct Checkpoint {
    arena: usize,
    codes: usize,
    watchers: usize,
}

#[derive(Clone, Copy)]
struct Watcher {
    /// Another literal of the clause; if it is true, the clause need not be read.
    blocker: Code,
    clause: u32,
}

impl Clauses {
    pub fn intern(&mut self, literal: Literal) -> Code {
        let code = self.atoms.intern(literal);
        self.watchers.resize_with(self.atoms.code_count(), Vec::new);
        code
    }

    /// Adds a permanent clause at level 0.
    pub fn add(&mut self, literals: impl IntoIterator<Item = Literal>, store: &mut Store) -> Result<(), Conflict> {
        let mut open = Vec::new();
        for literal in literals.into_iter().filter(|&literal| !store.is_false(literal)) {
            if store.is_true(literal) {
                return Ok(());
            }
            open.push(store.as_bound(literal));
        }
        open.sort_unstable();
        open.dedup();
        match open[..] {
            [] => Err(Conflict),
            _ if open.len() > 1 => {
                for &literal in &open {
                    self.intern(literal);
                    store.set_clause_bytes(self.bytes());
                    store.make_room(0)?;
                    store.pace(INTERNING_STEPS)?;
                }
                self.learn(&open, PERMANENT);
                Ok(())
            }
            _ => store.enforce(open[0]),
        }
    }

    /// Adds a clause that watches its first two literals, and returns the reason that it is for the first.
    pub fn learn(&mut self, literals: &[Literal], glue: u32) -> Reason {
        #[cfg(feature = "parallel")]
        if let Some(outbox) = &mut self.outbox
            && self.checkpoint.is_none()
            && (PERMANENT + 1..=TIGHT_GLUE).contains(&glue)
        {
            outbox.offer(literals);
        }
        let codes = literals.iter().map(|&literal| self.intern(literal)).collect_vec();
        self.attach(&codes, glue, true)
    }

    fn attach(&mut self, codes: &[Code], glue: u32, used: bool) -> Reason {
        let &[first, second, ..] = codes else { return Reason::Decision };
        codes.iter().for_each(|&code| self.atoms.note_use(code));
        let is_lasting = self.checkpoint.is_none();
        let clause = if codes.len() == 2 && is_lasting { BINARY } else { self.arena.len() as u32 };
        self.watchers[first.0 as usize].push(Watcher { blocker: second, clause });
        self.watchers[second.0 as usize].push(Watcher { blocker: first, clause });
        self.watcher_count += 2;
        if clause == BINARY {
            return Reason::Binary((!second).0);
        }
        self.arena.extend([codes.len() as u32, glue, used.into()].into_iter().chain(codes.iter().map(|code| code.0)));
        self.disposable += usize::from(glue > TIGHT_GLUE && is_lasting);
        Reason::Clause(clause)
    }

    fn codes(arena: &[u32], clause: usize) -> impl Iterator<Item = Code> {
        arena[clause + HEADER..][..arena[clause] as usize].iter().map(|&code| Code(code))
    }

    pub fn length(&self, clause: u32) -> usize {
        self.arena[clause as usize] as usize
    }

    /// The true literals that made a clause enforce its first. Asking counts as a use.
    pub fn premises(&mut self, clause: u32) -> impl Iterator<Item = Literal> {
        self.arena[clause as usize + 2] = 1;
        Self::codes(&self.arena, clause as usize).skip(1).map(|code| self.atoms.literal(!code))
    }

    /// Draws the consequences of one change, and returns the number of clauses visited.
    #[inline]
    pub fn propagate(&mut self, change: Change, store: &mut Store) -> Result<usize, Conflict> {
        let Self { atoms, arena, watchers, .. } = self;
        let mut visited = 0;
        atoms.falsified(change, |code| {
            let count = watchers[code.0 as usize].len();
            visited += count;
            if count == 0 { Ok(()) } else { visit(code, atoms, arena, watchers, store) }
        })?;
        Ok(visited)
    }

    /// At level 0, after propagation: drops the worse half of the disposable clauses, and those that are satisfied.
    pub fn reduce(&mut self, domains: &Domains) {
        let rank = |&clause: &usize| {
            let [length, glue, used] = [0, 1, 2].map(|field| self.arena[clause + field]);
            (glue > TIGHT_GLUE, used == 0, glue, length, Reverse(clause))
        };
        let mut clauses = Self::starts(&self.arena, 0).sorted_by_cached_key(rank).collect_vec();
        clauses.truncate(clauses.len() - self.disposable / 2);
        self.keep_only(clauses, domains);
    }

    /// As [`reduce`](Self::reduce), but drops every learned clause of more than two literals.
    pub fn forget(&mut self, domains: &Domains) {
        if self.disposable > 0 {
            let permanent = Self::starts(&self.arena, 0).filter(|&clause| self.arena[clause + 1] == PERMANENT);
            self.keep_only(permanent.collect(), domains);
        }
    }

    fn keep_only(&mut self, clauses: Vec<usize>, domains: &Domains) {
        let old = std::mem::take(&mut self.arena);
        self.watchers.iter_mut().for_each(|list| list.retain(|watcher| watcher.clause == BINARY));
        self.watcher_count = self.watchers.iter().map(Vec::len).sum();
        self.atoms.clear_uses();
        self.watchers.iter().flatten().for_each(|watcher| self.atoms.note_use(watcher.blocker));
        self.disposable = 0;
        for clause in clauses {
            if !Self::codes(&old, clause).any(|code| self.atoms.is_true(code, domains)) {
                let open = Self::codes(&old, clause).filter(|&code| !self.atoms.is_false(code, domains));
                self.attach(&open.collect_vec(), old[clause + 1], false);
            }
        }
    }

    /// The clauses and atoms that are added from here on last only until [`roll_back`](Self::roll_back).
    pub fn set_checkpoint(&mut self) {
        let codes = self.atoms.code_count();
        self.checkpoint = Some(Checkpoint { arena: self.arena.len(), codes, watchers: self.watcher_count });
    }

    /// At level 0: drops all that was added since the checkpoint.
    pub fn roll_back(&mut self) {
        let Some(Checkpoint { arena, codes, watchers }) = self.checkpoint.take() else { return };
        let watched = Self::starts(&self.arena, arena).flat_map(|clause| Self::codes(&self.arena, clause).take(2));
        for code in watched.sorted_unstable().dedup() {
            self.watchers[code.0 as usize].retain(|watcher| watcher.clause == BINARY || watcher.clause < arena as u32);
        }
        self.arena.truncate(arena);
        self.atoms.truncate(codes);
        self.watchers.truncate(codes);
        self.watcher_count = watchers;
    }

    /// The places of the clauses from `first` on.
    fn starts(arena: &[u32], first: usize) -> impl Iterator<Item = usize> {
        let next = |&clause: &usize| Some(clause + HEADER + *arena.get(clause)? as usize);
        std::iter::successors(Some(first), next).take_while(|&clause| clause < arena.len())
    }

    pub fn bytes(&self) -> usize {
        self.atoms.bytes()
            + growing_bytes(&self.arena)
            + growing_bytes(&self.watchers)
            + 2 * self.watcher_count * size_of::<Watcher>()
            + self.watchers.len() * BYTES_PER_CODE
    }
}

/// Finds other literals to watch for the clauses that watch `falsified`, or enforces their last.
fn visit(
    falsified: Code,
    atoms: &Atoms,
    arena: &mut [u32],
    watchers: &mut [Vec<Watcher>],
    store: &mut Store,
) -> Result<(), Conflict> {
    let mut list = std::mem::take(&mut watchers[falsified.0 as usize]);
    let mut result = Ok(());
    let mut at = 0;
    while let Some(&Watcher { blocker, clause }) = list.get(at).filter(|_| result.is_ok()) {
        at += 1;
        if atoms.is_true(blocker, store) {
            continue;
        }
        if clause == BINARY {
            store.reason = Reason::Binary((!falsified).0);
            result = store.enforce(atoms.literal(blocker));
            continue;
        }
        let length = arena[clause as usize] as usize;
        let codes = &mut arena[clause as usize + HEADER..][..length];
        // One of the first two is `falsified`, so this is the other, without a branch.
        let other = Code(codes[0] ^ codes[1] ^ falsified.0);
        list[at - 1].blocker = other;
        if other != blocker && atoms.is_true(other, store) {
            continue;
        }
        (codes[0], codes[1]) = (other.0, falsified.0);
        if let Some(found) = (2..length).find(|&place| !atoms.is_false(Code(codes[place]), store)) {
            codes.swap(1, found);
            at -= 1;
            watchers[codes[1] as usize].push(list.swap_remove(at));
        } else {
            store.reason = Reason::Clause(clause);
            result = store.enforce(atoms.literal(other));
        }
    }
    watchers[falsified.0 as usize] = list;
    result
}
