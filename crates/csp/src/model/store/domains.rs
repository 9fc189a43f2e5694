//! The current domain of every variable.
//!
//! A domain is two bounds and a set of holes. Moving a bound leaves the holes alone, so it is undone by one write.
//! Both bounds are always members.

use crate::model::domain::Domain;
use crate::model::variable::{IntVar, Literal, Relation};
use std::collections::BTreeSet;

/// The widest domain whose holes are a bit set.
const DENSE_SPAN: u64 = 4096;
/// The first node of a set of holes, and the share of a later hole in the nodes after it.
const FIRST_HOLE_BYTES: usize = 104;
const HOLE_BYTES: usize = 24;

/// The values that each variable can still take at a node of the search. None is empty.
///
/// Its methods index by variable: like a slice, they panic on a variable that the model does not have.
///
/// A custom [`VariableOrder`](crate::VariableOrder) or [`ValueOrder`](crate::ValueOrder) is given them, and a
/// [`Store`](crate::Store) dereferences to them.
///
/// ```
/// use csp::{Budget, Domains, Model, ValueOrder};
///
/// let mut model = Model::new();
/// let x = model.int_var([1, 5, 9]);
/// let second = ValueOrder::custom(|domains: &Domains, var| domains.values(var).nth(1).unwrap_or(domains.min(var)));
/// assert_eq!(model.solver().with_value_order(second).solve_with(&Budget::default()).into_result()?[x], 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Domains {
    slots: Vec<Slot>,
    /// Bit sets of members, and one spare word so that any 64 bits can be read from two words.
    words: Vec<u64>,
    sparse: Vec<Sparse>,
    /// What the sparse domains' sets of holes take.
    hole_bytes: usize,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    min: i64,
    max: i64,
    /// The value of the bit set's first bit.
    base: i64,
    /// An index into `words` if `dense`, else into `sparse`.
    place: u32,
    dense: bool,
    /// False until the first hole, after which it stays true.
    holed: bool,
}

impl Slot {
    #[inline]
    fn bit(&self, value: i64) -> (usize, u32) {
        let offset = value.wrapping_sub(self.base) as usize;
        (self.place as usize + offset / 64, (offset % 64) as u32)
    }
}

#[derive(Clone, Debug)]
struct Sparse {
    initial: Domain,
    removed: BTreeSet<i64>,
    /// A set keeps its first node when it is emptied.
    has_node: bool,
}

impl Domains {
    pub(super) fn new() -> Self {
        Self { slots: Vec::new(), words: vec![0], sparse: Vec::new(), hole_bytes: 0 }
    }

    /// Adds a variable, unless its domain is empty.
    pub(super) fn push(&mut self, domain: &Domain) -> Option<IntVar> {
        let (min, max) = domain.bounds()?;
        let dense = max.abs_diff(min) < DENSE_SPAN;
        let place = if dense { self.words.len() - 1 } else { self.sparse.len() };
        let slot = Slot { min, max, base: min, place: place as u32, dense, holed: domain.has_gaps() };
        if dense {
            self.words.truncate(place);
            self.words.resize(slot.bit(max).0 + 2, if slot.holed { 0 } else { u64::MAX });
            for (word, bit) in domain.values().take_while(|_| slot.holed).map(|value| slot.bit(value)) {
                self.words[word] |= 1 << bit;
            }
        } else {
            self.sparse.push(Sparse { initial: domain.clone(), removed: BTreeSet::new(), has_node: false });
        }
        self.slots.push(slot);
        Some(IntVar::new(self.slots.len() - 1))
    }

    pub(crate) fn variable_count(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.slots.capacity() * size_of::<Slot>()
            + self.words.capacity() * size_of::<u64>()
            + self.sparse.capacity() * size_of::<Sparse>()
            + self.hole_bytes
    }

