//! Pruning by trying every combination of values, for constraints that can only be asked yes or no.
//!
//! A value has a support if some combination with it satisfies the constraint, and generalised arc consistency keeps
//! just those values. The combinations are counted through as on an odometer, and one is put to the constraint only if
//! it could support a value that has no support yet.

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::model::rule::Predicate;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::IntVar;
use itertools::Itertools;

/// The most combinations that a predicate tries in one run.
const COMBINATIONS: u64 = 4096;

/// The number of ways to assign `vars`.
pub(crate) fn combinations(store: &Store, vars: &[IntVar]) -> u64 {
    vars.iter().map(|&var| store.size(var)).fold(1, u64::saturating_mul)
}

/// Removes each value of the distinct variables `open` that is part of no combination that `holds`.
pub(crate) fn keep_supported(
    store: &mut Store,
    open: &[IntVar],
    mut holds: impl FnMut(&[i64]) -> bool,
) -> Result<(), Conflict> {
    let choices = open.iter().map(|&var| store.values(var).collect_vec()).collect_vec();
    let mut supported = choices.iter().map(|values| vec![false; values.len()]).collect_vec();
    let mut places = vec![0; open.len()];
    let mut values = choices.iter().map(|values| values[0]).collect_vec();
    let mut any = false;
    loop {
        let is_news = !any || places.iter().zip(&supported).any(|(&place, supported)| !supported[place]);
        if is_news && holds(&values) {
            any = true;
            places.iter().zip(&mut supported).for_each(|(&place, supported)| supported[place] = true);
        }
        let Some(turning) = (0..open.len()).find(|&at| places[at] + 1 < choices[at].len()) else { break };
        places[..turning].fill(0);
        places[turning] += 1;
        (0..=turning).for_each(|at| values[at] = choices[at][places[at]]);
    }
    if !any {
        return Err(Conflict);
    }
    for ((&var, values), supported) in open.iter().zip(choices).zip(supported) {
        values
            .into_iter()
            .zip(supported)
            .filter(|&(_, kept)| !kept)
            .try_for_each(|(value, _)| store.remove(var, value))?;
    }
    Ok(())
}

impl Filter for Predicate {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.vars.iter().for_each(|&var| to(var, Event::Domain));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        let open = self.vars.iter().copied().filter(|&var| !store.is_fixed(var)).sorted().dedup().collect_vec();
        if combinations(store, &open) > COMBINATIONS {
            return Ok(Status::Settled);
        }
        let sources = self.vars.iter().map(|var| open.binary_search(var).ok()).collect_vec();
        let mut arguments = self.vars.iter().map(|&var| store.min(var)).collect_vec();
        keep_supported(store, &open, |values| {
            for (argument, source) in arguments.iter_mut().zip(&sources) {
                *argument = source.map_or(*argument, |at| values[at]);
            }
            (self.allowed)(&arguments)
        })?;
        Ok(if open.len() <= 1 { Status::Entailed } else { Status::Settled })
    }

    fn cost(&self) -> usize {
        64
    }
}
