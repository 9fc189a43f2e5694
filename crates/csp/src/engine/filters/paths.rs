//! The paths that the fixed arcs of a routing constraint form.
//!
//! Invariant: no node is on two paths, so finding them all takes linear time even while arcs still merge. A cycle is
//! given as a path that lacks its closing arc: forbidding that arc then fails, with the cycle as the reason.

use std::ops::Range;

#[derive(Default)]
pub(super) struct Paths {
    /// The paths, one after another.
    nodes: Vec<usize>,
    /// Where those with at least one arc lie in `nodes`.
    spans: Vec<Range<usize>>,
    is_entered: Vec<bool>,
    /// By node: the first node of its path.
    heads: Vec<Option<usize>>,
}

impl Paths {
    /// Finds the paths among `count` nodes, where `next` follows the fixed arc from a node to another.
    pub fn find(&mut self, count: usize, next: impl Fn(usize) -> Option<usize>) {
        self.nodes.clear();
        self.spans.clear();
        self.heads.clear();
        self.heads.resize(count, None);
        self.is_entered.clear();
        self.is_entered.resize(count, false);
        (0..count).filter_map(&next).for_each(|node| self.is_entered[node] = true);
        for head in 0..count {
            if !self.is_entered[head] {
                self.follow(head, &next);
            }
        }
        // Whatever is left lies on cycles.
        (0..count).for_each(|head| self.follow(head, &next));
    }

    fn follow(&mut self, head: usize, next: &impl Fn(usize) -> Option<usize>) {
        let (start, mut at) = (self.nodes.len(), Some(head));
        while let Some(node) = at.filter(|&node| self.heads[node].is_none()) {
            self.heads[node] = Some(head);
            self.nodes.push(node);
            at = next(node);
        }
        if self.nodes.len() > start + 1 {
            self.spans.push(start..self.nodes.len());
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Path<'_>> {
        self.spans.iter().map(|span| Path {
            head: self.nodes[span.start],
            tail: self.nodes[span.end - 1],
            before_tail: &self.nodes[span.start..span.end - 1],
        })
    }

    pub fn is_on(&self, path: Path<'_>, node: usize) -> bool {
        self.heads[node] == Some(path.head)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Path<'a> {
    pub head: usize,
    pub tail: usize,
    /// The nodes whose fixed arcs make the path.
    pub before_tail: &'a [usize],
}
