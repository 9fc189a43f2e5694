//! Solves, explains, grades, generates and draws Sudoku puzzles.

mod answer;
mod batch;
#[path = "../common/mod.rs"]
mod common;
mod guesses;
mod input;

use anyhow::{Context, Result, bail};
use batch::Answers;
use clap::{Parser, Subcommand, ValueEnum};
use common::output::note;
use common::{Limits, Status, stop};
use csp::sudoku::{self, Difficulty, Explainer, Generator, Puzzle, SudokuModel, Symmetry, Technique};
use csp::{Budget, Count, Outcome};
use search_support::random::Rng;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "\
FILE holds lines of 81 cells, grids of nine rows, pencil marks or CSV; `-` is standard input.

Examples:
  sudoku solve puzzles.txt --threads 2
  sudoku generate --difficulty hard --seed 7 | sudoku explain -
  sudoku generate --count 6 --symmetry half-turn | sudoku show - --format svg > sheet.svg
  sudoku samples | sudoku guesses - --search mrv --waterfall patterns";

/// Solves, explains, grades, generates and draws Sudoku puzzles
#[derive(Parser)]
#[command(name = "sudoku", after_help = EXAMPLES)]
struct Args {
    #[command(subcommand)]
    command: Command,
    /// Work on this many puzzles at once; the output is the same
    #[arg(long, global = true, default_value = "1", value_name = "N")]
    threads: NonZeroUsize,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Subcommand)]
