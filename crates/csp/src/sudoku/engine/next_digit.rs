//! The easiest short way to the next digit.
//!
//! Taking the easiest step each time reaches a digit with the easiest techniques that can, but most of its eliminations
//! are beside the point. So each is left out in turn, from the last, and stays out if the later steps can still be
//! found without it. No step of the result rates above the hardest of that first way.

use super::explain::Explainer;
use super::techniques::finder::Query;
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::hint::Hint;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::position::Position;
use crate::sudoku::model::rating::Rating;
use crate::sudoku::model::step::Step;
use crate::sudoku::model::step::hardest;
use crate::sudoku::model::technique::Technique;
use search_support::StopReason;
use search_support::meter::Meter;

/// One elimination and the digit. No way is shorter, unless a digit can be placed at once.
const SHORTEST_WAY: usize = 2;

impl Explainer {
    /// The steps up to and including the next placement; or if the techniques reach none, all that they find.
    pub(super) fn way_to_digit<C: CellSet>(
        &self,
        start: &Position<C>,
        meter: &mut Meter,
    ) -> Result<Vec<Step>, StopReason> {
        let (mut way, mut position, mut bytes) = (Vec::new(), *start, 0);
        loop {
            let Some(step) = self.step(&position, &Query::BEST, meter)? else { return Ok(way) };
            bytes += step.bytes();
            meter.check_memory(4 * bytes)?;
            position.apply(&step);
            let is_last = step.placed.is_some();
            way.push(step);
            if is_last {
                break;
            }
        }
        let limit = hardest(&way);
        // With more candidates left, a nested chain may take far longer to find again.
        if way.len() > SHORTEST_WAY && limit < Technique::NestedForcingChain.rating() {
            drop_needless_steps(start, &mut way, limit, meter)?;
            if way.len() > SHORTEST_WAY
                && let Some(shorter) = self.shortest_way(start, limit, meter)?
            {
                way = shorter;
            }
        }
        Ok(way)
    }

    /// The easiest pattern that leaves a single by itself, and that single.
    fn shortest_way<C: CellSet>(
        &self,
        start: &Position<C>,
        limit: Rating,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Step>>, StopReason> {
        let is_single =
            |it: &Technique| matches!(it, Technique::FullHouse | Technique::HiddenSingle | Technique::NakedSingle);
        let allowed = self.techniques.iter().copied().filter(|it| it.is_pattern() && it.rating() <= limit);
        let singles = Self { techniques: allowed.clone().filter(is_single).collect() };
        for technique in allowed {
            for step in technique.steps(start, &Query::ALL, meter)?.into_iter().filter(|step| step.rating <= limit) {
                if step.placed.is_some() {
                    return Ok(Some(vec![step]));
                }
                let mut position = *start;
                position.apply(&step);
                if let Some(single) = singles.step(&position, &Query::BEST, meter)? {
                    return Ok(Some(vec![step, single]));
                }
            }
        }
        Ok(None)
    }
}

fn drop_needless_steps<C: CellSet>(
    start: &Position<C>,
    way: &mut Vec<Step>,
    limit: Rating,
    meter: &mut Meter,
) -> Result<(), StopReason> {
    for left_out in (0..way.len() - 1).rev() {
        let mut position = *start;
        way[..left_out].iter().for_each(|step| position.apply(step));
        if let Some(rest) = find_again(position, &way[left_out + 1..], limit, meter)? {
            way.truncate(left_out);
            way.extend(rest);
        }
    }
    Ok(())
}

/// For each of `steps`, one of the same technique that does some of the same, up to a placement.
///
/// Each is found anew in the position at hand, so it is sound there and its text is true of it.
fn find_again<C: CellSet>(
    mut position: Position<C>,
    steps: &[Step],
    limit: Rating,
    meter: &mut Meter,
) -> Result<Option<Vec<Step>>, StopReason> {
    let mut found = Vec::new();
    for step in steps {
        let aim: Marks<C> = step.removed().chain(step.placed).collect();
        let again = step.technique.steps(&position, &Query { aim: Some(aim), ..Query::BEST }, meter)?.pop();
        let Some(again) = again.filter(|again| again.rating <= limit) else { break };
        position.apply(&again);
        let is_last = again.placed.is_some();
        found.push(again);
        if is_last {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// The way, if it ends in a digit.
pub(super) fn if_complete(way: Vec<Step>) -> Option<Vec<Step>> {
    way.last().is_some_and(|last| last.placed.is_some()).then_some(way)
}

/// The hint that a way starts with.
pub(super) fn first_step(way: Vec<Step>) -> Option<Hint> {
    way.into_iter().next().map(|step| Hint::Step(Box::new(step)))
}
