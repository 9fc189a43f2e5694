//! Drafts of conditions and effects.

use crate::formats::build::fields::{draft, push, set, start_empty};
use crate::formats::nesting::TOO_DEEP;
use toml::{Table, Value};

start_empty!(Condition, Effects);

draft! {
    /// A condition, all of whose parts must hold. Several calls of [`at`](Self::at), or of [`any`](Self::any), are
    /// alternatives. One with no parts always holds.
    ///
    /// ```
    /// use adventure::Game;
    /// use adventure::build::{Condition, Object, Room, Rule, WorldBuilder};
    ///
    /// let world = WorldBuilder::new("Example", "hall")
    ///     .room("hall", Room::new())
    ///     .object("axe", Object::new().location("hall"))
    ///     .rule(Rule::command("chop").when(Condition::new().holding("axe")).text("Thud.").otherwise("With what?"))
    ///     .build()?;
    /// let mut game = Game::new(&world);
    /// assert_eq!(game.reply("chop"), "With what?");
    /// assert_eq!(game.reply("take axe. chop"), "You take the axe.\nThud.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Condition {
        /// The player is in this room, or in another that `at` names.
        at(room: &str) => push "at";
        /// The player is not in this room.
        not_at(room: &str) => push "not_at";
        /// The object is in hand or worn.
        holding(object: &str) => push "holding";
        /// The object is neither in hand nor worn.
        not_holding(object: &str) => push "not_holding";
        /// The object is worn.
        wearing(object: &str) => push "wearing";
        /// The object is not worn.
        not_wearing(object: &str) => push "not_wearing";
        /// The object or creature is in the player's room or on the player, at any depth.
        here(object: &str) => push "here";
        /// The object or creature is neither in the room nor on the player.
        not_here(object: &str) => push "not_here";
        /// The object is directly in a place: a room, holder or creature, or `player`, `worn` or `nowhere`.
        is_in(object: &str, place: &str) => insert "in";
        /// The object is not directly in this place. A second call for one object replaces the first.
        not_in(object: &str, place: &str) => insert "not_in";
        /// The flag is set.
        flag(flag: &str) => push "flags";
        /// The flag is clear.
        not_flag(flag: &str) => push "not_flags";
        /// The door or container is locked.
        locked(id: &str) => push "locked";
        /// The door or container is not locked.
        unlocked(id: &str) => push "unlocked";
        /// The door or container is open.
        open(id: &str) => push "open";
        /// The door or container is closed or locked.
        closed(id: &str) => push "closed";
        /// The counter is at this value or above.
        at_least(counter: &str, value: u32) => insert "at_least";
        /// The counter is at this value or below.
        at_most(counter: &str, value: u32) => insert "at_most";
        /// The counter is at just this value.
        equals(counter: &str, value: u32) => insert "equals";
        /// It is too dark for the player to see; or, with `false`, it is not.
        dark(dark: bool) => set "dark";
    }
}

impl Condition {
    /// No world file can hold a deeper condition in the form in which drafts are written.
    const MAX_DEPTH: usize = 80;

    /// Adds an alternative. Of all those that are added, at least one must hold.
    ///
    /// Alternatives may nest some 75 deep. Past that, [`build`](super::WorldBuilder::build) reports a mistake. For a
    /// long list of them, call this many times on one condition.
    pub fn any(mut self, option: Condition) -> Self {
        // Cloning, writing and dropping a draft all recurse, so one that can never be built is not kept.
        let is_given_up = option.0.get("any").is_some_and(Value::is_str);
        if is_given_up || depth(&option.0) >= Self::MAX_DEPTH {
            set(&mut self.0, "any", TOO_DEEP);
        } else {
            push(&mut self.0, "any", option);
        }
        self
    }
}

/// How many levels of `any` a condition has.
fn depth(condition: &Table) -> usize {
    let options = condition.get("any").and_then(Value::as_array).into_iter().flatten();
    options.filter_map(Value::as_table).map(|option| 1 + depth(option)).max().unwrap_or(0)
}

draft! {
    /// What a rule or a trade changes. Whatever the order of the calls, effects apply in the order of the methods here.
    ///
    /// ```
    /// use adventure::Game;
    /// use adventure::build::{Effects, Room, Rule, WorldBuilder};
    ///
    /// let world = WorldBuilder::new("Example", "hall")
    ///     .room("hall", Room::new())
    ///     .counter("knocks", 0, 3)
    ///     .rule(Rule::command("knock").then(Effects::new().add("knocks", 1)))
    ///     .build()?;
    /// let mut game = Game::new(&world);
    /// game.command("knock. knock");
    /// assert_eq!(game.state().counter("knocks"), Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Effects {
        /// Sends the player to a room.
        go(room: &str) => set "go";
        /// Takes an object or creature out of play.
        remove(object: &str) => push "remove";
        /// Moves an object to a room, holder or creature, or to `player`, `worn`, `nowhere` or `here` (the player's
        /// room).
        move_to(object: &str, place: &str) => insert "move";
        /// Sets a flag.
        set(flag: &str) => push "set";
        /// Clears a flag.
        clear(flag: &str) => push "clear";
        /// Gives a counter a value.
        assign(counter: &str, value: u32) => insert "assign";
        /// Adds to a counter, which stops at 0 and at its maximum. A second call for one counter replaces the first.
        add(counter: &str, amount: i32) => insert "add";
        /// Unlocks and opens a door or container, with no need for its key.
        unlock(id: &str) => push "unlock";
        /// Opens a door or container, even a locked one.
        open(id: &str) => push "open";
        /// Shuts a container, or locks a door.
        close(id: &str) => push "close";
        /// Shuts and locks a door or container.
        lock(id: &str) => push "lock";
    }
}
