//! Reads rules and their commands.

use crate::formats::world::loader::Loader;
use crate::formats::world::node::{Fields, Node};
use crate::model::logic::{Condition, Effect, Test};
use crate::model::mistake::MistakeKind;
use crate::model::moves::{Move, Trigger, Verb};
use crate::model::parts::{Phrase, Rule, Token};
use crate::model::words::{self, GRAMMAR, Word, fits, patterns};
use itertools::{Itertools, chain};

const MAX_COMMAND_WORDS: usize = 12;
const MAX_COMMAND_NOUNS: usize = 3;

pub(super) fn plain_rule(
    id: String,
    triggers: Vec<Trigger>,
    when: Condition,
    effects: Vec<Effect>,
    text: String,
) -> Rule {
    Rule { id, triggers, except: Vec::new(), when, effects, text, otherwise: None }
}

impl<'a> Loader<'a> {
    pub(super) fn command_rule(&mut self, node: Node<'a>) {
        let fields = node.fields(&[
            "id",
            "command",
            "synonyms",
            "except",
            "when",
            "then",
            "text",
            "otherwise",
            "once",
            "secret",
        ]);
        let is_secret = fields.is("secret");
        let command = fields.required("command");
        let mut triggers: Vec<Trigger> = Vec::new();
        for node in chain(command, fields.list("synonyms")) {
            let first = triggers.first().and_then(|first| first.exact());
            triggers.extend(self.trigger(node, first, is_secret).filter(|trigger| !triggers.contains(trigger)));
        }
        let except = fields.list("except").into_iter().filter_map(|node| self.trigger(node, None, false)).collect();
        let id = command.and_then(Node::text).unwrap_or_default().replace(['[', ']'], "");
        let rule = self.rule_body(&fields, id, triggers);
        if !rule.has_wildcard() {
            fields.ignore("except", "belongs to a command with a `*`");
        } else if rule.exact_moves().next().is_none() {
            fields.ignore("otherwise", "is never shown for a command with a `*`");
        }
        self.add(Rule { except, otherwise: fields.text("otherwise"), ..rule }, &fields);
    }

    pub(super) fn turn_rule(&mut self, node: Node<'a>) {
        let fields = node.fields(&["id", "when", "then", "text", "once"]);
        if fields.is("once") {
            // A save must be able to say which rule has fired.
            fields.required("id");
        }
        let rule = self.rule_body(&fields, "each turn".into(), Vec::new());
        self.add(rule, &fields);
    }

    fn rule_body(&self, fields: &Fields<'a>, id: String, triggers: Vec<Trigger>) -> Rule {
        let text = fields.text("text").unwrap_or_default();
        plain_rule(id, triggers, self.condition(fields.get("when")), self.effects(fields.get("then")), text)
    }

    /// Gives a rule its id and its `once`, and files it under the moves that it answers.
    pub(super) fn add(&mut self, mut rule: Rule, fields: &Fields<'a>) {
        rule.id = fields.text("id").unwrap_or(rule.id);
        if fields.is("once") {
            // A save must be able to say which rule has fired, in whatever order the rules later stand.
            if !self.wordings.marks.insert(rule.id.clone()) && fields.get("id").is_none() {
                fields.table.conflict(&rule.id, "is the command of another `once` rule, so this one needs an `id`");
            }
            let fired = self.variable(format!("rule {}", rule.id), 1, 0);
            rule.when.all.push((Test::AtLeast(fired, 1), false));
            rule.effects.push(Effect::Set(fired, 1));
        }
        let uses = self.wordings.rule_ids.entry(rule.id.clone()).and_modify(|uses| *uses += 1).or_insert(1);
        match fields.get("id") {
            _ if *uses == 1 => {}
            Some(id) => id.fault(MistakeKind::Duplicate(rule.id.clone())),
            None => rule.id = format!("{} #{uses}", rule.id),
        }
        let id = self.model.rules.push(rule);
        let rule = &self.model.rules[id];
        rule.exact_moves().for_each(|action| self.model.answers.entry(action).or_default().push(id));
        self.model.wildcards.extend(rule.has_wildcard().then_some(id));
        self.model.each_turn.extend(rule.triggers.is_empty().then_some(id));
    }

