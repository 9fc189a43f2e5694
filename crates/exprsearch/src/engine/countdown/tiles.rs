//! Countdown's tiles, and the selections that can be drawn from them.

use itertools::Itertools;

/// Two each of 1 to 10, and one each of 25, 50, 75 and 100, ascending.
pub(crate) fn countdown_tiles() -> Vec<u8> {
    (1..=10).flat_map(|tile| [tile, tile]).chain([25, 50, 75, 100]).collect()
}

/// Each different choice of `size` tiles, ascending.
pub(super) fn tile_choices(size: usize) -> impl Iterator<Item = Vec<u8>> {
    let stock = countdown_tiles().into_iter().counts();
    let choices = countdown_tiles().into_iter().dedup().combinations_with_replacement(size);
    choices.filter(move |tiles| tiles.iter().dedup_with_count().all(|(count, tile)| count <= stock[tile]))
}
