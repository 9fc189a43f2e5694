//! The rooms in which a rule can fire.
//!
//! The relaxation has the player in many rooms at once. It would let a rule that needs the bear here, and the honey here,
//! find each in a room of its own. So a rule that ties things to one room gets an action for each room.

use crate::model::ids::{Cell, List, ObjectId, RoomId, RuleId};
use crate::model::logic::{Cells, Condition, Effect, Literal, Place, Test, Value};
use crate::model::moves::Trigger;
use crate::model::world::Model;
use itertools::{Itertools, chain};

/// On a larger map, no rule has an action for every room.
const MAX_ROOMS_TO_TIE: usize = 100;
/// An object that can be in more rooms than these counts as being anywhere.
const MAX_HAUNTS: usize = 4;
/// Of the rules that could answer a move first, only so many are looked at. Leaving one out only relaxes further.
pub(super) const MAX_RIVALS: usize = 24;

pub(super) struct Sites<'m> {
    model: &'m Model,
    /// The few rooms that each object can be in, or `None` if it can be anywhere.
    haunts: List<ObjectId, Option<Vec<RoomId>>>,
    /// The flags that are taken to be [signals](signals).
    pub signals: Vec<Cell>,
}

/// The flags that a rule clears on every turn, so that they only pass word from one rule to another in the same room.
///
/// A teleport could take the word elsewhere, so a graph that counts on this may guide a search, but proves nothing.
pub(super) fn signals(model: &Model) -> Vec<Cell> {
    let ends_the_game = |test: Test| model.endings.iter().any(|ending| ending.when.all == [(test, true)]);
    let mut signals = Vec::new();
    for rule in model.each_turn.iter().map(|&rule| &model.rules[rule]).filter(|rule| rule.chance.is_none()) {
        for effect in rule.steps.iter().filter(|step| step.when.is_empty()).flat_map(|step| &step.effects) {
            let Effect::Set(flag, 0) = *effect else { continue };
            let is_no_obstacle =
                |&(test, wanted): &Literal| if wanted { test == Test::AtLeast(flag, 1) } else { ends_the_game(test) };
            if model.variables[flag].max == 1 && rule.when.any.is_empty() && rule.when.all.iter().all(is_no_obstacle) {
                signals.push(flag);
            }
        }
    }
    signals
}

/// The rooms of either, unless they are too many.
fn union(a: Option<&[RoomId]>, b: Option<&[RoomId]>) -> Option<Vec<RoomId>> {
    Some(chain(a?, b?).copied().sorted().dedup().collect_vec()).filter(|rooms| rooms.len() <= MAX_HAUNTS)
}

fn rooms_of(place: Place) -> Option<Vec<RoomId>> {
    match place {
        Place::Room(room) => Some(vec![room]),
        Place::Nowhere => Some(Vec::new()),
        _ => None,
    }
}

fn haunts(model: &Model, start: &[Value]) -> List<ObjectId, Option<Vec<RoomId>>> {
    let mut haunts = model.objects.map(|id, object| {
        let is_carried = object.portable && !model.commands_only;
        rooms_of(start.place(id)).filter(|_| !object.is_door() && !is_carried && object.also_in.is_empty())
    });
    model.routes.iter().for_each(|route| haunts[route.creature] = None);
    let mut follows = Vec::new();
    for effect in model.effects() {
        match effect {
            Effect::Move(item, to) => haunts[item] = union(haunts[item].as_deref(), to.and_then(rooms_of).as_deref()),
            Effect::Join(item, other) => follows.push((item, other)),
            Effect::Swap(a, b) => follows.extend([(a, b), (b, a)]),
            _ => {}
        }
    }
    // One step of following is allowed for. An object that could follow further counts as being anywhere.
    for &(item, other) in &follows {
        haunts[item] = union(haunts[item].as_deref(), haunts[other].as_deref());
    }
    let is_open = |haunts: &List<ObjectId, Option<Vec<RoomId>>>, &(item, other): &(ObjectId, ObjectId)| {
        haunts[item]
            .as_ref()
            .is_some_and(|own| haunts[other].as_ref().is_none_or(|rooms| rooms.iter().any(|room| !own.contains(room))))
    };
    while let Some(&(item, _)) = follows.iter().find(|pair| is_open(&haunts, pair)) {
        haunts[item] = None;
    }
    haunts
}

impl<'m> Sites<'m> {
    pub fn new(model: &'m Model, start: &[Value], signals: Vec<Cell>) -> Self {
        Self { model, haunts: haunts(model, start), signals }
    }

    /// The few rooms in which alone a condition can hold and these nouns be in reach, if there are few.
    pub fn of(&self, condition: &Condition, nouns: impl Iterator<Item = ObjectId>) -> Option<Vec<RoomId>> {
        let present = condition.all.iter().filter_map(|literal| match *literal {
            (Test::Here(object) | Test::Beside(object), true) => Some(object),
            _ => None,
        });
        let by_objects = || present.chain(nouns).filter_map(|object| self.haunts[object].clone()).min_by_key(Vec::len);
        condition.room().map(|room| vec![room]).or_else(by_objects)
    }

    /// The rooms that each get an action for a rule, or `None` for one action that holds anywhere.
    pub fn of_rule(&self, id: RuleId) -> Option<Vec<RoomId>> {
        let (model, rule) = (self.model, &self.model.rules[id]);
        let only_move = match rule.triggers[..] {
            [Trigger::Move(only)] if model.answers_in_place(id) => Some(only),
            _ => None,
        };
        let everywhere = || {
            let rivals = only_move
                .into_iter()
                .flat_map(|only| model.answering(only).take_while(|&rival| rival != id).take(MAX_RIVALS));
            let is_rivalled =
                rivals.flat_map(|rival| &model.rules[rival].when.all).any(|&literal| self.is_local(literal));
            let gives_signal =
                rule.effects().any(|effect| matches!(effect, Effect::Set(flag, 1) if self.signals.contains(&flag)));
            let ties = rule.when.all.iter().filter(|&&literal| self.is_local(literal)).count();
            let is_tied = gives_signal || ties + usize::from(is_rivalled) >= 2;
            (is_tied && model.rooms.len() <= MAX_ROOMS_TO_TIE).then(|| model.rooms.ids().collect())
        };
        self.of(&rule.when, only_move.into_iter().flat_map(|only| model.nouns(only))).or_else(everywhere)
    }

    /// Whether a literal is about the player's room.
    fn is_local(&self, (test, wanted): Literal) -> bool {
        match test {
            Test::AtLeast(cell, _) => wanted && self.signals.contains(&cell),
            Test::Here(_) => !wanted,
            _ => matches!(test, Test::Beside(_) | Test::At(_)),
        }
    }
}
