//! What the checker finds.

use crate::model::ids::{EndingId, ObjectId, RoomId, RuleId};
use crate::model::moves::Move;
use crate::model::world::World;
use itertools::{Itertools, chain};
use search_support::{Outcome, StopReason};
use std::fmt;

/// A line of play, as moves and as the commands that make them.
///
/// It leads to a win, from [`World::walkthrough`], or to a [dead end](Report::dead_end). Replay it to check it.
///
/// ```
/// // `world` is the pantry of the front page.
/// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
/// let line = world.walkthrough().into_result()?;
/// assert_eq!((line.moves().len(), line.is_shortest()), (5, true));
///
/// let mut state = world.start();
/// for &action in line.moves() {
///     state.play(action)?;
/// }
/// assert!(state.is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walkthrough {
    moves: Vec<Move>,
    commands: Vec<String>,
    at_least: usize,
}

impl Walkthrough {
    pub(super) fn new(world: &World, moves: Vec<Move>, at_least: usize) -> Self {
        Self { commands: moves.iter().map(|&action| world.0.spell(action)).collect(), moves, at_least }
    }

    /// The moves, for [`State::play`](crate::State::play).
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The same moves, for [`Game::command`](crate::Game::command).
    pub fn commands(&self) -> &[String] {
        &self.commands
    }

    /// A length that no line to the same end is below.
    pub fn lower_bound(&self) -> usize {
        self.at_least
    }

    /// Whether it is proved that no line to the same end is shorter.
    pub fn is_shortest(&self) -> bool {
        self.at_least >= self.moves.len()
    }
}

/// What is proved never to come up in play.
///
/// It is part of a [`Report`], and usually points to a missing exit or a condition that cannot hold.
///
/// ```
/// let world: adventure::World = "format = 1\ntitle = 'T'\nstart = 'hall'\n[rooms.hall]\n[rooms.attic]".parse()?;
/// let report = world.check();
/// assert_eq!(report.unreachable().rooms(), [world.find_room("attic").ok_or("no attic")?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unreachable {
    pub(super) rooms: Vec<RoomId>,
    pub(super) rules: Vec<RuleId>,
    pub(super) endings: Vec<EndingId>,
    pub(super) stop_reason: Option<StopReason>,
}

impl Unreachable {
    /// Rooms in which no turn ends.
    pub fn rooms(&self) -> &[RoomId] {
        &self.rooms
    }

    /// Rules that never fire.
    pub fn rules(&self) -> &[RuleId] {
        &self.rules
    }

    /// Endings that never end a game.
    pub fn endings(&self) -> &[EndingId] {
        &self.endings
    }

    /// Why there may be more, if the search was cut short.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.stop_reason
    }
}

/// The verdicts on a world. `Display` writes them for an author.
///
/// It comes from [`World::check`]. Each verdict is a proof, or says that the budget ran out; the
/// [guide](crate::guide::checker) defines them. In a test, call [`assert_fair`](Self::assert_fair).
///
/// ```
/// // `world` is the pantry of the front page.
/// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
/// let report = world.check();
/// assert!(report.walkthrough().is_found() && !report.is_fair());
/// assert_eq!(report.dead_end().as_ref().into_result()?.commands(), ["go down"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Report {
    pub(super) world: World,
    pub(super) walkthrough: Outcome<Walkthrough>,
    pub(super) dead_end: Outcome<Walkthrough>,
    pub(super) unneeded: Vec<ObjectId>,
    pub(super) unneeded_stop: Option<StopReason>,
    pub(super) unreachable: Unreachable,
}

impl Report {
    /// The report of a check that could not begin.
    pub(super) fn undecided(world: &World, reason: StopReason) -> Self {
        Self {
            world: world.clone(),
            walkthrough: Outcome::Stopped { reason, partial: () },
            dead_end: Outcome::Stopped { reason, partial: () },
            unneeded: Vec::new(),
            unneeded_stop: Some(reason),
            unreachable: Unreachable { stop_reason: Some(reason), ..Unreachable::default() },
        }
    }

    /// A winning line, or the proof that there is none.
    pub fn walkthrough(&self) -> &Outcome<Walkthrough> {
        &self.walkthrough
    }

    /// A line to a state that is no ending and cannot be won, or the proof that there is none.
    pub fn dead_end(&self) -> &Outcome<Walkthrough> {
        &self.dead_end
    }

    /// The portable objects without which, one at a time, the world can still be won.
    pub fn unneeded(&self) -> &[ObjectId] {
        &self.unneeded
    }

    /// The rooms, rules and endings that never come up.
    pub fn unreachable(&self) -> &Unreachable {
        &self.unreachable
    }

    /// Why the verdicts on winning, dead ends and unneeded objects are not all proofs; `None` if they are.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.walkthrough.stop_reason().or(self.dead_end.stop_reason()).or(self.unneeded_stop)
    }

    /// Whether the world is proved winnable from every state that a game can be in, short of an ending.
    pub fn is_fair(&self) -> bool {
        self.walkthrough.is_found() && self.dead_end.is_impossible()
    }

    /// For an author's test: fails it unless the world [is fair](Self::is_fair).
    ///
    /// # Panics
    /// With the whole report, if the world cannot be won, has a dead end, or either is undecided.
    #[track_caller]
    pub fn assert_fair(&self) {
        assert!(self.is_fair(), "{} is not proved fair\n{self}", self.world.title());
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves =
            |line: &Walkthrough| format!("{} move{}", line.moves.len(), if line.moves.len() == 1 { "" } else { "s" });
        let verdict = |outcome: &Outcome<Walkthrough>, length: &dyn Fn(&Walkthrough) -> String| match outcome {
            Outcome::Found(line) if line.moves.is_empty() => "yes, from the start".into(),
            Outcome::Found(line) => {
                let rows = line.commands.chunks(5).map(|row| row.join(". ")).join(".\n  ");
                format!("yes, {}\n  {rows}.", length(line))
            }
            Outcome::Impossible => "no".into(),
            Outcome::Stopped { reason, .. } => format!("undecided: {reason}"),
        };
        let list = |names: Vec<String>, stop: Option<StopReason>| {
            let names = if names.is_empty() { "none".into() } else { names.join(", ") };
            stop.into_iter().fold(names, |names, reason| format!("{names} so far: {reason}"))
        };
        let win = verdict(&self.walkthrough, &|line| match line.is_shortest() {
            true => format!("in {}, proved shortest", moves(line)),
            false => format!("in {}, not proved shortest (at least {})", moves(line), line.at_least),
        });
        let (model, never) = (&self.world.0, &self.unreachable);
        let unreachable = chain!(
            never.rooms.iter().map(|&room| format!("room `{}`", model.rooms[room].id)),
            never.rules.iter().map(|&rule| format!("rule `{}`", model.rules[rule].id)),
            never.endings.iter().map(|&ending| format!("ending `{}`", model.endings[ending].id)),
        );
        let unneeded = self.unneeded.iter().map(|&object| model.objects[object].id.clone());
        writeln!(f, "winnable: {win}")?;
        writeln!(f, "dead end: {}", verdict(&self.dead_end, &|line| format!("after {}", moves(line))))?;
        writeln!(f, "unneeded: {}", list(unneeded.collect(), self.unneeded_stop))?;
        write!(f, "unreachable: {}", list(unreachable.collect(), never.stop_reason))
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
