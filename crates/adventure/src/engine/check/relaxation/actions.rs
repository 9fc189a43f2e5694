//! The actions of the relaxation: built-in moves, routes and rules, each with what it needs and what it changes.

use crate::engine::check::limits::{Meter, Search, check_graph};
use crate::engine::check::relaxation::builder::{Builder, Change, Destination, Fact, Nearness};
use crate::engine::check::relaxation::graph::Node;
use crate::engine::check::relaxation::sites::MAX_RIVALS;
use crate::model::ids::{List, ObjectId, RoomId, RuleId};
use crate::model::logic::{CLOSED, Effect, LOCKED, OPEN, PLAYER, Place, Test, Value};
use crate::model::moves::Move;
use crate::model::parts::Route;
use rustc_hash::FxHashMap;

/// A built-in move as the relaxation knows it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum BuiltIn {
    /// A move that depends on no room.
    Move(Move),
    /// `go`, from this room.
    Leave(RoomId, Move),
    /// Putting an object in any holder.
    Stow(ObjectId),
}

impl BuiltIn {
    pub fn of(action: Move, room: RoomId) -> Self {
        match action {
            Move::Go(_) => Self::Leave(room, action),
            Move::Put(item, _) => Self::Stow(item),
            _ => Self::Move(action),
        }
    }
}

/// The node of each action.
#[derive(Clone, Default)]
pub(super) struct Actions {
    pub built_in: FxHashMap<BuiltIn, Node>,
    /// One node, or one for each room.
    pub rules: List<RuleId, Vec<Node>>,
}

