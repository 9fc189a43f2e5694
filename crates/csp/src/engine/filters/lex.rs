//! Dictionary order between two lists.
//!
//! Only the first pair that is not fixed and equal can be pruned. There the first list may be no greater than the
//! second, and must be less if the pairs after it cannot come out in order.
//!
//! Source: Frisch, Hnich, Kiziltan, Miguel and Walsh, *Global constraints for lexicographic orderings* (2002).

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::engine::filters::inequality::{Bound, Inequality};
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::Store;
use crate::model::variable::IntVar;

/// The first of each pair make a list that comes before the second's, or equals it unless `strict`. No pair
/// is one variable twice.
pub(crate) struct Lex {
    pub pairs: Vec<(IntVar, IntVar)>,
    pub strict: bool,
}

/// Names the bounds by which `a ≥ b` in each pair.
fn blame(pairs: &[(IntVar, IntVar)], why: &mut Explanation<'_>) {
    for &(a, b) in pairs {
        let between = why.max(b);
        why.extend([a.is_at_least(between), b.is_at_most(between)]);
    }
}

impl Filter for Lex {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        for &(a, b) in &self.pairs {
            to(a, Event::Min);
            to(b, Event::Max);
        }
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        let pairs = &self.pairs[..];
        for (at, &(a, b)) in pairs.iter().enumerate() {
            let (min, max) = (store.min(a), store.max(b));
            if min == max && store.is_fixed(a) && store.is_fixed(b) {
                continue;
            }
            // All before are equal, so `a ≤ b`; and `a < b` if the rest would come out the wrong way round.
            let rest = &pairs[at + 1..];
            let tied = rest.iter().take_while(|&&(a, b)| store.min(a) == store.max(b)).count();
            store.pace(tied)?;
            let reversed = rest.get(tied).filter(|&&(a, b)| store.min(a) > store.max(b));
            let less = reversed.is_some() || tied == rest.len() && self.strict;
            let (upper, lower) =
                if less { (!a.is_at_least(max), !b.is_at_most(min)) } else { (a.is_at_most(max), b.is_at_least(min)) };
            for (literal, source) in [(upper, b.is_at_most(max)), (lower, a.is_at_least(min))] {
                store.enforce_because(literal, |why| {
                    why.add(source);
                    blame(&pairs[..at], why);
                    blame(if less { &rest[..tied] } else { &[] }, why);
                    if let Some(&(a, b)) = reversed {
                        let between = why.max(b);
                        why.extend([!a.is_at_most(between), b.is_at_most(between)]);
                    }
                })?;
            }
            if store.max(a) < store.min(b) {
                return Ok(Status::Entailed);
            }
            if !(store.is_fixed(a) && store.is_fixed(b)) {
                return Ok(Status::Unsettled);
            }
        }
        if self.strict { Err(store.fail_because(|why| blame(pairs, why))) } else { Ok(Status::Entailed) }
    }

    fn inequalities(&self, _bound: Bound, store: &Store, out: &mut Vec<Inequality>) {
        let equal = self.pairs.iter().take_while(|&&(a, b)| store.is_fixed(a) && store.value(a) == store.value(b));
        let settled = equal.flat_map(|&(a, b)| [a, b]).map(|var| var.is(store.min(var))).collect::<Vec<_>>();
        if let [(a, b), rest @ ..] = &self.pairs[settled.len() / 2..] {
            let gap = i128::from(self.strict && rest.is_empty());
            out.push(Inequality::new([(*a, 1), (*b, -1)], -gap).given(settled));
        }
    }

    fn cost(&self) -> usize {
        2 + self.pairs.len() / 8
    }
}
