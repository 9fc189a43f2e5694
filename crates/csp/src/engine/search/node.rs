//! The state of a search at its current node: domains, and the inference that follows a decision.

use crate::engine::compile::compiler::Setup;
use crate::engine::propagation::fixpoint::Engine;
use crate::engine::propagation::halt::{Halt, unless_interrupted};
use crate::engine::relaxation::bounding::Relaxation;
use crate::engine::search::options::{Options, Search};
use crate::engine::search::statistics::Statistics;
use crate::engine::search::textbook::Textbook;
use crate::engine::search::waterfall::Waterfall;
use crate::model::mark::ModelMark;
use crate::model::problem::Model;
use crate::model::solution::Solution;
use crate::model::store::history::Reason;
use crate::model::store::trail::Change;
use crate::model::variable::{IntVar, Literal, Relation};
use search_support::meter::Meter;

/// The work that one round of a waterfall counts as.
const WATERFALL_COST: u64 = 256;

pub(super) struct Node {
    pub engine: Engine,
    pub meter: Meter,
    pub textbook: Option<Textbook>,
    /// Only a learning search may have one.
    pub relaxation: Option<Box<Relaxation>>,
    waterfall: Waterfall,
    /// The number of the model's variables.
    variables: usize,
    mark: ModelMark,
    pub statistics: Statistics,
}

impl Node {
    /// The root, before any propagation.
    pub fn new(model: &Model, options: &Options, search: Search, mut meter: Meter) -> Result<Self, Halt> {
        meter.poll()?;
        let setup = Setup { learns: search.learns(), held: options.held, proof_work: options.proof_work };
        let mut engine = Engine::new(model, setup, &mut meter)?;
        let textbook = match search {
            Search::Backtracking(inference) => {
                Some(Textbook::new(inference, model, options.ends_with_objective, &mut engine, &mut meter)?)
            }
            _ => None,
        };
        let (waterfall, variables) = (options.waterfall.clone(), model.domains.len());
        Ok(Self {
            engine,
            meter,
            textbook,
            relaxation: None,
            waterfall,
            variables,
            mark: model.mark,
            statistics: Statistics::default(),
        })
    }

    /// Makes the initial assignment, and draws its consequences.
    pub fn start(&mut self, initial: &[(IntVar, i64)], search: Search) -> Result<(), Halt> {
        initial.iter().try_for_each(|&(var, value)| self.engine.store.assign(var, value))?;
        if let Some(textbook) = &mut self.textbook {
            textbook.start(&mut self.engine, &mut self.meter)?;
            initial.iter().try_for_each(|&(var, _)| textbook.assign(var, &mut self.engine, &mut self.meter))?;
        } else {
            self.engine.propagate_root(&mut self.meter)?;
        }
        self.settle()?;
        if search.learns() {
            unless_interrupted(self.engine.store.keep_history(), &mut self.engine.store)?;
        }
        Ok(())
    }

    /// Whether the search has yet to decide `var`.
    #[inline]
    pub fn is_open(&self, var: IntVar) -> bool {
        match &self.textbook {
            Some(textbook) => !textbook.is_assigned(var, &self.engine.store),
            None => !self.engine.store.is_fixed(var),
        }
    }

    /// Enforces `decision` on a new level, and runs the search's own inference.
    pub fn try_out(&mut self, decision: Literal) -> Result<(), Halt> {
        self.engine.store.push_level();
        self.engine.store.reason = Reason::Decision;
        self.engine.store.enforce(decision)?;
        self.meter.spend(1)?;
        if let Some(textbook) = self.textbook.as_mut().filter(|_| decision.relation == Relation::Equal) {
            textbook.assign(decision.var, &mut self.engine, &mut self.meter)?;
        }
        self.infer()
    }

    /// Goes down to a child node.
    pub fn decide(&mut self, decision: Literal) -> Result<(), Halt> {
        self.statistics.decisions += 1;
        self.engine.check_proof_work(&self.meter)?;
        self.try_out(decision)?;
        self.run_waterfall()
    }

    /// Enforces on a new level those of `literals` that are not false, and draws the consequences.
    pub fn assume(&mut self, literals: &[Literal]) -> Result<(), Halt> {
        let store = &mut self.engine.store;
        store.push_level();
        unless_interrupted(store.make_room(literals.len() * 4 * size_of::<Change>()), store)?;
        self.meter.spend(1 + literals.len() as u64 / 4)?;
        for &literal in literals {
            if !store.is_false(literal) {
                store.enforce(literal)?;
            }
        }
        self.settle()
    }

    /// The level below which the search does not backtrack: 0, unless it is in a subproblem.
    pub fn floor(&self) -> usize {
        self.engine.history().floor()
    }

    /// At level 0: lets `narrow` [`assume`](Self::assume) what it likes, and makes the result the root of a learning
    /// search. Clauses then need not name what was assumed, which keeps them short; in return they are dropped by
    /// [`leave_subproblem`](Self::leave_subproblem). The clauses learned before go on pruning.
    pub fn enter_subproblem(&mut self, narrow: impl FnOnce(&mut Self) -> Result<(), Halt>) -> Result<(), Halt> {
        self.engine.clauses.set_checkpoint();
        self.suspend_learning();
        // What is learned must never land on level 0, even if nothing is assumed.
        self.engine.store.push_level();
        let narrowed = narrow(self);
        self.set_floor(self.engine.store.level());
        narrowed
    }

    /// At level 0: keeps no reasons until [`leave_subproblem`](Self::leave_subproblem).
    pub fn suspend_learning(&mut self) {
        self.set_floor(usize::MAX);
    }

    /// Call it back at level 0.
    pub fn leave_subproblem(&mut self) {
        if self.floor() > 0 {
            self.engine.clauses.roll_back();
            self.set_floor(0);
        }
    }

    fn set_floor(&mut self, level: usize) {
        if let Some(history) = &mut self.engine.store.history {
            history.set_floor(level);
        }
    }

    /// Draws the consequences of changes made at this node.
    pub fn settle(&mut self) -> Result<(), Halt> {
        self.infer()?;
        self.run_waterfall()
    }

    /// Whether a relaxation is tight enough to lead the search.
    pub fn is_relaxed(&self) -> bool {
        self.relaxation.as_ref().is_some_and(|relaxation| relaxation.is_tight())
    }

    /// At a fixpoint: lets the relaxation prune, and draws the consequences. `None` if it changed nothing.
    pub fn relax(&mut self) -> Option<Result<(), Halt>> {
        match self.relaxation.as_mut()?.propagate(&mut self.engine.store, &mut self.meter) {
            Ok(has_pruned) => has_pruned.then(|| self.settle()),
            Err(halt) => Some(Err(halt)),
        }
    }

    fn infer(&mut self) -> Result<(), Halt> {
        match &mut self.textbook {
            Some(textbook) => textbook.settle(&mut self.engine, &mut self.meter),
            None => self.engine.propagate(&mut self.meter),
        }
    }

    fn run_waterfall(&mut self) -> Result<(), Halt> {
        while !self.waterfall.is_empty() {
            self.meter.spend(WATERFALL_COST)?;
            self.engine.check_memory(&self.meter)?;
            if !self.waterfall.step(&mut self.engine.store)? {
                break;
            }
            self.infer()?;
        }
        Ok(())
    }

    /// The values at a leaf.
    pub fn solution(&self) -> Solution {
        Solution::new((0..self.variables).map(|index| self.engine.store.min(IntVar::new(index))).collect(), self.mark)
    }
}
