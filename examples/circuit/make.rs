//! `circuit make`.

use crate::common::Status;
use crate::netlists::Destination;
use anyhow::{Context, Result, ensure};
use gatesim::Netlist;
use gatesim::parts::{self, WidthError};
use std::io::Write;
use std::path::PathBuf;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    HalfAdder,
    FullAdder,
    #[value(name = "full-adder-19")]
    FullAdder19,
    Ripple3,
    M3,
    RippleAdder,
    KoggeStoneAdder,
    Subtractor,
    Comparator,
    Multiplexer,
    ArrayMultiplier,
    WallaceMultiplier,
    DaddaMultiplier,
    Register,
    Counter,
}

#[derive(clap::Args)]
pub struct Make {
    part: Part,
    /// The width in bits, for the parts from ripple-adder on
    width: Option<usize>,
    /// Where to write it; standard output gets .bench
    #[arg(short, long, default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    to: Destination,
}

impl Make {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let fixed = |part: fn() -> Netlist| {
            ensure!(self.width.is_none(), "this part takes no width");
            Ok(part())
        };
        let sized = |part: fn(usize) -> Result<Netlist, WidthError>| {
            Ok(part(self.width.context("this part needs a width, as in `make ripple-adder 8`")?)?)
        };
        let netlist = match self.part {
            Part::HalfAdder => fixed(parts::half_adder),
            Part::FullAdder => fixed(parts::full_adder),
            Part::FullAdder19 => fixed(parts::full_adder_19),
            Part::Ripple3 => fixed(parts::ripple3),
            Part::M3 => fixed(parts::m3),
            Part::RippleAdder => sized(parts::ripple_adder),
            Part::KoggeStoneAdder => sized(parts::kogge_stone_adder),
            Part::Subtractor => sized(parts::subtractor),
            Part::Comparator => sized(parts::comparator),
            Part::Multiplexer => sized(parts::multiplexer),
            Part::ArrayMultiplier => sized(parts::array_multiplier),
            Part::WallaceMultiplier => sized(parts::wallace_multiplier),
            Part::DaddaMultiplier => sized(parts::dadda_multiplier),
            Part::Register => sized(parts::register),
            Part::Counter => sized(parts::counter),
        };
        self.to.save(&netlist?, &self.output, "bench", out)
    }
}
