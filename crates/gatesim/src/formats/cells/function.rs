//! Liberty's Boolean functions, such as `!(A B + C')`, and their gates.
//!
//! From the tightest, the operators are inversion (`!` before or `'` after), XOR (`^`), AND (`&`, `*` or nothing) and
//! OR (`|` or `+`).

use crate::formats::error::{Failure, Parsed, check_limit};
use crate::formats::gates::{Gates, gate_of};
use crate::formats::limits::MAX_NESTING;
use crate::model::draft::Draft;
use crate::model::gate::{Fold, Gate};
use crate::model::graph::NetId;

/// A function whose last gate is not made yet, so that `!(A B C)` can become one NAND that drives the pin itself.
struct Function {
    fold: Fold,
    inverts: bool,
    operands: Vec<NetId>,
}

impl Function {
    fn of(net: NetId) -> Self {
        Self { fold: Fold::And, inverts: false, operands: vec![net] }
    }

    fn gate(&self) -> Gate {
        match (self.operands.len(), self.inverts) {
            (1, false) => Gate::Buf,
            (1, true) => Gate::Not,
            _ => gate_of(self.fold, self.inverts),
        }
    }

    fn into_net(self, draft: &mut Draft) -> NetId {
        Gates(draft).gate(self.gate(), &self.operands)
    }

    /// What it adds to the inputs of a gate: its own, if it is a gate of the same kind.
    fn into_operands(self, fold: Fold, draft: &mut Draft) -> Vec<NetId> {
        if self.fold == fold && !self.inverts { self.operands } else { vec![self.into_net(draft)] }
    }
}

/// A net with the value of a function of the draft's named nets.
pub(super) fn net(draft: &mut Draft, text: &str) -> Parsed<NetId> {
    Ok(parse(draft, text)?.into_net(draft))
}

/// Drives `target` with a function of the draft's named nets.
pub(super) fn drive(draft: &mut Draft, target: NetId, text: &str) -> Parsed<()> {
    let function = parse(draft, text)?;
    draft.drive_gate(target, function.gate(), &function.operands);
    Ok(())
}

fn parse(draft: &mut Draft, text: &str) -> Parsed<Function> {
    let mut parser = Parser { draft, rest: text, depth: 0 };
    let function = parser.run(Fold::Or)?;
    if parser.peek().is_some() { Err(parser.expected("an operator")) } else { Ok(function) }
}

fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_[]$.".contains(c)
}

struct Parser<'p> {
    draft: &'p mut Draft,
    rest: &'p str,
    depth: usize,
}

impl Parser<'_> {
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\\');
        self.rest.chars().next()
    }

    /// Takes the next character, if it is one of these.
    fn eat(&mut self, symbols: &str) -> bool {
        let is_next = self.peek().is_some_and(|c| symbols.contains(c));
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    fn expected(&self, what: &str) -> Failure {
        Failure::expected(self.draft.at, format_args!("{what} in the function"), self.rest)
    }

    /// Operands that are joined by one operator.
    fn run(&mut self, fold: Fold) -> Parsed<Function> {
        let first = self.operand_of(fold)?;
        if !self.continues(fold) {
            return Ok(first);
        }
        let mut operands = first.into_operands(fold, self.draft);
        loop {
            operands.extend(self.operand_of(fold)?.into_operands(fold, self.draft));
            if !self.continues(fold) {
                return Ok(Function { fold, inverts: false, operands });
            }
        }
    }

    fn operand_of(&mut self, fold: Fold) -> Parsed<Function> {
        match fold {
            Fold::Or => self.run(Fold::And),
            Fold::And => self.run(Fold::Xor),
            Fold::Xor => self.literal(),
        }
    }

    /// Takes this operator, if it is next.
    fn continues(&mut self, fold: Fold) -> bool {
        match fold {
            Fold::Or => self.eat("|+"),
            Fold::And => self.eat("&*") || self.peek().is_some_and(|c| is_name_char(c) || "(!".contains(c)),
            Fold::Xor => self.eat("^"),
        }
    }

    fn literal(&mut self) -> Parsed<Function> {
        let mut inverts = false;
        while self.eat("!") {
            inverts = !inverts;
        }
        let mut function = if self.eat("(") { self.bracketed()? } else { Function::of(self.pin()?) };
        while self.eat("'") {
            inverts = !inverts;
        }
        function.inverts ^= inverts;
        Ok(function)
    }

    fn bracketed(&mut self) -> Parsed<Function> {
        self.depth += 1;
        check_limit(self.draft.at, self.depth, "levels of nesting", MAX_NESTING)?;
        let function = self.run(Fold::Or)?;
        self.depth -= 1;
        if self.eat(")") { Ok(function) } else { Err(self.expected("`)`")) }
    }

    fn pin(&mut self) -> Parsed<NetId> {
        let (name, rest) = self.rest.split_at(self.rest.find(|c| !is_name_char(c)).unwrap_or(self.rest.len()));
        let net = match name {
            "0" | "1" => self.draft.constant(name == "1"),
            _ => self.draft.find(name).ok_or_else(|| self.expected("a pin of the cell"))?,
        };
        self.rest = rest;
        Ok(net)
    }
}
