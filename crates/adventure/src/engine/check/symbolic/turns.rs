//! A program for each move. This says in sets what `model/machine.rs` says of one state, step for step, and the twin in
//! the tests holds the two equal. A refused move changes nothing, so its states are simply dropped.

use crate::engine::check::limits::{Meter, Search, check_graph};
use crate::engine::check::symbolic::conditions::{Encoder, SPARE, TAKES_TURN};
use crate::engine::check::symbolic::diagram::{Level, Set};
use crate::engine::check::symbolic::program::{Case, Program};
use crate::model::ids::{Cell, List, ObjectId, RoomId, RuleId};
use crate::model::logic::{CLOSED, Effect, LOCKED, OPEN, PLAYER, Place, Test, Value};
use crate::model::moves::Move;
use crate::model::parts::Route;
use itertools::{Itertools, chain};

/// About what one branch of a program takes up.
const BRANCH_BYTES: usize = 192;

/// A rule, translated.
struct Firing {
    when: Set,
    /// The states in which it would not overfill the player's hands.
    fits: Set,
    body: Program,
}

pub(super) struct Translator<'e, 'a> {
    encoder: &'e mut Encoder<'a>,
    meter: &'e mut Meter,
    /// That of the world, or none.
    carry_limit: Option<usize>,
    rules: List<RuleId, Firing>,
    /// What follows every move that is not refused.
    epilogue: Program,
    branches: usize,
}

impl<'e, 'a> Translator<'e, 'a> {
    pub fn new(encoder: &'e mut Encoder<'a>, carry_limit: Option<usize>, meter: &'e mut Meter) -> Search<Self> {
        let mut translator =
            Self { encoder, meter, carry_limit, rules: List::default(), epilogue: Program::NOTHING, branches: 0 };
        for rule in translator.encoder.model.rules.ids() {
            let firing = translator.firing(rule)?;
            translator.rules.push(firing);
        }
        translator.epilogue = translator.epilogue()?;
        Ok(translator)
    }

    fn charge(&mut self, branches: usize) -> Search<()> {
        self.branches += branches;
        check_graph(self.branches * BRANCH_BYTES, self.meter)?;
        self.meter.spend(branches as u64)
    }

    fn test(&mut self, test: Test) -> Search<Set> {
        self.encoder.test(test, self.meter)
    }

    fn not(&mut self, set: Set) -> Search<Set> {
        self.encoder.sets.not(set, self.meter)
    }

    fn assign(&self, cell: Cell, value: Value) -> Program {
        Program::Assign(self.encoder.levels[cell], value)
    }

    fn put(&self, item: ObjectId, place: Place) -> Program {
        self.assign(item.cell(), place.value())
    }

    /// A whole turn, perhaps only of the states in one room.
    pub fn turn(&mut self, action: Move, from: Option<RoomId>) -> Search<Program> {
        let model = self.encoder.model;
        self.charge(4 + model.wildcards.len() + model.before.len() + model.after.len())?;
        let (mut in_reach, mut uncovered) = (Set::FULL, Set::FULL);
        for noun in model.nouns(action) {
            let both = [self.encoder.in_reach(noun, self.meter)?, self.encoder.uncovered(noun, self.meter)?];
            in_reach = self.encoder.all([in_reach, both[0]], self.meter)?;
            uncovered = self.encoder.all([uncovered, both[1]], self.meter)?;
        }
        let before = self.run_all(&model.before, Some(action))?;
        let after = self.run_all(&model.after, Some(action))?;

        let mut answers = Vec::new();
        for id in model.answering(action) {
            let (rule, firing) = (&model.rules[id], &self.rules[id]);
            let sequel = if rule.takes_turn || action.is_inert() { after.clone() } else { Program::NOTHING };
            let body = Program::sequence([Program::Guard(firing.fits), firing.body.clone(), sequel]);
            let nouns = if rule.has_wildcard() { uncovered } else { in_reach };
            let guard = self.encoder.all([firing.when, nouns], self.meter)?;
            answers.push(Case { guard, body, may_pass: rule.chance.is_some() });
        }
        let is_prepared = model.before.iter().any(|&rule| model.rules[rule].answers(action));
        let built_in = match action.is_inert() {
            true if model.excuse(action).is_some() => Program::REFUSAL,
            true => self.built_in(action, None)?,
            false => Program::sequence([
                self.built_in(action, from.filter(|_| !is_prepared))?,
                Program::Assign(TAKES_TURN, 1),
            ]),
        };
        let answer = Program::cases(answers, Program::sequence([Program::Guard(in_reach), built_in, after]));
        let before = if is_prepared { before.only_if(in_reach) } else { Program::NOTHING };
        let there = Program::Guard(from.map_or(Ok(Set::FULL), |room| self.test(Test::At(room)))?);
        Ok(Program::sequence([there, before, answer, self.epilogue.clone()]))
    }

