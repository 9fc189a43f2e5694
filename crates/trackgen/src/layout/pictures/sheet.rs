//! Plans in rows and columns, to one scale.

use super::plan::Plan;
use super::room::extent;
use super::style::{MAX_LABELLED_WIDTH, Palette, translate};
use crate::layout::model::layout::Layout;
use search_support::svg::{self, View};

/// On a screen: the least length of a floor, the least size of text, and the least width of track on a single plan.
const FLOOR_PIXELS: f64 = 750.0;
const TEXT_PIXELS: f64 = 17.0;
const TRACK_PIXELS: f64 = 28.0;

/// The plans of several layouts on one sheet of SVG, numbered and to one scale, to choose among them.
///
/// [`Layout::to_svg`] draws a single one, larger.
///
/// ```
/// use trackgen::layout::{Catalogue, Layout, sheet_svg};
///
/// let brio = Catalogue::brio();
/// let circles = [Layout::from_steps(&brio, "8 x E left")?, Layout::from_steps(&brio, "8 x E1 left")?];
/// assert!(sheet_svg(&circles).contains("2. Brio: 8 pieces on 256 × 256 mm"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn sheet_svg(layouts: &[Layout]) -> String {
    let longest_side = layouts.iter().flat_map(|layout| extent(layout).size()).fold(1.0, f64::max);
    let em = longest_side * TEXT_PIXELS / FLOOR_PIXELS;
    let palette = Palette::new(layouts);
    let plans: Vec<_> = (1..)
        .zip(layouts)
        .map(|(number, layout)| Plan::new(layout, (layouts.len() > 1).then_some(number), &palette, em))
        .collect();

    let columns = layouts.len().isqrt().max(1);
    let column_width = plans.iter().map(Plan::width).fold(em, f64::max);
    let (mut drawings, mut top) = (Vec::new(), 0.0_f64);
    for row in plans.chunks(columns) {
        for (column, plan) in row.iter().enumerate() {
            let place = translate(column_width * column as f64, top);
            drawings.push(svg::group().attr("transform", place).child(plan.draw()));
        }
        top += row.iter().map(Plan::height).fold(0.0, f64::max);
    }

    let (width, height) = (column_width * columns as f64, top.max(em));
    let view = View::of_size(to_a_tenth(width), to_a_tenth(height));
    let scale = pixels_per_millimetre(layouts, em);
    svg::scaled_document(view, format!("{:.0}", width * scale), format!("{:.0}", height * scale))
        .attr("font-family", "sans-serif")
        .child(svg::rect(0, 0, "100%", "100%").attr("fill", "white"))
        .children(drawings)
        .finish()
}

fn to_a_tenth(length: f64) -> f64 {
    libm::round(10.0 * length) / 10.0
}

/// Enough to read the text and, on a single plan, the labels on the track.
fn pixels_per_millimetre(layouts: &[Layout], em: f64) -> f64 {
    let for_text = TEXT_PIXELS / em;
    match layouts {
        [only] => for_text.max(TRACK_PIXELS / only.catalogue().width().min(MAX_LABELLED_WIDTH)),
        _ => for_text,
    }
}

impl Layout {
    /// A plan to scale, with each piece numbered as in the [building steps](Self::to_steps), a parts list and the
    /// floor's size. It is drawn in its [room](Self::room), if it has one, with the measures to [start](Self::start) from.
    /// Pieces that collide or are outside the room, and loose ends, are marked in red. [`sheet_svg`] draws several.
    ///
    /// ```
    /// use trackgen::layout::{Catalogue, Layout};
    ///
    /// let plan = Layout::from_steps(&Catalogue::brio(), "8 x E left")?.to_svg();
    /// assert!(plan.starts_with("<svg") && plan.contains("8 × E: large curve"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_svg(&self) -> String {
        sheet_svg(std::slice::from_ref(self))
    }
}
