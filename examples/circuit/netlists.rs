//! Circuits to and from files.

use crate::common::output::note;
use crate::common::{Status, files};
use anyhow::{Context, Result};
use gatesim::{Format, Netlist};
use std::io::Write;
use std::path::Path;

/// Warnings and renames past this many are only counted.
const NOTES_SHOWN: usize = 10;

fn report(path: &Path, notes: impl ExactSizeIterator<Item = String>) {
    let hidden = notes.len().saturating_sub(NOTES_SHOWN);
    for note in notes.take(NOTES_SHOWN).chain((hidden > 0).then(|| format!("and {hidden} more"))) {
        note!("warning: {}: {note}", path.display());
    }
}

#[derive(clap::Args)]
pub struct Loader {
    /// The module or model to read from a file that has several
    #[arg(long, global = true, value_name = "NAME")]
    top: Option<String>,
}

impl Loader {
    pub fn load(&self, path: &Path) -> Result<Netlist> {
        let bytes = files::read_bytes(path, files::GIBIBYTE)?;
        let format = Format::from_path(path).or_else(|| Format::detect(&bytes));
        let format = format.with_context(|| format!("{} is not .bench, BLIF, AIGER or Verilog", path.display()))?;
        let netlist = self.top.as_ref().map_or_else(|| format.read(&bytes), |top| format.read_module(&bytes, top));
        let netlist = netlist.with_context(|| path.display().to_string())?;
        report(path, netlist.warnings().iter().map(ToString::to_string));
        Ok(netlist)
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
        let bytes =
            match self.format.as_deref().unwrap_or(if files::is_standard(path) { on_stdout } else { &extension }) {
                "svg" => netlist.to_svg().context("too large for SVG; use --format dot")?.into_bytes(),
                "dot" | "gv" => netlist.to_dot().into_bytes(),
                "table" | "txt" => netlist.to_truth_table()?.into_bytes(),
                other => {
                    let format = Format::from_path(format!("circuit.{other}")).with_context(|| {
                        format!(
                            "{} needs --format, or the extension .bench, .blif, .aag, .aig, .v, .svg, .dot or .txt",
                            path.display()
                        )
                    })?;
                    let written = format.write(netlist)?;
                    report(path, written.renames().map(|(old, new)| format!("`{old}` is renamed `{new}`")));
                    let reversed =
                        |bus| format!("this format cannot record that `{bus}` has its lowest index most significant");
                    report(path, written.reversed_buses().map(reversed));
                    written.bytes().to_vec()
                }
            };
        files::write(path, &bytes, out).map(|()| Status::Success)
    }
}
