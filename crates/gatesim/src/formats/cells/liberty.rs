//! The cells of a Liberty file: pins with functions, and `ff` groups. Timing, power and area are skipped.

use crate::formats::advice;
use crate::formats::cells::function;
use crate::formats::cells::groups::{self, Group};
use crate::formats::error::{self, Failure, Parsed};
use crate::formats::flip_flop::{self, Load};
use crate::formats::gates::Gates;
use crate::formats::module::Module;
use crate::model::draft::Draft;
use crate::model::graph::NetId;
use itertools::Itertools;
use rustc_hash::FxHashMap;

pub(super) struct LibertyFile<'a> {
    cells: FxHashMap<&'a str, Group<'a>>,
}

impl<'a> LibertyFile<'a> {
    pub(super) fn read(text: &'a str) -> Parsed<Self> {
        let mut cells = FxHashMap::default();
        let members = groups::read(text)?.into_iter().flat_map(|library| library.groups);
        for cell in members.filter(|group| group.kind == "cell") {
            let name = cell.names().next().ok_or_else(|| Failure::syntax(cell.at, "this cell has no name"))?;
            cells.entry(name).or_insert(cell);
        }
        Ok(Self { cells })
    }

    pub(super) fn make(&self, name: &str) -> Option<Parsed<Module>> {
        self.cells.get(name).map(|cell| make_cell(name, cell))
    }
}

fn make_cell(name: &str, cell: &Group<'_>) -> Parsed<Module> {
    let mut module = Module::new(name);
    // A function may name what is declared after it, so all names come first.
    for step in [declare, define] {
        for group in &cell.groups {
            module.draft.at = group.at;
            step(&mut module, group)?;
            error::check(&module.draft)?;
        }
    }
    Ok(module)
}

fn declare(module: &mut Module, group: &Group<'_>) -> Parsed<()> {
    let refuse = |construct: &str| Failure::unsupported(group.at, construct);
    match (group.kind, group.get("direction")) {
        ("pin", _) if group.get("three_state").is_some() => Err(refuse("a tri-state pin").advise(advice::TRI_STATE)),
        ("latch" | "latch_bank", _) => Err(refuse("a level-sensitive latch").advise(advice::LATCH)),
        ("statetable" | "ff_bank" | "bus" | "bundle", _) => Err(refuse(&format!("a `{}` group", group.kind))),
        ("pin", Some("internal")) | ("ff", _) => {
            for name in group.names() {
                module.draft.named(name);
            }
            Ok(())
        }
        ("pin" | "pg_pin", direction) => {
            for name in group.names() {
                module.add_pin(name, group.kind == "pg_pin" || direction != Some("output"));
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

fn define(module: &mut Module, group: &Group<'_>) -> Parsed<()> {
    match (group.kind, group.get("function")) {
        ("pin", Some(text)) => group.names().try_for_each(|name| {
            let pin = module.draft.named(name);
            function::drive(&mut module.draft, pin, text)
        }),
        ("ff", _) => add_flip_flop(module, group),
        _ => Ok(()),
    }
}

/// `ff (IQ, IQN)` defines the state and its inverse.
fn add_flip_flop(module: &mut Module, ff: &Group<'_>) -> Parsed<()> {
    if ff.get("clocked_on_also").is_some() {
        return Err(Failure::unsupported(ff.at, "a flip-flop with two clocks").advise(advice::CLOCKS));
    }
    let draft = &mut module.draft;
    let incomplete = || Failure::syntax(ff.at, "an `ff` group needs two names, `clocked_on` and `next_state`");
    let (state, inverse) = ff.names().map(|name| draft.named(name)).collect_tuple().ok_or_else(incomplete)?;
    let clock = function::net(draft, ff.get("clocked_on").ok_or_else(incomplete)?)?;
    let data = function::net(draft, ff.get("next_state").ok_or_else(incomplete)?)?;
    let clear = Load { when: control(draft, ff, "clear")?, value: draft.constant(false) };
    let preset = Load { when: control(draft, ff, "preset")?, value: draft.constant(true) };

    // While both are active, the group says what each variable is. Where it does not, the clear wins.
    let preset_wins = ff.get("clear_preset_var1") == Some("H");
    let inverse_under_both = ff.get("clear_preset_var2").and_then(level).unwrap_or(!preset_wins);
    let mut shown = Gates(draft).invert(state);
    if inverse_under_both == preset_wins {
        let both = Gates(draft).and(clear.when, preset.when);
        let exception = Load { when: both, value: draft.constant(inverse_under_both) };
        shown = flip_flop::loaded(draft, &[exception], shown);
    }
    Gates(draft).copy_onto(inverse, shown);
    module.add_flip_flop(state, clock, data, &if preset_wins { [preset, clear] } else { [clear, preset] });
    Ok(())
}

/// A net that is high while an asynchronous control is active, which one that the cell lacks never is.
fn control(draft: &mut Draft, ff: &Group<'_>, name: &str) -> Parsed<NetId> {
    function::net(draft, ff.get(name).unwrap_or("0"))
}

fn level(letter: &str) -> Option<bool> {
    matches!(letter, "L" | "H").then_some(letter == "H")
}
