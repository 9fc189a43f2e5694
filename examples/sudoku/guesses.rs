//! Guesses made by the general solver.

use crate::common::Status;
use anyhow::Result;
use clap::ValueEnum;
use csp::sudoku::{Cell, Puzzle, SudokuModel, Technique};
use csp::{Budget, Constraint, Inference, Search, StopReason, VariableOrder};
use itertools::Itertools;
use std::borrow::Cow;
use std::io::Write;

#[derive(Clone, Copy, ValueEnum)]
pub enum Order {
    /// The first open cell
    Plain,
    /// The cell with the fewest candidates
    Mrv,
}

/// The guesses that backtracking makes up to the first solution, or the proof that there is none.
pub fn count(
    sudoku: &SudokuModel,
    puzzle: &Puzzle,
    (order, techniques): (Order, &[Technique]),
    budget: &Budget,
) -> Result<Result<u64, StopReason>> {
    let mut sudoku = Cow::Borrowed(sudoku);
    if let Puzzle::PencilMarks(marks) = puzzle {
        for cell in Cell::all().filter(|&cell| marks.grid().get(cell).is_none()) {
            let digits = marks.at(cell).map(|digit| i64::from(digit.get())).collect_vec();
            let member = Constraint::member(sudoku.variables()[cell.index()], digits);
            sudoku.to_mut().post(member)?;
        }
    }
    let order = match order {
        Order::Plain => VariableOrder::First,
        Order::Mrv => VariableOrder::SmallestDomain,
    };
    let solver = sudoku.model().solver().with_search(Search::Backtracking(Inference::ForwardChecking));
    let solver = solver.with_variable_order(order).with_waterfall(sudoku.waterfall_with(techniques, budget)?);
    let mut solver = solver.with_initial(sudoku.clues(puzzle.grid())?)?;
    let stop = solver.solve_with(budget).stop_reason();
    Ok(stop.map_or(Ok(solver.statistics().guesses), Err))
}

/// A row for plain search, for MRV, and for MRV with each further technique; a column for each puzzle.
pub fn table(puzzles: &[Puzzle], budget: &Budget, out: &mut dyn Write) -> Result<Status> {
    let sudoku = SudokuModel::default();
    let mut methods = vec![("plain".to_string(), (Order::Plain, &[][..])), ("MRV".to_string(), (Order::Mrv, &[][..]))];
    let added = Technique::ALL.iter().enumerate();
    methods.extend(added.map(|(at, technique)| (format!("+ {technique}"), (Order::Mrv, &Technique::ALL[..=at]))));
    let numbers = (1..=puzzles.len()).map(|number| number.to_string());
    let mut rows = vec![["method", "guesses", "unguessed"].map(String::from).into_iter().chain(numbers).collect_vec()];
    let mut status = Status::Success;
    for (name, method) in methods {
        let counts: Vec<_> = puzzles.iter().map(|puzzle| count(&sudoku, puzzle, method, budget)).try_collect()?;
        let total: Result<u64, _> = counts.iter().copied().sum();
        let unguessed = Ok(counts.iter().filter(|&&count| count == Ok(0)).count() as u64);
        status = status.max(total.map_or_else(Status::stopped, |_| Status::Success));
        let texts =
            [total, unguessed].into_iter().chain(counts).map(|count| count.map_or("?".into(), |n| n.to_string()));
        rows.push([name].into_iter().chain(texts).collect());
    }
    let widths =
        (0..puzzles.len() + 3).map(|at| rows.iter().map(|row| row[at].len()).fold(0, usize::max)).collect_vec();
    for row in rows {
        let counts = row.iter().zip(&widths).skip(1).map(|(text, &width)| format!("{text:>width$}"));
        writeln!(out, "{:1$}  {2}", row[0], widths[0], counts.format("  "))?;
    }
    Ok(status)
}
