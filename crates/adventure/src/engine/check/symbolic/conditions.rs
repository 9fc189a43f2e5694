//! The sets of states in which conditions hold. This says in sets what `model/queries.rs` says of one state.

use crate::engine::check::limits::{Meter, Search};
use crate::engine::check::symbolic::diagram::{Diagrams, Level, Set};
use crate::model::ids::{Cell, Id, List, ObjectId, RoomId};
use crate::model::logic::{Cells, Condition, Effect, OPEN, PLAYER, Place, Test, Value};
use crate::model::parts::Kind;
use crate::model::world::Model;
use itertools::{Itertools, chain};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Two variables come before the cells, and are 0 between turns. One is 1 once a move is known to take a turn. The other
/// holds a value while two cells change theirs.
pub(super) const TAKES_TURN: Level = 0;
pub(super) const SPARE: Level = 1;

/// A set that is asked for again and again.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Query {
    Test(Test),
    InReach(ObjectId),
}

/// What a chain of holders must be like, from an object outwards.
#[derive(Clone, Copy)]
enum Chain {
    /// It ends on the player or in the player's room.
    Here,
    /// The same, through open holders only.
    Uncovered,
    /// It ends on the player, through open holders only.
    Carried,
    /// It passes through this holder.
    Through(ObjectId),
}

pub(super) struct Encoder<'a> {
    pub model: &'a Model,
    pub sets: Diagrams,
    pub levels: List<Cell, Level>,
    constants: List<Cell, Option<Value>>,
    /// The objects that each may ever be directly within.
    holders: List<ObjectId, Vec<ObjectId>>,
    known: FxHashMap<Query, Set>,
}

/// The value of each cell that nothing ever changes.
fn constants(model: &Model, start: &[Value]) -> List<Cell, Option<Value>> {
    let mut constants: List<Cell, _> = start.iter().copied().map(Some).collect();
    let changing = chain!(
        [PLAYER],
        model.items().filter(|&item| model.objects[item].portable).map(ObjectId::cell),
        model.objects.iter().filter_map(|object| object.lid),
        model.effects().flat_map(Effect::changed_cells),
        model.routes.iter().flat_map(|route| [route.creature.cell(), route.stop]),
        model.awards.iter().filter(|_| model.reads_score).map(|award| award.earned),
    );
    changing.for_each(|cell| constants[cell] = None);
    constants
}

/// The player's room comes first, since most moves depend on it; then what changes by itself, since every move does; then locks and flags, on which depends where things can
/// be; then holders, the other objects and the counters. Constants come last, where no operation goes.
fn levels(model: &Model, constants: &List<Cell, Option<Value>>) -> List<Cell, Level> {
    const FEW_VALUES: Value = 2;
    let ticking = model.each_turn.iter().flat_map(|&rule| model.rules[rule].effects()).flat_map(Effect::changed_cells);
    let walking = model.routes.iter().flat_map(|route| [route.stop, route.creature.cell()]);
    let first = chain!([PLAYER], walking, ticking).unique().collect_vec();
    let rank = |&cell: &Cell| match model.objects.get(cell.index().wrapping_sub(1)) {
        _ if constants[cell].is_some() => 5,
        Some(object) if object.kind == Kind::Plain => 3,
        Some(object) if !object.is_door() => 2,
        _ if model.variables[cell].max > FEW_VALUES => 4,
        _ => 1,
    };
    let mut levels = constants.map(|_, _| 0);
    chain(first, constants.ids().sorted_by_key(rank))
        .unique()
        .zip(SPARE + 1..)
        .for_each(|(cell, level)| levels[cell] = level);
    levels
}

fn possible_holders(model: &Model, start: &[Value], item: ObjectId) -> Vec<ObjectId> {
    let follows_another = |effect: Effect| {
        matches!(effect, Effect::Swap(..) | Effect::Join(..)) && effect.moved_objects().contains(&item)
    };
    let can_be_anywhere = model.effects().any(follows_another);
    let may_hold = |&holder: &ObjectId| {
        let (object, place) = (&model.objects[holder], Place::Within(holder));
        holder != item
            && object.kind != Kind::Plain
            && (can_be_anywhere
                || start.place(item) == place
                || model.objects[item].portable && object.is_holder()
                || model.effects().contains(&Effect::Move(item, Some(place))))
    };
    model.items().filter(may_hold).collect()
}

impl<'a> Encoder<'a> {
    pub fn new(model: &'a Model, start: &[Value], meter: &mut Meter) -> Search<Self> {
        let (mut holders, effects) = (List::default(), model.effects().count());
        for item in model.items() {
            meter.spend((model.item_count * (1 + effects) / 256) as u64)?;
            holders.push(possible_holders(model, start, item));
        }
        let constants = constants(model, start);
        Ok(Self {
            model,
            sets: Diagrams::new(),
            levels: levels(model, &constants),
            constants,
            holders,
            known: FxHashMap::default(),
        })
    }

