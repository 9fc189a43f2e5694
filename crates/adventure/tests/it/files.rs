//! World files, saved games, the builder and maps.

use crate::twin::config;
use crate::{SAMPLE, after, sample};
use adventure::{Game, MistakeKind, Move, Place, RestoreError, World, build};
use proptest::prelude::*;

const SAVE: &str = include_str!("../frozen/save-1.toml");

#[test]
fn the_frozen_world_keeps_its_meaning() {
    let line = sample().walkthrough().found().unwrap();
    assert_eq!((line.moves().len(), line.is_shortest()), (12, true));
    assert_eq!(after(&sample(), line.commands()).state().score(), 5);
}

#[test]
fn the_frozen_save_is_read_and_written_as_it_is() {
    let world = sample();
    let state = world.restore(SAVE).unwrap();
    assert_eq!(state.place(world.find_object("hat").unwrap()), Some(Place::Worn));
    assert_eq!((state.counter("oil"), state.flag("friendly"), state.score()), (Some(2), Some(true), 5));
    assert_eq!(state.save(), SAVE);
}

#[test]
fn a_save_outlives_a_new_room_and_a_reordered_file() {
    let (head, rest) = SAMPLE.split_once("\n[rooms.hall]").unwrap();
    let rest = format!("[rooms.hall]{rest}");
    let (tables, rules) = rest.split_at(rest.find("[[rules]]").unwrap());
    let reversed: Vec<_> = tables.split("\n\n").collect::<Vec<_>>().into_iter().rev().collect();
    let edited = format!("{head}\n[rooms.attic]\n[objects.dust]\nlocation = 'attic'\n{}\n{rules}", reversed.join("\n"));
    let mut game = Game::new(&edited.parse().unwrap());
    game.restore(SAVE).unwrap();
    game.command("s. through the mirror. ring bell");
    assert!(game.state().is_won());
}

#[test]
fn a_creature_walks_on_after_its_route_is_edited() {
    let mut game = Game::new(&sample());
    game.command("wait");
    for (route, next) in [("'hall', 'tower'", "tower"), ("'tower', 'study'", "tower"), ("'study'", "study")] {
        let world: World = SAMPLE.replace("\"cellar\", \"hall\"", route).parse().unwrap();
        let mut state = world.restore(&game.state().save()).unwrap();
        state.play(Move::Wait).unwrap();
        assert_eq!(state.place(world.find_object("moth").unwrap()), world.find_room(next).map(Place::Room), "{route}");
    }
}

#[test]
fn a_save_knows_which_rule_has_fired_in_any_order() {
    let world = |rules: [&str; 2]| {
        format!("format = 1\ntitle = ''\nstart = 'a'\nrooms.a = {{}}\nrules = [{}]", rules.join(","))
    };
    let (once, always) = ("{ command = 'sing', once = true }", "{ command = 'sing', when = { not_at = 'a' } }");
    let mut game = Game::new(&world([once, always]).parse().unwrap());
    assert_eq!(game.state().moves().len(), 1);
    game.command("sing");
    assert_eq!(world([always, once]).parse::<World>().unwrap().restore(&game.state().save()).unwrap().moves(), []);
    let error = world([once, once]).parse::<World>().unwrap_err().to_string();
    assert!(error.ends_with("`sing` is the command of another `once` rule, so this one needs an `id`"), "{error}");
}

#[test]
fn a_save_that_does_not_fit_says_why() {
    let error = |from, to| sample().restore(&SAVE.replace(from, to)).unwrap_err();
    let renamed: World = SAMPLE.replace("study", "den").replace("friendly", "tame").parse().unwrap();
    let message = renamed.restore(SAVE).unwrap_err().to_string();
    assert_eq!(message, "the save names what no longer exists: room study, flag friendly");
    assert_eq!(error("save_format = 1", "save_format = 3"), RestoreError::Format(3));
    assert_eq!(error("Every", "No"), RestoreError::OtherGame("No Field".into()));
    assert_eq!(error("oil\" = 2", "oil\" = 10"), RestoreError::Conflict("counter oil".into()));
    assert_eq!(error("bag = \"room study\"", "bag = \"object bag\""), RestoreError::Conflict("object bag".into()));
}

#[test]
fn every_mistake_is_reported_at_once() {
    let source = "format = 1\ntitle = 3\nstart = 'hal'\n[rooms.hall]\ndescripton = ''\nexits.n = { door = 'oak' }\n\
        [objects.lamp]\nlocation = 'lamp'\n[[rules]]\ncommand = 'rub [lmap]'\n[[endings]]\noutcome = 'Win'\nwhen = {}";
    let expected = "\
line 2, column 9: expected a string in quotes
line 3, column 9: there is no room `hal`; did you mean `hall`?
line 5, column 1: there is no field `descripton`; did you mean `description`?
line 6, column 11: the field `to` is missing
line 6, column 20: there is no door `oak`
line 8, column 12: `lamp` cannot hold anything: make it a container or a supporter
line 10, column 11: there is no object `lmap`; did you mean `lamp`?
line 12, column 11: there is no outcome `Win`; did you mean `win`?";
    assert_eq!(source.parse::<World>().unwrap_err().to_string(), expected);
}

