//! `circuit make`.

use crate::common::Status;
use crate::netlists::Destination;
use anyhow::{Context, Result, ensure};
use gatesim::Netlist;
use gatesim::parts::{self, WidthError};
use std::io::Write;
use std::num::ParseIntError;
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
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
    Decoder,
    Shifter,
    RegisterFile,
    Rom,
}

#[derive(clap::Args)]
pub struct Make {
    part: Part,
    /// The width in bits, for the parts from ripple-adder on; for a decoder, that of the address
    width: Option<usize>,
    /// How many registers a register-file has
    #[arg(long, value_name = "N", required_if_eq("part", "register-file"))]
    registers: Option<usize>,
    /// The contents of a rom from address 0, separated by commas: 12,0x1f,0b101
    #[arg(long, value_name = "WORDS", value_delimiter = ',', value_parser = word, required_if_eq("part", "rom"))]
    words: Vec<u128>,
    /// Where to write it; standard output gets .bench
    #[arg(short, long, default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    to: Destination,
}

fn word(text: &str) -> Result<u128, ParseIntError> {
    let text = text.trim().to_ascii_lowercase().replace('_', "");
    match text.split_at_checked(2) {
        Some(("0x", digits)) => u128::from_str_radix(digits, 16),
        Some(("0b", digits)) => u128::from_str_radix(digits, 2),
        _ => text.parse(),
    }
}

impl Make {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        ensure!(self.registers.is_none() || self.part == Part::RegisterFile, "only a register-file takes --registers");
        ensure!(self.words.is_empty() || self.part == Part::Rom, "only a rom takes --words");
        let width = || self.width.context("this part needs a width, as in `make ripple-adder 8`");
        let fixed = |part: fn() -> Netlist| {
            ensure!(self.width.is_none(), "this part takes no width");
            Ok(part())
        };
        let sized = |part: fn(usize) -> Result<Netlist, WidthError>| -> Result<Netlist> { Ok(part(width()?)?) };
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
            Part::Decoder => sized(parts::decoder),
            Part::Shifter => sized(parts::shifter),
            Part::RegisterFile => Ok(parts::register_file(width()?, self.registers.unwrap_or_default())?),
            Part::Rom => Ok(parts::rom(width()?, &self.words)?),
        };
        self.to.save(&netlist?, &self.output, "bench", out)
    }
}
