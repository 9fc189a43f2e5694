//! A book as bytes. The guide's page on books describes the format.

use crate::model::book::{Book, BookKey};
use crate::model::range::ScoreRange;
use crate::model::rules::Rules;
use itertools::Itertools;

const SIGNATURE: &[u8] = b"C3BOOK";
const VERSION: u8 = 1;

/// Why bytes were refused as a [`Book`].
///
/// ```
/// use connect3::{Book, ReadBookError, Rules};
///
/// let mut bytes = Book::new(Rules::CONNECT_FOUR).to_bytes();
/// bytes[8] ^= 1;
/// assert_eq!(Book::from_bytes(&bytes), Err(ReadBookError::Damaged));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadBookError {
    /// They do not start as a book does.
    #[error("this is not an opening book")]
    NotABook,
    /// They were changed or cut short.
    #[error("the book is damaged: its checksum does not match")]
    Damaged,
    /// The format has this version, which is not known here.
    #[error("the book has format {0}, and only format {VERSION} can be read")]
    Version(u8),
    /// The checksum matches, but what it covers is no book.
    #[error("the book is damaged: its rules or an entry are impossible")]
    Malformed,
}

impl Book {
    /// The book for [`Rules::CONNECT_FOUR`] that comes with the crate. It is part of the program, so it needs no file
    /// system. Needs the feature `book`.
    ///
    /// ```
    /// use connect3::{Book, Rules};
    ///
    /// assert_eq!(Book::connect_four().rules(), Rules::CONNECT_FOUR);
    /// ```
    #[cfg(feature = "book")]
    pub fn connect_four() -> Self {
        static BOOK: std::sync::LazyLock<Book> = std::sync::LazyLock::new(|| {
            Book::from_bytes(include_bytes!("../../books/7x6.book")).expect("the crate's own book is whole")
        });
        BOOK.clone()
    }

    /// The book in [its file format](crate::guide::books). Equal books give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rules = self.rules();
        let mut bytes = SIGNATURE.to_vec();
        bytes.extend([VERSION, rules.width() as u8, rules.height() as u8, rules.connect() as u8]);
        let mut previous = 0;
        for (key, range) in self.entries.iter().sorted_unstable_by_key(|&(key, _)| *key) {
            write_entry(&mut bytes, key.0 - previous, *range);
            previous = key.0;
        }
        let checksum = crc32fast::hash(&bytes);
        bytes.extend(checksum.to_le_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    /// If the bytes are no book, are damaged, or have a later format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadBookError> {
        if !bytes.starts_with(SIGNATURE) {
            return Err(ReadBookError::NotABook);
        }
        let (covered, checksum) = bytes.split_last_chunk::<4>().ok_or(ReadBookError::Damaged)?;
        if crc32fast::hash(covered) != u32::from_le_bytes(*checksum) {
            return Err(ReadBookError::Damaged);
        }
        match covered.strip_prefix(SIGNATURE).and_then(<[u8]>::split_first) {
            Some((&VERSION, contents)) => read_contents(contents).ok_or(ReadBookError::Malformed),
            Some((&version, _)) => Err(ReadBookError::Version(version)),
            None => Err(ReadBookError::Malformed),
        }
    }
}

fn write_entry(bytes: &mut Vec<u8>, step: u64, range: ScoreRange) {
    leb128::write::unsigned(bytes, step).expect("a vector takes any write");
    bytes.extend([range.lower, range.upper].map(|bound| bound.get() as u8));
}

fn read_contents(bytes: &[u8]) -> Option<Book> {
    let (&[width, height, connect], mut rest) = bytes.split_first_chunk::<3>()?;
    let mut book = Book::new(Rules::new(width.into(), height.into(), connect.into()).ok()?);
    let best_score = book.rules().area().div_ceil(2) as i32;
    let mut key = 0_u64;
    while !rest.is_empty() {
        let step = leb128::read::unsigned(&mut rest).ok()?;
        let (bounds, after) = rest.split_first_chunk::<2>()?;
        let [lower, upper] = bounds.map(|byte| i32::from(byte as i8));
        let is_repeated = step == 0 && !book.is_empty();
        if is_repeated || lower > upper || lower > best_score || upper < -best_score {
            return None;
        }
        key = key.checked_add(step)?;
        book.record(BookKey(key), ScoreRange::new(lower, upper));
        rest = after;
    }
    Some(book)
}
