//! Finds the exact moves that fit each open command, and makes them triggers of the rules that have that command.

use crate::formats::world::loader::Loader;
use crate::formats::world::node::Node;
use crate::formats::world::two_words;
use crate::model::ids::{CommandId, ObjectId};
use crate::model::moves::{Move, Trigger, Verb};
use crate::model::parts::Token;
use crate::model::slots::{Fillers, Fillings, OpenCommand, Slot, is_number};
use crate::model::words::{GRAMMAR, Word, patterns};
use crate::model::world::Model;
use itertools::{Itertools, chain};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;

/// What one move that fits an open command counts for, against the limit on expansion.
const INSTANCE_SIZE: usize = 16;

impl<'a> Loader<'a> {
    /// All commands must have been read.
    pub(super) fn complete_open_commands(&mut self, root: Node<'a>) {
        if self.wordings.open.is_empty() {
            return;
        }
        self.model.fillers = self.unclaimed_fillers();
        let catch_alls = self.wordings.open.values().copied();
        for catch_all in catch_alls.sorted_by_key(|&command| vagueness(&self.model.commands[command])) {
            let Some(open) = self.open_command(catch_all, root) else { return };
            self.model.open_commands.push(open);
        }
        let position = |(index, open): (usize, &OpenCommand)| (Move::Command(open.catch_all), index);
        let positions: FxHashMap<_, _> = self.model.open_commands.iter().enumerate().map(position).collect();
        for id in self.model.rules.ids() {
            let rule = &self.model.rules[id];
            let except = self.with_instances(&rule.except, &positions);
            let triggers = self.with_instances(&rule.triggers, &positions);
            let added = except.len() + triggers.len() - rule.except.len() - rule.triggers.len();
            if !self.expand(root, added * INSTANCE_SIZE) {
                return;
            }
            let rule = &mut self.model.rules[id];
            (rule.triggers, rule.except) = (triggers, except);
        }
    }

    /// The triggers, and then each instance of a catch-all among them. `positions` are those in `open_commands`.
    fn with_instances(&self, triggers: &[Trigger], positions: &FxHashMap<Move, usize>) -> Vec<Trigger> {
        let mut seen: FxHashSet<Move> = triggers.iter().filter_map(|trigger| trigger.exact()).collect();
        let open = triggers.iter().filter_map(|trigger| positions.get(&trigger.exact()?));
        let instances = open.flat_map(|&index| self.model.open_commands[index].instances.keys().copied());
        chain(triggers.iter().copied(), instances.filter(|&action| seen.insert(action)).map(Trigger::Move)).collect()
    }

    /// It is `None` if there are more instances than the limit on expansion allows.
    fn open_command(&self, catch_all: CommandId, root: Node<'a>) -> Option<OpenCommand> {
        let (model, mut open) = (&self.model, OpenCommand { catch_all, instances: Default::default() });
        let pattern = model.commands[catch_all].as_slice();
        if let Some(parser) = &model.two_words {
            return Some(two_words::open_command(parser, catch_all, pattern[0].word()));
        }
        let others = model.commands.entries().map(|(id, phrase)| (phrase, Move::Command(id)));
        // `climb [tree]` may mean `go up`, but an answer to `climb {thing}` is not meant for every way up.
        let synonyms = model.synonyms.iter().filter(|(_, action)| matches!(action, Move::Command(_)));
        let wordings = others.chain(synonyms.map(|(phrase, action)| (phrase, *action)));
        for (phrase, action) in wordings.filter(|(phrase, _)| phrase[0] == pattern[0] && phrase.as_slice() != pattern) {
            self.expand(root, 1).then_some(())?;
            open.instances.extend(fit(model, pattern, phrase).map(|fillings| (action, fillings)));
        }
        for (verb, forms) in GRAMMAR {
            for form in patterns(forms) {
                for (action, fillings) in built_in_instances(model, pattern, verb, &form) {
                    self.expand(root, INSTANCE_SIZE).then_some(())?;
                    open.instances.insert(action, fillings);
                }
            }
        }
        Some(open)
    }

