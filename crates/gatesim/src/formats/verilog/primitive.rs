//! User-defined primitives: the tables in which cell libraries describe their multiplexers and flip-flops.
//!
//! Wires here are 0 or 1, so the rows about `x` are dropped, and with them all that a timing check's notifier does. In
//! a table with state, the rows that remain and can change it say the rest. The clock is the edge that can both set
//! and clear the state, and the other rows are asynchronous sets and resets.

use crate::formats::advice;
use crate::formats::cover::{Cube, drive_cover, is_tautology};
use crate::formats::error::{self, Failure, Parsed};
use crate::formats::flip_flop::{self, Load};
use crate::formats::gates::Gates;
use crate::formats::module::Module;
use crate::formats::verilog::lexer::{Kind, Lexer};
use crate::formats::verilog::number::Number;
use crate::model::draft::Draft;
use crate::model::gate::Gate;
use crate::model::graph::NetId;
use itertools::Itertools;

/// What a row asks of one input, or of the state.
#[derive(Clone, Copy)]
enum Entry {
    Any,
    Level(bool),
    /// A change to this level, or to either.
    Change(Option<bool>),
    /// Something that needs an `x`.
    Never,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Edge {
    net: NetId,
    /// `None` for either way.
    to: Option<bool>,
}

/// A row that gives 0 or 1.
struct Row {
    edge: Option<Edge>,
    levels: Cube,
    value: bool,
}

/// Reads from `primitive` to `endprimitive`.
pub(super) fn read(lexer: &mut Lexer<'_>) -> Parsed<Module> {
    let at = lexer.take()?.at;
    let mut module = Module { at, is_primitive: true, ..Module::new(lexer.name()?.text) };
    module.draft.at = at;
    let start = preamble(lexer, &mut module)?;
    let pins = module.ports.iter().map(|port| port.nets[0]).collect_vec();
    let Some((&output, inputs)) = pins.split_first() else { return Err(lexer.unexpected("ports")) };
    let (mut rows, mut has_state) = (Vec::new(), false);
    while !lexer.eat("endtable")? {
        let (at, text) = (lexer.next.at, row_text(lexer)?);
        let malformed = || Failure::syntax(at, format!("expected a row of {} inputs and an output", inputs.len()));
        has_state |= text.matches(':').count() == 2;
        rows.extend(parse_row(&text, inputs).ok_or_else(malformed)?);
    }
    lexer.expect("endprimitive")?;
    lexer.skip_label()?;
    if has_state {
        add_flip_flop(&mut module, output, &rows)?;
        module.first_values.extend(start.map(|value| (output, value)));
    } else {
        drive_cover(&mut module.draft, output, &cubes_for(true, &rows), true);
    }
    error::check(&module.draft).map(|()| module)
}

/// Reads up to `table`, and returns any first value. The ports are the names in the header, and the first is the output.
fn preamble(lexer: &mut Lexer<'_>, module: &mut Module) -> Parsed<Option<bool>> {
    let (mut is_in_header, mut start) = (true, None);
    while !lexer.eat("table")? {
        let token = lexer.take_before("table")?;
        is_in_header &= !token.is(";");
        if token.kind == Kind::Name && is_in_header {
            module.add_pin(token.text, !module.ports.is_empty());
        } else if token.is("=") {
            start = Number::read(lexer, &mut Vec::new())?.bits[0].to_bool();
        }
    }
    Ok(start)
}

/// A row without its white space, which a table need not have.
fn row_text(lexer: &mut Lexer<'_>) -> Parsed<String> {
    let mut text = String::new();
    while !lexer.eat(";")? {
        text += lexer.take_before(";")?.text;
    }
    Ok(text.to_ascii_lowercase())
}

fn level_entry(symbol: char) -> Option<Entry> {
    match symbol {
        '0' | '1' => Some(Entry::Level(symbol == '1')),
        '?' | 'b' => Some(Entry::Any),
        'x' => Some(Entry::Never),
        _ => None,
    }
}

fn entries(text: &str) -> Option<Vec<Entry>> {
    let (mut symbols, mut entries) = (text.chars(), Vec::new());
    while let Some(symbol) = symbols.next() {
        entries.push(match symbol {
            'r' | 'p' => Entry::Change(Some(true)),
            'f' | 'n' => Entry::Change(Some(false)),
            '*' => Entry::Change(None),
            '(' => {
                let (from, to, _) =
                    symbols.next_tuple::<(char, char, char)>().filter(|&(_, _, closer)| closer == ')')?;
                match (level_entry(from)?, level_entry(to)?) {
                    (Entry::Never, _) | (_, Entry::Never) => Entry::Never,
                    (_, Entry::Level(to)) => Entry::Change(Some(to)),
                    (Entry::Level(from), _) => Entry::Change(Some(!from)),
                    _ => Entry::Change(None),
                }
            }
            _ => level_entry(symbol)?,
        });
    }
    Some(entries)
}

/// `None` if it is malformed, and `Some(None)` if it never applies or changes nothing.
fn parse_row(text: &str, inputs: &[NetId]) -> Option<Option<Row>> {
    let (asked, state, result) = match text.split(':').collect_vec()[..] {
        [asked, result] => (asked, "?", result),
        [asked, state, result] => (asked, state, result),
        _ => return None,
    };
    let asked = entries(asked).filter(|asked| asked.len() == inputs.len())?;
    if !matches!(result, "0" | "1" | "x" | "-") || !matches!(state, "0" | "1" | "x" | "?" | "b") {
        return None;
    }
    if matches!(result, "x" | "-") || state == "x" || state == result {
        return Some(None);
    }
    let mut row = Row { edge: None, levels: Cube::new(), value: result == "1" };
    for (&net, entry) in inputs.iter().zip(asked) {
        match entry {
            Entry::Any => {}
            Entry::Level(high) => row.levels.push((net, high)),
            Entry::Change(to) => row.edge = Some(Edge { net, to }),
            Entry::Never => return Some(None),
        }
    }
    Some(Some(row))
}

fn cubes_for<'r>(value: bool, rows: impl IntoIterator<Item = &'r Row>) -> Vec<Cube> {
    rows.into_iter().filter(|row| row.value == value).map(|row| row.levels.clone()).collect()
}

