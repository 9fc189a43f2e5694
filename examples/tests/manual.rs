//! Runs the `console` blocks of the README and docs/, and checks that their `rust` blocks are doctests.
//!
//! A line that starts with `$ ` is a shell command, and the lines up to the next one are its standard output, where
//! `...` stands for any lines and `[..]` for any part of one. A page's commands share one scratch folder.

use crate::{executable, root};
use snapbox::cmd::Command;
use std::fs;
use std::path::PathBuf;

const RUN: &str = "cargo run --release --example ";

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let folders = ["docs", "docs/programs"].into_iter().flat_map(|folder| fs::read_dir(root().join(folder)).unwrap());
    let docs =
        folders.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "md"));
    docs.chain([root().join("README.md")]).map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// The command with each example's executable in place of the Cargo call that would build and run it.
fn without_cargo(command: &str) -> String {
    let mut parts = command.split(RUN);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |before, part| {
        let (name, rest) = part.split_once(' ').unwrap_or((part, ""));
        format!("{before}'{}' {}", executable(name).display(), rest.strip_prefix("-- ").unwrap_or(rest))
    })
}

#[test]
#[cfg(unix)]
fn every_command_prints_what_the_manual_shows() {
    let mut commands = 0;
    for (path, page) in pages() {
        let scratch = tempfile::tempdir().unwrap();
        for folder in ["crates", "docs", "examples"] {
            std::os::unix::fs::symlink(root().join(folder), scratch.path().join(folder)).unwrap();
        }
        for block in blocks(&page, "console") {
            for step in format!("\n{block}").split("\n$ ").skip(1) {
                let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
                let shell = Command::new("sh").current_dir(&scratch).arg("-c").arg(without_cargo(command));
                let output = shell.stdin("").output().unwrap();
                println!("{}: {command}\n{}", path.display(), String::from_utf8_lossy(&output.stderr));
                // Exit codes 1 and 3 are answers too: impossible, and stopped.
                assert!(matches!(output.status.code(), Some(0 | 1 | 3)), "{}", output.status);
                let printed = String::from_utf8(output.stdout).unwrap();
                let assert = snapbox::Assert::new().normalize_paths(false);
                assert.eq(format!("{}\n", printed.trim_end()), format!("{}\n", expected.trim_end()));
                commands += 1;
            }
        }
    }
    assert!(commands > 0);
}

#[test]
fn every_page_with_rust_is_a_doctest() {
    let doctests = include_str!("../../docs/doctests.rs");
    for (path, _) in pages().filter(|(_, page)| blocks(page, "rust").next().is_some()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(doctests.contains(&format!("{name}\"")), "docs/doctests.rs lacks {name}");
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for (path, page) in pages() {
        let prose: String = page.split("```").step_by(2).flat_map(|text| text.split('`').step_by(2)).collect();
        let targets = prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(path.parent().unwrap().join(target).exists(), "{}: {target}", path.display());
        }
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs MiniZinc"]
fn the_steps_for_minizinc_work() {
    // In place of a release build, Cargo's two commands copy the executable that the tests have.
    let cargo =
        r#"cargo() { for to in target/release/examples ~/.minizinc/csp/bin; do mkdir -p $to; cp "$BUILT" $to; done; }"#;
    let (scratch, steps) = (
        tempfile::tempdir().unwrap(),
        blocks(include_str!("../../docs/programs/flatzinc.md"), "sh").collect::<String>(),
    );
    let copy = r#"mkdir -p crates/csp examples; cp -r "$ROOT/crates/csp/minizinc" crates/csp; cp -r "$ROOT/examples/data" examples"#;
    let script = format!(
        "{cargo}\n{copy}\n{steps}rm -r crates target\nminizinc --solver csp examples/data/minizinc/deliveries.mzn"
    );
    let shell = Command::new("sh").args(["-ec", &script]).current_dir(&scratch).env("HOME", scratch.path());
    let printed = crate::stdout_of(shell.env("ROOT", root()).env("BUILT", executable("flatzinc")), 0);
    assert_eq!(printed.matches("==========").count(), 2, "{printed}");
}
