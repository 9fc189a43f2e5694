//! Numbers for the literals that clauses use. They are made on demand, so a huge domain costs nothing.
//!
//! An atom is `x ≥ v` or `x = v`. It has no truth value of its own: that is read from the domain, so the two cannot
//! disagree.

use crate::model::memory::growing_bytes;
use crate::model::store::domains::Domains;
use crate::model::store::trail::{Change, ChangeKind};
use crate::model::variable::{Literal, Relation};
use itertools::Itertools;
use std::ops::Not;

/// An interned literal. It and its negation differ in the lowest bit, and share an atom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Code(pub u32);

impl Code {
    pub fn of_atom(atom: usize) -> Self {
        Self(2 * atom as u32)
    }

    pub fn atom(self) -> usize {
        self.0 as usize / 2
    }
}

impl Not for Code {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Default)]
pub(crate) struct Atoms {
    /// By code.
    literals: Vec<Literal>,
    /// By variable, as far as the last that has an atom.
    indexes: Vec<Index>,
    /// Likewise.
    in_use: Vec<InUse>,
}

/// The values, modulo 64, of a variable's atoms that some clause may hold. Most changes need read nothing more.
#[derive(Clone, Copy, Default)]
struct InUse {
    bounds: u64,
    values: u64,
}

/// The values from `low` to `high`, modulo 64.
#[inline]
fn residues(low: i64, high: i64) -> u64 {
    (u64::MAX >> (63 - high.abs_diff(low).min(63))).rotate_left(low as u32)
}

/// A variable's literals `≥ value` and `= value`, each sorted by value.
#[derive(Default)]
struct Index {
    bounds: Vec<(i64, Code)>,
    values: Vec<(i64, Code)>,
}

impl Atoms {
    #[inline]
    pub fn literal(&self, code: Code) -> Literal {
        self.literals[code.0 as usize]
    }

    /// A list of an index starts with room for four entries, and doubles.
    pub fn bytes(&self) -> usize {
        growing_bytes(&self.literals)
            + growing_bytes(&self.indexes)
            + growing_bytes(&self.in_use)
            + self.literals.len() * 2 * size_of::<(i64, Code)>()
    }

    pub fn code_count(&self) -> usize {
        self.literals.len()
    }

    pub fn intern(&mut self, literal: Literal) -> Code {
        let var = literal.var.index();
        if self.indexes.len() <= var {
            self.indexes.resize_with(var + 1, Index::default);
            self.in_use.resize(var + 1, InUse::default());
        }
        let (list, positive) = match literal.relation {
            Relation::AtLeast => (&mut self.indexes[var].bounds, literal),
            Relation::LessThan => (&mut self.indexes[var].bounds, !literal),
            Relation::Equal => (&mut self.indexes[var].values, literal),
            Relation::NotEqual => (&mut self.indexes[var].values, !literal),
        };
        let place = list.binary_search_by_key(&literal.value, |&(value, _)| value).unwrap_or_else(|place| {
            list.insert(place, (literal.value, Code(self.literals.len() as u32)));
            self.literals.extend([positive, !positive]);
            place
        });
        if positive == literal { list[place].1 } else { !list[place].1 }
    }

    /// A clause holds `code`.
    #[inline]
    pub fn note_use(&mut self, code: Code) {
        let Literal { var, relation, value } = self.literal(code);
        let InUse { bounds, values } = &mut self.in_use[var.index()];
        *if matches!(relation, Relation::AtLeast | Relation::LessThan) { bounds } else { values } |=
            residues(value, value);
    }

    pub fn clear_uses(&mut self) {
        self.in_use.fill(InUse::default());
    }

    /// Forgets all but the first `count` codes.
    pub fn truncate(&mut self, count: usize) {
        for var in self.literals.drain(count..).map(|literal| literal.var).sorted_unstable().dedup() {
            let Index { bounds, values } = &mut self.indexes[var.index()];
            [bounds, values].into_iter().for_each(|list| list.retain(|&(_, code)| (code.0 as usize) < count));
        }
    }

    /// Calls `each` with every literal in use that `change` made false, and perhaps with others that it did.
    #[inline]
    pub fn falsified<E>(&self, change: Change, mut each: impl FnMut(Code) -> Result<(), E>) -> Result<(), E> {
        let Change { var, kind, fixes, old, new } = change;
        let Some(in_use) = self.in_use.get(var.index()) else { return Ok(()) };
        let (low, high) = (old.min(new), old.max(new));
        if kind != ChangeKind::Hole && in_use.bounds & residues(low + 1, high) != 0 {
            for &(_, code) in between(&self.indexes[var.index()].bounds, low + 1, high) {
                each(if kind == ChangeKind::Min { !code } else { code })?;
            }
        }
        if in_use.values & residues(low, high) == 0 {
            return Ok(());
        }
        for &(value, code) in between(&self.indexes[var.index()].values, low, high) {
            if value != new || kind == ChangeKind::Hole {
                each(code)?;
            } else if fixes {
                each(!code)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn is_true(&self, code: Code, domains: &Domains) -> bool {
        domains.is_true(self.literal(code))
    }

    #[inline(always)]
    pub fn is_false(&self, code: Code, domains: &Domains) -> bool {
        domains.is_false(self.literal(code))
    }
}

#[inline]
fn between(list: &[(i64, Code)], low: i64, high: i64) -> impl Iterator<Item = &(i64, Code)> {
    list[list.partition_point(|&(value, _)| value < low)..].iter().take_while(move |&&(value, _)| value <= high)
}
