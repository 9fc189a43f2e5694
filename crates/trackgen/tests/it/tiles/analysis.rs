use crate::tiles::plain;
use proptest::prelude::*;
use std::collections::BTreeSet;
use trackgen::tiles::{Cell, Edge, Piece, PieceSet, Size, Square, Tile, Track};

pub fn any_track() -> impl Strategy<Value = Track> {
    let squares: Vec<_> = Tile::all().map(Square::from).chain([Square::Barrier, Square::Unknown]).collect();
    (1..7u32, 1..7u32, prop::collection::vec(prop::sample::select(squares), 36))
        .prop_map(|(width, height, squares)| Track::new(Size::new(width, height).unwrap(), squares))
}

proptest! {
    #[test]
    fn analysis_equals_the_definitions(track in any_track()) {
        prop_assert_eq!(track.loose_ends().collect::<BTreeSet<_>>(), plain::loose_ends(&track));
        let parts: BTreeSet<_> = track.components().into_iter().map(BTreeSet::from_iter).collect();
        prop_assert_eq!(track.component_count(), parts.len());
        let tiles = track.size().cells().filter_map(|cell| track.get(cell).tile());
        prop_assert_eq!(track.pieces(), tiles.map(Tile::piece).collect::<PieceSet>());
        prop_assert_eq!(parts, plain::components(&track));
        prop_assert_eq!(track.is_strongly_connected(), plain::is_strongly_connected(&track));
    }
}

/// Every way to fill the cells, in reading order, with no loose end.
fn closed_tracks(track: &mut Track, cells: &[Cell], found: &mut Vec<Track>) {
    let Some((&cell, rest)) = cells.split_first() else { return found.push(track.clone()) };
    let uses = |tile: Tile, edge| tile.connections().any(|(a, b)| a == edge || b == edge);
    for tile in Tile::all() {
        let fits = |edge: Edge| match track.size().neighbour(cell, edge).map(|next| track.get(next)) {
            Some(Square::Unknown) => true,
            Some(Square::Tile(next)) => uses(tile, edge) == uses(next, edge.opposite()),
            _ => !uses(tile, edge),
        };
        if Edge::ALL.into_iter().all(fits) {
            track.set(cell, tile).unwrap();
            closed_tracks(track, rest, found);
        }
    }
    track.set(cell, Square::Unknown).unwrap();
}

#[test]
fn small_grids_have_the_known_numbers_of_tracks() {
    let known =
        [("2x2", 2, 1, 0), ("3x2", 8, 7, 0), ("4x2", 48, 46, 4), ("3x3", 252, 249, 10), ("4x3", 9304, 9128, 1360)];
    for (size, closed, connected, strong) in known {
        let (size, mut tracks): (Size, _) = (size.parse().unwrap(), Vec::new());
        closed_tracks(&mut Track::empty(size), &size.cells().collect::<Vec<_>>(), &mut tracks);
        let count = |test: fn(&Track) -> bool| tracks.iter().filter(|track| test(track)).count();
        assert_eq!(count(|track| track.loose_ends().count() == 0), closed, "{size}");
        assert_eq!(count(|track| track.component_count() == 1), connected, "{size}");
        assert_eq!(count(Track::is_strongly_connected), strong, "{size}");
        for track in tracks.iter().filter(|track| track.component_count() > 0) {
            let pieces = track.pieces();
            let splits = pieces.count(Piece::LeftSplit) + pieces.count(Piece::RightSplit);
            assert!(splits % 2 == 0 && pieces.count(Piece::Curve) >= 4, "{track}");
            assert_eq!(track.is_strongly_connected(), splits > 0 && plain::is_strongly_connected(track), "{track}");
        }
    }
}
