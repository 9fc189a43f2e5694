//! The parser and the renderer, as a player meets them.

use crate::twin::config;
use crate::{SAMPLE, sample};
use adventure::{Event, Game, Hint, Misunderstanding, Move, Refusal, World};
use proptest::prelude::*;

/// Plays lines of the form `command => start of the reply`. The moth keeps away unless it is mentioned.
#[track_caller]
fn transcript(script: &str) {
    let source = if script.contains("moth") { SAMPLE.into() } else { SAMPLE.replace("route = ", "# ") };
    let mut game = Game::new(&source.parse().unwrap());
    for (command, expected) in script.lines().filter_map(|line| line.trim().split_once(" =>")) {
        let reply = game.reply(command).replace('\n', " | ");
        assert!(reply.starts_with(expected.trim()), "> {command}\n{reply}");
    }
}

#[test]
fn nouns_take_articles_adjectives_synonyms_and_pronouns() {
    transcript(
        "take it => I don't know what \"it\" means yet.
        Pick up THE shiny key => Got the brass key!
        drop it => You drop the brass key.
        x lantern => It smokes.
        take it => Got the oil lamp!
        look at table => You see nothing special about the table. | You see an iron key on the table.
        take iron from table => Got the iron key!
        i => You are carrying: |   an iron key |   an oil lamp
        drop bone => You aren't holding that!
        take bone => You can't see that here.
        take table => You can't take the table.",
    );
}

#[test]
fn vague_and_unfinished_commands_are_asked_about() {
    transcript(
        "take key => Which key do you mean, the brass key or the iron key?
        the iron one => Got the iron key!
        take key => Got the brass key!
        drop key => Which key
        look => Hall
        drop => Drop what?
        brass => You drop the brass key.
        put key => Put key in what?
        table => You put the iron key on the table.
        go => Which way
        down => It is too dark to see.",
    );
}

#[test]
fn lists_and_chains_are_obeyed_until_one_fails() {
    transcript(
        "take all but lamp => Got the brass key! | Got the iron key!
        drop them => You drop the brass key. | You drop the iron key.
        take lamp, brass and iron => Got the oil lamp!
        drop all => You drop the brass key. | You drop the oil lamp.
        drop all => There is nothing here
        take keys => Got the brass key!
        undo => The last turn is undone.
        i => You are empty-handed.
        n then take lamp => The oak door is locked.
        i => You are empty-handed.
        take brass and unlock door with it, then n. s => Got the brass key!
        lock door with brass key => You lock the oak door.
        g => The oak door is locked.
        take iron =>
        unlock door with iron key => The iron key doesn't fit.
        open door => You unlock the oak door",
    );
}

#[test]
fn misunderstandings_name_the_word_and_take_no_turn() {
    transcript(
        "tkae lamp => I don't know the word \"tkae\". Did you mean \"take\"?
        take purple key => I don't know the word \"purple\".
        lamp take => I know those words, but not in that order.
        ... => Type a command
        z => Time passes. | The moth arrives.
        frobnicate => I don't know the word
        wait => Time passes. | The moth leaves for cellar.",
    );
}

#[test]
fn suggestions_suit_the_place_of_the_word() {
    let mut game = Game::new(&sample());
    for (line, word, near) in [
        ("hnit lamp", "hnit", Some("hint")),
        ("lsiten", "lsiten", Some("listen")),
        ("pet lamp", "pet", None),
        ("lamb", "lamb", None),
        ("take lamb", "lamb", Some("lamp")),
        ("gte lamp", "gte", Some("get")),
    ] {
        let cause = Misunderstanding::UnknownWord(word.into(), near.map(String::from));
        assert_eq!(game.command(line), [Event::NotUnderstood(cause)]);
    }
    assert_eq!(game.reply("x plain"), "You don't need the word \"plain\" to finish this game.");
}

#[test]
fn everyday_wordings_are_understood() {
    transcript(
        "back => Which way
        x me => You look much as you always do.
        look under table => You see nothing special about the table.
        take lamp. put it on the floor => Got the oil lamp! | You drop the oil lamp.
        take keys. use iron on door => Got the brass key! | Got the iron key! | The iron key doesn't fit.
        use brass key => You unlock the oak door
        n. go back => study
        go back => study
        give iron key => Give iron key to what?
        give rex the iron key => Rex doesn't want that.
        give lamp => Give lamp to what?
        leave => Hall
        exit => Which way",
    );
}

#[test]
fn a_name_may_bring_its_article_and_a_command_may_lose_its_preposition() {
    let source =
        "format = 1\ntitle = ''\nstart = 'a'\nrooms.a = {}\nrules = [{ command = 'talk to [cat]', text = 'Mew.' }]
        objects = { hat.location = 'peg', peg = { location = 'a', supporter = true } }
        creatures.cat = { name = 'The Cat', location = 'a' }";
    let mut game = Game::new(&source.parse().unwrap());
    assert_eq!(game.reply("look"), "a\nYou see a peg.\nYou see the Cat.\nYou see a hat on the peg.");
    assert_eq!(game.reply("talk cat"), "Mew.");
}

