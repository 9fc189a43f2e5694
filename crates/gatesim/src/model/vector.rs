//! Rows of values, and their text.

use crate::model::logic::Logic;
use search_support::Location;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::str::FromStr;
use std::sync::Arc;

/// A value for each of a row of wires, written as `01x`.
///
/// The first digit is the first wire, so a bus that lists its least significant bit first has 1 as `100`. White space,
/// commas, semicolons and underscores between the digits are ignored.
///
/// Use it for all inputs or all outputs at once, in port order, or for a bus that is too wide for a number. It derefs
/// to a slice of [`Logic`]. With the feature `serde` it is serialised as its text.
///
/// ```
/// use gatesim::{Logic, Vector};
///
/// let vector: Vector = "01_x".parse()?;
/// assert_eq!(vector[2], Logic::X);
/// assert_eq!(Vector::from_iter([true, false]).to_string(), "10");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Vector {
    values: Vec<Logic>,
    /// What a counterexample shows. `Verdict::Refuted` holds a vector and nothing else, so this is how a verdict can
    /// print it. It is no part of the vector's value.
    pub(crate) explanation: Option<Arc<String>>,
}

impl PartialEq for Vector {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl Eq for Vector {}

impl PartialOrd for Vector {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Vector {
    fn cmp(&self, other: &Self) -> Ordering {
        self.values.cmp(&other.values)
    }
}

impl Hash for Vector {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.values.hash(state);
    }
}

impl fmt::Debug for Vector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Vector").field(&self.values).finish()
    }
}

impl Deref for Vector {
    type Target = [Logic];

    fn deref(&self) -> &[Logic] {
        &self.values
    }
}

impl<T: Into<Logic>> FromIterator<T> for Vector {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self { values: values.into_iter().map(Into::into).collect(), explanation: None }
    }
}

impl fmt::Display for Vector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|value| write!(f, "{value}"))
    }
}

/// A character that is no digit of a [`Vector`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: expected 0, 1 or x, found {found:?}")]
pub struct ParseVectorError {
    location: Location,
    found: char,
}

impl ParseVectorError {
    /// Where the character is.
    pub fn location(&self) -> Location {
        self.location
    }

    /// The character.
    pub fn found(&self) -> char {
        self.found
    }
}

impl FromStr for Vector {
    type Err = ParseVectorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.char_indices().filter(|&(_, c)| !c.is_whitespace() && !",;_\u{feff}".contains(c));
        digits
            .map(|(at, found)| match found {
                '0' => Ok(Logic::Zero),
                '1' => Ok(Logic::One),
                'x' | 'X' => Ok(Logic::X),
                _ => Err(ParseVectorError { location: Location::of_offset(text, at), found }),
            })
            .collect()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Vector {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Vector {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
