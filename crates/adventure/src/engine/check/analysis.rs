//! What a world's rules can and cannot do, read off them before any search. Every reduction rests on these facts.

use crate::engine::check::bridge_tree::BridgeTree;
use crate::engine::check::limits::{FEW_PAIRS, Meter, Search, check_side_table};
use crate::engine::check::outcomes::{Outcomes, move_cost};
use crate::model::ids::{Cell, List, ObjectId, RoomId, RuleId};
use crate::model::logic::{Cells, Condition, Effect, LOCKED, Literal, OPEN, Place, Test, Value};
use crate::model::moves::Move;
use crate::model::parts::{Route, Rule};
use crate::model::turn::Turn;
use crate::model::world::Model;
use itertools::chain;
use std::cell::OnceCell;

/// What is known of one object or door.
#[derive(Clone, Default)]
pub(super) struct Traits {
    /// Some effect moves it, perhaps only out of play.
    pub moved: bool,
    /// Some effect moves it to a place in play.
    pub placed: bool,
    /// It walks a route.
    pub patrols: bool,
    /// A rule may answer taking or dropping it.
    pub scripted: bool,
    /// It is portable, and no rule or condition can tell on which floor it lies.
    pub untracked: bool,
    /// It would be untracked, but a losing ending asks for it to be held. It is put down before any errand.
    pub fatal: bool,
    /// It is untracked, and never worse to hold than to leave.
    pub worth_holding: bool,
    /// It is worth holding, and holding it cannot end the game, not even with a win.
    pub safe_to_hold: bool,
    /// A fixed holder from which whatever is put in can always be got back, unnoticed by any rule or condition.
    pub plain_holder: bool,
    /// A plain holder without a lid, which is as good as the floor.
    pub open_holder: bool,
    /// A door that stays open once it is opened, and is never worse open than locked.
    pub monotone: bool,
    /// The locks and rules that it serves, if it is of no use without them.
    uses: Option<Uses>,
}

#[derive(Clone, Default)]
struct Uses {
    locks: Vec<Cell>,
    rules: Vec<RuleId>,
}

pub(super) struct Analysis<'m> {
    pub model: &'m Model,
    pub traits: List<ObjectId, Traits>,
    /// The rooms in which the game ends, whatever else holds.
    pub terminal: List<RoomId, bool>,
    /// The container or door that each cell is the lid of.
    pub lids: List<Cell, Option<ObjectId>>,
    /// Whether anything can ever raise each cell, and lower it.
    pub rises: List<Cell, bool>,
    pub falls: List<Cell, bool>,
    /// The rooms that have an exit through each door.
    pub door_sites: List<ObjectId, Vec<RoomId>>,
    /// The rules that have a chance.
    pub gambles: Vec<RuleId>,
    /// The world uses only those parts of the language for which the reductions of explicit search are proved.
    pub is_reducible: bool,
    /// It is reducible, and a spare turn does no harm: it can only move creatures along their routes, where no losing ending sees them.
    /// Nor is there a wildcard or a capacity, through which an idle object could matter.
    pub timeless: bool,
    /// The steps to charge for making one move.
    pub move_cost: u64,
    /// Whether a state may have so many moves that listing them has to be budgeted for.
    is_crowded: bool,
    bridges: OnceCell<BridgeTree>,
}

/// A room is terminal if being in it is enough for an ending, with every other literal false.
fn terminal_rooms(model: &Model) -> List<RoomId, bool> {
    let mut terminal = model.rooms.map(|_, _| false);
    for ending in model.endings.iter() {
        for (test, _) in ending.when.literals() {
            if let Test::At(room) = test {
                terminal[room] |= ending.when.holds_by(&|literal| literal == (test, true));
            }
        }
    }
    terminal
}

fn is_reducible(model: &Model) -> bool {
    let is_plain_effect =
        |effect| matches!(effect, Effect::Set(..) | Effect::Add(..) | Effect::Move(..) | Effect::Go(_));
    let is_plain_test = |(test, _): Literal| !matches!(test, Test::Beside(_) | Test::Carrying(_) | Test::Score(_));
    let is_plain_rule = |rule: &Rule| rule.chance.is_none() && rule.steps.iter().all(|step| step.when.is_empty());
    !model.commands_only
        && model.before.is_empty()
        && model.after.is_empty()
        && model.rules.iter().all(is_plain_rule)
        && model.effects().all(is_plain_effect)
        && model.conditions().flat_map(Condition::literals).all(is_plain_test)
        && model.routes.iter().all(|route| route.loops && route.when.is_empty())
        && model.objects.iter().all(|object| object.also_in.is_empty() && !(object.is_door() && object.closable))
}

