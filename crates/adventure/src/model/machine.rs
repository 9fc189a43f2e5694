//! The state machine that play and the checker share.
//!
//! A turn is the move, answered by the first rule that applies or else by what is built in; then the creatures' routes;
//! then the rules that run each turn. It is deterministic, and a refused move leaves every cell as it was.

use crate::model::event::{Event, Refusal};
use crate::model::ids::{EndingId, ObjectId, RuleId};
use crate::model::logic::{CLOSED, Cells, Condition, Effect, LOCKED, OPEN, Place, Test, Value};
use crate::model::moves::Move;
use crate::model::world::Model;

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

/// The refusal for a move that names something out of reach.
fn out_of_reach(action: Move, noun: ObjectId, dark: bool) -> Refusal {
    match action {
        Move::Drop(item) | Move::Put(item, _) | Move::Give(item, _) if item == noun => Refusal::NotHeld(item),
        _ if dark => Refusal::TooDark,
        _ => Refusal::NotHere,
    }
}

impl Model {
    pub fn test(&self, cells: &[Value], test: Test) -> bool {
        match test {
            Test::At(room) => cells.room() == room,
            Test::Holding(object) => cells.place(object).is_on_player(),
            Test::Here(object) => {
                let place = cells.outermost(object);
                place.is_on_player() || place == Place::Room(cells.room())
            }
            Test::In(object, place) => cells.place(object) == place,
            Test::AtLeast(cell, value) => cells.at(cell) >= value,
            Test::Dark => self.is_dark(cells),
        }
    }

    pub fn holds(&self, cells: &[Value], condition: &Condition) -> bool {
        condition.holds_by(&|(test, wanted)| self.test(cells, test) == wanted)
    }

    pub fn ending(&self, cells: &[Value]) -> Option<EndingId> {
        self.endings.find(|ending| self.holds(cells, &ending.when))
    }

    pub fn is_won(&self, cells: &[Value]) -> bool {
        self.ending(cells).is_some_and(|ending| self.endings[ending].win)
    }

    pub fn is_dark(&self, cells: &[Value]) -> bool {
        let applies = |condition: &Option<Condition>| condition.as_ref().is_some_and(|when| self.holds(cells, when));
        applies(&self.rooms[cells.room()].dark)
            && !self.items().any(|item| applies(&self.objects[item].light) && self.in_reach(cells, item, false))
    }

    /// What has no lid counts as open.
    pub fn lid(&self, cells: &[Value], object: ObjectId) -> Value {
        self.objects[object].lid.map_or(OPEN, |lid| cells.at(lid))
    }

    /// In the dark, only doors and what the player carries can be found.
    pub fn in_reach(&self, cells: &[Value], object: ObjectId, dark: bool) -> bool {
        if self.objects[object].is_door() {
            return self.rooms[cells.room()].has_door(object);
        }
        cells.places(object).all(|place| match place {
            Place::Within(holder) => self.objects[holder].is_holder() && self.lid(cells, holder) == OPEN,
            Place::Room(room) => !dark && room == cells.room(),
            _ => place.is_on_player(),
        })
    }

    pub fn reachable(&self, cells: &[Value]) -> impl Iterator<Item = ObjectId> {
        let dark = self.is_dark(cells);
        self.objects.ids().filter(move |&object| self.in_reach(cells, object, dark))
    }

    /// How many items are directly in a place.
    pub fn count_at(&self, cells: &[Value], place: Place) -> usize {
        cells[1..=self.item_count].iter().filter(|&&value| value == place.value()).count()
    }

    pub fn hands_are_full(&self, cells: &[Value]) -> bool {
        self.carry_limit.is_some_and(|limit| self.count_at(cells, Place::Held) >= limit)
    }

