//! Formulas about the game.

use crate::logic::model::formula::{Formula, Letter};
use crate::model::board::Colour;
use crate::model::rules::{Cell, Rules};

pub(crate) fn disc(rules: Rules, colour: Colour, cell: Cell) -> Formula {
    Letter { colour, square: rules.square(cell) }.into()
}

fn one_of(rules: Rules, colour: Colour, lines: impl Iterator<Item = Vec<Cell>>) -> Formula {
    Formula::any(lines.map(|line| Formula::all(line.into_iter().map(|cell| disc(rules, colour, cell)))))
}

impl Formula {
    /// The colour has a line along the bottom row. It has no letter of the other colour.
    pub fn bottom_line(rules: Rules, colour: Colour) -> Self {
        one_of(rules, colour, rules.lines().filter(|line| line.iter().all(|cell| cell.row == 0)))
    }

    /// The colour has a line anywhere.
    pub fn any_line(rules: Rules, colour: Colour) -> Self {
        one_of(rules, colour, rules.lines())
    }

    /// No square holds both colours: true just of the valuations that are boards.
    pub fn one_colour_per_square(rules: Rules) -> Self {
        Self::all(rules.cells().map(|cell| !Self::all(Colour::BOTH.map(|colour| disc(rules, colour, cell)))))
    }

    /// No square holds both colours, no disc floats, and at most one colour has a line.
    ///
    /// Every reachable board satisfies it. So do some others, since it says nothing of turns.
    pub fn well_formed(rules: Rules) -> Self {
        let taken = |cell| Self::any(Colour::BOTH.map(|colour| disc(rules, colour, cell)));
        let rests = rules.cells().filter_map(|cell| Some(taken(cell).implies(taken(rules.offset(cell, 0, -1)?))));
        let two_winners = Self::all(Colour::BOTH.map(|colour| Self::any_line(rules, colour)));
        Self::one_colour_per_square(rules) & Self::all(rests) & !two_winners
    }
}
