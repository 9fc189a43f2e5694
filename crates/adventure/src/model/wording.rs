//! A world's own words for its moves, things and messages.

use crate::model::ids::{Id, ObjectId};
use crate::model::messages;
use crate::model::moves::Move;
use crate::model::parts::{Kind, Token};
use crate::model::world::{Model, World};
use itertools::Itertools;

impl World {
    /// A move as a command that the parser reads back as that move.
    ///
    /// It is `None` if the move has ids that are out of this world's range.
    pub fn spell(&self, action: Move) -> Option<String> {
        self.0.admits(action).then(|| self.0.spell(action))
    }
}

impl Model {
    pub fn spell(&self, action: Move) -> String {
        self.word(action, |object| self.objects[object].spelling.join(" "))
    }

    /// A move as the player is told to type it. Unlike its spelling, this has no ids, so identical things read alike.
    pub fn label(&self, action: Move) -> String {
        self.word(action, |object| self.objects[object].label.join(" "))
    }

    fn word(&self, action: Move, noun: impl Fn(ObjectId) -> String) -> String {
        if let Some(words) = self.two_words.as_ref().and_then(|parser| parser.spell(action)) {
            return words;
        }
        match action {
            Move::Go(direction) => format!("go {}", self.directions[direction]),
            Move::Take(a) => format!("take {}", noun(a)),
            Move::Drop(a) => format!("drop {}", noun(a)),
            Move::Put(a, b) if self.objects[b].kind == Kind::Supporter => format!("put {} on {}", noun(a), noun(b)),
            Move::Put(a, b) => format!("put {} in {}", noun(a), noun(b)),
            Move::Give(a, b) => format!("give {} to {}", noun(a), noun(b)),
            Move::Wear(a) => format!("wear {}", noun(a)),
            Move::TakeOff(a) if self.has_off_twin(a) => format!("remove {}", noun(a)),
            Move::TakeOff(a) => format!("take off {}", noun(a)),
            Move::Open(a) => format!("open {}", noun(a)),
            Move::Close(a) => format!("close {}", noun(a)),
            Move::Unlock(a) => format!("unlock {}", noun(a)),
            Move::Lock(a) => format!("lock {}", noun(a)),
            Move::Examine(a) => format!("examine {}", noun(a)),
            Move::Look => "look".into(),
            Move::Inventory => "inventory".into(),
            Move::Wait => "wait".into(),
            Move::Command(command) => self.phrase(&self.commands[command], noun),
        }
    }

    /// Whether `take off` and this object's name could also mean taking another: an `off switch` beside a `switch`.
    fn has_off_twin(&self, object: ObjectId) -> bool {
        let spelling = &self.objects[object].spelling;
        self.objects
            .iter()
            .any(|other| matches!(&other.spelling[..], [off, rest @ ..] if off == "off" && rest == &spelling[..]))
    }

    /// An author's wording as text, with `noun` for the objects in it.
    pub fn phrase(&self, tokens: &[Token], noun: impl Fn(ObjectId) -> String) -> String {
        let word = |token: &Token| match token {
            Token::Word(word) => word.clone(),
            Token::Noun(object) => noun(*object),
            Token::Slot(slot) => self.fillers.of(*slot).clone(),
        };
        tokens.iter().map(word).join(" ")
    }

    /// A message with its placeholders filled in. It starts with a capital if it is a sentence.
    pub fn say(&self, key: &str, values: &[(&str, &str)]) -> String {
        let template = self.messages.get(key).map(String::as_str).or(messages::default(key)).unwrap_or(key);
        let mut pieces = template.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let filled = piece.split_once('}').and_then(|(name, rest)| {
                let &(_, value) = values.iter().find(|&&(placeholder, _)| placeholder == name)?;
                Some([value, rest].concat())
            });
            text += &filled.unwrap_or_else(|| format!("{{{piece}"));
        }
        if template.starts_with('{') && template.ends_with(['.', '!', '?']) { capitalised(&text) } else { text }
    }

    /// A message about one object or creature.
    pub fn about(&self, key: &str, object: ObjectId) -> Option<String> {
        let name = self.the(object)?;
        Some(self.say(key, &[("object", &name), ("creature", &name)]))
    }

    /// The object's name after `the`, or alone if it is a proper name.
    pub fn the(&self, object: ObjectId) -> Option<String> {
        let object = self.objects.get(object.index())?;
        Some(if object.article.is_empty() { object.name.clone() } else { format!("the {}", object.name) })
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}
