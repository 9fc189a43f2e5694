//! What the checker tells an author beyond yes and no, and its proofs for worlds with everyday features.

use crate::after;
use adventure::{Budget, DeadEnd, Game, Hint, StopReason, World};
use itertools::Itertools;

fn world(body: &str) -> World {
    format!("format = 2\ntitle = 'T'\nstart = 'hall'\n{body}").parse().unwrap()
}

fn reasons(world: &World) -> Vec<String> {
    world.check().dead_ends().iter().map(DeadEnd::reason).map(String::from).collect()
}

const ATTIC: &str = "rooms.hall.exits = { up = 'attic', down = 'cellar' }
    rooms.attic = { dark = true, exits.down = 'hall' }
    rooms.cellar = { dark = true, exits.up = 'hall' }
    objects.lamp = { location = 'hall', light = true }
    objects.trunk = { location = 'attic', portable = false, container = true, open = false }
    objects.spam.location = 'cellar'
    rules = [{ command = 'eat [spam]', then.remove = 'spam' }]
    endings = [{ outcome = 'win', when = { at = 'hall', holding = 'spam' } }]\n";

#[test]
fn each_dead_end_has_its_reason() {
    let reasons = reasons(&world(ATTIC));
    assert!(reasons.contains(&"the lamp is shut in the trunk, and the attic is dark".into()), "{reasons:?}");
    assert!(reasons.contains(&"the spam is gone".into()), "{reasons:?}");
    assert!(reasons.iter().all_unique(), "{reasons:?}");
}

#[test]
fn an_intended_dead_end_is_listed_and_does_not_count() {
    let eaten = "{ in.spam = 'nowhere' }";
    let report = world(&format!("{ATTIC}intended_dead_ends = [{eaten}]")).check();
    assert!(report.dead_end().is_found());
    let intended = report.dead_ends().iter().filter(|dead_end| dead_end.is_intended()).exactly_one().ok().unwrap();
    assert_eq!(intended.line().commands().last().unwrap(), "eat spam");

    let lit = ATTIC.replace("dark = true,", "");
    let report = world(&format!("{lit}intended_dead_ends = [{eaten}]")).check();
    report.assert_fair();
    assert!(format!("{report:#}").contains("dead end: no\nintended dead end: after 2 moves"), "{report:#}");
}

#[test]
fn a_deadline_is_a_dead_end_before_it_is_a_defeat() {
    let world = world(
        "rooms.hall.exits.up = 'stairs'\nrooms.stairs.exits = { up = 'roof', down = 'hall' }\nrooms.roof = {}
        counters.clock.max = 9\neach_turn = [{ then.add.clock = 1 }]
        endings = [{ outcome = 'win', when.at = 'roof' }, { outcome = 'lose', when.equals.clock = 9 }]",
    );
    assert!(reasons(&world)[0].contains("counter `clock` is 8"), "{:?}", reasons(&world));
}

#[test]
fn scores_that_cannot_be_earned_are_reported() {
    let scores = "scores.climb.when.at = 'attic'\nscores.juggle.when.holding = ['lamp', 'spam']";
    let report = world(&format!("carry_limit = 1\n{ATTIC}{scores}")).check();
    assert_eq!(report.unreachable().scores(), ["juggle"]);
}

#[test]
fn a_penalty_that_puts_the_winning_score_out_of_reach_is_a_dead_end() {
    let world = world(
        "rooms.hall.exits.up = 'roof'\nrooms.roof = {}\nflags = ['rang']\nrules = [{ command = 'ring', then.set = 'rang' }]
        scores = { climb = { when.at = 'roof', points = 5 }, noise = { when.flags = 'rang', points = -2 } }
        endings = [{ outcome = 'win', when.score_at_least = 5 }]",
    );
    let mut game = Game::new(&world);
    game.command("ring");
    assert_eq!(game.hint_with(&Budget::default().with_work_limit(50)), Hint::Unwinnable);
    assert!(reasons(&world)[0].contains("score `noise` has been given"), "{:?}", reasons(&world));
}