#[test]
fn prolog_forms_work() {
    transcript(
        "start. => Every Field |  | A house of samples. |  | Your objective: Ring the bell in the tower. |  | Commands:
        take(brass_key). => Got the brass key!
        put(brass, table). => You put the brass key on the table.
        inventory. => You are empty-handed.
        halt. => Goodbye.",
    );
}

#[test]
fn light_containers_clothes_and_creatures_work_together() {
    transcript(
        "take lamp. switch on lamp. d => Got the oil lamp!
        l => cellar
        z => Time passes.
        l => It is too dark to see.
        light lamp => It will not catch.
        drop lamp. take lamp => You drop the oil lamp. | You can't find that in the dark.
        xyzzy => Hall
        through the mirror => Only hats may pass.
        take keys. unlock door. go to study =>
        put brass in bag => The bag is closed.
        open bag. put brass in bag => You open the bag. | You put the brass key in the bag.
        unlock chest => You unlock the chest, and it swings open. | You see a bone in the chest.
        take bone. s => Got the bone! | Rex wants that bone.
        give iron to rex => Rex doesn't want that.
        give bone to rex => Rex accepts the bone.
        wear hat => You put on the hat. | [Your score goes up by 5.]
        s => Rex follows you.
        go through mirror. ring bell => tower
        look => The game is over.",
    );
}

#[test]
fn help_lists_the_authors_verbs() {
    assert!(Game::new(&sample()).reply("help").contains("light THING, ring THING, xyzzy"));
}

#[test]
fn hints_lead_to_the_win_or_say_that_there_is_none() {
    let mut game = Game::new(&sample());
    game.command("d. u. take lamp");
    let hints = std::iter::from_fn(|| if let Hint::Try(action) = game.hint() { game.play(action).ok() } else { None });
    assert!(hints.take(40).count() < 40 && game.state().is_won());

    game.command("restart");
    game.command("take brass. d. drop brass");
    assert!(matches!(game.hint(), Hint::Try(_)), "the lamp can still find it");
    game.command("xyzzy");
    assert_eq!(game.command("hint"), [Event::Hint(Hint::Unwinnable)]);
}

#[test]
fn saving_is_left_to_the_host() {
    let mut game = Game::new(&sample());
    assert_eq!(game.command("save My Game.v2"), [Event::SaveRequested(Some("My Game.v2".into()))]);
    assert_eq!(game.command("restore."), [Event::RestoreRequested(None)]);
}

#[test]
fn ids_from_another_world_are_refused() {
    let small: World = "format = 1\ntitle = ''\nstart = 'a'\n[rooms.a]".parse().unwrap();
    let action = Move::Take(sample().find_object("hat").unwrap());
    assert_eq!(small.start().play(action), Err(Refusal::NotHere));
    assert_eq!((small.spell(action), small.render(&[Event::Did(action)])), (None, String::new()));
}

#[test]
fn awkward_names_can_be_typed() {
    let names =
        ["Mr. Punch", "bread and butter", "jack in the box", "key", "key", "off switch", "button A", "Éclair", "north"];
    let objects: String =
        (0..).zip(names).map(|(n, name)| format!("objects.o{n} = {{ name = '{name}', location = 'a' }}\n")).collect();
    let world: World = format!("format = 1\ntitle = ''\nstart = 'a'\nrooms.a = {{}}\n{objects}").parse().unwrap();
    assert_eq!(world.start().moves().len(), names.len());
    for action in world.start().moves() {
        assert_eq!(Game::new(&world).command(&world.spell(action).unwrap()), [Event::Did(action)]);
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn no_text_makes_the_parser_panic(lines in prop::collection::vec(prop_oneof![
        1 => ".{0,30}",
        6 => "((take|drop|put|give|go|unlock|light|x|all|but|and|then|it|them|the|a|in|on|to|with|from|off|one|keys?|iron|\
            lamp|table|door|use|back|leave|me|n|d|g|undo|save|start|s)[ ,.(]){1,7}",
    ], 1..12)) {
        static WORLD: std::sync::LazyLock<World> = std::sync::LazyLock::new(|| SAMPLE.parse().unwrap());
        let mut game = Game::new(&WORLD);
        for line in lines {
            let before = game.state().clone();
            let events = game.command(&line);
            prop_assert!(!events.is_empty());
            if let [Event::NotUnderstood(_) | Event::Refused(_)] = events[..] {
                prop_assert!(game.state() == &before && !WORLD.render(&events).is_empty());
            }
        }
    }
}
