//! Propositional formulas. They are held in postfix order, so nothing recurses, however deep they are.

use crate::logic::model::symbols::{LATEX, Symbols, TEXT};
use crate::model::board::{Board, Colour};
use itertools::Itertools;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::convert::Infallible;
use std::fmt;
use std::ops::{BitAnd, BitOr, Not};

/// "This square holds a disc of this colour."
///
/// It converts to a [`Formula`]. Needs the feature `logic`.
///
/// ```
/// use connect3::Colour;
/// use connect3::logic::{Formula, Letter};
///
/// assert_eq!((!Formula::from(Letter { colour: Colour::White, square: 17 })).to_string(), "¬W17");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letter {
    /// `W` or `B`.
    pub colour: Colour,
    /// From 0 at the top left.
    pub square: u8,
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.colour.letter(), self.square)
    }
}

/// The letters that are true. It prints as a set.
///
/// Make one from a [`Board`] or from [`Letter`]s, and test it with [`Formula::holds`]. Needs the feature `logic`.
///
/// ```
/// use connect3::Board;
/// use connect3::logic::Valuation;
///
/// assert_eq!(Valuation::from(&Board::from_picture(3, "../WB")?).to_string(), "{W2, B3}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Valuation(BTreeSet<Letter>);

impl Valuation {
    /// Whether it makes `letter` true.
    pub fn contains(&self, letter: Letter) -> bool {
        self.0.contains(&letter)
    }

    /// The true letters: White's, then Black's.
    pub fn letters(&self) -> impl Iterator<Item = Letter> {
        self.0.iter().copied()
    }
}

impl FromIterator<Letter> for Valuation {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> Self {
        Self(letters.into_iter().collect())
    }
}

impl From<&Board> for Valuation {
    fn from(board: &Board) -> Self {
        let rules = board.rules();
        rules.cells().filter_map(|cell| Some(Letter { colour: board.get(cell)?, square: rules.square(cell) })).collect()
    }
}

impl fmt::Display for Valuation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", self.0.iter().format(", "))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Connective {
    Letter(Letter),
    Not,
    Implies,
    All(usize),
    Any(usize),
}

impl Connective {
    /// The number of its parts.
    pub fn arity(self) -> usize {
        match self {
            Self::Letter(_) => 0,
            Self::Not => 1,
            Self::Implies => 2,
            Self::All(count) | Self::Any(count) => count,
        }
    }

    /// Its truth, given that of its parts.
    pub fn truth(self, parts: &[bool], valuation: &Valuation) -> bool {
        match self {
            Self::Letter(letter) => valuation.contains(letter),
            Self::Not => !parts[0],
            Self::Implies => !parts[0] || parts[1],
            Self::All(_) => !parts.contains(&false),
            Self::Any(_) => parts.contains(&true),
        }
    }
}

/// A propositional formula. `&`, `|` and `!` combine formulas.
///
/// Start from a [`Letter`] or from a property such as [`any_line`](Self::any_line). Then test it of a board with
/// [`holds`](Self::holds), search with [`satisfy_with`](Self::satisfy_with), or export it with
/// [`to_dimacs`](Self::to_dimacs). Needs the feature `logic`.
///
/// ```
/// use connect3::logic::{Formula, Valuation};
/// use connect3::{Board, Colour};
///
/// let board = Board::from_picture(3, "BB./WWW")?;
/// let won = Formula::well_formed(board.rules()) & Formula::any_line(board.rules(), Colour::White);
/// assert!(won.holds(&Valuation::from(&board)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Formula(Vec<Connective>);

