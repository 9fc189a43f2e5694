//! Types, and the declarations of ports, wires, variables and arrays.

use crate::formats::advice;
use crate::formats::error::{Failure, Parsed};
use crate::formats::verilog::lexer::{Kind, Lexer, Token};
use crate::formats::verilog::module::Reader;
use crate::formats::verilog::number::Number;
use crate::formats::verilog::scope::Shape;
use crate::formats::verilog::writes::{Slot, Timing};
use crate::model::graph::{NetId, Source};

/// What `= value` after a declared name means.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Storage {
    /// It drives the wire.
    #[default]
    Wire,
    /// It is the variable's first value.
    Variable,
    /// `supply0` and `supply1` need none.
    Supply(bool),
}

#[derive(Clone, Copy, Default)]
pub(super) struct DataType {
    pub storage: Storage,
    pub shape: Shape,
}

/// What stands before the names of a declaration.
#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    is_input: Option<bool>,
    data_type: DataType,
    init_attribute: Option<&'a str>,
}

impl<'a> Reader<'a, '_> {
    /// Whether a type starts here. `logic` is one in `logic a;`, and a name in `input logic;` and `logic u(a);`.
    pub(super) fn is_at_type(&self) -> Parsed<bool> {
        let Token { kind, text, .. } = self.lexer.next;
        if kind == Kind::Keyword {
            return Ok(matches!(text, "wire" | "tri" | "uwire" | "reg" | "integer" | "supply0" | "supply1"));
        }
        if kind != Kind::Name || !(matches!(text, "logic" | "bit" | "int" | "enum") || self.types.contains_key(text)) {
            return Ok(false);
        }
        let [second, third] = self.lexer.peek()?;
        Ok(second.kind == Kind::Keyword
            || second.is("[")
            || second.is("{")
            || second.kind == Kind::Name && !third.is("("))
    }

    /// Any of a type's words, its sign and its range, all of which may be missing.
    pub(super) fn data_type(&mut self) -> Parsed<DataType> {
        let is_wire = self.lexer.eat("wire")? || self.lexer.eat("tri")? || self.lexer.eat("uwire")?;
        let word = if self.is_at_type()? { self.lexer.take()?.text } else { "" };
        let storage = match word {
            "supply0" | "supply1" => Storage::Supply(word == "supply1"),
            _ if is_wire || word.is_empty() => Storage::Wire,
            _ => Storage::Variable,
        };
        let mut shape = match word {
            "integer" | "int" => Shape::INTEGER,
            "enum" => self.enumeration()?,
            _ => self.types.get(word).copied().unwrap_or_default(),
        };
        if self.lexer.next.is("signed") || self.lexer.next.is("unsigned") {
            shape.is_signed = self.lexer.take()?.is("signed");
        }
        if shape.range.is_none() {
            shape.range = self.scope.range(self.lexer)?;
        }
        if self.lexer.next.is("[") {
            let failure = Failure::unsupported(self.lexer.next.at, "a vector with two ranges before its name");
            return Err(failure.advise(advice::SYNTHESISE));
        }
        Ok(DataType { storage, shape })
    }

    /// `typedef type name;`
    pub(super) fn type_definition(&mut self) -> Parsed<()> {
        self.lexer.take()?;
        let first = self.lexer.next;
        let shape = self.data_type()?.shape;
        let name = self.lexer.name()?;
        self.types.insert(name.text, shape);
        self.lexer.expect(";").map_err(|failure| first.blame(failure))
    }

    pub(super) fn declaration(&mut self) -> Parsed<Declaration<'a>> {
        let init_attribute = self.lexer.cursor.init_attribute;
        let is_input = if self.lexer.eat("input")? { Some(true) } else { self.lexer.eat("output")?.then_some(false) };
        let data_type = self.data_type()?;
        self.skip_delay()?;
        Ok(Declaration { is_input, data_type, init_attribute })
    }

    pub(super) fn declared_name(&mut self, declaration: Declaration<'a>) -> Parsed<Token<'a>> {
        let Declaration { is_input, data_type: DataType { storage, shape }, init_attribute } = declaration;
        let name = self.lexer.name()?;
        let words = self.scope.dimension(self.lexer)?;
        if words.is_some() && (is_input.is_some() || self.lexer.next.is("[") || self.lexer.next.is("=")) {
            let construct =
                format!("an array (`{}`) that is a port, has two dimensions or is given a value", name.text);
            return Err(Failure::unsupported(name.at, construct).advise(advice::SYNTHESISE));
        }
        let signal = self.scope.declare(name, shape.range, words)?;
        if signal.is_input.is_some() && is_input.is_some() {
            return Err(Failure::syntax(name.at, format!("the port `{}` is declared twice", name.text)));
        }
        signal.shape.is_signed |= shape.is_signed;
        signal.is_input = signal.is_input.or(is_input);
        let nets = signal.nets.clone();
        self.scope.spend(nets.len())?;
        if let Some(text) = init_attribute {
            self.note_init_attribute(&nets, text)?;
        }
        let source = match storage {
            _ if is_input == Some(true) => Some(Source::Input),
            Storage::Supply(value) => Some(Source::Constant(value)),
            _ => None,
        };
        match source {
            Some(source) => nets.iter().for_each(|&net| self.scope.draft.drive(net, source)),
            None if !self.lexer.eat("=")? => {}
            None if storage == Storage::Variable => self.first_value(name, &nets)?,
            None => self.drive_with_expression(name, &nets)?,
        }
        Ok(name)
    }

    fn first_value(&mut self, name: Token<'a>, variable: &[NetId]) -> Parsed<()> {
        let value = self.allowing_x(|this| this.scope.expression(this.lexer));
        let nets = value.and_then(|value| self.scope.resized(&value, variable.len()));
        let nets = nets.map_err(|failure| failure.in_value_of(name.text))?;
        let mut bits = variable.iter().zip(nets);
        bits.try_for_each(|(&net, value)| self.start(Slot { net, timing: Timing::Declaration }, value))
    }

    /// Attributes have no fixed meaning, so one that is no number is skipped like any other.
    fn note_init_attribute(&mut self, nets: &[NetId], text: &str) -> Parsed<()> {
        self.scope.spend(text.len())?;
        if let Ok(number) = Lexer::new(text).and_then(|mut lexer| Number::read(&mut lexer, &mut Vec::new())) {
            self.scope.spend(number.bits.len())?;
            let known = nets.iter().zip(number.bits).filter_map(|(&net, bit)| Some((net, bit.to_bool()?)));
            self.module.first_values.extend(known);
        }
        Ok(())
    }
}
