//! What the checker finds.

use crate::engine::check::walkthrough::Walkthrough;
use crate::model::ids::{EndingId, ObjectId, RoomId, RuleId};
use crate::model::world::World;
use search_support::{Outcome, StopReason};
use std::fmt;

/// One way in which a game can be thrown away.
///
/// [`Report::dead_ends`] lists them.
///
/// ```
/// // `world` is the pantry of the front page.
/// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
/// let report = world.check();
/// let dead_end = &report.dead_ends()[0];
/// assert_eq!(dead_end.line().commands(), ["go down"]);
/// assert_eq!(dead_end.reason(), "the player is in the cellar, and the brass key is out of reach");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeadEnd {
    pub(super) line: Walkthrough,
    pub(super) reason: String,
    pub(super) is_intended: bool,
}

impl DeadEnd {
    /// The moves that lead to it from the start.
    pub fn line(&self) -> &Walkthrough {
        &self.line
    }

    /// What is to blame, in the author's names. It is for people to read, and its wording may change.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Whether one of the world's `intended_dead_ends` holds there.
    pub fn is_intended(&self) -> bool {
        self.is_intended
    }
}

/// How far the checker got before it stopped, and what held it up.
///
/// ```
/// let world: adventure::World = "format = 1\ntitle = 'T'\nstart = 'a'\nrooms.a = {}\ncounters.n.max = 9000\n\
///     rules = [{ command = 'count', then.add.n = 1 }]\nendings = [{ outcome = 'win', when.equals.n = 9000 }]"
///     .parse()?;
/// let report = world.check_with(&adventure::Budget::default().with_work_limit(1000));
/// let standstill = report.standstill().ok_or("it did not stop")?;
/// assert_eq!(world.rule(standstill.busiest_rules()[0]).map(|rule| rule.id()), Some("count"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standstill {
    pub(super) states: u64,
    pub(super) nearest: Option<Walkthrough>,
    pub(super) busiest: Vec<RuleId>,
}

impl Standstill {
    /// About how many states it looked at one by one.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// If it found no win, the line that seemed to come nearest to one.
    pub fn nearest_line(&self) -> Option<&Walkthrough> {
        self.nearest.as_ref()
    }

    /// The rules that made the most states, the busiest first. If there are none, the states come from moving objects
    /// about.
    pub fn busiest_rules(&self) -> &[RuleId] {
        &self.busiest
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
    pub(super) scores: Vec<String>,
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

    /// The ids of the scores that cannot be earned.
    pub fn scores(&self) -> &[String] {
        &self.scores
    }

    /// Why there may be more, if the search was cut short.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.stop_reason
    }
}

/// The verdicts on a world. `Display` writes them for an author, and with `{:#}` adds every dead end with its reason,
/// and how far a stopped search got.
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
    pub(super) dead_ends: Vec<DeadEnd>,
    pub(super) standstill: Option<Standstill>,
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
            dead_ends: Vec::new(),
            standstill: None,
            unneeded: Vec::new(),
            unneeded_stop: Some(reason),
            unreachable: Unreachable { stop_reason: Some(reason), ..Unreachable::default() },
        }
    }

    /// Lists dead ends. Unless there is a reason to have stopped, there are none but intended ones if none is listed.
    pub(super) fn set_dead_ends(&mut self, mut dead_ends: Vec<DeadEnd>, stop: Option<StopReason>) {
        dead_ends.sort_by_key(|dead_end| (dead_end.is_intended, dead_end.line.moves().len()));
        let first = dead_ends.first().filter(|dead_end| !dead_end.is_intended).map(|dead_end| dead_end.line.clone());
        self.dead_end = Outcome::from(stop.map_or(Ok(first), Err));
        self.dead_ends = dead_ends;
    }

    /// A winning line, or the proof that there is none.
    pub fn walkthrough(&self) -> &Outcome<Walkthrough> {
        &self.walkthrough
    }

    /// A line to a state that is no ending and cannot be won, or the proof that there is none. Dead ends that the
    /// author has marked as intended do not count.
    pub fn dead_end(&self) -> &Outcome<Walkthrough> {
        &self.dead_end
    }

    /// The different dead ends that were found, up to twenty, the soonest first; then those that are intended. In a
    /// large world there may be others.
    pub fn dead_ends(&self) -> &[DeadEnd] {
        &self.dead_ends
    }

    /// How far the search got, if it stopped short of a verdict on winning or on dead ends.
    pub fn standstill(&self) -> Option<&Standstill> {
        self.standstill.as_ref()
    }

    /// The portable objects without which, one at a time, the world can still be won.
    pub fn unneeded(&self) -> &[ObjectId] {
        &self.unneeded
    }

    /// The rooms, rules, endings and scores that never come up.
    pub fn unreachable(&self) -> &Unreachable {
        &self.unreachable
    }

    /// Why the verdicts on winning, dead ends and unneeded objects are not all proofs; `None` if they are.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.walkthrough.stop_reason().or(self.dead_end.stop_reason()).or(self.unneeded_stop)
    }

    /// Whether the world is proved winnable from every state that a game can be in, short of an ending or of a
    /// dead end that is intended.
    pub fn is_fair(&self) -> bool {
        self.walkthrough.is_found() && self.dead_end.is_impossible()
    }

    /// For an author's test: fails it unless the world [is fair](Self::is_fair).
    ///
    /// # Panics
    /// With the whole report, if the world cannot be won, has a dead end, or either is undecided.
    #[track_caller]
    pub fn assert_fair(&self) {
        assert!(self.is_fair(), "{} is not proved fair\n{self:#}", self.world.title());
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:#}")
    }
}
