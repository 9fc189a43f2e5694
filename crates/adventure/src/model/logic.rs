//! What a state is made of, and the conditions and effects that read and write it.
//!
//! A state is a row of cells: the player's room, then a cell for each object (its place) and each door (its lock), then
//! lids, flags, counters, bookmarks, places on routes and the marks of rules that fire once. Awards come last, and the
//! checker leaves them off unless a condition tests the score.

use crate::model::ids::{Cell, Id, ObjectId, RoomId};

/// The content of a cell.
pub(crate) type Value = u16;

/// The cell of the player's room.
pub(crate) const PLAYER: Cell = Cell(0);

/// The values of a door's or a lid's cell.
pub(crate) const OPEN: Value = 0;
pub(crate) const CLOSED: Value = 1;
pub(crate) const LOCKED: Value = 2;

/// Where an object is.
///
/// ```
/// use adventure::{Move, Place};
///
/// // `world` is the pantry of the front page.
/// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
/// let (mut state, key) = (world.start(), world.find_object("key").ok_or("no key")?);
/// assert_eq!(state.place(key), Some(Place::Room(state.room())));
/// state.play(Move::Take(key))?;
/// assert_eq!(state.place(key), Some(Place::Held));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// Directly in a room.
    Room(RoomId),
    /// In a container, on a supporter, or with a creature.
    Within(ObjectId),
    /// In the player's hands.
    Held,
    /// Worn by the player.
    Worn,
    /// Out of play.
    Nowhere,
}

impl Place {
    // In a cell, a room is its index, a holder is its index with the top bit set, and the rest are the highest values.
    const WITHIN: Value = 0x8000;
    const WORN: Value = 0xfffd;
    const HELD: Value = 0xfffe;
    const NOWHERE: Value = 0xffff;

    pub(crate) fn value(self) -> Value {
        match self {
            Self::Room(room) => room.0,
            Self::Within(holder) => Self::WITHIN | holder.0,
            Self::Worn => Self::WORN,
            Self::Held => Self::HELD,
            Self::Nowhere => Self::NOWHERE,
        }
    }

    pub(crate) fn of(value: Value) -> Self {
        match value {
            ..Self::WITHIN => Self::Room(RoomId(value)),
            Self::WORN => Self::Worn,
            Self::HELD => Self::Held,
            Self::NOWHERE => Self::Nowhere,
            _ => Self::Within(ObjectId(value - Self::WITHIN)),
        }
    }

    pub(crate) fn is_on_player(self) -> bool {
        matches!(self, Self::Held | Self::Worn)
    }
}

impl ObjectId {
    /// The cell of an item's place or a door's lock.
    pub(crate) fn cell(self) -> Cell {
        Cell(self.0.wrapping_add(1))
    }
}

/// Typed access to a row of cells.
pub(crate) trait Cells {
    fn at(&self, cell: Cell) -> Value;
    fn set(&mut self, cell: Cell, value: Value);

    fn room(&self) -> RoomId {
        RoomId(self.at(PLAYER))
    }

    fn enter(&mut self, room: RoomId) {
        self.set(PLAYER, room.0);
    }

    fn place(&self, object: ObjectId) -> Place {
        Place::of(self.at(object.cell()))
    }

    fn put(&mut self, object: ObjectId, place: Place) {
        self.set(object.cell(), place.value());
    }

    /// The object's place, its holder's place, and so on outwards. No object is ever within itself.
    fn places(&self, object: ObjectId) -> impl Iterator<Item = Place> {
        std::iter::successors(Some(self.place(object)), |place| match place {
            Place::Within(holder) => Some(self.place(*holder)),
            _ => None,
        })
    }

    fn outermost(&self, object: ObjectId) -> Place {
        self.places(object).last().unwrap_or(Place::Nowhere)
    }

    /// Whether putting `object` in `holder` would put it within itself.
    fn encloses(&self, object: ObjectId, holder: ObjectId) -> bool {
        object == holder || self.places(holder).any(|place| place == Place::Within(object))
    }
}

impl Cells for [Value] {
    #[inline]
    fn at(&self, cell: Cell) -> Value {
        self[cell.index()]
    }

