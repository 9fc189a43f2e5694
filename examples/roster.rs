//! A week's staff roster: hard rules, weighted wishes, and an explanation when the rules cannot all be met.

mod common;

use clap::{Parser, ValueEnum};
use common::{Limits, Status};
use csp::{Automaton, Constraint, Diagnosis, IntVar, LinearExpr, Model, ModelError, Outcome};
use itertools::Itertools;
use std::io::Write;
use std::process::ExitCode;

/// Rosters five nurses, A to E, for a week, granting the wishes that weigh most.
#[derive(Parser)]
#[command(after_help = "Examples:\n  roster\n  roster --away a:sat --away b:sat\n  roster --away a:sat,b:sat,c:sat")]
struct Args {
    /// Someone who cannot work on a day, such as `a:sat`
    #[arg(long, value_name = "NURSE:DAY", value_delimiter = ',', value_parser = absence)]
    away: Vec<(Nurse, Day)>,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Nurse {
    A,
    B,
    C,
    D,
    E,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Day {
    Mon,
    Tue,
    Wed,
    Thu,
    Fri,
    Sat,
    Sun,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shift {
    Off,
    Early,
    Late,
    Night,
}

const SHIFTS: [Shift; 4] = [Shift::Off, Shift::Early, Shift::Late, Shift::Night];

/// Who would like which shift on which day, and how much.
const WISHES: [(Nurse, Day, Shift, i64); 12] = [
    (Nurse::A, Day::Sat, Shift::Off, 5),
    (Nurse::B, Day::Sat, Shift::Off, 3),
    (Nurse::C, Day::Sat, Shift::Off, 4),
    (Nurse::A, Day::Sun, Shift::Off, 2),
    (Nurse::D, Day::Sun, Shift::Off, 4),
    (Nurse::E, Day::Sun, Shift::Off, 3),
    (Nurse::B, Day::Mon, Shift::Night, 2),
    (Nurse::B, Day::Tue, Shift::Early, 3),
    (Nurse::C, Day::Wed, Shift::Early, 1),
    (Nurse::D, Day::Wed, Shift::Early, 2),
    (Nurse::E, Day::Thu, Shift::Late, 2),
    (Nurse::E, Day::Fri, Shift::Early, 1),
];

fn absence(text: &str) -> Result<(Nurse, Day), &'static str> {
    let read = |(nurse, day)| Nurse::from_str(nurse, true).ok().zip(Day::from_str(day, true).ok());
    text.split_once(':').and_then(read).ok_or("expected a nurse from a to e and a day from mon to sun, such as a:sat")
}

/// The rules, and the shift of each nurse on each day.
fn model(away: &[(Nurse, Day)]) -> Result<(Model, Vec<Vec<IntVar>>), ModelError> {
    let mut model = Model::new();
    let (nurses, days) = (Nurse::value_variants(), Day::value_variants());
    let weeks = nurses.iter().map(|_| model.int_vars(days.len(), 0..SHIFTS.len() as i64)).collect_vec();
    for &day in days {
        let staff = weeks.iter().map(|week| week[day as usize]);
        let one_each = SHIFTS[1..].iter().map(|&shift| (shift as i64, 1));
        model.post_named(format!("one nurse on each shift on {day:?}"), Constraint::cardinality(staff, one_each))?;
    }
    // The state is yesterday's shift. Only a day off lets a nurse move to an earlier one.
    let moves =
        SHIFTS.into_iter().cartesian_product(SHIFTS).filter(|&(from, to)| to == Shift::Off || to as u8 >= from as u8);
    let rest = Automaton::new(0, moves.map(|(from, to)| (from as usize, to as i64, to as usize)), 0..SHIFTS.len());
    for (nurse, week) in nurses.iter().zip(&weeks) {
        model.post_named(format!("{nurse:?} rests between shifts"), Constraint::regular(week.clone(), &rest))?;
        let limits = [(Shift::Off as i64, model.int_var(2..=3)), (Shift::Night as i64, model.int_var(0..=2))];
        let name = format!("{nurse:?} works 4 or 5 shifts, at most 2 at night");
        model.post_named(name, Constraint::cardinality(week.clone(), limits))?;
    }
    for &(nurse, day) in away {
        let is_off = weeks[nurse as usize][day as usize].is(Shift::Off as i64);
        model.post_named(format!("{nurse:?} is away on {day:?}"), is_off)?;
    }
    Ok((model, weeks))
}

fn main() -> ExitCode {
    let args = Args::parse();
    common::run(|out| run(&args, out))
}

fn run(args: &Args, out: &mut dyn Write) -> anyhow::Result<Status> {
    let (mut model, weeks) = model(&args.away)?;
    let mut granted = Vec::new();
    for (nurse, day, shift, _) in WISHES {
        granted.push(model.reify(weeks[nurse as usize][day as usize].equals(shift as i64))?);
    }
    let happiness: LinearExpr = granted.iter().zip(WISHES).map(|(&granted, (.., weight))| weight * granted).sum();
    let budget = args.limits.budget();
    let (best, status) = match model.solver().maximize_with(happiness, &budget)? {
        Outcome::Found(best) => (best, Status::Success),
        Outcome::Stopped { reason, partial: Some(best) } => (best, Status::stopped(reason)),
        Outcome::Stopped { reason, partial: None } => return Ok(Status::stopped(reason)),
        Outcome::Impossible => {
            writeln!(out, "no roster")?;
            if let Diagnosis::Conflict(names) = model.diagnose_with(&budget) {
                names.iter().try_for_each(|name| writeln!(out, "  conflict: {name}"))?;
            }
            return Ok(Status::Negative);
        }
    };
    writeln!(out, "   {}", Day::value_variants().iter().map(|day| format!("{day:?}")).format("    "))?;
    for (nurse, week) in Nurse::value_variants().iter().zip(&weeks) {
        let shifts = week.iter().map(|&day| format!("{:7}", format!("{:?}", SHIFTS[best.solution[day] as usize])));
        writeln!(out, "{nurse:?}  {}", shifts.collect::<String>().trim_end())?;
    }
    writeln!(out, "wishes granted: {} of {} points", best.objective, WISHES.iter().map(|wish| wish.3).sum::<i64>())?;
    for (_, (nurse, day, shift, weight)) in granted.iter().zip(WISHES).filter(|(granted, _)| !best.solution[**granted])
    {
        writeln!(out, "  not granted: {nurse:?} {shift:?} on {day:?} ({weight})")?;
    }
    Ok(status)
}
