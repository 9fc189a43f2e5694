//! And-inverter graphs, the form that the engines work on.
//!
//! Node 0 is the constant false, the inputs follow, and every AND comes after its fanins. Constants are folded and
//! equal ANDs shared as the graph is built. Room for ANDs is reserved before they are made, which is where the memory
//! limit applies.

use crate::model::gate::Fold;
use crate::model::graph::Source;
use crate::model::ledger::{Lease, Ledger, Limited, hash_table_bytes};
use crate::model::netlist::Netlist;
use rustc_hash::FxHashMap;
use std::ops::{BitXor, Not, Range};

/// A node, times two, plus one if it is inverted: AIGER's numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Lit(u32);

impl Lit {
    pub(crate) const FALSE: Self = Self(0);
    pub(crate) const TRUE: Self = Self(1);

    pub(crate) fn of(node: usize) -> Self {
        Self((node as u32) << 1)
    }

    pub(crate) fn node(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub(crate) fn is_inverted(self) -> bool {
        self.0 & 1 == 1
    }

    pub(crate) fn code(self) -> u32 {
        self.0
    }

    /// All ones if inverted.
    pub(crate) fn mask(self) -> u64 {
        u64::from(self.is_inverted()).wrapping_neg()
    }

    /// This literal's values, given those of each node.
    pub(crate) fn word(self, words: &[u64]) -> u64 {
        words[self.node()] ^ self.mask()
    }

    /// This literal in another graph, given where each node went.
    pub(crate) fn through(self, map: &[Lit]) -> Self {
        map[self.node()] ^ self.is_inverted()
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        self ^ true
    }
}

impl BitXor<bool> for Lit {
    type Output = Self;

    fn bitxor(self, invert: bool) -> Self {
        Self(self.0 ^ u32::from(invert))
    }
}

/// The ANDs that [`Aig::xor`] makes at most.
pub(crate) const ANDS_PER_XOR: usize = 3;

/// Besides a node's fanins, a mark for its cone and its place in a copy.
const BYTES_PER_NODE: usize = size_of::<[Lit; 2]>() + size_of::<bool>() + size_of::<Lit>();

#[derive(Debug)]
pub(crate) struct Aig {
    input_count: usize,
    fanins: Vec<[Lit; 2]>,
    shared: FxHashMap<[Lit; 2], Lit>,
    /// How many ANDs the tables and the lease have room for.
    room: usize,
    lease: Lease,
}

fn bytes_of_ands(count: usize) -> usize {
    count.saturating_mul(BYTES_PER_NODE).saturating_add(hash_table_bytes::<([Lit; 2], Lit)>(count))
}

/// The most ANDs that a netlist's gates can become.
fn ands_needed(netlist: &Netlist) -> usize {
    let ands = |(_, source)| match source {
        Source::Gate(gate, pins) => {
            (netlist.graph.pins(pins).len() - 1) * if gate.fold() == Fold::Xor { ANDS_PER_XOR } else { 1 }
        }
        _ => 0,
    };
    netlist.logic().map(ands).sum()
}

impl Aig {
    pub(crate) fn new(input_count: usize, ledger: &Ledger) -> Limited<Self> {
        let lease = ledger.lease((input_count + 1) * BYTES_PER_NODE + bytes_of_ands(0))?;
        let fanins = vec![[Lit::FALSE; 2]; input_count + 1];
        Ok(Self { input_count, fanins, shared: FxHashMap::default(), room: 0, lease })
    }

    /// A graph whose inputs are the netlist's inputs and then its latches, and the literal of each net.
    pub(crate) fn of(netlist: &Netlist, ledger: &mut Ledger) -> Limited<(Self, Vec<Lit>)> {
        let mut aig = Self::new(netlist.latch_range().end, ledger)?;
        let lits = aig.add_netlist(netlist, aig.inputs(), ledger)?;
        Ok((aig, lits))
    }

    /// The same graph, with the same room.
    pub(crate) fn try_clone(&self, ledger: &mut Ledger) -> Limited<Self> {
        let mut copy = Self::new(self.input_count, ledger)?;
        ledger.visit(self.len())?;
        copy.lease.grow(bytes_of_ands(self.room))?;
        copy.fanins.reserve_exact(self.room);
        copy.fanins.extend(&self.fanins[self.ands()]);
        Ok(Self { shared: self.shared.clone(), room: self.room, ..copy })
    }

    /// Makes room for `more` ANDs.
    pub(crate) fn reserve(&mut self, more: usize) -> Limited<()> {
        let count = self.ands().len();
        if count + more > self.room {
            let more = more.max(count / 4);
            // The old tables and the new exist side by side for a moment.
            self.lease.grow(bytes_of_ands(count + more))?;
            self.fanins.reserve_exact(more);
            self.shared.reserve(more);
            self.lease.shrink(bytes_of_ands(self.room));
            self.room = count + more;
        }
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.fanins.len()
    }

