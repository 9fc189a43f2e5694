//! Covers an AIG with as few of the kernel's operations as it can, so that a full adder takes two however it is drawn.

use crate::engine::simd::kernel::Kind;
use crate::model::aig::{Aig, Lit};
use crate::model::cuts::{Cut, Cuts, Truth, VARIABLES};
use crate::model::ledger::{Ledger, Limited};
use itertools::iproduct;
use std::sync::LazyLock;

/// How to compute one node: `kind` of the operands, inverted if `inverted`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub kind: Kind,
    pub operands: [Lit; 3],
    pub inverted: bool,
}

impl Cell {
    pub(crate) fn operands(&self) -> &[Lit] {
        &self.operands[..self.kind.arity()]
    }

    fn matching(cut: &Cut) -> Option<Self> {
        let cell = CELLS[usize::from(cut.truth)]?;
        Some(Self {
            operands: cell.operands.map(|lit| Lit::of(cut.nodes[lit.node()] as usize) ^ lit.is_inverted()),
            ..cell
        })
    }
}

/// The cheapest cell for each function, with a cut's leaves numbered as nodes 0 to 2.
static CELLS: LazyLock<[Option<Cell>; 256]> = LazyLock::new(|| {
    let mut cells = [None; 256];
    let lits = || (0..6).map(|code| Lit::of(code / 2) ^ (code % 2 == 1));
    for (kind, a, b, c, inverted) in iproduct!(Kind::ALL, lits(), lits(), lits(), [false, true]) {
        let [x, y, z] = [a, b, c].map(|lit| VARIABLES[lit.node()] ^ lit.mask() as Truth);
        let truth = if inverted { !kind.apply(x, y, z) } else { kind.apply(x, y, z) };
        cells[usize::from(truth)].get_or_insert(Cell { kind, operands: [a, b, c], inverted });
    }
    cells
});

/// A cell for each AND node, chosen by area flow: a node's cost is shared among its readers. The second pass knows
/// better than the first who those are.
pub(crate) fn cover(aig: &Aig, roots: &[Lit], ledger: &mut Ledger) -> Limited<Vec<Option<Cell>>> {
    let _tables = ledger.lease(aig.len() * (size_of::<Option<Cell>>() + size_of::<u32>() + size_of::<f64>()))?;
    let cuts = Cuts::new(aig, ledger)?;
    let mut cells = vec![None; aig.len()];
    for node in aig.ands() {
        ledger.visit(1)?;
        cells[node] = Cell::matching(&cuts.of(node)[0]);
    }
    for _ in 0..2 {
        let readers = readers(&cells, roots);
        let mut flow = vec![0.0; aig.len()];
        for node in aig.ands() {
            ledger.visit(cuts.of(node).len())?;
            let with_cost = |cell: Cell| {
                // A load for each operand, the operation, and a store.
                let own = (cell.kind.arity() + 2) as f64;
                (own + cell.operands().iter().map(|lit| flow[lit.node()]).sum::<f64>(), cell)
            };
            let best =
                cuts.of(node).iter().filter_map(Cell::matching).map(with_cost).min_by(|(a, _), (b, _)| a.total_cmp(b));
            if let Some((cost, cell)) = best {
                (flow[node], cells[node]) = (cost / f64::from(readers[node].max(1)), Some(cell));
            }
        }
    }
    Ok(cells)
}

/// How often each node is read by a root, or by a cell that the roots need.
pub(crate) fn readers(cells: &[Option<Cell>], roots: &[Lit]) -> Vec<u32> {
    let mut readers = vec![0; cells.len()];
    roots.iter().for_each(|root| readers[root.node()] += 1);
    for (node, cell) in cells.iter().enumerate().rev() {
        if let Some(cell) = cell.filter(|_| readers[node] > 0) {
            cell.operands().iter().for_each(|lit| readers[lit.node()] += 1);
        }
    }
    readers
}
