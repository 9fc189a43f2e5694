//! Says what is wrong with words that make no command.

use crate::engine::play::nouns::Role;
use crate::engine::play::parser::{BACK, Failure, LEAVE, Parser, built_in_patterns};
use crate::engine::play::usual_verbs::{usual_verbs, usual_words};
use crate::model::event::Misunderstanding;
use crate::model::logic::Cells;
use crate::model::moves::Verb;
use crate::model::number::Determiner;
use crate::model::words::{self, ALL, BUT, COMPASS, LINKS, META, PRONOUNS, Word, fits};
use itertools::{Itertools, chain};

impl Parser<'_> {
    /// The first word that the game does not know.
    pub(super) fn unknown_word(&self, words: &[Word]) -> Option<Misunderstanding> {
        let directions = self.model.directions.iter().flat_map(|direction| direction.split(' '));
        let mut known: Vec<&str> = self.patterns().flatten().flatten().collect();
        known.extend(directions);
        known.extend(usual_words());
        known.extend([meta_words(), common_ways(), noun_words()].concat());
        let is_room = |word: &Word| self.model.rooms.iter().any(|room| words::split(&room.name).contains(word));
        let is_noun = |word: &Word| self.is_noun(word) || self.is_plural(word);
        let determines = |at: usize| {
            let next = words.get(at + 1);
            Determiner::of(&words[at]).is_some() && next.is_some_and(|next| next == "of" || is_noun(next))
        };
        let is_known = |word: &Word| known.contains(&word.as_str()) || is_noun(word) || is_room(word);

        let (position, word) = words.iter().enumerate().find(|&(at, word)| !is_known(word) && !determines(at))?;
        Some(if position > 0 && self.is_described(word) {
            Misunderstanding::Unimportant(word.clone())
        } else {
            Misunderstanding::UnknownWord(word.clone(), self.suggestion(word, position == 0))
        })
    }

    /// What a misspelt word may have been. It is never a word that the player is meant to find out: one of a secret
    /// command, one that follows an author's verb, or the name of a thing or a way that is out of sight.
    fn suggestion(&self, word: &str, is_verb: bool) -> Option<String> {
        let mut fitting: Vec<&str> = common_ways();
        if !self.model.is_dark(self.cells) {
            for exit in self.model.shown_exits(self.cells) {
                fitting.extend(self.model.directions[exit.direction].split(' '));
            }
        }
        if is_verb {
            fitting.extend(meta_words());
            fitting.extend(usual_verbs());
            fitting.extend(self.public_patterns().iter().filter_map(|pattern| pattern[0]));
        } else {
            fitting.extend(built_in_patterns().flat_map(|pattern| pattern.into_iter().skip(1).flatten()));
            fitting.extend(noun_words());
            let links = self.public_patterns().into_iter().flatten().flatten();
            fitting.extend(links.filter(|link| LINKS.contains(link)));
            for &object in &self.visible {
                let object = &self.model.objects[object];
                let id = words::split(&object.id);
                let public = object.vocabulary.iter().filter(|&own| object.label.contains(own) || !id.contains(own));
                fitting.extend(public.map(String::as_str));
            }
        }
        // One letter turns a short word into too many others, so there only a swap counts.
        fitting.retain(|other| word.len().max(other.len()) > 3 || word.chars().sorted().eq(other.chars().sorted()));
        words::nearest(word, fitting, word.chars().count().div_ceil(6))
    }

    /// Whether the game uses the word of the room or of something in sight.
    fn is_described(&self, word: &Word) -> bool {
        let room = Some(&self.model.rooms[self.cells.room()].description).filter(|_| !self.model.is_dark(self.cells));
        let objects = self.visible.iter().flat_map(|&object| &self.model.objects[object].description);
        chain(room, objects).any(|text| words::split(text).contains(word))
    }

    /// What a command lacks, if it is the start of one.
    pub(super) fn incomplete(&self, words: &[Word]) -> Misunderstanding {
        if ["go", "walk", "run", "enter"].contains(&words[0].as_str()) {
            return Misunderstanding::NoDirection;
        }
        self.start_of(&self.public_patterns(), words)
    }

    /// The question that leads on from the words, if they are the start of one of these patterns.
    pub(super) fn start_of(&self, patterns: &[Vec<Option<&str>>], words: &[Word]) -> Misunderstanding {
        let is_noun = |slot: &[Word]| match self.many(slot, Role::Object(Verb::Examine)) {
            Err(Failure::Text(cause)) => matches!(cause, Misunderstanding::Ambiguous(..)),
            _ => true,
        };
        let are_nouns = |slots: &Vec<&[Word]>| slots.iter().all(|slot| is_noun(slot));
        let mut prompts: Vec<Vec<&str>> = Vec::new();
        for pattern in patterns.iter().filter(|pattern| pattern[0].is_some()) {
            for cut in 1..pattern.len() {
                let (typed, rest) = pattern.split_at(cut);
                // A pause between two nouns would leave no word to ask with.
                let has_a_word = pattern[cut - 1].or(pattern[cut]).is_some();
                if has_a_word && rest.contains(&None) && fits(typed, words).iter().any(are_nouns) {
                    prompts.push(rest.iter().map_while(|word| *word).collect());
                }
            }
        }
        // The question repeats the words up to the next noun, which must give no puzzle away.
        prompts.retain(|prompt| prompt.iter().all(|word| LINKS.contains(word)));
        match prompts.into_iter().min_by_key(Vec::len) {
            Some(prompt) => Misunderstanding::Incomplete(words.iter().map(String::as_str).chain(prompt).join(" ")),
            None => Misunderstanding::Sentence,
        }
    }
}

fn meta_words() -> Vec<&'static str> {
    META.into_iter().flat_map(|(_, forms)| forms.split('|')).collect()
}

/// The words for ways to go that every world has.
fn common_ways() -> Vec<&'static str> {
    COMPASS.into_iter().flat_map(|point| [point.short, point.name]).chain([BACK]).chain(LEAVE).collect()
}

/// The words that stand for nouns, or make lists of them.
fn noun_words() -> Vec<&'static str> {
    chain!(PRONOUNS, ALL, BUT).collect()
}
