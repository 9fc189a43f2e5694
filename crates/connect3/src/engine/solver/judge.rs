//! What can be said of a position without searching it. Every rule holds for any width, height and length of line.

use crate::engine::bitboard::bits::Bits;
use crate::engine::bitboard::layout::{Layout, Position};
use crate::engine::bitboard::lines::{Directions, Lines};
use crate::engine::solver::table::Key;

/// Until this many discs are played, a position shares its key with its mirror image. Later, few searches meet both.
const MIRRORED_PLIES: i32 = 10;

/// A position in which the player to move cannot win at once. Threats are the empty cells that would complete a line.
#[derive(Clone, Copy, Default)]
pub(crate) struct Node<B> {
    pub position: Position<B>,
    pub my_threats: B,
    pub their_threats: B,
    pub empty: i32,
}

/// A position with all that cannot matter left out.
pub(crate) struct Reduced<B> {
    pub key: Key<B>,
    pub i_can_win: bool,
    pub they_can_win: bool,
}

/// The score of a win on the `plies`th move from now, with `empty` cells now; 0 if the board is full before then.
#[inline(always)]
pub(crate) fn win_in(plies: i32, empty: i32) -> i32 {
    (empty + 2 - plies).max(0) >> 1
}

/// Whichever bound shows on which side of `guess` the score lies.
#[inline(always)]
pub(crate) fn decisive(lower: i32, upper: i32, guess: i32) -> Option<i32> {
    if lower > guess {
        Some(lower)
    } else if upper <= guess {
        Some(upper)
    } else {
        None
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Judge<'a, D: Directions, const K: usize> {
    pub layout: &'a Layout<D::Bits>,
    pub lines: Lines<D, K>,
}

impl<B: Bits, D: Directions<Bits = B>, const K: usize> Judge<'_, D, K> {
    #[inline(always)]
    pub fn threats(&self, discs: B, occupied: B) -> B {
        self.lines.completions(discs) & (self.layout.cells ^ occupied)
    }

    /// It is a [`Node`] only if none of `my_threats` is playable.
    pub fn node(&self, position: Position<B>) -> Node<B> {
        let [my_threats, their_threats] =
            [position.mine, position.theirs()].map(|discs| self.threats(discs, position.occupied));
        Node { position, my_threats, their_threats, empty: (self.layout.cells ^ position.occupied).count() as i32 }
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    pub fn safe_moves(&self, node: &Node<B>) -> B {
        let playable = self.layout.playable(node.position.occupied);
        let forced = playable & node.their_threats;
        let moves = std::hint::select_unpredictable(forced.any(), forced, playable);
        let below_threats = node.their_threats >> 1;
        std::hint::select_unpredictable(forced.has_several(), B::ZERO, moves & !below_threats)
    }

    /// After a safe move.
    #[inline(always)]
    pub fn after(&self, node: &Node<B>, cell: B) -> Node<B> {
        let position = node.position.after(cell);
        let their_threats = self.threats(position.theirs(), position.occupied);
        Node { position, my_threats: node.their_threats & !cell, their_threats, empty: node.empty - 1 }
    }

    /// An upper bound on the score, if the opponent can deny every line by mere replies.
    ///
    /// With an even number of empty cells they pair off: each of the `upper_cells` with the cell below it, and those
    /// that are playable, of which there is then an even number, with each other. The opponent always takes the
    /// partner of the cell just played, and so gets every upper cell that is not playable now. This is zugzwang
    /// control, as in the claimeven and baseinverse rules of Allis's thesis on Connect Four (1988).
    #[inline(always)]
    pub fn follow_up(&self, node: &Node<B>) -> Option<i32> {
        let Position { mine, occupied } = node.position;
        let empty = self.layout.cells ^ occupied;
        let conceded = empty & self.layout.upper_cells & !self.layout.playable(occupied);
        // The opponent wins on reaching a conceded threat, so nothing above one is within reach.
        let within_reach = self.layout.up_to(conceded & node.their_threats) & (empty ^ conceded);
        if self.lines.fit(mine | within_reach) {
            return None;
        }
        Some(-i32::from(self.lines.fit(node.position.theirs() | conceded)))
    }

    /// The key, and whether each player can still make a line.
    ///
    /// The key leaves out the colour of every disc that is in no line still open to its owner, so positions that
    /// differ only in such discs are solved once. Nothing is ever played above a cell that wins for both.
    #[inline(always)]
    pub fn key(&self, node: &Node<B>) -> Reduced<B> {
        let Position { mine, occupied } = node.position;
        let open = self.layout.up_to(node.my_threats & node.their_threats) & !occupied;
        let (my_lines, their_lines) =
            (self.lines.within(mine | open), self.lines.within(node.position.theirs() | open));
        // A bit just above each column's discs records its height.
        let heights = occupied + self.layout.bottom;
        let mut key = Key(my_lines & occupied | heights, their_lines & occupied);
        if node.empty + MIRRORED_PLIES >= self.layout.rules.area() as i32 {
            key = key.min(Key(self.layout.mirror(key.0), self.layout.mirror(key.1)));
        }
        Reduced { key, i_can_win: my_lines.any(), they_can_win: their_lines.any() }
    }

    /// How promising the move that led to `child` looks: its player's threats, twice over where a follow-up strategy
    /// would win them.
    #[inline(always)]
    pub fn promise(&self, child: &Node<B>) -> u32 {
        let (made, opposed) = (child.their_threats, child.my_threats);
        // A threat just above the opponent's is never played.
        let useful = made & !(opposed << 1);
        let own_rows = if child.empty % 2 == 0 { self.layout.upper_cells } else { !self.layout.upper_cells };
        useful.count() + (useful & own_rows & !self.layout.playable(child.position.occupied)).count()
    }
}
