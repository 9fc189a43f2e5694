//! Small models of the kinds that the relaxation is for, with few enough assignments for brute force.

use super::random_models::Generator;
use crate::model::constraint::Constraint;
use crate::model::expr::LinearExpr;
use crate::model::problem::Model;
use crate::model::task::Task;
use crate::model::variable::{IntVar, Operand};
use itertools::Itertools;
use search_support::random::Rng;

pub const COST_KINDS: u64 = 11;

/// A model of this kind, and a sum of costs.
pub fn cost_model(seed: u64, kind: u64) -> (Model, LinearExpr) {
    let mut maker = Maker { rng: Rng::new(seed), model: Model::new() };
    let cost = match kind {
        0 => maker.knapsacks(9, 1),
        1 => maker.knapsacks(5, 3),
        2 => maker.cover_with_conflicts(),
        3 => maker.facilities(),
        4 => maker.tour(),
        5 => maker.counted_values(),
        6 => maker.routes(),
        7 => maker.packing(),
        8 => maker.compatible_pairs(),
        9 => maker.machines(),
        _ => {
            let mut generator = Generator::mixed(seed);
            let cost = generator.expr();
            return (generator.model, cost);
        }
    };
    (maker.model, cost)
}

struct Maker {
    rng: Rng,
    model: Model,
}

impl Maker {
    fn number(&mut self, low: i64, high: i64) -> i64 {
        low + self.rng.below((high - low + 1) as u64) as i64
    }

    fn weighted(&mut self, vars: &[IntVar], low: i64, high: i64) -> LinearExpr {
        vars.iter().map(|&var| self.number(low, high) * var).sum()
    }

    fn post(&mut self, constraint: impl Into<Constraint>) {
        self.model.post(constraint).unwrap();
    }

    fn knapsacks(&mut self, items: usize, copies: i64) -> LinearExpr {
        let vars = self.model.int_vars(items, 0..=copies);
        for _ in 0..self.number(1, 3) {
            let (weight, capacity) = (self.weighted(&vars, -4, 15), self.number(10, 40));
            let is_exact = self.rng.below(8) == 0;
            self.post(if is_exact { weight.equals(capacity) } else { weight.at_most(capacity) });
        }
        self.weighted(&vars, -20, 3)
    }

    fn cover_with_conflicts(&mut self) -> LinearExpr {
        let mut vars = self.model.int_vars(9, 0..=1);
        for _ in 0..8 {
            self.rng.shuffle(&mut vars);
            self.post(Constraint::clause(vars[..3].iter().map(|var| var.is(1))));
            self.post((vars[3] + vars[4]).at_most(1));
        }
        self.weighted(&vars, -9, 9)
    }

    /// Three customers and three sites.
    fn facilities(&mut self) -> LinearExpr {
        let (open, served) = (self.model.int_vars(3, 0..=1), self.model.int_vars(9, 0..=1));
        for (at, &is_open) in open.iter().enumerate() {
            self.post(served[3 * at..3 * at + 3].iter().copied().sum::<LinearExpr>().equals(1));
            let (load, capacity) =
                (self.weighted(&[served[at], served[at + 3], served[at + 6]], 1, 6), self.number(5, 14));
            self.post(load.at_most(capacity * is_open));
        }
        self.weighted(&open, 5, 30) + self.weighted(&served, 0, 20)
    }

    /// Two of its legs are looked up.
    fn tour(&mut self) -> LinearExpr {
        let (next, legs) = (self.model.int_vars(5, 0..5), self.model.int_vars(2, [0, 3, 7]));
        self.post(Constraint::circuit(next.clone()));
        for (&from, &leg) in next.iter().zip(&legs) {
            let lengths = (0..5).map(|_| [0, 3, 7][self.rng.index(3)]).collect::<Vec<i64>>();
            self.post(Constraint::element(lengths, from, leg));
        }
        self.weighted(&next, -9, 9) + self.weighted(&legs, 1, 5)
    }

    /// A depot and three stops.
    fn routes(&mut self) -> LinearExpr {
        let taken = self.model.int_vars(12, 0..=1);
        let legs = (0..4).permutations(2).zip(&taken).map(|(ends, var)| (ends[0], ends[1], var.is(1))).collect_vec();
        let depot = self.rng.index(4);
        self.post(Constraint::routes(depot, legs));
        self.weighted(&taken, -2, 20)
    }

    fn packing(&mut self) -> LinearExpr {
        let (bins, loads) = (self.model.int_vars(4, 0..3), self.model.int_vars(2, 0..=5));
        let items = bins.iter().map(|&bin| (bin, self.number(1, 4))).collect_vec();
        let amounts: [Operand; 3] = [loads[0].into(), loads[1].into(), self.number(2, 6).into()];
        let is_exact = self.rng.below(2) == 0;
        self.post(if is_exact {
            Constraint::bin_loads(items, amounts)
        } else {
            Constraint::bin_packing(items, amounts)
        });
        self.weighted(&bins, -5, 5) + self.weighted(&loads, -3, 6)
    }

    fn compatible_pairs(&mut self) -> LinearExpr {
        let mut vars = self.model.int_vars(6, 0..3);
        for _ in 0..6 {
            self.rng.shuffle(&mut vars);
            let rows = (0..9).map(|at| [at / 3, at % 3]).filter(|_| self.rng.below(4) > 0).collect_vec();
            self.post(Constraint::table([vars[0], vars[1]], rows));
        }
        self.post(Constraint::at_most_one(vars[..3].iter().map(|var| var.is(2))));
        self.post(Constraint::exactly_one(vars[3..].iter().map(|var| var.is(0))));
        self.weighted(&vars, -9, 9)
    }

    /// One task, which three machines do at their own speeds.
    fn machines(&mut self) -> LinearExpr {
        let (times, chosen) = (self.model.int_vars(2, 0..=5), self.model.int_vars(3, 0..=1));
        let options = chosen.iter().map(|var| Task::new(times[0], self.number(1, 5)).when(var.is(1))).collect_vec();
        self.post(Constraint::alternative(Task::new(times[0], times[1]), options));
        self.weighted(&times, -3, 6) + self.weighted(&chosen, 0, 9)
    }

    /// Literals are counted through Booleans and copies of them, as MiniZinc writes it.
    fn counted_values(&mut self) -> LinearExpr {
        let vars = self.model.int_vars(3, 0..=3);
        self.post(Constraint::all_different(vars.clone()));
        let copy = |maker: &mut Self, var: IntVar| {
            let value = maker.number(1, 2);
            let comparison = if maker.rng.below(2) == 0 { var.equals(value) } else { var.at_most(value) };
            let truth = maker.model.reify(comparison).unwrap();
            maker.model.define(truth).unwrap()
        };
        let copies = [0, 0, 1, 2].into_iter().map(|at: usize| copy(self, vars[at])).collect_vec();
        let load = self.weighted(&copies, 1, 5);
        self.post(load.at_most(6));
        self.weighted(&copies, -9, 2) + self.weighted(&vars, -3, 3)
    }
}