    /// Every place that an item may come to, and some that it may not.
    pub fn places(&self, item: ObjectId) -> Vec<Place> {
        let (rooms, holders) = (self.model.rooms.ids().map(Place::Room), self.holders[item].iter().copied());
        rooms.chain(holders.map(Place::Within)).chain([Place::Held, Place::Worn, Place::Nowhere]).collect()
    }

    pub fn within(&mut self, cell: Cell, values: RangeInclusive<Value>, meter: &mut Meter) -> Search<Set> {
        match self.constants[cell] {
            Some(value) => Ok(if values.contains(&value) { Set::FULL } else { Set::EMPTY }),
            None => self.sets.range(self.levels[cell], values, meter),
        }
    }

    pub fn equals(&mut self, cell: Cell, value: Value, meter: &mut Meter) -> Search<Set> {
        self.within(cell, value..=value, meter)
    }

    /// The union of a set for each of some things.
    pub fn any<T>(
        &mut self,
        things: impl IntoIterator<Item = T>,
        meter: &mut Meter,
        mut set_of: impl FnMut(&mut Self, T, &mut Meter) -> Search<Set>,
    ) -> Search<Set> {
        things.into_iter().try_fold(Set::EMPTY, |union, thing| {
            let set = set_of(self, thing, meter)?;
            self.sets.or(union, set, meter)
        })
    }

    pub fn all(&mut self, sets: impl IntoIterator<Item = Set>, meter: &mut Meter) -> Search<Set> {
        sets.into_iter().try_fold(Set::FULL, |meet, set| self.sets.and(meet, set, meter))
    }

    pub fn condition(&mut self, condition: &Condition, meter: &mut Meter) -> Search<Set> {
        let mut holds = Set::FULL;
        for &(test, wanted) in &condition.all {
            let set = self.test(test, meter)?;
            holds = if wanted { self.sets.and(holds, set, meter)? } else { self.sets.minus(holds, set, meter)? };
        }
        for group in &condition.any {
            let some = self.any(group, meter, Self::condition)?;
            holds = self.sets.and(holds, some, meter)?;
        }
        Ok(holds)
    }

    pub fn test(&mut self, test: Test, meter: &mut Meter) -> Search<Set> {
        self.remembered(Query::Test(test), |encoder| encoder.work_out(test, meter))
    }

    fn remembered(&mut self, query: Query, work_out: impl FnOnce(&mut Self) -> Search<Set>) -> Search<Set> {
        if let Some(&set) = self.known.get(&query) {
            return Ok(set);
        }
        let set = work_out(self)?;
        Ok(*self.known.entry(query).or_insert(set))
    }

    fn work_out(&mut self, test: Test, meter: &mut Meter) -> Search<Set> {
        let model = self.model;
        match test {
            Test::At(room) => self.equals(PLAYER, room.0, meter),
            Test::Holding(item) => self.within(item.cell(), Place::Worn.value()..=Place::Held.value(), meter),
            Test::Here(item) => self.chain(Chain::Here, &mut vec![item], meter),
            Test::Beside(item) => {
                self.any(model.rooms.ids(), meter, |encoder, room, meter| encoder.beside(item, room, meter))
            }
            Test::In(item, place) => self.equals(item.cell(), place.value(), meter),
            Test::AtLeast(cell, level) => self.within(cell, level..=Value::MAX, meter),
            Test::Carrying(count) => self.crowded(Place::Held, count.into(), meter),
            Test::Score(points) => {
                let terms = model.awards.iter().map(|award| (Test::AtLeast(award.earned, 1), award.points));
                self.sum_reaches(terms.collect(), points, meter)
            }
            Test::Dark => self.dark(meter),
        }
    }

    fn beside(&mut self, item: ObjectId, room: RoomId, meter: &mut Meter) -> Search<Set> {
        let is_shared = self.model.objects[item].also_in.contains(&room);
        let rooms = if is_shared { 0..=(self.model.rooms.len() - 1) as Value } else { room.0..=room.0 };
        let parts = [self.equals(PLAYER, room.0, meter)?, self.within(item.cell(), rooms, meter)?];
        self.all(parts, meter)
    }

    /// The states with at least so many items directly in a place.
    pub fn crowded(&mut self, place: Place, count: usize, meter: &mut Meter) -> Search<Set> {
        let may_be_there = |&item: &ObjectId| match place {
            Place::Within(holder) => self.holders[item].contains(&holder),
            _ => self.model.objects[item].portable,
        };
        let terms = self.model.items().filter(may_be_there).map(|item| (Test::In(item, place), 1));
        self.sum_reaches(terms.collect(), count.try_into().unwrap_or(i32::MAX), meter)
    }

