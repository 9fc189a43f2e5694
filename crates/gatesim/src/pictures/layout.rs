//! Places a circuit in columns, inputs on the left and outputs on the right.
//!
//! A net that skips a column passes through it as an item of its own, so wires never cross a symbol. Feedback is not
//! routed: a latch is drawn among the outputs, and its value starts again among the inputs under the same name.

use crate::model::gate::Gate;
use crate::model::graph::{NetId, Source};
use crate::model::netlist::Netlist;
use itertools::Itertools;

/// The distance between two pins, which is also the grid that all heights are on.
pub(super) const PITCH: i32 = 10;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Symbol {
    /// An input, a constant or the value of a latch.
    Start(String),
    Gate(Gate),
    Wire,
    Output(String),
    Latch(String),
}

#[derive(Debug)]
pub(super) struct Item {
    pub symbol: Symbol,
    /// The items of the column before that its pins read, from the top.
    pub reads: Vec<usize>,
    /// The height of its middle.
    pub y: i32,
}

impl Item {
    pub(super) fn half_height(&self) -> i32 {
        match self.symbol {
            Symbol::Wire => 0,
            Symbol::Start(_) | Symbol::Output(_) => PITCH / 2,
            _ => (self.reads.len() as i32 / 2).max(1) * PITCH + PITCH / 2,
        }
    }

    /// An even number of pins leaves the middle free.
    pub(super) fn pin_y(&self, pin: usize) -> i32 {
        let offset = pin as i32 - self.reads.len() as i32 / 2;
        self.y + PITCH * (offset + i32::from(offset >= 0 && self.reads.len().is_multiple_of(2)))
    }
}

/// The columns, while they are being filled.
struct Grid {
    columns: Vec<Vec<Item>>,
    /// For each net, its own column.
    levels: Vec<usize>,
    /// For each net placed so far, its row in its own column and in those after it.
    rows: Vec<Vec<usize>>,
}

impl Grid {
    /// Adds an item that reads `nets`, and returns its row.
    fn place(&mut self, column: usize, symbol: Symbol, nets: &[NetId]) -> usize {
        let reads = nets.iter().map(|&net| self.extend_to(column - 1, net)).collect();
        self.columns[column].push(Item { symbol, reads, y: 0 });
        self.columns[column].len() - 1
    }

    /// Carries a net as far as this column, and returns its row there.
    fn extend_to(&mut self, column: usize, net: NetId) -> usize {
        let (rows, level) = (&mut self.rows[net.index()], self.levels[net.index()]);
        while level + rows.len() <= column {
            let passed = &mut self.columns[level + rows.len()];
            passed.push(Item { symbol: Symbol::Wire, reads: vec![rows[rows.len() - 1]], y: 0 });
            rows.push(passed.len() - 1);
        }
        rows[column - level]
    }
}

pub(super) fn columns(netlist: &Netlist) -> Vec<Vec<Item>> {
    let levels = netlist.levels();
    let last = levels.iter().max().map_or(1, |deepest| deepest + 1);
    let mut grid = Grid { columns: (0..=last).map(|_| Vec::new()).collect(), levels, rows: Vec::new() };
    let label = |net: NetId| {
        netlist.graph.name(net).map_or_else(|| format!("q{}", net.index() - netlist.input_count()), String::from)
    };
    for (net, source) in netlist.graph.iter() {
        let symbol = match source {
            Source::Gate(gate, _) => Symbol::Gate(gate),
            Source::Constant(value) => Symbol::Start(u8::from(value).to_string()),
            _ => Symbol::Start(label(net)),
        };
        let column = grid.levels[net.index()];
        let row = grid.place(column, symbol, netlist.graph.fanins(net));
        grid.rows.push(vec![row]);
    }
    for port in &netlist.interface.outputs {
        grid.place(last, Symbol::Output(port.name.to_string()), &[port.net]);
    }
    for latch in netlist.latches() {
        grid.place(last, Symbol::Latch(label(latch.net)), &[latch.next]);
    }

    let mut columns = grid.columns;
    for (row, item) in columns[0].iter_mut().enumerate() {
        item.y = 4 * PITCH * row as i32;
    }
    for column in 1..=last {
        let (before, after) = columns.split_at_mut(column);
        arrange(&mut after[0], &before[column - 1]);
    }
    columns
}

/// Neighbouring items that touch, and so move as one.
#[derive(Clone, Copy)]
struct Pool {
    /// The sum of the shifts that they would each like.
    total: i32,
    count: i32,
}

impl Pool {
    fn shift(self) -> i32 {
        self.total / self.count
    }
}

/// Puts each item as near to the middle of what it reads as its neighbours allow: the barycentre heuristic gives the
/// order, and pooling adjacent violators the heights.
fn arrange(items: &mut [Item], before: &[Item]) {
    for item in items.iter_mut() {
        item.reads.sort_by_key(|&read| before[read].y);
        item.y = item.reads.iter().map(|&read| before[read].y).sum::<i32>() / item.reads.len() as i32;
    }
    let order = (0..items.len()).sorted_by_key(|&index| items[index].y).collect_vec();
    // Each item's height if all were packed from 0. Runs that would overlap are pooled, and share one shift from that.
    let mut packed = vec![0];
    for (&upper, &lower) in order.iter().tuple_windows() {
        let gap = (items[upper].half_height() + items[lower].half_height() + PITCH + PITCH / 2) / PITCH * PITCH;
        packed.push(packed[packed.len() - 1] + gap);
    }
    let mut pools: Vec<Pool> = Vec::new();
    for (&index, packed) in order.iter().zip(&packed) {
        let mut pool = Pool { total: items[index].y - packed, count: 1 };
        while let Some(above) = pools.pop_if(|above| above.shift() > pool.shift()) {
            pool = Pool { total: pool.total + above.total, count: pool.count + above.count };
        }
        pools.push(pool);
    }
    let shifts = pools.iter().flat_map(|&pool| (0..pool.count).map(move |_| pool.shift().div_euclid(PITCH) * PITCH));
    for ((&index, packed), shift) in order.iter().zip(packed).zip(shifts) {
        items[index].y = packed + shift;
    }
}
