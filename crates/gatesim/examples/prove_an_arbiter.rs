//! Proves that a token ring never grants two requests at once, and shows what a second token does to it.

use gatesim::{Builder, Gate, Logic, Netlist};
use std::error::Error;

const CLIENTS: usize = 4;

/// The tokens move on in each cycle, and a client that has one is granted its request.
fn arbiter(tokens: &[usize], is_watched: bool) -> Result<Netlist, Box<dyn Error>> {
    let mut builder = Builder::new("arbiter");
    let (requests, next) = (builder.input_bus("request", CLIENTS), builder.bus("next", CLIENTS));
    let (mut grants, mut earlier, mut clash) = (Vec::new(), builder.constant(false), builder.constant(false));
    for (client, &request) in requests.iter().enumerate() {
        let token = builder.latch(next[client], Logic::from(tokens.contains(&client)));
        builder.drive(next[(client + 1) % CLIENTS], Gate::Buf, &[token]);
        let grant = builder.and(request, token);
        let second = builder.and(grant, earlier);
        (earlier, clash) = (builder.or(earlier, grant), builder.or(clash, second));
        grants.push(grant);
    }
    builder.output_bus("grant", &grants);
    if is_watched {
        builder.never("clash", clash);
    }
    Ok(builder.build()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("one token is safe: {}\n", arbiter(&[0], true)?.prove_safe()?);
    println!("two tokens are safe: {}\n", arbiter(&[0, 2], true)?.prove_safe()?);
    let verdict = arbiter(&[0], false)?.prove_equivalent_clocked(&arbiter(&[1], false)?)?;
    println!("it does not matter who starts: {verdict}");
    Ok(())
}
