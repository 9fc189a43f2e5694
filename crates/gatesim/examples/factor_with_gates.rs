//! Proves that a circuit multiplies, and then runs it backwards to list the factors of a number.

use gatesim::{Budget, parts};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let multiplier = parts::dadda_multiplier(8)?;
    println!("it multiplies: {:?}", multiplier.prove_multiplier()?);

    let budget = Budget::default().with_work_limit(10_000_000);
    for product in [1001, 60_491, 257] {
        let query = multiplier.query()?.fix("p", product)?;
        let mut pairs = Vec::new();
        for solution in query.solutions_with(&budget) {
            // A list that the budget cuts short ends with an error.
            let values = solution?;
            pairs.push((values.get("a")?, values.get("b")?));
        }
        pairs.sort_unstable();
        println!("pairs of bytes whose product is {product}: {pairs:?}");
    }
    Ok(())
}
