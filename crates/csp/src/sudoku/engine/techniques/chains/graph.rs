//! The links from which chains are made.
//!
//! A *node* says that a digit is in one of some cells. A *link* is a set of nodes of which at most one is false: the
//! two candidates of a cell, the two parts of a digit's places in a house, or the digits of an almost locked set. Two
//! nodes are *rivals* if at most one is true.

use super::super::finder::{Finder, Subset, cell_subsets};
use crate::sudoku::model::cell::Digit;
use crate::sudoku::model::house::House;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::sets::{Cells, Digits};
use rustc_hash::FxHashMap;
use search_support::StopReason;
use std::ops::Range;

/// Room that a graph with almost locked sets nearly always fills.
const USUAL_PORTS: usize = 1024;
const USUAL_NODES: usize = 512;

/// A node's vertex, its entry among the ids and the search's notes on it, in tables that are growing.
const BYTES_PER_NODE: usize = 1024;

/// Which links a graph has.
#[derive(Clone, Copy)]
pub struct Kinds {
    /// Cells with two candidates.
    pub cells: bool,
    /// Houses with two places for a digit.
    pub houses: bool,
    /// Houses in which a digit's places fall into two groups.
    pub groups: bool,
    /// Almost locked sets.
    pub sets: bool,
    /// Whether two digits of one cell count as rivals.
    pub across_digits: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub digit: Digit,
    pub cells: Cells,
}

/// Why a link holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Cell,
    House(House),
    Set,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(u32);

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PortId(u32);

pub struct Link {
    pub source: Source,
    pub cells: Cells,
    ports: Range<usize>,
}

/// A node as a member of one link.
pub struct Port {
    pub node: NodeId,
    link: usize,
    /// The same node in an earlier link.
    previous: Option<PortId>,
    /// The candidates that are false if the node is, since the link's other nodes are then true.
    pub excluded: Marks,
}

/// What the graph knows of a node.
struct Vertex {
    node: Node,
    /// The head of the list of its ports.
    last_port: Option<PortId>,
    rivals: Range<usize>,
    excluded: Marks,
}

#[derive(Default)]
pub struct Graph {
    vertices: Vec<Vertex>,
    rivals: Vec<NodeId>,
    links: Vec<Link>,
    ports: Vec<Port>,
    ids: FxHashMap<Node, NodeId>,
}

impl Graph {
    pub fn new(finder: &mut Finder, kinds: Kinds) -> Result<Self, StopReason> {
        let (mut graph, by_cell) = (Self::default(), finder.digits());
        if kinds.sets {
            finder.check_memory(USUAL_PORTS * size_of::<Port>() + USUAL_NODES * BYTES_PER_NODE / 3)?;
            graph.ports.reserve(USUAL_PORTS);
            graph.vertices.reserve(USUAL_NODES);
            graph.ids.reserve(USUAL_NODES);
        }
        if kinds.cells {
            graph.add_cell_links(finder.candidates.open, &by_cell);
        }
        for house in House::all() {
            if kinds.houses {
                graph.add_house_links(house, &finder.marks, kinds);
            }
            finder.check_memory(graph.bytes())?;
            if kinds.sets {
                graph.add_set_links(house, finder, &by_cell, kinds)?;
            }
        }
        finder.hold(graph.bytes())?;
        graph.find_rivals(finder, kinds)?;
        finder.hold(graph.rivals.capacity() * size_of::<NodeId>())?;
        graph.find_port_exclusions();
        Ok(graph)
    }

    fn add_cell_links(&mut self, open: Cells, by_cell: &[Digits; 81]) {
        for cell in open.iter().filter(|cell| by_cell[cell.index()].len() == 2) {
            let (cells, digits) = (Cells::from(cell), by_cell[cell.index()]);
            self.add(Source::Cell, cells, digits.iter().map(|digit| Node { digit, cells }));
        }
    }

    fn add_house_links(&mut self, house: House, marks: &Marks, kinds: Kinds) {
        for digit in Digit::all() {
            let places = marks[digit] & house.cells();
            for parts in splits(house, places, kinds.groups) {
                if places.len() > 2 || is_home(house, places) {
                    self.add(Source::House(house), places, parts.into_iter().map(|cells| Node { digit, cells }));
                }
            }
        }
    }

    /// An almost locked set is n cells of a house with n + 1 candidates, so it lacks only one of them.
    fn add_set_links(
        &mut self,
        house: House,
        finder: &Finder,
        by_cell: &[Digits; 81],
        kinds: Kinds,
    ) -> Result<(), StopReason> {
        let marks = &finder.marks;
        // Most digits of a large set exclude nothing, and so are of no use to a chain.
        let is_of_use = |node: &Node| {
            node.cells.common_peers().meets(marks[node.digit]) || (kinds.across_digits && node.cells.sole().is_some())
        };
        let mut useful: Vec<Node> = Vec::new();
        for Subset { cells, digits } in cell_subsets(house.cells() & finder.candidates.open, by_cell) {
            if digits.len() == cells.len() + 1 && cells.len() > 1 && is_home(house, cells) {
                useful.clear();
                useful.extend(digits.iter().map(|digit| Node { digit, cells: cells & marks[digit] }).filter(is_of_use));
                if useful.len() > 1 {
                    self.add(Source::Set, cells, useful.iter().copied());
                    finder.check_memory(self.bytes())?;
                }
            }
        }
        Ok(())
    }

