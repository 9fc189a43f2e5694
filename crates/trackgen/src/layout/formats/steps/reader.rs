//! Reads building steps, and refuses any that the builder could not follow.

use super::manner::{Manner, gender_word};
use crate::layout::formats::error::ParseError;
use crate::layout::formats::file::check_size;
use crate::layout::formats::words::{read_count, read_end};
use crate::layout::model::catalogue::Catalogue;
use crate::layout::model::inventory::{Inventory, find_piece};
use crate::layout::model::layout::Layout;
use crate::layout::model::piece::fits;
use crate::layout::model::placed::EndId;
use crate::layout::model::port::port;
use crate::layout::model::script::{Builder, Instruction};
use crate::network::{Network, Port};
use itertools::Itertools;
use search_support::text::normalise;
use std::ops::Range;

const TIMES_SIGNS: [char; 3] = ['x', 'X', '×'];

impl Layout {
    /// Reads [building steps](crate::layout::guide::steps), to check or draw a layout that you have thought of.
    ///
    /// ```
    /// use trackgen::layout::{Catalogue, Layout};
    ///
    /// let oval = Layout::from_steps(&Catalogue::brio(), "4 x E left, D, 4 x E left, D")?;
    /// assert!(oval.is_closed() && oval.collisions().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a step is not understood, does not say which way a curve goes, or joins ends that do not fit; or if there are
    /// no pieces, or more than an [`Inventory`] holds. Track that fails to close or runs into itself is no error.
    pub fn from_steps(catalogue: &Catalogue, text: &str) -> Result<Self, ParseError> {
        check_size(text)?;
        let text = normalise(text);
        Ok(Self::new(read_steps(catalogue, &text, 0..text.len())?, 0.0))
    }
}

/// Reads the steps in `text[range]`, where line ends have been normalised. Errors are placed in the whole text.
pub(crate) fn read_steps(catalogue: &Catalogue, text: &str, range: Range<usize>) -> Result<Builder, ParseError> {
    let steps = &text[range.clone()];
    let mut reader = Reader { catalogue, builder: Builder::new(catalogue), used: Inventory::of(catalogue, []) };
    let lines = steps.lines().map(|line| line.split_once('#').map_or(line, |(before_comment, _)| before_comment));
    for item in lines.flat_map(|line| line.split([',', ';'])).map(str::trim) {
        let offset = item.as_ptr().addr() - text.as_ptr().addr();
        reader.item(&item.split_whitespace().collect_vec()).map_err(|message| ParseError::at(text, offset, message))?;
    }
    reader.finish().map_err(|message| ParseError::at(text, range.start + steps.trim_end().len(), message))
}

fn is_times_sign(word: &str) -> bool {
    word.strip_prefix(TIMES_SIGNS) == Some("")
}

/// The digits that a word starts with, and the rest of it.
fn split_number(word: &str) -> (&str, &str) {
    word.split_at(word.bytes().take_while(u8::is_ascii_digit).count())
}

struct Reader<'a> {
    catalogue: &'a Catalogue,
    builder: Builder,
    /// The pieces so far, which are held to an inventory's limits.
    used: Inventory,
}

impl Reader<'_> {
    fn item(&mut self, words: &[&str]) -> Result<(), String> {
        let Some((&first, rest)) = words.split_first() else { return Ok(()) };
        match (first.to_lowercase().as_str(), rest) {
            ("from", [end]) => {
                let end = self.loose_end(end)?;
                self.builder.follow(Instruction::From(end));
                Ok(())
            }
            ("to", [end]) => {
                let end = self.loose_end(end)?;
                self.join(end)
            }
            ("from" | "to", _) => Err(format!("expected one end after {first:?}, such as 3b")),
            _ => self.pieces(first, rest),
        }
    }

    /// A piece with or without a count. `3 x E`, `3x E`, `3xE` and `3 E` are all the same.
    fn pieces(&mut self, first: &str, rest: &[&str]) -> Result<(), String> {
        // A piece's name may start with a number, and then only an `x` after it makes it a count.
        let has_times_sign = rest.first().is_some_and(|word| is_times_sign(word));
        let is_name = self.catalogue.piece(first).is_some() && !has_times_sign;
        let (digits, attached) = split_number(first);
        let Some(times) = read_count(digits).filter(|_| !is_name) else { return self.add(1, first, rest) };
        let attached = attached.strip_prefix(TIMES_SIGNS).unwrap_or(attached);
        let mut words = [attached].into_iter().chain(rest.iter().copied());
        let name =
            words.find(|word| !word.is_empty() && !is_times_sign(word)).ok_or("expected a piece after the count")?;
        self.add(times, name, &words.collect_vec())
    }

    fn add(&mut self, times: u32, name: &str, manner: &[&str]) -> Result<(), String> {
        let piece = find_piece(self.catalogue, name).map_err(|error| error.to_string())?;
        let manner = Manner::read(manner)?;
        self.used.add(piece.id, times).map_err(|error| error.to_string())?;
        for _ in 0..times {
            if let (None, Some(last)) = (self.builder.tip, self.builder.script.last()) {
                let cause = if matches!(last, Instruction::To(_)) { "`to`" } else { "a buffer" };
                return Err(format!("after {cause}, say where to go on, such as `from 3c`"));
            }
            let step = manner.choose(piece, self.builder.onto())?;
            self.builder.follow(Instruction::Add(step));
        }
        Ok(())
    }

    fn join(&mut self, end: Port) -> Result<(), String> {
        let tip =
            self.builder.tip.filter(|&tip| tip != end).ok_or("there is no other end to join; use `from` first")?;
        let assembly = &self.builder.assembly;
        if !fits(assembly.gender(tip), assembly.gender(end)) {
            let describe = |port: Port| format!("the {} at {}", gender_word(assembly.gender(port)), EndId::of(port));
            return Err(format!("{} does not fit {}", describe(tip), describe(end)));
        }
        self.builder.follow(Instruction::To(end));
        Ok(())
    }

    /// The end that a word such as `3b` names, which must be loose.
    fn loose_end(&self, word: &str) -> Result<Port, String> {
        let assembly = &self.builder.assembly;
        let (digits, letter) = split_number(word);
        let number: usize = digits.parse().map_err(|_| "expected an end, such as 3b")?;
        if !(1..=assembly.parts.len()).contains(&number) {
            return Err(format!("there is no piece {number} yet"));
        }
        let (part, end) = (number - 1, read_end(letter)?);
        if end >= assembly.piece(part).end_count() {
            return Err(format!("piece {number} has no end {letter}"));
        }
        let named = port(part, end);
        match assembly.mate(named) {
            Some(mate) => Err(format!("{} is already joined to {}", EndId::of(named), EndId::of(mate))),
            None => Ok(named),
        }
    }

    /// Steps that only add pieces mean a loop, unless one is a buffer, so the last is joined to the first.
    fn finish(mut self) -> Result<Builder, String> {
        let start = self.builder.start().ok_or("there are no pieces")?;
        let only_adds = self.builder.script.iter().all(|instruction| matches!(instruction, Instruction::Add(_)));
        if only_adds && self.builder.assembly.buffers().next().is_none() {
            self.join(start).map_err(|message| format!("the loop cannot close: {message}"))?;
        }
        Ok(self.builder)
    }
}
