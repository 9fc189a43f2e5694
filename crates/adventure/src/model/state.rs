//! A game in progress, driven by moves rather than text.

use crate::model::event::{Event, Refusal};
use crate::model::ids::{EndingId, Id, ObjectId, RoomId, RuleId};
use crate::model::logic::{Cells, OPEN, Place, Value};
use crate::model::moves::Move;
use crate::model::view::{ExitView, View};
use crate::model::world::{Model, World};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// Everything that can change in a world.
///
/// Use it to play by [`Move`]s, as an agent or a click interface does; for typed commands, use a [`Game`](crate::Game).
/// It is cheap to clone and can be hashed, so it suits a search of your own. States are equal if they come from one
/// [`World`] and agree in all of it.
///
/// ```
/// // `world` is the pantry of the front page.
/// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
/// let mut state = world.start();
/// let choices: Vec<String> = state.moves().into_iter().filter_map(|action| world.spell(action)).collect();
/// assert_eq!(choices, ["go down", "take brass key"]);
///
/// state.play(state.moves()[0])?;
/// assert_eq!(Some(state.room()), world.find_room("cellar"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct State {
    pub(crate) world: World,
    pub(crate) cells: Box<[Value]>,
}

impl World {
    /// The state in which a game begins.
    pub fn start(&self) -> State {
        let mut state = State { world: self.clone(), cells: self.0.initial.as_slice().into() };
        state.award(&mut Vec::new());
        state
    }
}

impl State {
    pub(crate) fn model(&self) -> &Model {
        &self.world.0
    }

    /// The world that this is a state of.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The player's room.
    pub fn room(&self) -> RoomId {
        self.cells.room()
    }

    /// Where an object or creature is; `None` for a door.
    pub fn place(&self, object: ObjectId) -> Option<Place> {
        (object.index() < self.model().item_count).then(|| self.cells.place(object))
    }

    /// Whether the object is a door or container that is closed or locked.
    pub fn is_shut(&self, object: ObjectId) -> bool {
        self.world.object(object).is_some() && self.model().lid(&self.cells, object) != OPEN
    }

    /// Whether the flag with this id is set, if there is one.
    pub fn flag(&self, id: &str) -> Option<bool> {
        self.variable(&format!("flag {id}")).map(|value| value != 0)
    }

    /// The value of the counter with this id, if there is one.
    pub fn counter(&self, id: &str) -> Option<u32> {
        self.variable(&format!("counter {id}")).map(u32::from)
    }

    fn variable(&self, key: &str) -> Option<Value> {
        self.model().variables.find(|variable| variable.key == key).map(|cell| self.cells.at(cell))
    }

    /// The points earned so far.
    pub fn score(&self) -> u32 {
        self.model().awards.iter().filter(|award| self.cells.at(award.earned) != 0).map(|award| award.points).sum()
    }

    /// The ending that has been reached.
    pub fn ending(&self) -> Option<EndingId> {
        self.model().ending(&self.cells)
    }

    /// Whether a winning ending has been reached.
    pub fn is_won(&self) -> bool {
        self.model().is_won(&self.cells)
    }

    /// The objects, creatures and doors that a move can name. In the dark, these are doors and what is carried.
    pub fn visible(&self) -> Vec<ObjectId> {
        self.model().reachable(&self.cells).collect()
    }

    /// What the player carries, the contents of open containers too.
    pub fn inventory(&self) -> Vec<(ObjectId, Place)> {
        self.placed(true)
    }

    /// What `look` shows.
    pub fn view(&self) -> View {
        let room = self.room();
        if self.model().is_dark(&self.cells) {
            return View { room, dark: true, objects: Vec::new(), exits: Vec::new() };
        }
        let exits = self.model().rooms[room].exits.iter().map(|exit| ExitView {
            direction: exit.direction,
            to: exit.to,
            locked_door: exit.door.filter(|&door| self.is_shut(door)),
        });
        let mut objects = self.placed(false);
        objects.sort_by_key(|&(object, _)| self.cells.places(object).count());
        View { room, dark: false, objects, exits: exits.collect() }
    }

