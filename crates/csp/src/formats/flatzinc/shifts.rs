//! MiniZinc makes a variable `y = x + c` for each term such as `row[i] + i` of an all-different. Where nothing else
//! uses `y`, the constraint takes `x` with an offset, which saves passing every removal through an equation.

use crate::formats::flatzinc::document::{Call, Declared, Document, Value};
use crate::model::domain::Domain;
use rustc_hash::FxHashMap;

pub(super) const ALL_DIFFERENT: &str = "fzn_all_different_int";
/// Sums of numbers below this cannot overflow.
const SMALL: u64 = 1 << 60;

/// For each variable that was taken out, the one that stands for it and the offset.
pub(super) type Shifts = FxHashMap<Declared, (Declared, i64)>;

fn count_uses(value: &Value<'_>, uses: &mut [u8]) {
    match value {
        Value::Var(declared) => uses[*declared] = uses[*declared].saturating_add(1),
        Value::Array(items) => items.iter().for_each(|item| count_uses(item, uses)),
        Value::Call(call) => call.arguments.iter().for_each(|argument| count_uses(argument, uses)),
        _ => {}
    }
}

/// `(a, b, c)`, if the constraint is `a = b + c`.
fn as_shift(call: &Call<'_>) -> Option<(Declared, Declared, i64)> {
    let ("int_lin_eq", [Value::Array(factors), Value::Array(vars), Value::Int(sum)]) = (call.name, &call.arguments[..])
    else {
        return None;
    };
    match (&factors[..], &vars[..]) {
        _ if sum.unsigned_abs() >= SMALL => None,
        ([Value::Int(1), Value::Int(-1)], &[Value::Var(a), Value::Var(b)])
        | ([Value::Int(-1), Value::Int(1)], &[Value::Var(b), Value::Var(a)]) => Some((a, b, *sum)),
        _ => None,
    }
}

/// Drops the equations of such variables, and fixes each to 0 once its domain has been passed on.
pub(super) fn extract(document: &mut Document<'_>) -> Shifts {
    let Document { variables, constraints, outputs, search, objective, constant_arrays, .. } = document;
    let (mut shifts, mut uses) = (Shifts::default(), vec![0; variables.len()]);
    if constraints.iter().all(|call| call.name != ALL_DIFFERENT) {
        return shifts;
    }
    let others = constraints.iter().filter(|call| call.name != ALL_DIFFERENT).chain(&*objective);
    let values = others.flat_map(|call| &call.arguments).chain(outputs.iter().flat_map(|output| &output.values[..]));
    let may_hold_variables = |value: &&Value<'_>| value.array_id().is_none_or(|id| !constant_arrays.contains(&id));
    values.chain(&*search).filter(may_hold_variables).for_each(|value| count_uses(value, &mut uses));
    constraints.retain(|call| {
        let Some((a, b, offset)) = as_shift(call) else { return true };
        let (hidden, base, offset) = if uses[a] == 1 { (a, b, offset) } else { (b, a, -offset) };
        if uses[hidden] != 1 || variables[a].magnitude().max(variables[b].magnitude()) >= SMALL {
            return true;
        }
        let moved = variables[hidden].ranges().map(|range| range.start() - offset..=range.end() - offset);
        variables[base] = variables[base].intersection(&Domain::from_ranges(moved));
        variables[hidden] = [0].into();
        shifts.insert(hidden, (base, offset));
        false
    });
    shifts
}
