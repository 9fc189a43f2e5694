//! Puts a text that depends on the state into words.

use crate::model::ids::RuleId;
use crate::model::logic::{Cells, Value};
use crate::model::moves::Move;
use crate::model::slots::{Fillings, OpenCommand, Slot};
use crate::model::text::{Piece, Text};
use crate::model::wording::capitalised;
use crate::model::world::Model;

impl Model {
    /// What fills the slots of a rule's open command: what the move itself names, and for the rest what was typed.
    pub fn fillings(&self, rule: RuleId, action: Move, typed: &Fillings) -> Fillings {
        let is_own = |open: &OpenCommand| self.rules[rule].answers(Move::Command(open.catch_all));
        let named = self.open_commands.iter().find_map(|open| open.instances.get(&action).filter(|_| is_own(open)));
        let Fillings { thing, topic, number } = named.cloned().unwrap_or_default();
        Fillings {
            thing: thing.or(typed.thing),
            topic: topic.or(typed.topic.clone()),
            number: number.or(typed.number.clone()),
        }
    }

    /// A text as it reads in a state.
    pub fn resolve(&self, cells: &[Value], text: &Text) -> String {
        self.resolve_for(cells, text, &Fillings::default())
    }

    /// A text as it reads in a state, in answer to a command whose slots were filled so.
    pub fn resolve_for(&self, cells: &[Value], text: &Text, fillings: &Fillings) -> String {
        let mut written = String::new();
        self.write(cells, text, fillings, &mut written);
        written
    }

    fn write(&self, cells: &[Value], text: &Text, fillings: &Fillings, written: &mut String) {
        /// What stands for a slot when a move is made without the parser.
        const UNFILLED: &str = "something";
        for piece in &text.0 {
            match piece {
                Piece::Words(words) => written.push_str(words),
                Piece::Counter(cell) => written.push_str(&self.variables[*cell].number(cells.at(*cell)).to_string()),
                Piece::Score => written.push_str(&self.points(cells).to_string()),
                Piece::Name(object) => write_name(self.the(*object).as_deref().unwrap_or(UNFILLED), written),
                Piece::Slot(Slot::Thing) => {
                    write_name(fillings.thing.and_then(|it| self.the(it)).as_deref().unwrap_or(UNFILLED), written);
                }
                Piece::Slot(Slot::Topic) => {
                    // A more particular wording may have read the same words as a number or a thing.
                    let topic =
                        fillings.topic.clone().or(fillings.number.clone()).or_else(|| self.the(fillings.thing?));
                    written.push_str(topic.as_deref().unwrap_or(UNFILLED));
                }
                Piece::Slot(Slot::Number) => written.push_str(fillings.number.as_deref().unwrap_or(UNFILLED)),
                Piece::Choice { when, text, otherwise } => {
                    self.write(cells, if self.holds(cells, when) { text } else { otherwise }, fillings, written);
                }
            }
        }
    }

    /// Gives each part whose text varies that text as it reads at the start, for [`Rule::text`](crate::Rule::text) and
    /// its kin.
    pub fn settle_texts(&mut self) {
        let texts = std::mem::take(&mut self.texts);
        let mut start = self.initial.clone();
        self.award(&mut start, |_| {});
        for (&room, text) in &texts.rooms {
            self.rooms[room].description = self.resolve(&start, text);
        }
        for (&room, text) in &texts.glimpses {
            self.rooms[room].glimpse = self.resolve(&start, text);
        }
        for (&object, text) in &texts.objects {
            self.objects[object].description = Some(self.resolve(&start, text));
        }
        for (&rule, text) in &texts.rules {
            self.rules[rule].text = self.resolve(&start, text);
        }
        for (&ending, text) in &texts.endings {
            self.endings[ending].text = self.resolve(&start, text);
        }
        self.texts = texts;
    }
}

/// Adds a name, with a capital if it starts a sentence.
fn write_name(name: &str, written: &mut String) {
    let before = written.trim_end();
    if before.is_empty() || before.ends_with(['.', '!', '?']) {
        written.push_str(&capitalised(name));
    } else {
        written.push_str(name);
    }
}
