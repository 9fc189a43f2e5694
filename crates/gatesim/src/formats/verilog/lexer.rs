//! Verilog's tokens. Comments and attributes are skipped, and directives obeyed.

use crate::formats::error::{Failure, Parsed};
use crate::formats::verilog::keywords::is_keyword;
use crate::model::draft::Offset;

const LONG_SYMBOLS: [&str; 15] =
    ["===", "!==", "<=", ">=", "==", "!=", "&&", "||", "~^", "^~", "~&", "~|", "<<", ">>", "+:"];

pub(super) fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '$'
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// An identifier. The text of an escaped one leaves out the backslash.
    Name,
    Keyword,
    Decimal,
    /// The part of a number from its `'`, as in `'hff` or `'h ff`.
    Based,
    Symbol,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub at: Offset,
}

impl Token<'_> {
    pub(super) fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Decimal | Kind::Based)
    }

    /// Whether it is this keyword or symbol.
    pub(super) fn is(&self, text: &str) -> bool {
        self.kind != Kind::Name && self.text == text
    }
}

pub(super) struct Lexer<'a> {
    text: &'a str,
    rest: &'a str,
    /// The token that is looked at.
    pub next: Token<'a>,
    /// Whether an undeclared name is a wire here, which `` `default_nettype none `` forbids.
    pub allows_implicit_nets: bool,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Parsed<Self> {
        let next = Token { kind: Kind::End, text: "", at: 0 };
        let mut lexer = Self { text, rest: text, next, allows_implicit_nets: true };
        lexer.take()?;
        Ok(lexer)
    }

    pub(super) fn is_done(&self) -> bool {
        self.next.kind == Kind::End
    }

    /// Returns the next token, and looks at the one after it.
    pub(super) fn take(&mut self) -> Parsed<Token<'a>> {
        self.skip_blanks()?;
        let (rest, at) = (self.rest, self.position());
        let end_of_run = |from: usize, wanted: fn(char) -> bool| {
            rest[from..].find(|c| !wanted(c)).map_or(rest.len(), |end| from + end)
        };
        let (kind, start, end) = match rest.chars().next() {
            None => (Kind::End, 0, 0),
            Some('\\') => (Kind::Name, 1, end_of_run(1, |c| !c.is_whitespace())),
            Some('0'..='9') => (Kind::Decimal, 0, end_of_run(0, |c| c.is_ascii_digit() || c == '_')),
            Some('\'') => {
                let is_digit = |c| is_word_char(c) || c == '?';
                let end = end_of_run(1, is_digit);
                // White space may stand between the base and the digits, as in `'h ff`.
                let is_base_alone = rest[1..end].trim_start_matches(['s', 'S']).len() == 1
                    && rest[..end].ends_with(|c: char| c.is_ascii_alphabetic());
                (
                    Kind::Based,
                    0,
                    if is_base_alone { end_of_run(end_of_run(end, char::is_whitespace), is_digit) } else { end },
                )
            }
            Some(c) if is_word_char(c) => {
                let end = end_of_run(0, is_word_char);
                (if is_keyword(&rest[..end]) { Kind::Keyword } else { Kind::Name }, 0, end)
            }
            Some(c) => {
                let long = LONG_SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol));
                (Kind::Symbol, 0, long.map_or(c.len_utf8(), |symbol| symbol.len()))
            }
        };
        if kind == Kind::Name && start == end {
            return Err(Failure::syntax(at, "expected a name after the backslash"));
        }
        self.rest = &rest[end..];
        Ok(std::mem::replace(&mut self.next, Token { kind, text: &rest[start..end], at }))
    }

    /// Whether the next token is a number that states no width, such as `12` or `'hff`.
    pub(super) fn is_at_unsized_number(&self) -> bool {
        match self.next.kind {
            Kind::Based => true,
            Kind::Decimal => !self.rest.trim_start().starts_with('\''),
            _ => false,
        }
    }

    /// Takes this keyword or symbol, if it is next.
    pub(super) fn eat(&mut self, text: &str) -> Parsed<bool> {
        if self.next.is(text) { self.take().map(|_| true) } else { Ok(false) }
    }

    pub(super) fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text)? { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    pub(super) fn name(&mut self) -> Parsed<Token<'a>> {
        if self.next.kind == Kind::Name { self.take() } else { Err(self.unexpected("a name")) }
    }

    /// A decimal number with an optional minus sign.
    pub(super) fn index(&mut self) -> Parsed<i64> {
        let sign = if self.eat("-")? { -1 } else { 1 };
        let value = self.next.text.replace('_', "").parse::<i32>().ok().filter(|_| self.next.kind == Kind::Decimal);
        let value = value.ok_or_else(|| self.unexpected("a decimal index"))?;
        self.take()?;
        Ok(sign * i64::from(value))
    }

    /// The error for the next token, which says so if it is Verilog beyond the structural subset.
    pub(super) fn unexpected(&self, wanted: &str) -> Failure {
        const KNOWN: [&str; 10] =
            ["module", "endmodule", "input", "output", "wire", "reg", "assign", "always", "begin", "end"];
        let Token { kind, text, at } = self.next;
        match kind {
            Kind::Keyword if !KNOWN.contains(&text) => Failure::unsupported(at, format!("`{text}` here")),
            Kind::Symbol
                if ["+", "-", "*", "/", "%", "<", ">", "<=", ">=", "<<", ">>", "===", "!==", "+:"].contains(&text) =>
            {
                Failure::unsupported(at, format!("the operator `{text}`"))
            }
            Kind::Symbol if text == "#" => Failure::unsupported(at, "a delay or parameter list (`#`)"),
            Kind::Symbol if !text.is_ascii() => {
                Failure::syntax(at, format!("`{text}` is not ASCII, so it may stand only in a comment or a `\\name `"))
            }
            _ => Failure::expected(at, wanted, text),
        }
    }

    fn position(&self) -> Offset {
        self.text.len() - self.rest.len()
    }

    /// Takes the characters that are `wanted`, after any white space.
    fn take_while(&mut self, wanted: fn(char) -> bool) -> &'a str {
        let rest = self.rest.trim_start();
        self.rest = rest.trim_start_matches(wanted);
        &rest[..rest.len() - self.rest.len()]
    }

    /// Takes a directive with its arguments and no more, as code may follow on its line.
    fn directive(&mut self) -> Parsed<()> {
        let at = self.position();
        self.rest = &self.rest[1..];
        match self.take_while(is_word_char) {
            "celldefine" | "endcelldefine" => {}
            "resetall" => self.allows_implicit_nets = true,
            "default_nettype" => match self.take_while(is_word_char) {
                "none" => self.allows_implicit_nets = false,
                "wire" | "tri" | "uwire" => self.allows_implicit_nets = true,
                other => return Err(Failure::unsupported(at, format!("the default net type `{other}`"))),
            },
            "timescale" => {
                if !(self.take_time() && self.take_while(|c| c == '/') == "/" && self.take_time()) {
                    return Err(Failure::syntax(at, "expected a unit and a precision, such as `1ns / 1ps`"));
                }
            }
            other => return Err(Failure::unsupported(at, format!("the directive `{other}`"))),
        }
        Ok(())
    }

    /// Takes a time such as `10 ns`, and says whether it was one.
    fn take_time(&mut self) -> bool {
        let (number, unit) = (self.take_while(|c| c.is_ascii_digit()), self.take_while(is_word_char));
        !number.is_empty() && ["s", "ms", "us", "ns", "ps", "fs"].iter().any(|known| unit.eq_ignore_ascii_case(known))
    }

    fn skip_blanks(&mut self) -> Parsed<()> {
        loop {
            self.rest = self.rest.trim_start();
            let closer = match self.rest.as_bytes() {
                [b'/', b'/', ..] => "\n",
                [b'/', b'*', ..] => "*/",
                [b'(', b'*', after, ..] if *after != b')' => "*)",
                [b'`', ..] => {
                    self.directive()?;
                    continue;
                }
                _ => return Ok(()),
            };
            self.rest = match self.rest[2..].split_once(closer) {
                Some((_, rest)) => rest,
                None if closer == "\n" => "",
                None => return Err(Failure::syntax(self.position(), format!("this is never closed by `{closer}`"))),
            };
        }
    }
}
