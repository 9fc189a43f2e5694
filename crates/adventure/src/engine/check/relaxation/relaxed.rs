//! The relaxation of one world, explored from one state after another.
//!
//! What it does not reach cannot happen, so a state from which it reaches no win is dead. Where it does reach one, the
//! length of its plan estimates the moves that are left, and the actions of that plan are the *helpful* ones.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::limits::{Meter, Search};
use crate::engine::check::relaxation::actions::{Actions, BuiltIn};
use crate::engine::check::relaxation::builder::{Builder, Fact, Nearness};
use crate::engine::check::relaxation::graph::{Graph, Node};
use crate::engine::check::relaxation::sites::signals;
use crate::model::ids::{Cell, EndingId, List, ObjectId, RoomId, RuleId};
use crate::model::logic::{Cells, Place, Value};
use crate::model::moves::Move;
use crate::model::parts::Kind;
use crate::model::world::Model;
use fixedbitset::FixedBitSet;
use itertools::chain;

/// What a relaxation will be asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::engine::check) enum Scope {
    /// Only winning, which is quicker.
    Win,
    Everything,
    /// Any [`Aim`], with estimates that are sharper, but that may take a state for dead which is not.
    Guidance,
}

/// What a search can set out to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::engine::check) enum Aim {
    Win,
    Enter(RoomId),
    Hold(ObjectId),
}

impl Aim {
    pub fn is_met(self, model: &Model, cells: &[Value]) -> bool {
        match self {
            Self::Win => model.is_won(cells),
            Self::Enter(room) => cells.room() == room,
            Self::Hold(item) => cells.place(item) == Place::Held,
        }
    }
}

/// For one sense of nearness, the node that makes near whatever is in each place.
#[derive(Clone)]
struct Gates {
    nearness: Nearness,
    rooms: List<RoomId, Node>,
    holders: List<ObjectId, Node>,
}

#[derive(Clone)]
pub(in crate::engine::check) struct Relaxation<'m> {
    model: &'m Model,
    graph: Graph,
    actions: Actions,
    /// The facts that are explored.
    facts: Vec<(Fact, Node)>,
    gates: [Gates; 4],
    rooms: List<RoomId, Node>,
    in_reach: List<ObjectId, Node>,
    held: List<ObjectId, Node>,
    endings: List<EndingId, Node>,
    /// Empty unless the scope is everything.
    awards: Vec<Node>,
    win: Node,
    rearrange: Node,
    scope: Scope,
}

impl Gates {
    fn new(builder: &mut Builder<'_>, nearness: Nearness) -> Self {
        let model = builder.model;
        let rooms = model.rooms.map(|room, _| builder.gate(nearness, Place::Room(room)));
        let holders = model.objects.map(|id, object| match object.kind {
            Kind::Plain | Kind::Door => Node::FALSE,
            _ => builder.gate(nearness, Place::Within(id)),
        });
        Self { nearness, rooms, holders }
    }

    fn of(&self, place: Place) -> Node {
        match place {
            Place::Room(room) => self.rooms[room],
            Place::Within(holder) => self.holders[holder],
            _ if place.is_on_player() && self.nearness != Nearness::Beside => Node::TRUE,
            _ => Node::FALSE,
        }
    }
}

impl<'m> Relaxation<'m> {
    /// It can then be explored from any state that follows `start`.
    pub fn new(analysis: &'m Analysis<'m>, start: &[Value], scope: Scope, meter: &mut Meter) -> Search<Self> {
        let model = analysis.model;
        let mut builder =
            Builder::new(analysis, start, if scope == Scope::Guidance { signals(model) } else { Vec::new() });
        let actions = builder.actions(meter)?;
        let senses = [Nearness::Beside, Nearness::Here, Nearness::Uncovered, Nearness::InReach];
        let gates = senses.map(|nearness| Gates::new(&mut builder, nearness));
        let rooms = model.rooms.map(|room, _| builder.at(room));
        let in_reach = model.objects.map(|object, _| builder.fact(Fact::Near(Nearness::InReach, object)));
        let held = model.items().map(|item| builder.fact(Fact::In(item, Place::Held))).collect();
        let endings = model.endings.map(|_, ending| builder.located(&ending.when));
        let asked = model.awards.iter().filter(|_| scope == Scope::Everything);
        let awards = asked.map(|award| builder.located(&award.when)).collect();
        let wins = model.endings.entries().filter(|(_, ending)| ending.win).map(|(id, _)| endings[id]);
        let win = builder.draft.any(wins.collect());
        builder.link_facts(meter)?;

        let (facts, rearrange, graph) =
            (builder.facts.into_iter().collect(), builder.rearrange, builder.draft.finish());
        let mut relaxation =
            Self { model, graph, actions, facts, gates, rooms, in_reach, held, endings, awards, win, rearrange, scope };
        match scope {
            Scope::Win => relaxation.keep_relevant(vec![win]),
            Scope::Guidance => {
                relaxation.keep_relevant(chain!([&win], &*relaxation.rooms, &*relaxation.held).copied().collect())
            }
            Scope::Everything => {}
        }
        Ok(relaxation)
    }