    /// Fires each of the rules that applies, among those that answer the move if one is given.
    fn run_all(&mut self, rules: &[RuleId], action: Option<Move>) -> Search<Program> {
        let (model, mut parts) = (self.encoder.model, Vec::new());
        for &id in rules.iter().filter(|&&id| action.is_none_or(|action| model.rules[id].answers(action))) {
            let Firing { when, fits, body } = &self.rules[id];
            let guard = self.encoder.all([*when, *fits], self.meter)?;
            let case = Case { guard, body: body.clone(), may_pass: model.rules[id].chance.is_some() };
            parts.push(Program::cases([case], Program::NOTHING));
        }
        Ok(Program::sequence(parts))
    }

    fn built_in(&mut self, action: Move, site: Option<RoomId>) -> Search<Program> {
        let model = self.encoder.model;
        let is_portable = |item: ObjectId| model.objects[item].portable;
        let (needs, then) = match action {
            Move::Go(_) => return self.go(action, site),
            Move::Wait => return Ok(Program::NOTHING),
            _ if model.commands_only => return Ok(Program::REFUSAL),
            Move::Examine(_) | Move::Look | Move::Inventory => return Ok(Program::NOTHING),
            Move::Take(item) if is_portable(item) => {
                let holding = self.test(Test::Holding(item))?;
                (vec![self.not(holding)?, self.has_room(Place::Held, self.carry_limit)?], self.put(item, Place::Held))
            }
            Move::Drop(item) if is_portable(item) => {
                (vec![self.test(Test::Holding(item))?], self.relocate(item, None)?)
            }
            Move::Put(item, holder) if is_portable(item) && model.objects[holder].is_holder() => {
                let (place, encloses) = (Place::Within(holder), self.encoder.encloses(item, holder, self.meter)?);
                let needs = vec![
                    self.test(Test::Holding(item))?,
                    self.not(encloses)?,
                    self.encoder.is_open(holder, self.meter)?,
                    self.has_room(place, model.objects[holder].capacity)?,
                ];
                (needs, self.put(item, place))
            }
            Move::Wear(item) if model.objects[item].wearable => {
                (vec![self.test(Test::In(item, Place::Held))?], self.put(item, Place::Worn))
            }
            Move::TakeOff(item) if model.objects[item].wearable => {
                let needs =
                    vec![self.test(Test::In(item, Place::Worn))?, self.has_room(Place::Held, self.carry_limit)?];
                (needs, self.put(item, Place::Held))
            }
            Move::Open(id) | Move::Close(id) | Move::Unlock(id) | Move::Lock(id) => return self.work_lid(action, id),
            _ => return Ok(Program::REFUSAL),
        };
        Ok(Program::sequence([Program::Guard(self.encoder.all(needs, self.meter)?), then]))
    }

    fn has_room(&mut self, place: Place, limit: Option<usize>) -> Search<Set> {
        let Some(limit) = limit else { return Ok(Set::FULL) };
        let full = match (place, Value::try_from(limit)) {
            (Place::Held, Ok(limit)) => self.test(Test::Carrying(limit))?,
            _ => self.encoder.crowded(place, limit, self.meter)?,
        };
        self.not(full)
    }

