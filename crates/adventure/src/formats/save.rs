//! Saved games: TOML that names everything by its id, so that it outlives edits to the world.
//!
//! A save holds the place of every portable object, and whatever else differs from the start. Anything that it does
//! not mention is as the world starts.

use crate::formats::nesting;
use crate::model::dice::Dice;
use crate::model::ids::{Cell, Id, ObjectId, RoomId};
use crate::model::logic::{CLOSED, Cells, Effect, Place, Value};
use crate::model::parts::{Kind, Route};
use crate::model::state::State;
use crate::model::world::{Model, World};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use search_support::Location;
use search_support::text;
use toml::Table;
use toml::de::{DeTable, DeValue};

/// The latest version. A save that needs nothing of it is written as version 1, which earlier releases read.
const FORMAT: i64 = 2;
const FIELDS: [&str; 7] = ["save_format", "title", "room", "places", "values", "bookmarks", "dice"];
/// A save is two levels of tables. A few more are let through, to be refused by the name of their field.
const MAX_NESTING: usize = 8;

/// Why a saved game cannot be restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The text is not TOML.
    #[error("not a saved game: {0}: {1}")]
    Syntax(Location, String),
    /// The text is longer than 4 MiB.
    #[error("not a saved game: it is longer than 4 MiB")]
    TooLarge,
    /// This field is missing, unknown or of the wrong type.
    #[error("not a saved game: `{0}` is missing or malformed")]
    Malformed(String),
    /// The save is in another version of the format.
    #[error("save format {0} is not supported; this release reads formats 1 to {FORMAT}")]
    Format(i64),
    /// The save is from the game with this other title.
    #[error("the save is from another game, `{0}`")]
    OtherGame(String),
    /// The save names these, such as `room cellar`, which the world does not have.
    #[error("the save names what no longer exists: {}", .0.join(", "))]
    Missing(Vec<String>),
    /// The world no longer allows what the save says of this.
    #[error("the world no longer allows what the save says of {0}")]
    Conflict(String),
}

impl State {
    /// The longest save that [`World::restore`] reads, in bytes: 4 MiB.
    pub const MAX_SAVE_BYTES: usize = 4 << 20;

    /// The state as text for [`World::restore`].
    ///
    /// The text names everything by its id, so it [outlives most edits](crate::guide::saved_games) to the world.
    ///
    /// ```
    /// // `world` is the pantry of the front page.
    /// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
    /// let mut game = adventure::Game::new(&world);
    /// game.command("take key. go down");
    /// let saved = game.state().save();
    /// assert_eq!(&world.restore(&saved)?, game.state());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self) -> String {
        let model = self.model();
        let changed = |cell: Cell| self.cells.at(cell) != model.initial.at(cell);
        let place = |item| match self.cells.place(item) {
            Place::Room(room) => format!("room {}", model.rooms[room].id),
            Place::Within(holder) => format!("object {}", model.objects[holder].id),
            Place::Held => "held".into(),
            Place::Worn => "worn".into(),
            Place::Nowhere => "nowhere".into(),
        };
        let items = model.items().filter(|&item| model.objects[item].portable || changed(item.cell()));
        let places: Table = items.map(|item| (model.objects[item].id.clone(), place(item).into())).collect();
        let variables = model.variables.entries().filter(|&(cell, variable)| !variable.key.is_empty() && changed(cell));
        let values: Table =
            variables.map(|(cell, it)| (it.key.clone(), it.number(self.cells.at(cell)).into())).collect();
        let additions = self.additions();
        let is_negative = |value: &toml::Value| value.as_integer().is_some_and(i64::is_negative);
        let format = if additions.is_empty() && !values.values().any(is_negative) { 1 } else { FORMAT };
        let fields: [(&str, toml::Value); 5] = [
            ("save_format", format.into()),
            ("title", model.title.as_str().into()),
            ("room", model.rooms[self.room()].id.as_str().into()),
            ("places", places.into()),
            ("values", values.into()),
        ];
        fields.into_iter().map(|(key, value)| (key.to_owned(), value)).chain(additions).collect::<Table>().to_string()
    }

    /// The fields that version 2 added, where the world has a use for them.
    fn additions(&self) -> Table {
        let (model, mut fields) = (self.model(), Table::new());
        if model.rules.iter().any(|rule| rule.chance.is_some()) {
            // TOML's integers are signed, and so one bit short.
            fields.insert("dice".into(), format!("{:016x}", self.dice.seed).into());
        }
        if !model.bookmarks.is_empty() {
            let room = |cell: Cell| model.rooms[RoomId(self.cells.at(cell))].id.as_str();
            let rooms: Table = model.bookmarks.iter().map(|(id, &cell)| (id.clone(), room(cell).into())).collect();
            fields.insert("bookmarks".into(), rooms.into());
        }
        fields
    }
}

