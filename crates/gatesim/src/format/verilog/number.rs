//! Numbers, such as `12`, `4'b01x1` and `8'sh ff`.

use super::lexer::{Kind, Lexer};
use super::scope::MAX_WIDTH;
use crate::format::error::{Failure, Parsed, check_limit};
use crate::{Logic, Warning};
use num_bigint::BigUint;

/// The least width of a number that states none.
pub(super) const UNSIZED_WIDTH: usize = 32;

/// A number's bits, least significant first, and whether it is signed.
pub(super) fn number(lexer: &mut Lexer<'_>, warnings: &mut Vec<Warning>) -> Parsed<(Vec<Logic>, bool)> {
    if !matches!(lexer.next.kind, Kind::Decimal | Kind::Based) {
        return Err(lexer.unexpected("a number"));
    }
    let first = lexer.take()?;
    let (size, based) = match (first.kind, lexer.next.kind) {
        (Kind::Decimal, Kind::Based) => (Some(first.text), lexer.take()?.text.to_ascii_lowercase()),
        (Kind::Decimal, _) => (None, format!("'sd{}", first.text)),
        _ => (None, first.text.to_ascii_lowercase()),
    };
    let malformed = || Failure::syntax(first.at, "malformed number; write it as `4'b0101`, `8'hff` or `12`");
    let based = based[1..].replace(|c: char| c == '_' || c.is_whitespace(), "");
    let is_signed = based.starts_with('s');
    let (base, digits) = based.strip_prefix('s').unwrap_or(&based).split_at_checked(1).ok_or_else(malformed)?;
    check_limit(first.at, digits.len(), "digits in a number", MAX_WIDTH)?;
    if digits.contains(['z', '?']) {
        return Err(Failure::unsupported(first.at, "the high-impedance value `z`"));
    }
    let mut bits = Vec::new();
    if let Some(digit_bits) = "boh".find(base).map(|base| [1, 3, 4][base]).or((digits == "x").then_some(1)) {
        for digit in digits.chars().rev() {
            let value = if digit == 'x' { None } else { Some(digit.to_digit(1 << digit_bits).ok_or_else(malformed)?) };
            bits.extend((0..digit_bits).map(|bit| value.map_or(Logic::X, |value| (value >> bit & 1 == 1).into())));
        }
    } else {
        let value = BigUint::parse_bytes(digits.as_bytes(), 10).filter(|_| base == "d").ok_or_else(malformed)?;
        // A signed number needs a bit more, to stay positive.
        let length = (value.bits() + u64::from(is_signed)).max(1);
        bits.extend((0..length).map(|bit| Logic::from(value.bit(bit))));
    }
    let fill = if *bits.last().ok_or_else(malformed)? == Logic::X { Logic::X } else { Logic::Zero };
    let width = size.map_or(Some(bits.len().max(UNSIZED_WIDTH)), |size| size.replace('_', "").parse().ok());
    let width = width.filter(|&width| width > 0).ok_or_else(malformed)?;
    check_limit(first.at, width, "bits in a vector", MAX_WIDTH)?;
    if bits.iter().skip(width).any(|&bit| bit == Logic::One) {
        warnings.push(Warning::TruncatedNumber(format!("{width}'{based}")));
    }
    bits.resize(width, fill);
    Ok((bits, is_signed))
}
