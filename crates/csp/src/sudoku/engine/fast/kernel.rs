//! Inference on sixteen search states at once, one in each lane of a vector.
//!
//! A vector holds one cell's candidates in all sixteen states, so the geometry of the grid is only the choice of
//! vectors, and no step branches or shuffles. A *triad* is the three cells that a line shares with a box.
//!
//! Inference only ever removes candidates that no solution has, so a lane with an empty cell, or with a digit that has
//! no place in a box, has failed. Every function is inlined, so that it is compiled for the caller's instruction set.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

pub const LANES: usize = 16;
/// All nine digits.
const ALL: u16 = 0x1ff;
/// Passes over the grid between two looks at the lanes.
const SWEEPS: usize = 3;

/// By cell and then by lane, the candidates as bits.
#[repr(align(64))]
pub struct Board(pub [[u16; LANES]; 81]);

/// What a round of inference says of each lane.
pub struct Report {
    /// A bit for each lane that has no solution.
    pub failed: u16,
    /// A bit for each lane in which inference has come to rest.
    pub settled: u16,
    /// The cell to branch on, or a number past 80 if every cell is decided.
    pub choice: [u16; LANES],
}

/// By box, the digits possible in each of its three triads.
type Triads<S> = [[u16x16<S>; 3]; 9];

/// `[f(0), f(1), f(2)]`, written out. A closure might not be inlined, and would then lose the instruction set.
macro_rules! three {
    (|$at:ident| $value:expr) => {
        [
            {
                let $at = 0;
                $value
            },
            {
                let $at = 1;
                $value
            },
            {
                let $at = 2;
                $value
            },
        ]
    };
}

#[inline(always)]
fn cell_of(block: usize, row: usize, column: usize) -> usize {
    (block / 3 * 3 + row) * 9 + block % 3 * 3 + column
}

/// The digits in at least one of the three.
#[inline(always)]
fn any<S: Simd>([a, b, c]: [u16x16<S>; 3]) -> u16x16<S> {
    a | b | c
}

/// The digits in at least two of the three.
#[inline(always)]
fn several<S: Simd>([a, b, c]: [u16x16<S>; 3]) -> u16x16<S> {
    (a & b) | ((a | b) & c)
}

#[inline(always)]
fn sum<S: Simd>([a, b, c]: [u16x16<S>; 3]) -> u16x16<S> {
    a + b + c
}

/// All ones where `bits` is zero.
#[inline(always)]
fn none<S: Simd>(bits: u16x16<S>) -> u16x16<S> {
    let zero = u16x16::splat(bits.simd, 0);
    bits.simd_eq(zero).select(!zero, zero)
}

/// A digit can lie in a triad only if the other two boxes of the band can take it in the other two lines.
#[inline(always)]
fn supported<S: Simd>(a: [u16x16<S>; 3], b: [u16x16<S>; 3]) -> [u16x16<S>; 3] {
    three!(|at| (a[(at + 1) % 3] & b[(at + 2) % 3]) | (a[(at + 2) % 3] & b[(at + 1) % 3]))
}

