//! Designed layouts are sound, and impossible requests get their reason.

use super::{inventory, plain, rigid};
use itertools::Itertools;
use proptest::prelude::*;
use trackgen::layout::{Design, Floor, Goal, Inventory, Layout, Play, design};
use trackgen::{Budget, CancelToken, Outcome, StopReason};

fn strong(pieces: &Inventory) -> Design {
    Design::new(pieces.clone()).with_goal(Goal::StronglyConnected)
}

#[test]
fn a_box_of_fifty_gives_ten_layouts_with_all_its_switches() {
    let pieces = inventory("brio", "E=24,E1=4,A=8,A1=4,A2=3,D=3,L=2,M=2");
    let layouts = Design::new(pieces.clone()).with_count(10).generate_with(&Budget::default()).found().unwrap();
    assert_eq!(layouts.iter().map(Layout::floor).unique().count(), 10);
    assert!(layouts.iter().map(|layout| (layout.pieces().len(), layout.interest())).rev().is_sorted());
    for layout in &layouts {
        plain::assert_sound(layout, &pieces);
        assert!(plain::connectivity(layout)[1] && layout.pieces().len() >= 48);
        assert_eq!(["L", "M"].map(|name| layout.inventory().count(name)), [2, 2]);
    }
}

#[test]
fn a_box_of_a_hundred_is_strongly_connected_on_its_floor() {
    let pieces = inventory("brio", "E=40,E1=8,A=14,A1=8,A2=8,D=7,L=4,M=4,H=1,B2=3,C2=3");
    let layout =
        &strong(&pieces).with_floor(Floor::new(3000, 2500)).generate_with(&Budget::default()).found().unwrap()[0];
    plain::assert_sound(layout, &pieces);
    assert!(plain::connectivity(layout)[0] && layout.pieces().len() >= 90);
    assert!(layout.floor().width() <= 3000 && layout.floor().depth() <= 2500);
}

#[test]
fn brio_needs_like_ends_to_turn_a_train_round() {
    let design = strong(&inventory("brio", "E=16,A=4,L=1,M=1"));
    assert!(design.generate_with(&Budget::default()).is_impossible());
    assert!(design.obstacle().unwrap().to_string().contains("two pegs or two sockets"));
    let pieces = inventory("brio", "E=16,A=4,L=1,M=1,B=1,C=1");
    let layout = &strong(&pieces).generate_with(&Budget::default()).found().unwrap()[0];
    plain::assert_sound(layout, &pieces);
    assert!(plain::connectivity(layout)[0]);
}

#[test]
fn the_known_circles_and_ovals_are_found_exactly() {
    for (system, pieces, floor) in [
        ("brio", "E=8", "444x444"),
        ("brio", "E1=8", "256x256"),
        ("brio", "E=8,D=2", "660x444"),
        ("brio", "E1=8,A=2", "400x256"),
        ("duplo", "curve=12", "576x576"),
        ("city", "curve=16", "704x704"),
        ("scalextric", "C8206=8", "740x740"),
    ] {
        let pieces = inventory(system, pieces);
        let layout = design(&pieces, 1).found().unwrap();
        plain::assert_sound(&layout, &pieces);
        assert_eq!((layout.inventory().total(), layout.floor().to_string()), (pieces.total(), floor.into()));
        assert!(layout.gap().is_within(Play::NONE));
    }
}

#[test]
fn ramps_and_bridges_carry_one_track_over_another() {
    for (system, pieces) in
        [("brio", "E=16,A=6,A1=4,A2=2,N=2,L=1,M=1"), ("duplo", "curve=24,straight=6,switch=2,bridge=1")]
    {
        let pieces = inventory(system, pieces);
        let layouts = Design::new(pieces.clone()).with_count(3).generate_with(&Budget::default()).found().unwrap();
        layouts.iter().for_each(|layout| plain::assert_sound(layout, &pieces));
        let flattened = |layout: &Layout| layout.to_toml().replace("headroom", "#").parse::<Layout>().unwrap();
        assert!(layouts.iter().any(|layout| !flattened(layout).collisions().is_empty()), "{system}");
    }
}

#[test]
fn each_obstacle_is_named() {
    let all = |system, pieces| Design::new(inventory(system, pieces)).with_every_piece(true);
    for (design, reason) in [
        (all("brio", ""), "the curves turn 0° in all"),
        (all("brio", "E=7,A=2"), "the curves turn 315° in all"),
        (all("duplo", "curve=12").with_floor(Floor::new(5000, 500)), "is 576 mm across"),
        (strong(&inventory("duplo", "curve=30,switch=1,crossing=1")), "needs two switches"),
        (all("duplo", "curve=30,switch=3"), "an odd number of switches"),
        (all("brio", "E=20,L=2"), "24 pegs but 22 sockets"),
        (all("brio", "E=8,N=3"), "an even number of ramps"),
        (all("brio", "E=9,A=2"), "do not add up to whole turns"),
        (all("brio", "E=8,N=2,support=0"), "more supports than the 0 in the box"),
        (all("duplo", "curve=12,buffer=2"), "each buffer needs a switch"),
        (Design::new(rigid("duplo", "curve=14")).with_every_piece(true), "no order of these pieces closes exactly"),
    ] {
        assert!(design.generate_with(&Budget::default()).is_impossible());
        assert!(design.obstacle().unwrap().to_string().contains(reason), "{design:?}");
    }
}