    /// Makes a move in a game that has not ended. A refusal changes nothing and logs nothing.
    pub fn step(&self, cells: &mut [Value], action: Move, log: &mut impl FnMut(Event)) -> Result<(), Refusal> {
        let dark = self.is_dark(cells);
        let missing = self.nouns(action).find(|&noun| !self.in_reach(cells, noun, dark));
        let applies = |&id: &RuleId| self.rules[id].answers(action) && self.holds(cells, &self.rules[id].when);
        let first = |rules: &[RuleId]| rules.iter().copied().find(applies);
        let wildcard = first(&self.wildcards);
        // Groping in the dark for what is there is an attempt too, though only a wildcard can answer it.
        let is_groping = || wildcard.is_some() && self.nouns(action).all(|noun| self.in_reach(cells, noun, false));
        if let Some(noun) = missing.filter(|_| !is_groping()) {
            return Err(out_of_reach(action, noun, dark));
        }
        let named = self.answers.get(&action).filter(|_| missing.is_none()).map_or(&[][..], Vec::as_slice);
        // Rules are numbered in the order of the file, and the earliest answers.
        let answer = first(named).into_iter().chain(wildcard).min();
        let takes_a_turn = if let Some(rule) = answer {
            self.fire(cells, rule, log)?;
            !self.rules[rule].effects.is_empty()
        } else {
            let excuse = named.iter().find(|&&rule| self.rules[rule].otherwise.is_some());
            if let Some(&rule) = excuse.filter(|_| action.is_inert()) {
                return Err(Refusal::Unmet(rule));
            }
            self.built_in(cells, action).map_err(|refusal| excuse.map_or(refusal, |&rule| Refusal::Unmet(rule)))?;
            log(Event::Did(action));
            !action.is_inert()
        };
        if takes_a_turn {
            self.end_turn(cells, log);
        }
        Ok(())
    }

    /// What a move does when no rule answers it.
    fn built_in(&self, cells: &mut [Value], action: Move) -> Result<(), Refusal> {
        let has = |cells: &[Value], item| !self.objects[item].is_door() && cells.place(item).is_on_player();
        let held = |cells: &[Value], item| require(has(cells, item), Refusal::NotHeld(item));
        let lid = |object: ObjectId| self.objects[object].lid.ok_or(Refusal::Unsuitable(object));
        let keyed = |cells: &[Value], object: ObjectId| {
            require(self.objects[object].key.is_some_and(|key| has(cells, key)), Refusal::NoKey(object))
        };
        match action {
            Move::Go(direction) => {
                let exit = self.rooms[cells.room()].exit(direction).ok_or(Refusal::NoExit)?;
                if let Some(door) = exit.door {
                    require(self.lid(cells, door) == OPEN, Refusal::Locked(door))?;
                }
                require(self.holds(cells, &exit.when), Refusal::Barred(cells.room(), direction))?;
                cells.enter(exit.to);
            }
            Move::Take(item) => {
                require(self.objects[item].portable, Refusal::Fixed(item))?;
                require(!has(cells, item), Refusal::AlreadyHeld(item))?;
                require(!self.hands_are_full(cells), Refusal::HandsFull)?;
                cells.put(item, Place::Held);
            }
            Move::Drop(item) => {
                held(cells, item)?;
                cells.put(item, Place::Room(cells.room()));
            }
            Move::Put(item, holder) => {
                held(cells, item)?;
                let (object, place) = (&self.objects[holder], Place::Within(holder));
                require(object.is_holder() && !cells.encloses(item, holder), Refusal::Unsuitable(holder))?;
                require(self.lid(cells, holder) == OPEN, Refusal::Closed(holder))?;
                require(object.capacity.is_none_or(|n| self.count_at(cells, place) < n), Refusal::NoRoom(holder))?;
                cells.put(item, place);
            }
            Move::Give(item, to) => {
                held(cells, item)?;
                return Err(if self.objects[to].is_creature() {
                    Refusal::Unwanted(to)
                } else {
                    Refusal::Unsuitable(to)
                });
            }
            Move::Wear(item) => {
                require(self.objects[item].wearable, Refusal::Unsuitable(item))?;
                held(cells, item)?;
                require(cells.place(item) != Place::Worn, Refusal::AlreadyWorn(item))?;
                cells.put(item, Place::Worn);
            }
            Move::TakeOff(item) => {
                require(has(cells, item) && cells.place(item) == Place::Worn, Refusal::NotWorn(item))?;
                require(!self.hands_are_full(cells), Refusal::HandsFull)?;
                cells.put(item, Place::Held);
            }
            Move::Open(object) => {
                let lid = lid(object)?;
                require(cells.at(lid) != LOCKED, Refusal::Locked(object))?;
                require(cells.at(lid) != OPEN, Refusal::AlreadyOpen(object))?;
                cells.set(lid, OPEN);
            }
            Move::Close(object) => {
                let lid = lid(object)?;
                require(!self.objects[object].is_door(), Refusal::Unsuitable(object))?;
                require(cells.at(lid) == OPEN, Refusal::Closed(object))?;
                cells.set(lid, CLOSED);
            }
            Move::Unlock(object) => {
                let lid = lid(object)?;
                require(cells.at(lid) == LOCKED, Refusal::NotLocked(object))?;
                keyed(cells, object)?;
                cells.set(lid, OPEN);
            }
            Move::Lock(object) => {
                let lid = lid(object)?;
                require(cells.at(lid) != LOCKED, Refusal::Locked(object))?;
                require(self.objects[object].lockable, Refusal::Unsuitable(object))?;
                keyed(cells, object)?;
                cells.set(lid, LOCKED);
            }
            Move::Command(_) => return Err(Refusal::NoEffect),
            Move::Examine(_) | Move::Look | Move::Inventory | Move::Wait => {}
        }
        Ok(())
    }

