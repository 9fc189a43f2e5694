//! A FlatZinc text as a model.

use crate::formats::flatzinc::annotations::Strategy;
use crate::formats::flatzinc::arguments::{Arguments, Builder};
use crate::formats::flatzinc::document::{self, Declared, Document, Value};
use crate::formats::flatzinc::error::{ParseError, ReadError};
use crate::formats::flatzinc::parser::parse;
use crate::formats::flatzinc::shifts::extract;
use crate::model::error::ModelError;
use crate::model::objective::Objective;
use crate::model::problem::Model;
use crate::model::variable::{IntVar, Operand};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use search_support::Budget;
use search_support::meter::Meter;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The combinations of values that may be tried, over the whole model, in making tables of equations.
const TABLE_ROOM: u64 = 1 << 20;

/// A FlatZinc model, with its objective, its search annotations and what it prints. Read one with [`str::parse`],
/// or within a budget with [`Problem::read_with`].
///
/// [`solve_with`](Self::solve_with) answers as MiniZinc expects. For values in place of text, search its
/// [`model`](Self::model).
///
/// ```
/// use csp::Operand;
/// use csp::flatzinc::Problem;
///
/// let problem: Problem = "var 1..9: x :: output_var; constraint int_times(x, x, 49); solve satisfy;".parse()?;
/// let Some(&[Operand::Variable(x)]) = problem.output("x") else { return Err("x is not printed".into()) };
/// assert_eq!(problem.model().solve().into_result()?[x], 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) model: Model,
    pub(crate) objective: Option<Objective>,
    pub(crate) strategy: Strategy,
    pub(crate) outputs: Vec<Output>,
}

#[derive(Clone, Debug)]
pub(crate) struct Output {
    pub name: String,
    pub is_bool: bool,
    /// Empty for a single variable.
    pub dimensions: Vec<RangeInclusive<i64>>,
    pub values: Vec<Operand>,
}

impl Problem {
    /// As [`str::parse`], but it stops when the budget's time or memory runs out.
    ///
    /// ```
    /// use csp::flatzinc::{Problem, ReadError};
    /// use csp::{Budget, StopReason};
    ///
    /// let text = "var 1..3: x :: output_var; solve satisfy;";
    /// assert_eq!(Problem::read_with(text, &Budget::default())?.model().count().exact(), Some(3));
    /// let cramped = Problem::read_with(text, &Budget::default().with_memory_limit(10));
    /// assert_eq!(cramped.err(), Some(ReadError::Stopped(StopReason::MemoryLimit)));
    /// # Ok::<(), ReadError>(())
    /// ```
    ///
    /// # Errors
    /// [`ReadError::Refused`] with the place and cause of a fault in the text, or [`ReadError::Stopped`].
    pub fn read_with(text: &str, budget: &Budget) -> Result<Self, ReadError> {
        Ok(Self::build(text, Meter::new(budget))?)
    }

    /// The variables and constraints, for a search of your own.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// What is to be optimised, unless any solution will do.
    pub fn objective(&self) -> Option<&Objective> {
        self.objective.as_ref()
    }

    /// The output variable or array with this name, row by row.
    pub fn output(&self, name: &str) -> Option<&[Operand]> {
        self.outputs.iter().find(|output| output.name == name).map(|output| &output.values[..])
    }

    /// The search annotations that were not understood, and are ignored.
    pub fn ignored_annotations(&self) -> impl Iterator<Item = &str> {
        self.strategy.ignored.iter().map(String::as_str).unique()
    }
}

impl FromStr for Problem {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::build(text, Meter::new(&Budget::default().with_memory_limit(usize::MAX)))
    }
}

impl Problem {
    fn build(text: &str, meter: Meter) -> Result<Self, ParseError> {
        let mut document = parse(text, &meter)?;
        let mut model = Model::new();
        let shifts = extract(&mut document);
        let vars = declare(&mut document, &mut model).map_err(|error| ParseError::new(text, 0, error.into()))?;
        let (constants, shared, held) = (FxHashMap::default(), FxHashMap::default(), document.bytes());
        let mut builder = Builder { model, vars, shifts, constants, table_room: TABLE_ROOM, shared, meter, held };
        for call in &document.constraints {
            let posted = Arguments { builder: &mut builder, call }.constraint();
            posted.map_err(|cause| ParseError::new(text, call.offset, cause))?;
        }
        let mut strategy = Strategy::default();
        for annotation in &document.search {
            strategy.add(annotation, &mut builder).map_err(|(offset, cause)| ParseError::new(text, offset, cause))?;
        }
        let objective = document.objective.as_ref().map(|call| {
            let var = Arguments { builder: &mut builder, call }.var(0);
            let var = var.map_err(|cause| ParseError::new(text, call.offset, cause))?;
            Ok(if call.name == "minimize" { Objective::Minimize(var.into()) } else { Objective::Maximize(var.into()) })
        });
        let output = |document::Output { name, is_bool, dimensions, values }| {
            let values = values.iter().filter_map(|value| builder.operand(value)).collect();
            Output { name: name.into(), is_bool, dimensions, values }
        };
        let outputs = document.outputs.into_iter().map(output).collect();
        Ok(Self { objective: objective.transpose()?, model: builder.model, strategy, outputs })
    }
}

/// Makes one variable for each class of declared ones that constraints merely equate, and drops those constraints.
fn declare(document: &mut Document<'_>, model: &mut Model) -> Result<Vec<IntVar>, ModelError> {
    // Union-find: each variable points to an earlier one of its class, or to itself if it is the first.
    let mut earlier: Vec<Declared> = (0..document.variables.len()).collect();
    document.constraints.retain(|call| {
        let ("bool2int" | "bool_eq" | "int_eq", &[Value::Var(a), Value::Var(b)]) = (call.name, &call.arguments[..])
        else {
            return true;
        };
        let [a, b] = [a, b].map(|mut declared| {
            while earlier[declared] != declared {
                earlier[declared] = earlier[earlier[declared]];
                declared = earlier[declared];
            }
            declared
        });
        earlier[a.max(b)] = a.min(b);
        false
    });
    // From last to first, so that the first of a class has the domains of all the rest.
    let domains = &mut document.variables;
    for (declared, &earlier) in earlier.iter().enumerate().rev() {
        domains[earlier] = domains[earlier].intersection(&domains[declared]);
    }
    model.room_for(domains.len())?;
    let mut vars: Vec<IntVar> = Vec::with_capacity(earlier.len());
    for (domain, earlier) in domains.drain(..).zip(earlier) {
        vars.push(match vars.get(earlier) {
            Some(&var) => var,
            None if domain.is_whole() => model.unbounded_var(),
            None => model.int_var(domain),
        });
    }
    Ok(vars)
}
