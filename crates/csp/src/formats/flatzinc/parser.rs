//! Reads FlatZinc's items, replacing each name by what it stands for.

use crate::formats::flatzinc::document::{Call, Document, Output, Value};
use crate::formats::flatzinc::error::{Cause, ParseError};
use crate::formats::flatzinc::lexer::{Lexer, Token};
use crate::model::domain::Domain;
use crate::model::memory::{ALLOCATION_BYTES, growing_bytes};
use rustc_hash::FxHashMap;
use search_support::meter::Meter;
use std::ops::RangeInclusive;
use std::rc::Rc;

const MAX_DEPTH: usize = 64;
/// Most constraints get their own copy of a named array, so a short text could otherwise fill memory.
const REPEATED_VALUES: usize = 1 << 24;
/// A name's entry, in a table that doubles, and a variable's domain.
const BYTES_PER_DECLARATION: usize = 192;

pub(super) fn parse<'t>(text: &'t str, meter: &Meter) -> Result<Document<'t>, ParseError> {
    let mut parser = Parser {
        lexer: Lexer::new(text)?,
        names: FxHashMap::default(),
        document: Document::default(),
        room: text.len() + REPEATED_VALUES,
        meter: meter.fork(),
    };
    while !parser.lexer.accept(Token::Word("solve"))? {
        if parser.lexer.accept(Token::Word("constraint"))? {
            parser.constraint()?;
        } else if parser.lexer.accept(Token::Word("predicate"))? {
            parser.predicate()?;
        } else {
            parser.declaration()?;
        }
        parser.lexer.expect(Token::Symbol(';'), "`;`")?;
    }
    parser.solve()?;
    parser.lexer.expect(Token::Symbol(';'), "`;`")?;
    parser.lexer.expect(Token::End, "nothing after the solve item")?;
    Ok(parser.document)
}

struct Parser<'t> {
    lexer: Lexer<'t>,
    names: FxHashMap<&'t str, Value<'t>>,
    document: Document<'t>,
    /// How many more values the constraints may take.
    room: usize,
    meter: Meter,
}

/// The type of a declaration, or of its elements.
enum Type {
    Bool,
    Int(Option<Domain>),
    Set,
    Float,
}

/// Where a value stands: only annotations may use names that are not declared.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Model,
    Annotation,
}

/// An index set of an output array, unless it has gaps or is no set.
fn index_range(set: &Value<'_>) -> Option<RangeInclusive<i64>> {
    if let Value::Range(min, max) = *set {
        return Some(min..=max);
    }
    let members = set.set().filter(|members| !members.has_gaps())?;
    let (min, max) = members.bounds().unwrap_or((1, 0));
    Some(min..=max)
}

impl<'t> Parser<'t> {
    /// Charges a step, and counts `kept` bytes. `passing` more are needed for a moment.
    fn charge(&mut self, kept: usize, passing: usize) -> Result<(), ParseError> {
        self.document.held += kept;
        let charged = self.meter.spend(1).and_then(|()| self.meter.check_memory(self.document.bytes() + passing));
        charged.map_err(|reason| self.lexer.error_at(0, reason.into()))
    }

    /// Skips the declaration of a predicate, and no more, so that a missing `;` cannot hide the item after it.
    fn predicate(&mut self) -> Result<(), ParseError> {
        self.lexer.word()?;
        self.lexer.expect(Token::Symbol('('), "`(`")?;
        while !matches!(self.lexer.token, Token::Symbol('(' | ')' | ';') | Token::End) {
            self.charge(0, 0)?;
            self.lexer.advance()?;
        }
        self.lexer.expect(Token::Symbol(')'), "`)`")
    }