#[test]
fn the_fewest_pieces_to_add_are_suggested() {
    for (system, pieces, uses_all, more) in [
        ("brio", "E=5,A=1", false, "E=3"),
        ("duplo", "curve=12,straight=1", true, "straight=1"),
        ("city", "", false, "curve=16"),
    ] {
        let pieces = inventory(system, pieces);
        let layout =
            Design::new(pieces.clone()).with_every_piece(uses_all).suggest_with(&Budget::default()).found().unwrap();
        assert_eq!(layout.inventory().without(&pieces).to_string(), more);
        plain::assert_sound(&layout, &layout.inventory());
    }
}

#[test]
fn a_small_floor_gets_the_advice_of_tighter_curves() {
    let design = Design::new(inventory("brio", "E=8")).with_floor(Floor::new(256, 256));
    assert_eq!(design.suggest_with(&Budget::default()).found().unwrap().inventory().to_string(), "E1=8");
}

#[test]
fn a_search_stops_at_its_budget_and_repeats_by_its_seed() {
    let design = Design::new(inventory("brio", "E=14,A=6,A2=2,L=1,M=1"));
    let cancelled = CancelToken::new();
    cancelled.cancel();
    for (budget, reason) in [
        (Budget::default().with_work_limit(100), StopReason::WorkLimit),
        (Budget::default().with_cancel(cancelled), StopReason::Cancelled),
        (Budget::default().with_memory_limit(100), StopReason::MemoryLimit),
    ] {
        assert_eq!(
            [design.generate_with(&budget).stop_reason(), design.suggest_with(&budget).stop_reason()],
            [Some(reason); 2]
        );
    }
    let steps = [1, 1, 2]
        .map(|seed| design.clone().with_seed(seed).generate_with(&Budget::default()).found().unwrap()[0].to_json());
    assert!(steps[0] == steps[1] && steps[0] != steps[2]);
    let too_few =
        Design::new(inventory("brio", "E=8")).with_count(2).generate_with(&Budget::default().with_work_limit(300_000));
    assert!(matches!(too_few, Outcome::Stopped { partial, .. } if partial.len() == 1));
}

fn any_box() -> impl Strategy<Value = Inventory> {
    let systems = [
        ("brio", "E", "E1 A A1 A2 A3 D B C B2 C2 N L M O P O1 P1 T H H1 H2"),
        ("brio", "E", "A A2 B1 C1 L M N H3 viaduct buffer buffer-peg"),
        ("duplo", "curve", "straight switch crossing bridge buffer"),
        ("city", "curve", "straight left-switch right-switch crossing"),
        ("scalextric", "C8206", "C8202 C8204 C8205 C8236"),
    ];
    (prop::sample::select(systems.to_vec()), 16..30u32, prop::collection::vec(0..4u32, 21)).prop_map(
        |((system, curve, others), curves, counts)| {
            let others = others.split(' ').zip(counts).map(|(name, count)| format!("{name}={count}"));
            inventory(system, &format!("{curve}={curves},{}", others.format(",")))
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(16))]

    #[test]
    fn separate_geometry_confirms_every_layout(
        pieces in any_box(),
        floor in prop::option::of((1200..3000u32, 1200..3000u32)),
        (is_strong, is_exact, seed) in any::<(bool, bool, u64)>(),
    ) {
        let play = if is_exact { Play::NONE } else { Play::new(2.0, 2.0).unwrap() };
        let pieces = Inventory::parse(&pieces.catalogue().clone().with_play(play), &pieces.to_string()).unwrap();
        let is_strong = is_strong && strong(&pieces).obstacle().is_none();
        let design = if is_strong { strong(&pieces) } else { Design::new(pieces.clone()) };
        let design = floor.into_iter().fold(design, |design, (width, depth)| design.with_floor(Floor::new(width, depth)));
        let budget = Budget::default().with_work_limit(400_000).with_memory_limit(4 << 20);
        let layouts = match design.with_seed(seed).with_count(2).generate_with(&budget) {
            Outcome::Found(layouts) | Outcome::Stopped { partial: layouts, .. } => layouts,
            Outcome::Impossible => panic!("{pieces} has a circle"),
        };
        prop_assume!(!layouts.is_empty());
        for layout in layouts {
            plain::assert_sound(&layout, &pieces);
            prop_assert_eq!(plain::connectivity(&layout), [is_strong || layout.is_strongly_connected(), true]);
            prop_assert_eq!(plain::is_round_trip(&layout), layout.is_round_trip());
            prop_assert!(floor.is_none_or(|(width, depth)| layout.floor().width() <= width && layout.floor().depth() <= depth));
            prop_assert_eq!(layout.to_toml().parse::<Layout>().unwrap().to_json(), layout.to_json());
        }
    }
}