    /// The states in which the weights of the tests that hold add up to at least `target`.
    fn sum_reaches(&mut self, terms: Vec<(Test, i32)>, target: i32, meter: &mut Meter) -> Search<Set> {
        let can_fall = terms.iter().any(|&(_, weight)| weight < 0);
        let mut by_sum = BTreeMap::from([(0, Set::FULL)]);
        for (test, weight) in terms.into_iter().rev() {
            let holds = self.test(test, meter)?;
            for (sum, set) in std::mem::take(&mut by_sum) {
                let raised = if can_fall { sum + weight } else { (sum + weight).min(target) };
                for (sum, part) in
                    [(raised, self.sets.and(set, holds, meter)?), (sum, self.sets.minus(set, holds, meter)?)]
                {
                    let known = by_sum.entry(sum).or_insert(Set::EMPTY);
                    *known = self.sets.or(*known, part, meter)?;
                }
            }
        }
        self.any(by_sum.range(target..), meter, |_, (_, &set), _| Ok(set))
    }

    fn dark(&mut self, meter: &mut Meter) -> Search<Set> {
        let model = self.model;
        let rooms = model.rooms.entries().filter_map(|(room, it)| Some((room, it.dark.as_ref()?)));
        let unlit = self.any(rooms, meter, |encoder, (room, dark), meter| {
            let parts = [encoder.test(Test::At(room), meter)?, encoder.condition(dark, meter)?];
            encoder.all(parts, meter)
        })?;
        let lights = model.items().filter_map(|item| Some((item, model.objects[item].light.as_ref()?)));
        let shining = self.any(lights.filter(|_| unlit != Set::EMPTY), meter, |encoder, (item, light), meter| {
            let parts = [encoder.uncovered(item, meter)?, encoder.condition(light, meter)?];
            encoder.all(parts, meter)
        })?;
        self.sets.minus(unlit, shining, meter)
    }

    /// In reach, if there were light.
    pub fn uncovered(&mut self, object: ObjectId, meter: &mut Meter) -> Search<Set> {
        if self.model.objects[object].is_door() {
            let sites = self.model.rooms.entries().filter(|(_, room)| room.has_door(object));
            return self.any(sites, meter, |encoder, (room, _), meter| encoder.test(Test::At(room), meter));
        }
        self.chain(Chain::Uncovered, &mut vec![object], meter)
    }

    pub fn in_reach(&mut self, object: ObjectId, meter: &mut Meter) -> Search<Set> {
        self.remembered(Query::InReach(object), |encoder| {
            let uncovered = encoder.uncovered(object, meter)?;
            if encoder.model.objects[object].is_door() {
                return Ok(uncovered);
            }
            let (dark, carried) =
                (encoder.test(Test::Dark, meter)?, encoder.chain(Chain::Carried, &mut vec![object], meter)?);
            let seen = encoder.sets.minus(uncovered, dark, meter)?;
            encoder.sets.or(seen, carried, meter)
        })
    }

    /// The states in which putting `item` in `holder` would put it within itself.
    pub fn encloses(&mut self, item: ObjectId, holder: ObjectId, meter: &mut Meter) -> Search<Set> {
        if item == holder { Ok(Set::FULL) } else { self.chain(Chain::Through(item), &mut vec![holder], meter) }
    }

    pub fn is_open(&mut self, object: ObjectId, meter: &mut Meter) -> Search<Set> {
        self.model.objects[object].lid.map_or(Ok(Set::FULL), |lid| self.equals(lid, OPEN, meter))
    }

    /// The states in which the chain that begins with `path` goes on as wanted. No object is twice in a chain.
    fn chain(&mut self, wanted: Chain, path: &mut Vec<ObjectId>, meter: &mut Meter) -> Search<Set> {
        meter.spend(1)?;
        let item = path[path.len() - 1];
        let direct: &[Test] = match wanted {
            Chain::Here | Chain::Uncovered => &[Test::Holding(item), Test::Beside(item)],
            Chain::Carried => &[Test::Holding(item)],
            Chain::Through(holder) => &[Test::In(item, Place::Within(holder))],
        };
        let direct = self.any(direct.iter().copied(), meter, Self::test)?;
        let needs_open = matches!(wanted, Chain::Uncovered | Chain::Carried);
        let mut holders = self.holders[item].clone();
        holders.retain(|holder| !path.contains(holder) && (self.model.objects[*holder].is_holder() || !needs_open));
        let indirect = self.any(holders, meter, |encoder, holder, meter| {
            path.push(holder);
            let onward = encoder.chain(wanted, path, meter)?;
            path.pop();
            let open = if needs_open { encoder.is_open(holder, meter)? } else { Set::FULL };
            let inside = encoder.test(Test::In(item, Place::Within(holder)), meter)?;
            encoder.all([inside, open, onward], meter)
        })?;
        self.sets.or(direct, indirect, meter)
    }
}