#[test]
fn files_are_read_as_people_save_them() {
    let windows = format!("\u{feff}{}", SAMPLE.replace('\n', " \t\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.as_bytes(), &utf16] {
        assert_eq!(World::from_bytes(bytes).unwrap().to_dot(), sample().to_dot());
    }
    assert_eq!(World::from_bytes(b"title = '\xff'").unwrap_err().mistakes()[0].kind(), &MistakeKind::Encoding);
}

#[test]
fn limits_and_other_formats_are_refused_by_name() {
    let kind = |source: String| source.parse::<World>().unwrap_err().mistakes()[0].kind().clone();
    assert_eq!(kind(SAMPLE.replace("format = 1", "format = 3")), MistakeKind::Format(3));
    assert_eq!(kind((0..5000).fold(SAMPLE.into(), |text, n| text + &format!("[rooms.r{n}]\n"))), MistakeKind::TooLarge);
    assert!(matches!(kind(format!("a = {}", "[".repeat(100_000))), MistakeKind::Syntax(_)));
}

#[test]
fn a_built_world_plays_and_is_validated() {
    use build::{Condition, Creature, Effects, Ending, Object, Room, Rule, Trade, WorldBuilder};
    let draft = WorldBuilder::new("Built", "yard")
        .room("yard", Room::new())
        .counter("pats", 0, 2)
        .object("bone", Object::new().location("yard"))
        .object("ball", Object::new())
        .creature("dog", Creature::new().location("yard").trades(Trade::wants("bone").gives("ball")))
        .rule(Rule::command("pat [dog]").when(Condition::new().holding("ball")).then(Effects::new().add("pats", 1)))
        .ending(Ending::win(Condition::new().at_least("pats", 2)));
    let line = draft.build().unwrap().walkthrough().found().unwrap();
    assert_eq!(line.commands(), ["take bone", "give bone to dog", "pat dog", "pat dog"]);
    let error = draft.object("cat", Object::new().location("yarn")).build().unwrap_err();
    assert!(error.to_string().ends_with("did you mean `yard`?"));
}

#[test]
fn maps_show_every_room_and_escape_names() {
    let world: World = SAMPLE.replace("name = \"Hall\"", "name = 'A \"<&>\"'").parse().unwrap();
    assert!(world.to_dot().contains(r#"r0 -> r1 [label="north / south\noak door", dir=both, style=dashed]"#));
    assert!(world.to_dot().contains(r#"A \"<&amp;>\""#));
    assert!(world.to_svg().contains("A &quot;&lt;&amp;&gt;&quot;"));
    assert_eq!(world.to_svg().matches("<rect class=\"room").count(), 4);
}

#[test]
fn a_passage_bends_round_a_room_and_stays_on_the_page() {
    let source =
        "format = 1\ntitle = ''\nstart = 'a'\nrooms = { a.exits = { e = 'b', w = 'c' }, b = {}, c.exits.w = 'b' }";
    let svg = source.parse::<World>().unwrap().to_svg();
    let curve = svg.lines().rfind(|line| line.contains("class=\"way")).unwrap();
    let numbers: Vec<f64> = curve.split(['M', 'Q', ' ', '"']).filter_map(|word| word.parse().ok()).collect();
    // The rooms reach from 62 to 138 down a page of 170.
    let middle = (numbers[1] + 2.0 * numbers[3] + numbers[5]) / 4.0;
    assert!((30.0..62.0).contains(&middle) || (138.0..170.0).contains(&middle), "{curve}");
}

/// The text with one line dropped and one token put in place of another.
fn mangled(text: &str, [line, from, to]: [usize; 3]) -> String {
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    lines.remove(line % lines.len());
    let text = lines.concat();
    let mut tokens: Vec<_> = text.split(if from % 2 == 0 { '"' } else { ' ' }).collect();
    let count = tokens.len();
    tokens[from / 2 % count] = tokens[to % count];
    tokens.join(if from % 2 == 0 { "\"" } else { " " })
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn a_damaged_file_of_format_2_is_refused_or_is_a_world_that_plays(damage: [usize; 3]) {
        let text = mangled(include_str!("../frozen/world-2.toml"), damage);
        match text.parse::<World>() {
            Ok(world) => {
                let mut game = Game::new(&world);
                for line in ["look", "x sky", "shout hey", "blink", "blink", "board boat", "shiver", "east"] {
                    game.reply(line);
                }
                prop_assert_eq!(&world.restore(&game.state().save()).unwrap(), game.state());
            }
            Err(error) => prop_assert!(error.location().line <= text.lines().count() + 1),
        }
    }

    #[test]
    fn a_damaged_file_is_refused_or_is_a_world_that_works(damage: [usize; 3]) {
        let text = mangled(SAMPLE, damage);
        match text.parse::<World>() {
            Ok(world) => {
                prop_assert!(!world.to_svg().contains("NaN"));
                let line = world.check_with(&adventure::Budget::default().with_work_limit(3000)).walkthrough().clone();
                prop_assert!(line.found().is_none_or(|line| after(&world, line.commands()).state().is_won()));
            }
            Err(error) => prop_assert!(error.location().line <= text.lines().count() + 1),
        }
        if let Ok(state) = sample().restore(&mangled(SAVE, damage)) {
            prop_assert!(state.moves().into_iter().all(|action| state.clone().play(action).is_ok()));
        }
    }
}
