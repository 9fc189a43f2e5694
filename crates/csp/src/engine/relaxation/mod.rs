//! A linear relaxation that bounds the objective, prunes, explains and guides.
//!
//! If `setup` sees promise in a model, `linearise` writes its constraints as a `program` of integer rows, through the
//! `views` of its variables, and `objective` finds the costs. At a node, `bounding` has the `simplex` solve the rows
//! that `working_set` keeps active, and adds `cuts`. The floats only suggest multipliers: `proof` adds the rows up in
//! integers, and prunes by that sum. `branching` proposes decisions. Its `tightness` sets the price of its work, and
//! `credit` keeps the account.

pub(crate) mod assignments;
pub(crate) mod bounding;
pub(crate) mod branching;
pub(crate) mod credit;
pub(crate) mod cuts;
pub(crate) mod linearise;
pub(crate) mod objective;
pub(crate) mod program;
pub(crate) mod proof;
pub(crate) mod setup;
pub(crate) mod simplex;
pub(crate) mod tightness;
pub(crate) mod views;
pub(crate) mod working_set;
