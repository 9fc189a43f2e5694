//! The sizes and variants that can be generated.

use crate::sudoku::model::names::{UnknownName, named};
use std::fmt;
use std::str::FromStr;

/// The rules that a puzzle has beside its rows and columns.
///
/// Make a [`Shape`] of one. It prints and parses as its name.
///
/// ```
/// assert_eq!("Killer".parse(), Ok(csp::sudoku::Variant::Killer));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Boxes.
    #[default]
    Classic,
    /// Boxes, and both long diagonals.
    Diagonal,
    /// Irregular regions in place of boxes.
    Jigsaw,
    /// Boxes, and cages whose digits differ and have a given sum.
    Killer,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Self] = &[Self::Classic, Self::Diagonal, Self::Jigsaw, Self::Killer];
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["classic", "diagonal", "jigsaw", "killer"][*self as usize])
    }
}

impl FromStr for Variant {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        named(name, Self::ALL)
    }
}

/// A size and a variant, for [`Generator::variants_with`](crate::sudoku::Generator::variants_with).
///
/// The default is the classic 9x9 grid.
///
/// ```
/// use csp::sudoku::{Shape, Variant};
///
/// assert_eq!(Shape::new(6, Variant::Jigsaw).ok_or("no such size")?.to_string(), "6x6 jigsaw");
/// assert_eq!(Shape::new(7, Variant::Classic), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub(crate) side: usize,
    pub(crate) variant: Variant,
}

impl Shape {
    /// The sides of the grids. Their boxes are 2x2, 2x3, 3x3, 3x4 and 4x4, as rows by columns.
    pub const SIZES: &[usize] = &[4, 6, 9, 12, 16];

    /// The shape, if `size` is among the [`SIZES`](Self::SIZES).
    pub fn new(size: usize, variant: Variant) -> Option<Self> {
        Self::SIZES.contains(&size).then_some(Self { side: size, variant })
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self { side: 9, variant: Variant::Classic }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0} {1}", self.side, self.variant)
    }
}
