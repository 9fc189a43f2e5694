//! The example programs of `adventure`, and the worlds that come with them.

use crate::{example, stdout_of};
use adventure::{Game, World};
use itertools::Itertools;
use serde_json::{Value, json};

const SPAMVENTURE: &str = include_str!("../data/spamventure/world.toml");
const CLOAK: &str = include_str!("../data/cloak/world.toml");

fn verdicts(command: snapbox::cmd::Command, code: i32) -> Value {
    serde_json::from_str(&stdout_of(command, code)).unwrap()
}

fn spamventure() -> World {
    SPAMVENTURE.parse().unwrap()
}

/// The reply to the last of these commands, which ` / ` separates.
fn last_reply(world: &str, commands: &str) -> String {
    let mut game = Game::new(&world.parse().unwrap());
    commands.split(" / ").map(|command| game.reply(command)).collect_vec().pop().unwrap()
}

fn cheat_sheet() -> String {
    include_str!("../data/spamventure/README.txt").lines().filter(|line| line.starts_with(' ')).join("\n")
}

#[test]
fn point_1_start_gives_the_instructions_and_the_room() {
    let reply = last_reply(SPAMVENTURE, "start.");
    assert!(reply.contains("Commands:") && reply.ends_with("You see the quad to the east."), "{reply}");
}

#[test]
fn point_2_the_objective_is_stated_and_meeting_it_ends_the_program() {
    let output = stdout_of(example("spamventure", "").stdin(cheat_sheet() + "\nlook\n"), 0);
    assert!(output.contains("Your objective: Get the spam") && output.ends_with("60 out of 60.\n\n"), "{output}");
}

#[test]
fn point_3_there_are_ten_rooms_or_more_and_all_can_be_reached() {
    let world = spamventure();
    assert!(world.rooms().len() >= 10);
    assert_eq!(world.check().unreachable(), &Default::default());
}

#[test]
fn point_4_arriving_gives_the_description_the_objects_and_where_exits_lead() {
    let expected = "Gardener's Shed\nThe gardener keeps a binary tree here, upside down, with its root in the air.\n\
        You see a horseshoe magnet.\nYou see a grove of spam trees to the east.";
    assert_eq!(last_reply(SPAMVENTURE, "e. s / w"), expected);
}

#[test]
fn point_5_only_what_is_held_can_be_dropped() {
    assert_eq!(last_reply(SPAMVENTURE, "take(coin). / drop(coin)."), "You drop the sticky coin.");
    for object in ["coin", "spam"] {
        assert_eq!(last_reply(SPAMVENTURE, &format!("drop({object}).")), "You aren't holding that!");
    }
}

#[test]
fn point_6_the_player_has_two_hands() {
    let script = "take coin. e. e. buy coffee. w. n. give coffee to grutor. unlock door. e. take book / take program";
    assert_eq!(
        last_reply(SPAMVENTURE, script),
        "You can't hold more than two objects at a time. Drop something first."
    );
}

#[test]
fn point_7_inventory_lists_what_is_held() {
    let reply = last_reply(SPAMVENTURE, "take coin. e. s. w. take magnet / inventory.");
    assert_eq!(reply, "You are carrying:\n  a sticky coin\n  a horseshoe magnet");
}

#[test]
fn point_8_every_object_is_needed_and_there_is_no_dead_end() {
    let report = verdicts(example("world", "check examples/data/spamventure/world.toml --json"), 0);
    let found = ["unneeded", "dead_end", "complete", "shortest"].map(|key| report[key].clone());
    assert_eq!(found, [json!([]), Value::Null, json!(true), json!(true)]);
    let moves = report["walkthrough"].as_array().unwrap().iter().filter_map(Value::as_str).join("\n");
    assert!(
        stdout_of(example("world", "play examples/data/spamventure/world.toml").stdin(moves), 0)
            .contains("You have won.")
    );
}

#[test]
fn point_9_creatures_block_and_wander() {
    assert!(last_reply(SPAMVENTURE, "e. e / e").starts_with("The Vikings bar the kitchen."));
    assert!(last_reply(SPAMVENTURE, "e / z. z. z").contains("The campus goose arrives."));
}

#[test]
fn point_10_the_instructions_list_every_command() {
    let instructions = last_reply(SPAMVENTURE, "instructions.");
    let verbs = "go look examine inventory wait take drop put give open close unlock wear again undo hint score save \
        restore start halt buy fish talk eat drink";
    assert_eq!(verbs.split_whitespace().find(|verb| !instructions.contains(verb)), None);
}

#[test]
fn point_11_beyond_the_request_hints_win_the_game() {
    let mut game = Game::new(&spamventure());
    game.command("e. e. w. s");
    for _ in 0..60 {
        let hint = game.reply("hint");
        game.command(hint.trim_start_matches("Try:"));
    }
    assert!(game.state().is_won());
}

#[test]
fn point_12_the_cheat_sheet_wins_without_a_wasted_word() {
    let mut game = Game::new(&spamventure());
    let events = cheat_sheet().lines().flat_map(|line| game.command(line)).collect_vec();
    assert!(game.state().is_won());
    assert!(
        !events.iter().any(|event| matches!(event, adventure::Event::Refused(_) | adventure::Event::NotUnderstood(_)))
    );
}

