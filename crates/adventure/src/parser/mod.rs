//! Reads one command as moves.
//!
//! Every wording that fits is tried, the author's before the built-in ones, and the first whose nouns resolve is meant.
//! If none does, the failure that says most is reported.

mod explain;
mod line;
mod nouns;

pub(crate) use line::Line;

use crate::model::{Cells, LOCKED, Model, Token, Value, Verb};
use crate::words::{self, GRAMMAR, Word, fits, patterns};
use crate::{Event, Misunderstanding, Move, ObjectId, Place, Refusal, RoomId, State};
use itertools::{Itertools, chain};
use nouns::Role;

const MAX_WORDS: usize = 40;

/// Wordings that no rule can name as built in, so that authors are free to give them another meaning.
const LOOSE_GRAMMAR: [(Verb, &str); 10] = [
    (Verb::Look, "exits"),
    (Verb::Inventory, "x me|x myself|examine me|examine myself|look at me|look at myself"),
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
const REVERSED_GRAMMAR: [(Verb, &str); 2] =
    [(Verb::Unlock, "use *|use * on *|use * with *|use * in *"), (Verb::Give, "give * *|offer * *|hand * *|feed * *")];

/// Ways to go that every room understands, unless the author has a direction of that name.
const BACK: &str = "back";
const LEAVE: [&str; 2] = ["exit", "leave"];

pub(crate) enum Failure {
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
    fn vagueness(&self) -> u8 {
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

/// The player's answer to "Which do you mean?": the vague words, and the object chosen.
pub(crate) type Choice = (Vec<Word>, ObjectId);

type Reading = Result<Vec<Move>, Failure>;

pub(crate) struct Parser<'a> {
    model: &'a Model,
    cells: &'a [Value],
    visible: Vec<ObjectId>,
    /// What pronouns mean.
    recent: &'a [ObjectId],
    choices: &'a [Choice],
    /// The room that the player was in before this one.
    came_from: Option<RoomId>,
}

fn pattern_of(phrase: &[Token]) -> Vec<Option<&str>> {
    phrase.iter().map(|token| if let Token::Word(word) = token { Some(word.as_str()) } else { None }).collect()
}

fn built_in_patterns<'a>() -> impl Iterator<Item = Vec<Option<&'a str>>> {
    chain!(GRAMMAR, LOOSE_GRAMMAR, REVERSED_GRAMMAR).flat_map(|(_, forms)| patterns(forms))
}

impl<'a> Parser<'a> {
    pub fn new(state: &'a State, recent: &'a [ObjectId], choices: &'a [Choice], came_from: Option<RoomId>) -> Self {
        Self { model: state.model(), cells: &state.cells, visible: state.visible(), recent, choices, came_from }
    }

    fn phrases(&self) -> impl Iterator<Item = (&'a [Token], Move)> + Clone + use<'a> {
        let commands = self.model.commands.entries().map(|(id, phrase)| (phrase.as_slice(), Move::Command(id)));
        commands.chain(self.model.synonyms.iter().map(|(phrase, action)| (phrase.as_slice(), *action)))
    }

    fn patterns(&self) -> impl Iterator<Item = Vec<Option<&'a str>>> + use<'a> {
        built_in_patterns().chain(self.phrases().map(|(phrase, _)| pattern_of(phrase)))
    }

    /// The patterns that a reply may draw on, the built-in ones first.
    fn public_patterns(&self) -> Vec<Vec<Option<&'a str>>> {
        let public = self.phrases().filter(|&(phrase, _)| !self.model.secrets.contains(phrase));
        built_in_patterns().chain(public.map(|(phrase, _)| pattern_of(phrase))).collect()
    }

    /// Whether a command can begin with this word.
    pub fn is_verb(&self, word: &Word) -> bool {
        let alone = std::slice::from_ref(word);
        self.patterns().any(|pattern| pattern[0] == Some(word))
            || words::meta(alone).is_some()
            || word == BACK
            || LEAVE.contains(&word.as_str())
            || self.model.directions.contains(&words::direction(alone))
    }

    /// Which of `objects` an answer to "Which do you mean?" picks, if it is such an answer.
    pub fn choose(&self, answer: &[Word], objects: &[ObjectId]) -> Option<Vec<ObjectId>> {
        let words = answer.iter().filter(|&word| word != "one").cloned().collect_vec();
        let fitting = objects.iter().copied().filter(|&object| self.describes(&words, object)).collect_vec();
        Some(fitting).filter(|fitting| !words.is_empty() && !fitting.is_empty())
    }

    /// The move that the game itself would spell with just these words.
    pub fn spelt(&self, words: &[Word]) -> Option<Move> {
        let is_named = |object: ObjectId| self.model.objects[object].spelling.iter().all(|word| words.contains(word));
        let mut moves = Vec::new();
        self.model.candidates_among(self.cells, is_named, &mut moves);
        let text = words.join(" ");
        moves.into_iter().find(|&action| self.model.spell(action) == text)
    }

    /// Reads the words of one command, as typed. There must be at least one.
    pub fn parse(&self, typed: &[Word]) -> Reading {
        // A move as it is spelt is that move, whatever else its words could mean. So all that the game prints can be typed.
        if let Some(action) = self.spelt(typed) {
            return Ok(vec![action]);
        }
        let words = words::without_articles(typed.to_vec());
        if words.len() > MAX_WORDS {
            return Err(Misunderstanding::TooLong.into());
        }
        if words.len() < typed.len()
            && let Some(action) = self.spelt(&words)
        {
            return Ok(vec![action]);
        }
        self.by_grammar(&words)
    }

    fn by_grammar(&self, words: &[Word]) -> Reading {
        let own = self.phrases().flat_map(|(phrase, action)| {
            fits(&pattern_of(phrase), words).into_iter().map(move |slots| self.own(phrase, action, &slots))
        });
        let built_in = chain(&GRAMMAR, &LOOSE_GRAMMAR).flat_map(|&(verb, forms)| {
            patterns(forms).flat_map(|pattern| fits(&pattern, words)).map(move |slots| self.built_in(verb, &slots))
        });
        let reversed = REVERSED_GRAMMAR.iter().flat_map(|&(verb, forms)| {
            patterns(forms)
                .flat_map(|pattern| fits(&pattern, words))
                .filter_map(move |slots| self.reversed(verb, &slots))
        });
        // `talk dog` for `talk to dog`.
        let terse = self.phrases().filter_map(|(phrase, action)| match (phrase, words) {
            ([Token::Word(verb), Token::Word(link), Token::Noun(_)], [first, noun @ ..])
                if verb == first && !noun.is_empty() && ["to", "at", "with"].contains(&link.as_str()) =>
            {
                Some(self.own(phrase, action, &[noun]))
            }
            _ => None,
        });
        let mut failures = Vec::new();
        for reading in chain!(own, built_in, reversed, terse) {
            match reading {
                Ok(moves) => return Ok(moves),
                Err(failure) => failures.push(failure),
            }
        }
        let failure = failures.into_iter().min_by_key(Failure::vagueness);
        Err(match (self.unknown_word(words), failure) {
            (Some(unknown), _) => unknown.into(),
            (None, None | Some(Failure::Text(Misunderstanding::Sentence))) => self.incomplete(words).into(),
            (None, Some(failure)) => failure,
        })
    }

    fn own(&self, phrase: &[Token], action: Move, slots: &[&[Word]]) -> Reading {
        let nouns = phrase.iter().filter_map(|token| if let Token::Noun(noun) = token { Some(*noun) } else { None });
        for (noun, words) in nouns.zip(slots) {
            let named = self.one(words, Role::OneOf(&self.rivals(phrase)))?;
            if named != noun {
                return Err(Refusal::Unsuitable(named).into());
            }
        }
        Ok(vec![action])
    }

    /// The nouns of all the author's wordings that have this one's shape.
    fn rivals(&self, phrase: &[Token]) -> Vec<ObjectId> {
        let alike = self.phrases().filter(|(other, _)| pattern_of(other) == pattern_of(phrase));
        alike.flat_map(|(_, action)| self.model.nouns(action)).collect()
    }

    fn built_in(&self, verb: Verb, slots: &[&[Word]]) -> Reading {
        let (objects, second) = match (verb, slots) {
            (Verb::Go, [way]) => return Ok(vec![self.way(way)?]),
            (_, []) => return Ok(verb.with(&[]).into_iter().collect()),
            (Verb::Take, [items, holder]) => {
                let holder = self.one(holder, Role::Holder)?;
                let items = self.many(items, Role::Content(holder))?;
                let inside = |&item: &ObjectId| {
                    self.model.objects[item].is_door() || self.cells.place(item) == Place::Within(holder)
                };
                (if items.iter().all(inside) { items } else { return Err(Refusal::NotHere.into()) }, None)
            }
            (Verb::Unlock | Verb::Lock, [lock, key]) => (vec![self.lock(verb, lock, key)?], None),
            (Verb::Put, [items, holder]) => {
                let holder = self.one(holder, Role::Holder)?;
                (self.many(items, Role::Deposit(holder))?, Some(holder))
            }
            (_, [items, to]) => (self.many(items, Role::Object(verb))?, Some(self.one(to, Role::Recipient)?)),
            (_, [items, ..]) => (self.many(items, Role::Object(verb))?, None),
        };
        let action = |object: ObjectId| match verb {
            Verb::Open if self.opens_by_key(object) => Some(Move::Unlock(object)),
            _ => verb.with(&chain([object], second).collect_vec()),
        };
        Ok(objects.into_iter().filter_map(action).collect())
    }

    /// `give SOMEONE THING`, and `use KEY` with or without its lock. Other nouns make no such command.
    fn reversed(&self, verb: Verb, slots: &[&[Word]]) -> Option<Reading> {
        match (verb, slots) {
            (Verb::Give, &[to, items]) => {
                self.one(to, Role::Recipient).ok().filter(|&to| self.model.objects[to].is_creature())?;
                Some(self.built_in(verb, &[items, to]))
            }
            (_, &[key, lock]) => Some(self.built_in(verb, &[lock, key])),
            (_, keys) => Some(self.one(keys[0], Role::Key).and_then(|key| {
                let locks = self.visible.iter().filter(|&&lock| self.model.objects[lock].key == Some(key));
                let lock = locks.min_by_key(|&&lock| self.model.lid(self.cells, lock) != LOCKED);
                lock.map(|&lock| vec![Move::Unlock(lock)]).ok_or(Refusal::NoEffect.into())
            })),
        }
    }

    /// `open` unlocks if the key is in hand, unless the author has a rule for it.
    fn opens_by_key(&self, object: ObjectId) -> bool {
        self.model.lid(self.cells, object) == LOCKED
            && self.model.objects[object].key.is_some_and(|key| self.cells.place(key).is_on_player())
            && !self.model.answers.contains_key(&Move::Open(object))
    }

    /// The door or container in `unlock LOCK with KEY`.
    fn lock(&self, verb: Verb, lock: &[Word], key: &[Word]) -> Result<ObjectId, Failure> {
        let (lock, key) = (self.one(lock, Role::Object(verb))?, self.one(key, Role::Key)?);
        let object = &self.model.objects[lock];
        if self.model.objects[key].is_door() || !self.cells.place(key).is_on_player() {
            Err(Refusal::NotHeld(key).into())
        } else if object.lid.is_some() && object.key != Some(key) {
            Err(Refusal::WrongKey(key).into())
        } else {
            Ok(lock)
        }
    }

    /// A direction, the name of a neighbouring room or of the door to it, the way back or the way out.
    fn way(&self, words: &[Word]) -> Result<Move, Failure> {
        let name = words::direction(words);
        let names = |exit: &&crate::Exit| {
            let room = words::split(&self.model.rooms[exit.to].name);
            words.iter().all(|word| room.contains(word)) || exit.door.is_some_and(|door| self.describes(words, door))
        };
        let exits = &self.model.rooms[self.cells.room()].exits;
        let own = self.model.directions.find(|direction| *direction == name);
        let exit = if name == BACK && exits.iter().all(|exit| Some(exit.direction) != own) {
            exits.iter().find(|exit| Some(exit.to) == self.came_from).ok_or(Misunderstanding::NoDirection)
        } else if let Some(direction) = own {
            return Ok(Move::Go(direction));
        } else if LEAVE.contains(&name.as_str()) {
            let out = exits.iter().find(|exit| self.model.directions[exit.direction] == "out");
            out.or(exits.iter().exactly_one().ok()).ok_or(Misunderstanding::NoDirection)
        } else {
            exits.iter().filter(names).exactly_one().map_err(|_| Misunderstanding::Sentence)
        };
        Ok(Move::Go(exit?.direction))
    }
}
