//! Worlds that differ from the author's in one respect. Their states have the same cells.

use crate::model::ids::{Cell, ObjectId, RoomId};
use crate::model::logic::{Cells, Condition, Effect, PLAYER, Place, Test, Value};
use crate::model::moves::Move;
use crate::model::parts::{Ending, Exit, Object, Room, Rule, Token, Variable};
use crate::model::world::Model;

/// The item is nowhere, no rule brings it back, and its contents stay in its place.
pub(super) fn without_item(model: &Model, item: ObjectId) -> Model {
    let mut without = without_text(model);
    for rule in model.rules.ids() {
        for effect in without.rules[rule].steps.iter_mut().flat_map(|step| &mut step.effects) {
            *effect = match *effect {
                Effect::Move(moved, _) | Effect::Join(moved, _) if moved == item => {
                    Effect::Move(item, Some(Place::Nowhere))
                }
                Effect::Swap(a, other) | Effect::Swap(other, a) if a == item => {
                    Effect::Move(other, Some(Place::Nowhere))
                }
                other => other,
            };
        }
    }
    let cells = without.initial.as_mut_slice();
    let place = cells.place(item);
    cells.put(item, Place::Nowhere);
    for content in model.items().filter(|&content| model.initial.place(content) == Place::Within(item)) {
        let fits_in_hand = model.objects[content].portable && !model.hands_are_full(cells);
        let in_hand = if fits_in_hand { Place::Held } else { Place::Room(cells.room()) };
        cells.put(content, if place.is_on_player() { in_hand } else { place });
    }
    without
}

/// The only win is to give some cells these values. A container that holds one of the objects is as it was at the start.
pub(super) fn aiming_at(model: &Model, targets: &[(Cell, Value)]) -> Model {
    let equals =
        |cell: Cell, value: Value| [(Test::AtLeast(cell, value), true), (Test::AtLeast(cell, value + 1), false)];
    let mut goal = Condition::default();
    for &(cell, value) in targets {
        let Some(item) = model.item_of(cell) else {
            goal.all.extend(if cell == PLAYER {
                vec![(Test::At(RoomId(value)), true)]
            } else {
                equals(cell, value).into()
            });
            continue;
        };
        goal.all.push((Test::In(item, Place::of(value)), true));
        if let Place::Within(holder) = Place::of(value)
            && let Some(lid) = model.objects[holder].lid.filter(|&lid| targets.iter().all(|&(other, _)| other != lid))
        {
            goal.all.extend(equals(lid, model.initial.at(lid)));
        }
    }
    let mut aimed = without_text(model);
    aimed.endings.ids().for_each(|ending| aimed.endings[ending].win = false);
    aimed.endings.push(Ending { id: String::new(), win: true, when: goal, text: String::new() });
    aimed
}

/// Rules that only say something always do so, since their rolls make no difference.
pub(super) fn without_idle_chances(model: &Model) -> Model {
    let mut simpler = without_text(model);
    for rule in model.rules.ids().filter(|&rule| !model.answers_in_place(rule) && !model.rules[rule].takes_turn) {
        simpler.rules[rule].chance = None;
    }
    simpler
}

/// A copy that plays the same, but has no names or messages. Its size does not depend on how much the author wrote.
pub(super) fn without_text(model: &Model) -> Model {
    // Whether there is an `otherwise` decides whether a move is refused.
    let blank = |text: &Option<String>| text.as_ref().map(|_| String::new());
    let exit = |exit: &Exit| Exit { when: exit.when.clone(), otherwise: None, hidden: None, ..*exit };
    Model {
        carry_limit: model.carry_limit,
        rooms: model.rooms.map(|_, room| Room {
            id: String::new(),
            name: String::new(),
            description: String::new(),
            glimpse: String::new(),
            dark: room.dark.clone(),
            exits: room.exits.iter().map(exit).collect(),
        }),
        objects: model.objects.map(|_, object| Object {
            id: String::new(),
            name: String::new(),
            article: String::new(),
            description: None,
            spelling: Vec::new(),
            label: Default::default(),
            epithet: Default::default(),
            plural: Default::default(),
            vocabulary: Vec::new(),
            light: object.light.clone(),
            also_in: object.also_in.clone(),
            ..*object
        }),
        item_count: model.item_count,
        directions: model.directions.map(|_, _| String::new()),
        commands: model.commands.map(|id, _| model.nouns(Move::Command(id)).map(Token::Noun).collect()),
        rules: model.rules.map(|_, rule| Rule {
            id: String::new(),
            triggers: rule.triggers.clone(),
            except: rule.except.clone(),
            when: rule.when.clone(),
            chance: rule.chance,
            steps: rule.steps.clone(),
            takes_turn: rule.takes_turn,
            is_implied: rule.is_implied,
            text: String::new(),
            otherwise: blank(&rule.otherwise),
        }),
        answers: model.answers.clone(),
        wildcards: model.wildcards.clone(),
        each_turn: model.each_turn.clone(),
        routes: model.routes.clone(),
        endings: model.endings.map(|_, ending| Ending {
            id: String::new(),
            win: ending.win,
            when: ending.when.clone(),
            text: String::new(),
        }),
        variables: model.variables.map(|_, variable| Variable { key: String::new(), ..*variable }),
        before: model.before.clone(),
        after: model.after.clone(),
        commands_only: model.commands_only,
        awards: model.awards.clone(),
        reads_score: model.reads_score,
        intended_dead_ends: model.intended_dead_ends.clone(),
        initial: model.initial.clone(),
        ..Model::default()
    }
}
