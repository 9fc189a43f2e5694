//! Plans the shortest deliveries from a depot for vans of limited capacity.

use csp::{Constraint, LinearExpr, Model};
use std::error::Error;

struct Place {
    name: &'static str,
    east: i64,
    north: i64,
    crates: i64,
}

const DEPOT: usize = 0;
const VANS: i64 = 2;
const CRATES_PER_VAN: i64 = 10;
const PLACES: [Place; 7] = [
    Place { name: "depot", east: 0, north: 0, crates: 0 },
    Place { name: "bakery", east: 2, north: 5, crates: 3 },
    Place { name: "school", east: 6, north: 4, crates: 4 },
    Place { name: "clinic", east: 5, north: -1, crates: 2 },
    Place { name: "hotel", east: -3, north: 3, crates: 5 },
    Place { name: "market", east: -4, north: -2, crates: 2 },
    Place { name: "station", east: 1, north: -4, crates: 3 },
];

fn blocks(a: &Place, b: &Place) -> i64 {
    (a.east - b.east).abs() + (a.north - b.north).abs()
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut model = Model::new();
    // By place: the crates that its van has delivered when it leaves.
    let delivered = PLACES.map(|place| model.int_var(place.crates..=CRATES_PER_VAN));
    let (mut legs, mut distance) = (Vec::new(), LinearExpr::default());
    for (from, origin) in PLACES.iter().enumerate() {
        for (to, destination) in PLACES.iter().enumerate().filter(|&(to, _)| to != from) {
            let driven = model.bool_var();
            legs.push((from, to, driven));
            distance += driven * blocks(origin, destination);
            if from != DEPOT && to != DEPOT {
                model.post((delivered[from] + destination.crates).at_most(delivered[to]).when(driven))?;
            }
        }
    }
    model.post(Constraint::routes(DEPOT, legs.clone()))?;
    let vans: LinearExpr = legs.iter().filter(|&&(from, ..)| from == DEPOT).map(|&(.., driven)| driven).sum();
    model.post(vans.at_most(VANS))?;

    let best = model.minimize(distance)?.into_result()?;
    legs.retain(|&(.., driven)| best.solution[driven]);
    let after = |place: usize| legs.iter().filter(move |&&(from, ..)| from == place).map(|&(_, to, _)| to);
    for first in after(DEPOT) {
        let route = std::iter::successors(Some(first), |&stop| after(stop).find(|&next| next != DEPOT));
        println!("{}", route.map(|stop| PLACES[stop].name).collect::<Vec<_>>().join(", "));
    }
    println!("{} blocks in all", best.objective);
    Ok(())
}
