//! Says of one state after another whether it can be won, visiting no state twice.
//!
//! The search is depth first, and tracks strongly connected components by the path-based method (Gabow, 2000). A
//! component that is finished has no way to win.
//! When a win is met, every state in an unfinished component can reach it.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::explicit::reduce::{Mode, Reducer};
use crate::engine::check::limits::{Meter, Search};
use crate::engine::check::store::{Share, StateId, Store};
use crate::model::logic::Value;
use crate::model::turn::Turn;

pub(in crate::engine::check) struct Oracle<'a> {
    reducer: Reducer<'a>,
    store: Store,
    /// `None` while a state's component is unfinished.
    verdicts: Vec<Option<bool>>,
}

/// A state on the path of the search.
struct Frame {
    node: StateId,
    /// Where its moves begin among those that are untried.
    base: usize,
}

/// The memory that a stack holds, used or not.
fn bytes<T>(stack: &Vec<T>) -> usize {
    stack.capacity() * size_of::<T>()
}

impl<'a> Oracle<'a> {
    pub fn new(analysis: &'a Analysis<'a>, width: usize, meter: &Meter) -> Self {
        Self {
            reducer: Reducer::new(analysis, Mode::Eager, meter),
            store: Store::new(width, Share::Half, meter),
            verdicts: Vec::new(),
        }
    }

    /// After an error, the oracle must not be asked again.
    pub fn is_winnable(&mut self, cells: &[Value], meter: &mut Meter) -> Search<bool> {
        let model = self.reducer.analysis.model;
        let (mut next, mut turns) = (cells.to_vec(), Vec::new());
        let mut path: Vec<Frame> = Vec::new();
        // The moves that are left at each state on the path, end to end.
        let mut untried: Vec<Turn> = Vec::new();
        // Gabow's two stacks: the states of unfinished components, and the first state of each. Nodes are numbered in
        // the order of the search, so both are sorted.
        let mut unfinished: Vec<StateId> = Vec::new();
        let mut roots: Vec<StateId> = Vec::new();
        loop {
            self.reducer.tidy(&mut next, meter)?;
            let (node, is_new) = self.store.insert(&next, None)?;
            if is_new {
                self.verdicts.push(model.ending(&next).map(|ending| model.endings[ending].win));
            }
            match self.verdicts[node as usize] {
                Some(true) => {
                    unfinished.iter().for_each(|&node| self.verdicts[node as usize] = Some(true));
                    return Ok(true);
                }
                Some(false) => {}
                None if is_new => {
                    path.push(Frame { node, base: untried.len() });
                    self.reducer.turns(&next, &mut turns, meter)?;
                    // The author's commands and unlocking sort last, and so are tried first.
                    untried.append(&mut turns);
                    unfinished.push(node);
                    roots.push(node);
                    self.store.set_aside(bytes(&path) + bytes(&untried) + bytes(&unfinished) + bytes(&roots));
                }
                // A cycle: all the components since that state are one.
                None => roots.truncate(roots.partition_point(|&root| root <= node)),
            }
            // Backs up until some move leads on.
            loop {
                self.reducer.charge(meter)?;
                let Some(&Frame { node, base }) = path.last() else { return Ok(false) };
                if untried.len() == base {
                    path.pop();
                    if roots.pop_if(|root| *root == node).is_some() {
                        let component = unfinished.drain(unfinished.partition_point(|&other| other < node)..);
                        component.for_each(|node| self.verdicts[node as usize] = Some(false));
                    }
                } else if untried.pop().is_some_and(|turn| model.advance(self.store.get(node), turn, &mut next)) {
                    break;
                }
            }
        }
    }
}