impl World {
    /// Reads what [`State::save`] wrote, in this world or in an earlier version of it with the same title.
    ///
    /// # Errors
    /// If the text is not a saved game, is from another game, or names or says something that this world does not have
    /// or allow.
    pub fn restore(&self, saved: &str) -> Result<State, RestoreError> {
        if saved.len() > State::MAX_SAVE_BYTES {
            return Err(RestoreError::TooLarge);
        }
        let table = parse(&text::normalise(saved))?;
        match field(&table, "save_format", toml::Value::as_integer)? {
            1..=FORMAT => {}
            other => return Err(RestoreError::Format(other)),
        }
        if let Some(key) = table.keys().find(|key| !FIELDS.contains(&key.as_str())) {
            return Err(RestoreError::Malformed(key.clone()));
        }
        let title = field(&table, "title", toml::Value::as_str)?;
        if title != self.title() {
            return Err(RestoreError::OtherGame(title.into()));
        }
        let mut cells = read_cells(&self.0, &table)?;
        rejoin_routes(&self.0, &mut cells);
        validate(&self.0, &cells)?;
        Ok(State { world: self.clone(), cells: cells.into(), dice: read_dice(&table)? })
    }
}

pub(super) fn parse(saved: &str) -> Result<Table, RestoreError> {
    let syntax =
        |offset: usize, message: &str| RestoreError::Syntax(Location::of_offset(saved, offset), message.into());
    let (draft, _) = DeTable::parse_recoverable(saved);
    nesting::bounded(DeValue::Table(draft.into_inner()), MAX_NESTING)
        .map_err(|offset| syntax(offset, "nested too deeply"))?;
    saved.parse().map_err(|error: toml::de::Error| syntax(error.span().map_or(0, |span| span.start), error.message()))
}

fn field<'t, T>(table: &'t Table, key: &str, read: fn(&'t toml::Value) -> Option<T>) -> Result<T, RestoreError> {
    table.get(key).and_then(read).ok_or_else(|| RestoreError::Malformed(key.into()))
}

fn read_dice(table: &Table) -> Result<Dice, RestoreError> {
    if !table.contains_key("dice") {
        return Ok(Dice::default());
    }
    field(table, "dice", |digits| u64::from_str_radix(digits.as_str()?, 16).ok()).map(|seed| Dice { seed })
}

