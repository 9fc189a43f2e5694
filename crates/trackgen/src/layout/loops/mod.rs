//! All the distinct loops that a box of two-ended pieces makes.

mod alphabet;
mod words;

use super::model::piece::Step;
use super::model::script::{Builder, Instruction};
use super::{Inventory, Layout};
use alphabet::Alphabet;
use search_support::meter::Meter;
use search_support::{Budget, Count, StopReason};
use words::Words;

/// The memory of the search's stack and of the loop in hand.
const BYTES_PER_PIECE: usize = 1024;
/// A set-up this small runs under any memory limit, so that a small box can be counted without tables.
const FREE_BYTES: usize = 64 << 10;

/// Why the loops of an inventory cannot be listed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoopsError {
    /// The piece of this name has more than two ends.
    #[error("loops are counted for pieces with two ends, and {0} has more")]
    Junction(String),
    /// There are 2^64 ways or more to choose some of the pieces.
    #[error("there are too many kinds of piece to count their loops")]
    TooVaried,
}

/// The loops that use every piece of an inventory and close exactly, whatever the play.
///
/// Two loops are the same if they differ only in where they start, in direction, by a mirror, or in which way their
/// pegs point. A step of work is one piece tried.
///
/// ```
/// use trackgen::Budget;
/// use trackgen::layout::{Catalogue, Inventory, Loops};
///
/// let loops = Loops::new(Inventory::parse(&Catalogue::duplo(), "curve=12,straight=4")?)?;
/// assert_eq!(loops.count(&Budget::default()).exact(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Loops {
    inventory: Inventory,
    allows_overlap: bool,
}

impl Loops {
    /// Asks for the loops that do not collide with themselves.
    pub fn new(inventory: Inventory) -> Result<Self, LoopsError> {
        if let Some((piece, _)) = inventory.iter().find(|(piece, _)| piece.is_junction()) {
            return Err(LoopsError::Junction(piece.name().into()));
        }
        let choices = inventory.iter().try_fold(1u64, |product, (_, count)| product.checked_mul(u64::from(count) + 1));
        choices.map(|_| Self { inventory, allows_overlap: false }).ok_or(LoopsError::TooVaried)
    }

    /// Sets whether a loop may run through itself, as in published counts.
    pub fn with_overlap(self, allows_overlap: bool) -> Self {
        Self { allows_overlap, ..self }
    }

    /// How many there are.
    pub fn count(&self, budget: &Budget) -> Count {
        let mut words = match self.words(Meter::new(budget)) {
            Ok(words) => words,
            Err(reason) => return Count::Stopped { reason, at_least: 0 },
        };
        let mut count = 0;
        loop {
            match self.next(&mut words) {
                Ok(Some(_)) => count += 1,
                Ok(None) => return Count::Exact(count),
                Err(reason) => return Count::Stopped { reason, at_least: count },
            }
        }
    }

    /// Each of them, lazily. If the search stops, the last item says why.
    pub fn layouts(&self, budget: &Budget) -> impl Iterator<Item = Result<Layout, StopReason>> + use<> {
        let (loops, mut words) = (self.clone(), Some(self.words(Meter::new(budget))));
        std::iter::from_fn(move || {
            let next = words.as_mut()?.as_mut().map_err(|reason| *reason).and_then(|words| loops.next(words));
            words.take_if(|_| next.is_err());
            Some(next.transpose()?.map(|steps| Layout::compact(loops.build(&steps))))
        })
    }

    /// Whether there is a loop at all.
    pub(crate) fn exist(&self, meter: Meter) -> Result<bool, StopReason> {
        Ok(self.next(&mut self.words(meter)?)?.is_some())
    }

    fn words(&self, meter: Meter) -> Result<Words, StopReason> {
        let bytes = Alphabet::bytes_for(&self.inventory) + BYTES_PER_PIECE * self.inventory.total() as usize;
        meter.check_memory(bytes.saturating_sub(FREE_BYTES))?;
        Ok(Words::new(Alphabet::new(&self.inventory), meter, bytes))
    }

    fn next(&self, words: &mut Words) -> Result<Option<Vec<Step>>, StopReason> {
        while words.advance()? {
            words.meter.spend(words.word.len() as u64)?;
            if words.alphabet.is_least(&words.word)
                && let Some(steps) = words.alphabet.realise(&words.word)
                && (self.allows_overlap || !Layout::new(self.build(&steps), 0.0).has_collision())
            {
                return Ok(Some(steps));
            }
        }
        Ok(None)
    }

    fn build(&self, steps: &[Step]) -> Builder {
        let mut builder = Builder::new(self.inventory.catalogue());
        steps.iter().for_each(|&step| builder.follow(Instruction::Add(step)));
        builder.closing().into_iter().for_each(|closing| builder.follow(closing));
        builder
    }
}
