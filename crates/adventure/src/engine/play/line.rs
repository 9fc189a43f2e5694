//! Cuts a typed line into commands.
//!
//! A stop, `then`, and `and` before a verb each end a command, but a name may hold a stop or an `and` too. Which is
//! meant can depend on what is in sight, so each command is cut off only when its turn has come.

use crate::engine::play::parser::Parser;
use crate::model::words::{self, Word};
use std::collections::VecDeque;

/// What is left of a line.
#[derive(Clone)]
pub(super) struct Line(VecDeque<Clause>);

/// The words up to the next stop or `then`. There is at least one.
#[derive(Clone)]
struct Clause {
    words: Vec<Word>,
    follows_stop: bool,
}

impl Line {
    pub fn new(text: &str) -> Self {
        let mut clauses = VecDeque::new();
        for sentence in words::sentences(text) {
            let parts = sentence.split(|word| word == "then").enumerate().filter(|(_, words)| !words.is_empty());
            clauses.extend(parts.map(|(index, words)| Clause { words: words.to_vec(), follows_stop: index == 0 }));
        }
        Self(clauses)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The words of the next command, of which there is at least one.
    pub fn next_command(&mut self, parser: &Parser<'_>) -> Option<Vec<Word>> {
        loop {
            let mut words = self.0.pop_front()?.words;
            while let Some(next) = self.0.front()
                && next.follows_stop
                && runs_on(parser, &words, &next.words)
            {
                words.extend(self.0.pop_front()?.words);
            }
            if words.iter().any(|word| word == "and") && parser.spelt(&words).is_none() {
                drop_trailing_and(&mut words);
                self.cut_before_verb(parser, &mut words);
            }
            if !words.is_empty() {
                return Some(words);
            }
        }
    }

    /// Cuts `take key and go north` after `key`, unless it makes sense whole.
    fn cut_before_verb(&mut self, parser: &Parser<'_>, words: &mut Vec<Word>) {
        let verb = (2..words.len()).find(|&at| words[at - 1] == "and" && parser.is_verb(&words[at]));
        if let Some(verb) = verb
            && parser.parse(words).is_err()
        {
            self.0.push_front(Clause { words: words.split_off(verb), follows_stop: false });
            drop_trailing_and(words);
        }
    }
}

/// Whether the stop between two clauses belongs to a name.
fn runs_on(parser: &Parser<'_>, before: &[Word], after: &[Word]) -> bool {
    let (stops, last) = (&parser.model.own_stops, &before[before.len() - 1]);
    let makes_sense_whole = || parser.parse(&[before, after].concat()).is_ok();
    if stops.is_between(last, &after[0]) {
        // `examine Mr. West` is one command even when he is not there.
        parser.spelt(before).is_none() || makes_sense_whole()
    } else {
        stops.is_after(last) && makes_sense_whole()
    }
}

/// A comma before `then`, or at the end, joins nothing.
fn drop_trailing_and(words: &mut Vec<Word>) {
    while words.last().is_some_and(|word| word == "and") {
        words.pop();
    }
}
