use itertools::Itertools;
use std::collections::BTreeSet;
use trackgen::Budget;
use trackgen::tiles::{Design, Goal, Size};

#[test]
fn a_route_is_a_round_trip_over_every_move() {
    for seed in 0..20 {
        let design = Design::new(Size::new(9, 7).unwrap()).with_goal(Goal::StronglyConnected).with_seed(seed);
        let track = design.generate_with(&Budget::default()).found().unwrap();
        let route: Vec<_> = track.route().unwrap().collect();
        for (&last, &next) in route.iter().circular_tuple_windows() {
            assert!(track.next_moves(last).contains(&next));
            assert_eq!(last.points(4).last(), next.points(4).next());
        }
        assert_eq!(BTreeSet::from_iter(route), track.size().cells().flat_map(|cell| track.moves(cell)).collect());
    }
}

#[test]
fn a_track_has_a_route_or_else_traps_that_no_move_leaves() {
    for track in Design::new(Size::new(3, 3).unwrap()).tracks_with(&Budget::default()).map(Result::unwrap) {
        let traps = track.traps();
        assert_eq!(traps.is_empty(), crate::tiles::plain::is_strongly_connected(&track));
        assert_eq!(traps.is_empty(), track.route().is_some());
        for trap in traps {
            assert!(trap.iter().flat_map(|&step| track.next_moves(step)).all(|next| trap.contains(&next)));
        }
    }
}
