//! Linear programs in floating point: the `dual` simplex method, with its `ratio` test, on a `tableau` whose basis is
//! kept as a `factor`.
//!
//! The crate microlp (0.5) does not fit a search. It can fix and unfix a variable but not move a bound, stops on time
//! and not on work, reads the clock in every solve, and gives no ray for an infeasible program, from which a conflict
//! could be explained.
//!
//! Only operations that IEEE 754 defines exactly are used, in a fixed order, so every platform makes the same pivots.

pub(crate) mod dual;
pub(crate) mod factor;
pub(crate) mod ratio;
pub(crate) mod tableau;
