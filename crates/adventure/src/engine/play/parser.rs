//! What the parser knows while it reads one command: the wordings that there are, and what is in sight.

use crate::model::dialogue::Choice;
use crate::model::event::{Event, Misunderstanding, Refusal};
use crate::model::ids::{ObjectId, RoomId};
use crate::model::logic::Value;
use crate::model::moves::{Move, Verb};
use crate::model::parts::Token;
use crate::model::state::State;
use crate::model::words::{self, GRAMMAR, Word, patterns};
use crate::model::world::Model;
use itertools::{Itertools, chain};

/// Wordings that no rule can name as built in, so that authors are free to give them another meaning.
pub(super) const LOOSE_GRAMMAR: [(Verb, &str); 9] = [
    (Verb::Look, "exits"),
    (Verb::Drop, "throw *|leave *|put * on floor|put * on ground|drop * on floor|drop * on ground"),
    (Verb::Take, "take * from *|take * out of *|take * off *|get * from *|get * out of *|remove * from *"),
    (Verb::Unlock, "unlock * with *|open * with *|unlock * and *"),
    (Verb::Lock, "lock * with *"),
    (Verb::Put, "hang * on *|hang up * on *|place * in *|place * on *|insert * in *|insert * into *|put * and *"),
    (Verb::Give, "feed * to *|hand * to *|give * and *"),
    (Verb::Examine, "read *|search *|look in *|look inside *|look on *|look under *|look behind *|look *|l *"),
    (Verb::Go, "enter *|go through *|*"),
];

/// As those, but with the nouns the other way round. The lock may go unnamed.
pub(super) const REVERSED_GRAMMAR: [(Verb, &str); 2] =
    [(Verb::Unlock, "use *|use * on *|use * with *|use * in *"), (Verb::Give, "give * *|offer * *|hand * *|feed * *")];

/// Ways to go that every room understands, unless the author has a direction of that name.
pub(super) const BACK: &str = "back";
pub(super) const LEAVE: [&str; 2] = ["exit", "leave"];

pub(super) enum Failure {
    Text(Misunderstanding),
    World(Refusal),
}

impl From<Misunderstanding> for Failure {
    fn from(cause: Misunderstanding) -> Self {
        Self::Text(cause)
    }
}

impl From<Refusal> for Failure {
    fn from(cause: Refusal) -> Self {
        Self::World(cause)
    }
}

impl Failure {
    /// Lower says more.
    pub fn vagueness(&self) -> u8 {
        match self {
            Self::Text(Misunderstanding::Ambiguous(..) | Misunderstanding::Pronoun(_)) => 0,
            Self::World(Refusal::Unsuitable(_)) => 2,
            Self::Text(Misunderstanding::OnlyOne) => 3,
            Self::Text(Misunderstanding::Sentence) => 4,
            _ => 1,
        }
    }

    pub fn event(self) -> Event {
        match self {
            Self::Text(cause) => Event::NotUnderstood(cause),
            Self::World(cause) => Event::Refused(cause),
        }
    }
}

pub(super) type Reading = Result<Vec<Move>, Failure>;

#[derive(Clone)]
pub(super) struct Parser<'a> {
    pub model: &'a Model,
    pub cells: &'a [Value],
    pub visible: Vec<ObjectId>,
    /// What pronouns mean.
    pub recent: &'a [ObjectId],
    pub choices: &'a [Choice],
    /// The room that the player was in before this one.
    pub came_from: Option<RoomId>,
    /// The object to take if a noun fits it and others that are identical.
    pub favourite: Option<ObjectId>,
}

/// A wording as a pattern for [`words::fits`], with a slot for each noun.
pub(super) fn pattern_of(phrase: &[Token]) -> Vec<Option<&str>> {
    phrase.iter().map(Token::word).collect()
}

pub(super) fn built_in_patterns<'a>() -> impl Iterator<Item = Vec<Option<&'a str>>> {
    chain!(GRAMMAR, LOOSE_GRAMMAR, REVERSED_GRAMMAR).flat_map(|(_, forms)| patterns(forms))
}

impl<'a> Parser<'a> {
    pub fn new(state: &'a State, recent: &'a [ObjectId], choices: &'a [Choice], came_from: Option<RoomId>) -> Self {
        Self {
            model: state.model(),
            cells: &state.cells,
            visible: state.visible(),
            recent,
            choices,
            came_from,
            favourite: None,
        }
    }

    /// The author's wordings, each with the move that it means.
    pub fn phrases(&self) -> impl Iterator<Item = (&'a [Token], Move)> + Clone + use<'a> {
        let commands = self.model.commands.entries().map(|(id, phrase)| (phrase.as_slice(), Move::Command(id)));
        commands.chain(self.model.synonyms.iter().map(|(phrase, action)| (phrase.as_slice(), *action)))
    }

    pub fn patterns(&self) -> impl Iterator<Item = Vec<Option<&'a str>>> + use<'a> {
        built_in_patterns().chain(self.phrases().map(|(phrase, _)| pattern_of(phrase)))
    }

    /// The patterns that a reply may draw on, the built-in ones first.
    pub fn public_patterns(&self) -> Vec<Vec<Option<&'a str>>> {
        let public = self.phrases().filter(|&(phrase, _)| !self.model.secrets.contains(phrase));
        built_in_patterns().chain(public.map(|(phrase, _)| pattern_of(phrase))).collect()
    }

    /// Whether a command can begin with this word.
    pub fn is_verb(&self, word: &Word) -> bool {
        let alone = std::slice::from_ref(word);
        self.patterns().any(|pattern| pattern[0] == Some(word))
            || words::meta(alone).is_some()
            || self.is_usual_verb(word)
            || word == BACK
            || LEAVE.contains(&word.as_str())
            || self.model.directions.contains(&words::direction(alone))
    }

    /// Which of `objects` an answer to "Which do you mean?" picks, if it is such an answer.
    pub fn choose(&self, answer: &[Word], objects: &[ObjectId]) -> Option<Vec<ObjectId>> {
        let words = answer.iter().filter(|&word| word != "one").cloned().collect_vec();
        let fitting = objects.iter().copied().filter(|&object| self.describes(&words, object)).collect_vec();
        let exact = fitting.iter().find(|&&object| self.model.objects[object].label == words).map(|&it| vec![it]);
        Some(exact.unwrap_or(fitting)).filter(|fitting| !words.is_empty() && !fitting.is_empty())
    }

    /// The move that the game itself would spell with just these words.
    pub fn spelt(&self, words: &[Word]) -> Option<Move> {
        let is_named = |object: ObjectId| self.model.objects[object].spelling.iter().all(|word| words.contains(word));
        let mut moves = Vec::new();
        self.model.candidates_among(self.cells, is_named, &mut moves);
        let text = words.join(" ");
        moves.into_iter().find(|&action| self.model.spell(action) == text)
    }
}
