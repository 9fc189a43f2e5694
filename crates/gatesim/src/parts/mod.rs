//! Ready-made circuits, built from gates alone.
//!
//! Each function lists its inputs and then its outputs, in port order. Numbers are unsigned, and buses come least
//! significant bit first, except in [`ripple3`] and [`m3`]. Use a part as it is, as the reference of a proof, or inside
//! a larger circuit through [`Builder::instance`](crate::Builder::instance).
//!
//! ```
//! let subtractor = gatesim::parts::subtractor(8)?;
//! let values = subtractor.evaluate(&[("a", 3), ("b", 5)])?;
//! assert_eq!((values.get("difference")?, values.get("borrow")?), (254, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adders;
mod control;
mod memory;
mod multipliers;
mod shifter;
mod textbook;
mod width;

pub use adders::{comparator, full_adder, half_adder, kogge_stone_adder, ripple_adder, subtractor};
pub use control::{counter, multiplexer, register};
pub use memory::{MemoryError, decoder, register_file, rom};
pub use multipliers::{array_multiplier, dadda_multiplier, wallace_multiplier};
pub use shifter::shifter;
pub use textbook::{full_adder_19, m3, ripple3};
pub use width::WidthError;
