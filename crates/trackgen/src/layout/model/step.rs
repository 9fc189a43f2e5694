//! The ways to add a piece to the end of a track.

use super::piece::{Gender, Piece, PieceId, fits};
use super::pose::{EXACT, Pose};

/// One way to add a piece to the end of a track, seen from that end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    pub piece: PieceId,
    pub is_turned_over: bool,
    /// The end that joins the track.
    pub entry: u8,
    /// The end from which the track goes on.
    pub exit: u8,
    pub entry_gender: Option<Gender>,
    pub exit_gender: Option<Gender>,
    /// Where the piece goes.
    pub body: Pose,
    /// Where its exit then is.
    pub to: Pose,
    /// How far a train turns left.
    pub degrees: f64,
}

/// Which way a step goes, seen from above.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Turn {
    Left,
    Straight,
    Right,
}

/// Which way a step goes, seen from the side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slope {
    Up,
    Level,
    Down,
}

/// What a piece is added to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Onto {
    /// It is the first piece.
    BareFloor,
    End(Option<Gender>),
}

impl Step {
    pub fn turn(&self) -> Turn {
        match self.degrees {
            degrees if degrees > EXACT => Turn::Left,
            degrees if degrees < -EXACT => Turn::Right,
            _ => Turn::Straight,
        }
    }

    pub fn slope(&self) -> Slope {
        match self.to.z {
            rise if rise > EXACT => Slope::Up,
            rise if rise < -EXACT => Slope::Down,
            _ => Slope::Level,
        }
    }

    pub fn fits(&self, onto: Onto) -> bool {
        match onto {
            Onto::BareFloor => true,
            Onto::End(gender) => fits(gender, self.entry_gender),
        }
    }
}

impl Piece {
    /// Every way to add it to a track, ordered by the end that joins, then with the right way up first.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Step> {
        let sides: &[bool] = if self.turns_over() { &[false, true] } else { &[false] };
        (0..self.end_count())
            .flat_map(move |entry| sides.iter().flat_map(move |&is_turned_over| self.steps_from(entry, is_turned_over)))
    }

    /// The ways to add it by one end and one way up: one for each route from that end.
    pub(crate) fn steps_from(&self, entry: u8, is_turned_over: bool) -> impl Iterator<Item = Step> {
        let ends = &self.shape(is_turned_over).ends;
        let body = ends[usize::from(entry)].reversed().inverse();
        self.exits(entry).map(move |(exit, route)| {
            // Turning a curve over makes it bend the other way, and so does running it backwards.
            let is_mirrored = is_turned_over != (entry == route.to);
            Step {
                piece: self.id,
                is_turned_over,
                entry,
                exit,
                entry_gender: self.gender(entry),
                exit_gender: self.gender(exit),
                body,
                to: body.then(ends[usize::from(exit)]),
                degrees: if is_mirrored { -route.degrees() } else { route.degrees() },
            }
        })
    }
}
