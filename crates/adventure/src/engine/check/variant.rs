//! Worlds that differ from the author's in one respect. Their states have the same cells.

use crate::model::ids::ObjectId;
use crate::model::logic::{Cells, Effect, Place, Test};
use crate::model::moves::Move;
use crate::model::parts::{Ending, Exit, Object, Room, Rule, Token, Variable};
use crate::model::world::Model;
use itertools::chain;
use std::borrow::Cow;

/// The item is nowhere, no rule brings it back, and its contents stay in its place.
pub(super) fn without_item(model: &Model, item: ObjectId) -> Model {
    let mut without = without_text(model);
    for rule in model.rules.ids() {
        for effect in &mut without.rules[rule].effects {
            if matches!(effect, Effect::Move(moved, _) if *moved == item) {
                *effect = Effect::Move(item, Some(Place::Nowhere));
            }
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

/// Creatures that are only for show stand still. The same lines win, and the same lines lead to a dead end.
pub(super) fn without_idle_routes(model: &Model) -> Cow<'_, Model> {
    if model.routes.is_empty() || model.wildcards.iter().any(|&rule| !model.rules[rule].effects.is_empty()) {
        return Cow::Borrowed(model);
    }
    let holder = |place| if let Place::Within(holder) = place { Some(holder) } else { None };
    let tested = model.conditions().flat_map(|when| when.literals()).flat_map(|(test, _)| match test {
        Test::In(item, place) => [Some(item), holder(place)],
        _ => [test.object(), None],
    });
    let moved = model.effects().flat_map(|effect| match effect {
        Effect::Move(item, place) => [Some(item), place.and_then(holder)],
        _ => [None; 2],
    });
    let laden = model.items().map(|item| holder(model.initial.place(item)));
    let acts = model.rules.iter().filter(|rule| !rule.effects.is_empty()).flat_map(|rule| rule.exact_moves());
    let mut matters = model.objects.map(|_, object| object.light.is_some());
    for object in chain!(tested, moved, laden).flatten().chain(acts.flat_map(|action| model.nouns(action))) {
        matters[object] = true;
    }
    let mut simpler = without_text(model);
    simpler.routes.retain(|route| matters[route.creature]);
    Cow::Owned(simpler)
}

/// A copy that plays the same, but has no names or messages. Its size does not depend on how much the author wrote.
fn without_text(model: &Model) -> Model {
    // Whether there is an `otherwise` decides whether a move is refused.
    let blank = |text: &Option<String>| text.as_ref().map(|_| String::new());
    let exit = |exit: &Exit| Exit { when: exit.when.clone(), otherwise: None, ..*exit };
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
            vocabulary: Vec::new(),
            light: object.light.clone(),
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
            effects: rule.effects.clone(),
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
        variables: model.variables.map(|_, variable| Variable { key: String::new(), max: variable.max }),
        // No condition reads an award, so the awards and their cells are left off.
        initial: model.core(&model.initial).to_vec(),
        ..Model::default()
    }
}
