//! Tests of `trackgen::tiles`.

mod aliases;
mod analysis;
mod corpus;
mod counts;
mod design;
mod files;
mod pictures;
mod plain;
mod seeds;
mod templates;
mod trains;
