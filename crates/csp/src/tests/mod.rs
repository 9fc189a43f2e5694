//! Random small models, with brute force as the oracle.

mod configurator;
mod cost_models;
mod explanations;
mod neighbourhoods;
#[cfg(feature = "parallel")]
mod portfolio;
mod presolve;
mod random_models;
mod relaxation;
mod searches;
mod simplex;
mod windows;

use proptest::prelude::ProptestConfig;

/// A seed cannot be shrunk. `PROPTEST_CASES` asks for a longer run.
fn cases(default: u32) -> ProptestConfig {
    let asked = std::env::var_os("PROPTEST_CASES").is_some();
    ProptestConfig {
        max_shrink_iters: 0,
        ..if asked { ProptestConfig::default() } else { ProptestConfig::with_cases(default) }
    }
}
