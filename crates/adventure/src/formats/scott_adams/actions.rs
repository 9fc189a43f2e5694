//! What the codes in an action mean. They are those of the `Definition` that comes with the interpreter ScottFree.

use crate::formats::scott_adams::database::{Action, Condition, Database, LAMP, STORE_ROOM};
use crate::formats::scott_adams::error::{Cause, ImportError};
use crate::formats::scott_adams::logic::{
    Bookmark, Counter, DARK, Effect, Flag, LAMP_IS_OUT, Latch, Output, RoomNumber, Spot, Step, Test, by_load, only_if,
};
use std::cmp::Ordering;

const GET: usize = 52;
const SCORE: usize = 65;
const CONTINUE: usize = 73;

/// The format ends a victory and a death with the same command, so only the game's words can tell them apart.
const WORDS_OF_VICTORY: [&str; 11] = [
    "cheering",
    "congrat",
    "fantastic",
    "hurrah",
    "safe again",
    "succeeded",
    "survived",
    "well done",
    "you did it",
    "you win",
    "you have won",
];

/// The conditions of the action with this number.
pub(super) fn tests(game: &Database, number: usize) -> Result<Vec<Test>, ImportError> {
    let action = &game.actions[number];
    action.conditions.iter().map(|&it| test(game, it).map_err(|cause| cause.at(action.location))).collect()
}

/// What the action with this number does, with the continuations that follow it if it says `continue`.
pub(super) fn steps(game: &Database, number: usize) -> Result<Vec<Step>, ImportError> {
    let first = &game.actions[number];
    let own_steps = |number: usize| {
        let action = &game.actions[number];
        let is_victory = tells_of_victory(game, first) || tells_of_victory(game, action);
        let script = Script { game, number, is_victory, has_noun: first.verb != 0 };
        script.steps(&action.commands, &action.parameters).map_err(|cause| cause.at(action.location))
    };
    let mut steps = own_steps(number)?;
    if first.commands.contains(&CONTINUE) {
        for sequel in (number + 1..game.actions.len()).take_while(|&next| game.actions[next].is_continuation()) {
            steps.extend(only_if(&tests(game, sequel)?, own_steps(sequel)?, Latch::Conditions(sequel)));
        }
    }
    Ok(steps)
}

fn test(game: &Database, Condition { code, value }: Condition) -> Result<Test, Cause> {
    let number = value as i32;
    Ok(match code {
        1 | 6 => Test::In(game.item(value)?, Spot::Carried, code == 1),
        2 | 5 => Test::In(game.item(value)?, Spot::Here, code == 2),
        3 | 12 => Test::Present(game.item(value)?, code == 3),
        4 | 7 => Test::At(game.room(value)?, code == 4),
        8 | 9 => Test::Flag(Flag::Numbered(value), code == 8),
        10 | 11 => Test::Load(0, code == 11),
        13 | 14 => Test::In(game.item(value)?, Spot::Room(STORE_ROOM), code == 14),
        15 => Test::AtMost(Counter::Current, number),
        16 => Test::AtLeast(Counter::Current, number + 1),
        17 | 18 => Test::In(game.item(value)?, game.items[value].start, code == 17),
        // Only 19 is left.
        _ => Test::Equals(Counter::Current, number),
    })
}

/// The number of the message that a command prints, if it prints one.
fn message_number(command: usize) -> Option<usize> {
    match command {
        ..=51 => Some(command),
        102.. => Some(command - 50),
        _ => None,
    }
}

fn tells_of_victory(game: &Database, action: &Action) -> bool {
    let messages = action.commands.iter().filter_map(|&command| game.messages.get(message_number(command)?));
    let is_victory = |text: String| WORDS_OF_VICTORY.iter().any(|&words| text.contains(words));
    messages.map(|text| text.to_lowercase()).any(is_victory)
}

/// Turns one action's commands into steps.
struct Script<'a> {
    game: &'a Database,
    number: usize,
    is_victory: bool,
    /// Whether it answers a command, so that there is a noun to repeat.
    has_noun: bool,
}

