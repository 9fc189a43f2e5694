use crate::tiles::plain;
use std::collections::HashSet;
use trackgen::Budget;
use trackgen::tiles::{Design, Goal, Method, Supply, Track};

/// Those with no loose end, those that are also connected, and those that are strongly connected.
fn counts(design: Design) -> [u64; 3] {
    let budget = Budget::default();
    let strong = design.clone().with_goal(Goal::StronglyConnected);
    [design.count_without_loose_ends_with(&budget), design.count_with(&budget), strong.count_with(&budget)]
        .map(|n| n.exact().unwrap())
}

fn design(size: &str) -> Design {
    Design::new(size.parse().unwrap())
}

#[test]
fn the_model_gives_the_known_counts() {
    for (size, known, without_blanks) in [
        ("2x2", [2, 1, 0], 1),
        ("3x2", [8, 7, 0], 5),
        ("4x2", [48, 46, 4], 33),
        ("3x3", [252, 249, 10], 136),
        ("4x3", [9304, 9128, 1360], 4934),
    ] {
        assert_eq!(counts(design(size)), known, "{size}");
        let tracks = design(size).tracks_with(&Budget::default()).map(Result::unwrap);
        assert_eq!(tracks.filter(|track| !track.to_string().contains("blank")).count(), without_blanks, "{size}");
    }
}

#[test]
#[ignore = "takes half a minute"]
fn slow_the_model_counts_4x4() {
    assert_eq!(counts(design("4x4")), [1_897_632, 1_846_249, 460_894]);
}

#[test]
fn the_fixed_set_has_its_known_tracks() {
    let pieces = "blank=1,cross=1,straight=3,curve=6,twocurve=1,lsplit=2,rsplit=2".parse().unwrap();
    let design = design("4x4").with_supply(Supply::Fixed(pieces));
    let tracks: HashSet<Track> = design.tracks_with(&Budget::default()).map(Result::unwrap).collect();
    assert_eq!((tracks.len(), tracks.iter().filter(|track| plain::is_strongly_connected(track)).count()), (1536, 296));
    assert!(tracks.iter().all(|track| track.pieces() == pieces));
    assert_eq!(counts(design), [1536, 1536, 296]);
}

#[test]
fn a_set_with_no_simple_obstacle_is_proved_impossible() {
    let design = design("3x3").with_supply(Supply::Fixed("curve=8,blank=1".parse().unwrap()));
    assert_eq!(design.obstacle(), None);
    for method in [Method::Auto, Method::Csp] {
        assert!(design.clone().with_method(method).generate_with(&Budget::default()).is_impossible());
    }
}