    fn go(&mut self, action: Move, site: Option<RoomId>) -> Search<Program> {
        let mut ways = Vec::new();
        for (room, exit) in self
            .encoder
            .model
            .exits()
            .filter(|&(room, exit)| Move::Go(exit.direction) == action && site.is_none_or(|site| site == room))
        {
            let open = exit.door.map_or(Ok(Set::FULL), |door| self.encoder.is_open(door, self.meter))?;
            let needs = [self.test(Test::At(room))?, open, self.encoder.condition(&exit.when, self.meter)?];
            let guard = Program::Guard(self.encoder.all(needs, self.meter)?);
            ways.push(Program::sequence([guard, self.assign(PLAYER, exit.to.0)]));
        }
        self.charge(ways.len())?;
        Ok(Program::Choice(ways.into()))
    }

    fn work_lid(&mut self, action: Move, id: ObjectId) -> Search<Program> {
        let object = &self.encoder.model.objects[id];
        let Some(lid) = object.lid else { return Ok(Program::REFUSAL) };
        let keyed = object.key.map_or(Ok(Set::EMPTY), |key| self.test(Test::Holding(key)))?;
        let (from, need, to) = match action {
            Move::Open(_) => (CLOSED..=CLOSED, Set::FULL, OPEN),
            Move::Close(_) if object.closable => (OPEN..=OPEN, Set::FULL, CLOSED),
            Move::Unlock(_) => (LOCKED..=LOCKED, keyed, OPEN),
            Move::Lock(_) if object.lockable => (OPEN..=CLOSED, keyed, LOCKED),
            _ => return Ok(Program::REFUSAL),
        };
        let needs = [self.encoder.within(lid, from, self.meter)?, need];
        Ok(Program::sequence([Program::Guard(self.encoder.all(needs, self.meter)?), self.assign(lid, to)]))
    }

    fn firing(&mut self, id: RuleId) -> Search<Firing> {
        let (model, mut steps) = (self.encoder.model, Vec::new());
        let rule = &model.rules[id];
        for step in &rule.steps {
            let effects: Vec<Program> = step.effects.iter().map(|&effect| self.effect(effect)).try_collect()?;
            self.charge(1 + effects.len())?;
            steps.push(Program::sequence(effects).only_if(self.encoder.condition(&step.when, self.meter)?));
        }
        let steps = Program::sequence(steps);
        let limit = self.carry_limit.filter(|_| rule.effects().any(Effect::may_fill_a_hand));
        let fits = match self.has_room(Place::Held, limit.map(|limit| limit.saturating_add(1)))? {
            Set::FULL => Set::FULL,
            within_limit => steps.preimage(within_limit, &mut self.encoder.sets, self.meter)?,
        };
        let takes_turn = rule.takes_turn.then_some(Program::Assign(TAKES_TURN, 1));
        let body = Program::sequence(chain([Program::Fired(id), steps], takes_turn));
        Ok(Firing { when: self.encoder.condition(&rule.when, self.meter)?, fits, body })
    }

    fn effect(&mut self, effect: Effect) -> Search<Program> {
        let (model, levels) = (self.encoder.model, &self.encoder.levels);
        match effect {
            Effect::Set(cell, value) => Ok(self.assign(cell, value)),
            Effect::Add(cell, amount) => {
                Ok(Program::Add { level: levels[cell], amount, max: model.variables[cell].max })
            }
            Effect::Move(item, place) => self.relocate(item, place),
            Effect::Go(room) => Ok(self.assign(PLAYER, room.0)),
            Effect::Join(item, other) => {
                let (level, places) = (levels[other.cell()], self.encoder.places(other));
                let values = places.into_iter().map(Place::value).collect_vec();
                self.by_value(level, &values, |translator, value| translator.relocate(item, Some(Place::of(value))))
            }
            Effect::Swap(a, b) => {
                let places =
                    chain(self.encoder.places(a), self.encoder.places(b)).map(Place::value).unique().collect_vec();
                let nested =
                    self.encoder.any([(a, b), (b, a)], self.meter, |it, (a, b), meter| it.encloses(a, b, meter))?;
                Ok(self.exchange(a.cell(), b.cell(), &places)?.only_if(self.not(nested)?))
            }
            Effect::Exchange(a, b) => {
                let max = model.variables[a].max.max(model.variables[b].max);
                self.exchange(a, b, &(0..=max).collect_vec())
            }
        }
    }

