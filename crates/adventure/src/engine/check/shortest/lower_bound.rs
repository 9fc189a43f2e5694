//! An admissible estimate of the moves left to a win, by counting landmarks.
//!
//! A *landmark* is a fact or an action that every win includes (Hoffmann, Porteous and Sebastia, "Ordered landmarks in
//! planning", 2004). They are found by chaining back from an ending: if only one action can bring a needed fact about,
//! that action is a landmark, and its preconditions are needed in turn. Those include holding objects and being in
//! rooms, which means crossing bridges, whose doors are further landmarks.
//!
//! The bound adds four kinds of move, and no move is of two kinds: landmark actions, takes, drops to free a hand, and
//! steps. The steps are the larger of the crossings of all bridges and the longest single errand.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::bridge_tree::{BridgeTree, FAR};
use crate::engine::check::limits::{Meter, Search};
use crate::engine::check::relaxation::relaxed::{Relaxation, Scope};
use crate::engine::check::shortest::crossings::{Crossings, Errand};
use crate::model::ids::{Cell, List, ObjectId, RoomId, RuleId};
use crate::model::logic::{Cells, Condition, Effect, LOCKED, Literal, Place, Test, Value};
use crate::model::world::Model;
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Unlock(ObjectId),
    Fire(RuleId),
}

/// The actions that can change a cell. For an item's place, to lower it is to take the item out of play, and to raise
/// it is to put the item anywhere else.
#[derive(Default)]
struct Achievers {
    lower: Vec<Action>,
    raise: Vec<Action>,
}

/// A fact that must come to hold, and the room where it is needed, if that is known.
struct Subgoal {
    literal: Literal,
    site: Option<RoomId>,
}

pub(super) struct LowerBound<'a> {
    analysis: &'a Analysis<'a>,
    achievers: List<Cell, Achievers>,
    /// The rooms from which each door can first be opened.
    door_sites: List<ObjectId, Vec<RoomId>>,
    /// Doors that are on no bridge, but without which there is still no win.
    landmark_doors: Vec<ObjectId>,
    /// Whether only the player moves holders. If not, an object may travel in one, without being carried.
    holders_stay: bool,

    // The rest belongs to one estimate, and is kept only to save allocating it.
    crossings: Crossings,
    subgoals: Vec<Subgoal>,
    errands: Vec<Errand>,
    must_unlock: List<ObjectId, bool>,
    must_fire: List<RuleId, bool>,
    /// How many landmark actions take a move that is not also a step.
    actions: u32,
    /// The steps of the longest errand; [`FAR`] once some subgoal is known to be out of reach.
    longest_walk: u32,
    /// The room in which the game must end.
    goal: Option<RoomId>,
}

fn unlocked(lid: Cell) -> Literal {
    (Test::AtLeast(lid, LOCKED), false)
}

fn achievers(model: &Model) -> List<Cell, Achievers> {
    let mut achievers = model.variables.map(|_, _| Achievers::default());
    for (id, rule) in model.rules.entries() {
        for effect in rule.effects() {
            let either_way = |cell: Cell| (cell, true, true);
            let changes = match effect {
                Effect::Set(cell, value) => vec![(cell, value < model.variables[cell].max, value > 0)],
                Effect::Add(cell, amount) => vec![(cell, amount < 0, amount > 0)],
                Effect::Move(item, place) => {
                    vec![(item.cell(), place == Some(Place::Nowhere), place != Some(Place::Nowhere))]
                }
                Effect::Swap(..) | Effect::Join(..) => {
                    effect.moved_objects().map(|item| either_way(item.cell())).collect()
                }
                Effect::Exchange(a, b) => vec![either_way(a), either_way(b)],
                Effect::Go(_) => continue,
            };
            for (cell, lowers, raises) in changes {
                achievers[cell].lower.extend(lowers.then_some(Action::Fire(id)));
                achievers[cell].raise.extend(raises.then_some(Action::Fire(id)));
            }
        }
    }
    for (id, object) in model.objects.entries() {
        if let (Some(lid), Some(_)) = (object.lid, object.key) {
            achievers[lid].lower.push(Action::Unlock(id));
        }
    }
    achievers
}

