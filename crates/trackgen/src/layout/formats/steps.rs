//! Building steps: the text in which people describe a layout, and are told how to build one.

use super::catalogue::end_index;
use super::{ParseError, check_size};
use crate::layout::model::assembly::{part_of, port};
use crate::layout::model::inventory::read_count;
use crate::layout::model::piece::{Gender, Piece, Step, fits};
use crate::layout::model::script::{Builder, Instruction};
use crate::layout::{Catalogue, EndId, Inventory, Layout};
use crate::network::{Network, Port};
use itertools::Itertools;

/// The words for each of a step's senses: for -1, 0 and 1.
const SENSES: [[&str; 3]; 2] = [["right", "straight", "left"], ["down", "level", "up"]];

/// What is said about how a piece goes on.
#[derive(Default)]
struct Manner {
    senses: [Option<i8>; 2],
    entry: Option<u8>,
    exit: Option<u8>,
    is_turned_over: bool,
}

impl Manner {
    fn read(words: &[&str]) -> Result<Self, String> {
        let (mut manner, mut words) = (Self::default(), words.iter().map(|word| word.to_lowercase()));
        while let Some(word) = words.next() {
            let sense = (0..2).cartesian_product(0..3).find(|&(kind, at)| SENSES[kind][at] == word);
            let mut end = || end_index(&words.next().unwrap_or_default());
            let is_repeated = match (word.as_str(), sense) {
                (_, Some((kind, at))) => manner.senses[kind].replace(at as i8 - 1).is_some(),
                ("in", _) => manner.entry.replace(end()?).is_some(),
                ("out", _) => manner.exit.replace(end()?).is_some(),
                ("over", _) => std::mem::replace(&mut manner.is_turned_over, true),
                _ => {
                    let word: String = word.chars().take(40).collect();
                    return Err(format!(
                        "expected left, right, straight, up, down, over, in, out or a comma, not {word:?}"
                    ));
                }
            };
            if is_repeated {
                return Err(format!("{word:?} repeats or contradicts an earlier word"));
            }
        }
        Ok(manner)
    }

    /// The first way to add the piece in this manner. `onto` is the gender of the end that it joins, if it joins one.
    fn choose(&self, piece: &Piece, onto: Option<Option<Gender>>) -> Result<Step, String> {
        let is_meant = |step: &Step| {
            self.senses.iter().zip(step.senses()).all(|(said, sense)| said.is_none_or(|said| said == sense))
                && self.entry.is_none_or(|entry| entry == step.entry)
                && self.exit.is_none_or(|exit| exit == step.exit)
                && (step.is_turned_over || !self.is_turned_over)
        };
        let (name, mut steps) = (piece.name(), piece.steps().filter(is_meant).collect_vec());
        if steps.is_empty() {
            return Err(format!("{name} cannot go that way"));
        }
        steps.retain(|step| onto.is_none_or(|onto| fits(onto, step.genders[0])));
        let first =
            *steps.first().ok_or_else(|| format!("{name} does not fit the {} here that way", kind(onto.flatten())))?;
        let is_open = |&kind: &usize| steps.iter().any(|step| step.senses()[kind] != first.senses()[kind]);
        match (0..2).find(is_open).filter(|_| self.entry.is_none()) {
            Some(kind) => {
                let words = steps.iter().map(|step| SENSES[kind][(step.senses()[kind] + 1) as usize]).unique();
                Err(format!("say which way {name} goes: {}", words.format(" or ")))
            }
            None => Ok(first),
        }
    }
}

fn kind(gender: Option<Gender>) -> String {
    gender.map_or("plain end".into(), |gender| gender.to_string())
}

struct Reader {
    builder: Builder,
    inventory: Inventory,
}

