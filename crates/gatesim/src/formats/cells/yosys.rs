//! The cells that Yosys writes after `synth`: gates, look-up tables and flip-flops.
//!
//! A flip-flop's name gives its kind, and then a letter for each control: `$_SDFFE_PN0P_` has a rising clock (`P`), a
//! reset that is active when low (`N`) and loads `0`, and an enable that is active when high.

use crate::formats::advice;
use crate::formats::cells::function;
use crate::formats::error::{Failure, Parsed, check_limit};
use crate::formats::flip_flop::{self, Load};
use crate::formats::gates::Gates;
use crate::formats::module::{Instance, Module, ModulePort};
use crate::model::graph::{NetId, Source};
use crate::model::logic::Logic;
use itertools::Itertools;

const MAX_LUT_INPUTS: usize = 16;

/// Each gate's name and its output `Y`, as a Liberty function whose letters are the inputs.
const GATES: [(&str, &str); 16] = [
    ("BUF", "A"),
    ("NOT", "!A"),
    ("AND", "A & B"),
    ("NAND", "!(A & B)"),
    ("OR", "A | B"),
    ("NOR", "!(A | B)"),
    ("XOR", "A ^ B"),
    ("XNOR", "!(A ^ B)"),
    ("ANDNOT", "A & !B"),
    ("ORNOT", "A | !B"),
    ("MUX", "S & B | !S & A"),
    ("NMUX", "!(S & B | !S & A)"),
    ("AOI3", "!(A & B | C)"),
    ("OAI3", "!((A | B) & C)"),
    ("AOI4", "!(A & B | C & D)"),
    ("OAI4", "!((A | B) & (C | D))"),
];

/// What a letter, or a letter and a digit, of a flip-flop's name stands for.
#[derive(Clone, Copy)]
enum Control {
    Enable,
    /// A reset to the digit, which acts whatever the enable is.
    Reset,
    /// The same, if the flip-flop is enabled.
    EnabledReset,
    AsyncReset,
    /// `$_DFFSR_` has these two, and the clear wins.
    AsyncSet,
    AsyncClear,
    AsyncLoad,
}

/// The module for an instance, if it is of a cell that Yosys has.
pub(super) fn make(instance: &Instance) -> Parsed<Option<Module>> {
    let name = instance.module.as_str();
    let mut cell = Module::new(name);
    let simple = name.strip_prefix("$_").and_then(|rest| rest.strip_suffix('_')).unwrap_or("");
    let (kind, letters) = simple.split_once('_').unwrap_or((simple, ""));
    let refuse = |construct: &str, help: &str| Failure::unsupported(0, construct).advise(help);
    let unknown = || refuse("this cell of Yosys", advice::WORD_LEVEL_CELL);
    match (name, kind) {
        ("$lut", _) => add_look_up_table(&mut cell, instance)?,
        // ABC writes these where a library has no cell for a constant.
        ("_const0_" | "_const1_", _) => {
            let output = cell.add_pin("z", false);
            cell.draft.drive(output, Source::Constant(name == "_const1_"));
        }
        _ if !name.starts_with('$') || name.starts_with("$paramod") => return Ok(None),
        (_, "DLATCH" | "DLATCHSR" | "SR") => return Err(refuse("a level-sensitive latch", advice::LATCH)),
        (_, "TBUF") => return Err(refuse("a tri-state buffer", advice::TRI_STATE)),
        (_, "MUX4") => add_multiplexer(&mut cell, 2),
        (_, "MUX8") => add_multiplexer(&mut cell, 3),
        (_, "MUX16") => add_multiplexer(&mut cell, 4),
        // This one names no clock, and so has the implicit one.
        (_, "FF") => {
            let (next, output) = (cell.add_pin("D", true), cell.add_pin("Q", false));
            cell.draft.drive(output, Source::Latch { next, start: Logic::X.into() });
        }
        _ => match GATES.iter().find(|(gate, _)| *gate == simple) {
            Some((_, formula)) => add_gate(&mut cell, formula)?,
            None => add_flip_flop(&mut cell, kind, letters).ok_or_else(unknown)?,
        },
    }
    Ok(Some(cell))
}

fn add_inputs(cell: &mut Module, letters: impl Iterator<Item = char>) -> Vec<NetId> {
    letters.map(|letter| cell.add_pin(&letter.to_string(), true)).collect()
}

fn add_gate(cell: &mut Module, formula: &str) -> Parsed<()> {
    add_inputs(cell, formula.chars().filter(char::is_ascii_uppercase).sorted().dedup());
    let output = cell.add_pin("Y", false);
    function::drive(&mut cell.draft, output, formula)
}

