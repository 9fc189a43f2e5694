//! The room that there is, or that a layout needs.

use super::bounds::Bounds;
use super::pose::EXACT;
use std::fmt;
use std::str::FromStr;

/// A rectangle of floor. It reads and prints as `3000x2500`, in millimetres.
///
/// Give the room that you have to [`Design::with_floor`](crate::layout::Design::with_floor), or try a layout on it with
/// [`Layout::turned_to_fit`](crate::layout::Layout::turned_to_fit). [`Layout::floor`](crate::layout::Layout::floor) is
/// the room that a layout needs.
///
/// ```
/// use trackgen::layout::Floor;
///
/// let rug: Floor = "2000 x 1400".parse()?;
/// assert_eq!(rug, Floor::new(2000, 1400));
/// assert!("2 m by 1.4 m".parse::<Floor>().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Floor {
    width: u32,
    depth: u32,
}

/// A text that is not the size of a [`Floor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a floor's width and depth in whole millimetres, such as 3000x2500")]
#[non_exhaustive]
pub struct FloorError;

impl Floor {
    /// A floor of this many millimetres each way.
    pub fn new(width: u32, depth: u32) -> Self {
        Self { width, depth }
    }

    /// Its extent along x.
    pub fn width(self) -> u32 {
        self.width
    }

    /// Its extent along y.
    pub fn depth(self) -> u32 {
        self.depth
    }

    /// The least floor that holds a rectangle.
    pub(crate) fn around(bounds: Bounds) -> Self {
        let [width, depth] = bounds.size().map(|side| libm::ceil(side - EXACT) as u32);
        Self { width, depth }
    }

    pub(crate) fn holds(self, bounds: Bounds) -> bool {
        let [width, depth] = bounds.size().map(|side| side - EXACT);
        width <= self.width.into() && depth <= self.depth.into()
    }

    pub(crate) fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.depth)
    }
}

impl FromStr for Floor {
    type Err = FloorError;

    /// Reads two whole numbers with `x`, `X` or `×` between them, and fails on anything else.
    fn from_str(text: &str) -> Result<Self, FloorError> {
        let (width, depth) = text.split_once(['x', 'X', '×']).ok_or(FloorError)?;
        let side = |side: &str| side.trim().parse().map_err(|_| FloorError);
        Ok(Self::new(side(width)?, side(depth)?))
    }
}

impl fmt::Display for Floor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.depth)
    }
}
