//! Connectivity of any track, whatever the shape of its pieces, in linear time and without recursion.
//!
//! A port is one end of one piece. For strong connectivity a port stands for a train that enters its piece there, so
//! a connection from `p` to `q` is an arc from `p` to the mate of `q`. Connections and mates are both symmetric, which
//! gives the arcs into a port without storing a reversed graph.
//!
//! Every list gets its full capacity at the start, so that a search can know the memory of an analysis beforehand.

use fixedbitset::FixedBitSet;

/// One end of one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Port(u32);

impl Port {
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Pieces joined end to end. Each analysis calls `tick` once per port visited, and ends if that fails.
pub(crate) trait Network {
    /// A bound on the indices of ports, which need not all be used.
    fn port_bound(&self) -> usize;

    /// The ports of the same piece to which a train can run from this one; none if the port is unused.
    fn exits(&self, port: Port) -> impl Iterator<Item = Port>;

    /// The used port that is joined to this used one.
    fn mate(&self, port: Port) -> Option<Port>;

    /// A bound on the number of used ports. An analysis holds at most four lists of this length.
    fn most_used_ports(&self) -> usize {
        self.port_bound()
    }

    fn used_ports(&self) -> impl Iterator<Item = Port> {
        (0..self.port_bound()).map(Port::new).filter(|&port| self.exits(port).next().is_some())
    }

    fn loose_ports(&self) -> impl Iterator<Item = Port> {
        self.used_ports().filter(|&port| self.mate(port).is_none())
    }

    /// The parts that hang together, whichever way a train faces.
    fn weak_components<E>(&self, tick: impl FnMut() -> Result<(), E>) -> Result<Partition, E> {
        let neighbours = |port| self.exits(port).chain(self.mate(port));
        flood(self.port_bound(), self.most_used_ports(), self.used_ports(), neighbours, tick)
    }

    /// The parts within which a train gets from anywhere to anywhere. Each comes before all that it leads to.
    ///
    /// This is Kosaraju's algorithm: a depth-first search lists the ports as it finishes with them, and flooding the
    /// reversed graph from the last finished to the first then fills one part at a time.
    fn strong_components<E>(&self, mut tick: impl FnMut() -> Result<(), E>) -> Result<Partition, E> {
        let capacity = self.most_used_ports();
        let mut seen = FixedBitSet::with_capacity(self.port_bound());
        let (mut path, mut finished) = (Vec::with_capacity(capacity), Vec::with_capacity(capacity));
        for root in self.used_ports() {
            if !seen.put(root.index()) {
                path.push(root);
            }
            while let Some(&port) = path.last() {
                tick()?;
                match self.exits(port).filter_map(|exit| self.mate(exit)).find(|next| !seen.put(next.index())) {
                    Some(next) => path.push(next),
                    None => finished.extend(path.pop()),
                }
            }
        }
        drop((path, seen));
        let predecessors = |port| self.mate(port).into_iter().flat_map(|mate| self.exits(mate));
        flood(self.port_bound(), capacity, finished.into_iter().rev(), predecessors, tick)
    }
}

/// Ports, divided into parts.
pub(crate) struct Partition {
    /// Each part's ports, one part after another.
    ports: Vec<Port>,
    /// Where each part starts in `ports`, and then where the last one ends.
    bounds: Vec<u32>,
}

impl Partition {
    /// No parts yet, and room for this many ports.
    pub fn with_capacity(ports: usize) -> Self {
        Self { ports: Vec::with_capacity(ports), bounds: vec![0] }
    }

    pub fn push(&mut self, part: &[Port]) {
        self.ports.extend_from_slice(part);
        self.bounds.push(self.ports.len() as u32);
    }

    pub fn clear(&mut self) {
        self.ports.clear();
        self.bounds.truncate(1);
    }

    /// The number of parts.
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn part(&self, index: usize) -> &[Port] {
        &self.ports[self.bounds[index] as usize..self.bounds[index + 1] as usize]
    }

    pub fn parts(&self) -> impl ExactSizeIterator<Item = &[Port]> + DoubleEndedIterator {
        (0..self.len()).map(|index| self.part(index))
    }
}

/// Makes a part of all that each root reaches and no earlier root did. `capacity` bounds the ports reached.
fn flood<I: Iterator<Item = Port>, E>(
    port_bound: usize,
    capacity: usize,
    roots: impl Iterator<Item = Port>,
    neighbours: impl Fn(Port) -> I,
    mut tick: impl FnMut() -> Result<(), E>,
) -> Result<Partition, E> {
    let mut seen = FixedBitSet::with_capacity(port_bound);
    let (mut ports, mut stack) = (Vec::with_capacity(capacity), Vec::with_capacity(capacity));
    let mut bounds = Vec::with_capacity(capacity + 1);
    bounds.push(0);
    for root in roots {
        if seen.put(root.index()) {
            continue;
        }
        stack.push(root);
        while let Some(port) = stack.pop() {
            tick()?;
            ports.push(port);
            neighbours(port).filter(|next| !seen.put(next.index())).for_each(|next| stack.push(next));
        }
        bounds.push(ports.len() as u32);
    }
    Ok(Partition { ports, bounds })
}
