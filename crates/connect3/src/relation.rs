//! The raw move as a relation between boards, and its powers.
//!
//! R relates a board to each board that one [`Board::drop_disc`] can make of it. It ranges over all boards, floating
//! discs and all. Each step fills the lowest empty cell of some column, so R^n relates two boards just when the second
//! is the first with n more discs, which in each column fill the lowest empty cells. All else follows from that.
//!
//! ```
//! use connect3::Rules;
//! use connect3::relation::{MoveRelation, Property};
//!
//! let r = MoveRelation::new(Rules::default());
//! assert_eq!(r.size(), Ok(27_980_368_650));
//! assert_eq!(r.power(21).size(), Ok(0));
//! assert!(r.counterexample(Property::Antisymmetric).is_none());
//! ```

use crate::model::board::{Board, Colour};
use crate::model::rules::Rules;
use itertools::iproduct;
use std::fmt;

/// A power of the relation R on the boards of one size.
///
/// It is held as a rule and not as pairs, so every question is answered at once. The guide has
/// [the reasoning](crate::guide::models).
///
/// ```
/// use connect3::Board;
/// use connect3::relation::MoveRelation;
///
/// let (before, after) = (Board::from_picture(3, "../W.")?, Board::from_picture(3, "W./WB")?);
/// let r = MoveRelation::new(before.rules());
/// assert!(r.power(2).contains(&before, &after) && !r.contains(&before, &after));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct MoveRelation {
    rules: Rules,
    /// Every power beyond the area is the empty relation, and is held as the area plus one.
    steps: u32,
}

/// A relation has 2^128 pairs or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the relation has too many pairs to count in 128 bits")]
#[non_exhaustive]
pub struct SizeOverflow;

/// What a relation may be, and the boards that show when it is not.
///
/// [`MoveRelation::counterexample`] decides each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Property {
    /// Refuted by `[a]`, which is not related to itself.
    Reflexive,
    /// Refuted by `[a]`, which is related to itself.
    Antireflexive,
    /// Refuted by `[a, b]`, related one way only.
    Symmetric,
    /// Refuted by different boards `[a, b]`, related both ways.
    Antisymmetric,
    /// Refuted by `[a, b, c]`, each related to the next, though `a` is not to `c`.
    Transitive,
    /// Refuted by `[a, b, c]`, where `a` is related to both others; or by `[a]`, which is related to none.
    Function,
}

impl Property {
    /// All six.
    pub const ALL: &[Self] =
        &[Self::Reflexive, Self::Antireflexive, Self::Symmetric, Self::Antisymmetric, Self::Transitive, Self::Function];
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["reflexive", "antireflexive", "symmetric", "antisymmetric", "transitive", "a function"][*self as usize])
    }
}

impl MoveRelation {
    /// R itself. The length of a winning line plays no part in it.
    pub fn new(rules: Rules) -> Self {
        Self { rules, steps: 1 }
    }

    fn with_steps(self, steps: u32) -> Self {
        Self { steps: steps.min(self.rules.area() + 1), ..self }
    }

    /// The relation composed with itself `exponent` times; the identity for 0.
    pub fn power(self, exponent: u32) -> Self {
        self.with_steps(self.steps.saturating_mul(exponent))
    }

    /// The composition `self ; next`. Relations on different rules share no board, so theirs is empty.
    pub fn then(self, next: Self) -> Self {
        self.with_steps(if self.rules == next.rules { self.steps + next.steps } else { u32::MAX })
    }

    /// Whether it relates `before` to `after`.
    pub fn contains(self, before: &Board, after: &Board) -> bool {
        if before.rules() != self.rules || after.rules() != self.rules {
            return false;
        }
        let (mut board, mut steps) = (*before, 0);
        for column in self.rules.columns() {
            while let Ok(cell) = board.landing(column)
                && let Some(colour) = after.get(cell)
            {
                board.toggle(cell, colour);
                steps += 1;
            }
        }
        board == *after && steps == self.steps
    }

    /// The number of pairs.
    ///
    /// # Errors
    /// If there are 2^128 or more.
    pub fn size(self) -> Result<u128, SizeOverflow> {
        // A cell is one of two discs or is empty, so this counts columns by their empty cells.
        let columns = Polynomial(vec![Some(2), Some(1)]).power(self.rules.height());
        // A column with at least n empty cells takes n discs in 2^n ways.
        let pairs_adding = |discs: usize| Some(columns.0[discs..].iter().copied().sum::<Option<u128>>()? << discs);
        let column_pairs = Polynomial((0..columns.0.len()).map(pairs_adding).collect());
        column_pairs.power(self.rules.width()).coefficient(self.steps as usize).ok_or(SizeOverflow)
    }

    /// Boards that refute `property`, as each [`Property`] describes; `None` if it holds.
    pub fn counterexample(self, property: Property) -> Option<Vec<Board>> {
        let empty = Board::new(self.rules);
        let after = |steps, colour| filled(self.rules, steps, colour);
        let [white, black] = Colour::BOTH.map(|colour| after(self.steps, colour));
        match property {
            Property::Antireflexive => (self.steps == 0).then(|| vec![empty]),
            // The identity has every other property; and a step adds discs, so none leads back.
            _ if self.steps == 0 => None,
            Property::Antisymmetric => None,
            Property::Reflexive => Some(vec![empty]),
            Property::Symmetric => Some(vec![empty, white?]),
            Property::Transitive => Some(vec![empty, white?, after(2 * self.steps, Colour::White)?]),
            Property::Function => Some([empty].into_iter().chain(white).chain(black).collect()),
        }
    }
}

/// A pair in R that is no legal move, though a game reaches its first board: White moves twice. A board of one cell
/// has none.
///
/// ```
/// use connect3::relation::illegal_step;
/// use connect3::{Colour, Rules};
///
/// let [_, after] = illegal_step(Rules::default()).ok_or("one cell")?;
/// assert_eq!(after.count(Colour::White), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn illegal_step(rules: Rules) -> Option<[Board; 2]> {
    Some([filled(rules, 1, Colour::White)?, filled(rules, 2, Colour::White)?])
}

/// The empty board after so many discs of one colour, if they fit.
fn filled(rules: Rules, discs: u32, colour: Colour) -> Option<Board> {
    let mut board = Board::new(rules);
    let cells = rules.columns().flat_map(|column| rules.cells_of(column));
    cells.take(discs as usize).for_each(|cell| board.toggle(cell, colour));
    (discs <= rules.area()).then_some(board)
}

/// A generating function, by its coefficients from the constant up. `None` is one too great for 128 bits.
struct Polynomial(Vec<Option<u128>>);

impl Polynomial {
    fn coefficient(&self, degree: usize) -> Option<u128> {
        self.0.get(degree).copied().unwrap_or(Some(0))
    }

    fn power(&self, exponent: u32) -> Self {
        (0..exponent).fold(Self(vec![Some(1)]), |product, _| product.times(self))
    }

    fn times(&self, other: &Self) -> Self {
        let mut sums = vec![Some(0u128); self.0.len() + other.0.len() - 1];
        for (i, j) in iproduct!(0..self.0.len(), 0..other.0.len()) {
            let term = match (self.0[i], other.0[j]) {
                (Some(0), _) | (_, Some(0)) => Some(0),
                (a, b) => a.zip(b).and_then(|(a, b)| a.checked_mul(b)),
            };
            sums[i + j] = sums[i + j].zip(term).and_then(|(sum, term)| sum.checked_add(term));
        }
        Self(sums)
    }
}
