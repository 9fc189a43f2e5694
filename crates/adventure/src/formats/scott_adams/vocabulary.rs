//! A game's verbs or nouns. An entry that starts with `*` is a synonym of the last that does not.

use crate::model::two_words::stem;
use crate::model::words::Word;
use rustc_hash::FxHashSet;

pub(super) const GO: usize = 1;
pub(super) const GET: usize = 10;
pub(super) const DROP: usize = 18;

/// One meaning for each entry of the file, so that an action's numbers index it.
pub(super) struct Vocabulary(Vec<Meaning>);

struct Meaning {
    /// That of the entry itself, by which an item names it.
    stem: Word,
    /// The words that the player can type for it. An earlier entry with the same stem hides a word.
    words: Vec<Word>,
}

impl Vocabulary {
    pub fn new(entries: &[String], word_length: usize) -> Self {
        let (mut meanings, mut taken, mut head) = (Vec::new(), FxHashSet::default(), 0);
        for (number, entry) in entries.iter().enumerate() {
            let synonym = entry.strip_prefix('*');
            if synonym.is_none() {
                head = number;
            }
            let word = synonym.unwrap_or(entry).trim().to_lowercase();
            meanings.push(Meaning { stem: stem(&word, word_length), words: Vec::new() });
            let is_one_word = !word.is_empty() && !word.contains(|c: char| c.is_whitespace() || c == '{');
            if is_one_word && taken.insert(stem(&word, word_length)) {
                meanings[head].words.push(word);
            }
        }
        Self(meanings)
    }

    /// The word by which commands name a meaning, if the player can type any for it.
    pub fn word(&self, number: usize) -> Option<&str> {
        self.0.get(number)?.words.first().map(Word::as_str)
    }

    /// The words for the meanings whose own entry has this stem. A file may list one twice, each with its synonyms. Entry 0
    /// stands for no word at all.
    pub fn words_with_stem(&self, stem: Word) -> impl Iterator<Item = &str> {
        (1..self.0.len()).filter(move |&number| self.0[number].stem == stem).filter_map(|number| self.word(number))
    }

    /// Each meaning's word and its synonyms, from the entry `first` on.
    pub fn synonyms(&self, first: usize) -> impl Iterator<Item = (&Word, &[Word])> {
        self.0.iter().skip(first).filter_map(|meaning| meaning.words.split_first())
    }
}
