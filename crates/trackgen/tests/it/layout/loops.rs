//! Counts of loops.

use super::{inventory, plain};
use itertools::Itertools;
use proptest::prelude::*;
use std::collections::BTreeSet;
use trackgen::layout::{Catalogue, Inventory, Layout, Loops, LoopsError};
use trackgen::{Budget, Count, StopReason};

fn count(pieces: Inventory) -> u64 {
    Loops::new(pieces).unwrap().with_overlap(true).count_with(&Budget::default()).exact().unwrap()
}

#[test]
fn curves_alone_give_the_published_counts() {
    let duplo = (12..=30).step_by(2).map(|curves| count(inventory("duplo", &format!("curve={curves}"))));
    assert_eq!(duplo.collect_vec(), [1, 0, 1, 1, 6, 4, 27, 35, 174, 357]);
    let brio = (8..=26).step_by(2).map(|curves| count(inventory("brio", &format!("E={curves}"))));
    assert_eq!(brio.collect_vec(), [1, 0, 1, 0, 7, 0, 20, 0, 169, 0]);
}

#[test]
fn duplo_set_10508_has_1025_loops() {
    assert_eq!(count(inventory("duplo", "curve=20,straight=5,bridge=1")), 1025);
}

#[test]
fn a_catalogue_of_ones_own_is_counted() {
    let piece =
        |name, path| format!("{{ name = '{name}', routes = [{{ from = 'a', to = 'b', path = [{{ {path} }}] }}] }}");
    let pieces =
        [piece("curve", "left = 45, radius = 200"), piece("straight", "line = 200"), piece("bridge", "line = 400")];
    let thirds = [piece("near", "line = 66.66665"), piece("far", "line = 66.666")];
    let text = format!("name = 'Lillabo'\nwidth = 40\npiece = [{},{}]", pieces.join(","), thirds.join(","));
    let lillabo: Catalogue = text.parse().unwrap();
    // Counting and checking agree on what is exact.
    for (third, loops) in [("near", 1), ("far", 0)] {
        assert_eq!(count(Inventory::parse(&lillabo, &format!("curve=8,straight=1,{third}=3")).unwrap()), loops);
        let oval = Layout::from_steps(&lillabo, &format!("4 x curve left, straight, 4 x curve left, 3 x {third}"));
        assert_eq!(u64::from(oval.unwrap().is_closed()), loops);
    }
    assert_eq!(count(Inventory::parse(&lillabo, "curve=12,straight=2,bridge=1").unwrap()), 10);
}

#[test]
fn genders_and_heights_must_match() {
    assert_eq!(
        ["B=2", "B=1,C=1", "N=2", "N=1,D=1"].map(|more| count(inventory("brio", &format!("E=8,{more}")))),
        [0, 1, 1, 0]
    );
}

#[test]
fn listed_loops_are_sound_and_as_many_as_counted() {
    let pieces = inventory("brio", "E=16,A=2");
    let loops = Loops::new(pieces.clone()).unwrap();
    let layouts: Vec<_> = loops.layouts_with(&Budget::default()).try_collect().unwrap();
    layouts.iter().for_each(|layout| plain::assert_sound(layout, &pieces));
    assert_eq!(loops.count_with(&Budget::default()), Count::Exact(layouts.len() as u64));
    assert!((1..count(pieces)).contains(&(layouts.len() as u64)));
}

#[test]
fn limits_are_kept() {
    let loops = Loops::new(inventory("duplo", "curve=20")).unwrap().with_overlap(true);
    assert_eq!(loops.count_with(&Budget::default().with_memory_limit(0)), Count::Exact(6));
    let budget = Budget::default().with_work_limit(50);
    assert_eq!(loops.layouts_with(&budget).map(Result::unwrap_err).collect_vec(), [StopReason::WorkLimit]);
    assert_eq!(Loops::new(inventory("duplo", "switch=2")).unwrap_err(), LoopsError::Junction("switch".into()));
}

/// Words over L, R and S, tried one by one.
fn brute_force(curves: u32, straights: u32, word: &mut Vec<i32>, found: &mut BTreeSet<Vec<i32>>) {
    for (turn, left) in [(1, curves), (-1, curves), (0, straights)] {
        if left > 0 {
            word.push(turn);
            brute_force(curves - turn.unsigned_abs(), straights - u32::from(turn == 0), word, found);
            word.pop();
        }
    }
    if curves + straights > 0 || word.iter().sum::<i32>() % 8 != 0 {
        return;
    }
    let (mut x, mut y, mut heading) = (0.0, 0.0, 0);
    for &turn in word.iter() {
        let angle = (22.5 * f64::from(2 * heading + turn)).to_radians();
        let chord = if turn == 0 { 108.0 } else { 216.0 * 22.5f64.to_radians().sin() };
        (x, y, heading) = (x + chord * angle.cos(), y + chord * angle.sin(), heading + turn);
    }
    if x.hypot(y) < 1e-6 {
        let image = |((start, way), sign): ((usize, usize), i32)| {
            (0..word.len()).map(|at| sign * word[(start + way * at) % word.len()]).collect()
        };
        found
            .extend((0..word.len()).cartesian_product([1, word.len() - 1]).cartesian_product([1, -1]).map(image).min());
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(10))]

    #[test]
    fn counts_equal_brute_force(curves in 4..7u32, straights in 0..5u32, memory in prop_oneof![0..100_000usize, Just(1 << 30)]) {
        let mut found = BTreeSet::new();
        brute_force(2 * curves, straights, &mut Vec::new(), &mut found);
        let loops = Loops::new(inventory("brio", &format!("E1={},A1={straights}", 2 * curves))).unwrap().with_overlap(true);
        prop_assert_eq!(loops.count_with(&Budget::default().with_memory_limit(memory)), Count::Exact(found.len() as u64));
    }
}
