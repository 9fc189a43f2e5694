//! What every technique is given, and how it reports what it finds.

use super::Technique;
use crate::StopReason;
use crate::sudoku::sets::{Cells, Digits, Marks};
use crate::sudoku::words::list;
use crate::sudoku::{Candidate, Candidates, Cell, Digit, Rating, Step};
use rustc_hash::FxHashSet;
use search_support::meter::Meter;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    One,
    All,
}

/// Why a technique ends early.
pub enum Halt {
    Enough,
    Stopped(StopReason),
}

impl From<StopReason> for Halt {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

pub type Flow = Result<(), Halt>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effect {
    Place(Candidate),
    Remove(Marks),
}

pub struct Finder<'a> {
    pub candidates: &'a Candidates,
    pub marks: Marks,
    pub wanted: Wanted,
    pub meter: &'a mut Meter,
    /// The rating of the steps reported from now on.
    pub rating: Rating,
    technique: Technique,
    steps: Vec<Step>,
    known: FxHashSet<(Digits, Effect)>,
    bytes: usize,
}

impl Finder<'_> {
    pub fn run(
        technique: Technique,
        candidates: &Candidates,
        wanted: Wanted,
        meter: &mut Meter,
    ) -> Result<Vec<Step>, StopReason> {
        meter.spend(8)?;
        let (_, rating, find) = technique.entry();
        let (marks, steps, known) = (candidates.marks, Vec::new(), FxHashSet::default());
        let mut finder = Finder { candidates, marks, wanted, meter, rating, technique, steps, known, bytes: 0 };
        match find(&mut finder) {
            Err(Halt::Stopped(reason)) => Err(reason),
            Ok(()) | Err(Halt::Enough) => Ok(finder.steps),
        }
    }

    /// Fails if the technique may not hold `bytes` more than it has declared.
    pub fn check_memory(&self, bytes: usize) -> Result<(), StopReason> {
        self.meter.check_memory(self.bytes + bytes)
    }

    /// Declares `bytes` that the technique holds until it ends.
    pub fn hold(&mut self, bytes: usize) -> Result<(), StopReason> {
        self.bytes += bytes;
        self.check_memory(0)
    }

    /// By cell, the candidates; none in a filled cell.
    pub fn digits(&self) -> [Digits; 81] {
        let mut digits = [Digits::NONE; 81];
        for digit in Digit::all() {
            self.marks[digit].iter().for_each(|cell| digits[cell.index()] |= digit.into());
        }
        digits
    }

    /// Reports that `removed` are false, unless none of them is a candidate. Of `pattern`, too, only candidates count.
    pub fn remove(&mut self, pattern: Marks, removed: Marks, why: impl FnOnce() -> String) -> Flow {
        let removed = removed & self.marks;
        if removed.is_empty() { Ok(()) } else { self.report(pattern, Effect::Remove(removed), Vec::new(), why) }
    }

    pub fn place(&mut self, pattern: Marks, placed: Candidate, why: impl FnOnce() -> String) -> Flow {
        self.report(pattern, Effect::Place(placed), Vec::new(), why)
    }

    /// `why` is a clause that ", so" can follow.
    pub fn report(
        &mut self,
        pattern: Marks,
        effect: Effect,
        chain: Vec<Candidate>,
        why: impl FnOnce() -> String,
    ) -> Flow {
        let pattern = pattern & self.marks;
        if self.wanted == Wanted::All && !self.known.insert((pattern.digits(Cells::ALL), effect)) {
            return Ok(());
        }
        let (placed, removed, conclusion) = match effect {
            Effect::Place(placed) => (Some(placed), Marks::NONE, format!("{} is {}", placed.cell, placed.digit)),
            Effect::Remove(removed) => (None, removed, removal(&removed)),
        };
        let text = format!("{}, so {conclusion}.", why());
        let step = Step { technique: self.technique, rating: self.rating, pattern, placed, removed, text, chain };
        self.hold(step.bytes() + 4 * size_of::<(Digits, Effect)>())?;
        self.steps.push(step);
        if self.wanted == Wanted::One { Err(Halt::Enough) } else { Ok(()) }
    }
}

/// Digits that go from the same cells are named together.
fn removal(removed: &Marks) -> String {
    let parts = removed.digits(Cells::ALL).iter().filter_map(|digit| {
        let alike: Digits = Digit::all().filter(|&other| removed[other] == removed[digit]).collect();
        (alike.first() == Some(digit)).then(|| format!("{alike} from {}", removed[digit]))
    });
    format!("remove {}", list(parts, "as well as"))
}

/// Each choice of `size` bits of `set`.
pub fn subsets_of_size(set: u16, size: usize) -> impl Iterator<Item = u16> {
    let all = std::iter::successors(Some(0), move |&last: &u16| (last != set).then(|| last.wrapping_sub(set) & set));
    all.filter(move |subset| subset.count_ones() as usize == size)
}

/// Each subset of `cells`, which are at most nine, with the candidates that it has between them.
pub fn groups(cells: Cells, digits: &[Digits; 81]) -> Vec<(Cells, Digits)> {
    let mut groups = Vec::with_capacity(1 << cells.len());
    groups.push((Cells::NONE, Digits::NONE));
    let with = |(cells, held): (Cells, Digits), cell: Cell| (cells | cell.into(), held | digits[cell.index()]);
    for cell in cells.iter() {
        (0..groups.len()).for_each(|at| groups.push(with(groups[at], cell)));
    }
    groups
}
