//! Singles, locked candidates and a few guesses on one puzzle, with a lane for each digit.
//!
//! The sixteen lanes of the main kernel idle until a lone puzzle branches widely, and most puzzles never do. Here a
//! word holds a digit's places in a *band* of three rows, so the nine digits are narrowed side by side. In octal, a word
//! has three figures for each row and one for each *triad*, the three cells that a row shares with a box.
//!
//! Every function on vectors is inlined, so that it is compiled for the caller's instruction set.

use crate::sudoku::model::grid::Grid;
use crate::sudoku::model::sets::Digits;
use fearless_simd::prelude::*;
use fearless_simd::{Level, u32x16};

const DIGITS: usize = 9;
const BAND_CELLS: usize = 27;

const BAND: u32 = 0o777_777_777;
const FIRST_COLUMN: u32 = 0o001_001_001;
const LAST_COLUMN: u32 = 0o400_400_400;
const FIRST_OF_TRIADS: u32 = 0o111_111_111;

/// Each lane's number. Those past the nine digits stay empty.
const LANE_NUMBERS: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const DIGIT_LANES: u64 = (1 << DIGITS) - 1;

/// A guess decides more where more cells have two candidates. So a puzzle is allowed a guess for each such cell that it
/// starts with beyond the first few, up to a limit, and is then left to the main kernel.
const PAIRS_WITHOUT_A_GUESS: usize = 2;
const MOST_GUESSES: usize = 12;

/// By digit, its places in one band.
type Band<S> = u32x16<S>;

/// How far a quick attempt gets.
pub enum Inferred {
    /// This is proved to be the only solution.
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
        || search(bands_of(simd, domains)),
    )
}

/// Runs a step of the kernel, which in a debug build gets a stack frame of its own.
///
/// Without optimisation every inlined temporary keeps a slot, and one frame for the whole kernel takes over a megabyte.
#[inline(always)]
fn in_own_frame<S: Simd, T>(simd: S, step: impl FnOnce() -> T) -> T {
    #[cfg(debug_assertions)]
    return simd.vectorize(step);
    #[cfg(not(debug_assertions))]
    {
        let _ = simd;
        step()
    }
}

/// Depth-first search on cells with two candidates, which gives up unless it soon proves one solution.
#[inline(always)]
fn search<S: Simd>(mut bands: [Band<S>; 3]) -> Inferred {
    let (mut root, mut solution) = (bands, None);
    let (mut untried, mut depth) = ([bands; MOST_GUESSES], 0);
    let (mut guesses, mut allowed) = (0, 0);
    loop {
        match settle(&mut bands) {
            Standing::Open { pairs } => {
                let counts = pairs.map(u32::count_ones);
                let count = counts.iter().sum::<u32>() as usize;
                if guesses == 0 {
                    (root, allowed) = (bands, count.saturating_sub(PAIRS_WITHOUT_A_GUESS).min(MOST_GUESSES));
                }
                if guesses == allowed || count == 0 {
                    break;
                }
                let band = (0..3).max_by_key(|&band| counts[band]).unwrap_or(0);
                untried[depth] = bands;
                [bands[band], untried[depth][band]] = split(bands[band], 1 << pairs[band].trailing_zeros());
                (depth, guesses) = (depth + 1, guesses + 1);
                continue;
            }
            Standing::Filled if solution.is_some() => break,
            Standing::Filled => solution = Some(grid_of(&bands)),
            Standing::Failed => {}
        }
        if depth > 0 {
            depth -= 1;
            bands = untried[depth];
        } else if let Some(solution) = solution {
            return Inferred::Solved(solution);
        } else {
            break;
        }
    }
    Inferred::Open(domains_of(&root))
}

/// The band with either candidate of a cell that has two.
#[inline(always)]
fn split<S: Simd>(band: Band<S>, cell: u32) -> [Band<S>; 2] {
    let lowest_digit = (!empty_lanes(band & cell)).trailing_zeros();
    let is_lowest = Band::from_slice(band.simd, &LANE_NUMBERS).simd_eq(lowest_digit);
    [is_lowest.select(band, band & !cell), is_lowest.select(band & !cell, band)]
}

