//! Things that the player cannot tell apart are counted, and are never asked about.

use crate::{converse, world_of};
use adventure::{Event, Game, World};

fn mint(more: &str) -> World {
    world_of(&format!(
        "rooms.hall = {{}}
        objects.zq1 = {{ name = 'coin', location = 'hall' }}
        objects.zq2 = {{ name = 'coin', location = 'hall' }}
        objects.zq3 = {{ name = 'coin', location = 'hall' }}
        objects.box = {{ location = 'hall', container = true, portable = false }}
        {more}"
    ))
}

#[test]
fn they_are_counted_in_rooms_inventories_and_contents() {
    converse(
        &mut Game::new(&mint("")),
        &[
            ("look", "hall\nYou see three coins.\nYou see a box."),
            ("take two coins", "You take the coin.\nYou take the coin."),
            ("i", "You are carrying:\n  two coins"),
            ("look", "hall\nYou see a coin.\nYou see a box."),
            ("put both coins in box", "You put the coin in the box.\nYou put the coin in the box."),
            ("x box", "You see nothing special about the box.\nYou see two coins in the box."),
            ("take four coins", "There aren't that many."),
            ("x coins", "You see nothing special about the coin."),
        ],
    );
}

#[test]
fn plurals_are_regular_unless_the_author_gives_one() {
    for (fields, plural) in [
        ("name = 'torch'", "torches"),
        ("name = 'ruby'", "rubies"),
        ("name = 'key'", "keys"),
        ("name = 'tin of spam'", "tins of spam"),
        ("name = 'some sand'", "lots of sand"),
        ("name = 'goose', plural = 'geese'", "geese"),
    ] {
        let object = format!("{{ {fields}, location = 'hall' }}");
        let mut game =
            Game::new(&world_of(&format!("rooms.hall = {{}}\nobjects = {{ o1 = {object}, o2 = {object} }}")));
        game.command(&format!("take {plural}"));
        assert_eq!(game.reply("i"), format!("You are carrying:\n  two {plural}"));
    }
}

#[test]
fn a_determiner_takes_so_many_without_a_question() {
    for (line, count) in [
        ("take coin", 1),
        ("take a coin", 1),
        ("take any coin", 1),
        ("take one of the coins", 1),
        ("take the third coin", 1),
        ("take a coin. take another coin", 2),
        ("take 2 coins", 2),
        ("take all but one coin", 2),
        ("take all coins", 3),
        ("take coins. drop a coin", 2),
    ] {
        let mut game = Game::new(&mint(""));
        game.command(line);
        assert_eq!(game.state().inventory().len(), count, "{line}");
    }
}

#[test]
fn the_one_that_works_is_meant() {
    let world = mint(
        "objects.safe = { location = 'hall', container = true, portable = false, key = 'zq2' }
        creatures.troll = { location = 'hall', trades = { wants = 'zq3', text = 'Mine.' } }",
    );
    let mut game = Game::new(&world);
    game.command("take coins");
    converse(
        &mut game,
        &[("unlock safe with coin", "You unlock the safe, and it swings open."), ("give coin to troll", "Mine.")],
    );
}

#[test]
fn no_id_is_shown_but_a_walkthrough_reads_back_exactly() {
    let world = mint("endings = [{ outcome = 'win', when.holding = 'zq3' }]");
    let mut game = Game::new(&world);
    converse(&mut game, &[("x zq33", "I don't know the word \"zq33\"."), ("hint", "Try: take coin")]);
    game.command("take coin");
    assert!(game.state().is_won());

    for action in world.start().moves() {
        assert_eq!(Game::new(&world).command(&world.spell(action).unwrap())[0], Event::Did(action));
    }
}

#[test]
fn a_question_names_each_kind_once_and_by_its_adjective() {
    let world = world_of(
        "rooms.hall = {}
        objects.k1 = { name = 'key', adjectives = 'shiny', location = 'hall' }
        objects.k2 = { name = 'key', adjectives = 'dull', location = 'hall' }
        objects.k3 = { name = 'key', adjectives = 'dull', location = 'hall' }",
    );
    let mut game = Game::new(&world);
    converse(
        &mut game,
        &[("take key", "Which key do you mean, the shiny key or the dull key?"), ("dull", "You take the key.")],
    );
    assert_eq!(Some(game.state().inventory()[0].0), world.find_object("k2"));
}
