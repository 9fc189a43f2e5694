//! The vocabulary of a game in which a line is a verb and perhaps a noun, of which only the first letters count.

use crate::model::ids::Direction;
use crate::model::moves::Move;
use crate::model::words::Word;
use indexmap::IndexMap;
use itertools::chain;
use rustc_hash::FxHashMap;

/// Letters that stand for a verb, unless the game has a meaning of its own for them.
const SHORT_VERBS: [(&str, &str); 2] = [("i", "inventory"), ("l", "look")];

#[derive(Clone, Debug, Default)]
pub(crate) struct TwoWords {
    pub word_length: usize,
    /// From the stem of each word to the word by which commands name its meaning.
    pub verbs: FxHashMap<Word, Word>,
    pub nouns: FxHashMap<Word, Word>,
    /// The verb that is implied by a noun alone.
    pub go: Option<Word>,
    /// The directions that can be given by their first letters.
    pub initials: FxHashMap<Word, Word>,
    /// The moves that can be typed.
    pub moves: IndexMap<Order, Move>,
}

/// A verb and perhaps a noun, by the words that commands use. Without a noun, it stands for any that has no move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Order {
    pub verb: Word,
    pub noun: Option<Word>,
}

/// The part of a word that counts, in lower case.
pub(crate) fn stem(word: &str, word_length: usize) -> Word {
    word.to_lowercase().chars().take(word_length).collect()
}

impl TwoWords {
    pub fn verb(&self, word: &str) -> Option<&Word> {
        let find = |word: &str| self.verbs.get(&stem(word, self.word_length));
        find(word).or_else(|| find(SHORT_VERBS.iter().find(|(short, _)| short.eq_ignore_ascii_case(word))?.1))
    }

    pub fn noun(&self, word: &str) -> Option<&Word> {
        self.nouns.get(&stem(word, self.word_length))
    }

    /// Makes `go` and this noun the move in a direction.
    pub fn add_direction(&mut self, noun: Word, name: &str, direction: Direction) {
        let Some(verb) = self.go.clone() else { return };
        self.initials.entry(stem(name, 1)).or_insert_with(|| noun.clone());
        self.moves.insert(Order { verb, noun: Some(noun) }, Move::Go(direction));
    }

    /// What the words mean, or else the one that the game does not know.
    pub fn read<'w>(&self, first: &'w str, second: Option<&'w str>) -> Result<Order, &'w str> {
        match (self.verb(first), second) {
            (Some(verb), None) => Ok(Order { verb: verb.clone(), noun: None }),
            (Some(verb), Some(noun)) => {
                Ok(Order { verb: verb.clone(), noun: Some(self.noun(noun).ok_or(noun)?.clone()) })
            }
            (None, None) => {
                let noun = self.noun(first).or_else(|| self.initials.get(&stem(first, self.word_length)));
                Ok(Order { verb: self.go.clone().ok_or(first)?, noun: Some(noun.ok_or(first)?.clone()) })
            }
            (None, Some(_)) => Err(first),
        }
    }

    /// The move for just these words, or else that for the verb with any noun.
    pub fn move_for(&self, order: &Order) -> Option<Move> {
        self.moves.get(order).or_else(|| self.moves.get(&Order { verb: order.verb.clone(), noun: None })).copied()
    }

    /// A word that only lets a turn pass, because the game does not know it.
    pub fn idle_word(&self) -> Word {
        let mut words = chain(["wait", "z", "idle"].map(Word::from), ('!'..=char::MAX).map(Word::from));
        words.find(|word| self.read(word, None).is_err()).unwrap_or_default()
    }

    pub fn spell(&self, action: Move) -> Option<String> {
        if action == Move::Wait {
            return Some(self.idle_word());
        }
        let (Order { verb, noun }, _) = self.moves.iter().find(|&(_, &known)| known == action)?;
        Some(noun.as_ref().map_or_else(|| verb.clone(), |noun| format!("{verb} {noun}")))
    }
}
