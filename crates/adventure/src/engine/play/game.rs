//! A conversation with a player: lines in, events out.

use crate::engine::play::line::Line;
use crate::engine::play::loaded_dice::LoadedDice;
use crate::engine::play::parser::{Failure, Parser};
use crate::formats::save::RestoreError;
use crate::model::dialogue::{Choice, Command, Question};
use crate::model::event::{Event, Hint, Misunderstanding, Refusal};
use crate::model::ids::ObjectId;
use crate::model::moves::Move;
use crate::model::plan::Plan;
use crate::model::slots::Fillings;
use crate::model::state::State;
use crate::model::words::{self, Meta, Word};
use crate::model::world::World;
use search_support::Budget;
use std::collections::VecDeque;

const HINT_WORK: u64 = 3_000_000;
pub(super) const UNDO_DEPTH: usize = 1000;

/// A game played in text. Beside its [`State`] it keeps what `it`, `again` and `undo` need.
///
/// Show its [`introduction`](Self::introduction), then give each line that the player types to [`reply`](Self::reply).
/// To save, restore or quit when the player asks, use [`command`](Self::command) and look at the [`Event`]s. The
/// [guide](crate::guide::play) says what the parser understands, and [another page](crate::guide::embedding) how to put
/// a game in a bot or on a web page.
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
    pub(super) state: State,
    pub(super) history: VecDeque<State>,
    /// What pronouns mean.
    pub(super) recent: Vec<ObjectId>,
    pub(super) last: Option<Command>,
    pub(super) question: Option<Question>,
    /// The winning line that hints follow, so that taking them always gets nearer to the win.
    pub(super) plan: Option<Plan>,
    pub(super) hint_budget: Budget,
    /// While a walkthrough is followed, these stand in for the state's dice.
    pub(super) loaded_dice: Option<LoadedDice>,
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
            loaded_dice: None,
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
        events.extend(self.state.finale());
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
        if let Some(events) = self.obey_whole(line) {
            return events;
        }
        let (mut rest, mut events) = (Line::new(line), Vec::new());
        while self.obey_next(&mut rest, &mut events).is_some() {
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
        let events = self.take_turn(action, &Fillings::default())?;
        self.remember(before);
        Ok(events)
    }

    /// Takes back the last command that changed anything, as `undo` does, and shows the room.
    pub fn undo(&mut self) -> Vec<Event> {
        let Some(state) = self.history.pop_back() else { return vec![Event::NothingToUndo] };
        self.state = state;
        self.question = None;
        vec![Event::Undone, Event::Looked(self.state.view())]
    }

    /// Whether there is anything for [`undo`](Self::undo) to take back.
    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    /// Goes on from a saved game. `undo` takes this back too.
    ///
    /// # Errors
    /// As [`World::restore`]. The game is then as it was.
    pub fn restore(&mut self, saved: &str) -> Result<Vec<Event>, RestoreError> {
        self.jump(self.state.world.restore(saved)?);
        Ok(self.situation())
    }

    pub(super) fn parser<'a>(&'a self, choices: &'a [Choice]) -> Parser<'a> {
        let came_from = self.history.iter().map(State::room).rfind(|&room| room != self.state.room());
        Parser::new(&self.state, &self.recent, choices, came_from)
    }

    /// Obeys a line that is not to be cut into commands. It is `None` for any other.
    pub(super) fn obey_whole(&mut self, line: &str) -> Option<Vec<Event>> {
        let before = self.state.clone();
        if let Some(events) = self.obey_two_words(line) {
            self.remember(before);
            return Some(events);
        }
        self.file_request(line.trim_start().trim_start_matches('/')).map(|request| vec![request])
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
        let is_authors = self.state.model().two_words.is_none() && self.parser(&[]).parse(&first).is_ok();
        (!is_authors).then(|| request((!name.is_empty()).then(|| name.into())))
    }

    fn next_command(&self, line: &mut Line) -> Option<Vec<Word>> {
        if line.is_empty() { None } else { line.next_command(&self.parser(&[])) }
    }

    /// Obeys the next command of a line, and gives its words. It is `None` if the line has no more.
    pub(super) fn obey_next(&mut self, line: &mut Line, events: &mut Vec<Event>) -> Option<Vec<Word>> {
        let words = self.next_command(line)?;
        let command = self.mend_or_begin(words.clone());
        self.obey(command, events);
        Some(words)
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
                self.jump(self.state.world.start_with_seed(self.state.dice.seed));
                events.extend(self.introduction());
            }
            Some(Meta::Undo) => events.extend(self.undo()),
            Some(Meta::Help) => events.push(Event::Instructions),
            Some(Meta::Score) => events.push(Event::Score(self.state.score())),
            Some(Meta::Save) => events.push(Event::SaveRequested(None)),
            Some(Meta::Restore) => events.push(Event::RestoreRequested(None)),
            Some(Meta::Quit) => events.push(Event::Quit),
            _ if self.state.ending().is_some() => events.push(Event::Refused(Refusal::GameOver)),
            Some(Meta::Hint) => {
                let hint = self.hint();
                if let Hint::Try(action) = hint {
                    // Of several identical things, the player who takes the hint then gets the right one.
                    let nouns = self.state.model().nouns(action).collect();
                    self.speak_of(nouns);
                }
                events.push(Event::Hint(hint));
            }
            None => self.act(command, events),
        }
    }

    /// Obeys a command that is within the game, rather than about it.
    fn act(&mut self, mut command: Command, events: &mut Vec<Event>) {
        let reworded = self.parser(&command.choices).reworded(&command.words);
        command.words = reworded.unwrap_or(command.words);
        let parser = self.parser(&command.choices);
        match parser.parse_charitably(&command.words).map_err(|failure| parser.remark(&command.words, failure)) {
            Ok(mut moves) => {
                let typed = parser.fillings(&command.words);
                if let [action] = moves[..]
                    && let Some(door) = self.state.door_to_open_for(action)
                {
                    moves.insert(0, Move::Open(door));
                }
                self.make(&moves, &typed, events);
            }
            Err(Ok(remark)) => {
                self.speak_of(remark.subject.into_iter().collect());
                events.push(Event::Remark(remark.text));
            }
            Err(Err(failure)) => {
                if let Failure::Text(cause) = &failure {
                    self.question = Question::after(command, cause);
                }
                events.push(failure.event());
            }
        }
    }

    /// Makes pronouns mean these objects, if there are any.
    fn speak_of(&mut self, objects: Vec<ObjectId>) {
        if !objects.is_empty() {
            self.recent = objects;
        }
    }

    /// Makes one command's moves, which one `undo` takes back.
    fn make(&mut self, moves: &[Move], typed: &Fillings, events: &mut Vec<Event>) {
        let before = self.state.clone();
        let subject = |action: Move| before.model().nouns(action).next().or(typed.thing);
        if subject(moves[0]).is_some() {
            self.recent = moves.iter().filter_map(|&action| subject(action)).collect();
        }
        for &action in moves {
            match self.take_turn(action, typed) {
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

    /// Every move of a game is made here, so that a walkthrough's luck applies to it.
    pub(super) fn take_turn(&mut self, action: Move, typed: &Fillings) -> Result<Vec<Event>, Refusal> {
        match &mut self.loaded_dice {
            Some(dice) => dice.play(&mut self.state, action, typed),
            None => self.state.play_as_typed(action, typed),
        }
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