/// What is known once inference is at rest.
enum Standing {
    Failed,
    Filled,
    Open {
        /// By band, the cells with two candidates.
        pairs: [u32; 3],
    },
}

/// Narrows until nothing follows.
///
/// A digit that then has any place in each band has one in each row, column and box. So if each cell has one candidate,
/// the grid is a solution.
#[inline(always)]
fn settle<S: Simd>(bands: &mut [Band<S>; 3]) -> Standing {
    let [mut top, mut middle, mut bottom] = *bands;
    loop {
        // Each band is given the others as they were, so that the processor can overlap the three.
        let next = [narrow(top, middle, bottom), narrow(middle, bottom, top), narrow(bottom, top, middle)];
        let changed = (next[0] ^ top) | (next[1] ^ middle) | (next[2] ^ bottom);
        [top, middle, bottom] = next;
        if empty_lanes(top.min(middle).min(bottom)) & DIGIT_LANES != 0 {
            return Standing::Failed;
        } else if changed.simd_eq(0).all_true() {
            break;
        }
    }
    *bands = [top, middle, bottom];
    let (mut pairs, mut is_filled) = ([0; 3], true);
    for (band, pairs) in bands.iter().zip(&mut pairs) {
        let (mut once, mut twice, mut thrice) = (0, 0, 0);
        for &places in &band.as_slice()[..DIGITS] {
            (once, twice, thrice) = (once | places, twice | (once & places), thrice | (twice & places));
        }
        if once != BAND {
            return Standing::Failed;
        }
        *pairs = twice & !thrice;
        is_filled &= twice == 0;
    }
    if is_filled { Standing::Filled } else { Standing::Open { pairs } }
}

/// Narrows one band, given the two others.
#[inline(always)]
fn narrow<S: Simd>(band: Band<S>, second: Band<S>, third: Band<S>) -> Band<S> {
    let simd = band.simd;
    let band = band
        & in_own_frame(
            simd,
            #[inline(always)]
            || allowed_columns(second, third),
        );
    let band = band
        & in_own_frame(
            simd,
            #[inline(always)]
            || allowed_triads(band),
        );
    let band = in_own_frame(
        simd,
        #[inline(always)]
        || with_hidden_singles(band),
    );
    in_own_frame(
        simd,
        #[inline(always)]
        || with_naked_singles(band),
    )
}

#[inline(always)]
fn with_hidden_singles<S: Simd>(band: Band<S>) -> Band<S> {
    let hidden = alone_in_row(band);
    (band & !Tally::of(hidden).once) | hidden
}

#[inline(always)]
fn with_naked_singles<S: Simd>(band: Band<S>) -> Band<S> {
    let naked = band & !Tally::of(band).twice;
    naked | (band & !rows_with(naked))
}

/// In every lane, the cells that at least one digit has, and those that at least two have.
#[derive(Clone, Copy)]
struct Tally<S: Simd> {
    once: Band<S>,
    twice: Band<S>,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    fn of(band: Band<S>) -> Self {
        let own = Self { once: band, twice: Band::splat(band.simd, 0) };
        own.with_lane_ahead::<8>().with_lane_ahead::<4>().with_lane_ahead::<2>().with_lane_ahead::<1>()
    }

    #[inline(always)]
    fn with_lane_ahead<const BY: usize>(self) -> Self {
        let (once, twice) = (self.once.slide::<BY>(self.once), self.twice.slide::<BY>(self.twice));
        Self { once: self.once | once, twice: self.twice | twice | (self.once & once) }
    }
}

/// A bit for each lane that has no place.
#[inline(always)]
fn empty_lanes<S: Simd>(band: Band<S>) -> u64 {
    band.simd_eq(0).to_bitmask()
}

