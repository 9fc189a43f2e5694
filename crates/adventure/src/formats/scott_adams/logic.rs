//! Tests, effects and steps, between a game's codes and a world's text.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ItemNumber(pub usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct RoomNumber(pub usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spot {
    Carried,
    /// The player's room.
    Here,
    Room(RoomNumber),
    /// A room that the game does not have.
    Nowhere,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Flag {
    Won,
    Lost,
    Numbered(usize),
    /// Holds the outcome of a test while steps that may change it are done. It is clear between turns.
    Latch(Latch),
}

/// The test that a latch belongs to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Latch {
    /// The conditions of the action with this number.
    Conditions(usize),
    /// Whether the hands are full, at an action's command with so many after it.
    HandsFull { action: usize, commands_left: usize },
}

pub(super) const DARK: Flag = Flag::Numbered(15);
pub(super) const LAMP_IS_OUT: Flag = Flag::Numbered(16);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Counter {
    /// The one that actions test and change.
    Current,
    /// One that is only ever swapped with the current one.
    Spare(usize),
    Lamp,
    /// The treasures that are stored. It is 0 between turns.
    Tally,
}

/// A saved room: the plain one, or one with a number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bookmark(pub Option<usize>);

/// A `bool` says whether the test is to hold or to fail.
#[derive(Clone, PartialEq)]
pub(super) enum Test {
    In(ItemNumber, Spot, bool),
    /// The item is carried or in the player's room.
    Present(ItemNumber, bool),
    At(RoomNumber, bool),
    Flag(Flag, bool),
    /// The player carries exactly so many items.
    Load(usize, bool),
    AtLeast(Counter, i32),
    AtMost(Counter, i32),
    Equals(Counter, i32),
    Blind,
}

#[derive(Clone, PartialEq)]
pub(super) enum Effect {
    Go(RoomNumber),
    SwapRoom(Bookmark),
    Move(ItemNumber, Spot),
    Swap(ItemNumber, ItemNumber),
    Join(ItemNumber, ItemNumber),
    Flag(Flag, bool),
    Assign(Counter, i32),
    Add(Counter, i32),
    /// Swaps the current counter with this one.
    SwapCounter(Counter),
    Show(Output),
}

#[derive(Clone, PartialEq)]
pub(super) enum Output {
    Text(String),
    /// The noun as it was typed.
    Noun,
    Counter,
    Room,
    Inventory,
    StoredTreasures,
}

#[derive(Clone, PartialEq)]
pub(super) struct Step {
    pub when: Vec<Test>,
    pub effect: Effect,
}

impl From<Effect> for Step {
    fn from(effect: Effect) -> Self {
        Self { when: Vec::new(), effect }
    }
}

impl Effect {
    pub fn say(text: &str) -> Self {
        Self::Show(Output::Text(text.into()))
    }

    pub fn when(self, when: Vec<Test>) -> Step {
        Step { when, effect: self }
    }

    fn may_change(&self, test: &Test) -> bool {
        let moves = |moved: ItemNumber| match *test {
            Test::In(item, ..) | Test::Present(item, _) => item == moved,
            _ => matches!(test, Test::Load(..) | Test::Blind),
        };
        match *self {
            Self::Go(_) | Self::SwapRoom(_) => {
                matches!(test, Test::At(..) | Test::In(_, Spot::Here, _) | Test::Present(..) | Test::Blind)
            }
            Self::Move(item, _) | Self::Join(item, _) => moves(item),
            Self::Swap(one, other) => moves(one) || moves(other),
            Self::Flag(flag, _) => matches!(*test, Test::Flag(tested, _) if tested == flag) || *test == Test::Blind,
            Self::Assign(..) | Self::Add(..) | Self::SwapCounter(_) => {
                matches!(test, Test::AtLeast(..) | Test::AtMost(..) | Test::Equals(..))
            }
            Self::Show(_) => false,
        }
    }
}

/// Steps that are done only if the tests hold before the first of them.
///
/// A world tests each step afresh, so the tests can be repeated only where no step changes them for a later one.
pub(super) fn only_if(tests: &[Test], steps: Vec<Step>, latch: Latch) -> Vec<Step> {
    if are_steady(tests, &steps) { guarded(tests, steps) } else { latched(tests, steps, Vec::new(), latch) }
}

/// The steps `full` if the player carries exactly `limit` items, and otherwise the steps `free`.
pub(super) fn by_load(limit: usize, full: Vec<Step>, free: Vec<Step>, latch: Latch) -> Vec<Step> {
    let (is_full, is_free) = ([Test::Load(limit, true)], [Test::Load(limit, false)]);
    if are_steady(&is_full, &[full.as_slice(), free.as_slice()].concat()) {
        [guarded(&is_full, full), guarded(&is_free, free)].concat()
    } else {
        latched(&is_full, full, free, latch)
    }
}

fn are_steady(tests: &[Test], steps: &[Step]) -> bool {
    !steps.iter().rev().skip(1).any(|step| tests.iter().any(|test| step.effect.may_change(test)))
}

fn guarded(tests: &[Test], steps: Vec<Step>) -> Vec<Step> {
    steps.into_iter().map(|step| step.effect.when([tests, step.when.as_slice()].concat())).collect()
}

fn latched(tests: &[Test], then: Vec<Step>, otherwise: Vec<Step>, latch: Latch) -> Vec<Step> {
    let flag = Flag::Latch(latch);
    let mut steps = vec![Effect::Flag(flag, true).when(tests.to_vec())];
    steps.extend(guarded(&[Test::Flag(flag, true)], then));
    steps.extend(guarded(&[Test::Flag(flag, false)], otherwise));
    steps.push(Effect::Flag(flag, false).into());
    steps
}
