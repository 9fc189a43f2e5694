//! Builds a world in Rust. Each method sets the world file's field of the same name, so a built world is validated
//! just as a file is, and can be written out as one.
//!
//! ```
//! use adventure::build::{Condition, Door, Ending, Exit, Object, Room, WorldBuilder};
//!
//! let world = WorldBuilder::new("The Pantry", "kitchen")
//!     .room("kitchen", Room::new().exit("north", Exit::to("pantry").door("hatch")))
//!     .room("pantry", Room::new().exit("south", Exit::to("kitchen").door("hatch")))
//!     .door("hatch", Door::new().key("key"))
//!     .object("key", Object::new().name("brass key").location("kitchen"))
//!     .object("spam", Object::new().location("pantry"))
//!     .ending(Ending::win(Condition::new().holding("spam")))
//!     .build()?;
//! let line = world.walkthrough().found().unwrap();
//! assert_eq!(line.commands(), ["take brass key", "unlock hatch", "go north", "take spam"]);
//! # Ok::<(), adventure::LoadError>(())
//! ```

use crate::formats::nesting::TOO_DEEP;
use crate::formats::world::error::LoadError;
use crate::model::world::World;
use toml::{Table, Value};

/// Turns an argument into the value of a field.
trait Field {
    fn value(self) -> Value;
}

macro_rules! plain_fields {
    ($($type:ty),*) => {$(
        impl Field for $type {
            fn value(self) -> Value {
                self.into()
            }
        }
    )*};
}

plain_fields!(&str, bool, u32, i32, Table);

fn set(table: &mut Table, field: &str, value: impl Field) {
    table.insert(field.into(), value.value());
}

fn push(table: &mut Table, field: &str, value: impl Field) {
    if let Value::Array(list) = table.entry(field).or_insert(Value::Array(Vec::new())) {
        list.push(value.value());
    }
}

fn insert(table: &mut Table, field: &str, id: &str, value: impl Field) {
    if let Value::Table(entries) = table.entry(field).or_insert(Table::new().into()) {
        set(entries, id, value);
    }
}

