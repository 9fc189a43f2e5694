//! Grammatical number in English: plurals, and the words that count.

const CARDINALS: [&str; 12] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// A word before a noun that says which, or how many, of several things are meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Determiner {
    /// Not the one that was last spoken of.
    Another,
    /// The one at this position, from 0.
    Ordinal(usize),
    /// Any so many, and at least one.
    Count(usize),
}

impl Determiner {
    pub fn of(word: &str) -> Option<Self> {
        let position = |words: &[&str]| words.iter().position(|&known| known == word);
        match word {
            "another" | "other" => Some(Self::Another),
            "any" | "either" => Some(Self::Count(1)),
            "both" => Some(Self::Count(2)),
            _ => {
                let count = position(&CARDINALS).map(|index| index + 1).or(word.parse().ok());
                count.filter(|&count| count > 0).map(Self::Count).or(position(&ORDINALS).map(Self::Ordinal))
            }
        }
    }
}

/// A count as it is written in a sentence: `two`, but `40`.
pub(crate) fn cardinal(count: usize) -> String {
    let word = count.checked_sub(1).and_then(|index| CARDINALS.get(index));
    word.map_or_else(|| count.to_string(), |&word| word.into())
}

/// The regular plural of a name. The ending goes on its head noun, as in `tins of spam`.
pub(crate) fn plural(name: &str) -> String {
    let head_end = [" of ", " in ", " on ", " with ", " for "].into_iter().filter_map(|link| name.find(link)).min();
    let (head, rest) = name.split_at(head_end.unwrap_or(name.len()));
    let is_sibilant = ["s", "x", "z", "ch", "sh"].into_iter().any(|ending| head.ends_with(ending));
    match head.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'i', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies{rest}"),
        None if is_sibilant => format!("{head}es{rest}"),
        None => format!("{head}s{rest}"),
    }
}
