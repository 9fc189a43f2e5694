//! The links from which chains are made.
//!
//! A *node* says that a digit is in one of some cells. A *link* is a set of nodes of which at most one is false: the
//! two candidates of a cell, the two parts of a digit's places in a house, or the digits of an almost locked set. Two
//! nodes are *rivals* if at most one is true.

use super::super::finder::{Finder, Subset, cell_subsets, widest_set};
use crate::sudoku::model::cell::{Digit, MAX_SIDE};
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::house::House;
use crate::sudoku::model::layout::Layout;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::sets::{ByCell, Digits};
use rustc_hash::FxHashMap;
use search_support::StopReason;
use std::ops::Range;

/// Room that a graph with almost locked sets nearly always fills.
const USUAL_PORTS: usize = 1024;
const USUAL_NODES: usize = 512;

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
pub struct Node<C: CellSet> {
    pub digit: Digit,
    pub cells: C,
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
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PortId(u32);

pub struct Link<C: CellSet> {
    pub source: Source,
    pub cells: C,
    ports: Range<usize>,
}

/// A node as a member of one link.
pub struct Port<C: CellSet> {
    pub node: NodeId,
    link: usize,
    /// The same node in an earlier link.
    previous: Option<PortId>,
    /// The candidates that are false if the node is, since the link's other nodes are then true.
    pub excluded: Marks<C>,
}

/// What the graph knows of a node.
struct Vertex<C: CellSet> {
    node: Node<C>,
    /// The head of the list of its ports.
    last_port: Option<PortId>,
    rivals: Range<usize>,
    excluded: Marks<C>,
}

#[derive(Default)]
pub struct Graph<C: CellSet> {
    vertices: Vec<Vertex<C>>,
    rivals: Vec<NodeId>,
    links: Vec<Link<C>>,
    ports: Vec<Port<C>>,
    ids: FxHashMap<Node<C>, NodeId>,
}

impl<C: CellSet> Graph<C> {
    /// A node's vertex, its entry among the ids and the search's notes on it, in tables that are growing.
    const BYTES_PER_NODE: usize = 1024 * Marks::<C>::SCALE;