    /// What a command answers. A new wording becomes a synonym of `meaning`, or else a new command.
    fn trigger(&mut self, node: Node<'a>, meaning: Option<Move>, is_secret: bool) -> Option<Trigger> {
        let text = node.text()?.trim();
        if text.contains('*') {
            return wildcard(node, text);
        }
        let phrase = self.phrase(node, text)?;
        if text.split_whitespace().any(|word| !word.contains(char::is_alphanumeric) && !word.contains(['[', ']', ',']))
        {
            node.warn(text, "has a symbol for a word, and the parser reads only letters and digits");
        }
        let spelt = self.model.phrase(&phrase, |noun| self.model.objects[noun].spelling.join(" "));
        // Not `words::split`, which would drop the `a` from `put button a in box`.
        let words = spelt.split(' ').map(Word::from).collect_vec();
        self.model.own_stops.note(text);
        if words::meta(&words).is_some() || words.iter().any(|word| word == "then") {
            node.fault(MistakeKind::Reserved(text.into()));
            return None;
        }
        if is_secret {
            self.model.secrets.insert(phrase.clone());
        }
        if let Some(action) = self.built_in(&words).or(self.wordings.commands.get(&spelt).copied()) {
            return Some(Trigger::Move(action));
        }
        let action = match meaning {
            Some(action) => {
                self.model.synonyms.push((phrase, action));
                action
            }
            None => Move::Command(self.model.commands.push(phrase)),
        };
        self.wordings.commands.insert(spelt, action);
        Some(Trigger::Move(action))
    }

    /// Words, and ids in square brackets.
    fn phrase(&self, node: Node<'a>, text: &str) -> Option<Phrase> {
        let mut tokens = Vec::new();
        for (index, piece) in text.split('[').enumerate() {
            let (id, rest) = match piece.split_once(']') {
                Some((id, rest)) if index > 0 => (Some(id.trim()), rest),
                None if index == 0 => (None, piece),
                _ => {
                    node.conflict(text, "has an unmatched bracket");
                    return None;
                }
            };
            if let Some(id) = id {
                let Some(&noun) = self.items.get(id).or(self.doors.get(id)) else {
                    node.unknown("object", id, chain(self.items.keys(), self.doors.keys()).copied());
                    return None;
                };
                tokens.push(Token::Noun(noun));
            }
            tokens.extend(words::split(rest).into_iter().map(Token::Word));
        }
        let last = tokens.pop();
        tokens.retain(|token| !matches!(token, Token::Word(word) if words::ARTICLES.contains(&word.as_str())));
        tokens.extend(last);
        let nouns = tokens.iter().filter(|token| matches!(token, Token::Noun(_))).count();
        if !matches!(tokens.first(), Some(Token::Word(_)))
            || tokens.len() > MAX_COMMAND_WORDS
            || nouns > MAX_COMMAND_NOUNS
        {
            node.conflict(text, "must start with a verb, and have at most 12 words and 3 objects");
            return None;
        }
        Some(tokens)
    }

    /// The built-in move that these words spell, if they spell one.
    fn built_in(&self, words: &[Word]) -> Option<Move> {
        let go = |way: &[Word]| self.model.directions.find(|known| *known == words::direction(way)).map(Move::Go);
        let read = |verb: Verb, slots: Vec<&[Word]>| match verb {
            Verb::Go => go(slots[0]),
            _ => verb
                .with(&slots.iter().map(|&slot| self.wordings.nouns.get(slot).copied()).collect::<Option<Vec<_>>>()?),
        };
        let in_row = |&(verb, forms): &(Verb, &str)| {
            patterns(forms).flat_map(|pattern| fits(&pattern, words)).find_map(|slots| read(verb, slots))
        };
        GRAMMAR.iter().find_map(in_row).or_else(|| go(words))
    }
}

/// `*`, or a built-in wording with `*` for its nouns.
fn wildcard(node: Node<'_>, text: &str) -> Option<Trigger> {
    let form = text.to_lowercase().split_whitespace().join(" ");
    let verb = GRAMMAR.iter().find(|(_, forms)| forms.split('|').any(|known| known == form));
    let trigger = verb.map(|&(verb, _)| Trigger::Verb(verb)).or((text == "*").then_some(Trigger::Any));
    if trigger.is_none() {
        node.unknown("built-in command", text, GRAMMAR.iter().flat_map(|(_, forms)| forms.split('|')));
    }
    trigger
}
