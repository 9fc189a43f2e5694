//! What a conversation with a player remembers from one line to the next.

use crate::model::event::Misunderstanding;
use crate::model::ids::ObjectId;
use crate::model::words::Word;

/// One command as it was typed. It has at least one word.
#[derive(Clone, Debug)]
pub(crate) struct Command {
    pub words: Vec<Word>,
    pub choices: Vec<Choice>,
}

/// The player's answer to "Which do you mean?".
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    /// The words that fitted several objects.
    pub words: Vec<Word>,
    pub object: ObjectId,
}

/// A command that was not understood, which the next one may mend.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub command: Command,
    pub gap: Gap,
}

/// What a command lacks.
#[derive(Clone, Debug)]
pub(crate) enum Gap {
    /// The choice of one of the objects that a noun fits.
    Which { noun: String, objects: Vec<ObjectId> },
    /// Whatever follows this start.
    Rest(String),
    /// A word in place of this unknown one, which `oops` gives.
    Correction(Word),
}

impl From<Vec<Word>> for Command {
    fn from(words: Vec<Word>) -> Self {
        Self { words, choices: Vec::new() }
    }
}

impl Question {
    /// The question that a misunderstanding leaves open, if it leaves one.
    pub fn after(command: Command, cause: &Misunderstanding) -> Option<Self> {
        let gap = match cause.clone() {
            Misunderstanding::Ambiguous(noun, objects) => Gap::Which { noun, objects },
            Misunderstanding::Incomplete(start) => Gap::Rest(start),
            Misunderstanding::UnknownWord(word, _) | Misunderstanding::Unimportant(word) => Gap::Correction(word),
            _ => return None,
        };
        Some(Self { command, gap })
    }
}
