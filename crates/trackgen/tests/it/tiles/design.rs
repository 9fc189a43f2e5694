use crate::tiles::plain;
use proptest::prelude::*;
use trackgen::tiles::{Design, Goal, Method, Mix, Obstacle, Piece, PieceSet, Size, Snapshot, Supply, Track, generate};
use trackgen::{Budget, Outcome, StopReason};

fn design(size: &str) -> Design {
    Design::new(size.parse().unwrap())
}

fn found(design: Design) -> Track {
    design.generate_with(&Budget::default()).found().unwrap_or_else(|| panic!("no track for {design:?}"))
}

const METHODS: [Method; 4] = [Method::Auto, Method::Climb, Method::Anneal, Method::Csp];

proptest! { #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn results_meet_the_definitions(width in 2..9u32, height in 4..9u32, strong: bool, method in 0..4usize, seed: u64) {
        let goal = if strong { Goal::StronglyConnected } else { Goal::Connected };
        let track = found(Design::new(Size::new(width, height).unwrap()).with_goal(goal).with_method(METHODS[method]).with_seed(seed));
        prop_assert_eq!((plain::loose_ends(&track).len(), plain::components(&track).len()), (0, 1));
        let pieces = track.pieces();
        prop_assert_eq!((pieces.count(Piece::LeftSplit) + pieces.count(Piece::RightSplit)) % 2, 0);
        prop_assert!(!strong || plain::is_strongly_connected(&track));
    }

    #[test]
    fn a_fixed_set_is_used_exactly(width in 4..6u32, height in 4..6u32, method in 0..4usize, seed: u64) {
        let size = Size::new(width, height).unwrap();
        let pieces = generate(size, seed).found().unwrap().pieces();
        let track = found(Design::new(size).with_supply(Supply::Fixed(pieces)).with_method(METHODS[method]).with_seed(!seed));
        prop_assert_eq!(track.pieces(), pieces);
        prop_assert_eq!((plain::loose_ends(&track).len(), plain::components(&track).len()), (0, 1));
    }
}

fn assert_follows(mix: Mix, design: Design) {
    let track = found(design.with_supply(Supply::Unlimited(mix)));
    assert_eq!((track.loose_ends().count(), track.component_count()), (0, 1));
    for piece in Piece::ALL {
        let (share, wanted) = (Mix::new(track.pieces()).share(piece), mix.share(piece));
        assert!((share - wanted).abs() <= 0.02, "{piece} is {share} in {mix}");
        assert!(share == 0.0 || wanted > 0.0 || piece == Piece::Blank, "{piece} is not in {mix}");
    }
}

#[test]
fn large_tracks_follow_the_mix() {
    let strong = |method| design("50x50").with_goal(Goal::StronglyConnected).with_method(method);
    for method in [Method::Auto, Method::Climb, Method::Anneal] {
        assert_follows(Mix::default(), strong(method));
        assert_follows(
            "blank=7,cross=7,straight=25,curve=49,twocurve=7,lsplit=3,rsplit=2".parse().unwrap(),
            strong(method),
        );
    }
    assert_follows("straight=5,curve=4,lsplit=2".parse().unwrap(), strong(Method::Auto));
    assert_follows(Mix::default(), design("50x50").with_method(Method::Csp));
}

#[test]
fn sparse_mixes_and_curves_alone_are_followed() {
    for mix in ["blank=1,curve=1", "blank=1000,curve=1,straight=1"] {
        assert_follows(mix.parse().unwrap(), design("50x50"));
    }
}

#[test]
fn a_blank_stands_in_where_parity_demands_one() {
    // A line through all 2,500 cells would end on the other colour of a chessboard.
    let mut template = Track::empty("50x50".parse().unwrap());
    ["1,5,left", "50,8,right"].iter().for_each(|exit| template.add_exit(exit.parse().unwrap()).unwrap());
    assert_follows("curve=1,straight=1".parse().unwrap(), Design::completing(template));
}

#[test]
fn curves_and_straights_alone_make_one_loop() {
    let track = found(design("16x16").with_supply(Supply::Unlimited("curve=1,straight=1".parse().unwrap())));
    assert_eq!((track.loose_ends().count(), track.component_count()), (0, 1));
    assert_eq!(track.pieces().count(Piece::Curve) + track.pieces().count(Piece::Straight), 256);
}