    pub(crate) fn input_count(&self) -> usize {
        self.input_count
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = Lit> + use<> {
        (1..=self.input_count).map(Lit::of)
    }

    pub(crate) fn ands(&self) -> Range<usize> {
        self.input_count + 1..self.len()
    }

    pub(crate) fn is_and(&self, node: usize) -> bool {
        node > self.input_count
    }

    /// The smaller literal comes first.
    pub(crate) fn fanins(&self, node: usize) -> [Lit; 2] {
        self.fanins[node]
    }

    /// Structural hashing: an AND that exists is returned, not made again. Room must have been reserved.
    pub(crate) fn and(&mut self, a: Lit, b: Lit) -> Lit {
        let pair @ [low, high] = [a.min(b), a.max(b)];
        if low == Lit::FALSE || low == !high {
            Lit::FALSE
        } else if low == Lit::TRUE || low == high {
            high
        } else {
            *self.shared.entry(pair).or_insert_with(|| {
                debug_assert!(self.fanins.len() <= self.input_count + self.room, "no room was reserved");
                self.fanins.push(pair);
                Lit::of(self.fanins.len() - 1)
            })
        }
    }

    pub(crate) fn or(&mut self, a: Lit, b: Lit) -> Lit {
        !self.and(!a, !b)
    }

    pub(crate) fn xor(&mut self, a: Lit, b: Lit) -> Lit {
        let (both, either) = (self.and(a, b), self.or(a, b));
        self.and(!both, either)
    }

    pub(crate) fn any(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        lits.into_iter().fold(Lit::FALSE, |any, lit| self.or(any, lit))
    }

    /// The AND of any number of literals. It reserves its own room.
    pub(crate) fn all(&mut self, lits: impl IntoIterator<Item = Lit>, ledger: &mut Ledger) -> Limited<Lit> {
        lits.into_iter().try_fold(Lit::TRUE, |all, lit| {
            ledger.visit(1)?;
            self.reserve(1)?;
            Ok(self.and(all, lit))
        })
    }

    /// Adds a netlist's gates, given a literal for each input and latch, and returns one for each net.
    pub(crate) fn add_netlist(
        &mut self,
        netlist: &Netlist,
        inputs: impl Iterator<Item = Lit>,
        ledger: &mut Ledger,
    ) -> Limited<Vec<Lit>> {
        ledger.poll()?;
        self.reserve(ands_needed(netlist))?;
        self.lease.grow(netlist.graph.len() * size_of::<Lit>())?;
        let mut lits = Vec::with_capacity(netlist.graph.len());
        lits.extend(inputs);
        for (_, source) in netlist.logic() {
            let lit = match source {
                Source::Gate(gate, pins) => {
                    ledger.visit(netlist.graph.pins(pins).len())?;
                    let inputs = netlist.graph.pins(pins).iter().map(|net| lits[net.index()]);
                    let folded = match gate.fold() {
                        Fold::And => !self.any(inputs.map(Lit::not)),
                        Fold::Or => self.any(inputs),
                        Fold::Xor => inputs.fold(Lit::FALSE, |sum, lit| self.xor(sum, lit)),
                    };
                    folded ^ gate.inverts()
                }
                constant => Lit::FALSE ^ matches!(constant, Source::Constant(true)),
            };
            lits.push(lit);
        }
        Ok(lits)
    }

    /// Simulates 64 vectors. `words` has a word for each node, and those of the inputs are given.
    pub(crate) fn simulate(&self, words: &mut [u64]) {
        for node in self.ands() {
            let [a, b] = self.fanins[node];
            words[node] = a.word(words) & b.word(words);
        }
    }

    /// For each node, whether a root depends on it.
    pub(crate) fn cone(&self, roots: &[Lit]) -> Vec<bool> {
        let mut used = vec![false; self.len()];
        roots.iter().for_each(|root| used[root.node()] = true);
        for node in self.ands().rev() {
            if used[node] {
                self.fanins[node].iter().for_each(|fanin| used[fanin.node()] = true);
            }
        }
        used
    }

    /// An empty graph with the same inputs and room for `ands`, and the start of a map from this graph's nodes to its
    /// literals.
    pub(crate) fn start_copy(&self, ands: usize, ledger: &Ledger) -> Limited<(Self, Vec<Lit>)> {
        let mut copy = Self::new(self.input_count, ledger)?;
        copy.reserve(ands)?;
        let mut map = Vec::with_capacity(self.len());
        map.extend((0..=self.input_count).map(Lit::of));
        Ok((copy, map))
    }

    /// Adds the AND of `node` in another graph, whose fanins `map` has.
    pub(crate) fn copy_and(&mut self, from: &Self, node: usize, map: &[Lit]) -> Lit {
        let [a, b] = from.fanins[node];
        self.and(a.through(map), b.through(map))
    }

    /// The graph without the ANDs that no root needs. The roots are renumbered to match.
    pub(crate) fn trimmed(&self, roots: &mut [Lit], ledger: &mut Ledger) -> Limited<Self> {
        let used = self.cone(roots);
        let (mut trimmed, mut map) = self.start_copy(self.ands().filter(|&node| used[node]).count(), ledger)?;
        for node in self.ands() {
            ledger.visit(2)?;
            map.push(if used[node] { trimmed.copy_and(self, node, &map) } else { Lit::FALSE });
        }
        roots.iter_mut().for_each(|root| *root = root.through(&map));
        Ok(trimmed)
    }
}

impl Netlist {
    /// The literals of the outputs, given those of all nets.
    pub(crate) fn output_lits(&self, lits: &[Lit]) -> Vec<Lit> {
        self.interface.outputs.iter().map(|port| lits[port.net.index()]).collect()
    }

    /// The circuit as a graph with no unused AND, and the literals of its [`sinks`](Self::sinks).
    pub(crate) fn trimmed_aig(&self, ledger: &mut Ledger) -> Limited<(Aig, Vec<Lit>)> {
        let (aig, lits) = Aig::of(self, ledger)?;
        let mut roots: Vec<_> = self.sinks().map(|net| lits[net.index()]).collect();
        Ok((aig.trimmed(&mut roots, ledger)?, roots))
    }
}
