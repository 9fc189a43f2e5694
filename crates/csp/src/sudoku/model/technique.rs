//! The techniques: their names, their ratings and their order.

use crate::sudoku::model::names::{UnknownName, named};
use crate::sudoku::model::rating::Rating;
use std::fmt;
use std::str::FromStr;

/// A hidden single is harder to see in a line than in a box.
pub(crate) const HIDDEN_SINGLE_IN_LINE: Rating = Rating(15);

/// However long it is, a chain of single candidates is not extreme.
pub(crate) const HARDEST_PLAIN_CHAIN: Rating = Rating(74);

/// Each line of the table is a variant, its discriminant, its name, and its rating in tenths.
///
/// The lines are in the order in which techniques are tried. A discriminant never changes, so a new one takes the next.
macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident = $discriminant:literal, $name:literal, $tenths:literal;)*) => {
        /// A way to deduce something.
        ///
        /// A technique's instances may include those of simpler ones that it generalises.
        ///
        /// Give a list of them to [`Explainer::with_techniques`](crate::sudoku::Explainer::with_techniques), or ask one
        /// for its [`instances_with`](Self::instances_with). The [guide](crate::sudoku::guide::techniques) describes
        /// each. A technique prints as its name, and parses from that in any case, with or without spaces
        /// and hyphens.
        ///
        /// ```
        /// use csp::sudoku::Technique;
        ///
        /// assert_eq!("xy wing".parse(), Ok(Technique::XyWing));
        /// assert!(Technique::XyWing.is_pattern() && !Technique::ForcingChain.is_pattern());
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[$doc])* $variant = $discriminant,)*
        }

        impl Technique {
            /// Every technique, easiest first.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The rating of its easiest instances.
            pub fn rating(self) -> Rating {
                match self {
                    $(Self::$variant => Rating($tenths),)*
                }
            }
        }
    };
}

