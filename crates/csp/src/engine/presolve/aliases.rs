//! Finds the different names of one thing: variables that are equal, and Booleans that stand for a literal.
//!
//! MiniZinc writes `sum(x[i] = v)` through two further variables for each term. Reasoning across constraints must see
//! through them, to find that two sums count the same literals.
//!
//! Invariant: in every solution a variable equals its representative, and a literal is as true as its resolved form.

use crate::model::expr::{Comparison, Guard, Sign};
use crate::model::problem::Model;
use crate::model::rule::Rule;
use crate::model::store::domains::Domains;
use crate::model::variable::{IntVar, Literal, Relation};
use rustc_hash::FxHashMap;

pub(crate) struct Aliases {
    /// By variable: the first that it equals.
    representatives: Vec<IntVar>,
    /// For a binary representative: a literal of a wider variable, true exactly when it takes its greater value.
    meanings: FxHashMap<usize, Literal>,
}

/// Whether just two neighbouring values are left.
pub(crate) fn is_binary(var: IntVar, domains: &Domains) -> bool {
    domains.max(var).abs_diff(domains.min(var)) == 1
}

/// The literal that a comparison of one variable with a constant amounts to.
pub(crate) fn as_literal(Comparison { expr, sign }: &Comparison) -> Option<Literal> {
    let [(var, unit @ (1 | -1))] = expr.terms[..] else { return None };
    let value = i64::try_from(-expr.constant * i128::from(unit)).ok()?;
    Some(match sign {
        Sign::NonPositive if unit > 0 => var.is_at_most(value),
        Sign::NonPositive => var.is_at_least(value),
        Sign::Zero => var.is(value),
        Sign::NonZero => var.is_not(value),
    })
}

impl Aliases {
    /// `root` is the domains before any decision.
    pub fn new(model: &Model, root: &Domains) -> Self {
        let mut aliases = Self { representatives: representatives(model), meanings: FxHashMap::default() };
        for constraint in &model.constraints {
            if let Rule::Linear(comparison, Guard::ExactlyWhen(truth)) = &constraint.0
                && let Some(meaning) = as_literal(comparison)
            {
                aliases.note_meaning(*truth, meaning, root);
            }
        }
        aliases
    }

    fn note_meaning(&mut self, truth: Literal, meaning: Literal, root: &Domains) {
        let (truth, meaning) = (self.renamed(truth), self.renamed(meaning));
        let is_open = !root.is_true(truth) && !root.is_false(truth);
        if is_open && is_binary(truth.var, root) && !is_binary(meaning.var, root) {
            let is_positive = truth.holds_for(root.max(truth.var));
            self.meanings.entry(truth.var.index()).or_insert(if is_positive { meaning } else { !meaning });
        }
    }

    pub fn representative(&self, var: IntVar) -> IntVar {
        self.representatives[var.index()]
    }

    fn renamed(&self, literal: Literal) -> Literal {
        Literal { var: self.representative(literal.var), ..literal }
    }

    /// One form for the literals that are known to mean the same.
    pub fn resolved(&self, literal: Literal, root: &Domains) -> Literal {
        let literal = self.renamed(literal);
        if !is_binary(literal.var, root) || root.is_true(literal) || root.is_false(literal) {
            return literal;
        }
        let max = root.max(literal.var);
        let greater = self.meanings.get(&literal.var.index()).copied().unwrap_or(literal.var.is_at_least(max));
        if literal.holds_for(max) { greater } else { !greater }
    }
}

/// Whether it is `≥` or `=`, of which the other two relations are the negations.
pub(crate) fn is_positive(literal: Literal) -> bool {
    matches!(literal.relation, Relation::AtLeast | Relation::Equal)
}

/// Union-find over the constraints `x = y`. A parent always comes before its child.
fn representatives(model: &Model) -> Vec<IntVar> {
    let mut parents: Vec<IntVar> = (0..model.domains.len()).map(IntVar::new).collect();
    for constraint in &model.constraints {
        if let Rule::Linear(Comparison { expr, sign: Sign::Zero }, Guard::Always) = &constraint.0
            && let [(x, 1), (y, -1)] | [(x, -1), (y, 1)] = expr.terms[..]
            && expr.constant == 0
        {
            let (x, y) = (find(&mut parents, x.index()), find(&mut parents, y.index()));
            parents[x.max(y)] = IntVar::new(x.min(y));
        }
    }
    for index in 0..parents.len() {
        parents[index] = parents[parents[index].index()];
    }
    parents
}

fn find(parents: &mut [IntVar], mut index: usize) -> usize {
    while parents[index].index() != index {
        parents[index] = parents[parents[index].index()];
        index = parents[index].index();
    }
    index
}
