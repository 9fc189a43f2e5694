//! Each of the six libraries solves one problem.

mod common;

use anyhow::{Context, Result};
use common::{Status, stop};
use std::io::Write;
use std::process::ExitCode;

type Visit = fn(&mut dyn Write) -> Result<()>;

const VISITS: [(&str, Visit); 6] = [
    ("exprsearch: arithmetic puzzles", numbers),
    ("gatesim: gate-level circuits", circuits),
    ("adventure: text adventures, proved winnable", adventures),
    ("connect3: k in a row", connect),
    ("csp: constraints and Sudoku", constraints),
    ("trackgen: train track", tracks),
];

fn main() -> ExitCode {
    common::run(|out| {
        for (title, visit) in VISITS {
            stop::check()?;
            writeln!(out, "== {title}\n")?;
            visit(out)?;
            writeln!(out)?;
        }
        Ok(Status::Success)
    })
}

fn numbers(out: &mut dyn Write) -> Result<()> {
    use exprsearch::{Division, Op, fours, solve};
    let answer = solve(Op::basic(Division::Rational), [3, 3, 8, 8], 24).into_result()?;
    writeln!(out, "24 from 3 3 8 8: {answer}")?;
    Ok(writeln!(out, "73 from four 4s: {}", fours(73).into_result()?)?)
}

fn circuits(out: &mut dyn Write) -> Result<()> {
    let m3 = gatesim::parts::m3();
    let product = m3.evaluate(&[("x", 7), ("y", 7)])?.get("z")?;
    Ok(writeln!(out, "A multiplier of {} AND, OR and NOT gates says 7 x 7 = {product}", m3.gate_count())?)
}

fn adventures(out: &mut dyn Write) -> Result<()> {
    let world: adventure::World = include_str!("data/spamventure/world.toml").parse()?;
    let report = world.check();
    let walkthrough = report.walkthrough().as_ref().into_result()?;
    let commands = walkthrough.commands();
    writeln!(out, "Spamventure is won in {} moves at best, starting: {}", commands.len(), commands[..3].join(", "))?;
    report.dead_end().stop_reason().map_or(Ok(()), Err)?;
    Ok(writeln!(out, "Proved to have no dead end: {}", report.dead_end().is_impossible())?)
}

fn connect(out: &mut dyn Write) -> Result<()> {
    use connect3::{Budget, Game, Rules, count_positions_with, solve};
    let rules = Rules::default();
    let value = solve(&Game::new(rules))?.into_result()?;
    Ok(writeln!(out, "{rules}: {} positions, and {value}", count_positions_with(rules, &Budget::default())?)?)
}

fn constraints(out: &mut dyn Write) -> Result<()> {
    writeln!(out, "Eight queens can be placed in {} ways", csp::queens(8).0.count())?;
    let puzzle: csp::sudoku::Grid =
        ".....431.....7.......8..9......1..6....3.9.....7...8..7.3.48..9.695....1.41.6.5..".parse()?;
    let solution = csp::sudoku::solve(puzzle).unique().context("the Sudoku has no unique solution")?;
    Ok(writeln!(out, "The Sudoku        {puzzle}\nhas one solution: {solution}")?)
}

fn tracks(out: &mut dyn Write) -> Result<()> {
    use trackgen::tiles::{Design, Goal, Size};
    let design = Design::new(Size::new(6, 3)?).with_goal(Goal::StronglyConnected).with_seed(1);
    let track = design.generate_with(&trackgen::Budget::default()).into_result()?;
    write!(out, "{}", track.to_ascii())?;
    let (loose, parts, strong) = (track.loose_ends().count(), track.component_count(), track.is_strongly_connected());
    Ok(writeln!(out, "Loose ends: {loose}. Components: {parts}. A train goes everywhere both ways: {strong}")?)
}
