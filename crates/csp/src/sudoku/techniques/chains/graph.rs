//! The links from which chains are made.
//!
//! A *node* says that a digit is in one of some cells. A *link* is a set of nodes of which at most one is false: the
//! two candidates of a cell, the two parts of a digit's places in a house, or the digits of an almost locked set. Two
//! nodes are *rivals* if at most one is true.

use super::super::finder::{Finder, groups};
use crate::StopReason;
use crate::sudoku::Digit;
use crate::sudoku::geometry::House;
use crate::sudoku::sets::{Cells, Marks};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Room that a graph with almost locked sets nearly always fills.
const USUAL_PORTS: usize = 1024;
const USUAL_NODES: usize = 512;

/// A node's vertex, its entry among the ids and the search's notes on it, in tables that are growing.
const BYTES_PER_NODE: usize = 1024;

/// Which links a graph has.
#[derive(Clone, Copy)]
pub struct Kinds {
    pub cells: bool,
    pub houses: bool,
    pub groups: bool,
    pub sets: bool,
    /// Whether two digits of one cell count as rivals.
    pub across_digits: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub digit: Digit,
    pub cells: Cells,
}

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

struct Vertex {
    node: Node,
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
        let (mut graph, marks, by_cell) = (Self::default(), finder.marks, finder.digits());
        let mut useful = Vec::new();
        if kinds.sets {
            finder.check_memory(USUAL_PORTS * size_of::<Port>() + USUAL_NODES * BYTES_PER_NODE / 3)?;
            graph.ports.reserve(USUAL_PORTS);
            graph.vertices.reserve(USUAL_NODES);
            graph.ids.reserve(USUAL_NODES);
        }
        for cell in finder.candidates.open.iter().filter(|cell| kinds.cells && by_cell[cell.index()].len() == 2) {
            let (cells, digits) = (cell.into(), by_cell[cell.index()]);
            graph.add(Source::Cell, cells, digits.iter().map(|digit| Node { digit, cells }));
        }
        for house in House::all() {
            // Cells that share a box and a line are dealt with once, in the line.
            let is_own = |cells| !house.is_box() || House::around(cells).count() == 1;
            for digit in Digit::all().filter(|_| kinds.houses) {
                let places = marks[digit] & house.cells();
                for parts in
                    splits(house, places, kinds.groups).into_iter().filter(|_| is_own(places) || places.len() > 2)
                {
                    graph.add(Source::House(house), places, parts.into_iter().map(|cells| Node { digit, cells }));
                }
            }
            finder.check_memory(graph.bytes())?;
            if kinds.sets {
                for (cells, digits) in groups(house.cells() & finder.candidates.open, &by_cell) {
                    if digits.len() == cells.len() + 1 && cells.len() > 1 && is_own(cells) {
                        // Most digits of a large set exclude nothing, and so are of no use to a chain.
                        let is_of_use = |node: &Node| {
                            node.cells.common_peers().meets(marks[node.digit])
                                || (kinds.across_digits && node.cells.sole().is_some())
                        };
                        useful.clear();
                        useful.extend(
                            digits.iter().map(|digit| Node { digit, cells: cells & marks[digit] }).filter(is_of_use),
                        );
                        if useful.len() > 1 {
                            graph.add(Source::Set, cells, useful.iter().copied());
                            finder.check_memory(graph.bytes())?;
                        }
                    }
                }
            }
        }
        finder.hold(graph.bytes())?;
        graph.relate(finder, kinds)?;
        finder.hold(graph.rivals.capacity() * size_of::<NodeId>())?;
        Ok(graph)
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

    /// Works out what each node and each port excludes, and which nodes are rivals.
    fn relate(&mut self, finder: &mut Finder, kinds: Kinds) -> Result<(), StopReason> {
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
        for link in &self.links {
            // What two of its nodes exclude, every port excludes.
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
        Ok(())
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