/// Declares a draft. Its methods are `name(arguments) => how "field"`, where `how` is `set`, `push` or `insert`.
macro_rules! draft {
    ($(#[$doc:meta])* $name:ident { $($method:ident($($argument:ident: $type:ty),*) => $how:ident $field:literal;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct $name(Table);

        impl Field for $name {
            fn value(self) -> Value {
                self.0.into()
            }
        }

        impl $name {$(
            #[doc = concat!(draft!(@says $how), " `", $field, "`.")]
            pub fn $method(mut self, $($argument: $type),*) -> Self {
                $how(&mut self.0, $field, $($argument),*);
                self
            }
        )*}
    };
    (@says set) => { "Sets" };
    (@says push) => { "Adds to the list" };
    (@says insert) => { "Adds to, or replaces an entry of, the table" };
}

macro_rules! start_empty {
    ($($name:ident),*) => {$(
        impl $name {
            /// A draft with no field set.
            pub fn new() -> Self {
                Self(Table::new())
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::new()
            }
        }
    )*};
}

start_empty!(Room, Door, Object, Creature, Condition, Effects, TurnRule);

fn table<const N: usize>(fields: [(&str, Value); N]) -> Table {
    fields.into_iter().map(|(field, value)| (field.to_owned(), value)).collect()
}

draft! {
    /// A draft of a world.
    WorldBuilder {
        objective(text: &str) => set "objective";
        introduction(text: &str) => set "introduction";
        carry_limit(objects: u32) => set "carry_limit";
        flag(id: &str) => push "flags";
        room(id: &str, room: Room) => insert "rooms";
        door(id: &str, door: Door) => insert "doors";
        object(id: &str, object: Object) => insert "objects";
        creature(id: &str, creature: Creature) => insert "creatures";
        rule(rule: Rule) => push "rules";
        each_turn(rule: TurnRule) => push "each_turn";
        ending(ending: Ending) => push "endings";
        message(key: &str, text: &str) => insert "messages";
    }
}

impl WorldBuilder {
    /// A world with this title, which starts in the room with this id.
    pub fn new(title: &str, start: &str) -> Self {
        Self(table([("format", 1.into()), ("title", title.into()), ("start", start.into())]))
    }

    /// Adds a counter that runs from 0 to `max`.
    pub fn counter(mut self, id: &str, start: u32, max: u32) -> Self {
        insert(&mut self.0, "counters", id, table([("start", start.into()), ("max", max.into())]));
        self
    }

    /// Awards points the first time that a condition holds.
    pub fn score(mut self, id: &str, points: u32, when: Condition) -> Self {
        insert(&mut self.0, "scores", id, table([("points", points.into()), ("when", when.value())]));
        self
    }

    /// The draft as a world file.
    pub fn to_toml(&self) -> String {
        self.0.to_string()
    }

    /// Validates the draft. The lines and columns of mistakes are those of [`to_toml`](Self::to_toml).
    pub fn build(&self) -> Result<World, LoadError> {
        self.to_toml().parse()
    }
}

draft! {
    /// A draft of a room.
    Room {
        name(name: &str) => set "name";
        description(text: &str) => set "description";
        glimpse(text: &str) => set "glimpse";
        dark(dark: bool) => set "dark";
        dark_when(when: Condition) => set "dark";
        exit(direction: &str, exit: Exit) => insert "exits";
    }
}

draft! {
    /// A draft of an exit.
    Exit {
        door(id: &str) => set "door";
        when(when: Condition) => set "when";
        otherwise(text: &str) => set "otherwise";
    }
}

draft! {
    /// A draft of a door.
    Door {
        name(name: &str) => set "name";
        article(article: &str) => set "article";
        description(text: &str) => set "description";
        synonym(word: &str) => push "synonyms";
        adjective(word: &str) => push "adjectives";
        key(object: &str) => set "key";
        locked(locked: bool) => set "locked";
        lockable(lockable: bool) => set "lockable";
    }
}

draft! {
    /// A draft of an object.
    Object {
        name(name: &str) => set "name";
        article(article: &str) => set "article";
        description(text: &str) => set "description";
        synonym(word: &str) => push "synonyms";
        adjective(word: &str) => push "adjectives";
        location(place: &str) => set "location";
        portable(portable: bool) => set "portable";
        scenery(scenery: bool) => set "scenery";
        wearable(wearable: bool) => set "wearable";
        container(container: bool) => set "container";
        supporter(supporter: bool) => set "supporter";
        capacity(objects: u32) => set "capacity";
        light(light: bool) => set "light";
        light_when(when: Condition) => set "light";
        open(open: bool) => set "open";
        key(object: &str) => set "key";
        locked(locked: bool) => set "locked";
        lockable(lockable: bool) => set "lockable";
    }
}

draft! {
    /// A draft of a creature.
    Creature {
        name(name: &str) => set "name";
        article(article: &str) => set "article";
        description(text: &str) => set "description";
        synonym(word: &str) => push "synonyms";
        adjective(word: &str) => push "adjectives";
        location(place: &str) => set "location";
        light(light: bool) => set "light";
        light_when(when: Condition) => set "light";
        route(room: &str) => push "route";
        follows(when: Condition) => set "follows";
        blocks(block: Block) => push "blocks";
        trades(trade: Trade) => push "trades";
    }
}

draft! {
    /// A direction that a creature bars.
    Block {
        when(when: Condition) => set "when";
        text(text: &str) => set "text";
    }
}

draft! {
    /// What a creature does with a gift.
    Trade {
        gives(object: &str) => set "gives";
        when(when: Condition) => set "when";
        then(effects: Effects) => set "then";
        text(text: &str) => set "text";
    }
}

draft! {
    /// A draft of a rule that answers a command.
    Rule {
        id(id: &str) => set "id";
        synonym(command: &str) => push "synonyms";
        except(command: &str) => push "except";
        when(when: Condition) => set "when";
        then(effects: Effects) => set "then";
        text(text: &str) => set "text";
        otherwise(text: &str) => set "otherwise";
        once(once: bool) => set "once";
        secret(secret: bool) => set "secret";
    }
}

draft! {
    /// A draft of a rule that runs each turn.
    TurnRule {
        id(id: &str) => set "id";
        when(when: Condition) => set "when";
        then(effects: Effects) => set "then";
        text(text: &str) => set "text";
        once(once: bool) => set "once";
    }
}

draft! {
    /// A draft of an ending.
    Ending {
        id(id: &str) => set "id";
        text(text: &str) => set "text";
    }
}

draft! {
    /// A condition, all of whose parts must hold. Several calls of `at`, or of `any`, are alternatives.
    Condition {
        at(room: &str) => push "at";
        not_at(room: &str) => push "not_at";
        holding(object: &str) => push "holding";
        not_holding(object: &str) => push "not_holding";
        wearing(object: &str) => push "wearing";
        not_wearing(object: &str) => push "not_wearing";
        here(object: &str) => push "here";
        not_here(object: &str) => push "not_here";
        is_in(object: &str, place: &str) => insert "in";
        not_in(object: &str, place: &str) => insert "not_in";
        flag(flag: &str) => push "flags";
        not_flag(flag: &str) => push "not_flags";
        locked(id: &str) => push "locked";
        unlocked(id: &str) => push "unlocked";
        open(id: &str) => push "open";
        closed(id: &str) => push "closed";
        at_least(counter: &str, value: u32) => insert "at_least";
        at_most(counter: &str, value: u32) => insert "at_most";
        equals(counter: &str, value: u32) => insert "equals";
        dark(dark: bool) => set "dark";
    }
}

draft! {
    /// What a rule does.
    Effects {
        go(room: &str) => set "go";
        remove(object: &str) => push "remove";
        move_to(object: &str, place: &str) => insert "move";
        set(flag: &str) => push "set";
        clear(flag: &str) => push "clear";
        assign(counter: &str, value: u32) => insert "assign";
        add(counter: &str, amount: i32) => insert "add";
        unlock(id: &str) => push "unlock";
        open(id: &str) => push "open";
        close(id: &str) => push "close";
        lock(id: &str) => push "lock";
    }
}

impl Condition {
    /// No world file can hold a deeper condition in the form in which drafts are written.
    const MAX_DEPTH: usize = 80;

    /// Adds an alternative. Of all those that are added, at least one must hold.
    ///
    /// Alternatives may nest some 75 deep. Past that, [`WorldBuilder::build`] reports a mistake. For a long list of
    /// them, call this many times on one condition.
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

impl Exit {
    /// An exit to the room with this id.
    pub fn to(room: &str) -> Self {
        Self(table([("to", room.into())]))
    }
}

impl Block {
    /// Bars this direction.
    pub fn direction(direction: &str) -> Self {
        Self(table([("direction", direction.into())]))
    }
}

impl Trade {
    /// Accepts the object with this id.
    pub fn wants(object: &str) -> Self {
        Self(table([("wants", object.into())]))
    }
}

impl Rule {
    /// A rule for a command such as `rub [lamp]`.
    pub fn command(command: &str) -> Self {
        Self(table([("command", command.into())]))
    }
}

impl Ending {
    /// The player wins when this holds.
    pub fn win(when: Condition) -> Self {
        Self(table([("outcome", "win".into()), ("when", when.value())]))
    }

    /// The player loses when this holds.
    pub fn lose(when: Condition) -> Self {
        Self(table([("outcome", "lose".into()), ("when", when.value())]))
    }
}
