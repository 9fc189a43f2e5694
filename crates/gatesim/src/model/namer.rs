//! Distinct names within an alphabet, for whatever reads or writes a circuit's names.

use crate::model::graph::Name;
use rustc_hash::{FxHashMap, FxHashSet};

/// Hands out distinct names. A name that needs no change is never given to something else.
#[derive(Debug)]
pub(crate) struct Namer {
    allowed: fn(char) -> bool,
    /// No name may start with one of these.
    keywords: &'static [&'static str],
    reserved: FxHashSet<Name>,
    taken: FxHashSet<Name>,
    suffixes: FxHashMap<String, usize>,
    renames: Vec<(String, String)>,
}

impl Namer {
    pub(crate) fn new(allowed: fn(char) -> bool, reserved: impl IntoIterator<Item = Name>) -> Self {
        let reserved = reserved.into_iter().collect();
        Self {
            allowed,
            keywords: &[],
            reserved,
            taken: FxHashSet::default(),
            suffixes: FxHashMap::default(),
            renames: Vec::new(),
        }
    }

    /// `name` with `_` for each character that is not allowed.
    pub(crate) fn clean(&self, name: &str) -> String {
        let prefix = if self.starts_badly(name) { "_" } else { "" };
        prefix.to_string() + &name.replace(|c| !(self.allowed)(c), "_")
    }

    fn starts_badly(&self, name: &str) -> bool {
        name.is_empty() || self.keywords.iter().any(|keyword| name.starts_with(keyword))
    }

    /// A name like `hint` that nothing has or will ask for.
    pub(crate) fn invent(&mut self, hint: &str) -> Name {
        let base = self.clean(hint);
        let mut name = Name::from(base.as_str());
        while self.reserved.contains(&name) || !self.taken.insert(name.clone()) {
            let suffix = self.suffixes.entry(base.clone()).or_default();
            *suffix += 1;
            name = format!("{base}_{suffix}").into();
        }
        name
    }

    /// `name` if it is allowed and free, and otherwise a replacement.
    pub(crate) fn claim(&mut self, name: &Name) -> Name {
        if !self.starts_badly(name) && name.chars().all(self.allowed) && self.taken.insert(name.clone()) {
            return name.clone();
        }
        let replacement = self.invent(name);
        self.renames.push((name.to_string(), replacement.to_string()));
        replacement
    }

    /// From now on, no name may start with one of these.
    pub(crate) fn forbid_prefixes(&mut self, keywords: &'static [&'static str]) {
        self.keywords = keywords;
    }

    /// Each name that was claimed and could not be kept, with its replacement.
    pub(crate) fn into_renames(self) -> Vec<(String, String)> {
        self.renames
    }
}
