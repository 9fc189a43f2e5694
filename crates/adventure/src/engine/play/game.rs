//! A conversation with a player: lines in, events out.

use crate::engine::play::line::Line;
use crate::engine::play::parser::{Choice, Failure, Parser};
use crate::formats::save::RestoreError;
use crate::model::event::{Event, Hint, Misunderstanding, Refusal};
use crate::model::ids::ObjectId;
use crate::model::moves::Move;
use crate::model::state::State;
use crate::model::words::{self, Meta, Word};
use crate::model::world::World;
use search_support::{Budget, Outcome};
use std::collections::VecDeque;

const UNDO_DEPTH: usize = 1000;
const HINT_WORK: u64 = 2_000_000;

/// A game played in text. Beside its [`State`] it keeps what `it`, `again` and `undo` need.
///
/// Show its [`introduction`](Self::introduction), then give each line that the player types to [`reply`](Self::reply).
/// To save, restore or quit when the player asks, use [`command`](Self::command) and look at the [`Event`]s. The
/// [guide](crate::guide::play) says what the parser understands.
///
/// ```
/// // `world` is the pantry of the front page.
/// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
/// let mut game = adventure::Game::new(&world);
/// assert_eq!(game.reply("take the key"), "You take the brass key.");
/// assert_eq!(game.reply("drop it"), "You drop the brass key.");
/// game.command("undo");
/// assert_eq!(game.state().inventory().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    state: State,
    history: VecDeque<State>,
    /// What pronouns mean.
    recent: Vec<ObjectId>,
    last: Option<Command>,
    /// The command that was last not understood, and why. The next line may complete it.
    question: Option<(Command, Misunderstanding)>,
    /// The winning line that hints follow, so that taking them always gets nearer to the win.
    plan: Option<Plan>,
    hint_budget: Budget,
}

#[derive(Clone, Debug)]
struct Command {
    words: Vec<Word>,
    choices: Vec<Choice>,
}

/// A winning line. Its states are found again by replaying it, as a long line in a large world has too many to keep.
#[derive(Clone, Debug)]
struct Plan {
    start: State,
    moves: Vec<Move>,
}

impl Plan {
    /// The move that follows the line's last visit to a state.
    fn move_in(&self, state: &State) -> Option<Move> {
        let model = state.model();
        let mut cells = model.core(&self.start.cells).to_vec();
        let mut next = None;
        for &action in &self.moves {
            if cells == model.core(&state.cells) {
                next = Some(action);
            }
            model.step(&mut cells, action, &mut |_| {}).ok()?;
        }
        next
    }
}

impl From<State> for Game {
    fn from(state: State) -> Self {
        Self {
            state,
            history: VecDeque::new(),
            recent: Vec::new(),
            last: None,
            question: None,
            plan: None,
            hint_budget: Budget::default().with_work_limit(HINT_WORK),
        }
    }
}

impl Game {
    /// The longest line that [`command`](Self::command) reads.
    pub const MAX_LINE_BYTES: usize = 4096;

    /// A game at its start.
    pub fn new(world: &World) -> Self {
        world.start().into()
    }

    /// Limits the search behind `hint`. The default is two million steps.
    #[must_use]
    pub fn with_hint_budget(mut self, budget: Budget) -> Self {
        self.hint_budget = budget;
        self
    }

    /// Where the game stands.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// What to show first: the objective, the instructions and the room.
    pub fn introduction(&self) -> Vec<Event> {
        [vec![Event::Introduction, Event::Instructions], self.situation()].concat()
    }

    /// The room, and the ending if the game is over.
    fn situation(&self) -> Vec<Event> {
        let mut events = vec![Event::Looked(self.state.view())];
        events.extend(self.state.ending().map(Event::Ended));
        events
    }

    /// Obeys a line and gives the default renderer's text.
    pub fn reply(&mut self, line: &str) -> String {
        let events = self.command(line);
        self.state.world.render(&events)
    }