impl<'m> Analysis<'m> {
    pub fn new(model: &'m Model) -> Self {
        let mut analysis = Self {
            model,
            traits: model.objects.map(|_, _| Traits::default()),
            terminal: terminal_rooms(model),
            lids: model.variables.map(|_, _| None),
            rises: model.variables.map(|_, _| false),
            falls: model.variables.map(|_, _| false),
            door_sites: model.objects.map(|_, _| Vec::new()),
            gambles: model.rules.ids().filter(|&rule| model.rules[rule].chance.is_some()).collect(),
            is_reducible: is_reducible(model),
            timeless: false,
            move_cost: move_cost(model),
            is_crowded: model.most_pairs() > FEW_PAIRS,
            bridges: OnceCell::new(),
        };
        for (room, door) in model.exits().filter_map(|(room, exit)| Some((room, exit.door?))) {
            analysis.door_sites[door].push(room);
        }
        analysis.find_changes();
        let sees_patrols = |&(test, _): &Literal| {
            !model.routes.is_empty() && (test == Test::Dark || test.object().is_some_and(|it| analysis.may_patrol(it)))
        };
        analysis.timeless = analysis.is_reducible
            && model.wildcards.is_empty()
            && !model.answers.contains_key(&Move::Wait)
            && model.each_turn.iter().all(|&rule| !model.rules[rule].takes_turn)
            && model.objects.iter().all(|object| object.capacity.is_none())
            && !model.endings.iter().any(|ending| !ending.win && ending.when.literals().iter().any(sees_patrols));
        analysis.classify();
        analysis
    }

    pub fn bridges(&self) -> &BridgeTree {
        self.bridges.get_or_init(|| BridgeTree::new(self.model, self.model.initial.room()))
    }

    /// Lists the candidate moves, if the budget allows a list that long.
    pub fn list_moves(&self, cells: &[Value], moves: &mut Vec<Move>, meter: &mut Meter) -> Search<()> {
        if self.is_crowded {
            let pairs = self.model.pairs(cells);
            // The list may have twice the room that it needs.
            check_side_table(pairs.saturating_mul(2 * size_of::<Move>() + size_of::<Turn>()), meter)?;
            let nesting: usize = self.model.items().map(|item| cells.places(item).count()).sum();
            meter.spend((pairs + nesting) as u64 / 64)?;
        }
        self.model.candidates(cells, moves);
        Ok(())
    }

    /// Lists each of the moves with every fall of the dice that does not refuse it.
    pub fn list_turns(&self, cells: &[Value], moves: &[Move], turns: &mut Vec<Turn>, meter: &mut Meter) -> Search<()> {
        turns.clear();
        if self.gambles.is_empty() {
            turns.extend(moves.iter().copied().map(Turn::from));
            return Ok(());
        }
        let mut outcomes = Outcomes::new(self.model, self.move_cost);
        for &action in moves {
            outcomes.begin_all(action);
            while let Some(turn) = outcomes.next(cells, meter)? {
                check_side_table(turns.len() * 3 * size_of::<Turn>(), meter)?;
                turns.push(turn);
            }
        }
        Ok(())
    }

    /// Whether the object may move as a route does: it patrols, or something may put it with a creature that does.
    fn may_patrol(&self, object: ObjectId) -> bool {
        self.traits[object].patrols
            || self.traits[object].placed
            || self.model.objects[object].portable
            || matches!(self.model.initial.place(object), Place::Within(_))
    }

    fn find_changes(&mut self) {
        let model = self.model;
        for effect in model.effects() {
            match effect {
                Effect::Set(cell, value) => {
                    self.rises[cell] |= value > 0;
                    self.falls[cell] |= value < model.variables[cell].max;
                }
                Effect::Add(cell, amount) => {
                    self.rises[cell] |= amount > 0;
                    self.falls[cell] |= amount < 0;
                }
                Effect::Move(item, place) => {
                    self.traits[item].moved = true;
                    self.traits[item].placed |= place != Some(Place::Nowhere);
                }
                Effect::Swap(..) | Effect::Join(..) => {
                    effect
                        .moved_objects()
                        .for_each(|item| (self.traits[item].moved, self.traits[item].placed) = (true, true));
                }
                Effect::Exchange(a, b) => {
                    [a, b].into_iter().for_each(|cell| (self.rises[cell], self.falls[cell]) = (true, true))
                }
                Effect::Go(_) => {}
            }
        }
        for (id, object, lid) in model.objects.entries().filter_map(|(id, object)| Some((id, object, object.lid?))) {
            self.lids[lid] = Some(id);
            self.rises[lid] |= object.lockable || object.closable;
            self.falls[lid] |= object.key.is_some() || object.closable;
        }
        for route in &model.routes {
            self.traits[route.creature].patrols = true;
            (self.rises[route.stop], self.falls[route.stop]) = (true, true);
        }
    }