#[test]
fn luck_can_win_and_only_a_loss_whatever_the_luck_is_a_dead_end() {
    let pond = |on_a_miss: &str| {
        world(&format!(
            "rooms.hall = {{}}\nobjects = {{ bait.location = 'player', fish = {{}} }}
            rules = [{{ id = 'bite', command = 'cast', chance = 5, when.holding = 'bait', then.move.fish = 'player' }},
                {{ command = 'cast', when.holding = 'bait', {on_a_miss} }}]
            endings = [{{ outcome = 'win', when.holding = 'fish' }}]"
        ))
    };
    let patient = pond("text = 'Nothing.'");
    let report = patient.check();
    report.assert_fair();
    assert!(report.to_string().contains("cast (luck: bite)."), "{report}");
    assert_eq!(reasons(&pond("then.remove = 'bait'")), ["the bait is gone"]);
}

/// A ring of rooms with an object in each, which must all be brought to the shrine. `feature` goes at the top level.
fn ring(feature: &str) -> World {
    const ROOMS: usize = 7;
    let name = |n: usize| if n.is_multiple_of(ROOMS) { "hall".into() } else { format!("r{}", n % ROOMS) };
    let part = |n: usize| {
        format!(
            "rooms.{0}.exits = {{ on = '{1}', back = '{2}' }}\nobjects.o{n}.location = '{0}'\n",
            name(n),
            name(n + 1),
            name(n + ROOMS - 1)
        )
    };
    let goal = (0..ROOMS).map(|n| format!("o{n} = 'r4'")).join(", ");
    world(&format!(
        "{feature}\n{}endings = [{{ outcome = 'win', when.in = {{ {goal} }} }}]",
        (0..ROOMS).map(part).join("")
    ))
}

#[test]
fn fairness_is_proved_whatever_the_everyday_feature() {
    // Each of these has millions of states, which is more than the steps allowed.
    for feature in [
        "",
        "carry_limit = 2",
        "counters.bell.max = 50\neach_turn = [{ then.add.bell = 1 }, { when.equals.bell = 50, text = 'Dong.' }]",
        "creatures.dog = { location = 'hall', follows = true, blocks = { direction = 'on', when.holding = 'o3' } }",
        "each_turn = [{ chance = 10, when.holding = 'o1', then.move.o1 = 'hall' }]",
    ] {
        let report = ring(feature).check_with(&Budget::default().with_work_limit(1_200_000));
        assert!(report.is_fair(), "{feature}\n{report:#}");
    }
}

#[test]
fn hints_win_a_world_with_a_timer_and_two_hands() {
    let world = ring("carry_limit = 2\ncounters.clock.max = 150\neach_turn = [{ then.add.clock = 1 }]");
    let mut game = Game::new(&world);
    while let Hint::Try(action) = game.hint() {
        game.play(action).unwrap();
    }
    assert!(game.state().is_won());
}

#[test]
fn a_stopped_check_says_how_far_it_got_and_an_authors_line_gets_further() {
    // Only one setting of the three counters opens the safe, and the relaxation cannot see which.
    let world = world(
        "rooms.hall = {}\ncounters = { a.max = 63, b.max = 63, c.max = 63 }\nflags = ['open']
        rules = [{ command = 'tap', then.add = { a = 1, c = 1 } }, { command = 'rap', then.add = { b = 1, c = -1 } },
            { command = 'pull', when.equals = { a = 40, b = 30, c = 10 }, then.set = 'open' }, { command = 'hum', takes_turn = true }]
        endings = [{ outcome = 'win', when.flags = 'open' }]",
    );
    let budget = Budget::default().with_work_limit(400);
    let report = world.check_with(&budget);
    assert_eq!(report.walkthrough().stop_reason(), Some(StopReason::WorkLimit));
    let standstill = report.standstill().unwrap();
    let busiest = standstill.busiest_rules().iter().map(|&rule| world.rule(rule).unwrap().id()).sorted().collect_vec();
    assert_eq!(busiest, ["rap", "tap"]);
    assert!(standstill.states() > 0 && format!("{report:#}").contains("most came from the rules"), "{report:#}");

    let known = world.follow(&format!("{}hum\n{}pull", "tap\n".repeat(40), "rap\n".repeat(30))).unwrap();
    for budget in [budget, Budget::default()] {
        let line = world.check_along_with(&known, &budget).walkthrough().clone().found().unwrap();
        assert!(after(&world, line.commands()).state().is_won());
    }
}