impl Script<'_> {
    fn steps(&self, commands: &[usize], mut parameters: &[usize]) -> Result<Vec<Step>, Cause> {
        let Some((&command, later)) = commands.split_first() else { return Ok(Vec::new()) };
        let first = match (command, self.game.carry_limit) {
            (GET, Some(limit)) => return self.get(limit, later, parameters),
            (SCORE, _) => self.score(),
            _ => self.effects(command, &mut parameters)?.into_iter().map(Step::from).collect(),
        };
        Ok([first, self.steps(later, parameters)?].concat())
    }

    /// With full hands, `get` leaves its parameter to the commands after it, as it does in the interpreters.
    fn get(&self, limit: usize, later: &[usize], parameters: &[usize]) -> Result<Vec<Step>, Cause> {
        let (&item, unused) = parameters.split_first().ok_or(Cause::NoParameter)?;
        let taken = vec![Step::from(Effect::Move(self.game.item(item)?, Spot::Carried))];
        let refused = vec![Step::from(Effect::say("My hands are full."))];
        let after_taking = self.steps(later, unused)?;
        // The number of an item may be no room's, and then those commands are left undone.
        let after_refusing = self.steps(later, parameters).unwrap_or_default();
        let latch = Latch::HandsFull { action: self.number, commands_left: later.len() };
        Ok(if after_taking == after_refusing {
            [by_load(limit, refused, taken, latch), after_taking].concat()
        } else {
            by_load(limit, [refused, after_refusing].concat(), [taken, after_taking].concat(), latch)
        })
    }

    /// The game is won if exactly as many treasures are stored as the header asks for.
    fn score(&self) -> Vec<Step> {
        let (game, win) = (self.game, Effect::Flag(Flag::Won, true));
        if game.treasures_to_store == 0 {
            return Vec::new();
        }
        let stored: Vec<_> = game.treasures().iter().map(|&it| Test::In(it, Spot::Room(game.treasury), true)).collect();
        let mut steps = vec![Step::from(Effect::Show(Output::StoredTreasures))];
        match stored.len().cmp(&game.treasures_to_store) {
            Ordering::Less => {}
            Ordering::Equal => steps.push(win.when(stored)),
            Ordering::Greater => {
                steps.extend(stored.into_iter().map(|test| Effect::Add(Counter::Tally, 1).when(vec![test])));
                steps.push(win.when(vec![Test::Equals(Counter::Tally, game.treasures_to_store as i32)]));
                steps.push(Effect::Assign(Counter::Tally, 0).into());
            }
        }
        steps
    }

    /// What a command does. It takes its parameters from the front.
    fn effects(&self, command: usize, parameters: &mut &[usize]) -> Result<Vec<Effect>, Cause> {
        let game = self.game;
        if let Some(number) = message_number(command) {
            return Ok(vec![Effect::say(game.message(number)?)]);
        }
        let mut next = || -> Result<usize, Cause> {
            let (&first, rest) = parameters.split_first().ok_or(Cause::NoParameter)?;
            *parameters = rest;
            Ok(first)
        };
        Ok(vec![match command {
            GET | 74 => Effect::Move(game.item(next()?)?, Spot::Carried),
            53 => Effect::Move(game.item(next()?)?, Spot::Here),
            54 => Effect::Go(game.room(next()?)?),
            55 | 59 => Effect::Move(game.item(next()?)?, Spot::Room(STORE_ROOM)),
            56 | 57 => Effect::Flag(DARK, command == 56),
            58 | 60 => Effect::Flag(Flag::Numbered(next()?), command == 58),
            61 => return Ok(self.die()),
            62 => Effect::Move(game.item(next()?)?, Spot::Room(game.room(next()?)?)),
            63 => Effect::Flag(if self.is_victory { Flag::Won } else { Flag::Lost }, true),
            64 | 76 => Effect::Show(Output::Room),
            66 => Effect::Show(Output::Inventory),
            67 | 68 => Effect::Flag(Flag::Numbered(0), command == 67),
            69 => return self.refill_lamp(),
            71 => Effect::say("Type /save to save the game."),
            72 => Effect::Swap(game.item(next()?)?, game.item(next()?)?),
            75 => Effect::Join(game.item(next()?)?, game.item(next()?)?),
            77 => Effect::Add(Counter::Current, -1),
            78 => Effect::Show(Output::Counter),
            79 => Effect::Assign(Counter::Current, next()? as i32),
            80 => Effect::SwapRoom(Bookmark(None)),
            81 => Effect::SwapCounter(Counter::Spare(next()?)),
            82 => Effect::Add(Counter::Current, next()? as i32),
            83 => Effect::Add(Counter::Current, -(next()? as i32)),
            84 | 85 if self.has_noun => Effect::Show(Output::Noun),
            87 => Effect::SwapRoom(Bookmark(Some(next()?))),
            // Clearing the screen, ending a line and pausing have no counterpart.
            70 | CONTINUE | 84..=86 | 88 => return Ok(Vec::new()),
            89 => {
                // Nor has drawing, but the picture's number is used up.
                _ = next();
                return Ok(Vec::new());
            }
            _ => return Err(Cause::UnknownCommand(command)),
        }])
    }

    /// Death does not end the game: it leads to the last room.
    fn die(&self) -> Vec<Effect> {
        let limbo = RoomNumber(self.game.rooms.len() - 1);
        vec![Effect::say("I have died."), Effect::Flag(DARK, false), Effect::Go(limbo)]
    }

    fn refill_lamp(&self) -> Result<Vec<Effect>, Cause> {
        let mut effects = vec![Effect::Move(self.game.item(LAMP.0)?, Spot::Carried), Effect::Flag(LAMP_IS_OUT, false)];
        effects.extend(self.game.lamp_time.map(|turns| Effect::Assign(Counter::Lamp, turns)));
        Ok(effects)
    }
}
