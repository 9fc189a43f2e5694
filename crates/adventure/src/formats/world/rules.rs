//! Reads rules, and files each under the moment at which it runs.

use crate::formats::world::effects::ToldStep;
use crate::formats::world::loader::{Loader, Origin, Timing};
use crate::formats::world::node::{Fields, Names, Node};
use crate::formats::world::texts::fixed_or_kept;
use crate::model::ids::{Id, RuleId};
use crate::model::logic::{Condition, Effect, Test};
use crate::model::mistake::MistakeKind;
use crate::model::moves::{Move, Trigger};
use crate::model::parts::{Percent, Rule};
use crate::model::text::Text;
use itertools::chain;

pub(super) const RULE: [&str; 13] = [
    "id",
    "command",
    "synonyms",
    "except",
    "timing",
    "when",
    "chance",
    "then",
    "text",
    "otherwise",
    "once",
    "secret",
    "takes_turn",
];

/// A rule before it has its place in the world.
#[derive(Default)]
pub(super) struct Draft {
    /// Its id, unless the author gives one.
    pub id: String,
    pub timing: Timing,
    pub triggers: Vec<Trigger>,
    pub except: Vec<Trigger>,
    pub when: Condition,
    pub steps: Vec<ToldStep>,
    pub text: Text,
    pub otherwise: Option<String>,
    pub is_implied: bool,
}

impl<'a> Loader<'a> {
    /// Adds one copy of a rule that answers a command.
    pub(super) fn command_rule(&mut self, fields: &Fields<'a>) {
        let (is_secret, command) = (fields.is("secret"), fields.required("command"));
        let mut triggers: Vec<Trigger> = Vec::new();
        for node in chain(command, fields.list("synonyms")) {
            let first = triggers.first().and_then(|first| first.exact());
            triggers.extend(self.trigger(node, first, is_secret).filter(|trigger| !triggers.contains(trigger)));
        }
        let except = fields.list("except").into_iter().filter_map(|node| self.trigger(node, None, false)).collect();
        let id = command.and_then(Node::written).unwrap_or_default().replace(['[', ']'], "");
        let timings =
            Names::from_iter([("before", Timing::Before), ("instead", Timing::Instead), ("after", Timing::After)]);
        let timing = fields.get("timing").and_then(|node| node.look_up("timing", &timings)).unwrap_or_default();

        let exact = triggers.iter().filter_map(|trigger| trigger.exact()).count();
        let is_open = chain(command, fields.list("synonyms")).any(|node| !self.slots_of(node).is_empty());
        if exact == triggers.len() && !is_open {
            fields.ignore("except", "belongs to a command with a `*`");
        } else if exact == 0 && !triggers.is_empty() {
            fields.ignore("otherwise", "is never shown for a command with a `*`");
        }
        if timing != Timing::Instead {
            fields.ignore("otherwise", "is never shown for a rule that runs before or after a move");
        }
        let otherwise = self.fixed_text(fields, "otherwise");
        self.add(Draft { id, timing, triggers, except, otherwise, ..self.body(fields) }, fields);
    }

    pub(super) fn turn_rule(&mut self, node: Node<'a>) {
        let fields = node.fields(&["id", "when", "chance", "then", "text", "once"]);
        if fields.is("once") {
            // A save must be able to say which rule has fired.
            fields.required("id");
        }
        self.add(Draft { id: "each turn".into(), timing: Timing::EachTurn, ..self.body(&fields) }, &fields);
    }

    /// A table's `when`, `then` and `text`.
    pub(super) fn body(&self, fields: &Fields<'a>) -> Draft {
        let when = self.condition(fields.get("when"));
        Draft { when, steps: self.steps(fields), text: self.text(fields.get("text")), ..Draft::default() }
    }

