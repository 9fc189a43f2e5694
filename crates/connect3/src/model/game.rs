//! A legal sequence of moves, and the board that it makes.

use crate::model::board::{Board, Colour, IllegalMove};
use crate::model::rules::{Cell, Column, Rules};

/// Whether a game is over, and how.
///
/// ```
/// use connect3::{Colour, Game, Rules, State};
///
/// assert_eq!(Game::from_moves(Rules::default(), "11223")?.state(), State::Won(Colour::White));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    /// There is a legal move.
    Playing,
    /// This player has a line.
    Won(Colour),
    /// The board is full, with no line.
    Drawn,
}

/// A game, from the empty board to the present position.
///
/// It accepts only legal moves, and is what [`Solver`](crate::Solver) and [`Opponent`](crate::Opponent) take. Start one
/// with [`new`](Self::new), or read one with [`from_moves`](Self::from_moves) or a
/// [`PositionReader`](crate::PositionReader).
///
/// ```
/// use connect3::{Colour, Column, Game, Rules, State};
///
/// let mut game = Game::from_moves(Rules::default(), "1122")?;
/// game.play(Column::new(2))?;
/// assert_eq!(game.state(), State::Won(Colour::White));
/// assert_eq!(game.board().to_string(), ".....\n.....\nBB...\nWWW..\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    board: Board,
    history: Vec<Cell>,
    to_move: Colour,
    won: bool,
}

impl Game {
    /// The empty board, with White to move.
    pub fn new(rules: Rules) -> Self {
        Self::starting_with(rules, Colour::White)
    }

    /// The empty board, with `first` to move.
    pub fn starting_with(rules: Rules, first: Colour) -> Self {
        Self { board: Board::new(rules), history: Vec::new(), to_move: first, won: false }
    }

    /// Its rules.
    pub fn rules(&self) -> Rules {
        self.board.rules()
    }

    /// The present position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The player who did not move last.
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    /// The player who moved first, or is about to.
    pub fn first(&self) -> Colour {
        if self.ply().is_multiple_of(2) { self.to_move } else { self.to_move.opponent() }
    }

    /// The number of moves played.
    pub fn ply(&self) -> u32 {
        self.history.len() as u32
    }

    /// The moves played, from the first.
    pub fn moves(&self) -> impl Iterator<Item = Column> {
        self.history.iter().map(|cell| cell.column)
    }

    /// Where the discs landed, from the first.
    pub fn landings(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.history.iter().copied()
    }

    /// Whether it is over, and how.
    pub fn state(&self) -> State {
        if self.won {
            State::Won(self.to_move.opponent())
        } else if self.ply() == self.rules().area() {
            State::Drawn
        } else {
            State::Playing
        }
    }

    /// A line that the last move won with.
    pub fn winning_line(&self) -> Option<Vec<Cell>> {
        self.board.line_through(*self.history.last()?)
    }

    /// The moves that [`play`](Self::play) accepts, from the left.
    pub fn legal_moves(&self) -> impl Iterator<Item = Column> {
        self.rules().columns().filter(|&column| self.landing(column).is_ok())
    }

    /// The game after each legal move, from the left.
    pub(crate) fn successors(&self) -> impl Iterator<Item = Self> {
        self.rules().columns().filter_map(|column| {
            let mut next = self.clone();
            next.play(column).ok().map(|_| next)
        })
    }

    /// The game after a move that is known to be legal.
    pub(crate) fn after(&self, column: Column) -> Self {
        let mut next = self.clone();
        next.play(column).expect("the move is legal");
        next
    }

    /// Drops a disc, and says where it lands.
    ///
    /// # Errors
    /// If the column is missing or full, or the game is won. The game is then unchanged.
    pub fn play(&mut self, column: Column) -> Result<Cell, IllegalMove> {
        let cell = self.landing(column)?;
        self.board.toggle(cell, self.to_move);
        self.history.push(cell);
        self.to_move = self.to_move.opponent();
        self.won = self.winning_line().is_some();
        Ok(cell)
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Column> {
        let cell = self.history.pop()?;
        self.to_move = self.to_move.opponent();
        self.board.toggle(cell, self.to_move);
        self.won = false;
        Some(cell.column)
    }

    fn landing(&self, column: Column) -> Result<Cell, IllegalMove> {
        if let State::Won(winner) = self.state() {
            Err(IllegalMove::AlreadyWon(winner))
        } else {
            self.board.landing(column)
        }
    }
}
