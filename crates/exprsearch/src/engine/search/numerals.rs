//! The numerals that the digits of a part can spell, in every order that the rules allow.

use crate::engine::limits::Stop;
use crate::engine::search::parts::PartId;
use crate::engine::search::state::{Engine, Spellings};
use crate::engine::search::value::Value;
use crate::model::expr::{Expr, Node};
use crate::model::number::Number;
use crate::model::numeral::Numeral;

/// A numeral, its node and its entry among the spellings, without its digits.
const NUMERAL_BYTES: usize = 300;

impl<V: Value> Engine<V> {
    /// Lists the numerals that use exactly the digits of `part`, other than a plain digit.
    pub(super) fn spell(&mut self, part: PartId) -> Stop<()> {
        let rules = &self.arithmetic.rules;
        let may_spell = rules.spells_numerals() && (rules.concatenation || self.parts[part].size() == 1);
        if !may_spell || self.parts[part].cache.spellings.is_some() {
            return Ok(());
        }
        let digit = |number: &Number| char::from_digit(number.to_i64()?.try_into().ok()?, 10);
        // The hand is sorted downwards, so this is the last arrangement. It is `None` if some number is no digit.
        let mut order: Option<Vec<char>> = self.parts.numbers(part).map(digit).collect();
        let (mut spellings, mut bytes) = (Spellings::<V>::default(), self.parts.bytes);
        while let Some(digits) = order {
            for numeral in Numeral::spellings(&String::from_iter(&digits), rules) {
                bytes += NUMERAL_BYTES + digits.len();
                self.meter.spend(64).and_then(|()| self.meter.check_memory(bytes))?;
                let is_dealt = digits.len() == 1 && numeral.is_plain();
                if let Some(value) = V::of(numeral.value()).filter(|value| !is_dealt && self.arithmetic.admits(value)) {
                    spellings.entry(value).or_default().push(Expr::new(Node::Numeral(numeral)));
                }
            }
            self.meter.spend(8)?;
            order = if rules.ordered { None } else { previous_permutation(digits) };
        }
        self.parts.bytes = bytes;
        self.parts[part].cache.spellings = Some(Box::new(spellings));
        Ok(())
    }
}

/// The arrangement before this one in lexicographic order; equal digits are never swapped, so none comes twice.
fn previous_permutation(mut digits: Vec<char>) -> Option<Vec<char>> {
    let pivot = digits.windows(2).rposition(|pair| pair[0] > pair[1])?;
    let smaller = digits.iter().rposition(|&digit| digit < digits[pivot])?;
    digits.swap(pivot, smaller);
    digits[pivot + 1..].reverse();
    Some(digits)
}
