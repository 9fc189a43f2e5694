//! Sifts the closed words: a loop is kept in its least spelling, if its genders can be made to fit and it is clear of
//! itself. So no loop has to be remembered in order to be listed only once.

use super::alphabet::Alphabet;
use super::words::Words;
use crate::layout::model::catalogue::Catalogue;
use crate::layout::model::inventory::Inventory;
use crate::layout::model::layout::Layout;
use crate::layout::model::script::{Builder, Instruction};
use crate::layout::model::step::Step;
use search_support::StopReason;
use search_support::meter::Meter;

/// The memory of the search's stack and of the loop in hand.
const BYTES_PER_PIECE: usize = 1024;
/// A set-up this small runs under any memory limit, so that a small box can be counted without tables.
const FREE_BYTES: usize = 64 << 10;

pub(super) struct LoopSearch {
    catalogue: Catalogue,
    allows_overlap: bool,
    words: Words,
    meter: Meter,
}

impl LoopSearch {
    pub fn new(inventory: &Inventory, allows_overlap: bool, meter: Meter) -> Result<Self, StopReason> {
        let bytes = Alphabet::bytes_for(inventory) + BYTES_PER_PIECE * inventory.total() as usize;
        meter.check_memory(bytes.saturating_sub(FREE_BYTES))?;
        let words = Words::new(Alphabet::new(inventory), bytes);
        Ok(Self { catalogue: inventory.catalogue().clone(), allows_overlap, words, meter })
    }

    pub fn next_loop(&mut self) -> Result<Option<Vec<Step>>, StopReason> {
        while self.words.advance(&mut self.meter)? {
            let (alphabet, word) = (&self.words.alphabet, &self.words.word);
            self.meter.spend(word.len() as u64)?;
            if alphabet.is_least(word)
                && let Some(steps) = alphabet.realise(word)
                && (self.allows_overlap || !Layout::new(self.build(&steps), 0.0).has_collision())
            {
                return Ok(Some(steps));
            }
        }
        Ok(None)
    }

    pub fn next_layout(&mut self) -> Result<Option<Layout>, StopReason> {
        let steps = self.next_loop()?;
        Ok(steps.map(|steps| Layout::compact(self.build(&steps))))
    }

    fn build(&self, steps: &[Step]) -> Builder {
        let mut builder = Builder::new(&self.catalogue);
        for &step in steps {
            builder.follow(Instruction::Add(step));
        }
        if let Some(start) = builder.start() {
            builder.follow(Instruction::To(start));
        }
        builder
    }
}
