//! What a player has written, and in what order.
//!
//! A move is a set of toggles, so it is its own inverse: the same code plays it, undoes it and redoes it.

use crate::sudoku::model::cell::{Candidate, Cell, Digit};
use crate::sudoku::model::hint::Hint;
use std::collections::BTreeSet;

/// The things that a player can do with a digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub(crate) enum Layer {
    Entry,
    /// A pencil mark of the player's own.
    Note,
    Erasure,
}

/// Writes the candidate in the layer, or takes it out if it is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Toggle {
    pub layer: Layer,
    pub candidate: Candidate,
}

pub(crate) type Move = Vec<Toggle>;

/// No cell has two entries, and no given has one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    written: BTreeSet<Toggle>,
    pub done: Vec<Move>,
    /// The last is the first to be redone.
    pub undone: Vec<Move>,
}

/// Records are equal if the same is written, however that came about.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.written == other.written
    }
}

impl Eq for Record {}

impl Record {
    pub fn layer(&self, layer: Layer) -> impl Iterator<Item = Candidate> {
        self.written.iter().filter(move |toggle| toggle.layer == layer).map(|toggle| toggle.candidate)
    }

    pub fn entry(&self, cell: Cell) -> Option<Candidate> {
        self.layer(Layer::Entry).find(|entry| entry.cell == cell)
    }

    pub fn set(&mut self, layer: Layer, candidate: Candidate, is_written: bool) {
        let change = self.change(layer, candidate, is_written);
        self.play(Vec::from_iter(change));
    }

    pub fn enter(&mut self, cell: Cell, digit: Option<Digit>) {
        let change = self.change_of_entry(cell, digit);
        self.play(change);
    }

    /// As one move, enters `placed`, erases `removed`, and rubs those out where the player has noted them.
    pub fn apply(&mut self, placed: Option<Candidate>, removed: &[Candidate]) {
        let mut toggles = placed.map_or_else(Vec::new, |placed| self.change_of_entry(placed.cell, Some(placed.digit)));
        for &candidate in removed {
            toggles.extend(self.change(Layer::Erasure, candidate, true));
            toggles.extend(self.change(Layer::Note, candidate, false));
        }
        self.play(toggles);
    }

    fn change(&self, layer: Layer, candidate: Candidate, is_written: bool) -> Option<Toggle> {
        Some(Toggle { layer, candidate }).filter(|toggle| self.written.contains(toggle) != is_written)
    }

    fn change_of_entry(&self, cell: Cell, digit: Option<Digit>) -> Move {
        let (old, new) = (self.entry(cell), digit.map(|digit| digit.at(cell)));
        let changed = [old, new].into_iter().flatten().filter(|_| old != new);
        changed.map(|candidate| Toggle { layer: Layer::Entry, candidate }).collect()
    }

    /// What changes nothing is no move.
    pub fn play(&mut self, toggles: Move) {
        if !toggles.is_empty() {
            self.flip(&toggles);
            self.done.push(toggles);
            self.undone.clear();
        }
    }

    pub fn undo(&mut self) -> bool {
        let Some(toggles) = self.done.pop() else { return false };
        self.flip(&toggles);
        self.undone.push(toggles);
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(toggles) = self.undone.pop() else { return false };
        self.flip(&toggles);
        self.done.push(toggles);
        true
    }

    fn flip(&mut self, toggles: &[Toggle]) {
        for &toggle in toggles {
            if !self.written.remove(&toggle) {
                self.written.insert(toggle);
            }
        }
    }

    /// A wrong entry, or else a wrongly erased candidate. `answers` is the solution of the cells that are not given.
    pub fn first_mistake(&self, answers: &[Candidate]) -> Option<Hint> {
        let wrong_entry = self.layer(Layer::Entry).find(|entry| !answers.contains(entry));
        let is_needed = |erased: &Candidate| answers.contains(erased) && self.entry(erased.cell).is_none();
        wrong_entry
            .map(Hint::WrongEntry)
            .or_else(|| self.layer(Layer::Erasure).find(is_needed).map(Hint::WronglyErased))
    }
}
