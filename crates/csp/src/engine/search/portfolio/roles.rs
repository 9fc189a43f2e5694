//! How the workers differ. No one search is best on every model, and which will be is hard to tell beforehand.
//!
//! Source: Hamadi, Jabbour and Sais, *ManySAT: a parallel SAT solver* (2009).

use crate::engine::search::options::{Options, Search};
use crate::engine::search::pass::Goal;
use crate::model::order::ValueOrder;
use crate::model::restarts::Restarts;
use search_support::random::Rng;

/// The work of neighbourhoods for each step of the proof, in a worker that is there for the one or the other.
const IMPROVING_RATIO: f64 = 16.0;
const PROVING_RATIO: f64 = 0.01;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// Follows its conflicts alone, with cheap nodes and early restarts.
    Quick,
    /// Searches neighbourhoods of the best solution; without an objective, it tries values at random.
    Improving,
    /// Works on the proof, with the relaxation and long runs between restarts.
    Proving,
}

const ROLES: [Role; 3] = [Role::Quick, Role::Improving, Role::Proving];

/// The first worker searches just as a single thread would. The others take the roles in turn.
pub(super) fn options_for(worker: usize, given: &Options, goal: Goal) -> Options {
    let Some(turn) = worker.checked_sub(1) else { return given.clone() };
    let role = ROLES[turn % ROLES.len()];
    let seed = Rng::for_job(given.seed, worker as u64).bits();
    let learning = Options { search: Search::Learning, restarts: Restarts::default(), seed, ..given.clone() };
    let mut options = match role {
        Role::Quick => Options { restarts: Restarts::Luby(30), skips_relaxation: true, ..without_orders(learning) },
        Role::Improving => Options { neighbourhood_ratio: Some(IMPROVING_RATIO), ..learning },
        Role::Proving => {
            let restarts = Restarts::Luby(300);
            Options { restarts, neighbourhood_ratio: Some(PROVING_RATIO), ..without_orders(learning) }
        }
    };
    // A seed alone does not move a proof, so a second worker in a role would repeat the first.
    if turn >= ROLES.len() || role == Role::Improving && goal == Goal::One {
        options.values = Some(ValueOrder::Random);
    }
    options
}

fn without_orders(options: Options) -> Options {
    Options { branchings: Vec::new(), variables: None, values: None, ..options }
}