fn read_cells(model: &Model, table: &Table) -> Result<Vec<Value>, RestoreError> {
    let rooms = model.rooms.entries().map(|(id, room)| (format!("room {}", room.id), Place::Room(id)));
    let items = model.items().map(|id| (format!("object {}", model.objects[id].id), Place::Within(id)));
    let others = [("held", Place::Held), ("worn", Place::Worn), ("nowhere", Place::Nowhere)];
    let known: FxHashMap<_, _> = rooms.chain(items).chain(others.map(|(name, place)| (name.into(), place))).collect();
    let variables: FxHashMap<_, _> = model.variables.entries().map(|(cell, it)| (it.key.as_str(), cell)).collect();
    let (mut cells, mut missing) = (model.initial.clone(), Vec::new());
    let mut find = |name: String| {
        let place = known.get(&name).copied();
        missing.extend(place.is_none().then_some(name));
        place
    };
    if let Some(Place::Room(room)) = find(format!("room {}", field(table, "room", toml::Value::as_str)?)) {
        cells.enter(room);
    }
    let places = field(table, "places", toml::Value::as_table)?;
    for id in places.keys() {
        let found = (find(format!("object {id}")), find(field(places, id, toml::Value::as_str)?.into()));
        if let (Some(Place::Within(item)), Some(place)) = found {
            cells.put(item, place);
        }
    }
    if table.contains_key("bookmarks") {
        let bookmarks = field(table, "bookmarks", toml::Value::as_table)?;
        for id in bookmarks.keys() {
            let room = format!("room {}", field(bookmarks, id, toml::Value::as_str)?);
            match (model.bookmarks.get(id), known.get(&room)) {
                (Some(&cell), Some(Place::Room(room))) => cells.set(cell, room.0),
                (Some(_), _) => missing.push(room),
                (None, _) => missing.push(format!("bookmark {id}")),
            }
        }
    }
    let values = field(table, "values", toml::Value::as_table)?;
    for key in values.keys() {
        let number = field(values, key, toml::Value::as_integer)?;
        let value = Value::try_from(number).ok();
        match variables.get(key.as_str()).filter(|_| !key.is_empty()) {
            // A route may have been shortened.
            Some(&cell) if value.is_some() && model.routes.iter().any(|route| route.stop == cell) => {
                cells.set(cell, value.unwrap_or_default().min(model.variables[cell].max));
            }
            Some(&cell) => match model.variables[cell].value(number) {
                Some(value) => cells.set(cell, value),
                None => return Err(RestoreError::Conflict(key.clone())),
            },
            None => missing.push(key.clone()),
        }
    }
    if missing.is_empty() { Ok(cells) } else { Err(RestoreError::Missing(missing.into_iter().unique().collect())) }
}

/// A creature that nothing but its route moves is put back on it, for off its route it would stand still for ever.
fn rejoin_routes(model: &Model, cells: &mut [Value]) {
    let moved: FxHashSet<_> = model.effects().flat_map(Effect::moved_objects).collect();
    for Route { creature, stop, rooms, .. } in model.routes.iter().filter(|route| !moved.contains(&route.creature)) {
        let due = |cells: &[Value]| Place::Room(rooms[usize::from(cells.at(*stop))]);
        if model.initial.place(*creature) == due(&model.initial) && cells.place(*creature) != due(cells) {
            match rooms.iter().position(|&room| cells.place(*creature) == Place::Room(room)) {
                Some(position) => cells.set(*stop, position as Value),
                None => cells.put(*creature, due(cells)),
            }
        }
    }
}

/// Holds a restored state to what the machine takes for granted.
fn validate(model: &Model, cells: &[Value]) -> Result<(), RestoreError> {
    let is_sound = |id: ObjectId| {
        let object = &model.objects[id];
        match cells.place(id) {
            _ if id.index() >= model.item_count => object.closable || cells.at(id.cell()) != CLOSED,
            Place::Held => object.portable,
            Place::Worn => object.wearable,
            Place::Within(holder) => {
                model.objects[holder].kind != Kind::Plain && cells.places(id).nth(model.item_count).is_none()
            }
            _ => true,
        }
    };
    if let Some(object) = model.objects.ids().find(|&object| !is_sound(object)) {
        return Err(RestoreError::Conflict(format!("object {}", model.objects[object].id)));
    }
    if model.carry_limit.is_some_and(|limit| model.count_at(cells, Place::Held) > limit) {
        return Err(RestoreError::Conflict("the number of objects held".into()));
    }
    Ok(())
}
