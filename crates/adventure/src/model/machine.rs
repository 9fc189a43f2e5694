//! The state machine that play and the checker share.
//!
//! A turn is the rules that run before the move; the move, answered by the first rule that applies or else by what is
//! built in; the rules that run after it; the creatures' routes; and the rules that run each turn. Given the rolls of
//! the dice it is deterministic, and a refused move leaves every cell as it was.

use crate::model::event::{Event, Refusal};
use crate::model::ids::{Id, ObjectId, RuleId};
use crate::model::logic::{CLOSED, Cells, Effect, LOCKED, OPEN, Place, Value};
use crate::model::moves::Move;
use crate::model::parts::{Percent, Route};
use crate::model::world::Model;
use itertools::Itertools;

/// Rolls the dice for a turn, and hears what happens in it. If the move is refused, none of that happened.
pub(crate) trait Referee {
    /// Whether a rule's chance comes off. It is asked only when the rule's condition holds.
    fn roll(&mut self, rule: RuleId, chance: Percent) -> bool;

    fn log(&mut self, _event: Event) {}

    /// A step of the rule that has just fired is done, and has left these cells.
    fn narrate(&mut self, _rule: RuleId, _step: usize, _cells: &[Value]) {}
}

/// How a move that was not refused turned out.
#[derive(Clone, Copy)]
struct Answer {
    takes_turn: bool,
    /// It is false if a rule only said why not, as when a creature blocks the way.
    happened: bool,
}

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
    /// Makes a move in a game that has not ended.
    pub fn step(&self, cells: &mut [Value], action: Move, referee: &mut impl Referee) -> Result<(), Refusal> {
        let is_prepared = self.before.iter().any(|&rule| self.rules[rule].answers(action));
        let answer = if is_prepared {
            self.prepare_and_answer(cells, action, referee)?
        } else {
            self.answer(cells, action, referee)?
        };
        let has_sequel = answer.happened && self.run_all(&self.after, cells, action, referee);
        if answer.takes_turn || has_sequel {
            self.end_turn(cells, referee);
        }
        Ok(())
    }

    /// Runs the rules that come before a move, and takes them back if the move is then refused.
    fn prepare_and_answer(
        &self,
        cells: &mut [Value],
        action: Move,
        referee: &mut impl Referee,
    ) -> Result<Answer, Refusal> {
        let (undo, dark) = (cells.to_vec(), self.is_dark(cells));
        let is_in_reach = self.nouns(action).all(|noun| self.in_reach(cells, noun, dark));
        let has_acted = is_in_reach && self.run_all(&self.before, cells, action, referee);
        let answer = self.answer(cells, action, referee).inspect_err(|_| cells.copy_from_slice(&undo))?;
        Ok(Answer { takes_turn: answer.takes_turn || has_acted, ..answer })
    }

    /// Fires each of the rules that applies to a move, and says whether that takes a turn.
    fn run_all(&self, rules: &[RuleId], cells: &mut [Value], action: Move, referee: &mut impl Referee) -> bool {
        let mut takes_turn = false;
        for &rule in rules.iter().filter(|&&rule| self.rules[rule].answers(action)) {
            if self.applies(cells, rule, referee) && self.fire(cells, rule, referee).is_ok() {
                takes_turn |= self.rules[rule].takes_turn;
            }
        }
        takes_turn
    }

    /// The rules that may answer a move in its place, in the order in which they are tried.
    pub fn answering(&self, action: Move) -> impl Iterator<Item = RuleId> {
        // Rules are numbered in the order of the file.
        let named = self.answers.get(&action).into_iter().flatten();
        named.merge(&self.wildcards).dedup().copied().filter(move |&rule| self.rules[rule].answers(action))
    }

    fn answer(&self, cells: &mut [Value], action: Move, referee: &mut impl Referee) -> Result<Answer, Refusal> {
        let dark = self.is_dark(cells);
        let missing = self.nouns(action).find(|&noun| !self.in_reach(cells, noun, dark));
        // Groping in the dark for what is there is an attempt too, though only a wildcard can answer it.
        let may_answer = |rule: RuleId| {
            missing.is_none()
                || self.rules[rule].has_wildcard() && self.nouns(action).all(|noun| self.in_reach(cells, noun, false))
        };
        let first = self.answering(action).find(|&rule| may_answer(rule) && self.applies(cells, rule, referee));
        if let Some(rule) = first {
            self.fire(cells, rule, referee)?;
            let takes_turn = self.rules[rule].takes_turn;
            return Ok(Answer { takes_turn, happened: takes_turn || action.is_inert() });
        }
        if let Some(noun) = missing {
            return Err(out_of_reach(action, noun, dark));
        }
        let excuse = self.excuse(action);
        if let Some(excuse) = excuse.filter(|_| action.is_inert()) {
            return Err(excuse);
        }
        self.built_in(cells, action).map_err(|refusal| excuse.unwrap_or(refusal))?;
        referee.log(Event::Did(action));
        Ok(Answer { takes_turn: !action.is_inert(), happened: true })
    }

    /// The author's own reason why a move achieves nothing.
    pub fn excuse(&self, action: Move) -> Option<Refusal> {
        let mut named = self.answers.get(&action)?.iter().copied();
        named.find(|&rule| self.rules[rule].otherwise.is_some()).map(Refusal::Unmet)
    }

    fn applies(&self, cells: &[Value], id: RuleId, referee: &mut impl Referee) -> bool {
        let rule = &self.rules[id];
        self.holds(cells, &rule.when) && rule.chance.is_none_or(|chance| referee.roll(id, chance))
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
                    require(self.lid(cells, door) != LOCKED, Refusal::Locked(door))?;
                    require(self.lid(cells, door) == OPEN, Refusal::Closed(door))?;
                }
                require(self.holds(cells, &exit.when), Refusal::Barred(cells.room(), direction))?;
                cells.enter(exit.to);
            }
            Move::Wait => {}
            _ if self.commands_only => return Err(Refusal::NoEffect),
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
                require(self.objects[object].closable, Refusal::Unsuitable(object))?;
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
            Move::Examine(_) | Move::Look | Move::Inventory => {}
        }
        Ok(())
    }

    /// A rule that would overfill the player's hands does not fire.
    fn fire(&self, cells: &mut [Value], rule: RuleId, referee: &mut impl Referee) -> Result<(), Refusal> {
        if let Some(limit) = self.carry_limit
            && self.rules[rule].effects().any(Effect::may_fill_a_hand)
        {
            let mut trial = cells.to_vec();
            self.perform(&mut trial, rule, |_, _| {});
            require(self.count_at(&trial, Place::Held) <= limit, Refusal::HandsFull)?;
        }
        referee.log(Event::Fired(rule));
        self.perform(cells, rule, |step, cells| referee.narrate(rule, step, cells));
        Ok(())
    }

    fn perform(&self, cells: &mut [Value], rule: RuleId, mut done: impl FnMut(usize, &[Value])) {
        for (index, step) in self.rules[rule].steps.iter().enumerate() {
            if self.holds(cells, &step.when) {
                step.effects.iter().for_each(|&effect| self.apply(cells, effect));
                done(index, cells);
            }
        }
    }

    fn apply(&self, cells: &mut [Value], effect: Effect) {
        match effect {
            Effect::Set(cell, value) => cells.set(cell, value),
            Effect::Add(cell, amount) => {
                let sum = i32::from(cells.at(cell)) + amount;
                cells.set(cell, sum.clamp(0, self.variables[cell].max.into()) as Value);
            }
            Effect::Move(item, Some(Place::Within(holder))) if cells.encloses(item, holder) => {}
            Effect::Move(item, place) => cells.put(item, place.unwrap_or(Place::Room(cells.room()))),
            Effect::Go(room) => cells.enter(room),
            Effect::Swap(a, b) if cells.encloses(a, b) || cells.encloses(b, a) => {}
            Effect::Swap(a, b) => self.apply(cells, Effect::Exchange(a.cell(), b.cell())),
            Effect::Join(item, other) => self.apply(cells, Effect::Move(item, Some(cells.place(other)))),
            Effect::Exchange(a, b) => cells.swap(a.index(), b.index()),
        }
    }

    /// Lets the creatures walk, and runs the rules of each turn.
    pub fn end_turn(&self, cells: &mut [Value], referee: &mut impl Referee) {
        for route in &self.routes {
            self.walk(cells, route, referee);
        }
        for &rule in &self.each_turn {
            if self.applies(cells, rule, referee) {
                // With full hands, the rule waits for a later turn.
                _ = self.fire(cells, rule, referee);
            }
        }
    }

    fn walk(&self, cells: &mut [Value], route: &Route, referee: &mut impl Referee) {
        let stop = usize::from(cells.at(route.stop));
        let Some(next) = route.after(stop) else { return };
        let (from, to) = (route.rooms[stop], route.rooms[next]);
        if cells.place(route.creature) == Place::Room(from) && self.holds(cells, &route.when) {
            cells.set(route.stop, next as Value);
            cells.put(route.creature, Place::Room(to));
            match (from == cells.room(), to == cells.room()) {
                (true, false) => referee.log(Event::Departed(route.creature, to)),
                (false, true) => referee.log(Event::Arrived(route.creature)),
                _ => {}
            }
        }
    }

    /// Gives each award whose condition holds, and those that the new score then earns.
    pub fn award(&self, cells: &mut [Value], mut earned: impl FnMut(i32)) {
        while let Some(award) = self.awards.iter().find(|it| cells.at(it.earned) == 0 && self.holds(cells, &it.when)) {
            cells.set(award.earned, 1);
            earned(award.points);
        }
    }
}