/// How many objects the player can take across a bridge at once. Clothes and bags get round the carry limit.
fn handful(model: &Model) -> u32 {
    let has_pockets = model.objects.iter().any(|object| object.wearable || object.portable && object.is_holder());
    model.carry_limit.filter(|_| !has_pockets).map_or(FAR, |limit| limit.max(1) as u32)
}

fn holders_stay(analysis: &Analysis<'_>) -> bool {
    let model = analysis.model;
    let is_creature = |place: Place| matches!(place, Place::Within(holder) if model.objects[holder].is_creature());
    let mut holders = model.items().filter(|&item| model.objects[item].is_holder());
    holders.all(|holder| !analysis.traits[holder].placed && !model.initial.places(holder).any(is_creature))
}

impl<'a> LowerBound<'a> {
    pub fn new(analysis: &'a Analysis<'a>, root: RoomId) -> Self {
        let model = analysis.model;
        Self {
            analysis,
            achievers: achievers(model),
            door_sites: analysis.door_sites.clone(),
            landmark_doors: Vec::new(),
            holders_stay: holders_stay(analysis),
            crossings: Crossings::new(BridgeTree::new(model, root), handful(model)),
            subgoals: Vec::new(),
            errands: Vec::new(),
            must_unlock: model.objects.map(|_, _| false),
            must_fire: model.rules.map(|_, _| false),
            actions: 0,
            longest_walk: 0,
            goal: None,
        }
    }

    /// Finds the doors that every win from `start` opens, though they are on no bridge: those with which, kept locked,
    /// even the relaxation has no win. Later estimates must be for states that follow from `start`.
    pub fn find_landmarks(&mut self, start: &[Value], meter: &mut Meter) -> Search<()> {
        const WORK: u64 = 1_000_000;
        let (analysis, began) = (self.analysis, meter.work());
        let opens_once = |door: &ObjectId| start.at(door.cell()) == LOCKED && !analysis.rises[door.cell()];
        let is_on_a_loop = |&door: &ObjectId| {
            self.door_sites[door].iter().map(|&room| self.crossings.tree.component[room]).all_equal()
        };
        let doors = analysis.model.doors().filter(opens_once).filter(is_on_a_loop).collect_vec();
        if doors.is_empty() {
            return Ok(());
        }
        let mut while_locked = Relaxation::new(analysis, start, Scope::Everything, meter)?;
        for door in doors {
            if meter.work() - began > WORK {
                break;
            }
            if !while_locked.explore_from(&[start], Some(door.cell()), meter)? {
                self.landmark_doors.push(door);
            }
            self.door_sites[door].retain(|&room| while_locked.enters(room));
        }
        Ok(())
    }

    /// The bound, or `None` if it shows that the state cannot be won.
    pub fn estimate(&mut self, cells: &[Value]) -> Option<u32> {
        let wins = self.analysis.model.endings.iter().filter(|ending| ending.win);
        wins.map(|ending| self.estimate_for(cells, &ending.when)).min().filter(|&bound| bound < FAR)
    }

    /// Keeps the doors that every win from this state unlocks.
    pub fn retain_required(&mut self, cells: &[Value], doors: &mut Vec<ObjectId>) {
        for ending in self.analysis.model.endings.iter().filter(|ending| ending.win) {
            self.estimate_for(cells, &ending.when);
            doors.retain(|&door| self.must_unlock[door]);
        }
    }

    fn estimate_for(&mut self, cells: &[Value], ending: &Condition) -> u32 {
        self.reset(cells.room(), ending.room());
        self.require_all(ending, self.goal);
        let doors = self.landmark_doors.iter().map(|door| Subgoal { literal: unlocked(door.cell()), site: None });
        self.subgoals.extend(doors);
        while let Some(subgoal) = self.subgoals.pop() {
            self.chain_back(cells, subgoal);
        }
        if self.longest_walk >= FAR {
            return FAR;
        }
        self.errands.sort_unstable();
        let steps = self.longest_walk.max(self.crossings.count(&self.errands, self.goal));
        (self.actions + self.takes_and_drops(cells) + steps).min(FAR)
    }

