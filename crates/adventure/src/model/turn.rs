//! A move together with its luck, which is what a search branches on.

use crate::model::event::Event;
use crate::model::ids::RuleId;
use crate::model::logic::Value;
use crate::model::machine::Referee;
use crate::model::moves::Move;
use crate::model::parts::Percent;
use crate::model::world::Model;

/// How the dice fall in one turn: bit `n` is set if the `n`th roll comes off. Later rolls fail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Luck(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub action: Move,
    pub luck: Luck,
}

/// What came of a turn.
#[derive(Clone, Copy)]
pub(crate) struct Played {
    pub is_accepted: bool,
    /// How many times the dice were rolled.
    pub rolls: u32,
}

impl Luck {
    /// The most rolls in a turn that can come off.
    pub const MAX_ROLLS: u32 = u32::BITS;

    /// The ways in which one more roll, after the last that came off, can come off too. Following these from no luck at
    /// all meets every fall of the dice once.
    pub fn extensions(self, rolls: u32) -> impl Iterator<Item = Self> {
        let first_open = u32::BITS - self.0.leading_zeros();
        (first_open..rolls.min(Self::MAX_ROLLS)).map(move |roll| Self(self.0 | 1 << roll))
    }

    /// How many rolls come off.
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }
}

impl From<Move> for Turn {
    fn from(action: Move) -> Self {
        Self { action, luck: Luck::default() }
    }
}

/// Loaded dice, and a listener for the rules that fire.
struct Script<F> {
    luck: Luck,
    rolls: u32,
    fired: F,
}

impl<F: FnMut(RuleId)> Referee for Script<F> {
    fn roll(&mut self, _: RuleId, _: Percent) -> bool {
        self.rolls += 1;
        self.luck.0.checked_shr(self.rolls - 1).is_some_and(|bits| bits & 1 == 1)
    }

    fn log(&mut self, event: Event) {
        event.fired_rule().into_iter().for_each(&mut self.fired);
    }
}

/// Dice on which just the chances of some rules come off, and a record of how they fell.
struct Wish<'a> {
    lucky: &'a [RuleId],
    luck: Luck,
    rolls: u32,
}

impl Referee for Wish<'_> {
    fn roll(&mut self, rule: RuleId, _: Percent) -> bool {
        let comes_off = self.lucky.contains(&rule);
        self.luck.0 |= u32::from(comes_off).checked_shl(self.rolls).unwrap_or(0);
        self.rolls += 1;
        comes_off
    }
}

impl Model {
    /// The core of the state in which a game begins.
    pub fn opening_cells(&self) -> Vec<Value> {
        let mut cells = self.core(&self.initial).to_vec();
        if self.reads_score {
            self.award(&mut cells, |_| {});
        }
        cells
    }

    /// The turn in which just the chances of these rules come off.
    pub fn turn_with_luck(&self, cells: &[Value], action: Move, lucky: &[RuleId]) -> Turn {
        let mut wish = Wish { lucky, luck: Luck::default(), rolls: 0 };
        _ = self.step(&mut cells.to_vec(), action, &mut wish);
        Turn { action, luck: wish.luck }
    }

    /// Plays a turn on the [core](Self::core) of a state. `fired` may hear of rules that a refusal then takes back.
    pub fn play(&self, cells: &mut [Value], turn: Turn, fired: impl FnMut(RuleId)) -> Played {
        let mut script = Script { luck: turn.luck, rolls: 0, fired };
        let is_accepted = self.step(cells, turn.action, &mut script).is_ok();
        if is_accepted && self.reads_score {
            self.award(cells, |_| {});
        }
        Played { is_accepted, rolls: script.rolls }
    }

    /// Writes the state after a turn to `next`, and says whether it differs.
    pub fn advance(&self, cells: &[Value], turn: impl Into<Turn>, next: &mut Vec<Value>) -> bool {
        next.clear();
        next.extend_from_slice(cells);
        self.play(next, turn.into(), |_| {}).is_accepted && next != cells
    }

    /// Whether a move changes the state with some luck.
    pub fn may_change(&self, cells: &[Value], action: Move, next: &mut Vec<Value>) -> bool {
        /// A move that has changed nothing in this many falls of the dice is given the benefit of the doubt.
        const MAX_FALLS: usize = 4096;
        let (mut luck, mut untried) = (Luck::default(), Vec::new());
        for _ in 0..MAX_FALLS {
            next.clear();
            next.extend_from_slice(cells);
            let Played { rolls, .. } = self.play(next, Turn { action, luck }, |_| {});
            if next != cells {
                break;
            }
            untried.extend(luck.extensions(rolls));
            let Some(other) = untried.pop() else { return false };
            luck = other;
        }
        true
    }
}
