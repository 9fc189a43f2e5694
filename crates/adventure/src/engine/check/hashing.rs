//! A hash that is the same on every platform. Hashes steer the planner, and its lines must not depend on the machine.

use std::hash::{Hash, Hasher};

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = Multiplicative(0);
    value.hash(&mut hasher);
    hasher.finish()
}

struct Multiplicative(u64);

impl Hasher for Multiplicative {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        /// 2 to the 64, divided by the golden ratio.
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        self.0 = ((self.0 ^ word).wrapping_add(1)).wrapping_mul(SPREAD).rotate_left(29);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        self.write_u64(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
