//! Names and numbers with punctuation in them. Whatever the game prints as a command can be typed.

use crate::twin::config;
use adventure::build::{Condition, Creature, Effects, Ending, Exit, Object, Room, Rule, WorldBuilder};
use adventure::{Event, Game, MistakeKind, World};
use itertools::Itertools;
use proptest::prelude::*;

const NAMES: &str = include_str!("../data/names.toml");

fn room_with(things: &str) -> Game {
    Game::new(&format!("format = 1\ntitle = ''\nstart = 'a'\nrooms.a = {{}}\n{things}").parse().unwrap())
}

#[test]
fn a_full_stop_in_a_name_ends_no_command() {
    for source in [NAMES.to_owned(), NAMES.replace("Mr.", "Mr")] {
        let mut game = Game::new(&source.parse().unwrap());
        assert_eq!(game.reply("examine Mr. West"), "He looks tired.");
        assert!(game.reply("x Mr. West. West.").starts_with("He looks tired.\n\nyard"));
        assert_eq!(game.reply("examine Mr. West"), "You can't see that here.");
    }
}

#[test]
fn a_stop_at_the_end_of_a_name_may_end_the_command_or_not() {
    let mut game = room_with(
        "objects.share = { name = 'Acme Inc.', article = '', location = 'a' }
        objects.box = { location = 'a', container = true }",
    );
    assert_eq!(game.reply("take Acme Inc. put Acme Inc. in box"), "You take Acme Inc..\nYou put Acme Inc. in the box.");
}

#[test]
fn a_number_keeps_its_point_and_its_sign() {
    let world: World = include_str!("../data/freq.toml").parse().unwrap();
    assert_eq!(world.walkthrough().into_result().unwrap().commands(), ["tune radio to 98.6"]);
    assert_eq!(Game::new(&world).reply("tune radio to 98.7"), "I don't know the word \"98.7\".");
    assert_eq!(Game::new(&world).reply("Tune radio to 98.6."), "One.\n\nYou have won.");

    let mut game =
        room_with("rules = [{ command = 'dial 5', text = 'Hot.' }, { command = 'dial -5', text = 'Cold.' }]");
    assert_eq!(game.reply("dial -5. dial 5"), "Cold.\nHot.");
}

#[test]
fn an_authors_load_may_be_followed_by_more_commands() {
    let mut game = room_with("objects.gun.location = 'a'\nrules = [{ command = 'load [gun]', text = 'Click.' }]");
    assert_eq!(game.reply("load gun. take gun."), "Click.\nYou take the gun.");
}

#[test]
fn taking_off_a_switch_is_spelt_unlike_taking_an_off_switch() {
    let game = room_with("objects.off_switch.location = 'a'\nobjects.switch = { location = 'worn', wearable = true }");
    let spelt = game.state().moves().into_iter().filter_map(|action| game.state().world().spell(action));
    assert_eq!(spelt.collect_vec(), ["take off switch", "drop switch", "remove switch"]);
}

/// Up to three words that mean something to the parser, with punctuation between them.
fn awkward_text() -> impl Strategy<Value = String> {
    "((Mr|West|a|the|and|then|but|it|in|on|to|off|98|6|-5|salt|É|o'c)(\\. |\\.|, |! |; |\\? |-| | | )){1,3}"
}

/// A world whose win takes, puts, gives, walks and uses a command of the author's, all under these names.
fn errand([gift, ware, chest, friend, way, password]: &[String; 6]) -> WorldBuilder {
    let goal = Condition::new().at("yard").flag("given").flag("said").is_in("ware", "chest");
    WorldBuilder::new("Errand", "hall")
        .flag("given")
        .flag("said")
        .room("hall", Room::new().exit(way, Exit::to("yard")))
        .room("yard", Room::new())
        .object("gift", Object::new().name(gift).location("hall"))
        .object("ware", Object::new().name(ware).location("hall"))
        .object("chest", Object::new().name(chest).location("hall").container(true).portable(false))
        .creature("friend", Creature::new().name(friend).location("hall"))
        .rule(Rule::command("give [gift] to [friend]").then(Effects::new().set("given")))
        .rule(Rule::command(&format!("load [gift] {password}")).then(Effects::new().set("said")))
        .ending(Ending::win(goal))
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 1000, ..config(600) })]

    #[test]
    fn whatever_the_checker_prints_can_be_typed(names in prop::array::uniform6(awkward_text())) {
        match errand(&names).build() {
            Err(error) => {
                let is_about_a_name = |kind: &MistakeKind| matches!(kind, MistakeKind::Reserved(_));
                prop_assert!(error.mistakes().iter().any(|mistake| is_about_a_name(mistake.kind())), "{}", error);
            }
            Ok(world) => {
                let line = world.walkthrough().into_result().unwrap();
                let (mut typed, mut played) = (Game::new(&world), world.start());
                let mut events: Vec<Event> = Vec::new();
                for (command, &action) in line.commands().iter().zip(line.moves()) {
                    let expected = played.play(action).unwrap();
                    prop_assert_eq!(&typed.command(command), &expected, "{}", command);
                    events.extend(expected);
                }
                let as_reported = line.commands().join(". ") + ".";
                prop_assert_eq!(Game::new(&world).command(&as_reported), events, "{}", as_reported);
            }
        }
    }
}
