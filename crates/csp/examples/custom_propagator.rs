//! Adds a constraint that the solver lacks, and finds two squares that add up to 2020.

use csp::{Conflict, Constraint, IntVar, Model, Propagator, Store};
use std::error::Error;

/// The variable, whose values are positive, is a perfect square.
struct Square(IntVar);

impl Propagator for Square {
    fn variables(&self) -> Vec<IntVar> {
        vec![self.0]
    }

    fn holds(&self, values: &[i64]) -> bool {
        values[0].isqrt().pow(2) == values[0]
    }

    /// Moves each bound inward to the nearest square.
    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        let (min, max) = store.bounds(self.0);
        let (least_root, greatest_root) = ((min - 1).isqrt() + 1, max.isqrt());
        store.set_min(self.0, least_root.pow(2))?;
        store.set_max(self.0, greatest_root.pow(2))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut model = Model::new();
    let [a, b] = [(); 2].map(|()| model.int_var(1..=1_000_000));
    model.post(Constraint::custom(Square(a)))?;
    model.post(Constraint::custom(Square(b)))?;
    model.post((a + b).equals(2020))?;
    model.post(a.at_most(b))?;
    for solution in model.solutions() {
        let solution = solution?;
        println!("{} + {} = 2020", solution[a], solution[b]);
    }
    Ok(())
}
