//! All the states that can be reached, and all of those that can be won, each as the fixed point of one set.
//!
//! Breadth first, the sets on the way would be huge, since distance ties the places of all objects together. So each
//! move is applied to all that is known so far, object by object, and after each the player walks everywhere. That is
//! called *chaining*, and it keeps the sets near to products.

use crate::engine::check::limits::{Meter, Search, check_side_table};
use crate::engine::check::outcomes::{Outcomes, move_cost};
use crate::engine::check::symbolic::conditions::{Encoder, SPARE};
use crate::engine::check::symbolic::diagram::{Level, Set};
use crate::engine::check::symbolic::program::Program;
use crate::engine::check::symbolic::schedule::Schedule;
use crate::engine::check::symbolic::turns::Translator;
use crate::model::ids::{Cell, EndingId, Id, List, RoomId, RuleId};
use crate::model::logic::{Cells, Condition, Effect, Place, Test, Value};
use crate::model::moves::Move;
use crate::model::turn::Turn;
use crate::model::world::Model;
use itertools::Itertools;
use search_support::StopReason;
use std::ops::Range;

/// The most cells of a state, which bounds the depth of recursion.
const MAX_CELLS: usize = 600;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Forwards,
    Backwards,
}

/// The reachable states that were known after a move had been applied.
struct Layer {
    states: Set,
    /// The move's position in the list of turns.
    by: usize,
}

pub(in crate::engine::check) struct StateSpace<'a> {
    encoder: Encoder<'a>,
    outcomes: Outcomes<'a>,
    start: &'a [Value],
    schedule: Schedule,
    /// The program of each move of the schedule.
    turns: Vec<(Move, Program)>,
    /// The states that each ending ends, and all of them.
    endings: List<EndingId, Set>,
    ended: Set,
    reachable: Set,
    layers: Vec<Layer>,
    fired: List<RuleId, bool>,
}

/// The reachable states that can be won.
#[derive(Clone, Copy)]
pub(in crate::engine::check) struct Winnable(Set);

fn translate(
    encoder: &mut Encoder<'_>,
    schedule: &Schedule,
    carry_limit: Option<usize>,
    meter: &mut Meter,
) -> Search<Vec<(Move, Program)>> {
    let mut translator = Translator::new(encoder, carry_limit, meter)?;
    schedule.moves.iter().map(|&(action, from)| Ok((action, translator.turn(action, from)?))).collect()
}

impl<'a> StateSpace<'a> {
    /// Finds every state that can follow `start`.
    pub fn explore(model: &'a Model, start: &'a [Value], meter: &mut Meter) -> Search<Self> {
        Self::explore_within(model.carry_limit, model, start, meter)
    }

    /// Whether induction shows that every state that can follow `start` is an ending or can be won.
    ///
    /// A carry limit ties all objects together while the reachable states are being found. But it only refuses moves, so
    /// the states that are reachable without it, less those that break it, are a set that no move leaves. It may hold
    /// dead states that cannot be reached, and then this shows nothing.
    pub fn is_safe_despite_limit(model: &'a Model, start: &'a [Value], meter: &mut Meter) -> Search<bool> {
        // With full hands, such a rule is passed over and the turn goes on.
        let is_skipped =
            |rule| !model.answers_in_place(rule) && model.rules[rule].effects().any(Effect::may_fill_a_hand);
        let Some(limit) = model.carry_limit.filter(|&limit| model.count_at(start, Place::Held) <= limit) else {
            return Ok(false);
        };
        if model.rules.ids().any(is_skipped) {
            return Ok(false);
        }
        let mut space = Self::explore_within(None, model, start, meter)?;
        let overfull = space.encoder.crowded(Place::Held, limit.saturating_add(1), meter)?;
        space.reachable = space.encoder.sets.minus(space.reachable, overfull, meter)?;
        space.turns = translate(&mut space.encoder, &space.schedule, Some(limit), meter)?;
        let winnable = space.winnable(meter)?;
        Ok(space.dead(winnable, meter)? == Set::EMPTY)
    }

