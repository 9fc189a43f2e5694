//! Cuts a world down to what can affect an ending, as a program is sliced (Weiser, "Program slicing", 1984).
//!
//! A cell *matters* if an ending, an exit or the light depends on it, or a rule that matters does. A rule matters if it
//! changes such a cell, or can keep a move from doing what it otherwise would. The slice has the same cells and rule
//! numbers, but the other cells never change. The same lines win in it, and the same lines lead to a dead end.
//!
//! A rule that is cut may have let a turn pass. `wait` does that as well, unless some rule answers it.

use crate::engine::check::limits::{Meter, Search};
use crate::engine::check::variant::without_text;
use crate::model::ids::{Cell, List, ObjectId, RuleId};
use crate::model::logic::{Cells, Condition, Effect, PLAYER, Place, Test};
use crate::model::moves::Move;
use crate::model::parts::{Kind, Rule};
use crate::model::world::Model;
use itertools::chain;

struct Slicer<'m> {
    model: &'m Model,
    cells: List<Cell, bool>,
    rules: List<RuleId, bool>,
    has_grown: bool,
}

/// The object on whose place it depends where an effect moves another.
fn host(effect: Effect) -> Option<ObjectId> {
    match effect {
        Effect::Move(_, Some(Place::Within(other))) | Effect::Join(_, other) => Some(other),
        _ => None,
    }
}

pub(super) fn slice(model: &Model, meter: &mut Meter) -> Search<Model> {
    let mut slicer = Slicer {
        model,
        cells: model.variables.map(|_, _| false),
        rules: model.rules.map(|_, _| false),
        has_grown: true,
    };
    slicer.keep_the_frame();
    while std::mem::take(&mut slicer.has_grown) {
        meter.spend((model.rules.len() + model.logic_size()) as u64 / 16)?;
        slicer.keep_what_acts();
        slicer.keep_what_hides();
    }
    Ok(slicer.cut())
}

impl Slicer<'_> {
    fn keep(&mut self, cell: Cell) {
        self.has_grown |= !std::mem::replace(&mut self.cells[cell], true);
    }

    fn keep_tests(&mut self, condition: &Condition) {
        for (test, _) in condition.literals() {
            test.object().into_iter().for_each(|object| self.keep(object.cell()));
            if let Test::AtLeast(cell, _) = test {
                self.keep(cell);
            }
        }
    }

    fn keep_rule(&mut self, id: RuleId) {
        let (model, rule) = (self.model, &self.model.rules[id]);
        if std::mem::replace(&mut self.rules[id], true) {
            return;
        }
        self.has_grown = true;
        self.keep_tests(&rule.when);
        rule.exact_moves().flat_map(|action| model.nouns(action)).for_each(|noun| self.keep(noun.cell()));
        // Any object in reach may be the one that sets it off.
        if rule.has_wildcard() && rule.takes_turn {
            model.items().for_each(|item| self.keep(item.cell()));
        }
    }

    fn acts(&self, effect: Effect) -> bool {
        effect.changed_cells().iter().any(|&cell| self.cells[cell])
    }

    /// What matters whatever the rules are: all that built-in moves read.
    fn keep_the_frame(&mut self) {
        let model = self.model;
        self.keep(PLAYER);
        let holder = |place| if let Place::Within(holder) = place { Some(holder) } else { None };
        let is_built_in = |item: ObjectId| {
            let object = &model.objects[item];
            object.portable
                || object.is_holder()
                || object.light.is_some()
                || holder(model.initial.place(item)).is_some()
        };
        // What goes into a holder takes up room there.
        let nested = model
            .effects()
            .filter(|it| matches!(it, Effect::Move(_, Some(Place::Within(_))) | Effect::Join(..) | Effect::Swap(..)));
        let nests = model.items().any(|item| model.objects[item].kind != Kind::Plain);
        let items = chain!(
            model.items().filter(|&item| is_built_in(item)),
            model.items().filter_map(|item| holder(model.initial.place(item))),
            nested.filter(|_| nests).flat_map(Effect::moved_objects),
        );
        chain(items.map(ObjectId::cell), model.objects.iter().filter_map(|object| object.lid))
            .for_each(|cell| self.keep(cell));
        let conditions = chain!(
            model.exits().map(|(_, exit)| &exit.when),
            model.endings.iter().map(|ending| &ending.when),
            model.lighting(),
            model.awards.iter().filter(|_| model.reads_score).map(|award| &award.when),
            &model.intended_dead_ends,
        );
        conditions.for_each(|condition| self.keep_tests(condition));

        let is_waiting_plain = !model.rules.iter().any(|rule| rule.answers(Move::Wait));
        let passes_a_turn = |rule: &Rule| !is_waiting_plain && rule.takes_turn && !rule.triggers.is_empty();
        let rules = model.rules.ids().filter(|&rule| passes_a_turn(&model.rules[rule]));
        chain(rules, model.wildcards.iter().copied()).for_each(|rule| self.keep_rule(rule));
    }

    /// The rules and routes that change a cell that matters.
    fn keep_what_acts(&mut self) {
        let model = self.model;
        for (id, rule) in model.rules.entries() {
            for (step, &effect) in rule.steps.iter().flat_map(|step| step.effects.iter().map(move |it| (step, it))) {
                if self.acts(effect) {
                    chain(effect.changed_cells(), host(effect).map(ObjectId::cell)).for_each(|cell| self.keep(cell));
                    self.keep_tests(&step.when);
                    self.keep_rule(id);
                }
            }
        }
        for route in &model.routes {
            if self.cells[route.creature.cell()] {
                self.keep_tests(&route.when);
            }
        }
    }

    /// The rules that answer a move in place of something that matters.
    fn keep_what_hides(&mut self) {
        let model = self.model;
        let others = chain!(&model.wildcards, &model.before, &model.after).copied().filter(|&rule| self.rules[rule]);
        let others: Vec<&Rule> = others.map(|rule| &model.rules[rule]).filter(|rule| rule.takes_turn).collect();
        for (&action, rules) in &model.answers {
            let hides_more = !action.is_inert() || others.iter().any(|rule| rule.answers(action));
            let count =
                if hides_more { rules.len() } else { rules.iter().rposition(|&rule| self.rules[rule]).unwrap_or(0) };
            rules[..count].iter().for_each(|&rule| self.keep_rule(rule));
        }
    }

    fn cut(&self) -> Model {
        let mut sliced = without_text(self.model);
        for (id, &matters) in self.rules.entries() {
            let rule = &mut sliced.rules[id];
            rule.steps.iter_mut().for_each(|step| step.effects.retain(|&effect| self.acts(effect)));
            rule.steps.retain(|step| !step.effects.is_empty());
            if !matters {
                // A group with no alternatives never holds.
                rule.when = Condition { all: Vec::new(), any: vec![Vec::new()] };
                (rule.triggers, rule.chance, rule.takes_turn) = (Vec::new(), None, false);
            }
        }
        for rules in chain(sliced.answers.values_mut(), [&mut sliced.before, &mut sliced.after, &mut sliced.each_turn])
        {
            rules.retain(|&rule| self.rules[rule]);
        }
        sliced.answers.retain(|_, rules| !rules.is_empty());
        sliced.routes.retain(|route| self.cells[route.creature.cell()]);
        sliced
    }
}
