//! Reads `[two_word_parser]`, and the commands of a world that has one. No wording is built in or reserved there.

use crate::formats::world::loader::Loader;
use crate::formats::world::node::Node;
use crate::model::ids::CommandId;
use crate::model::mistake::MistakeKind;
use crate::model::moves::Move;
use crate::model::parts::Token;
use crate::model::slots::{Fillings, OpenCommand, Slot};
use crate::model::two_words::{Order, TwoWords, stem};
use crate::model::words::Word;
use itertools::{Itertools, chain};
use rustc_hash::FxHashMap;

impl<'a> Loader<'a> {
    pub(super) fn two_word_parser(&mut self, node: Node<'a>) {
        let fields = node.fields(&["word_length", "go", "directions", "verbs", "nouns"]);
        let word_length = fields.required("word_length").and_then(|it| it.integer(1..=100)).unwrap_or(100) as usize;
        let mut parser = TwoWords {
            word_length,
            verbs: meanings(fields.entries("verbs"), word_length),
            nouns: meanings(fields.entries("nouns"), word_length),
            ..TwoWords::default()
        };
        parser.go = fields.get("go").and_then(|go| known(go, "verb", go.text()?, &parser.verbs, word_length));
        for way in fields.entries("directions") {
            let Some(direction) = self.model.directions.find(|name| name.as_str() == way.key) else {
                way.name().unknown("direction", way.key, self.model.directions.iter().map(String::as_str));
                continue;
            };
            if let Some(noun) = way.text().and_then(|noun| known(way, "noun", noun, &parser.nouns, word_length)) {
                parser.add_direction(noun, way.key, direction);
            }
        }
        self.model.commands_only = true;
        self.model.two_words = Some(parser);
    }

    /// The move that a command means. A verb alone is the same as the verb with `{topic}`.
    pub(super) fn two_word_move(&mut self, node: Node<'a>, text: &str, is_secret: bool) -> Option<Move> {
        let parser = self.model.two_words.as_mut()?;
        let (verb, noun) = match text.split_whitespace().collect_vec()[..] {
            [verb] | [verb, "{topic}"] => (verb, None),
            [verb, noun] => (verb, Some(known(node, "noun", noun, &parser.nouns, parser.word_length)?)),
            _ => {
                node.conflict(text, "must be a verb and perhaps a noun, as the world has a `two_word_parser`");
                return None;
            }
        };
        let verb = known(node, "verb", verb, &parser.verbs, parser.word_length)?;
        let phrase = vec![Token::Word(verb.clone()), noun.clone().map_or(Token::Slot(Slot::Topic), Token::Word)];
        if is_secret {
            self.model.secrets.insert(phrase.clone());
        }
        let order = Order { verb, noun };
        if let Some(&action) = parser.moves.get(&order) {
            return Some(action);
        }
        let command = self.model.commands.push(phrase.clone());
        if order.noun.is_none() {
            self.wordings.open.insert(phrase, command);
        }
        parser.moves.insert(order, Move::Command(command));
        Some(Move::Command(command))
    }
}

/// A verb with any noun covers every other move with that verb.
pub(super) fn open_command(parser: &TwoWords, catch_all: CommandId, verb: Option<&str>) -> OpenCommand {
    let others = parser.moves.iter().filter(|(order, _)| Some(order.verb.as_str()) == verb && order.noun.is_some());
    OpenCommand { catch_all, instances: others.map(|(_, &action)| (action, Fillings::default())).collect() }
}

/// From the stem of each word and each of its synonyms to that word.
fn meanings(entries: Vec<Node<'_>>, word_length: usize) -> FxHashMap<Word, Word> {
    let mut meanings = FxHashMap::default();
    for entry in entries {
        for node in chain([entry.name()], entry.list()) {
            let Some(word) = node.text() else { continue };
            if word.is_empty() || word.contains(char::is_whitespace) {
                node.fault(MistakeKind::Expected("one word".into()));
            } else if meanings.insert(stem(word, word_length), entry.key.to_lowercase()).is_some() {
                node.fault(MistakeKind::Duplicate(stem(word, word_length)));
            }
        }
    }
    meanings
}

fn known(
    node: Node<'_>,
    kind: &'static str,
    word: &str,
    meanings: &FxHashMap<Word, Word>,
    word_length: usize,
) -> Option<Word> {
    let meaning = meanings.get(&stem(word, word_length));
    if meaning.is_none() {
        node.unknown(kind, word, meanings.values().map(Word::as_str));
    }
    meaning.cloned()
}
