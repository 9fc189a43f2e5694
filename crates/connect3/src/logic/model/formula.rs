//! Propositional formulas. They are held in postfix order, so nothing recurses, however deep they are.

use crate::logic::model::symbols::{LATEX, Symbols, TEXT};
use crate::model::board::{Board, Colour};
use itertools::Itertools;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::{BitAnd, BitOr, Not};

/// "This square holds a disc of this colour."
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

/// A propositional formula. `&`, `|` and `!` combine formulas.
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

    /// Works upward from the letters; `combine` is given the results for a connective's parts.
    pub(crate) fn fold<T>(&self, mut combine: impl FnMut(Connective, Vec<T>) -> T) -> T {
        let mut stack = Vec::new();
        for &connective in &self.0 {
            let arity = match connective {
                Connective::Letter(_) => 0,
                Connective::Not => 1,
                Connective::Implies => 2,
                Connective::All(count) | Connective::Any(count) => count,
            };
            let parts = stack.split_off(stack.len() - arity);
            stack.push(combine(connective, parts));
        }
        stack.pop().expect("a formula is not empty")
    }

    /// Its truth under a valuation. A board converts to one.
    pub fn holds(&self, valuation: &Valuation) -> bool {
        self.fold(|connective, parts: Vec<bool>| match connective {
            Connective::Letter(letter) => valuation.contains(letter),
            Connective::Not => !parts[0],
            Connective::Implies => !parts[0] || parts[1],
            Connective::All(_) => !parts.contains(&false),
            Connective::Any(_) => parts.contains(&true),
        })
    }

    /// The letters in it, each once: White's, then Black's.
    pub fn letters(&self) -> Vec<Letter> {
        let letter =
            |connective: &Connective| if let Connective::Letter(letter) = *connective { Some(letter) } else { None };
        self.0.iter().filter_map(letter).sorted().dedup().collect()
    }

    /// For LaTeX's mathematics mode.
    pub fn to_latex(&self) -> String {
        self.write(&LATEX)
    }

    fn write(&self, symbols: &Symbols) -> String {
        // Each text comes with whether it needs brackets as a part.
        let written = self.fold(|connective, parts: Vec<(String, bool)>| {
            let mut parts = parts.into_iter().map(|(text, loose)| if loose { format!("({text})") } else { text });
            let [open, close] = symbols.subscript;
            match connective {
                Connective::Letter(Letter { colour, square }) => {
                    (format!("{}{open}{square}{close}", colour.letter()), false)
                }
                Connective::Not => (format!("{}{}", symbols.not, parts.join("")), false),
                Connective::All(0) => (symbols.truth.into(), false),
                Connective::Any(0) => (symbols.falsity.into(), false),
                Connective::Implies => (parts.join(symbols.implies), true),
                Connective::All(_) => (parts.join(symbols.and), true),
                Connective::Any(_) => (parts.join(symbols.or), true),
            }
        });
        written.0
    }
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
