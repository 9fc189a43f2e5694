//! Two-ended pieces as the letters of words. A letter is a piece and its shape on the floor, whatever its genders.

use crate::layout::Inventory;
use crate::layout::model::piece::{Step, fits};
use crate::layout::model::pose::Pose;
use itertools::Itertools;

/// Positions are whole numbers of 2^-36 mm, so that sums do not depend on their order.
pub(super) const UNITS_PER_MM: f64 = (1u64 << 36) as f64;

pub(super) type LetterId = u16;

pub(super) struct Letter {
    /// The place of its piece in [`Alphabet::counts`].
    pub kind: usize,
    pub turn: u16,
    /// By heading: the change in x, y and height.
    pub moves: Vec<[i64; 3]>,
    pub length: f64,
    /// The same piece run from its other end.
    reverse: LetterId,
    mirror: Option<LetterId>,
    /// Where it ends, and where its middle is.
    shape: [Pose; 2],
    steps: Vec<Step>,
}

pub(super) struct Alphabet {
    /// The rarest piece's come first, so the least spelling of any loop starts with one of those.
    pub letters: Vec<Letter>,
    pub counts: Vec<u32>,
    pub directions: u16,
}

fn is_same(a: [Pose; 2], b: [Pose; 2]) -> bool {
    a[0].is_at(b[0]) && a[1].is_at(b[1])
}

impl Alphabet {
    /// A bound on the memory that the alphabet of an inventory takes.
    pub fn bytes_for(inventory: &Inventory) -> usize {
        let steps: usize = inventory.iter().map(|(piece, _)| piece.steps().count()).sum();
        let moves = usize::from(inventory.catalogue().system.directions) * size_of::<[i64; 3]>();
        steps * (moves + 3 * size_of::<Letter>() + 4 * size_of::<Step>())
    }

    pub fn new(inventory: &Inventory) -> Self {
        let directions = inventory.catalogue().system.directions;
        let (mut letters, mut counts) = (Vec::<Letter>::new(), Vec::new());
        for (kind, (piece, count)) in inventory.iter().sorted_by_key(|&(_, count)| count).enumerate() {
            counts.push(count);
            let shape_of = |step: &Step| {
                let [x, y] = step.body.apply(piece.shapes[usize::from(step.is_turned_over)].centre);
                [step.to, Pose { x, y, ..Pose::ORIGIN }]
            };
            let first = letters.len();
            for step in piece.steps() {
                if let Some(letter) = letters[first..].iter_mut().find(|letter| is_same(letter.shape, shape_of(&step)))
                {
                    letter.steps.push(step);
                    continue;
                }
                let moves = (0..directions).map(|heading| {
                    let to = Pose::new([0.0; 2], std::f64::consts::TAU * f64::from(heading) / f64::from(directions))
                        .then(step.to);
                    [to.x, to.y, to.z].map(|length| libm::round(length * UNITS_PER_MM) as i64)
                });
                let (turn, length, shape) = (step.to.direction(directions), piece.routes[0].length(), shape_of(&step));
                letters.push(Letter {
                    kind,
                    turn,
                    moves: moves.collect(),
                    length,
                    reverse: 0,
                    mirror: None,
                    shape,
                    steps: vec![step],
                });
            }
            for at in first..letters.len() {
                let find = |wanted: &dyn Fn(&Letter) -> bool| {
                    (first..letters.len()).find(|&at| wanted(&letters[at])).map(|at| at as LetterId)
                };
                let (step, mirrored) =
                    (letters[at].steps[0], letters[at].shape.map(|pose| Pose { z: pose.z, ..pose.turned_over() }));
                let is_reverse = |other: &Step| other.entry == step.exit && other.is_turned_over == step.is_turned_over;
                let reverse = find(&|letter| letter.steps.iter().any(is_reverse)).expect("a route runs both ways");
                (letters[at].reverse, letters[at].mirror) = (reverse, find(&|letter| is_same(letter.shape, mirrored)));
            }
        }
        Self { letters, counts, directions }
    }

    fn get(&self, letter: LetterId) -> &Letter {
        &self.letters[usize::from(letter)]
    }

    fn mirror(&self, word: &[LetterId]) -> Option<Vec<LetterId>> {
        word.iter().map(|&letter| self.get(letter).mirror).collect()
    }

    /// Whether no other start, direction or mirror image spells the loop with a lesser word.
    pub fn is_least(&self, word: &[LetterId]) -> bool {
        let has_no_lesser_start =
            |other: &[LetterId]| (0..word.len()).all(|start| other[start..].iter().chain(&other[..start]).ge(word));
        let has_no_lesser_spelling = |other: &[LetterId]| {
            has_no_lesser_start(other)
                && has_no_lesser_start(&other.iter().rev().map(|&letter| self.get(letter).reverse).collect_vec())
        };
        has_no_lesser_spelling(word) && self.mirror(word).is_none_or(|mirror| has_no_lesser_spelling(&mirror))
    }

    /// Steps that make the loop or its mirror image with every joint fitting, if there are any.
    pub fn realise(&self, word: &[LetterId]) -> Option<Vec<Step>> {
        let build = |word: &[LetterId], first: &Step| {
            let mut steps = vec![*first];
            for &letter in &word[1..] {
                let onto = steps[steps.len() - 1].genders[1];
                steps.push(*self.get(letter).steps.iter().find(|step| fits(onto, step.genders[0]))?);
            }
            fits(steps[steps.len() - 1].genders[1], first.genders[0]).then_some(steps)
        };
        let any_start = |word: &[LetterId]| self.get(word[0]).steps.iter().find_map(|first| build(word, first));
        any_start(word).or_else(|| any_start(&self.mirror(word)?))
    }
}
