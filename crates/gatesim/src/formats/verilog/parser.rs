//! Parses expressions by operator precedence (Dijkstra's shunting yard). What is still open is on a stack of our own,
//! so generated code may nest to any depth.

use crate::formats::error::{Failure, Parsed, check_limit};
use crate::formats::verilog::expression::{Expression, Term};
use crate::formats::verilog::lexer::{Kind, Lexer, Token};
use crate::formats::verilog::number::Number;
use crate::formats::verilog::scope::{MAX_WIDTH, Range, Scope, Selection};
use crate::model::fault::Warning;
use crate::model::gate::Gate;
use crate::model::graph::{NetId, Source};
use crate::model::logic::Logic;

/// The binary operators, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    LogicalOr,
    LogicalAnd,
    Or,
    Xor,
    And,
    Equality,
}

impl Level {
    /// The level of an operator, and whether it inverts its result.
    fn of(token: Token<'_>) -> Option<(Self, bool)> {
        Some(match (token.kind, token.text) {
            (Kind::Symbol, "||") => (Self::LogicalOr, false),
            (Kind::Symbol, "&&") => (Self::LogicalAnd, false),
            (Kind::Symbol, "|") => (Self::Or, false),
            (Kind::Symbol, "^") => (Self::Xor, false),
            (Kind::Symbol, "~^" | "^~") => (Self::Xor, true),
            (Kind::Symbol, "&") => (Self::And, false),
            (Kind::Symbol, "==") => (Self::Equality, false),
            (Kind::Symbol, "!=") => (Self::Equality, true),
            _ => return None,
        })
    }
}

/// Operands joined by operators of one level, which become one gate.
#[derive(Clone, Copy)]
struct Run {
    level: Level,
    inverted: bool,
    operands: usize,
}

/// A construct that waits for the operand that is being read.
enum Open<'a> {
    Complement,
    Reduction(Gate),
    Run(Run),
    /// `condition ?`
    Then(NetId),
    /// `condition ? value :`
    Else(NetId),
    Parenthesis,
    /// Its first token, and the bits so far, most significant first.
    Concatenation(Token<'a>, Vec<NetId>),
    /// The number of copies.
    Replication(usize),
}

/// What the parser needs next.
#[derive(PartialEq)]
enum Next {
    Operand,
    Operator,
    Nothing,
}

struct Parser<'p, 'a, 'file> {
    scope: &'p mut Scope<'a, 'file>,
    lexer: &'p mut Lexer<'a>,
    open: Vec<Open<'a>>,
    /// The finished operands, one after another, each in postfix order.
    terms: Vec<Term>,
}

impl<'a> Scope<'a, '_> {
    pub(super) fn expression(&mut self, lexer: &mut Lexer<'a>) -> Parsed<Expression> {
        let mut parser = Parser { scope: self, lexer, open: Vec::new(), terms: Vec::new() };
        let mut next = Next::Operand;
        while next != Next::Nothing {
            next = if next == Next::Operand { parser.before_operand()? } else { parser.after_operand()? };
        }
        Ok(Expression { terms: parser.terms })
    }

    /// The left side of an assignment: a name, a part of one, or a concatenation of those.
    pub(super) fn target(&mut self, lexer: &mut Lexer<'a>) -> Parsed<Vec<NetId>> {
        let (mut parts, mut open_braces) = (Vec::new(), 0usize);
        loop {
            while lexer.eat("{")? {
                open_braces += 1;
            }
            parts.push(self.select(lexer.name()?, Range::read(lexer)?)?.nets);
            while open_braces > 0 && !lexer.eat(",")? {
                lexer.expect("}")?;
                open_braces -= 1;
            }
            if open_braces == 0 {
                return Ok(parts.into_iter().rev().flatten().collect());
            }
        }
    }
}

