//! One first-order sentence for every size of board and length of line.

use crate::logic::model::formula::Formula;
use crate::logic::model::properties::disc;
use crate::logic::model::symbols::{LATEX, Symbols, TEXT};
use crate::model::board::{Board, Colour};
use crate::model::rules::{Cell, Column, DIRECTIONS, Rules};
use itertools::iproduct;
use std::fmt;

/// A sentence about a board of any size, over the integers.
///
/// It says for every size what a [`Formula`] says for one; [`ground`](Self::ground) gives that formula. Needs the
/// feature `logic`.
///
/// | predicate | meaning |
/// |---|---|
/// | `Square(c, r)` | column `c` and row `r`, both from 0, are on the board of n columns and m rows |
/// | `Direction(a, b)` | `a` steps right and `b` up is one of (1, 0), (0, 1), (1, 1) and (1, -1) |
/// | `Step(i)` | 0 ≤ `i` < x, the length of a winning line |
/// | `White(c, r)`, `Black(c, r)` | that is a square, and holds such a disc |
///
/// ```
/// use connect3::logic::Sentence;
/// use connect3::{Board, Colour};
///
/// let line = Sentence::any_line(Colour::White);
/// assert_eq!(
///     line.to_string(),
///     "∃c ∃r (Square(c, r) ∧ ∃a ∃b (Direction(a, b) ∧ ∀i (Step(i) → White(c + i·a, r + i·b))))",
/// );
/// assert!(line.holds(&Board::from_picture(2, ".W/WB")?));
/// # Ok::<(), connect3::ParseBoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sentence(Node);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Node {
    Exists(Guard, Box<Node>),
    ForAll(Guard, Box<Node>),
    /// Of a column and a row.
    Disc(Colour, [Term; 2]),
}

/// A predicate that confines the variables of a quantifier to finitely many values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Guard {
    range: Range,
    variables: Vec<Variable>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Range {
    Square,
    Direction,
    Step,
}

/// A letter from a to z.
type Variable = u8;
/// The value of each variable.
type Assignment = [i32; 26];

/// `start + steps · stride`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Term {
    start: Variable,
    steps: Variable,
    stride: Variable,
}

impl Sentence {
    /// The colour has x in a row somewhere on a board of n by m.
    pub fn any_line(colour: Colour) -> Self {
        let disc =
            Node::Disc(colour, [(b'c', b'a'), (b'r', b'b')].map(|(start, stride)| Term { start, steps: b'i', stride }));
        let run = Node::ForAll(Guard { range: Range::Step, variables: b"i".into() }, disc.into());
        let from_here = Node::Exists(Guard { range: Range::Direction, variables: b"ab".into() }, run.into());
        Self(Node::Exists(Guard { range: Range::Square, variables: b"cr".into() }, from_here.into()))
    }

    /// Its truth of a board, whose rules give n, m and x.
    pub fn holds(&self, board: &Board) -> bool {
        self.0.holds(board, Assignment::default())
    }

    /// The propositional formula that says the same of boards with these rules.
    pub fn ground(&self, rules: Rules) -> Formula {
        self.0.ground(rules, Assignment::default()).unwrap_or_else(|| Formula::any([]))
    }

    /// For LaTeX's mathematics mode.
    pub fn to_latex(&self) -> String {
        self.0.write(&LATEX)
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.write(&TEXT))
    }
}

impl Guard {
    /// `outer`, with the variables set in each way that meets the guard.
    fn assignments(&self, rules: Rules, outer: Assignment) -> impl Iterator<Item = Assignment> {
        let tuples: Vec<(i32, i32)> = match self.range {
            Range::Square => {
                iproduct!((0..rules.height() as i32).rev(), 0..rules.width() as i32).map(|(r, c)| (c, r)).collect()
            }
            Range::Direction => DIRECTIONS.into(),
            Range::Step => (0..rules.connect() as i32).map(|step| (step, 0)).collect(),
        };
        tuples.into_iter().map(move |(first, second)| {
            let mut inner = outer;
            for (variable, value) in self.variables.iter().zip([first, second]) {
                inner[usize::from(variable - b'a')] = value;
            }
            inner
        })
    }
}

/// The cell that a column's and a row's term name, if it is on the board.
fn cell(terms: &[Term; 2], rules: Rules, assignment: Assignment) -> Option<Cell> {
    let value = |variable: Variable| assignment[usize::from(variable - b'a')];
    let [column, row] = terms.map(|term| value(term.start) + value(term.steps) * value(term.stride));
    rules.offset(Cell { column: Column::new(0), row: 0 }, column, row)
}

impl Node {
    fn holds(&self, board: &Board, outer: Assignment) -> bool {
        let rules = board.rules();
        match self {
            Self::Exists(guard, body) => guard.assignments(rules, outer).any(|inner| body.holds(board, inner)),
            Self::ForAll(guard, body) => guard.assignments(rules, outer).all(|inner| body.holds(board, inner)),
            Self::Disc(colour, terms) => cell(terms, rules, outer).and_then(|cell| board.get(cell)) == Some(*colour),
        }
    }

    /// `None` for what is false of every board.
    fn ground(&self, rules: Rules, outer: Assignment) -> Option<Formula> {
        match self {
            Self::Exists(guard, body) => {
                Some(Formula::any(guard.assignments(rules, outer).filter_map(|inner| body.ground(rules, inner))))
            }
            Self::ForAll(guard, body) => {
                let parts = guard.assignments(rules, outer).map(|inner| body.ground(rules, inner));
                parts.collect::<Option<Vec<_>>>().map(Formula::all)
            }
            Self::Disc(colour, terms) => Some(disc(rules, *colour, cell(terms, rules, outer)?)),
        }
    }

    fn write(&self, symbols: &Symbols) -> String {
        let [open, close] = symbols.name;
        let (quantifier, connective, Guard { range, variables }, body) = match self {
            Self::Exists(guard, body) => (symbols.exists, symbols.and, guard, body),
            Self::ForAll(guard, body) => (symbols.for_all, symbols.implies, guard, body),
            Self::Disc(colour, terms) => {
                let [column, row] = terms.map(|Term { start, steps, stride }| {
                    format!("{} + {}{}{}", char::from(start), char::from(steps), symbols.times, char::from(stride))
                });
                return format!("{open}{colour}{close}({column}, {row})");
            }
        };
        let names: Vec<_> = variables.iter().map(|&variable| char::from(variable).to_string()).collect();
        let prefix: String = names.iter().map(|name| format!("{quantifier}{name} ")).collect();
        format!("{prefix}({open}{range:?}{close}({}){connective}{})", names.join(", "), body.write(symbols))
    }
}