    pub fn new(finder: &mut Finder<C>, kinds: Kinds) -> Result<Self, StopReason> {
        let layout = finder.layout;
        let (mut graph, by_cell) = (Self::default(), finder.digits());
        if kinds.sets {
            finder.check_memory(USUAL_PORTS * size_of::<Port<C>>() + USUAL_NODES * Self::BYTES_PER_NODE / 3)?;
            graph.ports.reserve(USUAL_PORTS);
            graph.vertices.reserve(USUAL_NODES);
            graph.ids.reserve(USUAL_NODES);
        }
        if kinds.cells {
            graph.add_cell_links(finder.position.open, &by_cell);
        }
        for house in layout.houses() {
            if kinds.houses {
                graph.add_house_links(layout, house, &finder.marks, kinds);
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

    fn add_cell_links(&mut self, open: C, by_cell: &ByCell) {
        for cell in open.iter().filter(|cell| by_cell[cell.index()].len() == 2) {
            let (cells, digits) = (C::from(cell), by_cell[cell.index()]);
            self.add(Source::Cell, cells, digits.iter().map(|digit| Node { digit, cells }));
        }
    }

    fn add_house_links(&mut self, layout: &Layout<C>, house: House, marks: &Marks<C>, kinds: Kinds) {
        for digit in layout.digits.iter() {
            let places = marks[digit] & layout.cells(house);
            for parts in splits(layout, house, places, kinds.groups) {
                if places.len() > 2 || is_home(layout, house, places) {
                    self.add(Source::House(house), places, parts.into_iter().map(|cells| Node { digit, cells }));
                }
            }
        }
    }

    /// An almost locked set is n cells of a house with n + 1 candidates, so it lacks only one of them.
    fn add_set_links(
        &mut self,
        house: House,
        finder: &Finder<C>,
        by_cell: &ByCell,
        kinds: Kinds,
    ) -> Result<(), StopReason> {
        let layout = finder.layout;
        let marks = &finder.marks;
        // Most digits of a large set exclude nothing, and so are of no use to a chain.
        let is_of_use = |node: &Node<C>| {
            layout.common_peers(node.cells).meets(marks[node.digit])
                || (kinds.across_digits && node.cells.sole().is_some())
        };
        let mut useful: Vec<Node<C>> = Vec::new();
        for Subset { cells, digits } in
            cell_subsets(layout.cells(house) & finder.position.open, by_cell, widest_set(layout.side))
        {
            if digits.len() == cells.len() + 1 && cells.len() > 1 && is_home(layout, house, cells) {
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
        let links = self.ports.len() * size_of::<Port<C>>() + self.links.len() * size_of::<Link<C>>();
        3 * links + self.vertices.len() * Self::BYTES_PER_NODE
    }

    fn add(&mut self, source: Source, cells: C, nodes: impl Iterator<Item = Node<C>>) {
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
    fn find_rivals(&mut self, finder: &mut Finder<C>, kinds: Kinds) -> Result<(), StopReason> {
        let layout = finder.layout;
        let mut by_digit: [Vec<(NodeId, C)>; MAX_SIDE] = Default::default();
        for (id, Vertex { node, .. }) in self.vertices.iter().enumerate() {
            by_digit[node.digit.index()].push((NodeId(id as u32), node.cells));
        }
        for vertex in &mut self.vertices {
            let Node { digit, cells } = vertex.node;
            let mut excluded = Marks::of(digit, layout.common_peers(cells));
            let seen = by_digit[digit.index()].iter().filter(|(_, other)| other.is_within(excluded[digit]));
            let start = self.rivals.len();
            self.rivals.extend(seen.map(|&(id, _)| id));
            if kinds.across_digits && cells.len() == 1 {
                let others = finder.marks.digits(cells) - Digits::from(digit);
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
            let (mut once, mut twice) = (Marks::<C>::NONE, Marks::<C>::NONE);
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

    pub fn ids(&self) -> impl ExactSizeIterator<Item = NodeId> + use<C> {
        (0..self.vertices.len() as u32).map(NodeId)
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> Node<C> {
        self.vertices[id.index()].node
    }

    #[inline]
    pub fn rivals(&self, id: NodeId) -> &[NodeId] {
        &self.rivals[self.vertices[id.index()].rivals.clone()]
    }

    /// The candidates that are false if the node is true.
    #[inline]
    pub fn excluded(&self, id: NodeId) -> &Marks<C> {
        &self.vertices[id.index()].excluded
    }

    #[inline]
    pub fn ports(&self, id: NodeId) -> impl Iterator<Item = PortId> {
        std::iter::successors(self.vertices[id.index()].last_port, |&port| self.port(port).previous)
    }

    #[inline]
    pub fn port(&self, id: PortId) -> &Port<C> {
        &self.ports[id.0 as usize]
    }

    #[inline]
    pub fn link(&self, port: PortId) -> &Link<C> {
        &self.links[self.port(port).link]
    }

    /// The other nodes of the port's link.
    #[inline]
    pub fn partners(&self, port: PortId) -> impl Iterator<Item = NodeId> + Clone {
        self.link(port).ports.clone().filter(move |&other| other != port.0 as usize).map(|other| self.ports[other].node)
    }
}

/// Whether a link on `cells` is made in `house`. Cells that share a box and a line are dealt with once, in the line.
fn is_home<C: CellSet>(layout: &Layout<C>, house: House, cells: C) -> bool {
    !house.is_box() || layout.around(cells).count() == 1
}

/// The ways to part a digit's places in a house in two, so that a cell outside the house can see all of either part.
fn splits<C: CellSet>(layout: &Layout<C>, house: House, places: C, with_groups: bool) -> Vec<[C; 2]> {
    let mut splits: Vec<[C; 2]> = Vec::new();
    if places.len() == 2 {
        splits.extend(places.first().map(|first| [first.into(), places - first.into()]));
    } else if with_groups && (3..=(2 * layout.side).div_ceil(3)).contains(&places.len()) {
        for other in
            places.iter().flat_map(|cell| layout.houses_of(cell)).filter(|other| other.is_box() != house.is_box())
        {
            let (part, rest) = (places & layout.cells(other), places - layout.cells(other));
            if layout.around(rest).count() > 1 && !splits.contains(&[part, rest]) && !splits.contains(&[rest, part]) {
                splits.push([part, rest]);
            }
        }
    }
    splits
}