    /// `None` is the player's room.
    fn relocate(&mut self, item: ObjectId, place: Option<Place>) -> Search<Program> {
        let levels = &self.encoder.levels;
        match place {
            None => {
                let rooms = self.encoder.model.rooms.ids().map(|room| room.0).collect_vec();
                self.copy(levels[PLAYER], levels[item.cell()], &rooms)
            }
            Some(place @ Place::Within(holder)) => {
                let encloses = self.encoder.encloses(item, holder, self.meter)?;
                Ok(self.put(item, place).only_if(self.not(encloses)?))
            }
            Some(place) => Ok(self.put(item, place)),
        }
    }

    fn exchange(&mut self, a: Cell, b: Cell, values: &[Value]) -> Search<Program> {
        let (a, b) = (self.encoder.levels[a], self.encoder.levels[b]);
        let copies = [self.copy(a, SPARE, values)?, self.copy(b, a, values)?, self.copy(SPARE, b, values)?];
        Ok(Program::sequence(chain(copies, [Program::Assign(SPARE, 0)])))
    }

    fn copy(&mut self, from: Level, to: Level, values: &[Value]) -> Search<Program> {
        self.by_value(from, values, |_, value| Ok(Program::Assign(to, value)))
    }

    /// A branch for each value that a variable may have.
    fn by_value(
        &mut self,
        level: Level,
        values: &[Value],
        branch: impl Fn(&mut Self, Value) -> Search<Program>,
    ) -> Search<Program> {
        self.charge(values.len())?;
        let guarded = |&value: &Value| {
            let guard = Program::Guard(self.encoder.sets.range(level, value..=value, self.meter)?);
            Ok(Program::sequence([guard, branch(self, value)?]))
        };
        values.iter().map(guarded).collect::<Search<_>>().map(Program::Choice)
    }

    fn epilogue(&mut self) -> Search<Program> {
        let model = self.encoder.model;
        let mut end_of_turn: Vec<Program> = model.routes.iter().map(|route| self.walk(route)).try_collect()?;
        end_of_turn.push(self.run_all(&model.each_turn, None)?);
        let takes_turn = self.encoder.sets.range(TAKES_TURN, 1..=1, self.meter)?;
        let mut parts = vec![Program::sequence(end_of_turn).only_if(takes_turn), Program::Assign(TAKES_TURN, 0)];
        if model.reads_score {
            parts.push(self.awards()?);
        }
        Ok(Program::sequence(parts))
    }

    fn walk(&mut self, route: &Route) -> Search<Program> {
        let (walks, mut stops) = (self.encoder.condition(&route.when, self.meter)?, Vec::new());
        self.charge(route.rooms.len())?;
        for (stop, next) in (0..route.rooms.len()).filter_map(|stop| Some((stop, route.after(stop)?))) {
            let is_there = self.test(Test::In(route.creature, Place::Room(route.rooms[stop])))?;
            let needs = [self.encoder.equals(route.stop, stop as Value, self.meter)?, is_there, walks];
            let step =
                [self.assign(route.stop, next as Value), self.put(route.creature, Place::Room(route.rooms[next]))];
            stops.push(Case {
                guard: self.encoder.all(needs, self.meter)?,
                body: Program::sequence(step),
                may_pass: false,
            });
        }
        Ok(Program::cases(stops, Program::NOTHING))
    }

    /// The first award that is due is given, again and again. That can happen once for each award.
    fn awards(&mut self) -> Search<Program> {
        let (model, mut due) = (self.encoder.model, Vec::new());
        for award in &model.awards {
            let needs =
                [self.encoder.equals(award.earned, 0, self.meter)?, self.encoder.condition(&award.when, self.meter)?];
            due.push(Case {
                guard: self.encoder.all(needs, self.meter)?,
                body: self.assign(award.earned, 1),
                may_pass: false,
            });
        }
        Ok(Program::sequence(vec![Program::cases(due, Program::NOTHING); model.awards.len()]))
    }
}