    fn explore_within(
        carry_limit: Option<usize>,
        model: &'a Model,
        start: &'a [Value],
        meter: &mut Meter,
    ) -> Search<Self> {
        if start.len() > MAX_CELLS {
            return Err(StopReason::MemoryLimit);
        }
        check_side_table(model.most_pairs() * 2 * size_of::<Move>(), meter)?;
        let mut encoder = Encoder::new(model, start, meter)?;
        let schedule = Schedule::new(model, start.room());
        let turns = translate(&mut encoder, &schedule, carry_limit, meter)?;

        let (mut endings, mut ended) = (List::default(), Set::EMPTY);
        for ending in model.endings.iter() {
            let holds = encoder.condition(&ending.when, meter)?;
            endings.push(encoder.sets.minus(holds, ended, meter)?);
            ended = encoder.sets.or(ended, holds, meter)?;
        }
        let fired = model.rules.map(|_, _| false);
        let mut space = Self {
            encoder,
            outcomes: Outcomes::new(model, move_cost(model)),
            start,
            schedule,
            turns,
            endings,
            ended,
            reachable: Set::EMPTY,
            layers: Vec::new(),
            fired,
        };
        let first = space.only(start, meter)?;
        space.layers.push(Layer { states: first, by: 0 });
        space.reachable = space.saturate(first, Direction::Forwards, meter)?;
        Ok(space)
    }

    /// Applies every move until none adds a state. Objects are put down only once nothing else is left to do.
    fn saturate(&mut self, states: Set, direction: Direction, meter: &mut Meter) -> Search<Set> {
        let mut states = self.walk(states, direction, meter)?;
        let mut has_put_down = Set::EMPTY;
        loop {
            let before = states;
            states = self.chain(states, self.schedule.deeds.clone(), direction, meter)?;
            if states == before && states == has_put_down {
                return Ok(states);
            } else if states == before || has_put_down != Set::EMPTY {
                has_put_down = states;
                states = self.chain(states, self.schedule.drops.clone(), direction, meter)?;
            }
        }
    }

    /// Applies each of some moves once, and walks everywhere after each.
    fn chain(&mut self, states: Set, mut turns: Range<usize>, direction: Direction, meter: &mut Meter) -> Search<Set> {
        turns.try_fold(states, |states, turn| {
            let grown = self.grow(states, turn, direction, meter)?;
            if grown == states { Ok(states) } else { self.walk(grown, direction, meter) }
        })
    }

    fn walk(&mut self, mut states: Set, direction: Direction, meter: &mut Meter) -> Search<Set> {
        loop {
            let (before, walks) = (states, self.schedule.walks.clone());
            for index in walks.clone() {
                let turn = if direction == Direction::Forwards { index } else { walks.end - 1 - index };
                states = self.grow(states, turn, direction, meter)?;
            }
            if states == before {
                return Ok(states);
            }
        }
    }

    /// Adds the states that one move leads to, or from.
    fn grow(&mut self, states: Set, turn: usize, direction: Direction, meter: &mut Meter) -> Search<Set> {
        let more = match direction {
            Direction::Forwards => self.after(states, turn, meter)?,
            Direction::Backwards => self.before(states, turn, self.reachable, meter)?,
        };
        let grown = self.encoder.sets.or(states, more, meter)?;
        if direction == Direction::Forwards && grown != states {
            check_side_table(self.layers.len() * 3 * size_of::<Layer>(), meter)?;
            self.layers.push(Layer { states: grown, by: turn });
        }
        Ok(grown)
    }

    fn after(&mut self, states: Set, turn: usize, meter: &mut Meter) -> Search<Set> {
        let sets = &mut self.encoder.sets;
        let going_on = sets.minus(states, self.ended, meter)?;
        self.turns[turn].1.image(going_on, sets, &mut |rule| self.fired[rule] = true, meter)
    }

    fn before(&mut self, states: Set, turn: usize, among: Set, meter: &mut Meter) -> Search<Set> {
        let sets = &mut self.encoder.sets;
        let (sources, going_on) =
            (self.turns[turn].1.preimage(states, sets, meter)?, sets.minus(among, self.ended, meter)?);
        sets.and(sources, going_on, meter)
    }

    /// A state's values in the order of the levels.
    fn by_level(&self, cells: &[Value]) -> Vec<Value> {
        let mut values = vec![0; usize::from(SPARE) + 1 + cells.len()];
        self.encoder.levels.iter().zip(cells).for_each(|(&level, &value)| values[usize::from(level)] = value);
        values
    }

    /// The set of one state.
    fn only(&mut self, cells: &[Value], meter: &mut Meter) -> Search<Set> {
        let values = self.by_level(cells);
        values.into_iter().enumerate().rev().try_fold(Set::FULL, |rest, (level, value)| {
            let fixed = self.encoder.sets.range(level as Level, value..=value, meter)?;
            self.encoder.sets.and(fixed, rest, meter)
        })
    }

    fn contains(&self, set: Set, cells: &[Value]) -> bool {
        let values = self.by_level(cells);
        self.encoder.sets.contains(set, |level| values[usize::from(level)])
    }

