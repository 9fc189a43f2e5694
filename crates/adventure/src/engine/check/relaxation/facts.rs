//! Links each fact of the relaxation to the actions that bring it about.

use crate::engine::check::limits::{Meter, Search, check_graph};
use crate::engine::check::relaxation::builder::{Builder, Change, Destination, Fact, Nearness};
use crate::engine::check::relaxation::graph::Node;
use crate::model::ids::{Cell, ObjectId, RoomId};
use crate::model::logic::{PLAYER, Place, Value};
use itertools::{Itertools, chain};

impl Builder<'_> {
    /// Links every fact, those that this itself asks for too.
    pub fn link_facts(&mut self, meter: &mut Meter) -> Search<()> {
        let mut done = 0;
        while let Some((&fact, &node)) = self.facts.get_index(done) {
            let achievers = self.achievers(fact);
            meter.spend(1 + achievers.len() as u64 / 16)?;
            achievers.into_iter().for_each(|achiever| self.draft.link(achiever, node));
            check_graph(self.draft.bytes(), meter)?;
            done += 1;
        }
        self.link_levels();
        Ok(())
    }

    fn achievers(&mut self, fact: Fact) -> Vec<Node> {
        let model = self.model;
        match fact {
            Fact::At(cell, room) => self.arrivals(cell, room),
            Fact::NotAt(room) => {
                chain(self.departures[room].iter().copied(), self.changes[PLAYER].iter().map(|&(by, _)| by)).collect()
            }
            Fact::In(item, place) => self.through_relocations(item, |builder, to| builder.leads_to(to, place)),
            Fact::NotIn(item, place) => self.movers(item, |to| to != Destination::Place(place)),
            Fact::NotHolding(item) => {
                self.movers(item, |to| !matches!(to, Destination::Place(place) if place.is_on_player()))
            }
            Fact::Near(_, door) if model.objects[door].is_door() => {
                self.analysis.door_sites[door].iter().map(|&room| self.at(room)).collect()
            }
            Fact::Near(nearness, item) => self.approaches(nearness, item),
            Fact::Carrying(..) => vec![self.rearrange],
            Fact::Shining => {
                let lights = model.items().filter_map(|item| Some((item, model.objects[item].light.as_ref()?)));
                let shines = |(item, when)| {
                    let needs =
                        vec![self.fact(Fact::Near(Nearness::Uncovered, item)), self.condition(when, true, None)];
                    self.draft.all(needs)
                };
                lights.map(shines).collect()
            }
            Fact::Seeing(room) => {
                let dark = model.rooms[room].dark.as_ref();
                let lit =
                    vec![dark.map_or(Node::TRUE, |it| self.condition(it, false, Some(room))), self.fact(Fact::Shining)];
                let needs = vec![self.at(room), self.draft.any(lit)];
                vec![self.draft.all(needs)]
            }
            Fact::Earned(cell) => {
                let awards = model.awards.iter().filter(|award| award.earned == cell);
                awards.map(|award| self.condition(&award.when, true, None)).collect()
            }
            // Linked when the rule that gives it was made.
            Fact::Signalled(..) => Vec::new(),
            // These are linked all together.
            Fact::Level(..) => Vec::new(),
        }
    }

    /// The effects that bring the player or a bookmark to a room. Exits are linked as they are made.
    fn arrivals(&mut self, cell: Cell, room: RoomId) -> Vec<Node> {
        let leads_there = |&(_, change): &(Node, Change)| !matches!(change, Change::To(value) if value != room.0);
        let changes = self.changes[cell].iter().copied().filter(leads_there).collect_vec();
        let arrival = |(by, change)| match change {
            Change::From(other) => {
                let needs = vec![by, self.fact(Fact::At(other, room))];
                self.draft.all(needs)
            }
            _ => by,
        };
        changes.into_iter().map(arrival).collect()
    }

    fn movers(&self, item: ObjectId, is_wanted: impl Fn(Destination) -> bool) -> Vec<Node> {
        self.relocations[item].iter().filter(|&&(_, to)| is_wanted(to)).map(|&(by, _)| by).collect()
    }

    /// Each action that moves an item, together with what else is needed of its destination.
    fn through_relocations(&mut self, item: ObjectId, need: impl Fn(&mut Self, Destination) -> Node) -> Vec<Node> {
        let relocations = self.relocations[item].clone();
        let achiever = |(by, to)| {
            let needs = vec![by, need(self, to)];
            self.draft.all(needs)
        };
        relocations.into_iter().map(achiever).collect()
    }

    /// What is needed for a destination to be a place.
    fn leads_to(&mut self, destination: Destination, place: Place) -> Node {
        match (destination, place) {
            (Destination::Place(to), _) if to == place => Node::TRUE,
            (Destination::Floor, Place::Room(room)) => self.at(room),
            (Destination::Holder, Place::Within(_)) => self.gate(Nearness::InReach, place),
            (Destination::With(other), _) => self.fact(Fact::In(other, place)),
            _ => Node::FALSE,
        }
    }

    /// The ways in which an item comes near, apart from the player's coming to where it now is.
    fn approaches(&mut self, nearness: Nearness, item: ObjectId) -> Vec<Node> {
        let mut ways = self.through_relocations(item, |builder, destination| match destination {
            Destination::Place(place) => builder.gate(nearness, place),
            Destination::Floor => Node::TRUE,
            // It was in hand, and so as near as it will be in any holder.
            Destination::Holder => Node::FALSE,
            Destination::With(other) => builder.fact(Fact::Near(nearness, other)),
        });
        for &room in &self.model.objects[item].also_in {
            let needs = vec![self.gate(nearness, Place::Room(room)), self.fact(Fact::NotIn(item, Place::Nowhere))];
            ways.push(self.draft.all(needs));
        }
        ways
    }

    /// The levels of a cell form two ladders, in which each rung implies the next. A change is linked to the strongest
    /// rung that it reaches. What can be added once can be added again and again.
    fn link_levels(&mut self) {
        let levels = self.facts.iter().filter_map(|(fact, &node)| match *fact {
            Fact::Level(cell, level, is_at_least) => Some(((cell, is_at_least), level, node)),
            _ => None,
        });
        let rungs = levels.sorted().collect_vec();
        for ladder in rungs.chunk_by(|a, b| a.0 == b.0) {
            let (cell, is_at_least) = ladder[0].0;
            let mut strongest_first = ladder.iter().map(|&(_, level, node)| (level, node)).collect_vec();
            if is_at_least {
                strongest_first.reverse();
            }
            strongest_first.windows(2).for_each(|pair| self.draft.link(pair[0].1, pair[1].1));
            let extreme: Value = if is_at_least { self.model.variables[cell].max } else { 0 };
            for &(by, change) in &self.changes[cell] {
                let value = match (change, is_at_least) {
                    (Change::To(value), _) => value,
                    (Change::Up, false) | (Change::Down, true) => continue,
                    _ => extreme,
                };
                let reached = strongest_first.partition_point(|&(level, _)| (value >= level) != is_at_least);
                strongest_first.get(reached).into_iter().for_each(|&(_, rung)| self.draft.link(by, rung));
            }
        }
    }
}
