//! Names with their subscripts: `a[3]`, `a[7:4]`, `a[i]`, `a[i +: 4]` and `memory[address][0]`.
//!
//! A variable index is a decoder. Each value that it can have gives a place, which is read or written on the condition
//! that the index has that value. Outside the range, reading gives 0 and writing does nothing.

use crate::formats::advice;
use crate::formats::error::{Failure, Parsed};
use crate::formats::gates::{constant_bit, constant_number};
use crate::formats::verilog::expression::Value;
use crate::formats::verilog::lexer::{Lexer, Token};
use crate::formats::verilog::range::Range;
use crate::formats::verilog::scope::{Scope, Signal};
use crate::model::fault::Warning;
use crate::model::gate::Gate;
use crate::model::graph::NetId;

/// The bits that a name with its subscripts stands for, least significant first.
pub(super) enum Reference {
    Fixed(Vec<NetId>),
    /// At most one place's condition holds.
    Indexed {
        width: usize,
        places: Vec<Place>,
    },
}

impl Reference {
    pub(super) fn width(&self) -> usize {
        match self {
            Self::Fixed(nets) => nets.len(),
            Self::Indexed { width, .. } => *width,
        }
    }
}

pub(super) struct Place {
    pub condition: NetId,
    /// `None` is outside the range.
    pub bits: Vec<Option<NetId>>,
}

pub(super) struct Selection {
    pub reference: Reference,
    pub is_signed: bool,
    pub is_constant: bool,
}

enum Subscript {
    /// Plain numbers. If they are out of range that is a mistake, whatever the parameters are.
    Literal(Range),
    Part(Range),
    /// `[base]`, `[base +: width]` or `[base -: width]`.
    Indexed {
        base: Value,
        width: usize,
        is_downward: bool,
    },
}

impl Subscript {
    fn width(&self) -> usize {
        match self {
            Self::Literal(part) | Self::Part(part) => part.width(),
            Self::Indexed { width, .. } => *width,
        }
    }
}

/// Where a subscript starts, as an offset in its range, on a condition.
#[derive(Clone, Copy)]
struct Window {
    condition: NetId,
    offset: i64,
}

fn not_declared_so(name: Token<'_>) -> Failure {
    Failure::syntax(name.at, format!("`{}` is not declared with these bits in this order", name.text))
}