impl<'a> Parser<'_, 'a, '_> {
    /// Takes a unary operator, an opening bracket, a name or a number.
    fn before_operand(&mut self) -> Parsed<Next> {
        let open = match (self.lexer.next.kind, self.lexer.next.text) {
            (Kind::Symbol, "~") => Open::Complement,
            (Kind::Symbol, "&") => Open::Reduction(Gate::And),
            (Kind::Symbol, "~&") => Open::Reduction(Gate::Nand),
            (Kind::Symbol, "|") => Open::Reduction(Gate::Or),
            (Kind::Symbol, "~|" | "!") => Open::Reduction(Gate::Nor),
            (Kind::Symbol, "^") => Open::Reduction(Gate::Xor),
            (Kind::Symbol, "~^" | "^~") => Open::Reduction(Gate::Xnor),
            (Kind::Symbol, "(") => Open::Parenthesis,
            (Kind::Symbol, "{") => return self.lexer.take().and_then(|_| self.open_concatenation()),
            _ => return self.primary().map(|()| Next::Operator),
        };
        self.lexer.take()?;
        self.wait(open)
    }

    fn primary(&mut self) -> Parsed<()> {
        let Selection { nets, is_signed } = match self.lexer.next.kind {
            Kind::Name => self.scope.select(self.lexer.take()?, Range::read(self.lexer)?)?,
            Kind::Decimal | Kind::Based => {
                let Number { bits, is_signed } = Number::read(self.lexer, &mut self.scope.draft.interface.warnings)?;
                self.scope.charge(bits.len())?;
                if bits.contains(&Logic::X) {
                    self.scope.draft.interface.warnings.push(Warning::UnknownConstant);
                }
                let nets = bits.iter().map(|&bit| self.scope.draft.constant(bit == Logic::One)).collect();
                Selection { nets, is_signed }
            }
            _ => return Err(self.lexer.unexpected("an expression")),
        };
        self.terms.push(Term::Bits { nets, is_signed });
        Ok(())
    }

    /// Gives the last operand to the innermost open construct, unless the next operator binds it more tightly.
    fn after_operand(&mut self) -> Parsed<Next> {
        match (self.open.pop(), Level::of(self.lexer.next)) {
            (Some(Open::Complement), _) => self.complement(),
            (Some(Open::Reduction(gate)), _) => self.reduce_last(gate)?,
            (Some(Open::Run(run)), Some((level, inverts))) if level == run.level && level != Level::Equality => {
                self.lexer.take()?;
                return self.wait(Open::Run(Run {
                    level,
                    inverted: run.inverted ^ inverts,
                    operands: run.operands + 1,
                }));
            }
            (Some(Open::Run(run)), next) if next.is_none_or(|(level, _)| level <= run.level) => self.close_run(run)?,
            (outer, Some((level, inverted))) => {
                self.open.extend(outer);
                self.lexer.take()?;
                return self.wait(Open::Run(Run { level, inverted, operands: 2 }));
            }
            (outer, None) if self.lexer.next.is("?") => {
                self.open.extend(outer);
                self.lexer.take()?;
                let condition = self.pop_truth()?;
                return self.wait(Open::Then(condition));
            }
            (Some(Open::Then(condition)), _) => {
                self.lexer.expect(":")?;
                return self.wait(Open::Else(condition));
            }
            (Some(Open::Else(condition)), _) => self.terms.push(Term::Choice(condition)),
            (Some(Open::Concatenation(first, nets)), _) => return self.after_part(first, nets),
            (Some(_parenthesis), _) => self.lexer.expect(")")?,
            (None, None) => return Ok(Next::Nothing),
        }
        Ok(Next::Operator)
    }

    fn wait(&mut self, open: Open<'a>) -> Parsed<Next> {
        self.open.push(open);
        Ok(Next::Operand)
    }

    /// In postfix order, the last operand is the shortest tail of the terms that lacks no operand of its own.
    fn pop_operand(&mut self) -> Expression {
        let (mut start, mut missing) = (self.terms.len(), 1);
        while missing > 0 {
            start -= 1;
            missing = missing + self.terms[start].operand_count() - 1;
        }
        Expression { terms: self.terms.split_off(start) }
    }

