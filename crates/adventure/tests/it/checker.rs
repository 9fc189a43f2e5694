//! The checker on worlds made to catch one fault each, and its limits.

use crate::{after, sample};
use adventure::{Budget, CancelToken, Report, StopReason, World};
use std::time::Duration;

fn world(body: &str) -> World {
    format!("format = 1\ntitle = 'T'\nstart = 'a'\n{body}").parse().unwrap()
}

#[test]
fn a_key_left_above_a_second_chute_is_a_dead_end() {
    let world = world(
        "rooms.a.exits.down = 'b'\nrooms.b.exits.down = 'c'\nrooms.c.exits.east = { to = 'd', door = 'gate' }\nrooms.d = {}
        doors.gate.key = 'key'\nobjects.key.location = 'b'\nendings = [{ outcome = 'win', when = { at = 'd' } }]",
    );
    assert_eq!(world.check().dead_end().clone().found().unwrap().commands(), ["go down", "go down"]);
}

#[test]
fn a_dead_end_that_needs_a_drop_is_found() {
    // The first chute is barred until the key is held, so only dropping it can lose the game.
    let world = world(
        "rooms.a.exits.down = { to = 'b', when = { holding = 'key' } }\nrooms.b.exits.down = 'c'
        rooms.c.exits.east = { to = 'd', door = 'gate' }\nrooms.d = {}
        doors.gate.key = 'key'\nobjects.key.location = 'a'\nendings = [{ outcome = 'win', when = { at = 'd' } }]",
    );
    let line = world.check().dead_end().clone().found().unwrap();
    assert_eq!(line.commands(), ["take key", "go down", "drop key", "go down"]);
}

#[test]
fn what_lies_beyond_a_forced_win_is_no_dead_end() {
    // The spam could be burnt in c, but carrying it there wins in b.
    let world = world(
        "rooms.a.exits.east = 'b'\nrooms.b.exits = { west = 'a', east = 'c' }\nrooms.c.exits.west = 'b'
        objects.spam.location = 'a'\nendings = [{ outcome = 'win', when = { at = 'b', holding = 'spam' } }]
        rules = [{ command = 'burn [spam]', when = { at = 'c' }, then = { remove = 'spam' } }]",
    );
    let report = world.check();
    report.assert_fair();
    assert!(report.to_string().ends_with("unreachable: rule `burn spam`"), "{report}");
}

#[test]
fn both_hands_can_be_emptied_of_spent_objects() {
    let world = world(
        "carry_limit = 2\nrooms.a = {}\nendings = [{ outcome = 'win', when = { holding = ['c', 'd'] } }]
        objects = { x.location = 'player', y.location = 'player', c = {}, d = {} }
        rules = [{ command = 'beg', then = { move = { c = 'player', d = 'player' } } }]",
    );
    assert_eq!(world.walkthrough().found().unwrap().commands(), ["drop x", "drop y", "beg"]);
}

#[test]
fn free_hands_and_many_objects_need_little_work() {
    let part = |n| {
        format!(
            "rooms.r{n}.exits.back = 'a'\nrooms.a.exits.way{n} = 'r{n}'\nobjects.gem{n}.location = 'r{n}'
            objects.box{n} = {{ location = 'r{n}', portable = false, supporter = true }}\n"
        )
    };
    let gems: Vec<_> = (0..20).map(|n| format!("gem{n}")).collect();
    let world = world(&format!(
        "flags = ['done']\nendings = [{{ outcome = 'win', when = {{ flags = 'done' }} }}]
        rules = [{{ command = 'juggle', when = {{ holding = {gems:?} }}, then = {{ set = 'done' }} }}]\n{}",
        (0..20).map(part).collect::<String>(),
    ));
    world.check_with(&Budget::default().with_work_limit(300_000)).assert_fair();
}

/// Thirty side rooms, which can be unlocked in any order, and then `top`. The spam must be brought home from `r9`.
fn corridor(top: &str, endings: &str) -> Report {
    corridor_with_key("k30", top, endings)
}

