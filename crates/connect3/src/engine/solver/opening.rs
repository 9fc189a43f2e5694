//! How a search reads a book, and hands over the proofs that are worth a place in one.

use crate::engine::bitboard::bits::Bits;
use crate::engine::bitboard::layout::{Layout, Position};
use crate::model::book::{Book, BookKey};
use crate::model::range::ScoreRange;
use crate::model::rules::Rules;
use std::sync::{Mutex, PoisonError};

/// The bounds, found anywhere in a search and by any thread, that took at least `least_work` steps to prove.
pub(crate) struct CostlyProofs {
    least_work: u64,
    found: Mutex<Vec<(BookKey, ScoreRange)>>,
}

impl CostlyProofs {
    pub fn new(least_work: u64) -> Self {
        Self { least_work, found: Mutex::default() }
    }

    pub fn move_to(&mut self, book: &mut Book) {
        for (key, range) in self.found.get_mut().unwrap_or_else(PoisonError::into_inner).drain(..) {
            book.record(key, range);
        }
    }
}

/// A search's view of the book. Without one, it costs two comparisons a position.
#[derive(Clone, Copy)]
pub(crate) struct Opening<'a> {
    book: Option<&'a Book>,
    proofs: Option<&'a CostlyProofs>,
    /// No position with fewer empty cells is in the book.
    pub least_empty: i32,
    /// No cheaper proof is wanted.
    pub least_work: u64,
}

impl<'a> Opening<'a> {
    /// A book for other rules is left unread.
    pub fn new(rules: Rules, book: Option<&'a Book>, proofs: Option<&'a CostlyProofs>) -> Self {
        let book = book.filter(|book| book.rules() == rules && !book.is_empty());
        let least_empty = if book.is_some() { rules.area() as i32 - Book::LAST_PLY as i32 } else { i32::MAX };
        Self { book, proofs, least_empty, least_work: proofs.map_or(u64::MAX, |proofs| proofs.least_work) }
    }

    #[inline(never)]
    pub fn look_up<B: Bits>(&self, layout: &Layout<B>, position: Position<B>) -> ScoreRange {
        self.book.map_or(ScoreRange::UNKNOWN, |book| book.get(key(layout, position)))
    }

    #[cold]
    pub fn keep<B: Bits>(&self, layout: &Layout<B>, position: Position<B>, range: ScoreRange) {
        if let Some((proofs, key)) = self.proofs.zip(key(layout, position)) {
            proofs.found.lock().unwrap_or_else(PoisonError::into_inner).push((key, range));
        }
    }
}

fn key<B: Bits>(layout: &Layout<B>, position: Position<B>) -> Option<BookKey> {
    BookKey::new(layout.rules, position.occupied.count(), |cell| {
        let bit = layout.bit(cell);
        (position.occupied & bit).any().then(|| (position.mine & bit).any())
    })
}
