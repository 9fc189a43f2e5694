//! Describes a track system that is not built in, designs with it, and prints the plan as SVG.

use std::error::Error;
use trackgen::layout::{Catalogue, Inventory, design};

const CATALOGUE: &str = r#"
    name = "Garden line"
    width = 50
    play = { stretch = 1, angle = 1 }

    [[piece]]
    name = "bend"
    description = "a sixth of a circle"
    ends = ["socket", "peg"]
    turns_over = true
    routes = [{ from = "a", to = "b", path = [{ left = 60, radius = 200 }] }]

    [[piece]]
    name = "plank"
    description = "straight, 200 mm"
    ends = ["socket", "peg"]
    routes = [{ from = "a", to = "b", path = [{ line = 200 }] }]
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let catalogue: Catalogue = CATALOGUE.parse()?;
    let owned = Inventory::parse(&catalogue, "bend=12, plank=4")?;

    let seed = 1;
    let layout = design(&owned, seed).into_result()?;
    print!("{}", layout.to_svg());
    Ok(())
}