impl Reader {
    fn item(&mut self, words: &[&str]) -> Result<(), String> {
        let Some((first, rest)) = words.split_first() else { return Ok(()) };
        // A piece's name may be a number, and then only an `x` after it makes it a count.
        let has_times_sign = rest.first().is_some_and(|word| ["x", "X", "×"].contains(word));
        let is_piece = self.inventory.catalogue().piece(first).is_some() && !has_times_sign;
        let after = first.trim_start_matches(|c: char| c.is_ascii_digit());
        let times = read_count(&first[..first.len() - after.len()]).filter(|_| !is_piece);
        match (first.to_lowercase().as_str(), rest, times) {
            ("from", [end], _) => self.loose_end(end).map(|port| self.builder.follow(Instruction::From(port))),
            ("to", [end], _) => self.loose_end(end).and_then(|port| self.join(port)),
            ("from" | "to", ..) => Err(format!("expected one end after {first:?}, such as 3b")),
            (_, _, None) => self.add(1, first, rest),
            (_, _, Some(times)) => {
                // `3 x E`, `3x E`, `3xE` and `3 E` are all the same.
                let joined = after.strip_prefix(['x', 'X', '×']).unwrap_or(after);
                let mut words = [joined].into_iter().chain(rest.iter().copied());
                let name =
                    words.find(|word| !["", "x", "X", "×"].contains(word)).ok_or("expected a piece after the count")?;
                self.add(times, name, &words.collect_vec())
            }
        }
    }

    fn add(&mut self, times: u32, name: &str, manner: &[&str]) -> Result<(), String> {
        let catalogue = self.inventory.catalogue().clone();
        let piece = catalogue.find(name).map_err(|error| error.to_string())?;
        let manner = Manner::read(manner)?;
        self.inventory.add(piece.id, times).map_err(|error| error.to_string())?;
        if self.builder.tip.is_none() && !self.builder.script.is_empty() {
            return Err("after `to`, say where to go on, such as `from 3c`".into());
        }
        for _ in 0..times {
            let step = manner.choose(piece, self.builder.tip.map(|tip| self.builder.assembly.gender(tip)))?;
            self.builder.follow(Instruction::Add(step));
        }
        Ok(())
    }

    fn join(&mut self, port: Port) -> Result<(), String> {
        let tip =
            self.builder.tip.filter(|&tip| tip != port).ok_or("there is no other end to join; use `from` first")?;
        let genders = [tip, port].map(|port| self.builder.assembly.gender(port));
        if !fits(genders[0], genders[1]) {
            let ([a, b], [ours, theirs]) = ([tip, port].map(EndId::of), genders.map(kind));
            return Err(format!("the {ours} at {a} does not fit the {theirs} at {b}"));
        }
        self.builder.follow(Instruction::To(port));
        Ok(())
    }

    fn loose_end(&self, word: &str) -> Result<Port, String> {
        let (assembly, letter) = (&self.builder.assembly, word.trim_start_matches(|c: char| c.is_ascii_digit()));
        let number = word[..word.len() - letter.len()].parse::<usize>().map_err(|_| "expected an end, such as 3b")?;
        let part = number.checked_sub(1).filter(|&part| part < assembly.parts.len());
        let port = port(part.ok_or_else(|| format!("there is no piece {number} yet"))?, end_index(letter)?);
        match assembly.mate(port) {
            _ if !assembly.ports_of(part_of(port)).contains(&port) => {
                Err(format!("piece {number} has no end {letter}"))
            }
            Some(mate) => Err(format!("{} is already joined to {}", EndId::of(port), EndId::of(mate))),
            None => Ok(port),
        }
    }
}

