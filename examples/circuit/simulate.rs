//! `circuit sim`.

use crate::common::batch::answer_lines;
use crate::common::output::note;
use crate::common::{Status, files};
use crate::netlists::Loader;
use anyhow::{Result, anyhow, ensure};
use gatesim::{Budget, Compiled, Driver, Logic, Netlist, ParseVectorError, RandomRun, Simulator, Vector, Waveform};
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

/// A vector file up to this size is simulated as one batch, and a larger one line by line.
const MAX_BATCH_BYTES: u64 = 1 << 27;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true))]
pub struct Sim {
    file: PathBuf,
    /// A line of 0, 1 or x for each cycle, in port order; # starts a comment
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
}

/// `None` for a line that holds only a comment.
fn parse(line: &str) -> Result<Option<Vector>> {
    let digits = line.split('#').next().unwrap_or(line);
    let explain = |error: ParseVectorError| anyhow!("expected 0, 1 or x, found {:?}", error.found());
    (!digits.trim().is_empty()).then(|| digits.parse().map_err(explain)).transpose()
}

/// The outputs for a whole file, unless some line needs the three-valued simulator or an error message.
fn as_batch(netlist: &Netlist, path: &Path) -> Option<Vec<Vector>> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() <= MAX_BATCH_BYTES && path != Path::new("-"))?;
    let vectors: Result<Vec<_>> =
        files::read_text(path, files::GIBIBYTE).ok()?.lines().filter_map(|line| parse(line).transpose()).collect();
    let (compiled, vectors) = (Compiled::new(netlist), vectors.ok()?);
    if netlist.latch_count() == 0 { compiled.run(&vectors).ok() } else { compiled.run_clocked(&[vectors]).ok()?.pop() }
}

impl Sim {
    pub fn run(self, loader: &Loader, budget: &Budget, out: &mut dyn Write) -> Result<Status> {
        let both_piped = self.file == Path::new("-") && self.vectors.as_ref() == Some(&self.file);
        ensure!(!both_piped, "the circuit and the vectors cannot both come from standard input");
        let netlist = loader.load(&self.file)?;
        self.vcd.as_deref().map(files::reserve_output).transpose()?;
        let unstated = netlist.nets().filter(|net| net.driver() == Driver::Latch(Logic::X)).count();
        if unstated > 0 && !self.unknown_state {
            note!("note: {}: latches with no first value ({unstated}) start at 0", self.file.display());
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

    fn run_vectors(&self, netlist: &Netlist, path: &Path, out: &mut dyn Write) -> Result<Status> {
        let is_plain =
            !self.unknown_state && netlist.input_count() > 0 && netlist.constraint_count() == 0 && self.vcd.is_none();
        if let Some(outputs) = is_plain.then(|| as_batch(netlist, path)).flatten() {
            outputs.iter().try_for_each(|vector| writeln!(out, "{vector}"))?;
            return Ok(Status::Success);
        }
        let mut simulator = Simulator::new(netlist);
        if self.unknown_state {
            simulator.forget_state();
        }
        let mut waveform = self.vcd.as_ref().map(|_| Waveform::new(netlist));
        let mut cycles = 0u64;
        let mut cycle = |inputs: Vector, out: &mut dyn Write| -> Result<Status> {
            simulator.set_inputs(&inputs)?;
            cycles += 1;
            if !simulator.values().meets_constraints() {
                note!("warning: vector {cycles} does not meet the circuit's constraints");
            }
            waveform.iter_mut().try_for_each(|waveform| waveform.record(simulator.values()))?;
            writeln!(out, "{}", simulator.values().outputs())?;
            simulator.tick();
            Ok(Status::Success)
        };
        let status = if netlist.input_count() == 0 {
            // With no inputs, a blank line is a whole vector.
            files::read_text(path, files::GIBIBYTE)?
                .lines()
                .try_fold(Status::Success, |_, line| cycle(parse(line)?.unwrap_or_default(), out))?
        } else {
            answer_lines(path, out, |line, out| parse(line)?.map_or(Ok(Status::Success), |inputs| cycle(inputs, out)))?
        };
        if let Some((path, waveform)) = self.vcd.as_ref().zip(waveform) {
            files::write(path, waveform.to_vcd().as_bytes(), out)?;
        }
        Ok(status)
    }
}
