//! What lies between Verilog's tokens: white space, comments, attributes, directives and the uses of macros.

use crate::formats::advice;
use crate::formats::error::{Failure, Parsed, check_limit};
use crate::formats::limits::MAX_NESTING;
use crate::formats::lines::offset_in;
use crate::formats::verilog::keywords::is_word_char;
use crate::model::draft::Offset;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

const MAX_EXPANDED_BYTES: usize = 1 << 24;

pub(super) const TIME_UNITS: [&str; 6] = ["s", "ms", "us", "ns", "ps", "fs"];

/// A macro's text from each place on where it is defined, or `None` from where it is undefined. Since the place is
/// part of the key, all copies of a cursor share one table, and text means the same when it is read again.
type Macros<'a> = BTreeMap<(&'a str, Offset), Option<&'a str>>;

/// A place in a file.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    /// What is left of the file, or of the macro that is being expanded. Always a slice of `text`.
    pub rest: &'a str,
    /// What follows the use of each macro that is being expanded, outermost first.
    suspended: Vec<&'a str>,
    macros: Rc<RefCell<Macros<'a>>>,
    expanded_bytes: usize,
    /// Whether an undeclared name is a wire here, which `` `default_nettype none `` forbids.
    pub allows_implicit_nets: bool,
    /// The value of an `init` attribute among the blanks that were last skipped.
    pub init_attribute: Option<&'a str>,
}

