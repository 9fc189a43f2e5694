//! Expressions, and the gates that they become. Bitwise operators take their width from the whole assignment, so they
//! wait here until that is known; the parser turns everything else into gates at once.

use crate::formats::error::Parsed;
use crate::formats::verilog::scope::Scope;
use crate::model::gate::Gate;
use crate::model::graph::{NetId, Source};

#[derive(Debug)]
pub(super) enum Term {
    /// Least significant first.
    Bits { nets: Vec<NetId>, is_signed: bool },
    /// A gate, and its number of operands.
    Bitwise(Gate, usize),
    /// A condition. Its operands are the value if it holds, and the value if not.
    Choice(NetId),
}

impl Term {
    pub(super) fn unsigned(nets: Vec<NetId>) -> Self {
        Self::Bits { nets, is_signed: false }
    }

    pub(super) fn operand_count(&self) -> usize {
        match self {
            Self::Bits { .. } => 0,
            Self::Bitwise(_, count) => *count,
            Self::Choice(_) => 2,
        }
    }
}

/// Terms in postfix order, so that no depth of nesting needs recursion.
#[derive(Debug)]
pub(super) struct Expression {
    pub terms: Vec<Term>,
}

impl Expression {
    fn width(&self) -> usize {
        self.terms.iter().map(|term| if let Term::Bits { nets, .. } = term { nets.len() } else { 0 }).max().unwrap_or(0)
    }

    pub(super) fn is_signed(&self) -> bool {
        !self.terms.iter().any(|term| matches!(term, Term::Bits { is_signed: false, .. }))
    }
}

impl Scope<'_, '_> {
    /// One gate over all bits of an expression.
    pub(super) fn reduce(&mut self, gate: Gate, operand: &Expression) -> Parsed<NetId> {
        Ok(match self.nets(operand)?[..] {
            [only] => self.draft.invert_if(gate.inverts(), only),
            ref several => self.draft.gate(gate, several),
        })
    }

    /// An expression at its own width.
    pub(super) fn nets(&mut self, expression: &Expression) -> Parsed<Vec<NetId>> {
        self.resized(expression, expression.width())
    }

    pub(super) fn resized(&mut self, expression: &Expression, width: usize) -> Parsed<Vec<NetId>> {
        let (signed, mut nets) = (expression.is_signed(), Vec::with_capacity(width));
        (0..width).try_for_each(|bit| self.push_bit(&mut nets, expression, bit, signed, None))?;
        Ok(nets)
    }

    pub(super) fn assign(&mut self, targets: &[NetId], expression: &Expression) -> Parsed<()> {
        let (signed, mut stack) = (expression.is_signed(), Vec::new());
        let mut targets = targets.iter().enumerate();
        targets.try_for_each(|(bit, &target)| self.push_bit(&mut stack, expression, bit, signed, Some(target)))
    }

    /// Works out one bit of an expression on top of `stack`, and leaves its net there: `target`, if there is one.
    fn push_bit(
        &mut self,
        stack: &mut Vec<NetId>,
        Expression { terms }: &Expression,
        bit: usize,
        signed: bool,
        target: Option<NetId>,
    ) -> Parsed<()> {
        for (index, term) in terms.iter().enumerate() {
            self.charge(1)?;
            let target = target.filter(|_| index + 1 == terms.len());
            let first = stack.len() - term.operand_count();
            let net = match (term, &stack[first..]) {
                (Term::Bits { nets, .. }, _) => {
                    // Past its width, an operand is extended with its sign or with 0.
                    let net = nets.get(bit).or(nets.last().filter(|_| signed)).copied();
                    let net = net.unwrap_or_else(|| self.draft.constant(false));
                    target.map_or(net, |target| self.copy_onto(target, net))
                }
                (Term::Bitwise(Gate::Not, _), operands) if target.is_none() => self.draft.invert_if(true, operands[0]),
                (Term::Bitwise(gate, _), operands) => self.gate_onto(target, *gate, operands),
                (Term::Choice(condition), arms) => {
                    let otherwise = self.draft.invert_if(true, *condition);
                    let arms =
                        [[*condition, arms[0]], [otherwise, arms[1]]].map(|arm| self.draft.gate(Gate::And, &arm));
                    self.gate_onto(target, Gate::Or, &arms)
                }
            };
            stack.truncate(first);
            stack.push(net);
        }
        Ok(())
    }

    fn copy_onto(&mut self, target: NetId, net: NetId) -> NetId {
        match self.draft.graph.sources[net.index()] {
            constant @ Source::Constant(_) => self.draft.drive(target, constant),
            _ => self.draft.drive_gate(target, Gate::Buf, &[net]),
        }
        target
    }

    fn gate_onto(&mut self, target: Option<NetId>, gate: Gate, inputs: &[NetId]) -> NetId {
        let net = target.unwrap_or_else(|| self.draft.open());
        self.draft.drive_gate(net, gate, inputs);
        net
    }
}
