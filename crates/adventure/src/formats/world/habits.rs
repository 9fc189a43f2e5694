//! Turns what creatures do into routes and ordinary rules.

use crate::formats::world::loader::{Loader, Timing};
use crate::formats::world::node::{Fields, Node};
use crate::formats::world::rules::Draft;
use crate::model::ids::{MAX_OF_A_KIND, ObjectId};
use crate::model::logic::{Cells, Condition, Effect, Place, Test, Value};
use crate::model::mistake::MistakeKind;
use crate::model::moves::{Move, Trigger};
use crate::model::parts::Route;
use crate::model::words;
use itertools::Itertools;

impl<'a> Loader<'a> {
    pub(super) fn habits(&mut self, creature: ObjectId, fields: &Fields<'a>) {
        if let Some(node) = fields.get("route") {
            self.route(creature, node, fields);
        } else {
            fields.ignore("walks", "has no effect without a `route`");
            fields.ignore("loops", "has no effect without a `route`");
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

    /// One of the messages about a creature or an object.
    pub(super) fn say_of(&self, key: &str, subject: ObjectId) -> String {
        let name = self.model.the(subject).unwrap_or_default();
        self.model.say(key, &[("creature", &name), ("object", &name)])
    }

    /// A rule with no effects that answers `go` while the creature is here.
    fn block(&mut self, creature: ObjectId, node: Node<'a>) {
        let fields = node.fields(&["direction", "when", "text"]);
        let Some(way) = fields.required("direction") else { return };
        let written = words::direction(&words::split(way.text().unwrap_or_default()));
        let Some(direction) = self.model.directions.find(|known| *known == written) else {
            return way.unknown("direction", &written, self.model.directions.iter().map(String::as_str));
        };
        let mut draft = self.body(&fields);
        draft.when.all.push((Test::Here(creature), true));
        if fields.get("text").is_none() {
            draft.text = self.say_of("blocks", creature).into();
        }
        let id = format!("{} blocks {written}", self.model.objects[creature].id);
        self.add(Draft { id, triggers: vec![Trigger::Move(Move::Go(direction))], ..draft }, &fields);
    }

    /// A rule that answers `give`.
    fn trade(&mut self, creature: ObjectId, node: Node<'a>) {
        let fields = node.fields(&["wants", "gives", "when", "then", "text"]);
        let gives = fields.get("gives").and_then(|gift| self.portable(gift));
        let mut draft = self.body(&fields);
        let Some(wants) = fields.required("wants").and_then(|wanted| self.portable(wanted)) else { return };
        draft.when.all.push((Test::Holding(wants), true));
        let mut swap = vec![Effect::Move(wants, Some(Place::Nowhere))];
        if let Some(gift) = gives {
            // A creature can give only what it has, or what is out of play.
            let sources = [Place::Within(creature), Place::Nowhere];
            draft.when.any.push(sources.map(|place| Condition::of((Test::In(gift, place), true))).into());
            swap.push(Effect::Move(gift, Some(Place::Held)));
        }
        let id = format!("give {} to {}", self.model.objects[wants].id, self.model.objects[creature].id);
        draft.steps.insert(0, swap.into());
        if fields.get("text").is_none() {
            let [name, gift] = [creature, wants].map(|object| self.model.the(object).unwrap_or_default());
            draft.text = self.model.say("accepts", &[("creature", &name), ("object", &gift)]).into();
        }
        self.add(Draft { id, triggers: vec![Trigger::Move(Move::Give(wants, creature))], ..draft }, &fields);
    }

    /// A rule that brings the creature to the player at the end of each turn, while it is in play.
    fn follow(&mut self, creature: ObjectId, node: Node<'a>, fields: &Fields<'a>) {
        let Some(mut when) = self.switch(node) else { return };
        when.all.extend([(Test::Here(creature), false), (Test::In(creature, Place::Nowhere), false)]);
        let id = format!("{} follows", self.model.objects[creature].id);
        let (steps, text) = (vec![vec![Effect::Move(creature, None)].into()], self.say_of("follows", creature).into());
        self.add(Draft { id, timing: Timing::EachTurn, when, steps, text, ..Draft::default() }, fields);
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
        let never = || Condition::default().negated();
        let when = fields.get("walks").map(|walks| self.switch(walks).unwrap_or_else(never)).unwrap_or_default();
        let loops = fields.boolean("loops").unwrap_or(true);
        self.model.routes.push(Route { creature, stop, rooms, when, loops });
    }
}
