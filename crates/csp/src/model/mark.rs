//! The mark by which a solution knows the variables of its own model.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Shared by a model, its clones, their variables and their solutions.
///
/// Marks depend on how many models the process has made, so they must reach no result. All of them therefore compare,
/// hash and print alike, and only [`admits`](Self::admits) tells them apart.
#[derive(Clone, Copy)]
pub(crate) struct ModelMark(u16);

impl ModelMark {
    /// For a variable that the library names by its position, and which every solution admits.
    pub(crate) const ANY: Self = Self(0);

    pub(crate) fn admits(self, variable: Self) -> bool {
        variable.0 == Self::ANY.0 || variable.0 == self.0
    }
}

/// A new mark. It comes round again after 65,535 others.
impl Default for ModelMark {
    fn default() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        Self((MADE.fetch_add(1, Relaxed) % u32::from(u16::MAX)) as u16 + 1)
    }
}

impl PartialEq for ModelMark {
    #[inline]
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for ModelMark {}

impl Ord for ModelMark {
    #[inline]
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl PartialOrd for ModelMark {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for ModelMark {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl fmt::Debug for ModelMark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ModelMark")
    }
}
