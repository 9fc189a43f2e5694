//! Tells a turn as events: what the machine reports, what the rules say, and what the player then sees.

use crate::model::event::Event;
use crate::model::ids::{ObjectId, RoomId, RuleId};
use crate::model::logic::{Cells, OPEN, Place, Value};
use crate::model::machine::Referee;
use crate::model::moves::Move;
use crate::model::parts::Percent;
use crate::model::slots::Fillings;
use crate::model::text::{Say, Text};
use crate::model::world::Model;

/// A referee that writes a turn down.
pub(super) struct Narrator<'a, R> {
    pub model: &'a Model,
    pub action: Move,
    /// What the player typed in the command's slots.
    pub typed: &'a Fillings,
    pub roll: R,
    pub events: Vec<Event>,
}

/// What decides whether the player is shown the room again after a turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Outlook {
    room: RoomId,
    is_dark: bool,
}

impl<R: FnMut(RuleId, Percent) -> bool> Referee for Narrator<'_, R> {
    fn roll(&mut self, rule: RuleId, chance: Percent) -> bool {
        (self.roll)(rule, chance)
    }

    fn log(&mut self, event: Event) {
        self.events.push(event);
    }

    fn narrate(&mut self, rule: RuleId, step: usize, cells: &[Value]) {
        let (model, action, typed) = (self.model, self.action, self.typed);
        let said = |text: &Text| Event::Said(model.resolve_for(cells, text, &model.fillings(rule, action, typed)));
        self.events.extend(model.texts.steps.get(&(rule, step)).map(|say| match say {
            Say::Text(text) => said(text),
            Say::Room => Event::Looked(model.view_of(cells)),
            Say::Inventory => Event::Inventory(model.carried(cells)),
        }));
        // A rule's own text comes before what its steps say, but tells of the state that they leave.
        if step + 1 == model.rules[rule].steps.len()
            && let Some(text) = model.texts.rules.get(&rule)
            && let Some(fired) = self.events.iter().rposition(|event| event.fired_rule() == Some(rule))
        {
            self.events.insert(fired + 1, said(text));
        }
    }
}

impl Model {
    /// Lets a turn pass before the first move, with no luck, and keeps what is said in it.
    pub fn play_opening_turn(&mut self) {
        let (mut cells, typed) = (self.initial.clone(), Fillings::default());
        let roll = |_: RuleId, _: Percent| false;
        let mut narrator = Narrator { model: self, action: Move::Wait, typed: &typed, roll, events: Vec::new() };
        narrator.model.end_turn(&mut cells, &mut narrator);
        let mut events = narrator.events;
        // The first view follows anyway, and shows who is there.
        events.retain(|event| !matches!(event, Event::Looked(_) | Event::Arrived(_) | Event::Departed(..)));
        (self.initial, self.opening) = (cells, events);
    }

    pub(super) fn outlook(&self, cells: &[Value]) -> Outlook {
        Outlook { room: cells.room(), is_dark: self.is_dark(cells) }
    }

    /// Adds what the player sees to the events of a turn that has left these cells.
    pub(super) fn describe(&self, cells: &[Value], before: Outlook, events: &mut Vec<Event>) {
        let now = self.outlook(cells);
        let walked = events.iter().any(|event| matches!(event, Event::Did(Move::Go(_))));
        if now.is_dark || walked {
            // The view shows who is there.
            events.retain(|event| !matches!(event, Event::Arrived(_) | Event::Departed(..)));
        }
        // Rules may have fired before the built-in move, or in its place.
        let done = events.iter().enumerate().find_map(|(at, event)| match event {
            Event::Did(action) => Some((at, *action)),
            _ => None,
        });
        match done {
            Some((at, Move::Look)) => events[at] = Event::Looked(self.view_of(cells)),
            Some((at, Move::Inventory)) => events[at] = Event::Inventory(self.carried(cells)),
            Some((at, Move::Examine(object))) => events[at] = self.examined(cells, object),
            _ => {}
        }
        if walked || now != before {
            self.show_room(cells, events);
        }
        if let Some((at, Move::Examine(holder) | Move::Open(holder) | Move::Unlock(holder))) = done {
            let is_inside =
                |&item: &ObjectId| !self.objects[item].is_door() && cells.place(item) == Place::Within(holder);
            let contents: Vec<_> = self.reachable(cells).filter(is_inside).collect();
            if !contents.is_empty() {
                events.insert(at + 1, Event::Contents(holder, contents));
            }
        }
    }

    fn examined(&self, cells: &[Value], object: ObjectId) -> Event {
        let description = self.texts.objects.get(&object).map(|text| self.resolve(cells, text));
        Event::Examined { object, shut: self.lid(cells, object) != OPEN, description }
    }

    /// The view is of the end of the turn, so it follows any rule that may have moved the player or the light.
    fn show_room(&self, cells: &[Value], events: &mut Vec<Event>) {
        let view = Event::Looked(self.view_of(cells));
        if events.contains(&view) {
            return;
        }
        let is_change = |event: &Event| {
            matches!(event, Event::Did(_)) || event.fired_rule().is_some_and(|rule| self.rules[rule].has_effects())
        };
        let next = events.iter().rposition(is_change).map_or(events.len(), |last| last + 1);
        let is_narration = |event: &&Event| matches!(event, Event::Said(_) | Event::Looked(_) | Event::Inventory(_));
        let narration = events[next..].iter().take_while(is_narration).count();
        events.insert(next + narration, view);
    }
}