    /// A member of a set that is as like the start as is easy.
    fn pick(&self, set: Set) -> Vec<Value> {
        let mut values = self.by_level(self.start);
        self.encoder.sets.pick(set, &mut values);
        (0..self.start.len()).map(|cell| values[usize::from(self.encoder.levels[Cell::new(cell)])]).collect()
    }

    /// The turns from the start to a reachable state, each of which the machine has played.
    fn line_to(&mut self, mut cells: Vec<Value>, meter: &mut Meter) -> Search<Vec<Turn>> {
        let mut line = Vec::new();
        while let layer @ 1.. = self.layers.partition_point(|layer| !self.contains(layer.states, &cells)) {
            let (turn, target) = (self.layers[layer].by, self.only(&cells, meter)?);
            let sources = self.before(target, turn, self.layers[layer - 1].states, meter)?;
            let source = self.pick(sources);
            line.push(self.outcomes.turn_between(&source, self.turns[turn].0, &cells, meter)?);
            check_side_table(line.len() * 3 * size_of::<Turn>(), meter)?;
            cells = source;
        }
        line.reverse();
        Ok(line)
    }

    fn won(&mut self, meter: &mut Meter) -> Search<Set> {
        let wins =
            self.encoder.model.endings.entries().filter(|(_, ending)| ending.win).map(|(id, _)| self.endings[id]);
        let won = self.encoder.any(wins.collect_vec(), meter, |_, set, _| Ok(set))?;
        self.encoder.sets.and(won, self.reachable, meter)
    }

    pub fn some_win(&mut self, meter: &mut Meter) -> Search<Option<Vec<Turn>>> {
        let won = self.won(meter)?;
        (won != Set::EMPTY).then(|| self.line_to(self.pick(won), meter)).transpose()
    }

    pub fn winnable(&mut self, meter: &mut Meter) -> Search<Winnable> {
        let won = self.won(meter)?;
        self.saturate(won, Direction::Backwards, meter).map(Winnable)
    }

    pub fn is_winnable(&self, Winnable(winnable): Winnable, cells: &[Value]) -> bool {
        self.contains(winnable, cells)
    }

    /// The reachable states that are no ending and cannot be won.
    fn dead(&mut self, Winnable(winnable): Winnable, meter: &mut Meter) -> Search<Set> {
        let lost = self.encoder.sets.minus(self.reachable, winnable, meter)?;
        self.encoder.sets.minus(lost, self.ended, meter)
    }

    /// Lines whose last move throws the game away, one for each move that can, up to `limit`. They end in states where
    /// some condition of `marks` holds, or in states where none does.
    pub fn fatal_lines(
        &mut self,
        Winnable(winnable): Winnable,
        marks: &[Condition],
        is_marked: bool,
        limit: usize,
        meter: &mut Meter,
    ) -> Search<Vec<Vec<Turn>>> {
        let marked = self.encoder.any(marks, meter, Encoder::condition)?;
        let (dead, mut lines) = (self.dead(Winnable(winnable), meter)?, Vec::new());
        let sets = &mut self.encoder.sets;
        let wanted = if is_marked { sets.and(dead, marked, meter)? } else { sets.minus(dead, marked, meter)? };
        for turn in 0..self.turns.len() {
            let brinks = self.before(wanted, turn, winnable, meter)?;
            if brinks != Set::EMPTY && lines.len() < limit {
                let brink = self.pick(brinks);
                let source = self.only(&brink, meter)?;
                let falls = self.after(source, turn, meter)?;
                let falls = self.encoder.sets.and(falls, wanted, meter)?;
                let fallen = self.pick(falls);
                let fall = self.outcomes.turn_between(&brink, self.turns[turn].0, &fallen, meter)?;
                lines.push(self.line_to(brink, meter)?.into_iter().chain([fall]).collect());
            }
        }
        Ok(lines)
    }

    fn meets(&mut self, set: Set, meter: &mut Meter) -> Search<bool> {
        Ok(self.encoder.sets.and(self.reachable, set, meter)? != Set::EMPTY)
    }

    pub fn enters(&mut self, room: RoomId, meter: &mut Meter) -> Search<bool> {
        let there = self.encoder.test(Test::At(room), meter)?;
        self.meets(there, meter)
    }

    pub fn ends_with(&mut self, ending: EndingId, meter: &mut Meter) -> Search<bool> {
        self.meets(self.endings[ending], meter)
    }

    pub fn satisfies(&mut self, condition: &Condition, meter: &mut Meter) -> Search<bool> {
        let holds = self.encoder.condition(condition, meter)?;
        self.meets(holds, meter)
    }

    /// It may be true of a rule that runs only before moves that are then refused.
    pub fn fires(&self, rule: RuleId) -> bool {
        self.fired[rule]
    }
}
