//! Text as people save it: UTF-8, or UTF-16 with a byte order mark, and any kind of line ending.

use crate::Location;
use encoding_rs::{Decoder, DecoderResult, UTF_8};
use std::borrow::Cow;
use std::fmt;
use std::io::{self, BufRead};

/// No text holds this character, so it also stands for bytes that could not be decoded.
const NOT_TEXT: char = '\0';

/// Why bytes could not be read as text.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    /// The bytes are in neither encoding.
    #[error("{0}: not valid text; save the file as UTF-8")]
    Encoding(Location),
    /// A line is longer than the reader allows.
    #[error("line {line} is longer than {limit} bytes")]
    LineTooLong {
        /// The line, counted from 1.
        line: usize,
        /// The reader's limit.
        limit: usize,
    },
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Decodes a whole file, and [`normalise`]s it.
///
/// # Errors
/// If the bytes are not text.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, TextError> {
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    let fault = if is_malformed { char::REPLACEMENT_CHARACTER } else { NOT_TEXT };
    if let Some(offset) = text.find(fault) {
        return Err(TextError::Encoding(Location::of_offset(&text, offset)));
    }
    Ok(match text {
        Cow::Borrowed(text) => normalise(text),
        Cow::Owned(text) => normalise(&text).into_owned().into(),
    })
}

/// Drops a byte order mark and turns every line ending into `\n`. Lines and columns stay as an editor shows them.
pub fn normalise(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// Reads lines from a stream in constant memory, accepting all that [`decode`] does.
///
/// A line that is too long or badly encoded is an error, after which reading goes on with the next line.
pub struct LineReader<R> {
    text: TextStream<R>,
    limit: usize,
    number: usize,
    line: String,
    /// Whether the last line ended in CR, so that an LF now is part of that ending.
    after_return: bool,
}

impl<R: BufRead> LineReader<R> {
    /// A reader that refuses lines of more than `limit` bytes.
    pub fn new(source: R, limit: usize) -> Self {
        Self { text: TextStream::new(source), limit, number: 0, line: String::new(), after_return: false }
    }

    /// The next line's number, from 1, and its text without the ending; `None` at the end of the stream.
    ///
    /// # Errors
    /// If the line is too long or is not text, or the source fails.
    pub fn next_line(&mut self) -> Result<Option<(usize, &str)>, TextError> {
        let has_ending = self.fill_line()?;
        if !has_ending && self.line.is_empty() {
            return Ok(None);
        }
        self.number += 1;
        let line = self.number;
        if self.line.len() > self.limit {
            return Err(TextError::LineTooLong { line, limit: self.limit });
        }
        if let Some(offset) = memchr::memchr(NOT_TEXT as u8, self.line.as_bytes()) {
            return Err(TextError::Encoding(Location { line, ..Location::of_offset(&self.line, offset) }));
        }
        // Files joined with `cat` have a mark at the start of each part.
        Ok(Some((line, self.line.trim_start_matches('\u{feff}'))))
    }

    /// Reads to the end of the line, keeping little of what is past the limit. Says whether it met a line ending.
    fn fill_line(&mut self) -> io::Result<bool> {
        self.line.clear();
        loop {
            let text = self.text.unread()?;
            if text.is_empty() {
                return Ok(false);
            }
            if std::mem::take(&mut self.after_return) && text.starts_with('\n') {
                self.text.consume(1);
                continue;
            }
            let ending = memchr::memchr2(b'\n', b'\r', text.as_bytes());
            let length = ending.unwrap_or(text.len());
            if self.line.len() <= self.limit {
                self.line.push_str(&text[..length]);
            }
            self.after_return = text[length..].starts_with('\r');
            self.text.consume(length + usize::from(ending.is_some()));
            if ending.is_some() {
                return Ok(true);
            }
        }
    }
}

impl<R> fmt::Debug for LineReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LineReader").field("limit", &self.limit).field("number", &self.number).finish_non_exhaustive()
    }
}

/// A source's bytes, decoded as they arrive.
///
/// `encoding_rs_io` waits for three bytes before it gives any, so it would hang a program that sends `4\n` down a
/// pipe and waits for the answer. The decoder beneath it does not.
struct TextStream<R> {
    source: R,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
    decoded: String,
    consumed: usize,
}

impl<R: BufRead> TextStream<R> {
    fn new(source: R) -> Self {
        Self { source, decoder: Some(UTF_8.new_decoder()), decoded: String::with_capacity(4096), consumed: 0 }
    }

    /// The text that has arrived and is not yet consumed. It is empty only at the end.
    fn unread(&mut self) -> io::Result<&str> {
        while self.consumed == self.decoded.len()
            && let Some(decoder) = &mut self.decoder
        {
            let bytes = self.source.fill_buf()?;
            // Taking no more than a line lets the source's owner see whether the next one has arrived.
            let bytes = memchr::memchr(b'\n', bytes).map_or(bytes, |end| &bytes[..=end]);
            let is_last = bytes.is_empty();
            self.decoded.clear();
            self.consumed = 0;
            let (result, read) = decoder.decode_to_string_without_replacement(bytes, &mut self.decoded, is_last);
            self.source.consume(read);
            match result {
                DecoderResult::Malformed(..) => self.decoded.push(NOT_TEXT),
                DecoderResult::InputEmpty if is_last => self.decoder = None,
                DecoderResult::InputEmpty | DecoderResult::OutputFull => {}
            }
        }
        Ok(&self.decoded[self.consumed..])
    }

    fn consume(&mut self, bytes: usize) {
        self.consumed += bytes;
    }
}
