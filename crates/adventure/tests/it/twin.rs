//! The checker against plain breadth-first search through the public API, and play against itself.

use crate::{after, random_world};
use adventure::{Event, Game, Move, RuleId, State, Walkthrough, World};
use itertools::{Itertools, chain, iproduct};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::{BTreeSet, HashMap};

/// `PROPTEST_CASES` asks for a longer run.
pub fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}

/// Every move that the types allow, whether or not it makes sense.
fn every_move(world: &World) -> Vec<Move> {
    use Move::*;
    let ids = world.objects().map(|(id, _)| id).collect_vec();
    let unary =
        iproduct!([Take, Drop, Wear, TakeOff, Open, Close, Unlock, Lock, Examine], &ids).map(|(verb, &a)| verb(a));
    let binary = iproduct!([Put, Give], &ids, &ids).map(|(verb, &a, &b)| verb(a, b));
    let ways = world.rooms().flat_map(|(_, room)| room.exits()).map(|exit| Go(exit.direction()));
    chain!(unary, binary, ways, [Look, Inventory, Wait]).collect()
}

/// Each set of the rules that have a chance.
fn every_luck(world: &World) -> Vec<Vec<RuleId>> {
    world.rules().filter(|(_, rule)| rule.chance().is_some()).map(|(id, _)| id).powerset().collect()
}

/// The states along a line, which must also be what its commands spell.
fn replay(world: &World, line: &Walkthrough) -> Vec<State> {
    let mut states = vec![world.start()];
    for (&action, lucky) in line.moves().iter().zip(line.luck()) {
        let mut next = states.last().unwrap().clone();
        next.play_with_luck(action, lucky).unwrap();
        states.push(next);
    }
    if every_luck(world).len() == 1 {
        assert_eq!(after(world, line.commands()).state(), states.last().unwrap());
    }
    states
}

struct Graph {
    states: Vec<State>,
    numbers: HashMap<State, usize>,
    depths: Vec<usize>,
    winnable: Vec<bool>,
    /// The states from which one move leads to each.
    sources: Vec<Vec<usize>>,
    fired: BTreeSet<RuleId>,
}

fn explore(world: &World) -> Graph {
    let (mut states, mut depths, mut sources) = (vec![world.start()], vec![0], vec![Vec::new()]);
    let (mut numbers, mut fired) = (HashMap::from([(world.start(), 0)]), BTreeSet::new());
    let (mut from, lucks) = (0, every_luck(world));
    while let Some(state) = states.get(from).cloned() {
        for (action, lucky) in iproduct!(state.moves(), &lucks) {
            let mut next = state.clone();
            let Ok(events) = next.play_with_luck(action, lucky) else { continue };
            fired.extend(
                events.iter().filter_map(|event| if let Event::Fired(rule) = event { Some(*rule) } else { None }),
            );
            let to = *numbers.entry(next.clone()).or_insert(states.len());
            if to == states.len() {
                states.push(next);
                depths.push(depths[from] + 1);
                sources.push(Vec::new());
            }
            sources[to].push(from);
        }
        from += 1;
    }
    let mut winnable = states.iter().map(State::is_won).collect_vec();
    let mut stack = winnable.iter().positions(|&won| won).collect_vec();
    while let Some(to) = stack.pop() {
        stack.extend(sources[to].iter().filter(|&&from| !std::mem::replace(&mut winnable[from], true)));
    }
    Graph { states, numbers, depths, winnable, sources, fired }
}

fn score_ids(seed: u64) -> Vec<String> {
    let source = random_world::source(seed, None);
    source.lines().filter_map(|line| Some(line.strip_prefix("[scores.")?.strip_suffix(']')?.into())).collect()
}

fn has_earned(state: &State, id: &str) -> bool {
    state.save().contains(&format!("\"score {id}\" = 1"))
}