impl<'a> Scope<'a, '_> {
    /// Reads the subscripts that follow a name.
    pub(super) fn select(&mut self, name: Token<'a>, lexer: &mut Lexer<'a>) -> Parsed<Selection> {
        let first = self.subscript(lexer)?;
        let second = if first.is_some() { self.subscript(lexer)? } else { None };
        let signal = self.look_up(name)?;
        let (word, part) = match (signal.words, first, second) {
            (None, part, None) => (None, part),
            (Some(_), Some(word), part) if word.width() == 1 => (Some(word), part),
            (None, ..) => return Err(Failure::syntax(name.at, format!("`{}` is no array", name.text))),
            (Some(_), ..) => {
                let construct = format!("using more than one word of the array `{}`", name.text);
                return Err(Failure::unsupported(name.at, construct).advise(advice::SYNTHESISE));
            }
        };
        // A part of a signed vector is unsigned.
        let is_signed = signal.shape.is_signed && part.is_none();
        let reference = match (word, part) {
            (None, None) => Reference::Fixed(signal.nets.to_vec()),
            (None, Some(Subscript::Literal(part))) => {
                let positions = signal.shape.range.and_then(|range| range.positions(part));
                Reference::Fixed(signal.nets[positions.ok_or_else(|| not_declared_so(name))?].to_vec())
            }
            (word, part) => self.indexed(name, &signal, word, part)?,
        };
        self.charge(reference.width())?;
        Ok(Selection { reference, is_signed, is_constant: signal.is_constant })
    }

    /// The value of a reference, at this point of any procedural block.
    pub(super) fn read(&mut self, reference: Reference) -> Vec<NetId> {
        match reference {
            Reference::Fixed(nets) if !self.writes.is_running => nets,
            Reference::Fixed(nets) => nets.into_iter().map(|net| self.writes.read(&mut self.draft, net)).collect(),
            Reference::Indexed { width, places } => (0..width).map(|bit| self.read_indexed(&places, bit)).collect(),
        }
    }

    fn read_indexed(&mut self, places: &[Place], bit: usize) -> NetId {
        let mut terms = Vec::new();
        for place in places {
            if let Some(net) = place.bits[bit] {
                let value = if self.writes.is_running { self.writes.read(&mut self.draft, net) } else { net };
                terms.push(self.gates().and(place.condition, value));
            }
        }
        self.gates().gate(Gate::Or, &terms)
    }

    /// Reads the `[left:right]` of a declaration, if a bracket is next.
    pub(super) fn range(&mut self, lexer: &mut Lexer<'a>) -> Parsed<Option<Range>> {
        self.bounds(lexer, |only| (only, only))
    }

    /// The same for the words of an array or for instances, where `[size]` is `[0:size - 1]`.
    pub(super) fn dimension(&mut self, lexer: &mut Lexer<'a>) -> Parsed<Option<Range>> {
        self.bounds(lexer, |size| (0, size.max(1) - 1))
    }

    fn bounds(&mut self, lexer: &mut Lexer<'a>, of_one: fn(i64) -> (i64, i64)) -> Parsed<Option<Range>> {
        let at = lexer.next.at;
        if !lexer.eat("[")? {
            return Ok(None);
        }
        let first = self.bound(lexer)?;
        let (left, right) = if lexer.eat(":")? { (first, self.bound(lexer)?) } else { of_one(first) };
        lexer.expect("]")?;
        Range::new(at, left, right).map(Some)
    }

    fn bound(&mut self, lexer: &mut Lexer<'a>) -> Parsed<i64> {
        if let Some(index) = lexer.literal_index()? {
            return Ok(index);
        }
        let first = lexer.next;
        let value = self.index_value(lexer)?;
        self.constant_index(&value).ok_or_else(|| not_a_bound(first))
    }

    fn index_value(&mut self, lexer: &mut Lexer<'a>) -> Parsed<Value> {
        self.descend(lexer.next.at)?;
        let expression = self.expression(lexer)?;
        self.ascend();
        self.value(&expression)
    }

    /// An index is an integer of 32 bits, so that `WIDTH - 1` is -1 for an unsigned width of 0.
    fn constant_index(&self, Value { nets, is_signed }: &Value) -> Option<i64> {
        let number = constant_number(&self.draft, nets, *is_signed || nets.len() == 32)?;
        i32::try_from(number).ok().map(i64::from)
    }

    fn subscript(&mut self, lexer: &mut Lexer<'a>) -> Parsed<Option<Subscript>> {
        let at = lexer.next.at;
        if !lexer.eat("[")? {
            return Ok(None);
        }
        let subscript = match lexer.literal_index()? {
            Some(left) if lexer.eat(":")? => match lexer.literal_index()? {
                Some(right) => Subscript::Literal(Range::new(at, left, right)?),
                None => Subscript::Part(Range::new(at, left, self.bound(lexer)?)?),
            },
            Some(index) => Subscript::Literal(Range { left: index, right: index }),
            None => self.computed_subscript(lexer)?,
        };
        lexer.expect("]").map(|()| Some(subscript))
    }

    fn computed_subscript(&mut self, lexer: &mut Lexer<'a>) -> Parsed<Subscript> {
        let first = lexer.next;
        let base = self.index_value(lexer)?;
        if lexer.eat(":")? {
            let left = self.constant_index(&base).ok_or_else(|| not_a_bound(first))?;
            return Range::new(first.at, left, self.bound(lexer)?).map(Subscript::Part);
        }
        let is_downward = lexer.eat("-:")?;
        let width = if is_downward || lexer.eat("+:")? { self.bound(lexer)? } else { 1 };
        let width = usize::try_from(width).ok().filter(|&width| width > 0);
        let width = width.ok_or_else(|| Failure::syntax(first.at, "a part must be at least one bit wide"))?;
        self.charge(width)?;
        Ok(Subscript::Indexed { base, width, is_downward })
    }

    /// The general case: a word of an array, or a part that must be worked out, or both.
    fn indexed(
        &mut self,
        name: Token<'a>,
        signal: &Signal,
        word: Option<Subscript>,
        part: Option<Subscript>,
    ) -> Parsed<Reference> {
        let word_width = signal.shape.width();
        let width = part.as_ref().map_or(word_width, Subscript::width);
        let (words, parts) = (self.windows(name, signal.words, word)?, self.windows(name, signal.shape.range, part)?);
        let within = |offset: i64, length: usize| usize::try_from(offset).ok().filter(|&offset| offset < length);
        let mut places = Vec::new();
        for (word, part) in itertools::iproduct!(&words, &parts) {
            self.spend(width)?;
            let first = within(word.offset, signal.nets.len() / word_width).map(|word| word * word_width);
            let net = |bit: i64| Some(signal.nets[first? + within(part.offset + bit, word_width)?]);
            let condition = self.gates().and(word.condition, part.condition);
            places.push(Place { condition, bits: (0..width as i64).map(net).collect() });
        }
        if places.len() == 1 && constant_bit(&self.draft, places[0].condition) == Some(true) {
            match places[0].bits.iter().copied().collect::<Option<Vec<_>>>() {
                Some(nets) => return Ok(Reference::Fixed(nets)),
                None => self.warn(Warning::OutOfRange(name.text.into())),
            }
        }
        Ok(Reference::Indexed { width, places })
    }

    /// Where in a range a subscript may start. With no subscript, that is its start.
    fn windows(&mut self, name: Token<'a>, range: Option<Range>, subscript: Option<Subscript>) -> Parsed<Vec<Window>> {
        let condition = self.draft.constant(true);
        let offset = match (range, subscript) {
            (_, None) => 0,
            (Some(range), Some(Subscript::Literal(part))) if range.positions(part).is_some() => {
                range.offset(part.right)
            }
            (Some(range), Some(Subscript::Part(part))) if range.offset(part.right) <= range.offset(part.left) => {
                range.offset(part.right)
            }
            (Some(range), Some(Subscript::Indexed { base, width, is_downward })) => {
                let reach = width as i64 - 1;
                return self.decode(range, &base, if is_downward { -reach } else { reach });
            }
            _ => return Err(not_declared_so(name)),
        };
        Ok(vec![Window { condition, offset }])
    }

    /// A window for each value of `base` that puts some of the indices from it to `base + reach` within the range.
    fn decode(&mut self, range: Range, base: &Value, reach: i64) -> Parsed<Vec<Window>> {
        let offset = |index: i64| range.offset(index).min(range.offset(index + reach));
        if let Some(index) = self.constant_index(base) {
            return Ok(vec![Window { condition: self.draft.constant(true), offset: offset(index) }]);
        }
        let lowest = range.left.min(range.right) - reach.max(0);
        let highest = range.left.max(range.right) - reach.min(0);
        self.spend(lowest.abs_diff(highest) as usize)?;
        let mut windows = Vec::new();
        for index in (lowest..=highest).filter(|&index| base.can_be(index)) {
            self.charge(base.nets.len())?;
            let literals = base.nets.iter().enumerate().map(|(bit, &net)| (net, (index >> bit.min(63)) & 1 == 1));
            windows.push(Window { condition: self.gates().cube(literals), offset: offset(index) });
        }
        Ok(windows)
    }
}

fn not_a_bound(first: Token<'_>) -> Failure {
    let message = format!("the bound that starts with `{}` must be a constant of 32 bits", first.text);
    Failure::syntax(first.at, message).advise("a part that moves is written `[base +: width]`")
}
