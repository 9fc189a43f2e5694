//! The order of decisions in a long search: the variable that has lately been in the most conflicts comes first.
//!
//! This is VSIDS with exponential decay, as in Eén and Sörensson, "An Extensible SAT-solver" (SAT 2003). It needs fewer
//! conflicts than the queue on a hard question, but its heap costs too much to set up for an easy one.
//! Every unset variable of the domain is in the heap.

use crate::engine::cdcl::assignment::{Assignment, Value};
use crate::engine::cdcl::literal::Variable;

/// Each conflict counts this much more than the one before.
const GROWTH: f64 = 1.0 / 0.95;
/// All scores are scaled down before they could overflow.
const MAX_INCREMENT: f64 = 1e100;
const ABSENT: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Ranking {
    /// A binary heap, with the highest score at its root.
    heap: Vec<Variable>,
    /// For each variable, its place in the heap.
    places: Vec<u32>,
    scores: Vec<f64>,
    increment: f64,
}

impl Ranking {
    /// `domain` is in the order to start with.
    pub(super) fn new(domain: impl Iterator<Item = Variable>, variable_count: usize) -> Self {
        let (heap, places, scores) = (domain.collect(), vec![ABSENT; variable_count], vec![0.0; variable_count]);
        let mut ranking = Self { heap, places, scores, increment: 1.0 };
        for (place, variable) in ranking.heap.iter().enumerate() {
            ranking.places[variable.index()] = place as u32;
            ranking.scores[variable.index()] = 1.0 / (place + 1) as f64;
        }
        ranking
    }

    /// Credits the variables of a conflict.
    pub(super) fn bump(&mut self, variables: &[Variable]) {
        for &variable in variables {
            self.scores[variable.index()] += self.increment;
            if self.places[variable.index()] != ABSENT {
                self.sift_up(variable, self.places[variable.index()] as usize);
            }
        }
        self.increment *= GROWTH;
        if self.increment > MAX_INCREMENT {
            self.scores.iter_mut().for_each(|score| *score /= MAX_INCREMENT);
            self.increment /= MAX_INCREMENT;
        }
    }

    /// Notes that a variable is no longer set.
    #[inline]
    pub(super) fn release(&mut self, variable: Variable) {
        if self.places[variable.index()] == ABSENT && variable != Variable::ACTIVATION {
            self.heap.push(variable);
            self.sift_up(variable, self.heap.len() - 1);
        }
    }

    /// The unset variable with the highest score.
    pub(super) fn pick(&mut self, assignment: &Assignment) -> Option<Variable> {
        std::iter::from_fn(|| self.pop()).find(|variable| assignment.value(variable.literal()) == Value::Unset)
    }

    fn pop(&mut self) -> Option<Variable> {
        let (root, last) = (*self.heap.first()?, self.heap.pop()?);
        if root != last {
            self.sift_down(last, 0);
        }
        self.places[root.index()] = ABSENT;
        Some(root)
    }

    fn score(&self, variable: Variable) -> f64 {
        self.scores[variable.index()]
    }

    fn put(&mut self, variable: Variable, place: usize) {
        self.heap[place] = variable;
        self.places[variable.index()] = place as u32;
    }

    fn sift_up(&mut self, variable: Variable, mut place: usize) {
        while place > 0 && self.score(self.heap[(place - 1) / 2]) < self.score(variable) {
            let parent = (place - 1) / 2;
            self.put(self.heap[parent], place);
            place = parent;
        }
        self.put(variable, place);
    }

    fn sift_down(&mut self, variable: Variable, mut place: usize) {
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right_is_better =
                self.heap.get(2 * place + 2).is_some_and(|&right| self.score(right) > self.score(left));
            let child = 2 * place + 1 + usize::from(right_is_better);
            if self.score(self.heap[child]) <= self.score(variable) {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(variable, place);
    }
}
