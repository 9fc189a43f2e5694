//! What the player can see in a room.

use crate::model::ids::{Direction, ObjectId, RoomId};
use crate::model::logic::Place;

/// What the player can see in a room.
///
/// It comes from [`State::view`](crate::State::view) and [`Event::Looked`](crate::Event::Looked). Use it to draw a room
/// in an interface of your own.
///
/// ```
/// // `world` is the pantry of the front page.
/// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
/// let mut game = adventure::Game::new(&world);
/// game.command("down");
/// let view = game.state().view();
/// assert!(view.objects().is_empty());
/// assert_eq!(world.direction(view.exits()[0].direction()), Some("east"));
/// assert_eq!(view.exits()[0].locked_door(), world.find_object("hatch"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub(super) room: RoomId,
    pub(super) dark: bool,
    pub(super) objects: Vec<(ObjectId, Place)>,
    pub(super) exits: Vec<ExitView>,
    pub(super) vehicle: Option<ObjectId>,
    pub(super) description: Option<String>,
    /// Those glimpses of the rooms beyond its exits that depend on the state.
    pub(super) glimpses: Vec<(RoomId, String)>,
}

/// An exit, as the player sees it.
///
/// See [`View`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExitView {
    pub(super) direction: Direction,
    pub(super) to: RoomId,
    pub(super) locked_door: Option<ObjectId>,
    pub(super) closed_door: Option<ObjectId>,
}

impl View {
    /// The room.
    pub fn room(&self) -> RoomId {
        self.room
    }

    /// Whether it is too dark to see; if so, there are no objects or exits.
    pub fn is_dark(&self) -> bool {
        self.dark
    }

    /// The objects and creatures that the player does not carry, each with its place. Holders come before their
    /// contents.
    pub fn objects(&self) -> &[(ObjectId, Place)] {
        &self.objects
    }

    /// The room's description as it reads now, if it depends on the state. Otherwise it is
    /// [`Room::description`](crate::Room::description).
    pub fn description(&self) -> Option<&str> {
        self.description.as_deref()
    }

    /// How the exits describe a room that they lead to, if that depends on the state.
    pub fn glimpse(&self, room: RoomId) -> Option<&str> {
        self.glimpses.iter().find(|(beyond, _)| *beyond == room).map(|(_, glimpse)| glimpse.as_str())
    }

    /// The vehicle that the player is in.
    pub fn vehicle(&self) -> Option<ObjectId> {
        self.vehicle
    }

    /// The ways out, apart from those that are hidden.
    pub fn exits(&self) -> &[ExitView] {
        &self.exits
    }
}

impl ExitView {
    /// The way that it leads.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// The room that it leads to.
    pub fn to(&self) -> RoomId {
        self.to
    }

    /// The locked door that bars it.
    pub fn locked_door(&self) -> Option<ObjectId> {
        self.locked_door
    }

    /// The door that bars it, if that is closed but not locked.
    pub fn closed_door(&self) -> Option<ObjectId> {
        self.closed_door
    }
}