/// A digit can lie in a triad only if the other two rows can take it in the other two boxes.
#[inline(always)]
fn allowed_triads<S: Simd>(places: Band<S>) -> Band<S> {
    let triads = (places | (places >> 1) | (places >> 2)) & FIRST_OF_TRIADS;
    let near = next_box(triads);
    let far = next_box(near);
    let allowed = next_row((near & next_row(far)) | (far & next_row(near)));
    (allowed << 3) - allowed
}

/// A digit can lie in a column only if the other two bands can take it in the other two columns of the stack.
#[inline(always)]
fn allowed_columns<S: Simd>(second: Band<S>, third: Band<S>) -> Band<S> {
    let (second, third) = (columns_of(second), columns_of(third));
    let allowed = next_column((second & next_column(third)) | (third & next_column(second)));
    allowed | (allowed << 9) | (allowed << 18)
}

#[inline(always)]
fn columns_of<S: Simd>(places: Band<S>) -> Band<S> {
    (places | (places >> 9) | (places >> 18)) & 0o777
}

/// Gives each row what the next has, and the last what the first has.
#[inline(always)]
fn next_row<S: Simd>(bits: Band<S>) -> Band<S> {
    ((bits >> 9) | (bits << 18)) & BAND
}

/// The same for the boxes of a band.
#[inline(always)]
fn next_box<S: Simd>(bits: Band<S>) -> Band<S> {
    ((bits >> 3) & 0o077_077_077) | ((bits << 6) & 0o700_700_700)
}

/// The same for the columns of each stack.
#[inline(always)]
fn next_column<S: Simd>(columns: Band<S>) -> Band<S> {
    ((columns >> 1) & 0o333) | ((columns << 2) & 0o444)
}

/// The whole of each row that has a bit.
#[inline(always)]
fn rows_with<S: Simd>(bits: Band<S>) -> Band<S> {
    // The addition carries into the last column from any of the eight before it.
    let before_last = BAND & !LAST_COLUMN;
    let flags = (((bits & before_last) + before_last) | bits) & LAST_COLUMN;
    (flags << 1) - (flags >> 8)
}

/// The hidden singles of the rows. Those of boxes and columns become such once triads and columns are narrowed.
#[inline(always)]
fn alone_in_row<S: Simd>(places: Band<S>) -> Band<S> {
    // The subtraction clears the lowest bit of each row. It borrows only from an empty row, when nothing matters.
    places & !rows_with(places & (places - FIRST_COLUMN))
}

#[inline(always)]
fn bands_of<S: Simd>(simd: S, domains: &[Digits; 81]) -> [Band<S>; 3] {
    let lanes = Band::from_slice(simd, &LANE_NUMBERS);
    let mut bands = [Band::splat(simd, 0); 3];
    for (band, cells) in bands.iter_mut().zip(domains.as_chunks::<BAND_CELLS>().0) {
        for digits in cells.iter().rev() {
            *band = (*band << 1) | ((Band::splat(simd, u32::from(digits.0)) >> lanes) & 1);
        }
    }
    bands
}

/// The bands are filled, so each digit has three places in each.
#[inline(always)]
fn grid_of<S: Simd>(bands: &[Band<S>; 3]) -> Grid {
    let mut values = [0; 81];
    for (band, cells) in bands.iter().zip(values.as_chunks_mut::<BAND_CELLS>().0) {
        for (index, mut places) in band.as_slice()[..DIGITS].iter().copied().enumerate() {
            for _ in 0..3 {
                cells[places.trailing_zeros() as usize] = index as u8 + 1;
                places &= places - 1;
            }
        }
    }
    Grid(values)
}

#[inline(always)]
fn domains_of<S: Simd>(bands: &[Band<S>; 3]) -> [Digits; 81] {
    let mut domains = [Digits::NONE; 81];
    for (&band, cells) in bands.iter().zip(domains.as_chunks_mut::<BAND_CELLS>().0) {
        for (at, digits) in cells.iter_mut().enumerate() {
            digits.0 = !empty_lanes(band & (1u32 << at)) as u16;
        }
    }
    domains
}
