//! Boards as bits. Everything here is written once, for words of 64 and of 128 bits.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub(crate) mod avx2;
pub(crate) mod bits;
pub(crate) mod layout;
pub(crate) mod lines;
pub(crate) mod word;