    /// Keeps what can help towards some goals. An object can be anywhere, so one that must be near makes every gate relevant.
    fn keep_relevant(&mut self, goals: Vec<Node>) {
        let mut relevant = FixedBitSet::new();
        self.graph.ancestors(goals, &mut relevant);
        for _ in 0..self.gates.len() {
            for gates in &self.gates {
                let is_needed = |&(fact, node): &(Fact, Node)| {
                    matches!(fact, Fact::Near(sense, _) if sense == gates.nearness) && relevant.contains(node.index())
                };
                if self.facts.iter().any(is_needed) {
                    let all = chain(gates.rooms.iter(), gates.holders.iter()).copied();
                    self.graph.ancestors(all.collect(), &mut relevant);
                }
            }
        }
        self.graph.keep_only(&relevant);
        self.facts.retain(|(_, node)| relevant.contains(node.index()));
    }

    /// Takes for granted all that holds in a state.
    fn assume(&mut self, cells: &[Value]) {
        let carried = self.model.count_at(cells, Place::Held);
        for &(fact, node) in &self.facts {
            let holds = match fact {
                Fact::At(cell, room) => cells.at(cell) == room.0,
                Fact::NotAt(room) => cells.room() != room,
                Fact::In(item, place) => cells.at(item.cell()) == place.value(),
                Fact::NotIn(item, place) => cells.at(item.cell()) != place.value(),
                Fact::NotHolding(item) => !cells.place(item).is_on_player(),
                Fact::Level(cell, level, is_at_least) => (cells.at(cell) >= level) == is_at_least,
                Fact::Carrying(count, is_at_least) => (carried >= count.into()) == is_at_least,
                Fact::Earned(cell) => cells.at(cell) != 0,
                Fact::Signalled(cell, room) => cells.at(cell) != 0 && cells.room() == room,
                Fact::Near(nearness, item) if !self.model.objects[item].is_door() => {
                    self.graph.link(self.gates[nearness as usize].of(cells.place(item)), node);
                    false
                }
                Fact::Near(..) | Fact::Shining | Fact::Seeing(_) => false,
            };
            if holds {
                self.graph.assume(node);
            }
        }
    }

    /// Explores from all that holds in any of the states, with one cell perhaps kept as it is. Says whether a win is
    /// reached.
    pub fn explore_from(&mut self, states: &[&[Value]], frozen: Option<Cell>, meter: &mut Meter) -> Search<bool> {
        meter.spend(1 + self.graph.size() as u64 / 48)?;
        self.graph.reset();
        states.iter().for_each(|cells| self.assume(cells));
        if let Some(frozen) = frozen {
            let levels = self.facts.iter().filter(|(fact, _)| matches!(*fact, Fact::Level(cell, ..) if cell == frozen));
            levels.for_each(|&(_, node)| self.graph.forbid(node));
        }
        self.graph.explore(if self.scope == Scope::Everything { Node::FALSE } else { self.win });
        Ok(self.graph.is_reached(self.win))
    }

    pub fn allows_a_win(&mut self, cells: &[Value], meter: &mut Meter) -> Search<bool> {
        self.explore_from(&[cells], None, meter)
    }

    /// The length of a relaxed plan for an aim, or `None` if that or the win is out of reach.
    pub fn estimate(&mut self, cells: &[Value], aim: Aim, meter: &mut Meter) -> Search<Option<u32>> {
        let goal = match aim {
            Aim::Win => self.win,
            Aim::Enter(room) => self.rooms[room],
            Aim::Hold(item) => self.held[item],
        };
        if !self.allows_a_win(cells, meter)? {
            return Ok(None);
        }
        self.graph.explore(goal);
        Ok(self.graph.is_reached(goal).then(|| self.graph.extract_plan(goal)))
    }

    /// Whether a built-in move is in the last relaxed plan.
    pub fn plan_makes(&self, action: Move, room: RoomId) -> bool {
        self.actions.built_in.get(&BuiltIn::of(action, room)).is_some_and(|&node| self.graph.is_in_plan(node))
    }

    pub fn plan_fires(&self, rule: RuleId) -> bool {
        self.actions.rules[rule].iter().any(|&node| self.graph.is_in_plan(node))
    }

    /// Whether the last relaxed plan needs more or fewer objects in hand.
    pub fn plan_rearranges(&self) -> bool {
        self.graph.is_in_plan(self.rearrange)
    }

    // What the last exploration reached, if the scope is everything.

    pub fn enters(&self, room: RoomId) -> bool {
        self.graph.is_reached(self.rooms[room])
    }

    pub fn gets_at(&self, object: ObjectId) -> bool {
        self.graph.is_reached(self.in_reach[object])
    }

    pub fn sees_in(&self, room: RoomId) -> bool {
        self.graph.is_reached(self.gates[Nearness::InReach as usize].rooms[room])
    }

    pub fn fires(&self, rule: RuleId) -> bool {
        self.actions.rules[rule].iter().any(|&node| self.graph.is_reached(node))
    }

    pub fn ends_with(&self, ending: EndingId) -> bool {
        self.graph.is_reached(self.endings[ending])
    }

    /// Awards count in the order of the world's.
    pub fn earns(&self, award: usize) -> bool {
        self.graph.is_reached(self.awards[award])
    }
}
