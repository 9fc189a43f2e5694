//! Parses expressions by operator precedence (Dijkstra's shunting yard). What is still open is on a stack of our own,
//! so generated code may nest to any depth.

use crate::formats::advice;
use crate::formats::error::{Failure, Parsed, check_limit};
use crate::formats::gates::constant_number;
use crate::formats::verilog::arithmetic::{Operation, Shift};
use crate::formats::verilog::expression::{Context, Expression, Term, Value};
use crate::formats::verilog::lexer::{Kind, Lexer, Token};
use crate::formats::verilog::number::{Number, UNSIZED_WIDTH};
use crate::formats::verilog::precedence::Level;
use crate::formats::verilog::range::MAX_WIDTH;
use crate::formats::verilog::scope::{Scope, Wildcards};
use crate::model::fault::Warning;
use crate::model::gate::Gate;
use crate::model::graph::NetId;
use crate::model::logic::Logic;

/// Operands joined by operators of one level.
#[derive(Clone, Copy)]
struct Run<'a> {
    level: Level,
    /// The first operator, which is the only one unless the run is one gate.
    operator: &'a str,
    inverted: bool,
    operands: usize,
}

/// A construct that waits for the operand that is being read.
enum Open<'a> {
    Complement,
    Negation,
    Reduction(Gate),
    /// `$signed`, `$unsigned` or `$clog2`, which bind to their parentheses as a unary operator does.
    Function(Token<'a>),
    Run(Run<'a>),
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
}

impl<'a> Parser<'_, 'a, '_> {
    /// Takes a unary operator, an opening bracket, a name or a number.
    fn before_operand(&mut self) -> Parsed<Next> {
        let open = match (self.lexer.next.kind, self.lexer.next.text) {
            (Kind::Name, _) => return self.name(),
            (Kind::Decimal | Kind::Based, _) => return self.number().map(|()| Next::Operator),
            (Kind::Symbol, "~") => Open::Complement,
            (Kind::Symbol, "-") => Open::Negation,
            (Kind::Symbol, "+") => return self.lexer.take().map(|_| Next::Operand),
            (Kind::Symbol, "&") => Open::Reduction(Gate::And),
            (Kind::Symbol, "~&") => Open::Reduction(Gate::Nand),
            (Kind::Symbol, "|") => Open::Reduction(Gate::Or),
            (Kind::Symbol, "~|" | "!") => Open::Reduction(Gate::Nor),
            (Kind::Symbol, "^") => Open::Reduction(Gate::Xor),
            (Kind::Symbol, "~^" | "^~") => Open::Reduction(Gate::Xnor),
            (Kind::Symbol, "(") => Open::Parenthesis,
            (Kind::Symbol, "{") => return self.lexer.take().and_then(|_| self.open_concatenation()),
            _ => return Err(self.lexer.unexpected("an expression")),
        };
        self.lexer.take()?;
        self.wait(open)
    }

    fn name(&mut self) -> Parsed<Next> {
        let name = self.lexer.take()?;
        let construct = match name.text {
            "$signed" | "$unsigned" | "$clog2" if self.lexer.next.is("(") => return self.wait(Open::Function(name)),
            _ if self.lexer.next.is("(") => "calling the function",
            _ if self.lexer.next.is(".") => "reaching into",
            _ => {
                let selection = self.scope.select(name, self.lexer)?;
                let nets = self.scope.read(selection.reference);
                self.terms.push(Term::Bits(Value { nets, is_signed: selection.is_signed }));
                return Ok(Next::Operator);
            }
        };
        Err(Failure::unsupported(name.at, format!("{construct} `{}`", name.text)).advise(advice::SYNTHESISE))
    }

    fn number(&mut self) -> Parsed<()> {
        let at = self.lexer.next.at;
        let fill = match self.lexer.next.text {
            "'0" => Some(Logic::Zero),
            "'1" => Some(Logic::One),
            "'x" | "'X" => Some(Logic::X),
            _ => None,
        };
        let Number { bits, is_signed, has_z } = match fill {
            Some(bit) => self.lexer.take().map(|_| Number { bits: vec![bit], is_signed: false, has_z: false })?,
            None => Number::read(self.lexer, &mut self.scope.draft.interface.warnings)?,
        };
        self.scope.charge(bits.len())?;
        let has_x = !has_z && bits.contains(&Logic::X);
        match self.scope.wildcards {
            Wildcards::None if has_z => {
                return Err(Failure::unsupported(at, "the high-impedance value `z`").advise(advice::TRI_STATE));
            }
            Wildcards::None if has_x => self.scope.warn(Warning::UnknownConstant),
            Wildcards::Z if has_x => return Err(Failure::syntax(at, "`x` matches nothing in `casez`; write `?`")),
            _ => {}
        }
        let nets: Vec<_> = bits.iter().map(|&bit| self.scope.net_of(bit)).collect();
        self.terms.push(if fill.is_some() { Term::Fill(nets[0]) } else { Term::Bits(Value { nets, is_signed }) });
        Ok(())
    }

    /// Gives the last operand to the innermost open construct, unless the next operator binds it more tightly.
    fn after_operand(&mut self) -> Parsed<Next> {
        match (self.open.pop(), Level::of(self.lexer.next)) {
            (Some(Open::Complement), _) => self.complement(),
            (Some(Open::Negation), _) => self.terms.push(Term::Arithmetic(Operation::Negate)),
            (Some(Open::Reduction(gate)), _) => self.reduce_last(gate)?,
            (Some(Open::Function(name)), _) => self.call(name)?,
            (Some(Open::Run(run)), Some((level, inverts))) if level == run.level && level.is_one_gate() => {
                self.lexer.take()?;
                let longer = Run { inverted: run.inverted ^ inverts, operands: run.operands + 1, ..run };
                return self.wait(Open::Run(longer));
            }
            (Some(Open::Run(run)), next) if next.is_none_or(|(level, _)| level <= run.level) => self.close_run(run)?,
            (outer, Some((level, inverted))) => {
                self.open.extend(outer);
                let operator = self.lexer.take()?.text;
                return self.wait(Open::Run(Run { level, operator, inverted, operands: 2 }));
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

    /// The last operand, at its own width.
    fn pop_value(&mut self) -> Parsed<Value> {
        let operand = self.pop_operand();
        self.scope.value(&operand)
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

    fn call(&mut self, function: Token<'a>) -> Parsed<()> {
        let mut nets = self.pop_value()?.nets;
        if function.text == "$clog2" {
            let count = constant_number(&self.scope.draft, &nets, false);
            let count = count.ok_or_else(|| Failure::syntax(function.at, "`$clog2` needs a constant"))?;
            let address_bits = count.unsigned_abs().next_power_of_two().ilog2();
            nets = self.scope.gates().number(address_bits.into(), UNSIZED_WIDTH);
        }
        self.terms.push(Term::Bits(Value { nets, is_signed: function.text != "$unsigned" }));
        Ok(())
    }

    fn close_run(&mut self, Run { level, operator, inverted, operands }: Run<'a>) -> Parsed<()> {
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
                Term::unsigned(vec![self.scope.gates().gate(gate, &truths)])
            }
            Level::Order => {
                // `a >= b` is `!(a < b)`, and `a <= b` is `!(b < a)`.
                let (right, left) = (self.pop_operand(), self.pop_operand());
                let pair = if matches!(operator, "<" | ">=") { [&left, &right] } else { [&right, &left] };
                let context = Context::shared_by(pair);
                let (a, b) = (self.scope.in_context(pair[0], context)?, self.scope.in_context(pair[1], context)?);
                let less = self.scope.less(a, b, context.is_signed);
                Term::unsigned(vec![self.scope.gates().invert_if(inverted, less)])
            }
            Level::Shift | Level::Sum | Level::Product | Level::Power => Term::Arithmetic(self.operation(operator)?),
        };
        self.terms.push(term);
        Ok(())
    }

    /// The amount of a shift and an exponent have widths of their own, and are taken off the operands.
    fn operation(&mut self, operator: &str) -> Parsed<Operation> {
        Ok(match operator {
            "+" => Operation::Add,
            "-" => Operation::Subtract,
            "*" => Operation::Multiply,
            "/" => Operation::Divide,
            "%" => Operation::Remainder,
            "**" => {
                let Value { nets, is_signed } = self.pop_value()?;
                let exponent = constant_number(&self.scope.draft, &nets, is_signed);
                Operation::Power(exponent.and_then(|exponent| u32::try_from(exponent).ok()))
            }
            ">>" => Operation::Shift(Shift::Right, self.pop_value()?.nets),
            ">>>" => Operation::Shift(Shift::ArithmeticRight, self.pop_value()?.nets),
            _ => Operation::Shift(Shift::Left, self.pop_value()?.nets),
        })
    }

    fn open_concatenation(&mut self) -> Parsed<Next> {
        self.wait(Open::Concatenation(self.lexer.next, Vec::new()))
    }

    /// The last operand is a part of a concatenation or, if a brace follows, a number of copies.
    fn after_part(&mut self, first: Token<'a>, mut nets: Vec<NetId>) -> Parsed<Next> {
        let part = self.pop_value()?;
        if nets.is_empty() && self.lexer.eat("{")? {
            let count = constant_number(&self.scope.draft, &part.nets, part.is_signed).filter(|&count| count >= 0);
            let count = count.ok_or_else(|| Failure::syntax(first.at, "expected a number of copies"))?;
            self.open.push(Open::Replication(usize::try_from(count).unwrap_or(usize::MAX)));
            return self.open_concatenation();
        }
        nets.extend(part.nets.into_iter().rev());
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
}
