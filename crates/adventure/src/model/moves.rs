//! What a player can attempt.

use crate::model::ids::{CommandId, Direction, ObjectId};

/// One action, with its nouns resolved. [`World::spell`](crate::World::spell) gives it as text.
///
/// [`State::moves`](crate::State::moves) lists those that would change something, and
/// [`State::play`](crate::State::play) makes one.
///
/// ```
/// // `world` is the pantry of the front page.
/// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
/// let take = adventure::Move::Take(world.find_object("key").ok_or("no key")?);
/// assert!(world.start().moves().contains(&take));
/// assert_eq!(world.spell(take).as_deref(), Some("take brass key"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Leave by an exit.
    Go(Direction),
    /// Pick an object up.
    Take(ObjectId),
    /// Put an object on the floor.
    Drop(ObjectId),
    /// Put the first object in or on the second.
    Put(ObjectId, ObjectId),
    /// Offer the first object to the second.
    Give(ObjectId, ObjectId),
    /// Put a garment on.
    Wear(ObjectId),
    /// Take a garment off, into the hands.
    TakeOff(ObjectId),
    /// Open a container.
    Open(ObjectId),
    /// Close a container.
    Close(ObjectId),
    /// Unlock and open a door or container, with its key in hand.
    Unlock(ObjectId),
    /// Close and lock a door or container, with its key in hand.
    Lock(ObjectId),
    /// Look at an object. It takes a turn only if a rule gives it an effect.
    Examine(ObjectId),
    /// Look around. It takes a turn only if a rule gives it an effect.
    Look,
    /// List what is carried. It takes a turn only if a rule gives it an effect.
    Inventory,
    /// Let a turn pass.
    Wait,
    /// One of the author's own commands.
    Command(CommandId),
}

/// A move without its nouns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    Go,
    Take,
    Drop,
    Put,
    Give,
    Wear,
    TakeOff,
    Open,
    Close,
    Unlock,
    Lock,
    Examine,
    Look,
    Inventory,
    Wait,
    Command,
}

impl Verb {
    pub const WITH_NOUNS: [Self; 11] = {
        use Verb::*;
        [Take, Drop, Put, Give, Wear, TakeOff, Open, Close, Unlock, Lock, Examine]
    };

    /// The move, if these are as many nouns as the verb takes.
    pub fn with(self, nouns: &[ObjectId]) -> Option<Move> {
        Some(match (self, nouns) {
            (Self::Look, []) => Move::Look,
            (Self::Inventory, []) => Move::Inventory,
            (Self::Wait, []) => Move::Wait,
            (Self::Take, &[a]) => Move::Take(a),
            (Self::Drop, &[a]) => Move::Drop(a),
            (Self::Wear, &[a]) => Move::Wear(a),
            (Self::TakeOff, &[a]) => Move::TakeOff(a),
            (Self::Open, &[a]) => Move::Open(a),
            (Self::Close, &[a]) => Move::Close(a),
            (Self::Unlock, &[a]) => Move::Unlock(a),
            (Self::Lock, &[a]) => Move::Lock(a),
            (Self::Examine, &[a]) => Move::Examine(a),
            (Self::Put, &[a, b]) => Move::Put(a, b),
            (Self::Give, &[a, b]) => Move::Give(a, b),
            _ => return None,
        })
    }
}

impl Move {
    /// The verb and the nouns. Those of an author's command are kept with the command.
    #[inline]
    pub(crate) fn parts(self) -> (Verb, [Option<ObjectId>; 2]) {
        let one = |verb, noun| (verb, [Some(noun), None]);
        match self {
            Self::Go(_) => (Verb::Go, [None; 2]),
            Self::Look => (Verb::Look, [None; 2]),
            Self::Inventory => (Verb::Inventory, [None; 2]),
            Self::Wait => (Verb::Wait, [None; 2]),
            Self::Command(_) => (Verb::Command, [None; 2]),
            Self::Take(a) => one(Verb::Take, a),
            Self::Drop(a) => one(Verb::Drop, a),
            Self::Wear(a) => one(Verb::Wear, a),
            Self::TakeOff(a) => one(Verb::TakeOff, a),
            Self::Open(a) => one(Verb::Open, a),
            Self::Close(a) => one(Verb::Close, a),
            Self::Unlock(a) => one(Verb::Unlock, a),
            Self::Lock(a) => one(Verb::Lock, a),
            Self::Examine(a) => one(Verb::Examine, a),
            Self::Put(a, b) => (Verb::Put, [Some(a), Some(b)]),
            Self::Give(a, b) => (Verb::Give, [Some(a), Some(b)]),
        }
    }

    /// Whether the move does nothing unless a rule answers it.
    pub(crate) fn is_inert(self) -> bool {
        matches!(self, Self::Give(..) | Self::Examine(_) | Self::Look | Self::Inventory | Self::Command(_))
    }
}

/// The moves that a rule answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    Move(Move),
    Verb(Verb),
    Any,
}

impl Trigger {
    pub fn covers(self, action: Move) -> bool {
        match self {
            Self::Move(own) => own == action,
            Self::Verb(verb) => verb == action.parts().0,
            Self::Any => true,
        }
    }

    pub fn exact(self) -> Option<Move> {
        if let Self::Move(action) = self { Some(action) } else { None }
    }
}
