//! Reads ISCAS `.bench`, with the constants, look-up tables, `DFF0`, `DFF1` and `DFFRSE` that ABC adds.

use crate::formats::cover::drive_cover;
use crate::formats::error::{self, Failure, Parsed};
use crate::formats::lines::{offset_in, uncommented_lines};
use crate::model::draft::{Draft, Offset};
use crate::model::gate::Gate;
use crate::model::graph::{NetId, Source, Start};
use itertools::Itertools;

const MAX_LUT_INPUTS: usize = 15;

pub(super) fn is_name_char(c: char) -> bool {
    !c.is_whitespace() && !c.is_control() && !"(),=#\u{feff}".contains(c)
}

pub(crate) fn read(text: &str) -> Parsed<Draft> {
    let mut reader = Reader { text, draft: Draft::new("top"), grounded_pins: None };
    for line in uncommented_lines(text).filter(|line| !line.is_empty()) {
        reader.draft.at = offset_in(text, line);
        reader.statement(line)?;
        error::check(&reader.draft)?;
    }
    let Reader { mut draft, grounded_pins, .. } = reader;
    if draft.graph.len() == 0 && !text.trim_start().starts_with('#') {
        return Err(Failure::syntax(0, "the file is empty"));
    }
    for (name, value) in [("gnd", false), ("vdd", true)] {
        if let Some(net) = draft.find(name).filter(|net| draft.graph.is_open(*net)) {
            draft.drive(net, Source::Constant(value));
        }
    }
    let is_low = |net: NetId| matches!(draft.graph.sources[net.index()], Source::Constant(false));
    match grounded_pins {
        Some(at) if !draft.find("gnd").is_none_or(is_low) => {
            Err(Failure::unsupported(at, "a `DFFRSE` whose control pins are on a wire `gnd` that is not 0"))
        }
        _ => Ok(draft),
    }
}

struct Reader<'a> {
    text: &'a str,
    draft: Draft,
    /// The first `DFFRSE` that was taken for a plain flip-flop because its other pins are on `gnd`.
    grounded_pins: Option<Offset>,
}

impl<'a> Reader<'a> {
    fn expected(&self, what: &str, found: &str) -> Failure {
        Failure::expected(offset_in(self.text, found), what, found)
    }

    fn net(&mut self, name: &str) -> Parsed<NetId> {
        if name.is_empty() || !name.chars().all(is_name_char) {
            return Err(self.expected("a name", name));
        }
        Ok(self.draft.named(name))
    }

    /// `HEAD(a, b)` as its head and its arguments.
    fn call(&self, call: &'a str) -> Parsed<(&'a str, Vec<&'a str>)> {
        let Some((head, rest)) = call.split_once('(') else { return Ok((call, Vec::new())) };
        let list = rest.strip_suffix(')').ok_or_else(|| self.expected("a list that ends with `)`", rest))?.trim();
        Ok((head.trim(), if list.is_empty() { Vec::new() } else { list.split(',').map(str::trim).collect() }))
    }

    fn statement(&mut self, line: &'a str) -> Parsed<()> {
        if let Some((target, call)) = line.split_once('=') {
            let net = self.net(target.trim())?;
            return self.definition(net, call.trim());
        }
        let (head, arguments) = self.call(line)?;
        let add = match (head.to_ascii_uppercase().as_str(), arguments.len()) {
            ("INPUT", 1) => Draft::add_input,
            ("OUTPUT", 1) => Draft::add_output,
            _ => return Err(self.expected("`INPUT(name)`, `OUTPUT(name)` or `name = GATE(inputs)`", line)),
        };
        let net = self.net(arguments[0])?;
        add(&mut self.draft, arguments[0], net);
        Ok(())
    }

    fn definition(&mut self, net: NetId, call: &'a str) -> Parsed<()> {
        let (head, mut arguments) = self.call(call)?;
        let mut kind = head.to_ascii_lowercase();
        if kind == "dffrse" && arguments.len() == 5 && arguments[1..].iter().all(|pin| *pin == "gnd") {
            self.grounded_pins.get_or_insert(self.draft.at);
            arguments.truncate(1);
            kind = "dff".into();
        }
        let inputs: Vec<_> = arguments.iter().map(|name| self.net(name)).try_collect()?;
        match (kind.as_str(), &inputs[..]) {
            ("gnd" | "vdd", []) => self.draft.drive(net, Source::Constant(kind == "vdd")),
            ("dff" | "dff0", &[next]) => self.draft.drive(net, Source::Latch { next, start: Start::Zero }),
            ("dff1", &[next]) => self.draft.drive(net, Source::Latch { next, start: Start::One }),
            ("dff" | "dff0" | "dff1", _) => return Err(self.expected("one input to the flip-flop", call)),
            ("dffrse", _) => return Err(Failure::unsupported(self.draft.at, "a `DFFRSE` that uses its control pins")),
            ("buff", _) => self.draft.drive_gate(net, Gate::Buf, &inputs),
            ("inv", _) => self.draft.drive_gate(net, Gate::Not, &inputs),
            _ if kind.starts_with("lut") => self.lut(net, head[3..].trim(), &inputs)?,
            _ => match Gate::ALL.into_iter().find(|gate| gate.keyword() == kind) {
                Some(gate) => self.draft.drive_gate(net, gate, &inputs),
                None => {
                    return Err(self.expected("AND, NAND, OR, NOR, XOR, XNOR, NOT, BUFF, DFF, LUT, gnd or vdd", head));
                }
            },
        }
        Ok(())
    }

    /// The table is hexadecimal, and the first input is the least significant bit of a row's number.
    fn lut(&mut self, net: NetId, table: &str, inputs: &[NetId]) -> Parsed<()> {
        error::check_limit(self.draft.at, inputs.len(), "inputs to a look-up table", MAX_LUT_INPUTS)?;
        let bad = || self.expected("a table such as `0x8`, with a bit for each row", table);
        let hex = table.strip_prefix("0x").or(table.strip_prefix("0X")).filter(|hex| !hex.is_empty());
        let digits: Option<Vec<_>> = hex.and_then(|hex| hex.chars().rev().map(|c| c.to_digit(16)).collect());
        let digits = digits.ok_or_else(bad)?;
        let rows = (0..4 * digits.len()).filter(|row| digits[row / 4] >> (row % 4) & 1 == 1);
        if rows.clone().any(|row| row >> inputs.len() != 0) {
            return Err(bad());
        }
        let cube = |row: usize| inputs.iter().enumerate().map(|(bit, &net)| (net, row >> bit & 1 == 1)).collect();
        drive_cover(&mut self.draft, net, &rows.map(cube).collect_vec(), true);
        Ok(())
    }
}
