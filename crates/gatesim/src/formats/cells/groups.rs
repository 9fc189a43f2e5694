//! The syntax of Liberty: nested groups, `kind (names) { … }`, that hold attributes, `name : value;`.

use crate::formats::error::{Failure, Parsed};
use crate::formats::lines::offset_in;
use crate::model::draft::Offset;

/// The library, its cells and their pins. Deeper groups hold timing and power.
const KEPT_LEVELS: usize = 3;

#[derive(Default)]
pub(super) struct Group<'a> {
    pub at: Offset,
    pub kind: &'a str,
    /// What stands between the parentheses.
    arguments: &'a str,
    attributes: Vec<(&'a str, &'a str)>,
    pub groups: Vec<Group<'a>>,
}

impl<'a> Group<'a> {
    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let names = self.arguments.split(|c: char| c == ',' || c == '"' || c == '\\' || c.is_whitespace());
        names.filter(|name| !name.is_empty())
    }

    /// The value of an attribute, without its quotes.
    pub(super) fn get(&self, name: &str) -> Option<&'a str> {
        self.attributes.iter().find(|(key, _)| *key == name).map(|&(_, value)| value)
    }
}

/// Whether a file's first word is `library`.
pub(super) fn is_liberty(text: &str) -> bool {
    let mut scanner = Scanner { text, rest: text };
    scanner.skip_blanks().is_ok() && scanner.word() == "library"
}

/// The outermost groups of a file.
pub(super) fn read(text: &str) -> Parsed<Vec<Group<'_>>> {
    let mut scanner = Scanner { text, rest: text };
    // The innermost open group that is kept, those around it, and how many are open within it.
    let (mut current, mut outer, mut skipped) = (Group::default(), Vec::new(), 0usize);
    while let Some(statement) = scanner.statement()? {
        match statement {
            Statement::Attribute(name, value) if skipped == 0 => current.attributes.push((name, value)),
            Statement::Attribute(..) | Statement::Other => {}
            Statement::Open(group) if outer.len() < KEPT_LEVELS => outer.push(std::mem::replace(&mut current, group)),
            Statement::Open(_) => skipped += 1,
            Statement::Close(_) if skipped > 0 => skipped -= 1,
            Statement::Close(at) => {
                let parent = outer.pop().ok_or_else(|| Failure::syntax(at, "this `}` closes no group"))?;
                let closed = std::mem::replace(&mut current, parent);
                current.groups.push(closed);
            }
        }
    }
    if !outer.is_empty() {
        return Err(Failure::syntax(current.at, format!("this `{}` group is never closed by `}}`", current.kind)));
    }
    Ok(current.groups)
}

enum Statement<'a> {
    Attribute(&'a str, &'a str),
    Open(Group<'a>),
    Close(Offset),
    /// An attribute with a list of values, or a semicolon. Many files leave the semicolons out.
    Other,
}

struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    fn statement(&mut self) -> Parsed<Option<Statement<'a>>> {
        self.skip_blanks()?;
        let at = self.position();
        if self.rest.is_empty() {
            return Ok(None);
        } else if self.eat('}')? {
            return Ok(Some(Statement::Close(at)));
        } else if self.eat(';')? {
            return Ok(Some(Statement::Other));
        }
        let word = self.word();
        if !word.is_empty() && self.eat(':')? {
            return Ok(Some(Statement::Attribute(word, self.value()?)));
        }
        if word.is_empty() || !self.eat('(')? {
            return Err(Failure::expected(at, "`name : value;` or `group (name) {`", &self.text[at..]));
        }
        let group = Group { at, kind: word, arguments: self.arguments()?, ..Group::default() };
        Ok(Some(if self.eat('{')? { Statement::Open(group) } else { Statement::Other }))
    }

    fn position(&self) -> Offset {
        offset_in(self.text, self.rest)
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// Takes all up to and including `closer`, and returns what came before it.
    fn take_through(&mut self, closer: &str) -> Parsed<&'a str> {
        let unclosed = || Failure::syntax(self.position(), format!("this is never closed by `{closer}`"));
        let (inside, rest) = self.rest.split_once(closer).ok_or_else(unclosed)?;
        self.rest = rest;
        Ok(inside)
    }

    fn take_until(&mut self, is_end: fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(is_end).unwrap_or(self.rest.len()))
    }

    /// Skips white space, comments and the backslashes that continue lines.
    fn skip_blanks(&mut self) -> Parsed<()> {
        loop {
            self.take_until(|c| !c.is_whitespace() && c != '\\');
            if self.rest.starts_with("/*") {
                self.take(2);
                self.take_through("*/")?;
            } else if self.rest.starts_with("//") {
                self.take_until(|c| c == '\n');
            } else {
                return Ok(());
            }
        }
    }

    fn eat(&mut self, symbol: char) -> Parsed<bool> {
        self.skip_blanks()?;
        let is_next = self.rest.starts_with(symbol);
        self.take(usize::from(is_next));
        Ok(is_next)
    }

    fn word(&mut self) -> &'a str {
        self.take_until(|c| c.is_whitespace() || ":;(){}\"".contains(c))
    }

    fn value(&mut self) -> Parsed<&'a str> {
        if self.eat('"')? {
            return self.take_through("\"");
        }
        let line = &self.rest[..self.rest.find([';', '}', '\n']).unwrap_or(self.rest.len())];
        let comment = [line.find("/*"), line.find("//")].into_iter().flatten().min();
        Ok(self.take(comment.unwrap_or(line.len())).trim_end())
    }

    /// What stands before the closing parenthesis, which may be quoted.
    fn arguments(&mut self) -> Parsed<&'a str> {
        let start = self.position();
        loop {
            self.take_until(|c| c == ')' || c == '"');
            if !self.eat('"')? {
                let end = self.position();
                return self.take_through(")").map(|_| &self.text[start..end]);
            }
            self.take_through("\"")?;
        }
    }
}
