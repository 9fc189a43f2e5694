//! The formal models of k in a row: a relation, formulas and a language.

mod common;
#[path = "connect/size.rs"]
mod size;

use anyhow::Result;
use clap::{Parser, Subcommand, ValueEnum};
use common::{Limits, Status};
use connect3::logic::{Formula, Sentence};
use connect3::relation::{MoveRelation, Property, illegal_step};
use connect3::{Board, Budget, Colour, Game, MoveFault, Outcome, Rules, State, census_with, legal_games_with};
use itertools::Itertools;
use std::io::Write;
use std::process::ExitCode;

/// The formal models of k in a row. Columns count from 0, and squares from 0 at the top left
#[derive(Parser)]
#[command(after_help = "Examples:
  connect-logic answers
  connect-logic relation --power 20
  connect-logic formula bottom-line --latex
  connect-logic word W0B4W0")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    size: size::Size,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Subcommand)]
enum Command {
    /// The size and properties of the relation R that the raw move makes
    Relation {
        /// Compose R with itself this many times
        #[arg(long, value_name = "N", default_value_t = 1)]
        power: u32,
    },
    /// Print a formula
    Formula {
        name: Name,
        /// Speak of Black's discs, not White's
        #[arg(long)]
        black: bool,
        /// As LaTeX
        #[arg(long, conflicts_with = "dimacs")]
        latex: bool,
        /// As clauses for a SAT solver
        #[arg(long)]
        dimacs: bool,
    },
    /// Say whether a word such as W0B4W0 is a legal game
    Word { word: String },
    /// List the legal games of a length
    Words { length: u32 },
    /// Answer the questions about the relation, the formulas and the language
    Answers,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Name {
    /// A line on the bottom row
    #[value(alias = "phi0")]
    BottomLine,
    /// The same for Black
    #[value(hide = true)]
    Phi1,
    /// A line anywhere
    AnyLine,
    /// One colour to a square, no floating disc, at most one winner
    #[value(alias = "phi2")]
    WellFormed,
    /// A line anywhere, for any size; grounded for DIMACS
    FirstOrder,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    common::run(|out| {
        let (rules, budget) = (cli.size.rules()?, cli.limits.budget());
        match cli.command {
            Command::Relation { power } => relation(out, rules, power),
            Command::Formula { name, black, latex, dimacs } => {
                let colour = if black || name == Name::Phi1 { Colour::Black } else { Colour::White };
                writeln!(out, "{}", formula(name, rules, colour, latex, dimacs).trim_end())?;
                Ok(Status::Success)
            }
            Command::Word { word: text } => word(out, rules, &text),
            Command::Words { length } => {
                for game in legal_games_with(rules, length, &budget) {
                    match game {
                        Ok(game) => writeln!(out, "{}", game.to_word())?,
                        Err(reason) => return Ok(Status::stopped(reason)),
                    }
                }
                Ok(Status::Success)
            }
            Command::Answers => answers(out, rules, &budget),
        }
    })
}

/// Rows from the top, separated by slashes.
fn in_one_line(boards: &[Board]) -> String {
    boards.iter().map(|board| board.to_string().lines().join("/")).join("  ")
}

fn relation(out: &mut dyn Write, rules: Rules, power: u32) -> Result<Status> {
    let relation = MoveRelation::new(rules).power(power);
    let name = if power == 1 { "R".into() } else { format!("R^{power}") };
    let size = relation.size();
    writeln!(out, "|{name}| = {}", size.map_or("2^128 or more".into(), |size| size.to_string()))?;
    for &property in Property::ALL {
        match relation.counterexample(property) {
            None => writeln!(out, "{name} is {property}")?,
            Some(boards) => writeln!(out, "{name} is not {property}: {}", in_one_line(&boards))?,
        }
    }
    Ok(if size.is_ok() { Status::Success } else { Status::Stopped })
}

fn formula(name: Name, rules: Rules, colour: Colour, latex: bool, dimacs: bool) -> String {
    let formula = match name {
        Name::BottomLine | Name::Phi1 => Formula::bottom_line(rules, colour),
        Name::AnyLine => Formula::any_line(rules, colour),
        Name::WellFormed => Formula::well_formed(rules),
        Name::FirstOrder if dimacs => Sentence::any_line(colour).ground(rules),
        Name::FirstOrder if latex => return Sentence::any_line(colour).to_latex(),
        Name::FirstOrder => return Sentence::any_line(colour).to_string(),
    };
    match (latex, dimacs) {
        (true, _) => formula.to_latex(),
        (_, true) => formula.to_dimacs(),
        _ => formula.to_string(),
    }
}

fn word(out: &mut dyn Write, rules: Rules, text: &str) -> Result<Status> {
    match Game::from_word(rules, text) {
        Ok(game) => {
            let state = match game.state() {
                State::Playing => "unfinished".into(),
                State::Won(winner) => format!("won by {winner}"),
                State::Drawn => "drawn".into(),
            };
            Ok(write!(out, "legal, {state}\n{}", game.board()).map(|()| Status::Success)?)
        }
        Err(error) if matches!(error.fault(), MoveFault::NotALetter { .. }) => Err(error.into()),
        Err(error) => {
            Ok(writeln!(out, "not legal: move {}: {}", error.ply(), error.fault()).map(|()| Status::Negative)?)
        }
    }
}

fn answers(out: &mut dyn Write, rules: Rules, budget: &Budget) -> Result<Status> {
    writeln!(out, "1. The move relation on {}x{}", rules.width(), rules.height())?;
    let mut status = relation(out, rules, 1)?;
    if let Some(pair) = illegal_step(rules) {
        writeln!(out, "In R, but no legal move: {}", in_one_line(&pair))?;
    }
    for power in [rules.area(), rules.area() + 1] {
        let size = MoveRelation::new(rules).power(power).size();
        writeln!(out, "|R^{power}| = {}", size.map_or("2^128 or more".into(), |size| size.to_string()))?;
    }

    let [white, black] = [Colour::White, Colour::Black].map(|colour| Formula::bottom_line(rules, colour));
    writeln!(out, "\n2. Formulas\nφ0 = {white}\nφ1 = {black}")?;
    let (both, line, sentence) =
        (white & black, Formula::any_line(rules, Colour::White), Sentence::any_line(Colour::White));
    let grounded = sentence.ground(rules);
    let agree = grounded.clone().implies(line.clone()) & line.implies(grounded);
    writeln!(out, "φ2 = one colour to a square, no floating disc, and at most one winner\nψ = {sentence}")?;
    match both.satisfy_with(budget) {
        Outcome::Found(valuation) => writeln!(out, "φ0 ∧ φ1 is satisfied when just these are true: {valuation}")?,
        Outcome::Impossible => writeln!(out, "φ0 ∧ φ1 is unsatisfiable")?,
        Outcome::Stopped { reason, .. } => status = Status::stopped(reason),
    }
    for (claim, premise, conclusion) in [
        ("φ2 entails ¬(φ0 ∧ φ1)", Formula::well_formed(rules), !both.clone()),
        ("One colour to a square alone entails it", Formula::one_colour_per_square(rules), !both),
        ("ψ, grounded, is equivalent to the formula for a line anywhere", Formula::all([]), agree),
    ] {
        match premise.counterexample_with(&conclusion, budget) {
            Outcome::Impossible => writeln!(out, "{claim}: true")?,
            Outcome::Found(valuation) => writeln!(out, "{claim}: false, under {valuation}")?,
            Outcome::Stopped { reason, .. } => status = Status::stopped(reason),
        }
    }

    writeln!(out, "\n3. The language of legal games, where either colour may start")?;
    match census_with(rules, rules.area(), budget) {
        Err(error) => status = writeln!(out, "Not counted: {error}").map(|()| Status::Stopped)?,
        Ok(Outcome::Stopped { reason, .. }) => status = Status::stopped(reason),
        Ok(outcome) => {
            let words = outcome.found().unwrap_or_default().into_iter().skip(1).map(|ply| 2 * ply.games).collect_vec();
            writeln!(
                out,
                "Words by length: 1 {}\nIn all: {}",
                words.iter().format(" "),
                1 + words.iter().sum::<u128>()
            )?;
        }
    }
    Ok(status)
}
