//! A formula as clauses, by Tseitin's encoding: each conjunction, disjunction and implication gets a variable that is
//! true just when it is. The clauses so have one model for each of the formula's.

use crate::logic::model::formula::{Connective, Formula, Letter};

/// The number of a variable, from 1, or its negative for the negation.
pub(crate) type Literal = i64;

/// The clauses of a formula, which are made one by one and never held.
pub(crate) struct Clauses<'f> {
    formula: &'f Formula,
    /// What the first variables stand for.
    pub letters: Vec<Letter>,
    pub variables: usize,
    pub count: usize,
    /// The sum of their lengths.
    pub literals: usize,
}

impl<'f> Clauses<'f> {
    pub fn of(formula: &'f Formula) -> Self {
        let letters = formula.letters();
        let mut clauses = Self { formula, variables: letters.len(), letters, count: 1, literals: 1 };
        for connective in formula.connectives() {
            if !matches!(connective, Connective::Letter(_) | Connective::Not) {
                // A clause of two literals for each part, and one that has them all.
                clauses.variables += 1;
                clauses.count += connective.arity() + 1;
                clauses.literals += 3 * connective.arity() + 1;
            }
        }
        clauses
    }

    /// Gives each clause to `take`, until that fails.
    pub fn try_for_each<E>(&self, mut take: impl FnMut(&[Literal]) -> Result<(), E>) -> Result<(), E> {
        let mut last_variable = self.letters.len() as Literal;
        // A new variable that is true just when one of `parts` is.
        let mut disjunction = |mut parts: Vec<Literal>| -> Result<Literal, E> {
            last_variable += 1;
            for &part in &parts {
                take(&[-part, last_variable])?;
            }
            parts.push(-last_variable);
            take(&parts)?;
            Ok(last_variable)
        };
        let whole = self.formula.try_fold::<Literal, E>(|connective, parts| match connective {
            Connective::Letter(letter) => Ok(1 + self.letters.partition_point(|&other| other < letter) as Literal),
            Connective::Not => Ok(-parts[0]),
            Connective::Implies => disjunction(vec![-parts[0], parts[1]]),
            Connective::Any(_) => disjunction(parts.to_vec()),
            Connective::All(_) => disjunction(parts.iter().map(|&part| -part).collect()).map(|one_fails| -one_fails),
        })?;
        take(&[whole])
    }
}
