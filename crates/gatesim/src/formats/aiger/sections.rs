//! The order of an AIGER file's sections, which the reader and the writer share.

use crate::model::interface::PropertyKind;

/// The letters of the symbol table, in the order of the sections.
pub(crate) const SECTIONS: &str = "ilobcjf";
pub(crate) const PROPERTY_KINDS: [PropertyKind; 4] =
    [PropertyKind::Bad, PropertyKind::Constraint, PropertyKind::Justice, PropertyKind::Fairness];