enum Command {
    /// Print each puzzle's solution, `no solution` or `multiple solutions`
    Solve {
        file: PathBuf,
        /// Print bordered grids
        #[arg(long)]
        grid: bool,
    },
    /// Print each puzzle's number of solutions
    Count { file: PathBuf },
    /// Print the steps that solve each puzzle
    Explain {
        file: PathBuf,
        /// Print a line of JSON for each puzzle
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        techniques: Techniques,
    },
    /// Draw one step of a puzzle's explanation as SVG
    Draw {
        file: PathBuf,
        /// The step's number [default: the hardest step]
        #[arg(long)]
        step: Option<NonZeroUsize>,
        #[command(flatten)]
        techniques: Techniques,
    },
    /// Print each puzzle's difficulty, rating and hardest technique
    Rate { file: PathBuf },
    /// Make puzzles with one solution
    Generate {
        /// How many
        #[arg(long, default_value_t = 1)]
        count: usize,
        /// easy, medium, hard, expert or extreme [default: any]
        #[arg(long)]
        difficulty: Option<Difficulty>,
        /// none, half-turn, quarter-turn, mirror, diagonal or full
        #[arg(long, default_value_t)]
        symmetry: Symmetry,
        /// Leave no clue that could be taken away
        #[arg(long)]
        minimal: bool,
        /// The same seed gives the same puzzles
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Print each puzzle in another form
    Show {
        file: PathBuf,
        #[arg(long, value_enum, default_value = "grid")]
        format: Format,
    },
    /// Print the 40 puzzles that come with the library, from easy to extreme
    Samples,
    /// Print the number of guesses that backtracking makes on each puzzle
    Guesses {
        file: PathBuf,
        /// Which cell to fill next
        #[arg(long, value_enum, default_value = "mrv")]
        search: guesses::Order,
        /// The techniques to apply before each guess
        #[arg(long, value_enum, default_value = "none")]
        waterfall: Methods,
    },
    /// Print a table of guesses: plain search, MRV, and then each technique added
    Table {
        /// [default: the 40 samples]
        file: Option<PathBuf>,
    },
}

#[derive(clap::Args)]
struct Techniques {
    /// Use only these techniques, such as `hidden-single,x-wing`
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    techniques: Option<Vec<Technique>>,
}

impl Techniques {
    fn explainer(&self) -> Explainer {
        Explainer::new().with_techniques(self.techniques.as_deref().unwrap_or(Technique::ALL))
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// 81 characters
    Line,
    /// A bordered grid
    Grid,
    /// A grid of pencil marks
    Marks,
    /// One sheet to print
    Svg,
}

#[derive(Clone, Copy, ValueEnum)]
enum Methods {
    None,
    Patterns,
    All,
}

fn main() -> ExitCode {
    let args = Args::parse();
    common::run(|out| run(args, out))
}

fn run(Args { command, threads, limits }: Args, out: &mut dyn Write) -> Result<Status> {
    let budget = &limits.budget();
    let mut each = |file: &Path, answer: &(dyn Fn(&Puzzle, &mut Answers) -> Result<()> + Sync)| {
        batch::run(input::chunks(file, 4)?, threads, out, |chunk, answers| {
            chunk.iter().try_for_each(|puzzle| match puzzle {
                Ok(puzzle) => stop::check().map_err(Into::into).and_then(|()| answer(puzzle, answers)),
                Err(error) => answers.error(error),
            })
        })
    };
    match command {
        Command::Solve { file, grid } => batch::run(input::chunks(&file, 1024)?, threads, out, |chunk, answers| {
            answer::solve(&chunk, grid, budget, answers)
        }),
        Command::Count { file } => each(&file, &|puzzle, answers| match sudoku::count(puzzle.clone(), budget) {
            Count::Exact(count) => answers.line(count),
            Count::Stopped { reason, at_least } => {
                answers.stopped(reason);
                answers.line(format_args!("at least {at_least}"))
            }
        }),
        Command::Explain { file, json, techniques } => {
            let explainer = techniques.explainer();
            each(&file, &|puzzle, answers| answer::explain(&explainer, puzzle, json, budget, answers))
        }
        Command::Draw { file, step, techniques } => draw(&techniques.explainer(), &file, step, budget, out),
        Command::Rate { file } => each(&file, &|puzzle, answers| answers.line_or_stop(answer::rating(puzzle, budget))),
        Command::Generate { count, difficulty, symmetry, minimal, seed } => {
            let generator = Generator::new().with_symmetry(symmetry).with_minimal(minimal);
            let generator = difficulty.into_iter().fold(generator, Generator::with_difficulty);
            // Each job has a seed of its own, and is long enough for the generator to reach its pace.
            let size = difficulty.map_or(1024, |difficulty| [512, 64, 16, 8, 1][difficulty as usize]);
            batch::run((0..count).step_by(size), threads, out, |first, answers| {
                // A stream ends at a stop, and the next takes over.
                let streams =
                    (first..).map(|job| generator.with_seed(Rng::for_job(seed, job as u64).bits()).puzzles(budget));
                streams.flatten().take(size.min(count - first)).try_for_each(|puzzle| answers.line_or_stop(puzzle))
            })
        }
        Command::Show { file, format: Format::Line } => each(&file, &|puzzle, answers| answers.line(puzzle.grid())),
        Command::Show { file, format: Format::Grid } => {
            each(&file, &|puzzle, answers| answers.line(format_args!("{:#}", puzzle.grid())))
        }
        Command::Show { file, format: Format::Marks } => {
            each(&file, &|puzzle, answers| answers.line(puzzle.candidates()))
        }
        Command::Show { file, format: Format::Svg } => {
            let titled =
                (1..).zip(input::all(&file)?).map(|(number, puzzle)| (format!("Puzzle {number}"), *puzzle.grid()));
            out.write_all(sudoku::sheet_svg(titled).as_bytes())?;
            Ok(Status::Success)
        }
        Command::Samples => {
            sudoku::samples().try_for_each(|(difficulty, puzzle)| writeln!(out, "{puzzle} {difficulty}"))?;
            Ok(Status::Success)
        }
        Command::Guesses { file, search, waterfall } => {
            let techniques = match waterfall {
                Methods::None => &[],
                Methods::Patterns => Technique::PATTERNS,
                Methods::All => Technique::ALL,
            };
            let model = SudokuModel::default();
            each(&file, &|puzzle, answers| {
                answers.line_or_stop(guesses::count(&model, puzzle, (search, techniques), budget)?)
            })
        }
        Command::Table { file } => {
            let samples = || Ok(sudoku::samples().map(|(_, puzzle)| puzzle.into()).collect());
            guesses::table(&file.as_deref().map_or_else(samples, input::all)?, budget, out)
        }
    }
}

fn draw(
    explainer: &Explainer,
    file: &Path,
    number: Option<NonZeroUsize>,
    budget: &Budget,
    out: &mut dyn Write,
) -> Result<Status> {
    let puzzles = input::all(file)?;
    let [puzzle] = &puzzles[..] else { bail!("draw takes one puzzle, but {} has {}", file.display(), puzzles.len()) };
    let path = match explainer.explain(puzzle.clone(), budget) {
        Outcome::Found(path) => path,
        Outcome::Impossible => {
            note!("no solution");
            return Ok(Status::Negative);
        }
        Outcome::Stopped { reason, .. } => return Ok(Status::stopped(reason)),
    };
    let steps = path.steps();
    let hardest = || (0..steps.len()).rev().max_by_key(|&at| steps[at].rating()).unwrap_or(0);
    let at = number.map_or_else(hardest, |number| number.get() - 1);
    let step =
        steps.get(at).with_context(|| format!("there is no step {}: the puzzle takes {}", at + 1, steps.len()))?;
    let mut candidates = puzzle.candidates();
    steps[..at].iter().for_each(|earlier| candidates.apply(earlier));
    out.write_all(step.to_svg(&candidates).as_bytes())?;
    Ok(Status::Success)
}
