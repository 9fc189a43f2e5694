//! Items that go into bins, and what it means to pack them.

use crate::model::variable::{IntVar, Operand};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Item {
    pub bin: IntVar,
    pub weight: i64,
}

/// What the amount given for a bin says of the weight in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    /// The weight is at most the amount.
    Capacity,
    /// The weight is the amount.
    Load,
}

#[derive(Clone, Debug)]
pub(crate) struct Packing {
    pub items: Vec<Item>,
    /// By bin.
    pub amounts: Vec<Operand>,
    pub measure: Measure,
    /// The value that names bin 0.
    pub first: i64,
}

impl Packing {
    pub fn new(
        items: impl IntoIterator<Item = (IntVar, i64)>,
        amounts: impl IntoIterator<Item = impl Into<Operand>>,
        measure: Measure,
    ) -> Self {
        let items = items.into_iter().map(|(bin, weight)| Item { bin, weight }).collect();
        Self { items, amounts: amounts.into_iter().map(Into::into).collect(), measure, first: 0 }
    }

    pub fn holds(&self, values: &[i64]) -> bool {
        let mut loads = vec![0i64; self.amounts.len()];
        for item in &self.items {
            let bin = usize::try_from(i128::from(values[item.bin.index()]) - i128::from(self.first));
            let Some(load) = bin.ok().and_then(|bin| loads.get_mut(bin)) else { return false };
            *load += item.weight;
        }
        loads.into_iter().zip(&self.amounts).all(|(load, amount)| match self.measure {
            Measure::Capacity => load <= amount.value(values),
            Measure::Load => load == amount.value(values),
        })
    }
}
