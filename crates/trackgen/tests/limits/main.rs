//! Every search keeps to its budget. These tests replace the allocator, and so are a program of their own.

mod layout;
mod tiles;
