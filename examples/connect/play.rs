//! A game against the computer.

use crate::book;
use crate::common::Status;
use crate::common::prompt::Prompt;
use anyhow::Result;
use clap::ValueEnum;
use connect3::{Budget, Cell, Colour, Column, Game, Level, Opponent, Rules, State};
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, SystemTime};

const HELP: &str = "Type a column's number, or hint, undo, new or quit.";

#[derive(clap::Args)]
pub struct Options {
    /// How well the computer plays
    #[arg(long, default_value = "medium", ignore_case = true)]
    level: Strength,
    /// Let the computer move first
    #[arg(long)]
    second: bool,
    /// Varies the computer's play, except where it has solved the game [default: different each time]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    book: book::Source,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Strength {
    Random,
    Easy,
    Medium,
    Hard,
    /// Perfect, where the time allows
    Best,
}

impl From<Strength> for Level {
    fn from(strength: Strength) -> Self {
        match strength {
            Strength::Random => Self::Random,
            Strength::Easy => Self::Easy,
            Strength::Medium => Self::Medium,
            Strength::Hard => Self::Hard,
            Strength::Best => Self::Best,
        }
    }
}

pub fn play(out: &mut dyn Write, rules: Rules, options: &Options, budget: Budget) -> Result<Status> {
    let book = options.book.load(rules)?;
    let seed =
        options.seed.unwrap_or_else(|| SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_nanos().into());
    let budget = budget.clone().with_time_limit(budget.time_limit().unwrap_or(Duration::from_secs(2)));
    let you = if options.second { Colour::Black } else { Colour::White };
    let [mut computer, mut adviser] =
        [options.level.into(), Level::Best].map(|level| Opponent::new(level, seed).with_book(book.clone()));
    let (mut game, mut prompt) = (Game::new(rules), Prompt::new()?);
    writeln!(out, "{rules}. You are {you} ({}). {HELP}", symbol(you))?;
    loop {
        if game.to_move() != you
            && let Some(column) = computer.choose_with(&game, &budget)
        {
            game.play(column)?;
            writeln!(out, "{} plays column {column}.", you.opponent())?;
        }
        show(out, &game, you)?;
        let before = game.clone();
        while game == before {
            out.flush()?;
            let line = prompt.read()?.map_or("quit".into(), |line| line.trim().to_lowercase());
            match (line.as_str(), line.parse::<u8>()) {
                ("q" | "quit" | "exit", _) => return Ok(Status::Success),
                ("n" | "new", _) => game = Game::new(rules),
                ("h" | "hint", _) => writeln!(out, "{}", hint(&mut adviser, &game, &budget))?,
                ("u" | "undo", _) if game.ply() <= options.second.into() => writeln!(out, "You have not moved yet.")?,
                ("u" | "undo", _) => while game.undo().is_some() && game.to_move() != you {},
                (_, Ok(_)) if game.state() != State::Playing => {
                    writeln!(out, "The game is over. Type new, undo or quit.")?
                }
                (_, Ok(0)) => writeln!(out, "No: columns count from 1.")?,
                (_, Ok(number)) => {
                    if let Err(error) = game.play(Column::new(number - 1)) {
                        writeln!(out, "No: {error}.")?;
                    }
                }
                _ => writeln!(out, "{HELP}")?,
            }
        }
    }
}

fn hint(adviser: &mut Opponent, game: &Game, budget: &Budget) -> String {
    adviser.decide_with(game, budget).map_or("The game is over.".into(), |decision| decision.to_string())
}

fn symbol(colour: Colour) -> char {
    if colour == Colour::White { 'W' } else { 'B' }
}

/// On a terminal the discs have colours, and the winning line or the last disc is in reverse video.
fn show(out: &mut dyn Write, game: &Game, you: Colour) -> io::Result<()> {
    let has_colour = io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let marked = game.winning_line().unwrap_or_else(|| game.landings().next_back().into_iter().collect());
    let draw = |cell: Cell| match game.board().get(cell) {
        None => "  .".into(),
        Some(colour) if has_colour => {
            let (hue, emphasis) = ([33, 31][colour as usize], if marked.contains(&cell) { 7 } else { 1 });
            format!("  \x1b[{emphasis};{hue}m{}\x1b[0m", symbol(colour))
        }
        Some(colour) => format!("  {}", symbol(colour)),
    };
    for cell in game.rules().cells() {
        write!(out, "{}{}", if cell.column.index() == 0 { "\n" } else { "" }, draw(cell))?;
    }
    writeln!(out, "\n{}\n", game.rules().columns().map(|column| format!("{column:>3}")).collect::<String>())?;
    match game.state() {
        State::Playing => Ok(()),
        State::Drawn => writeln!(out, "A draw. Type new, undo or quit."),
        State::Won(winner) => {
            writeln!(out, "You {}. Type new, undo or quit.", if winner == you { "win" } else { "lose" })
        }
    }
}
