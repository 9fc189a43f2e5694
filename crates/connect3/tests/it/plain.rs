//! Slow twins of the engines, which use no bitboards and no pruning.

use connect3::{Board, Cell, Colour, Column, Game, Rules, State};
use itertools::{Itertools, iproduct};
use proptest::prelude::{Just, Strategy, any, prop, prop_oneof};
use proptest::sample::Index;
use search_support::random::Rng;
use std::collections::{HashMap, HashSet};

pub fn has_line(board: &Board, colour: Colour) -> bool {
    let disc = |x: i32, y: i32| board.get(Cell { column: Column::new(x as u8), row: y as u8 });
    iproduct!(0..16, 0..16, [(1, 0), (0, 1), (1, 1), (1, -1)]).any(|(x, y, (dx, dy))| {
        (0..board.rules().connect() as i32).all(|i| disc(x + i * dx, y + i * dy) == Some(colour))
    })
}

/// The score of the player to move, and the ply on which the game ends.
pub fn minimax(game: &mut Game, known: &mut HashMap<Board, (i32, u32)>) -> (i32, u32) {
    if let State::Won(_) = game.state() {
        return (-((game.rules().area() - game.ply()) as i32 / 2 + 1), game.ply());
    }
    if let Some(&value) = known.get(game.board()) {
        return value;
    }
    let values = game.legal_moves().collect::<Vec<_>>().into_iter().map(|column| {
        game.play(column).unwrap();
        let (reply, last_ply) = minimax(game, known);
        game.undo();
        (-reply, last_ply)
    });
    let value = values.max().unwrap_or((0, game.ply()));
    known.insert(*game.board(), value);
    value
}

pub fn visit(game: &mut Game, seen: &mut HashSet<Board>) {
    if seen.insert(*game.board()) {
        for column in game.legal_moves().collect::<Vec<_>>() {
            game.play(column).unwrap();
            visit(game, seen);
            game.undo();
        }
    }
}

/// Plays random moves that do not win, backing up now and then when stuck, to leave `empty` cells. Says if it did.
pub fn fill(game: &mut Game, empty: u32, seed: u64) -> bool {
    let (mut rng, rules) = (Rng::new(seed), game.rules());
    for _ in 0..20_000 {
        if game.ply() + empty >= rules.area() {
            return true;
        }
        let mut moves: Vec<_> = game.legal_moves().collect();
        rng.shuffle(&mut moves);
        if rules.area() > 56 {
            // A large board rarely fills without a line unless it fills row by row.
            moves.sort_by_cached_key(|&column| game.moves().filter(|&played| played == column).count());
        }
        let mut quiet = |&column: &Column| {
            game.play(column).unwrap();
            game.winning_line().is_none() || game.undo().is_none()
        };
        if !moves.iter().any(&mut quiet) {
            for _ in 0..=rng.below(3 * u64::from(rules.width())) {
                game.undo();
            }
        }
    }
    false
}

/// Every way to fill the squares.
pub fn all_boards(rules: Rules) -> Vec<Board> {
    let letters = std::iter::repeat_n("EWB".chars(), rules.area() as usize).multi_cartesian_product();
    letters.map(|letters| Board::from_letters(rules, &String::from_iter(letters)).unwrap()).collect()
}

/// The colour that starts, and a choice among the legal moves for each ply.
#[derive(Clone, Debug)]
pub struct Choices {
    first: Colour,
    moves: Vec<Index>,
}

pub fn choices(most_plies: usize) -> impl Strategy<Value = Choices> {
    let first = prop_oneof![Just(Colour::White), Just(Colour::Black)];
    (first, prop::collection::vec(any::<Index>(), 0..=most_plies)).prop_map(|(first, moves)| Choices { first, moves })
}

impl Choices {
    /// The game, which ends when the choices or the legal moves do.
    pub fn play(&self, rules: Rules) -> Game {
        let mut game = Game::starting_with(rules, self.first);
        for choice in &self.moves {
            let legal = game.legal_moves().collect_vec();
            if legal.is_empty() {
                break;
            }
            game.play(*choice.get(&legal)).unwrap();
        }
        game
    }
}
