//! Plays a world on a terminal or a pipe.

use crate::common::prompt::Prompt;
use crate::common::{Status, files};
use adventure::{Event, Game, State};
use anyhow::{Result, ensure};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

const COLUMNS: usize = 80;

/// Plays until the game is won, the player quits or the input runs out. After a loss, the player may still undo.
pub fn play(start: State, out: &mut dyn Write) -> Result<Status> {
    let mut prompt = Prompt::new()?;
    let world = start.world().clone();
    let mut game = Game::from(start);
    let mut events = game.introduction();
    loop {
        for run in events.split_inclusive(|event| matches!(event, Event::SaveRequested(_) | Event::RestoreRequested(_)))
        {
            show(&world.render(run), out)?;
            let outcome = match run.last() {
                Some(Event::SaveRequested(name)) => save(&game, name.as_deref(), out),
                Some(Event::RestoreRequested(name)) => restore(&mut game, name.as_deref()),
                _ => continue,
            };
            show(&outcome.unwrap_or_else(|error| format!("That failed: {error:#}")), out)?;
        }
        if game.state().is_won() || events.contains(&Event::Quit) {
            return Ok(Status::Success);
        }
        let Some(line) = prompt.read()? else { return Ok(Status::Success) };
        events = if line.trim().is_empty() { Vec::new() } else { game.command(&line) };
    }
}

/// Writes a paragraph, with long lines broken if a person is reading.
fn show(text: &str, out: &mut dyn Write) -> io::Result<()> {
    let wraps = io::stdout().is_terminal();
    for mut line in text.lines() {
        while let Some((limit, _)) = line.char_indices().nth(COLUMNS).filter(|_| wraps)
            && let Some(space) = line[..limit].rfind(' ')
        {
            writeln!(out, "{}", &line[..space])?;
            line = &line[space + 1..];
        }
        writeln!(out, "{line}")?;
    }
    if !text.is_empty() {
        writeln!(out)?;
    }
    out.flush()
}

/// The file for a save: the name given, or the game's title, with `.sav` unless it has an extension.
fn file(game: &Game, name: Option<&str>) -> PathBuf {
    let title = game.state().world().title().to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-");
    let path = PathBuf::from(name.unwrap_or(if title.is_empty() { "game" } else { &title }));
    if path.extension().is_some() { path } else { path.with_extension("sav") }
}

fn save(game: &Game, name: Option<&str>, out: &mut dyn Write) -> Result<String> {
    let path = file(game, name);
    let may_write = !path.exists()
        || files::read_own_text(&path, State::MAX_SAVE_BYTES).is_ok_and(|old| old.starts_with("save_format"));
    ensure!(may_write, "{} exists and is not a saved game", path.display());
    files::write(&path, game.state().save().as_bytes(), out)?;
    Ok(format!("Saved to {}.", path.display()))
}

fn restore(game: &mut Game, name: Option<&str>) -> Result<String> {
    let events = game.restore(&files::read_own_text(&file(game, name), State::MAX_SAVE_BYTES)?)?;
    Ok(format!("Restored.\n\n{}", game.state().world().render(&events)))
}