    /// The memory of all but the rivals. A vector holds up to three times its length while it grows.
    fn bytes(&self) -> usize {
        let links = self.ports.len() * size_of::<Port>() + self.links.len() * size_of::<Link>();
        3 * links + self.vertices.len() * BYTES_PER_NODE
    }

    fn add(&mut self, source: Source, cells: Cells, nodes: impl Iterator<Item = Node>) {
        let start = self.ports.len();
        for node in nodes {
            let id = *self.ids.entry(node).or_insert_with(|| {
                self.vertices.push(Vertex { node, last_port: None, rivals: 0..0, excluded: Marks::NONE });
                NodeId(self.vertices.len() as u32 - 1)
            });
            let previous = self.vertices[id.index()].last_port.replace(PortId(self.ports.len() as u32));
            self.ports.push(Port { node: id, link: self.links.len(), previous, excluded: Marks::NONE });
        }
        self.links.push(Link { source, cells, ports: start..self.ports.len() });
    }

    /// Works out what each node excludes, and which nodes are rivals.
    fn find_rivals(&mut self, finder: &mut Finder, kinds: Kinds) -> Result<(), StopReason> {
        let mut by_digit: [Vec<(NodeId, Cells)>; 9] = Default::default();
        for (id, Vertex { node, .. }) in self.vertices.iter().enumerate() {
            by_digit[node.digit.index()].push((NodeId(id as u32), node.cells));
        }
        for vertex in &mut self.vertices {
            let Node { digit, cells } = vertex.node;
            let mut excluded = Marks::of(digit, cells.common_peers());
            let seen = by_digit[digit.index()].iter().filter(|(_, other)| other.is_within(excluded[digit]));
            let start = self.rivals.len();
            self.rivals.extend(seen.map(|&(id, _)| id));
            if kinds.across_digits && cells.len() == 1 {
                let others = finder.marks.digits(cells) & digit.others();
                excluded |= Marks::of(others, cells);
                self.rivals.extend(others.iter().filter_map(|digit| self.ids.get(&Node { digit, cells })));
            }
            (vertex.rivals, vertex.excluded) = (start..self.rivals.len(), excluded & finder.marks);
            finder.meter.spend(1)?;
            finder.check_memory(3 * size_of_val(&self.rivals[..]))?;
        }
        Ok(())
    }

    /// A port excludes what the other nodes of its link do. So what two nodes exclude, every port excludes.
    fn find_port_exclusions(&mut self) {
        for link in &self.links {
            let ports = &mut self.ports[link.ports.clone()];
            let (mut once, mut twice) = (Marks::NONE, Marks::NONE);
            for port in ports.iter() {
                let excluded = &self.vertices[port.node.index()].excluded;
                twice |= once & *excluded;
                once |= *excluded;
            }
            for port in ports {
                port.excluded = twice | (once - self.vertices[port.node.index()].excluded);
            }
        }
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        (0..self.vertices.len() as u32).map(NodeId)
    }

    pub fn node(&self, id: NodeId) -> Node {
        self.vertices[id.index()].node
    }

    pub fn rivals(&self, id: NodeId) -> &[NodeId] {
        &self.rivals[self.vertices[id.index()].rivals.clone()]
    }

    /// The candidates that are false if the node is true.
    pub fn excluded(&self, id: NodeId) -> &Marks {
        &self.vertices[id.index()].excluded
    }

    pub fn ports(&self, id: NodeId) -> impl Iterator<Item = PortId> {
        std::iter::successors(self.vertices[id.index()].last_port, |&port| self.port(port).previous)
    }

    pub fn port(&self, id: PortId) -> &Port {
        &self.ports[id.0 as usize]
    }

    pub fn link(&self, port: PortId) -> &Link {
        &self.links[self.port(port).link]
    }

    /// The other nodes of the port's link.
    pub fn partners(&self, port: PortId) -> impl Iterator<Item = NodeId> + Clone {
        self.link(port).ports.clone().filter(move |&other| other != port.0 as usize).map(|other| self.ports[other].node)
    }
}

/// Whether a link on `cells` is made in `house`. Cells that share a box and a line are dealt with once, in the line.
fn is_home(house: House, cells: Cells) -> bool {
    !house.is_box() || House::around(cells).count() == 1
}

/// The ways to part a digit's places in a house in two, so that a cell outside the house can see all of either part.
fn splits(house: House, places: Cells, with_groups: bool) -> Vec<[Cells; 2]> {
    let mut splits = Vec::new();
    if places.len() == 2 {
        splits.extend(places.first().map(|first| [first.into(), places - first.into()]));
    } else if with_groups && (3..=6).contains(&places.len()) {
        for other in places.iter().flat_map(|cell| cell.houses()).filter(|other| other.is_box() != house.is_box()) {
            let (part, rest) = (places & other.cells(), places - other.cells());
            if House::around(rest).count() > 1 && !splits.contains(&[part, rest]) && !splits.contains(&[rest, part]) {
                splits.push([part, rest]);
            }
        }
    }
    splits
}
