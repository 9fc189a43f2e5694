//! Tests of the public interface.

mod checker;
mod distinct;
mod extremes;
mod generator;
mod known;
mod plain;
mod stopping;
mod twin;