/// Narrows every lane by singles and locked candidates, box by box, `SWEEPS` times over.
#[inline(always)]
pub fn round<S: Simd>(simd: S, board: &mut Board) -> Report {
    let zero = u16x16::splat(simd, 0);
    let (mut across, mut down): (Triads<S>, Triads<S>) = ([[zero; 3]; 9], [[zero; 3]; 9]);
    for block in 0..9 {
        let cells = three!(|r| three!(|c| u16x16::from_slice(simd, &board.0[cell_of(block, r, c)])));
        across[block] = three!(|r| any(cells[r]));
        down[block] = three!(|c| any(three!(|r| cells[r][c])));
    }
    // `least` falls to zero if a cell is empty, and `present` loses a digit that has no place in some box.
    let (mut changed, mut least, mut present) = (zero, !zero, !zero);
    for _ in 0..SWEEPS {
        changed = zero;
        // Each box follows one in another band and another stack, so the processor can overlap the two.
        for block in [0, 4, 8, 1, 5, 6, 2, 3, 7] {
            let (band, stack) = (block / 3 * 3, block % 3);
            let in_row = supported(across[band + (stack + 1) % 3], across[band + (stack + 2) % 3]);
            let in_column = supported(down[(block + 3) % 9], down[(block + 6) % 9]);
            let before = three!(|r| three!(|c| u16x16::from_slice(simd, &board.0[cell_of(block, r, c)])));
            let cells = singles(three!(|r| three!(|c| before[r][c] & in_row[r] & in_column[c])));
            across[block] = three!(|r| any(cells[r]));
            down[block] = three!(|c| any(three!(|r| cells[r][c])));
            present &= any(across[block]);
            for r in 0..3 {
                for c in 0..3 {
                    changed |= before[r][c] ^ cells[r][c];
                    least = least.min(cells[r][c]);
                    cells[r][c].store_slice(&mut board.0[cell_of(block, r, c)]);
                }
            }
        }
    }
    let failed = !lanes_without(none(least) | (present ^ ALL));
    let settled = lanes_without(changed) & !failed;
    Report { failed, settled, choice: if settled == 0 { [0; LANES] } else { choose(simd, board) } }
}

/// A bit for each lane in which `bits` is zero.
#[inline(always)]
fn lanes_without<S: Simd>(bits: u16x16<S>) -> u16 {
    bits.simd_eq(u16x16::splat(bits.simd, 0)).to_bitmask() as u16
}

/// Naked and then hidden singles within a box. The lines' singles follow from these and from the triads.
#[inline(always)]
fn singles<S: Simd>(cells: [[u16x16<S>; 3]; 3]) -> [[u16x16<S>; 3]; 3] {
    // Clearing its lowest bit leaves nothing of a cell with one candidate.
    let naked = three!(|r| three!(|c| cells[r][c] & none(cells[r][c] & (cells[r][c] - 1))));
    let taken = any(three!(|r| any(naked[r])));
    let cells = three!(|r| three!(|c| (cells[r][c] & !taken) | naked[r][c]));
    let repeated = several(three!(|r| any(cells[r]))) | several(three!(|c| any(three!(|r| cells[r][c]))));
    three!(|r| three!(|c| {
        let hidden = cells[r][c] & !repeated;
        hidden | (cells[r][c] & none(hidden))
    }))
}

/// The undecided cell with the fewest candidates, and among those the one whose houses hold the most.
#[inline(always)]
fn choose<S: Simd>(simd: S, board: &Board) -> [u16; LANES] {
    let zero = u16x16::splat(simd, 0);
    // By cell, its candidates beyond the first.
    let mut spare = [zero; 81];
    for (spare, cell) in spare.iter_mut().zip(&board.0) {
        *spare = u16x16::from_slice(simd, cell).count_ones() - 1;
    }
    let (mut rows, mut columns, mut blocks) = ([zero; 9], [zero; 9], [zero; 9]);
    for at in 0..9 {
        rows[at] = sum(three!(|a| sum(three!(|b| spare[at * 9 + a * 3 + b]))));
        columns[at] = sum(three!(|a| sum(three!(|b| spare[at + (a * 3 + b) * 9]))));
        blocks[at] = sum(three!(|r| sum(three!(|c| spare[cell_of(at, r, c)]))));
    }
    // A key is 2 bits for the size, 7 for the emptiness of the houses and 7 for the cell. The least wins.
    let mut best = !zero;
    for row in 0..9 {
        for column in 0..9 {
            let cell = row * 9 + column;
            let crowd = rows[row] + columns[column] + blocks[row / 3 * 3 + column / 3];
            let size = (spare[cell] - 1).min(zero + 3);
            let key = (size << 14) | ((zero + 127).saturating_sub(crowd) << 7) | cell as u16;
            best = best.min(key | none(spare[cell]));
        }
    }
    (best & 127).into()
}
