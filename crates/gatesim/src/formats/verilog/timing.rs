//! Delays and `specify` blocks, which are skipped.

use crate::formats::error::Parsed;
use crate::formats::verilog::lexer::Kind;
use crate::formats::verilog::module::Reader;
use crate::model::fault::Warning;
use crate::model::gate::Gate;

/// Where `$setuphold` and `$recrem` name the delayed copies of their first two arguments.
const DELAYED_ARGUMENTS: usize = 7;

impl<'a> Reader<'a, '_> {
    /// Skips `#5`, `#0.1`, `#DELAY` or `#(1:2:3, 4)`, if one is next.
    pub(super) fn skip_delay(&mut self) -> Parsed<()> {
        if !self.lexer.eat("#")? {
            return Ok(());
        }
        self.scope.warn(Warning::IgnoredDelay);
        match self.lexer.next.kind {
            Kind::Decimal | Kind::Time | Kind::Name => self.lexer.take().map(drop),
            _ => self.skip_arguments().map(drop),
        }
    }

    /// Skips a list in parentheses, and returns the first name in each of its items.
    fn skip_arguments(&mut self) -> Parsed<Vec<Option<&'a str>>> {
        self.lexer.expect("(")?;
        let (mut names, mut first_name, mut depth) = (Vec::new(), None, 1usize);
        while depth > 0 {
            let token = self.lexer.take_before(")")?;
            match (token.kind, token.text) {
                (Kind::Symbol, "(" | "{") => depth += 1,
                (Kind::Symbol, ")" | "}") => depth -= 1,
                (Kind::Symbol, ",") if depth == 1 => names.push(first_name.take()),
                (Kind::Name, name) => first_name = first_name.or(Some(name)),
                _ => {}
            }
        }
        names.push(first_name);
        Ok(names)
    }

    /// Skips the block, but for the wires that its timing checks drive: a library's flip-flop often reads those in
    /// place of its pins.
    pub(super) fn specify(&mut self) -> Parsed<()> {
        self.scope.warn(Warning::IgnoredDelay);
        while !self.lexer.eat("endspecify")? {
            if matches!(self.lexer.take_before("endspecify")?.text, "$setuphold" | "$recrem") {
                let names = self.skip_arguments()?;
                let pairs = names.iter().skip(DELAYED_ARGUMENTS).zip(&names);
                self.delayed_wires.extend(pairs.filter_map(|(&delayed, &original)| delayed.zip(original)));
            }
        }
        Ok(())
    }

    /// Without time, a delayed wire is a copy.
    pub(super) fn connect_delayed_wires(&mut self) {
        let (signals, draft) = (&self.scope.signals, &mut self.scope.draft);
        self.delayed_wires.sort_unstable();
        self.delayed_wires.dedup_by_key(|&mut (delayed, _)| delayed);
        for &(delayed, original) in &self.delayed_wires {
            let Some((delayed, original)) = signals.get(delayed).zip(signals.get(original)) else { continue };
            for (&copy, &net) in delayed.nets.iter().zip(original.nets.iter()) {
                if draft.graph.is_open(copy) {
                    draft.drive_gate(copy, Gate::Buf, &[net]);
                }
            }
        }
    }
}
