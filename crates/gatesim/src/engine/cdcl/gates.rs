//! Larger gates in an and-inverter graph, which take fewer variables and clauses than their ANDs would.

use crate::model::aig::{Aig, Lit};

/// The most fanins that a tree of ANDs is gathered into.
const MAX_FANINS: usize = 32;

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

/// Fills `fanins` with literals whose AND is the node. It looks through the ANDs that are `private` to their reader.
pub(super) fn gather_and(aig: &Aig, node: usize, private: impl Fn(usize) -> bool, fanins: &mut Vec<Lit>) {
    fanins.clear();
    fanins.extend(aig.fanins(node));
    let mut at = 0;
    while at < fanins.len() && fanins.len() < MAX_FANINS {
        let inner = fanins[at].node();
        let is_plain_and = !fanins[at].is_inverted() && aig.is_and(inner);
        if is_plain_and && private(inner) && inverted_multiplexer(aig, inner).is_none() {
            let [first, second] = aig.fanins(inner);
            fanins[at] = first;
            fanins.push(second);
        } else {
            at += 1;
        }
    }
}
