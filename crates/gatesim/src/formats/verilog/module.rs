//! A module's header and statements.

use crate::formats::error::{self, Failure, Parsed};
use crate::formats::hierarchy::{Connection, Instance, Module, ModulePort};
use crate::formats::verilog::lexer::{Kind, Lexer, Token};
use crate::formats::verilog::number::{Number, UNSIZED_WIDTH};
use crate::formats::verilog::scope::{Range, Scope};
use crate::model::draft::Draft;
use crate::model::fault::Warning;
use crate::model::gate::Gate;
use crate::model::graph::{NetId, Source};
use crate::model::interface::Port;
use crate::model::logic::Logic;
use std::collections::BTreeMap;

const DECLARATIONS: [&str; 6] = ["input", "output", "wire", "reg", "supply0", "supply1"];

struct Reader<'a, 'file> {
    lexer: &'file mut Lexer<'a>,
    scope: Scope<'a, 'file>,
    module: Module,
    /// The values that registers are given for the first cycle.
    starts: BTreeMap<NetId, (Timing, Logic)>,
}

/// When a first value reaches its register, earliest first. The latest stands, wherever it is written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Timing {
    /// `reg q = 1;`
    Declaration,
    /// `initial q = 1;`
    Blocking,
    /// `initial q <= 1;`
    NonBlocking,
}

/// What stands before the names of a declaration.
#[derive(Clone, Copy)]
struct Declaration<'a> {
    is_input: Option<bool>,
    net_type: &'a str,
    is_signed: bool,
    range: Option<Range>,
}

pub(super) fn read(lexer: &mut Lexer<'_>, bit_uses: &mut usize) -> Parsed<Module> {
    let (at, allows_implicit_nets) = (lexer.next.at, lexer.allows_implicit_nets);
    lexer.expect("module")?;
    let scope = Scope::new(lexer.name()?.text, bit_uses, allows_implicit_nets);
    let mut reader = Reader { lexer, scope, module: Module { at, ..Module::default() }, starts: BTreeMap::new() };
    let header = reader.header()?;
    while !reader.lexer.eat("endmodule")? {
        reader.scope.draft.at = reader.lexer.next.at;
        reader.statement()?;
        error::check(&reader.scope.draft)?;
    }
    reader.finish(&header)
}