    /// The size of the larger tables that adding a variable over `domain` may call for.
    pub(super) fn bytes_to_grow(&self, domain: &Domain) -> usize {
        fn doubled<T>(table: &Vec<T>, added: usize) -> usize {
            if table.len() + added > table.capacity() { 2 * table.capacity() * size_of::<T>() } else { 0 }
        }
        let span = domain.bounds().map_or(0, |(min, max)| max.abs_diff(min));
        let members =
            if span < DENSE_SPAN { doubled(&self.words, span as usize / 64 + 1) } else { doubled(&self.sparse, 1) };
        doubled(&self.slots, 1) + members
    }

    /// The least value of `var`.
    #[inline]
    pub fn min(&self, var: IntVar) -> i64 {
        self.slots[var.index()].min
    }

    /// The greatest value of `var`.
    #[inline]
    pub fn max(&self, var: IntVar) -> i64 {
        self.slots[var.index()].max
    }

    /// The least and the greatest value of `var`.
    #[inline]
    pub fn bounds(&self, var: IntVar) -> (i64, i64) {
        let slot = &self.slots[var.index()];
        (slot.min, slot.max)
    }

    /// The value of `var`, if only one is left.
    #[inline]
    pub fn value(&self, var: IntVar) -> Option<i64> {
        let (min, max) = self.bounds(var);
        (min == max).then_some(min)
    }

    /// Whether only one value is left.
    #[inline]
    pub fn is_fixed(&self, var: IntVar) -> bool {
        self.value(var).is_some()
    }

    /// Whether `var` can still take `value`.
    #[inline(always)]
    pub fn contains(&self, var: IntVar, value: i64) -> bool {
        let slot = &self.slots[var.index()];
        value.wrapping_sub(slot.min) as u64 <= slot.max.wrapping_sub(slot.min) as u64 && !self.is_hole(var, value)
    }

    /// Whether `value`, which lies within the initial bounds, was ever removed from between the bounds.
    #[inline]
    pub(crate) fn is_hole(&self, var: IntVar, value: i64) -> bool {
        let slot = &self.slots[var.index()];
        if slot.dense {
            let (word, bit) = slot.bit(value);
            self.words[word] >> bit & 1 == 0
        } else {
            slot.holed && self.sparse[slot.place as usize].lacks(value)
        }
    }

    /// How far `value` lies above the initial least value, if the variable is narrow enough for a table of its values.
    #[inline]
    pub(super) fn dense_offset(&self, var: IntVar, value: i64) -> Option<usize> {
        let slot = &self.slots[var.index()];
        slot.dense.then_some(value.wrapping_sub(slot.base) as usize)
    }

    /// Whether the members of `var` are a bit set.
    #[inline]
    pub(crate) fn is_dense(&self, var: IntVar) -> bool {
        self.slots[var.index()].dense
    }

    /// False if `var` certainly has every value between its bounds.
    #[inline]
    pub(crate) fn may_have_holes(&self, var: IntVar) -> bool {
        self.slots[var.index()].holed
    }

    /// The number of values; `u64::MAX` for all of `i64`.
    #[inline]
    pub fn size(&self, var: IntVar) -> u64 {
        let slot = &self.slots[var.index()];
        let span = slot.max.abs_diff(slot.min);
        if !slot.holed {
            span.saturating_add(1)
        } else if !slot.dense {
            self.sparse[slot.place as usize].count(slot.min, slot.max)
        } else {
            let ones = |chunk: u64| u64::from(self.dense_window(slot, slot.min + 64 * chunk as i64).count_ones());
            if span < 64 { ones(0) } else { (0..span / 64 + 1).map(ones).sum() }
        }
    }

