//! Domains that can be narrowed and restored.
//!
//! The store belongs to the model because a user's constraint is written against it: see [`crate::Propagator`].

// Rustdoc lists a type's methods in the order of these modules.
pub(crate) mod trail;

pub(crate) mod allowance;
pub(crate) mod domains;
pub(crate) mod explanation;
pub(crate) mod history;
pub(crate) mod pacing;