impl Formula {
    /// The conjunction, which is true if there are no parts.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, Connective::All)
    }

    /// The disjunction, which is false if there are no parts.
    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, Connective::Any)
    }

    /// The parts of a part with the same connective become parts of the whole.
    fn join(parts: impl IntoIterator<Item = Self>, connective: fn(usize) -> Connective) -> Self {
        let (mut whole, mut count) = (Vec::new(), 0);
        for Self(mut part) in parts {
            count += match part.last() {
                Some(&top @ (Connective::All(inner) | Connective::Any(inner))) if top == connective(inner) => {
                    part.pop();
                    inner
                }
                _ => 1,
            };
            if whole.is_empty() { whole = part } else { whole.append(&mut part) }
        }
        whole.extend((count != 1).then(|| connective(count)));
        Self(whole)
    }

    /// `self → consequence`
    pub fn implies(mut self, consequence: Self) -> Self {
        self.0.extend(consequence.0.into_iter().chain([Connective::Implies]));
        self
    }

    /// The connectives and letters in postfix order.
    pub(crate) fn connectives(&self) -> &[Connective] {
        &self.0
    }

    /// Works upward from the letters; `combine` is given the results for a connective's parts, and may fail.
    pub(crate) fn try_fold<T, E>(&self, mut combine: impl FnMut(Connective, &[T]) -> Result<T, E>) -> Result<T, E> {
        let mut stack: Vec<T> = Vec::new();
        for &connective in &self.0 {
            let first_part = stack.len() - connective.arity();
            let result = combine(connective, &stack[first_part..])?;
            stack.truncate(first_part);
            stack.push(result);
        }
        Ok(stack.pop().expect("a formula is not empty"))
    }

    fn fold<T>(&self, mut combine: impl FnMut(Connective, &[T]) -> T) -> T {
        let Ok(result) = self.try_fold::<T, Infallible>(|connective, parts| Ok(combine(connective, parts)));
        result
    }

    /// Its truth under a valuation. A board converts to one.
    pub fn holds(&self, valuation: &Valuation) -> bool {
        self.fold(|connective, parts: &[bool]| connective.truth(parts, valuation))
    }

    /// The letters in it, each once: White's, then Black's.
    pub fn letters(&self) -> Vec<Letter> {
        let mut letters = BTreeSet::new();
        for &connective in &self.0 {
            if let Connective::Letter(letter) = connective {
                letters.insert(letter);
            }
        }
        letters.into_iter().collect()
    }

    /// For LaTeX's mathematics mode.
    pub fn to_latex(&self) -> String {
        self.write(&LATEX)
    }

    /// Writes from the last connective back to the first, and so each symbol once, however deep the formula is.
    fn write(&self, symbols: &Symbols) -> String {
        let mut backwards: Vec<Cow<'static, str>> = Vec::new();
        let mut pending = vec![Pending::Whole];
        let mut connectives = self.0.iter().rev().copied();
        while let Some(next) = pending.pop() {
            if let Pending::Symbol(symbol) = next {
                backwards.push(symbol.into());
                continue;
            }
            let connective = connectives.next().expect("every connective has its parts");
            let infix = match connective {
                Connective::Letter(Letter { colour, square }) => {
                    let [open, close] = symbols.subscript;
                    backwards.push(format!("{}{open}{square}{close}", colour.letter()).into());
                    continue;
                }
                Connective::Not => {
                    pending.extend([Pending::Symbol(symbols.not), Pending::Part]);
                    continue;
                }
                Connective::All(0) => {
                    backwards.push(symbols.truth.into());
                    continue;
                }
                Connective::Any(0) => {
                    backwards.push(symbols.falsity.into());
                    continue;
                }
                Connective::Implies => symbols.implies,
                Connective::All(_) => symbols.and,
                Connective::Any(_) => symbols.or,
            };
            if next == Pending::Part {
                backwards.push(")".into());
                pending.push(Pending::Symbol("("));
            }
            pending.push(Pending::Part);
            for _ in 1..connective.arity() {
                pending.extend([Pending::Symbol(infix), Pending::Part]);
            }
        }
        backwards.into_iter().rev().collect()
    }
}

/// What is still to be written, to the left of what has been.
#[derive(Clone, Copy, PartialEq)]
enum Pending {
    Whole,
    /// A formula inside another, which takes brackets if its connective stands between parts.
    Part,
    Symbol(&'static str),
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.write(&TEXT))
    }
}

impl From<Letter> for Formula {
    fn from(letter: Letter) -> Self {
        Self(vec![Connective::Letter(letter)])
    }
}

impl BitAnd for Formula {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self::all([self, other])
    }
}

impl BitOr for Formula {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::any([self, other])
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(mut self) -> Self {
        self.0.push(Connective::Not);
        self
    }
}
