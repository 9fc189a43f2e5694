//! The function that takes a node's place in the polynomial.

use crate::model::cuts::Cut;
use itertools::Either;

/// A multiple of the product of some of a function's leaves.
#[derive(Clone, Copy)]
pub(crate) struct Term {
    /// Bit `i` is set if leaf `i` is a factor.
    pub leaves: u16,
    pub coefficient: i32,
}

/// A function of more leaves than a [`Cut`] has.
#[derive(Clone)]
pub(crate) struct Expansion {
    pub leaves: Vec<u32>,
    pub terms: Vec<Term>,
}

#[derive(Clone)]
pub(crate) enum Function {
    Narrow(Cut),
    Wide(Box<Expansion>),
}

impl Function {
    pub(crate) fn leaves(&self) -> &[u32] {
        match self {
            Self::Narrow(cut) => cut.leaves(),
            Self::Wide(expansion) => &expansion.leaves,
        }
    }

    pub(crate) fn terms(&self) -> impl Iterator<Item = Term> {
        match self {
            Self::Narrow(cut) => {
                Either::Left(terms_of(std::array::from_fn::<_, 8, _>(|row| i32::from(cut.truth >> row & 1))))
            }
            Self::Wide(expansion) => Either::Right(expansion.terms.iter().copied()),
        }
    }
}

/// The polynomial that has these values, one for each row of a truth table: their Möbius transform.
pub(crate) fn terms_of(mut values: impl AsMut<[i32]> + IntoIterator<Item = i32>) -> impl Iterator<Item = Term> {
    let rows = values.as_mut();
    for half in (0..rows.len().ilog2()).map(|variable| 1 << variable) {
        for pair in rows.chunks_exact_mut(2 * half) {
            let (without, with) = pair.split_at_mut(half);
            with.iter_mut().zip(without).for_each(|(with, without)| *with -= *without);
        }
    }
    let terms = values.into_iter().enumerate().map(|(leaves, coefficient)| Term { leaves: leaves as u16, coefficient });
    terms.filter(|term| term.coefficient != 0)
}
