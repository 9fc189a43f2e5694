//! Named constants: parameters, what instances give them, and the members of an `enum`.

use crate::formats::error::{Failure, Parsed, check_limit};
use crate::formats::gates::{constant_bit, constant_number};
use crate::formats::module::Parameter;
use crate::formats::verilog::expression::{Expression, Value};
use crate::formats::verilog::lexer::Token;
use crate::formats::verilog::module::Reader;
use crate::formats::verilog::range::Range;
use crate::formats::verilog::scope::{Shape, Signal};

const MAX_OVERRIDES: usize = 1 << 10;

fn not_constant(name: Token<'_>) -> Failure {
    Failure::syntax(name.at, format!("`{}` needs a constant here: numbers, and parameters declared before", name.text))
}

impl<'a> Reader<'a, '_> {
    /// Reads the `#(…)` of a header, and says whether there was one.
    pub(super) fn parameter_list(&mut self) -> Parsed<bool> {
        if !self.lexer.eat("#")? {
            return Ok(false);
        }
        self.lexer.expect("(")?;
        if !self.lexer.eat(")")? {
            self.parameters(")", false)?;
        }
        Ok(true)
    }

    /// `parameter [3:0] A = 1, B = 2`, up to `closer`. A keyword and a type hold until the next.
    pub(super) fn parameters(&mut self, closer: &str, are_all_local: bool) -> Parsed<()> {
        let (mut is_local, mut shape) = (are_all_local, Shape::default());
        let declare = |this: &mut Self| {
            if this.lexer.next.is("parameter") || this.lexer.next.is("localparam") {
                is_local = this.lexer.take()?.is("localparam") || are_all_local;
                shape = this.parameter_type()?;
            } else if this.is_at_type()? {
                shape = this.parameter_type()?;
            }
            this.parameter(shape, is_local)
        };
        self.list(closer, declare).map(drop)
    }

    /// A parameter without a range takes the width of its value, unless it is a `logic` or the like, which is one bit.
    fn parameter_type(&mut self) -> Parsed<Shape> {
        let is_typed = self.is_at_type()?;
        let shape = self.data_type()?.shape;
        Ok(Shape { range: shape.range.or(is_typed.then_some(Range::of_width(1))), ..shape })
    }

    fn parameter(&mut self, shape: Shape, is_local: bool) -> Parsed<()> {
        let name = self.lexer.name()?;
        self.lexer.expect("=")?;
        let mut value = self.scope.expression(self.lexer).map_err(|failure| failure.in_value_of(name.text))?;
        if !is_local {
            value = self.override_of(name.text).map_or(value, Expression::of);
            self.parameters.push(name.text);
        }
        let shape = match shape.range {
            Some(_) => shape,
            None => {
                Shape { range: Some(Range::of_width(value.width())), is_signed: shape.is_signed || value.is_signed() }
            }
        };
        self.define_constant(name, shape, &value)
    }

    /// The value that the instance gives to the parameter that is being declared.
    fn override_of(&mut self, name: &str) -> Option<Value> {
        let given = &self.instance?.parameters;
        let by_position = given.get(self.parameters.len()).filter(|given| given.name.is_none());
        let given = by_position.or_else(|| given.iter().find(|given| given.name.as_deref() == Some(name)))?;
        let nets = given.bits.iter().map(|&bit| self.scope.draft.constant(bit)).collect();
        Some(Value { nets, is_signed: given.is_signed })
    }

    fn define_constant(&mut self, name: Token<'a>, shape: Shape, value: &Expression) -> Parsed<()> {
        let nets = self.scope.resized(value, shape.width()).map_err(|failure| failure.in_value_of(name.text))?;
        if nets.iter().any(|&net| constant_bit(&self.scope.draft, net).is_none()) {
            return Err(not_constant(name));
        }
        match self.scope.signals.insert(name.text, Signal::constant(shape, nets)) {
            Some(_) => Err(Failure::syntax(name.at, format!("`{}` was used or declared before", name.text))),
            None => Ok(()),
        }
    }

    /// Fails if the instance gives a parameter that the module lacks.
    pub(super) fn check_overrides(&self) -> Parsed<()> {
        let Some(instance) = self.instance else { return Ok(()) };
        let count = self.parameters.len();
        for (position, given) in instance.parameters.iter().enumerate() {
            let problem = match given.name.as_deref() {
                Some(name) if !self.parameters.contains(&name) => format!("has no parameter `{name}` to override"),
                None if position >= count => format!("has {count} parameters, not {}", instance.parameters.len()),
                _ => continue,
            };
            return Err(Failure::syntax(instance.at, format!("`{}` {problem}", instance.module)));
        }
        Ok(())
    }

    /// The `(8, 2)` or `(.WIDTH(8))` that follows the `#` of an instance of `module`.
    pub(super) fn overrides(&mut self, module: Token<'a>) -> Parsed<Vec<Parameter>> {
        self.lexer.expect("(")?;
        let given = if self.lexer.eat(")")? { Vec::new() } else { self.list(")", |this| this.override_for(module))? };
        let given: Vec<_> = given.into_iter().flatten().collect();
        check_limit(module.at, given.len(), "parameters of an instance", MAX_OVERRIDES)?;
        if given.iter().any(|parameter| parameter.name.is_some() != given[0].name.is_some()) {
            return Err(Failure::syntax(module.at, "give parameters by name or by position, not both"));
        }
        Ok(given)
    }

    /// `None` for `.WIDTH()`, which keeps the default.
    fn override_for(&mut self, module: Token<'a>) -> Parsed<Option<Parameter>> {
        let name = if self.lexer.eat(".")? { Some(self.lexer.name()?) } else { None };
        if name.is_some() {
            self.lexer.expect("(")?;
            if self.lexer.eat(")")? {
                return Ok(None);
            }
        }
        let expression = self.scope.expression(self.lexer)?;
        let Value { nets, is_signed } = self.scope.value(&expression)?;
        let bits: Option<Vec<_>> = nets.iter().map(|&net| constant_bit(&self.scope.draft, net)).collect();
        let bits = bits.ok_or_else(|| not_constant(name.unwrap_or(module)))?;
        if name.is_some() {
            self.lexer.expect(")")?;
        }
        Ok(Some(Parameter { name: name.map(|name| name.text.into()), bits, is_signed }))
    }

    /// What follows `enum`: a type, and members that count up from 0 or from the last given value.
    pub(super) fn enumeration(&mut self) -> Parsed<Shape> {
        self.scope.descend(self.lexer.next.at)?;
        let shape = if self.lexer.next.is("{") { Shape::INTEGER } else { self.data_type()?.shape };
        self.scope.ascend();
        self.lexer.expect("{")?;
        let mut next = 0;
        let member = |this: &mut Self| {
            let name = this.lexer.name()?;
            let value = if this.lexer.eat("=")? {
                this.scope.expression(this.lexer)?
            } else {
                Expression::of(Value { nets: this.scope.gates().number(next, shape.width()), is_signed: false })
            };
            this.define_constant(name, shape, &value)?;
            let number = constant_number(&this.scope.draft, &this.scope.signals[name.text].nets, shape.is_signed);
            next = number.ok_or_else(|| Failure::limit(name.at, "bits in an `enum`", 127))?.wrapping_add(1);
            Ok(())
        };
        self.list("}", member).map(|_| shape)
    }
}
