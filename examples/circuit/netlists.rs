//! Circuits to and from files.

use crate::common::output::note;
use crate::common::{Status, files};
use anyhow::{Context, Result, anyhow};
use gatesim::{Driver, Fault, Format, Logic, Netlist, ParseError, ParseErrorKind, ReadOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// Warnings and renames past this many are only counted.
const NOTES_SHOWN: usize = 10;

fn report(path: &Path, notes: impl ExactSizeIterator<Item = String>) {
    let hidden = notes.len().saturating_sub(NOTES_SHOWN);
    for note in notes.take(NOTES_SHOWN).chain((hidden > 0).then(|| format!("and {hidden} more"))) {
        note!("warning: {}: {note}", path.display());
    }
}

/// Says that a command has covered only the inputs that the circuit's constraints allow, if it has any.
pub fn note_constraints(path: &Path, netlist: &Netlist) {
    let count = netlist.constraint_count();
    if count > 0 {
        note!("note: {}: only inputs that meet its constraints ({count}) are considered", path.display());
    }
}

/// Says what a command assumes of the latches that have no first value, if there are any.
pub fn note_unstated_starts(path: &Path, netlist: &Netlist, assumption: &str) {
    let count = netlist.nets().filter(|net| net.driver() == Driver::Latch(Logic::X)).count();
    if count > 0 {
        note!("note: {}: latches with no first value ({count}) {assumption}", path.display());
    }
}

/// Names the flag where the library's message names its own option.
fn explain(error: ParseError) -> anyhow::Error {
    match error.kind() {
        ParseErrorKind::Circuit(fault @ Fault::Undriven(_)) => {
            anyhow!("{}: {fault}; --tie-undriven ties such wires to 0", error.location())
        }
        _ => {
            let message = error.to_string().replace("`ReadOptions::with_library`", "--library FILE");
            let flag = if message.contains("top module") { " with --top NAME" } else { "" };
            anyhow!("{message}{flag}")
        }
    }
}

#[derive(clap::Args)]
pub struct Loader {
    /// The module or model to read from a file that has several
    #[arg(long, global = true, value_name = "NAME")]
    top: Option<String>,
    /// Tie each undriven wire to 0 with a warning, where it would be an error
    #[arg(long, global = true)]
    tie_undriven: bool,
    /// A Liberty or Verilog file of the cells that a netlist uses; may be repeated
    #[arg(long, global = true, value_name = "FILE")]
    library: Vec<PathBuf>,
    /// Kept, so that a command with two netlists reads each library once.
    #[arg(skip)]
    options: OnceLock<ReadOptions>,
}

impl Loader {
    pub fn load(&self, path: &Path) -> Result<Netlist> {
        let bytes = files::read_bytes(path, files::GIBIBYTE)?;
        let format = Format::from_path(path).or_else(|| Format::detect(&bytes));
        let format = format.with_context(|| format!("{} is not .bench, BLIF, AIGER or Verilog", path.display()))?;
        let options = self.options()?;
        let netlist =
            format.read_with_options(&bytes, options).map_err(explain).with_context(|| path.display().to_string())?;
        report(path, netlist.warnings().iter().map(ToString::to_string));
        Ok(netlist)
    }

    fn options(&self) -> Result<&ReadOptions> {
        if let Some(options) = self.options.get() {
            return Ok(options);
        }
        let options = ReadOptions::default().with_undriven_tied(self.tie_undriven);
        let mut options = self.top.as_deref().into_iter().fold(options, ReadOptions::with_top);
        for path in &self.library {
            let bytes = files::read_bytes(path, files::GIBIBYTE)?;
            options = options.with_library(bytes).with_context(|| path.display().to_string())?;
        }
        Ok(self.options.get_or_init(|| options))
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Basis {
    AndOrNot,
    Aig,
}

#[derive(clap::Args)]
pub struct Destination {
    /// What to write, if not what the extension says
    #[arg(long, value_parser = ["bench", "blif", "aag", "aig", "v", "svg", "dot", "table"])]
    format: Option<String>,
    /// First rewrite the circuit in these gates
    #[arg(long, value_name = "GATES")]
    lower: Option<Basis>,
}

impl Destination {
    /// `on_stdout` is the format for `-`, which has no extension.
    pub fn save(&self, netlist: &Netlist, path: &Path, on_stdout: &str, out: &mut dyn Write) -> Result<Status> {
        let netlist = match self.lower {
            Some(Basis::AndOrNot) => &netlist.to_and_or_not(),
            Some(Basis::Aig) => &netlist.to_aig(),
            None => netlist,
        };
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = self.format.as_deref().unwrap_or(if files::is_standard(path) { on_stdout } else { &extension });
        let bytes = match format {
            "svg" | "dot" | "gv" => {
                if netlist.constraint_count() > 0 {
                    note!("warning: {}: the picture does not mark the circuit's constraints", path.display());
                }
                let picture = if format == "svg" { netlist.to_svg() } else { Ok(netlist.to_dot()) };
                picture.context("too large for SVG; use --format dot")?.into_bytes()
            }
            "table" | "txt" => {
                note_constraints(path, netlist);
                netlist.to_truth_table()?.into_bytes()
            }
            other => netlist_file(netlist, other, path)?,
        };
        files::write(path, &bytes, out).map(|()| Status::Success)
    }
}

/// The circuit in the format that `extension` stands for, with a warning for whatever that format changes.
fn netlist_file(netlist: &Netlist, extension: &str, path: &Path) -> Result<Vec<u8>> {
    let format = Format::from_path(format!("circuit.{extension}")).with_context(|| {
        format!("{} needs --format, or the extension .bench, .blif, .aag, .aig, .v, .svg, .dot or .txt", path.display())
    })?;
    let written = format.write(netlist)?;
    report(path, written.renames().map(|(old, new)| format!("`{old}` is renamed `{new}`")));
    let reversed = |bus| format!("this format cannot record that `{bus}` has its lowest index most significant");
    report(path, written.reversed_buses().map(reversed));
    let zeroed = |latch| format!("the latch `{latch}` has no first value, and starts at 0 in this format");
    report(path, written.zeroed_latches().map(zeroed));
    Ok(written.bytes().to_vec())
}
