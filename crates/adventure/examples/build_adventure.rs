//! Builds a world in Rust, proves it fair, and writes it out as a world file.

use adventure::build::{Block, Condition, Creature, Effects, Ending, Exit, Object, Room, Trade, WorldBuilder};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let troll = Creature::new()
        .location("bridge")
        .blocks(Block::direction("east").when(Condition::new().not_flag("paid")).text("The troll wants a toll."))
        .trades(Trade::wants("coin").then(Effects::new().set("paid")).text("The troll steps aside."));

    let draft = WorldBuilder::new("The Toll", "road")
        .objective("Reach the town.")
        .flag("paid")
        .room("road", Room::new().exit("east", Exit::to("bridge")))
        .room("bridge", Room::new().exit("west", Exit::to("road")).exit("east", Exit::to("town")))
        .room("town", Room::new())
        .object("coin", Object::new().name("copper coin").location("road"))
        .creature("troll", troll)
        .ending(Ending::win(Condition::new().at("town")));

    let world = draft.build()?;
    world.check().assert_fair();
    println!("# To win: {}.", world.walkthrough().into_result()?.commands().join(", "));
    println!("{}", draft.to_toml());
    Ok(())
}