fn check_against_plain_search(seed: u64) -> Result<(), TestCaseError> {
    let world: World = random_world::source(seed, None).parse().unwrap();
    let (graph, report) = (explore(&world), world.check());
    prop_assert_eq!(report.stop_reason().or(report.unreachable().stop_reason()), None);

    let shortest = graph.states.iter().position(State::is_won).map(|won| graph.depths[won]);
    let line = report.walkthrough().clone().found();
    prop_assert_eq!(line.as_ref().map(|line| line.moves().len()), shortest);
    prop_assert!(line.is_none_or(|line| line.is_shortest() && replay(&world, &line).last().unwrap().is_won()));

    let is_dead = |index: usize| !graph.winnable[index] && graph.states[index].ending().is_none();
    prop_assert_eq!(report.dead_end().is_found(), (0..graph.states.len()).any(is_dead));
    for dead_end in report.dead_ends() {
        prop_assert!(is_dead(graph.numbers[replay(&world, dead_end.line()).last().unwrap()]), "{}", dead_end.reason());
    }

    for (index, id) in (0..3).filter_map(|index| Some((index, world.find_object(&format!("o{index}"))?))) {
        let without = || explore(&random_world::source(seed, Some(index)).parse().unwrap()).winnable[0];
        prop_assert_eq!(report.unneeded().contains(&id), shortest.is_some() && without(), "o{}", index);
    }

    let never = report.unreachable();
    let rooms = world.rooms().map(|(id, _)| id).filter(|&id| graph.states.iter().all(|state| state.room() != id));
    let endings = world.endings().map(|(id, _)| id).filter(|&id| graph.states.iter().all(|it| it.ending() != Some(id)));
    prop_assert_eq!(never.rooms(), &rooms.collect_vec());
    prop_assert_eq!(never.endings(), &endings.collect_vec());
    let earned = |id: &str| graph.states.iter().any(|state| has_earned(state, id));
    let unearned = score_ids(seed).into_iter().filter(|id| !earned(id));
    prop_assert_eq!(never.scores(), &unearned.collect_vec());
    // A rule that changes nothing is no move, so the plain search may not see it fire.
    prop_assert!(never.rules().iter().all(|rule| !graph.fired.contains(rule)));

    let other = seed as usize % graph.states.len();
    prop_assert_eq!(graph.states[other].walkthrough_with(&Default::default()).is_found(), graph.winnable[other]);
    Ok(())
}

/// A dead end counts unless the first dead state on the way to it is in the marked room.
fn check_intended_dead_ends(seed: u64) -> Result<(), TestCaseError> {
    let source = random_world::source_with(seed, None, true);
    let world: World = source.parse().unwrap();
    let mark = source.lines().last().unwrap();
    let marked = world.rooms().find(|(_, room)| mark.contains(&format!("'{}'", room.id()))).map(|(id, _)| id);
    let (graph, report) = (explore(&world), world.check());
    let is_dead = |index: usize| !graph.winnable[index] && graph.states[index].ending().is_none();
    let is_first = |index: usize| index == 0 || graph.sources[index].iter().any(|&from| graph.winnable[from]);
    let is_unintended = |index: usize| is_dead(index) && is_first(index) && Some(graph.states[index].room()) != marked;
    prop_assert_eq!(report.dead_end().stop_reason(), None);
    prop_assert_eq!(report.dead_end().is_found(), (0..graph.states.len()).any(is_unintended));
    for dead_end in report.dead_ends() {
        let last = replay(&world, dead_end.line()).pop().unwrap();
        prop_assert!(is_dead(graph.numbers[&last]));
        prop_assert_eq!(dead_end.is_intended(), Some(last.room()) == marked);
    }
    Ok(())
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn intended_dead_ends_are_those_of_plain_search(seed: u64) {
        check_intended_dead_ends(seed)
            .map_err(|error| TestCaseError::fail(format!("{error}\n{}", random_world::source_with(seed, None, true))))?;
    }
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn the_checker_agrees_with_plain_search(seed: u64) {
        check_against_plain_search(seed)
            .map_err(|error| TestCaseError::fail(format!("{error}\n{}", random_world::source(seed, None))))?;
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn listed_moves_are_the_accepted_ones_and_survive_spelling_and_saving(seed: u64, picks: [usize; 12]) {
        let world: World = random_world::source(seed, None).parse().unwrap();
        let mut state = world.start();
        for pick in picks {
            prop_assert_eq!(&world.restore(&state.save()).unwrap(), &state);
            let moves = state.moves();
            for action in chain(every_move(&world), moves.clone()) {
                let mut next = state.clone();
                let accepted = next.play(action).is_ok();
                prop_assert!(accepted || next == state);
                let changes = |lucky: &Vec<RuleId>| {
                    let mut next = state.clone();
                    next.play_with_luck(action, lucky).is_ok() && next != state
                };
                prop_assert_eq!(every_luck(&world).iter().any(changes), moves.contains(&action), "{:?}", action);
                if next != state {
                    let mut game = Game::from(state.clone());
                    let reply = game.reply(&world.spell(action).unwrap());
                    prop_assert_eq!(game.state(), &next, "{}", reply);
                }
            }
            let Some(&action) = moves.get(pick % moves.len().max(1)) else { break };
            _ = state.play(action);
        }
    }
}
