//! The table constraint at domain strength, with a bit set of the rows that are still possible.
//!
//! A run first clears the rows of the values that were removed, and then removes the values that have no row left. Each
//! value remembers the word in which it last found one, and looks there first.
//!
//! Invariant between runs: a row is live exactly when all its values are in their domains.
//!
//! Source: Demeulenaere and others, *Compact-Table: efficiently filtering table constraints with reversible sparse
//! bit-sets* (2016).

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::model::store::domains::window_values;
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::{Cell, Conflict, Store};
use crate::model::variable::{IntVar, Literal};
use itertools::Itertools;
use std::ops::Range;

pub(crate) struct Table {
    columns: Vec<Column>,
    /// Row by row.
    rows: Vec<i64>,
    /// The first word of the bit set.
    live_rows: Cell,
    /// Words of row numbers; each value owns a range.
    supports: Vec<Word>,
}

struct Column {
    var: IntVar,
    /// The first `live` are those that were in the domain after the last run.
    values: Vec<Value>,
    live: Cell,
}

struct Value {
    value: i64,
    supports: Range<u32>,
    /// The word in which a live row was last found.
    residue: Word,
}

#[derive(Clone, Copy, Default)]
struct Word {
    index: u32,
    bits: u64,
}

impl Table {
    /// There is at least one variable, and each domain is no larger than the table.
    pub fn new<'a>(
        vars: &[IntVar],
        rows: impl ExactSizeIterator<Item = &'a [i64]>,
        store: &mut Store,
    ) -> Result<Self, Conflict> {
        // A variable that stands in several columns must have one value in all of them.
        let first_use = vars.iter().enumerate().rev().map(|(at, var)| (var, at));
        let first_use: rustc_hash::FxHashMap<_, _> = first_use.collect();
        let mut bytes = rows.len() * vars.len() * size_of::<i64>();
        store.make_room(bytes)?;
        let mut possible = Vec::with_capacity(rows.len() * vars.len());
        for row in rows {
            store.pace(4 * row.len())?;
            if vars.iter().zip(row).all(|(var, &value)| store.contains(*var, value) && row[first_use[var]] == value) {
                possible.extend_from_slice(row);
            }
        }
        let (height, rows) = (possible.len() / vars.len(), possible);
        store.reserve_cells(height / 64 + 1 + vars.len())?;
        let live_rows = store.add_cells(std::iter::repeat_n(u64::MAX, height / 64 + 1));
        let mut supports: Vec<Word> = Vec::new();
        let mut columns = Vec::with_capacity(vars.len());
        for (at, &var) in vars.iter().enumerate() {
            // A value has at most one word for each of its rows, and one for each 64 rows of the table.
            let size = store.size(var) as usize;
            let words = height.min(size.saturating_mul(height.div_ceil(64)));
            let is_growing = supports.len() + words > supports.capacity();
            let grown = if is_growing { 2 * (supports.len() + words) * size_of::<Word>() } else { 0 };
            bytes += size * size_of::<Value>();
            let sorted = height * size_of::<(i64, u32)>();
            store.make_room(bytes + sorted + supports.capacity() * size_of::<Word>() + grown)?;
            store.pace(16 * height)?;
            supports.reserve(words);
            let mut entries = rows.chunks(vars.len()).map(|row| row[at]).zip(0u32..).sorted_unstable().peekable();
            let value = |value| {
                let start = supports.len();
                let own_rows = entries.peeking_take_while(|&(other, _)| other == value).map(|(_, row)| row);
                let words = own_rows.map(|row| Word { index: row / 64, bits: 1 << (row % 64) });
                let join = |a: Word, b: Word| {
                    if a.index == b.index { Ok(Word { bits: a.bits | b.bits, ..a }) } else { Err((a, b)) }
                };
                supports.extend(words.coalesce(join));
                Value { value, supports: start as u32..supports.len() as u32, residue: Word::default() }
            };
            let mut values = Vec::with_capacity(size);
            values.extend(store.values(var).map(value));
            columns.push(Column { var, live: store.add_cells([values.len() as u64]), values });
        }
        Ok(Self { columns, rows, live_rows, supports })
    }

    /// Clears the rows of the values that were removed since the last run.
    #[inline]
    fn clear_lost_rows(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let live_rows = self.live_rows;
        let cell = |word: &Word| live_rows.plus(word.index as usize);
        for column in &mut self.columns {
            let mut live = store.read(column.live) as usize;
            if store.size(column.var) == live as u64 {
                continue;
            }
            for at in (0..live).rev() {
                if !store.contains(column.var, column.values[at].value) {
                    for word in column.values[at].words(&self.supports) {
                        store.write(cell(word), store.read(cell(word)) & !word.bits);
                    }
                    store.pace(column.values[at].supports.len())?;
                    live -= 1;
                    column.values.swap(at, live);
                }
            }
            store.write(column.live, live as u64);
        }
        Ok(())
    }

    /// Removes the values that are in no live row, and returns the number of columns that still have a choice.
    #[inline]
    fn remove_unsupported(&mut self, store: &mut Store) -> Result<usize, Conflict> {
        let live_rows = self.live_rows;
        let cell = |word: &Word| live_rows.plus(word.index as usize);
        let mut open = 0;
        for column in &mut self.columns {
            let mut live = store.read(column.live) as usize;
            for at in (0..live).rev() {
                let value = &mut column.values[at];
                let is_live = |word: &&Word| store.read(cell(word)) & word.bits != 0;
                if is_live(&&value.residue) {
                    continue;
                }
                if let Some(&word) = value.words(&self.supports).iter().find(is_live) {
                    value.residue = word;
                } else {
                    store.pace(value.supports.len())?;
                    store.remove(column.var, value.value)?;
                    live -= 1;
                    column.values.swap(at, live);
                }
            }
            store.write(column.live, live as u64);
            open += usize::from(live > 1);
        }
        Ok(open)
    }
}

impl Value {
    fn words<'a>(&self, supports: &'a [Word]) -> &'a [Word] {
        &supports[self.supports.start as usize..self.supports.end as usize]
    }
}

impl Filter for Table {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.columns.iter().for_each(|column| to(column.var, Event::Domain));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        self.clear_lost_rows(store)?;
        let open = self.remove_unsupported(store)?;
        Ok(if open <= 1 { Status::Entailed } else { Status::Settled })
    }

    /// Each row with the removed value had lost another.
    fn explain(&self, literal: Option<Literal>, why: &mut Explanation<'_>) {
        let literal = literal.expect("a table fails only by removing a last value");
        let column = self.columns.iter().find(|column| column.var == literal.var);
        let value = column.and_then(|column| column.values.iter().find(|value| value.value == literal.value));
        for word in value.map_or(&[][..], |value| value.words(&self.supports)) {
            for row in window_values(i64::from(word.index) * 64, word.bits) {
                let cells = self.columns.iter().zip(&self.rows[row as usize * self.columns.len()..]);
                let lost = cells.into_iter().find(|&(column, &value)| !why.contains(column.var, value));
                why.extend(lost.map(|(column, &value)| column.var.is_not(value)));
            }
        }
    }

    fn cost(&self) -> usize {
        2 + self.supports.len() / 16
    }

    fn bytes(&self) -> usize {
        let values = self.columns.iter().map(|column| size_of_val(&column.values[..]));
        let lists = self.rows.capacity() * size_of::<i64>() + self.supports.capacity() * size_of::<Word>();
        lists + size_of_val(&self.columns[..]) + values.sum::<usize>()
    }
}
