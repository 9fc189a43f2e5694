//! Larger gates in an and-inverter graph, which take fewer variables and clauses than their ANDs would.

use crate::model::aig::{Aig, Lit};
use std::ops::Range;

/// The most fanins that a tree of ANDs is gathered into.
const MAX_FANINS: usize = 32;
/// Each way to take a literal from every OR of a product is a clause. An OR keeps its own variable where it would make
/// more such clauses than this, or more literals in them.
const MAX_CHOICES: usize = 4;
const MAX_CHOSEN_LITERALS: usize = 16;

/// `select ? high : low`. An XOR is one too.
#[derive(Clone, Copy, Debug)]
pub(super) struct Multiplexer {
    pub select: Lit,
    pub high: Lit,
    pub low: Lit,
}

/// The multiplexer that an AND node is the inverse of, if any.
pub(super) fn inverted_multiplexer(aig: &Aig, node: usize) -> Option<Multiplexer> {
    let branch = |lit: Lit| (lit.is_inverted() && aig.is_and(lit.node())).then(|| aig.fanins(lit.node()));
    let [left, right] = aig.fanins(node);
    let ([a, b], [c, d]) = (branch(left)?, branch(right)?);
    let readings = [[a, b, c, d], [a, b, d, c], [b, a, c, d], [b, a, d, c]];
    let [select, high, _, low] = readings.into_iter().find(|&[select, _, deselect, _]| select == !deselect)?;
    Some(Multiplexer { select, high, low })
}

/// A gate as an AND of ORs, which covers the ANDs below it that are private to their reader.
#[derive(Debug, Default)]
pub(super) struct Product {
    /// The literals of one OR after another.
    pub lits: Vec<Lit>,
    /// How many each OR has.
    lengths: Vec<usize>,
    factors: Vec<Lit>,
    terms: Vec<Lit>,
}

impl Product {
    /// For each OR, where its literals are.
    pub(super) fn sums(&self) -> impl Iterator<Item = Range<usize>> {
        self.lengths.iter().scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end))
    }

    /// How many ways there are to take one literal from each OR.
    pub(super) fn choice_count(&self) -> usize {
        self.lengths.iter().product()
    }

    /// Where the literals of one of these ways are. Its number has a digit for each OR.
    pub(super) fn choice(&self, mut number: usize) -> impl Iterator<Item = usize> {
        self.sums().map(move |sum| {
            let digit = number % sum.len();
            number /= sum.len();
            sum.start + digit
        })
    }

    /// Becomes the product that equals an AND node.
    pub(super) fn gather(&mut self, aig: &Aig, node: usize, is_private: impl Fn(usize) -> bool) {
        let is_inner = |node: usize| aig.is_and(node) && is_private(node) && inverted_multiplexer(aig, node).is_none();
        self.lits.clear();
        self.lengths.clear();
        gather_and(aig, node, is_inner, &mut self.factors);
        let mut choices = 1;
        for &factor in &self.factors {
            self.terms.clear();
            if factor.is_inverted() && is_inner(factor.node()) {
                gather_and(aig, factor.node(), is_inner, &mut self.terms);
            }
            let more_choices = choices * self.terms.len();
            if (1..=MAX_CHOICES).contains(&more_choices) && more_choices * self.factors.len() <= MAX_CHOSEN_LITERALS {
                choices = more_choices;
                self.lits.extend(self.terms.iter().map(|&term| !term));
                self.lengths.push(self.terms.len());
            } else {
                self.lits.push(factor);
                self.lengths.push(1);
            }
        }
    }
}

/// Fills `fanins` with literals whose AND is the node. It looks through the ANDs that are `inner`.
fn gather_and(aig: &Aig, node: usize, is_inner: impl Fn(usize) -> bool, fanins: &mut Vec<Lit>) {
    fanins.clear();
    fanins.extend(aig.fanins(node));
    let mut at = 0;
    while at < fanins.len() && fanins.len() < MAX_FANINS {
        let fanin = fanins[at];
        if !fanin.is_inverted() && is_inner(fanin.node()) {
            let [first, second] = aig.fanins(fanin.node());
            fanins[at] = first;
            fanins.push(second);
        } else {
            at += 1;
        }
    }
}
