//! Reads AIGER 1.9, ASCII or binary.

use crate::formats::aiger::sections::{PROPERTY_KINDS, SECTIONS};
use crate::formats::error::{self, Failure, Parsed, check_limit};
use crate::formats::limits::MAX_NETS;
use crate::model::draft::Draft;
use crate::model::fault::Warning;
use crate::model::gate::Gate;
use crate::model::graph::{Name, NetId, Source};
use crate::model::interface::{Property, PropertyKind};
use crate::model::logic::Logic;
use crate::model::namer::Namer;
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

/// A binary file spends no bytes on an input, so its size does not bound their number.
const MAX_INPUTS: usize = 1 << 20;

struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
    max_variable: usize,
    variables: FxHashMap<usize, NetId>,
    draft: Draft,
}

/// The counts in a file's first line.
struct Header {
    is_binary: bool,
    inputs: usize,
    latches: usize,
    outputs: usize,
    ands: usize,
    /// For each of [`PROPERTY_KINDS`].
    properties: [usize; 4],
}

/// The names that the symbol table gives, section by section.
struct Symbols {
    inputs: Vec<Option<Name>>,
    latches: Vec<Option<Name>>,
    outputs: Vec<Option<Name>>,
    properties: Vec<Option<Name>>,
}

pub(crate) fn read(bytes: &[u8]) -> Parsed<Draft> {
    let mut reader =
        Reader { bytes, position: 0, max_variable: 0, variables: FxHashMap::default(), draft: Draft::new("top") };
    let header = reader.header()?;
    let inputs = reader.inputs(&header)?;
    let latches = reader.latches(&header)?;
    let outputs = reader.literals(header.outputs)?;
    let mut properties = reader.properties(&header)?;
    reader.ands(&header)?;
    let symbols = reader.symbols(&header)?;

    let Reader { mut draft, variables, .. } = reader;
    for (&net, name) in inputs.iter().zip(distinct(&mut draft, symbols.inputs, 'i', &inputs)) {
        draft.at = draft.origins[net.index()];
        draft.offer_name(net, name.clone());
        draft.add_input(&name, net);
    }
    for (&net, name) in outputs.iter().zip(distinct(&mut draft, symbols.outputs, 'o', &outputs)) {
        draft.add_output(&name, net);
    }
    name_latches(&mut draft, &latches, symbols.latches);
    if variables.len() > header.inputs + header.latches + header.ands {
        name_undefined(&mut draft, variables);
    }
    for (property, name) in properties.iter_mut().zip(symbols.properties) {
        property.name = name;
    }
    draft.interface.properties = properties;
    Ok(draft)
}

/// Only its literal can tell the user which variable is used and never defined.
fn name_undefined(draft: &mut Draft, variables: FxHashMap<usize, NetId>) {
    for (variable, net) in variables {
        if draft.graph.is_open(net) {
            draft.offer_name(net, format!("literal_{}", 2 * variable).into());
        }
    }
}

/// A latch whose name an input or an earlier latch has gets a suffix.
fn name_latches(draft: &mut Draft, latches: &[NetId], names: Vec<Option<Name>>) {
    let mut namer = Namer::new(|_| true, names.iter().chain(&draft.graph.names).flatten().cloned());
    for (&net, name) in latches.iter().zip(names) {
        let Some(mut name) = name else { continue };
        if draft.find(&name).is_some() {
            draft.interface.warnings.push(Warning::RepeatedName(name.to_string()));
            name = namer.invent(&name);
        }
        draft.offer_name(net, name);
    }
}

/// A name for each port, such that different nets have different names.
fn distinct(draft: &mut Draft, names: Vec<Option<Name>>, prefix: char, nets: &[NetId]) -> Vec<Name> {
    let mut namer = Namer::new(|_| true, names.iter().flatten().cloned());
    let mut owners = FxHashMap::default();
    let choose = |(index, name): (usize, Option<Name>)| match name {
        Some(name) if *owners.entry(name.clone()).or_insert(nets[index]) == nets[index] => name,
        Some(name) => {
            draft.interface.warnings.push(Warning::RepeatedName(name.to_string()));
            namer.invent(&name)
        }
        None => namer.invent(&format!("{prefix}{index}")),
    };
    names.into_iter().enumerate().map(choose).collect()
}

