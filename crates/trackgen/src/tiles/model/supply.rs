//! The pieces that a design may use.

use crate::tiles::model::tile::Piece;
use itertools::Itertools;
use search_support::random::Rng;
use std::fmt;

/// A number of each piece; as text, `curve=6,straight=2`, where pieces not named count 0.
///
/// [`Track::pieces`](crate::tiles::Track::pieces) gives one, and [`Supply::Fixed`] asks for exactly one.
///
/// ```
/// use trackgen::tiles::{Piece, PieceSet};
///
/// let oval = PieceSet::default().with_count(Piece::Curve, 4).with_count(Piece::Straight, 2);
/// assert_eq!(oval, "curve=4, straight=2".parse()?);
/// assert_eq!((oval.total(), oval.count(Piece::Cross)), (6, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PieceSet([u32; Piece::ALL.len()]);

impl PieceSet {
    /// The set with exactly `count` of this piece.
    #[must_use]
    pub fn with_count(mut self, piece: Piece, count: u32) -> Self {
        self.0[piece as usize] = count;
        self
    }

    /// How many of this piece it holds.
    pub fn count(&self, piece: Piece) -> u32 {
        self.0[piece as usize]
    }

    /// How many pieces it holds in all.
    pub fn total(&self) -> u64 {
        self.0.iter().copied().map(u64::from).sum()
    }

    /// Each piece, as many times as the set holds it.
    pub fn iter(&self) -> impl Iterator<Item = Piece> + use<> {
        Piece::ALL.into_iter().zip(self.0).flat_map(|(piece, count)| std::iter::repeat_n(piece, count as usize))
    }

    pub(crate) fn from_fn(count: impl FnMut(Piece) -> u32) -> Self {
        Self(Piece::ALL.map(count))
    }
}

impl FromIterator<Piece> for PieceSet {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        pieces.into_iter().fold(Self::default(), |set, piece| set.with_count(piece, set.count(piece).saturating_add(1)))
    }
}

/// Relative weights of the pieces, written like a [`PieceSet`]. A piece of weight 0 is never used, except that
/// blanks fill the cells that a search cannot cover otherwise.
///
/// The default is `blank=1,cross=1,straight=3,curve=6,twocurve=1,lsplit=2,rsplit=2`.
///
/// Give one to a design as [`Supply::Unlimited`], to set the look of a track of any size.
///
/// ```
/// use trackgen::tiles::{Mix, Piece};
///
/// let winding: Mix = "curve=3,straight=1".parse()?;
/// assert_eq!((winding.share(Piece::Curve), winding.share(Piece::Cross)), (0.75, 0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mix {
    weights: PieceSet,
}

impl Mix {
    /// The mix in the proportions of this set.
    pub fn new(weights: PieceSet) -> Self {
        Self { weights }
    }

    /// The piece's part of the whole, from 0 to 1.
    pub fn share(&self, piece: Piece) -> f64 {
        f64::from(self.weights.count(piece)) / self.weights.total().max(1) as f64
    }

    pub(crate) fn draw(&self, rng: &mut Rng) -> Piece {
        rng.weighted(&self.weights.0).map_or(Piece::Blank, |index| Piece::ALL[index])
    }

    /// The counts in these proportions that add up to `cells`; all 0 if the mix has no weight.
    ///
    /// It rounds the running total and not each count, so that the errors of rounding cannot add up.
    pub(crate) fn scaled_to(&self, cells: u32) -> PieceSet {
        let whole = u128::from(self.weights.total().max(1));
        let (mut weight_so_far, mut cells_so_far) = (0u128, 0u32);
        PieceSet::from_fn(|piece| {
            weight_so_far += u128::from(self.weights.count(piece));
            let rounded = ((weight_so_far * u128::from(cells) + whole / 2) / whole) as u32;
            let count = rounded - cells_so_far;
            cells_so_far = rounded;
            count
        })
    }
}

impl Default for Mix {
    fn default() -> Self {
        Self::new(PieceSet([1, 1, 3, 6, 1, 2, 2]))
    }
}

/// Where a design's pieces come from.
///
/// Give it to [`Design::with_supply`](crate::tiles::Design::with_supply).
///
/// ```
/// use trackgen::Budget;
/// use trackgen::tiles::{Design, PieceSet, Size, Supply};
///
/// let pieces: PieceSet = "curve=4,straight=2".parse()?;
/// let design = Design::new(Size::new(3, 2)?).with_supply(Supply::Fixed(pieces));
/// let oval = design.generate_with(&Budget::default()).into_result()?;
/// assert_eq!(oval.to_unicode(), "╭───╮\n╰───╯\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Supply {
    /// Any number of each piece, as near these proportions as the search gets.
    Unlimited(Mix),
    /// Exactly these pieces, pinned ones among them, which must fill every cell but the barriers.
    Fixed(PieceSet),
}

impl fmt::Display for PieceSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let present = Piece::ALL.into_iter().filter(|&piece| self.count(piece) > 0);
        f.pad(&present.map(|piece| format!("{piece}={}", self.count(piece))).join(","))
    }
}

impl fmt::Display for Mix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.weights, f)
    }
}