impl<'a> Reader<'a, '_> {
    /// One or more items with commas between, and then `closer`.
    fn list<T>(&mut self, closer: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.lexer.eat(",")? {
            items.push(item(self)?);
        }
        self.lexer.expect(closer).map(|()| items)
    }

    /// The names of the ports, which may be declared here or in the body.
    fn header(&mut self) -> Parsed<Vec<Token<'a>>> {
        let mut ports = Vec::new();
        if self.lexer.eat("(")? && !self.lexer.eat(")")? {
            let mut current = None;
            ports = self.list(")", |this| {
                this.scope.draft.at = this.lexer.next.at;
                if this.lexer.next.is("input") || this.lexer.next.is("output") {
                    current = Some(this.declaration()?);
                }
                match current {
                    Some(declaration) => this.declared_name(declaration),
                    None => this.lexer.name(),
                }
            })?;
        }
        self.lexer.expect(";").map(|()| ports)
    }

    fn statement(&mut self) -> Parsed<()> {
        let next = self.lexer.next;
        if DECLARATIONS.iter().any(|word| next.is(word)) {
            let declaration = self.declaration()?;
            self.list(";", |this| this.declared_name(declaration)).map(drop)
        } else if let Some(gate) = Gate::ALL.into_iter().find(|gate| next.is(gate.keyword())) {
            self.lexer.take()?;
            self.list(";", |this| this.primitive(gate)).map(drop)
        } else if self.lexer.eat("assign")? {
            self.list(";", Self::assignment).map(drop)
        } else if self.lexer.eat("always")? {
            self.flip_flops()
        } else if self.lexer.eat("initial")? {
            self.block(Self::initial_assignment)
        } else if next.kind == Kind::Name {
            self.lexer.take()?;
            self.list(";", |this| this.instance(next)).map(drop)
        } else if self.lexer.eat(";")? {
            Ok(())
        } else {
            Err(self.lexer.unexpected("a statement or `endmodule`"))
        }
    }

    fn declaration(&mut self) -> Parsed<Declaration<'a>> {
        let is_input = if self.lexer.eat("input")? { Some(true) } else { self.lexer.eat("output")?.then_some(false) };
        let has_type = DECLARATIONS[2..].iter().any(|word| self.lexer.next.is(word));
        let net_type = if has_type { self.lexer.take()?.text } else { "wire" };
        Ok(Declaration { is_input, net_type, is_signed: self.lexer.eat("signed")?, range: Range::read(self.lexer)? })
    }

    fn declared_name(&mut self, declaration: Declaration<'a>) -> Parsed<Token<'a>> {
        let name = self.lexer.name()?;
        let signal = self.scope.declare(name, declaration.range)?;
        if signal.is_input.is_some() && declaration.is_input.is_some() {
            return Err(Failure::syntax(name.at, format!("the port `{}` is declared twice", name.text)));
        }
        signal.is_signed |= declaration.is_signed;
        signal.is_input = signal.is_input.or(declaration.is_input);
        let nets = signal.nets.clone();
        self.scope.charge(nets.len())?;
        let source = match declaration.net_type {
            _ if declaration.is_input == Some(true) => Some(Source::Input),
            "supply0" | "supply1" => Some(Source::Constant(declaration.net_type == "supply1")),
            _ => None,
        };
        if let Some(source) = source {
            nets.iter().for_each(|&net| self.scope.draft.drive(net, source));
        } else if self.lexer.next.is("[") {
            return Err(Failure::unsupported(name.at, format!("the array `{}`", name.text)));
        } else if self.lexer.eat("=")? {
            if declaration.net_type == "reg" { self.start(&nets, Timing::Declaration)? } else { self.value_of(&nets)? }
        }
        Ok(name)
    }

    fn assignment(&mut self) -> Parsed<()> {
        let targets = self.scope.target(self.lexer)?;
        self.lexer.expect("=")?;
        self.value_of(&targets)
    }

    fn initial_assignment(&mut self) -> Parsed<()> {
        let targets = self.scope.target(self.lexer)?;
        if self.lexer.eat("<=")? {
            return self.start(&targets, Timing::NonBlocking);
        }
        self.lexer.expect("=")?;
        self.start(&targets, Timing::Blocking)
    }

    /// Reads an expression, and drives the targets with it.
    fn value_of(&mut self, targets: &[NetId]) -> Parsed<()> {
        let value = self.scope.expression(self.lexer)?;
        self.scope.assign(targets, &value)
    }

    /// Reads a number, and makes it the first value of these registers.
    fn start(&mut self, registers: &[NetId], timing: Timing) -> Parsed<()> {
        let Number { mut bits, is_signed } = Number::read(self.lexer, &mut self.scope.draft.interface.warnings)?;
        let extension = bits.last().copied().filter(|_| is_signed).unwrap_or(Logic::Zero);
        bits.resize(registers.len(), extension);
        for (&register, bit) in registers.iter().zip(bits) {
            if self.starts.get(&register).is_none_or(|&(earlier, _)| earlier <= timing) {
                self.starts.insert(register, (timing, bit));
            }
        }
        Ok(())
    }

    /// An expression of one bit. A number may be wider, and gives its lowest.
    fn terminal(&mut self) -> Parsed<NetId> {
        let first = self.lexer.next;
        let expression = self.scope.expression(self.lexer)?;
        match self.scope.nets(&expression)?[..] {
            [net, ref more @ ..] if more.is_empty() || first.is_number() => Ok(net),
            ref nets => Err(Failure::syntax(first.at, format!("expected one bit here, not {}", nets.len()))),
        }
    }

    fn primitive(&mut self, gate: Gate) -> Parsed<()> {
        if self.lexer.next.kind == Kind::Name {
            self.lexer.take()?;
        }
        self.lexer.expect("(")?;
        let nets = self.list(")", Self::terminal)?;
        // `buf` and `not` may have several outputs; the others, several inputs.
        let (outputs, inputs) = nets.split_at(if gate.is_unary() { nets.len().max(2) - 1 } else { 1 });
        outputs.iter().for_each(|&output| self.scope.draft.drive_gate(output, gate, inputs));
        Ok(())
    }

    /// One statement, or several between `begin` and `end`.
    fn block(&mut self, statement: impl Fn(&mut Self) -> Parsed<()>) -> Parsed<()> {
        let is_block = self.lexer.eat("begin")?;
        while !(is_block && self.lexer.eat("end")?) {
            self.scope.draft.at = self.lexer.next.at;
            statement(self)?;
            self.lexer.expect(";")?;
            if !is_block {
                break;
            }
        }
        Ok(())
    }

    fn flip_flops(&mut self) -> Parsed<()> {
        let at = self.scope.draft.at;
        let other_form = || Failure::unsupported(at, "`always` in any form but `always @(posedge clock) q <= d;`");
        if !(self.lexer.eat("@")? && self.lexer.eat("(")? && self.lexer.eat("posedge")?) {
            return Err(other_form());
        }
        let clock = self.terminal()?;
        self.module.clocks.push((at, clock));
        if !self.lexer.eat(")")? {
            return Err(other_form());
        }
        self.block(|this| {
            let registers = this.scope.target(this.lexer)?;
            if this.lexer.next.is("=") {
                return Err(Failure::unsupported(this.lexer.next.at, "a blocking assignment (`=` in place of `<=`)"));
            }
            this.lexer.expect("<=")?;
            let value = this.scope.expression(this.lexer)?;
            for (&register, next) in registers.iter().zip(this.scope.resized(&value, registers.len())?) {
                this.scope.draft.drive(register, Source::Latch { next, start: Logic::X.into() });
            }
            Ok(())
        })
    }

    fn instance(&mut self, module: Token<'a>) -> Parsed<()> {
        let label = self.lexer.name()?.text.into();
        self.lexer.expect("(")?;
        let connections = if self.lexer.eat(")")? { Vec::new() } else { self.list(")", Self::connection)? };
        if connections.iter().any(|connection| connection.port.is_some() != connections[0].port.is_some()) {
            return Err(Failure::syntax(module.at, "connect ports by name or by position, not both"));
        }
        self.module.instances.push(Instance { at: module.at, module: module.text.into(), label, connections });
        Ok(())
    }

    fn connection(&mut self) -> Parsed<Connection> {
        let mut connection = Connection { port: None, nets: Vec::new(), padding: None };
        if self.lexer.eat(".")? {
            connection.port = Some(self.lexer.name()?.text.into());
            self.lexer.expect("(")?;
        }
        if !self.lexer.next.is(")") && !self.lexer.next.is(",") {
            let (is_number, is_unsized) = (self.lexer.next.is_number(), self.lexer.is_at_unsized_number());
            let value = self.scope.expression(self.lexer)?;
            connection.nets = self.scope.nets(&value)?;
            let width = connection.nets.len();
            // Such a number takes the width of its port. Any other mismatch is more likely a mistake.
            if is_number && width == UNSIZED_WIDTH || is_unsized && width > UNSIZED_WIDTH {
                let sign = value.is_signed().then_some(connection.nets[width - 1]);
                connection.padding = Some(sign.unwrap_or_else(|| self.scope.draft.constant(false)));
            }
        }
        if connection.port.is_some() {
            self.lexer.expect(")")?;
        }
        Ok(connection)
    }

    fn finish(mut self, header: &[Token<'a>]) -> Parsed<Module> {
        let renamed = self.scope.separate_escaped_names();
        let Self { scope: Scope { mut draft, mut signals, .. }, mut module, starts, .. } = self;
        set_first_values(&mut draft, starts)?;
        for name in header {
            let undeclared =
                || Failure::syntax(name.at, format!("the port `{}` needs one `input` or `output`", name.text));
            let signal = signals.remove(name.text).ok_or_else(undeclared)?;
            let is_input = signal.is_input.ok_or_else(undeclared)?;
            let ports = if is_input { &mut draft.interface.inputs } else { &mut draft.interface.outputs };
            let own_name = renamed.get(name.text).map_or(name.text, String::as_str);
            let bits = signal.bit_names(own_name).into_iter().zip(&signal.nets);
            ports.extend(bits.map(|(name, &net)| Port { name: name.into(), net }));
            module.ports.push(ModulePort { name: name.text.into(), is_input, nets: signal.nets });
        }
        let unlisted = signals.iter().filter(|(_, signal)| signal.is_input.is_some());
        if let Some((net, name)) = unlisted.map(|(name, signal)| (signal.nets[0], name)).min() {
            return Err(Failure::syntax(
                draft.origins[net.index()],
                format!("the port `{name}` is not in the module's header"),
            ));
        }
        Ok(Module { draft, ..module })
    }
}

fn set_first_values(draft: &mut Draft, starts: BTreeMap<NetId, (Timing, Logic)>) -> Parsed<()> {
    for (net, (_, value)) in starts {
        match &mut draft.graph.sources[net.index()] {
            Source::Latch { start, .. } => *start = value.into(),
            // A register that is never clocked keeps its first value.
            source @ Source::Open => {
                *source = Source::Constant(value == Logic::One);
                draft.interface.warnings.extend((value == Logic::X).then_some(Warning::UnknownConstant));
            }
            _ => {
                let message = format!("`{}` has an initial value, but is no flip-flop", draft.label(net));
                return Err(Failure::syntax(draft.origins[net.index()], message));
            }
        }
    }
    Ok(())
}
