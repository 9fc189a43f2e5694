//! Two-ended pieces as the letters of words. A letter is a piece and its shape on the floor, whatever its genders.
//!
//! A loop has many spellings: from each start, in both directions, and mirrored. The least stands for them all.

use crate::layout::model::inventory::Inventory;
use crate::layout::model::piece::{Piece, fits};
use crate::layout::model::pose::Pose;
use crate::layout::model::step::Step;
use itertools::Itertools;

/// Positions are whole numbers of 2^-36 mm, so that sums do not depend on their order.
pub(super) const UNITS_PER_MM: f64 = (1u64 << 36) as f64;

/// The kind of which there are fewest. Its letters come first, so the least spelling of any loop starts with one.
pub(super) const RAREST: usize = 0;

/// A place in [`Alphabet::letters`].
pub(super) type LetterId = u16;

/// Enough of a step's shape to tell it from the other steps with its piece.
#[derive(Clone, Copy)]
struct Outline {
    end: Pose,
    middle: Pose,
}

impl Outline {
    fn of(piece: &Piece, step: &Step) -> Self {
        let [x, y] = step.body.apply(piece.shape(step.is_turned_over).circle.centre);
        Self { end: step.to, middle: Pose { x, y, ..Pose::ORIGIN } }
    }

    fn mirrored(self) -> Self {
        Self { end: self.end.mirrored(), middle: self.middle.mirrored() }
    }

    fn matches(self, other: Self) -> bool {
        self.end.is_at(other.end) && self.middle.is_at(other.middle)
    }
}

pub(super) struct Letter {
    /// The place of its piece in [`Alphabet::counts`].
    pub kind: usize,
    /// To the left, in the catalogue's directions.
    pub turn: u16,
    /// By heading: the change in x, y and height.
    pub moves: Vec<[i64; 3]>,
    pub length: f64,
    /// The same piece run from its other end.
    reverse: LetterId,
    mirror: Option<LetterId>,
    outline: Outline,
    /// The ways to lay it, which differ only in their genders.
    steps: Vec<Step>,
}

impl Letter {
    /// Its reverse and its mirror are for the caller to fill in.
    fn new(kind: usize, piece: &Piece, step: Step, directions: u16) -> Self {
        let move_at = |heading| {
            let to = Pose::facing(heading, directions).then(step.to);
            [to.x, to.y, to.z].map(|length| libm::round(length * UNITS_PER_MM) as i64)
        };
        Self {
            kind,
            turn: step.to.direction(directions),
            moves: (0..directions).map(move_at).collect(),
            length: piece.routes[0].length(),
            reverse: 0,
            mirror: None,
            outline: Outline::of(piece, &step),
            steps: vec![step],
        }
    }

    fn is_reverse_of(&self, step: &Step) -> bool {
        self.steps.iter().any(|own| own.entry == step.exit && own.is_turned_over == step.is_turned_over)
    }
}

/// The letters of one piece, which will be numbered from `first`.
fn letters_of(kind: usize, piece: &Piece, first: usize, directions: u16) -> Vec<Letter> {
    let mut letters = Vec::<Letter>::new();
    for step in piece.steps() {
        let outline = Outline::of(piece, &step);
        match letters.iter().position(|letter| letter.outline.matches(outline)) {
            Some(same) => letters[same].steps.push(step),
            None => letters.push(Letter::new(kind, piece, step, directions)),
        }
    }
    let id = |index: usize| (first + index) as LetterId;
    for index in 0..letters.len() {
        let (step, mirrored) = (letters[index].steps[0], letters[index].outline.mirrored());
        let reverse = letters.iter().position(|letter| letter.is_reverse_of(&step)).expect("a route runs both ways");
        let mirror = letters.iter().position(|letter| letter.outline.matches(mirrored));
        letters[index].reverse = id(reverse);
        letters[index].mirror = mirror.map(id);
    }
    letters
}

pub(super) struct Alphabet {
    /// In the order of their kinds.
    pub letters: Vec<Letter>,
    /// How many there are of each kind of piece, from the [`RAREST`] up.
    pub counts: Vec<u32>,
    pub directions: u16,
}

impl Alphabet {
    /// A bound on the memory that the alphabet of an inventory takes.
    pub fn bytes_for(inventory: &Inventory) -> usize {
        let steps = inventory.kinds().flat_map(Piece::steps).count();
        let moves = usize::from(inventory.catalogue().directions()) * size_of::<[i64; 3]>();
        steps * (moves + 3 * size_of::<Letter>() + 4 * size_of::<Step>())
    }

    pub fn new(inventory: &Inventory) -> Self {
        let directions = inventory.catalogue().directions();
        let (mut letters, mut counts) = (Vec::new(), Vec::new());
        for (kind, (piece, count)) in inventory.iter().sorted_by_key(|&(_, count)| count).enumerate() {
            let first = letters.len();
            letters.extend(letters_of(kind, piece, first, directions));
            counts.push(count);
        }
        Self { letters, counts, directions }
    }

    /// The length of all the pieces together.
    pub fn total_length(&self) -> f64 {
        let one_of_each_kind = self.letters.iter().unique_by(|letter| letter.kind);
        one_of_each_kind.map(|letter| f64::from(self.counts[letter.kind]) * letter.length).sum()
    }

    fn get(&self, letter: LetterId) -> &Letter {
        &self.letters[usize::from(letter)]
    }

    fn reversed(&self, word: &[LetterId]) -> Vec<LetterId> {
        word.iter().rev().map(|&letter| self.get(letter).reverse).collect()
    }

    /// The mirror image, unless a piece bends only one way.
    fn mirrored(&self, word: &[LetterId]) -> Option<Vec<LetterId>> {
        word.iter().map(|&letter| self.get(letter).mirror).collect()
    }

    /// Whether no other start, direction or mirror image spells the loop with a lesser word.
    pub fn is_least(&self, word: &[LetterId]) -> bool {
        let has_no_lesser_start =
            |other: &[LetterId]| (0..word.len()).all(|start| other[start..].iter().chain(&other[..start]).ge(word));
        let has_no_lesser_spelling =
            |other: &[LetterId]| has_no_lesser_start(other) && has_no_lesser_start(&self.reversed(other));
        has_no_lesser_spelling(word) && self.mirrored(word).is_none_or(|mirror| has_no_lesser_spelling(&mirror))
    }

    /// Steps that make the loop or its mirror image with every joint fitting, if there are any.
    pub fn realise(&self, word: &[LetterId]) -> Option<Vec<Step>> {
        let from_any_start =
            |word: &[LetterId]| self.get(word[0]).steps.iter().find_map(|&first| self.lay(word, first));
        from_any_start(word).or_else(|| from_any_start(&self.mirrored(word)?))
    }

    /// The first step's exit decides which way round each later piece goes.
    fn lay(&self, word: &[LetterId], first: Step) -> Option<Vec<Step>> {
        let mut steps = vec![first];
        let mut tip = first.exit_gender;
        for &letter in &word[1..] {
            let step = *self.get(letter).steps.iter().find(|step| fits(tip, step.entry_gender))?;
            tip = step.exit_gender;
            steps.push(step);
        }
        fits(tip, first.entry_gender).then_some(steps)
    }
}