fn add_multiplexer(cell: &mut Module, selects: usize) {
    let data = add_inputs(cell, ('A'..='P').take(1 << selects));
    let address = add_inputs(cell, ('S'..='V').take(selects));
    add_looked_up(cell, data, &address);
}

fn add_looked_up(cell: &mut Module, table: Vec<NetId>, address: &[NetId]) {
    let output = cell.add_pin("Y", false);
    let mut gates = Gates(&mut cell.draft);
    let entry = gates.look_up(table, address);
    gates.copy_onto(output, entry);
}

fn add_look_up_table(cell: &mut Module, instance: &Instance) -> Parsed<()> {
    let parameter = |name: &str| {
        let found = instance.parameters.iter().find(|parameter| parameter.name.as_deref() == Some(name));
        found.map(|found| &found.bits).ok_or_else(|| Failure::syntax(0, format!("the parameter `{name}` is missing")))
    };
    let (width, table) = (parameter("WIDTH")?, parameter("LUT")?);
    let width = width.iter().rev().fold(0usize, |number, &bit| number.saturating_mul(2) | usize::from(bit));
    check_limit(0, width, "inputs to a look-up table", MAX_LUT_INPUTS)?;
    let address = (0..width).map(|_| cell.draft.add(Source::Input)).collect_vec();
    cell.ports.push(ModulePort { name: "A".into(), is_input: true, nets: address.clone() });
    let table = (0..1usize << width).map(|row| cell.draft.constant(table.get(row) == Some(&true))).collect();
    add_looked_up(cell, table, &address);
    Ok(())
}

/// The controls that the letters after the clock's stand for.
fn controls(kind: &str, letters: usize) -> Option<&'static [Control]> {
    Some(match (kind, letters) {
        ("DFF", 1) => &[],
        ("DFF", 3) => &[Control::AsyncReset],
        ("DFFE", 2) => &[Control::Enable],
        ("DFFE", 4) => &[Control::AsyncReset, Control::Enable],
        ("SDFF", 3) => &[Control::Reset],
        ("SDFFE", 4) => &[Control::Reset, Control::Enable],
        ("SDFFCE", 4) => &[Control::EnabledReset, Control::Enable],
        ("DFFSR", 3) => &[Control::AsyncSet, Control::AsyncClear],
        ("DFFSRE", 4) => &[Control::AsyncSet, Control::AsyncClear, Control::Enable],
        ("ALDFF", 2) => &[Control::AsyncLoad],
        ("ALDFFE", 3) => &[Control::AsyncLoad, Control::Enable],
        _ => return None,
    })
}

/// `None` if the name is not that of a flip-flop.
fn add_flip_flop(cell: &mut Module, kind: &str, letters: &str) -> Option<()> {
    let controls = controls(kind, letters.len())?;
    let mut letters = letters.chars();
    let clock = add_control(cell, "C", letters.next()?)?;
    let (mut data, output) = (cell.add_pin("D", true), cell.add_pin("Q", false));
    let (mut resets, mut asynchronous) = (Vec::new(), Vec::new());
    for control in controls {
        let pin = match control {
            Control::Enable => "E",
            Control::AsyncSet => "S",
            Control::AsyncLoad => "L",
            _ => "R",
        };
        let when = add_control(cell, pin, letters.next()?)?;
        let value = match control {
            Control::Enable => data,
            Control::AsyncSet => cell.draft.constant(true),
            Control::AsyncClear => cell.draft.constant(false),
            Control::AsyncLoad => cell.add_pin("AD", true),
            _ => cell.draft.constant(letters.next()?.to_digit(2)? == 1),
        };
        match control {
            Control::Enable => data = Gates(&mut cell.draft).mux(when, value, output),
            Control::EnabledReset => data = Gates(&mut cell.draft).mux(when, value, data),
            Control::Reset => resets.push(Load { when, value }),
            _ => asynchronous.insert(0, Load { when, value }),
        }
    }
    let data = flip_flop::loaded(&mut cell.draft, &resets, data);
    cell.add_flip_flop(output, clock, data, &asynchronous);
    Some(())
}

/// Adds an input, and returns a net that is high while it is active.
fn add_control(cell: &mut Module, pin: &str, polarity: char) -> Option<NetId> {
    let net = cell.add_pin(pin, true);
    matches!(polarity, 'P' | 'N').then(|| cell.draft.invert_if(polarity == 'N', net))
}