fn corridor_with_key(key: &str, top: &str, endings: &str) -> Report {
    let part = |n: usize| {
        format!(
            "rooms.r{n}.exits = {{ back = 'r{}', on = 'r{}', side = {{ to = 's{n}', door = 'd{n}' }} }}
            rooms.s{n}.exits.back = {{ to = 'r{n}', door = 'd{n}' }}
            doors.d{n}.key = 'k{n}'\nobjects.k{n}.location = 'r{n}'\n",
            n - 1,
            n + 1,
        )
    };
    let world = world(&format!(
        "carry_limit = 2\nrooms.a.exits.on = 'r0'\nrooms.r0.exits = {{ back = 'a', on = 'r1' }}\nrooms.pit = {{}}
        rooms.r31.exits.on = {{ to = 'top', door = 'last' }}\nrooms.r31.exits.back = 'r30'\ndoors.last.key = '{key}'
        rooms.top.exits = {{ down = '{top}', back = {{ to = 'r31', door = 'last' }} }}
        endings = [{{ outcome = 'win', when = {{ at = 'a', holding = 'spam' }} }}, {endings}]
        objects.spam.location = 'r9'\n{}",
        (1..=30).map(part).collect::<String>(),
    ));
    world.check_with(&Budget::default().with_work_limit(3_000_000))
}

#[test]
fn a_far_chute_is_judged_without_trying_every_order_of_unlocking() {
    assert!(corridor("r3", "").dead_end().is_impossible());
    for key in ["k30", "spam"] {
        // The key is on the way to the pit, which is 34 steps off.
        let line = corridor_with_key(key, "pit", "").dead_end().clone().found().unwrap();
        assert_eq!(line.moves().len(), 36, "{:?}", line.commands());
    }
}

#[test]
fn losing_endings_are_judged_without_trying_every_order_of_unlocking() {
    let lose = |when| format!("{{ outcome = 'lose', when = {{ {when} }} }}");
    corridor("pit", &lose("at = 'pit'")).assert_fair();
    corridor("r31", &lose("at = 'r20', holding = 'spam'")).assert_fair();
    corridor("r25", &lose("at = 's27', holding = 'k3'")).assert_fair();

    let report = corridor("r31", &lose("at = 'r4', holding = 'spam'"));
    assert!(report.walkthrough().is_impossible());
    assert!(report.to_string().ends_with("unreachable: room `pit`, ending `ending 1`"), "{report}");
}

#[test]
fn a_chute_that_lands_before_a_trap_is_a_dead_end() {
    // The spam can be carried on from c, but not round again through b.
    let world = world(
        "rooms.a.exits.east = 'b'\nrooms.b.exits = { west = 'a', east = 'c' }\nrooms.d.exits.west = 'c'
        rooms.c.exits = { west = 'b', down = 'a', east = 'd' }\nobjects.spam.location = 'c'
        endings = [{ outcome = 'lose', when = { at = 'b', holding = 'spam' } },
            { outcome = 'win', when = { at = 'd', holding = 'spam' } }]",
    );
    let line = world.check().dead_end().clone().found().unwrap();
    assert_eq!(line.commands(), ["go east", "go east", "take spam", "go down"]);
}

#[test]
fn doors_on_a_loop_count_towards_the_length() {
    let part = |n: usize| {
        let (on, back) = (n + 1, n.saturating_sub(1));
        format!(
            "rooms.r{n}.exits = {{ on = {{ to = 'r{on}', door = 'd{n}' }}, back = 'r{back}' }}
            doors.d{n}.key = 'k{n}'\nobjects.k{n}.location = 'r{n}'\n"
        )
    };
    let world = world(&format!(
        "rooms.a.exits.on = 'r0'\nrooms.r40.exits.down = 'a'\nobjects.spam.location = 'r40'
        endings = [{{ outcome = 'win', when = {{ at = 'a', holding = 'spam' }} }}]\n{}",
        (0..40).map(part).collect::<String>(),
    ));
    let line = world.start().walkthrough_with(&Budget::default().with_work_limit(100_000)).found().unwrap();
    assert_eq!((line.moves().len(), line.is_shortest()), (3 * 40 + 3, true));
}