    fn reset(&mut self, player: RoomId, goal: Option<RoomId>) {
        self.crossings.reset(player);
        self.must_unlock.fill(false);
        self.must_fire.fill(false);
        self.errands.clear();
        (self.actions, self.longest_walk, self.goal) = (0, 0, goal);
    }

    /// Alternatives are left out, since no one of them is sure to be needed.
    fn require_all(&mut self, condition: &Condition, site: Option<RoomId>) {
        self.subgoals.extend(condition.all.iter().map(|&literal| Subgoal { literal, site }));
    }

    fn require_presence(&mut self, site: Option<RoomId>) {
        self.subgoals.extend(site.map(|room| Subgoal { literal: (Test::At(room), true), site: None }));
    }

    /// Notes what a subgoal is sure to take. Ignoring one only weakens the bound.
    fn chain_back(&mut self, cells: &[Value], Subgoal { literal: (test, wanted), site }: Subgoal) {
        match (test, wanted) {
            (Test::At(room), true) => self.walk(cells, room, room),
            (Test::Holding(item) | Test::In(item, Place::Worn), true) => self.bring(cells, item, site),
            _ if self.analysis.model.test(cells, test) == wanted => {}
            (Test::AtLeast(cell, level), _) if self.is_done_by_hand(cell, level, wanted) => {}
            (Test::AtLeast(cell, _), _) => self.achieve(cells, cell, wanted),
            (Test::In(item, Place::Nowhere), _) => self.achieve(cells, item.cell(), !wanted),
            (Test::In(item, Place::Room(room)), true) if self.must_be_carried(item) => {
                self.bring(cells, item, Some(room))
            }
            (Test::In(item, Place::Within(holder)), true) if self.must_be_carried(item) => {
                self.bring(cells, item, self.fixed_room(cells, holder));
            }
            _ => {}
        }
    }

    /// Shutting and locking, and opening a container, are built-in moves that are not among the achievers.
    fn is_done_by_hand(&self, cell: Cell, level: Value, raise: bool) -> bool {
        self.analysis.lids[cell]
            .is_some_and(|owner| raise || level < LOCKED && self.analysis.model.objects[owner].closable)
    }

    /// Whether only the player's hands can bring the item anywhere.
    fn must_be_carried(&self, item: ObjectId) -> bool {
        self.analysis.model.objects[item].portable && !self.analysis.traits[item].placed
    }

    /// The room of something that will never be in another.
    fn fixed_room(&self, cells: &[Value], id: ObjectId) -> Option<RoomId> {
        let (object, traits) = (&self.analysis.model.objects[id], &self.analysis.traits[id]);
        let stays =
            !object.is_door() && !object.portable && !traits.placed && !traits.patrols && object.also_in.is_empty();
        if let (true, Place::Room(room)) = (stays, cells.place(id)) { Some(room) } else { None }
    }

    /// A cell must change. If only one action can change it, that action is a landmark.
    fn achieve(&mut self, cells: &[Value], cell: Cell, raise: bool) {
        let achievers = if raise { &self.achievers[cell].raise } else { &self.achievers[cell].lower };
        match achievers[..] {
            [] => self.longest_walk = FAR,
            [Action::Unlock(lock)] if !self.must_unlock[lock] => self.require_unlocking(cells, lock),
            [Action::Fire(rule)] if !self.must_fire[rule] => self.require_firing(cells, rule),
            _ => {}
        }
    }

    fn require_unlocking(&mut self, cells: &[Value], lock: ObjectId) {
        self.must_unlock[lock] = true;
        self.actions += 1;
        let site = self.lock_site(cells, lock);
        self.require_presence(site);
        let key = self.analysis.model.objects[lock].key;
        self.subgoals.extend(key.map(|key| Subgoal { literal: (Test::Holding(key), true), site }));
    }

