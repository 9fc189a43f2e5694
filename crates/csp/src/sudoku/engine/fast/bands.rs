//! Singles and locked candidates on one puzzle, with a lane for each digit.
//!
//! The sixteen lanes of the main kernel idle until a lone puzzle branches, and most puzzles never do. Here a word holds
//! a digit's places in a *band* of three rows, so the nine digits are narrowed side by side. In octal, a word has three
//! figures for each row and one for each *triad*, the three cells that a row shares with a box.
//!
//! The loops over lanes have no branches and every function is inlined, so that the compiler makes vectors of them.

use crate::sudoku::model::grid::Grid;
use crate::sudoku::model::sets::Digits;
use fearless_simd::{Level, Simd};

/// Nine digits, and empty lanes to fill the vectors.
const LANES: usize = 16;
const DIGITS: usize = 9;
const BAND_CELLS: usize = 27;

const BAND: u32 = 0o777_777_777;
const FIRST_COLUMN: u32 = 0o001_001_001;
const LAST_COLUMN: u32 = 0o400_400_400;
const FIRST_OF_TRIADS: u32 = 0o111_111_111;

/// By digit, its places in one band.
type Band = [u32; LANES];

/// How far inference gets.
pub enum Inferred {
    Solved(Grid),
    /// What is left for a search, which may have no solution.
    Open([Digits; 81]),
}

pub fn infer(domains: &[Digits; 81]) -> Inferred {
    fearless_simd::dispatch!(Level::new(), simd => infer_with(simd, domains))
}

fn infer_with(simd: impl Simd, domains: &[Digits; 81]) -> Inferred {
    simd.vectorize(
        #[inline(always)]
        || settle(domains),
    )
}

#[inline(always)]
fn settle(domains: &[Digits; 81]) -> Inferred {
    let mut bands = [[0; LANES]; 3];
    for (band, cells) in bands.iter_mut().zip(domains.as_chunks::<BAND_CELLS>().0) {
        for digits in cells.iter().rev() {
            for (digit, places) in band.iter_mut().enumerate() {
                *places = (*places << 1) | ((u32::from(digits.0) >> digit) & 1);
            }
        }
    }
    let [top, middle, bottom] = &mut bands;
    while narrow(top, middle, bottom) | narrow(middle, bottom, top) | narrow(bottom, top, middle) {}
    if bands.iter().all(is_filled) { Inferred::Solved(grid_of(&bands)) } else { Inferred::Open(domains_of(&bands)) }
}

/// Narrows one band, given the two others. Says whether it changed.
#[inline(always)]
fn narrow(band: &mut Band, second: &Band, third: &Band) -> bool {
    let before = *band;
    let mut taken = 0;
    for ((places, &second), &third) in band.iter_mut().zip(second).zip(third) {
        *places &= allowed_columns(second, third);
        *places &= allowed_triads(*places);
        taken |= alone_in_row(*places);
    }
    for places in band.iter_mut() {
        *places &= !taken | alone_in_row(*places);
    }
    let contested = contested(band);
    let mut changed = 0;
    for (places, before) in band.iter_mut().zip(before) {
        let naked = *places & !contested;
        *places &= naked | !rows_with(naked);
        changed |= *places ^ before;
    }
    changed != 0
}

/// The cells with two candidates or more.
#[inline(always)]
fn contested(band: &Band) -> u32 {
    let (mut once, mut twice) = (0, 0);
    for &places in &band[..DIGITS] {
        twice |= once & places;
        once |= places;
    }
    twice
}

/// A digit can lie in a triad only if the other two rows can take it in the other two boxes.
#[inline(always)]
fn allowed_triads(places: u32) -> u32 {
    let triads = (places | (places >> 1) | (places >> 2)) & FIRST_OF_TRIADS;
    let near = next_box(triads);
    let far = next_box(near);
    let allowed = next_row((near & next_row(far)) | (far & next_row(near)));
    (allowed << 3).wrapping_sub(allowed)
}

/// A digit can lie in a column only if the other two bands can take it in the other two columns of the stack.
#[inline(always)]
fn allowed_columns(second: u32, third: u32) -> u32 {
    let (second, third) = (columns_of(second), columns_of(third));
    let allowed = next_column((second & next_column(third)) | (third & next_column(second)));
    allowed | (allowed << 9) | (allowed << 18)
}

#[inline(always)]
fn columns_of(places: u32) -> u32 {
    (places | (places >> 9) | (places >> 18)) & 0o777
}

/// Gives each row what the next has, and the last what the first has.
#[inline(always)]
fn next_row(bits: u32) -> u32 {
    ((bits >> 9) | (bits << 18)) & BAND
}

/// The same for the boxes of a band.
#[inline(always)]
fn next_box(bits: u32) -> u32 {
    ((bits >> 3) & 0o077_077_077) | ((bits << 6) & 0o700_700_700)
}

/// The same for the columns of each stack.
#[inline(always)]
fn next_column(columns: u32) -> u32 {
    ((columns >> 1) & 0o333) | ((columns << 2) & 0o444)
}

/// The whole of each row that has a bit.
#[inline(always)]
fn rows_with(bits: u32) -> u32 {
    // The addition carries into the last column from any of the eight before it.
    let before_last = BAND & !LAST_COLUMN;
    let flags = ((bits & before_last).wrapping_add(before_last) | bits) & LAST_COLUMN;
    (flags << 1).wrapping_sub(flags >> 8)
}

/// The hidden singles of the rows. Those of boxes and columns become such once triads and columns are narrowed.
#[inline(always)]
fn alone_in_row(places: u32) -> u32 {
    // The subtraction clears the lowest bit of each row. It borrows only from an empty row, when nothing matters.
    places & !rows_with(places & places.wrapping_sub(FIRST_COLUMN))
}

/// Once inference is at rest, a digit with three places in each band has one in each row, column and box.
fn is_filled(band: &Band) -> bool {
    contested(band) == 0 && band[..DIGITS].iter().all(|places| places.count_ones() == 3)
}

fn grid_of(bands: &[Band; 3]) -> Grid {
    let mut grid = Grid::default();
    for (band, cells) in bands.iter().zip(grid.0.as_chunks_mut::<BAND_CELLS>().0) {
        for (digit, mut places) in (1..=9).zip(band.iter().copied()) {
            for _ in 0..3 {
                cells[places.trailing_zeros() as usize] = digit;
                places &= places - 1;
            }
        }
    }
    grid
}

#[inline(always)]
fn domains_of(bands: &[Band; 3]) -> [Digits; 81] {
    let mut domains = [Digits::NONE; 81];
    for (band, cells) in bands.iter().zip(domains.as_chunks_mut::<BAND_CELLS>().0) {
        for &places in band[..DIGITS].iter().rev() {
            for (at, digits) in cells.iter_mut().enumerate() {
                digits.0 = (digits.0 << 1) | ((places >> at) & 1) as u16;
            }
        }
    }
    domains
}
