//! Which exits are barred, and why.

use crate::model::event::{Event, Refusal};
use crate::model::ids::{Direction, ObjectId};
use crate::model::moves::Move;
use crate::model::state::State;

impl State {
    /// What the player would be told on trying an exit that is barred: by a door, by its condition, or by a creature or
    /// another rule that only says no.
    ///
    /// It is `None` if the way is clear, and for a way that the [`view`](Self::view) does not show. A trap is no
    /// barrier, and nor is what happens only by chance. [`World::render`](crate::World::render) gives the text.
    ///
    /// ```
    /// // `world` is the pantry of the front page.
    /// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
    /// let mut game = adventure::Game::new(&world);
    /// game.command("down");
    /// let east = game.state().view().exits()[0].direction();
    /// let why = game.state().barrier(east).ok_or("the way is clear")?;
    /// assert_eq!(world.render(&why), "The hatch is locked.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn barrier(&self, direction: Direction) -> Option<Vec<Event>> {
        let is_shown = self.view().exits().iter().any(|exit| exit.direction() == direction);
        if !is_shown || self.ending().is_some() {
            return None;
        }
        let (model, action) = (self.model(), Move::Go(direction));
        let events = match self.clone().play_with_luck(action, &[]) {
            Ok(events) => events,
            Err(refusal) => return Some(vec![Event::Refused(refusal)]),
        };
        let rule =
            events.iter().filter_map(Event::fired_rule).find(|&it| model.answering(action).any(|own| own == it))?;
        let after = events.into_iter().skip_while(|event| *event != Event::Fired(rule)).skip(1);
        let said = after.take_while(|event| matches!(event, Event::Said(_)));
        (!model.rules[rule].has_effects()).then(|| std::iter::once(Event::Fired(rule)).chain(said).collect())
    }

    /// The door that a player who types this move opens on the way: one in sight that is closed but not locked.
    pub(super) fn door_to_open_for(&self, action: Move) -> Option<ObjectId> {
        let Move::Go(direction) = action else { return None };
        let [Event::Refused(Refusal::Closed(door))] = self.barrier(direction)?[..] else { return None };
        let model = self.model();
        let may_change = |action: Move| model.may_change(model.core(&self.cells), action, &mut Vec::new());
        (may_change(Move::Open(door)) && !may_change(action)).then_some(door)
    }
}
