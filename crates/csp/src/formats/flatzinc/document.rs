//! A FlatZinc text as data, with each name replaced by what it stands for.

use crate::model::domain::Domain;
use crate::model::memory::growing_bytes;
use rustc_hash::FxHashSet;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// A position in [`Document::variables`].
pub(super) type Declared = usize;

/// Booleans are 0 and 1.
#[derive(Clone, Debug)]
pub(super) enum Value<'t> {
    Int(i64),
    Var(Declared),
    Range(i64, i64),
    Set(Rc<Domain>),
    Array(Rc<[Value<'t>]>),
    /// An annotation without arguments.
    Atom(&'t str),
    Call(Rc<Call<'t>>),
    /// In an annotation.
    Float(f64),
    /// Any other float, or a string, which only annotations may use.
    Other,
}

/// Tells one array from another, for as long as the document lives.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ArrayId(usize);

impl Value<'_> {
    pub fn array_id(&self) -> Option<ArrayId> {
        if let Self::Array(items) = self { Some(ArrayId(Rc::as_ptr(items).addr())) } else { None }
    }

    pub fn set(&self) -> Option<Domain> {
        match self {
            Self::Range(min, max) => Some((*min..=*max).into()),
            Self::Set(values) => Some(Domain::clone(values)),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(super) struct Call<'t> {
    pub name: &'t str,
    pub arguments: Vec<Value<'t>>,
    pub offset: usize,
    /// Whether it is annotated with a wish for domain strength.
    pub wants_domain: bool,
}

pub(super) struct Output<'t> {
    pub name: &'t str,
    pub is_bool: bool,
    /// Empty for a single variable.
    pub dimensions: Vec<RangeInclusive<i64>>,
    pub values: Rc<[Value<'t>]>,
}

#[derive(Default)]
pub(super) struct Document<'t> {
    pub variables: Vec<Domain>,
    pub constraints: Vec<Call<'t>>,
    pub outputs: Vec<Output<'t>>,
    pub search: Vec<Value<'t>>,
    /// `minimize` or `maximize`, with one argument.
    pub objective: Option<Call<'t>>,
    /// The named arrays that hold only integers.
    pub constant_arrays: FxHashSet<ArrayId>,
    /// The memory of all but the tables of variables and constraints.
    pub held: usize,
}

impl Document<'_> {
    pub fn bytes(&self) -> usize {
        self.held + growing_bytes(&self.variables) + growing_bytes(&self.constraints)
    }
}
