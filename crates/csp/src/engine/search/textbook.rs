//! The inference of textbook backtracking. Here a variable is assigned only when the search says so, not when one
//! value is left, and constraints are asked only whether they hold.

use crate::engine::filters::supports::{combinations, keep_supported};
use crate::engine::propagation::fixpoint::{Engine, MEMORY_INTERVAL};
use crate::engine::propagation::halt::{Halt, unless_interrupted};
use crate::engine::search::options::Inference;
use crate::engine::search::scopes::Scopes;
use crate::model::problem::Model;
use crate::model::rule::Rule;
use crate::model::store::trail::{Cell, Conflict, Store};
use crate::model::variable::IntVar;
use search_support::meter::Meter;

/// Beyond this many combinations of values, a constraint prunes as it does in the other searches.
pub(super) const COMBINATIONS: u64 = 1 << 16;

pub(super) struct Textbook {
    inference: Inference,
    model: Model,
    /// The constraint that defines an objective, which is propagated whatever the inference.
    definition: Option<usize>,
    /// Of the constraints that the engine's peers do not stand for.
    scopes: Scopes,
    /// By variable: 1 if it is assigned.
    assigned: Cell,
    /// How much of the trail arc consistency has seen.
    revised: Cell,
    values: Vec<i64>,
    open: Vec<IntVar>,
}

impl Textbook {
    pub fn new(
        inference: Inference,
        model: &Model,
        ends_with_objective: bool,
        engine: &mut Engine,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let store = &mut engine.store;
        let mut held = store.bytes();
        let mut model = model.working_copy(|_| true, &mut held, meter)?;
        let definition = model.constraints.pop_if(|_| ends_with_objective).map(|_| model.constraints.len());
        let count = model.domains.len();
        let scopes = Scopes::new(&model, |id| !engine.left_to_peers[id], &mut held, meter)?;
        let counted = store.hold(held - store.bytes()).and_then(|()| store.reserve_cells(count + 1));
        unless_interrupted(counted, store)?;
        Ok(Self {
            inference,
            scopes,
            assigned: store.add_cells(std::iter::repeat_n(0, count)),
            revised: store.add_cells([0]),
            values: vec![0; count],
            open: Vec::new(),
            model,
            definition,
        })
    }

    #[inline]
    pub fn is_assigned(&self, var: IntVar, store: &Store) -> bool {
        store.read(self.assigned.plus(var.index())) == 1
    }

    /// The inference that needs no assignment.
    pub fn start(&mut self, engine: &mut Engine, meter: &mut Meter) -> Result<(), Halt> {
        for var in self.model.variables().filter(|_| self.inference == Inference::ArcConsistency) {
            if engine.store.is_fixed(var) {
                meter.spend(engine.peers.exclude(var, &mut engine.store)? as u64 / 16)?;
                engine.check_memory(meter)?;
            }
        }
        for id in 0..self.model.constraints.len() {
            meter.spend(1)?;
            if !self.scopes.variables.get(id).is_empty() || self.model.constraints[id].variables().is_empty() {
                self.revise(id, engine, meter)?;
            }
        }
        Ok(())
    }

    /// Counts a fixed variable as assigned.
    pub fn assign(&mut self, var: IntVar, engine: &mut Engine, meter: &mut Meter) -> Result<(), Halt> {
        let store = &mut engine.store;
        store.write(self.assigned.plus(var.index()), 1);
        let peers = if self.inference == Inference::None {
            let clashes = |other, value| self.is_assigned(other, store) && store.contains(other, value);
            engine.peers.for_each(
                var,
                store.min(var),
                |other, value| if clashes(other, value) { Err(Conflict) } else { Ok(()) },
            )
        } else {
            engine.peers.exclude(var, store)
        };
        meter.spend(peers? as u64 / 16)?;
        engine.check_memory(meter)?;
        self.revise_around(var, engine, meter)
    }

    /// Under arc consistency, follows up every change to a domain.
    pub fn settle(&mut self, engine: &mut Engine, meter: &mut Meter) -> Result<(), Halt> {
        self.definition.map_or(Ok(()), |id| engine.run_filters_of(id, meter))?;
        if self.inference != Inference::ArcConsistency {
            return Ok(());
        }
        let mut revised = engine.store.read(self.revised) as usize;
        while let Some(&change) = engine.store.trail.get(revised) {
            revised += 1;
            meter.spend(1)?;
            if change.fixes {
                meter.spend(engine.peers.exclude(change.var, &mut engine.store)? as u64 / 16)?;
            }
            if change.var.index() < self.values.len() {
                self.revise_around(change.var, engine, meter)?;
            }
            engine.check_memory(meter)?;
        }
        engine.store.write(self.revised, revised as u64);
        Ok(())
    }

    fn revise_around(&mut self, var: IntVar, engine: &mut Engine, meter: &mut Meter) -> Result<(), Halt> {
        for at in 0..self.scopes.constraints.get(var.index()).len() {
            self.revise(self.scopes.constraints.get(var.index())[at] as usize, engine, meter)?;
        }
        Ok(())
    }

    /// Prunes by one constraint, if few enough of its variables are open.
    fn revise(&mut self, id: usize, engine: &mut Engine, meter: &mut Meter) -> Result<(), Halt> {
        let store = &mut engine.store;
        let scope = self.scopes.variables.get(id);
        self.open.clear();
        for &var in scope {
            self.values[var.index()] = store.min(var);
            let is_known = if self.inference == Inference::ArcConsistency {
                store.is_fixed(var)
            } else {
                self.is_assigned(var, store)
            };
            if !is_known {
                self.open.push(var);
            }
        }
        meter.spend(1 + scope.len() as u64 / 8)?;
        let most_open = match self.inference {
            Inference::None => 0,
            Inference::ForwardChecking => 1,
            Inference::ArcConsistency => 2,
        };
        if self.open.len() > most_open {
            return Ok(());
        }
        let rule = &self.model.constraints[id].0;
        let combinations = combinations(store, &self.open);
        // A table's filter removes the same values, without reading every row for each combination.
        if combinations > COMBINATIONS || matches!(rule, Rule::Table(..)) && !scope.is_empty() {
            engine.run_filters_of(id, meter)?;
            return Ok(engine.check_memory(meter)?);
        }
        let (work, mut spent) = (1 + rule.checking_work() / 8, Ok(()));
        let pruned = keep_supported(store, &self.open, |values| {
            spent = spent.and_then(|()| meter.spend(work));
            self.open.iter().zip(values).for_each(|(var, &value)| self.values[var.index()] = value);
            spent.is_err() || rule.holds(&self.values)
        });
        spent?;
        if combinations > MEMORY_INTERVAL {
            engine.check_memory(meter)?;
        }
        Ok(pruned?)
    }
}
