//! One side of a row as a knapsack: items of positive weight, each taken from 0 times up, within a capacity.

use crate::engine::relaxation::program::{Bounds, ColumnId, Row, Sum};
use std::cmp::Reverse;

/// A column, measured from the bound at which its term is least.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub column: ColumnId,
    pub weight: i128,
    pub origin: i64,
    /// Whether it is measured down from the upper bound.
    pub is_complemented: bool,
    /// How often it can be taken, and how often the point takes it.
    pub most: i128,
    pub level: f64,
}

impl Item {
    /// Adds `factor` times the amount taken.
    pub fn add_to(self, sum: &mut Sum, factor: i128) {
        sum.add_shifted(self.column, self.origin, if self.is_complemented { -factor } else { factor });
    }
}

pub(super) struct Knapsack {
    /// Heaviest first.
    pub items: Vec<Item>,
    pub capacity: i128,
}

impl Knapsack {
    /// The sides of `row` that the `root` bounds neither imply nor refute.
    pub fn sides(row: &Row, root: &[Bounds], point: &[f64]) -> Vec<Self> {
        let binding = [1, -1].into_iter().map(|sign| row.side(sign)).filter(|side| side.most(root) > 0);
        binding.map(|side| Self::new(&side, root, point)).filter(|knapsack| knapsack.capacity >= 0).collect()
    }

    fn new(side: &Sum, root: &[Bounds], point: &[f64]) -> Self {
        let item = |&(column, coefficient): &(ColumnId, i128)| {
            let bounds = root[column.index()];
            let origin = bounds.lowering(coefficient);
            let (most, level) = (bounds.span().into(), (point[column.index()] - origin as f64).abs());
            Item { column, weight: coefficient.abs(), origin, is_complemented: coefficient < 0, most, level }
        };
        let mut items: Vec<Item> = side.terms.iter().map(item).filter(|item| item.most > 0).collect();
        items.sort_by_key(|item| Reverse(item.weight));
        Self { items, capacity: -side.least(root) }
    }

    /// The items that can be taken at most once, heaviest first.
    pub fn binary_items(&self) -> impl Iterator<Item = Item> + '_ {
        self.items.iter().copied().filter(|item| item.most == 1)
    }

    /// The cuts that say, for each other item, how little of it fits beside the heaviest binary one. They turn
    /// `Σ served ≤ n·open` into `served ≤ open` for each customer.
    pub fn implied_bounds(&self) -> Vec<Sum> {
        let Some(switch) = self.binary_items().next().filter(|item| item.weight <= self.capacity) else {
            return Vec::new();
        };
        let cut = |item: &Item| {
            let lost = item.most - (self.capacity - switch.weight) / item.weight;
            let is_broken = lost > 0 && item.level + lost as f64 * switch.level > item.most as f64;
            is_broken.then(|| {
                let mut cut = Sum::constant(-item.most);
                item.add_to(&mut cut, 1);
                switch.add_to(&mut cut, lost);
                cut
            })
        };
        self.items.iter().filter(|item| item.column != switch.column).filter_map(cut).collect()
    }
}
