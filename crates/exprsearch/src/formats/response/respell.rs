//! Rewrites an answer in the signs that the parser knows, without the markup that has no meaning.
//!
//! Markup becomes a space and never nothing, so that `1$2` cannot turn into `12`.

use std::ops::Range;

/// LaTeX commands that only change how the next thing looks.
const INVISIBLE: [&str; 18] = [
    "left",
    "right",
    "big",
    "bigl",
    "bigr",
    "Big",
    "Bigl",
    "Bigr",
    "bigg",
    "biggl",
    "biggr",
    "Bigg",
    "Biggl",
    "Biggr",
    "displaystyle",
    "quad",
    "qquad",
    "checkmark",
];
/// LaTeX commands that only change how their argument looks. Their braces are no brackets.
const WRAPPERS: [&str; 8] = ["boxed", "fbox", "text", "textbf", "textrm", "texttt", "mathbf", "mathrm"];
/// A model's last token, which a decoder may leave in the text.
const END_TOKENS: [&str; 4] = ["<|im_end|>", "<|endoftext|>", "<|eot_id|>", "</s>"];
/// A full-width form lies this far above its ASCII character.
const FULL_WIDTH_SHIFT: u32 = 0xfee0;

/// Plain text, which knows where each of its bytes came from.
#[derive(Default)]
pub(super) struct Respelled {
    pub(super) text: String,
    origins: Vec<usize>,
    source_end: usize,
}

impl Respelled {
    pub(super) fn new(source: &str, part: Range<usize>) -> Self {
        let mut respelled = Self { source_end: part.end, ..Self::default() };
        // For each open brace, whether it belongs to a wrapper.
        let mut braces = Vec::new();
        let mut rest = &source[part.clone()];
        while let Some(first) = rest.chars().next() {
            let origin = part.end - rest.len();
            let (sign, after) = match first {
                '\\' => command(rest, &mut braces),
                // A code fence may name its language.
                '`' if rest.starts_with("```") => (Sign::Char(' '), after_fence(rest)),
                '<' => match END_TOKENS.iter().find_map(|token| rest.strip_prefix(*token)) {
                    Some(after) => (Sign::Char(' '), after),
                    None => (Sign::Char('<'), &rest[1..]),
                },
                '=' if rest.starts_with("==") => (Sign::Char('='), &rest[2..]),
                // Chinese punctuation has its space built in, and is never inside a number.
                '，' => (Sign::Text(", "), &rest[first.len_utf8()..]),
                '。' | '、' => (Sign::Text(". "), &rest[first.len_utf8()..]),
                '{' => {
                    braces.push(false);
                    (Sign::Char('{'), &rest[1..])
                }
                '}' => (Sign::Char(if braces.pop() == Some(true) { ' ' } else { '}' }), &rest[1..]),
                _ => (Sign::Char(plain(first)), &rest[first.len_utf8()..]),
            };
            match sign {
                Sign::Char(sign) => respelled.text.push(sign),
                Sign::Text(text) => respelled.text.push_str(text),
            }
            respelled.origins.resize(respelled.text.len(), origin);
            rest = after;
        }
        respelled
    }

    /// The offset in the source of the byte `offset` of `part`, which is a slice of [`text`](Self::text).
    pub(super) fn origin(&self, part: &str, offset: usize) -> usize {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.origins.get(start + offset).copied().unwrap_or(self.source_end)
    }
}

enum Sign<'a> {
    Char(char),
    /// Several characters, such as a command that is left for the parser to read or to refuse.
    Text(&'a str),
}

fn after_fence(text: &str) -> &str {
    let rest = text.trim_start_matches('`');
    let after_language = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    if after_language.starts_with(['\n', '\r']) { after_language } else { rest }
}

/// Reads the LaTeX command with which `text` starts. Gives what stands for it, and the text after it.
fn command<'a>(text: &'a str, braces: &mut Vec<bool>) -> (Sign<'a>, &'a str) {
    let letters = text[1..].bytes().take_while(u8::is_ascii_alphabetic).count();
    let length = if letters > 0 { letters } else { text[1..].chars().next().map_or(0, char::len_utf8) };
    let (whole, rest) = text.split_at(1 + length);
    let argument = rest.trim_start_matches(' ').strip_prefix('{');
    match (&whole[1..], argument) {
        ("(" | ")" | "[" | "]" | "," | ";" | ":" | "!" | " ", _) => (Sign::Char(' '), rest),
        (name, _) if INVISIBLE.contains(&name) => (Sign::Char(' '), rest),
        (name, Some(argument)) if WRAPPERS.contains(&name) => {
            braces.push(true);
            (Sign::Char(' '), argument)
        }
        ("begin" | "end", Some(argument)) => {
            let after_name = argument.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '*');
            after_name.strip_prefix('}').map_or((Sign::Text(whole), rest), |rest| (Sign::Char('\n'), rest))
        }
        ("\\", _) => (Sign::Char('\n'), rest),
        ("{", _) => (Sign::Char('('), rest),
        ("}", _) => (Sign::Char(')'), rest),
        ("*" | "ast", _) => (Sign::Char('×'), rest),
        ("dfrac" | "tfrac" | "cfrac", _) => (Sign::Text(r"\frac"), rest),
        _ => (Sign::Text(whole), rest),
    }
}

/// The usual form of a sign. Raised digits and `½` stay as they are, to be refused: `2²` is not `22`.
fn plain(sign: char) -> char {
    match sign {
        '！'..='～' => char::from_u32(u32::from(sign) - FULL_WIDTH_SHIFT).map_or(sign, plain),
        '$' | '`' | '&' | '✓' | '✔' | '✅' | '\u{200b}' | '\u{fe0f}' | '\u{feff}' => ' ',
        '\r' => '\n',
        '"' | '“' | '”' | '①'..='⑳' => ' ',
        '【' | '〔' => '[',
        '】' | '〕' => ']',
        '➕' => '+',
        '−' | '–' | '—' | '‐' | '‑' | '➖' => '-',
        '✕' | '✖' | '⨯' | '∙' => '×',
        '∕' | '⁄' | '➗' => '/',
        _ => sign,
    }
}
