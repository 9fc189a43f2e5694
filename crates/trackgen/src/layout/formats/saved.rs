//! The layout file: TOML with the building steps, and the pieces that they use.

use super::catalogue::CatalogueDraft;
use super::{FORMAT, ParseError, read_toml, steps};
use crate::layout::{Catalogue, Layout};
use itertools::Itertools;
use serde::Deserialize;
use std::str::FromStr;
use toml::Spanned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LayoutDraft {
    #[serde(rename = "format")]
    _format: Option<u32>,
    heading: Option<Spanned<f64>>,
    steps: Spanned<String>,
    system: Option<Spanned<String>>,
    catalogue: Option<CatalogueDraft>,
}

impl FromStr for Layout {
    type Err = ParseError;

    /// Reads what [`to_toml`](Layout::to_toml) writes. A built-in `system` may stand in place of the catalogue.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = &*search_support::text::normalise(text);
        let draft: LayoutDraft = read_toml(text)?;
        let catalogue = match (draft.system, draft.catalogue) {
            (None, Some(catalogue)) => catalogue.check(text)?,
            (Some(name), None) => Catalogue::built_in(name.get_ref()).ok_or_else(|| {
                let names = Catalogue::built_in_names().join(", ");
                ParseError::at(text, name.span().start, format!("the system must be one of {names}"))
            })?,
            _ => return Err(ParseError::at(text, 0, "a layout has either a `system` or a `[catalogue]`")),
        };
        if let Some(heading) = draft.heading.as_ref().filter(|heading| !(-360.0..=360.0).contains(heading.get_ref())) {
            return Err(ParseError::at(text, heading.span().start, "the heading must be from -360 to 360"));
        }
        let (span, written) = (draft.steps.span(), &*search_support::text::normalise(draft.steps.get_ref()));
        // Escapes make the steps differ from the file's text, and then a fault is placed at their start.
        let builder = match text[span.clone()].find(written) {
            Some(at) => steps::read(&catalogue, text, span.start + at..span.start + at + written.len()),
            None => steps::read(&catalogue, written, 0..written.len())
                .map_err(|error| ParseError::at(text, span.start, error.message)),
        };
        Ok(Self::new(builder?, draft.heading.map_or(0.0, Spanned::into_inner)))
    }
}

impl Layout {
    /// The layout as a file. It holds the geometry of its pieces, so it does not change when a catalogue does.
    pub fn to_toml(&self) -> String {
        let (inventory, steps) = (self.inventory(), toml::Value::from(self.to_steps()));
        let catalogue = self.catalogue().write("catalogue.piece", inventory.iter().map(|(piece, _)| piece));
        format!("format = {FORMAT}\nheading = {}\nsteps = {steps}\n\n[catalogue]\n{catalogue}", self.heading)
    }
}
