use crate::tiles::plain;
use proptest::prelude::*;
use proptest::sample::Index;
use trackgen::Budget;
use trackgen::tiles::{Cell, Design, Edge, End, Goal, Method, Mix, Obstacle, Piece, Size, Square, Supply, Tile, Track};

#[test]
fn chunks_keep_their_pins_and_join_into_a_strongly_connected_level() {
    let pins = [(Cell::new(3, 3), Square::Barrier), (Cell::new(5, 4), Tile::new(Piece::Cross, 0).into())];
    for method in [Method::Auto, Method::Climb, Method::Anneal, Method::Csp] {
        let [left, right] = [["7,2,right", "7,5,right"], ["1,2,left", "1,5,left"]].map(|exits| {
            let mut template = Track::empty(Size::new(7, 6).unwrap());
            pins.iter().for_each(|&(cell, square)| template.set(cell, square).unwrap());
            exits.iter().for_each(|exit| template.add_exit(exit.parse().unwrap()).unwrap());
            let design = Design::completing(template).with_goal(Goal::StronglyConnected).with_method(method);
            let chunk = design.generate_with(&Budget::default()).found().unwrap();
            assert!(pins.iter().all(|&(cell, square)| chunk.get(cell) == square), "{method:?}");
            chunk
        });
        let size = Size::new(14, 6).unwrap();
        let square = |cell: Cell| if cell.x <= 7 { left.get(cell) } else { right.get(Cell::new(cell.x - 7, cell.y)) };
        assert!(plain::is_strongly_connected(&Track::new(size, size.cells().map(square))), "{method:?}");
    }
}

#[test]
fn hopeless_templates_are_refused_with_the_place() {
    for (template, obstacle) in [
        ("cross unknown\nunknown unknown", Obstacle::DeadEnd("1,2,top".parse().unwrap())),
        ("barrier unknown\nunknown unknown", Obstacle::NoRoom),
        (
            "curve:1 unknown barrier curve:1 unknown\nunknown unknown barrier unknown unknown",
            Obstacle::Separated(Cell::new(1, 2), Cell::new(4, 2)),
        ),
    ] {
        let design = Design::completing(template.parse().unwrap());
        assert_eq!(design.obstacle(), Some(obstacle));
        assert!(design.generate_with(&Budget::default()).is_impossible());
    }
}

#[test]
fn attempts_that_all_end_at_once_give_way_to_a_proof() {
    let template = "barrier unknown unknown \n unknown unknown unknown \n unknown unknown unknown".parse().unwrap();
    let mix = "blank=1000,curve=1000,lsplit=1,twocurve=2".parse().unwrap();
    let design = Design::completing(template).with_supply(Supply::Unlimited(mix)).with_goal(Goal::StronglyConnected);
    assert!(design.generate_with(&Budget::default().with_work_limit(10_000_000)).is_impossible());
}

fn with_left_exits(size: &str, rows: &[u32], mix: &str) -> Design {
    let mut template = Track::empty(size.parse().unwrap());
    rows.iter().for_each(|&y| template.add_exit(End { cell: Cell::new(1, y), edge: Edge::Left }).unwrap());
    Design::completing(template).with_supply(Supply::Unlimited(mix.parse().unwrap()))
}

#[test]
fn four_exits_need_splits() {
    let design = with_left_exits("30x30", &[2, 4, 6, 8], "curve=1,straight=1,cross=1");
    assert_eq!(design.obstacle(), Some(Obstacle::TooManyExits));
    assert!(design.generate_with(&Budget::default()).is_impossible());
}

#[test]
fn a_move_that_cuts_off_an_exit_is_undone() {
    for seed in 0..12 {
        let design = with_left_exits("12x12", &[2, 4, 6, 8], "curve=200,straight=200,lsplit=1").with_seed(seed);
        let track = design.generate_with(&Budget::default()).found().unwrap();
        assert_eq!((track.loose_ends().count(), plain::components(&track).len()), (0, 1));
    }
}

#[test]
fn a_large_template_with_nothing_to_fill_is_only_judged() {
    let track = trackgen::tiles::generate("40x40".parse().unwrap(), 0).found().unwrap();
    let budget = Budget::default().with_memory_limit(1 << 20);
    assert_eq!(Design::completing(track.clone()).generate_with(&budget).found(), Some(track));
    let circles = "curve:1 curve:2 curve:1 curve:2 \n curve:0 curve:3 curve:0 curve:3".parse().unwrap();
    assert!(Design::completing(circles).generate_with(&budget).is_impossible());
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(150))]

    #[test]
    fn every_method_agrees_with_enumeration(
        (width, height) in (1..5u32, 1..4u32),
        pins in prop::collection::vec(any::<(Index, Index)>(), 0..3),
        exits in prop::collection::vec(any::<Index>(), 0..5),
        pieces in prop::collection::vec(prop::sample::select(&Piece::ALL[..]), 3..12),
        (strong, seed) in any::<(bool, u64)>(),
    ) {
        let size = Size::new(width, height).unwrap();
        let cells = Vec::from_iter(size.cells());
        let squares = Vec::from_iter(Tile::all().map(Square::Tile).chain([Square::Barrier; 6]));
        let ends = cells.iter().flat_map(|&cell| Edge::ALL.map(|edge| End { cell, edge }));
        let border = Vec::from_iter(ends.filter(|end| size.neighbour(end.cell, end.edge).is_none()));
        let mut template = Track::empty(size);
        pins.iter().for_each(|(cell, square)| template.set(*cell.get(&cells), *square.get(&squares)).unwrap());
        exits.iter().for_each(|end| template.add_exit(*end.get(&border)).unwrap());
        let goal = if strong { Goal::StronglyConnected } else { Goal::Connected };
        let supply = Supply::Unlimited(Mix::new(pieces.into_iter().collect()));
        let design = Design::completing(template).with_supply(supply).with_goal(goal).with_seed(seed);
        let all: Vec<Track> = design.tracks_with(&Budget::default()).map(Result::unwrap).take(2000).collect();
        for method in [Method::Auto, Method::Climb, Method::Anneal, Method::Csp] {
            let outcome = design.clone().with_method(method).generate_with(&Budget::default().with_work_limit(300_000));
            prop_assert!(!outcome.is_impossible() || all.is_empty(), "{:?}", method);
            prop_assert!(outcome.found().is_none_or(|track| all.len() == 2000 || all.contains(&track)), "{:?}", method);
        }
    }
}
