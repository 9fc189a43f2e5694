//! What is to blame for a dead end, and how to say it to the author.

use crate::engine::check::limits::{Meter, Search};
use crate::engine::check::outcomes::{changed_cells, states_along};
use crate::engine::check::relaxation::relaxed::Relaxation;
use crate::model::ids::{Cell, ObjectId, RoomId};
use crate::model::logic::{Cells, LOCKED, OPEN, PLAYER, Place, Value};
use crate::model::parts::Kind;
use crate::model::turn::Turn;
use crate::model::world::Model;
use itertools::Itertools;

/// A dead state, and the parts of it that make it so.
pub(super) struct Blame {
    state: Vec<Value>,
    pub culprits: Vec<(Cell, Value)>,
}

impl Blame {
    /// A cell is innocent if the relaxation has no win even when the cell may also be as it was at the start. Where the
    /// relaxation does not see that the state is dead, what the last turn changed is to blame, a creature's walk only if
    /// that is all.
    pub fn find(
        model: &Model,
        relaxation: &mut Relaxation<'_>,
        start: &[Value],
        before: &[Value],
        state: Vec<Value>,
        meter: &mut Meter,
    ) -> Search<Self> {
        let mut culprits = changed_cells(before, &state).collect_vec();
        let is_routine =
            |&cell: &Cell| model.routes.iter().any(|route| [route.stop, route.creature.cell()].contains(&cell));
        if !culprits.iter().all(is_routine) {
            culprits.retain(|cell| !is_routine(cell));
        }
        if !relaxation.allows_a_win(&state, meter)? {
            // Those that are tried first are the likeliest to be cleared.
            let suspects =
                changed_cells(start, &state).sorted_by_key(|cell| (culprits.contains(cell), *cell != PLAYER));
            let mut cleared = state.clone();
            culprits.clear();
            for cell in suspects {
                cleared.set(cell, start.at(cell));
                if relaxation.explore_from(&[&state, &cleared], None, meter)? {
                    cleared.set(cell, state.at(cell));
                    culprits.push(cell);
                }
            }
        }
        Ok(Self { culprits: culprits.into_iter().sorted().map(|cell| (cell, state.at(cell))).collect(), state })
    }

    /// Whether the same things are to blame. It makes no difference in which room an object was left, nor, if something
    /// else is to blame as well, which object it was.
    pub fn is_like(&self, other: &Self, model: &Model) -> bool {
        let essence = |blame: &Self| {
            let is_left = |&(cell, value): &(Cell, Value)| {
                model.item_of(cell).is_some() && matches!(Place::of(value), Place::Room(_))
            };
            let (left, rest): (Vec<_>, Vec<_>) = blame.culprits.iter().copied().partition(is_left);
            (left.iter().map(|&(cell, _)| rest.is_empty().then_some(cell)).collect_vec(), rest)
        };
        essence(self) == essence(other)
    }
}

/// Puts blame into the author's words.
pub(super) struct Explainer<'e, 'm> {
    /// The world with its text.
    pub model: &'e Model,
    /// A relaxation that covers everything.
    pub relaxation: Option<Relaxation<'m>>,
    /// What the known win handles and where it goes, in its order.
    pub needs: Vec<Need>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Need {
    Object(ObjectId),
    Room(RoomId),
}

/// What a line handles and where it goes, each at its last use.
pub(super) fn needs_of(model: &Model, start: &[Value], line: &[Turn]) -> Vec<Need> {
    let mut needs = Vec::new();
    for (turn, cells) in line.iter().zip(states_along(model, start, line).skip(1)) {
        needs.extend(model.nouns(turn.action).map(Need::Object).chain([Need::Room(cells.room())]));
    }
    let mut last_uses = needs.into_iter().rev().unique().collect_vec();
    last_uses.reverse();
    last_uses
}

impl Explainer<'_, '_> {
    pub fn reason(&mut self, blame: &Blame, meter: &mut Meter) -> String {
        if blame.culprits.is_empty() {
            return "no line of play wins".into();
        }
        let causes = blame.culprits.iter().map(|&(cell, _)| self.describe(&blame.state, cell)).join(", ");
        match self.consequence(blame, meter) {
            Some(consequence) => format!("{causes}, and {consequence}"),
            None => causes,
        }
    }

