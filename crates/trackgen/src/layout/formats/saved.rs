//! The layout file: TOML with the building steps, and the pieces that they use.

use super::catalogue_reader::CatalogueDraft;
use super::catalogue_writer::write_catalogue;
use super::error::ParseError;
use super::file::{FORMAT, read_toml};
use super::steps::reader::read_steps;
use crate::layout::model::catalogue::Catalogue;
use crate::layout::model::layout::Layout;
use crate::layout::model::script::Builder;
use itertools::Itertools;
use search_support::text::normalise;
use serde::Deserialize;
use std::str::FromStr;
use toml::Spanned;

/// What a file says. Its methods take the file's text, to place their errors in.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LayoutDraft {
    /// [`read_toml`] has checked it.
    #[serde(rename = "format")]
    _format: Option<u32>,
    heading: Option<Spanned<f64>>,
    steps: Spanned<String>,
    system: Option<Spanned<String>>,
    catalogue: Option<CatalogueDraft>,
}

impl LayoutDraft {
    fn check_catalogue(&self, text: &str) -> Result<Catalogue, ParseError> {
        match (&self.system, &self.catalogue) {
            (None, Some(catalogue)) => catalogue.check(text),
            (Some(name), None) => Catalogue::built_in(name.get_ref()).ok_or_else(|| {
                let names = Catalogue::built_in_names().join(", ");
                ParseError::at(text, name.span().start, format!("the system must be one of {names}"))
            }),
            _ => Err(ParseError::at(text, 0, "a layout has either a `system` or a `[catalogue]`")),
        }
    }

    fn check_heading(&self, text: &str) -> Result<f64, ParseError> {
        match &self.heading {
            None => Ok(0.0),
            Some(heading) if (-360.0..=360.0).contains(heading.get_ref()) => Ok(*heading.get_ref()),
            Some(heading) => Err(ParseError::at(text, heading.span().start, "the heading must be from -360 to 360")),
        }
    }

    fn check_steps(&self, text: &str, catalogue: &Catalogue) -> Result<Builder, ParseError> {
        let (span, steps) = (self.steps.span(), normalise(self.steps.get_ref()));
        match text[span.clone()].find(&*steps) {
            Some(offset) => {
                let start = span.start + offset;
                read_steps(catalogue, text, start..start + steps.len())
            }
            // Escapes make the steps differ from the file's text, and then a fault is placed at their start.
            None => read_steps(catalogue, &steps, 0..steps.len())
                .map_err(|error| ParseError::at(text, span.start, error.message())),
        }
    }
}

impl FromStr for Layout {
    type Err = ParseError;

    /// Reads what [`to_toml`](Layout::to_toml) writes. A built-in `system` may stand in place of the catalogue.
    /// It fails on a fault in the catalogue or the steps, an unknown key, or a later format.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = normalise(text);
        let draft: LayoutDraft = read_toml(&text)?;
        let catalogue = draft.check_catalogue(&text)?;
        let heading = draft.check_heading(&text)?;
        Ok(Self::new(draft.check_steps(&text, &catalogue)?, heading))
    }
}

impl Layout {
    /// The layout as a [file](crate::layout::guide::files), which `parse` reads back. It holds the geometry of its
    /// pieces, so it does not change when a catalogue does.
    ///
    /// ```
    /// use trackgen::layout::{Catalogue, Layout};
    ///
    /// let circle = Layout::from_steps(&Catalogue::brio(), "8 x E left")?;
    /// let again: Layout = circle.to_toml().parse()?;
    /// assert_eq!(again.to_steps(), circle.to_steps());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_toml(&self) -> String {
        let (inventory, steps) = (self.inventory(), toml::Value::from(self.to_steps()));
        let catalogue = write_catalogue(self.catalogue(), "catalogue.piece", inventory.kinds());
        format!("format = {FORMAT}\nheading = {}\nsteps = {steps}\n\n[catalogue]\n{catalogue}", self.heading)
    }
}
