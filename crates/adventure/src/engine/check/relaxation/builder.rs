//! What the translation of a world has made so far, and the translation of conditions.
//!
//! Every node stands for something that is *necessary* for what it names, so whatever can really happen is reached.
//! A *site* is the room that the player is known to be in, which makes a test more exact.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::relaxation::graph::{Draft, Node};
use crate::engine::check::relaxation::sites::Sites;
use crate::model::ids::{Cell, List, ObjectId, RoomId};
use crate::model::logic::{CLOSED, Condition, Literal, PLAYER, Place, Test, Value};
use crate::model::parts::Kind;
use crate::model::world::Model;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// A sense in which an object can be near the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Nearness {
    /// Directly in the player's room.
    Beside,
    /// In the room or on the player, at any depth.
    Here,
    /// Here, and not shut away.
    Uncovered,
    /// Uncovered, and not in the dark.
    InReach,
}

/// Something that holds in some states, and that actions bring about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    /// The player, or a bookmark, is in a room.
    At(Cell, RoomId),
    NotAt(RoomId),
    In(ObjectId, Place),
    NotIn(ObjectId, Place),
    NotHolding(ObjectId),
    Near(Nearness, ObjectId),
    /// A cell is at least a level, or is below it.
    Level(Cell, Value, bool),
    /// At least so many objects are in hand, or fewer.
    Carrying(Value, bool),
    /// Some light shines near the player.
    Shining,
    /// The player is in a room, and can see.
    Seeing(RoomId),
    /// A signal is given in a room.
    Signalled(Cell, RoomId),
    /// The award with this cell has been given.
    Earned(Cell),
}

/// Where an action takes an object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    Place(Place),
    /// The player's room, whichever that is.
    Floor,
    /// Any holder in reach.
    Holder,
    /// The place of another object.
    With(ObjectId),
}

/// What an action does to a cell that is not an object's place.
#[derive(Clone, Copy)]
pub(super) enum Change {
    To(Value),
    Up,
    Down,
    /// To the value of another cell.
    From(Cell),
}

pub(super) struct Builder<'a> {
    pub analysis: &'a Analysis<'a>,
    pub model: &'a Model,
    pub draft: Draft,
    /// The facts that have been asked for, in that order.
    pub facts: IndexMap<Fact, Node, FxBuildHasher>,
    /// The actions that move each object, and those that change each other cell.
    pub relocations: List<ObjectId, Vec<(Node, Destination)>>,
    pub changes: List<Cell, Vec<(Node, Change)>>,
    /// The actions that take an exit from each room.
    pub departures: List<RoomId, Vec<Node>>,
    /// An action that stands for any that fills or frees a hand.
    pub rearrange: Node,
    pub sites: Sites<'a>,
    /// Whether any object can be within another.
    nests: bool,
    /// Whether the player can put anything into another.
    pub has_holders: bool,
}

impl<'a> Builder<'a> {
    pub fn new(analysis: &'a Analysis<'a>, start: &[Value], signals: Vec<Cell>) -> Self {
        let (model, mut draft) = (analysis.model, Draft::new());
        Self {
            analysis,
            model,
            rearrange: draft.action(Node::TRUE),
            draft,
            facts: IndexMap::default(),
            relocations: model.objects.map(|_, _| Vec::new()),
            changes: model.variables.map(|_, _| Vec::new()),
            departures: model.rooms.map(|_, _| Vec::new()),
            sites: Sites::new(model, start, signals),
            has_holders: model.objects.iter().any(|object| object.is_holder()),
            nests: model.items().any(|item| model.objects[item].kind != Kind::Plain),
        }
    }

    /// A fact's node. What brings it about is linked later, once all actions are known.
    pub fn fact(&mut self, fact: Fact) -> Node {
        *self.facts.entry(fact).or_insert_with(|| self.draft.open())
    }

    pub fn at(&mut self, room: RoomId) -> Node {
        self.fact(Fact::At(PLAYER, room))
    }

    /// The node for a condition that holds, at any of the sites that it implies.
    pub fn located(&mut self, condition: &Condition) -> Node {
        let Some(rooms) = self.sites.of(condition, std::iter::empty()) else {
            return self.condition(condition, true, None);
        };
        let at_site = |room| {
            let needs = vec![self.condition(condition, true, Some(room)), self.at(room)];
            self.draft.all(needs)
        };
        let anywhere = rooms.into_iter().map(at_site).collect();
        self.draft.any(anywhere)
    }

    /// The node for a condition that holds, or that fails.
    pub fn condition(&mut self, condition: &Condition, holds: bool, site: Option<RoomId>) -> Node {
        let mut parts: Vec<Node> =
            condition.all.iter().map(|&(test, wanted)| self.literal((test, wanted == holds), site)).collect();
        for group in &condition.any {
            let options = group.iter().map(|option| self.condition(option, holds, site)).collect();
            parts.push(if holds { self.draft.any(options) } else { self.draft.all(options) });
        }
        if holds { self.draft.all(parts) } else { self.draft.any(parts) }
    }

