//! Nouns that fit several identical things: plurals, counts, and the choice of one without a question.
//!
//! Things are identical if the player has no word to tell them apart. The rules may still treat them differently, so
//! the one that is meant is one with which the command works.

use crate::engine::play::nouns::Role;
use crate::engine::play::parser::{Failure, Parser, Reading};
use crate::model::event::Misunderstanding;
use crate::model::ids::ObjectId;
use crate::model::moves::Move;
use crate::model::number::Determiner;
use crate::model::words::{self, Word};
use itertools::Itertools;

/// The most identical things with which one command is tried.
const MAX_TRIED: usize = 64;

impl Parser<'_> {
    pub(super) fn are_identical(&self, a: ObjectId, b: ObjectId) -> bool {
        self.model.objects[a].label == self.model.objects[b].label
    }

    /// Reads a command. If it would change nothing, it is tried with each identical thing in turn.
    pub(super) fn parse_charitably(&self, typed: &[Word]) -> Reading {
        let works =
            |reading: &Reading| reading.as_ref().is_ok_and(|moves| moves.iter().any(|&action| self.may_change(action)));
        let reading = self.parse(typed);
        if works(&reading) {
            return reading;
        }
        let is_named = |&id: &ObjectId| self.model.objects[id].vocabulary.iter().any(|word| typed.contains(word));
        let named = self.visible.iter().copied().filter(is_named).take(MAX_TRIED).collect_vec();
        let has_twin = |&id: &ObjectId| named.iter().any(|&other| other != id && self.are_identical(id, other));
        let favouring = |id: ObjectId| Parser { favourite: Some(id), ..self.clone() }.parse(typed);
        named.iter().copied().filter(has_twin).map(favouring).find(works).unwrap_or(reading)
    }

    pub(super) fn may_change(&self, action: Move) -> bool {
        self.model.may_change(self.model.core(self.cells), action, &mut Vec::new())
    }

    /// Keeps one of each set of identical things: the favourite, or else the one last spoken of, or else the first.
    pub(super) fn one_of_each_kind(&self, mut objects: Vec<ObjectId>) -> Vec<ObjectId> {
        objects.sort_by_key(|object| (self.favourite != Some(*object), !self.recent.contains(object)));
        objects.into_iter().unique_by(|&object| &self.model.objects[object].label).sorted().collect()
    }

    /// Parts `two of the coins` into its determiner and its noun. A name may start with such a word, as `second hand`.
    pub(super) fn split_determiner<'w>(&self, words: &'w [Word]) -> (Option<Determiner>, &'w [Word]) {
        let (first, noun) = match words {
            [first, of, noun @ ..] if of == "of" => (first, noun),
            [first, noun @ ..] => (first, noun),
            [] => return (None, words),
        };
        let is_name = || self.model.objects.ids().any(|object| self.describes(words, object));
        match Determiner::of(first) {
            Some(determiner) if !noun.is_empty() && !is_name() => (Some(determiner), noun),
            _ => (None, words),
        }
    }

    /// So many of a kind.
    pub(super) fn counted(&self, count: usize, kind: &[Word], role: Role<'_>) -> Result<Vec<ObjectId>, Failure> {
        let mut found = self.several(kind);
        if found.is_empty() && !kind.iter().any(|word| self.is_plural(word)) {
            return Err(self.missing(kind, role));
        }
        found.retain(|&object| self.suits(object, role));
        found.get(..count).map(<[_]>::to_vec).ok_or(Misunderstanding::TooFew.into())
    }

    /// The visible objects that the words fit, in the singular or the plural.
    pub(super) fn several(&self, words: &[Word]) -> Vec<ObjectId> {
        let fits = |&object: &ObjectId| {
            let vocabulary = &self.model.objects[object].vocabulary;
            words.iter().all(|word| vocabulary.contains(word) || self.is_plural_of(word, object))
        };
        self.visible.iter().copied().filter(fits).collect()
    }

    pub(super) fn is_plural(&self, word: &Word) -> bool {
        self.model.objects.ids().any(|object| self.is_plural_of(word, object))
    }

    /// Whether the word is in the object's plural and not its singular, or is one of its words with an `s`.
    fn is_plural_of(&self, word: &Word, object: ObjectId) -> bool {
        let object = &self.model.objects[object];
        let is_own = |word: &str| object.vocabulary.iter().any(|own| own == word);
        !is_own(word) && (word.strip_suffix('s').is_some_and(is_own) || words::split(&object.plural).contains(word))
    }
}
