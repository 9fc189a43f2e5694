//! Finds the objects that a noun phrase means.

use crate::engine::play::parser::{Failure, Parser};
use crate::model::dialogue::Choice;
use crate::model::event::{Misunderstanding, Refusal};
use crate::model::ids::ObjectId;
use crate::model::logic::{Cells, LOCKED, OPEN, Place};
use crate::model::moves::Verb;
use crate::model::number::Determiner;
use crate::model::words::{self, ALL, BUT, PRONOUNS, Word};
use itertools::Itertools;

/// What a noun is wanted for. It decides what `all` covers, and settles a vague noun where only one object makes sense.
#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    Object(Verb),
    /// What is taken from this holder.
    Content(ObjectId),
    /// What is put in this holder.
    Deposit(ObjectId),
    Holder,
    Recipient,
    Key,
    OneOf(&'a [ObjectId]),
}

fn is_one_of(words: &[Word], set: &[&str]) -> bool {
    matches!(words, [word] if set.contains(&word.as_str()))
}

impl Parser<'_> {
    pub(super) fn suits(&self, id: ObjectId, role: Role<'_>) -> bool {
        let (object, cells) = (&self.model.objects[id], self.cells);
        let place = if object.is_door() { Place::Nowhere } else { cells.place(id) };
        match role {
            Role::Object(Verb::Take) => object.portable && !cells.outermost(id).is_on_player(),
            Role::Object(Verb::Drop | Verb::Give) | Role::Key => place == Place::Held,
            Role::Object(Verb::Wear) => object.wearable && place == Place::Held,
            Role::Object(Verb::TakeOff) => place == Place::Worn,
            Role::Object(Verb::Unlock) => self.model.lid(cells, id) == LOCKED,
            Role::Object(Verb::Open) => self.model.lid(cells, id) != OPEN,
            Role::Object(Verb::Close | Verb::Lock) => object.lid.is_some() && self.model.lid(cells, id) != LOCKED,
            Role::Object(_) => true,
            Role::Content(holder) => place == Place::Within(holder),
            Role::Deposit(holder) => place == Place::Held && id != holder,
            Role::Holder => object.is_holder(),
            Role::Recipient => object.is_creature(),
            Role::OneOf(objects) => objects.contains(&id),
        }
    }

    pub(super) fn describes(&self, words: &[Word], object: ObjectId) -> bool {
        words.iter().all(|word| self.model.objects[object].vocabulary.contains(word))
    }

    /// The visible objects that the words could mean. A full name means its object, or one identical to it.
    fn matches(&self, words: &[Word]) -> Vec<ObjectId> {
        let visible = self.visible.iter().copied();
        if is_one_of(words, &PRONOUNS) {
            return visible.filter(|object| self.recent.contains(object)).collect();
        }
        match visible.clone().find(|&object| self.model.objects[object].spelling == words) {
            Some(object) if self.model.objects[object].label == words => {
                visible.filter(|&other| self.are_identical(object, other)).collect()
            }
            Some(object) => vec![object],
            None => visible.filter(|&object| self.describes(words, object)).collect(),
        }
    }

    /// What the words name among the things that only darkness hides. The machine says what comes of groping for it.
    fn unseen(&self, words: &[Word]) -> Option<ObjectId> {
        self.model.items().find(|&item| self.describes(words, item) && self.model.in_reach(self.cells, item, false))
    }

    /// Why the words name nothing in sight.
    pub(super) fn missing(&self, words: &[Word], role: Role<'_>) -> Failure {
        let pronoun = is_one_of(words, &PRONOUNS);
        let elsewhere = self.model.objects.ids().find(|&object| !pronoun && self.describes(words, object));
        match (elsewhere.or(self.recent.first().copied().filter(|_| pronoun)), role) {
            (None, _) if pronoun => Misunderstanding::Pronoun(words[0].clone()).into(),
            (None, _) if words.iter().any(|word| word == "and") || is_one_of(words, &ALL) => {
                Misunderstanding::OnlyOne.into()
            }
            (None, _) if !words.iter().all(|word| self.is_noun(word)) => Misunderstanding::Sentence.into(),
            (Some(object), Role::Object(Verb::Drop | Verb::Give) | Role::Deposit(_) | Role::Key) => {
                Refusal::NotHeld(object).into()
            }
            _ if self.model.is_dark(self.cells) => Refusal::TooDark.into(),
            _ => Refusal::NotHere.into(),
        }
    }

    /// The one object that the words mean.
    pub(super) fn one(&self, words: &[Word], role: Role<'_>) -> Result<ObjectId, Failure> {
        let (determiner, words) = self.split_determiner(words);
        let mut found = self.matches(words);
        if found.is_empty() && determiner.is_some() {
            found = self.several(words);
        }
        match determiner {
            Some(Determiner::Count(2..)) => return Err(Misunderstanding::OnlyOne.into()),
            Some(Determiner::Ordinal(position)) if !found.is_empty() => {
                return found.get(position).copied().ok_or(Misunderstanding::TooFew.into());
            }
            _ => {}
        }
        if found.iter().any(|&object| self.suits(object, role)) {
            found.retain(|&object| self.suits(object, role));
        }
        let is_new = |object: &ObjectId| !self.recent.contains(object);
        if determiner == Some(Determiner::Another) && found.iter().any(is_new) {
            found.retain(is_new);
        }
        let is_called_so = |&object: &ObjectId| self.model.objects[object].label == words;
        if found.iter().any(is_called_so) {
            found.retain(is_called_so);
        }
        // `coffee` is the cup of coffee rather than the coffee machine.
        let is_head = |&object: &ObjectId| words::split(&self.model.objects[object].name).last() == words.last();
        if found.iter().any(is_head) {
            found.retain(is_head);
        }
        let found = self.one_of_each_kind(found);
        let answers_this = |choice: &&Choice| choice.words == words && found.contains(&choice.object);
        if let Some(choice) = self.choices.iter().find(answers_this) {
            return Ok(choice.object);
        }
        match found[..] {
            [] => self.unseen(words).ok_or_else(|| self.missing(words, role)),
            [object] => Ok(object),
            [object, ..] if determiner.is_some() => Ok(object),
            _ => Err(Misunderstanding::Ambiguous(words.join(" "), found).into()),
        }
    }

    /// The objects in a list such as `key and lamp`, `keys`, `two coins` or `all but the lamp`.
    pub(super) fn many(&self, words: &[Word], role: Role<'_>) -> Result<Vec<ObjectId>, Failure> {
        if (!self.matches(words).is_empty() || self.unseen(words).is_some()) && !is_one_of(words, &["them"]) {
            return Ok(vec![self.one(words, role)?]);
        }
        let (wanted, unwanted) =
            words.split_at(words.iter().position(|word| BUT.contains(&word.as_str())).unwrap_or(words.len()));
        let mut objects = Vec::new();
        for part in wanted.split(|word| word == "and").filter(|part| !part.is_empty()) {
            objects.extend(self.listed(part, role)?);
        }
        for part in unwanted.get(1..).unwrap_or_default().split(|word| word == "and").filter(|part| !part.is_empty()) {
            let excluded = match self.split_determiner(part) {
                (Some(_), _) => self.listed(part, role)?,
                (None, _) => self.group(part, role).unwrap_or_else(|| self.matches(part)),
            };
            if excluded.is_empty() {
                return Err(self.missing(part, role));
            }
            objects.retain(|object| !excluded.contains(object));
        }
        if objects.is_empty() {
            Err(Misunderstanding::NothingThere.into())
        } else {
            Ok(objects.into_iter().unique().collect())
        }
    }

    /// The objects of one item in a list.
    fn listed(&self, words: &[Word], role: Role<'_>) -> Result<Vec<ObjectId>, Failure> {
        match self.split_determiner(words) {
            (Some(Determiner::Count(count @ 2..)), kind) => self.counted(count, kind, role),
            (None, _) => self.group(words, role).map_or_else(|| self.one(words, role).map(|one| vec![one]), Ok),
            (Some(_), _) => Ok(vec![self.one(words, role)?]),
        }
    }

    /// What `all`, `them` or a plural covers.
    fn group(&self, words: &[Word], role: Role<'_>) -> Option<Vec<ObjectId>> {
        if is_one_of(words, &["them"]) {
            return Some(self.matches(words)).filter(|objects| !objects.is_empty());
        }
        let all = is_one_of(&words[..1], &ALL);
        let kind = &words[usize::from(all)..];
        let mut covered = self.several(kind.strip_prefix(&[Word::from("of")]).unwrap_or(kind));
        // The plural of what is here may be a word in the name of something else.
        let is_plural = kind.iter().any(|word| !self.is_noun(word) && self.is_plural(word))
            || !covered.is_empty() && self.matches(words).is_empty();
        covered.retain(|&object| self.suits(object, role));
        if matches!(role, Role::Object(Verb::Examine)) {
            let looks = |&id: &ObjectId| (&self.model.objects[id].label, &self.model.objects[id].description);
            covered = covered.into_iter().unique_by(looks).collect();
        }
        (all || is_plural).then_some(covered)
    }

    pub(super) fn is_noun(&self, word: &str) -> bool {
        self.model.objects.iter().any(|object| object.vocabulary.iter().any(|own| own == word))
    }
}
