//! Runs the example programs as a user would.

mod adventure;
mod connect3;
mod csp;
mod exprsearch;
mod gatesim;
mod layout;
mod manual;
mod stopping;
mod sudoku;
mod trackgen;

use snapbox::cmd::Command;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// The top of the repository, where the programs are run.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this package is examples/tests")
}

/// The example's executable, built once per run.
fn executable(name: &str) -> PathBuf {
    static BUILT: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    built.entry(name.to_owned()).or_insert_with(|| build(name)).clone()
}

/// Cargo does not tell tests where examples are. After a plain `cargo test` this finds them already built.
fn build(name: &str) -> PathBuf {
    let profile = if cfg!(debug_assertions) { "test" } else { "release" };
    let cargo = Command::new(env!("CARGO")).args(["build", "--message-format=json", "--profile", profile]);
    let messages = stdout_of(cargo.args(["--example", name]).current_dir(root()), 0);
    let artifact = |line| Some(serde_json::from_str::<serde_json::Value>(line).ok()?["executable"].as_str()?.into());
    messages.lines().find_map(artifact).expect("cargo names the executable")
}

/// A command that runs the example with these arguments, which white space separates.
fn example(name: &str, args: &str) -> Command {
    Command::new(executable(name)).args(args.split_whitespace()).current_dir(root())
}

/// What a command prints, given that it exits with `code`.
#[track_caller]
fn stdout_of(command: Command, code: i32) -> String {
    String::from_utf8(command.assert().code(code).get_output().stdout.clone()).expect("output is UTF-8")
}

#[test]
fn the_tour_shows_all_six_at_work() {
    let tour = stdout_of(example("tour", ""), 0);
    let answers =
        ["8 / (3 - 8 / 3)", "7 x 7 = 49", "no dead end: true", "613459 positions", "92 ways", "both ways: true"];
    for answer in answers {
        assert!(tour.contains(answer), "{answer} is not in {tour}");
    }
}
