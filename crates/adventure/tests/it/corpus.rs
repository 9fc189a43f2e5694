//! The public worlds.

use crate::after;
use adventure::{Budget, World};
use itertools::Itertools;
use search_support::test_data;

#[test]
#[ignore = "needs TEST_DATA"]
fn every_public_world_gets_its_expected_verdicts() {
    let table = test_data::read("corpus/worlds/expected.tsv");
    for row in table.lines().skip(1) {
        let (name, winnable, shortest, dead_end, unneeded) = row.split('\t').collect_tuple().unwrap();
        let world: World = test_data::read(&format!("corpus/worlds/{name}.toml")).parse().unwrap();
        let report = world.check();
        assert_eq!(report.stop_reason(), None, "{name}");
        assert_eq!(report.walkthrough().is_found(), winnable == "yes", "{name}");
        assert_eq!(report.dead_end().is_found(), dead_end == "yes", "{name}");
        let ids = report.unneeded().iter().map(|&id| world.object(id).unwrap().id()).join(",");
        assert_eq!(ids, unneeded.trim_matches('-'), "{name}");
        if let Some(line) = report.walkthrough().clone().found() {
            assert!(after(&world, line.commands()).state().is_won(), "{name}");
            if let Ok(shortest) = shortest.parse() {
                assert_eq!((line.moves().len(), line.is_shortest()), (shortest, true), "{name}");
            }
        }
        if let Some(line) = report.dead_end().clone().found() {
            let game = after(&world, line.commands());
            assert!(game.state().walkthrough_with(&Budget::default()).is_impossible(), "{name}");
        }
    }
    assert_eq!(table.lines().count(), 12);
}

#[test]
#[ignore = "needs TEST_DATA"]
fn every_ordinary_game_gets_both_verdicts() {
    for feature in ["plain", "trader", "boat", "dark", "carry", "fuel", "bell", "full"] {
        let world: World = test_data::read(&format!("corpus/worlds/island-{feature}.toml")).parse().unwrap();
        let report = world.check();
        assert_eq!(report.stop_reason(), None, "{feature}");
        assert!(after(&world, report.walkthrough().as_ref().found().unwrap().commands()).state().is_won(), "{feature}");
        // All have dark rooms, so all have a dead end.
        assert!(!report.dead_ends().is_empty(), "{feature}");
        for dead_end in report.dead_ends() {
            let game = after(&world, dead_end.line().commands());
            assert!(game.state().ending().is_none() && game.state().walkthrough().is_impossible(), "{feature}");
        }
    }
    test_data::read("corpus/worlds/corridor-timer.toml").parse::<World>().unwrap().check().assert_fair();
}

#[test]
#[ignore = "needs TEST_DATA"]
fn slow_the_ordinary_games_are_fair_once_their_rooms_are_lit() {
    for feature in ["plain", "trader", "boat", "carry", "bell"] {
        let source = test_data::read(&format!("corpus/worlds/island-{feature}.toml")).replace("dark = true, ", "");
        source.parse::<World>().unwrap().check().assert_fair();
    }
}
