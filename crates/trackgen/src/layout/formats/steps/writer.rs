//! Writes building steps that the reader turns back into the same layout.

use super::manner::{Manner, slope_word, turn_word};
use crate::layout::model::layout::Layout;
use crate::layout::model::piece::Piece;
use crate::layout::model::placed::EndId;
use crate::layout::model::port::end_letter;
use crate::layout::model::script::{Builder, Instruction};
use crate::layout::model::step::{Onto, Slope, Step, Turn};
use itertools::Itertools;

/// One instruction in words.
#[derive(PartialEq)]
struct Phrase<'a> {
    words: String,
    /// Of the piece that it adds, if it adds one.
    description: Option<&'a str>,
}

impl Layout {
    /// How to build it, as [`from_steps`](Self::from_steps) reads. A comment on each line numbers its pieces, as the
    /// [plan](Self::to_svg) does.
    ///
    /// ```
    /// use trackgen::layout::{Catalogue, Layout};
    ///
    /// let steps = Layout::from_steps(&Catalogue::brio(), "4 x E left, D, 4 x E left, D")?.to_steps();
    /// assert_eq!(steps.lines().nth(2), Some("4 x E left                   # 6-9     large curve"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_steps(&self) -> String {
        let (mut text, mut laid) = (String::new(), 0_usize);
        for (times, Phrase { words, description }) in self.phrases().into_iter().dedup_with_count() {
            let line = match description {
                None => words,
                Some(description) => {
                    let first = laid + 1;
                    laid += times;
                    let (words, numbers) = match times {
                        1 => (words, first.to_string()),
                        _ => (format!("{times} x {words}"), format!("{first}-{laid}")),
                    };
                    format!("{words:28} # {numbers:7} {description}")
                }
            };
            text.push_str(line.trim_end());
            text.push('\n');
        }
        text
    }

    /// It builds the layout again, since the words for a piece depend on the end that it joins.
    fn phrases(&self) -> Vec<Phrase<'_>> {
        let (mut builder, mut phrases) = (Builder::new(self.catalogue()), Vec::new());
        for &instruction in &self.script {
            phrases.push(match instruction {
                Instruction::From(end) => Phrase { words: format!("from {}", EndId::of(end)), description: None },
                Instruction::To(end) => Phrase { words: format!("to {}", EndId::of(end)), description: None },
                Instruction::Add(step) => {
                    let piece = self.catalogue().get(step.piece);
                    Phrase { words: describe(piece, &step, builder.onto()), description: Some(piece.description()) }
                }
            });
            builder.follow(instruction);
        }
        phrases
    }
}

/// The fewest words that mean this step. A junction's ends are always named, since later steps refer to them.
fn describe(piece: &Piece, step: &Step, onto: Onto) -> String {
    let mut words = vec![piece.name()];
    if step.turn() != Turn::Straight {
        words.push(turn_word(step));
    }
    if step.slope() != Slope::Level {
        words.push(slope_word(step));
    }
    let is_enough = Manner::read(&words[1..]).and_then(|manner| manner.choose(piece, onto)) == Ok(*step);
    let short = words.join(" ");
    if is_enough && !piece.is_junction() {
        return short;
    }
    let over = if step.is_turned_over { " over" } else { "" };
    format!("{short} in {} out {}{over}", end_letter(step.entry), end_letter(step.exit))
}