fn any_of(draft: &mut Draft, cubes: Vec<Cube>) -> NetId {
    let mut gates = Gates(draft);
    let terms = cubes.into_iter().map(|cube| gates.cube(cube)).collect_vec();
    gates.gate(Gate::Or, &terms)
}

/// The edges that can both set and clear the state, but for those of a set or a reset that is released.
fn clocks(rows: &[Row]) -> Vec<Edge> {
    let edges_for = |value: bool| rows.iter().filter(move |row| row.value == value).filter_map(|row| row.edge);
    let tested = rows.iter().filter(|row| row.edge.is_none()).flat_map(|row| &row.levels).counts_by(|&(net, _)| net);
    let clearing = edges_for(false).counts();
    edges_for(true).filter(|edge| clearing.contains_key(edge) && !tested.contains_key(&edge.net)).unique().collect()
}

fn add_flip_flop(module: &mut Module, output: NetId, rows: &[Row]) -> Parsed<()> {
    let (at, name) = (module.at, module.name());
    let (clock, is_rising) = match clocks(rows)[..] {
        [Edge { net, to: Some(is_rising) }] => (net, is_rising),
        [] => return Err(Failure::unsupported(at, format!("the level-sensitive latch `{name}`")).advise(advice::LATCH)),
        _ => {
            return Err(
                Failure::unsupported(at, format!("more than one clock edge in `{name}`")).advise(advice::CLOCKS)
            );
        }
    };
    let draft = &mut module.draft;

    let clocked = rows.iter().filter(|row| row.edge == Some(Edge { net: clock, to: Some(is_rising) }));
    let [ones, zeros] = [true, false].map(|value| cubes_for(value, clocked.clone()));
    let [sets, resets] = [true, false].map(|value| asynchronous_cubes(value, rows, clock));
    let can_hold = !is_tautology(&[&ones[..], &zeros[..], &sets[..], &resets[..]].concat());
    let (one, zero) = (draft.constant(true), draft.constant(false));
    let mut data = any_of(draft, ones);
    if can_hold {
        let loads = [Load { when: data, value: one }, Load { when: any_of(draft, zeros), value: zero }];
        data = flip_flop::loaded(draft, &loads, output);
    }
    let controls = [Load { when: any_of(draft, sets), value: one }, Load { when: any_of(draft, resets), value: zero }];
    let rising = draft.invert_if(!is_rising, clock);
    module.add_flip_flop(output, rising, data, &controls);
    Ok(())
}

/// When the state takes this value without the clock. A control that is given as an edge holds at the level it reaches.
fn asynchronous_cubes(value: bool, rows: &[Row], clock: NetId) -> Vec<Cube> {
    let cube = |row: &Row| match row.edge {
        None => Some(row.levels.clone()),
        Some(Edge { net, to: Some(high) }) if net != clock => Some([&row.levels[..], &[(net, high)]].concat()),
        Some(_) => None,
    };
    rows.iter().filter(|row| row.value == value).filter_map(cube).collect()
}
