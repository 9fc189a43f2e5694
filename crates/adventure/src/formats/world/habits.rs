//! Turns what creatures do into routes and ordinary rules.

use crate::formats::world::loader::Loader;
use crate::formats::world::node::{Fields, Node};
use crate::formats::world::rules::plain_rule;
use crate::model::ids::{MAX_OF_A_KIND, ObjectId};
use crate::model::logic::{Cells, Condition, Effect, Place, Test, Value};
use crate::model::mistake::MistakeKind;
use crate::model::moves::{Move, Trigger};
use crate::model::parts::Route;
use crate::model::words;
use itertools::{Itertools, chain};

impl<'a> Loader<'a> {
    pub(super) fn habits(&mut self, creature: ObjectId, fields: &Fields<'a>) {
        if let Some(node) = fields.get("route") {
            self.route(creature, node, fields);
        }
        for node in fields.list("blocks") {
            self.block(creature, node);
        }
        for node in fields.list("trades") {
            self.trade(creature, node);
        }
        if let Some(node) = fields.get("follows") {
            self.follow(creature, node, fields);
        }
    }

    /// One of the messages about a creature.
    fn say_of(&self, key: &str, creature: ObjectId, gift: Option<ObjectId>) -> String {
        let name = self.model.the(creature).unwrap_or_default();
        let gift = gift.and_then(|gift| self.model.the(gift)).unwrap_or_default();
        self.model.say(key, &[("creature", &name), ("object", &gift)])
    }

    /// A rule with no effects that answers `go` while the creature is here.
    fn block(&mut self, creature: ObjectId, node: Node<'a>) {
        let fields = node.fields(&["direction", "when", "text"]);
        let Some(way) = fields.required("direction") else { return };
        let written = words::direction(&words::split(way.text().unwrap_or_default()));
        let Some(direction) = self.model.directions.find(|known| *known == written) else {
            return way.unknown("direction", &written, self.model.directions.iter().map(String::as_str));
        };
        let mut when = self.condition(fields.get("when"));
        when.all.push((Test::Here(creature), true));
        let id = format!("{} blocks {written}", self.model.objects[creature].id);
        let text = fields.text("text").unwrap_or_else(|| self.say_of("blocks", creature, None));
        self.add(plain_rule(id, vec![Trigger::Move(Move::Go(direction))], when, Vec::new(), text), &fields);
    }

    /// A rule that answers `give`.
    fn trade(&mut self, creature: ObjectId, node: Node<'a>) {
        let fields = node.fields(&["wants", "gives", "when", "then", "text"]);
        let gives = fields.get("gives").and_then(|gift| self.portable(gift));
        let (mut when, then) = (self.condition(fields.get("when")), self.effects(fields.get("then")));
        let Some(wants) = fields.required("wants").and_then(|wanted| self.portable(wanted)) else { return };
        when.all.push((Test::Holding(wants), true));
        let mut swap = vec![Effect::Move(wants, Some(Place::Nowhere))];
        if let Some(gift) = gives {
            // A creature can give only what it has, or what is out of play.
            let sources = [Place::Within(creature), Place::Nowhere];
            when.any.push(sources.map(|place| Condition::of((Test::In(gift, place), true))).into());
            swap.push(Effect::Move(gift, Some(Place::Held)));
        }
        let id = format!("give {} to {}", self.model.objects[wants].id, self.model.objects[creature].id);
        let text = fields.text("text").unwrap_or_else(|| self.say_of("accepts", creature, Some(wants)));
        let triggers = vec![Trigger::Move(Move::Give(wants, creature))];
        self.add(plain_rule(id, triggers, when, chain(swap, then).collect(), text), &fields);
    }

    /// A rule that brings the creature to the player at the end of each turn, while it is in play.
    fn follow(&mut self, creature: ObjectId, node: Node<'a>, fields: &Fields<'a>) {
        let Some(mut when) = self.switch(node) else { return };
        when.all.extend([(Test::Here(creature), false), (Test::In(creature, Place::Nowhere), false)]);
        let id = format!("{} follows", self.model.objects[creature].id);
        let text = self.say_of("follows", creature, None);
        self.add(plain_rule(id, Vec::new(), when, vec![Effect::Move(creature, None)], text), fields);
    }

    fn route(&mut self, creature: ObjectId, node: Node<'a>, fields: &Fields<'a>) {
        let stops = node.list();
        let rooms = stops.iter().filter_map(|&stop| self.room(stop)).collect_vec();
        if !(1..=MAX_OF_A_KIND).contains(&stops.len()) {
            return node.fault(MistakeKind::Expected(format!("from 1 to {MAX_OF_A_KIND} rooms")));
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