    /// A rule that would overfill the player's hands does not fire.
    fn fire(&self, cells: &mut [Value], rule: RuleId, log: &mut impl FnMut(Event)) -> Result<(), Refusal> {
        let effects = &self.rules[rule].effects;
        let gives = effects.iter().any(|effect| matches!(effect, Effect::Move(_, Some(Place::Held))));
        let undo = self.carry_limit.filter(|_| gives).map(|limit| (limit, cells.to_vec()));
        for &effect in effects {
            match effect {
                Effect::Set(cell, value) => cells.set(cell, value),
                Effect::Add(cell, amount) => {
                    let sum = i32::from(cells.at(cell)) + amount;
                    cells.set(cell, sum.clamp(0, self.variables[cell].max.into()) as Value);
                }
                Effect::Move(item, Some(Place::Within(holder))) if cells.encloses(item, holder) => {}
                Effect::Move(item, place) => cells.put(item, place.unwrap_or(Place::Room(cells.room()))),
                Effect::Go(room) => cells.enter(room),
            }
        }
        if let Some((_, before)) = undo.filter(|(limit, _)| self.count_at(cells, Place::Held) > *limit) {
            cells.copy_from_slice(&before);
            return Err(Refusal::HandsFull);
        }
        log(Event::Fired(rule));
        Ok(())
    }

    fn end_turn(&self, cells: &mut [Value], log: &mut impl FnMut(Event)) {
        for route in &self.routes {
            let stop = usize::from(cells.at(route.stop));
            let next = (stop + 1) % route.rooms.len();
            let (from, to) = (route.rooms[stop], route.rooms[next]);
            if cells.place(route.creature) == Place::Room(from) {
                cells.set(route.stop, next as Value);
                cells.put(route.creature, Place::Room(to));
                match (from == cells.room(), to == cells.room()) {
                    (true, false) => log(Event::Departed(route.creature, to)),
                    (false, true) => log(Event::Arrived(route.creature)),
                    _ => {}
                }
            }
        }
        for &rule in &self.each_turn {
            if self.holds(cells, &self.rules[rule].when) {
                // With full hands, the rule waits for a later turn.
                _ = self.fire(cells, rule, log);
            }
        }
    }

    /// Writes the state after a move to `next`, and says whether it differs.
    pub fn advance(&self, cells: &[Value], action: Move, next: &mut Vec<Value>) -> bool {
        next.clear();
        next.extend_from_slice(cells);
        self.step(next, action, &mut |_| {}).is_ok() && next != cells
    }
}
