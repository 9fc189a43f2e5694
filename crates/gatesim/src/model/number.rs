//! Numbers of any width, as the bits of a bus and as text. Bits come least significant first, and digits most.

use crate::model::logic::Logic;
use num_bigint::{BigInt, BigUint};

pub(crate) fn fits(value: u128, width: usize) -> bool {
    (u128::BITS - value.leading_zeros()) as usize <= width
}

/// Any bit of a number, past its 128 too.
pub(crate) fn bit_of(value: u128, bit: usize) -> bool {
    bit < 128 && value >> bit & 1 == 1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Radix {
    Binary = 2,
    Decimal = 10,
    Hexadecimal = 16,
}

/// Why a text is no value for a bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberError {
    Malformed,
    /// Like `0101`: decimal by the rules, but more likely meant as binary.
    UnclearRadix,
    Overflow,
}

/// The `width` bits that a number stands for. `x` alone makes them all unknown.
pub(crate) fn parse(text: &str, width: usize) -> Result<Vec<Logic>, NumberError> {
    let text = text.to_ascii_lowercase().replace('_', "");
    if text == "x" {
        return Ok(vec![Logic::X; width]);
    }
    if let Some(digits) = text.strip_prefix("0b") {
        return at_width(binary_bits(digits)?, width);
    }
    if let Some(digits) = text.strip_prefix('-') {
        return negated(magnitude(digits)?, width);
    }
    let number = magnitude(&text)?;
    at_width((0..number.bits()).map(|bit| number.bit(bit).into()).collect(), width)
}

fn binary_bits(digits: &str) -> Result<Vec<Logic>, NumberError> {
    let bit = |digit| match digit {
        '0' => Ok(Logic::Zero),
        '1' => Ok(Logic::One),
        'x' => Ok(Logic::X),
        _ => Err(NumberError::Malformed),
    };
    if digits.is_empty() { Err(NumberError::Malformed) } else { digits.chars().rev().map(bit).collect() }
}

/// A decimal or hexadecimal number without a sign.
fn magnitude(text: &str) -> Result<BigUint, NumberError> {
    let (digits, radix) = text.strip_prefix("0x").map_or((text, Radix::Decimal), |rest| (rest, Radix::Hexadecimal));
    if !digits.chars().all(|digit| digit.is_digit(radix as u32)) {
        return Err(NumberError::Malformed);
    }
    let looks_binary = digits.starts_with('0') && digits.chars().all(|digit| digit.is_digit(2));
    if radix == Radix::Decimal && looks_binary && digits.trim_start_matches('0').len() > 1 {
        return Err(NumberError::UnclearRadix);
    }
    BigUint::parse_bytes(digits.as_bytes(), radix as u32).ok_or(NumberError::Malformed)
}

/// Minus `magnitude`, in two's complement.
fn negated(magnitude: BigUint, width: usize) -> Result<Vec<Logic>, NumberError> {
    let sign_weight = BigUint::from(1u8) << width.saturating_sub(1);
    if magnitude > sign_weight {
        return Err(NumberError::Overflow);
    }
    let number = -BigInt::from(magnitude);
    Ok((0..width as u64).map(|bit| number.bit(bit).into()).collect())
}

fn at_width(mut bits: Vec<Logic>, width: usize) -> Result<Vec<Logic>, NumberError> {
    if bits.iter().skip(width).any(|&bit| bit != Logic::Zero) {
        return Err(NumberError::Overflow);
    }
    bits.resize(width, Logic::Zero);
    Ok(bits)
}

/// Text that [`parse`] reads back. One bit is the same in every radix, and only binary can show which bits are unknown.
pub(crate) fn to_text(bits: &[Logic], radix: Radix) -> String {
    if let [bit] = bits {
        return bit.to_string();
    }
    match (known_number(bits), radix) {
        (Some(number), Radix::Decimal) => number.to_string(),
        (Some(number), Radix::Hexadecimal) => format!("0x{number:x}"),
        _ => format!("0b{}", itertools::join(bits.iter().rev(), "")),
    }
}

fn known_number(bits: &[Logic]) -> Option<BigUint> {
    let digits: Vec<u8> = bits.iter().map(|bit| bit.to_bool().map(u8::from)).collect::<Option<_>>()?;
    BigUint::from_radix_le(&digits, 2)
}
