//! Reads the arguments of a constraint or annotation as the model's types.

use crate::formats::flatzinc::document::{ArrayId, Call, Value};
use crate::formats::flatzinc::error::Cause;
use crate::formats::flatzinc::shifts::Shifts;
use crate::model::constraint::Constraint;
use crate::model::domain::Domain;
use crate::model::memory::growing_bytes;
use crate::model::problem::Model;
use crate::model::variable::{IntVar, Literal, Operand};
use rustc_hash::FxHashMap;
use search_support::meter::Meter;
use std::sync::Arc;

/// What reading one item of an argument, and checking it, takes for a moment.
const PASSING_BYTES_PER_ITEM: usize = 96;

/// The model under construction.
pub(super) struct Builder {
    pub model: Model,
    /// By declared variable. Those known to be equal share one.
    pub vars: Vec<IntVar>,
    pub shifts: Shifts,
    pub constants: FxHashMap<i64, IntVar>,
    /// How many more combinations of values may be tried in making tables of equations.
    pub table_room: u64,
    /// The arrays of constants that element constraints share.
    pub shared: FxHashMap<ArrayId, Arc<[i64]>>,
    pub meter: Meter,
    /// The memory of the document, and of what the model's tables point to.
    pub held: usize,
}

impl Builder {
    /// Charges the reading of a list of `items`.
    fn charge(&mut self, items: usize) -> Result<(), Cause> {
        let tables = growing_bytes(&self.model.domains) + growing_bytes(&self.model.constraints);
        self.meter.check_memory(self.held + tables + items * PASSING_BYTES_PER_ITEM)?;
        Ok(self.meter.spend(1 + items as u64 / 2)?)
    }

    pub fn operand(&self, value: &Value<'_>) -> Option<Operand> {
        match *value {
            Value::Int(value) => Some(value.into()),
            Value::Var(declared) => Some(self.vars[declared].into()),
            _ => None,
        }
    }

    fn var(&mut self, operand: Operand) -> IntVar {
        match operand {
            Operand::Variable(var) => var,
            Operand::Constant(value) => *self.constants.entry(value).or_insert_with(|| self.model.int_var([value])),
        }
    }
}

/// Positions count from 0.
pub(super) struct Arguments<'a, 't> {
    pub builder: &'a mut Builder,
    pub call: &'a Call<'t>,
}

fn int(value: &Value<'_>) -> Option<i64> {
    if let Value::Int(value) = *value { Some(value) } else { None }
}

impl Arguments<'_, '_> {
    pub fn post(&mut self, constraint: impl Into<Constraint>) -> Result<(), Cause> {
        let constraint = constraint.into();
        self.builder.held += constraint.0.bytes() - size_of::<Constraint>();
        self.builder.charge(0)?;
        self.builder.model.post(constraint)?;
        Ok(())
    }

    /// Charges the reading of the arrays, but for shared ones, which are read once.
    pub fn charge(&mut self) -> Result<(), Cause> {
        let is_shared = |argument: &Value<'_>| {
            self.call.name.ends_with("_element")
                && argument.array_id().is_some_and(|id| self.builder.shared.contains_key(&id))
        };
        let length = |argument: &Value<'_>| match argument {
            Value::Array(items) if !is_shared(argument) => items.len(),
            _ => 0,
        };
        self.builder.charge(self.call.arguments.iter().map(length).sum())
    }

    /// The array at `at`, if it holds only integers. Constraints that name the same array get the same copy.
    pub fn shared_ints(&mut self, at: usize) -> Option<Arc<[i64]>> {
        let id = self.call.arguments.get(at)?.array_id()?;
        if !self.builder.shared.contains_key(&id) {
            let constants: Arc<[i64]> = self.ints(at).ok()?.into();
            self.builder.held += size_of_val(&*constants);
            self.builder.shared.insert(id, constants);
        }
        self.builder.shared.get(&id).cloned()
    }

    pub fn wrong(&self, at: usize, expected: &'static str) -> Cause {
        Cause::Argument { name: self.call.name.into(), position: at + 1, expected }
    }

    fn one<T>(&self, at: usize, expected: &'static str, read: impl Fn(&Value<'_>) -> Option<T>) -> Result<T, Cause> {
        self.call.arguments.get(at).and_then(read).ok_or_else(|| self.wrong(at, expected))
    }

    fn many<T>(
        &self,
        at: usize,
        expected: &'static str,
        read: impl Fn(&Value<'_>) -> Option<T>,
    ) -> Result<Vec<T>, Cause> {
        self.one(
            at,
            expected,
            |value| if let Value::Array(items) = value { items.iter().map(&read).collect() } else { None },
        )
    }

    pub fn int(&self, at: usize) -> Result<i64, Cause> {
        self.one(at, "an integer", int)
    }

    pub fn ints(&self, at: usize) -> Result<Vec<i64>, Cause> {
        self.many(at, "an array of integers", int)
    }

    pub fn set(&self, at: usize) -> Result<Domain, Cause> {
        self.one(at, "a set of integers", |value| value.set())
    }

    pub fn operand(&self, at: usize) -> Result<Operand, Cause> {
        self.one(at, "an integer or Boolean, or such a variable", |value| self.builder.operand(value))
    }

    pub fn operands(&self, at: usize) -> Result<Vec<Operand>, Cause> {
        self.many(at, "an array of integers or Booleans, or of such variables", |value| self.builder.operand(value))
    }

    pub fn var(&mut self, at: usize) -> Result<IntVar, Cause> {
        Ok(self.builder.var(self.operand(at)?))
    }

    pub fn vars(&mut self, at: usize) -> Result<Vec<IntVar>, Cause> {
        Ok(self.operands(at)?.into_iter().map(|operand| self.builder.var(operand)).collect())
    }

    /// Variables with offsets, for the one constraint in which a shifted variable can stand.
    pub fn terms(&mut self, at: usize) -> Result<Vec<(IntVar, i64)>, Cause> {
        let shift = |value: &Value<'_>| {
            Some(if let Value::Var(declared) = value { self.builder.shifts.get(declared).copied() } else { None })
        };
        let shifts = self.many(at, "an array of variables", shift)?;
        let vars = self.vars(at)?.into_iter().zip(shifts);
        Ok(vars
            .map(|(var, shift)| shift.map_or((var, 0), |(base, offset)| (self.builder.vars[base], offset)))
            .collect())
    }

    pub fn literal(&mut self, at: usize) -> Result<Literal, Cause> {
        let var = self.var(at)?;
        self.as_literal(at, var)
    }

    pub fn literals(&mut self, at: usize) -> Result<Vec<Literal>, Cause> {
        self.vars(at)?.into_iter().map(|var| self.as_literal(at, var)).collect()
    }

    fn as_literal(&self, at: usize, var: IntVar) -> Result<Literal, Cause> {
        let is_bool = self.builder.model.domains[var.index()].bounds().is_none_or(|(min, max)| min >= 0 && max <= 1);
        if is_bool { Ok(var.is_at_least(1)) } else { Err(self.wrong(at, "Boolean")) }
    }

    /// `list`, which was read from position `at`, if it has this length.
    pub fn of_length<T>(&self, length: usize, at: usize, list: Vec<T>) -> Result<Vec<T>, Cause> {
        if list.len() == length { Ok(list) } else { Err(self.wrong(at, "of the length that the others call for")) }
    }
}