    /// What the relaxation shows to be missing: the light to find a culprit by, or else something that the known win used.
    fn consequence(&mut self, blame: &Blame, meter: &mut Meter) -> Option<String> {
        let is_hopeless = self.relaxation.as_mut()?.allows_a_win(&blame.state, meter) == Ok(false);
        let Some(relaxation) = self.relaxation.as_ref().filter(|_| is_hopeless) else {
            return Some("no line of play wins from there".into());
        };
        let blamed = blame.culprits.iter().filter_map(|&(cell, _)| self.model.item_of(cell)).collect_vec();
        let in_the_dark = blamed.iter().find_map(|&item| match blame.state.outermost(item) {
            Place::Room(room) if relaxation.enters(room) && !relaxation.sees_in(room) => Some(room),
            _ => None,
        });
        if let Some(room) = in_the_dark {
            return Some(format!("{} is dark", self.room(room)));
        }
        let is_lost = |need: &&Need| match **need {
            Need::Object(object) if self.model.objects[object].is_door() || blamed.contains(&object) => false,
            // What has been used up was needed before, and is not now.
            Need::Object(object) => !relaxation.gets_at(object) && blame.state.place(object) != Place::Nowhere,
            Need::Room(room) => !relaxation.enters(room),
        };
        let is_an_object = |need: &&Need| matches!(need, Need::Object(object) if self.model.objects[*object].portable);
        let mut lost = self.needs.iter().filter(is_lost);
        Some(match *lost.clone().find(is_an_object).or(lost.next())? {
            Need::Object(object) => format!("{} is out of reach", self.the(object)),
            Need::Room(room) => format!("there is no way to {}", self.room(room)),
        })
    }

    fn describe(&self, state: &[Value], cell: Cell) -> String {
        let (model, value) = (self.model, state.at(cell));
        if cell == PLAYER {
            return format!("the player is in {}", self.room(state.room()));
        } else if let Some(item) = model.item_of(cell) {
            return format!("{} is {}", self.the(item), self.whereabouts(state, item));
        } else if let Some(owner) = model.objects.find(|object| object.lid == Some(cell)) {
            let lid = match value {
                OPEN => "open",
                LOCKED => "locked",
                _ => "shut",
            };
            return format!("{} is {lid}", self.the(owner));
        } else if let Some((id, _)) = model.bookmarks.iter().find(|&(_, &bookmark)| bookmark == cell) {
            return format!("bookmark `{id}` is in {}", self.room(RoomId(value)));
        }
        let variable = &model.variables[cell];
        match (variable.key.split_once(' ').unwrap_or_default(), value) {
            (("flag", id), 0) => format!("flag `{id}` is clear"),
            (("flag", id), _) => format!("flag `{id}` is set"),
            (("rule", id), _) => format!("rule `{id}` has had its one use"),
            (("score", id), _) => format!("score `{id}` has been given"),
            (("aboard", id), 0) => format!("the player has left `{id}`"),
            (("aboard", id), _) => format!("the player is aboard `{id}`"),
            (("route", id), _) => format!("`{id}` is at stop {} of its route", value + 1),
            ((kind, id), _) => format!("{kind} `{id}` is {}", variable.number(value)),
        }
    }

    fn whereabouts(&self, state: &[Value], item: ObjectId) -> String {
        match state.place(item) {
            Place::Room(room) => format!("in {}", self.room(room)),
            Place::Within(holder) => {
                let link = match self.model.objects[holder].kind {
                    Kind::Creature => "with",
                    Kind::Supporter => "on",
                    _ if self.model.lid(state, holder) != OPEN => "shut in",
                    _ => "in",
                };
                format!("{link} {}", self.the(holder))
            }
            Place::Held => "in the player's hands".into(),
            Place::Worn => "worn".into(),
            Place::Nowhere => "gone".into(),
        }
    }

    fn the(&self, object: ObjectId) -> String {
        self.model.the(object).unwrap_or_default()
    }

    /// A room's name as it stands in a sentence. One that only capitalises the id is a common noun.
    fn room(&self, room: RoomId) -> String {
        let room = &self.model.rooms[room];
        let lower = room.name.to_lowercase();
        if ["the ", "a ", "an "].iter().any(|article| lower.starts_with(article)) {
            room.name.clone()
        } else {
            format!("the {}", if lower == room.id.replace('_', " ") { &lower } else { &room.name })
        }
    }
}