    /// Adds a rule, with the `id`, `once`, `chance` and `takes_turn` of the table that it comes from.
    pub(super) fn add(&mut self, mut draft: Draft, fields: &Fields<'a>) {
        if let Some(id) = fields.text("id") {
            draft.id = id;
        }
        draft.id += &fields.table.binding.label();
        if fields.is("once") {
            self.mark_once(&mut draft, fields);
        }
        if draft.steps.is_empty() || draft.text.fixed().is_none() {
            // A text that varies is put into words after the last step, so that step must always be done.
            draft.steps.push(ToldStep::default());
        }
        let has_effects = draft.steps.iter().any(|told| !told.step.effects.is_empty());
        if has_effects && fields.boolean("takes_turn") == Some(false) {
            fields.ignore("takes_turn", "has no effect, as a rule that changes something always takes a turn");
        }
        let chance = fields.get("chance").and_then(|chance| chance.integer(1..=100));
        let (id, mut steps) = (RuleId::new(self.model.rules.len()), Vec::new());
        for (index, ToldStep { step, say }) in draft.steps.into_iter().enumerate() {
            steps.push(step);
            self.model.texts.steps.extend(say.map(|say| ((id, index), say)));
        }
        let rule = Rule {
            id: self.unique_id(draft.id, fields),
            triggers: draft.triggers,
            except: draft.except,
            when: draft.when,
            chance: chance.filter(|&chance| chance < 100).map(|chance| Percent(chance as u8)),
            steps,
            takes_turn: has_effects || fields.is("takes_turn"),
            is_implied: draft.is_implied || !fields.table.binding.label().is_empty(),
            text: fixed_or_kept(draft.text, id, &mut self.model.texts.rules),
            otherwise: draft.otherwise,
        };
        self.model.rules.push(rule);
        self.origins.push(Origin { timing: draft.timing, table: fields.table });
    }

    fn mark_once(&mut self, draft: &mut Draft, fields: &Fields<'a>) {
        // A save must be able to say which rule has fired, in whatever order the rules later stand.
        if !self.wordings.marks.insert(draft.id.clone()) && fields.get("id").is_none() {
            fields.table.conflict(&draft.id, "is the command of another `once` rule, so this one needs an `id`");
        }
        let fired = self.variable(format!("rule {}", draft.id), 1, 0);
        draft.when.all.push((Test::AtLeast(fired, 1), false));
        draft.steps.push(vec![Effect::Set(fired, 1)].into());
    }

    fn unique_id(&mut self, id: String, fields: &Fields<'a>) -> String {
        let uses = *self.wordings.rule_ids.entry(id.clone()).and_modify(|uses| *uses += 1).or_insert(1);
        match fields.get("id") {
            _ if uses == 1 => id,
            Some(node) => {
                node.fault(MistakeKind::Duplicate(id.clone()));
                id
            }
            None => format!("{id} #{uses}"),
        }
    }

    /// Lists each rule where the machine looks for it. The triggers of open commands must be complete.
    pub(super) fn file_rules(&mut self) {
        let model = &mut self.model;
        for ((id, rule), origin) in model.rules.entries().zip(&self.origins) {
            match origin.timing {
                Timing::Before => model.before.push(id),
                Timing::After => model.after.push(id),
                Timing::EachTurn => model.each_turn.push(id),
                Timing::Instead => {
                    for action in rule.exact_moves() {
                        model.answers.entry(action).or_default().push(id);
                    }
                    model.wildcards.extend(rule.has_wildcard().then_some(id));
                }
            }
        }
        self.warn_of_unanswered_commands();
    }

    /// The author's own command is refused unless a rule answers it, and nothing runs around a move that is refused.
    fn warn_of_unanswered_commands(&self) {
        let model = &self.model;
        let is_unanswered = |trigger: &Trigger| match *trigger {
            Trigger::Move(action @ Move::Command(_)) => model.answering(action).next().is_none(),
            _ => false,
        };
        for &id in chain(&model.before, &model.after) {
            let (rule, table) = (&model.rules[id], self.origins[id.index()].table);
            // Of the copies of an open rule, some may well have an answer.
            if table.binding.label().is_empty() && rule.triggers.iter().all(is_unanswered) {
                table.warn(&rule.id, "never runs, as no rule answers its command with the timing `instead`");
            }
        }
    }
}