    /// The values of `var`, ascending.
    pub fn values(&self, var: IntVar) -> impl Iterator<Item = i64> + '_ {
        std::iter::successors(Some(self.min(var)), move |&value| self.next_after(var, value))
    }

    /// The least value of `var` that is greater than `value`.
    #[inline]
    pub fn next_after(&self, var: IntVar, value: i64) -> Option<i64> {
        let (min, max) = self.bounds(var);
        (value < max).then(|| self.first_from(var, (value + 1).max(min)))
    }

    /// The value that has `rank` values below it; `rank` is less than the size.
    pub(crate) fn nth(&self, var: IntVar, rank: u64) -> i64 {
        let slot = &self.slots[var.index()];
        if !slot.holed {
            return slot.min.wrapping_add_unsigned(rank);
        }
        if slot.dense {
            return self.values(var).nth(rank as usize).unwrap_or(slot.max);
        }
        let Sparse { initial, removed, .. } = &self.sparse[slot.place as usize];
        let initial = initial.intersection(&(slot.min..=slot.max).into());
        let mut value = initial.nth(rank).unwrap_or(slot.max);
        for &hole in removed.range(slot.min..=slot.max) {
            if hole <= value {
                value = initial.first_from(value.saturating_add(1)).unwrap_or(slot.max);
            }
        }
        value
    }

    /// The values among `from..from + 64` as bits: bit `i` is set if `var` can take `from + i`.
    #[inline]
    pub(crate) fn window(&self, var: IntVar, from: i64) -> u64 {
        let slot = &self.slots[var.index()];
        let start = from.max(slot.min);
        let skipped = start.abs_diff(from);
        if start > slot.max || skipped >= 64 {
            0
        } else if slot.dense {
            self.dense_window(slot, start) << skipped
        } else {
            self.sparse_window(var, start) << skipped
        }
    }

    #[inline]
    fn dense_window(&self, slot: &Slot, start: i64) -> u64 {
        let (word, bit) = slot.bit(start);
        let pair = &self.words[word..word + 2];
        let bits = ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> bit) as u64;
        bits & u64::MAX >> (63 - (slot.max - start).min(63))
    }

    fn sparse_window(&self, var: IntVar, start: i64) -> u64 {
        let slot = &self.slots[var.index()];
        let last = slot.max.min(start.saturating_add(63));
        let span = |from: i64, to: i64| (u64::MAX >> (63 - (to - from))) << (from - start);
        if !slot.holed {
            return span(start, last);
        }
        let Sparse { initial, removed, .. } = &self.sparse[slot.place as usize];
        let initially = if initial.has_gaps() {
            let members =
                std::iter::successors(initial.first_from(start), |&at| initial.first_from(at.checked_add(1)?));
            members.take_while(|&value| value <= last).fold(0, |bits, value| bits | span(value, value))
        } else {
            span(start, last)
        };
        removed.range(start..=last).fold(initially, |bits, &hole| bits & !span(hole, hole))
    }

    /// Whether `literal` holds for every value left.
    #[inline(always)]
    pub fn is_true(&self, literal: Literal) -> bool {
        let (min, max) = self.bounds(literal.var);
        match literal.relation {
            Relation::AtLeast => min >= literal.value,
            Relation::LessThan => max < literal.value,
            Relation::Equal => min == literal.value && max == min,
            Relation::NotEqual => !self.contains(literal.var, literal.value),
        }
    }

    /// Whether `literal` holds for no value left.
    #[inline(always)]
    pub fn is_false(&self, literal: Literal) -> bool {
        let (min, max) = self.bounds(literal.var);
        match literal.relation {
            Relation::AtLeast => max < literal.value,
            Relation::LessThan => min >= literal.value,
            Relation::Equal => !self.contains(literal.var, literal.value),
            Relation::NotEqual => min == literal.value && max == min,
        }
    }

    /// A bound in place of a literal that names the least or greatest value, which is equivalent in these domains.
    #[inline]
    pub(crate) fn as_bound(&self, literal: Literal) -> Literal {
        let Literal { var, relation, value } = literal;
        let (min, max) = self.bounds(var);
        let equal = match relation {
            Relation::AtLeast | Relation::LessThan => return literal,
            _ if value == max => var.is_at_least(value),
            _ if value == min => var.is_at_most(value),
            _ => return literal,
        };
        if relation == Relation::Equal { equal } else { !equal }
    }

    /// The least member from `value` on; `value` lies within the bounds.
    #[inline]
    pub(crate) fn first_from(&self, var: IntVar, value: i64) -> i64 {
        let slot = &self.slots[var.index()];
        if !slot.holed {
            return value;
        }
        if !slot.dense {
            return self.sparse[slot.place as usize].first_from(value);
        }
        let (mut word, bit) = slot.bit(value);
        let mut bits = self.words[word] & u64::MAX << bit;
        while bits == 0 {
            word += 1;
            bits = self.words[word];
        }
        slot.base + ((word - slot.place as usize) * 64 + bits.trailing_zeros() as usize) as i64
    }

    /// The greatest member up to `value`; `value` lies within the bounds.
    #[inline]
    pub(crate) fn last_up_to(&self, var: IntVar, value: i64) -> i64 {
        let slot = &self.slots[var.index()];
        if !slot.holed {
            return value;
        }
        if !slot.dense {
            return self.sparse[slot.place as usize].last_up_to(value);
        }
        let (mut word, bit) = slot.bit(value);
        let mut bits = self.words[word] & u64::MAX >> (63 - bit);
        while bits == 0 {
            word -= 1;
            bits = self.words[word];
        }
        slot.base + ((word - slot.place as usize) * 64 + bits.ilog2() as usize) as i64
    }

    #[inline]
    pub(super) fn write_min(&mut self, var: IntVar, min: i64) {
        self.slots[var.index()].min = min;
    }

    #[inline]
    pub(super) fn write_max(&mut self, var: IntVar, max: i64) {
        self.slots[var.index()].max = max;
    }

    /// Makes a hole of a member, or a member of a hole.
    #[inline]
    pub(super) fn toggle(&mut self, var: IntVar, value: i64) {
        let slot = &mut self.slots[var.index()];
        slot.holed = true;
        if slot.dense {
            let (word, bit) = slot.bit(value);
            self.words[word] ^= 1 << bit;
        } else {
            self.sparse[slot.place as usize].toggle(value, &mut self.hole_bytes);
        }
    }
}

