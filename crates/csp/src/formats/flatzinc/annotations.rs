//! The annotations of the solve item.

use crate::formats::flatzinc::arguments::{Arguments, Builder};
use crate::formats::flatzinc::document::Value;
use crate::formats::flatzinc::error::Cause;
use crate::model::order::{ValueOrder, VariableOrder};
use crate::model::restarts::Restarts;
use crate::model::variable::IntVar;

#[derive(Clone, Debug, Default)]
pub(crate) struct Strategy {
    pub branchings: Vec<(Vec<IntVar>, VariableOrder, ValueOrder)>,
    pub hint: Vec<(IntVar, i64)>,
    pub restarts: Restarts,
    /// The names of annotations that were not understood; FlatZinc lets a solver go on without them.
    pub ignored: Vec<String>,
}

impl Strategy {
    /// A fault comes with its offset in the text.
    pub(super) fn add(&mut self, annotation: &Value<'_>, builder: &mut Builder) -> Result<(), (usize, Cause)> {
        let call = match annotation {
            Value::Array(parts) => return parts.iter().try_for_each(|part| self.add(part, builder)),
            Value::Call(call) => call,
            Value::Atom("restart_none") => {
                self.restarts = Restarts::Never;
                return Ok(());
            }
            other => return self.ignore(other, Ok(())),
        };
        let mut arguments = Arguments { builder, call };
        let at_call = |cause| (call.offset, cause);
        match (call.name, &call.arguments[..]) {
            ("seq_search" | "warm_start_array", [parts]) => return self.add(parts, builder),
            ("int_search" | "bool_search", [_, variables, values, ..]) => {
                let vars = arguments.vars(0).map_err(at_call)?;
                let (variables, values) = (self.variable_order(variables), self.value_order(values));
                self.branchings.push((vars, variables, values));
            }
            ("warm_start", [_, _]) => {
                let (vars, values) = (arguments.vars(0).map_err(at_call)?, arguments.ints(1).map_err(at_call)?);
                let values = arguments.of_length(vars.len(), 1, values).map_err(at_call)?;
                self.hint.extend(vars.into_iter().zip(values));
            }
            ("restart_luby", [_]) => self.restarts = Restarts::Luby(scale(&arguments, 0).map_err(at_call)?),
            ("restart_constant", [_]) => self.restarts = Restarts::Constant(scale(&arguments, 0).map_err(at_call)?),
            ("restart_linear", [_]) => self.restarts = Restarts::Linear(scale(&arguments, 0).map_err(at_call)?),
            ("restart_geometric", [base, _]) => {
                let growth = match *base {
                    Value::Float(growth) => growth,
                    Value::Int(growth) => growth as f64,
                    _ => return Err(at_call(arguments.wrong(0, "a number"))),
                };
                self.restarts = Restarts::Geometric { first: scale(&arguments, 1).map_err(at_call)?, growth };
            }
            (name, _) => self.ignored.push(name.into()),
        }
        Ok(())
    }

    /// Notes an annotation, and returns what is used instead.
    fn ignore<T>(&mut self, annotation: &Value<'_>, instead: T) -> T {
        match annotation {
            Value::Atom(name) => self.ignored.push((*name).into()),
            Value::Call(call) => self.ignored.push(call.name.into()),
            _ => self.ignored.push("(a value in place of an annotation)".into()),
        }
        instead
    }

    fn variable_order(&mut self, annotation: &Value<'_>) -> VariableOrder {
        match annotation {
            Value::Atom("input_order") => VariableOrder::First,
            Value::Atom("first_fail") => VariableOrder::SmallestDomain,
            Value::Atom("anti_first_fail") => VariableOrder::LargestDomain,
            Value::Atom("smallest") => VariableOrder::SmallestMin,
            Value::Atom("largest") => VariableOrder::LargestMax,
            Value::Atom("occurrence") => VariableOrder::Degree,
            Value::Atom("most_constrained") => VariableOrder::SmallestDomainThenDegree,
            Value::Atom("max_regret") => VariableOrder::MaxRegret,
            Value::Atom("dom_w_deg") => VariableOrder::WeightedDegree,
            Value::Atom("random_order") => VariableOrder::Random,
            other => self.ignore(other, VariableOrder::WeightedDegree),
        }
    }

    fn value_order(&mut self, annotation: &Value<'_>) -> ValueOrder {
        match annotation {
            Value::Atom("indomain" | "indomain_min" | "outdomain_max") => ValueOrder::Ascending,
            Value::Atom("indomain_max" | "outdomain_min") => ValueOrder::Descending,
            Value::Atom("indomain_median") => ValueOrder::Median,
            Value::Atom("indomain_middle") => ValueOrder::Middle,
            Value::Atom("indomain_split" | "indomain_interval") => ValueOrder::LowerHalf,
            Value::Atom("indomain_reverse_split") => ValueOrder::UpperHalf,
            Value::Atom("indomain_random" | "indomain_split_random" | "outdomain_random") => ValueOrder::Random,
            other => self.ignore(other, ValueOrder::Ascending),
        }
    }
}

/// The conflicts before the first restart.
fn scale(arguments: &Arguments<'_, '_>, at: usize) -> Result<u64, Cause> {
    arguments.int(at)?.try_into().map_err(|_| arguments.wrong(at, "a number of conflicts, which is not negative"))
}
