//! Tells words from calculations. Words are passed over and never understood, but for a claim of no solution.

use crate::model::op::{Division, Op};
use itertools::Itertools;

/// The ways to claim that a puzzle has no solution, without their [`FILLERS`].
const NO_SOLUTION: [&str; 13] = [
    "no solution",
    "no solutions",
    "no possible solution",
    "no solution possible",
    "no expression",
    "no way",
    "impossible",
    "not possible",
    "unsolvable",
    "not solvable",
    "cannot be done",
    "can t be done",
    "无解",
];
/// Words that may stand in such a claim, as in "there is no way to make 24 with these numbers".
const FILLERS: &str = "so thus therefore the answer there it this puzzle is s are valid exists found \
    to make reach get with using these given numbers";
/// These claim it only as the whole answer. After working, `none` may as well be what is left.
const NOTHING: [&str; 2] = ["none", "null"];
/// A calculation that follows one of these is put forward as the answer.
const COPULAS: [&str; 3] = [" is", "是", "为"];

/// Whether the text has letters other than those of `x`, `sqrt` and LaTeX's commands.
pub(super) fn has_words(text: &str) -> bool {
    let is_notation = |letters: &str| {
        let name = letters.trim_start_matches(['x', 'X']);
        name.is_empty() || name.contains('\\') || name.eq_ignore_ascii_case("sqrt")
    };
    !text.split(|c: char| !c.is_alphabetic() && c != '\\').all(is_notation)
}

pub(super) fn has_digits(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

pub(super) fn is_operator(sign: char) -> bool {
    Op::from_symbol(sign, Division::Rational).is_some()
}

/// Whether the text joins numbers by a sign, and does not only name them.
pub(super) fn has_calculation(text: &str) -> bool {
    let joins_operands = |(before, sign, after): (char, char, char)| {
        let ends_operand = before.is_ascii_digit() || ")]}!".contains(before);
        let starts_operand = after.is_ascii_digit() || "([{-.√".contains(after);
        ends_operand && (is_operator(sign) || "=([".contains(sign)) && starts_operand
    };
    let mut triples = text.chars().filter(|c| !c.is_whitespace()).tuple_windows::<(char, char, char)>();
    has_digits(text) && (text.contains('\\') || triples.any(joins_operands))
}

/// The calculation in `We get 4 * 6 = 24` or `One way is 4 * 6`. Other words, as in `minus 4 * 6` or `sin(4 * 6)`, may
/// change its meaning, and so stay to be refused.
pub(super) fn after_lead_in(sentence: &str) -> &str {
    let after_words = sentence.trim_start_matches(|c: char| c.is_alphabetic() || c.is_whitespace() || "'’".contains(c));
    let words = &sentence[..sentence.len() - after_words.len()];
    let (lead_in, calculation) = sentence.split_at(words.to_ascii_lowercase().find("sqrt").unwrap_or(words.len()));
    let is_function = lead_in.ends_with(|c: char| c.is_ascii_alphabetic());
    let is_put_forward = calculation.contains('=') || COPULAS.iter().any(|word| lead_in.trim_end().ends_with(*word));
    if is_put_forward && !is_function { calculation } else { sentence }
}

/// Whether a sentence says that there is no solution, and nothing else.
pub(super) fn claims_no_solution(sentence: &str) -> bool {
    comes_down_to(sentence, &NO_SOLUTION)
}

/// Whether a whole answer is the word for nothing.
pub(super) fn is_nothing(answer: &str) -> bool {
    !has_digits(answer) && comes_down_to(answer, &NOTHING)
}

/// Whether a text is one of the phrases, but for punctuation, fillers and numbers that it only names.
fn comes_down_to(text: &str, phrases: &[&str]) -> bool {
    let is_filler = |word: &str| {
        word.bytes().all(|byte| byte.is_ascii_digit())
            || FILLERS.split(' ').any(|filler| filler.eq_ignore_ascii_case(word))
    };
    let gist = text.split(|c: char| !c.is_alphanumeric()).filter(|&word| !is_filler(word)).join(" ");
    phrases.iter().any(|phrase| phrase.eq_ignore_ascii_case(&gist)) && !has_calculation(text)
}