    /// Starts from the best that each object's own fields allow, and takes back whatever a condition forbids.
    fn classify(&mut self) {
        self.presume_traits();
        self.observe_conditions();
        self.find_uses();
        self.weigh_endings();
    }

    fn presume_traits(&mut self) {
        let model = self.model;
        let answered = |action: Move| model.answers.contains_key(&action);
        let mut is_set = model.variables.map(|_, _| false);
        for effect in model.effects() {
            if let Effect::Set(cell, _) = effect {
                is_set[cell] = true;
            }
        }
        for (id, object) in model.objects.entries() {
            let traits = &mut self.traits[id];
            traits.scripted = object.portable && (answered(Move::Take(id)) || answered(Move::Drop(id)));
            traits.untracked = object.portable && !object.is_holder() && !traits.scripted;
            let is_passive = self.timeless && traits.untracked && object.light.is_none();
            traits.worth_holding = is_passive && model.carry_limit.is_none();
            traits.uses = is_passive.then(Uses::default);

            let may_keep_things = object.portable || traits.moved || object.lockable || object.capacity.is_some();
            let has_scripted_lid =
                answered(Move::Open(id)) || answered(Move::Close(id)) || object.lid.is_some_and(|lid| is_set[lid]);
            traits.plain_holder = object.is_holder() && !may_keep_things && !has_scripted_lid;
            traits.monotone =
                self.timeless && object.is_door() && !self.rises[id.cell()] && !answered(Move::Unlock(id));
        }
    }

    /// A condition is *welcome* if the player is never worse off when it holds than when it fails.
    fn observe_conditions(&mut self) {
        let model = self.model;
        for (_, exit) in model.exits() {
            self.observe_all(&exit.when, true, None);
        }
        for ending in model.endings.iter() {
            self.observe_all(&ending.when, ending.win, None);
        }
        for (id, rule) in model.rules.entries() {
            let welcome = self.is_optional(rule);
            self.observe_all(&rule.when, welcome, Some(id));
        }
        for when in chain(model.lighting(), &model.intended_dead_ends) {
            self.observe_all(when, false, None);
        }
    }

    fn observe_all(&mut self, condition: &Condition, welcome: bool, rule: Option<RuleId>) {
        for literal in condition.literals() {
            self.observe(literal, welcome, rule);
        }
    }

    /// Adds the locks that each object fits, and the rules that name it or move it.
    fn find_uses(&mut self) {
        let model = self.model;
        for (lid, key) in model.objects.iter().filter_map(|object| object.lid.zip(object.key)) {
            if let Some(uses) = &mut self.traits[key].uses {
                uses.locks.push(lid);
            }
        }
        for (id, rule) in model.rules.entries() {
            let moved = rule.effects().flat_map(Effect::moved_objects);
            let named = rule.exact_moves().flat_map(|action| model.nouns(action));
            for object in chain(moved, named) {
                if let Some(uses) = &mut self.traits[object].uses {
                    uses.rules.push(id);
                }
            }
        }
    }

    /// Settles the traits that depend on whether holding an object can end the game.
    fn weigh_endings(&mut self) {
        let model = self.model;
        let mut may_end_game = model.objects.map(|_, _| false);
        // Taking something costs a turn, which an ending may notice if it can see a creature on its route.
        let mut is_timed = false;
        for (test, _) in model.endings.iter().flat_map(|ending| ending.when.literals()) {
            match test {
                Test::Holding(item) => may_end_game[item] = true,
                Test::At(_) | Test::AtLeast(..) => {}
                _ => is_timed |= !model.routes.is_empty(),
            }
        }
        for item in model.items() {
            let traits = &mut self.traits[item];
            traits.open_holder = traits.plain_holder && model.objects[item].lid.is_none();
            traits.safe_to_hold = traits.worth_holding && !is_timed && !may_end_game[item];
        }
        for literal in model.endings.iter().filter(|ending| !ending.win).flat_map(|ending| &ending.when.all) {
            if let (Test::Holding(item), true) = *literal
                && self.timeless
                && self.traits[item].untracked
                && !model.objects[item].wearable
            {
                (self.traits[item].fatal, self.traits[item].untracked) = (true, false);
            }
        }
    }

