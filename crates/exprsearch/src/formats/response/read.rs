//! Reads a response into its equations. Every fault of syntax is found here.

use crate::formats::parse::{Misreading, Reading, read_side};
use crate::formats::parse_error::{MAX_NODES, ParseError, ParseErrorKind};
use crate::formats::response::lines::{Line, lines};
use crate::formats::response::respell::Respelled;
use crate::formats::response::select::{WithWorking, select};
use crate::model::expr::{Expr, Node};
use crate::model::number::Number;
use crate::model::op::{Division, UnaryOp};
use itertools::Itertools;
use std::ops::Range;

/// The ways to claim that a puzzle has no solution.
const NO_SOLUTION: [&str; 13] = [
    "no solution",
    "no solutions",
    "no valid solution",
    "no solution exists",
    "no solution found",
    "there is no solution",
    "there are no solutions",
    "impossible",
    "it is impossible",
    "not possible",
    "unsolvable",
    "none",
    "null",
];

/// What a text says.
pub(crate) enum Response {
    Empty,
    NoSolution,
    /// Steps, of which each has a result; and then perhaps the answer in one piece. One of the two is there.
    Solution {
        steps: Vec<Equation>,
        conclusion: Option<Equation>,
    },
}

/// A chain such as `(4 + 8) * 2 = 12 * 2 = 24`, or an expression by itself.
pub(crate) struct Equation {
    /// The side that uses the hand: the first that is more than a number.
    pub(crate) subject: Side,
    /// The sides that only say what it comes to.
    pub(crate) results: Vec<Side>,
    /// The numbers that are said to be left after it.
    pub(crate) left: Option<Vec<Number>>,
}

pub(crate) struct Side {
    pub(crate) text: String,
    /// The text with `1/2` and `-3` read as operations. A hand that holds such numbers reads it again.
    pub(crate) expr: Expr,
}

impl Side {
    pub(crate) fn is_number(&self) -> bool {
        match self.expr.node() {
            Node::Unary(UnaryOp::Neg, magnitude) => magnitude.is_leaf(),
            _ => self.expr.is_leaf(),
        }
    }
}

impl Response {
    pub(crate) fn read(text: &str, division: Division) -> Result<Self, ParseError> {
        let selection = select(text);
        let reader = || Reader { text, division, nodes: 0 };
        if let Some(with_working) = selection.with_working
            && let Some(response) = reader().with_working(with_working)
        {
            return Ok(response);
        }
        reader().answer(selection.answer).map_err(|misreading| misreading.at(text))
    }
}

/// Its errors have offsets in the whole text.
struct Reader<'a> {
    text: &'a str,
    division: Division,
    /// The limit on nodes is for all equations together, since steps are joined into one expression.
    nodes: usize,
}

impl Reader<'_> {
    fn answer(&mut self, part: Range<usize>) -> Result<Response, Misreading> {
        let plain = Respelled::new(self.text, part);
        if claims_no_solution(&plain.text) {
            return Ok(Response::NoSolution);
        }
        let lines = lines(&plain.text);
        let Some((last, earlier)) = lines.split_last() else { return Ok(Response::Empty) };
        let mut steps: Vec<_> = earlier.iter().map(|line| self.step(&plain, line)).try_collect()?;
        let last = self.equation(&plain, last)?;
        if steps.is_empty() && last.left.is_none() || last.results.is_empty() {
            return Ok(Response::Solution { steps, conclusion: Some(last) });
        }
        steps.push(last);
        Ok(Response::Solution { steps, conclusion: None })
    }

    /// `None` if there is prose among the working.
    fn with_working(&mut self, WithWorking { working, conclusion }: WithWorking) -> Option<Response> {
        let Some(conclusion) = conclusion else { return self.answer(working).ok() };
        let Ok(Response::Solution { steps, conclusion }) = self.answer(conclusion) else { return None };
        let plain = Respelled::new(self.text, working);
        let mut earlier: Vec<_> = lines(&plain.text).iter().map(|line| self.step(&plain, line)).try_collect().ok()?;
        earlier.extend(steps);
        Some(Response::Solution { steps: earlier, conclusion })
    }

    fn step(&mut self, plain: &Respelled, line: &Line<'_>) -> Result<Equation, Misreading> {
        let equation = self.equation(plain, line)?;
        if equation.results.is_empty() {
            let kind = ParseErrorKind::Expected { wanted: "`=` and the step's result", found: Some('\n') };
            return Err(Misreading { offset: plain.origin(line.sides[0], line.sides[0].len()), kind });
        }
        Ok(equation)
    }

    fn equation(&mut self, plain: &Respelled, line: &Line<'_>) -> Result<Equation, Misreading> {
        let mut results: Vec<_> = line.sides.iter().map(|side| self.side(plain, side)).try_collect()?;
        let subject = results.remove(results.iter().position(|side| !side.is_number()).unwrap_or(0));
        let numbers = |list: &str| {
            let kind =
                ParseErrorKind::Expected { wanted: "the numbers that are left", found: list.trim().chars().next() };
            Number::parse_list(list).map_err(|_| Misreading { offset: plain.origin(list, 0), kind })
        };
        Ok(Equation { subject, results, left: line.left.map(numbers).transpose()? })
    }

    fn side(&mut self, plain: &Respelled, text: &str) -> Result<Side, Misreading> {
        let in_whole_text = |Misreading { offset, kind }| Misreading { offset: plain.origin(text, offset), kind };
        let expr = read_side(text, self.division, &[], Reading(0)).map_err(in_whole_text)?.expr;
        self.nodes += expr.node_count();
        if self.nodes > MAX_NODES {
            return Err(in_whole_text(Misreading { offset: 0, kind: ParseErrorKind::TooLarge }));
        }
        Ok(Side { text: text.into(), expr })
    }
}

fn claims_no_solution(text: &str) -> bool {
    let words = || text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_said = |claim: &&str| {
        let pairs = words().zip_longest(claim.split(' '));
        pairs.into_iter().all(|pair| pair.both().is_some_and(|(word, wanted)| word.eq_ignore_ascii_case(wanted)))
    };
    NO_SOLUTION.iter().any(is_said)
}
