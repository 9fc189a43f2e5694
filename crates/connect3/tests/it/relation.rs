//! The relation's closed forms against composition by brute force.

use crate::plain;
use connect3::relation::{MoveRelation, Property, illegal_step};
use connect3::{Board, Budget, Colour, Column, IllegalMove, Reach, Rules};
use itertools::{Itertools, iproduct};
use std::collections::{HashMap, HashSet};

#[test]
fn the_raw_move_fills_the_lowest_gap_or_aborts() {
    let mut board = Board::from_picture(3, "W./.B/B.").unwrap();
    assert_eq!(board.drop_disc(Column::new(0), Colour::White).unwrap().row, 1);
    assert_eq!(board.drop_disc(Column::new(0), Colour::White), Err(IllegalMove::ColumnFull(Column::new(0))));
    assert_eq!(board.drop_disc(Column::new(2), Colour::White), Err(IllegalMove::NoSuchColumn(Column::new(2))));
    assert_eq!(board.to_letters(), "WEWBBE");
}

#[test]
fn known_sizes() {
    let r = MoveRelation::new(Rules::default());
    let sizes = [0, 1, 2, 8, 19, 20, 21, u32::MAX].map(|power| r.power(power).size().unwrap());
    assert_eq!(sizes, [3_486_784_401, 27_980_368_650, 118_224_364_860, 2_380_951_040_000, 23_592_960, 1 << 20, 0, 0]);
    assert_eq!(r.power(3).then(r.power(2).power(4)), r.power(11));
    let large = |side| MoveRelation::new(Rules::new(side, side, 4).unwrap());
    assert!(large(9).size().is_err() && large(16).power(256).size().is_err());
    assert_eq!((large(11).power(121).size(), large(16).power(257).size()), (Ok(1 << 121), Ok(0)));
}

#[test]
fn a_step_of_r_need_not_be_legal() {
    let [before, after] = illegal_step(Rules::default()).unwrap();
    assert!(MoveRelation::new(Rules::default()).contains(&before, &after));
    assert!(matches!(
        [before, after].map(|board| board.reach_with(None, &Budget::default())),
        [Reach::Reached(_), Reach::Unreachable(_)]
    ));
}

#[test]
fn every_power_of_small_relations() {
    for (width, height) in [(1, 1), (2, 2), (3, 2), (2, 3)] {
        let rules = Rules::new(width, height, 2).unwrap();
        let boards = plain::all_boards(rules);
        let mut images: HashMap<_, _> = boards.iter().map(|&board| (board, HashSet::from([board]))).collect();
        for power in 0..=rules.area() + 1 {
            let relation = MoveRelation::new(rules).power(power);
            let related = |a: &Board, b: &Board| images[a].contains(b);
            let pairs = images.iter().flat_map(|(a, image)| image.iter().map(move |b| (a, b))).collect_vec();
            assert_eq!(relation.size(), Ok(pairs.len() as u128));
            assert!(
                iproduct!(boards.iter().step_by(7), &boards).all(|(a, b)| relation.contains(a, b) == related(a, b))
            );
            let truths = [
                boards.iter().all(|a| related(a, a)),
                !boards.iter().any(|a| related(a, a)),
                pairs.iter().all(|(a, b)| related(b, a)),
                pairs.iter().all(|(a, b)| a == b || !related(b, a)),
                pairs.iter().all(|(a, b)| images[b].is_subset(&images[a])),
                images.values().all(|image| image.len() == 1),
            ];
            for (&property, holds) in Property::ALL.iter().zip(truths) {
                let is_right = match (property, relation.counterexample(property).as_deref()) {
                    (_, None) => holds,
                    (Property::Reflexive, Some([a])) => !related(a, a),
                    (Property::Antireflexive, Some([a])) => related(a, a),
                    (Property::Symmetric, Some([a, b])) => related(a, b) && !related(b, a),
                    (Property::Transitive, Some([a, b, c])) => related(a, b) && related(b, c) && !related(a, c),
                    (Property::Function, Some([a])) => images[a].is_empty(),
                    (Property::Function, Some([a, b, c])) => related(a, b) && related(a, c) && b != c,
                    _ => false,
                };
                assert!(is_right, "{rules}: R^{power}, {property}");
            }
            for image in images.values_mut() {
                let moves =
                    iproduct!(image.iter().copied(), rules.columns().collect_vec(), [Colour::White, Colour::Black]);
                *image = moves
                    .filter_map(|(mut board, column, colour)| board.drop_disc(column, colour).ok().map(|_| board))
                    .collect();
            }
        }
    }
}
