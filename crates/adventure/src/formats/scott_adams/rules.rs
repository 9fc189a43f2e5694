//! A game's actions, and what an interpreter does of its own accord, as rules in the order in which they are tried.

use crate::formats::scott_adams::actions;
use crate::formats::scott_adams::database::{Action, DIRECTIONS, Database, LAMP, STORE_ROOM};
use crate::formats::scott_adams::error::ImportError;
use crate::formats::scott_adams::logic::{
    Counter, DARK, Effect, Flag, ItemNumber, LAMP_IS_OUT, RoomNumber, Spot, Step, Test,
};
use crate::formats::scott_adams::vocabulary::{DROP, GET, GO};
use crate::model::two_words::stem;

/// The lamp flickers when it has so many turns left.
const LAMP_WARNINGS: [i32; 4] = [20, 15, 10, 5];

pub(super) struct Rule {
    pub id: String,
    pub comment: String,
    pub occasion: Occasion,
    pub when: Vec<Test>,
    pub steps: Vec<Step>,
    /// What is said if no rule answers its command.
    pub otherwise: Option<&'static str>,
    /// The commands that it does not answer, though it takes any noun.
    pub except: Vec<String>,
}

pub(super) enum Occasion {
    /// A verb with this noun, or else with any.
    Command { verb: String, noun: Option<String> },
    /// Each turn, with this chance in per cent.
    EachTurn(usize),
}

impl Rule {
    fn new(id: String, occasion: Occasion, when: Vec<Test>, steps: Vec<Step>) -> Self {
        Self { id, comment: String::new(), occasion, when, steps, otherwise: None, except: Vec::new() }
    }
}

pub(super) fn of(game: &Database) -> Result<Vec<Rule>, ImportError> {
    let mut rules: Vec<Rule> = game.lamp_time.map(burn_lamp).into_iter().collect();
    for (number, action) in game.actions.iter().enumerate() {
        let Some(occasion) = occasion(game, action) else { continue };
        let (when, steps) = (actions::tests(game, number)?, actions::steps(game, number)?);
        let comment = action.comment.clone();
        let except = if action.verb == GO && action.noun == 0 && when.is_empty() { walks(game) } else { Vec::new() };
        rules.push(Rule { comment, except, ..Rule::new(format!("action {number}"), occasion, when, steps) });
    }
    if sets(&rules, DARK) {
        rules.extend((0..DIRECTIONS.len()).filter_map(|way| fall(game, way)));
    }
    for item in (0..game.items.len()).map(ItemNumber) {
        let nouns =
            game.items[item.0].word.iter().flat_map(|word| game.nouns.words_with_stem(stem(word, game.word_length)));
        for (position, noun) in nouns.enumerate() {
            let name = if position == 0 { format!("item {}", item.0) } else { format!("item {} as {noun}", item.0) };
            rules.extend(get(game, item, noun, &name));
            rules.extend(put_down(game, item, noun, &name));
        }
    }
    stop_at_the_end(&mut rules);
    Ok(rules)
}

/// `go` with each direction. Some games answer every other `go` with one action, counting on an interpreter that tries
/// the exits first.
fn walks(game: &Database) -> Vec<String> {
    let walk = |way: usize| Some(format!("{} {}", game.verbs.word(GO)?, game.nouns.word(way + 1)?));
    (0..DIRECTIONS.len()).filter_map(walk).collect()
}

/// Whether any step sets a flag.
pub(super) fn sets(rules: &[Rule], flag: Flag) -> bool {
    rules.iter().flat_map(|rule| &rule.steps).any(|step| step.effect == Effect::Flag(flag, true))
}

/// It is `None` for an action that never runs on its own: a continuation, or one whose words cannot be typed.
fn occasion(game: &Database, action: &Action) -> Option<Occasion> {
    match (action.verb, action.noun) {
        (0, 0) => None,
        (0, chance) => Some(Occasion::EachTurn(chance)),
        (verb, 0) => command(game, verb, None),
        (verb, noun) => command(game, verb, Some(game.nouns.word(noun)?)),
    }
}

fn command(game: &Database, verb: usize, noun: Option<&str>) -> Option<Occasion> {
    Some(Occasion::Command { verb: game.verbs.word(verb)?.into(), noun: noun.map(String::from) })
}

/// The lamp burns wherever it is in play. It still gives light when it is out: the game must see to that.
fn burn_lamp(turns: i32) -> Rule {
    let has_left = |left: i32| vec![Test::Equals(Counter::Lamp, left)];
    let mut steps = vec![
        Effect::Add(Counter::Lamp, -1).into(),
        Effect::Flag(LAMP_IS_OUT, true).when(has_left(0)),
        Effect::say("My light is used up.").when(has_left(0)),
    ];
    let warnings = LAMP_WARNINGS.into_iter().filter(|&left| left < turns);
    steps.extend(warnings.map(|left| Effect::say("My light is fading.").when(has_left(left))));
    let when = vec![Test::In(LAMP, Spot::Room(STORE_ROOM), false), Test::AtLeast(Counter::Lamp, 1)];
    Rule::new("lamp".into(), Occasion::EachTurn(100), when, steps)
}

/// In the dark it is fatal to go where there is no exit.
fn fall(game: &Database, way: usize) -> Option<Rule> {
    let occasion = command(game, GO, Some(game.nouns.word(way + 1)?))?;
    let safe_rooms = (0..game.rooms.len()).filter(|&room| game.rooms[room].exits[way].is_some());
    let mut when = vec![Test::Blind];
    when.extend(safe_rooms.map(|room| Test::At(RoomNumber(room), false)));
    let steps = vec![
        Effect::say("I stumble in the dark, and the fall kills me.").into(),
        Effect::Flag(Flag::Lost, true).into(),
    ];
    Some(Rule::new(format!("fall {}", DIRECTIONS[way]), occasion, when, steps))
}

fn get(game: &Database, item: ItemNumber, noun: &str, name: &str) -> Option<Rule> {
    let mut when = vec![Test::In(item, Spot::Here, true)];
    when.extend(game.carry_limit.map(|limit| Test::Load(limit, false)));
    let steps = vec![Effect::Move(item, Spot::Carried).into(), Effect::say("Taken.").into()];
    let rule = Rule::new(format!("get {name}"), command(game, GET, Some(noun))?, when, steps);
    Some(Rule { otherwise: Some("Either I can't take that here, or my hands are full."), ..rule })
}

fn put_down(game: &Database, item: ItemNumber, noun: &str, name: &str) -> Option<Rule> {
    let when = vec![Test::In(item, Spot::Carried, true)];
    let steps = vec![Effect::Move(item, Spot::Here).into(), Effect::say("Dropped.").into()];
    Some(Rule::new(format!("drop {name}"), command(game, DROP, Some(noun))?, when, steps))
}

/// A world tests its endings only after the whole turn, but nothing is to happen once the game is over.
fn stop_at_the_end(rules: &mut [Rule]) {
    let endings: Vec<_> = [Flag::Won, Flag::Lost].into_iter().filter(|&flag| sets(rules, flag)).collect();
    for rule in rules.iter_mut().filter(|rule| matches!(rule.occasion, Occasion::EachTurn(_))) {
        rule.when.extend(endings.iter().map(|&flag| Test::Flag(flag, false)));
    }
}