impl Sparse {
    #[inline(never)]
    fn lacks(&self, value: i64) -> bool {
        !self.initial.contains(value) || self.removed.contains(&value)
    }

    fn toggle(&mut self, value: i64, bytes: &mut usize) {
        if !std::mem::replace(&mut self.has_node, true) {
            *bytes += FIRST_HOLE_BYTES;
        }
        if self.removed.remove(&value) {
            *bytes -= HOLE_BYTES;
        } else {
            self.removed.insert(value);
            *bytes += HOLE_BYTES;
        }
    }

    fn count(&self, min: i64, max: i64) -> u64 {
        self.initial.count_between(min, max) - self.removed.range(min..=max).count() as u64
    }

    fn first_from(&self, value: i64) -> i64 {
        let next = |&value: &i64| self.initial.first_from(value.checked_add(1)?);
        let mut members = std::iter::successors(self.initial.first_from(value), next);
        members.find(|value| !self.removed.contains(value)).expect("the upper bound is a member")
    }

    fn last_up_to(&self, value: i64) -> i64 {
        let previous = |&value: &i64| self.initial.last_up_to(value.checked_sub(1)?);
        let mut members = std::iter::successors(self.initial.last_up_to(value), previous);
        members.find(|value| !self.removed.contains(value)).expect("the lower bound is a member")
    }
}

/// The values that the set bits of a [`Domains::window`] stand for.
pub(crate) fn window_values(from: i64, mut bits: u64) -> impl Iterator<Item = i64> {
    std::iter::from_fn(move || {
        let value = (bits != 0).then(|| from + i64::from(bits.trailing_zeros()));
        bits &= bits.wrapping_sub(1);
        value
    })
}
