//! Turns what creatures say into ordinary rules for `ask`, `tell` and `show`.

use crate::formats::world::binding::Binding;
use crate::formats::world::commands::{MAX_COMMAND_WORDS, word_tokens};
use crate::formats::world::loader::Loader;
use crate::formats::world::node::{Fields, Node};
use crate::formats::world::rules::Draft;
use crate::model::ids::ObjectId;
use crate::model::mistake::MistakeKind;
use crate::model::moves::Trigger;
use crate::model::parts::{Phrase, Token};
use crate::model::slots::Slot;
use crate::model::text::Text;
use itertools::{Itertools, chain};

fn about(verb: &str, creature: ObjectId, topic: impl IntoIterator<Item = Token>) -> Phrase {
    chain([Token::Word(verb.into()), Token::Noun(creature), Token::Word("about".into())], topic).collect()
}

fn show(object: Token, creature: ObjectId) -> Phrase {
    vec![Token::Word("show".into()), object, Token::Word("to".into()), Token::Noun(creature)]
}

impl<'a> Loader<'a> {
    /// What a creature says of each topic and object, and then its `default_reply`.
    pub(super) fn conversation(&mut self, creature: ObjectId, fields: &Fields<'a>) {
        for (key, verb) in [("talks", "ask"), ("told", "tell")] {
            for node in fields.list(key) {
                self.topic(creature, verb, node);
            }
        }
        for node in fields.list("shown") {
            let fields = node.fields(&["object", "id", "when", "then", "text", "once", "secret"]);
            let Some(object) = fields.required("object").and_then(|object| self.item(object)) else { continue };
            let id = format!("show {} to {}", self.model.objects[object].id, self.model.objects[creature].id);
            self.reply(id, vec![show(Token::Noun(object), creature)], &fields);
        }
        if let Some(node) = fields.get("default_reply") {
            let text = self.text(Some(node.bound(Binding::open(&[Slot::Topic]))));
            self.default_reply(creature, text, fields);
        }
    }

    /// The last resort, for a creature that converses but has no `default_reply`.
    pub(super) fn stock_reply(&mut self, creature: ObjectId, fields: &Fields<'a>) {
        let converses = ["talks", "told", "shown"].into_iter().any(|key| fields.get(key).is_some());
        if converses && fields.get("default_reply").is_none() {
            self.default_reply(creature, self.say_of("shrugs", creature).into(), fields);
        }
    }

    fn topic(&mut self, creature: ObjectId, verb: &str, node: Node<'a>) {
        let fields = node.fields(&["about", "id", "when", "then", "text", "once", "secret"]);
        let Some(about_what) = fields.required("about") else { return };
        let topics = about_what.list();
        let Some(first) = topics.first() else {
            return about_what.fault(MistakeKind::Expected("at least one topic".into()));
        };
        let id = format!("{verb} {} about {}", self.model.objects[creature].id, first.written().unwrap_or_default());
        let phrases = topics.iter().filter_map(|&topic| self.topic_phrase(creature, verb, topic)).collect();
        self.reply(id, phrases, &fields);
    }

    fn topic_phrase(&mut self, creature: ObjectId, verb: &str, node: Node<'a>) -> Option<Phrase> {
        let written = node.text()?;
        let topic = word_tokens(written).collect_vec();
        if topic.is_empty() || topic.iter().any(|token| token.word() == Some("then")) {
            node.fault(MistakeKind::Reserved(written.into()));
            return None;
        }
        let phrase = about(verb, creature, topic);
        if phrase.len() > MAX_COMMAND_WORDS || written.contains(['[', '{']) {
            node.conflict(written, "must be at most 9 plain words, with no brackets or braces");
            return None;
        }
        self.model.own_stops.note(written);
        Some(phrase)
    }

    /// Each wording is a command of its own, so that replies may share some of their topics and not others.
    fn reply(&mut self, id: String, phrases: Vec<Phrase>, fields: &Fields<'a>) {
        if fields.get("then").is_none() {
            fields.required("text");
        }
        if fields.is("secret") {
            self.model.secrets.extend(phrases.iter().cloned());
        }
        let triggers = self.triggers_for(phrases);
        self.add(Draft { id, triggers, ..self.body(fields) }, fields);
    }

    fn default_reply(&mut self, creature: ObjectId, text: Text, fields: &Fields<'a>) {
        let topic = || [Token::Slot(Slot::Topic)];
        let phrases = vec![
            about("ask", creature, topic()),
            about("tell", creature, topic()),
            show(Token::Slot(Slot::Thing), creature),
        ];
        let (id, triggers) = (format!("{} replies", self.model.objects[creature].id), self.triggers_for(phrases));
        self.add(Draft { id, triggers, text, is_implied: true, ..Draft::default() }, fields);
    }

    fn triggers_for(&mut self, phrases: Vec<Phrase>) -> Vec<Trigger> {
        phrases.into_iter().map(|phrase| self.wording(phrase, None)).unique().map(Trigger::Move).collect()
    }
}
