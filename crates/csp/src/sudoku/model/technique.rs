//! The techniques: their names, their ratings and their order.

use crate::sudoku::model::names::{UnknownName, named};
use crate::sudoku::model::rating::Rating;
use std::fmt;
use std::str::FromStr;

/// Each line of the table is a variant, its name, and its rating in tenths.
macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident $name:literal $tenths:literal;)*) => {
        /// A way to deduce something.
        ///
        /// A technique's instances may include those of simpler ones that it generalises.
        ///
        /// Give a list of them to [`Explainer::with_techniques`](crate::sudoku::Explainer::with_techniques), or ask one
        /// for its [`instances_with`](Self::instances_with). The [guide](crate::sudoku::guide::techniques) has an
        /// example of each. A technique prints as its name, and parses from that in any case, with or without spaces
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
            $($(#[$doc])* $variant,)*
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
    FullHouse "Full House" 10;
    /// The only place for a digit in a house.
    HiddenSingle "Hidden Single" 12;
    /// The only candidate of a cell.
    NakedSingle "Naked Single" 23;
    /// Locked candidates: within a box, a digit is confined to one line.
    Pointing "Pointing" 26;
    /// Locked candidates: within a line, a digit is confined to one box.
    Claiming "Claiming" 28;
    /// Two cells of a house with two candidates between them.
    NakedPair "Naked Pair" 30;
    /// In two lines, a digit is confined to two lines across them.
    XWing "X-Wing" 32;
    /// Two digits with two places in a house between them.
    HiddenPair "Hidden Pair" 34;
    /// An X-Wing but for some candidates in one box.
    FinnedXWing "Finned X-Wing" 34;
    /// A finned X-Wing that lacks a corner.
    SashimiXWing "Sashimi X-Wing" 35;
    /// Three cells of a house with three candidates between them.
    NakedTriple "Naked Triple" 36;
    /// A fish of three lines.
    Swordfish "Swordfish" 38;
    /// Three digits with three places in a house between them.
    HiddenTriple "Hidden Triple" 40;
    /// Two parallel lines with two places each for a digit, one end of each in the same line across.
    Skyscraper "Skyscraper" 40;
    /// A row and a column with two places each for a digit, one end of each in the same box.
    TwoStringKite "Two-String Kite" 41;
    /// A Swordfish but for some candidates in one box.
    FinnedSwordfish "Finned Swordfish" 41;
    /// A finned Swordfish in which a line has at most one candidate besides its fins.
    SashimiSwordfish "Sashimi Swordfish" 41;
    /// Any two houses with two places each for a digit, where an end of one sees an end of the other.
    TurbotFish "Turbot Fish" 42;
    /// A chain of three cells with two candidates each.
    XyWing "XY-Wing" 42;
    /// A box in which a digit is confined to a row and a column, linked to a line with two places for it.
    EmptyRectangle "Empty Rectangle" 43;
    /// An XY-Wing whose middle cell has all three digits.
    XyzWing "XYZ-Wing" 44;
    /// Two cells with the same two candidates, linked by a house with two places for one of them.
    WWing "W-Wing" 44;
    /// Types 1 to 6: four cells in two rows, columns and boxes cannot hold just two digits. It needs uniqueness.
    UniqueRectangle "Unique Rectangle" 45;
    /// A unique rectangle forced by the places of one digit. It needs uniqueness.
    HiddenRectangle "Hidden Rectangle" 46;
    /// Four cells of a house with four candidates between them.
    NakedQuad "Naked Quad" 50;
    /// A fish of four lines.
    Jellyfish "Jellyfish" 52;
    /// Four digits with four places in a house between them.
    HiddenQuad "Hidden Quad" 54;
    /// A Jellyfish but for some candidates in one box.
    FinnedJellyfish "Finned Jellyfish" 54;
    /// A finned Jellyfish in which a line has at most one candidate besides its fins.
    SashimiJellyfish "Sashimi Jellyfish" 54;
    /// Bivalue universal grave: but for one candidate, every open cell has two. It needs uniqueness.
    Bug "BUG+1" 56;
    /// The houses with two places for a digit split its cells into two colours, one of them true.
    SimpleColouring "Simple Colouring" 65;
    /// Two clusters of colours that see each other.
    MultiColouring "Multi-Colouring" 65;
    /// A chain on one digit.
    XChain "X-Chain" 65;
    /// A chain of cells with two candidates each.
    XyChain "XY-Chain" 66;
    /// An alternating inference chain or loop.
    Aic "AIC" 70;
    /// An alternating inference chain or loop whose nodes may be groups of cells.
    GroupedAic "Grouped AIC" 71;
    /// Two almost locked sets, each n cells of a house with n + 1 candidates, singly or doubly linked.
    AlsXz "ALS-XZ" 72;
    /// A chain of three almost locked sets.
    AlsXyWing "ALS-XY-Wing" 73;
    /// A longer chain of almost locked sets.
    AlsChain "ALS Chain" 73;
    /// An alternating inference chain or loop through groups and almost locked sets.
    AlsAic "AIC with ALS" 74;
    /// Trial and error: singles lead from a candidate to a contradiction.
    ForcingChain "Forcing Chain" 75;
    /// Trial and error: a forcing chain with forcing chains among its steps, at most three levels below it.
    NestedForcingChain "Nested Forcing Chain" 100;
}

impl Technique {
    /// The techniques that are not trial and error: all but the forcing chains.
    pub const PATTERNS: &[Self] = Self::ALL.split_at(Self::ForcingChain as usize).0;

    /// Whether it is among the [`PATTERNS`](Self::PATTERNS).
    pub fn is_pattern(self) -> bool {
        Self::PATTERNS.contains(&self)
    }

    /// Whether it rests on there being one solution. Such a technique first proves that of the filled cells, and
    /// otherwise finds nothing.
    pub fn needs_uniqueness(self) -> bool {
        matches!(self, Self::UniqueRectangle | Self::HiddenRectangle | Self::Bug)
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
