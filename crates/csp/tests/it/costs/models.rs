//! Generated models whose objective is a sum of costs. The benchmarks use them too.

use csp::{Constraint, IntVar, LinearExpr, Model};
use search_support::random::Rng;
use std::ops::RangeInclusive;

/// A model, and what to minimise.
pub struct Costed {
    pub model: Model,
    pub cost: LinearExpr,
}

fn draw(rng: &mut Rng, range: RangeInclusive<i64>) -> i64 {
    range.start() + rng.below((range.end() - range.start() + 1) as u64) as i64
}

fn priced(vars: &[IntVar], prices: RangeInclusive<i64>, rng: &mut Rng) -> LinearExpr {
    vars.iter().map(|&var| draw(rng, prices.clone()) * var).sum()
}

fn sum(vars: &[IntVar]) -> LinearExpr {
    vars.iter().copied().sum()
}

/// By taker: whether it has each job. Each job has `takers_per_job`.
fn allocation(model: &mut Model, takers: usize, jobs: usize, takers_per_job: i64) -> Vec<Vec<IntVar>> {
    let has: Vec<_> = (0..takers).map(|_| model.int_vars(jobs, 0..=1)).collect();
    for job in 0..jobs {
        model.post(has.iter().map(|taker| taker[job]).sum::<LinearExpr>().equals(takers_per_job)).unwrap();
    }
    has
}

/// Each index picks from its row of `costs`.
fn looked_up(model: &mut Model, indexes: &[IntVar], costs: &[Vec<i64>]) -> LinearExpr {
    let mut total = LinearExpr::default();
    for (&index, row) in indexes.iter().zip(costs) {
        let cost = model.int_var(row.clone());
        model.post(Constraint::element(row.clone(), index, cost)).unwrap();
        total += cost;
    }
    total
}

/// Workers and jobs, with a Boolean for each pair.
pub fn assignment(size: usize, seed: u64) -> Costed {
    let (mut model, mut rng) = (Model::new(), Rng::new(seed));
    let has = allocation(&mut model, size, size, 1);
    for worker in &has {
        model.post(sum(worker).equals(1)).unwrap();
    }
    Costed { model, cost: priced(&has.concat(), 1..=100, &mut rng) }
}

/// The same costs as [`assignment`], with a variable for each worker's job.
pub fn assignment_by_elements(size: usize, seed: u64) -> Costed {
    let (mut model, mut rng) = (Model::new(), Rng::new(seed));
    let costs: Vec<Vec<i64>> = (0..size).map(|_| (0..size).map(|_| draw(&mut rng, 1..=100)).collect()).collect();
    let jobs = model.int_vars(size, 0..size as i64);
    model.post(Constraint::all_different(jobs.clone())).unwrap();
    Costed { cost: looked_up(&mut model, &jobs, &costs), model }
}

/// Each element is in about one set in twenty-five.
pub fn set_cover(elements: usize, sets: usize, seed: u64) -> Costed {
    let (mut model, mut rng) = (Model::new(), Rng::new(seed));
    let chosen = model.int_vars(sets, 0..=1);
    for _ in 0..elements {
        model.post(Constraint::clause((0..2 + sets / 25).map(|_| chosen[rng.index(sets)].is(1)))).unwrap();
    }
    Costed { model, cost: priced(&chosen, 1..=100, &mut rng) }
}

/// One sum for each site says that only an open one serves, which is the weak way to write it.
pub fn facility_location(sites: usize, customers: usize, seed: u64) -> Costed {
    let (mut model, mut rng) = (Model::new(), Rng::new(seed));
    let (serves, open) = (allocation(&mut model, sites, customers, 1), model.int_vars(sites, 0..=1));
    for (site, &is_open) in serves.iter().zip(&open) {
        model.post(sum(site).at_most(customers as i64 * is_open)).unwrap();
    }
    Costed { model, cost: priced(&open, 100..=300, &mut rng) + priced(&serves.concat(), 1..=100, &mut rng) }
}

/// Each agent has room for four fifths of an even share of average jobs.
pub fn generalised_assignment(agents: usize, jobs: usize, seed: u64) -> Costed {
    let (mut model, mut rng) = (Model::new(), Rng::new(seed));
    let has = allocation(&mut model, agents, jobs, 1);
    for agent in &has {
        model.post(priced(agent, 5..=25, &mut rng).at_most((12 * jobs / agents) as i64)).unwrap();
    }
    Costed { model, cost: priced(&has.concat(), 10..=50, &mut rng) }
}

/// Three shifts a day, each for a fifth of the nurses. None works two shifts running, or more than an even share.
pub fn roster(nurses: usize, days: usize, seed: u64) -> Costed {
    let (mut model, mut rng) = (Model::new(), Rng::new(seed));
    let (shifts, needed) = (3 * days, nurses / 5);
    let works = allocation(&mut model, nurses, shifts, needed as i64);
    for nurse in &works {
        model.post(sum(nurse).at_most((shifts * needed).div_ceil(nurses) as i64)).unwrap();
        for running in nurse.windows(2) {
            model.post(sum(running).at_most(1)).unwrap();
        }
    }
    Costed { model, cost: priced(&works.concat(), 1..=9, &mut rng) }
}

/// Cities in a square, with distances rounded down.
pub fn tour(cities: usize, seed: u64) -> Costed {
    let (mut model, mut rng) = (Model::new(), Rng::new(seed));
    let places: Vec<[i64; 2]> = (0..cities).map(|_| [(); 2].map(|()| draw(&mut rng, 0..=999))).collect();
    let distance = |a: &[i64; 2], b: &[i64; 2]| ((a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2)).isqrt();
    let distances: Vec<Vec<i64>> = places.iter().map(|a| places.iter().map(|b| distance(a, b)).collect()).collect();
    let next = model.int_vars(cities, 0..cities as i64);
    model.post(Constraint::circuit(next.clone())).unwrap();
    Costed { cost: looked_up(&mut model, &next, &distances), model }
}