impl Builder<'_> {
    pub fn actions(&mut self, meter: &mut Meter) -> Search<Actions> {
        let (model, mut actions) = (self.model, Actions::default());
        let mut charge = |builder: &Self, moves: usize| {
            check_graph(builder.draft.bytes(), meter)?;
            meter.spend((moves * (1 + model.wildcards.len() / 16)) as u64)
        };
        for room in model.rooms.ids() {
            charge(self, model.rooms[room].exits.len())?;
            self.exits(room, &mut actions);
        }
        for object in model.objects.ids().filter(|_| !model.commands_only) {
            charge(self, 2)?;
            self.handling(object, &mut actions);
            self.lid(object, &mut actions);
        }
        model.routes.iter().for_each(|route| self.route(route));
        for rule in model.rules.ids() {
            let mut copies = Vec::new();
            for site in self.sites.of_rule(rule).map_or(vec![None], |rooms| rooms.into_iter().map(Some).collect()) {
                charge(self, 1 + model.rules[rule].triggers.len())?;
                copies.push(self.rule(rule, site));
            }
            actions.rules.push(copies);
        }
        Ok(actions)
    }

    /// What a move needs, whatever answers it: its nouns in reach, and no earlier rule that is sure to answer it.
    fn attempt(&mut self, action: Move, answer: Option<RuleId>, site: Option<RoomId>) -> Node {
        let model = self.model;
        let mut needs: Vec<Node> =
            model.nouns(action).map(|noun| self.fact(Fact::Near(Nearness::InReach, noun))).collect();
        let earlier = model.answering(action).take_while(|&rule| Some(rule) != answer).take(MAX_RIVALS);
        for rival in earlier.map(|rule| &model.rules[rule]).filter(|rival| rival.chance.is_none()) {
            needs.push(self.condition(&rival.when, false, site));
        }
        self.draft.all(needs)
    }

    fn built_in(&mut self, action: Move, mut needs: Vec<Node>, actions: &mut Actions) -> Node {
        needs.push(self.attempt(action, None, None));
        let precondition = self.draft.all(needs);
        *actions.built_in.entry(BuiltIn::Move(action)).or_insert(self.draft.action(precondition))
    }

    fn exits(&mut self, room: RoomId, actions: &mut Actions) {
        // Only a rule that runs before a move can have the player begin it where the game would end.
        if self.analysis.terminal[room] && self.model.before.is_empty() {
            return;
        }
        for exit in &self.model.rooms[room].exits {
            let go = Move::Go(exit.direction);
            let mut needs =
                vec![self.at(room), self.condition(&exit.when, true, Some(room)), self.attempt(go, None, Some(room))];
            needs.extend(exit.door.map(|door| self.fact(Fact::Level(door.cell(), CLOSED, false))));
            let (precondition, arrival) = (self.draft.all(needs), self.at(exit.to));
            let action = self.draft.action(precondition);
            self.draft.link(action, arrival);
            self.departures[room].push(action);
            actions.built_in.insert(BuiltIn::Leave(room, go), action);
        }
    }

    /// Taking, dropping, stowing and wearing.
    fn handling(&mut self, item: ObjectId, actions: &mut Actions) {
        let object = &self.model.objects[item];
        if !object.portable {
            return;
        }
        let limit = self.model.carry_limit.map(|limit| limit.min(Value::MAX.into()) as Value);
        let free_hand = limit.map_or(Node::TRUE, |limit| self.literal((Test::Carrying(limit), false), None));
        let holding = self.holding(item);
        let mut moves = vec![
            (Move::Take(item), vec![free_hand], Destination::Place(Place::Held)),
            (Move::Drop(item), vec![holding], Destination::Floor),
        ];
        if object.wearable {
            let worn = self.fact(Fact::In(item, Place::Worn));
            moves.push((Move::Wear(item), vec![holding], Destination::Place(Place::Worn)));
            moves.push((Move::TakeOff(item), vec![worn, free_hand], Destination::Place(Place::Held)));
        }
        for (action, needs, destination) in moves {
            let node = self.built_in(action, needs, actions);
            self.relocations[item].push((node, destination));
        }
        if self.has_holders {
            let stow = self.draft.action(holding);
            actions.built_in.insert(BuiltIn::Stow(item), stow);
            self.relocations[item].push((stow, Destination::Holder));
        }
    }

    /// Opening, closing, unlocking and locking.
    fn lid(&mut self, id: ObjectId, actions: &mut Actions) {
        let object = &self.model.objects[id];
        let Some(lid) = object.lid else { return };
        let key = object.key.map_or(Node::FALSE, |key| self.holding(key));
        let [locked, unlocked] = [true, false].map(|is_locked| self.fact(Fact::Level(lid, LOCKED, is_locked)));
        let moves = [
            (true, Move::Unlock(id), vec![key, locked], OPEN),
            (object.lockable, Move::Lock(id), vec![key], LOCKED),
            (object.closable, Move::Open(id), vec![unlocked], OPEN),
            (object.closable, Move::Close(id), vec![unlocked], CLOSED),
        ];
        for (_, action, needs, value) in moves.into_iter().filter(|(is_offered, ..)| *is_offered) {
            let node = self.built_in(action, needs, actions);
            self.changes[lid].push((node, Change::To(value)));
        }
    }

    /// A creature that is at any stop of its route gets to all of them.
    fn route(&mut self, route: &Route) {
        let stops = route.rooms.iter().map(|&room| self.fact(Fact::In(route.creature, Place::Room(room)))).collect();
        let needs = vec![self.draft.any(stops), self.condition(&route.when, true, None)];
        let walks = self.draft.all(needs);
        let arrivals = route.rooms.iter().map(|&room| (walks, Destination::Place(Place::Room(room))));
        self.relocations[route.creature].extend(arrivals);
    }

    fn rule(&mut self, id: RuleId, mut site: Option<RoomId>) -> Node {
        let rule = &self.model.rules[id];
        let has_own_moves = self.model.answers_in_place(id) && !rule.has_wildcard();
        let mut needs = vec![self.condition(&rule.when, true, site)];
        needs.extend(site.map(|room| self.at(room)));
        if has_own_moves {
            let attempts = rule.exact_moves().map(|action| self.attempt(action, Some(id), site)).collect();
            needs.push(self.draft.any(attempts));
        } else if !rule.triggers.is_empty() && !rule.has_wildcard() {
            let attempts = rule.exact_moves().map(|action| self.uncovered_nouns(action)).collect();
            needs.push(self.draft.any(attempts));
        }
        let precondition = self.draft.all(needs);
        let fires = self.draft.action(precondition);
        for step in &rule.steps {
            let needs = vec![fires, self.condition(&step.when, true, site)];
            let (done, site_before) = (self.draft.all(needs), site);
            step.effects.iter().for_each(|&effect| self.effect(done, effect, &mut site));
            if !step.when.is_empty() && site != site_before {
                site = None;
            }
        }
        fires
    }

    fn uncovered_nouns(&mut self, action: Move) -> Node {
        let nouns = self.model.nouns(action).map(|noun| self.fact(Fact::Near(Nearness::Uncovered, noun))).collect();
        self.draft.all(nouns)
    }

    /// Records what an effect changes, and where it leaves the player.
    fn effect(&mut self, by: Node, effect: Effect, site: &mut Option<RoomId>) {
        match effect {
            Effect::Set(cell, value) => {
                self.changes[cell].push((by, Change::To(value)));
                if let Some(room) = site.filter(|_| value == 1 && self.sites.signals.contains(&cell)) {
                    let given = self.fact(Fact::Signalled(cell, room));
                    self.draft.link(by, given);
                }
            }
            Effect::Add(cell, amount) => {
                self.changes[cell].push((by, if amount > 0 { Change::Up } else { Change::Down }))
            }
            Effect::Move(item, place) => {
                let known = place.or(site.map(Place::Room));
                self.relocations[item].push((by, known.map_or(Destination::Floor, Destination::Place)));
            }
            Effect::Go(room) => {
                self.changes[PLAYER].push((by, Change::To(room.0)));
                *site = Some(room);
            }
            Effect::Join(item, other) => self.relocations[item].push((by, Destination::With(other))),
            Effect::Swap(a, b) => {
                [Effect::Join(a, b), Effect::Join(b, a)].into_iter().for_each(|it| self.effect(by, it, site))
            }
            Effect::Exchange(a, b) => {
                self.changes[a].push((by, Change::From(b)));
                self.changes[b].push((by, Change::From(a)));
                *site = site.filter(|_| a != PLAYER && b != PLAYER);
            }
        }
    }
}