/// The length of a string that starts `text`, with both its quotes.
pub(super) fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = true;
    let closer = text.bytes().position(|byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    closer.map(|closer| closer + 1)
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            text,
            rest: text,
            suspended: Vec::new(),
            macros: Rc::default(),
            expanded_bytes: 0,
            allows_implicit_nets: true,
            init_attribute: None,
        }
    }

    /// Within a macro, this is the place of its use.
    pub(super) fn position(&self) -> Offset {
        offset_in(self.text, self.suspended.first().copied().unwrap_or(self.rest))
    }

    /// How many bytes have been read, with those of macros.
    pub(super) fn progress(&self) -> usize {
        self.position() + self.expanded_bytes
    }

    /// Moves to the start of the next token, or to the end of the file.
    pub(super) fn skip_blanks(&mut self) -> Parsed<()> {
        self.init_attribute = None;
        loop {
            self.rest = self.rest.trim_start();
            match self.rest.as_bytes() {
                [b'/', b'/' | b'*', ..] => self.skip_comment()?,
                // `@(*)` is no attribute.
                [b'(', b'*', ..] if !self.rest[2..].trim_start().starts_with(')') => self.skip_attributes()?,
                [b'`', ..] => self.directive()?,
                [b'\\', b'\n', ..] if !self.suspended.is_empty() => self.advance(2),
                [] => match self.suspended.pop() {
                    Some(rest) => self.rest = rest,
                    None => return Ok(()),
                },
                _ => return Ok(()),
            }
        }
    }

    fn advance(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
    }

    pub(super) fn unclosed(&self, closer: &str) -> Failure {
        Failure::syntax(self.position(), format!("this is never closed by `{closer}`"))
    }

    fn skip_comment(&mut self) -> Parsed<()> {
        let length = if self.rest.starts_with("//") {
            self.rest.find('\n').unwrap_or(self.rest.len())
        } else {
            self.rest[2..].find("*/").ok_or_else(|| self.unclosed("*/"))? + 4
        };
        self.advance(length);
        Ok(())
    }

    /// Skips `(* name = value, … *)`, where a value may be a string that holds anything.
    fn skip_attributes(&mut self) -> Parsed<()> {
        let rest = self.rest;
        let (mut start, mut end) = (2, 2);
        loop {
            end += rest[end..].find(['"', ',', '*']).ok_or_else(|| self.unclosed("*)"))?;
            if rest[end..].starts_with('"') {
                end += string_length(&rest[end..]).ok_or_else(|| self.unclosed("*)"))?;
                continue;
            }
            let value = rest[start..end].trim_start().strip_prefix("init");
            self.init_attribute = value.and_then(|value| value.trim_start().strip_prefix('=')).or(self.init_attribute);
            if rest[end..].starts_with("*)") {
                self.advance(end + 2);
                return Ok(());
            }
            end += 1;
            start = end;
        }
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
        self.advance(1);
        match self.take_while(is_word_char) {
            "celldefine" | "endcelldefine" | "endif" | "suppress_faults" | "nosuppress_faults" => {}
            "enable_portfaults" | "disable_portfaults" | "delay_mode_path" | "delay_mode_distributed" => {}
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
            "define" => self.define(at)?,
            "undef" => {
                let name = self.take_while(is_word_char);
                self.macros.borrow_mut().insert((name, at), None);
            }
            test @ ("ifdef" | "ifndef") => {
                if self.names_a_macro() != (test == "ifdef") {
                    self.skip_branches(at, true)?;
                }
            }
            // The branch before this one was taken.
            "else" | "elsif" => self.skip_branches(at, false)?,
            "include" => {
                let help = "remove it and name that file as a library, or";
                let failure = Failure::unsupported(at, "the directive `include`");
                return Err(failure.advise(format!("{help} {}", advice::SYNTHESISE)));
            }
            name => self.expand(at, name)?,
        }
        Ok(())
    }

    /// Takes a time such as `10 ns`, and says whether it was one.
    fn take_time(&mut self) -> bool {
        let (number, unit) = (self.take_while(|c| c.is_ascii_digit()), self.take_while(is_word_char));
        !number.is_empty() && TIME_UNITS.iter().any(|known| unit.eq_ignore_ascii_case(known))
    }

    fn define(&mut self, at: Offset) -> Parsed<()> {
        let name = self.take_while(is_word_char);
        let rest = self.rest;
        if rest.starts_with('(') {
            let failure = Failure::unsupported(at, format!("a macro with arguments (`{name}`)"));
            return Err(failure.advise(advice::SYNTHESISE));
        }
        let line_end = rest.match_indices('\n').map(|(end, _)| end).find(|&end| !rest[..end].ends_with('\\'));
        let length = line_end.unwrap_or(rest.len());
        self.macros.borrow_mut().insert((name, at), Some(&rest[..length]));
        self.advance(length);
        Ok(())
    }

    fn macro_text(&self, name: &'a str) -> Option<&'a str> {
        let macros = self.macros.borrow();
        macros.range((name, 0)..(name, self.position())).next_back().and_then(|(_, &text)| text)
    }

    /// Takes a name, and says whether it is defined.
    fn names_a_macro(&mut self) -> bool {
        let name = self.take_while(is_word_char);
        self.macro_text(name).is_some()
    }

    fn expand(&mut self, at: Offset, name: &'a str) -> Parsed<()> {
        let unknown = || Failure::unsupported(at, format!("the directive `{name}`")).advise("no macro has that name");
        let text = self.macro_text(name).ok_or_else(unknown)?;
        self.expanded_bytes += text.len() + 1;
        check_limit(at, self.expanded_bytes, "bytes from macros", MAX_EXPANDED_BYTES)?;
        check_limit(at, self.suspended.len() + 1, "levels of macros", MAX_NESTING)?;
        self.suspended.push(std::mem::replace(&mut self.rest, text));
        Ok(())
    }

    /// Skips to the `endif` of the conditional that is open or, if `may_resume`, to a branch of it that holds.
    fn skip_branches(&mut self, at: Offset, may_resume: bool) -> Parsed<()> {
        let mut depth = 0usize;
        loop {
            let unclosed = || Failure::syntax(at, "this is never closed by `endif`");
            self.advance(self.rest.find(['`', '/']).ok_or_else(unclosed)?);
            if self.rest.starts_with("//") || self.rest.starts_with("/*") {
                self.skip_comment()?;
                continue;
            }
            let is_directive = self.rest.starts_with('`');
            self.advance(1);
            let directive = if is_directive { self.take_while(is_word_char) } else { "" };
            let is_branch = depth == 0 && may_resume;
            match directive {
                "ifdef" | "ifndef" => depth += 1,
                "endif" if depth > 0 => depth -= 1,
                "endif" => return Ok(()),
                "else" if is_branch => return Ok(()),
                "elsif" if is_branch && self.names_a_macro() => return Ok(()),
                _ => {}
            }
        }
    }
}
