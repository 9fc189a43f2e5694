//! Depth-first search on the kernel's lanes.
//!
//! Each lane works through a job with a stack of its own. When no job is left to start, idle lanes take branches from
//! the others' stacks, so a lone puzzle is searched sixteen branches at a time. The number of lanes is the same on
//! every processor, and so is every result.

use super::kernel::{self, Board, LANES, Report};
use crate::sudoku::model::grid::Grid;
use crate::sudoku::model::sets::Digits;
use fearless_simd::{Level, Simd};
use search_support::StopReason;
use search_support::meter::Meter;

/// The solutions that were found for one job.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub count: u64,
    /// The first two; blank where there are fewer.
    pub first: [Grid; 2],
}

impl Tally {
    pub fn solutions(&self) -> impl Iterator<Item = &Grid> {
        self.first.iter().take(self.count.min(2) as usize)
    }
}

pub struct Lanes {
    level: Level,
    board: Board,
    /// The job that each lane's state and stack belong to.
    jobs: [usize; LANES],
    /// Branches not yet tried. A stack is no deeper than there are candidates.
    stacks: [Vec<[Digits; 81]>; LANES],
    /// A bit for each lane that holds a live state.
    busy: u16,
}

/// The lanes whose bit is set.
fn each(mut lanes: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || (lanes != 0).then(|| lanes.trailing_zeros() as usize).inspect(|_| lanes &= lanes - 1))
}

fn round_with(simd: impl Simd, board: &mut Board) -> Report {
    simd.vectorize(
        #[inline(always)]
        || kernel::round(simd, board),
    )
}

impl Lanes {
    pub fn new() -> Self {
        Self::at_level(Level::new())
    }

    fn at_level(level: Level) -> Self {
        Self { level, board: Board([[0; LANES]; 81]), jobs: [0; LANES], stacks: Default::default(), busy: 0 }
    }

    /// Counts up to `limit` solutions of `start(job)` into each `tallies[job]`.
    pub fn search(
        &mut self,
        start: &dyn Fn(usize) -> [Digits; 81],
        tallies: &mut [Tally],
        limit: u64,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        self.busy = 0;
        self.stacks.iter_mut().for_each(Vec::clear);
        let mut waiting = 0..tallies.len();
        loop {
            for lane in each(!self.busy) {
                if let Some(branch) = self.stacks[lane].pop() {
                    self.load(lane, self.jobs[lane], &branch);
                } else if let Some(job) = waiting.next() {
                    self.load(lane, job, &start(job));
                }
            }
            self.share();
            if self.busy == 0 {
                return Ok(());
            }
            meter.spend(1)?;
            let report = self.round();
            self.busy &= !report.failed;
            for lane in each(self.busy & report.settled) {
                match usize::from(report.choice[lane]) {
                    cell @ ..81 => self.branch(lane, cell, meter)?,
                    _ => self.record(lane, &mut tallies[self.jobs[lane]], limit),
                }
            }
        }
    }

    /// Only two of the four x86 levels get a kernel, since each takes seconds to compile.
    #[cfg(target_arch = "x86_64")]
    fn round(&mut self) -> Report {
        match (self.level.as_avx2(), self.level.as_sse2()) {
            (Some(avx2), _) => round_with(avx2, &mut self.board),
            (None, sse2) => round_with(sse2.expect("every x86-64 processor has SSE2"), &mut self.board),
        }
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn round(&mut self) -> Report {
        fearless_simd::dispatch!(self.level, simd => round_with(simd, &mut self.board))
    }

    /// `lane % LANES`, here and below, spares a bounds check for each cell.
    #[inline]
    fn load(&mut self, lane: usize, job: usize, state: &[Digits; 81]) {
        self.board.0.iter_mut().zip(state).for_each(|(cell, digits)| cell[lane % LANES] = digits.0);
        self.jobs[lane] = job;
        self.busy |= 1 << lane;
    }

    /// Gives idle lanes the branches that others have put aside.
    fn share(&mut self) {
        let mut donors = each(self.busy);
        for lane in each(!self.busy) {
            let Some((job, branch)) = donors.find_map(|donor| Some((self.jobs[donor], self.stacks[donor].pop()?)))
            else {
                return;
            };
            self.load(lane, job, &branch);
        }
    }

    /// Goes on with the cell's lowest digit, and puts the others aside.
    fn branch(&mut self, lane: usize, cell: usize, meter: &Meter) -> Result<(), StopReason> {
        if self.stacks[lane].len() == self.stacks[lane].capacity() {
            self.check_room_to_grow(lane, meter)?;
        }
        let mut others: [Digits; 81] = std::array::from_fn(|at| Digits(self.board.0[at][lane % LANES]));
        others[cell].0 &= others[cell].0 - 1;
        self.board.0[cell][lane] ^= others[cell].0;
        self.stacks[lane].push(others);
        Ok(())
    }

    /// The stacks may take half the memory limit. The other half is for the caller's jobs.
    #[cold]
    fn check_room_to_grow(&self, lane: usize, meter: &Meter) -> Result<(), StopReason> {
        let held: usize = self.stacks.iter().map(Vec::capacity).sum();
        let grown = (2 * self.stacks[lane].capacity()).max(4);
        meter.check_memory(2 * (held + grown) * size_of::<[Digits; 81]>())
    }

    /// Counts a solved lane. At the `limit`, the job is dropped from every lane that has a part of it.
    fn record(&mut self, lane: usize, tally: &mut Tally, limit: u64) {
        self.busy &= !(1 << lane);
        if tally.count == limit {
            return;
        }
        if let Some(grid) = tally.first.get_mut(tally.count.min(2) as usize) {
            grid.0 = std::array::from_fn(|at| self.board.0[at][lane % LANES].trailing_zeros() as u8 + 1);
        }
        tally.count += 1;
        if tally.count == limit {
            for other in (0..LANES).filter(|&other| self.jobs[other] == self.jobs[lane]) {
                self.busy &= !(1 << other);
                self.stacks[other].clear();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Lanes, Tally};
    use crate::sudoku::formats::samples::samples;
    use crate::sudoku::model::grid::Grid;
    use fearless_simd::Level;
    use search_support::Budget;
    use search_support::meter::Meter;

    #[test]
    fn the_portable_kernel_gives_the_same_results() {
        let puzzles: Vec<Grid> = samples().map(|(_, puzzle)| puzzle).chain([Grid::default()]).collect();
        let [portable, best] = [Level::baseline(), Level::new()].map(|level| {
            let (mut tallies, meter) = (vec![Tally::default(); puzzles.len()], &mut Meter::new(&Budget::default()));
            Lanes::at_level(level).search(&|job| puzzles[job].domains(), &mut tallies, 50, meter).unwrap();
            tallies
        });
        assert_eq!(portable, best);
        assert_eq!(portable.iter().map(|tally| tally.count).sum::<u64>(), 40 + 50);
    }
}
