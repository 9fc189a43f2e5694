//! The regular constraint at domain strength, on the automaton unrolled into one layer of edges for each variable.
//!
//! Invariant between runs: every live edge lies on a path of live edges from the start to an accepting state. A run
//! drops the edges of removed values, and spreads the loss forward and backward only as far as it goes.
//!
//! Source: Pesant, *A regular language membership constraint for finite sequences of variables* (2004).

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::model::automaton::Automaton;
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::{Cell, Conflict, Store};
use crate::model::variable::{IntVar, Literal};
use itertools::Itertools;

pub(crate) struct Regular {
    layers: Vec<Layer>,
    /// The marked states, or symbols, are those that hold the current stamp.
    marks: Marks,
    /// By layer: whether it lost an edge in this run.
    thinned: Vec<bool>,
    states: usize,
}

struct Layer {
    var: IntVar,
    /// The domain at the start, which edges index.
    symbols: Vec<i64>,
    /// The first `live` are live.
    edges: Vec<Edge>,
    live: Cell,
    /// The number of symbols on live edges; 0 before the first run.
    supported: Cell,
}

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    symbol: u32,
    to: u32,
}

/// A set of small numbers that is emptied in constant time.
struct Marks {
    stamps: Vec<u64>,
    current: u64,
}

impl Marks {
    fn only(&mut self, items: impl Iterator<Item = u32>) {
        self.current += 1;
        items.for_each(|item| self.stamps[item as usize] = self.current);
    }

    fn has(&self, item: u32) -> bool {
        self.stamps[item as usize] == self.current
    }
}

impl Layer {
    fn live_edges(&self, store: &Store) -> &[Edge] {
        &self.edges[..store.read(self.live) as usize]
    }

    /// Drops the live edges that `keep` refuses, and says whether there were any.
    fn retain(&mut self, store: &mut Store, keep: impl Fn(&Edge) -> bool) -> bool {
        let before = store.read(self.live) as usize;
        let mut live = before;
        for at in (0..before).rev() {
            if !keep(&self.edges[at]) {
                live -= 1;
                self.edges.swap(at, live);
            }
        }
        store.write(self.live, live as u64);
        live < before
    }
}

impl Regular {
    /// There is at least one variable, and each domain holds only symbols of the automaton.
    pub fn new(vars: &[IntVar], automaton: &Automaton, store: &mut Store) -> Result<Self, Conflict> {
        let states = automaton.accepting.len();
        let widest = vars.iter().map(|&var| store.size(var) as usize).max().unwrap_or(0);
        let mut marks = Marks { stamps: vec![0; states.max(widest)], current: 0 };
        let mut reached = vec![automaton.start];
        let mut total = size_of_val(&marks.stamps[..]) + 2 * vars.len() * size_of::<Layer>();
        store.make_room(total)?;
        // Forward: the edges that can be reached from the start.
        let mut unrolled = Vec::with_capacity(vars.len());
        for &var in vars {
            let symbols = store.values(var).collect_vec();
            let most_edges = reached.iter().map(|&state| automaton.leaving(state).len()).sum::<usize>();
            total += symbols.capacity() * size_of::<i64>() + most_edges * size_of::<Edge>();
            store.make_room(total)?;
            store.pace(16 * (1 + most_edges) + symbols.len())?;
            let mut edges = Vec::with_capacity(most_edges);
            let steps = reached.iter().flat_map(|&state| automaton.leaving(state));
            edges.extend(steps.filter_map(|step| {
                Some(Edge { from: step.from, symbol: symbols.binary_search(&step.symbol).ok()? as u32, to: step.to })
            }));
            marks.current += 1;
            reached.clear();
            for edge in &edges {
                if std::mem::replace(&mut marks.stamps[edge.to as usize], marks.current) != marks.current {
                    reached.push(edge.to);
                }
            }
            unrolled.push((var, symbols, edges));
        }
        // Backward: of those, the edges that lead to an accepting state.
        marks.only((0..states as u32).filter(|&state| automaton.accepting[state as usize]));
        for (_, _, edges) in unrolled.iter_mut().rev() {
            store.pace(edges.len())?;
            edges.retain(|edge| marks.has(edge.to));
            marks.only(edges.iter().map(|edge| edge.from));
        }
        let layer = |(var, symbols, edges): (_, _, Vec<Edge>)| {
            let live = store.add_cells([edges.len() as u64, 0]);
            Layer { var, symbols, edges, live, supported: live.plus(1) }
        };
        Ok(Self { layers: unrolled.into_iter().map(layer).collect(), marks, thinned: vec![false; vars.len()], states })
    }

    pub fn edge_bytes(&self) -> usize {
        self.layers.iter().map(|layer| layer.edges.capacity() * size_of::<Edge>()).sum()
    }

