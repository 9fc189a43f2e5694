//! Formulas as clauses.

use crate::logic::model::formula::{Connective, Formula, Letter};

/// Variables count from 1, and a negative number is a negation.
pub(crate) struct Clauses {
    /// What the first variables stand for.
    pub letters: Vec<Letter>,
    pub variables: i64,
    pub clauses: Vec<Vec<i64>>,
}

impl Clauses {
    pub fn of(formula: &Formula) -> Self {
        let letters = formula.letters();
        let mut this = Self { variables: letters.len() as i64, letters, clauses: Vec::new() };
        let whole = formula.fold(|connective, parts: Vec<i64>| match connective {
            Connective::Letter(letter) => 1 + this.letters.partition_point(|&other| other < letter) as i64,
            Connective::Not => -parts[0],
            Connective::Implies => this.disjunction(vec![-parts[0], parts[1]]),
            Connective::Any(_) => this.disjunction(parts),
            Connective::All(_) => -this.disjunction(parts.into_iter().map(|part| -part).collect()),
        });
        this.clauses.push(vec![whole]);
        this
    }

    /// A new variable that is true just when one of `parts` is.
    fn disjunction(&mut self, mut parts: Vec<i64>) -> i64 {
        self.variables += 1;
        self.clauses.extend(parts.iter().map(|part| vec![-part, self.variables]));
        parts.push(-self.variables);
        self.clauses.push(parts);
        self.variables
    }
}
