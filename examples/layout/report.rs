//! What the program prints.

use crate::common::Status;
use crate::common::output::note;
use anyhow::Result;
use itertools::Itertools;
use std::io::{self, Write};
use trackgen::StopReason;
use trackgen::layout::{Catalogue, Floor, Inventory, Layout, Play, sheet_svg};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// Building steps
    Text,
    /// A plan to scale; several share a sheet
    Svg,
    /// A line for each layout
    Json,
}

fn yes_or_no(answer: bool) -> &'static str {
    if answer { "yes" } else { "no" }
}

/// Prints layouts as they come, except that a sheet needs them all.
pub fn stream(
    out: &mut dyn Write,
    layouts: impl IntoIterator<Item = Result<Layout, StopReason>>,
    format: Format,
) -> Result<Status> {
    let (mut sheet, mut status) = (Vec::new(), Status::Negative);
    for (number, layout) in (1..).zip(layouts) {
        status = layout.as_ref().map_or_else(|&reason| Status::stopped(reason), |_| Status::Success);
        match (layout, format) {
            (Err(_), _) => {}
            (Ok(layout), Format::Svg) => sheet.push(layout),
            (Ok(layout), Format::Json) => writeln!(out, "{}", layout.to_json())?,
            (Ok(layout), Format::Text) => {
                writeln!(out, "{}# Layout {number}", if number > 1 { "\n" } else { "" })?;
                facts(&layout).iter().try_for_each(|fact| writeln!(out, "# {fact}"))?;
                write!(out, "{}", layout.to_steps())?;
            }
        }
    }
    if status == Status::Negative {
        note!("there is no such loop");
    }
    if !sheet.is_empty() {
        write!(out, "{}", sheet_svg(&sheet))?;
    }
    Ok(status)
}

fn facts(layout: &Layout) -> Vec<String> {
    let mut facts = vec![
        format!("pieces: {} ({})", layout.pieces().len(), layout.inventory()),
        format!("floor: {} mm", layout.floor()),
        format!("gap: {}", layout.gap()),
    ];
    if layout.strain().is_within(layout.catalogue().play()) {
        facts.push(format!("strain: at most {} in a joint", layout.strain()));
    }
    facts.push(format!("strongly connected: {}", yes_or_no(layout.is_strongly_connected())));
    facts.push(format!("round trip: {}", yes_or_no(layout.is_round_trip())));
    facts.extend(layout.start().map(|start| format!("start: {start}")));
    facts.extend(Some(layout.support_count()).filter(|&count| count > 0).map(|count| format!("supports: {count}")));
    facts.extend(layout.lane_lengths().map(|[left, right]| format!("lanes: {left:.0} and {right:.0} mm")));
    facts
}

pub fn check(out: &mut dyn Write, layout: &Layout, floor: Option<Floor>) -> io::Result<Status> {
    let list = |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(", ") };
    let (collisions, fits) = (layout.collisions(), floor.map(|floor| layout.turned_to_fit(floor).is_some()));
    writeln!(out, "closed: {}", yes_or_no(layout.is_closed()))?;
    writeln!(out, "open joints: {}", list(layout.open_joints().map(|[a, b]| format!("{a} to {b}")).collect()))?;
    writeln!(out, "loose ends: {}", list(layout.loose_ends().map(|end| end.to_string()).collect()))?;
    writeln!(
        out,
        "collisions: {}",
        list(collisions.iter().map(|[a, b]| format!("{} with {}", a + 1, b + 1)).collect())
    )?;
    writeln!(out, "components: {}\n{}", layout.component_count(), facts(layout).join("\n"))?;
    fits.iter().try_for_each(|&fits| writeln!(out, "fits: {}", yes_or_no(fits)))?;
    let outside = layout.pieces_outside_room();
    if layout.room().is_some() {
        writeln!(out, "outside the room: {}", list(outside.iter().map(|piece| (piece + 1).to_string()).collect()))?;
    }
    if let Some(play) = layout.play_to_close() {
        note!("play in the joints would close it: try {}", play_flag(play));
    }
    Ok(Status::of(layout.is_closed() && collisions.is_empty() && outside.is_empty() && fits != Some(false)))
}

pub fn play_flag(play: Play) -> String {
    format!("--play {},{}", play.stretch(), play.angle())
}

pub fn leftovers(inventory: &Inventory, layouts: &[Layout]) {
    let left = (1..).zip(layouts).map(|(number, layout)| (number, inventory.without(&layout.inventory())));
    let left = left.filter(|(_, left)| left.total() > 0).collect_vec();
    left.iter().for_each(|(number, left)| note!("layout {number} leaves over {left}"));
    if !left.is_empty() && inventory.catalogue().play() == Play::NONE {
        note!("every joint is exact; if yours give a little, --play 2,2 may use more pieces");
    }
}

pub fn pieces(out: &mut dyn Write, catalogue: &Catalogue) -> io::Result<()> {
    let width = catalogue.pieces().map(|piece| piece.name().len()).max().unwrap_or(0);
    for piece in catalogue.pieces() {
        let ends =
            ('a'..).zip(piece.ends()).filter_map(|(letter, gender)| Some(format!("{letter} {}", gender?))).join(", ");
        writeln!(out, "{}", format!("{:width$}  {:28}{ends}", piece.name(), piece.description()).trim_end())?;
    }
    for set in catalogue.shop_sets() {
        // An edited catalogue may lack a piece of the set.
        if let Ok(contents) = Inventory::parse(catalogue, set) {
            writeln!(out, "set {set}: {contents}")?;
        }
    }
    Ok(())
}
