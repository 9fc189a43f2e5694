//! How tightly each binary operator binds.

use crate::formats::verilog::lexer::{Kind, Token};

/// The binary operators, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    LogicalOr,
    LogicalAnd,
    Or,
    Xor,
    And,
    Equality,
    Order,
    Shift,
    Sum,
    Product,
    Power,
}

impl Level {
    /// The level of an operator, and whether it inverts its result.
    pub(super) fn of(token: Token<'_>) -> Option<(Self, bool)> {
        Some(match (token.kind, token.text) {
            (Kind::Symbol, "||") => (Self::LogicalOr, false),
            (Kind::Symbol, "&&") => (Self::LogicalAnd, false),
            (Kind::Symbol, "|") => (Self::Or, false),
            (Kind::Symbol, "^") => (Self::Xor, false),
            (Kind::Symbol, "~^" | "^~") => (Self::Xor, true),
            (Kind::Symbol, "&") => (Self::And, false),
            (Kind::Symbol, "==") => (Self::Equality, false),
            (Kind::Symbol, "!=") => (Self::Equality, true),
            (Kind::Symbol, "<" | ">") => (Self::Order, false),
            (Kind::Symbol, ">=" | "<=") => (Self::Order, true),
            (Kind::Symbol, "<<" | "<<<" | ">>" | ">>>") => (Self::Shift, false),
            (Kind::Symbol, "+" | "-") => (Self::Sum, false),
            (Kind::Symbol, "*" | "/" | "%") => (Self::Product, false),
            (Kind::Symbol, "**") => (Self::Power, false),
            _ => return None,
        })
    }

    /// Whether any number of operands that are joined at this level become one gate.
    pub(super) fn is_one_gate(self) -> bool {
        self < Self::Equality
    }
}
