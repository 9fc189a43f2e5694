//! The wires and vectors that a module has declared.

use crate::formats::error::{self, Failure, Parsed, check_limit};
use crate::formats::limits::MAX_PINS;
use crate::formats::verilog::lexer::{Lexer, Token};
use crate::model::draft::Draft;
use crate::model::fault::Warning;
use crate::model::graph::NetId;
use crate::model::signals::split_index;
use rustc_hash::FxHashMap;

pub(super) const MAX_WIDTH: usize = 1 << 16;
/// A declared bit is a net with a name, and counts as this many mentions.
const DECLARED_BIT_WEIGHT: usize = 32;

/// `[left:right]`. The right index is the least significant bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    left: i64,
    right: i64,
}

impl Range {
    /// Reads `[left:right]` or `[index]`, if a bracket is next.
    pub(super) fn read(lexer: &mut Lexer<'_>) -> Parsed<Option<Self>> {
        let at = lexer.next.at;
        if !lexer.eat("[")? {
            return Ok(None);
        }
        let left = lexer.index()?;
        let right = if lexer.eat(":")? { lexer.index()? } else { left };
        lexer.expect("]")?;
        check_limit(at, left.abs_diff(right).min(1 << 30) as usize + 1, "bits in a vector", MAX_WIDTH)?;
        Ok(Some(Self { left, right }))
    }

    fn indices(self) -> impl Iterator<Item = i64> {
        (0..=(self.left - self.right).abs()).map(move |step| self.right + step * (self.left - self.right).signum())
    }

    /// How many places above the least significant bit this index is.
    fn position(self, index: i64) -> Option<usize> {
        (self.left.min(self.right)..=self.left.max(self.right))
            .contains(&index)
            .then(|| index.abs_diff(self.right) as usize)
    }
}

#[derive(Debug)]
pub(super) struct Signal {
    range: Option<Range>,
    /// Least significant first.
    pub nets: Vec<NetId>,
    pub is_signed: bool,
    /// `None` for an inner wire.
    pub is_input: Option<bool>,
}

impl Signal {
    pub(super) fn bit_names(&self, name: &str) -> Vec<String> {
        self.range.map_or_else(
            || vec![name.into()],
            |range| range.indices().map(|index| format!("{name}[{index}]")).collect(),
        )
    }
}

/// The bits that a name, or a part of one, stands for in an expression.
pub(super) struct Selection {
    /// Least significant first.
    pub nets: Vec<NetId>,
    pub is_signed: bool,
}

pub(super) struct Scope<'a, 'file> {
    pub draft: Draft,
    pub signals: FxHashMap<&'a str, Signal>,
    /// A short text can name a great many bits, so the whole file has one allowance.
    bit_uses: &'file mut usize,
    allows_implicit_nets: bool,
}

impl<'a, 'file> Scope<'a, 'file> {
    pub(super) fn new(name: &str, bit_uses: &'file mut usize, allows_implicit_nets: bool) -> Self {
        Self { draft: Draft::new(name), signals: FxHashMap::default(), bit_uses, allows_implicit_nets }
    }

    /// Accounts for a vector of this width, before it is made.
    pub(super) fn charge(&mut self, width: usize) -> Parsed<()> {
        check_limit(self.draft.at, width, "bits in a vector", MAX_WIDTH)?;
        *self.bit_uses += width;
        check_limit(self.draft.at, *self.bit_uses, "bit uses in vectors and expressions", MAX_PINS)?;
        error::check(&self.draft)
    }

    /// A name may be declared again with the same range, as in `output q; reg q;`.
    pub(super) fn declare(&mut self, name: Token<'a>, range: Option<Range>) -> Parsed<&mut Signal> {
        if !self.signals.contains_key(name.text) {
            let weight = DECLARED_BIT_WEIGHT + name.text.len().min(1 << 14) / 4;
            *self.bit_uses += range.map_or(0, |range| range.indices().count()) * weight;
            self.charge(0)?;
        }
        let signal = self.signals.entry(name.text).or_insert_with(|| {
            let mut signal = Signal { range, nets: Vec::new(), is_signed: false, is_input: None };
            signal.nets = signal.bit_names(name.text).iter().map(|bit| self.draft.fresh(bit)).collect();
            if range.is_some_and(|range| range.left < range.right) {
                self.draft.interface.big_endian.push(name.text.into());
            }
            signal
        });
        if signal.range != range {
            return Err(Failure::syntax(
                name.at,
                format!("`{}` was used or declared before with another range", name.text),
            ));
        }
        Ok(signal)
    }

    /// A wire with the escaped name `\a[0] ` is not bit 0 of the vector `a`. Where a module has both, the wire gets a
    /// suffix. Returns the new name of each such wire.
    pub(super) fn separate_escaped_names(&mut self) -> FxHashMap<&'a str, String> {
        let namesake = |name: &str| {
            let (bus, index) = split_index(name)?;
            let vector = self.signals.get(bus)?;
            Some(vector.nets[vector.range?.position(index)?])
        };
        let wires = self.signals.iter().filter(|(_, signal)| signal.range.is_none());
        let mut clashes: Vec<_> =
            wires.filter_map(|(&name, wire)| Some((wire.nets[0], name, namesake(name)?))).collect();
        clashes.sort_unstable();
        let mut renamed = FxHashMap::default();
        for (wire, name, bit) in clashes {
            let mut candidates = (1..).map(|suffix| format!("{name}_{suffix}"));
            let free = candidates.find(|candidate| !self.signals.contains_key(&**candidate)).unwrap_or_default();
            self.draft.rename(wire, free.as_str().into());
            self.draft.rename(bit, name.into());
            self.draft.interface.warnings.push(Warning::RepeatedName(name.into()));
            renamed.insert(name, free);
        }
        renamed
    }

    /// The bits of `name` or `name[part]`. An undeclared name is a wire of one bit.
    pub(super) fn select(&mut self, name: Token<'a>, part: Option<Range>) -> Parsed<Selection> {
        let signal = match self.signals.get(name.text) {
            Some(signal) => signal,
            None if self.allows_implicit_nets => self.declare(name, None)?,
            None => {
                let message = format!("`{}` is not declared, and the default net type is `none`", name.text);
                return Err(Failure::syntax(name.at, message));
            }
        };
        let nets = match part {
            None => &signal.nets[..],
            Some(part) => {
                let ends = signal.range.and_then(|range| range.position(part.right).zip(range.position(part.left)));
                let outside = || {
                    Failure::syntax(name.at, format!("`{}` is not declared with these bits in this order", name.text))
                };
                let (low, high) = ends.filter(|(low, high)| low <= high).ok_or_else(outside)?;
                &signal.nets[low..=high]
            }
        };
        // A part of a signed vector is unsigned.
        let selection = Selection { nets: nets.to_vec(), is_signed: signal.is_signed && part.is_none() };
        self.charge(selection.nets.len())?;
        Ok(selection)
    }
}