    /// What is in reach, either on the player or off.
    fn placed(&self, carried: bool) -> Vec<(ObjectId, Place)> {
        let items = self.model().items().filter(|&item| self.model().in_reach(&self.cells, item, carried));
        let wanted = items.filter(|&item| self.cells.outermost(item).is_on_player() == carried);
        wanted.map(|item| (item, self.cells.place(item))).collect()
    }

    /// Every move that changes the state, in a fixed order. There are none once the game has ended.
    pub fn moves(&self) -> Vec<Move> {
        let (mut moves, mut next) = (Vec::with_capacity(16), Vec::new());
        if self.ending().is_none() {
            self.model().candidates(&self.cells, &mut moves);
            moves.retain(|&action| self.model().advance(&self.cells, action, &mut next));
        }
        moves
    }

    /// Makes a move and says what happened. A refused move changes nothing.
    ///
    /// # Errors
    /// With the reason why the move is not possible now.
    pub fn play(&mut self, action: Move) -> Result<Vec<Event>, Refusal> {
        let model = &*self.world.0;
        if self.ending().is_some() {
            return Err(Refusal::GameOver);
        }
        if !model.admits(action) {
            return Err(Refusal::NotHere);
        }
        let before = (self.room(), model.is_dark(&self.cells));
        let mut events = Vec::new();
        model.step(&mut self.cells, action, &mut |event| events.push(event))?;
        self.describe(before, &mut events);
        self.award(&mut events);
        if let Some(ending) = self.ending() {
            events.push(Event::Ended(ending));
            events.extend((!self.model().awards.is_empty()).then(|| Event::Score(self.score())));
        }
        Ok(events)
    }

    /// Adds what the player sees to the machine's events, of which the first is the move's own.
    fn describe(&self, before: (RoomId, bool), events: &mut Vec<Event>) {
        let dark = self.model().is_dark(&self.cells);
        let walked = matches!(events[0], Event::Did(Move::Go(_)));
        if dark || walked {
            // The view shows who is there.
            events.retain(|event| !matches!(event, Event::Arrived(_) | Event::Departed(..)));
        }
        let opened = match events[0] {
            Event::Did(Move::Examine(object) | Move::Open(object) | Move::Unlock(object)) => Some(object),
            _ => None,
        };
        match events[0] {
            Event::Did(Move::Look) => events[0] = Event::Looked(self.view()),
            Event::Did(Move::Inventory) => events[0] = Event::Inventory(self.inventory()),
            Event::Did(Move::Examine(object)) => events[0] = Event::Examined { object, shut: self.is_shut(object) },
            _ if walked || before != (self.room(), dark) => {
                // The view is of the end of the turn, so it follows any rule that moved the player or the light.
                let has_effects = |rule: RuleId| !self.model().rules[rule].effects.is_empty();
                let last_change = events.iter().rposition(|event| event.fired_rule().is_some_and(has_effects));
                events.insert(last_change.unwrap_or(0) + 1, Event::Looked(self.view()));
            }
            _ => {}
        }
        if let Some(holder) = opened {
            let mut contents = self.visible();
            contents.retain(|&item| self.place(item) == Some(Place::Within(holder)));
            if !contents.is_empty() {
                events.insert(1, Event::Contents(holder, contents));
            }
        }
    }

    fn award(&mut self, events: &mut Vec<Event>) {
        for award in &self.world.0.awards {
            if self.cells.at(award.earned) == 0 && self.world.0.holds(&self.cells, &award.when) {
                self.cells.set(award.earned, 1);
                events.push(Event::Scored(award.points));
            }
        }
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.world.0, &other.world.0) && self.cells == other.cells
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.cells.hash(hasher);
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("State").field(&self.save()).finish()
    }
}