    fn require_firing(&mut self, cells: &[Value], id: RuleId) {
        let model = self.analysis.model;
        let rule = &model.rules[id];
        self.must_fire[id] = true;
        // A rule that runs around a move takes none of its own, and one that moves the player is counted as a step.
        let is_a_step = rule.effects().any(|effect| matches!(effect, Effect::Go(_) | Effect::Exchange(..)));
        self.actions += u32::from(model.answers_in_place(id) && !is_a_step);

        let only_move = if let [trigger] = rule.triggers[..] { trigger.exact() } else { None };
        let beside_a_noun = || {
            model.nouns(only_move.filter(|_| model.answers_in_place(id))?).find_map(|noun| self.fixed_room(cells, noun))
        };
        let site = rule.when.room().or_else(beside_a_noun);
        self.require_presence(site);
        self.require_all(&rule.when, site);
    }

    /// The one room from which a lock can first be opened.
    fn lock_site(&self, cells: &[Value], lock: ObjectId) -> Option<RoomId> {
        let bars_the_way = |near: RoomId, far: RoomId| {
            self.crossings.to_cross(near, far).is_some_and(|needs| needs.contains(&unlocked(lock.cell())))
        };
        match self.door_sites[lock][..] {
            [] => self.fixed_room(cells, lock),
            [room] => Some(room),
            [a, b] if bars_the_way(a, b) => Some(a),
            [a, b] if bars_the_way(b, a) => Some(b),
            _ => None,
        }
    }

    /// The player must come to `first`, then to `second`, and then to the goal.
    fn walk(&mut self, cells: &[Value], first: RoomId, second: RoomId) {
        let tree = &self.crossings.tree;
        let to_goal = self.goal.map_or(0, |goal| tree.distance(second, goal));
        let steps = tree.distance(cells.room(), first) + tree.distance(first, second) + to_goal;
        self.longest_walk = self.longest_walk.max(steps);
        for room in [first, second] {
            let Some(component) = self.crossings.tree.component[room] else {
                self.longest_walk = FAR;
                return;
            };
            self.crossings.visit(component, |literal| self.subgoals.push(Subgoal { literal, site: None }));
        }
    }

    /// The item must be held, and at `site` if that is known.
    fn bring(&mut self, cells: &[Value], item: ObjectId, site: Option<RoomId>) {
        let model = self.analysis.model;
        let source = match cells.place(item) {
            Place::Nowhere => return self.achieve(cells, item.cell(), true),
            Place::Within(holder) if model.objects[holder].is_creature() => {
                return self.achieve(cells, item.cell(), true);
            }
            _ if !self.must_be_carried(item) => return,
            Place::Room(room) => Some(room),
            Place::Within(holder) => {
                let lid = model.objects[holder].lid;
                self.subgoals.extend(lid.map(|lid| Subgoal { literal: unlocked(lid), site: None }));
                self.fixed_room(cells, holder)
            }
            Place::Held | Place::Worn => Some(cells.room()),
        };
        let site = site.filter(|_| self.holders_stay);
        if let Some(source) = source {
            self.walk(cells, source, site.unwrap_or(source));
        }
        self.errands.push(Errand { item, source, site });
    }

    /// The takes that the errands need, and the drops that make room for them. The errands are sorted.
    fn takes_and_drops(&self, cells: &[Value]) -> u32 {
        let model = self.analysis.model;
        let to_take =
            self.errands.iter().map(|errand| errand.item).dedup().filter(|&item| !cells.place(item).is_on_player());
        let held = model.items().filter(|&item| cells.place(item) == Place::Held);
        // Anything else may leave the hands by a rule, or by being put on.
        let leaves_only_by_a_drop =
            |&item: &ObjectId| !self.analysis.traits[item].moved && !model.objects[item].wearable;
        let through_hands = to_take.clone().chain(held).filter(leaves_only_by_a_drop).count();
        let drops = through_hands.saturating_sub(model.carry_limit.unwrap_or(usize::MAX));
        (to_take.count() + drops) as u32
    }
}
