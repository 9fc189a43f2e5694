//! A task as a line of JSON.

use crate::{Number, ParseNumberError, ParseRulesError, Puzzle, Rating, Rules, Task};
use itertools::Itertools;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;
use std::fmt;

const VERSION: u64 = 1;
const MAX_LINE_BYTES: usize = 1 << 20;
/// Every reader of JSON keeps this many decimal digits.
const SAFE_DIGITS: usize = 15;

/// Why a line is not a [`Task`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseTaskError {
    /// It is not a JSON object.
    #[error("column {column}: {cause}")]
    #[non_exhaustive]
    Json {
        /// Where reading ended, counted from 1.
        column: usize,
        /// What was wrong there.
        cause: String,
    },
    /// It is longer than 1 MiB.
    #[error("the line is longer than 1 MiB")]
    TooLong,
    /// It is of a version that this release does not know.
    #[error("only version {VERSION} of the format can be read")]
    Version,
    /// A field is missing or of the wrong kind.
    #[error("the field `{name}` must be {wanted}")]
    #[non_exhaustive]
    Field {
        /// The field.
        name: &'static str,
        /// What it should hold, in words that may change.
        wanted: &'static str,
    },
    /// A number is badly written.
    #[error(transparent)]
    Number(#[from] ParseNumberError),
    /// The rules are badly written.
    #[error(transparent)]
    Rules(#[from] ParseRulesError),
    /// A field that is read stands twice, with different values.
    #[error("the field `{name}` is given twice, with different values")]
    #[non_exhaustive]
    Repeated {
        /// The field.
        name: &'static str,
    },
}

impl Task {
    /// One line of JSON. Fractions and long integers are strings.
    pub fn to_json(&self) -> String {
        let number = |number: &Number| match number.to_string() {
            text if number.is_integer() && text.len() <= SAFE_DIGITS => text,
            text => format!("\"{text}\""),
        };
        let (numbers, target) = (self.puzzle().numbers().iter().map(number).join(","), number(self.target()));
        let (answer, rules) = (Value::from(self.answer()), self.puzzle().rules());
        let difficulty = self.rating().map(|bits| format!(r#","difficulty":{bits}"#)).unwrap_or_default();
        format!(
            r#"{{"numbers":[{numbers}],"target":{target},"answer":{answer}{difficulty},"rules":"{rules}","version":{VERSION}}}"#
        )
    }

    /// Reads a line, under `default` rules unless it names its own. Unknown fields are passed over.
    ///
    /// `nums` or `input` may stand for `numbers`, and `output` for `target`, as in public data sets.
    pub fn from_json(line: &str, default: &Rules) -> Result<Self, ParseTaskError> {
        if line.len() > MAX_LINE_BYTES {
            return Err(ParseTaskError::TooLong);
        }
        let fields = Fields::read(line.trim_start_matches('\u{feff}'))?;
        if fields.get(&["version"])?.is_some_and(|version| number(version, "version", "") != Ok(VERSION.into())) {
            return Err(ParseTaskError::Version);
        }
        let numbers = hand(fields.get(&["numbers", "nums", "input"])?.unwrap_or_default())?;
        let rules = match fields.text("rules")? {
            Some(words) => words.parse::<Rules>()?,
            None => default.clone(),
        };
        let target = number(fields.get(&["target", "output"])?.unwrap_or_default(), "target", "a number")?;
        let mut task = Self::new(Puzzle::new(rules, numbers), target);
        // Other data sets have a `difficulty` of their own, such as "hard", which is no rating.
        let bits = fields.get(&["difficulty"])?.and_then(|bits| serde_json::from_str(bits).ok());
        task.difficulty = bits.map(Rating::of_bits);
        Ok(task.with_answer(fields.text("answer")?))
    }
}

/// The members of a JSON object, repeats included. Values stay as written, since reading a float would round it.
struct Fields<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Fields<'a> {
    fn read(line: &'a str) -> Result<Self, ParseTaskError> {
        serde_json::from_str(line).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause).into();
            ParseTaskError::Json { column: error.column().max(1), cause }
        })
    }

    /// The value under the first of `names` that is there, unless it is `null`. The exact letter case is preferred.
    fn get(&self, names: &[&'static str]) -> Result<Option<&'a str>, ParseTaskError> {
        for &name in names {
            let has_exact = self.0.iter().any(|(key, _)| key == name);
            let is_named = |key: &str| if has_exact { key == name } else { key.eq_ignore_ascii_case(name) };
            let mut values = self.0.iter().filter(|(key, _)| is_named(key)).map(|&(_, value)| value.get());
            let Some(first) = values.next() else { continue };
            if values.any(|other| other != first) {
                return Err(ParseTaskError::Repeated { name });
            }
            return Ok((first != "null").then_some(first));
        }
        Ok(None)
    }

    fn text(&self, name: &'static str) -> Result<Option<String>, ParseTaskError> {
        let fault = ParseTaskError::Field { name, wanted: "a string" };
        self.get(&[name])?.map(|value| string(value).ok_or(fault)).transpose()
    }
}

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(FieldsVisitor)
    }
}

struct FieldsVisitor;

impl<'de> Visitor<'de> for FieldsVisitor {
    type Value = Fields<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some(member) = map.next_entry::<String, &'de RawValue>()? {
            members.push(member);
        }
        Ok(Fields(members))
    }
}

/// A list of numbers, or a string that holds one.
fn hand(json: &str) -> Result<Vec<Number>, ParseTaskError> {
    let (name, wanted) = ("numbers", "a list of numbers");
    match (serde_json::from_str::<Vec<&RawValue>>(json), string(json)) {
        (Ok(items), _) => items.iter().map(|item| number(item.get(), name, wanted)).collect(),
        (_, Some(list)) => Ok(Number::parse_list(&list)?),
        _ => Err(ParseTaskError::Field { name, wanted }),
    }
}

fn string(json: &str) -> Option<String> {
    serde_json::from_str(json).ok()
}

fn number(json: &str, name: &'static str, wanted: &'static str) -> Result<Number, ParseTaskError> {
    if let Some(text) = string(json) {
        return Ok(text.parse()?);
    }
    if !json.starts_with(|c: char| c == '-' || c.is_ascii_digit()) {
        return Err(ParseTaskError::Field { name, wanted });
    }
    let (digits, exponent) = json.split_once(['e', 'E']).unwrap_or((json, "0"));
    // A float of more digits was probably rounded on its way here.
    if json.contains(['.', 'e', 'E']) && digits.bytes().filter(u8::is_ascii_digit).count() > SAFE_DIGITS {
        return Err(ParseTaskError::Field { name, wanted: "in quotes where it has more than 15 digits" });
    }
    let exponent: i16 = exponent.parse().map_err(|_| ParseNumberError::TooLong)?;
    let scale = format!("{}1{}", if exponent < 0 { "1/" } else { "" }, "0".repeat(exponent.unsigned_abs().into()));
    Ok(digits.parse::<Number>()?.times(&scale.parse()?))
}
