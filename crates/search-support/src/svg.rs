//! The SVG writer of all the libraries. Whatever goes through it is escaped, so a user's name stays text.
//!
//! ```
//! use search_support::svg::{self, View};
//!
//! let picture = svg::document(View::of_size(60.0, 20.0))
//!     .attr("font-family", "sans-serif")
//!     .child(svg::rect(0, 0, 60, 20).attr("fill", "white"))
//!     .child(svg::text(format_args!("{:.1}", 10.0 / 3.0), 15, "R&D"))
//!     .finish();
//! assert!(picture.contains(r#"<text x="3.3" y="15">R&amp;D</text>"#));
//! ```

use crate::escape;
use std::fmt::{self, Display, Write};

/// An element, with its attributes and all that it contains.
#[derive(Clone, Debug)]
#[must_use]
pub struct Element {
    name: &'static str,
    attributes: String,
    content: String,
}

impl Element {
    /// An empty element, such as `defs` or `use`. The usual shapes have functions of their own.
    pub fn new(name: &'static str) -> Self {
        Self { name, attributes: String::new(), content: String::new() }
    }

    /// Adds an attribute, which the element must not have yet.
    pub fn attr(mut self, name: &'static str, value: impl Display) -> Self {
        self.attributes.extend([" ", name, "=\""]);
        push_escaped(&mut self.attributes, value);
        self.attributes.push('"');
        self
    }

    /// Adds an attribute if there is a value for it.
    pub fn optional_attr(self, name: &'static str, value: Option<impl Display>) -> Self {
        value.into_iter().fold(self, |element, value| element.attr(name, value))
    }

    /// Adds text to the content.
    pub fn text(mut self, text: impl Display) -> Self {
        push_escaped(&mut self.content, text);
        self
    }

    /// Adds an element to the content. Later ones are drawn over earlier ones.
    pub fn child(mut self, child: Self) -> Self {
        self.push(child);
        self
    }

    /// Adds several elements to the content.
    pub fn children(self, children: impl IntoIterator<Item = Self>) -> Self {
        children.into_iter().fold(self, Self::child)
    }

    /// As [`child`](Self::child), for use in a loop.
    pub fn push(&mut self, child: Self) {
        if self.content.is_empty() {
            self.content.push('\n');
        }
        child.write_line(&mut self.content);
    }

    /// The markup, with a line for each element.
    pub fn finish(self) -> String {
        let mut markup = String::new();
        self.write_line(&mut markup);
        markup
    }

    fn write_line(&self, markup: &mut String) {
        markup.extend(["<", self.name, &self.attributes]);
        if self.content.is_empty() {
            markup.push_str("/>\n");
        } else {
            markup.extend([">", &self.content, "</", self.name, ">\n"]);
        }
    }
}

fn push_escaped(markup: &mut String, value: impl Display) {
    struct Escaping<'a>(&'a mut String);

    impl Write for Escaping<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            escape::push_xml(self.0, text);
            Ok(())
        }
    }

    write!(Escaping(markup), "{value}").expect("a string takes any text");
}

/// The part of the plane that a picture shows.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The least x.
    pub left: f64,
    /// The least y.
    pub top: f64,
    /// The extent in x.
    pub width: f64,
    /// The extent in y.
    pub height: f64,
}

impl View {
    /// A view with its top left corner at the origin.
    pub fn of_size(width: f64, height: f64) -> Self {
        Self { left: 0.0, top: 0.0, width, height }
    }
}

/// The root of a picture that is shown at a pixel to the unit.
pub fn document(view: View) -> Element {
    scaled_document(view, view.width, view.height)
}

/// The root of a picture that is shown at the given size, such as `800` or `210mm`.
pub fn scaled_document(view: View, width: impl Display, height: impl Display) -> Element {
    Element::new("svg")
        .attr("xmlns", "http://www.w3.org/2000/svg")
        .attr("width", width)
        .attr("height", height)
        .attr("viewBox", format_args!("{} {} {} {}", view.left, view.top, view.width, view.height))
}

/// A group, whose children inherit its attributes.
pub fn group() -> Element {
    Element::new("g")
}

/// A rectangle, from its top left corner.
pub fn rect(x: impl Display, y: impl Display, width: impl Display, height: impl Display) -> Element {
    Element::new("rect").attr("x", x).attr("y", y).attr("width", width).attr("height", height)
}

/// A circle, from its centre.
pub fn circle(x: impl Display, y: impl Display, radius: impl Display) -> Element {
    Element::new("circle").attr("cx", x).attr("cy", y).attr("r", radius)
}

/// A path, from commands such as `M0 0H10`.
pub fn path(commands: impl Display) -> Element {
    Element::new("path").attr("d", commands)
}

/// Text with its baseline at `y`.
pub fn text(x: impl Display, y: impl Display, text: impl Display) -> Element {
    Element::new("text").attr("x", x).attr("y", y).text(text)
}

/// The name of a picture, or the tooltip of the shape that contains it.
pub fn title(text: impl Display) -> Element {
    Element::new("title").text(text)
}
