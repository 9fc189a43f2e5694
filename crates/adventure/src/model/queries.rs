//! What is so in a state: the tests of conditions, darkness and reach.

use crate::model::ids::{EndingId, ObjectId};
use crate::model::logic::{Cells, Condition, OPEN, Place, Test, Value};
use crate::model::world::Model;

impl Model {
    pub fn test(&self, cells: &[Value], test: Test) -> bool {
        match test {
            Test::At(room) => cells.room() == room,
            Test::Holding(object) => cells.place(object).is_on_player(),
            Test::Here(object) => {
                let place = cells.outermost(object);
                place.is_on_player() || self.is_players_room(cells, object, place)
            }
            Test::Beside(object) => self.is_players_room(cells, object, cells.place(object)),
            Test::In(object, place) => cells.place(object) == place,
            Test::AtLeast(cell, value) => cells.at(cell) >= value,
            Test::Carrying(count) => self.count_at(cells, Place::Held) >= count.into(),
            Test::Score(points) => self.points(cells) >= points,
            Test::Dark => self.is_dark(cells),
        }
    }

    /// Whether an object in this place is in the player's room. Some scenery is in several rooms at once.
    fn is_players_room(&self, cells: &[Value], object: ObjectId, place: Place) -> bool {
        matches!(place, Place::Room(room) if room == cells.room() || self.objects[object].also_in.contains(&cells.room()))
    }

    /// The points earned, less those lost.
    pub fn points(&self, cells: &[Value]) -> i32 {
        self.awards.iter().filter(|award| cells.at(award.earned) != 0).map(|award| award.points).sum()
    }

    pub fn holds(&self, cells: &[Value], condition: &Condition) -> bool {
        condition.holds_by(&|(test, wanted)| self.test(cells, test) == wanted)
    }

    pub fn ending(&self, cells: &[Value]) -> Option<EndingId> {
        self.endings.find(|ending| self.holds(cells, &ending.when))
    }

    pub fn is_won(&self, cells: &[Value]) -> bool {
        self.ending(cells).is_some_and(|ending| self.endings[ending].win)
    }

    /// Whether the author means a dead end here to be one.
    pub fn is_marked_as_dead_end(&self, cells: &[Value]) -> bool {
        self.intended_dead_ends.iter().any(|mark| self.holds(cells, mark))
    }

    pub fn is_dark(&self, cells: &[Value]) -> bool {
        let applies = |condition: &Option<Condition>| condition.as_ref().is_some_and(|when| self.holds(cells, when));
        applies(&self.rooms[cells.room()].dark)
            && !self.items().any(|item| applies(&self.objects[item].light) && self.in_reach(cells, item, false))
    }

    /// What has no lid counts as open.
    pub fn lid(&self, cells: &[Value], object: ObjectId) -> Value {
        self.objects[object].lid.map_or(OPEN, |lid| cells.at(lid))
    }

    /// In the dark, only doors and what the player carries can be found.
    pub fn in_reach(&self, cells: &[Value], object: ObjectId, dark: bool) -> bool {
        if self.objects[object].is_door() {
            return self.rooms[cells.room()].has_door(object);
        }
        cells.places(object).all(|place| match place {
            Place::Within(holder) => self.objects[holder].is_holder() && self.lid(cells, holder) == OPEN,
            Place::Room(_) => !dark && self.is_players_room(cells, object, place),
            _ => place.is_on_player(),
        })
    }

    pub fn reachable(&self, cells: &[Value]) -> impl Iterator<Item = ObjectId> {
        let dark = self.is_dark(cells);
        self.objects.ids().filter(move |&object| self.in_reach(cells, object, dark))
    }

    /// How many items are directly in a place.
    pub fn count_at(&self, cells: &[Value], place: Place) -> usize {
        cells[1..=self.item_count].iter().filter(|&&value| value == place.value()).count()
    }

    pub fn hands_are_full(&self, cells: &[Value]) -> bool {
        self.carry_limit.is_some_and(|limit| self.count_at(cells, Place::Held) >= limit)
    }
}
