//! Published values for four in a row: Pascal Pons's test sets, John Tromp's and Christophe Steininger's tables, and
//! OEIS A212693.

use connect3::{Budget, Colour, Game, Rules, Solver, census_with, count_positions_with};
use itertools::Itertools;
use search_support::test_data;
use std::ops::RangeInclusive;

fn assert_scores(set: &str, step: usize) {
    let (text, mut solver) =
        (test_data::read(&format!("corpus/connect/Test_{set}")), Solver::new().with_table_size(1 << 28));
    assert_eq!(text.lines().count(), 1000);
    for (moves, score) in text.lines().step_by(step).map(|line| line.split_once(' ').unwrap()) {
        let game = Game::from_moves(Rules::CONNECT_FOUR, moves).unwrap();
        let value = solver.solve_with(&game, &Budget::default()).unwrap().found().unwrap();
        assert_eq!(value.score().to_string(), score, "{set}: {moves}");
    }
}

/// Each row's rules, and its other fields.
fn table(name: &str) -> Vec<(Rules, Vec<String>)> {
    let row = |line: &str| {
        let mut fields = line.split(',').map(String::from);
        let [width, height] = [(); 2].map(|()| fields.next().unwrap().parse().unwrap());
        (Rules::new(width, height, 4).unwrap(), fields.collect())
    };
    test_data::read(&format!("corpus/connect/{name}.csv")).lines().skip(1).map(row).collect()
}

fn assert_counts(range: RangeInclusive<u64>) {
    let rows = table("tromp-position-counts").into_iter().map(|(rules, fields)| (rules, fields[0].parse().unwrap()));
    let rows = rows.filter(|(_, count)| range.contains(count)).collect_vec();
    assert!(!rows.is_empty());
    for (rules, count) in rows {
        assert_eq!(count_positions_with(rules, &Budget::default()).unwrap().exact(), Some(count), "{rules}");
    }
}

#[test]
#[ignore = "reads TEST_DATA"]
fn every_score_of_four_sets_and_a_sample_of_the_slow_two() {
    for (set, step) in [("L3_R1", 1), ("L2_R1", 1), ("L1_R1", 1), ("L2_R2", 1), ("L1_R2", 20), ("L1_R3", 200)] {
        assert_scores(set, step);
    }
}

#[test]
#[ignore = "reads TEST_DATA"]
fn slow_every_score_of_the_slow_sets() {
    assert_scores("L1_R2", 1);
    assert_scores("L1_R3", 1);
}

#[test]
#[ignore = "reads TEST_DATA"]
fn values_of_boards_of_up_to_36_cells() {
    let (tromp, mut solver, mut checked) = (table("tromp-values"), Solver::new(), 0);
    for (rules, fields) in table("steininger-values").into_iter().filter(|(rules, _)| rules.area() <= 36) {
        let value = solver.solve_with(&Game::new(rules), &Budget::default()).unwrap().found().unwrap();
        let winner = value.winner().map_or("draw", |winner| if winner == Colour::White { "first" } else { "second" });
        assert_eq!(fields, [winner, &value.last_ply().to_string()], "{rules}");
        assert!(tromp.contains(&(rules, vec![winner.into()])), "{rules}");
        checked += 1;
    }
    assert_eq!(checked, tromp.iter().filter(|(rules, _)| rules.area() <= 36).count());
}

#[test]
#[ignore = "reads TEST_DATA"]
fn counts_of_up_to_ten_million_positions() {
    assert_counts(0..=10_000_000);
}

#[test]
#[ignore = "reads TEST_DATA"]
fn slow_counts_of_up_to_a_hundred_million_positions() {
    assert_counts(10_000_001..=100_000_000);
}

#[test]
#[ignore = "reads TEST_DATA"]
fn positions_by_ply_of_connect_four() {
    let plies =
        census_with(Rules::CONNECT_FOUR, 12, &Budget::default().with_memory_limit(2 << 30)).unwrap().found().unwrap();
    let lines = plies.iter().enumerate().map(|(ply, counts)| format!("{ply} {}", counts.positions)).collect_vec();
    assert_eq!(lines, test_data::read("corpus/connect/A212693.txt").lines().take(13).collect_vec());
}

#[test]
#[ignore = "reads TEST_DATA"]
fn the_default_game_ply_by_ply() {
    let plies = census_with(Rules::default(), 20, &Budget::default()).unwrap().found().unwrap();
    let (reference, boards) = (test_data::read("reference/connect3.md"), crate::known::boards_of_either_start());
    for (ply, counts) in plies.iter().enumerate() {
        let (white, black) = if ply % 2 == 1 { (counts.won_positions, 0) } else { (0, counts.won_positions) };
        let (draws, complete) =
            if ply == 20 { (counts.positions - black, counts.games) } else { (0, counts.won_games) };
        let either =
            boards.iter().filter(|board| board.count(Colour::White) + board.count(Colour::Black) == ply as u32).count();
        let row = format!(
            "| {ply} | {} | {white} | {black} | {draws} | {} | {complete} | {either} |",
            counts.positions, counts.games
        );
        assert!(reference.contains(&row), "{row}");
    }
}
