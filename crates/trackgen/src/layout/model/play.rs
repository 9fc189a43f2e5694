//! How far joints can give, and how far they would have to.

use super::pose::{EXACT, Pose, distance};
use std::fmt;

/// How far a joint can be pulled apart, and bent either way.
///
/// Real joints are loose, so a loop that misses by a little still closes. Each [`Catalogue`](crate::layout::Catalogue)
/// has a play; replace it if your track is tighter or more worn. A layout is closed if every [`Gap`] is within it.
///
/// ```
/// use trackgen::layout::{Catalogue, Layout, Play};
///
/// // One side of this oval is 18 mm longer than the other.
/// let steps = "4 x E left, A, 4 x E left, A2, A3";
/// let rigid = Layout::from_steps(&Catalogue::brio().with_play(Play::NONE), steps)?;
/// assert!(!rigid.is_closed());
/// assert!(rigid.with_play(Play::new(6.0, 4.0)?).is_closed());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Play {
    stretch: f64,
    angle: f64,
}

/// Figures that no joint has, refused by [`Play::new`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("play must be from 0 to 20 mm, and from 0 to 10 degrees")]
#[non_exhaustive]
pub struct PlayError;

impl Play {
    /// Joints that must meet exactly.
    pub const NONE: Self = Self { stretch: 0.0, angle: 0.0 };

    /// The loosest joints that advice counts on: those of worn wooden track.
    pub(crate) const LOOSE: Self = Self { stretch: 3.0, angle: 3.0 };

    /// The greater of each measure.
    pub(crate) fn at_least(self, other: Self) -> Self {
        Self { stretch: self.stretch.max(other.stretch), angle: self.angle.max(other.angle) }
    }

    /// Ever looser joints, by whole millimetres and degrees, up to [`LOOSE`](Self::LOOSE).
    pub(crate) fn looser(self) -> impl Iterator<Item = Self> {
        let rungs = (1..=Self::LOOSE.stretch as u32).map(f64::from);
        rungs.map(move |rung| self.at_least(Self { stretch: rung, angle: rung })).filter(move |&play| play != self)
    }

    /// Joints that can be pulled `stretch` millimetres apart, and bent by `angle` degrees.
    ///
    /// # Errors
    /// Unless the stretch is from 0 to 20, and the angle from 0 to 10.
    pub fn new(stretch: f64, angle: f64) -> Result<Self, PlayError> {
        let is_possible = (0.0..=20.0).contains(&stretch) && (0.0..=10.0).contains(&angle);
        if is_possible { Ok(Self { stretch, angle }) } else { Err(PlayError) }
    }

    /// How far a joint can be pulled apart, in millimetres.
    pub fn stretch(self) -> f64 {
        self.stretch
    }

    /// How far a joint can be bent either way, in degrees.
    pub fn angle(self) -> f64 {
        self.angle
    }
}

/// How far joined ends are from meeting: the worst of each measure over all joints.
///
/// [`Layout::gap`](crate::layout::Layout::gap) measures it with rigid joints, and
/// [`Layout::strain`](crate::layout::Layout::strain) once the joints share it out.
///
/// ```
/// use trackgen::layout::{Catalogue, Layout};
///
/// let brio = Catalogue::brio();
/// let curve_missing = Layout::from_steps(&brio, "7 x E left")?.gap();
/// assert_eq!(curve_missing.to_string(), "154.6 mm and 45.0°");
/// assert!(!curve_missing.is_within(brio.play()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gap {
    /// The distance across the floor, in millimetres.
    pub distance: f64,
    /// The angle by which the ends fail to face each other, in degrees.
    pub angle: f64,
    /// The difference in height, in millimetres.
    pub height: f64,
}

impl Gap {
    pub(crate) const NONE: Self = Self { distance: 0.0, angle: 0.0, height: 0.0 };

    /// The gap between two ends, each of which faces out of its piece.
    pub(crate) fn between(a: Pose, b: Pose) -> Self {
        let miss = a.inverse().then(b.reversed());
        Self {
            distance: distance(miss.point(), [0.0; 2]),
            angle: miss.radians().abs().to_degrees(),
            height: miss.z.abs(),
        }
    }

    /// The worse of each measure.
    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            distance: self.distance.max(other.distance),
            angle: self.angle.max(other.angle),
            height: self.height.max(other.height),
        }
    }

    /// Whether a joint with this play takes it up. No joint takes up a difference in height.
    pub fn is_within(self, play: Play) -> bool {
        self.distance < play.stretch + EXACT && self.angle < play.angle + EXACT && self.height < EXACT
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} mm and {:.1}°", self.distance, self.angle)?;
        if self.height < EXACT { Ok(()) } else { write!(f, ", and {:.1} mm in height", self.height) }
    }
}
