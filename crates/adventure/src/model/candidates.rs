//! Move generation: the moves that are worth trying in a state. The machine decides which of them succeed.

use crate::model::ids::{ObjectId, RuleId};
use crate::model::logic::{Cells, LOCKED, Place, Value};
use crate::model::moves::{Move, Verb};
use crate::model::parts::Kind;
use crate::model::world::Model;
use itertools::iproduct;

impl Model {
    /// Lists, in order and once each, a superset of the moves that change the state or fire a rule.
    pub fn candidates(&self, cells: &[Value], moves: &mut Vec<Move>) {
        self.candidates_among(cells, |_| true, moves);
    }

    /// As [`Self::candidates`], but it may leave out moves that name an object that is not wanted.
    pub fn candidates_among(&self, cells: &[Value], is_wanted: impl Fn(ObjectId) -> bool, moves: &mut Vec<Move>) {
        moves.clear();
        if self.any_applies(cells, &self.wildcards) {
            self.every_attempt(cells, is_wanted, moves);
        } else {
            self.built_in_candidates(cells, is_wanted, moves);
            let answered = self.answers.iter().filter(|(_, rules)| self.any_applies(cells, rules));
            moves.extend(answered.map(|(&action, _)| action));
        }
        moves.sort_unstable();
        moves.dedup();
    }

    /// The most candidates with two nouns that any state can have. All other kinds are linear in the world's size.
    pub fn most_pairs(&self) -> usize {
        if self.wildcards.is_empty() {
            self.objects.iter().filter(|object| object.is_holder()).count() * self.item_count
        } else {
            2 * self.objects.len().pow(2)
        }
    }

    /// How many candidates with two nouns this state has, found without listing them.
    pub fn pairs(&self, cells: &[Value]) -> usize {
        let near = self.objects.ids().filter(|&object| self.in_reach(cells, object, false));
        if self.any_applies(cells, &self.wildcards) {
            2 * near.count().pow(2)
        } else {
            let carried = self.items().filter(|&item| cells.place(item).is_on_player()).count();
            carried * near.filter(|&object| self.objects[object].is_holder()).count()
        }
    }

    fn any_applies(&self, cells: &[Value], rules: &[RuleId]) -> bool {
        rules.iter().any(|&rule| self.holds(cells, &self.rules[rule].when))
    }

    /// A wildcard may answer anything, however senseless. The moves come in their own order, so sorting them is quick.
    fn every_attempt(&self, cells: &[Value], is_wanted: impl Fn(ObjectId) -> bool, moves: &mut Vec<Move>) {
        let nouns: Vec<_> =
            self.objects.ids().filter(|&noun| is_wanted(noun) && self.in_reach(cells, noun, false)).collect();
        moves.extend(self.directions.ids().map(Move::Go));
        for verb in Verb::WITH_NOUNS {
            if matches!(verb, Verb::Put | Verb::Give) {
                moves.extend(iproduct!(&nouns, &nouns).filter_map(|(&a, &b)| verb.with(&[a, b])));
            } else {
                moves.extend(nouns.iter().filter_map(|&noun| verb.with(&[noun])));
            }
        }
        moves.extend([Move::Look, Move::Inventory, Move::Wait]);
        moves.extend(self.commands.ids().map(Move::Command));
    }

    fn built_in_candidates(&self, cells: &[Value], is_wanted: impl Fn(ObjectId) -> bool, moves: &mut Vec<Move>) {
        let exits = &self.rooms[cells.room()].exits;
        moves.extend(exits.iter().map(|exit| Move::Go(exit.direction)));
        let near = self.items().filter(|&item| match cells.place(item) {
            Place::Room(room) => room == cells.room(),
            Place::Within(_) => self.in_reach(cells, item, false),
            place => place.is_on_player(),
        });
        let doors = exits.iter().filter_map(|exit| exit.door);
        let mut holders = Vec::new();
        for id in near.chain(doors).filter(|&id| is_wanted(id)) {
            let object = &self.objects[id];
            match (object.portable, cells.place(id)) {
                (false, _) => {}
                (true, Place::Worn) => moves.extend([Move::Drop(id), Move::TakeOff(id)]),
                (true, Place::Held) if object.wearable => moves.extend([Move::Drop(id), Move::Wear(id)]),
                (true, Place::Held) => moves.push(Move::Drop(id)),
                (true, _) => moves.push(Move::Take(id)),
            }
            if object.is_holder() {
                holders.push(id);
            }
            match object.lid.map(|lid| cells.at(lid)) {
                Some(LOCKED) => moves.push(Move::Unlock(id)),
                Some(_) if object.kind == Kind::Container => moves.extend([Move::Open(id), Move::Close(id)]),
                _ => {}
            }
            if object.lockable {
                moves.push(Move::Lock(id));
            }
        }
        if !holders.is_empty() {
            for item in self.items().filter(|&item| cells.place(item).is_on_player() && is_wanted(item)) {
                moves.extend(holders.iter().map(|&holder| Move::Put(item, holder)));
            }
        }
        if !self.routes.is_empty() || !self.each_turn.is_empty() {
            moves.push(Move::Wait);
        }
    }
}
