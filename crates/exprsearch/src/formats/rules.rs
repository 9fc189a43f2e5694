//! Rules as words: `+-*/ exact subset no-negatives`.

use crate::model::arithmetic::MAX_BITS;
use crate::model::op::{Division, Op, UnaryOp};
use crate::model::rules::Rules;
use itertools::Itertools;
use std::fmt;
use std::str::FromStr;

const DIVISIONS: [(&str, Division); 3] =
    [("rational", Division::Rational), ("exact", Division::Exact), ("truncating", Division::Truncating)];
const UNARY_OPS: [(&str, UnaryOp); 3] =
    [("negate", UnaryOp::Neg), ("sqrt", UnaryOp::Sqrt), ("factorial", UnaryOp::Factorial)];

/// A word that turns one rule on or off.
struct Switch {
    word: &'static str,
    field: fn(&mut Rules) -> &mut bool,
    sets_to: bool,
}

const SWITCHES: [Switch; 7] = [
    Switch { word: "subset", field: |rules| &mut rules.subsets, sets_to: true },
    Switch { word: "ordered", field: |rules| &mut rules.ordered, sets_to: true },
    Switch { word: "no-negatives", field: |rules| &mut rules.negatives, sets_to: false },
    Switch { word: "no-fractions", field: |rules| &mut rules.fractions, sets_to: false },
    Switch { word: "concat", field: |rules| &mut rules.concatenation, sets_to: true },
    Switch { word: "point", field: |rules| &mut rules.decimal_point, sets_to: true },
    Switch { word: "repeating", field: |rules| &mut rules.repeating, sets_to: true },
];

/// A word that names no rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{word}` is not a rule; the words are 24, countdown or fours (first), operators such as +-*/^, {}, {}, {} and \
     bits=N up to {MAX_BITS}",
    DIVISIONS.map(|(word, _)| word).join(", "),
    UNARY_OPS.map(|(word, _)| word).join(", "),
    SWITCHES.map(|switch| switch.word).join(", ")
)]
pub struct ParseRulesError {
    word: String,
}

impl ParseRulesError {
    /// The word, cut to 40 characters.
    pub fn word(&self) -> &str {
        &self.word
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ops = if self.ops.is_empty() { "none".to_owned() } else { self.ops().join("") };
        f.write_str(&ops)?;
        for (word, _) in DIVISIONS.into_iter().filter(|&(_, kind)| Some(kind) == self.division()) {
            write!(f, " {word}")?;
        }
        for (word, _) in UNARY_OPS.into_iter().filter(|&(_, op)| self.unary_ops.contains(op)) {
            write!(f, " {word}")?;
        }
        let mut copy = self.clone();
        for Switch { word, field, sets_to } in SWITCHES {
            if *field(&mut copy) == sets_to {
                write!(f, " {word}")?;
            }
        }
        if self.search_bits != MAX_BITS {
            write!(f, " bits={}", self.search_bits)?;
        }
        Ok(())
    }
}

/// The words change the preset that comes first, or else the rules of 24.
impl FromStr for Rules {
    type Err = ParseRulesError;

    fn from_str(text: &str) -> Result<Self, ParseRulesError> {
        let text = text.trim_start_matches('\u{feff}').to_lowercase();
        let mut words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty()).peekable();
        let mut rules = match words.next_if(|word| ["24", "countdown", "fours"].contains(word)) {
            Some("countdown") => Self::countdown(),
            Some("fours") => Self::four_fours(),
            _ => Self::twenty_four(),
        };
        let mut division = rules.division().unwrap_or(Division::Rational);
        let mut listed_ops: Option<Vec<Op>> = None;
        for word in words {
            if let Some((_, kind)) = DIVISIONS.into_iter().find(|&(name, _)| name == word) {
                division = kind;
            } else if let Some((_, op)) = UNARY_OPS.into_iter().find(|&(name, _)| name == word) {
                rules.unary_ops = rules.unary_ops().chain([op]).collect();
            } else if let Some(switch) = SWITCHES.into_iter().find(|switch| switch.word == word) {
                *(switch.field)(&mut rules) = switch.sets_to;
            } else if let Some(Ok(bits @ ..=MAX_BITS)) = word.strip_prefix("bits=").map(str::parse) {
                rules.search_bits = bits;
            } else {
                let ops = operators(word).ok_or_else(|| ParseRulesError { word: word.chars().take(40).collect() })?;
                listed_ops.get_or_insert_default().extend(ops);
            }
        }
        if let Some(ops) = listed_ops {
            rules = rules.with_ops(ops);
        }
        Ok(rules.with_division(division))
    }
}

/// The operators of a word such as `+-*`. None may repeat, so that `**` and `//` are not misread.
fn operators(word: &str) -> Option<Vec<Op>> {
    let symbols = if word == "none" { "" } else { word };
    let ops: Vec<Op> =
        symbols.chars().map(|symbol| Op::from_symbol(symbol, Division::Rational)).collect::<Option<_>>()?;
    ops.iter().all_unique().then_some(ops)
}
