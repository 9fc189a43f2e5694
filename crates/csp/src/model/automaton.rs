//! Finite automata, for the regular constraint.

use crate::model::memory::shared_bytes;
use itertools::Itertools;
use std::sync::Arc;

/// A finite automaton over integer symbols, for [`Constraint::regular`](crate::Constraint::regular).
///
/// It may be nondeterministic; a word that meets a missing transition is rejected. Clones share their data.
///
/// ```
/// use csp::{Automaton, Constraint, Model};
///
/// let mut model = Model::new();
/// // Never two 1s in a row. The state is the last symbol.
/// let rested = Automaton::new(0, [(0, 0, 0), (0, 1, 1), (1, 0, 0)], [0, 1]);
/// assert!(!rested.accepts([0, 1, 1]));
/// let nights = model.bool_vars(4);
/// model.post(Constraint::regular(nights, &rested))?;
/// assert_eq!(model.count().exact(), Some(8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Automaton {
    pub(crate) start: State,
    /// Sorted.
    transitions: Arc<[Transition]>,
    /// By state.
    pub(crate) accepting: Arc<[bool]>,
    deterministic: bool,
}

/// States are renumbered from 0, without gaps.
pub(crate) type State = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Transition {
    pub from: State,
    pub symbol: i64,
    pub to: State,
}

impl Automaton {
    /// The automaton with these `(from, symbol, to)` transitions. Any numbers serve as states.
    pub fn new(
        start: usize,
        transitions: impl IntoIterator<Item = (usize, i64, usize)>,
        accepting: impl IntoIterator<Item = usize>,
    ) -> Self {
        let transitions = transitions.into_iter().collect_vec();
        let mut names = transitions.iter().flat_map(|&(from, _, to)| [from, to]).chain([start]).collect_vec();
        names.sort_unstable();
        names.dedup();
        let state = |name| names.partition_point(|&other| other < name) as State;
        let mut accepts = vec![false; names.len()];
        for index in accepting.into_iter().filter_map(|name| names.binary_search(&name).ok()) {
            accepts[index] = true;
        }
        let renumber = |(from, symbol, to)| Transition { from: state(from), symbol, to: state(to) };
        let transitions: Arc<[_]> = transitions.into_iter().map(renumber).sorted_unstable().dedup().collect();
        let deterministic = transitions.iter().tuple_windows().all(|(a, b)| (a.from, a.symbol) != (b.from, b.symbol));
        Self { start: state(start), transitions, accepting: accepts.into(), deterministic }
    }

    /// Whether some path from the start spells `word` and ends in an accepting state.
    pub fn accepts(&self, word: impl IntoIterator<Item = i64>) -> bool {
        let mut states = vec![self.start];
        for symbol in word {
            let moves = states.iter().flat_map(|&state| self.leaving(state)).filter(|step| step.symbol == symbol);
            states = moves.map(|step| step.to).sorted_unstable().dedup().collect();
        }
        states.iter().any(|&state| self.accepting[state as usize])
    }

    pub(crate) fn is_deterministic(&self) -> bool {
        self.deterministic
    }

    /// Its share of the memory that it has in common with its clones.
    pub(crate) fn bytes(&self) -> usize {
        shared_bytes(&self.transitions) + shared_bytes(&self.accepting)
    }

    pub(crate) fn symbols(&self) -> impl ExactSizeIterator<Item = i64> + '_ {
        self.transitions.iter().map(|step| step.symbol)
    }

    pub(crate) fn leaving(&self, state: State) -> &[Transition] {
        let rest = &self.transitions[self.transitions.partition_point(|step| step.from < state)..];
        &rest[..rest.partition_point(|step| step.from == state)]
    }
}