impl<'a> Reader<'a> {
    /// The next line that is not blank, or an empty one at the end of the file.
    fn line(&mut self) -> std::borrow::Cow<'a, str> {
        let rest = self.bytes[self.position..].trim_ascii_start();
        let length = rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len());
        self.draft.at = self.bytes.len() - rest.len();
        self.position = self.bytes.len().min(self.draft.at + length + 1);
        String::from_utf8_lossy(rest[..length].trim_ascii_end())
    }

    fn fail(&self, message: String) -> Failure {
        Failure::syntax(self.draft.at, message)
    }

    fn header(&mut self) -> Parsed<Header> {
        let line = self.line();
        let mut words = line.split_whitespace();
        let magic = words.next().unwrap_or_default().to_ascii_lowercase();
        let numbers: Option<Vec<u64>> = words.take(10).map(|word| word.parse().ok()).collect();
        let numbers = numbers.filter(|numbers| (5..=9).contains(&numbers.len()) && matches!(&*magic, "aag" | "aig"));
        let numbers =
            numbers.ok_or_else(|| Failure::expected(self.draft.at, "`aag M I L O A` or `aig M I L O A`", &line))?;
        let counts: [usize; 9] = std::array::from_fn(|at| numbers.get(at).map_or(0, |&n| n.min(1 << 30) as usize));
        check_limit(self.draft.at, counts[1], "inputs", MAX_INPUTS)?;
        counts.iter().try_for_each(|&count| check_limit(self.draft.at, count, "nets", MAX_NETS))?;
        let [max_variable, inputs, latches, outputs, ands, properties @ ..] = counts;
        if inputs + latches + ands > max_variable {
            return Err(self
                .fail(format!("the header counts more inputs, latches and gates than its {max_variable} variables")));
        }
        // Everything but an input takes a byte at least, so a short file cannot make us allocate much.
        if counts[2..].iter().sum::<usize>() > self.bytes.len() {
            return Err(self.fail("the file is too short for the counts in its header".into()));
        }
        self.max_variable = max_variable;
        Ok(Header { is_binary: magic == "aig", inputs, latches, outputs, ands, properties })
    }

    fn inputs(&mut self, header: &Header) -> Parsed<Vec<NetId>> {
        let mut inputs = Vec::new();
        for variable in 1..=header.inputs {
            let literal = if header.is_binary { 2 * variable } else { self.numbers("an input", 1..=1)?[0] };
            inputs.push(self.defined(literal)?);
        }
        Ok(inputs)
    }

    fn latches(&mut self, header: &Header) -> Parsed<Vec<NetId>> {
        let mut latches = Vec::new();
        for index in 1..=header.latches {
            let mut numbers = self.numbers("a latch", if header.is_binary { 1..=2 } else { 2..=3 })?;
            let literal = if header.is_binary { 2 * (header.inputs + index) } else { numbers.remove(0) };
            let (next, reset) = (numbers[0], numbers.get(1).copied().unwrap_or(0));
            latches.push(self.latch(literal, next, reset)?);
        }
        Ok(latches)
    }

    /// A justice property has several literals, and its section starts with their numbers. The others have one.
    fn properties(&mut self, header: &Header) -> Parsed<Vec<Property>> {
        let mut properties = Vec::new();
        for (kind, count) in PROPERTY_KINDS.into_iter().zip(header.properties) {
            let mut sizes = vec![1; count];
            if kind == PropertyKind::Justice {
                for size in &mut sizes {
                    *size = self.numbers("a size", 1..=1)?[0];
                }
            }
            for size in sizes {
                properties.push(Property { kind, name: None, nets: self.literals(size)? });
            }
        }
        Ok(properties)
    }

    fn ands(&mut self, header: &Header) -> Parsed<()> {
        for index in 1..=header.ands {
            let [output, first, second] = if header.is_binary {
                let output = 2 * (header.inputs + header.latches + index);
                let first = self.below(output)?;
                [output, first, self.below(first)?]
            } else {
                let numbers = self.numbers("an AND gate", 3..=3)?;
                [numbers[0], numbers[1], numbers[2]]
            };
            let fanins = [self.literal(first)?, self.literal(second)?];
            let net = self.defined(output)?;
            self.draft.drive_gate(net, Gate::And, &fanins);
            error::check(&self.draft)?;
        }
        Ok(())
    }

    fn numbers(&mut self, what: &str, count: RangeInclusive<usize>) -> Parsed<Vec<usize>> {
        let line = self.line();
        let numbers: Option<Vec<_>> = line.split_whitespace().take(4).map(|word| word.parse().ok()).collect();
        let numbers = numbers.filter(|numbers| count.contains(&numbers.len()));
        numbers.ok_or_else(|| Failure::expected(self.draft.at, what, &line))
    }

    /// `from`, less a difference that is stored seven bits to a byte.
    fn below(&mut self, from: usize) -> Parsed<usize> {
        self.draft.at = self.position;
        let mut difference = 0u64;
        for shift in (0..35).step_by(7) {
            let byte =
                *self.bytes.get(self.position).ok_or_else(|| self.fail("the file ends among its gates".into()))?;
            self.position += 1;
            difference |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 && difference <= from as u64 {
                return Ok(from - difference as usize);
            }
        }
        Err(self.fail("a gate's input is out of range; the binary data is damaged".into()))
    }

    fn literal(&mut self, literal: usize) -> Parsed<NetId> {
        let (variable, inverted) = (literal / 2, literal % 2 == 1);
        if variable == 0 {
            return Ok(self.draft.constant(inverted));
        } else if variable > self.max_variable {
            return Err(
                self.fail(format!("the literal {literal} is past the header's {} variables", self.max_variable))
            );
        }
        let net = *self.variables.entry(variable).or_insert_with(|| self.draft.open());
        Ok(self.draft.invert_if(inverted, net))
    }

    fn literals(&mut self, count: usize) -> Parsed<Vec<NetId>> {
        (0..count).map(|_| self.numbers("a literal", 1..=1).and_then(|numbers| self.literal(numbers[0]))).collect()
    }

    /// The net of a literal that an input, a latch or a gate defines.
    fn defined(&mut self, literal: usize) -> Parsed<NetId> {
        if literal < 2 || literal % 2 == 1 {
            return Err(self.fail(format!("only an even literal above 0 can be defined, not {literal}")));
        }
        self.literal(literal)
    }

    fn latch(&mut self, literal: usize, next: usize, reset: usize) -> Parsed<NetId> {
        let start = match reset {
            0 | 1 => Logic::from(reset == 1),
            _ if reset == literal => Logic::X,
            _ => return Err(self.fail(format!("this latch can be reset to 0, 1 or {literal}, not {reset}"))),
        };
        let (net, next) = (self.defined(literal)?, self.literal(next)?);
        self.draft.drive(net, Source::Latch { next, start: start.into() });
        Ok(net)
    }

    fn symbols(&mut self, header: &Header) -> Parsed<Symbols> {
        let [bad, constraints, justice, fairness] = header.properties;
        let counts = [header.inputs, header.latches, header.outputs, bad, constraints, justice, fairness];
        let mut names: [Vec<Option<Name>>; 7] = counts.map(|count| vec![None; count]);
        loop {
            let line = self.line();
            let mut chars = line.chars();
            let section = chars.next().and_then(|letter| SECTIONS.find(letter.to_ascii_lowercase()));
            // `c0 name` names a constraint, and any other `c` starts the comments.
            let is_comment = line.starts_with(['c', 'C']) && !chars.as_str().starts_with(|c: char| c.is_ascii_digit());
            if line.is_empty() || is_comment {
                let [inputs, latches, outputs, properties @ ..] = names;
                return Ok(Symbols { inputs, latches, outputs, properties: properties.concat() });
            }
            let entry = section.zip(chars.as_str().split_once([' ', '\t'])).and_then(|(section, (index, name))| {
                Some((names[section].get_mut(index.parse::<usize>().ok()?)?, name.trim()))
            });
            match entry {
                Some((slot @ None, name)) => *slot = Some(name.into()),
                _ => {
                    return Err(Failure::expected(
                        self.draft.at,
                        "one symbol per signal, such as `i0 name`, or `c`",
                        &line,
                    ));
                }
            }
        }
    }
}
