//! Tests of `trackgen` through its public interface.

mod layout;
mod tiles;