    fn unclaimed_fillers(&self) -> Fillers {
        let mut claimed: FxHashSet<&str> = self.wordings.commands.keys().flatten().map(Word::as_str).collect();
        claimed.extend(self.model.commands.iter().flatten().filter_map(Token::word));
        claimed.extend(self.model.objects.iter().flat_map(|object| &object.vocabulary).map(Word::as_str));
        claimed.extend(self.model.directions.iter().map(String::as_str));
        let unclaimed = |first: &str, stem: &str| {
            let numbered = (1..=claimed.len()).map(|number| format!("{stem}{number}"));
            chain([first.to_owned()], numbered).find(|word| !claimed.contains(word.as_str())).unwrap_or_default()
        };
        Fillers {
            thing: unclaimed("something", "something"),
            topic: unclaimed("anything", "anything"),
            number: unclaimed("0", ""),
        }
    }
}

/// Lower fits fewer commands: a topic fits anything, and a wording with more fixed parts fits less.
fn vagueness(phrase: &[Token]) -> (usize, Reverse<usize>) {
    let topics = phrase.iter().filter(|&token| *token == Token::Slot(Slot::Topic)).count();
    (topics, Reverse(phrase.iter().filter(|token| !token.is_slot()).count()))
}

/// How a wording fills the slots of a pattern, if it fits it.
fn fit(model: &Model, pattern: &[Token], phrase: &[Token]) -> Option<Fillings> {
    let (Some((part, parts)), Some((token, tokens))) = (pattern.split_first(), phrase.split_first()) else {
        return (pattern.is_empty() && phrase.is_empty()).then(Fillings::default);
    };
    match (part, token) {
        (Token::Slot(Slot::Topic), _) => (1..=phrase.len()).find_map(|length| {
            let (topic, after) = phrase.split_at(length);
            let fillings = fit(model, parts, after)?;
            let name = |noun: ObjectId| model.objects[noun].name.clone();
            let is_exact = !topic.iter().any(Token::is_slot);
            Some(Fillings { topic: is_exact.then(|| model.phrase(topic, name)), ..fillings })
        }),
        (Token::Slot(Slot::Thing), &Token::Noun(thing)) => {
            Some(Fillings { thing: Some(thing), ..fit(model, parts, tokens)? })
        }
        (Token::Slot(Slot::Number), Token::Word(word)) if is_number(word) => {
            Some(Fillings { number: Some(word.clone()), ..fit(model, parts, tokens)? })
        }
        _ if part == token => fit(model, parts, tokens),
        _ => None,
    }
}

/// The moves of a built-in wording that has the pattern's words, and its nouns where the pattern has nouns or slots.
fn built_in_instances<'m>(
    model: &'m Model,
    pattern: &'m [Token],
    verb: Verb,
    form: &[Option<&str>],
) -> Box<dyn Iterator<Item = (Move, Fillings)> + 'm> {
    if !pattern.iter().map(Token::word).eq(form.iter().copied()) {
        return Box::new(std::iter::empty());
    }
    if verb == Verb::Go {
        let ways = model.directions.entries().filter(move |_| pattern.contains(&Token::Slot(Slot::Topic)));
        return Box::new(
            ways.map(|(way, name)| (Move::Go(way), Fillings { topic: Some(name.clone()), ..Fillings::default() })),
        );
    }
    let objects = |token: &Token| match token {
        Token::Noun(noun) => Some(vec![*noun]),
        Token::Slot(Slot::Thing | Slot::Topic) => Some(model.objects.ids().collect()),
        Token::Slot(Slot::Number) => Some(Vec::new()),
        Token::Word(_) => None,
    };
    let choices: Vec<Vec<ObjectId>> = pattern.iter().filter_map(objects).collect();
    Box::new(choices.into_iter().multi_cartesian_product().filter_map(move |nouns| {
        let mut unused = nouns.iter().copied().map(Token::Noun);
        let token = |part: &Token| if part.word().is_some() { Some(part.clone()) } else { unused.next() };
        let phrase: Vec<Token> = pattern.iter().filter_map(token).collect();
        verb.with(&nouns).zip(fit(model, pattern, &phrase))
    }))
}