/// Reads the steps in `text[range]`, where line ends have been normalised.
pub(super) fn read(catalogue: &Catalogue, text: &str, range: std::ops::Range<usize>) -> Result<Builder, ParseError> {
    let mut reader = Reader { builder: Builder::new(catalogue), inventory: Inventory::of(catalogue, []) };
    let lines = text[range.clone()].lines().map(|line| line.split_once('#').map_or(line, |(steps, _)| steps));
    for item in lines.flat_map(|line| line.split([',', ';'])).map(str::trim) {
        let offset = item.as_ptr().addr() - text.as_ptr().addr();
        reader.item(&item.split_whitespace().collect_vec()).map_err(|message| ParseError::at(text, offset, message))?;
    }
    let fault = |message| ParseError::at(text, range.start + text[range.clone()].trim_end().len(), message);
    let Some(Instruction::To(start)) = reader.builder.closing() else {
        return Err(fault("there are no pieces".into()));
    };
    if reader.builder.script.iter().all(|instruction| matches!(instruction, Instruction::Add(_))) {
        reader.join(start).map_err(|message| fault(format!("the loop cannot close: {message}")))?;
    }
    Ok(reader.builder)
}

/// The fewest words that mean this step.
fn describe(piece: &Piece, step: &Step, onto: Option<Option<Gender>>) -> String {
    let senses = (0..2).zip(step.senses()).filter(|&(_, sense)| sense != 0);
    let words = senses.map(|(kind, sense)| SENSES[kind][(sense + 1) as usize]).collect_vec();
    let is_enough = Manner::read(&words).and_then(|manner| manner.choose(piece, onto)) == Ok(*step);
    let [entry, exit] = [step.entry, step.exit].map(|end| char::from(b'a' + end));
    let ends = format!("in {entry} out {exit}{}", if step.is_turned_over { " over" } else { "" });
    [piece.name()].into_iter().chain(words).chain((!is_enough || piece.is_junction()).then_some(&*ends)).join(" ")
}

impl Layout {
    /// Reads building steps, such as `4 x E left, D, 4 x E left, D`.
    ///
    /// Steps are apart by commas or line ends, and `#` starts a comment. Pieces are numbered from 1 as they are added,
    /// and their ends are lettered from `a`.
    ///
    /// | step | meaning |
    /// |---|---|
    /// | `NAME`, `3 x NAME` | add a piece to the present end, and go on from its far end |
    /// | after it: `left`, `right`, `straight`, `up`, `down` | which way the track goes |
    /// | after it: `in a`, `out c`, `over` | the end that joins, the end to go on from, and upside down |
    /// | `to 1a` | join the present end to that one |
    /// | `from 5c` | go on from that end |
    ///
    /// With neither `to` nor `from`, the last piece is joined to the first.
    pub fn from_steps(catalogue: &Catalogue, text: &str) -> Result<Self, ParseError> {
        check_size(text)?;
        let text = search_support::text::normalise(text);
        Ok(Self::new(read(catalogue, &text, 0..text.len())?, 0.0))
    }

    /// How to build it, as [`from_steps`](Self::from_steps) reads. A comment on each line numbers its pieces.
    pub fn to_steps(&self) -> String {
        let (mut builder, mut lines) = (Builder::new(self.catalogue()), Vec::new());
        for &instruction in &self.script {
            lines.push(match instruction {
                Instruction::From(port) => (format!("from {}", EndId::of(port)), None),
                Instruction::To(port) => (format!("to {}", EndId::of(port)), None),
                Instruction::Add(step) => {
                    let (piece, onto) =
                        (self.catalogue().get(step.piece), builder.tip.map(|tip| builder.assembly.gender(tip)));
                    (describe(piece, &step, onto), Some(piece.description()))
                }
            });
            builder.follow(instruction);
        }
        let mut laid = 0;
        let line = |(times, (words, description)): (usize, (String, Option<&str>))| {
            let Some(description) = description else { return words + "\n" };
            laid += times;
            let (words, numbers) = match times {
                1 => (words, laid.to_string()),
                _ => (format!("{times} x {words}"), format!("{}-{laid}", laid + 1 - times)),
            };
            format!("{words:28} # {numbers:7} {description}").trim_end().to_owned() + "\n"
        };
        lines.into_iter().dedup_with_count().map(line).collect()
    }
}