    fn constraint(&mut self) -> Result<(), ParseError> {
        let offset = self.lexer.offset;
        let name = self.lexer.word()?;
        self.lexer.expect(Token::Symbol('('), "`(`")?;
        let arguments = self.list(')', Place::Model, 0)?;
        let is_constant =
            |argument: &Value<'_>| argument.array_id().is_some_and(|id| self.document.constant_arrays.contains(&id));
        let length = |argument: &Value<'_>| match argument {
            // Element constraints share their constants.
            _ if name.ends_with("_element") && is_constant(argument) => 1,
            Value::Array(items) => items.len(),
            Value::Set(set) => set.ranges().count(),
            _ => 1,
        };
        let values: usize = arguments.iter().map(length).sum();
        self.room = self.room.checked_sub(values).ok_or_else(|| self.lexer.error_at(offset, Cause::TooLarge))?;
        let wants_domain =
            self.annotations()?.iter().any(|a| matches!(a, Value::Atom("domain" | "domain_propagation")));
        self.document.constraints.push(Call { name, arguments, offset, wants_domain });
        Ok(())
    }

    fn solve(&mut self) -> Result<(), ParseError> {
        self.document.search = self.annotations()?;
        let offset = self.lexer.offset;
        if let Token::Word(name @ ("minimize" | "maximize")) = self.lexer.token {
            self.lexer.advance()?;
            let arguments = vec![self.value(Place::Model, 0)?];
            self.document.objective = Some(Call { name, arguments, offset, wants_domain: false });
            return Ok(());
        }
        self.lexer.expect(Token::Word("satisfy"), "`satisfy`, `minimize` or `maximize`")
    }

    fn declaration(&mut self) -> Result<(), ParseError> {
        let start = self.lexer.offset;
        let length = if self.lexer.accept(Token::Word("array"))? { Some(self.array_length()?) } else { None };
        let is_var = self.lexer.accept(Token::Word("var"))?;
        let kind = self.kind()?;
        self.lexer.expect(Token::Symbol(':'), "`:`")?;
        let offset = self.lexer.offset;
        let name = self.lexer.word()?;
        let annotations = self.annotations()?;
        let given = if self.lexer.accept(Token::Symbol('='))? { Some(self.value(Place::Model, 0)?) } else { None };
        self.charge(BYTES_PER_DECLARATION, 0)?;
        let domain = match &kind {
            // MiniZinc leaves an empty array in place, whatever it would hold.
            _ if length.is_some_and(|length| length <= 0) => None,
            Type::Float if is_var => return Err(self.lexer.error_at(start, Cause::FloatVariable)),
            Type::Set if is_var => return Err(self.lexer.error_at(start, Cause::SetVariable)),
            Type::Bool if is_var => Some((0..=1).into()),
            Type::Int(domain) => domain.clone(),
            _ => None,
        };
        let value = match (given, length) {
            (None, None) if is_var => {
                self.document.variables.push((i64::MIN..=i64::MAX).into());
                Some(Value::Var(self.document.variables.len() - 1))
            }
            (Some(Value::Array(items)), length) => {
                (length.map(|length| length.max(0)) == Some(items.len() as i64)).then_some(Value::Array(items))
            }
            (given, None) => given,
            _ => None,
        };
        let value = value.filter(|value| self.admit(value, &kind, is_var, domain.as_ref()));
        let value =
            value.filter(|value| self.note_output(name, matches!(kind, Type::Bool), value, &annotations).is_some());
        let value = value.ok_or_else(|| self.lexer.error_at(offset, Cause::WrongShape(name.into())))?;
        if matches!(&value, Value::Array(items) if items.iter().all(|item| matches!(item, Value::Int(_)))) {
            self.document.constant_arrays.extend(value.array_id());
        }
        match self.names.insert(name, value) {
            Some(_) => Err(self.lexer.error_at(offset, Cause::Redeclared(name.into()))),
            None => Ok(()),
        }
    }

    /// Whether a declaration of this type may have `value`. If so, the variables in it are confined to `domain`.
    fn admit(&mut self, value: &Value<'_>, kind: &Type, is_var: bool, domain: Option<&Domain>) -> bool {
        let items = if let Value::Array(items) = value { items } else { std::slice::from_ref(value) };
        let fits = |item: &Value<'_>| match (item, kind) {
            // A constant outside a variable's domain is a model without solutions; anywhere else it is a mistake.
            (Value::Int(_), Type::Int(_)) if is_var => true,
            (Value::Int(value), Type::Int(_) | Type::Bool) => domain.is_none_or(|domain| domain.contains(*value)),
            (Value::Var(_), Type::Int(_) | Type::Bool) => true,
            (Value::Range(..) | Value::Set(_) | Value::Other, Type::Set) => true,
            (Value::Int(_) | Value::Other, Type::Float) => true,
            // No array holds another, so names cannot build values that nest more deeply than brackets may.
            _ => false,
        };
        let is_admitted = items.iter().all(fits);
        if let Some(domain) = domain.filter(|_| is_admitted) {
            items.iter().for_each(|item| self.confine(item, domain));
        }
        is_admitted
    }

    fn confine(&mut self, value: &Value<'_>, domain: &Domain) {
        let variables = &mut self.document.variables;
        match *value {
            Value::Var(var) => variables[var] = variables[var].intersection(domain),
            Value::Int(value) if !domain.contains(value) => variables.push(Domain::default()),
            _ => {}
        }
    }

    /// `None` if an output annotation does not fit the value.
    fn note_output(&mut self, name: &'t str, is_bool: bool, value: &Value<'t>, notes: &[Value<'t>]) -> Option<()> {
        for annotation in notes {
            let (dimensions, values): (Vec<_>, Rc<[_]>) = match (annotation, value) {
                (Value::Atom("output_var"), _) => (Vec::new(), [value.clone()].into()),
                (Value::Call(call), Value::Array(values)) if call.name == "output_array" => {
                    let [Value::Array(sets)] = &call.arguments[..] else { return None };
                    (sets.iter().map(index_range).collect::<Option<_>>()?, values.clone())
                }
                (Value::Call(call), _) if call.name == "output_array" => return None,
                (Value::Atom("output_array"), _) => return None,
                _ => continue,
            };
            let size = dimensions.iter().map(|range| Domain::from(range.clone()).size()).fold(1, u64::saturating_mul);
            if size != values.len() as u64 || !values.iter().all(|v| matches!(v, Value::Int(_) | Value::Var(_))) {
                return None;
            }
            self.document.outputs.push(Output { name, is_bool, dimensions, values });
        }
        Some(())
    }

    fn array_length(&mut self) -> Result<i64, ParseError> {
        self.lexer.expect(Token::Symbol('['), "`[`")?;
        self.lexer.expect(Token::Int(1), "an index set that starts at 1")?;
        self.lexer.expect(Token::Range, "`..`")?;
        let length = self.lexer.int()?;
        self.lexer.expect(Token::Symbol(']'), "`]`")?;
        self.lexer.expect(Token::Word("of"), "`of`")?;
        Ok(length)
    }

    fn kind(&mut self) -> Result<Type, ParseError> {
        let is_set = self.lexer.accept(Token::Word("set"))?;
        if is_set {
            self.lexer.expect(Token::Word("of"), "`of`")?;
        }
        let kind = match self.lexer.token {
            Token::Word("bool") => self.lexer.advance().map(|()| Type::Bool)?,
            Token::Word("int") => self.lexer.advance().map(|()| Type::Int(None))?,
            Token::Word("float") => self.lexer.advance().map(|()| Type::Float)?,
            Token::Int(_) | Token::Float | Token::Symbol('{') => match self.value(Place::Model, 0)? {
                Value::Other => Type::Float,
                other => Type::Int(Some(other.set().ok_or_else(|| self.lexer.unexpected("`..`"))?)),
            },
            _ => return Err(self.lexer.unexpected("a declaration, a constraint or a solve item")),
        };
        Ok(if is_set { Type::Set } else { kind })
    }

    fn annotations(&mut self) -> Result<Vec<Value<'t>>, ParseError> {
        let mut annotations = Vec::new();
        while self.lexer.accept(Token::Annotation)? {
            annotations.push(self.value(Place::Annotation, 0)?);
        }
        Ok(annotations)
    }

    fn list(&mut self, close: char, place: Place, depth: usize) -> Result<Vec<Value<'t>>, ParseError> {
        if depth > MAX_DEPTH {
            return Err(self.lexer.error_at(self.lexer.offset, Cause::TooDeep(MAX_DEPTH)));
        }
        let mut values = Vec::new();
        while !self.lexer.accept(Token::Symbol(close))? {
            values.push(self.value(place, depth + 1)?);
            self.charge(0, growing_bytes(&values))?;
            if self.lexer.token != Token::Symbol(close) {
                self.lexer.expect(Token::Symbol(','), "`,` or a closing bracket")?;
            }
        }
        self.charge(values.capacity() * size_of::<Value<'_>>() + ALLOCATION_BYTES, 0)?;
        Ok(values)
    }

    fn value(&mut self, place: Place, depth: usize) -> Result<Value<'t>, ParseError> {
        let (token, offset, float) = (self.lexer.token, self.lexer.offset, self.lexer.float());
        if !matches!(token, Token::Word(_) | Token::Int(_) | Token::Float | Token::Text | Token::Symbol('[' | '{')) {
            return Err(self.lexer.unexpected("a value"));
        }
        self.lexer.advance()?;
        Ok(match token {
            Token::Int(min) if self.lexer.accept(Token::Range)? => Value::Range(min, self.lexer.int()?),
            Token::Int(value) => Value::Int(value),
            Token::Float if self.lexer.accept(Token::Range)? => {
                self.lexer.expect(Token::Float, "a float").map(|()| Value::Other)?
            }
            Token::Float if place == Place::Annotation => float.map_or(Value::Other, Value::Float),
            Token::Symbol('[') => Value::Array(self.list(']', place, depth)?.into()),
            Token::Symbol('{') => {
                let members = self.list('}', place, depth)?.into_iter();
                let members = members.map(|member| if let Value::Int(value) = member { Some(value) } else { None });
                members.collect::<Option<Domain>>().map_or(Value::Other, |set| Value::Set(set.into()))
            }
            Token::Word("true") => Value::Int(1),
            Token::Word("false") => Value::Int(0),
            Token::Word(name) if place == Place::Annotation && self.lexer.accept(Token::Symbol('('))? => {
                let arguments = self.list(')', place, depth)?;
                Value::Call(Call { name, arguments, offset, wants_domain: false }.into())
            }
            Token::Word(name) => self.named(name, offset, place)?,
            _ => Value::Other,
        })
    }

    fn named(&mut self, name: &'t str, offset: usize, place: Place) -> Result<Value<'t>, ParseError> {
        let value = match self.names.get(name) {
            Some(value) => value.clone(),
            None if place == Place::Annotation => return Ok(Value::Atom(name)),
            None => return Err(self.lexer.error_at(offset, Cause::Undeclared(name.into()))),
        };
        let Value::Array(items) = &value else { return Ok(value) };
        if !self.lexer.accept(Token::Symbol('['))? {
            return Ok(value);
        }
        let index = self.lexer.int()?;
        self.lexer.expect(Token::Symbol(']'), "`]`")?;
        let item = usize::try_from(index).ok().and_then(|index| items.get(index.checked_sub(1)?));
        item.cloned().ok_or_else(|| self.lexer.error_at(offset, Cause::NoElement { name: name.into(), index }))
    }
}