    /// Whether the rule only adds a move: it hides no other rule, and nothing built in.
    fn is_optional(&self, rule: &Rule) -> bool {
        let alone =
            |action: Move| action.is_inert() && self.model.answers.get(&action).is_some_and(|rules| rules.len() == 1);
        rule.exact_moves().all(alone) && (!rule.triggers.is_empty() || !rule.takes_turn)
    }

    /// Takes back the traits that a test of this literal would disprove.
    fn observe(&mut self, (test, wanted): Literal, welcome: bool, rule: Option<RuleId>) {
        if let Some(object) = test.object() {
            let traits = &mut self.traits[object];
            match (&mut traits.uses, rule) {
                (Some(uses), Some(rule)) => uses.rules.push(rule),
                _ => traits.uses = None,
            }
            traits.untracked &= !matches!(test, Test::Here(_) | Test::In(_, Place::Room(_)));
            traits.worth_holding &= traits.untracked && (test != Test::Holding(object) || wanted && welcome);
        }
        match test {
            Test::In(_, Place::Within(holder)) => self.traits[holder].plain_holder = false,
            Test::AtLeast(cell, level) => {
                if let Some(owner) = self.lids[cell] {
                    self.traits[owner].monotone &= !wanted && welcome;
                    self.traits[owner].plain_holder &= level == LOCKED;
                }
            }
            _ => {}
        }
    }

    /// The result that a test has now and for ever, whenever the player is in `room` (if one is given).
    pub fn settled(&self, cells: &[Value], test: Test, room: Option<RoomId>) -> Option<bool> {
        let gone = |item| cells.place(item) == Place::Nowhere && !self.traits[item].placed;
        let is_fixed = |item: ObjectId| !self.model.objects[item].portable && !self.traits[item].placed;
        match test {
            Test::At(at) => room.map(|room| room == at),
            Test::AtLeast(cell, level) if cells.at(cell) >= level => (!self.falls[cell]).then_some(true),
            Test::AtLeast(cell, _) => (!self.rises[cell]).then_some(false),
            Test::In(item, place) if gone(item) => Some(place == Place::Nowhere),
            Test::Holding(item) | Test::Here(item) if gone(item) => Some(false),
            Test::Here(item) if is_fixed(item) => {
                let (room, Place::Room(own)) = (room?, cells.place(item)) else { return None };
                let passes = |route: &Route| route.creature == item && route.rooms.contains(&room);
                match self.model.routes.iter().any(passes) {
                    false if own != room => Some(false),
                    _ => (!self.traits[item].moved && !self.traits[item].patrols).then_some(true),
                }
            }
            Test::Dark => self.is_always_lit(cells, room?).then_some(false),
            _ => None,
        }
    }

    pub fn is_always_lit(&self, cells: &[Value], room: RoomId) -> bool {
        self.model.rooms[room].dark.as_ref().is_none_or(|dark| !self.may_hold(cells, dark, Some(room)))
    }

    /// Whether a condition may ever hold again, in `room` if one is given.
    pub fn may_hold(&self, cells: &[Value], condition: &Condition, room: Option<RoomId>) -> bool {
        condition.holds_by(&|(test, wanted)| self.settled(cells, test, room) != Some(!wanted))
    }

    pub fn always_holds(&self, cells: &[Value], condition: &Condition, room: RoomId) -> bool {
        condition.holds_by(&|(test, wanted)| self.settled(cells, test, Some(room)) == Some(wanted))
    }

    pub fn stays_open(&self, cells: &[Value], lid: Cell) -> bool {
        cells.at(lid) == OPEN && !self.rises[lid]
    }

    /// Whether the item is in play, but can never again matter except by filling a hand.
    pub fn is_spent(&self, cells: &[Value], item: ObjectId) -> bool {
        cells.place(item) != Place::Nowhere
            && self.traits[item].uses.as_ref().is_some_and(|Uses { locks, rules }| {
                locks.iter().all(|&lid| self.stays_open(cells, lid))
                    && rules.iter().all(|&rule| self.is_dead_without(cells, rule, item))
            })
    }

    /// Whether a rule can never fire again, for a reason that does not change when `item` is forgotten.
    fn is_dead_without(&self, cells: &[Value], rule: RuleId, item: ObjectId) -> bool {
        let may =
            |(test, wanted): Literal| test.object() == Some(item) || self.settled(cells, test, None) != Some(!wanted);
        !self.model.rules[rule].when.holds_by(&may)
    }
}
