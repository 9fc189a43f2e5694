//! Works out what the player sees in a state.

use crate::model::ids::ObjectId;
use crate::model::logic::{CLOSED, Cells, LOCKED, Place, Value};
use crate::model::parts::Exit;
use crate::model::view::{ExitView, View};
use crate::model::world::Model;

impl Model {
    pub fn view_of(&self, cells: &[Value]) -> View {
        let (room, dark) = (cells.room(), self.is_dark(cells));
        let shown = self.shown_exits(cells).filter(|_| !dark);
        let exits: Vec<_> = shown.map(|exit| self.exit_view(cells, exit)).collect();
        let glimpse = |exit: &ExitView| Some((exit.to, self.resolve(cells, self.texts.glimpses.get(&exit.to)?)));
        View {
            room,
            dark,
            objects: if dark { Vec::new() } else { self.lying_about(cells) },
            vehicle: self.vehicles.iter().find(|vehicle| cells.at(vehicle.aboard) != 0).map(|vehicle| vehicle.object),
            description: self.texts.rooms.get(&room).filter(|_| !dark).map(|text| self.resolve(cells, text)),
            glimpses: exits.iter().filter_map(glimpse).collect(),
            exits,
        }
    }

    /// Whether the player is to be given no sign of an exit.
    pub fn is_hidden(&self, cells: &[Value], exit: &Exit) -> bool {
        exit.hidden.as_ref().is_some_and(|when| self.holds(cells, when))
    }

    /// The exits of the player's room that are not hidden, whether or not there is light to see them by.
    pub fn shown_exits<'a>(&'a self, cells: &'a [Value]) -> impl Iterator<Item = &'a Exit> {
        self.rooms[cells.room()].exits.iter().filter(move |exit| !self.is_hidden(cells, exit))
    }

    fn exit_view(&self, cells: &[Value], exit: &Exit) -> ExitView {
        let door = |lid: Value| exit.door.filter(|&door| self.lid(cells, door) == lid);
        ExitView { direction: exit.direction, to: exit.to, locked_door: door(LOCKED), closed_door: door(CLOSED) }
    }

    /// What is in reach on the player.
    pub fn carried(&self, cells: &[Value]) -> Vec<(ObjectId, Place)> {
        let items = self.items().filter(|&item| self.in_reach(cells, item, true));
        items.map(|item| (item, cells.place(item))).collect()
    }

    /// What is in reach and not on the player, holders before their contents.
    fn lying_about(&self, cells: &[Value]) -> Vec<(ObjectId, Place)> {
        let is_about = |&item: &ObjectId| self.in_reach(cells, item, false) && !cells.outermost(item).is_on_player();
        // The cell of shared scenery names only one of its rooms.
        let place = |item: ObjectId| match cells.place(item) {
            Place::Room(_) => Place::Room(cells.room()),
            place => place,
        };
        let mut objects: Vec<_> = self.items().filter(is_about).map(|item| (item, place(item))).collect();
        objects.sort_by_key(|&(object, _)| cells.places(object).count());
        objects
    }
}
