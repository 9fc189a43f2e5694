//! Counts how often the bridges of the map must be crossed.
//!
//! The bridge tree is rooted at the player, so each other component has one bridge on the player's side. That bridge is
//! crossed outwards at least once if anything beyond it must be visited, and once for each handful that must be carried
//! over it. Crossings outwards and back alternate, which gives the least total.

use crate::engine::check::bridge_tree::{BridgeTree, Component};
use crate::model::ids::{List, ObjectId, RoomId};
use crate::model::logic::Literal;

/// An object that must be held, with the rooms where it is and where it is needed, if they are known.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Errand {
    pub item: ObjectId,
    pub source: Option<RoomId>,
    pub site: Option<RoomId>,
}

/// The objects to be carried one way over a bridge.
#[derive(Clone, Copy, Default)]
struct Load {
    objects: u32,
    last: Option<ObjectId>,
}

impl Load {
    /// An object's errands come one after another, so remembering the last is enough to count it once.
    fn add(&mut self, item: ObjectId) {
        self.objects += u32::from(self.last.replace(item) != Some(item));
    }
}

/// What must cross the bridge on the player's side of a component.
#[derive(Clone, Copy, Default)]
struct Traffic {
    is_visited: bool,
    /// The game ends beyond it.
    holds_goal: bool,
    outward: Load,
    inward: Load,
    /// The number of the last errand whose source is beyond it.
    errand: usize,
}

pub(super) struct Crossings {
    pub tree: BridgeTree,
    /// How many objects can cross a bridge at once.
    handful: u32,
    /// For each component, the next on the way to the player.
    toward: List<Component, Component>,
    traffic: List<Component, Traffic>,
    /// The player's own component first.
    visited: Vec<Component>,
}

impl Crossings {
    pub fn new(tree: BridgeTree, handful: u32) -> Self {
        let (toward, traffic) = (tree.parent.clone(), tree.parent.map(|_, _| Traffic::default()));
        Self { tree, handful, toward, traffic, visited: Vec::new() }
    }

    /// Forgets all traffic, and roots the tree at the player's room.
    pub fn reset(&mut self, player: RoomId) {
        self.visited.drain(..).for_each(|component| self.traffic[component] = Traffic::default());
        self.toward.copy_from(&self.tree.parent);
        let Some(own) = self.tree.component[player] else { return };
        // Only the links between the player and the old root turn round.
        let (mut nearer, mut component) = (own, own);
        loop {
            self.toward[component] = nearer;
            if self.tree.parent[component] == component {
                break;
            }
            (nearer, component) = (component, self.tree.parent[component]);
        }
        self.traffic[own].is_visited = true;
        self.visited.push(own);
    }

    /// Notes that the player must come to a component, and gives `need` what the bridges newly on the way require.
    pub fn visit(&mut self, mut component: Component, mut need: impl FnMut(Literal)) {
        while !std::mem::replace(&mut self.traffic[component].is_visited, true) {
            self.visited.push(component);
            self.to_enter(component).iter().copied().for_each(&mut need);
            component = self.toward[component];
        }
    }

    /// What must hold to go from `near` to `far`, if a bridge joins them and the player is on the near side.
    pub fn to_cross(&self, near: RoomId, far: RoomId) -> Option<&[Literal]> {
        let (near, far) = (self.tree.component[near]?, self.tree.component[far]?);
        (far != near && self.toward[far] == near).then(|| self.to_enter(far))
    }

    /// What must hold to enter a component from the player's side.
    fn to_enter(&self, component: Component) -> &[Literal] {
        let nearer = self.toward[component];
        if self.tree.parent[component] == nearer {
            &self.tree.preconditions[component].from_parent
        } else {
            &self.tree.preconditions[nearer].to_parent
        }
    }

    /// The fewest crossings of all bridges together. The errands are sorted, and their rooms have been visited.
    pub fn count(&mut self, errands: &[Errand], goal: Option<RoomId>) -> u32 {
        let (toward, traffic, components) = (&self.toward, &mut self.traffic, &self.tree.component);
        let component_of = |room: Option<RoomId>| room.and_then(|room| components[room]);
        let way_to_player =
            |from: Component| std::iter::successors(Some(from), |&it| Some(toward[it]).filter(|&next| next != it));
        for (number, &Errand { item, source, site }) in (1..).zip(errands) {
            let (Some(source), Some(site)) = (component_of(source), component_of(site)) else { continue };
            // The item goes inwards as far as the lowest common ancestor of its source and site, and then outwards.
            way_to_player(source).for_each(|component| traffic[component].errand = number);
            let fork = way_to_player(site).find(|&component| traffic[component].errand == number);
            let is_before_fork = |&component: &Component| Some(component) != fork;
            way_to_player(site).take_while(is_before_fork).for_each(|component| traffic[component].outward.add(item));
            way_to_player(source).take_while(is_before_fork).for_each(|component| traffic[component].inward.add(item));
        }
        for component in component_of(goal).into_iter().flat_map(way_to_player) {
            traffic[component].holds_goal = true;
        }
        self.visited.iter().skip(1).map(|&component| self.of_bridge(component, goal.is_some())).sum()
    }

    fn of_bridge(&self, component: Component, is_goal_known: bool) -> u32 {
        let Traffic { outward, inward, holds_goal, .. } = self.traffic[component];
        let trips_out = outward.objects.div_ceil(self.handful).max(1);
        let trips_back = inward.objects.div_ceil(self.handful);
        let ending_beyond = 2 * trips_out.max(trips_back + 1) - 1;
        let ending_this_side = 2 * trips_out.max(trips_back);
        match (is_goal_known, holds_goal) {
            (true, true) => ending_beyond,
            (true, false) => ending_this_side,
            (false, _) => ending_beyond.min(ending_this_side),
        }
    }
}
