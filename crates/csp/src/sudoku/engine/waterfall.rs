//! Techniques as inference methods of the general search.

use super::techniques::finder::Query;
use crate::engine::search::waterfall::Waterfall;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::IntVar;
use crate::sudoku::model::candidates::Candidates;
use crate::sudoku::model::sets::{Cells, Digits};
use crate::sudoku::model::sudoku_model::{ShapeError, SudokuModel};
use crate::sudoku::model::technique::Technique;
use search_support::Budget;
use search_support::meter::Meter;

impl SudokuModel {
    /// An inference method for each technique, in order, for [`Solver::with_waterfall`](crate::Solver::with_waterfall).
    ///
    /// Those that need uniqueness are left out if a constraint has been added. Once `budget`, whose clock starts now,
    /// is spent, the methods do nothing; give it the limits of the search, so that no long chain delays a stop.
    /// The methods name this model's variables, so they are only for a solver of this model.
    ///
    /// # Errors
    /// [`ShapeError::NotClassic`] if the boxes are not 3x3.
    ///
    /// ```
    /// use csp::sudoku::{self, SudokuModel, Technique};
    /// use csp::{Budget, Inference, Search};
    ///
    /// let (_, puzzle) = sudoku::samples().last().ok_or("no samples")?;
    /// let (sudoku, budget) = (SudokuModel::default(), Budget::default());
    /// let mut solver = sudoku.model().solver()
    ///     .with_search(Search::Backtracking(Inference::ForwardChecking))
    ///     .with_waterfall(sudoku.waterfall_with(Technique::ALL, &budget)?)
    ///     .with_initial(sudoku.clues(&puzzle)?)?;
    /// let solution = solver.solve_with(&budget).into_result()?;
    /// assert_eq!(sudoku.grid(&solution), sudoku::solve(puzzle).unique());
    /// assert_eq!(solver.statistics().guesses, 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn waterfall_with(&self, techniques: &[Technique], budget: &Budget) -> Result<Waterfall, ShapeError> {
        let (cells, meter) = (self.classic()?, Meter::new(budget));
        let allowed = techniques.iter().filter(|technique| !(technique.needs_uniqueness() && self.has_extras()));
        Ok(allowed.fold(Waterfall::new(), |waterfall, &technique| {
            let meter = meter.fork();
            waterfall.then(move |store| infer(technique, &cells, store, &mut meter.fork()))
        }))
    }
}

/// Takes one step. A variable with one value counts as a filled cell, and its peers lose that value.
fn infer(technique: Technique, cells: &[IntVar; 81], store: &mut Store, meter: &mut Meter) -> Result<(), Conflict> {
    let before = cells.map(|cell| Digits(store.window(cell, 1) as u16) & Digits::ALL);
    let mut candidates = Candidates::from_domains(&before, Cells::NONE).map_err(|_| Conflict)?;
    // What the filled cells rule out comes first, since it may let a cheaper method go on.
    if candidates.domains() == before
        && let Ok(steps) = technique.steps(&candidates.position(), &Query::GRADING, meter)
    {
        steps.iter().for_each(|step| candidates.apply(step));
    }
    for ((&cell, before), after) in cells.iter().zip(before).zip(candidates.domains()) {
        (before - after).iter().try_for_each(|digit| store.remove(cell, digit.get().into()))?;
    }
    Ok(())
}