#[test]
fn a_creature_that_is_only_for_show_costs_nothing() {
    let geese: String = [5, 7, 9, 11]
        .map(|n| format!("creatures.goose{n}.route = {:?}\n", [vec!["a"], vec!["b"; n - 1]].concat()))
        .concat();
    let report = world(&format!(
        "rooms.a.exits.east = 'b'\nrooms.b.exits.west = 'a'\nflags = ['sung']\n{geese}
        rules = [{{ command = 'sing', when = {{ at = 'b' }}, then = {{ set = 'sung' }} }}, {{ command = 'pat [goose5]' }}]
        endings = [{{ outcome = 'win', when = {{ at = 'a', flags = 'sung' }} }}]",
    ))
    .check_with(&Budget::default().with_work_limit(1000));
    report.assert_fair();
    assert!(report.to_string().ends_with("unreachable: none"), "{report}");
}

#[test]
fn a_hard_question_of_reach_leaves_the_walkthrough_its_turn() {
    // Only a search of every order of unlocking shows that this ending never comes.
    let report = corridor("r3", "{ outcome = 'win', when = { at = 'a', holding = ['k1', 'k2', 'k3'] } }");
    assert_eq!(report.unreachable().stop_reason(), Some(StopReason::WorkLimit));
    let line = report.walkthrough().clone().found().unwrap();
    assert_eq!((line.moves().len(), line.is_shortest()), (21, true));
}

#[test]
fn the_contents_of_a_removed_container_stay() {
    let world = world(
        "rooms.a = {}\nobjects.tin = { location = 'a', container = true, open = false }\nobjects.spam.location = 'tin'
        endings = [{ outcome = 'win', when = { holding = 'spam' } }]",
    );
    assert_eq!(world.check().unneeded(), [world.find_object("tin").unwrap()]);
}

#[test]
fn a_start_that_is_an_ending_is_no_dead_end() {
    for (outcome, winnable) in [("win", true), ("lose", false)] {
        let report = world(&format!("rooms.a = {{}}\nendings = [{{ outcome = '{outcome}', when = {{}} }}]")).check();
        assert_eq!((report.walkthrough().is_found(), report.dead_end().is_impossible()), (winnable, true));
    }
}

#[test]
#[should_panic(expected = "dead end: yes")]
fn an_authors_test_fails_with_the_report() {
    sample().check().assert_fair();
}

#[test]
fn every_limit_stops_the_checker_without_a_verdict() {
    let cancel = CancelToken::new();
    cancel.cancel();
    let limits = [
        (Budget::default().with_work_limit(10), StopReason::WorkLimit),
        (Budget::default().with_time_limit(Duration::ZERO), StopReason::TimeLimit),
        (Budget::default().with_memory_limit(1000), StopReason::MemoryLimit),
        (Budget::default().with_cancel(cancel), StopReason::Cancelled),
    ];
    for (budget, reason) in limits {
        let report = sample().check_with(&budget);
        assert_eq!((report.walkthrough().stop_reason(), report.dead_end().stop_reason()), (Some(reason), Some(reason)));
    }
}

#[test]
fn a_small_budget_gives_a_walkthrough_that_is_not_called_shortest() {
    let world = sample();
    let within = |steps| world.start().walkthrough_with(&Budget::default().with_work_limit(steps)).found();
    let line = (0..60).find_map(|n| within(1.3f64.powi(n) as u64)).unwrap();
    assert!(!line.is_shortest() && line.lower_bound() <= 12 && after(&world, line.commands()).state().is_won());
}