#[test]
fn the_seed_decides_the_track() {
    let track = |seed| generate(Size::new(20, 20).unwrap(), seed).found().unwrap();
    assert_eq!((track(1).loose_ends().count(), track(1).component_count()), (0, 1));
    assert_eq!(track(1), track(1));
    assert_ne!(track(1), track(2));
}

#[test]
fn impossible_requests_are_refused_with_the_reason() {
    let fixed = |size, pieces: &str| design(size).with_supply(Supply::Fixed(pieces.parse().unwrap()));
    for (design, obstacle) in [
        (design("1x9"), Obstacle::TooNarrow),
        (fixed("2x2", "curve=5"), Obstacle::WrongTotal { needed: 4, pieces: 5 }),
        (fixed("3x2", "curve=5,lsplit=1"), Obstacle::OddSplits),
        (fixed("3x2", "curve=3,straight=3"), Obstacle::TooFewCurves),
        (design("9x9").with_supply(Supply::Unlimited("blank=1".parse().unwrap())), Obstacle::TooFewCurves),
        (fixed("4x2", "curve=4,straight=4").with_goal(Goal::StronglyConnected), Obstacle::NoSplits),
        (fixed("3x3", "curve=4,straight=3,blank=2"), Obstacle::OddLoop),
        (fixed("3x3", "curve=4,cross=2,blank=3"), Obstacle::TooManyFourWays),
        (design("2x3").with_goal(Goal::StronglyConnected), Obstacle::TooSmallToTurn),
    ] {
        assert_eq!(design.obstacle(), Some(obstacle));
        assert_eq!(design.generate_with(&Budget::default()), Outcome::Impossible);
    }
}

#[test]
fn absurd_supplies_get_an_answer() {
    let most = Piece::ALL.into_iter().fold(PieceSet::default(), |set, piece| set.with_count(piece, u32::MAX));
    let too_many = design("4x4").with_supply(Supply::Fixed(most));
    assert_eq!(too_many.obstacle(), Some(Obstacle::WrongTotal { needed: 16, pieces: 7 * u64::from(u32::MAX) }));
    assert_eq!(found(design("8x8").with_supply(Supply::Unlimited(Mix::new(most)))).component_count(), 1);

    let nothing = Supply::Unlimited(Mix::new(PieceSet::default()));
    for method in METHODS {
        assert!(
            design("8x8").with_supply(nothing).with_method(method).generate_with(&Budget::default()).is_impossible()
        );
    }
}

#[test]
fn limits_stop_a_large_search() {
    let early = design("1000x1000").generate_with(&Budget::default().with_work_limit(10_000));
    assert_eq!(early, Outcome::Stopped { reason: StopReason::WorkLimit, partial: None });
    let stopped = design("300x300").generate_with(&Budget::default().with_work_limit(1_000_000));
    assert!(matches!(stopped, Outcome::Stopped { reason: StopReason::WorkLimit, partial: Some(_) }));
    assert_eq!(design("8192x8192").generate_with(&Budget::default()).stop_reason(), Some(StopReason::MemoryLimit));
}

#[test]
fn a_large_fixed_set_is_used_exactly() {
    let strong = design("100x100").with_goal(Goal::StronglyConnected);
    let few_splits = "blank=7,cross=7,straight=25,curve=49,twocurve=7,lsplit=3,rsplit=2".parse().unwrap();
    let pieces = found(strong.clone().with_supply(Supply::Unlimited(few_splits))).pieces();
    let track = found(strong.with_supply(Supply::Fixed(pieces)).with_seed(1));
    assert!(track.is_strongly_connected() && track.pieces() == pieces);
}

#[test]
fn the_hook_sees_loose_ends_fall_to_none() {
    let mut seen = Vec::new();
    let watch = |now: Snapshot<'_>| {
        assert_eq!(now.loose_ends, now.track.loose_ends().count());
        seen.push(now.loose_ends);
    };
    let outcome = design("10x10").with_method(Method::Anneal).generate_watched_with(watch, &Budget::default());
    assert!(outcome.is_found() && seen[0] > 0 && seen.last() == Some(&0));
}

#[test]
fn every_method_stops_when_cancelled() {
    let budget = Budget::default().with_progress(|progress| match progress.work {
        ..5000 => std::ops::ControlFlow::Continue(()),
        _ => std::ops::ControlFlow::Break(()),
    });
    for method in METHODS {
        assert_eq!(
            design("60x60").with_method(method).generate_with(&budget).stop_reason(),
            Some(StopReason::Cancelled)
        );
    }
}
