//! Other ways to address a creature, put into the wordings that conversations are written in.

use crate::engine::play::nouns::Role;
use crate::engine::play::parser::{Failure, Parser};
use crate::model::event::Misunderstanding;
use crate::model::ids::ObjectId;
use crate::model::words::{self, Word};
use itertools::Itertools;

impl Parser<'_> {
    /// `ask SOMEONE about TOPIC` or `show THING to SOMEONE`, if the words say that in another way. Words that mean
    /// something as they stand are left alone, so this hides no command of the author's.
    pub(super) fn reworded(&self, typed: &[Word]) -> Option<Vec<Word>> {
        let words = words::without_articles(typed.to_vec());
        let plain: Vec<&str> = words.iter().map(String::as_str).collect();
        let ask = [Word::from("ask")];
        match plain[..] {
            ["talk" | "speak", "to" | "with", _, ..] if plain.contains(&"about") && self.means_nothing(typed) => {
                Some([&ask[..], &words[2..]].concat())
            }
            ["ask", "about", _, ..] if self.means_nothing(typed) => {
                let listener = self.visible.iter().copied().filter(|&id| self.is_creature(id)).exactly_one().ok()?;
                Some([&ask[..], &self.model.objects[listener].label[..], &words[1..]].concat())
            }
            ["show", _, _, ..] if !plain.contains(&"to") && self.means_nothing(typed) => {
                let (someone, thing) = self.split_after_creature(&words[1..])?;
                Some([&words[..1], thing, &[Word::from("to")][..], someone].concat())
            }
            _ => None,
        }
    }

    fn means_nothing(&self, typed: &[Word]) -> bool {
        use Misunderstanding::{Ambiguous, TooLong};
        !matches!(self.parse(typed), Ok(_) | Err(Failure::Text(Ambiguous(..) | TooLong)))
    }

    fn is_creature(&self, object: ObjectId) -> bool {
        self.model.objects[object].is_creature()
    }

    /// The longest start of the words that names a creature, and what follows it, unless that is nothing.
    fn split_after_creature<'w>(&self, words: &'w [Word]) -> Option<(&'w [Word], &'w [Word])> {
        let names_one = |name: &[Word]| self.one(name, Role::Recipient).is_ok_and(|id| self.is_creature(id));
        let length = (1..=words.len()).rev().find(|&length| names_one(&words[..length]))?;
        (length < words.len()).then(|| words.split_at(length))
    }
}