    #[inline]
    fn set(&mut self, cell: Cell, value: Value) {
        self[cell.index()] = value;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    At(RoomId),
    /// In hand or worn.
    Holding(ObjectId),
    /// In the player's room or on the player, at any depth.
    Here(ObjectId),
    /// Directly in the player's room.
    Beside(ObjectId),
    In(ObjectId, Place),
    AtLeast(Cell, Value),
    /// At least this many objects are in hand.
    Carrying(Value),
    /// The points earned, less those lost, are at least these.
    Score(i32),
    Dark,
}

/// A test, and the result that it must have.
pub(crate) type Literal = (Test, bool);

/// All of `all` must hold, and one condition from each group in `any`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Condition {
    pub all: Vec<Literal>,
    pub any: Vec<Vec<Condition>>,
}

impl Test {
    pub fn object(self) -> Option<ObjectId> {
        match self {
            Self::Holding(object) | Self::Here(object) | Self::Beside(object) | Self::In(object, _) => Some(object),
            _ => None,
        }
    }
}

impl Condition {
    pub fn of(literal: Literal) -> Self {
        Self { all: vec![literal], any: Vec::new() }
    }

    /// Whether it has no parts, and so always holds.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty() && self.any.is_empty()
    }

    /// Adds all that another condition asks for.
    pub fn require(&mut self, other: Self) {
        self.all.extend(other.all);
        self.any.extend(other.any);
    }

    /// Its opposite, by De Morgan's laws: one of its literals fails, or all the options of one of its groups do.
    pub fn negated(self) -> Self {
        let mut options: Vec<_> = self.all.into_iter().map(|(test, wanted)| Self::of((test, !wanted))).collect();
        for group in self.any {
            let mut none = Self::default();
            group.into_iter().for_each(|option| none.require(option.negated()));
            options.push(none);
        }
        if options.len() == 1 { options.remove(0) } else { Self { all: Vec::new(), any: vec![options] } }
    }

    /// Evaluates with the given judge of literals. The reader bounds the depth.
    pub fn holds_by(&self, judge: &impl Fn(Literal) -> bool) -> bool {
        self.all.iter().all(|&literal| judge(literal))
            && self.any.iter().all(|group| group.iter().any(|option| option.holds_by(judge)))
    }

    /// Every literal, at any depth.
    pub fn literals(&self) -> Vec<Literal> {
        self.all.iter().copied().chain(self.any.iter().flatten().flat_map(Self::literals)).collect()
    }

    /// How many literals and conditions it is made of, itself included.
    pub fn size(&self) -> usize {
        1 + self.all.len() + self.any.iter().flatten().map(Self::size).sum::<usize>()
    }

    /// The one room in which this can hold, if it names one.
    pub fn room(&self) -> Option<RoomId> {
        self.all.iter().find_map(|literal| if let (Test::At(room), true) = literal { Some(*room) } else { None })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Set(Cell, Value),
    /// Stops at 0 and at the cell's maximum.
    Add(Cell, i32),
    /// `None` is the player's room.
    Move(ObjectId, Option<Place>),
    Go(RoomId),
    /// Two objects change places, unless one is within the other.
    Swap(ObjectId, ObjectId),
    /// The first object goes to the place of the second.
    Join(ObjectId, ObjectId),
    /// Two counters of the same range change values, or the player and a bookmark change rooms.
    Exchange(Cell, Cell),
}

impl Effect {
    /// The room to which it sends the player.
    pub fn destination(self) -> Option<RoomId> {
        if let Self::Go(room) = self { Some(room) } else { None }
    }

    /// The objects that it moves.
    pub fn moved_objects(self) -> impl Iterator<Item = ObjectId> {
        let moved = match self {
            Self::Move(object, _) | Self::Join(object, _) => [Some(object), None],
            Self::Swap(a, b) => [Some(a), Some(b)],
            _ => [None; 2],
        };
        moved.into_iter().flatten()
    }

    /// The cells that it may change. One may be given twice.
    pub fn changed_cells(self) -> [Cell; 2] {
        match self {
            Self::Set(cell, _) | Self::Add(cell, _) => [cell; 2],
            Self::Move(item, _) | Self::Join(item, _) => [item.cell(); 2],
            Self::Go(_) => [PLAYER; 2],
            Self::Swap(a, b) => [a.cell(), b.cell()],
            Self::Exchange(a, b) => [a, b],
        }
    }

    /// Whether it may leave the player with more in hand.
    pub fn may_fill_a_hand(self) -> bool {
        matches!(self, Self::Move(_, Some(Place::Held)) | Self::Join(..))
    }
}
