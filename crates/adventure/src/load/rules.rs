//! Reads rules and their commands, and turns creatures' habits into rules.

use super::{Fields, Loader, MistakeKind, Node};
use crate::model::{Cells, Condition, Effect, Phrase, Route, Test, Token, Trigger, Value, Verb};
use crate::words::{self, GRAMMAR, Word, fits, patterns};
use crate::{Move, ObjectId, Place, Rule};
use itertools::{Itertools, chain};
use rustc_hash::{FxHashMap, FxHashSet};

const MAX_COMMAND_WORDS: usize = 12;
const MAX_COMMAND_NOUNS: usize = 3;

#[derive(Default)]
pub(super) struct Wordings {
    /// Objects by their spelling.
    pub nouns: FxHashMap<Vec<Word>, ObjectId>,
    /// The author's commands and synonyms, spelt out.
    commands: FxHashMap<String, Move>,
    /// How many rules have asked for each id.
    rule_ids: FxHashMap<String, usize>,
    /// The names under which saves know the rules that fire once.
    marks: FxHashSet<String>,
}

fn rule(id: String, triggers: Vec<Trigger>, when: Condition, effects: Vec<Effect>, text: String) -> Rule {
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
        rule(id, triggers, self.condition(fields.get("when")), self.effects(fields.get("then")), text)
    }

    fn add(&mut self, mut rule: Rule, fields: &Fields<'a>) {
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
            let form = text.to_lowercase().split_whitespace().join(" ");
            let verb = GRAMMAR.iter().find(|(_, forms)| forms.split('|').any(|known| known == form));
            let trigger = verb.map(|&(verb, _)| Trigger::Verb(verb)).or((text == "*").then_some(Trigger::Any));
            if trigger.is_none() {
                node.unknown("built-in command", text, GRAMMAR.iter().flat_map(|(_, forms)| forms.split('|')));
            }
            return trigger;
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

    pub(super) fn habits(&mut self, creature: ObjectId, fields: &Fields<'a>) {
        let id = fields.table.key;
        let name = self.model.the(creature).unwrap_or_default();
        if let Some(node) = fields.get("route") {
            self.route(creature, node, fields);
        }
        for node in fields.list("blocks") {
            let block = node.fields(&["direction", "when", "text"]);
            let Some(way) = block.required("direction") else { continue };
            let written = words::direction(&words::split(way.text().unwrap_or_default()));
            let Some(direction) = self.model.directions.find(|known| *known == written) else {
                way.unknown("direction", &written, self.model.directions.iter().map(String::as_str));
                continue;
            };
            let mut when = self.condition(block.get("when"));
            when.all.push((Test::Here(creature), true));
            let text = block.text("text").unwrap_or_else(|| self.model.say("blocks", &[("creature", &name)]));
            let triggers = vec![Trigger::Move(Move::Go(direction))];
            self.add(rule(format!("{id} blocks {written}"), triggers, when, Vec::new(), text), &block);
        }
        for node in fields.list("trades") {
            let trade = node.fields(&["wants", "gives", "when", "then", "text"]);
            let gives = trade.get("gives").and_then(|gift| self.portable(gift));
            let (mut when, then) = (self.condition(trade.get("when")), self.effects(trade.get("then")));
            let Some(wants) = trade.required("wants").and_then(|wanted| self.portable(wanted)) else { continue };
            when.all.push((Test::Holding(wants), true));
            // A creature can give only what it has, or what is out of play.
            let has = |gift, place| Condition { all: vec![(Test::In(gift, place), true)], any: Vec::new() };
            when.any.extend(gives.map(|gift| vec![has(gift, Place::Within(creature)), has(gift, Place::Nowhere)]));
            let swap = chain(
                [Effect::Move(wants, Some(Place::Nowhere))],
                gives.map(|gift| Effect::Move(gift, Some(Place::Held))),
            );
            let object = self.model.the(wants).unwrap_or_default();
            let text = trade
                .text("text")
                .unwrap_or_else(|| self.model.say("accepts", &[("creature", &name), ("object", &object)]));
            let id = format!("give {} to {id}", self.model.objects[wants].id);
            self.add(
                rule(id, vec![Trigger::Move(Move::Give(wants, creature))], when, swap.chain(then).collect(), text),
                &trade,
            );
        }
        if let Some(node) = fields.get("follows") {
            let follows = if node.is_table() { Some(self.condition(Some(node))) } else { self.lighting(Some(node)) };
            let Some(mut when) = follows else { return };
            when.all.extend([(Test::Here(creature), false), (Test::In(creature, Place::Nowhere), false)]);
            let text = self.model.say("follows", &[("creature", &name)]);
            self.add(rule(format!("{id} follows"), Vec::new(), when, vec![Effect::Move(creature, None)], text), fields);
        }
    }

    fn route(&mut self, creature: ObjectId, node: Node<'a>, fields: &Fields<'a>) {
        let stops = node.list();
        let rooms = stops.iter().filter_map(|&stop| self.room(stop)).collect_vec();
        if !(1..=super::MAX_OF_A_KIND).contains(&stops.len()) {
            return node.fault(MistakeKind::Expected(format!("from 1 to {} rooms", super::MAX_OF_A_KIND)));
        }
        let Some(&first) = rooms.first() else { return };
        if fields.get("location").is_none() {
            self.model.initial.put(creature, Place::Room(first));
        }
        let start = rooms.iter().position(|&room| self.model.initial.place(creature) == Place::Room(room));
        if start.is_none() && matches!(self.model.initial.place(creature), Place::Room(_)) {
            fields.ignore("route", "is not walked from a `location` that is not on it");
        }
        let stop = self.variable(
            format!("route {}", fields.table.key),
            (rooms.len() - 1) as Value,
            start.unwrap_or(0) as Value,
        );
        self.model.routes.push(Route { creature, stop, rooms });
    }
}
