//! Solves SEND + MORE = MONEY, where each letter is a different digit, and counts the solutions.

use csp::{Constraint, IntVar, LinearExpr, Model};
use std::error::Error;

/// The number that these digits spell.
fn number(digits: &[IntVar]) -> LinearExpr {
    digits.iter().fold(LinearExpr::default(), |before, &digit| before * 10 + digit)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut model = Model::new();
    // A number does not begin with 0.
    let [s, m] = [(); 2].map(|()| model.int_var(1..=9));
    let [e, n, d, o, r, y] = [(); 6].map(|()| model.int_var(0..=9));
    model.post(Constraint::all_different([s, e, n, d, m, o, r, y]))?;

    let send = model.define(number(&[s, e, n, d]))?;
    let more = model.define(number(&[m, o, r, e]))?;
    let money = model.define(number(&[m, o, n, e, y]))?;
    model.post((send + more).equals(money))?;

    let solution = model.solve().into_result()?;
    println!("{} + {} = {}", solution[send], solution[more], solution[money]);
    println!("solutions: {}", model.count());
    Ok(())
}