    /// Obeys a line, which may hold several commands. Those after one that fails are left undone.
    ///
    /// [`World::render`] gives the text for the events. Saving, restoring and quitting are left to the caller.
    ///
    /// ```
    /// use adventure::{Event, Game};
    ///
    /// // `world` is the pantry of the front page.
    /// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
    /// let mut game = Game::new(&world);
    /// assert_eq!(game.command("save monday"), [Event::SaveRequested(Some("monday".into()))]);
    /// let events = game.command("take key, then go north, then go down");
    /// assert_eq!(world.render(&events), "You take the brass key.\nYou can't go that way.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn command(&mut self, line: &str) -> Vec<Event> {
        if line.len() > Self::MAX_LINE_BYTES {
            return vec![Event::NotUnderstood(Misunderstanding::TooLong)];
        }
        if let Some(request) = self.file_request(line) {
            return vec![request];
        }
        let (mut rest, mut events) = (Line::new(line), Vec::new());
        while let Some(words) = self.next_command(&mut rest) {
            let command = self.as_answer(words);
            self.obey(command, &mut events);
            let stops = matches!(events.last(), Some(Event::Refused(_) | Event::NotUnderstood(_) | Event::Quit));
            if stops || self.state.is_won() {
                break;
            }
        }
        if events.is_empty() {
            events.push(Event::NotUnderstood(Misunderstanding::Empty));
        }
        events
    }

    /// Makes a move without the parser, so that `undo` can take it back.
    ///
    /// # Errors
    /// With the reason why the move is not possible now. The game is then as it was.
    pub fn play(&mut self, action: Move) -> Result<Vec<Event>, Refusal> {
        let before = self.state.clone();
        let events = self.state.play(action)?;
        self.remember(before);
        Ok(events)
    }

    /// Goes on from a saved game. `undo` takes this back too.
    ///
    /// # Errors
    /// As [`World::restore`]. The game is then as it was.
    pub fn restore(&mut self, saved: &str) -> Result<Vec<Event>, RestoreError> {
        self.jump(self.state.world.restore(saved)?);
        Ok(self.situation())
    }

    /// The next move of a winning line, within the budget of [`with_hint_budget`](Self::with_hint_budget).
    pub fn hint(&mut self) -> Hint {
        let budget = self.hint_budget.clone();
        self.hint_with(&budget)
    }

    /// The next move of a winning line, or the news that there is none.
    ///
    /// The line is kept, so there is no new search while the player follows it, and each hint taken is a move nearer to
    /// the win. A search that stops at its budget gives [`Hint::Unknown`].
    ///
    /// ```
    /// use adventure::{Budget, Game, Hint};
    ///
    /// // `world` is the pantry of the front page.
    /// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
    /// let mut game = Game::new(&world);
    /// assert_eq!(game.hint_with(&Budget::default().with_work_limit(0)), Hint::Unknown);
    /// while let Hint::Try(action) = game.hint_with(&Budget::default()) {
    ///     game.play(action)?;
    /// }
    /// assert!(game.state().is_won());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint_with(&mut self, budget: &Budget) -> Hint {
        if let Some(action) = self.plan.as_ref().and_then(|plan| plan.move_in(&self.state)) {
            return Hint::Try(action);
        }
        match self.state.walkthrough_with(budget) {
            Outcome::Found(line) => {
                let plan = self.plan.insert(Plan { start: self.state.clone(), moves: line.moves().to_vec() });
                plan.move_in(&self.state).map_or(Hint::Unknown, Hint::Try)
            }
            Outcome::Impossible => Hint::Unwinnable,
            Outcome::Stopped { .. } => Hint::Unknown,
        }
    }

    fn parser<'a>(&'a self, choices: &'a [Choice]) -> Parser<'a> {
        let came_from = self.history.iter().map(State::room).rfind(|&room| room != self.state.room());
        Parser::new(&self.state, &self.recent, choices, came_from)
    }

    /// `save NAME` and `restore NAME`, whose name keeps its case and punctuation.
    fn file_request(&self, line: &str) -> Option<Event> {
        let (verb, name) = line.trim().split_once([' ', '\t', '('])?;
        let request = match words::meta(&[verb.to_lowercase()])? {
            Meta::Save => Event::SaveRequested,
            Meta::Restore => Event::RestoreRequested,
            _ => return None,
        };
        let name = name.trim().trim_end_matches(['.', ')']).trim_matches(['"', '\'']);
        // The author may have a command such as `load [gun]`, and more commands may follow it.
        let first = self.next_command(&mut Line::new(line))?;
        let is_authors = self.parser(&[]).parse(&first).is_ok();
        (!is_authors).then(|| request((!name.is_empty()).then(|| name.into())))
    }

    fn next_command(&self, line: &mut Line) -> Option<Vec<Word>> {
        if line.is_empty() { None } else { line.next_command(&self.parser(&[])) }
    }

    /// The earlier command made whole, if the words answer its question, and otherwise a new command.
    fn as_answer(&mut self, words: Vec<Word>) -> Command {
        let Some(question) = self.question.take() else { return Command { words, choices: Vec::new() } };
        let (parser, bare) = (self.parser(&[]), words::without_articles(words.clone()));
        match question {
            (mut command, Misunderstanding::Ambiguous(noun, objects)) => match parser.choose(&bare, &objects) {
                Some(chosen) if parser.parse(&words).is_err() || !parser.is_verb(&bare[0]) => {
                    // An answer that still fits several leaves the command as it was, so the question is asked again.
                    if let [object] = chosen[..] {
                        command.choices.push(Choice { words: words::split(&noun), object });
                    }
                    return command;
                }
                _ => {}
            },
            (mut command, Misunderstanding::Incomplete(start)) if !parser.is_verb(&bare[0]) => {
                command.words = [words::split(&start), words].concat();
                return command;
            }
            _ => {}
        }
        Command { words, choices: Vec::new() }
    }

    fn obey(&mut self, command: Command, events: &mut Vec<Event>) {
        let meta = words::meta(&words::without_articles(command.words.clone()));
        if meta != Some(Meta::Again) {
            self.last = Some(command.clone());
        }
        match meta {
            Some(Meta::Again) => match self.last.clone() {
                Some(last) => self.obey(last, events),
                None => events.push(Event::NotUnderstood(Misunderstanding::NothingToRepeat)),
            },
            Some(Meta::Start) => {
                self.jump(self.state.world.start());
                events.extend(self.introduction());
            }
            Some(Meta::Undo) => match self.history.pop_back() {
                Some(state) => {
                    self.state = state;
                    events.extend([Event::Undone, Event::Looked(self.state.view())]);
                }
                None => events.push(Event::NothingToUndo),
            },
            Some(Meta::Help) => events.push(Event::Instructions),
            Some(Meta::Score) => events.push(Event::Score(self.state.score())),
            Some(Meta::Save) => events.push(Event::SaveRequested(None)),
            Some(Meta::Restore) => events.push(Event::RestoreRequested(None)),
            Some(Meta::Quit) => events.push(Event::Quit),
            _ if self.state.ending().is_some() => events.push(Event::Refused(Refusal::GameOver)),
            Some(Meta::Hint) => events.push(Event::Hint(self.hint())),
            None => match self.parser(&command.choices).parse(&command.words) {
                Ok(moves) => self.make(&moves, events),
                Err(failure) => {
                    if let Failure::Text(cause) = &failure {
                        self.question = Some((command, cause.clone()));
                    }
                    events.push(failure.event());
                }
            },
        }
    }

    /// Makes one command's moves, which one `undo` takes back.
    fn make(&mut self, moves: &[Move], events: &mut Vec<Event>) {
        let before = self.state.clone();
        let subject = |action: Move| before.model().nouns(action).next();
        if subject(moves[0]).is_some() {
            self.recent = moves.iter().filter_map(|&action| subject(action)).collect();
        }
        for &action in moves {
            match self.state.play(action) {
                Ok(more) => events.extend(more),
                Err(Refusal::GameOver) => break,
                Err(refusal) => {
                    events.extend(subject(action).filter(|_| moves.len() > 1).map(Event::Regarding));
                    events.push(Event::Refused(refusal));
                }
            }
        }
        self.remember(before);
    }

    fn jump(&mut self, state: State) {
        let before = std::mem::replace(&mut self.state, state);
        self.remember(before);
        self.recent.clear();
        self.question = None;
    }

    fn remember(&mut self, before: State) {
        if before != self.state {
            if self.history.len() == UNDO_DEPTH {
                self.history.pop_front();
            }
            self.history.push_back(before);
        }
    }
}
