//! What a generated puzzle must be like, and whether one is.

use super::explain::Explainer;
use super::techniques::finder::Query;
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::position::Position;
use crate::sudoku::model::rating::{Difficulty, Rating};
use crate::sudoku::model::shape::Variant;
use crate::sudoku::model::technique::Technique;
use search_support::StopReason;
use search_support::meter::Meter;

/// Ratings to keep within, and a technique to need.
#[derive(Clone, Copy, Debug, Default)]
pub struct Goal {
    /// The least and the greatest.
    pub ratings: Option<[Rating; 2]>,
    pub technique: Option<Technique>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// It rates too low, or does without the technique.
    TooEasy,
    Right,
    TooHard,
}

/// Why no puzzle can be what a [`Generator`](crate::sudoku::Generator) is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unattainable {
    /// The range of ratings is empty.
    #[error("the range of ratings ends before it starts")]
    EmptyRange,
    /// The technique rates above the whole range.
    #[error("{} rates {}, which is above the ratings that are asked for", .0, .0.rating())]
    TooHard(Technique),
    /// The variant has no use for the technique.
    #[error("{0} is never used in a {1} puzzle")]
    NeverUsed(Technique, Variant),
}

impl Goal {
    pub fn of_difficulty(difficulty: Difficulty) -> Self {
        let (least, greatest) = difficulty.ratings().into_inner();
        Self { ratings: Some([least, greatest]), technique: None }
    }

    pub fn check(&self, variant: Variant) -> Result<(), Unattainable> {
        let [least, greatest] = self.range();
        let applies = |technique: Technique| match technique {
            Technique::LawOfLeftovers => variant == Variant::Jigsaw,
            Technique::Bug => variant != Variant::Killer,
            _ => variant == Variant::Killer || !technique.needs_cages(),
        };
        match self.technique {
            _ if least > greatest => Err(Unattainable::EmptyRange),
            Some(technique) if technique.rating() > greatest => Err(Unattainable::TooHard(technique)),
            Some(technique) if !applies(technique) => Err(Unattainable::NeverUsed(technique, variant)),
            _ => Ok(()),
        }
    }

    fn range(&self) -> [Rating; 2] {
        self.ratings.unwrap_or([Rating::LOWEST, Rating::HIGHEST])
    }

    pub fn is_anything(&self) -> bool {
        self.ratings.is_none() && self.technique.is_none()
    }

    /// The least difficulty that would do, if anything is asked for.
    pub fn least_difficulty(&self) -> Option<Difficulty> {
        let least = self.ratings.map(|[least, _]| least);
        least.max(self.technique.map(Technique::rating)).map(Rating::difficulty)
    }

    /// Whether the easiest puzzles would do, and none but easy ones.
    pub fn is_for_beginners(&self) -> bool {
        let [least, greatest] = self.range();
        least <= Technique::HiddenSingle.rating()
            && greatest.difficulty() == Difficulty::Easy
            && self.technique.is_none()
    }

    /// Follows the steps that `explain` would take in a puzzle with one solution, only as far as it takes to tell.
    pub fn fit<C: CellSet>(&self, start: Position<C>, meter: &mut Meter) -> Result<Fit, StopReason> {
        let [least, greatest] = self.range();
        // With no upper limit, it is enough that the techniques below the lower one get stuck.
        let is_open_ended = greatest == Rating::HIGHEST && self.technique.is_none();
        let count = match (self.ratings, self.technique) {
            (None, None) => return Ok(Fit::Right),
            (None, Some(needed)) => Technique::ALL.iter().take_while(|&&technique| technique != needed).count() + 1,
            _ if is_open_ended => Technique::ALL.partition_point(|technique| technique.rating() < least),
            _ => Technique::ALL.partition_point(|technique| technique.rating() <= greatest),
        };
        let explainer = Explainer::new().with_techniques(&Technique::ALL[..count]);
        let mut position = Position { is_unique: true, ..start };
        let (mut rating, mut has_technique) = (Rating::LOWEST, self.technique.is_none());
        while let Some(step) = explainer.step(&position, &Query::GRADING, meter)? {
            if step.rating > greatest {
                return Ok(Fit::TooHard);
            }
            rating = rating.max(step.rating);
            has_technique |= self.technique == Some(step.technique);
            position.apply(&step);
        }
        Ok(match position.is_solved() {
            true if rating >= least && has_technique => Fit::Right,
            true => Fit::TooEasy,
            false if is_open_ended => Fit::Right,
            false => Fit::TooHard,
        })
    }
}
