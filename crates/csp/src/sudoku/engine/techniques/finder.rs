//! What every technique is given, and how it reports what it finds.

use crate::sudoku::model::candidates::Candidates;
use crate::sudoku::model::cell::{Candidate, Digit};
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::rating::Rating;
use crate::sudoku::model::sets::{Cells, Digits};
use crate::sudoku::model::step::Step;
use crate::sudoku::model::technique::Technique;
use crate::sudoku::model::words::list;
use rustc_hash::FxHashSet;
use search_support::StopReason;
use search_support::meter::Meter;

/// Whether a technique ends at its first step, or lists them all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    One,
    All,
}

/// Why a technique ends early.
pub enum Halt {
    /// It has the step that was wanted, or cannot apply here.
    Enough,
    Stopped(StopReason),
}

impl From<StopReason> for Halt {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

/// `Err` ends a technique, so each report is followed by `?`.
pub type Flow = Result<(), Halt>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effect {
    Place(Candidate),
    Remove(Marks),
}

/// One run of one technique on one position.
pub struct Finder<'a> {
    pub candidates: &'a Candidates,
    pub marks: Marks,
    pub wanted: Wanted,
    pub meter: &'a mut Meter,
    /// The rating of the steps reported from now on.
    pub rating: Rating,
    technique: Technique,
    steps: Vec<Step>,
    /// The digits and the effect of each step so far, so that none is listed twice.
    known: FxHashSet<(Digits, Effect)>,
    /// The memory that the technique holds.
    bytes: usize,
}

impl<'a> Finder<'a> {
    pub fn new(technique: Technique, candidates: &'a Candidates, wanted: Wanted, meter: &'a mut Meter) -> Self {
        Self {
            candidates,
            marks: candidates.marks,
            wanted,
            meter,
            rating: technique.rating(),
            technique,
            steps: Vec::new(),
            known: FxHashSet::default(),
            bytes: 0,
        }
    }

    /// The steps that were reported, given how the technique ended.
    pub fn finish(self, flow: Flow) -> Result<Vec<Step>, StopReason> {
        match flow {
            Err(Halt::Stopped(reason)) => Err(reason),
            Ok(()) | Err(Halt::Enough) => Ok(self.steps),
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
    // Subtracting `set` and masking counts upwards in its bits alone.
    let all = std::iter::successors(Some(0), move |&last: &u16| (last != set).then(|| last.wrapping_sub(set) & set));
    all.filter(move |subset| subset.count_ones() as usize == size)
}

/// Some cells, and the candidates that they have between them.
#[derive(Clone, Copy, Default)]
pub struct Subset {
    pub cells: Cells,
    pub digits: Digits,
}

/// Each subset of `cells`, which are at most nine.
pub fn cell_subsets(cells: Cells, by_cell: &[Digits; 81]) -> Vec<Subset> {
    let mut subsets = Vec::with_capacity(1 << cells.len());
    subsets.push(Subset::default());
    for cell in cells.iter() {
        for at in 0..subsets.len() {
            let Subset { cells, digits } = subsets[at];
            subsets.push(Subset { cells: cells | cell.into(), digits: digits | by_cell[cell.index()] });
        }
    }
    subsets
}