    pub fn literal(&mut self, (test, wanted): Literal, site: Option<RoomId>) -> Node {
        let is_in_one_room = |object: ObjectId| self.model.objects[object].also_in.is_empty();
        match (test, wanted, site) {
            (Test::At(room), _, Some(site)) => {
                if (room == site) == wanted {
                    Node::TRUE
                } else {
                    Node::FALSE
                }
            }
            (Test::At(room), true, None) => self.at(room),
            (Test::At(room), false, None) => self.fact(Fact::NotAt(room)),
            (Test::Holding(object), true, _) => self.holding(object),
            (Test::Holding(object), false, _) => self.fact(Fact::NotHolding(object)),
            (Test::In(object, place), true, _) => self.fact(Fact::In(object, place)),
            (Test::In(object, place), false, _) => self.fact(Fact::NotIn(object, place)),
            (Test::Beside(object), _, Some(room)) if is_in_one_room(object) => {
                self.literal((Test::In(object, Place::Room(room)), wanted), site)
            }
            (Test::Here(object), _, Some(_)) if !(wanted && self.nests) => {
                let ways = [Test::Holding(object), Test::Beside(object)].map(|test| self.literal((test, wanted), site));
                if wanted { self.draft.any(ways.into()) } else { self.draft.all(ways.into()) }
            }
            (Test::Beside(object), true, _) => self.fact(Fact::Near(Nearness::Beside, object)),
            (Test::Here(object), true, _) => self.fact(Fact::Near(Nearness::Here, object)),
            (Test::Beside(_), false, _) => Node::TRUE,
            (Test::Here(object), false, _) => self.fact(Fact::NotHolding(object)),
            (Test::AtLeast(flag, 1), true, Some(room)) if self.sites.signals.contains(&flag) => {
                self.fact(Fact::Signalled(flag, room))
            }
            (Test::AtLeast(cell, level), ..) => self.fact(Fact::Level(cell, level, wanted)),
            (Test::Carrying(count), ..) => self.fact(Fact::Carrying(count, wanted)),
            (Test::Score(points), true, _) => self.score(1, points),
            (Test::Score(points), false, _) => self.score(-1, 1 - points),
            (Test::Dark, true, Some(room)) => match &self.model.rooms[room].dark {
                Some(dark) => self.condition(dark, true, site),
                None => Node::FALSE,
            },
            (Test::Dark, false, Some(room)) => self.fact(Fact::Seeing(room)),
            (Test::Dark, _, None) => Node::TRUE,
        }
    }

    pub fn holding(&mut self, object: ObjectId) -> Node {
        let held = self.fact(Fact::In(object, Place::Held));
        let worn = self.model.objects[object].wearable.then(|| self.fact(Fact::In(object, Place::Worn)));
        self.draft.any([held].into_iter().chain(worn).collect())
    }

    /// The node for a score that, times `sign`, is at least `target`. An award that counts against that is taken to be
    /// given, and its points come back for as long as it has not been.
    fn score(&mut self, sign: i32, target: i32) -> Node {
        let (mut need, mut inputs) = (target, Vec::new());
        for award in &self.model.awards {
            let helps = sign * award.points > 0;
            let fact = if helps { Fact::Earned(award.earned) } else { Fact::Level(award.earned, 1, false) };
            need += if helps { 0 } else { award.points.abs() };
            inputs.push((self.fact(fact), award.points.abs()));
        }
        if need > 0 { self.draft.threshold(need, inputs.into_iter()) } else { Node::TRUE }
    }

    /// The node that makes whatever is in a place near.
    pub fn gate(&mut self, nearness: Nearness, place: Place) -> Node {
        match (nearness, place) {
            (Nearness::InReach, Place::Room(room)) if self.model.rooms[room].dark.is_some() => {
                self.fact(Fact::Seeing(room))
            }
            (_, Place::Room(room)) => self.at(room),
            (Nearness::Beside, _) | (_, Place::Nowhere) => Node::FALSE,
            (_, Place::Held | Place::Worn) => Node::TRUE,
            (Nearness::Here, Place::Within(holder)) => self.fact(Fact::Near(nearness, holder)),
            (_, Place::Within(holder)) if self.model.objects[holder].is_holder() => {
                let near = self.fact(Fact::Near(nearness, holder));
                let open = self.model.objects[holder].lid.map(|lid| self.fact(Fact::Level(lid, CLOSED, false)));
                self.draft.all([near].into_iter().chain(open).collect())
            }
            (_, Place::Within(_)) => Node::FALSE,
        }
    }
}
