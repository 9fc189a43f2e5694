//! Counts of the values that the terms of an all-different take, for local search.

use crate::model::domain::Domain;
use crate::model::variable::IntVar;
use rustc_hash::FxHashMap;
use search_support::StopReason;
use search_support::meter::Meter;

/// The most values, for each term, that are tallied in an array.
const DENSE_VALUES_PER_TERM: u64 = 8;
/// For a term of all-different that is tallied in a hash table.
const BYTES_PER_SPARSE_TERM: usize = 64;

/// How many terms of one all-different constraint take each value.
pub(super) enum Tally {
    Dense { first: i64, counts: Vec<u32> },
    Sparse(FxHashMap<i64, u32>),
}

impl Tally {
    /// Its size, with that of its vacancies, is added to `held`.
    pub fn new(
        terms: &[(IntVar, i64)],
        domains: &[Domain],
        held: &mut usize,
        meter: &Meter,
    ) -> Result<Self, StopReason> {
        let spans = terms
            .iter()
            .filter_map(|&(var, offset)| domains[var.index()].bounds().map(|(min, max)| (min + offset, max + offset)));
        let span = spans.reduce(|(min, max), (low, high)| (min.min(low), max.max(high)));
        *held += 3 * size_of::<Self>() + terms.len() * size_of::<(u32, i64)>();
        match span {
            Some((first, last)) if last.abs_diff(first) / DENSE_VALUES_PER_TERM < terms.len() as u64 => {
                let values = (last - first) as usize + 1;
                *held += values * (size_of::<u32>() + size_of::<i64>());
                meter.check_memory(*held)?;
                Ok(Self::Dense { first, counts: vec![0; values] })
            }
            _ => {
                *held += terms.len() * BYTES_PER_SPARSE_TERM;
                meter.check_memory(*held)?;
                Ok(Self::Sparse(FxHashMap::default()))
            }
        }
    }

    #[inline]
    pub fn get(&self, value: i64) -> u32 {
        match self {
            Self::Dense { first, counts } => counts[(value - first) as usize],
            Self::Sparse(counts) => counts.get(&value).copied().unwrap_or(0),
        }
    }

    pub fn change(&mut self, value: i64, by: i32) {
        let count = self.get(value).wrapping_add_signed(by);
        match self {
            Self::Dense { first, counts } => counts[(value - *first) as usize] = count,
            Self::Sparse(counts) if count == 0 => drop(counts.remove(&value)),
            Self::Sparse(counts) => drop(counts.insert(value, count)),
        }
    }
}