    /// A net that is high if any bit of the last operand is.
    fn pop_truth(&mut self) -> Parsed<NetId> {
        let operand = self.pop_operand();
        self.scope.reduce(Gate::Or, &operand)
    }

    fn reduce_last(&mut self, gate: Gate) -> Parsed<()> {
        let operand = self.pop_operand();
        self.terms.push(Term::unsigned(vec![self.scope.reduce(gate, &operand)?]));
        Ok(())
    }

    /// An inverted gate is one gate, as it was written.
    fn complement(&mut self) {
        match self.terms.last_mut() {
            Some(Term::Bitwise(gate @ Gate::And, _)) => *gate = Gate::Nand,
            Some(Term::Bitwise(gate @ Gate::Or, _)) => *gate = Gate::Nor,
            Some(Term::Bitwise(gate @ Gate::Xor, _)) => *gate = Gate::Xnor,
            _ => self.terms.push(Term::Bitwise(Gate::Not, 1)),
        }
    }

    fn close_run(&mut self, Run { level, inverted, operands }: Run) -> Parsed<()> {
        let term = match level {
            Level::Or => Term::Bitwise(Gate::Or, operands),
            Level::And => Term::Bitwise(Gate::And, operands),
            Level::Xor => Term::Bitwise(if inverted { Gate::Xnor } else { Gate::Xor }, operands),
            Level::Equality => {
                self.terms.push(Term::Bitwise(Gate::Xor, operands));
                return self.reduce_last(if inverted { Gate::Or } else { Gate::Nor });
            }
            Level::LogicalOr | Level::LogicalAnd => {
                let mut truths = (0..operands).map(|_| self.pop_truth()).collect::<Parsed<Vec<_>>>()?;
                truths.reverse();
                let gate = if level == Level::LogicalOr { Gate::Or } else { Gate::And };
                Term::unsigned(vec![self.scope.draft.gate(gate, &truths)])
            }
        };
        self.terms.push(term);
        Ok(())
    }

    fn open_concatenation(&mut self) -> Parsed<Next> {
        self.wait(Open::Concatenation(self.lexer.next, Vec::new()))
    }

    /// The last operand is a part of a concatenation or, if a brace follows, a number of copies.
    fn after_part(&mut self, first: Token<'a>, mut nets: Vec<NetId>) -> Parsed<Next> {
        let part = self.pop_operand();
        let part = self.scope.nets(&part)?;
        if nets.is_empty() && first.kind == Kind::Decimal && self.lexer.eat("{")? {
            let count = self.constant_value(&part);
            let count = count.ok_or_else(|| Failure::syntax(first.at, "expected a number of copies"))?;
            self.open.push(Open::Replication(count));
            return self.open_concatenation();
        }
        nets.extend(part.into_iter().rev());
        check_limit(first.at, nets.len(), "bits in a vector", MAX_WIDTH)?;
        if self.lexer.eat(",")? {
            return self.wait(Open::Concatenation(first, nets));
        }
        self.lexer.expect("}")?;
        nets.reverse();
        while let Some(&Open::Replication(count)) = self.open.last() {
            self.open.pop();
            self.scope.charge(nets.len().saturating_mul(count))?;
            nets = nets.repeat(count);
            self.lexer.expect("}")?;
        }
        let is_part = matches!(self.open.last(), Some(Open::Concatenation(..)))
            && (self.lexer.next.is(",") || self.lexer.next.is("}"));
        if nets.is_empty() && !is_part {
            return Err(Failure::syntax(first.at, "zero copies need other bits beside them, in a concatenation"));
        }
        self.terms.push(Term::unsigned(nets));
        Ok(Next::Operator)
    }

    fn constant_value(&self, nets: &[NetId]) -> Option<usize> {
        nets.iter().rev().try_fold(0usize, |value, net| match self.scope.draft.graph.sources[net.index()] {
            Source::Constant(bit) => Some(value.saturating_mul(2) | usize::from(bit)),
            _ => None,
        })
    }
}
