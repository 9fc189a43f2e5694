//! Classes of nodes that no run so far has told apart. The first node of a class is its representative.

use crate::engine::sequential::run::Runs;
use crate::model::aig::Lit;
use crate::model::ledger::{Lease, Ledger, Limited, hash_table_bytes};
use rustc_hash::FxHashMap;

#[derive(Debug)]
pub(super) struct Classes {
    /// For each node, the literal of its representative that it seems to equal.
    substitutes: Vec<Lit>,
    /// The nodes that are not representatives, in order.
    members: Vec<Lit>,
    _lease: Lease,
}

impl Classes {
    /// One class, in which each node is the constant that it is in the first lane of `words`.
    pub(super) fn new(words: &[u64], ledger: &Ledger) -> Limited<Self> {
        // A split may make a class of every node, in a table that doubles as it grows.
        let leaders = hash_table_bytes::<((usize, u64), Lit)>(words.len()) * 3 / 2;
        let _lease = ledger.lease(2 * words.len() * size_of::<Lit>() + leaders)?;
        let substitutes = words.iter().map(|word| Lit::FALSE ^ (word & 1 == 1)).collect();
        Ok(Self { substitutes, members: (1..words.len()).map(Lit::of).collect(), _lease })
    }

    pub(super) fn substitute(&self, node: usize) -> Lit {
        self.substitutes[node]
    }

    pub(super) fn into_substitutes(self) -> Vec<Lit> {
        self.substitutes
    }

    pub(super) fn has_members(&self) -> bool {
        !self.members.is_empty()
    }

    /// Takes a node that is no representative out of its class.
    pub(super) fn isolate(&mut self, node: usize) {
        self.substitutes[node] = Lit::of(node);
        self.members.retain(|member| member.node() != node);
    }

    /// The lanes in which some node differs from its substitute.
    pub(super) fn dissenting_lanes(&self, words: &[u64]) -> u64 {
        let difference = |member: &Lit| member.word(words) ^ self.substitutes[member.node()].word(words);
        self.members.iter().fold(0, |lanes, member| lanes | difference(member))
    }

    /// Splits the classes that the live lanes tell apart, and says whether there were any.
    pub(super) fn split(&mut self, runs: &Runs, ledger: &mut Ledger) -> Limited<bool> {
        let mut leaders = FxHashMap::default();
        self.members.retain(|&member| {
            let substitute = &mut self.substitutes[member.node()];
            let difference = (member.word(&runs.words) ^ substitute.word(&runs.words)) & runs.alive;
            if difference != 0 {
                // Those that differ from the representative in the same lanes stay together.
                let is_inverted = substitute.is_inverted();
                let leader = *leaders.entry((substitute.node(), difference)).or_insert(member ^ is_inverted);
                *substitute = leader ^ is_inverted;
            }
            *substitute != member
        });
        ledger.visit(self.members.len() / 2 + 8 * leaders.len())?;
        Ok(!leaders.is_empty())
    }
}