techniques! {
    /// The last open cell of a house.
    FullHouse = 0, "Full House", 10;
    /// The only place for a digit in a house.
    HiddenSingle = 1, "Hidden Single", 12;
    /// Pointing that leaves a hidden single in another box.
    DirectPointing = 42, "Direct Pointing", 17;
    /// Claiming that leaves a hidden single in a parallel line.
    DirectClaiming = 43, "Direct Claiming", 19;
    /// A hidden pair that leaves a hidden single in its house.
    DirectHiddenPair = 44, "Direct Hidden Pair", 20;
    /// Killer: a candidate is in no set of digits that makes its cage's sum.
    CageCombination = 51, "Cage Combination", 22;
    /// The only candidate of a cell.
    NakedSingle = 2, "Naked Single", 23;
    /// A hidden triple that leaves a hidden single in its house.
    DirectHiddenTriple = 45, "Direct Hidden Triple", 25;
    /// Locked candidates: within a box, a digit is confined to one line.
    Pointing = 3, "Pointing", 26;
    /// Locked candidates: within a line, a digit is confined to one box.
    Claiming = 4, "Claiming", 28;
    /// Killer: a digit must be in a cage, and so in no cell that sees all its places there.
    LockedCage = 52, "Locked Cage", 29;
    /// Two cells of a house with two candidates between them.
    NakedPair = 5, "Naked Pair", 30;
    /// Killer: the cells of some houses outside their whole cages have a known sum.
    Innies = 53, "Innies", 31;
    /// In two lines, a digit is confined to two lines across them.
    XWing = 6, "X-Wing", 32;
    /// Killer: the cells by which cages stick out of some houses have a known sum.
    Outies = 54, "Outies", 33;
    /// Two digits with two places in a house between them.
    HiddenPair = 7, "Hidden Pair", 34;
    /// Jigsaw: where some lines and as many regions differ, both hold the same digits.
    LawOfLeftovers = 55, "Law of Leftovers", 35;
    /// Three cells of a house with three candidates between them.
    NakedTriple = 10, "Naked Triple", 36;
    /// A fish of three lines.
    Swordfish = 11, "Swordfish", 38;
    /// Three digits with three places in a house between them.
    HiddenTriple = 12, "Hidden Triple", 40;
    /// Two parallel lines with two places each for a digit, one end of each in the same line across.
    Skyscraper = 13, "Skyscraper", 40;
    /// A row and a column with two places each for a digit, one end of each in the same box.
    TwoStringKite = 14, "Two-String Kite", 41;
    /// Any two houses with two places each for a digit, where an end of one sees an end of the other.
    TurbotFish = 17, "Turbot Fish", 41;
    /// A chain of three cells with two candidates each.
    XyWing = 18, "XY-Wing", 42;
    /// An X-Wing but for some candidates in one box.
    FinnedXWing = 8, "Finned X-Wing", 43;
    /// A finned X-Wing that lacks a corner.
    SashimiXWing = 9, "Sashimi X-Wing", 43;
    /// A box in which a digit is confined to a row and a column, linked to a line with two places for it.
    EmptyRectangle = 19, "Empty Rectangle", 43;
    /// A Turbot Fish whose ends may be groups of cells.
    GroupedTurbotFish = 46, "Grouped Turbot Fish", 43;
    /// An XY-Wing whose middle cell has all three digits.
    XyzWing = 20, "XYZ-Wing", 44;
    /// Types 1 to 6: four cells in two rows, columns and boxes cannot hold just two digits. It needs uniqueness.
    UniqueRectangle = 22, "Unique Rectangle", 45;
    /// A unique rectangle forced by the places of one digit. It needs uniqueness.
    HiddenRectangle = 23, "Hidden Rectangle", 46;
    /// Four cells of a house with four candidates between them.
    NakedQuad = 24, "Naked Quad", 50;
    /// A fish of four lines.
    Jellyfish = 25, "Jellyfish", 52;
    /// A Swordfish but for some candidates in one box.
    FinnedSwordfish = 15, "Finned Swordfish", 54;
    /// A finned Swordfish in which a line has at most one candidate besides its fins.
    SashimiSwordfish = 16, "Sashimi Swordfish", 54;
    /// Four digits with four places in a house between them.
    HiddenQuad = 26, "Hidden Quad", 54;
    /// A chain on one digit through three or four houses, whose nodes may be groups of cells.
    ShortXChain = 47, "Short X-Chain", 54;
    /// A cell with two candidates, linked to three cells of a house with four.
    WxyzWing = 48, "WXYZ-Wing", 55;
    /// Bivalue universal grave: but for one candidate, every open cell has two. It needs uniqueness.
    Bug = 29, "BUG+1", 56;
    /// A Jellyfish but for some candidates in one box.
    FinnedJellyfish = 27, "Finned Jellyfish", 58;
    /// A finned Jellyfish in which a line has at most one candidate besides its fins.
    SashimiJellyfish = 28, "Sashimi Jellyfish", 58;
    /// A cell with two candidates, linked to four cells of a house with five.
    VwxyzWing = 49, "VWXYZ-Wing", 63;
    /// The houses with two places for a digit split its cells into two colours, one of them true.
    SimpleColouring = 30, "Simple Colouring", 65;
    /// Two clusters of colours that see each other.
    MultiColouring = 31, "Multi-Colouring", 65;
    /// A chain on one digit.
    XChain = 32, "X-Chain", 65;
    /// A chain of cells with two candidates each.
    XyChain = 33, "XY-Chain", 66;
    /// A cell with two candidates, linked to five cells of a house with six.
    UvwxyzWing = 50, "UVWXYZ-Wing", 66;
    /// Two cells with the same two candidates, linked by a house with two places for one of them.
    WWing = 21, "W-Wing", 70;
    /// An alternating inference chain or loop.
    Aic = 34, "AIC", 70;
    /// Two almost locked sets, each n cells of a house with n + 1 candidates, singly or doubly linked.
    AlsXz = 36, "ALS-XZ", 75;
    /// An alternating inference chain or loop whose nodes may be groups of cells.
    GroupedAic = 35, "Grouped AIC", 81;
    /// A chain of three almost locked sets.
    AlsXyWing = 37, "ALS-XY-Wing", 82;
    /// A longer chain of almost locked sets.
    AlsChain = 38, "ALS Chain", 82;
    /// An alternating inference chain or loop through groups and almost locked sets.
    AlsAic = 39, "AIC with ALS", 83;
    /// Trial and error: singles lead from a candidate to a contradiction.
    ForcingChain = 40, "Forcing Chain", 85;
    /// Trial and error: a forcing chain with forcing chains among its steps, at most three levels below it.
    NestedForcingChain = 41, "Nested Forcing Chain", 100;
}

/// The forcing chains, which end the table.
const FORCING_TECHNIQUES: usize = 2;

impl Technique {
    /// The techniques that are not trial and error: all but the forcing chains.
    pub const PATTERNS: &[Self] = Self::ALL.split_at(Self::ALL.len() - FORCING_TECHNIQUES).0;

    /// Whether it is among the [`PATTERNS`](Self::PATTERNS).
    pub fn is_pattern(self) -> bool {
        Self::PATTERNS.contains(&self)
    }

    /// Whether it rests on there being one solution. Such a technique first proves that of the filled cells, and
    /// otherwise finds nothing.
    pub fn needs_uniqueness(self) -> bool {
        matches!(self, Self::UniqueRectangle | Self::HiddenRectangle | Self::Bug)
    }

    /// A technique that places all the same digits, with the help of hidden singles.
    pub(crate) fn special_case_of(self) -> Option<Self> {
        match self {
            Self::FullHouse => Some(Self::HiddenSingle),
            Self::DirectPointing => Some(Self::Pointing),
            Self::DirectClaiming => Some(Self::Claiming),
            Self::DirectHiddenPair => Some(Self::HiddenPair),
            _ => None,
        }
    }

    /// Whether it finds nothing in a puzzle without cages.
    pub(crate) fn needs_cages(self) -> bool {
        matches!(self, Self::CageCombination | Self::LockedCage | Self::Innies | Self::Outies)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Technique {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        named(name, Self::ALL)
    }
}
