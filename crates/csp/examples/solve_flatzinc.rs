//! Solves a FlatZinc model, and prints each improvement as MiniZinc expects it.

use csp::Budget;
use csp::flatzinc::{Options, Problem};
use std::error::Error;

const KNAPSACK: &str = "
    var 0..9: tables :: output_var;
    var 0..9: chairs :: output_var;
    var 0..200: profit :: output_var;
    constraint int_lin_le([7, 3], [tables, chairs], 40);
    constraint int_lin_eq([12, 5, -1], [tables, chairs, profit], 0);
    solve maximize profit;
";

fn main() -> Result<(), Box<dyn Error>> {
    let budget = Budget::default();
    let problem = Problem::read_with(KNAPSACK, &budget)?;
    let options = Options::default().with_intermediate(true).with_statistics(true);
    problem.solve_with(&options, &mut std::io::stdout(), &budget)?;
    Ok(())
}