    /// What an explanation takes for a moment: a table of states and one of symbols for each layer.
    pub fn explaining_bytes(&self) -> usize {
        self.layers.iter().map(|layer| self.states + layer.symbols.len() + 2 * size_of::<Vec<bool>>()).sum()
    }

    /// For each variable, the `[state, symbol, next state]` that lie on some accepted word.
    pub fn transitions(&self) -> impl Iterator<Item = Vec<[i64; 3]>> {
        self.layers.iter().map(|layer| {
            layer
                .edges
                .iter()
                .map(|edge| [edge.from.into(), layer.symbols[edge.symbol as usize], edge.to.into()])
                .collect()
        })
    }
}

impl Filter for Regular {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.layers.iter().for_each(|layer| to(layer.var, Event::Domain));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        let Self { layers, marks, thinned, .. } = self;
        // Forward: drops the edges of removed values, and those from states that are no longer reached.
        let mut spreading = false;
        for at in 0..layers.len() {
            if spreading {
                marks.only(layers[at - 1].live_edges(store).iter().map(|edge| edge.to));
                spreading = layers[at].retain(store, |edge| marks.has(edge.from));
            }
            let layer = &mut layers[at];
            let narrowed = store.size(layer.var) != store.read(layer.supported);
            if narrowed {
                let symbols = (0..).zip(&layer.symbols).filter(|&(_, &symbol)| store.contains(layer.var, symbol));
                marks.only(symbols.map(|(index, _)| index));
                spreading |= layer.retain(store, |edge| marks.has(edge.symbol));
            }
            thinned[at] = spreading || narrowed;
            store.pace(if thinned[at] { layer.live_edges(store).len() } else { 1 })?;
        }
        // Backward: drops the edges into states that no longer lead on.
        for at in (1..layers.len()).rev() {
            if thinned[at] {
                store.pace(layers[at].live_edges(store).len())?;
                marks.only(layers[at].live_edges(store).iter().map(|edge| edge.from));
                thinned[at - 1] |= layers[at - 1].retain(store, |edge| marks.has(edge.to));
            }
        }
        // A value stays only if it is on a live edge.
        for (layer, _) in layers.iter().zip(thinned).filter(|(_, thinned)| **thinned) {
            marks.only(layer.live_edges(store).iter().map(|edge| edge.symbol));
            store.pace(layer.symbols.len() + layer.live_edges(store).len())?;
            let mut supported = 0;
            for (index, &symbol) in (0..).zip(&layer.symbols) {
                if marks.has(index) { supported += 1 } else { store.remove(layer.var, symbol)? }
            }
            store.write(layer.supported, supported);
        }
        // A variable that occurs twice has now lost values in another layer too.
        Ok(Status::Unsettled)
    }

    /// Supposes the removed value, and names the missing values that cut every path.
    fn explain(&self, literal: Option<Literal>, why: &mut Explanation<'_>) {
        let literal = literal.expect("the filter fails only by removing a last value");
        let supposed = |layer: &Layer, edge: &Edge| {
            layer.var != literal.var || layer.symbols[edge.symbol as usize] == literal.value
        };
        let present = |layer: &Layer| layer.symbols.iter().map(|&symbol| why.contains(layer.var, symbol)).collect_vec();
        let present = self.layers.iter().map(present).collect_vec();
        // By layer: the states after it from which present values lead to acceptance.
        let mut finishing = vec![vec![true; self.states]];
        for (layer, present) in self.layers.iter().zip(&present).skip(1).rev() {
            let mut before = vec![false; self.states];
            for edge in layer.edges.iter().filter(|edge| supposed(layer, edge) && present[edge.symbol as usize]) {
                before[edge.from as usize] |= finishing[finishing.len() - 1][edge.to as usize];
            }
            finishing.push(before);
        }
        let mut reached = vec![true; self.states];
        for ((layer, present), finishing) in self.layers.iter().zip(present).zip(finishing.into_iter().rev()) {
            let edges = layer.edges.iter().filter(|edge| reached[edge.from as usize] && supposed(layer, edge));
            let mut blamed = vec![false; present.len()];
            for edge in edges.clone().filter(|edge| finishing[edge.to as usize]) {
                if !std::mem::replace(&mut blamed[edge.symbol as usize], true) {
                    why.add(layer.var.is_not(layer.symbols[edge.symbol as usize]));
                }
            }
            let mut next = vec![false; self.states];
            edges.filter(|edge| !blamed[edge.symbol as usize]).for_each(|edge| next[edge.to as usize] = true);
            reached = next;
        }
    }

    fn cost(&self) -> usize {
        32 + self.layers.iter().map(|layer| layer.edges.len()).sum::<usize>() / 64
    }

    fn bytes(&self) -> usize {
        let symbols = |layer: &Layer| layer.symbols.capacity() * size_of::<i64>();
        self.edge_bytes()
            + size_of_val(&self.marks.stamps[..])
            + size_of_val(&self.layers[..])
            + self.layers.iter().map(symbols).sum::<usize>()
    }
}
