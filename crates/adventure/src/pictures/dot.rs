//! The map for Graphviz.

use crate::model::ids::Id;
use crate::model::logic::Cells;
use crate::model::world::World;
use crate::pictures::passages::{Passage, contents, passages};
use itertools::{Itertools, chain};
use search_support::escape;

impl World {
    /// The map for Graphviz. The start has a double border, dark rooms are grey, guarded exits are dashed and hidden
    /// ones dotted.
    ///
    /// ```
    /// // `world` is the pantry of the front page.
    /// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
    /// assert!(world.to_dot().contains(r#"r0 -> r1 [label="down"];"#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_dot(&self) -> String {
        let model = &*self.0;
        let contents = contents(model);
        let rooms = model.rooms.entries().map(|(id, room)| {
            let label = escape::dot(&chain([room.name.as_str()], contents[id].iter().copied()).join("\n"));
            let start = if id == model.initial.room() { ", peripheries=2" } else { "" };
            let dark = if room.dark.is_some() { ", style=filled" } else { "" };
            format!("  r{} [label=\"{label}\"{start}{dark}];\n", id.index())
        });
        let edges = passages(model).into_iter().map(|passage| {
            let Passage { from, exit, back } = passage;
            let ways = chain([exit], back).map(|exit| &model.directions[exit.direction]).join(" / ");
            let label = escape::dot(&chain([&ways], exit.door.map(|door| &model.objects[door].name)).join("\n"));
            let both = if back.is_some() { ", dir=both" } else { "" };
            let style = if passage.is_hidden() {
                ", style=dotted"
            } else if passage.is_guarded(model) {
                ", style=dashed"
            } else {
                ""
            };
            format!("  r{} -> r{} [label=\"{label}\"{both}{style}];\n", from.index(), exit.to.index())
        });
        format!(
            "digraph \"{}\" {{\n  node [shape=box];\n{}}}\n",
            escape::dot(&model.title),
            chain(rooms, edges).join("")
        )
    }
}