#[test]
fn the_characters_talk_and_it_takes_no_turn() {
    let mut game = Game::new(&spamventure());
    game.command("take coin. e. n");
    let before = game.state().clone();
    assert_eq!(game.reply("ask the grutor about coffee"), "\"Dining hall. Machine. Takes coins. Hurry.\"");
    assert_eq!(game.reply("tell tutor about my assignment"), "\"No extensions. Only unification.\"");
    for line in ["ask grutor about quarks", "show coin to grutor"] {
        assert_eq!(game.reply(line), "\"That is not on the syllabus,\" the grutor mumbles.");
    }
    assert_eq!(game.state(), &before);
}

#[test]
fn the_seed_decides_the_luck() {
    let folder = tempfile::tempdir().unwrap();
    let coin =
        "format = 2\ntitle = ''\nstart = 'a'\nrooms.a = {}\nrules = [{ command = 'toss', chance = 50, text = 'H' }]";
    std::fs::write(folder.path().join("coin.toml"), coin).unwrap();
    let play = |seed: u64| {
        let command = example("world", &format!("play coin.toml --seed {seed}"));
        stdout_of(command.current_dir(folder.path()).stdin("toss\n".repeat(40)), 0)
    };
    assert_eq!(play(1), play(1));
    assert_ne!(play(1), play(2));
}

#[test]
fn cloak_plays_as_specified() {
    let end = |start: &str| last_reply(CLOAK, &format!("{start} / read message"));
    assert!(end("w, hang cloak on hook, e, s").ends_with("You have won.\n\nYou have scored 2 out of 2."));
    assert!(end("s. n. w. drop cloak. e. s").ends_with("You have won.\n\nYou have scored 1 out of 2."));
    assert!(end("s. z. n. w. drop cloak. e. s").contains("You have won."));
    for blunder in ["e", "z. z", "look. i", "read message / x sawdust"] {
        assert!(end(&format!("s / {blunder} / n. w. drop cloak. e. s")).contains("You have lost."), "{blunder}");
    }
    assert_eq!(last_reply(CLOAK, "n"), "You have only just got out of that rain.");
    assert_eq!(last_reply(CLOAK, "drop cloak"), "This is no place to leave a good cloak.");
}

#[test]
fn cloak_has_a_dead_end_and_needs_no_cloak() {
    let report = verdicts(example("world", "check examples/data/cloak/world.toml --json"), 1);
    assert_eq!((&report["unneeded"], &report["dead_end"]), (&json!(["cloak"]), &json!(["go south", "go south"])));
}

#[test]
fn exit_codes_tell_unwinnable_from_undecided_and_malformed() {
    let hopeless = example("world", "check - --json").stdin("format = 1\ntitle = ''\nstart = 'a'\n[rooms.a]");
    assert_eq!(verdicts(hopeless, 1)["dead_end"], json!([]));
    let hurried = example("world", "check examples/data/spamventure/world.toml --json --time-limit 0");
    assert_eq!(verdicts(hurried, 3)["winnable"], Value::Null);
    assert_eq!(stdout_of(example("world", "check -").stdin("format ="), 2), "");
}

#[test]
fn a_game_is_saved_and_restored_and_other_files_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let play = |lines: &'static str| stdout_of(example("spamventure", "").current_dir(folder.path()).stdin(lines), 0);
    std::fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    assert!(play("take coin\nsave\nsave notes.txt\n").contains("notes.txt exists and is not a saved game"));
    assert_eq!(std::fs::read_to_string(folder.path().join("notes.txt")).unwrap(), "mine");
    assert!(play("restore\ni\n").ends_with("a sticky coin\n\n"));
    assert!(play("restore other\n").contains("cannot read other.sav"));
}

#[test]
fn the_map_in_the_docs_is_current() {
    let svg = stdout_of(example("world", "map examples/data/spamventure/world.toml --format svg"), 0);
    assert_eq!(svg, include_str!("../../docs/images/spamventure.svg"));
}

#[test]
fn the_tutorials_blocks_add_up_to_its_files() {
    let tutorial = include_str!("../../crates/adventure/guide/tutorial.md");
    let blocks = tutorial.split("```toml\n").skip(1);
    let blocks = blocks.map(|rest| rest.split_once("```").unwrap().0).collect_vec();
    let stages = [
        (include_str!("../data/tutorial/1.toml"), false),
        (include_str!("../data/tutorial/2.toml"), true),
        (include_str!("../data/tutorial/3.toml"), false),
        (include_str!("../data/tutorial/4.toml"), true),
    ];
    assert_eq!(blocks.len(), stages.len());
    for (count, (file, is_fair)) in (1..).zip(stages) {
        assert_eq!(blocks[..count].join("\n"), file);
        let report = file.parse::<World>().unwrap().check();
        assert_eq!(report.is_fair(), is_fair, "stage {count}");
        assert!(tutorial.contains(&format!("```text\n{report:#}\n```")), "stage {count}: {report:#}");
    }
}

#[test]
fn a_scott_adams_game_is_checked_once_it_is_imported() {
    let refusal = example("world", "check crates/adventure/guide/pearl.dat").assert().code(2);
    let message = String::from_utf8_lossy(&refusal.get_output().stderr).into_owned();
    assert!(message.contains("`world import`") && message.lines().count() == 1, "{message}");

    let world = stdout_of(example("world", "import crates/adventure/guide/pearl.dat"), 0);
    assert!(world.parse::<World>().unwrap().walkthrough().is_found());
}
