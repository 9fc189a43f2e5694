//! Straight-line programs. Cells run depth first from the roots, and a slot is reused once its last reader has run,
//! so the working set is the circuit's width and not its size.

use crate::engine::simd::block::Block;
use crate::engine::simd::kernel::{self, Op, Slot};
use crate::engine::simd::mapping::{self, Cell};
use crate::model::aig::{Aig, Lit};
use crate::model::ledger::{Lease, Ledger, Limited};

/// What scheduling holds for each node and root: its cell, readers and place, its turn, its operation, and the stack.
const SCHEDULING_BYTES: usize = 128;
/// The operations that run between two charges to the budget.
const OPS_PER_BATCH: usize = 1 << 16;

/// Where a node's value is, and whether it is held inverted.
#[derive(Clone, Copy, Debug)]
struct Place {
    slot: Slot,
    inverted: bool,
}

/// Slot 0 holds the constant, and the AIG's inputs follow; none of these is ever overwritten.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    ops: Vec<Op>,
    roots: Vec<Place>,
    input_count: usize,
    slot_count: usize,
}

/// The cells that the roots need, each after its operands.
fn schedule(cells: &[Option<Cell>], roots: &[Lit], ledger: &mut Ledger) -> Limited<Vec<(usize, Cell)>> {
    let mut seen = vec![false; cells.len()];
    let mut order = Vec::with_capacity(cells.len());
    let mut pending: Vec<_> = roots.iter().rev().map(|root| (root.node(), false)).collect();
    while let Some((node, ready)) = pending.pop() {
        ledger.visit(1)?;
        let Some(cell) = cells[node] else { continue };
        if ready {
            order.push((node, cell));
        } else if !std::mem::replace(&mut seen[node], true) {
            pending.push((node, true));
            pending.extend(cell.operands().iter().map(|lit| (lit.node(), false)));
        }
    }
    Ok(order)
}

impl Program {
    pub(crate) fn new(aig: &Aig, roots: &[Lit], ledger: &mut Ledger) -> Limited<Self> {
        let cells = mapping::cover(aig, roots, ledger)?;
        let _tables = ledger.lease((aig.len() + roots.len()) * SCHEDULING_BYTES)?;
        let mut readers = mapping::readers(&cells, roots);
        let mut places: Vec<_> =
            (0..aig.len() as u32).map(|node| Place { slot: Slot(node), inverted: false }).collect();
        let place_of = |places: &[Place], lit: Lit| {
            let place = places[lit.node()];
            Place { inverted: place.inverted ^ lit.is_inverted(), ..place }
        };
        let order = schedule(&cells, roots, ledger)?;
        let (mut ops, mut free, mut slot_count) = (Vec::with_capacity(order.len()), Vec::new(), aig.input_count() + 1);
        for (node, cell) in order {
            ledger.visit(1)?;
            let operands = cell.operands.map(|lit| place_of(&places, lit));
            for lit in cell.operands() {
                readers[lit.node()] -= 1;
                if readers[lit.node()] == 0 && aig.is_and(lit.node()) {
                    free.push(places[lit.node()].slot);
                }
            }
            // The kernel loads its operands before it stores, so the result may take the slot of one.
            let result = free.pop().unwrap_or_else(|| {
                slot_count += 1;
                Slot(slot_count as u32 - 1)
            });
            // An XOR ignores the masks of its operands, so their inversions move to its result.
            let odd = operands[..cell.kind.arity()].iter().fold(false, |odd, place| odd ^ place.inverted);
            places[node] = Place { slot: result, inverted: cell.inverted ^ (cell.kind.is_linear() && odd) };
            let masks = operands.map(|place| -i8::from(place.inverted));
            ops.push(Op { kind: cell.kind, masks, operands: operands.map(|place| place.slot), result });
        }
        let roots = roots.iter().map(|&root| place_of(&places, root)).collect();
        Ok(Self { ops, roots, input_count: aig.input_count(), slot_count })
    }

    /// The memory for this program and one run of it, with a copy of its roots' values.
    pub(crate) fn lease(&self, ledger: &Ledger) -> Limited<Lease> {
        ledger.lease(size_of_val(&self.ops[..]) + (self.slot_count + self.roots.len()) * size_of::<Block>())
    }

    /// The bytes of a working set.
    pub(crate) fn memory(&self) -> usize {
        self.slot_count.saturating_mul(size_of::<Block>())
    }

    /// A working set in which every input is 0.
    pub(crate) fn slots(&self) -> Vec<Block> {
        vec![Block::ZERO; self.slot_count]
    }

    #[inline(always)]
    pub(crate) fn inputs<'a>(&self, slots: &'a mut [Block]) -> &'a mut [Block] {
        &mut slots[1..=self.input_count]
    }

    pub(crate) fn run(&self, slots: &mut [Block]) {
        kernel::execute_wide(&self.ops, slots);
    }

    /// [`run`](Self::run), at a step for every 64 operations, inputs and roots.
    pub(crate) fn run_within(&self, slots: &mut [Block], ledger: &mut Ledger) -> Limited<()> {
        ledger.spend(1)?;
        ledger.visit(self.input_count + self.roots.len())?;
        self.ops.chunks(OPS_PER_BATCH).try_for_each(|ops| {
            ledger.visit(ops.len())?;
            kernel::execute_wide(ops, slots);
            Ok(())
        })
    }

    #[inline(always)]
    pub(crate) fn root(&self, slots: &[Block], index: usize) -> Block {
        let place = self.roots[index];
        slots[place.slot.0 as usize] ^ Block::filled(place.inverted)
    }

    pub(crate) fn roots(&self, slots: &[Block]) -> Vec<Block> {
        (0..self.roots.len()).map(|index| self.root(slots, index)).collect()
    }

    /// The input vector in one lane.
    pub(crate) fn vector(&self, slots: &[Block], lane: usize) -> Vec<bool> {
        slots[1..=self.input_count].iter().map(|input| input.lane(lane)).collect()
    }
}
