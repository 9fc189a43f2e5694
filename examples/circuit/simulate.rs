//! `circuit sim`.

use crate::common::batch::answer_lines;
use crate::common::output::note;
use crate::common::{Status, files};
use crate::netlists::{Loader, note_unstated_starts};
use anyhow::{Context, Result, anyhow, ensure};
use gatesim::{
    Budget, Compiled, NamedValues, Netlist, ParseVectorError, RandomRun, Simulator, Values, Vector, Waveform,
};
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

/// A vector file up to this size is simulated as one batch, and a larger one line by line.
const MAX_BATCH_BYTES: u64 = 1 << 27;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true))]
pub struct Sim {
    file: PathBuf,
    /// A line for each cycle, like `a=3 b=0x1f`, or of 0, 1 or x in port order; # starts a comment
    #[arg(long, value_name = "FILE", group = "source")]
    vectors: Option<PathBuf>,
    /// Simulate this many random vectors, and print a checksum of the outputs
    #[arg(long, value_name = "N", group = "source")]
    random: Option<u64>,
    /// Which random vectors
    #[arg(long, default_value_t = 0, conflicts_with = "vectors")]
    seed: u64,
    /// Share the random vectors among this many threads
    #[arg(long, value_name = "N", default_value = "1")]
    threads: NonZeroUsize,
    /// Also write the run as a waveform
    #[arg(long, value_name = "FILE", conflicts_with = "random")]
    vcd: Option<PathBuf>,
    /// Start with every latch unknown
    #[arg(long, conflicts_with = "random")]
    unknown_state: bool,
    /// Print the outputs by name, in this base, whatever the form of the line
    #[arg(long, conflicts_with = "random")]
    radix: Option<Radix>,
    /// Also print the named latches of each cycle, after a |
    #[arg(long, conflicts_with = "random")]
    latches: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Radix {
    Dec,
    Hex,
    Bin,
}

impl Radix {
    fn show(self, values: &NamedValues) -> String {
        match self {
            Self::Dec => format!("{values}"),
            Self::Hex => format!("{values:x}"),
            Self::Bin => format!("{values:b}"),
        }
    }
}

/// The inputs of one cycle.
#[derive(Default)]
struct Line {
    inputs: Vector,
    /// Whether they were written like `a=3`, as the outputs then are.
    is_named: bool,
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or(line)
}

/// `None` for a line that holds only a comment.
fn parse_bits(line: &str) -> Result<Option<Vector>> {
    let digits = without_comment(line);
    let explain = |error: ParseVectorError| anyhow!("expected 0, 1 or x, found {:?}", error.found());
    (!digits.trim().is_empty()).then(|| digits.parse().map_err(explain)).transpose()
}

/// A line in either form, or `None` for one that holds only a comment.
fn parse(netlist: &Netlist, line: &str) -> Result<Option<Line>> {
    let text = without_comment(line);
    if text.contains('=') {
        return Ok(Some(Line { inputs: netlist.parse_inputs(text)?, is_named: true }));
    }
    Ok(parse_bits(text)?.map(|inputs| Line { inputs, is_named: false }))
}

/// The outputs for a whole file, unless some line has names, or needs the three-valued simulator or an error message.
fn as_batch(netlist: &Netlist, path: &Path) -> Option<Vec<Vector>> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() <= MAX_BATCH_BYTES && path != Path::new("-"))?;
    let vectors: Result<Vec<_>> =
        files::read_text(path, files::GIBIBYTE).ok()?.lines().filter_map(|line| parse_bits(line).transpose()).collect();
    let (compiled, vectors) = (Compiled::new(netlist), vectors.ok()?);
    if netlist.latch_count() == 0 { compiled.run(&vectors).ok() } else { compiled.run_clocked(&[vectors]).ok()?.pop() }
}

impl Sim {
    pub fn run(self, loader: &Loader, budget: &Budget, out: &mut dyn Write) -> Result<Status> {
        let both_piped = self.file == Path::new("-") && self.vectors.as_ref() == Some(&self.file);
        ensure!(!both_piped, "the circuit and the vectors cannot both come from standard input");
        let netlist = loader.load(&self.file)?;
        self.vcd.as_deref().map(files::reserve_output).transpose()?;
        if !self.unknown_state {
            note_unstated_starts(&self.file, &netlist, "start at 0");
        }
        if let Some(path) = &self.vectors {
            return self.run_vectors(&netlist, path, out);
        }
        if netlist.constraint_count() > 0 {
            note!("warning: {}: random vectors need not meet its constraints", self.file.display());
        }
        let run = RandomRun::new(self.random.unwrap_or(0)).with_seed(self.seed).with_threads(self.threads.get());
        match Compiled::new_with(&netlist, budget).and_then(|compiled| compiled.checksum_with(run, budget)) {
            Ok(checksum) => Ok(writeln!(out, "{checksum:016x}").map(|()| Status::Success)?),
            Err(reason) => Ok(Status::stopped(reason)),
        }
    }

    /// What to print for a cycle.
    fn answer(&self, values: &Values<'_>, is_named: bool) -> String {
        let radix = self.radix.unwrap_or(Radix::Dec);
        let by_name = is_named || self.radix.is_some();
        let outputs = if by_name { radix.show(&values.named_outputs()) } else { values.outputs().to_string() };
        if self.latches { format!("{outputs} | {}", radix.show(&values.named_latches())) } else { outputs }
    }

    fn run_vectors(&self, netlist: &Netlist, path: &Path, out: &mut dyn Write) -> Result<Status> {
        let is_plain =
            !self.unknown_state && netlist.input_count() > 0 && netlist.constraint_count() == 0 && self.vcd.is_none();
        let prints_bits = self.radix.is_none() && !self.latches;
        if let Some(outputs) = (is_plain && prints_bits).then(|| as_batch(netlist, path)).flatten() {
            outputs.iter().try_for_each(|vector| writeln!(out, "{vector}"))?;
            return Ok(Status::Success);
        }
        let mut simulator = Simulator::new(netlist);
        if self.unknown_state {
            simulator.forget_state();
        }
        let mut waveform = self.vcd.as_ref().map(|_| Waveform::new(netlist));
        let mut cycles = 0u64;
        let mut cycle = |line: Line, out: &mut dyn Write| -> Result<Status> {
            simulator.set_inputs(&line.inputs)?;
            cycles += 1;
            if !simulator.values().meets_constraints() {
                note!("warning: vector {cycles} does not meet the circuit's constraints");
            }
            waveform.iter_mut().try_for_each(|waveform| waveform.record(simulator.values()))?;
            writeln!(out, "{}", self.answer(simulator.values(), line.is_named))?;
            simulator.tick();
            Ok(Status::Success)
        };
        let status = if netlist.input_count() == 0 {
            // With no inputs, a blank line is a whole vector.
            for (index, text) in files::read_text(path, files::GIBIBYTE)?.lines().enumerate() {
                let line = parse(netlist, text).with_context(|| format!("line {}", index + 1))?;
                cycle(line.unwrap_or_default(), out)?;
            }
            Status::Success
        } else {
            answer_lines(path, out, |text, out| {
                parse(netlist, text)?.map_or(Ok(Status::Success), |line| cycle(line, out))
            })?
        };
        if let Some((path, waveform)) = self.vcd.as_ref().zip(waveform) {
            files::write(path, waveform.to_vcd().as_bytes(), out)?;
        }
        Ok(status)
    }
}
