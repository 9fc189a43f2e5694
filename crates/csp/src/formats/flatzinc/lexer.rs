//! Splits FlatZinc into tokens.

use crate::formats::flatzinc::error::{Cause, ParseError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'t> {
    Word(&'t str),
    Int(i64),
    Float,
    Text,
    /// `..`
    Range,
    /// `::`
    Annotation,
    Symbol(char),
    End,
}

/// Holds the next token, which starts at `offset`.
pub(super) struct Lexer<'t> {
    text: &'t str,
    pub token: Token<'t>,
    pub offset: usize,
    end: usize,
}

impl<'t> Lexer<'t> {
    pub fn new(text: &'t str) -> Result<Self, ParseError> {
        let end = text.len() - text.trim_start_matches('\u{feff}').len();
        let mut lexer = Self { text, token: Token::End, offset: 0, end };
        lexer.advance()?;
        Ok(lexer)
    }

    pub fn error_at(&self, offset: usize, cause: Cause) -> ParseError {
        ParseError::new(self.text, offset, cause)
    }

    pub fn unexpected(&self, expected: &'static str) -> ParseError {
        let shown: String = self.text[self.offset..self.end].chars().take(40).collect();
        let found = if shown.is_empty() { "the end of the text".into() } else { format!("`{}`", shown.escape_debug()) };
        self.error_at(self.offset, Cause::Syntax { expected, found })
    }

    /// The value of the next token, if it is a float.
    pub fn float(&self) -> Option<f64> {
        (self.token == Token::Float).then(|| self.text[self.offset..self.end].parse().ok())?
    }

    /// Takes the next token if it is `token`.
    #[inline]
    pub fn accept(&mut self, token: Token<'_>) -> Result<bool, ParseError> {
        if self.token == token { self.advance().map(|()| true) } else { Ok(false) }
    }

    pub fn expect(&mut self, token: Token<'_>, description: &'static str) -> Result<(), ParseError> {
        if self.accept(token)? { Ok(()) } else { Err(self.unexpected(description)) }
    }

    pub fn word(&mut self) -> Result<&'t str, ParseError> {
        let Token::Word(word) = self.token else { return Err(self.unexpected("a name")) };
        self.advance().map(|()| word)
    }

    pub fn int(&mut self) -> Result<i64, ParseError> {
        let Token::Int(value) = self.token else { return Err(self.unexpected("an integer")) };
        self.advance().map(|()| value)
    }

    fn rest(&self) -> &'t [u8] {
        &self.text.as_bytes()[self.end..]
    }

    #[inline]
    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        self.end += self.rest().iter().take_while(|&&byte| wanted(byte)).count();
    }

    pub fn advance(&mut self) -> Result<(), ParseError> {
        self.skip_while(|byte| byte.is_ascii_whitespace());
        while let [b'%', ..] = self.rest() {
            self.skip_while(|byte| byte != b'\n' && byte != b'\r');
            self.skip_while(|byte| byte.is_ascii_whitespace());
        }
        self.offset = self.end;
        self.token = match self.rest() {
            [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..] => self.number()?,
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                self.skip_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
                Token::Word(&self.text[self.offset..self.end])
            }
            [b'"', ..] => self.string()?,
            [b'.', b'.', ..] => self.take(2, Token::Range),
            [b':', b':', ..] => self.take(2, Token::Annotation),
            _ => match self.text[self.end..].chars().next() {
                Some(symbol) => self.take(symbol.len_utf8(), Token::Symbol(symbol)),
                None => Token::End,
            },
        };
        Ok(())
    }

    fn take(&mut self, length: usize, token: Token<'t>) -> Token<'t> {
        self.end += length;
        token
    }

    fn string(&mut self) -> Result<Token<'t>, ParseError> {
        let mut escaped = true;
        let length = self.rest().iter().position(|&byte| {
            let closes = byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        });
        let found = "the end of the text".into();
        let length =
            length.ok_or_else(|| self.error_at(self.offset, Cause::Syntax { expected: "a closing quote", found }))?;
        Ok(self.take(length + 1, Token::Text))
    }

    fn number(&mut self) -> Result<Token<'t>, ParseError> {
        let negative = self.rest()[0] == b'-';
        self.end += usize::from(!self.rest()[0].is_ascii_digit());
        let radix = match self.rest() {
            [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit() => 16,
            [b'0', b'o', b'0'..=b'7', ..] => 8,
            _ => 10,
        };
        self.end += if radix == 10 { 0 } else { 2 };
        let digits = self.end;
        self.skip_while(|byte| char::from(byte).is_digit(radix));
        let magnitude = u64::from_str_radix(&self.text[digits..self.end], radix);
        let integer_end = self.end;
        if let [b'.', b'0'..=b'9', ..] = self.rest() {
            self.end += 1;
            self.skip_while(|byte| byte.is_ascii_digit());
        }
        if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'-' | b'+', b'0'..=b'9', ..] = self.rest() {
            self.end += 2;
            self.skip_while(|byte| byte.is_ascii_digit());
        }
        if self.end > integer_end {
            return Ok(Token::Float);
        }
        let signed =
            |magnitude| if negative { 0i64.checked_sub_unsigned(magnitude) } else { magnitude.try_into().ok() };
        let too_large = || Cause::LargeInteger(self.text[self.offset..self.end].chars().take(40).collect());
        magnitude.ok().and_then(signed).map(Token::Int).ok_or_else(|| self.error_at(self.offset, too_large()))
    }
}
